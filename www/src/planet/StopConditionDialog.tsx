// The dialog and button that set the condition at which the run pauses.
import { effect, signal, useSignal } from "@preact/signals";
import { Flag, X } from "lucide-preact";
import { type GroupSelector, getAllGroupOptions, type StopCondition } from "orgot";
import { GroupSelect } from "../census/GroupSelect.tsx";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { SignalCheckbox } from "../controls/SignalCheckbox.tsx";
import { showErrorUnlessCancelled } from "../notices.ts";
import { inputLimits } from "../simulation/limits.ts";
import { isRunning, ticksPerSecond } from "../simulation/playback.ts";
import { getErrorMessage } from "../util/errors.ts";
import { formatNumber } from "../util/format.ts";
import { planetStatus } from "./state.ts";
import { setStopCondition, stopConditionLabel } from "./stopCondition.ts";

const STOP_KIND_LABELS = { tick: "A tick", extinction: "An extinction", population: "A population level" };

const usesFullSpeed = signal(true);

/** Sets full speed, and restores the previous speed when the stop condition is cleared. */
function runAtFullSpeed() {
  const previousSpeed = ticksPerSecond.value;
  ticksPerSecond.value = Number.POSITIVE_INFINITY;
  const disposeEffect = effect(() => {
    if (stopConditionLabel.value) return;
    if (!Number.isFinite(ticksPerSecond.peek())) ticksPerSecond.value = previousSpeed;
    queueMicrotask(disposeEffect);
  });
}

function StopConditionDialog({ close }: { close: () => void }) {
  const kind = useSignal<keyof typeof STOP_KIND_LABELS>("tick");
  const tick = useSignal((Math.floor(planetStatus.peek().tick / 1000) + 2) * 1000);
  const [extinctionGroup, populationGroup] = [
    useSignal<GroupSelector | null>(null),
    useSignal<GroupSelector>({ level: "secondary" }),
  ];
  const [comparison, threshold, errorMessage] = [useSignal("at_least"), useSignal(500), useSignal("")];

  async function startRun() {
    const conditions: Record<typeof kind.value, { stop: StopCondition; label: string }> = {
      tick: { stop: { tick: tick.value }, label: `tick ${formatNumber(tick.value)}` },
      extinction: { stop: { extinction: extinctionGroup.value }, label: "an extinction" },
      population: {
        stop: { population: { of: populationGroup.value, [comparison.value]: threshold.value } },
        label: `${formatNumber(threshold.value)} alive`,
      },
    };
    try {
      const alreadyMetMessage = await setStopCondition(conditions[kind.value]);
      if (alreadyMetMessage)
        throw new Error(`That is so already. ${alreadyMetMessage.split(". ").slice(1).join(". ")}`);
      if (usesFullSpeed.value) runAtFullSpeed();
      isRunning.value = true;
      close();
    } catch (error) {
      errorMessage.value = getErrorMessage(error);
    }
  }

  const renderNumberField = (label: string, state: { value: number }) => (
    <div class="fields">
      <label for="stop-number">{label}</label>
      <NumberField
        key={label}
        id="stop-number"
        label={label}
        value={state.value}
        min={0}
        max={inputLimits.value.maxTick}
        whole
        onCommit={(value) => (state.value = value)}
      />
    </div>
  );
  return (
    <Dialog title="Stop at" onClose={close}>
      <fieldset>
        <legend class="hidden">What stops the run</legend>
        {Object.entries(STOP_KIND_LABELS).map(([name, label]) => (
          <label key={name} class="inline">
            <input
              type="radio"
              name="stop"
              checked={name === kind.value}
              onChange={() => ([kind.value, errorMessage.value] = [name as typeof kind.value, ""])}
            />
            {label}
          </label>
        ))}
      </fieldset>
      <div class="stop-fields">
        {kind.value === "tick" && renderNumberField("Tick", tick)}
        {kind.value === "extinction" && (
          <GroupSelect
            label="Of"
            allLifeLabel="Any species"
            options={{ ...getAllGroupOptions(), includesAllLife: true }}
            value={extinctionGroup.value}
            onChange={(group) => (extinctionGroup.value = group)}
          />
        )}
        {kind.value === "population" && (
          <>
            <div class="row">
              <GroupSelect
                label="When"
                options={getAllGroupOptions()}
                value={populationGroup.value}
                onChange={(group) => (populationGroup.value = group as GroupSelector)}
              />
              <select
                aria-label="Direction"
                value={comparison.value}
                onChange={(event) => (comparison.value = event.currentTarget.value)}
              >
                <option value="at_least">rise to</option>
                <option value="at_most">fall to</option>
              </select>
            </div>
            {renderNumberField("Individuals", threshold)}
          </>
        )}
      </div>
      <SignalCheckbox label="At full speed" checked={usesFullSpeed} />
      <p class="validation-message" role="alert">
        {errorMessage.value}
      </p>
      <div class="buttons">
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={startRun}>
          Run until then
        </button>
      </div>
    </Dialog>
  );
}

/** One button both sets and clears the condition, so that it keeps the focus. */
export function StopConditionButton() {
  const conditionLabel = stopConditionLabel.value;
  const handleClick = () =>
    conditionLabel
      ? setStopCondition().catch(showErrorUnlessCancelled)
      : showDialog((close) => <StopConditionDialog close={close} />);
  return (
    <button type="button" class={conditionLabel ? "small stop is-set" : "small stop"} onClick={handleClick}>
      <Flag />
      {conditionLabel ? `Stops at ${conditionLabel}` : "Stop at…"}
      {conditionLabel && <X role="img" aria-label="Cancel" />}
    </button>
  );
}
