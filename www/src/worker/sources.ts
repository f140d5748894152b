// Opens a `SimulationSource` as a session.
import { Dish, readLink, World } from "orgot";
import { ActivityMachine } from "./activity.ts";
import { createCheckpointUpdate, getCheckpointVersion, getSessionState } from "./checkpoint.ts";
import { TickClock } from "./clock.ts";
import type { SimulationSource, WorkerEvent } from "./protocol.ts";
import type { Session, SessionState } from "./session.ts";
import { haltIfExtinct, stepSession } from "./stepping.ts";

const SIMULATION_CLASSES = { planet: World, dish: Dish };
const PROGRESS_INTERVAL_MS = 80;

/** Returns the simulation of `source`. For a link or a stored source, it has a seek to the source's tick pending. */
function createSimulation(source: SimulationSource): World | Dish {
  if ("scenario" in source) return World.create(source.scenario);
  if ("dish" in source) return Dish.create(source.dish);
  if (!("kind" in source)) return SIMULATION_CLASSES[readLink(source.link).kind].beginLinkReplay(source.link);
  const { kind, save, journal, tick = 0, link } = source;
  if (link && !save) return SIMULATION_CLASSES[kind].beginLinkReplay(link);
  const simulation = SIMULATION_CLASSES[kind].beginRestore(save, journal, tick);
  if (link) simulation.beginSeekAlongLink(link);
  return simulation;
}

/** Creates the simulation of `source`, and runs it to the source's tick. */
export function loadSimulation(
  source: SimulationSource,
  onProgress: (fraction: number) => void,
): World | Dish {
  const simulation = createSimulation(source);
  simulation.keepCheckpoints();
  const headStart = ("scenario" in source && source.headStart) || 0;
  let reportTime = performance.now();
  for (let tick = 0; tick < headStart; tick++) {
    simulation.step(1);
    if (performance.now() < reportTime + PROGRESS_INTERVAL_MS) continue;
    reportTime = performance.now();
    onProgress(tick / headStart);
  }
  while (true) {
    const fraction = simulation.advanceSeek(PROGRESS_INTERVAL_MS);
    if (fraction === undefined) return simulation;
    onProgress(fraction);
  }
}

/** Returns an idle session for the simulation of `source`. */
export function createSession(
  source: SimulationSource,
  emitEvent: (event: WorkerEvent) => void,
  onProgress: (fraction: number) => void,
): Session {
  const simulation = loadSimulation(source, onProgress);
  const clock = new TickClock(
    () => stepSession(session),
    () => haltIfExtinct(session),
  );
  const state: SessionState = {
    activity: new ActivityMachine(clock),
    emitEvent,
    editCount: 0,
    isChangeReported: false,
    lastPreviewId: 0,
  };
  const session: Session =
    simulation instanceof Dish
      ? { ...state, kind: "dish", simulation, hadCells: false }
      : { ...state, kind: "planet", simulation, hasReportedExtinction: false };
  if (!("kind" in source && source.isUnsaved)) session.savedState = getSessionState(session);
  return session;
}

/** Returns what the page needs to show `session` before it requests a frame. */
export function getInitialState(session: Session, source: SimulationSource) {
  // The page already has the save and the journal of a stored source.
  const knownVersion = "kind" in source && !source.link ? getCheckpointVersion(session) : undefined;
  const checkpoint = createCheckpointUpdate(session, knownVersion, false);
  if (session.kind === "dish") {
    const { kind, simulation } = session;
    return { kind, checkpoint, roster: simulation.roster(), status: simulation.status() };
  }
  const { kind, simulation } = session;
  return {
    kind,
    checkpoint,
    // The first call always returns the whole landscape.
    landscape: simulation.takeTerrainChanges() as Uint8Array,
    startTile: simulation.findStartTile(),
    roster: simulation.roster(),
    status: simulation.status(),
  };
}

export type InitialState = ReturnType<typeof getInitialState>;
