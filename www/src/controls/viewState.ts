// View state that belongs to one world: layers, chart options, picked species.
import { type Signal, signal } from "@preact/signals";
import type { SimulationKind } from "orgot";

const resetters: Record<SimulationKind, (() => void)[]> = { planet: [], dish: [] };

/** Creates a signal that resets to `initialValue` whenever the simulation of this `kind` is replaced. */
export function createViewSignal<T>(kind: SimulationKind, initialValue: T): Signal<T> {
  const state = signal(initialValue);
  resetters[kind].push(() => (state.value = initialValue));
  return state;
}

export function resetViewState(kind: SimulationKind) {
  for (const reset of resetters[kind]) reset();
}
