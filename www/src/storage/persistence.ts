// Whether the browser has granted persistent storage. Without that, Safari deletes the store after
// seven days of use without a visit, and any browser may delete it when the disk is nearly full.
import { signal } from "@preact/signals";

export const isPersistent = signal(false);

async function updatePersistence(method: "persist" | "persisted") {
  // Pages on plain HTTP have no storage manager, and sandboxed frames have one that rejects.
  isPersistent.value = (await navigator.storage?.[method]?.().catch(() => false)) ?? false;
}

export const queryPersistence = () => updatePersistence("persisted");

/** Firefox asks the user, and the promise stays pending until they answer. */
export const requestPersistence = () => updatePersistence("persist");
