// Translates the map's pointer and keyboard events into gestures.
import type { Position } from "orgot";
import { MapView } from "orgot";
import { selectDishTile } from "../dish/state.ts";
import { announce, notice } from "../notices.ts";
import { isFollowingSelection, selectSubject } from "../planet/selection.ts";
import { isDishActive } from "../scenes.ts";
import { activeRoster } from "../simulation/status.ts";
import { camera, panIntoCentralHalf, zoomBy, zoomInToSprites } from "./camera.ts";
import {
  beginGesture,
  beginProvisionalStroke,
  carriedIndividual,
  confirmStroke,
  continueGesture,
  discardProvisionalStroke,
  endGesture,
  findMapPoint,
  getTileMapPoint,
  type MapPoint,
  selectAtPoint,
} from "./gestures.ts";
import { cursorTiles, getInterpolationFraction, mapView } from "./renderLoop.ts";
import { announceTile } from "./selectionSummary.ts";
import { activeTool, INSPECT_TOOL, selectTool } from "./tools.ts";

/** A press that moves less than this many pixels is a tap. */
const MAX_TAP_PIXELS = 8;
/**
 * A touch is provisional until it lifts, or has moved and is this old. A second finger that lands before
 * then makes it a pan or a pinch, and the tool has no effect.
 */
const PROVISIONAL_MS = 600;
/** The selection radius of a touch, which is less precise than a mouse. */
const TOUCH_RADIUS_PIXELS = 24;

/** The pointer that is down. `pendingStart` is where its gesture will begin, if it has not begun yet. */
let activePointer:
  | { id: number; x: number; y: number; time: number; hasMoved: boolean; pendingStart?: MapPoint }
  | undefined;

function getEventMapPoint(event: PointerEvent, canvas: Element) {
  const box = canvas.getBoundingClientRect();
  return findMapPoint(event.clientX - box.left, event.clientY - box.top);
}

function confirmGesture() {
  confirmStroke();
  if (activePointer?.pendingStart) beginGesture(activePointer.pendingStart);
  if (activePointer) activePointer.pendingStart = undefined;
}

function cancelGesture() {
  activePointer = undefined;
  discardProvisionalStroke();
  endGesture(undefined, false);
}

export const mapPointerHandlers = {
  onPointerDown(event: PointerEvent) {
    if (activePointer || event.button !== 0 || !event.isPrimary) return cancelGesture();
    const canvas = event.currentTarget as HTMLCanvasElement;
    canvas.setPointerCapture(event.pointerId);
    const pendingStart = getEventMapPoint(event, canvas);
    const { pointerId: id, clientX: x, clientY: y, timeStamp: time } = event;
    activePointer = { id, x, y, time, hasMoved: false, pendingStart };
    if (event.pointerType !== "touch") return confirmGesture();
    if (pendingStart && beginProvisionalStroke(pendingStart)) activePointer.pendingStart = undefined;
  },

  onPointerMove(event: PointerEvent) {
    if (activePointer && event.pointerId !== activePointer.id) return;
    if (activePointer)
      activePointer.hasMoved ||=
        Math.hypot(event.clientX - activePointer.x, event.clientY - activePointer.y) > MAX_TAP_PIXELS;
    if (activePointer?.hasMoved && event.timeStamp - activePointer.time > PROVISIONAL_MS) confirmGesture();
    if (activeTool.value.kind === "inspect") return;
    for (const sample of [...(event.getCoalescedEvents?.() ?? []), event]) {
      const point = getEventMapPoint(sample, event.currentTarget as Element);
      if (point) continueGesture(point);
    }
  },

  onPointerUp(event: PointerEvent) {
    if (event.pointerId !== activePointer?.id) return;
    confirmGesture();
    const searchRadius =
      event.pointerType === "touch" ? Math.max(0.5, TOUCH_RADIUS_PIXELS / camera.value.scale) : 0.5;
    endGesture(
      getEventMapPoint(event, event.currentTarget as Element),
      !activePointer.hasMoved,
      searchRadius,
    );
    activePointer = undefined;
  },

  onPointerCancel: cancelGesture,

  onPointerLeave() {
    if (!activePointer) cursorTiles.value = [];
  },

  onContextMenu: (event: Event) => event.preventDefault(),
};

const ARROW_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Whether Shift and the arrows are drawing a stroke. */
let isKeyboardStrokeActive = false;

/** Returns the cursor's point if it is in view, or else the centre of the canvas. */
function getKeyboardPoint(): MapPoint {
  const { width, height } = camera.value;
  const cursorTile = cursorTiles.value.at(-1);
  const point = cursorTile && getTileMapPoint(cursorTile);
  if (point && point.x >= 0 && point.x <= width && point.y >= 0 && point.y <= height) return point;
  return findMapPoint(width / 2, height / 2) ?? getTileMapPoint([0, 0]);
}

function moveCursor([dx, dy]: [number, number], isPainting: boolean) {
  const start = getKeyboardPoint();
  if (isPainting && !isKeyboardStrokeActive && activeTool.value.kind === "brush") {
    isKeyboardStrokeActive = true;
    beginGesture(start);
  }
  const stride = Math.max(1, Math.round(20 / camera.value.scale));
  const clampToMap = (coordinate: number, size: number) => Math.min(Math.max(coordinate, 0), size - 1);
  const [startX, startY] = start.tile;
  const tile: Position = [
    clampToMap(startX + dx * stride, activeRoster.value.width),
    clampToMap(startY + dy * stride, activeRoster.value.height),
  ];
  isFollowingSelection.value = false;
  panIntoCentralHalf(MapView.getTileCentre(...tile));
  continueGesture(getTileMapPoint(tile));
  announceTile(tile);
}

function selectNearestOrgot() {
  const point = getKeyboardPoint();
  if (
    mapView.findNearestOrgot(camera.value, point.x, point.y, getInterpolationFraction(), 1000) !== undefined
  )
    return void selectAtPoint(point, 1000);
  zoomInToSprites();
  notice.value = { text: "No orgot is in view. Move the map, and press N again." };
}

function deselectTool() {
  announce(`Put down ${activeTool.value.label}`);
  selectTool(INSPECT_TOOL);
}

function endKeyboardStroke() {
  if (isKeyboardStrokeActive) endGesture(undefined, false);
  isKeyboardStrokeActive = false;
}

export const mapKeyHandlers = {
  onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = ARROW_DIRECTIONS[event.key];
    if (direction) {
      moveCursor(direction, event.shiftKey);
    } else if (event.key === "Enter" && !isKeyboardStrokeActive) {
      const point = getKeyboardPoint();
      continueGesture(point);
      beginGesture(point);
      endGesture(point, true);
    } else if (event.key.toLowerCase() === "n" && !isDishActive.value) {
      selectNearestOrgot();
    } else if ("+=-".includes(event.key)) {
      zoomBy(event.key === "-" ? 1 / 1.5 : 1.5);
    } else if (event.key === "Escape") {
      endKeyboardStroke();
      if (carriedIndividual.value) carriedIndividual.value = undefined;
      else if (activeTool.value === INSPECT_TOOL)
        (isDishActive.value ? selectDishTile : selectSubject)(undefined);
      else deselectTool();
    } else {
      return;
    }
    event.preventDefault();
  },

  onKeyUp(event: KeyboardEvent) {
    if (event.key === "Shift") endKeyboardStroke();
  },

  onBlur: endKeyboardStroke,
};
