// One view of the census: its title, exports, figure and legend.
import type { Query } from "orgot";
import type { ComponentChildren } from "preact";
import { ChartCanvas } from "../charts/ChartCanvas.tsx";
import { ChartLegend } from "../charts/ChartLegend.tsx";
import { ChartDownloadButtons, showTableDialog } from "../charts/exports.tsx";
import { useFigure } from "../charts/figure.ts";
import { EventFeed } from "./EventFeed.tsx";

/** `children` are the controls for the view's options. */
export function CensusSheet({
  query,
  label,
  children,
}: {
  query: Query;
  label: string;
  children: ComponentChildren;
}) {
  const figure = useFigure("planet", query);
  const metadata = figure.metadata.value;
  return (
    <div class="sheet">
      <div class="row spread top">
        <h2>{metadata?.title || label}</h2>
        <div class="row exports">
          <button type="button" onClick={() => showTableDialog(figure)}>
            Table
          </button>
          <ChartDownloadButtons kind="planet" query={query} hasShortLabels />
        </div>
      </div>
      <div class="row view-options">{children}</div>
      <p class={metadata?.is_empty ? "empty" : "note"}>{metadata?.caption}</p>
      <div class="figure">
        {query.view?.endsWith("feed") ? (
          <EventFeed entries={metadata?.entries ?? []} />
        ) : (
          <ChartCanvas figure={figure} id="figure" />
        )}
      </div>
      {metadata && metadata.keys.length > 0 && <ChartLegend label="Legend" keys={metadata.keys} />}
    </div>
  );
}
