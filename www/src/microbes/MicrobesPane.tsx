// The Microbes scene: the patch map with its residents, and the microbe census views.
import { signal } from "@preact/signals";
import { getViewOptions, type PatchReport, type View } from "orgot";
import { useMemo } from "preact/hooks";
import { CensusSheet } from "../census/CensusSheet.tsx";
import { SpeciesContext } from "../charts/speciesContext.ts";
import { Portrait } from "../controls/Portrait.tsx";
import { SignalCheckbox } from "../controls/SignalCheckbox.tsx";
import { ViewButtons } from "../controls/ViewButtons.tsx";
import { createViewSignal } from "../controls/viewState.ts";
import { createDishFromTile } from "../dish/actions.ts";
import { showTileOnMap } from "../map/navigation.ts";
import { sendCommand } from "../simulation/commands.ts";
import { copySorted } from "../util/arrays.ts";
import { formatNumber } from "../util/format.ts";
import { PatchMap } from "./PatchMap.tsx";
import {
  getMicrobePortrait,
  MICROBE_SPECIES_PROVIDER,
  microbeReport,
  microbesByName,
  patchAtlas,
  patchResidents,
  selectPatch,
  shownMicrobe,
  shownPatch,
} from "./state.ts";

const MICROBE_VIEWS: [View, string][] = [
  ["microbe_energy", "Energy flow"],
  ["microbe_history", "Ways of life"],
  ["microbe_tree", "Tree"],
  ["microbe_feed", "History"],
];
const microbeView = signal<View>("microbe_energy");
const showsAllPatches = createViewSignal("planet", false);
const isLogScale = createViewSignal("planet", false);

function PatchSelect({ patch }: { patch: PatchReport }) {
  const options = useMemo(() => {
    const sortedPatches = copySorted(microbeReport.value?.patches ?? [], (a, b) =>
      a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    return sortedPatches.map(({ number, name }) => <option value={number}>{name}</option>);
  }, [patchAtlas.value]);
  return (
    <div class="row">
      <label for="patch">Patch</label>
      <select
        id="patch"
        value={patch.number}
        onChange={(event) => selectPatch(Number(event.currentTarget.value))}
      >
        {options}
      </select>
      <button type="button" class="small" onClick={() => showTileOnMap(patch.place)}>
        Visit
      </button>
      <button type="button" class="small" onClick={() => createDishFromTile(patch.place)}>
        Microscope
      </button>
    </div>
  );
}

function ResidentList() {
  return (
    <ul class="residents" aria-label="Species in this patch">
      {patchResidents.value.map(({ species, population, way }) => {
        const cell = microbesByName.value.get(species)?.cell;
        return (
          <li key={species}>
            <button
              type="button"
              aria-current={species === shownMicrobe.value?.name}
              onClick={() => MICROBE_SPECIES_PROVIDER.select(species)}
            >
              {cell && <Portrait picture={getMicrobePortrait(cell, way)} size={32} />}
              <b>{species}</b>
              <span class="note">{way}</span>
              <span>{formatNumber(population)}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function PatchPanel({ patch }: { patch: PatchReport }) {
  const { number, name, tiles, temperature, oxygen } = patch;
  const starvationWarning = "Filter feeders there will starve unless microbes come back.";
  return (
    <div class="patches">
      <PatchMap />
      <PatchSelect patch={patch} />
      <p class="note">
        {formatNumber(tiles)} tiles · {temperature} °C · {Math.round(100 * oxygen)}% oxygen
      </p>
      <ResidentList />
      <div class="row">
        <span class="note">Remove the microbes</span>
        <button
          type="button"
          class="small"
          aria-label="Remove the microbes here"
          onClick={() =>
            sendCommand(
              "planet",
              { remove_microbes: { patch: number } },
              `${name} is sterile. ${starvationWarning}`,
            )
          }
        >
          Here
        </button>
        <button
          type="button"
          class="small"
          aria-label="Remove the microbes everywhere"
          onClick={() =>
            sendCommand("planet", { remove_microbes: {} }, `Every patch is sterile. ${starvationWarning}`)
          }
        >
          Everywhere
        </button>
      </div>
    </div>
  );
}

export function MicrobesPane() {
  const patch = shownPatch.value;
  const { takesPatch, takesLog } = getViewOptions(microbeView.value);
  const query = {
    view: microbeView.value,
    patch: takesPatch && !showsAllPatches.value ? patch?.number : undefined,
    log: isLogScale.value,
  };
  return (
    <section class="microbes" aria-label="Microbes">
      {patch && (
        <SpeciesContext value={MICROBE_SPECIES_PROVIDER}>
          <PatchPanel patch={patch} />
          <div class="views">
            <nav class="row" aria-label="Microbe views">
              <ViewButtons views={MICROBE_VIEWS} view={microbeView} />
            </nav>
            <CensusSheet key={microbeView.value} query={query} label="Microbes">
              {takesPatch && <SignalCheckbox label="All patches together" checked={showsAllPatches} />}
              {takesLog && <SignalCheckbox label="Log scale" checked={isLogScale} />}
            </CensusSheet>
          </div>
        </SpeciesContext>
      )}
    </section>
  );
}
