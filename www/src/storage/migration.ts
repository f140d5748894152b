// Migrates storage of format 1, which kept a tab's results and its position in a lesson in session storage.
import { type Experiment, Results } from "orgot";
import { tryCall } from "../util/errors.ts";
import { createId, flushWrites, queueWrite, STORAGE_FORMAT, storageError } from "./database.ts";
import { writeLessonRecord } from "./lessonRecords.ts";
import { addResultsPart, createResultSet, updateResultsRecord } from "./resultsRecords.ts";
import { getLabelKey, type WorldLabel } from "./worldRecords.ts";

const [EXPERIMENT_KEY, LESSON_KEY] = ["orgot.experiment", "orgot.lesson"];

type SessionExperiment = { draft: Experiment; csv?: string };
type SessionLesson = {
  link: string;
  page: number;
  seed: number;
  choice?: number;
  left?: Record<number, string>;
};

const readSessionValue = <T>(key: string): T | undefined =>
  tryCall(() => JSON.parse(sessionStorage.getItem(key) ?? ""))[0];

function migrateResults({ csv }: SessionExperiment) {
  const results = new Results();
  results.add(csv ?? "");
  const about = results.getSummary();
  if (!csv || !about) return undefined;
  const set = createResultSet(about.name, about.protocol);
  addResultsPart(set, createId(), { csv });
  updateResultsRecord(set);
  return set.record.id;
}

function migrateLesson({ left = {}, ...position }: SessionLesson, label: WorldLabel, resultsId?: string) {
  const id = createId();
  const worldIds: Record<number, string> = {};
  for (const [stepIndex, link] of Object.entries(left)) {
    const world = { ...label, id: createId(), links: { planet: link } };
    worldIds[Number(stepIndex)] = world.id;
    queueWrite(id, [[getLabelKey(world.id), world]]);
  }
  writeLessonRecord({ format: STORAGE_FORMAT, id, time: label.time, ...position, worldIds, resultsId });
  return id;
}

/** Moves this tab's session storage into the store, and returns its label with references to it. */
export async function migrateSessionStorage(label: WorldLabel): Promise<WorldLabel> {
  const [experiment, lesson] = [
    readSessionValue<SessionExperiment>(EXPERIMENT_KEY),
    readSessionValue<SessionLesson>(LESSON_KEY),
  ];
  if (!experiment && !lesson) return label;
  const resultsId = experiment && tryCall(() => migrateResults(experiment))[0];
  const references = lesson ? { lessonId: migrateLesson(lesson, label, resultsId) } : { resultsId };
  const migrated = { ...label, ...references, drafts: experiment && { experiment: experiment.draft } };
  queueWrite(label.id, [[getLabelKey(label.id), migrated]]);
  await flushWrites();
  if (!storageError.value) for (const key of [EXPERIMENT_KEY, LESSON_KEY]) sessionStorage.removeItem(key);
  return migrated;
}
