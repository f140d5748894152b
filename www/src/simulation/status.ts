// Status and roster by simulation kind, for the components that serve both the planet and the dish.
import { computed, signal } from "@preact/signals";
import type { SimulationKind } from "orgot";
import { dishRoster, dishStatus } from "../dish/state.ts";
import { planetRoster, planetStatus } from "../planet/state.ts";
import { activeKind } from "../scenes.ts";

// Both fall back to the planet's while no dish is open.
export const getStatus = (kind: SimulationKind) =>
  (kind === "dish" && dishStatus.value) || planetStatus.value;
export const getRoster = (kind: SimulationKind) =>
  (kind === "dish" && dishRoster.value) || planetRoster.value;

export const activeStatus = computed(() => getStatus(activeKind.value));
export const activeRoster = computed(() => getRoster(activeKind.value));

/** Increases when a simulation is opened, and when a command, undo or redo changes the planet. */
export const editRevision = signal(0);
