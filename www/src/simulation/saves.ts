// Saves the open simulations, and tracks which of their states the user has a copy of.

import type { SavedState } from "../worker/protocol.ts";
import type { SimulationClient } from "./client.ts";
import { activeClient, changeCount, listClients } from "./registry.ts";

/** Whether `client` has changed since `state`, or by default since it was opened or last marked as saved. */
export const hasChangedSince = async (client: SimulationClient, state?: SavedState) =>
  !client.isTerminated && client.call((api) => api.hasChangedSince(state));

/** Saves the planet and the dish. `activeTick` is the tick of the simulation on screen. */
export async function createSaves() {
  const saves = await Promise.all(
    listClients().map(async (client) => ({ client, ...(await client.call((api) => api.save())) })),
  );
  return { saves, activeTick: saves.find(({ client }) => client === activeClient.peek())?.state.tick ?? 0 };
}

/** Records that the user has a durable copy of each `state`, which defaults to the client's current state. */
export async function markSaved(saves: { client: SimulationClient; state?: SavedState }[]) {
  for (const { client, state } of saves) await client.call((api) => api.markSaved(state));
  changeCount.value += 1;
}
