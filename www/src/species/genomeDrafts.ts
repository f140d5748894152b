// The genome editor's drafts.
import { signal } from "@preact/signals";
import type { Genome } from "orgot";

/** The gene edits that are not yet applied, by species name. They belong to the current world. */
export const genomeDrafts = signal<ReadonlyMap<string, Genome>>(new Map());

/** Returns the drafts with `changes` as the draft of `species`. An empty draft is removed. */
export function withGenomeDraft(species: string, changes: Genome) {
  const drafts = new Map(genomeDrafts.value);
  if (Object.keys(changes).length > 0) drafts.set(species, changes);
  else drafts.delete(species);
  return drafts;
}
