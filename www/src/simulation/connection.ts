// Spawns workers and calls them through comlink.
import { type Remote, wrap } from "comlink";
import { CancelledError } from "../util/errors.ts";
import type { WorkerApi } from "../worker/index.ts";
import SimulationWorker from "../worker/index.ts?worker&inline";
import { wasmModule } from "./wasm.ts";

/** One worker. Unlike comlink alone, it rejects the calls in flight when the worker is terminated. */
export class WorkerConnection {
  readonly #worker = new SimulationWorker();
  readonly #api = wrap<WorkerApi>(this.#worker);
  readonly #pendingRejections = new Set<(error: Error) => void>();
  #isTerminated = false;

  /** Handles an uncaught error in the worker. By default, the calls in flight reject with `message`. */
  onCrash = (message?: string) => this.terminate(new Error(message ?? "the worker failed"));

  constructor() {
    this.#worker.onerror = (event) => this.onCrash(event.message);
  }

  get isTerminated() {
    return this.#isTerminated;
  }

  /** Rejects with `CancelledError` if the worker is terminated before it replies. */
  call<T>(request: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#isTerminated) throw new CancelledError();
      const reply = request(this.#api);
      this.#pendingRejections.add(reject);
      reply.then(resolve, reject).finally(() => this.#pendingRejections.delete(reject));
    });
  }

  /** Stops the worker, and rejects the calls in flight with `reason`. */
  terminate(reason: Error = new CancelledError()) {
    this.#isTerminated = true;
    this.#worker.terminate();
    for (const reject of this.#pendingRejections) reject(reason);
  }
}

type Job<T> = (api: Remote<WorkerApi>) => Promise<T>;

/** Runs `job` on a new worker, and leaves that worker alive unless `job` fails or `signal` aborts it. */
export async function spawnWorker<T>(job: Job<T>, signal?: AbortSignal) {
  if (signal?.aborted) throw new CancelledError();
  const connection = new WorkerConnection();
  const terminate = () => connection.terminate();
  signal?.addEventListener("abort", terminate);
  try {
    await connection.call((api) => api.initialise(wasmModule));
    return { connection, result: await connection.call(job) };
  } catch (error) {
    terminate();
    throw error;
  } finally {
    signal?.removeEventListener("abort", terminate);
  }
}

/** Runs `job` on a temporary worker, and returns its result. */
export async function runInWorker<T>(job: Job<T>, signal?: AbortSignal) {
  const { connection, result } = await spawnWorker(job, signal);
  connection.terminate();
  return result;
}
