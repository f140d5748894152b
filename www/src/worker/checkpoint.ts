// Builds a session's checkpoints, and tells whether it has work that the user has not saved.

import type { Checkpoint, SavedState } from "./protocol.ts";
import type { Session } from "./session.ts";

/** Running for fewer ticks than this, with no edit, does not count as unsaved work. */
const MIN_UNSAVED_TICK_COUNT = 1000;

export const getSessionState = ({ editCount, simulation }: Session): SavedState => ({
  editCount,
  tick: simulation.status().tick,
});

/** Whether `session` has unsaved work relative to `state`, which defaults to its last saved state. */
export function hasSessionChanged(session: Session, state = session.savedState) {
  if (state?.editCount !== session.editCount) return true;
  return Math.abs(session.simulation.status().tick - state.tick) >= MIN_UNSAVED_TICK_COUNT;
}

/** Includes the redo label because stepping discards undone commands, which changes the journal without an edit. */
export const getCheckpointVersion = ({ editCount, simulation }: Session) =>
  `${editCount} ${simulation.status().redo}`;

/** Returns the fields that differ from the checkpoint with `knownVersion`. */
export function createCheckpointUpdate(
  session: Session,
  knownVersion: string | undefined,
  includesSave: boolean,
): Checkpoint {
  const { simulation } = session;
  // A hidden tab requests no frames, and must still be told of the next change.
  session.isChangeReported = false;
  const update = {
    tick: simulation.status().tick,
    version: getCheckpointVersion(session),
    isUnsaved: hasSessionChanged(session),
  };
  if (!includesSave && update.version === knownVersion) return update;
  // A run that began under an older model has no journal.
  const journal = includesSave ? undefined : simulation.writeJournal();
  return journal ? { ...update, journal } : { ...update, journal, save: simulation.save() };
}
