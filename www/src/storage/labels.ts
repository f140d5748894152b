// Builds the label and the thumbnail under which the active simulation is stored.
import { activeScene, isDishActive, timeUnitLabel } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { activeRoster } from "../simulation/status.ts";
import { formatNumber } from "../util/format.ts";
import { STORAGE_FORMAT } from "./database.ts";
import type { WorldLabel } from "./worldRecords.ts";

const THUMBNAIL_SIZE = { width: 192, height: 120 };

/** Returns a JPEG data URL of the whole planet, or of the middle of the dish's viewport. */
export function drawThumbnail(): string | undefined {
  const source = document.getElementById(isDishActive.value ? "map" : "minimap") as HTMLCanvasElement | null;
  if (!source?.width || !source.height) return undefined;
  const canvas = Object.assign(document.createElement("canvas"), THUMBNAIL_SIZE);
  const scale = Math.max(canvas.width / source.width, canvas.height / source.height);
  const [width, height] = [scale * source.width, scale * source.height];
  const corner = [(canvas.width - width) / 2, (canvas.height - height) / 2] as const;
  canvas.getContext("2d")?.drawImage(source, ...corner, width, height);
  return canvas.toDataURL("image/jpeg", 0.8);
}

export function createWorldLabel(id: string, tick: number): WorldLabel {
  const { seed, width, height } = activeRoster.value;
  const about = `${timeUnitLabel.value} ${formatNumber(tick)} · seed ${seed} · ${width}×${height}`;
  const viewState = { scene: activeScene.value, running: isRunning.value };
  return { format: STORAGE_FORMAT, id, time: Date.now(), about, isWork: true, ...viewState };
}
