// A species, living or extinct: its portrait, range, history and what changed from its parent.
import type { RangeMap, SpeciesReport, View } from "orgot";
import { useLayoutEffect, useRef } from "preact/hooks";
import { censusView, selectedGroups } from "../census/views.ts";
import { ChartCanvas } from "../charts/ChartCanvas.tsx";
import { showTableDialog } from "../charts/exports.tsx";
import { useFigure } from "../charts/figure.ts";
import { focusOnNextFrame } from "../controls/focus.ts";
import { showTileOnMap } from "../map/navigation.ts";
import { mapView } from "../map/renderLoop.ts";
import { ADD_TOOL, addedSpecies, selectTool } from "../map/tools.ts";
import { selectSpecies } from "../planet/selection.ts";
import { getPopulation, speciesByName } from "../planet/state.ts";
import { activeScene } from "../scenes.ts";
import { editRevision } from "../simulation/status.ts";
import { ImproveButton } from "../species/ImproveDialog.tsx";
import { DesignExportButtons } from "../species/SpeciesList.tsx";
import { formatNumber } from "../util/format.ts";
import { EditGenomeButton, FactList, InspectorHeading, VisitButton } from "./components.tsx";
import { DnaSequence } from "./DnaSequence.tsx";

function SpeciesRangeMap({ range }: { range: RangeMap }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [element, [width, height]] = [canvas.current as HTMLCanvasElement, mapView.getExtent()];
    const scale = 480 / Math.max(width, height);
    Object.assign(element, { width: Math.max(width * scale, 120), height: Math.max(height * scale, 120) });
    mapView.drawMinimap(element);
  }, [editRevision.value]);
  const biomes = range.biomes.join(", ") || "nowhere yet";
  return (
    <>
      <div class="range" role="img" aria-label="Its range on the map">
        <canvas ref={canvas} />
        <svg viewBox={range.view_box} preserveAspectRatio="none" aria-hidden="true">
          <path class="ever" d={range.ever} />
          <path class="now" d={range.now} />
        </svg>
      </div>
      <p class="note">
        {range.now
          ? `Dark where it lives now, and pale where it once did. Lives in: ${biomes}.`
          : `Lived in: ${biomes}.`}
      </p>
    </>
  );
}

function SpeciesPopulationChart({ species }: { species: string }) {
  const figure = useFigure("planet", { view: "populations", of: { species } });
  return (
    <>
      <div class="small-chart">
        <ChartCanvas figure={figure} />
      </div>
      <button
        type="button"
        class="small"
        aria-label={`Table and export of ${species}`}
        onClick={() => showTableDialog(figure)}
      >
        Table and export
      </button>
    </>
  );
}

function RelatedSpecies({ title, names }: { title: string; names: string[] }) {
  return (
    <p class="relatives">
      {title}{" "}
      {names.map((name) => (
        <button key={name} type="button" class="small" onClick={() => selectSpecies(name)}>
          {name}
        </button>
      ))}
    </p>
  );
}

export function SpeciesInspector({ report }: { report: SpeciesReport }) {
  const { species, portrait, facts, parent, daughters, changes, range, place, history, advice } = report;
  const isAlive = getPopulation(species) > 0;
  function showCensus(view: View) {
    selectedGroups.value = { ...selectedGroups.value, "one species": { species } };
    [censusView.value, activeScene.value] = [view, "Census"];
  }
  function startReintroduction() {
    [addedSpecies.value, activeScene.value] = [species, "Planet"];
    selectTool(ADD_TOOL);
    focusOnNextFrame("#map");
  }
  return (
    <>
      <InspectorHeading picture={portrait} title={species}>
        The species, drawn from its typical genes
      </InspectorHeading>
      <FactList facts={facts} />
      {advice && <p class="reminder">{advice}</p>}
      <div class="row wrap">
        <EditGenomeButton />
        <button type="button" onClick={() => showCensus("gene_history")}>
          Gene pool
        </button>
        <button type="button" onClick={() => showCensus("deaths")}>
          Its deaths
        </button>
        <ImproveButton species={species} />
        {isAlive && speciesByName.value.get(species)?.level !== "plant" && <VisitButton species={species} />}
        {!isAlive && (
          <button type="button" class="edit-action" onClick={startReintroduction}>
            Bring it back
          </button>
        )}
      </div>
      {parent && (
        <>
          <h3>What changed from its parent</h3>
          {changes.length > 0 ? (
            <FactList facts={changes} />
          ) : (
            <p class="note">Their typical genes were alike.</p>
          )}
          <RelatedSpecies title="Parent" names={[parent]} />
        </>
      )}
      {daughters.length > 0 && <RelatedSpecies title="Gave rise to" names={daughters} />}
      {report.dna && <DnaSequence title="Its typical DNA" dna={report.dna} />}
      <h3>Range</h3>
      <SpeciesRangeMap range={range} />
      {place && (
        <button type="button" class="small" onClick={() => showTileOnMap(place)}>
          Show on the map
        </button>
      )}
      <h3>History</h3>
      <SpeciesPopulationChart species={species} />
      <ol class="species-history">
        {history.slice(-8).map(([tick, text]) => (
          <li>
            <span class="note">Tick {formatNumber(tick)}</span> {text}
          </li>
        ))}
      </ol>
      <div class="row wrap">
        <DesignExportButtons target={{ species }} />
      </div>
    </>
  );
}
