// Runs deep time: epochs of microbe evolution, during which the rest of the planet does not change.
import { signal } from "@preact/signals";
import { announce, notice, showErrorUnlessCancelled } from "../notices.ts";
import { isDishActive } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { callSimulation, getClient } from "../simulation/registry.ts";
import { formatCount } from "../util/format.ts";

/** Defined while deep time runs. */
export const deepTimeProgress = signal<{ doneCount: number; epochCount: number }>();

/** Stops deep time after the epochs that have run so far. */
export function cancelDeepTime() {
  callSimulation("planet", (api) => api.cancelDeepTime()).catch(showErrorUnlessCancelled);
}

/** Pauses, and runs `epochCount` epochs. Showing the dish, running, stepping or any edit cancels the rest. */
export async function pauseAndRunDeepTime(epochCount: number) {
  if (deepTimeProgress.value) return;
  [isRunning.value, notice.value] = [false, undefined];
  deepTimeProgress.value = { doneCount: 0, epochCount };
  const listeners = new AbortController();
  const unsubscribe = isDishActive.subscribe((isActive) => isActive && cancelDeepTime());
  try {
    getClient("planet").addEventListener((event) => {
      if (event.type === "deepTimeProgress")
        deepTimeProgress.value = { doneCount: event.epochCount, epochCount };
    }, listeners.signal);
    const doneCount = await callSimulation("planet", (api) => api.runDeepTime(epochCount));
    if (doneCount === epochCount) announce(`${formatCount(epochCount, "epoch")} passed`);
  } catch (error) {
    showErrorUnlessCancelled(error);
  } finally {
    unsubscribe();
    listeners.abort();
    deepTimeProgress.value = undefined;
  }
}
