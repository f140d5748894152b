// The worker calls that the planet and the dish both have: playback, commands, seeks, census and saves.
import { transfer } from "comlink";
import type { DishScenario, Position, Scenario, SeekTarget, SimulationKind, World } from "orgot";
import { createCheckpointUpdate, getSessionState, hasSessionChanged } from "./checkpoint.ts";
import { yieldToEventLoop } from "./clock.ts";
import type { CommandByKind, QueryByKind, SavedState } from "./protocol.ts";
import { applyEdit, recordEdit, reportChange, type Session } from "./session.ts";
import { setSessionSpeed, stepSession } from "./stepping.ts";

/** The longest that a seek runs before it lets the worker handle messages. */
const SEEK_SLICE_MS = 30;

/** The methods of `World` and `Dish` whose types depend on the kind. */
type KindMethods<Kind extends SimulationKind> = Record<
  "command" | "amend",
  (command: CommandByKind[Kind]) => void
> &
  Record<"csv" | "svg", (query: QueryByKind[Kind]) => string> & {
    scenario: () => { planet: Scenario; dish: DishScenario }[Kind];
    census: (query: QueryByKind[Kind]) => ReturnType<World["census"]>;
  };

async function runSeek(session: Session, destination: SeekTarget, signal: AbortSignal) {
  if (!session.simulation.beginSeek(destination)) return false;
  while (!signal.aborted) {
    const fraction = session.simulation.advanceSeek(SEEK_SLICE_MS);
    if (fraction === undefined) {
      recordEdit(session);
      return true;
    }
    session.emitEvent({ type: "seekProgress", fraction });
    await yieldToEventLoop();
  }
  return false;
}

export function createSharedCalls<Kind extends SimulationKind>(
  getSession: () => Session & { simulation: KindMethods<Kind> },
) {
  const getSimulation = (): Session["simulation"] => getSession().simulation;
  const getKindMethods = (): KindMethods<Kind> => getSession().simulation;

  return {
    /** A `ticksPerSecond` of 0 pauses. */
    setSpeed: (ticksPerSecond: number) => setSessionSpeed(getSession(), ticksPerSecond),

    /** Advances by one tick, and returns the new tick. */
    step() {
      stepSession(getSession());
      return getSimulation().status().tick;
    },

    executeCommand: (command: CommandByKind[Kind]) =>
      applyEdit(getSession(), () => getKindMethods().command(command)),

    /** Applies a brush stroke in place of its earlier, shorter version. No ticks pass until `endStroke`. */
    updateStroke(command: CommandByKind[Kind], previewId: number) {
      const session = getSession();
      // Even if the command is rejected, the page needs a frame in order to erase its preview.
      session.lastPreviewId = previewId;
      reportChange(session);
      const stroke = session.activity.beginStroke();
      applyEdit(session, () => getKindMethods()[stroke.hasCommand ? "amend" : "command"](command));
      stroke.hasCommand = true;
    },

    endStroke: () => getSession().activity.endStroke(),

    /** Returns the name of the command that an undo or a redo would affect, or null if that is not possible now. */
    getHistoryLabel: (direction: "undo" | "redo") =>
      getSession().activity.state === "painting" ? null : getSimulation().status()[direction],

    /** Returns whether it reached `destination`. Another seek, an edit or a tick cancels it. */
    async seek(destination: SeekTarget) {
      const session = getSession();
      return (
        (await session.activity.runTask("seeking", (signal) => runSeek(session, destination, signal))) ??
        false
      );
    },

    cancelSeek() {
      getSession().activity.cancelTask("seeking");
      getSimulation().cancelSeek();
    },

    compareFuture: (future: number) => applyEdit(getSession(), () => getSimulation().compareFuture(future)),
    dropFuture: (future: number) => applyEdit(getSession(), () => getSimulation().dropFuture(future)),

    inspectTile: (tile: Position) => getSimulation().inspect({ tile }),
    getScenario: () => getKindMethods().scenario(),
    queryCensus: (query: QueryByKind[Kind]) => getKindMethods().census(query),
    exportCensus: (format: "csv" | "svg", query: QueryByKind[Kind]) => ({
      tick: getSimulation().status().tick,
      text: getKindMethods()[format](query),
    }),

    createLink: () => ({ link: getSimulation().link(), tick: getSimulation().status().tick }),

    save() {
      const bytes = getSimulation().save();
      return transfer({ bytes, state: getSessionState(getSession()) }, [bytes.buffer]);
    },

    hasChangedSince: (state?: SavedState) => hasSessionChanged(getSession(), state),

    /** Records that the user has a save of `state`, which defaults to the current state. */
    markSaved(state = getSessionState(getSession())) {
      getSession().savedState = state;
    },

    getCheckpointUpdate(knownVersion: string, includesSave: boolean) {
      const update = createCheckpointUpdate(getSession(), knownVersion, includesSave);
      const bytes = update.save ?? update.journal;
      return transfer(update, bytes ? [bytes.buffer] : []);
    },
  };
}

export type SharedCalls<Kind extends SimulationKind> = ReturnType<typeof createSharedCalls<Kind>>;
