// The epoch counter, and the buttons that run deep time.
import { signal } from "@preact/signals";
import { FastForward } from "lucide-preact";
import { cancelDeepTime, deepTimeProgress, pauseAndRunDeepTime } from "../time/deepTime.ts";
import { formatNumber } from "../util/format.ts";
import { microbeReport } from "./state.ts";

const EPOCH_COUNT_OPTIONS = [10, 100, 300, 1000, 10_000];
const selectedEpochCount = signal(300);

export function DeepTimeControls() {
  const multiEpochProgress =
    deepTimeProgress.value && deepTimeProgress.value.epochCount > 1 ? deepTimeProgress.value : undefined;
  return (
    <div class="row deep-time">
      <div>
        <h2>
          Epoch <span id="epoch">{formatNumber(microbeReport.value?.epoch ?? 0)}</span>
        </h2>
        <p class="note">One every 256 ticks</p>
      </div>
      <button type="button" data-repeatable onClick={() => pauseAndRunDeepTime(1)}>
        Next epoch
      </button>
      <button
        type="button"
        class="accent"
        onClick={multiEpochProgress ? cancelDeepTime : () => pauseAndRunDeepTime(selectedEpochCount.value)}
      >
        {!multiEpochProgress && <FastForward />}
        {multiEpochProgress ? "Cancel" : "Deep time"}
      </button>
      {multiEpochProgress ? (
        <progress
          aria-label="Deep time"
          value={multiEpochProgress.doneCount}
          max={multiEpochProgress.epochCount}
        />
      ) : (
        <select
          aria-label="Epochs of deep time"
          value={selectedEpochCount.value}
          onChange={(event) => (selectedEpochCount.value = Number(event.currentTarget.value))}
        >
          {EPOCH_COUNT_OPTIONS.map((epochs) => (
            <option key={epochs} value={epochs}>
              {formatNumber(epochs)} epochs
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
