// The one store for the user's work: IndexedDB behind a write queue.
// Reads see queued writes, so the page behaves the same while storage is full or forbidden.
import { signal } from "@preact/signals";
import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import { getErrorMessage } from "../util/errors.ts";

/** The format of every record. Format 1 had only worlds. */
export const STORAGE_FORMAT = 2;
const RETRY_MS = 5000;

/** An undefined value deletes its key. */
export type StoreEntry<T = unknown> = [key: string, value: T];
export type StorageError = { isQuotaExceeded: boolean; reason: string };

export const hasQueuedWrites = signal(false);
/** Set from a failed write until every queued write has completed. */
export const storageError = signal<StorageError>();

const openStore = createStore("orgot", "worlds");
/** Where storage is forbidden, `openStore` throws synchronously; this makes that a rejection. */
const withStore: UseStore = async (mode, callback) => openStore(mode, callback);

/** Each group is written in one transaction, so a large record that fails blocks no other. */
const writeQueue = new Map<string, Map<string, unknown>>();
let pendingFlush: Promise<void> | undefined;
let retryTimer: ReturnType<typeof setTimeout> | undefined;

export const createId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function describeStorageError(error: unknown): StorageError {
  const name = (error as Error | null)?.name;
  if (name === "QuotaExceededError")
    return { isQuotaExceeded: true, reason: "the browser's storage is full" };
  if (name === "SecurityError") return { isQuotaExceeded: false, reason: "the browser forbids storage here" };
  return {
    isQuotaExceeded: false,
    reason: `the browser's storage failed (${getErrorMessage(error ?? "no cause given")})`,
  };
}

/** Writes all of the entries or none, and resolves when the transaction has completed. */
export function commitEntries(entries: StoreEntry[]) {
  return withStore("readwrite", (store) => {
    try {
      for (const [key, value] of entries) {
        if (value === undefined) store.delete(key);
        else store.put(value, key);
      }
    } catch (error) {
      store.transaction.abort();
      throw error;
    }
    return new Promise<void>((resolve, reject) => {
      store.transaction.oncomplete = () => resolve();
      store.transaction.onabort = () => reject(store.transaction.error);
    });
  });
}

async function commitGroup(groupName: string, group: Map<string, unknown>) {
  const entries = [...group];
  await commitEntries(entries);
  for (const [key, value] of entries) if (group.get(key) === value) group.delete(key);
  if (group.size === 0) writeQueue.delete(groupName);
}

async function drainQueue() {
  clearTimeout(retryTimer);
  retryTimer = undefined;
  while (writeQueue.size > 0) {
    const outcomes = await Promise.allSettled([...writeQueue].map((entry) => commitGroup(...entry)));
    const failures = outcomes.filter((outcome) => outcome.status === "rejected");
    // A group that succeeded may have freed space for the others, so only a round of failures stops.
    storageError.value = failures[0] && describeStorageError(failures[0].reason);
    if (failures.length < outcomes.length) continue;
    retryTimer = setTimeout(flushWrites, RETRY_MS);
    break;
  }
  pendingFlush = undefined;
  hasQueuedWrites.value = writeQueue.size > 0;
}

/** Resolves when the queue is empty, or when all that is left in it has failed. */
export function flushWrites() {
  pendingFlush ??= Promise.resolve().then(drainQueue);
  return pendingFlush;
}

/** Entries with one `groupName` are written together. After a failure they wait for the next retry. */
export function queueWrite(groupName: string, entries: StoreEntry[]) {
  const group = writeQueue.get(groupName) ?? new Map<string, unknown>();
  for (const [key, value] of entries) {
    for (const other of writeQueue.values()) other.delete(key);
    group.set(key, value);
  }
  writeQueue.set(groupName, group);
  hasQueuedWrites.value = true;
  if (retryTimer === undefined) void flushWrites();
}

/** Deletes `keys` in one transaction. Resolves as `flushWrites` does. */
export function deleteKeys(keys: string[]) {
  queueWrite(
    createId(),
    keys.map((key) => [key, undefined]),
  );
  return flushWrites();
}

/** The entries whose keys start with `prefix`, as they will be once the queue is written. */
export async function readEntries<T>(prefix: string): Promise<StoreEntry<T>[]> {
  const listQueued = () =>
    [...writeQueue.values()].flatMap((group) => [...group].filter(([key]) => key.startsWith(prefix)));
  // A write that completes during the read has left the queue, but may be missing from the result.
  const queuedBefore = listQueued();
  const stored = await withStore("readonly", async (store) => {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const [keys, values] = await Promise.all([
      promisifyRequest(store.getAllKeys(range)),
      promisifyRequest(store.getAll(range)),
    ]);
    return keys.map((key, index): StoreEntry => [key as string, values[index]]);
  }).catch(() => []);
  const entries = [...new Map([...stored, ...queuedBefore, ...listQueued()])];
  return entries.filter(([, value]) => value !== undefined) as StoreEntry<T>[];
}

/** The values whose keys start with `prefix`, newest first. */
export async function listRecords<T extends { time: number }>(prefix: string): Promise<T[]> {
  return (await readEntries<T>(prefix)).map(([, value]) => value).sort((a, b) => b.time - a.time);
}

export async function readValue<T>(key: string): Promise<T | undefined> {
  return new Map(await readEntries<T>(key)).get(key);
}

/** Throws if a record's `format` is newer than `STORAGE_FORMAT`. */
export function checkFormat({ format }: { format: number }) {
  if (format > STORAGE_FORMAT) throw new Error("it was stored by a newer Orgot");
}
