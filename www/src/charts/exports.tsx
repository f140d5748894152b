// A figure's table, and its downloads.

import type { SimulationKind } from "orgot";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { createFileStem } from "../files/fileNames.ts";
import { showErrorUnlessCancelled } from "../notices.ts";
import { callSimulation } from "../simulation/registry.ts";
import { downloadFile } from "../util/download.ts";
import { formatNumber } from "../util/format.ts";
import type { CensusQuery } from "../worker/protocol.ts";
import type { Figure } from "./figure.ts";

const MAX_TABLE_ROWS = 300;

export async function convertSvgToPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

const BLOB_ENCODERS = {
  // The byte-order mark tells a spreadsheet that names are UTF-8.
  CSV: async (csv: string) => new Blob(["\uFEFF", csv], { type: "text/csv" }),
  PNG: convertSvgToPng,
  SVG: async (svg: string) => new Blob([svg], { type: "image/svg+xml" }),
};

export function ChartDownloadButtons({
  kind,
  query,
  hasShortLabels,
}: {
  kind: SimulationKind;
  query: CensusQuery;
  hasShortLabels?: boolean;
}) {
  return Object.entries(BLOB_ENCODERS).map(([format, encodeBlob]) => {
    const downloadChart = () =>
      callSimulation(kind, (api) => api.exportCensus(format === "CSV" ? "csv" : "svg", query))
        .then(async ({ tick, text }) => {
          const blob = await encodeBlob(text);
          downloadFile(
            `${createFileStem(kind, tick)}-${query.view}.${format.toLowerCase()}`,
            blob,
            blob.type,
          );
        })
        .catch(showErrorUnlessCancelled);
    return (
      <button key={format} type="button" aria-label={`Download ${format}`} onClick={downloadChart}>
        {hasShortLabels ? format : `Download ${format}`}
      </button>
    );
  });
}

/** The columns that hold identifiers, such as `old_age`. Users' names keep their underscores. */
const IDENTIFIER_COLUMNS = ["cause", "way", "biome", "level", "food_level", "kind", "gene", "option"];

function formatCell([column, cell]: [string, unknown]) {
  if (typeof cell === "number") return formatNumber(cell);
  const text = String(cell ?? "");
  return IDENTIFIER_COLUMNS.includes(column) || text === "ultra_food" ? text.replaceAll("_", " ") : text;
}

/** Samples a chart at points along its x axis; for a diagram, returns the census rows. */
async function buildTable({
  kind,
  chart,
  query,
  metadata,
}: Figure): Promise<{ columns: string[]; rows: string[][]; note: string; caption?: string }> {
  const readings = chart.listReadouts(20, 800, 400);
  if (readings[0] && !metadata.value?.is_diagram) {
    return {
      columns: ["At", ...readings[0].values.map(([name]) => name)],
      rows: readings.map(({ heading, values }) => [heading, ...values.map(([, value]) => value)]),
      note: "The CSV file holds every record.",
      caption: metadata.value?.value_title,
    };
  }
  const records = await callSimulation(kind, (api) => api.queryCensus(query));
  return {
    columns: Object.keys(records[0] ?? {}).map((column) => column.replaceAll("_", " ")),
    rows: records.slice(0, MAX_TABLE_ROWS).map((row) => Object.entries(row).map(formatCell)),
    note:
      records.length > MAX_TABLE_ROWS
        ? `The first ${MAX_TABLE_ROWS} rows. The CSV file holds all ${formatNumber(records.length)}.`
        : "",
  };
}

export async function showTableDialog(figure: Figure) {
  const title = figure.metadata.value?.title || "Table";
  const table = await buildTable(figure).catch(showErrorUnlessCancelled);
  if (!table) return;
  showDialog((close) => (
    <Dialog title={title} onClose={close} wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scroller" tabIndex={0} aria-label="Table">
        <table>
          {table.caption && <caption>{table.caption}</caption>}
          <thead>
            <tr>
              {table.columns.map((column) => (
                <th scope="col">{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(([rowHeading, ...cells]) => (
              <tr>
                <th scope="row">{rowHeading}</th>
                {cells.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="buttons">
        <p class="note">{table.rows.length > 0 ? table.note : "There is nothing to show yet."}</p>
        <ChartDownloadButtons kind={figure.kind} query={figure.query} />
        <button type="button" class="primary" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  ));
}
