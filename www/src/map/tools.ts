// The map tools of the planet and the dish, and the active tool.

import { computed, signal } from "@preact/signals";
import type { Brush, Disaster, DishBrush } from "orgot";
import { createViewSignal } from "../controls/viewState.ts";

export type Tool = { label: string; hint: string } & (
  | { kind: "inspect" | "move" }
  | { kind: "brush"; brush: Brush; isClone?: true }
  | { kind: "brush"; brush: DishBrush; inDish: true; isClone?: never }
  | { kind: "disaster"; disaster: Disaster; radius: number }
);

function createBrushTool(label: string, brush: Brush, hint: string): Tool {
  return { kind: "brush", label, brush, hint };
}

function createDisasterTool(label: string, disaster: Disaster, radius: number, hint: string): Tool {
  return { kind: "disaster", label, disaster, radius, hint };
}

export const INSPECT_TOOL: Tool = { kind: "inspect", label: "Inspect", hint: "" };
export const ADD_TOOL = createBrushTool("Add", "add", "Paint members of the species below.");
export const CLONE_TOOL: Tool = {
  kind: "brush",
  label: "Clone",
  brush: "add",
  isClone: true,
  hint: "Pick an orgot or a plant, then paint copies of it.",
};

export const PLANET_TOOLS = {
  Inspect: [INSPECT_TOOL],
  Life: [
    ADD_TOOL,
    CLONE_TOOL,
    { kind: "move", label: "Move", hint: "Pick an orgot or a plant, then the tile to put it on." },
    createBrushTool("Remove", "remove", "Takes away every orgot and plant."),
  ],
  Terrain: [
    createBrushTool("Raise", "raise", "Lifts the ground. Higher is colder."),
    createBrushTool("Lower", "lower", "Sinks the ground, into the sea if need be."),
    createBrushTool("Water", "water", "Digs ponds of fresh water."),
    createBrushTool("Heat", "heat", "Warms the climate by 6 °C."),
    createBrushTool("Cold", "cold", "Cools the climate by 6 °C."),
    createBrushTool("Barrier", "barrier", "A wall that no orgot can pass."),
    createBrushTool("Clear", "clear", "Takes away barriers, Ultra-Food, ponds and rivers."),
  ],
  "Ultra-Food": [
    createBrushTool(
      "Ultra-Food",
      "ultra_food",
      "Fills any orgot, and never runs out. Terrain ▸ Clear removes it.",
    ),
  ],
  Disaster: [
    createDisasterTool("Fire", "fire", 1, "Spreads through dry plants. Water stops it."),
    createDisasterTool("Drought", "drought", 12, "Dries up the drink and wilts plants, for 600 ticks."),
    createDisasterTool("Flood", "flood", 8, "Covers the low ground for 300 ticks."),
    createDisasterTool("Cold snap", "cold_snap", 12, "20 °C colder for 400 ticks."),
    createDisasterTool("Plague", "plague", 4, "Passes between neighbours of one species."),
    createDisasterTool("Meteor", "meteor", 4, "Leaves a crater ringed with fire."),
  ],
} satisfies Record<string, Tool[]>;

const createDishBrushTool = (label: string, brush: DishBrush, hint: string): Tool => ({
  kind: "brush",
  label,
  brush,
  inDish: true,
  hint,
});

export const PAINT_CELLS_TOOL = createDishBrushTool(
  "Add",
  "cells",
  "Paint cells, each with 25 of every chemical.",
);

export const DISH_TOOLS = {
  Inspect: [INSPECT_TOOL],
  Cells: [PAINT_CELLS_TOOL, createDishBrushTool("Remove", "remove", "Takes away every cell.")],
  Chemicals: [
    createDishBrushTool("Pour", "chemicals", "Pours 200 of each chemical below on every tile."),
    createDishBrushTool("Spring", "spring", "A spring gives the chemicals below in every turn."),
  ],
  Walls: [
    createDishBrushTool("Wall", "wall", "Nothing passes a wall."),
    createDishBrushTool("Clear", "clear", "Takes away walls, springs and chemicals."),
  ],
} satisfies Record<string, Tool[]>;

export const activeTool = signal<Tool>(INSPECT_TOOL);
export const brushRadius = signal(1);
export const disasterRadius = signal(4);
/** The name of the species that the Add brush adds. */
export const addedSpecies = createViewSignal("planet", "");

export const activeToolRadius = computed(() => {
  const { kind } = activeTool.value;
  if ("brush" in activeTool.value && activeTool.value.brush === "spring") return 0;
  return kind === "brush" ? brushRadius.value : kind === "disaster" ? disasterRadius.value : 0;
});

export function selectTool(tool: Tool) {
  activeTool.value = tool;
  if (tool.kind === "disaster") disasterRadius.value = tool.radius;
}
