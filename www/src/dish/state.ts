// The Dish scene's state: data from the worker, the selection, and the editor and brush options.

import { computed, signal } from "@preact/signals";
import {
  type DishOverlay,
  type DishReport,
  type DishRoster,
  type DishStatus,
  dishTables,
  type GeneFile,
  type Legend,
  type Position,
} from "orgot";
import { createViewSignal } from "../controls/viewState.ts";

/** Both are undefined while no dish is open. */
export const dishStatus = signal<DishStatus>();
export const dishRoster = signal<DishRoster>();

export const dishParameterTables = computed(() => dishTables());

export const dishOverlay = createViewSignal<DishOverlay>("dish", { cells: "lineage", chemical: undefined });
export const dishLegends = signal<Legend[]>([]);

export const dishTab = signal<"Inspect" | "Genes" | "Laws">("Inspect");
export const selectedDishTile = signal<Position>();
export const dishReport = signal<DishReport>();

/** The genes in the editor. */
export const dishGenesDraft = signal<GeneFile>();
/** The last draft that had edits and was replaced. */
export const previousDishGenesDraft = signal<GeneFile>();
let uneditedDraft: GeneFile | undefined;

export function startDishGenesDraft(genes: GeneFile, { isEdited = false } = {}) {
  if (dishGenesDraft.value !== uneditedDraft || isEdited) previousDishGenesDraft.value = dishGenesDraft.value;
  [dishGenesDraft.value, dishTab.value, uneditedDraft] = [genes, "Genes", isEdited ? undefined : genes];
}

/** The chemicals that the brushes add, as letters. */
export const brushChemicals = signal("AB");
export const RANDOM_GENES_OPTION = "Random genes";
export const DRAFT_GENES_OPTION = "The editor's genes";
/** The genes that the cell brush paints: a starter's name, or one of the two options above. */
export const brushGenesOption = signal(RANDOM_GENES_OPTION);

export const resolveGenesOption = (option: string) =>
  option === RANDOM_GENES_OPTION ? undefined : option === DRAFT_GENES_OPTION ? dishGenesDraft.value : option;

export function selectDishTile(tile: Position | undefined) {
  selectedDishTile.value = tile;
  if (!tile) dishReport.value = undefined;
  else if (dishTab.value !== "Genes") dishTab.value = "Inspect";
}

/** Formats a sensor's or an action's identifier for display. */
export function formatReceptorTerm(name: string): string {
  const expandedName = name
    .replace(/^(pos|neg)(\w+)_pump_all$/, "all_$1$2_pumps")
    .replace("valve_all", "all_valves")
    .replace("divide_all", "divide_any_way")
    .replaceAll(/_([a-h])(?=_|$)/g, (_, letter: string) => `_${letter.toUpperCase()}`)
    .replace(/([A-H])_([A-H])/, "$1_+_$2")
    .replace(/(north|south)_/, "$1-");
  return expandedName.replaceAll("_", " ");
}
