// Draws a figure on a canvas, and shows its values by pointer or arrow keys.
import { useSignal } from "@preact/signals";
import type { Hotspot, Readout, RelativeLength } from "orgot";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { observeCanvasSize } from "../controls/canvasSize.ts";
import { Portrait } from "../controls/Portrait.tsx";
import { getPageScale, toRem } from "../controls/units.ts";
import { Scrubber } from "../time/Scrubber.tsx";
import type { Figure } from "./figure.ts";
import { SpeciesContext } from "./speciesContext.ts";

/** The number of arrow key presses that cross a chart. */
const KEYBOARD_STEP_COUNT = 40;
const MAX_TOOLTIP_VALUES = 14;

const toCssLength = ([fraction, pixels]: RelativeLength) => `calc(${100 * fraction}% + ${toRem(pixels)})`;

function SpeciesHotspot({ species, x, y, radius }: Hotspot) {
  const speciesProvider = useContext(SpeciesContext);
  const picture = speciesProvider.getPortrait(species);
  const size = 2 * radius + 2;
  return (
    <button
      type="button"
      class="hotspot"
      aria-label={species}
      aria-current={species === speciesProvider.selectedName.value}
      style={{ left: toCssLength(x), top: toCssLength(y), width: toRem(size), height: toRem(size) }}
      onClick={() => speciesProvider.select(species)}
    >
      {picture && <Portrait picture={picture} size={size - 4} />}
    </button>
  );
}

function ChartTooltip({ reading, size: [width, height] }: { reading: Readout; size: [number, number] }) {
  const { heading, x, y, values, notes } = reading;
  const horizontalPosition = x > width / 2 ? { right: toRem(width - x + 22) } : { left: toRem(x + 22) };
  const verticalPosition =
    y !== null && y > height / 2 ? { bottom: toRem(height - y) } : { top: toRem(y ?? 14) };
  const presentValues = values.filter(([, value]) => value !== "–");
  return (
    <div class="card tooltip" style={{ ...horizontalPosition, ...verticalPosition }}>
      <b>{heading}</b>
      {presentValues.slice(0, MAX_TOOLTIP_VALUES).map(([name, value]) => (
        <p key={name}>
          <span>{name}</span> {value}
        </p>
      ))}
      {presentValues.length > MAX_TOOLTIP_VALUES && (
        <p class="note">and {presentValues.length - MAX_TOOLTIP_VALUES} more, in the table</p>
      )}
      {notes.map((note) => (
        <i key={note}>{note}</i>
      ))}
    </div>
  );
}

type Props = {
  figure: Pick<Figure, "chart" | "metadata">;
  /** Receives the [treatment index, seed] of the replicate that the user picks. */
  onPick?: (replicate: Uint32Array) => void;
  id?: string;
  /** Whether dragging along the time axis rewinds the simulation. */
  hasScrubber?: boolean;
  /** Receives the values under the pointer, and replaces the tooltip. */
  onRead?: (reading: Readout | undefined) => void;
};

export function ChartCanvas({ figure: { chart, metadata }, id, hasScrubber, onRead, onPick }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useSignal<[number, number] | undefined>(undefined);
  const size = useSignal<[number, number]>([0, 0]);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const drawChart = () =>
      element.clientWidth > 0 && chart.draw(element, (element.width / element.clientWidth) * getPageScale());
    const stopObservingSize = observeCanvasSize(element, (width, height) => {
      size.value = [width / getPageScale(), height / getPageScale()];
      drawChart();
    });
    const unsubscribe = metadata.subscribe(drawChart);
    return () => {
      stopObservingSize();
      unsubscribe();
    };
  }, []);

  const currentMetadata = metadata.value;
  const reading = (pointer.value && chart.findReadout(...pointer.value, ...size.value)) ?? undefined;
  useLayoutEffect(() => void onRead?.(reading), [JSON.stringify(reading)]);

  function setPointer(x: number, y: number) {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    pointer.value = [(x - box.left) / getPageScale(), (y - box.top) / getPageScale()];
  }
  function onFocusIn({ target }: FocusEvent) {
    const box = (target as Element).closest(".hotspot")?.getBoundingClientRect();
    if (box) setPointer(box.left + box.width / 2, box.top + box.height / 2);
  }
  function pickReplicate() {
    const replicate = onPick && pointer.value && chart.findReplicate(...pointer.value, ...size.value);
    if (replicate) onPick(replicate);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && onPick) {
      // Otherwise this key press would also activate the Cancel button that receives the focus.
      event.preventDefault();
      pickReplicate();
    }
    if (event.key === "Escape") pointer.value = undefined;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const keyboardReadings = direction ? chart.listReadouts(KEYBOARD_STEP_COUNT, ...size.value) : [];
    if (!direction || keyboardReadings.length === 0) return;
    event.preventDefault();
    const index = keyboardReadings.findIndex((candidate) => candidate.heading === reading?.heading);
    const nextReading = keyboardReadings.at(
      index < 0 ? Math.min(direction, 0) : (index + direction) % keyboardReadings.length,
    ) as Readout;
    pointer.value = [nextReading.x, nextReading.y ?? 0];
  }
  const handlePointer = (event: PointerEvent) => setPointer(event.clientX, event.clientY);
  const [minWidth, minHeight] = (currentMetadata?.least_size ?? [0, 0]).map(toRem);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms
    <div
      class={["plot", hasScrubber && currentMetadata?.time_axis && "has-scrubber", reading && "has-reading"]
        .filter(Boolean)
        .join(" ")}
      role="group"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys step through its values
      tabIndex={0}
      aria-label={`${currentMetadata?.title ?? "Chart"}. The left and right arrow keys read it.`}
      style={{ minWidth, minHeight }}
      onPointerDown={handlePointer}
      onPointerMove={handlePointer}
      onClick={pickReplicate}
      // A touch fires pointerleave as it lifts, and its tooltip must stay.
      onPointerLeave={(event) => {
        if (event.pointerType === "mouse") pointer.value = undefined;
      }}
      // The touch became a page scroll.
      onPointerCancel={() => (pointer.value = undefined)}
      onFocusIn={onFocusIn}
      onFocusOut={() => (pointer.value = undefined)}
      onKeyDown={onKeyDown}
    >
      <canvas ref={canvas} id={id} />
      {currentMetadata?.hotspots.map((hotspot) => (
        <SpeciesHotspot key={hotspot.species} {...hotspot} />
      ))}
      {hasScrubber && currentMetadata?.time_axis && <Scrubber axis={currentMetadata.time_axis} />}
      {reading && (
        <i
          class={reading.y === null ? "rule" : "ring"}
          style={{ left: toRem(reading.x), top: reading.y === null ? undefined : toRem(reading.y) }}
        />
      )}
      <div aria-live="polite">
        {reading && !onRead && <ChartTooltip reading={reading} size={size.value} />}
      </div>
    </div>
  );
}
