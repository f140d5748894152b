// The plain data that the page and a worker exchange. The calls themselves are in `index.ts`.
import type { Command, DishCommand, DishQuery, DishScenario, Query, Scenario, SimulationKind } from "orgot";

export type CommandByKind = { planet: Command; dish: DishCommand };
export type QueryByKind = { planet: Query; dish: DishQuery };
export type CensusQuery = QueryByKind[SimulationKind];

/** A save, a later journal or both, and the tick that the simulation has run to since. */
export type StoredSource = {
  kind: SimulationKind;
  save?: Uint8Array;
  journal?: Uint8Array;
  tick?: number;
  /** Browser storage of format 1 has a link in place of `journal` and `tick`. */
  link?: string;
  /** Whether it holds work that is in no file. */
  isUnsaved?: boolean;
};

/** What a worker can open. `headStart` is a number of ticks to run before the planet is shown. */
export type SimulationSource = (
  | { scenario: Partial<Scenario>; headStart?: number }
  | { dish: Partial<DishScenario> }
  | { link: string }
  | StoredSource
) & {
  /** Whether the camera starts on the whole map, and not zoomed in. */
  showsWholeMap?: boolean;
};

/** What restores a simulation: a save, a later journal or both, and the tick that it has run to since. */
export type Checkpoint = {
  save?: Uint8Array;
  journal?: Uint8Array;
  tick: number;
  /** Changes whenever the journal would change in more than its tick. */
  version: string;
  isUnsaved: boolean;
};

/** Identifies a state of a session, for `hasChangedSince`. */
export type SavedState = { editCount: number; tick: number };

/** Why a simulation paused by itself. `undoLabel` names the last command, if there is one to undo. */
export type HaltReason =
  | { type: "stopCondition"; message: string }
  | { type: "dishExtinct"; undoLabel: string | null }
  | { type: "planetExtinct"; undoLabel: string | null; cause?: string; tick: number; hasMicrobes: boolean };

/** What a worker sends without being asked. */
export type WorkerEvent =
  /** Not sent again until the page has requested a frame or a checkpoint. */
  | { type: "changed" }
  | { type: "halted"; reason: HaltReason }
  | { type: "seekProgress"; fraction: number }
  | { type: "deepTimeProgress"; epochCount: number };
