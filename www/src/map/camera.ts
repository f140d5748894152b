// The map's camera: pan and zoom through d3-zoom. Map coordinates are in tile widths.
import { signal } from "@preact/signals";
import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Camera } from "orgot";
import { getPageScale } from "../controls/units.ts";
import { isFollowingSelection } from "../planet/selection.ts";
import { activeTool } from "./tools.ts";

/** Scales are in pixels per tile width. */
const DEFAULT_SCALE = 38;
const MAX_SCALE = 120;
const getCloseUpScale = () => Math.round(DEFAULT_SCALE * getPageScale());

export const camera = signal<Camera>({ x: 0, y: 0, scale: DEFAULT_SCALE, width: 1, height: 1 });

let canvasSelection: Selection<HTMLCanvasElement, unknown, null, undefined>;
let mapExtent: [number, number] = [1, 1];

/** With an editing tool, one finger or the main button uses the tool; two fingers or another button pan. */
function isCameraEvent(event: Event): boolean {
  if (event.type === "wheel" || activeTool.value.kind === "inspect") return true;
  return "touches" in event ? (event as TouchEvent).touches.length > 1 : (event as MouseEvent).button !== 0;
}

const zoomBehaviour = zoom<HTMLCanvasElement, unknown>()
  .filter(isCameraEvent)
  .touchable(true)
  .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
    const previous = camera.peek();
    if (
      sourceEvent &&
      transform.k === previous.scale &&
      Math.hypot(transform.x - previous.x, transform.y - previous.y) > 2
    )
      isFollowingSelection.value = false;
    if (transform.x === previous.x && transform.y === previous.y && transform.k === previous.scale) return;
    camera.value = { ...previous, x: transform.x, y: transform.y, scale: transform.k };
  });

export function attachCamera(canvas: HTMLCanvasElement) {
  canvasSelection = select(canvas).call(zoomBehaviour).on("dblclick.zoom", null);
}

function updateZoomLimits() {
  const { width, height } = camera.peek();
  const [mapWidth, mapHeight] = mapExtent;
  const minScale = Math.min(width / (mapWidth + 2), height / (mapHeight + 2), getCloseUpScale());
  zoomBehaviour
    .extent([
      [0, 0],
      [width, height],
    ])
    .scaleExtent([minScale, MAX_SCALE])
    .translateExtent([
      [-5, -3],
      [mapWidth + 5, mapHeight + 3],
    ]);
}

const getMinScale = () => zoomBehaviour.scaleExtent()[0];

export function resizeCamera(width: number, height: number) {
  const viewport = getViewport();
  camera.value = { ...camera.peek(), width, height };
  setViewport(mapExtent, viewport);
}

export type Viewport = { centre: [number, number]; scale?: number };

export function getViewport(): Viewport {
  const { x, y, scale, width, height } = camera.peek();
  // A scale of 0 keeps the whole map in view when the window is resized.
  if (scale === getMinScale()) return { centre: [0, 0], scale: 0 };
  return { centre: [(width / 2 - x) / scale, (height / 2 - y) / scale], scale };
}

/** `size` is the map's extent. The default `scale` shows sprites; a `scale` of 0 shows the whole map. */
export function setViewport(size: [number, number], { centre, scale = getCloseUpScale() }: Viewport) {
  mapExtent = size;
  updateZoomLimits();
  zoomBehaviour.transform(canvasSelection, zoomIdentity.scale(Math.max(scale, getMinScale())));
  const [mapWidth, mapHeight] = size;
  centreCameraOn(scale === 0 ? [mapWidth / 2, mapHeight / 2] : centre);
}

/** Centres on a point given in tile widths. */
export function centreCameraOn([x, y]: [number, number]) {
  zoomBehaviour.translateTo(canvasSelection, x, y);
}

export function zoomBy(factor: number) {
  zoomBehaviour.scaleBy(canvasSelection, factor);
}

export function zoomInToSprites() {
  if (camera.peek().scale < getCloseUpScale() * 0.7)
    zoomBehaviour.scaleTo(canvasSelection, getCloseUpScale());
}

export function toScreenPoint([x, y]: [number, number]): [number, number] {
  const current = camera.peek();
  return [x * current.scale + current.x, y * current.scale + current.y];
}

/** Pans until `point` is in the central half of the canvas, clear of the overlaid controls. */
export function panIntoCentralHalf(point: [number, number]) {
  const { width, height, scale } = camera.peek();
  const [x, y] = toScreenPoint(point);
  const getCorrection = (coordinate: number, size: number) =>
    Math.min(Math.max(coordinate, size * 0.25), size * 0.75) - coordinate;
  zoomBehaviour.translateBy(
    canvasSelection,
    getCorrection(x, width) / scale,
    getCorrection(y, height) / scale,
  );
}
