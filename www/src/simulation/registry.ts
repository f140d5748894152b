// The open planet and dish: opening, calling and pacing them, and restarting one whose worker fails.
import { batch, computed, effect, signal } from "@preact/signals";
import type { SimulationKind } from "orgot";
import { dishRoster, dishStatus, selectDishTile } from "../dish/state.ts";
import { notice, showError, showErrorUnlessCancelled } from "../notices.ts";
import { selectSubject } from "../planet/selection.ts";
import { planetRoster, planetStatus } from "../planet/state.ts";
import { activeKind, activeScene, isDishActive } from "../scenes.ts";
import { CancelledError } from "../util/errors.ts";
import { formatNumber } from "../util/format.ts";
import type { ProgressOptions } from "../util/progress.ts";
import type { HaltReason, SimulationSource } from "../worker/protocol.ts";
import { type SimulationApi, SimulationClient } from "./client.ts";
import { isRunning, ticksPerSecond } from "./playback.ts";
import { editRevision } from "./status.ts";

export const planetClient = signal<SimulationClient>();
export const dishClient = signal<SimulationClient>();
const clientSignals = { planet: planetClient, dish: dishClient };

/** The client of the simulation on screen, which is the only one that runs. */
export const activeClient = computed(() => clientSignals[activeKind.value].value);
/** Increases whenever a worker has something new to show. */
export const changeCount = signal(0);
/** The reason why a simulation last paused by itself. */
export const lastHalt = signal<HaltReason>();

export const listClients = () =>
  [planetClient.peek(), dishClient.peek()].filter((client) => client !== undefined);

/** Throws `CancelledError` if no simulation of this `kind` is open. */
export function getClient(kind: SimulationKind): SimulationClient {
  const client = clientSignals[kind].peek();
  if (!client) throw new CancelledError();
  return client;
}

/** Calls the worker of the open simulation of this `kind`. */
export async function callSimulation<Kind extends SimulationKind, T>(
  kind: Kind,
  request: (api: SimulationApi<Kind>) => Promise<T>,
): Promise<T> {
  // `getClient(kind)` has a worker of this kind, which the type of `call` does not record.
  return getClient(kind).call(request as (api: unknown) => Promise<T>);
}

/** Makes `client` the open simulation of its kind, and terminates the one that it replaces. */
function installClient(client: SimulationClient) {
  client.onFailure = (message) => void restartClient(client, message);
  client.addEventListener((event) => {
    if (event.type !== "changed" && event.type !== "halted") return;
    client.hasChangedSinceLastSave = true;
    changeCount.value += 1;
    if (event.type === "halted") lastHalt.value = event.reason;
  });
  const { initialState } = client;
  clientSignals[client.kind].value?.terminate();
  clientSignals[client.kind].value = client;
  if (initialState.kind === "dish") {
    selectDishTile(undefined);
    [dishRoster.value, dishStatus.value] = [initialState.roster, initialState.status];
  } else {
    selectSubject(undefined);
    [planetRoster.value, planetStatus.value] = [initialState.roster, initialState.status];
  }
  editRevision.value += 1;
}

function closeDish() {
  dishClient.value?.terminate();
  [dishClient.value, dishRoster.value, dishStatus.value] = [undefined, undefined, undefined];
}

type OpenOptions = Partial<ProgressOptions> & {
  startsRunning: boolean;
  /** Runs when the new simulations are ready and the current ones are still intact. It may throw. */
  beforeInstall?: (kinds: SimulationKind[]) => Promise<void>;
  /** Runs in the signal batch that installs the new simulations. */
  afterInstall?: (kinds: SimulationKind[]) => void;
};

/**
 * Opens a planet, a dish or both, and shows the first. Replacing the planet also closes the current dish.
 * Each source opens on a new worker, so a failure or a cancellation leaves the current simulations untouched.
 */
export async function openSimulations(sources: SimulationSource[], options: OpenOptions) {
  const clients: SimulationClient[] = [];
  const getKinds = () => clients.map(({ kind }) => kind);
  try {
    for (const source of sources) clients.push(await SimulationClient.open(source, options));
    if (options.signal?.aborted) throw new CancelledError();
    await options.beforeInstall?.(getKinds());
  } catch (error) {
    for (const client of clients) client.terminate();
    throw error;
  }
  batch(() => {
    if (planetClient.value && getKinds().includes("planet")) closeDish();
    for (const client of clients) {
      client.wasRunning = options.startsRunning;
      installClient(client);
    }
    if (clients[0]?.kind === "dish") activeScene.value = "Dish";
    else if (isDishActive.value) activeScene.value = "Planet";
    isRunning.value = options.startsRunning;
    options.afterInstall?.(getKinds());
  });
}

/** Replaces `failedClient` with a client opened from the newest of its stored states that still opens. */
async function restartClient(failedClient: SimulationClient, cause = "no cause was given") {
  if (failedClient.isTerminated) return;
  failedClient.terminate();
  isRunning.value = false;
  const failure = `The simulation failed (${cause.replace(/^Uncaught (RuntimeError: )?/, "")})`;
  notice.value = { text: `${failure}, and is restarting…`, error: true };
  const { kind, checkpoint } = failedClient;
  const { save, journal, tick } = checkpoint;
  const newestSource = { kind, save, journal, tick, isUnsaved: true };
  for (const source of [newestSource, save && { kind, save, isUnsaved: true }, failedClient.source]) {
    const client = source && (await SimulationClient.open(source).catch(() => undefined));
    if (!client) continue;
    if (clientSignals[kind].value !== failedClient) return client.terminate();
    client.isRolledBack = source !== newestSource;
    batch(() => installClient(client));
    const text = `${failure}, so it went back to its checkpoint at tick ${formatNumber(client.initialState.status.tick)}.`;
    notice.value = { text, error: true };
    return;
  }
  showError(`${failure}, and could not be restarted`);
}

// Runs the active simulation at the chosen speed, and pauses the other. Each resumes as it was left.
let previousActiveClient: SimulationClient | undefined;
effect(() => {
  const active = activeClient.value;
  if (active !== previousActiveClient) isRunning.value = active?.wasRunning ?? false;
  previousActiveClient = active;
  if (active) active.wasRunning = isRunning.value;
  for (const client of [planetClient.value, dishClient.value]) {
    const speed = isRunning.value && client === active ? ticksPerSecond.value : 0;
    client?.call((api) => api.setSpeed(speed)).catch(showErrorUnlessCancelled);
  }
});
