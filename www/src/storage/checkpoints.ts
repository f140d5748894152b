// Keeps each simulation's checkpoint up to date: a journal after each edit, the tick as it runs, and a
// periodic save, which bounds the replay that restoring needs.
import { effect, signal, untracked } from "@preact/signals";
import { showErrorUnlessCancelled } from "../notices.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { isRunning } from "../simulation/playback.ts";
import { changeCount, dishClient, listClients, planetClient } from "../simulation/registry.ts";
import { CancelledError } from "../util/errors.ts";

const REFRESH_DELAY_MS = { paused: 150, running: 700 };
/** After this long, a save no longer waits for the user to be idle. */
const MAX_SAVE_DELAY_MS = 120_000;

/** Whether a simulation has changed since its checkpoint. */
export const isCheckpointStale = signal(false);

let onRefreshed = () => {};
let lastInputTime = 0;
let refreshQueue: Promise<void> = Promise.resolve();
let refreshTimer: { handle: ReturnType<typeof setTimeout>; dueTime: number } | undefined;

/** Returns the time until the next save is due. A save blocks its worker, so it waits for the user to be idle. */
function getSaveDelayMs({ lastSave, hasChangedSinceLastSave }: SimulationClient): number {
  if (!hasChangedSinceLastSave) return Number.POSITIVE_INFINITY;
  const { time, durationMs } = lastSave;
  const dueTime =
    time + (isRunning.value ? Math.max(20_000, 100 * durationMs) : Math.max(1000, 20 * durationMs));
  const idleTime = lastInputTime + Math.min(Math.max(15 * durationMs, 500), 10_000);
  return Math.max(dueTime, Math.min(idleTime, dueTime + MAX_SAVE_DELAY_MS)) - performance.now();
}

async function updateCheckpoint(client: SimulationClient, includesSave: boolean) {
  const startTime = performance.now();
  if (includesSave) client.hasChangedSinceLastSave = false;
  const { version } = client.checkpoint;
  const update = await client.call((api) => api.getCheckpointUpdate(version, includesSave));
  client.checkpoint = { ...client.checkpoint, ...update };
  if (update.save) client.lastSave = { time: performance.now(), durationMs: performance.now() - startTime };
}

async function updateAllCheckpoints(forcesSave: boolean) {
  const initialChangeCount = changeCount.value;
  // The journal is stored first, since the save of a large world takes seconds.
  await Promise.all(listClients().map((client) => updateCheckpoint(client, false)));
  onRefreshed();
  if (changeCount.value === initialChangeCount) isCheckpointStale.value = false;
  const dueClients = listClients().filter((client) =>
    forcesSave ? client.hasChangedSinceLastSave : getSaveDelayMs(client) <= 0,
  );
  if (dueClients.length === 0) return;
  await Promise.all(dueClients.map((client) => updateCheckpoint(client, true)));
  onRefreshed();
}

/** Runs after any refresh in progress. `forcesSave` takes a save even if none is due. */
export function refreshCheckpoints({ forcesSave = false } = {}) {
  refreshQueue = refreshQueue.then(async () => {
    clearTimeout(refreshTimer?.handle);
    refreshTimer = undefined;
    // A terminated worker is replaced by another, whose installation schedules a refresh.
    const isCancelled = await updateAllCheckpoints(forcesSave).catch((error) => {
      showErrorUnlessCancelled(error);
      return error instanceof CancelledError;
    });
    if (!isCancelled) scheduleRefresh(Math.min(...listClients().map(getSaveDelayMs)));
  });
  return refreshQueue;
}

function scheduleRefresh(minDelayMs: number) {
  const delayMs = Math.max(minDelayMs, REFRESH_DELAY_MS[isRunning.value ? "running" : "paused"]);
  const dueTime = performance.now() + delayMs;
  if (dueTime >= (refreshTimer?.dueTime ?? Number.POSITIVE_INFINITY)) return;
  clearTimeout(refreshTimer?.handle);
  refreshTimer = { handle: setTimeout(refreshCheckpoints, delayMs), dueTime };
}

/** Starts refreshing checkpoints, and calls `listener` after each update. */
export function startCheckpoints(listener: () => void) {
  onRefreshed = listener;
  effect(() => {
    for (const dependency of [changeCount, isRunning, planetClient, dishClient]) dependency.value;
    isCheckpointStale.value = true;
    untracked(() => scheduleRefresh(0));
  });
  for (const type of ["pointerdown", "pointermove", "keydown"])
    addEventListener(type, () => (lastInputTime = performance.now()), { passive: true });
  // A hidden tab may be discarded with no further event, as on an iPad.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && refreshCheckpoints({ forcesSave: true }),
  );
}
