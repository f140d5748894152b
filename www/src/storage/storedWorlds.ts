// Opens a stored world in this tab, or exports it as a file.
import { proxy } from "comlink";
import { joinSaves } from "orgot";
import { runWithProgress } from "../controls/Dialog.tsx";
import { runInWorker } from "../simulation/connection.ts";
import { downloadFile } from "../util/download.ts";
import { CancelledError } from "../util/errors.ts";
import type { ProgressOptions } from "../util/progress.ts";
import type { StoredSource } from "../worker/protocol.ts";
import { claimAutosave, createAutosave, markStored } from "./autosave.ts";
import { restoreDrafts } from "./drafts.ts";
import { type ReplaceOptions, replaceSimulations } from "./replace.ts";
import {
  getJournalKey,
  getSaveKey,
  listUnsavedKinds,
  readSourcesPerKind,
  readWorldLabel,
  readWorldParts,
  type WorldLabel,
} from "./worldRecords.ts";

type OpenOptions = Omit<ReplaceOptions, "autosave"> & {
  /** Whether to restore only the drafts that belong to the world. */
  keepsTabDrafts?: boolean;
  showsWholeMap?: boolean;
};

/** An autosave is continued in place. A named save, or another tab's autosave, opens as a copy. */
export async function openStoredWorld(
  listedLabel: WorldLabel,
  { keepsTabDrafts, showsWholeMap, onInstall, ...options }: OpenOptions = {},
) {
  const claimedAutosave = listedLabel.name === undefined ? await claimAutosave(listedLabel) : undefined;
  const autosave = claimedAutosave ?? createAutosave({ isWork: listedLabel.isWork });
  try {
    // Another tab may have rewritten the record since it was listed.
    const label = (await readWorldLabel(listedLabel.id)) ?? listedLabel;
    const unsavedKinds = claimedAutosave ? listUnsavedKinds(label) : [];
    const sources = (await readSourcesPerKind(label)).map((source) => ({
      ...source,
      ...(showsWholeMap && { showsWholeMap }),
      isUnsaved: unsavedKinds.includes(source.kind),
    }));
    if (claimedAutosave) markStored(claimedAutosave, sources);
    await replaceSimulations(sources, {
      ...options,
      autosave,
      onInstall() {
        restoreDrafts(keepsTabDrafts ? { genomes: label.drafts?.genomes } : label.drafts);
        onInstall?.();
      },
    });
  } catch (error) {
    autosave.releaseLock();
    throw error;
  }
}

/** Opens a copy of a stored world from its saves alone. This is the fallback when its journal fails to replay. */
export async function openStoredSaves(label: WorldLabel) {
  const sources = (await readSourcesPerKind(label)).map(({ kind, save }) => ({ kind, save }));
  await replaceSimulations(sources, { onInstall: () => restoreDrafts(label.drafts) });
}

/** `keys` are the storage keys that its bytes restore. */
type ExportedFile = { suffix: string; bytes: Uint8Array; keys: string[] };

function listRawFiles(id: string, { kind, save, journal, link }: StoredSource): ExportedFile[] {
  const prefix = kind === "dish" ? "-dish" : "";
  return [
    save && { suffix: `${prefix}.orgot`, bytes: save, keys: [getSaveKey(id, kind)] },
    journal && { suffix: `${prefix}-journal.json`, bytes: journal, keys: [getJournalKey(id, kind)] },
    link ? { suffix: `${prefix}-link.txt`, bytes: new TextEncoder().encode(link), keys: [] } : undefined,
  ].filter((file) => file !== undefined);
}

/** Returns one up-to-date save, or the stored parts unchanged if the world is damaged or from a newer release. */
export async function exportWorld(label: WorldLabel, { signal, onProgress }: ProgressOptions) {
  try {
    const [sources, saves] = [await readSourcesPerKind(label), [] as Uint8Array[]];
    for (const source of sources)
      saves.push(await runInWorker((api) => api.convertToSave(source, proxy(onProgress)), signal));
    const keys = sources.map(({ kind }) => getSaveKey(label.id, kind));
    return { isConverted: true, files: [{ suffix: ".orgot", bytes: joinSaves(saves), keys }] };
  } catch (error) {
    if (error instanceof CancelledError) throw error;
    return {
      isConverted: false,
      files: (await readWorldParts(label)).flatMap((part) => listRawFiles(label.id, part)),
    };
  }
}

export async function downloadStoredWorld(label: WorldLabel) {
  const { files } = await runWithProgress("Preparing the file…", (progressOptions) =>
    exportWorld(label, progressOptions),
  );
  if (files.length === 0) throw new Error("nothing of it was stored");
  for (const { suffix, bytes } of files)
    downloadFile((label.name ?? "orgot-autosave") + suffix, bytes, "application/octet-stream");
}
