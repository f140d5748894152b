// Undo and redo for an editor's draft, which has not yet been applied to the simulation.
import type { Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { announce } from "../notices.ts";
import { editRevision } from "../simulation/status.ts";

/** Edits less than this far apart merge into one undo step, as when a slider is dragged. */
const MERGE_WINDOW_MS = 500;

type DraftEdit = { draft: Signal<unknown>; from: unknown; to: unknown };
const editStacks: Record<"undo" | "redo", DraftEdit[]> = { undo: [], redo: [] };
let lastEditTime = Number.NEGATIVE_INFINITY;

const clearHistory = () => void Object.assign(editStacks, { undo: [], redo: [] });
// After a command, that command is the latest action to undo.
editRevision.subscribe(clearHistory);

/** Returns an undoable setter for `draft`. The history is cleared on unmount and when `subject` changes. */
export function useUndoableDraft<T>(draft: Signal<T>, subject?: string) {
  useLayoutEffect(() => clearHistory, [subject]);
  return (newValue: T) => {
    const lastEdit = editStacks.undo.at(-1);
    const shouldMerge =
      lastEdit && lastEdit.to === draft.value && performance.now() - lastEditTime < MERGE_WINDOW_MS;
    if (shouldMerge) lastEdit.to = newValue;
    else editStacks.undo.push({ draft, from: draft.value, to: newValue });
    [draft.value, editStacks.redo, lastEditTime] = [newValue, [], performance.now()];
  };
}

/** Returns whether a draft edit was undone or redone. */
export function undoOrRedoDraftEdit(direction: "undo" | "redo") {
  const edit = editStacks[direction].pop();
  const [expectedValue, restoredValue] =
    direction === "undo" ? [edit?.to, edit?.from] : [edit?.from, edit?.to];
  if (!edit || edit.draft.value !== expectedValue) {
    editStacks[direction] = [];
    return false;
  }
  [edit.draft.value, lastEditTime] = [restoredValue, Number.NEGATIVE_INFINITY];
  editStacks[direction === "undo" ? "redo" : "undo"].push(edit);
  announce(direction === "undo" ? "Edit undone" : "Edit redone");
  return true;
}
