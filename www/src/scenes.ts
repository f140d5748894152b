// The scene that is on screen, and the parts of the layout that it uses.
import { computed, signal } from "@preact/signals";
import type { SimulationKind } from "orgot";

export const SCENES = ["Planet", "Microbes", "Dish", "Census", "Experiment", "Lessons"] as const;
export const activeScene = signal<(typeof SCENES)[number]>("Planet");

export const isDishActive = computed(() => activeScene.value === "Dish");
/** The simulation that the active scene shows. Every scene but Dish belongs to the planet. */
export const activeKind = computed((): SimulationKind => (isDishActive.value ? "dish" : "planet"));
export const timeUnitLabel = computed(() => (isDishActive.value ? "Turn" : "Tick"));

export const showsMap = computed(() => activeScene.value === "Planet" || isDishActive.value);
export const showsSidePanel = computed(() => activeScene.value !== "Lessons");
export const showsTimeControls = computed(() => showsSidePanel.value && activeScene.value !== "Experiment");
