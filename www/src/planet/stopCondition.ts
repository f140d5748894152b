// The condition at which the running planet pauses.
import { signal } from "@preact/signals";
import type { StopCondition } from "orgot";
import { callSimulation, planetClient } from "../simulation/registry.ts";

/** Describes the stop condition, if one is set. */
export const stopConditionLabel = signal<string>();

/**
 * Sets the stop condition, or clears it if `condition` is undefined. If the condition holds already, this clears
 * it and returns the reason. Throws if the core rejects it.
 */
export async function setStopCondition(condition?: { stop: StopCondition; label: string }) {
  const reason = await callSimulation("planet", (api) => api.setStopCondition(condition?.stop));
  stopConditionLabel.value = reason ? undefined : condition?.label;
  return reason;
}

planetClient.subscribe(() => (stopConditionLabel.value = undefined));
