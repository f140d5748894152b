// The registry of mounted figures. The render loop fetches their data from the worker with the panels'.

import { type Signal, signal, useSignal } from "@preact/signals";
import { Chart, type ChartMetadata, type SimulationKind } from "orgot";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { CensusQuery } from "../worker/protocol.ts";

type FigureRequest = { kind: SimulationKind; query: CensusQuery; deliver: (bytes: Uint8Array) => void };

export const figureRequests = signal<FigureRequest[]>([]);

export type Figure = {
  kind: SimulationKind;
  query: CensusQuery;
  chart: Chart;
  /** Changes each time that new data arrives. */
  metadata: Signal<ChartMetadata | undefined>;
};

/** Subscribes to the figure for `query` while the component is mounted. */
export function useFigure(kind: SimulationKind, query: CensusQuery): Figure {
  const chart = useMemo(() => new Chart(), []);
  const metadata = useSignal<ChartMetadata | undefined>(undefined);
  useLayoutEffect(() => {
    const request: FigureRequest = {
      kind,
      query,
      deliver(bytes) {
        if (figureRequests.peek().includes(request)) metadata.value = chart.setFigure(bytes);
      },
    };
    figureRequests.value = [...figureRequests.peek(), request];
    return () => {
      figureRequests.value = figureRequests.peek().filter((other) => other !== request);
    };
  }, [kind, JSON.stringify(query)]);
  // Frees the chart in a later task, since a pointer event may be pending at unmount.
  useLayoutEffect(() => () => void setTimeout(() => chart.free()), []);
  return { kind, query, chart, metadata };
}
