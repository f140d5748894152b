// The page's handle on one open simulation, which has a worker of its own.
import { proxy, type Remote } from "comlink";
import type { SimulationKind } from "orgot";
import { CancelledError } from "../util/errors.ts";
import type { ProgressOptions } from "../util/progress.ts";
import type { DishCalls } from "../worker/dishCalls.ts";
import type { PlanetCalls } from "../worker/planetCalls.ts";
import type {
  Checkpoint,
  SavedState,
  SimulationSource,
  StoredSource,
  WorkerEvent,
} from "../worker/protocol.ts";
import type { SharedCalls } from "../worker/sharedCalls.ts";
import type { InitialState } from "../worker/sources.ts";
import { spawnWorker, type WorkerConnection } from "./connection.ts";

/** The worker calls of a simulation of `Kind`. For `Venue`, they are the calls that both kinds have. */
export type SimulationApi<Kind extends SimulationKind = SimulationKind> = Remote<SharedCalls<Kind>> &
  Remote<{ planet: PlanetCalls; dish: DishCalls }[Kind]>;

type EventListener = (event: WorkerEvent) => void;

/** The estimated duration of a save, which is used until one has been timed. */
const SAVE_MS_PER_TILE = 0.002;

export class SimulationClient {
  readonly source: SimulationSource;
  readonly initialState: InitialState;
  /** Kept outside the worker, for the autosave and for a restart. */
  checkpoint: Checkpoint;
  lastSave: { time: number; durationMs: number };
  hasChangedSinceLastSave: boolean;
  /** Whether it was restarted from an earlier state than the checkpoint of the client that failed. */
  isRolledBack = false;
  /** The state in its latest named save, which only this browser has. */
  namedSaveState?: SavedState;
  /** Whether it was running when it was last the active simulation. */
  wasRunning = false;
  /** Handles a panic or an uncaught error, either of which leaves the worker unusable. */
  onFailure: (message?: string) => void = () => this.terminate();

  readonly #connection: WorkerConnection;
  readonly #listeners: Set<EventListener>;

  /** Opens `source` on a new worker. Rejects if the source is invalid or `signal` aborts. */
  static async open(
    source: SimulationSource,
    { signal, onProgress = () => {} }: Partial<ProgressOptions> = {},
  ) {
    const listeners = new Set<EventListener>();
    const dispatchEvent: EventListener = (event) => {
      for (const listener of listeners) listener(event);
    };
    const { connection, result } = await spawnWorker<InitialState>(
      (api) => api.openSession(source, proxy(dispatchEvent), proxy(onProgress)),
      signal,
    );
    return new SimulationClient(source, result, connection, listeners);
  }

  private constructor(
    source: SimulationSource,
    initialState: InitialState,
    connection: WorkerConnection,
    listeners: Set<EventListener>,
  ) {
    const { save, journal, link, tick }: Partial<StoredSource> = "kind" in source ? source : {};
    const { width, height } = initialState.roster;
    this.source = source;
    this.initialState = initialState;
    this.checkpoint = { save, journal, ...initialState.checkpoint };
    this.lastSave = { time: performance.now(), durationMs: SAVE_MS_PER_TILE * width * height };
    this.hasChangedSinceLastSave = !save || Boolean(journal ?? link ?? tick);
    this.#connection = connection;
    this.#listeners = listeners;
    connection.onCrash = (message) => this.onFailure(message);
  }

  get kind(): SimulationKind {
    return this.initialState.kind;
  }

  get isTerminated() {
    return this.#connection.isTerminated;
  }

  /** Calls the worker. After a panic, this calls `onFailure` and rejects with `CancelledError`. */
  async call<T>(request: (api: SimulationApi) => Promise<T>): Promise<T> {
    try {
      return await this.#connection.call((api) => request(api[this.kind] as SimulationApi));
    } catch (error) {
      if ((error as Error).name !== "RuntimeError") throw error;
      this.onFailure((error as Error).message);
      throw new CancelledError();
    }
  }

  /** Calls `listener` with each of the worker's events, until `signal` aborts. */
  addEventListener(listener: EventListener, signal?: AbortSignal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  terminate() {
    this.#connection.terminate();
  }
}
