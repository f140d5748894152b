// Adds lesson files to the library, and removes them.
import { signal } from "@preact/signals";
import { lessonLink, readLesson } from "orgot";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { activeScene } from "../scenes.ts";
import { runInWorker } from "../simulation/connection.ts";
import { deleteLessonFile, writeLessonFile } from "../storage/lessonRecords.ts";

/** Increases when a lesson file is added or removed. */
export const lessonFileRevision = signal(0);

export async function importLessonFile(text: string) {
  await runInWorker((api) => api.validateLesson(text));
  writeLessonFile(lessonLink(text));
  lessonFileRevision.value += 1;
  activeScene.value = "Lessons";
  notice.value = { text: `${readLesson(text).title} is first in the list.` };
}

export function removeLessonFile(link: string, title: string) {
  void deleteLessonFile(link);
  lessonFileRevision.value += 1;
  const restoreFile = () => importLessonFile(link).catch(showErrorUnlessCancelled);
  notice.value = { text: `${title} has left the list.`, action: { label: "Put it back", run: restoreFile } };
}
