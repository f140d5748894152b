// Moves a simulation through its timeline: undo, redo, rewind and switching futures.
import { signal } from "@preact/signals";
import type { SeekTarget, SimulationKind } from "orgot";
import { showConfirmDialog } from "../controls/Dialog.tsx";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { timeUnitLabel } from "../scenes.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { isRunning } from "../simulation/playback.ts";
import { activeClient, callSimulation, getClient } from "../simulation/registry.ts";
import { getStatus } from "../simulation/status.ts";
import { formatNumber } from "../util/format.ts";

/** A seek that ends sooner than this shows no progress bar. */
const PROGRESS_DELAY_MS = 600;

/** The tick that the chart's handle shows while a rewind to it is in progress. */
export const rewindTargetTick = signal<number>();
/** The completed fraction of the seek in progress, once it has lasted for `PROGRESS_DELAY_MS`. */
export const seekProgress = signal<number>();

/** `controller` aborts when the page stops tracking the seek. */
type SeekState =
  | { name: "idle" }
  | { name: "seeking"; client: SimulationClient; isRewind: boolean; controller: AbortController };

let state: SeekState = { name: "idle" };
/** Undo and redo run one at a time, so that each key press moves by one command. */
let historyQueue: Promise<unknown> = Promise.resolve();

function enterState(nextState: SeekState) {
  if (state.name === "seeking") state.controller.abort();
  state = nextState;
  if (state.name === "idle") seekProgress.value = undefined;
}

/**
 * Pauses, and seeks to `destination` in place of any seek in progress. The outcome is "superseded" if another
 * seek began, or another simulation became active, before the worker replied.
 */
async function runSeek(
  client: SimulationClient,
  destination: SeekTarget,
): Promise<"completed" | "failed" | "superseded"> {
  const controller = new AbortController();
  const isRewind = typeof destination === "object" && "tick" in destination;
  enterState({ name: "seeking", client, isRewind, controller });
  if (!isRewind) rewindTargetTick.value = undefined;
  isRunning.value = false;

  const timer = setTimeout(() => (seekProgress.value ??= 0), PROGRESS_DELAY_MS);
  controller.signal.addEventListener("abort", () => clearTimeout(timer));
  client.addEventListener((event) => {
    if (event.type === "seekProgress" && seekProgress.value !== undefined)
      seekProgress.value = event.fraction;
  }, controller.signal);

  const isCompleted = await client.call((api) => api.seek(destination)).catch(showErrorUnlessCancelled);
  if (controller.signal.aborted) return "superseded";
  enterState({ name: "idle" });
  return isCompleted ? "completed" : "failed";
}

/** Cancels the seek in progress. Its simulation stays as it was before the seek. */
export function cancelSeek() {
  if (state.name === "seeking") state.client.call((api) => api.cancelSeek()).catch(showErrorUnlessCancelled);
}

async function stepThroughHistory(kind: SimulationKind, direction: "undo" | "redo") {
  const client = getClient(kind);
  // The page's copy of the status may predate the previous undo or redo.
  const label = await client.call((api) => api.getHistoryLabel(direction));
  if (!label || (await runSeek(client, direction)) !== "completed") return;
  const prefix = direction === "undo" ? "Undone. Paused just before" : "Redone. Paused just after";
  notice.value = { text: `${prefix} the ${label}.` };
}

function queueHistoryStep(kind: SimulationKind, direction: "undo" | "redo") {
  historyQueue = historyQueue.then(() => stepThroughHistory(kind, direction)).catch(showErrorUnlessCancelled);
}

export const undoCommand = (kind: SimulationKind) => queueHistoryStep(kind, "undo");
export const redoCommand = (kind: SimulationKind) => queueHistoryStep(kind, "redo");

/**
 * Seeks to `requestedTick`, clamped to the ticks that can be reached. While `isDragging`, each rewind completes
 * before the next begins, so that the map keeps updating.
 */
export async function rewindToTick(kind: SimulationKind, requestedTick: number, { isDragging = false } = {}) {
  const { earliest, end } = getStatus(kind).times;
  const tick = Math.max(earliest, Math.min(Math.round(requestedTick), end));
  rewindTargetTick.value = tick;
  if (isDragging && state.name === "seeking" && state.isRewind) return;
  const outcome = await runSeek(getClient(kind), { tick });
  if (outcome === "superseded") return;
  const latestTick = rewindTargetTick.value ?? tick;
  if (outcome === "completed" && latestTick !== tick) return rewindToTick(kind, latestTick);
  rewindTargetTick.value = undefined;
  if (outcome === "failed") return;
  const text = `${timeUnitLabel.value} ${formatNumber(tick)}. Run goes on as before; a change here starts another future.`;
  notice.value = tick < end ? { text } : undefined;
}

export async function switchFuture(kind: SimulationKind, future: number) {
  if ((await runSeek(getClient(kind), { future })) === "completed")
    notice.value = { text: `This is future ${future}, where you left it.` };
}

/** Draws `future` on the population chart as dashed lines. */
export function compareFuture(kind: SimulationKind, future: number) {
  callSimulation(kind, (api) => api.compareFuture(future)).catch(showErrorUnlessCancelled);
}

/** Discards `future` if the user confirms. */
export async function confirmDropFuture(kind: SimulationKind, future: number) {
  const warning = "Its changes, and all that followed from them, are lost.";
  if (await showConfirmDialog(`Drop future ${future}?`, warning, "Drop it", "Keep it"))
    await callSimulation(kind, (api) => api.dropFuture(future)).catch(showErrorUnlessCancelled);
}

activeClient.subscribe(() => {
  enterState({ name: "idle" });
  rewindTargetTick.value = undefined;
});
