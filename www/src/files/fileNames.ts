// Names the files that the page downloads.
import type { SimulationKind } from "orgot";
import { getRoster } from "../simulation/status.ts";

/** Returns a file name without an extension, such as "orgot-42-tick-1000". */
export function createFileStem(kind: SimulationKind, tick: number) {
  const [prefix, timeUnit] = kind === "dish" ? ["dish", "turn"] : ["orgot", "tick"];
  return `${prefix}-${getRoster(kind).seed}-${timeUnit}-${tick}`;
}
