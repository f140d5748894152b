// Stored worlds: named saves and autosaves. Each has a label, and a save and a journal for each simulation.
import type { SimulationKind } from "orgot";
import type { StoredSource } from "../worker/protocol.ts";
import { checkFormat, deleteKeys, listRecords, readValue, STORAGE_FORMAT } from "./database.ts";
import type { Drafts } from "./drafts.ts";
import { listLessonRecords } from "./lessonRecords.ts";
import { queryOpenRecords } from "./locks.ts";

export const SIMULATION_KINDS = ["planet", "dish"] as const;
/** The number of autosaves to keep among those that hold no unique work. */
export const MAX_REDUNDANT_AUTOSAVES = 10;

/** A stored world's metadata. The field names are stored, so they must not change. */
export type WorldLabel = {
  format: number;
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  /** A one-line description: the tick, the seed and the size. */
  about: string;
  thumbnail?: string;
  /** The name of a named save. Undefined for an autosave. */
  name?: string;
  /** The tick of each simulation, which may be later than its save and its journal. */
  ticks?: Partial<Record<SimulationKind, number>>;
  /** Format 1 has these in place of journals and ticks. */
  links?: Partial<Record<SimulationKind, string>>;
  scene: string;
  running: boolean;
  /** False for a brief, unedited run of the default world, which My worlds does not list. */
  isWork: boolean;
  /** The simulations with work that exists nowhere else. If undefined, any simulation may have such work. */
  unsaved?: SimulationKind[];
  /** The link that its tab was opened from. */
  from?: string;
  drafts?: Drafts;
  /** The lesson and the results that its tab had open. */
  lessonId?: string;
  resultsId?: string;
};

export const getLabelKey = (id: string) => `label/${id}`;
export const getSaveKey = (id: string, kind: SimulationKind) => `save/${id}/${kind}`;
export const getJournalKey = (id: string, kind: SimulationKind) => `journal/${id}/${kind}`;

export const listWorldKeys = (id: string) => [
  getLabelKey(id),
  ...SIMULATION_KINDS.flatMap((kind) => [getSaveKey(id, kind), getJournalKey(id, kind)]),
];

export const listWorldLabels = () => listRecords<WorldLabel>("label/");
export const readWorldLabel = (id: string) => readValue<WorldLabel>(getLabelKey(id));
export const deleteWorlds = (ids: string[]) => deleteKeys(ids.flatMap(listWorldKeys));

export const listUnsavedKinds = ({ unsaved, name, isWork }: WorldLabel): readonly SimulationKind[] =>
  unsaved ?? (name === undefined && isWork ? SIMULATION_KINDS : []);

/** Whether an autosave holds anything that no file, link or named save has. */
export const hasUniqueWork = (label: WorldLabel) =>
  label.format > STORAGE_FORMAT ||
  listUnsavedKinds(label).length > 0 ||
  Object.keys(label.drafts ?? {}).length > 0;

/** Reads a world's parts without checking that this release can open them. */
export async function readWorldParts({ id, ticks, links }: WorldLabel): Promise<StoredSource[]> {
  const readPart = async (kind: SimulationKind) => ({
    kind,
    save: (await readValue<Uint8Array | null>(getSaveKey(id, kind))) ?? undefined,
    journal: await readValue<Uint8Array>(getJournalKey(id, kind)),
    tick: ticks?.[kind],
    link: links?.[kind],
  });
  return (await Promise.all(SIMULATION_KINDS.map(readPart))).filter(
    ({ save, journal, link }) => save ?? journal ?? link,
  );
}

export async function readSourcesPerKind(label: WorldLabel): Promise<StoredSource[]> {
  checkFormat(label);
  const sources = await readWorldParts(label);
  if (sources.length === 0) throw new Error("nothing of it was stored");
  return sources;
}

export async function listLessonWorldIds() {
  return new Set((await listLessonRecords()).flatMap((lesson) => Object.values(lesson.worldIds)));
}

/** Deletes closed tabs' autosaves that hold no unique work, except the newest `keptCount`. */
export async function evictRedundantAutosaves(ownId: string, keptCount: number) {
  const [labels, lessonWorldIds, isOpen] = await Promise.all([
    listWorldLabels(),
    listLessonWorldIds(),
    queryOpenRecords(),
  ]);
  const isInUse = (id: string) => id === ownId || lessonWorldIds.has(id) || isOpen?.(id);
  const redundant = labels.filter(
    (label) => label.name === undefined && !hasUniqueWork(label) && !isInUse(label.id),
  );
  const kept = redundant.filter((label) => label.isWork || !isOpen).slice(0, keptCount);
  const evicted = redundant.filter((label) => !kept.includes(label));
  if (evicted.length > 0) await deleteWorlds(evicted.map((label) => label.id));
}
