// The dish's chart, layer controls and brush options.

import type { Colouring, DishBrush, DishView } from "orgot";
import { ChartStrip } from "../charts/ChartStrip.tsx";
import { ViewButtons } from "../controls/ViewButtons.tsx";
import { createViewSignal } from "../controls/viewState.ts";
import { LegendCard } from "../map/Layers.tsx";
import {
  brushChemicals,
  brushGenesOption,
  DRAFT_GENES_OPTION,
  dishGenesDraft,
  dishLegends,
  dishOverlay,
  dishParameterTables,
  RANDOM_GENES_OPTION,
} from "./state.ts";

const CHEMICAL_LETTERS = [..."ABCDEFGH"];
const COLOURINGS: Colouring[] = ["lineage", "mode", "state", "age", "diet", "hidden"];
const CHART_VIEWS: [DishView, string][] = [
  ["population", "Population"],
  ["generation", "Generation"],
  ["stats", "Stats"],
  ["mutation_rate", "Mutation rate"],
  ["diets", "Diets"],
];
const chartView = createViewSignal<DishView>("dish", "population");
const isLegendOpen = createViewSignal("dish", false);

/** Colours the cells by diet, and charts the diets. */
export function showDietViews() {
  dishOverlay.value = { ...dishOverlay.value, cells: "diet" };
  chartView.value = "diets";
}

export function DishChart() {
  return (
    <ChartStrip kind="dish" query={{ view: chartView.value }}>
      <ViewButtons views={CHART_VIEWS} view={chartView} />
    </ChartStrip>
  );
}

export function DishLayers() {
  const { cells, chemical } = dishOverlay.value;
  function updateOverlay(change: Partial<typeof dishOverlay.value>) {
    dishOverlay.value = { ...dishOverlay.value, ...change };
    isLegendOpen.value = true;
  }
  return (
    <div class="layers">
      <div class="card row">
        <label for="colouring">Cells</label>
        <select
          id="colouring"
          value={cells}
          onChange={(event) => updateOverlay({ cells: event.currentTarget.value as Colouring })}
        >
          {COLOURINGS.map((name) => (
            <option key={name} value={name}>
              {name === "hidden" ? name : `by ${name}`}
            </option>
          ))}
        </select>
        <select
          aria-label="Chemicals to show"
          value={chemical ?? -1}
          onChange={({ currentTarget: { selectedIndex } }) =>
            updateOverlay({ chemical: selectedIndex > 0 ? selectedIndex - 1 : undefined })
          }
        >
          <option value={-1}>All chemicals</option>
          {CHEMICAL_LETTERS.map((letter, index) => (
            <option key={letter} value={index}>
              Only {letter}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-pressed={isLegendOpen.value}
          onClick={() => (isLegendOpen.value = !isLegendOpen.value)}
        >
          Legend
        </button>
      </div>
      {isLegendOpen.value && (
        <LegendCard legends={dishLegends.value}>
          <p class="note">
            Close up, a red disc is a positive pump, a blue square a negative one, and a white bar an open
            valve. A white dot is a spring.
          </p>
        </LegendCard>
      )}
    </div>
  );
}

export function DishBrushOptions({ brush }: { brush: DishBrush }) {
  if (brush === "cells") {
    const genesOptions = [
      RANDOM_GENES_OPTION,
      ...dishParameterTables.value.starters.map(({ name }) => name),
      ...(dishGenesDraft.value ? [DRAFT_GENES_OPTION] : []),
    ];
    return (
      <select
        aria-label="Genes to paint"
        value={brushGenesOption.value}
        onChange={(event) => (brushGenesOption.value = event.currentTarget.value)}
      >
        {genesOptions.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    );
  }
  if (brush !== "chemicals" && brush !== "spring") return null;
  const createToggleHandler = (letter: string) => () => {
    brushChemicals.value =
      CHEMICAL_LETTERS.filter(
        (candidate) => brushChemicals.value.includes(candidate) !== (candidate === letter),
      ).join("") || letter;
  };
  return (
    <fieldset class="letters" aria-label="Chemicals to pour">
      {CHEMICAL_LETTERS.map((letter) => (
        <button
          key={letter}
          type="button"
          aria-pressed={brushChemicals.value.includes(letter)}
          onClick={createToggleHandler(letter)}
        >
          {letter}
        </button>
      ))}
    </fieldset>
  );
}
