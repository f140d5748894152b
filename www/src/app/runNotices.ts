// Shows notices about a running simulation: speciation, extinction, and the reason for a halt.
import { effect } from "@preact/signals";
import type { SimulationKind } from "orgot";
import { showEventOnMap } from "../map/navigation.ts";
import { notice } from "../notices.ts";
import { planetStatus } from "../planet/state.ts";
import { stopConditionLabel } from "../planet/stopCondition.ts";
import { isRunning } from "../simulation/playback.ts";
import { lastHalt, planetClient } from "../simulation/registry.ts";
import { rewindToTick, undoCommand } from "../time/seek.ts";
import { formatNumber } from "../util/format.ts";
import type { HaltReason } from "../worker/protocol.ts";

/** How far back the notice of a planet's extinction offers to rewind. */
const EXTINCTION_REWIND_TICKS = 2000;

const createUndoAction = (kind: SimulationKind, undoLabel: string | null) =>
  undoLabel ? { label: `Go back to before the ${undoLabel}`, run: () => undoCommand(kind) } : undefined;

function notifyPlanetExtinction({
  cause,
  undoLabel,
  tick,
  hasMicrobes,
}: Extract<HaltReason, { type: "planetExtinct" }>) {
  const rewindTick = Math.max(planetStatus.value.times.earliest, tick - EXTINCTION_REWIND_TICKS);
  const rewindAction = {
    label: `Rewind to tick ${formatNumber(rewindTick)}`,
    run: () => rewindToTick("planet", rewindTick),
  };
  const summary = hasMicrobes
    ? "No plant or orgot is alive, so the run is paused. The microbes live on."
    : "Everything has died, so the run is paused.";
  notice.value = {
    text: `${summary} ${cause ? `Last of all, ${cause}` : ""}`,
    action: createUndoAction("planet", undoLabel) ?? (rewindTick < tick ? rewindAction : undefined),
  };
}

function handleHalt(reason: HaltReason) {
  isRunning.value = false;
  if (reason.type === "stopCondition") {
    stopConditionLabel.value = undefined;
    notice.value = { text: reason.message };
  } else if (reason.type === "dishExtinct") {
    notice.value = {
      text: "Every cell has died, so the run is paused. The Cells tool paints new ones.",
      action: createUndoAction("dish", reason.undoLabel),
    };
  } else {
    notifyPlanetExtinction(reason);
  }
}

/** Call once, after the first planet has opened. */
export function startRunNotices() {
  lastHalt.subscribe((reason) => reason && handleHalt(reason));

  let previousEventJson: string | undefined;
  planetClient.subscribe(() => {
    previousEventJson = JSON.stringify(planetStatus.peek().news);
  });
  effect(() => {
    const { news: event } = planetStatus.value;
    const isNew = JSON.stringify(event) !== previousEventJson;
    previousEventJson = JSON.stringify(event);
    if (!event || !isNew || !isRunning.peek() || notice.peek()?.error) return;
    notice.value = { text: event.text, action: { label: "Show", run: () => showEventOnMap(event) } };
  });
}
