// Replaces the open planet or dish, after preserving its unsaved work or asking the user to discard it.
import { joinSaves, type SimulationKind } from "orgot";
import { runWithProgress, showChoiceDialog } from "../controls/Dialog.tsx";
import { createFileStem } from "../files/fileNames.ts";
import { isLessonWorld } from "../lessons/state.ts";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { activeKind } from "../scenes.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { listClients, openSimulations } from "../simulation/registry.ts";
import { createSaves, hasChangedSince, markSaved } from "../simulation/saves.ts";
import { genomeDrafts } from "../species/genomeDrafts.ts";
import { downloadFile } from "../util/download.ts";
import { CancelledError } from "../util/errors.ts";
import type { SimulationSource } from "../worker/protocol.ts";
import {
  type Autosave,
  completeAutosave,
  createAutosave,
  getAutosaveId,
  switchAutosave,
  writeAutosaveCopy,
} from "./autosave.ts";
import { clearWorldDrafts } from "./drafts.ts";

/** Downloads one file that holds the planet and the dish. */
async function downloadSave() {
  const { saves, activeTick } = await createSaves();
  const fileBytes = joinSaves(saves.map(({ bytes }) => bytes));
  downloadFile(
    `${createFileStem(activeKind.value, activeTick)}.orgot`,
    fileBytes,
    "application/octet-stream",
  );
  await markSaved(saves);
}

export const saveWorldToFile = () => downloadSave().catch(showErrorUnlessCancelled);

type UnsavedWork = { clients: SimulationClient[]; draftSpecies: string[] };

async function findUnsavedWork(replacesPlanet: boolean): Promise<UnsavedWork | undefined> {
  const replacedClients = listClients().filter(({ kind }) => replacesPlanet || kind === "dish");
  const changeFlags = await Promise.all(replacedClients.map((client) => hasChangedSince(client)));
  const clients = replacedClients.filter((_, index) => changeFlags[index]);
  const draftSpecies = replacesPlanet ? [...genomeDrafts.value.keys()] : [];
  return clients.length + draftSpecies.length > 0 ? { clients, draftSpecies } : undefined;
}

/** Returns whether the autosave may be deleted. Throws `CancelledError` if the user keeps the current world. */
async function confirmReplacement({ clients, draftSpecies }: UnsavedWork) {
  const matchesNamedSave = async (client: SimulationClient) =>
    client.namedSaveState !== undefined && !(await hasChangedSince(client, client.namedSaveState));
  const allMatchNamedSaves = (await Promise.all(clients.map(matchesNamedSave))).every(Boolean);
  const warnings = [
    clients.length > 0 &&
      (allMatchNamedSaves
        ? "Its only copy is under My worlds, and this browser has not promised to keep that. Save it as a file to be safe."
        : "Your changes to it, and what has evolved in it, are lost unless you save it first."),
    draftSpecies.length > 0 &&
      `You have not applied your gene edits to ${draftSpecies.join(", ")}. A file cannot hold them, so saving leaves them under My worlds.`,
  ];
  const nouns = clients.map(({ kind }) => (kind === "dish" ? "dish" : "world"));
  const answers = ["Keep it", "Replace", "Save, then replace"] as const;
  const answer = await showChoiceDialog(
    `Replace this ${nouns.join(" and ") || "world"}?`,
    warnings.filter(Boolean).join(" "),
    answers,
  );
  if (answer === undefined || answer === "Keep it") throw new CancelledError();
  if (answer === "Save, then replace") await downloadSave();
  // A file does not hold drafts, so their autosave stays.
  return answer === "Replace" || draftSpecies.length === 0;
}

export type ReplaceOptions = {
  /** Whether to ask the user about unsaved work. If false, that work stays in storage. */
  asksToConfirm?: boolean;
  /** Whether the current autosave stays in storage. By default, only the active lesson's does. */
  keepsPrevious?: boolean;
  /** By default, a new scenario starts running, and a save or a link starts paused. */
  startsRunning?: boolean;
  /** The autosave of the new world. Defaults to a new autosave. */
  autosave?: Autosave;
  /** Runs in the signal batch that installs the new world. */
  onInstall?: () => void;
};

/** Stores the current state if it is to be kept, and returns whether it is. */
async function preservePrevious(replacesPlanet: boolean, { asksToConfirm, keepsPrevious }: ReplaceOptions) {
  let isKept = keepsPrevious ?? (replacesPlanet && isLessonWorld(getAutosaveId()));
  const unsavedWork = isKept ? undefined : await findUnsavedWork(replacesPlanet);
  if (unsavedWork) isKept = !asksToConfirm || !(await confirmReplacement(unsavedWork));
  if (isKept) await completeAutosave();
  if (isKept && !replacesPlanet) writeAutosaveCopy();
  return isKept;
}

function getProgressTitle(source?: SimulationSource) {
  if (!source || "kind" in source) return "Opening the save…";
  return "link" in source ? "Replaying the run…" : "dish" in source ? "Filling a dish…" : "Growing a planet…";
}

/** Opens `sources` under a progress dialog. Throws if one is invalid, or `CancelledError` on cancellation. */
export async function replaceSimulations(sources: SimulationSource[], options: ReplaceOptions = {}) {
  let isPreviousKept = false;
  async function beforeInstall(kinds: SimulationKind[]) {
    isPreviousKept = await preservePrevious(kinds.includes("planet"), options);
  }
  function afterInstall(kinds: SimulationKind[]) {
    if (kinds.includes("planet")) {
      clearWorldDrafts();
      switchAutosave(options.autosave ?? createAutosave(), { discardsPrevious: !isPreviousKept });
    }
    options.onInstall?.();
  }
  const startsRunning =
    options.startsRunning ?? sources.every((source) => "scenario" in source || "dish" in source);
  await runWithProgress(getProgressTitle(sources[0]), async (progressOptions) => {
    await openSimulations(sources, {
      startsRunning,
      ...progressOptions,
      beforeInstall,
      afterInstall,
    });
    notice.value = undefined;
  });
}

export const replaceSimulation = (source: SimulationSource, options?: { asksToConfirm: boolean }) =>
  replaceSimulations([source], options);
