// The Microbes scene's state: data from the worker, the selection, and the editor's draft.

import { computed, signal } from "@preact/signals";
import {
  drawMicrobePortrait,
  listTrophicModeKeys,
  type MicrobeDesign,
  type MicrobeReport,
  type PatchAtlas,
  type Picture,
  type TrophicMode,
} from "orgot";
import type { SpeciesProvider } from "../charts/speciesContext.ts";
import { createViewSignal } from "../controls/viewState.ts";
import { copySorted } from "../util/arrays.ts";

/** The render loop updates both while the scene is visible. */
export const microbeReport = signal<MicrobeReport>();
export const patchAtlas = signal<PatchAtlas>();

export const microbeTab = signal<"Microbe" | "Cell editor" | "Laws">("Microbe");
export const selectedPatchNumber = createViewSignal<number | undefined>("planet", undefined);
export const selectedMicrobeName = createViewSignal<string | undefined>("planet", undefined);

/** The cell in the editor, and the species that it was copied from. */
export const microbeDraft = signal<{ cell: MicrobeDesign; parent?: string }>();
/** The name that has been typed for that cell. */
export const microbeDraftName = signal<string>();
/** The draft's predicted population in each patch, while the editor is open. */
export const predictedPopulations = signal<number[]>();

export const microbesByName = computed(
  () => new Map(microbeReport.value?.species.map((species) => [species.name, species])),
);

/** The selected patch, or else the largest. */
export const shownPatch = computed(() => {
  const patches = microbeReport.value?.patches ?? [];
  return patches[(selectedPatchNumber.value ?? 0) - 1] ?? copySorted(patches, (a, b) => b.tiles - a.tiles)[0];
});

export const patchResidents = computed(() =>
  copySorted(shownPatch.value?.residents ?? [], (a, b) => b.population - a.population),
);

/** The selected species, or else the most numerous in the patch. */
export const shownMicrobe = computed(
  () =>
    microbesByName.value.get(selectedMicrobeName.value ?? "") ??
    microbesByName.value.get(patchResidents.value[0]?.species ?? ""),
);

export function selectPatch(patchNumber: number) {
  selectedPatchNumber.value = patchNumber;
  selectedMicrobeName.value = undefined;
}

export const trophicModeKeys = computed(() => listTrophicModeKeys());

const MAX_CACHED_PORTRAITS = 2000;
const portraitCache = new Map<string, Picture>();

export function getMicrobePortrait(cell: MicrobeDesign, trophicMode?: TrophicMode): Picture {
  if (portraitCache.size > MAX_CACHED_PORTRAITS) portraitCache.clear();
  const key = JSON.stringify([{ ...cell, best_temperature: 0 }, trophicMode]);
  const picture = portraitCache.get(key) ?? drawMicrobePortrait(cell, trophicMode);
  portraitCache.set(key, picture);
  return picture;
}

export const MICROBE_SPECIES_PROVIDER: SpeciesProvider = {
  getPortrait(name) {
    const species = microbesByName.value.get(name);
    return species && getMicrobePortrait(species.cell, species.way);
  },
  selectedName: computed(() => shownMicrobe.value?.name),
  select(name) {
    selectedMicrobeName.value = name;
    microbeTab.value = "Microbe";
  },
  timeUnitLabel: "Epoch",
};
