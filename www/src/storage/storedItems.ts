// Builds the items of the My worlds dialog, each with its open, download and delete actions.
import { readLesson } from "orgot";
import { downloadResultSet } from "../experiments/resultsFiles.ts";
import {
  discardResults,
  experimentResults,
  lessonResults,
  loadResultSet,
  openResults,
  runningJob,
} from "../experiments/state.ts";
import { leaveLesson, openLessonAttempt } from "../lessons/navigation.ts";
import { activeLessonId, listLessonPageNames } from "../lessons/state.ts";
import { activeScene } from "../scenes.ts";
import { tryCall } from "../util/errors.ts";
import { formatCount } from "../util/format.ts";
import { getAutosaveId } from "./autosave.ts";
import { deleteKeys } from "./database.ts";
import { getLessonKey, type LessonRecord, listLessonRecords } from "./lessonRecords.ts";
import { queryOpenRecords } from "./locks.ts";
import { listResultsRecords, type ResultsRecord } from "./resultsRecords.ts";
import { openFromMyWorlds } from "./startup.ts";
import { downloadStoredWorld } from "./storedWorlds.ts";
import {
  deleteWorlds,
  hasUniqueWork,
  listLessonWorldIds,
  listWorldKeys,
  listWorldLabels,
  type WorldLabel,
} from "./worldRecords.ts";

export type StoredItem = {
  id: string;
  title: string;
  description: string;
  time: number;
  thumbnail?: string;
  /** Which tab has it open, if any has. Such an item cannot be deleted. */
  openIn?: "this tab" | "another tab";
  open: () => Promise<unknown>;
  download?: () => Promise<unknown>;
  delete: () => Promise<unknown>;
};

function createWorldItem(label: WorldLabel): StoredItem {
  const isUnique = label.name === undefined && hasUniqueWork(label);
  return {
    id: label.id,
    title: label.name ?? "Autosave",
    description: isUnique ? `${label.about} · has unsaved work` : label.about,
    time: label.time,
    // A label from a backup must not make the page fetch a URL.
    thumbnail: label.thumbnail?.startsWith("data:image/") ? label.thumbnail : undefined,
    open: () => openFromMyWorlds(label),
    download: () => downloadStoredWorld(label),
    delete: () => deleteWorlds([label.id]),
  };
}

function createLessonItem(record: LessonRecord): StoredItem {
  const [lesson] = tryCall(() => readLesson(record.link));
  return {
    id: record.id,
    title: lesson?.title ?? "Lesson",
    description: (lesson && listLessonPageNames(lesson)[record.page]) ?? "",
    time: record.time,
    openIn: record.id === activeLessonId.value ? "this tab" : undefined,
    open: () => openLessonAttempt(record),
    delete: () =>
      deleteKeys([getLessonKey(record.id), ...Object.values(record.worldIds).flatMap(listWorldKeys)]),
  };
}

function createResultsItem({ id, name, time, runCount }: ResultsRecord): StoredItem {
  const openSets = [experimentResults.value, lessonResults.value, runningJob.value?.resultSet];
  return {
    id,
    title: name,
    description: formatCount(runCount, "run"),
    time,
    openIn: openSets.some((set) => set?.record.id === id) ? "this tab" : undefined,
    async open() {
      await openResults(id);
      await leaveLesson();
      activeScene.value = "Experiment";
    },
    download: () => loadResultSet(id).then((set) => set && downloadResultSet(set)),
    delete: () => discardResults(id),
  };
}

export async function listStoredItems() {
  const [labels, lessonWorldIds, lessons, results, isOpen] = await Promise.all([
    listWorldLabels(),
    listLessonWorldIds(),
    listLessonRecords(),
    listResultsRecords(),
    queryOpenRecords(),
  ]);
  const markOpen = (item: StoredItem): StoredItem => ({
    ...item,
    openIn: item.openIn ?? (isOpen?.(item.id) ? "another tab" : undefined),
  });
  const isListed = ({ id, isWork }: WorldLabel) =>
    isWork && id !== getAutosaveId() && !lessonWorldIds.has(id);
  return {
    worlds: labels.filter(isListed).map(createWorldItem).map(markOpen),
    lessons: lessons.map(createLessonItem).map(markOpen),
    results: results.map(createResultsItem).map(markOpen),
  };
}
