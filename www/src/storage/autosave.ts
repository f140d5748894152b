// Writes this tab's world, with its dish and the drafts, to its autosave whenever any of them changes.
import { effect, signal } from "@preact/signals";
import { experimentResults } from "../experiments/state.ts";
import { activeLesson, isLessonWorld } from "../lessons/state.ts";
import { activeScene } from "../scenes.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { activeClient, dishClient, listClients, planetClient } from "../simulation/registry.ts";
import { tryCall } from "../util/errors.ts";
import type { StoredSource } from "../worker/protocol.ts";
import { refreshCheckpoints, startCheckpoints } from "./checkpoints.ts";
import { createId, hasQueuedWrites, queueWrite, type StoreEntry, storageError } from "./database.ts";
import { captureDrafts } from "./drafts.ts";
import { createWorldLabel, drawThumbnail } from "./labels.ts";
import { claimLock, holdLock, type ReleaseLock } from "./locks.ts";
import { queryPersistence, requestPersistence } from "./persistence.ts";
import {
  evictRedundantAutosaves,
  getJournalKey,
  getLabelKey,
  getSaveKey,
  hasUniqueWork,
  listWorldKeys,
  MAX_REDUNDANT_AUTOSAVES,
  SIMULATION_KINDS,
  type WorldLabel,
} from "./worldRecords.ts";

const AUTOSAVE_ID_KEY = "orgot.autosave";

/** A record that only this tab writes. */
export type Autosave = {
  id: string;
  releaseLock: ReleaseLock;
  /** See `WorldLabel.isWork`. */
  isWork: boolean;
  thumbnail?: string;
  /** The saves and journals that have been queued, by key, so that each is written once. */
  blobs: Map<string, Uint8Array | undefined>;
};

/** Whether this tab has work that a failure of storage would lose. */
export const hasWorkAtRisk = signal(false);

let currentAutosave: Autosave | undefined;
/** The keys of discarded autosaves. They are deleted in the transaction that stores their successor. */
let discardedKeys: string[] = [];
/** Whether the write queue holds work of a world that this tab has since replaced. */
let hasQueuedEarlierWork = false;
let isStarted = false;
let startupLink: string | undefined;
/** The ids of the autosaves that this tab has written, which it may reopen even without Web Locks. */
const ownIds = new Set<string>();

export const getAutosaveId = () => currentAutosave?.id;

/** Returns this tab's autosave id from before a reload. A duplicated tab inherits the original's. */
export const readPreviousAutosaveId = () => tryCall(() => sessionStorage.getItem(AUTOSAVE_ID_KEY))[0];

/** Returns a new autosave with its lock held. Nothing is stored until it becomes the tab's autosave. */
export function createAutosave({ isWork = true } = {}): Autosave {
  const id = createId();
  return { id, releaseLock: holdLock(id), isWork, blobs: new Map() };
}

function isAutosaveIdFromThisTab(id: string) {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return ownIds.has(id) || (navigation?.type === "reload" && id === readPreviousAutosaveId());
}

/** Takes over a stored autosave. Returns undefined if another tab may be writing it. */
export async function claimAutosave({ id, isWork, thumbnail }: WorldLabel): Promise<Autosave | undefined> {
  const releaseLock =
    navigator.locks && origin !== "null" ? await claimLock(id) : isAutosaveIdFromThisTab(id) && holdLock(id);
  return releaseLock ? { id, releaseLock, isWork, thumbnail, blobs: new Map() } : undefined;
}

/** Records that the saves and journals of `sources` are already stored under the autosave's keys. */
export function markStored({ id, blobs }: Autosave, sources: StoredSource[]) {
  for (const { kind, save, journal } of sources)
    blobs.set(getSaveKey(id, kind), save).set(getJournalKey(id, kind), journal);
}

/** Makes `autosave` this tab's autosave. The previous one stays in storage unless `discardsPrevious`. */
export function switchAutosave(autosave: Autosave, { discardsPrevious }: { discardsPrevious: boolean }) {
  if (currentAutosave && discardsPrevious) discardedKeys.push(...listWorldKeys(currentAutosave.id));
  else hasQueuedEarlierWork ||= hasWorkAtRisk.value;
  currentAutosave?.releaseLock();
  currentAutosave = autosave;
  ownIds.add(autosave.id);
  // Deferred, because the caller may still restore the new world's drafts.
  queueMicrotask(writeAutosave);
}

function collectChangedBlobs({ id, blobs }: Autosave): StoreEntry<Uint8Array | undefined>[] {
  const blobEntries = SIMULATION_KINDS.flatMap((kind): StoreEntry<Uint8Array | undefined>[] => {
    const { save, journal } = { planet: planetClient, dish: dishClient }[kind].value?.checkpoint ?? {};
    return [
      [getSaveKey(id, kind), save],
      [getJournalKey(id, kind), journal],
    ];
  });
  const changedEntries = blobEntries.filter(([key, bytes]) => blobs.get(key) !== bytes);
  for (const [key, bytes] of changedEntries) blobs.set(key, bytes);
  return changedEntries;
}

/** Queues the label and the changed blobs of `autosave`. Returns whether it holds work that exists nowhere else. */
function queueAutosaveWrite(autosave: Autosave, extraEntries: StoreEntry[] = []) {
  const clients = listClients();
  const blobs = collectChangedBlobs(autosave);
  const label: WorldLabel = {
    ...createWorldLabel(autosave.id, (activeClient.value as SimulationClient).checkpoint.tick),
    ticks: Object.fromEntries(clients.map(({ kind, checkpoint }) => [kind, checkpoint.tick])),
    unsaved: clients.filter(({ checkpoint }) => checkpoint.isUnsaved).map(({ kind }) => kind),
    drafts: captureDrafts(),
    from: startupLink,
    lessonId: activeLesson.value?.id,
    resultsId: experimentResults.value?.record.id,
    thumbnail: autosave.thumbnail,
  };
  if (isLessonWorld(autosave.id)) label.about = `${activeLesson.value?.lesson.title} · ${label.about}`;
  const isAtRisk = hasUniqueWork(label) || Boolean(label.lessonId ?? label.resultsId);
  autosave.isWork ||= isAtRisk || clients.length > 1;
  const key = getLabelKey(autosave.id);
  queueWrite(key, [[key, { ...label, isWork: autosave.isWork }], ...blobs, ...extraEntries]);
  return isAtRisk;
}

function writeAutosave() {
  if (!currentAutosave || !isStarted) return;
  // After a restart that lost progress, the previous record is kept, since a later release may open it.
  const rolledBackClient = listClients().find((client) => client.isRolledBack);
  if (rolledBackClient) {
    rolledBackClient.isRolledBack = false;
    return switchAutosave(createAutosave(), { discardsPrevious: false });
  }
  hasQueuedEarlierWork &&= hasQueuedWrites.value;
  const deletions = discardedKeys.map((key): StoreEntry => [key, undefined]);
  hasWorkAtRisk.value = queueAutosaveWrite(currentAutosave, deletions) || hasQueuedEarlierWork;
  discardedKeys = [];
  const { id } = currentAutosave;
  tryCall(() => sessionStorage.setItem(AUTOSAVE_ID_KEY, id));
}

/** Stores the current state as a second autosave, which this tab does not update afterwards. */
export function writeAutosaveCopy() {
  const copy = { ...createAutosave(), thumbnail: currentAutosave?.thumbnail };
  hasQueuedEarlierWork = queueAutosaveWrite(copy) || hasQueuedEarlierWork;
  copy.releaseLock();
}

/** Stores a full save of each changed simulation. Call this before replacing a world whose autosave is kept. */
export const completeAutosave = () => refreshCheckpoints({ forcesSave: true });

/** Starts autosaving. `link` is the URL fragment that the page was opened with, if any. */
export function startAutosave(link: string | undefined) {
  [isStarted, startupLink] = [true, link];
  let thumbnailKey: unknown;
  startCheckpoints(() => {
    const { checkpoint } = activeClient.value as SimulationClient;
    const key = checkpoint.save ?? checkpoint.journal;
    if (currentAutosave && (key !== thumbnailKey || !currentAutosave.thumbnail))
      currentAutosave.thumbnail = drawThumbnail() ?? currentAutosave.thumbnail;
    thumbnailKey = key;
    writeAutosave();
  });
  effect(() => {
    captureDrafts();
    for (const dependency of [activeScene, activeLesson, experimentResults]) dependency.value;
    // Deferred, because the batch that replaces a world changes these signals before it switches autosave.
    queueMicrotask(writeAutosave);
  });

  void queryPersistence();
  const stopWaitingForWork = effect(() => {
    if (!hasWorkAtRisk.value) return;
    void requestPersistence();
    queueMicrotask(stopWaitingForWork);
  });

  const evictAutosaves = (keptCount: number) =>
    void evictRedundantAutosaves(currentAutosave?.id ?? "", keptCount);
  evictAutosaves(MAX_REDUNDANT_AUTOSAVES);
  storageError.subscribe((error) => error?.isQuotaExceeded && hasWorkAtRisk.peek() && evictAutosaves(0));
  addEventListener(
    "beforeunload",
    (event) => storageError.value && hasWorkAtRisk.value && event.preventDefault(),
  );
}
