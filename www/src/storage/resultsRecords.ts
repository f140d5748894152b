// Stored results. Each run and each pooled file has a key of its own, so adding one rewrites no other.
import { type Experiment, Results } from "orgot";
import {
  checkFormat,
  createId,
  deleteKeys,
  listRecords,
  queueWrite,
  readEntries,
  readValue,
  STORAGE_FORMAT,
} from "./database.ts";

/** The seeds and treatments that the latest job was to run. */
export type RunPlan = { firstSeed: number; seedCount: number; armCount: number };

export type ResultsRecord = {
  format: number;
  id: string;
  time: number;
  name: string;
  protocol: string;
  runCount: number;
  /** The experiment that made the results, with its scenario, if that is known. */
  experiment?: Experiment;
  plan?: RunPlan;
};

/** CSV text. Only a pooled file has a `fileName`. */
export type ResultsPart = { csv: string; fileName?: string };

/** A record with its rows loaded. `parts` is keyed by part id, the last segment of a part's storage key. */
export type ResultSet = { record: ResultsRecord; results: Results; parts: Map<string, ResultsPart> };

export const getResultsKey = (id: string) => `results/${id}`;
export const getPartPrefix = (id: string) => `rows/${id}/`;

export const listResultsRecords = () => listRecords<ResultsRecord>("results/");

export function createResultSet(name: string, protocol: string): ResultSet {
  const record = { format: STORAGE_FORMAT, id: createId(), time: Date.now(), name, protocol, runCount: 0 };
  return { record, results: new Results(), parts: new Map() };
}

export async function readResultSet(id: string): Promise<ResultSet | undefined> {
  const record = await readValue<ResultsRecord>(getResultsKey(id));
  if (!record) return undefined;
  checkFormat(record);
  const set: ResultSet = { record, results: new Results(), parts: new Map() };
  const prefix = getPartPrefix(id);
  for (const [key, part] of await readEntries<ResultsPart>(prefix)) {
    set.results.add(part.csv);
    set.parts.set(key.slice(prefix.length), part);
  }
  return set;
}

export function updateResultsRecord(set: ResultSet, change: Partial<ResultsRecord> = {}) {
  set.record = { ...set.record, ...change, time: Date.now(), runCount: set.results.getSummary()?.runs ?? 0 };
  const key = getResultsKey(set.record.id);
  queueWrite(key, [[key, set.record]]);
}

/** Adds rows and stores them. Returns the number of rows that `set` had already. */
export function addResultsPart(set: ResultSet, partId: string, part: ResultsPart) {
  const repeatedRowCount = set.results.add(part.csv);
  set.parts.set(partId, part);
  queueWrite(getResultsKey(set.record.id), [[getPartPrefix(set.record.id) + partId, part]]);
  return repeatedRowCount;
}

export function removeResultsPart(set: ResultSet, partId: string) {
  set.parts.delete(partId);
  set.results = new Results();
  for (const { csv } of set.parts.values()) set.results.add(csv);
  queueWrite(getResultsKey(set.record.id), [[getPartPrefix(set.record.id) + partId, undefined]]);
  updateResultsRecord(set);
}

export async function deleteResults(id: string) {
  const partKeys = (await readEntries(getPartPrefix(id))).map(([key]) => key);
  await deleteKeys([getResultsKey(id), ...partKeys]);
}

export const getRunId = ({ firstSeed, armCount }: RunPlan, runIndex: number) =>
  `run-${firstSeed + Math.floor(runIndex / armCount)}-${runIndex % armCount}`;

/** The indices of the planned runs that are not in `set`. */
export function listMissingRuns(set: ResultSet | undefined, plan = set?.record.plan): number[] {
  if (!plan) return [];
  const indices = Array.from({ length: plan.seedCount * plan.armCount }, (_, index) => index);
  return indices.filter((index) => !set?.parts.has(getRunId(plan, index)));
}
