// The Laws tab: the live settings of the planet or the dish.
import { type Settings, type SimulationKind, settingTable } from "orgot";
import { useMemo } from "preact/hooks";
import { Collapsible } from "../controls/Collapsible.tsx";
import { showConfirmDialog } from "../controls/Dialog.tsx";
import { groupParameters, ParameterControl } from "../controls/ParameterControl.tsx";
import { dishParameterTables, dishRoster } from "../dish/state.ts";
import { createFileStem } from "../files/fileNames.ts";
import { showErrorUnlessCancelled } from "../notices.ts";
import { planetRoster } from "../planet/state.ts";
import { sendCommand } from "../simulation/commands.ts";
import { callSimulation } from "../simulation/registry.ts";
import { getRoster, getStatus } from "../simulation/status.ts";
import { downloadJson } from "../util/download.ts";

async function setRepopulating(species: string, isRepopulating: boolean) {
  const question = `Repopulation counts chloroplasts. Give every ${species} the standard 16,000?`;
  const resetsChloroplasts =
    isRepopulating &&
    (await showConfirmDialog("Reset its chloroplasts?", question, "Reset to 16,000", "Keep its own"));
  if (resetsChloroplasts !== undefined)
    await sendCommand("planet", {
      repopulating: { species, on: isRepopulating, reset_chloroplasts: resetsChloroplasts },
    });
}

function RepopulatingSpeciesList() {
  return (
    <fieldset class="repopulating-species">
      <legend>Repopulating species</legend>
      {planetRoster.value.species.map(({ name, repopulating }) => (
        <label key={name} class="inline">
          <input
            type="checkbox"
            checked={repopulating}
            onChange={(event) => {
              // The checkbox changes only when the roster does.
              event.currentTarget.checked = repopulating;
              void setRepopulating(name, !repopulating);
            }}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

export function changeSetting(kind: SimulationKind, name: string, value: number | boolean | string) {
  const oldValue = getRoster(kind).settings[name];
  if (oldValue === undefined || oldValue === value) return;
  function showValue(shownValue: typeof value) {
    const withValue = <T extends { settings: Settings }>(roster: T) => ({
      ...roster,
      settings: { ...roster.settings, [name]: shownValue },
    });
    if (kind === "dish") dishRoster.value &&= withValue(dishRoster.value);
    else planetRoster.value = withValue(planetRoster.value);
  }
  // An optimistic update, so that the control does not revert while the worker is busy.
  showValue(value);
  void sendCommand(kind, { set: { [name]: value } }).then((isAccepted) => isAccepted || showValue(oldValue));
}

function downloadScenario(kind: SimulationKind) {
  callSimulation<SimulationKind, unknown>(kind, (api) => api.getScenario()).then(
    (scenario) => downloadJson(createFileStem(kind, getStatus(kind).tick), scenario),
    showErrorUnlessCancelled,
  );
}

export function SettingsPanel({ kind, openGroup }: { kind: SimulationKind; openGroup: string }) {
  const noun = kind === "dish" ? "dish" : "world";
  const settingSpecs = useMemo(
    () => (kind === "dish" ? dishParameterTables.value.settings : settingTable()),
    [noun],
  );
  const groups = groupParameters(settingSpecs.filter((spec) => spec.group !== "Founding"));
  return (
    <>
      <p class="note lead">The rules of this {noun}. A change takes effect at once, and can be undone.</p>
      {groups.map(([group, specs]) => (
        <Collapsible key={group} title={group} open={group === openGroup}>
          {specs.map((spec) => (
            <ParameterControl
              key={spec.name}
              spec={spec}
              value={getRoster(kind).settings[spec.name] ?? 0}
              onChange={(value) => changeSetting(kind, spec.name, value as number)}
            />
          ))}
          {group === "Repopulation" && <RepopulatingSpeciesList />}
        </Collapsible>
      ))}
      <p class="note lead">
        A scenario file holds this {noun}'s seed and every change you have made, and replays them.
      </p>
      <button type="button" onClick={() => downloadScenario(kind)}>
        Download scenario
      </button>
    </>
  );
}
