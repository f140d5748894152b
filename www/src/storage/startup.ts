// Opens the first world: the link in the URL, an autosave, or the default world.
import { detectFileType } from "orgot";
import { openResults } from "../experiments/state.ts";
import { openLink } from "../files/open.ts";
import { closeLesson, resumeLessonInPlace } from "../lessons/navigation.ts";
import { notice, showError, showErrorUnlessCancelled } from "../notices.ts";
import { activeScene, SCENES } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { dishClient, openSimulations, planetClient } from "../simulation/registry.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { createAutosave, readPreviousAutosaveId, startAutosave, switchAutosave } from "./autosave.ts";
import { wouldOverwriteDrafts } from "./drafts.ts";
import { queryOpenRecords } from "./locks.ts";
import { migrateSessionStorage } from "./migration.ts";
import { downloadStoredWorld, openStoredSaves, openStoredWorld } from "./storedWorlds.ts";
import { listWorldLabels, type WorldLabel } from "./worldRecords.ts";

/** The default world runs this long before it is shown, so that it has trails, offspring and chart history. */
const DEFAULT_WORLD_HEAD_START_TICKS = 160;

/** Restores the results, the lesson and the scene that a world's tab had open. */
async function restoreTabState({ resultsId, lessonId, scene: sceneName }: WorldLabel) {
  if (resultsId) await openResults(resultsId).catch(showErrorUnlessCancelled);
  if (lessonId) await resumeLessonInPlace(lessonId).catch(showErrorUnlessCancelled);
  const scene = SCENES.find((name) => name === sceneName) ?? "Planet";
  if (scene !== "Dish" || dishClient.value) activeScene.value = scene;
}

/** Opens a stored world that the user picked, with its results and its scene. */
export async function openFromMyWorlds(label: WorldLabel) {
  const keepsPrevious = wouldOverwriteDrafts(label.drafts) || undefined;
  await openStoredWorld(label, { asksToConfirm: true, keepsPrevious, onInstall: closeLesson });
  await restoreTabState({ ...label, lessonId: undefined });
}

/** Restores an autosave at startup. If that fails in part, the complete record stays in storage. */
async function restoreAutosave(label: WorldLabel) {
  let failureText: string | undefined;
  try {
    await openStoredWorld(label);
  } catch (error) {
    await openStoredSaves(label).catch(() => {});
    const cause = error instanceof CancelledError ? "you cancelled" : getErrorMessage(error);
    failureText = `Your autosave was ${planetClient.value ? "only partly" : "not"} restored: ${cause}. It is kept in My worlds.`;
  }
  if (planetClient.value) await restoreTabState(label);
  if (failureText) {
    const run = () => downloadStoredWorld(label).catch(showErrorUnlessCancelled);
    notice.value = { text: failureText, error: true, action: { label: "Download it", run } };
    return;
  }
  isRunning.value = label.running;
  if (label.isWork) notice.value ??= { text: "Your world is back, as you left it." };
}

/** Returns this tab's autosave from before a reload; or else, if `acceptsAny`, the newest work of a closed tab. */
async function findLastAutosave(acceptsAny: boolean): Promise<WorldLabel | undefined> {
  const [labels, isOpen] = await Promise.all([listWorldLabels(), queryOpenRecords()]);
  const ownLabel = labels.find((label) => label.id === readPreviousAutosaveId());
  if (ownLabel) return migrateSessionStorage(ownLabel);
  return labels.find(
    (label) => acceptsAny && label.name === undefined && label.isWork && !isOpen?.(label.id),
  );
}

const hasLinkInUrl = () => location.hash !== "" && ["link", "lesson"].includes(detectFileType(location.hash));

/** Removes the link, which goes out of date as the world runs. An iframe keeps it, since its URL is not shown. */
function clearUrlFragment() {
  if (parent === window) history.replaceState(null, "", location.href.split("#")[0]);
}

async function openDefaultWorld() {
  const [isDishOpen, wasRunning] = [dishClient.value !== undefined, isRunning.value];
  const source = {
    scenario: { name: "default" },
    headStart: isDishOpen ? 0 : DEFAULT_WORLD_HEAD_START_TICKS,
  };
  await openSimulations([source], { startsRunning: !isDishOpen || wasRunning });
  switchAutosave(createAutosave({ isWork: isDishOpen }), { discardsPrevious: false });
  if (isDishOpen) activeScene.value = "Dish";
}

export async function openFirstWorld() {
  const link = hasLinkInUrl() ? location.hash : undefined;
  const lastLabel = await findLastAutosave(!link && parent === window);
  // An iframe keeps the link in its URL, so after a reload it continues the autosave made from that link.
  if (lastLabel && (!link || (lastLabel.from === link && parent !== window)))
    await restoreAutosave(lastLabel);
  if (link && !planetClient.value && !dishClient.value) await openLink(link, { asksToConfirm: false });
  if (link) clearUrlFragment();
  if (!planetClient.value) await openDefaultWorld();
  addEventListener("hashchange", () => {
    if (!hasLinkInUrl()) return;
    openLink(location.hash, { asksToConfirm: true }).catch(showError);
    clearUrlFragment();
  });
  startAutosave(link);
}
