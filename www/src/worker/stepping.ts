// Steps a session, and halts it at its stop condition or when its life dies out.
import type { StopCondition } from "orgot";
import type { HaltReason } from "./protocol.ts";
import { catchCoreError, type PlanetSession, reportChange, type Session } from "./session.ts";

export function setSessionSpeed(session: Session, ticksPerSecond: number) {
  if (session.kind === "dish" && session.activity.ticksPerSecond === 0)
    session.hadCells = !session.simulation.status().lifeless;
  session.activity.setSpeed(ticksPerSecond);
}

/** Advances `session` by one tick, and cancels any seek or deep time. */
export function stepSession(session: Session) {
  session.activity.cancelTask();
  if (session.kind === "planet" && session.stopCondition) stepTowardsStop(session, session.stopCondition);
  else session.simulation.step(1);
  reportChange(session);
}

function stepTowardsStop(session: PlanetSession, stopCondition: StopCondition) {
  const message = catchCoreError(
    () => session.simulation.stepUntil(stopCondition, 1),
    // An undo or a redo has removed the condition's species, or has gone past its tick.
    (error) => `The stop no longer applies: ${error.message}`,
  );
  if (message === null) return;
  session.stopCondition = undefined;
  haltSession(session, { type: "stopCondition", message });
}

export function haltIfExtinct(session: Session) {
  if (session.kind === "dish") {
    const { lifeless, undo: undoLabel } = session.simulation.status();
    if (lifeless && session.hadCells) haltSession(session, { type: "dishExtinct", undoLabel });
    session.hadCells = !lifeless;
    return;
  }
  const { lifeless, has_microbes: hasMicrobes, news, undo: undoLabel, tick } = session.simulation.status();
  if (lifeless && !(hasMicrobes && session.hasReportedExtinction))
    haltSession(session, { type: "planetExtinct", cause: news?.text, undoLabel, tick, hasMicrobes });
  session.hasReportedExtinction = lifeless;
}

function haltSession(session: Session, reason: HaltReason) {
  session.activity.setSpeed(0);
  session.emitEvent({ type: "halted", reason });
}
