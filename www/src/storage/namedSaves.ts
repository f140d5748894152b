// Stores the open world under a name.

import { showConfirmDialog } from "../controls/Dialog.tsx";
import { showErrorUnlessCancelled } from "../notices.ts";
import { createSaves, markSaved } from "../simulation/saves.ts";
import { commitEntries, createId, describeStorageError, type StoreEntry } from "./database.ts";
import { captureDrafts } from "./drafts.ts";
import { createWorldLabel, drawThumbnail } from "./labels.ts";
import { isPersistent, requestPersistence } from "./persistence.ts";
import { getLabelKey, getSaveKey, listWorldLabels, SIMULATION_KINDS } from "./worldRecords.ts";

/** Resolves when the write has completed, and throws if it has failed. */
export async function writeNamedSave(name: string) {
  const existingLabel = (await listWorldLabels()).find((other) => other.name === name);
  const warning = "A world of that name is stored already.";
  if (existingLabel && !(await showConfirmDialog(`Replace ${name}?`, warning, "Replace", "Keep it"))) return;
  const { saves, activeTick } = await createSaves();
  const id = existingLabel?.id ?? createId();
  const label = {
    ...createWorldLabel(id, activeTick),
    name,
    thumbnail: drawThumbnail(),
    drafts: { genomes: captureDrafts().genomes },
  };
  const saveEntries = SIMULATION_KINDS.map(
    (kind): StoreEntry => [getSaveKey(id, kind), saves.find(({ client }) => client.kind === kind)?.bytes],
  );
  await commitEntries([[getLabelKey(id), label], ...saveEntries]).catch((error) => {
    throw new Error(
      `${name} was not saved: ${describeStorageError(error).reason}. Use Save to keep it as a file.`,
    );
  });
  for (const { client, state } of saves) client.namedSaveState = state;
  // Unless the browser grants persistent storage, the world still counts as unsaved.
  requestPersistence()
    .then(() => (isPersistent.value ? markSaved(saves) : undefined))
    .catch(showErrorUnlessCancelled);
}
