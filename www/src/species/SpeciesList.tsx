// The Species tab: the user's catalogue, and the world's species by trophic level.
import { type CommandTarget, drawPortrait, type SpeciesDesign, scriptExamples } from "orgot";
import { useMemo } from "preact/hooks";
import { Collapsible } from "../controls/Collapsible.tsx";
import { Portrait } from "../controls/Portrait.tsx";
import { TROPHIC_LEVEL_LABELS } from "../controls/SpeciesSelect.tsx";
import { OpenFileButton } from "../files/OpenFileButton.tsx";
import { showPlanetTab } from "../inspector/components.tsx";
import { showErrorUnlessCancelled } from "../notices.ts";
import { selectSubject } from "../planet/selection.ts";
import { planetRoster, planetStatus } from "../planet/state.ts";
import { callSimulation } from "../simulation/registry.ts";
import { downloadJson } from "../util/download.ts";
import { formatNumber } from "../util/format.ts";
import { addToCatalogue, catalogue, removeFromCatalogue } from "./catalogue.ts";
import { releaseDesign } from "./release.ts";

const downloadDesign = (design: SpeciesDesign) => downloadJson(design.name, design);

export function DesignExportButtons(props: { design: SpeciesDesign } | { target: CommandTarget }) {
  const createDesignHandler = (action: (design: SpeciesDesign) => void) => () => {
    const design =
      "design" in props
        ? Promise.resolve(props.design)
        : callSimulation("planet", (api) => api.getDesign(props.target));
    design.then(action).catch(showErrorUnlessCancelled);
  };
  return (
    <>
      <button type="button" onClick={createDesignHandler(downloadDesign)}>
        Download species
      </button>
      <button type="button" onClick={createDesignHandler(addToCatalogue)}>
        Add to my catalogue
      </button>
    </>
  );
}

function CatalogueList() {
  return (
    <>
      <h3>My catalogue</h3>
      <p class="note">Your own species. They can be released here, and found new worlds.</p>
      <ul class="catalogue">
        {catalogue.value.map((design) => (
          <li key={design.name}>
            <span class="inline">
              <Portrait picture={drawPortrait(design, {})} size={30} />
              <b>{design.name}</b>
            </span>
            <span class="row">
              {Object.entries({
                Release: releaseDesign,
                Download: downloadDesign,
                Remove: removeFromCatalogue,
              }).map(([label, action]) => (
                <button
                  key={label}
                  type="button"
                  class="small"
                  aria-label={`${label} ${design.name}`}
                  onClick={() => action(design)}
                >
                  {label}
                </button>
              ))}
            </span>
          </li>
        ))}
      </ul>
      <Collapsible title="Species with DNA scripts">
        <ScriptExampleList />
      </Collapsible>
    </>
  );
}

function ScriptExampleList() {
  return (
    <ul class="catalogue">
      {useMemo(scriptExamples, []).map((design) => (
        <li key={design.name}>
          <span class="inline">
            <Portrait picture={drawPortrait(design, {})} size={30} />
            <b>{design.name}</b>
          </span>
          <button
            type="button"
            class="small"
            aria-label={`Release ${design.name}`}
            onClick={() => releaseDesign(design)}
          >
            Release
          </button>
        </li>
      ))}
    </ul>
  );
}

function PopulationLabel({ speciesIndex }: { speciesIndex: number }) {
  const population = planetStatus.value.populations[speciesIndex];
  return <b>{population ? formatNumber(population) : "extinct"}</b>;
}

function startDesigning() {
  selectSubject(undefined);
  showPlanetTab("Genome");
}

export function SpeciesList() {
  const entries = planetRoster.value.species.map((entry, index) => ({ ...entry, index }));
  function inspectSpecies(species: string) {
    selectSubject({ species });
    showPlanetTab("Inspect");
  }
  return (
    <>
      <div class="row wrap">
        <button type="button" class="primary" onClick={startDesigning}>
          Design a species
        </button>
        <OpenFileButton label="Load one" />
      </div>
      <CatalogueList />
      {TROPHIC_LEVEL_LABELS.map(([level, label]) => {
        const members = entries.filter((entry) => entry.level === level);
        return (
          members.length > 0 && [
            <h3 key={level}>{label}</h3>,
            <ul key={label} class="legend-list tall">
              {members.map(({ name, portrait, index }) => (
                <li key={name}>
                  <button type="button" onClick={() => inspectSpecies(name)}>
                    <Portrait picture={portrait} size={30} />
                    <span>{name}</span>
                    <PopulationLabel speciesIndex={index} />
                  </button>
                </li>
              ))}
            </ul>,
          ]
        );
      })}
    </>
  );
}
