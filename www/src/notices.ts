// Messages to the user: the visible notice, and announcements for screen readers.
import { signal } from "@preact/signals";
import { CancelledError, getErrorMessage } from "./util/errors.ts";

type Notice = { text: string; error?: boolean; action?: { label: string; run: () => void } };
export const notice = signal<Notice>();

/** An object and not a string, so that announcing the same text again is a change. */
export const announcement = signal<{ text: string }>();

/** Sends `text` to screen readers only. */
export function announce(text: string) {
  announcement.value = { text };
}

export function showError(error: unknown) {
  const text = getErrorMessage(error);
  notice.value = { text: text.charAt(0).toUpperCase() + text.slice(1), error: true };
}

export function showErrorUnlessCancelled(error: unknown) {
  if (!(error instanceof CancelledError)) showError(error);
}
