// Tracks which stored records are open in a tab, with Web Locks. Pages on plain HTTP have no Web Locks.

/** How long a page that is being reloaded may take to release its locks. */
const RELEASE_TIMEOUT_MS = 500;

const getLockName = (id: string) => `orgot.autosave.${id}`;

export type ReleaseLock = () => void;

/** Marks a record as open until the returned function is called or the tab closes. */
export function holdLock(id: string): ReleaseLock {
  const released = new AbortController();
  const waitForRelease = () =>
    released.signal.aborted ? undefined : new Promise((resolve) => (released.signal.onabort = resolve));
  navigator.locks?.request(getLockName(id), { mode: "shared" }, waitForRelease).catch(() => {});
  return () => released.abort();
}

/** Like `holdLock`, but returns undefined if another tab has the record open, or may have. */
export async function claimLock(id: string): Promise<ReleaseLock | undefined> {
  // The shared request is queued before the exclusive lock is released, so no other tab can get between.
  const options = { signal: AbortSignal.timeout(RELEASE_TIMEOUT_MS) };
  return navigator.locks?.request(getLockName(id), options, () => holdLock(id)).catch(() => undefined);
}

/** Returns a predicate for whether a record is open in any tab, or undefined if that cannot be known. */
export async function queryOpenRecords(): Promise<((id: string) => boolean) | undefined> {
  const snapshot = await navigator.locks?.query().catch(() => undefined);
  const names = new Set(snapshot?.held?.map((lock) => lock.name));
  return snapshot && ((id) => names.has(getLockName(id)));
}
