// Element ids for labels and ARIA references.
import { useState } from "preact/hooks";

let idCount = 0;

/** Returns an id that is unique in the document. Preact's `useId` is unique only within one render root. */
export function useUniqueId(): string {
  return useState(() => `id-${idCount++}`)[0];
}
