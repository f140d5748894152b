// A neutral DNA sequence, with its differences from a related one marked.
import type { DnaReport } from "orgot";
import { Collapsible } from "../controls/Collapsible.tsx";

export function DnaSequence({ title, dna }: { title: string; dna: DnaReport }) {
  const changedSites = new Set(dna.changed_sites);
  return (
    <Collapsible title={title}>
      <p class="dna-sequence" translate={false}>
        {[...dna.sequence].map((base, site) => (changedSites.has(site) ? <mark>{base}</mark> : base))}
      </p>
      <p class="note">{dna.caption}</p>
    </Collapsible>
  );
}
