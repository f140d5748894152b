// A preview of the path that a design walks while hungry, on empty ground.
import { useSignal } from "@preact/signals";
import { arena, type SpeciesDesign } from "orgot";
import { useMemo } from "preact/hooks";

const ASPECT_RATIO = 2.3;

export function TestArena({ design }: { design: SpeciesDesign }) {
  const seed = useSignal(1);
  const usesForageCounter = useSignal(true);
  const { points, turns, distance } = useMemo(
    () => arena(design, seed.value, usesForageCounter.value),
    [JSON.stringify(design.genome), seed.value, usesForageCounter.value],
  );
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const height = Math.max(bottom - top, (right - left) / ASPECT_RATIO, 8) * 1.2;
  const viewBox = [
    (left + right - height * ASPECT_RATIO) / 2,
    (top + bottom - height) / 2,
    height * ASPECT_RATIO,
    height,
  ];
  const [endX, endY] = points.at(-1) ?? [0, 0];
  const summary = `${turns} turns in ${points.length - 1} ticks; it ends ${distance} tiles from the start.`;
  return (
    <section class="arena" aria-label="Test arena">
      <h3>Test arena: its path when hungry</h3>
      <svg viewBox={viewBox.join(" ")} role="img" aria-label={summary}>
        <polyline points={points.join(" ")} />
        <circle r={height / 36} class="start" />
        <circle cx={endX} cy={endY} r={height / 24} fill={design.colour} />
      </svg>
      <p class="note">{summary}</p>
      <div class="row spread">
        <label class="inline">
          <input
            type="checkbox"
            checked={usesForageCounter.value}
            onChange={() => (usesForageCounter.value = !usesForageCounter.value)}
          />
          Straighter as hunger lasts
        </label>
        <button type="button" class="small" data-repeatable onClick={() => (seed.value += 1)}>
          Walk again
        </button>
      </div>
    </section>
  );
}
