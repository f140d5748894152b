// Stored lessons: each attempt at a lesson, and the lesson files that the user has opened.
import { deleteKeys, listRecords, queueWrite, readValue, STORAGE_FORMAT } from "./database.ts";

/** One attempt at a lesson. */
export type LessonRecord = {
  format: number;
  id: string;
  time: number;
  link: string;
  /** Page 0 is the prediction; then come the steps, the replicates and the result. */
  page: number;
  seed: number;
  /** The index of the pupil's prediction. */
  choice?: number;
  /** The autosave of each world that has been visited, by the index of the step that opens it. */
  worldIds: Record<number, string>;
  resultsId?: string;
};

export type LessonFileRecord = { format: number; time: number; link: string };

export const getLessonKey = (id: string) => `lesson/${id}`;
const getLessonFileKey = (link: string) => `lessonFile/${link}`;

export const listLessonRecords = () => listRecords<LessonRecord>("lesson/");
export const readLessonRecord = (id: string) => readValue<LessonRecord>(getLessonKey(id));

export function writeLessonRecord(record: LessonRecord) {
  const key = getLessonKey(record.id);
  queueWrite(key, [[key, { ...record, time: Date.now() }]]);
}

export const listLessonFiles = () => listRecords<LessonFileRecord>("lessonFile/");
export const deleteLessonFile = (link: string) => deleteKeys([getLessonFileKey(link)]);

export function writeLessonFile(link: string) {
  const key = getLessonFileKey(link);
  queueWrite(key, [[key, { format: STORAGE_FORMAT, time: Date.now(), link }]]);
}
