// One zip of everything that the browser stores. Its worlds, results and species are ordinary
// files, and its index restores the rest when the zip is opened.
import type { SpeciesDesign } from "orgot";
import { runWithProgress } from "../controls/Dialog.tsx";
import { encodeResultsFile } from "../experiments/resultsFiles.ts";
import { notice } from "../notices.ts";
import { addToCatalogue, catalogue } from "../species/catalogue.ts";
import { downloadFile, formatJson } from "../util/download.ts";
import { formatCount } from "../util/format.ts";
import type { ProgressOptions } from "../util/progress.ts";
import { completeAutosave, getAutosaveId } from "./autosave.ts";
import {
  checkFormat,
  queueWrite,
  readEntries,
  readValue,
  STORAGE_FORMAT,
  type StoreEntry,
} from "./database.ts";
import { getPartPrefix, getResultsKey, listResultsRecords, readResultSet } from "./resultsRecords.ts";
import { exportWorld } from "./storedWorlds.ts";
import { getLabelKey, listLessonWorldIds, listWorldLabels } from "./worldRecords.ts";

const INDEX_PATH = "orgot-backup.json";
const MAX_UNPACKED_BYTES = 1 << 30;

/** One stored record: its entries of plain data, the first of which is its header, and the paths of its binary values. */
type BackupRecord = { entries: StoreEntry[]; paths: StoreEntry<string>[] };
type BackupIndex = { format: number; records: BackupRecord[]; species: SpeciesDesign[] };

async function collectFiles({ signal, onProgress }: ProgressOptions) {
  const files: Record<string, Uint8Array> = {};
  function addFile(directory: string, name: string, suffix: string, content: Uint8Array | string) {
    const stem = `${directory}/${name.replaceAll(/[^\p{L}\p{N} _-]/gu, "_")}`;
    const usedPaths = new Set(Object.keys(files).map((path) => path.toLowerCase()));
    let path = stem + suffix;
    for (let number = 2; usedPaths.has(path.toLowerCase()); number++) path = `${stem} ${number}${suffix}`;
    files[path] = typeof content === "string" ? new TextEncoder().encode(content) : content;
    return path;
  }

  const records: BackupRecord[] = [];
  const lessonWorldIds = await listLessonWorldIds();
  const labels = (await listWorldLabels()).filter((label) => label.isWork || label.id === getAutosaveId());
  for (const [index, label] of labels.entries()) {
    const reportProgress = (fraction: number) => onProgress((index + fraction) / labels.length);
    reportProgress(0);
    const exported = await exportWorld(label, { signal, onProgress: reportProgress });
    const paths = exported.files.flatMap(({ suffix, bytes, keys }) => {
      const path = addFile(
        "worlds",
        label.name ?? (lessonWorldIds.has(label.id) ? "Lesson world" : "Autosave"),
        suffix,
        bytes,
      );
      return keys.map((key): StoreEntry<string> => [key, path]);
    });
    records.push({
      entries: [
        [getLabelKey(label.id), { ...label, isWork: true, ...(exported.isConverted && { links: {} }) }],
      ],
      paths,
    });
  }
  for (const record of await listResultsRecords()) {
    const set = await readResultSet(record.id).catch(() => undefined);
    if (set) addFile("results", record.name, ".csv", encodeResultsFile(set));
    records.push({
      entries: [[getResultsKey(record.id), record], ...(await readEntries(getPartPrefix(record.id)))],
      paths: [],
    });
  }
  for (const prefix of ["lesson/", "lessonFile/"])
    for (const entry of await readEntries(prefix)) records.push({ entries: [entry], paths: [] });
  for (const design of catalogue.value) addFile("species", design.name, ".json", formatJson(design));
  const index: BackupIndex = { format: STORAGE_FORMAT, records, species: catalogue.value };
  files[INDEX_PATH] = new TextEncoder().encode(JSON.stringify(index));
  return files;
}

/** Downloads a zip of every stored world, lesson attempt, result set and catalogue species. */
export async function downloadBackup() {
  const files = await runWithProgress("Collecting your work…", async (progressOptions) => {
    await completeAutosave();
    return collectFiles(progressOptions);
  });
  const { zipSync } = await import("fflate");
  // Saves are compressed already.
  const zip = zipSync(files, { level: 0 });
  downloadFile(`orgot-backup-${new Date().toISOString().slice(0, 10)}.zip`, zip, "application/zip");
}

type RecordHeader = { id?: string; time: number; worldIds?: Record<number, string> };

/** Gives new ids to the records that are newer than this browser's, so that both versions are kept. */
async function renameNewerRecords(records: BackupRecord[]): Promise<BackupRecord[]> {
  const renamedIds = new Map<string, string>();
  for (const [key, header] of records.map(({ entries }) => entries[0] as StoreEntry<RecordHeader>)) {
    const stored = await readValue<RecordHeader>(key);
    if (!header.id || !stored || stored.time >= header.time) continue;
    // The new id depends only on the backup, so opening it twice adds one copy.
    for (const id of [header.id, ...Object.values(header.worldIds ?? {})])
      renamedIds.set(id, `${id}-${header.time}`);
  }
  // An id is a whole string, or a segment of a key.
  const json = JSON.stringify(records).replaceAll(
    /\d+(?:-\d+){2,}(?=["/])/g,
    (id) => renamedIds.get(id) ?? id,
  );
  return JSON.parse(json);
}

async function parseBackup(zip: Uint8Array) {
  const { unzipSync } = await import("fflate");
  let byteCount = 0;
  const files = unzipSync(zip, {
    filter({ originalSize }) {
      byteCount += originalSize;
      if (byteCount > MAX_UNPACKED_BYTES) throw new Error("it is larger than the limit of 1 GiB unpacked");
      return true;
    },
  });
  if (!files[INDEX_PATH])
    throw new Error("this zip is not an Orgot backup; unzip it, and open the files in it");
  const index: BackupIndex = JSON.parse(new TextDecoder().decode(files[INDEX_PATH]));
  checkFormat(index);
  const readFile = ([key, path]: StoreEntry<string>): StoreEntry => {
    if (!files[path]) throw new Error(`the backup has no ${path}`);
    return [key, files[path]];
  };
  return {
    species: index.species,
    records: (await renameNewerRecords(index.records)).map(({ entries, paths }) => [
      ...entries,
      ...paths.map(readFile),
    ]),
  };
}

/** Adds the backup's records to storage. It overwrites no existing record. */
export async function importMissingRecords(zip: Uint8Array) {
  const { species, records } = await parseBackup(zip);
  const getKey = (entries: StoreEntry[]) => entries[0]?.[0] ?? "";
  const stored = await Promise.all(records.map((entries) => readValue(getKey(entries))));
  // All are queued in one task, so that no list shows a lesson's worlds without the lesson.
  const missingRecords = records.filter((_, index) => stored[index] === undefined);
  for (const entries of missingRecords) queueWrite(getKey(entries), entries);
  const restoredCount = missingRecords.length;
  for (const design of species) addToCatalogue(design);
  const skippedCount = records.length - restoredCount;
  const skippedText =
    skippedCount > 0 ? ` This browser had ${formatCount(skippedCount, "item")} already.` : "";
  notice.value = { text: `Restored ${formatCount(restoredCount, "item")} to My worlds.${skippedText}` };
}
