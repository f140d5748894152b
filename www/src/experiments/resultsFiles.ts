// Results files: pooling them, removing them again, and downloading the results on screen.
import { type Experiment, lessons, Results, readExperiment, readLesson } from "orgot";
import { showConfirmDialog } from "../controls/Dialog.tsx";
import { leaveLesson } from "../lessons/navigation.ts";
import { activeLesson } from "../lessons/state.ts";
import { notice, showError } from "../notices.ts";
import { activeScene } from "../scenes.ts";
import { createId } from "../storage/database.ts";
import {
  addResultsPart,
  createResultSet,
  listMissingRuns,
  type ResultSet,
  type ResultsPart,
  removeResultsPart,
  updateResultsRecord,
} from "../storage/resultsRecords.ts";
import { readBlobText } from "../util/blobs.ts";
import { downloadFile } from "../util/download.ts";
import { getErrorMessage, tryCall } from "../util/errors.ts";
import { formatCount } from "../util/format.ts";
import { discardResults, experimentDraft, resultsRevision, shownResults, showResults } from "./state.ts";

const hasProtocol = (experiment: Experiment | undefined, protocol: string) =>
  Boolean(experiment?.scenario) &&
  tryCall(() => readExperiment(experiment as Experiment).protocol)[0] === protocol;

/** Searches the form's experiment and the lessons' experiments for one with this `protocol` id. */
function findExperiment(protocol: string): Experiment | undefined {
  const candidates = [
    activeLesson.value?.lesson.experiment,
    experimentDraft.value,
    ...lessons().map((name) => readLesson(name).experiment),
  ];
  return candidates.find((experiment) => hasProtocol(experiment, protocol));
}

/** Reads the files, and checks that they pool with each other. */
async function readResultsFiles(files: File[]) {
  const [results, parts] = [new Results(), [] as ResultsPart[]];
  for (const file of files) {
    const csv = await readBlobText(file);
    try {
      results.add(csv);
    } catch (error) {
      throw new Error(`Could not pool ${file.name}: ${getErrorMessage(error)}. None of the files was taken.`);
    }
    parts.push({ csv, fileName: file.name });
  }
  const summary = results.getSummary();
  if (!summary) throw new Error("those files hold no results");
  return { results, parts, summary };
}

async function addResultsFiles(files: File[]) {
  const { results, parts, summary } = await readResultsFiles(files);
  const experiment = findExperiment(summary.protocol);
  // A lesson shows only results of its own experiment.
  if (activeLesson.value && experiment !== activeLesson.value.lesson.experiment) await leaveLesson();
  const previousSet = shownResults.value;
  const extendedSet = previousSet?.record.protocol === summary.protocol ? previousSet : undefined;
  // This throws if a file contradicts the results on screen, before any file is added.
  if (extendedSet?.parts.size) results.add(extendedSet.results.csv());
  const set = extendedSet ?? createResultSet(summary.name, summary.protocol);
  let repeatedRowCount = 0;
  for (const part of parts) {
    const isSameFile = ([, other]: [string, ResultsPart]) =>
      other.fileName === part.fileName && other.csv === part.csv;
    repeatedRowCount += addResultsPart(set, [...set.parts].find(isSameFile)?.[0] ?? createId(), part);
  }
  updateResultsRecord(set, { experiment: set.record.experiment ?? experiment });
  showResults(set);
  activeScene.value = "Experiment";
  const sentences = [
    `Pooled ${formatCount(files.length, "file")}: ${formatCount(set.record.runCount, "run")} in all.`,
    repeatedRowCount > 0 && `${formatCount(repeatedRowCount, "row")} came twice, and count once.`,
    previousSet && !extendedSet && "The earlier results are under My worlds.",
  ];
  notice.value = { text: sentences.filter(Boolean).join(" ") };
}

/** Adds all of `files` or none. They extend the results on screen if those have the same protocol. */
export const poolResultsFiles = (files: File[]) => addResultsFiles(files).catch(showError);

export function removePooledFile(partId: string) {
  const set = shownResults.value as ResultSet;
  notice.value = { text: `Removed ${set.parts.get(partId)?.fileName}.` };
  if (set.parts.size === 1) return void discardResults(set.record.id);
  removeResultsPart(set, partId);
  resultsRevision.value += 1;
}

export async function clearResults() {
  const { record, parts } = shownResults.value as ResultSet;
  const hasOwnRuns = [...parts.values()].some(({ fileName }) => fileName === undefined);
  const warning = "The runs made here are lost unless you download their CSV first.";
  if (hasOwnRuns && !(await showConfirmDialog("Clear these results?", warning, "Clear them", "Keep them")))
    return;
  notice.value = undefined;
  await discardResults(record.id);
}

export const encodeResultsFile = ({ results }: ResultSet) => `\uFEFF${results.csv()}`;

export function downloadResultSet(set: ResultSet) {
  const seed = set.results.findings()[0]?.arms[0]?.replicates[0]?.[0];
  const suffix = listMissingRuns(set).length > 0 ? "-incomplete" : "";
  downloadFile(`${set.record.name}-${seed}${suffix}.csv`, encodeResultsFile(set), "text/csv");
}

export const downloadResults = () => downloadResultSet(shownResults.value as ResultSet);
