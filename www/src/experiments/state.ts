// The experiment that is being designed, the job that is running, and the results on screen.
import { computed, effect, signal } from "@preact/signals";
import type { Experiment } from "orgot";
import { activeLessonId, updateLessonProgress } from "../lessons/state.ts";
import { holdLock } from "../storage/locks.ts";
import { deleteResults, type ResultSet, readResultSet } from "../storage/resultsRecords.ts";

export const DEFAULT_EXPERIMENT: Experiment = {
  vary: [{ setting: "sunlight", values: [0.5, 2] }],
  seeds: 5,
  ticks: 1000,
  measures: [{ quantity: "population", of: { level: "animals" } }],
};

/** The form's experiment. If it has no scenario, its first run gives it the open planet's. */
export const experimentDraft = signal(DEFAULT_EXPERIMENT);

/** A lesson shows only its own results, and leaves the experiment form's as they were. */
export const experimentResults = signal<ResultSet>();
export const lessonResults = signal<ResultSet>();
export const getResultsSignal = () => (activeLessonId.value ? lessonResults : experimentResults);

/** Increases when a result set gains or loses rows. */
export const resultsRevision = signal(0);
export const shownResults = computed(() => getResultsSignal().value);
/** A new object whenever the results on screen change. */
export const resultsSnapshot = computed(() => {
  resultsRevision.value;
  return shownResults.value && { ...shownResults.value, experiment: shownResults.value.record.experiment };
});
export const resultsSummary = computed(() => resultsSnapshot.value?.results.getSummary());
export const measureFindings = computed(() => resultsSnapshot.value?.results.findings() ?? []);
export const shownMeasureIndex = signal(0);

export type ExperimentJob = {
  name: string;
  /** The lesson that started it, if one did. */
  lessonId?: string;
  /** Set once its runs have begun. */
  resultSet?: ResultSet;
  doneCount: number;
  runCount: number;
  statusText: string;
  cancel: () => void;
};
export const runningJob = signal<ExperimentJob>();

/** The running job, if it belongs to the results on screen. */
export const shownJob = computed(() => {
  const job = runningJob.value;
  const isShown = job?.resultSet
    ? job.resultSet === shownResults.value
    : job?.lessonId === activeLessonId.value;
  return isShown ? job : undefined;
});

shownResults.subscribe(() => (shownMeasureIndex.value = 0));
for (const resultsSignal of [experimentResults, lessonResults])
  effect(() => resultsSignal.value && holdLock(resultsSignal.value.record.id));

export function showResults(set: ResultSet, resultsSignal = getResultsSignal()) {
  resultsSignal.value = set;
  if (resultsSignal === lessonResults) updateLessonProgress({ resultsId: set.record.id });
  resultsRevision.value += 1;
}

/** Returns the loaded set with this `id`, so that a job's new runs appear in it, or else reads it from storage. */
export async function loadResultSet(id: string | undefined) {
  if (!id) return undefined;
  const loadedSets = [runningJob.value?.resultSet, experimentResults.value, lessonResults.value];
  return loadedSets.find((set) => set?.record.id === id) ?? readResultSet(id);
}

export async function openResults(id: string) {
  experimentResults.value = await loadResultSet(id);
}

export async function discardResults(id: string) {
  for (const resultsSignal of [experimentResults, lessonResults])
    if (resultsSignal.value?.record.id === id) resultsSignal.value = undefined;
  await deleteResults(id);
}
