// The dialog that rewinds to a tick and manages futures, and the buttons for both.
import { useSignal } from "@preact/signals";
import { ArrowLeftRight, Rewind } from "lucide-preact";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { activeKind, timeUnitLabel } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { activeStatus } from "../simulation/status.ts";
import { formatNumber } from "../util/format.ts";
import { compareFuture, confirmDropFuture, rewindToTick, switchFuture } from "./seek.ts";

function RewindDialog({ close }: { close: () => void }) {
  const { tick, times } = activeStatus.value;
  const targetTick = useSignal(tick);
  const timeUnit = timeUnitLabel.value.toLowerCase();
  const closeThen = (action: () => unknown) => () => {
    close();
    action();
  };
  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    close();
    void rewindToTick(activeKind.value, targetTick.value);
  }
  return (
    <Dialog title="Rewind" onClose={close}>
      <p>
        Go to any {timeUnit} from {formatNumber(times.earliest)} to {formatNumber(times.end)}, here or by
        dragging along the chart. Change something there to ask "what if": the old future stays, as dashed
        lines.
      </p>
      <form id="rewind" class="fields" onSubmit={handleSubmit}>
        <label for="to-tick">{timeUnitLabel.value}</label>
        <NumberField
          id="to-tick"
          label={timeUnitLabel.value}
          value={targetTick.value}
          min={times.earliest}
          max={times.end}
          whole
          onCommit={(value) => (targetTick.value = value)}
        />
      </form>
      {times.others.length > 0 && <h3>Other futures (this is future {times.future})</h3>}
      <ul class="futures">
        {[...times.others].reverse().map(({ future, from, end, change }, index) => (
          <li key={future} aria-label={`Future ${future}`}>
            <p>
              <b>Future {future}</b>
              <span class="note">
                {timeUnit}s {formatNumber(from)} to {formatNumber(end)}, with{" "}
                {change ? `the ${change}` : "no further change"}
              </span>
            </p>
            <button
              type="button"
              class="small"
              aria-pressed={index === 0}
              onClick={() => compareFuture(activeKind.value, future)}
            >
              On chart
            </button>
            <button
              type="button"
              class="small"
              onClick={closeThen(() => switchFuture(activeKind.value, future))}
            >
              Switch
            </button>
            <button type="button" class="small" onClick={() => confirmDropFuture(activeKind.value, future)}>
              Drop
            </button>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button type="button" onClick={close}>
          Close
        </button>
        <button type="submit" form="rewind" class="primary">
          Go
        </button>
      </div>
    </Dialog>
  );
}

function showRewindDialog() {
  isRunning.value = false;
  showDialog((close) => <RewindDialog close={close} />);
}

export function RewindButton() {
  return (
    <button type="button" class="small stop" onClick={showRewindDialog}>
      <Rewind />
      Rewind…
    </button>
  );
}

export function SwitchFutureButton() {
  const comparedFuture = activeStatus.value.times.others.at(-1);
  return comparedFuture ? (
    <button
      type="button"
      class="other-future"
      title="The dashed lines"
      onClick={() => switchFuture(activeKind.value, comparedFuture.future)}
    >
      <ArrowLeftRight />
      Switch to future {comparedFuture.future}
    </button>
  ) : null;
}
