// A session is the simulation that a worker has open, with the worker's state for it.
import type { Dish, StopCondition, World } from "orgot";
import type { ActivityMachine } from "./activity.ts";
import type { SavedState, WorkerEvent } from "./protocol.ts";

export type SessionState = {
  readonly activity: ActivityMachine;
  readonly emitEvent: (event: WorkerEvent) => void;
  /** The number of edits: commands, completed seeks, slices of deep time and changes to the futures. */
  editCount: number;
  /** Whether a `changed` event has been sent since the page last requested a frame or a checkpoint. */
  isChangeReported: boolean;
  /** The state when the session opened or the user last saved it. Undefined if no file has its work. */
  savedState?: SavedState;
  /** The id of the page's latest stroke preview that the simulation has accepted or rejected. */
  lastPreviewId: number;
};

export type PlanetSession = SessionState & {
  readonly kind: "planet";
  readonly simulation: World;
  stopCondition?: StopCondition;
  /** A planet on which only microbes live pauses once, and can then run on. */
  hasReportedExtinction: boolean;
  /** `editCount` when the page last requested a frame. */
  editCountAtLastFrame?: number;
};

export type DishSession = SessionState & {
  readonly kind: "dish";
  readonly simulation: Dish;
  /** Whether it had cells at the last check. A dish that is run while it is empty does not halt. */
  hadCells: boolean;
};

export type Session = PlanetSession | DishSession;

/** Sends one `changed` event for any number of changes. The page requests a frame when it is ready to draw. */
export function reportChange(session: Session) {
  if (!session.isChangeReported) session.emitEvent({ type: "changed" });
  session.isChangeReported = true;
}

export function recordEdit(session: Session) {
  session.editCount += 1;
  reportChange(session);
}

/** Runs `edit`. Unless that throws, it cancels any seek or deep time, whose starting state is out of date. */
export function applyEdit(session: Session, edit: () => void) {
  edit();
  session.activity.cancelTask();
  recordEdit(session);
}

/** Returns `call()`, or `onError(error)` if the core rejects the call. A panic is rethrown. */
export function catchCoreError<T, U>(call: () => T, onError: (error: Error) => U): T | U {
  try {
    return call();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return onError(error as Error);
  }
}
