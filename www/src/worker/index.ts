// The worker's entry point. A worker holds one session, or runs one-off jobs.
import { expose, proxy, transfer } from "comlink";
import type { TrialPlan } from "orgot";
import init, { estimateRunSeconds, previewTerrain, runReplicate, validateLesson, World } from "orgot";
import { createDishCalls } from "./dishCalls.ts";
import { createPlanetCalls } from "./planetCalls.ts";
import type { SimulationSource, WorkerEvent } from "./protocol.ts";
import type { Session } from "./session.ts";
import { createSharedCalls } from "./sharedCalls.ts";
import { createSession, getInitialState, loadSimulation } from "./sources.ts";

/** A pool worker's copy of the planet, on which it runs improvement trials. */
type TrialWorld = { kind: "trials"; world: World };

let contents: { kind: "empty" } | Session | TrialWorld = { kind: "empty" };

function throwWrongKind(expectedKind: (typeof contents)["kind"]): never {
  throw new Error(`the call needs a worker of kind "${expectedKind}", but this one is "${contents.kind}"`);
}

const getPlanetSession = () => (contents.kind === "planet" ? contents : throwWrongKind("planet"));
const getDishSession = () => (contents.kind === "dish" ? contents : throwWrongKind("dish"));
const getTrialWorld = () => (contents.kind === "trials" ? contents.world : throwWrongKind("trials"));

const api = {
  /** Must complete before any other call. */
  async initialise(wasmModule: WebAssembly.Module | ArrayBuffer) {
    await init({ module_or_path: wasmModule });
  },

  /** Opens `source`, after which the worker accepts the calls under `planet` or those under `dish`. */
  openSession(
    source: SimulationSource,
    onEvent: (event: WorkerEvent) => void,
    onProgress: (fraction: number) => void,
  ) {
    contents = createSession(source, onEvent, onProgress);
    const initialState = getInitialState(contents, source);
    return transfer(initialState, initialState.kind === "planet" ? [initialState.landscape.buffer] : []);
  },

  planet: proxy({ ...createSharedCalls<"planet">(getPlanetSession), ...createPlanetCalls(getPlanetSession) }),
  dish: proxy({ ...createSharedCalls<"dish">(getDishSession), ...createDishCalls(getDishSession) }),

  loadTrialWorld(save: Uint8Array) {
    contents = { kind: "trials", world: World.load(save) };
  },
  runTrial: (trials: TrialPlan, runIndex: number) => getTrialWorld().runTrial(trials, runIndex),

  previewTerrain,
  estimateRunSeconds,
  validateLesson,
  runReplicate,
  /** Replays a stored simulation to its latest tick, and returns its save. */
  convertToSave: (source: SimulationSource, onProgress: (fraction: number) => void) =>
    loadSimulation(source, onProgress).save(),
};

export type WorkerApi = typeof api;
expose(api);
