// The active lesson, and the pupil's position in it.
import { computed, signal } from "@preact/signals";
import type { Lesson } from "orgot";
import { activeScene } from "../scenes.ts";
import { type LessonRecord, writeLessonRecord } from "../storage/lessonRecords.ts";

export const activeLesson = signal<LessonRecord & { lesson: Lesson }>();
export const activeLessonId = computed(() => activeLesson.value?.id);

export const lessonTab = signal<"Lesson" | "Inspect">("Lesson");
export const isLessonShown = computed(
  () => activeLesson.value && ["Planet", "Census", "Experiment"].includes(activeScene.value),
);
export const lessonStep = computed(() => activeLesson.value?.lesson.steps[activeLesson.value.page - 1]);
export const lessonChartQuery = computed(() => lessonStep.value?.chart ?? activeLesson.value?.lesson.chart);

export function updateLessonProgress(change: Partial<LessonRecord>) {
  if (!activeLesson.value) return;
  activeLesson.value = { ...activeLesson.value, ...change };
  const { lesson: _, ...record } = activeLesson.value;
  writeLessonRecord(record);
}

/** Whether an autosave is one of the current lesson's worlds. Those stay stored when they are replaced. */
export const isLessonWorld = (autosaveId: string | undefined) =>
  Object.values(activeLesson.value?.worldIds ?? {}).includes(autosaveId ?? "");

export const listLessonPageNames = ({ steps }: Lesson) => [
  "Predict",
  ...steps.map((_, index) => `Step ${index + 1}`),
  "Replicate",
  "What it shows",
];
