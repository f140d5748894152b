// The map of patches. A pie chart on each shows its trophic modes, or the edited cell's predicted population.
import type { PatchAtlas, PatchReport } from "orgot";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../util/format.ts";
import {
  microbeReport,
  patchAtlas,
  predictedPopulations,
  selectPatch,
  shownPatch,
  trophicModeKeys,
} from "./state.ts";

/** On a larger world, only the largest patches have pies. */
const MAX_PIES = 90;
const DRAFT_COLOUR = "#1f2a25";

type PieSlice = { name: string; colour: string; population: number };

function computeSlices({ residents, number }: PatchReport): PieSlice[] {
  const sumPopulations = (members: typeof residents) =>
    members.reduce((total, resident) => total + resident.population, 0);
  const predicted = predictedPopulations.value?.[number - 1];
  if (predicted === undefined)
    return trophicModeKeys.value.map(({ name, colour, value }) => ({
      name,
      colour,
      population: sumPopulations(residents.filter(({ way }) => way === value)),
    }));
  return [
    { name: "Your cell", colour: DRAFT_COLOUR, population: predicted },
    { name: "The rest", colour: "#fff", population: Math.max(sumPopulations(residents) - predicted, 0) },
  ];
}

function PatchPie({ patch, radius, atlas }: { patch: PatchReport; radius: number; atlas: PatchAtlas }) {
  const slices = computeSlices(patch);
  const totalPopulation = slices.reduce((sum, { population }) => sum + population, 0);
  const isSelected = patch.number === shownPatch.value?.number;
  const size = radius * (isSelected ? 1.5 : 1);
  const clampToAtlas = (coordinate: number, extent: number) =>
    Math.min(Math.max(coordinate, 1.3 * size), extent - 1.3 * size);
  const [x, y] = patch.place;
  const centre = [clampToAtlas(x, atlas.width), clampToAtlas(y, atlas.height)];
  const populationLabels = slices
    .filter(({ population }) => population > 0)
    .map(({ name, population }) => `${name}: ${formatNumber(Math.round(population))}`);
  let cumulativePopulation = 0;
  return (
    <g data-patch={patch.number} transform={`translate(${centre}) rotate(-90) scale(${size})`}>
      <title>{[`${patch.name}: ${formatNumber(patch.tiles)} tiles`, ...populationLabels].join("\n")}</title>
      <circle r={1.12} class={isSelected ? "rim chosen" : "rim"} />
      {slices.map(({ colour, population }) => {
        cumulativePopulation += population;
        return (
          population > 0 && (
            <circle
              r={0.5}
              fill="none"
              stroke={colour}
              pathLength={1}
              stroke-dasharray={`${population / totalPopulation} 1`}
              stroke-dashoffset={(population - cumulativePopulation) / totalPopulation}
            />
          )
        );
      })}
    </g>
  );
}

function handlePatchClick({ target }: MouseEvent) {
  const patchNumber = (target as Element).closest("[data-patch]")?.getAttribute("data-patch");
  if (patchNumber) selectPatch(Number(patchNumber));
}

export function PatchMap() {
  const [atlas, patches, selectedPatch] = [
    patchAtlas.value,
    microbeReport.value?.patches ?? [],
    shownPatch.value,
  ];
  const patchShapes = useMemo(
    () => atlas?.patches.map(({ d, colour }, index) => <path data-patch={index + 1} d={d} fill={colour} />),
    [atlas],
  );
  if (!atlas || !selectedPatch) return null;
  const otherPatches = patches.filter((patch) => patch !== selectedPatch).sort((a, b) => b.tiles - a.tiles);
  const radius = Math.max(atlas.width, atlas.height * 1.3) / 52;
  return (
    <>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list below it does the same by keyboard */}
      <svg
        class="atlas"
        viewBox={`0 0 ${atlas.width} ${atlas.height}`}
        role="img"
        aria-label="Map of patches"
        onClick={handlePatchClick}
      >
        <g class="ground">{patchShapes}</g>
        <path
          class="chosen-ground"
          d={atlas.patches[selectedPatch.number - 1]?.d}
          fill={atlas.patches[selectedPatch.number - 1]?.colour}
        />
        {[...otherPatches.slice(0, MAX_PIES), selectedPatch].map((patch) => (
          <PatchPie key={patch.number} patch={patch} radius={radius} atlas={atlas} />
        ))}
      </svg>
      <ul class="swatches trophic-modes" aria-label="What the pies show">
        {(predictedPopulations.value
          ? [{ name: "Your cell, against all that live there now", colour: DRAFT_COLOUR }]
          : trophicModeKeys.value
        ).map(({ name, colour }) => (
          <li key={name}>
            <i style={{ background: colour }} />
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}
