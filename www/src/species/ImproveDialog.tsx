// Auto-evo for one species: five variants and the parent, tried on copies of the world.
import { useSignal } from "@preact/signals";
import type { Entrant, TrialVerdict } from "orgot";
import { useLayoutEffect } from "preact/hooks";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { getPopulation } from "../planet/state.ts";
import { sendCommand } from "../simulation/commands.ts";
import { isRunning } from "../simulation/playback.ts";
import { callSimulation } from "../simulation/registry.ts";
import { runTrialsInPool } from "../simulation/workerPool.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { formatNumber } from "../util/format.ts";

/** The seed of the next round, so that each round on this page tries different variants. */
let nextRoundSeed = 0;

function TrialTable({ entrants, winner }: TrialVerdict) {
  const maxPopulation = Math.max(1, ...entrants.flatMap(({ runs }) => runs));
  const toPercent = (population: number) => `${(100 * population) / maxPopulation}%`;
  const renderRow = ({ told: descriptions, runs, score }: Entrant, index: number) => (
    <tr key={index} class={index === winner ? "won" : undefined}>
      <th scope="row">{index === 0 ? "As it is" : `Variant ${index}`}</th>
      <td>
        {descriptions.map((change) => (
          <p key={change}>{change}</p>
        ))}
      </td>
      <td>
        {formatNumber(Math.round(score))}
        <span class="hidden">, from runs of {runs.map(Math.round).join(", ")}</span>
        <span class="runs" aria-hidden="true">
          <b style={{ width: toPercent(score) }} />
          {runs.map((population) => (
            <i style={{ left: toPercent(population) }} />
          ))}
        </span>
      </td>
    </tr>
  );
  return (
    <table class="variant-table">
      <thead>
        <tr>
          <th scope="col">Design</th>
          <th scope="col">What changed</th>
          <th scope="col">Mean population</th>
        </tr>
      </thead>
      <tbody>{entrants.map(renderRow)}</tbody>
    </table>
  );
}

function ImproveDialog({ species, close }: { species: string; close: () => void }) {
  const seed = useSignal(nextRoundSeed);
  const progress = useSignal<{ doneCount: number; runs: number; ticks: number } | undefined>(undefined);
  const verdict = useSignal<TrialVerdict | undefined>(undefined);
  const errorMessage = useSignal("");

  useLayoutEffect(() => {
    const controller = new AbortController();
    async function runTrials() {
      const trials = await callSimulation("planet", (api) => api.planTrials(species, seed.value));
      const onProgress = (doneCount: number) => (progress.value = { ...trials, doneCount });
      onProgress(0);
      const runs = await runTrialsInPool(trials.runs, (api, index) => api.runTrial(trials, index), {
        signal: controller.signal,
        onProgress,
      });
      verdict.value = await callSimulation("planet", (api) => api.judgeTrials(trials, runs));
    }
    nextRoundSeed += 1;
    verdict.value = undefined;
    runTrials().catch((error) => {
      if (!(error instanceof CancelledError)) errorMessage.value = getErrorMessage(error);
    });
    return () => controller.abort();
  }, [seed.value]);

  const [result, currentProgress] = [verdict.value, progress.value];
  const changes = result && result.winner > 0 ? result.entrants[result.winner]?.changes : undefined;
  async function applyWinner() {
    close();
    if (changes)
      await sendCommand(
        "planet",
        { edit_genome: { target: { species }, changes } },
        `Changed every ${species}.`,
      );
  }
  return (
    <Dialog title={`Improve ${species}`} onClose={close} wide>
      {currentProgress && (
        <p class="note">
          Five variants and the species as it is each run four times (the dots), for{" "}
          {formatNumber(currentProgress.ticks)} ticks, on copies of this world. The one that keeps the most
          alive wins (auto-evo).
        </p>
      )}
      {result && <TrialTable {...result} />}
      {!result && !errorMessage.value && (
        <progress
          aria-label="Trial runs"
          value={currentProgress?.doneCount ?? 0}
          max={currentProgress?.runs}
        />
      )}
      <p class={errorMessage.value ? "validation-message" : "trial-result"} role="status">
        {errorMessage.value || (result?.sentence ?? "Running the trials…")}
      </p>
      <div class="buttons">
        <button type="button" onClick={close}>
          {result || errorMessage.value ? "Close" : "Cancel"}
        </button>
        {result && (
          <button
            type="button"
            class={result.is_clear ? undefined : "primary"}
            onClick={() => (seed.value = nextRoundSeed)}
          >
            Try five more
          </button>
        )}
        {changes && (
          <button type="button" class={result?.is_clear ? "primary" : undefined} onClick={applyWinner}>
            Apply variant {result?.winner}
          </button>
        )}
      </div>
    </Dialog>
  );
}

export function ImproveButton({ species }: { species: string }) {
  function openDialog() {
    isRunning.value = false;
    showDialog((close) => <ImproveDialog species={species} close={close} />);
  }
  if (getPopulation(species) === 0) return null;
  return (
    <button type="button" onClick={openDialog}>
      Improve this species
    </button>
  );
}
