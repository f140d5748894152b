// A short description of the selection, for screen readers and the stacked layout's selection card.
import { computed, effect } from "@preact/signals";
import type { DishReport, InspectionReport, Picture, Position, SimulationKind } from "orgot";
import { dishReport, selectedDishTile } from "../dish/state.ts";
import { announce, showErrorUnlessCancelled } from "../notices.ts";
import { selectedSubject, selectionReport } from "../planet/selection.ts";
import { speciesByName } from "../planet/state.ts";
import { activeKind, isDishActive } from "../scenes.ts";
import { callSimulation } from "../simulation/registry.ts";
import { formatNumber } from "../util/format.ts";

type SelectionSummary = { title: string; text: string; picture?: Picture };

function summariseReport(report: InspectionReport | DishReport): SelectionSummary {
  if (!("kind" in report)) {
    const { position, cell, is_wall } = report;
    const text = cell
      ? `A cell of ${cell.strain}, ${formatNumber(cell.age)} turns old.`
      : is_wall
        ? "A wall."
        : "No cell.";
    return { title: `Tile ${position.join(", ")}`, text, picture: cell?.picture };
  }
  switch (report.kind) {
    case "orgot": {
      const { what, why } = report.decision?.explanation ?? { what: "Dying", why: "" };
      return { title: report.species, text: `${what}. ${why}`, picture: report.portrait };
    }
    case "dead":
      return {
        title: report.species,
        text: report.story,
        picture: speciesByName.value.get(report.species)?.portrait,
      };
    case "species":
      return { title: report.species, text: report.advice ?? "The whole species.", picture: report.portrait };
    case "tile": {
      const text = `${[report.biome, report.plant?.species, report.orgot].filter(Boolean).join(", ")}.`;
      return { title: `Tile ${report.position.join(", ")}`, text, picture: report.plant?.portrait };
    }
  }
}

/** The current selection, in a sentence or two. */
export const selectionSummary = computed(() => {
  const report = isDishActive.value ? dishReport.value : selectionReport.value;
  return report ? summariseReport(report) : undefined;
});

const announceSummary = ({ title, text }: SelectionSummary) => announce(`${title}: ${text}`);

export function announceTile(tile: Position) {
  callSimulation<SimulationKind, InspectionReport | DishReport>(activeKind.value, (api) =>
    api.inspectTile(tile),
  ).then((report) => announceSummary(summariseReport(report)), showErrorUnlessCancelled);
}

// Announces each selection once, when its first report arrives.
let announcedSelection: unknown;
effect(() => {
  const [summary, selection] = [
    selectionSummary.value,
    (isDishActive.peek() ? selectedDishTile : selectedSubject).peek(),
  ];
  if (summary && selection !== announcedSelection) announceSummary(summary);
  announcedSelection = summary && selection;
});
