// Renders the core's vector portrait of an organism as SVG.
import type { Picture } from "orgot";
import { toRem } from "./units.ts";

/** Hidden from screen readers, since a name is always next to it. */
export function Portrait({ picture, size }: { picture: Picture; size: number }) {
  const halfSize = 1.02 / picture.scale;
  return (
    <svg
      class="portrait"
      style={{ width: toRem(size), height: toRem(size) }}
      viewBox={`${-halfSize} ${-halfSize} ${2 * halfSize} ${2 * halfSize}`}
      aria-hidden="true"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      {picture.shapes.map(({ d, fill, stroke, width, opacity }) => (
        <path d={d} fill={fill ?? "none"} stroke={stroke ?? "none"} stroke-width={width} opacity={opacity} />
      ))}
    </svg>
  );
}
