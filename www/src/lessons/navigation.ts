// Starting, resuming and leaving a lesson, and going from page to page of it.
import { effect } from "@preact/signals";
import {
  findBuiltInLessonName,
  type Lesson,
  lessonLink,
  readExperiment,
  readLesson,
  replicateScenario,
} from "orgot";
import { lessonResults, loadResultSet } from "../experiments/state.ts";
import { INSPECT_TOOL, selectTool } from "../map/tools.ts";
import { notice, showError, showErrorUnlessCancelled } from "../notices.ts";
import { selectedSubject } from "../planet/selection.ts";
import { planetRoster, planetStatus } from "../planet/state.ts";
import { setStopCondition } from "../planet/stopCondition.ts";
import { activeScene } from "../scenes.ts";
import { runInWorker } from "../simulation/connection.ts";
import { SPEEDS, ticksPerSecond } from "../simulation/playback.ts";
import { listClients } from "../simulation/registry.ts";
import { markSaved } from "../simulation/saves.ts";
import { completeAutosave, createAutosave, getAutosaveId, switchAutosave } from "../storage/autosave.ts";
import { checkFormat, createId, STORAGE_FORMAT } from "../storage/database.ts";
import { type LessonRecord, listLessonRecords, readLessonRecord } from "../storage/lessonRecords.ts";
import { holdLock } from "../storage/locks.ts";
import { replaceSimulations } from "../storage/replace.ts";
import { openStoredWorld } from "../storage/storedWorlds.ts";
import { deleteWorlds, readWorldLabel } from "../storage/worldRecords.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { createRandomSeed } from "../util/random.ts";
import {
  activeLesson,
  activeLessonId,
  isLessonWorld,
  lessonStep,
  lessonTab,
  listLessonPageNames,
  updateLessonProgress,
} from "./state.ts";

// Selecting a subject shows the inspector, and clearing the selection returns to the guide.
selectedSubject.subscribe((subject) => (lessonTab.value = subject ? "Inspect" : "Lesson"));

effect(() => (activeLessonId.value ? holdLock(activeLessonId.value) : undefined));

export function closeLesson() {
  [activeLesson.value, lessonResults.value] = [undefined, undefined];
}

/** Leaves the lesson's world stored as it is, and continues this tab with a copy of it. */
export async function leaveLesson() {
  if (!activeLesson.value) return;
  notice.value = undefined;
  const autosaveId = getAutosaveId();
  const hasLessonWorld = isLessonWorld(autosaveId);
  if (hasLessonWorld) await completeAutosave();
  if (hasLessonWorld && autosaveId === getAutosaveId()) {
    switchAutosave(createAutosave(), { discardsPrevious: false });
    await markSaved(listClients().map((client) => ({ client }))).catch(showErrorUnlessCancelled);
  }
  closeLesson();
}

/** Returns the index of the step that opens the world of `page`. */
const findWorldStepIndex = ({ steps }: Lesson, page: number) =>
  steps.slice(0, Math.max(page, 1)).findLastIndex(({ world }) => world);

/** Opens the stored world of `record.page`, or creates it, and makes `record` the active lesson. */
async function openPageWorld(lesson: Lesson, record: LessonRecord, keepsPrevious?: boolean) {
  const stepIndex = findWorldStepIndex(lesson, record.page);
  const storedId = record.worldIds[stepIndex];
  function adoptWorld() {
    activeLesson.value = { ...record, lesson };
    updateLessonProgress({ worldIds: { ...record.worldIds, [stepIndex]: getAutosaveId() as string } });
  }
  if (storedId && storedId === getAutosaveId()) return adoptWorld();
  const options = { asksToConfirm: true, startsRunning: false, keepsPrevious, onInstall: adoptWorld };
  const label = storedId && (await readWorldLabel(storedId));
  if (label) return openStoredWorld(label, { ...options, keepsTabDrafts: true, showsWholeMap: true });
  const treatmentIndex = readExperiment(lesson.experiment).treatments.indexOf(
    lesson.steps[stepIndex]?.world ?? "",
  );
  await replaceSimulations(
    [{ scenario: replicateScenario(lesson.experiment, treatmentIndex, record.seed), showsWholeMap: true }],
    options,
  );
}

/** Sets the scene, speed, tool and stop condition for the current page. */
async function applyPageView() {
  if (!activeLesson.value) return;
  const { lesson, page } = activeLesson.value;
  activeScene.value = page > lesson.steps.length ? "Experiment" : "Planet";
  [ticksPerSecond.value, notice.value] = [
    SPEEDS.find((speed) => speed >= lesson.pace) ?? lesson.pace,
    undefined,
  ];
  selectTool(INSPECT_TOOL);
  const tick = lessonStep.value?.until ?? lesson.experiment.ticks ?? 1000;
  await setStopCondition(
    tick > planetStatus.value.tick ? { stop: { tick }, label: `tick ${tick}` } : undefined,
  );
}

async function restartPageWorld(lesson: Lesson, record: LessonRecord) {
  const { [findWorldStepIndex(lesson, record.page)]: oldId, ...worldIds } = record.worldIds;
  const isCurrent = oldId === getAutosaveId();
  await openPageWorld(lesson, { ...record, worldIds }, isCurrent ? false : undefined);
  if (oldId && !isCurrent) await deleteWorlds([oldId]);
}

/** `restartsWorld` discards the page's world and creates it again. */
export async function goToLessonPage(page: number, { restartsWorld = false } = {}) {
  if (!activeLesson.value) return;
  const { lesson, ...record } = activeLesson.value;
  const changesWorld =
    findWorldStepIndex(lesson, record.page) !== findWorldStepIndex(lesson, page) ||
    record.page > lesson.steps.length;
  try {
    if (restartsWorld) await restartPageWorld(lesson, { ...record, page });
    else if (changesWorld && page <= lesson.steps.length) await openPageWorld(lesson, { ...record, page });
    else updateLessonProgress({ page });
    await applyPageView();
  } catch (error) {
    showErrorUnlessCancelled(error);
  }
}

/** Resumes the lesson attempt `id` after this tab's world has been restored. */
export async function resumeLessonInPlace(id: string) {
  const record = await readLessonRecord(id);
  if (!record) return;
  checkFormat(record);
  const lesson = readLesson(record.link);
  lessonResults.value = await loadResultSet(record.resultsId);
  activeLesson.value = { ...record, lesson };
  // The world is a copy if another tab has it open, and storage of format 1 did not record it.
  if (
    planetRoster.value.seed === record.seed &&
    record.page <= lesson.steps.length &&
    !isLessonWorld(getAutosaveId())
  )
    updateLessonProgress({
      worldIds: { ...record.worldIds, [findWorldStepIndex(lesson, record.page)]: getAutosaveId() as string },
    });
  await applyPageView();
}

export async function openLessonAttempt(record: LessonRecord) {
  checkFormat(record);
  const [lesson, results] = [readLesson(record.link), await loadResultSet(record.resultsId)];
  await openPageWorld(lesson, record);
  [lessonResults.value, lessonTab.value] = [results, "Lesson"];
  await applyPageView();
  if (record.choice === undefined) return;
  notice.value = {
    text: `You are back where you left this lesson: ${listLessonPageNames(lesson)[record.page]}.`,
    action: { label: "Start a new attempt", run: () => startLesson(record.link, { isNewAttempt: true }) },
  };
}

/**
 * Starts the lesson in `source` (a name, a link or a file's text), or resumes its latest attempt.
 * Each attempt has its own seed, so that a class can pool its runs.
 */
export async function startLesson(source: string, { isNewAttempt = false } = {}) {
  try {
    const link = lessonLink(source);
    const latestAttempt = isNewAttempt
      ? undefined
      : (await listLessonRecords()).find((record) => record.link === link);
    if (!latestAttempt && !findBuiltInLessonName(link))
      await runInWorker((api) => api.validateLesson(source));
    const position = { link, page: 0, seed: 1000 * createRandomSeed(), worldIds: {} };
    await openLessonAttempt(
      latestAttempt ?? { format: STORAGE_FORMAT, id: createId(), time: Date.now(), ...position },
    );
  } catch (error) {
    if (!(error instanceof CancelledError)) showError(`Could not open the lesson: ${getErrorMessage(error)}`);
  }
}
