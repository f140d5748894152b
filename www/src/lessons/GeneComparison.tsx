// A read-only comparison of two orgots' genes, for lessons, which hide the genome editor.
import { type Genome, geneTable, type SpeciesDesign } from "orgot";
import { useEffect } from "preact/hooks";
import { createViewSignal } from "../controls/viewState.ts";
import { selectedSubject } from "../planet/selection.ts";
import { callSimulation } from "../simulation/registry.ts";

/** The last two selected orgots, the latest first. They persist across tab changes and after they die. */
const samples = createViewSignal<{ id: number; design: SpeciesDesign }[]>("planet", []);

async function addSample(id: number) {
  // The orgot may have died since it was selected; the inspector reports that.
  const design = await callSimulation("planet", (api) => api.getDesign({ orgot: id })).catch(() => undefined);
  if (design)
    samples.value = [{ id, design }, ...samples.value.filter((other) => other.id !== id)].slice(0, 2);
}

function formatGene(value: Genome[string] | undefined): string {
  if (typeof value === "object") return Object.entries(value).flat().join(" ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value).replace("_", " ");
}

export function GeneComparison() {
  const selectedId =
    selectedSubject.value && "orgot" in selectedSubject.value ? selectedSubject.value.orgot : undefined;
  useEffect(() => {
    if (selectedId !== undefined) void addSample(selectedId);
  }, [selectedId]);
  const [latest, previous] = samples.value;
  if (!latest) return null;
  if (!previous) return <p class="note lead">Pick a second orgot to compare their genes.</p>;
  const genes = geneTable(latest.design.level);
  const differences = genes
    .map(({ name, label }) => ({
      label,
      values: [previous, latest].map(({ design }) => formatGene(design.genome?.[name])),
    }))
    .filter(({ values }) => values[0] !== values[1]);
  return (
    <section class="gene-comparison" aria-label="Gene comparison">
      <h3>
        {differences.length} of {genes.length} genes differ
      </h3>
      <table>
        <tr>
          <th scope="col">Gene</th>
          {[previous, latest].map(({ id, design }) => (
            <th key={id} scope="col">
              {design.name} <span class="note">no. {id}</span>
            </th>
          ))}
        </tr>
        {differences.map(({ label, values }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{values[0]}</td>
            <td>{values[1]}</td>
          </tr>
        ))}
      </table>
    </section>
  );
}
