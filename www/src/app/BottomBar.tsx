// The bar under the map: the clock, the run controls and the chart.
import { Moon, Pause, Play, StepForward, Sun } from "lucide-preact";
import { isStackedLayout } from "../controls/layout.ts";
import { DishChart } from "../dish/DishControls.tsx";
import { dishRoster, dishStatus } from "../dish/state.ts";
import { DeepTimeControls } from "../microbes/DeepTimeControls.tsx";
import { PopulationChart } from "../planet/PopulationChart.tsx";
import { StopConditionButton } from "../planet/StopConditionDialog.tsx";
import { planetRoster, planetStatus } from "../planet/state.ts";
import { stopConditionLabel } from "../planet/stopCondition.ts";
import { activeKind, activeScene, isDishActive } from "../scenes.ts";
import { stepOnce } from "../simulation/commands.ts";
import { isRunning, SPEEDS, ticksPerSecond, toggleRunning } from "../simulation/playback.ts";
import { RewindButton } from "../time/RewindDialog.tsx";
import { UndoRedoButtons } from "../time/UndoRedoButtons.tsx";
import { formatNumber } from "../util/format.ts";

function PlanetClock() {
  const { year, season, tick, day } = planetStatus.value;
  return (
    <div>
      <h2>
        Year {formatNumber(year)}
        {planetRoster.value.settings.seasons !== 0 && `, ${season}`}{" "}
        {day ? <Sun role="img" aria-label="day" /> : <Moon role="img" aria-label="night" />}
      </h2>
      <p class="note">
        Tick <span id="tick">{formatNumber(tick)}</span> · seed {planetRoster.value.seed}
      </p>
    </div>
  );
}

function DishClock() {
  const { tick = 0, cells = 0 } = dishStatus.value ?? {};
  return (
    <div>
      <h2>
        Turn <span id="tick">{formatNumber(tick)}</span>
      </h2>
      <p class="note">
        <span>{formatNumber(cells)}</span> cells · seed {dishRoster.value?.seed}
      </p>
    </div>
  );
}

export function BottomBar() {
  const speedLabel = Number.isFinite(ticksPerSecond.value) ? `${ticksPerSecond.value}/s` : "max";
  return (
    <section class="bottom" aria-label="Time and populations">
      <div class="clock">
        <div class="transport">
          {isDishActive.value ? <DishClock /> : <PlanetClock />}
          <div class="row">
            <button type="button" class="primary run" data-repeatable onClick={toggleRunning}>
              {isRunning.value ? <Pause /> : <Play />}
              {isRunning.value ? "Pause" : "Run"}
            </button>
            <button type="button" data-repeatable onClick={() => stepOnce(activeKind.value)}>
              <StepForward />
              Step
            </button>
            {isStackedLayout.value && <UndoRedoButtons />}
          </div>
        </div>
        <label class="inline">
          Speed
          <input
            type="range"
            min={0}
            max={SPEEDS.length - 1}
            value={SPEEDS.indexOf(ticksPerSecond.value)}
            aria-valuetext={speedLabel.replace(
              "/s",
              isDishActive.value ? " turns a second" : " ticks a second",
            )}
            onInput={(event) => (ticksPerSecond.value = SPEEDS[event.currentTarget.valueAsNumber] ?? 1)}
          />
          <span class="speed-label" aria-hidden="true">
            {speedLabel}
          </span>
        </label>
        {activeScene.value === "Microbes" ? (
          <DeepTimeControls />
        ) : (
          <div class={stopConditionLabel.value && !isDishActive.value ? "row stops has-stop" : "row stops"}>
            <RewindButton />
            {!isDishActive.value && <StopConditionButton />}
          </div>
        )}
      </div>
      {activeScene.value === "Planet" && <PopulationChart />}
      {isDishActive.value && <DishChart />}
    </section>
  );
}
