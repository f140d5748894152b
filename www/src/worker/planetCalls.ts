// The worker calls that only the planet has.
import { transfer } from "comlink";
import type {
  Camera,
  Command,
  CommandTarget,
  InspectionTarget,
  MicrobeDesign,
  Overlay,
  Position,
  Query,
  StopCondition,
  TrialPlan,
} from "orgot";
import { yieldToEventLoop } from "./clock.ts";
import { applyEdit, catchCoreError, type PlanetSession, recordEdit } from "./session.ts";

/** The longest that deep time runs before it lets the worker handle messages. */
const DEEP_TIME_SLICE_MS = 40;

type FrameRequest = {
  camera: Camera;
  overlay: Overlay;
  figureQueries: Query[];
  /** The subject to return a report on. */
  subject?: InspectionTarget;
  includesMicrobes: boolean;
};

/** `landscape`, `roster`, `microbes` and `atlas` are undefined if they have not changed since they were last sent. */
function createFrameUpdate(session: PlanetSession, request: FrameRequest, buffer: ArrayBuffer) {
  const { simulation: world } = session;
  const { camera, overlay, figureQueries, subject, includesMicrobes } = request;
  const isEdited = session.editCountAtLastFrame !== session.editCount;
  session.editCountAtLastFrame = session.editCount;
  session.isChangeReported = false;
  return {
    status: world.status(),
    frame: world.writeFrame(camera, overlay, buffer),
    landscape: world.takeTerrainChanges(),
    isEdited,
    lastPreviewId: session.lastPreviewId,
    roster: world.takeChangedRoster(),
    report:
      subject &&
      catchCoreError(
        () => world.inspect(subject),
        () => null,
      ),
    figures: figureQueries.map((query) => world.encodeChart(query)),
    microbes: includesMicrobes ? world.takeChangedMicrobes() : undefined,
    atlas: includesMicrobes ? world.takeChangedAtlas() : undefined,
  };
}

/** The epochs form one command, so one undo reverts them all. */
async function runEpochs(session: PlanetSession, epochCount: number, signal: AbortSignal) {
  const { simulation: world } = session;
  let doneCount = 0;
  while (!signal.aborted) {
    const deadline = performance.now() + DEEP_TIME_SLICE_MS;
    do {
      if (doneCount === 0) world.evolve(1);
      else world.extendDeepTime();
      doneCount += 1;
    } while (doneCount < epochCount && performance.now() < deadline);
    recordEdit(session);
    if (doneCount >= epochCount) break;
    session.emitEvent({ type: "deepTimeProgress", epochCount: doneCount });
    await yieldToEventLoop();
  }
  return doneCount;
}

export function createPlanetCalls(getSession: () => PlanetSession) {
  const getWorld = () => getSession().simulation;

  return {
    /** Writes the viewport's frame into the recycled `buffer`, and returns it with the data for the panels. */
    getFrame(request: FrameRequest, buffer: ArrayBuffer) {
      const update = createFrameUpdate(getSession(), request, buffer);
      const arrays = [update.frame, update.landscape, ...update.figures];
      return transfer(
        update,
        arrays.flatMap((bytes) => (bytes ? [bytes.buffer] : [])),
      );
    },

    /** Sets or clears the stop condition. If `stopCondition` holds already, this clears it and returns the reason. */
    setStopCondition(stopCondition?: StopCondition) {
      const reason = stopCondition && getWorld().stepUntil(stopCondition, 0);
      getSession().stopCondition = reason ? undefined : stopCondition;
      return reason;
    },

    /** Runs `epochCount` epochs, and returns how many ran. A seek, an edit or a tick cancels the rest. */
    async runDeepTime(epochCount: number) {
      const session = getSession();
      return (
        (await session.activity.runTask("deepTime", (signal) => runEpochs(session, epochCount, signal))) ?? 0
      );
    },

    cancelDeepTime: () => getSession().activity.cancelTask("deepTime"),

    /** Executes a `new_species` command, and returns the number of founders that it placed. */
    releaseSpecies(command: Command) {
      applyEdit(getSession(), () => getWorld().command(command));
      return getWorld().status().populations.at(-1) ?? 0;
    },

    findOrgotOnTile: (tile: Position) => getWorld().findOrgotOnTile(...tile),
    getDesign: (target: CommandTarget) => getWorld().design(target),
    listOrgotIds: (species: string) => getWorld().orgots(species),
    sampleDishScenario: (tile: Position) => getWorld().sample(tile),
    planTrials: (species: string, seed: number) => getWorld().planTrials(species, seed),
    judgeTrials: (trials: TrialPlan, scores: number[]) =>
      getWorld().judgeTrials(trials, Float64Array.from(scores)),
    getMicrobeRound: (species: string) => getWorld().microbeRound(species),
    predictMicrobePopulations: (cell: MicrobeDesign) => getWorld().predictMicrobe(cell),
  };
}

export type PlanetCalls = ReturnType<typeof createPlanetCalls>;
