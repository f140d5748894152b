// The slider on a chart's time axis, which shows the current tick and rewinds when it is dragged.
import { useLayoutEffect, useRef } from "preact/hooks";
import { toRem } from "../controls/units.ts";
import { activeKind, timeUnitLabel } from "../scenes.ts";
import { activeStatus } from "../simulation/status.ts";
import { formatNumber } from "../util/format.ts";
import { rewindTargetTick, rewindToTick } from "./seek.ts";

/** A shorter movement is a tap, which reads the chart. */
const MIN_DRAG_PIXELS = 5;

/** Rewinds on a drag that starts anywhere on the chart under `track`. Returns a function that stops listening. */
function listenForDrags(track: HTMLElement) {
  const [chart, listeners] = [track.parentElement as HTMLElement, new AbortController()];
  let drag: { startX: number; hasBegun: boolean } | undefined;
  function beginDrag({ button, clientX, pointerId }: PointerEvent) {
    if (button !== 0) return;
    drag = { startX: clientX, hasBegun: false };
    chart.setPointerCapture(pointerId);
  }
  function continueDrag({ clientX, type }: PointerEvent) {
    if (!drag) return;
    drag.hasBegun ||= Math.abs(clientX - drag.startX) >= MIN_DRAG_PIXELS;
    const { left, width } = track.getBoundingClientRect();
    const tick = (Number(track.dataset.extent) * (clientX - left)) / width;
    if (drag.hasBegun) void rewindToTick(activeKind.value, tick, { isDragging: type === "pointermove" });
  }
  chart.addEventListener("pointerdown", beginDrag, listeners);
  for (const type of ["pointermove", "pointerup"] as const)
    chart.addEventListener(type, continueDrag, listeners);
  chart.addEventListener("lostpointercapture", () => (drag = undefined), listeners);
  return () => listeners.abort();
}

export function Scrubber({ axis: [extent, left, right] }: { axis: [number, number, number] }) {
  const { tick, times } = activeStatus.value;
  const shownTick = rewindTargetTick.value ?? tick;
  const track = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => listenForDrags(track.current as HTMLElement), []);
  function onKeyDown(event: KeyboardEvent) {
    const pageTickCount = Math.ceil(times.end / 20);
    const targetTick = {
      ArrowLeft: shownTick - 1,
      ArrowRight: shownTick + 1,
      ArrowDown: shownTick - 10,
      ArrowUp: shownTick + 10,
      PageDown: shownTick - pageTickCount,
      PageUp: shownTick + pageTickCount,
      Home: 0,
      End: times.end,
    }[event.key];
    if (targetTick === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    void rewindToTick(activeKind.value, targetTick, { isDragging: event.repeat });
  }
  return (
    <div ref={track} class="scrubber" data-extent={extent} style={{ left: toRem(left), right: toRem(right) }}>
      <div
        role="slider"
        tabIndex={0}
        title="Drag to rewind"
        aria-label="Time"
        aria-valuemin={times.earliest}
        aria-valuemax={times.end}
        aria-valuenow={shownTick}
        aria-valuetext={`${timeUnitLabel.value} ${formatNumber(shownTick)} of ${formatNumber(times.end)}`}
        style={{ left: `${Math.min(100, (100 * shownTick) / extent)}%` }}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
