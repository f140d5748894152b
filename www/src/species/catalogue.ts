// The user's own species, stored in localStorage. They can be released, or used to found a new world.
import { signal } from "@preact/signals";
import { appendNumberToName, readSpecies, type SpeciesDesign, toNameKey } from "orgot";
import { notice } from "../notices.ts";
import { tryCall } from "../util/errors.ts";

// One key for each species, so that two tabs never overwrite each other's.
const KEY_PREFIX = "orgot.species.";
const getStorageKey = (name: string) => KEY_PREFIX + toNameKey(name);
/** The key that each loaded entry was read from. Earlier releases lower-cased a final sigma differently. */
const loadedKeys = new WeakMap<SpeciesDesign, string>();

export const catalogue = signal<SpeciesDesign[]>([]);

function readStoredSpecies(key: string) {
  const design = readSpecies(localStorage.getItem(key) ?? "");
  loadedKeys.set(design, key);
  return design;
}

/** Skips an invalid entry, and leaves it in storage. */
export function loadCatalogue() {
  const keys = tryCall(() => Object.keys(localStorage)).flat();
  const speciesKeys = keys.filter((key) => key.startsWith(KEY_PREFIX)).sort();
  catalogue.value = speciesKeys.flatMap((key) => tryCall(() => readStoredSpecies(key)));
}

/** If a different species has the same name, the new entry gets a numeric suffix. */
export function addToCatalogue(design: SpeciesDesign) {
  const validated = readSpecies(JSON.stringify(design));
  const findByName = (name: string) =>
    catalogue.value.find((other) => getStorageKey(other.name) === getStorageKey(name));
  let entry = validated;
  for (let suffix = 2; findByName(entry.name); suffix++) {
    if (JSON.stringify(findByName(entry.name)) === JSON.stringify(entry)) {
      notice.value = { text: `${entry.name} is already in your catalogue, in the Species tab.` };
      return;
    }
    entry = { ...validated, name: appendNumberToName(validated.name, suffix) };
  }
  catalogue.value = [...catalogue.value, entry];
  const isStored =
    tryCall(() => localStorage.setItem(getStorageKey(entry.name), JSON.stringify(entry))).length > 0;
  const storageWarning = isStored ? "" : " This browser will not store it, so download it to keep it.";
  notice.value = { text: `${entry.name} has joined your catalogue, in the Species tab.${storageWarning}` };
}

export function removeFromCatalogue(design: SpeciesDesign) {
  catalogue.value = catalogue.value.filter((other) => other !== design);
  tryCall(() => localStorage.removeItem(loadedKeys.get(design) ?? getStorageKey(design.name)));
  const action = { label: "Put it back", run: () => void addToCatalogue(design) };
  notice.value = { text: `${design.name} has left your catalogue.`, action };
}
