// The chart under the map, with its toolbar and legend.
import { useSignal } from "@preact/signals";
import type { Readout, SimulationKind } from "orgot";
import type { ComponentChildren } from "preact";
import { SwitchFutureButton } from "../time/RewindDialog.tsx";
import type { CensusQuery } from "../worker/protocol.ts";
import { ChartCanvas } from "./ChartCanvas.tsx";
import { ChartLegend } from "./ChartLegend.tsx";
import { showTableDialog } from "./exports.tsx";
import { useFigure } from "./figure.ts";

/** `children` are the controls that select the view. Without them, the chart's title is shown. */
export function ChartStrip({
  kind,
  query,
  children,
}: {
  kind: SimulationKind;
  query: CensusQuery;
  children?: ComponentChildren;
}) {
  const figure = useFigure(kind, query);
  const reading = useSignal<Readout | undefined>(undefined);
  return (
    <>
      <div class="chart">
        <div class="chart-bar">
          {children ?? <b>{figure.metadata.value?.title}</b>}
          <span class="reading" aria-live="polite">
            {reading.value && (reading.value.notes[0] ?? `At ${reading.value.heading.toLowerCase()}`)}
            <span class="hidden">{reading.value?.values.map((pair) => `, ${pair.join(" ")}`)}</span>
          </span>
          <SwitchFutureButton />
          <button type="button" onClick={() => showTableDialog(figure)}>
            Table and export
          </button>
        </div>
        <ChartCanvas
          figure={figure}
          id="chart"
          hasScrubber
          onRead={(nextReading) => (reading.value = nextReading)}
        />
      </div>
      <ChartLegend label="Populations" keys={figure.metadata.value?.keys ?? []} reading={reading.value} />
    </>
  );
}
