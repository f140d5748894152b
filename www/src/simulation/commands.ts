// Sends commands and single steps to a simulation, and reports the result to the user.
import type { SimulationKind } from "orgot";
import { announce, notice, showErrorUnlessCancelled } from "../notices.ts";
import { timeUnitLabel } from "../scenes.ts";
import { formatNumber } from "../util/format.ts";
import type { CommandByKind } from "../worker/protocol.ts";
import { isRunning } from "./playback.ts";
import { callSimulation } from "./registry.ts";

/** Returns whether the simulation accepted `command`. Shows `successText` if it did, and the error if not. */
export async function sendCommand<Kind extends SimulationKind>(
  kind: Kind,
  command: CommandByKind[Kind],
  successText?: string,
): Promise<boolean> {
  try {
    await callSimulation<SimulationKind, void>(kind, (api) => api.executeCommand(command));
    notice.value = successText ? { text: successText } : undefined;
    return true;
  } catch (error) {
    showErrorUnlessCancelled(error);
    return false;
  }
}

/** Pauses, and advances the simulation by one tick. */
export function stepOnce(kind: SimulationKind) {
  isRunning.value = false;
  callSimulation(kind, (api) => api.step()).then(
    (tick) => announce(`${timeUnitLabel.value} ${formatNumber(tick)}`),
    showErrorUnlessCancelled,
  );
}
