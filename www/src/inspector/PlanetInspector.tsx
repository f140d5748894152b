// The planet's Inspect tab: the inspector for the selected subject, or a list of the animal species.

import { Portrait } from "../controls/Portrait.tsx";
import { createDishFromTile } from "../dish/actions.ts";
import { selectedSubject, selectionReport } from "../planet/selection.ts";
import { planetRoster, planetStatus, speciesByName } from "../planet/state.ts";
import { ScriptTrace } from "../scripts/ScriptTrace.tsx";
import { formatNumber } from "../util/format.ts";
import {
  EditGenomeButton,
  FactList,
  InspectorHeading,
  VisitButton,
  visitRandomOrgot,
} from "./components.tsx";
import { OrgotInspector } from "./OrgotInspector.tsx";
import { SpeciesInspector } from "./SpeciesInspector.tsx";

function AnimalOverview() {
  const animals = planetRoster.value.species.flatMap((entry, index) =>
    entry.level === "plant" ? [] : [{ ...entry, population: planetStatus.value.populations[index] ?? 0 }],
  );
  return (
    <>
      <h2>Meet the orgots</h2>
      <p class="note lead">
        Everything they do comes from their genes. Pick one on the map, or visit one from here, to see why it
        acts as it does.
      </p>
      <ul class="species-overview">
        {animals.map(({ name, portrait, level, population }) => (
          <li key={name}>
            <button type="button" onClick={() => visitRandomOrgot(name)}>
              <Portrait picture={portrait} size={52} />
              <span>
                <b>{name}</b>
                <span class="note">
                  {{ primary: "Plant eater", secondary: "Hunter", detritivore: "Recycler", plant: "" }[level]}
                </span>
                <span class="note">{population ? `${formatNumber(population)} alive` : "extinct"}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {animals.length === 0 && <p>This world has no animals. Make a new world, or open a species file.</p>}
    </>
  );
}

export function PlanetInspector() {
  const report = selectionReport.value;
  if (!selectedSubject.value || report === undefined) return <AnimalOverview />;
  if (report === null) return <p>That is no longer in this world. Pick something else on the map.</p>;
  switch (report.kind) {
    case "orgot":
      return <OrgotInspector orgot={report} />;
    case "species":
      return <SpeciesInspector key={report.species} report={report} />;
    case "dead":
      return (
        <>
          <InspectorHeading
            picture={speciesByName.value.get(report.species)?.portrait}
            title={report.species}
          >
            No. {report.id}
          </InspectorHeading>
          <p class="explanation" role="status">
            {report.story}
          </p>
          <VisitButton species={report.species} />
        </>
      );
    case "tile":
      return (
        <>
          {report.plant && (
            <>
              <InspectorHeading picture={report.plant.portrait} title={report.plant.species}>
                A plant
              </InspectorHeading>
              <FactList facts={report.plant.facts} />
              {report.script && <ScriptTrace run={report.script} timeLabel="if it ran now" />}
              <EditGenomeButton />
            </>
          )}
          <InspectorHeading title={report.biome}>
            Tile <span id="tile">{report.position.join(", ")}</span>
          </InspectorHeading>
          <FactList facts={report.facts} />
          <button type="button" onClick={() => createDishFromTile(report.position)}>
            Put it under the microscope
          </button>
        </>
      );
  }
}
