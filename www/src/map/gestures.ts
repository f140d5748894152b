// Applies the active tool to press, drag and release gestures from any input device.
import { signal } from "@preact/signals";
import {
  type BrushStroke,
  type CommandTarget,
  type DishCommand,
  type DishStroke,
  MapView,
  type Picture,
  type Position,
  type SimulationKind,
} from "orgot";
import { brushChemicals, brushGenesOption, resolveGenesOption, selectDishTile } from "../dish/state.ts";
import { announce, notice, showErrorUnlessCancelled } from "../notices.ts";
import { selectedIndividual, selectedSpecies, selectSubject } from "../planet/selection.ts";
import { planetRoster, speciesByName } from "../planet/state.ts";
import { isDishActive } from "../scenes.ts";
import { sendCommand } from "../simulation/commands.ts";
import { callSimulation } from "../simulation/registry.ts";
import { getRoster } from "../simulation/status.ts";
import { camera, toScreenPoint } from "./camera.ts";
import { cursorTiles, getInterpolationFraction, mapView, requestFrameNow } from "./renderLoop.ts";
import { activeTool, activeToolRadius, addedSpecies } from "./tools.ts";

/** A point on the canvas, and the tile there. */
export type MapPoint = { x: number; y: number; tile: Position };

/** On a larger map a stroke is only previewed until it ends, since reapplying it on each move would lag. */
const MAX_LIVE_STROKE_TILES = 600_000;

/** What the Move tool has picked up. */
export const carriedIndividual = signal<{ target: CommandTarget; from: Position }>();
activeTool.subscribe(() => (carriedIndividual.value = undefined));

const isSameTile = (a?: Position, b?: Position) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

const announceToolUse = (tile?: Position) =>
  announce(`${activeTool.value.label}: done at ${tile?.join(", ")}`);

export function findMapPoint(x: number, y: number): MapPoint | undefined {
  const tile = mapView.pickTile(camera.value, x, y);
  return tile ? { x, y, tile } : undefined;
}

export function getTileMapPoint(tile: Position): MapPoint {
  const [x, y] = toScreenPoint(MapView.getTileCentre(...tile));
  return { x, y, tile };
}

/** Selects the orgot within `searchRadius` tile widths, or else the tile. */
export function selectAtPoint({ x, y, tile }: MapPoint, searchRadius = 0.5): CommandTarget {
  const orgot = mapView.findNearestOrgot(camera.value, x, y, getInterpolationFraction(), searchRadius);
  selectSubject(orgot === undefined ? { tile } : { orgot });
  return orgot === undefined ? { plant: tile } : { orgot };
}

/** An overview frame lists no orgots, so the worker looks up the one on the tile. */
async function selectInOverview(tile: Position) {
  const orgot = await callSimulation("planet", (api) => api.findOrgotOnTile(tile));
  selectSubject(orgot === undefined ? { tile } : { orgot });
}

export function getSpeciesToAdd(): string {
  if (speciesByName.value.has(addedSpecies.value)) return addedSpecies.value;
  const { species } = planetRoster.value;
  return (species.find((entry) => entry.level !== "plant") ?? species[0])?.name ?? "";
}

/** Previews a stroke on the map immediately, and resends it as it grows, with one call in flight. */
class StrokeSender {
  readonly stroke: BrushStroke | DishStroke;
  readonly #kind: SimulationKind;
  readonly #picture: Picture | undefined;
  /** The sequence number of the latest previewed segment. */
  #previewSequence = 0;
  #sentLength = 0;
  #pendingSend: Promise<void> | undefined;
  #error: unknown;
  /** A provisional stroke is previewed, but not sent to the worker. */
  isProvisional: boolean;

  constructor(
    kind: SimulationKind,
    stroke: BrushStroke | DishStroke,
    isProvisional: boolean,
    picture?: Picture,
  ) {
    this.isProvisional = isProvisional;
    this.#kind = kind;
    this.stroke = stroke;
    this.#picture = picture;
    this.#previewAndSend();
  }

  extend(tile: Position) {
    if (isSameTile(tile, this.stroke.path.at(-1))) return;
    this.stroke.path.push(tile);
    this.#previewAndSend();
  }

  #previewAndSend() {
    if (this.#kind === "planet")
      this.#previewSequence = mapView.previewStroke(this.stroke as BrushStroke, this.#picture);
    cursorTiles.value = [...this.stroke.path];
    if (this.isProvisional) return;
    if (getRoster(this.#kind).width * getRoster(this.#kind).height <= MAX_LIVE_STROKE_TILES)
      this.#pendingSend ??= this.#sendPath();
  }

  async #sendPath() {
    do {
      this.#sentLength = this.stroke.path.length;
      const response = callSimulation(this.#kind, (api) =>
        api.updateStroke({ paint: this.stroke } as DishCommand, this.#previewSequence),
      );
      requestFrameNow();
      this.#error = await response.catch((error) => error);
    } while (this.#sentLength < this.stroke.path.length);
    this.#pendingSend = undefined;
  }

  erasePreview() {
    mapView.applyTerrainChanges(undefined, this.#previewSequence);
    cursorTiles.value = [];
  }

  /**
   * Sends the remaining path and the end of the stroke together, so that the next stroke cannot interleave.
   */
  async finish() {
    const finalSend = this.#sentLength < this.stroke.path.length ? this.#sendPath() : this.#pendingSend;
    await Promise.all([
      finalSend,
      callSimulation(this.#kind, (api) => api.endStroke()).catch(showErrorUnlessCancelled),
    ]);
    if (this.#error) return showErrorUnlessCancelled(this.#error);
    notice.value = undefined;
    announceToolUse(this.stroke.path.at(-1));
  }
}

let activeStroke: StrokeSender | undefined;

export function beginGesture(point: MapPoint, { isProvisional = false } = {}) {
  const tool = activeTool.value;
  if (tool.kind === "move") {
    if (carriedIndividual.value) dropCarriedIndividual(point);
    else carriedIndividual.value = { target: selectAtPoint(point), from: point.tile };
  } else if ("inDish" in tool) {
    const { brush } = tool;
    const chemicals = brush === "chemicals" || brush === "spring" ? brushChemicals.value : undefined;
    const genes = brush === "cells" ? resolveGenesOption(brushGenesOption.value) : undefined;
    activeStroke = new StrokeSender(
      "dish",
      { brush, chemicals, genes, radius: activeToolRadius.value, path: [point.tile] },
      isProvisional,
    );
  } else if (tool.kind === "brush") {
    const source = tool.isClone ? selectedIndividual.value : { species: getSpeciesToAdd() };
    if (!source) return void selectAtPoint(point);
    const of = tool.brush === "add" ? source : undefined;
    const addedEntry = speciesByName.value.get(
      "species" in source ? source.species : (selectedSpecies.value ?? ""),
    );
    const stroke = { brush: tool.brush, of, radius: activeToolRadius.value, path: [point.tile] };
    activeStroke = new StrokeSender("planet", stroke, isProvisional, of && addedEntry?.portrait);
  }
}

/** Returns false if the current tool draws no stroke from this press. */
export function beginProvisionalStroke(point: MapPoint): boolean {
  const tool = activeTool.value;
  if (tool.kind !== "brush" || (tool.isClone && !selectedIndividual.value)) return false;
  beginGesture(point, { isProvisional: true });
  return true;
}

export function confirmStroke() {
  if (activeStroke) activeStroke.isProvisional = false;
}

export function discardProvisionalStroke() {
  if (!activeStroke?.isProvisional) return;
  activeStroke.erasePreview();
  activeStroke = undefined;
}

export function continueGesture(point: MapPoint) {
  if (activeStroke) activeStroke.extend(point.tile);
  else if (!isSameTile(cursorTiles.value[0], point.tile)) cursorTiles.value = [point.tile];
}

/** `point` is undefined when the gesture ends off the map or is cancelled. */
export function endGesture(point: MapPoint | undefined, isTap: boolean, searchRadius?: number) {
  const tool = activeTool.value;
  if (activeStroke) {
    void activeStroke.finish();
    activeStroke = undefined;
    cursorTiles.value = cursorTiles.value.slice(-1);
  } else if (!point) {
    return;
  } else if (tool.kind === "inspect" && isTap) {
    if (isDishActive.value) selectDishTile(point.tile);
    else if (mapView.isOverview()) selectInOverview(point.tile).catch(showErrorUnlessCancelled);
    else selectAtPoint(point, searchRadius);
  } else if (tool.kind === "disaster" && isTap) {
    void sendCommand("planet", {
      disaster: { kind: tool.disaster, at: point.tile, radius: activeToolRadius.value },
    }).then((isAccepted) => isAccepted && announceToolUse(point.tile));
  } else if (carriedIndividual.value && !isSameTile(carriedIndividual.value.from, point.tile)) {
    dropCarriedIndividual(point);
  }
}

function dropCarriedIndividual({ tile }: MapPoint) {
  const target = carriedIndividual.value?.target;
  carriedIndividual.value = undefined;
  if (!target) return;
  void sendCommand("planet", { move: { target, to: tile } }).then(
    (isAccepted) => isAccepted && "plant" in target && selectSubject({ tile }),
  );
}
