// Fetches frames from the active worker, with one request in flight, and draws them. It is idle between changes.
import { batch, effect, signal } from "@preact/signals";
import { transfer } from "comlink";
import { type DishQuery, MapView, type Position, type Query, type SimulationKind } from "orgot";
import { figureRequests } from "../charts/figure.ts";
import { toRem } from "../controls/units.ts";
import { resetViewState } from "../controls/viewState.ts";
import {
  dishLegends,
  dishOverlay,
  dishReport,
  dishRoster,
  dishStatus,
  selectedDishTile,
} from "../dish/state.ts";
import { microbeReport, patchAtlas } from "../microbes/state.ts";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { isFollowingSelection, selectedSubject, selectionReport } from "../planet/selection.ts";
import { planetOverlay, planetRoster, planetStatus } from "../planet/state.ts";
import { activeKind, activeScene, isDishActive, showsMap } from "../scenes.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { DEFAULT_SPEED, isRunning, ticksPerSecond } from "../simulation/playback.ts";
import { activeClient, callSimulation, changeCount } from "../simulation/registry.ts";
import { editRevision } from "../simulation/status.ts";
import {
  camera,
  centreCameraOn,
  getViewport,
  setViewport,
  type Viewport,
  zoomInToSprites,
} from "./camera.ts";
import { activeToolRadius, INSPECT_TOOL, selectTool } from "./tools.ts";

/** Above this many ticks per second, movement is not interpolated and nights do not dim the map. */
const MAX_ANIMATED_SPEED = 15;
/** The speed, in ticks per second, at which a single step is animated. */
const STEP_ANIMATION_SPEED = 5;
/** Up to this many ticks per second, the panels and the charts are refreshed on every change. */
const MAX_LIVE_PANEL_SPEED = 8;
/** At higher speeds, they are refreshed at this interval. */
const PANEL_INTERVAL_MS = 200;
const DEFAULT_DISH_SPEED = 30;
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

/** The tile under the pointer or the keyboard cursor, or the path of the stroke in progress. */
export const cursorTiles = signal<Position[]>([]);

/** The renderer of the active simulation's map. */
export let mapView: MapView;
let canvases: { map: HTMLCanvasElement; minimap: HTMLCanvasElement };
/** Transferred to the worker and back with each frame. */
let frameBuffer = new ArrayBuffer(0);

/** What is out of date. `frame` and `panels` need a request to the worker; `map` and `minimap` need a redraw. */
const dirtyFlags = { frame: false, panels: false, map: false, minimap: false };
/** In the state `fetchingThenUrgent`, the next request is sent as soon as the reply arrives. */
let fetchState: "idle" | "fetching" | "fetchingThenUrgent" = "idle";
let isAnimationFrameRequested = false;
let panelRefreshTime = 0;
/** The animation of movement from the tick before `tick` to `tick`. */
let interpolation = { tick: -1, startTime: 0, durationMs: 0 };
let centresOnNextReport = false;

/** Returns how far orgots have moved from their previous tiles to their current ones, from 0 to 1. */
export const getInterpolationFraction = () =>
  Math.min(1, (performance.now() - interpolation.startTime) / (interpolation.durationMs || 1e-9));

/** Moves the camera to the selected subject when its next report arrives. */
export function centreOnNextSelection() {
  centresOnNextReport = true;
}

/** On the next animation frame, fetches and redraws whatever is out of date. */
function scheduleUpdate({ redraws = true } = {}) {
  dirtyFlags.map ||= redraws;
  if (isAnimationFrameRequested) return;
  isAnimationFrameRequested = true;
  requestAnimationFrame(() => {
    isAnimationFrameRequested = false;
    void fetchFrame();
    if (dirtyFlags.map) redrawNow();
  });
}

/** Requests a frame without waiting for an animation frame, so that it directly follows a click or a command. */
export function requestFrameNow() {
  dirtyFlags.frame = true;
  if (fetchState === "idle") void fetchFrame();
  else fetchState = "fetchingThenUrgent";
}

async function fetchFrame() {
  if (!dirtyFlags.frame || fetchState !== "idle") return;
  const includesPanels =
    dirtyFlags.panels || (isRunning.value && performance.now() - panelRefreshTime > PANEL_INTERVAL_MS);
  [dirtyFlags.frame, dirtyFlags.panels, fetchState] = [false, false, "fetching"];
  const requests = includesPanels ? figureRequests.value.filter(({ kind }) => kind === activeKind.value) : [];
  const queries = requests.map(({ query }) => query);
  try {
    const { frame, figures } = await (isDishActive.value
      ? fetchDishFrame(mapView, includesPanels, queries as DishQuery[])
      : fetchPlanetFrame(mapView, includesPanels, queries as Query[]));
    frameBuffer = frame.buffer as ArrayBuffer;
    if (includesPanels) panelRefreshTime = performance.now();
    for (const [index, bytes] of figures.entries()) requests[index]?.deliver(bytes);
  } catch (error) {
    frameBuffer = new ArrayBuffer(0);
    showErrorUnlessCancelled(error);
  }
  finishFetch();
}

function finishFetch() {
  const isUrgent = fetchState === "fetchingThenUrgent";
  fetchState = "idle";
  if (isUrgent) void fetchFrame();
  scheduleUpdate();
}

// The next two functions take `view` as a parameter, because `mapView` may change while they await the worker.

async function fetchPlanetFrame(view: MapView, includesPanels: boolean, figureQueries: Query[]) {
  const subject = selectedSubject.value;
  const request = {
    camera: camera.value,
    overlay: planetOverlay.value,
    figureQueries,
    subject: includesPanels ? subject : undefined,
    includesMicrobes: includesPanels && activeScene.value === "Microbes",
  };
  const update = await callSimulation("planet", (api) =>
    api.getFrame(request, transfer(frameBuffer, [frameBuffer])),
  );
  view.applyTerrainChanges(update.landscape, update.lastPreviewId);
  dirtyFlags.minimap ||= update.landscape !== undefined;
  view.setFrame(update.frame);
  startInterpolation(update.status.tick);
  const hasReport = includesPanels && subject === selectedSubject.value;
  batch(() => {
    if (update.roster) planetRoster.value = update.roster;
    if (update.isEdited) editRevision.value += 1;
    if (includesPanels || update.isEdited || update.roster) planetStatus.value = update.status;
    if (update.microbes) microbeReport.value = update.microbes;
    if (update.atlas) patchAtlas.value = update.atlas;
    if (hasReport) selectionReport.value = update.report;
  });
  if (hasReport) centreOnSelectionIfRequested();
  return update;
}

async function fetchDishFrame(view: MapView, includesPanels: boolean, figureQueries: DishQuery[]) {
  const tile = selectedDishTile.value;
  const request = { camera: camera.value, overlay: dishOverlay.value, figureQueries, includesPanels, tile };
  const update = await callSimulation("dish", (api) =>
    api.getFrame(request, transfer(frameBuffer, [frameBuffer])),
  );
  view.setFrame(update.frame);
  batch(() => {
    dishStatus.value = update.status;
    if (!update.panels) return;
    [dishRoster.value, dishLegends.value] = [update.panels.roster, update.panels.legends];
    if (tile === selectedDishTile.value) dishReport.value = update.panels.report;
  });
  return update;
}

function startInterpolation(tick: number) {
  if (tick === interpolation.tick) return;
  const speed = isRunning.value ? ticksPerSecond.value : STEP_ANIMATION_SPEED;
  const isAnimated =
    tick === interpolation.tick + 1 && speed <= MAX_ANIMATED_SPEED && !reducedMotionQuery.matches;
  interpolation = { tick, startTime: performance.now(), durationMs: isAnimated ? 1000 / speed : 0 };
}

function centreOnSelectionIfRequested() {
  const report = selectionReport.value;
  const tile = report?.kind === "orgot" ? report.position : report?.kind === "species" && report.place;
  if (centresOnNextReport && tile) {
    zoomInToSprites();
    centreCameraOn(MapView.getTileCentre(...tile));
  }
  centresOnNextReport = false;
}

/** Draws the latest frame. A resize clears the canvas, so it calls this without waiting for an animation frame. */
export function redrawNow() {
  dirtyFlags.map = false;
  if (!showsMap.value) return;
  const [report, subject] = isDishActive.value ? [] : [selectionReport.value, selectedSubject.value];
  const fraction = getInterpolationFraction();
  const orgotId = subject && "orgot" in subject ? subject.orgot : undefined;
  const orgotPoint = orgotId === undefined ? null : mapView.findOrgotPosition(orgotId, fraction);
  const reportedTile = report && "position" in report ? report.position : undefined;
  const selectedTile = subject && "tile" in subject ? subject.tile : reportedTile;
  if (isFollowingSelection.value && report?.kind === "orgot")
    centreCameraOn(orgotPoint ?? MapView.getTileCentre(...report.position));

  const isUnfinished = mapView.draw(canvases.map, {
    camera: camera.value,
    pixel_ratio: canvases.map.width / camera.value.width,
    step_progress: fraction,
    dims_nights:
      !reducedMotionQuery.matches && (!isRunning.value || ticksPerSecond.value <= MAX_ANIMATED_SPEED),
    selected_orgot: orgotId,
    selected_tile: isDishActive.value ? selectedDishTile.value : selectedTile,
    cursor: cursorTiles.value,
    cursor_radius: activeToolRadius.value,
  });
  if (dirtyFlags.minimap) mapView.drawMinimap(canvases.minimap, camera.value);
  dirtyFlags.minimap = false;
  if (isUnfinished || fraction < 1) scheduleUpdate();
}

/** What the planet and the dish each keep while the other is on screen. */
type MapState = { client: SimulationClient; view: MapView; viewport: Viewport; speed: number };
const mapStates: Partial<Record<SimulationKind, MapState>> = {};
let activeMapState: MapState | undefined;

/** Returns a renderer and the initial viewport for `client`. For a planet, it also resizes the minimap. */
function createMapView({ initialState, source }: SimulationClient): Pick<MapState, "view" | "viewport"> {
  if (initialState.kind === "dish") {
    const { width, height } = initialState.roster;
    return {
      view: MapView.forDish(width, height),
      viewport: { centre: MapView.getTileCentre(width >> 1, height >> 1), scale: 0 },
    };
  }
  const view = new MapView(initialState.landscape);
  const { minimap } = canvases;
  const [width, height] = view.getExtent();
  const scale = 320 / Math.max(width, height * 1.3);
  Object.assign(minimap, { width: Math.max(width * scale, 24), height: Math.max(height * scale, 24) });
  minimap.style.width = toRem(minimap.width / 2.2);
  return {
    view,
    viewport: {
      centre: MapView.getTileCentre(...initialState.startTile),
      scale: source.showsWholeMap ? 0 : undefined,
    },
  };
}

/** Stores the viewport and the speed of the simulation on screen, and restores or creates those of `client`. */
function switchMapTo(client: SimulationClient) {
  const { kind } = client;
  if (activeMapState) Object.assign(activeMapState, { viewport: getViewport(), speed: ticksPerSecond.value });
  if (activeMapState && activeMapState.client.kind !== kind) {
    selectTool(INSPECT_TOOL);
    notice.value = undefined;
  }
  let mapState = mapStates[kind];
  if (mapState?.client !== client) {
    if (mapState) {
      mapState.view.free();
      resetViewState(kind);
      selectTool(INSPECT_TOOL);
    }
    // The first planet keeps the speed that was set before the map was mounted.
    const speed = kind === "dish" ? DEFAULT_DISH_SPEED : mapState ? DEFAULT_SPEED : ticksPerSecond.value;
    mapState = { client, speed, ...createMapView(client) };
    mapStates[kind] = mapState;
  }
  activeMapState = mapState;
  [mapView, cursorTiles.value, ticksPerSecond.value] = [mapState.view, [], mapState.speed];
  setViewport(mapView.getExtent(), mapState.viewport);
}

/** Calls `markDirty` and schedules an update, now and whenever one of `signals` changes. Returns a disposer. */
function invalidateOn(signals: { value: unknown }[], markDirty: () => void, { redraws = true } = {}) {
  return effect(() => {
    for (const dependency of signals) dependency.value;
    markDirty();
    scheduleUpdate({ redraws });
  });
}

/** Starts drawing the active simulation on these canvases. Returns a function that stops it. */
export function startRenderLoop(map: HTMLCanvasElement, minimap: HTMLCanvasElement): () => void {
  canvases = { map, minimap };
  const disposers = [
    activeClient.subscribe((client) => client && switchMapTo(client)),
    invalidateOn([activeClient, camera], () => Object.assign(dirtyFlags, { frame: true, minimap: true })),
    invalidateOn(
      [changeCount],
      () => {
        dirtyFlags.frame = true;
        dirtyFlags.panels ||= !isRunning.peek() || ticksPerSecond.peek() <= MAX_LIVE_PANEL_SPEED;
      },
      { redraws: false },
    ),
    invalidateOn(
      [
        activeClient,
        selectedSubject,
        figureRequests,
        isRunning,
        planetOverlay,
        activeScene,
        dishOverlay,
        selectedDishTile,
      ],
      () => {
        dirtyFlags.panels = true;
        // Deferred, so that this effect does not subscribe to every signal that a request reads.
        queueMicrotask(requestFrameNow);
      },
    ),
    invalidateOn([cursorTiles, activeToolRadius, isFollowingSelection, selectedDishTile], () => {}),
  ];
  return () => {
    for (const dispose of disposers) dispose();
  };
}
