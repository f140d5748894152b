// The page's copy of the planet's status and species, and the planet's view options.
import { computed, signal } from "@preact/signals";
import type { Overlay, Roster, Status } from "orgot";
import { createViewSignal } from "../controls/viewState.ts";

// The first planet sets both before the first render, so no component sees them undefined.
export const planetStatus = signal(undefined as unknown as Status);
export const planetRoster = signal(undefined as unknown as Roster);

export const planetOverlay = createViewSignal<Overlay>("planet", {
  layer: "biomes",
  gene: "size",
  trails: true,
});

export const speciesByName = computed(
  () => new Map(planetRoster.value.species.map((entry) => [entry.name, entry])),
);

export const getPopulation = (species: string) =>
  planetStatus.value.populations[planetRoster.value.species.findIndex(({ name }) => name === species)] ?? 0;
