// The editors' drafts, as the plain data that a world's label stores.
import type { Experiment, GeneFile, Genome, MicrobeDesign } from "orgot";
import { dishGenesDraft as dishGenes, previousDishGenesDraft as earlierDishGenes } from "../dish/state.ts";
import { DEFAULT_EXPERIMENT, experimentDraft as experiment } from "../experiments/state.ts";
import { microbeDraft as cell, microbeDraftName as cellName } from "../microbes/state.ts";
import { genomeDrafts } from "../species/genomeDrafts.ts";

/** `genomes` belongs to the world. The others stay with the tab when its world is replaced. */
export type Drafts = {
  genomes?: [species: string, changes: Genome][];
  dishGenes?: GeneFile;
  earlierDishGenes?: GeneFile;
  cell?: { cell: MicrobeDesign; parent?: string };
  cellName?: string;
  experiment?: Experiment;
};

/** Returns the current drafts, with a key only for each editor that has one. */
export function captureDrafts(): Drafts {
  const drafts: Drafts = {
    genomes: genomeDrafts.value.size > 0 ? [...genomeDrafts.value] : undefined,
    dishGenes: dishGenes.value,
    earlierDishGenes: earlierDishGenes.value,
    cell: cell.value,
    cellName: cellName.value,
    experiment: experiment.value === DEFAULT_EXPERIMENT ? undefined : experiment.value,
  };
  return Object.fromEntries(Object.entries(drafts).filter(([, draft]) => draft !== undefined));
}

/** Puts `drafts` into the editors. Except for `genomes`, a missing draft leaves the editor's own in place. */
export function restoreDrafts(drafts: Drafts = {}) {
  genomeDrafts.value = new Map(drafts.genomes);
  dishGenes.value = drafts.dishGenes ?? dishGenes.value;
  earlierDishGenes.value = drafts.earlierDishGenes ?? earlierDishGenes.value;
  cell.value = drafts.cell ?? cell.value;
  cellName.value = drafts.cellName ?? cellName.value;
  experiment.value = drafts.experiment ?? experiment.value;
}

/** Whether `restoreDrafts(drafts)` would replace one of the tab's own drafts with a different one. */
export function wouldOverwriteDrafts({ genomes: _, ...drafts }: Drafts = {}) {
  const current: Record<string, unknown> = captureDrafts();
  const differs = ([name, draft]: [string, unknown]) =>
    name in current && JSON.stringify(current[name]) !== JSON.stringify(draft);
  return Object.entries(drafts).some(differs);
}

/** Clears the parts of the drafts that name species of a world that has been replaced. */
export function clearWorldDrafts() {
  genomeDrafts.value = new Map();
  cell.value &&= { cell: cell.value.cell };
}
