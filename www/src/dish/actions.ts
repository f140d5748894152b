// Actions that open or create a dish.
import type { GeneFile, Position } from "orgot";
import { focusOnNextFrame } from "../controls/focus.ts";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { activeScene } from "../scenes.ts";
import { callSimulation, dishClient } from "../simulation/registry.ts";
import { replaceSimulation } from "../storage/replace.ts";
import { startDishGenesDraft } from "./state.ts";

export function showDishScene() {
  if (dishClient.value) activeScene.value = "Dish";
  else replaceSimulation({ dish: {} }).catch(showErrorUnlessCancelled);
}

export async function createDishFromTile(tile: Position) {
  try {
    const scenario = await callSimulation("planet", (api) => api.sampleDishScenario(tile));
    await replaceSimulation({ dish: scenario }, { asksToConfirm: true });
    notice.value = { text: `Random cells, in the light and springs of ${scenario.name}.` };
    focusOnNextFrame("#map");
  } catch (error) {
    showErrorUnlessCancelled(error);
  }
}

export function createDishFromGenes(genes: GeneFile) {
  replaceSimulation({ dish: { genomes: [genes] } }, { asksToConfirm: true }).catch(showErrorUnlessCancelled);
}

export function importGeneFile(genes: GeneFile) {
  startDishGenesDraft(genes);
  notice.value = {
    text: `That is a gene file. ${genes.name} is now in the dish's gene editor.`,
    action: { label: "Start a dish from it", run: () => createDishFromGenes(genes) },
  };
}
