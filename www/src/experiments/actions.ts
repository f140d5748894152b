// Runs an experiment on a worker pool, and opens one of its runs as a world.
import { type Experiment, formatDuration, readExperiment, replicateScenario } from "orgot";
import { showConfirmDialog } from "../controls/Dialog.tsx";
import { leaveLesson } from "../lessons/navigation.ts";
import { activeLessonId } from "../lessons/state.ts";
import { announce, notice, showError, showErrorUnlessCancelled } from "../notices.ts";
import { activeScene } from "../scenes.ts";
import { runInWorker } from "../simulation/connection.ts";
import { isRunning } from "../simulation/playback.ts";
import { callSimulation } from "../simulation/registry.ts";
import { computePoolSize, runInPool } from "../simulation/workerPool.ts";
import { replaceSimulations } from "../storage/replace.ts";
import {
  addResultsPart,
  createResultSet,
  getRunId,
  listMissingRuns,
  type ResultSet,
  type RunPlan,
  updateResultsRecord,
} from "../storage/resultsRecords.ts";
import { CancelledError } from "../util/errors.ts";
import { formatCount } from "../util/format.ts";
import {
  discardResults,
  type ExperimentJob,
  experimentDraft,
  experimentResults,
  getResultsSignal,
  resultsRevision,
  resultsSnapshot,
  runningJob,
  shownJob,
  showResults,
} from "./state.ts";

/** A job that is estimated to take longer than this needs the user's confirmation. */
const LONG_JOB_SECONDS = 300;
const REDRAW_INTERVAL_MS = 300;

/** Returns `experiment`, with the open planet's scenario if it has no scenario of its own. */
export async function addCurrentScenario(experiment: Experiment): Promise<Experiment> {
  const scenario = experiment.scenario ?? (await callSimulation("planet", (api) => api.getScenario()));
  return { ...experiment, scenario };
}

/** Gives the form's experiment the current world's scenario, so that no later world changes it. */
async function pinDraftScenario() {
  if (experimentDraft.value.scenario) return;
  const { scenario } = await addCurrentScenario({});
  experimentDraft.value = { ...experimentDraft.value, scenario };
}

const updateJob = (change: Partial<ExperimentJob>) =>
  (runningJob.value = { ...(runningJob.value as ExperimentJob), ...change });

function publishResults(set: ResultSet) {
  updateResultsRecord(set);
  resultsRevision.value += 1;
}

async function confirmLongJob(runCount: number, seconds: number) {
  const warning = `Its ${formatCount(runCount, "run")} will take about ${formatDuration(seconds)} here. Fewer seeds or ticks, or a smaller world, is quicker; so is orgot sweep, with the experiment's file.`;
  if (
    seconds > LONG_JOB_SECONDS &&
    !(await showConfirmDialog("This is a long experiment", warning, "Start anyway", "Go back"))
  )
    throw new CancelledError();
}

type RunBatch = {
  experiment: Experiment;
  plan: RunPlan;
  indices: number[];
  workerCount: number;
  estimatedSeconds: number;
};

async function executeRuns(set: ResultSet, batch: RunBatch, signal: AbortSignal) {
  const { experiment, plan, indices, workerCount, estimatedSeconds } = batch;
  const startTime = performance.now();
  let [doneCount, redrawTime] = [0, 0];
  announce(`Running, for about ${formatDuration(estimatedSeconds)}`);
  updateJob({
    resultSet: set,
    runCount: indices.length,
    statusText: `About ${formatDuration(estimatedSeconds)} left`,
  });
  await runInPool({ runCount: indices.length, workerCount, signal }, async (api, batchIndex) => {
    const runIndex = indices[batchIndex] as number;
    addResultsPart(set, getRunId(plan, runIndex), { csv: await api.runReplicate(experiment, runIndex) });
    doneCount += 1;
    const now = performance.now();
    const measuredSeconds = ((now - startTime) / 1000 / doneCount) * (indices.length - doneCount);
    updateJob({
      doneCount,
      statusText: `About ${formatDuration(doneCount < workerCount ? estimatedSeconds : measuredSeconds)} left`,
    });
    if (now < redrawTime + REDRAW_INTERVAL_MS + doneCount) return;
    redrawTime = now;
    publishResults(set);
  });
  announce(`${formatCount(indices.length, "run")} finished. The table is under Results.`);
}

async function runJob(experimentSpec: Experiment, signal: AbortSignal) {
  const [resultsSignal, ownerLessonId, isFromForm] = [
    getResultsSignal(),
    activeLessonId.value,
    experimentSpec === experimentDraft.value,
  ];
  const { experiment, protocol, treatments, tile_count } = readExperiment(
    await addCurrentScenario(experimentSpec),
  );
  const plan = { firstSeed: experiment.first_seed, seedCount: experiment.seeds, armCount: treatments.length };
  const previousSet = resultsSignal.value;
  const extendedSet = previousSet?.record.protocol === protocol ? previousSet : undefined;
  const indices = listMissingRuns(extendedSet, plan);
  if (extendedSet && indices.length === 0) {
    updateResultsRecord(extendedSet, { experiment, plan });
    resultsRevision.value += 1;
    notice.value = { text: "The results already have all of these runs. A seed always gives the same run." };
    return;
  }
  const workerCount = computePoolSize(indices.length, tile_count);
  const secondsPerRun = await runInWorker((api) => api.estimateRunSeconds(experiment), signal);
  const estimatedSeconds = secondsPerRun * Math.ceil(indices.length / workerCount);
  await confirmLongJob(indices.length, estimatedSeconds);
  if (isFromForm)
    experimentDraft.value = {
      ...experimentDraft.value,
      scenario: experimentDraft.value.scenario ?? experiment.scenario,
    };

  // The lesson that started the job may have been closed while the run was being timed.
  if (ownerLessonId && ownerLessonId !== activeLessonId.value) throw new CancelledError();
  const set = extendedSet ?? createResultSet(experiment.name, protocol);
  updateResultsRecord(set, { experiment, plan });
  showResults(set, resultsSignal);
  if (previousSet?.parts.size && !extendedSet)
    notice.value = { text: "The earlier results are under My worlds." };
  try {
    await executeRuns(set, { experiment, plan, indices, workerCount, estimatedSeconds }, signal);
  } finally {
    if (set.parts.size > 0) publishResults(set);
    else await discardResults(set.record.id);
  }
}

/** Executes the runs that are missing from the results on screen. Another experiment's results stay stored. */
export async function runExperiment(experimentSpec: Experiment) {
  if (runningJob.value) {
    const { name, cancel } = runningJob.value;
    const text = `The experiment "${name}" is still running.`;
    if (!shownJob.value) notice.value = { text, action: { label: "Cancel it", run: cancel } };
    return;
  }
  const controller = new AbortController();
  [isRunning.value, notice.value] = [false, undefined];
  runningJob.value = {
    name: experimentSpec.name ?? "experiment",
    lessonId: activeLessonId.value,
    doneCount: 0,
    runCount: 0,
    statusText: "Trying it out…",
    cancel: () => controller.abort(),
  };
  await runJob(experimentSpec, controller.signal).catch(showErrorUnlessCancelled);
  runningJob.value = undefined;
}

/** Loads the text of an experiment file into the form. */
export async function openExperiment(text: string) {
  const { experiment, protocol } = readExperiment(text);
  await leaveLesson();
  [experimentDraft.value, activeScene.value] = [experiment, "Experiment"];
  const set = experimentResults.value;
  if (set?.record.protocol !== protocol || set.record.experiment) return;
  updateResultsRecord(set, { experiment });
  resultsRevision.value += 1;
}

/** Replays the run of treatment index `arm` on `seed`, and opens its final state as the planet. */
export async function openReplicate(arm: number, seed: number) {
  const experiment = resultsSnapshot.value?.experiment;
  if (!experiment)
    return showError(
      "a CSV file does not hold its worlds. If this release made it, open the experiment's or the lesson's file too.",
    );
  try {
    if (!activeLessonId.value) await pinDraftScenario();
    const source = {
      scenario: replicateScenario(experiment, arm, seed),
      headStart: experiment.ticks,
      showsWholeMap: true,
    };
    await replaceSimulations([source], { asksToConfirm: true, startsRunning: false });
    activeScene.value = "Planet";
    const text = `This is the run of "${readExperiment(experiment).treatments[arm]}" on seed ${seed}, at its end.`;
    notice.value = {
      text,
      action: {
        label: "Back to the results",
        run: () => ([activeScene.value, notice.value] = ["Experiment", undefined]),
      },
    };
  } catch (error) {
    showErrorUnlessCancelled(error);
  }
}
