// The census views in menu order, and the user's selections. Each view's options come from the core.

import { signal } from "@preact/signals";
import type { GroupSelector, View } from "orgot";
import { createViewSignal } from "../controls/viewState.ts";

export type CensusViewEntry = {
  view: View;
  label: string;
  /** All views that default to "one species" share one selection. */
  defaultGroup?: "animals" | "primary" | "one species";
};

export const CENSUS_VIEWS: Record<string, CensusViewEntry[]> = {
  Populations: [
    { view: "populations", label: "By species", defaultGroup: "animals" },
    { view: "levels", label: "By level" },
    { view: "biomes", label: "By biome", defaultGroup: "animals" },
    { view: "phase", label: "Predator and prey", defaultGroup: "primary" },
  ],
  "Gene pool": [
    { view: "gene_spread", label: "Spread now", defaultGroup: "one species" },
    { view: "gene_history", label: "Through time", defaultGroup: "one species" },
    { view: "alleles", label: "Alleles", defaultGroup: "one species" },
    { view: "genotypes", label: "Genotypes", defaultGroup: "one species" },
  ],
  Lives: [
    { view: "births_and_deaths", label: "Births and deaths", defaultGroup: "one species" },
    { view: "deaths", label: "Causes of death", defaultGroup: "one species" },
    { view: "life_spans", label: "Life spans", defaultGroup: "one species" },
    { view: "ages", label: "Ages now", defaultGroup: "one species" },
  ],
  Energy: [
    { view: "food_web", label: "Food web" },
    { view: "pyramid", label: "Energy pyramid" },
  ],
  Evolution: [
    { view: "tree", label: "Tree of life" },
    { view: "diversity", label: "Diversity" },
    { view: "feed", label: "History" },
  ],
};

export const censusView = signal<View>("populations");
/** The user's selected group for each view. Null means all life. */
export const selectedGroups = createViewSignal<
  Partial<Record<View | "one species" | "predator", GroupSelector | null>>
>("planet", {});
