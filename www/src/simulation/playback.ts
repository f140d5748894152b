// Whether the active simulation runs, and how fast.
import { signal } from "@preact/signals";
import { announce } from "../notices.ts";

/** The steps of the speed slider, in ticks per second. */
export const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 200, Number.POSITIVE_INFINITY];
export const DEFAULT_SPEED = 4;

export const isRunning = signal(false);
export const ticksPerSecond = signal(DEFAULT_SPEED);

export function toggleRunning() {
  isRunning.value = !isRunning.value;
  announce(isRunning.value ? "Running" : "Paused");
}
