// Distributes independent runs over a pool of temporary workers.
import type { Remote } from "comlink";
import { planetRoster } from "../planet/state.ts";
import type { WorkerApi } from "../worker/index.ts";
import { runInWorker } from "./connection.ts";
import { callSimulation } from "./registry.ts";

/** A budget for the whole pool. A worker may hold two copies of its world, so large worlds get fewer workers. */
const MAX_TOTAL_TILE_COUNT = 2_000_000;
const MAX_WORKER_COUNT = 8;

/** Returns the number of workers for `runCount` runs of a world with `tileCount` tiles. */
export function computePoolSize(runCount: number, tileCount: number) {
  const memoryLimit = Math.floor(MAX_TOTAL_TILE_COUNT / tileCount);
  return Math.max(1, Math.min(navigator.hardwareConcurrency, MAX_WORKER_COUNT, memoryLimit, runCount));
}

type ExecuteRun<T> = (api: Remote<WorkerApi>, runIndex: number) => Promise<T>;
type PoolOptions = {
  runCount: number;
  workerCount: number;
  signal: AbortSignal;
  prepareWorker?: (api: Remote<WorkerApi>) => Promise<void>;
};

/** Returns the results in order of run index. The first failure terminates every worker. */
export async function runInPool<T>(
  { runCount, workerCount, signal, prepareWorker }: PoolOptions,
  executeRun: ExecuteRun<T>,
): Promise<T[]> {
  const results: T[] = [];
  const poolController = new AbortController();
  let nextIndex = 0;
  async function drainRuns(api: Remote<WorkerApi>) {
    await prepareWorker?.(api);
    for (let index = nextIndex++; index < runCount; index = nextIndex++)
      results[index] = await executeRun(api, index);
  }
  try {
    if (signal.aborted) poolController.abort();
    signal.addEventListener("abort", () => poolController.abort(), { signal: poolController.signal });
    await Promise.all(
      Array.from({ length: workerCount }, () => runInWorker(drainRuns, poolController.signal)),
    );
    return results;
  } finally {
    poolController.abort();
  }
}

/** Like `runInPool`, but each worker first loads a copy of the open planet. */
export async function runTrialsInPool<T>(
  runCount: number,
  executeRun: ExecuteRun<T>,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (doneCount: number) => void },
): Promise<T[]> {
  const { bytes } = await callSimulation("planet", (api) => api.save());
  const workerCount = computePoolSize(runCount, planetRoster.value.width * planetRoster.value.height);
  let doneCount = 0;
  return runInPool(
    { runCount, workerCount, signal, prepareWorker: (api) => api.loadTrialWorld(bytes) },
    async (api, runIndex) => {
      const result = await executeRun(api, runIndex);
      onProgress(++doneCount);
      return result;
    },
  );
}
