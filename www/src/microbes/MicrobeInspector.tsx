// The inspector for a microbe species: its cell, its history, and its last round of auto-evo.
import {
  cellTable,
  type EntrantReport,
  type MicrobeDesign,
  type MicrobeSummary,
  type RoundReport,
} from "orgot";
import { useMemo } from "preact/hooks";
import { Portrait } from "../controls/Portrait.tsx";
import { focusTab } from "../controls/Tabs.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { FactList, InspectorHeading } from "../inspector/components.tsx";
import { planetRoster } from "../planet/state.ts";
import { sendCommand } from "../simulation/commands.ts";
import { callSimulation } from "../simulation/registry.ts";
import { formatNumber } from "../util/format.ts";
import {
  getMicrobePortrait,
  MICROBE_SPECIES_PROVIDER,
  microbeDraft,
  microbeReport,
  microbesByName,
  microbeTab,
  selectedPatchNumber,
  shownMicrobe,
} from "./state.ts";

const MAX_LISTED_PATCHES = 12;

function MicrobeLink({ name }: { name: string }) {
  return microbesByName.value.has(name) ? (
    <button type="button" class="plain" onClick={() => MICROBE_SPECIES_PROVIDER.select(name)}>
      {name}
    </button>
  ) : (
    name
  );
}

function RoundTable({ entrants, winner, species }: RoundReport & { species: MicrobeSummary }) {
  const maxScore = Math.max(1, ...entrants.map(({ score }) => score));
  const renderRow = (
    { cell, told: descriptions, score, became: daughterName }: EntrantReport,
    index: number,
  ) => (
    <tr key={index} class={index === winner ? "won" : undefined}>
      <td>
        <Portrait picture={getMicrobePortrait(cell, species.way)} size={34} />
      </td>
      <th scope="row">
        {index === 0 ? "As it was" : descriptions.join(", ")}
        {index === winner && <b> · won</b>}
        {daughterName && (
          <p class="note">
            Much better in some patches, where it became <MicrobeLink name={daughterName} />
          </p>
        )}
      </th>
      <td>
        {formatNumber(score)}
        <span class="runs" aria-hidden="true">
          <b style={{ width: `${(100 * score) / maxScore}%` }} />
        </span>
      </td>
    </tr>
  );
  return (
    <table class="variant-table round">
      <caption class="note">
        Five variants were tried, and scored by the population that each would have.
      </caption>
      <tbody>{entrants.map(renderRow)}</tbody>
    </table>
  );
}

function LastRound({ species }: { species: MicrobeSummary }) {
  const { name } = species;
  const result = useAsyncResult(
    async () => ({ name, round: await callSimulation("planet", (api) => api.getMicrobeRound(name)) }),
    [species],
  );
  if (result?.name !== name) return null;
  if (result.round) return <RoundTable {...result.round} species={species} />;
  const isEvolutionEnabled = planetRoster.value.settings.auto_evo && planetRoster.value.settings.mutation;
  return (
    <p class="note">
      {isEvolutionEnabled
        ? "It tried no variants in the last epoch. Next epoch runs another."
        : "The laws have turned evolution off."}
    </p>
  );
}

function InhabitedPatches({ name }: { name: string }) {
  const patches =
    microbeReport.value?.patches.filter(({ residents }) =>
      residents.some(({ species }) => species === name),
    ) ?? [];
  return (
    <p class="relatives">
      Lives in
      {patches.slice(0, MAX_LISTED_PATCHES).map((patch) => (
        <button
          key={patch.number}
          type="button"
          class="small"
          onClick={() => {
            MICROBE_SPECIES_PROVIDER.select(name);
            selectedPatchNumber.value = patch.number;
          }}
        >
          {patch.name}
        </button>
      ))}
      {patches.length > MAX_LISTED_PATCHES && `and ${patches.length - MAX_LISTED_PATCHES} more`}
    </p>
  );
}

export function MicrobeInspector() {
  const specs = useMemo(cellTable, []);
  const species = shownMicrobe.value;
  if (!species)
    return (
      <p class="note">No microbe lives in this patch. Pick another, or design one in the cell editor.</p>
    );
  const { name, cell, way, population, peak, origin, extinction, parent, beginning } = species;
  const genes = specs.map(({ name, label }): [string, number] => [
    label,
    cell[name as keyof MicrobeDesign] ?? 0,
  ]);
  const organelles = genes.slice(0, -1).filter(([, count]) => count > 0);
  function editCopy() {
    microbeDraft.value = { cell, parent: name };
    microbeTab.value = "Cell editor";
    focusTab("Cell editor");
  }
  return (
    <>
      <InspectorHeading picture={getMicrobePortrait(cell, way)} title={name}>
        {extinction === null
          ? `A ${way} · ${formatNumber(population)} cells`
          : `A ${way}, gone since epoch ${formatNumber(extinction)}`}
      </InspectorHeading>
      <FactList
        facts={[
          [
            "Organelles",
            organelles.map(([label, count]) => `${label.toLowerCase()} × ${count}`).join(", ") ||
              "only its core",
          ],
          ["Best at", `${cell.best_temperature} °C`],
          ["Peak", `${formatNumber(peak)} cells`],
        ]}
      />
      <p class="note">
        In epoch {formatNumber(origin)} it {beginning}{" "}
        {parent && (
          <span>
            Ancestor: <MicrobeLink name={parent} />
          </span>
        )}
      </p>
      <div class="row wrap">
        <button type="button" class="primary" onClick={editCopy}>
          Edit a copy
        </button>
        {extinction === null && (
          <button
            type="button"
            onClick={() => sendCommand("planet", { remove_microbes: { species: name } }, `Removed ${name}.`)}
          >
            Remove it
          </button>
        )}
      </div>
      {extinction === null && (
        <>
          <h3>Last epoch (auto-evo)</h3>
          <LastRound species={species} />
          <InhabitedPatches name={name} />
        </>
      )}
    </>
  );
}
