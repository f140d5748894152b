// The Experiment scene's results: job progress, the chart and table of a measure, and pooled files.
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { Chart, type ChartMetadata } from "orgot";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ChartCanvas } from "../charts/ChartCanvas.tsx";
import { convertSvgToPng } from "../charts/exports.tsx";
import { OpenFileButton } from "../files/OpenFileButton.tsx";
import { listMissingRuns, type ResultSet } from "../storage/resultsRecords.ts";
import { downloadFile } from "../util/download.ts";
import { formatCount, formatNumber } from "../util/format.ts";
import { openReplicate, runExperiment } from "./actions.ts";
import { MeansTable } from "./MeansTable.tsx";
import { clearResults, downloadResults, removePooledFile } from "./resultsFiles.ts";
import { measureFindings, resultsSnapshot, resultsSummary, shownJob, shownMeasureIndex } from "./state.ts";

function ReplicateChart() {
  const [chart, metadata] = [useMemo(() => new Chart(), []), useSignal<ChartMetadata | undefined>(undefined)];
  useLayoutEffect(() => {
    if (resultsSnapshot.value)
      metadata.value = chart.setFigure(resultsSnapshot.value.results.encodeChart(shownMeasureIndex.value));
  }, [resultsSnapshot.value, shownMeasureIndex.value]);
  useLayoutEffect(() => () => void setTimeout(() => chart.free()), []);
  return (
    <>
      <p class="note">
        {metadata.value?.caption}
        {!metadata.value?.is_empty && " Pick a dot to open its world."}
      </p>
      <div class="figure">
        <ChartCanvas
          figure={{ chart, metadata }}
          id="figure"
          onPick={([arm = 0, seed = 0]) => openReplicate(arm, seed)}
        />
      </div>
    </>
  );
}

export function JobProgress() {
  if (!shownJob.value) return null;
  const { doneCount, runCount, statusText, cancel } = shownJob.value;
  return (
    <div class="row job-progress">
      {runCount > 0 ? (
        <progress aria-label="Runs" value={doneCount} max={runCount} />
      ) : (
        <progress key="waiting" aria-label="Runs" />
      )}
      <span class="note">
        {runCount > 0 && `${formatNumber(doneCount)} of ${formatNumber(runCount)} · `}
        {statusText}
      </span>
      <button type="button" class="small" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

function MissingRuns({ resultSet }: { resultSet: ResultSet }) {
  const [{ plan, experiment }, missingCount] = [resultSet.record, listMissingRuns(resultSet).length];
  if (!plan || !experiment || missingCount === 0) return null;
  const plannedCount = plan.seedCount * plan.armCount;
  return (
    <div class="row wrap incomplete">
      <p>
        <b>Incomplete:</b> this experiment stopped after {formatNumber(plannedCount - missingCount)} of its{" "}
        {formatCount(plannedCount, "run")}.
      </p>
      <button type="button" class="small primary" onClick={() => runExperiment(experiment)}>
        Run the other {formatNumber(missingCount)}
      </button>
    </div>
  );
}

function PooledFiles({ resultSet }: { resultSet: ResultSet }) {
  const files = [...resultSet.parts].flatMap(([partId, { fileName }]) =>
    fileName ? [{ partId, fileName }] : [],
  );
  if (files.length === 0) return null;
  files.sort((a, b) => a.fileName.localeCompare(b.fileName, undefined, { numeric: true }));
  return (
    <ul class="pooled-files" aria-label="Pooled files">
      {files.map(({ partId, fileName }) => (
        <li key={partId}>
          <span>{fileName}</span>
          <button
            type="button"
            class="icon"
            aria-label={`Remove ${fileName}`}
            onClick={() => removePooledFile(partId)}
          >
            <X />
          </button>
        </li>
      ))}
    </ul>
  );
}

async function downloadChart(format: "png" | "svg") {
  const svg = resultsSnapshot.value?.results.svg(shownMeasureIndex.value) ?? "";
  const type = format === "svg" ? "image/svg+xml" : "image/png";
  downloadFile(
    `${resultsSummary.value?.name}.${format}`,
    format === "svg" ? svg : await convertSvgToPng(svg),
    type,
  );
}

export function ResultsPane() {
  const [summary, finding] = [resultsSummary.value, measureFindings.value[shownMeasureIndex.value]];
  const idleResultSet = shownJob.value ? undefined : resultsSnapshot.value;
  return (
    <section class="pane sheet results" aria-label="Results">
      <div class="row spread top">
        <h2>{summary ? `${summary.name}: ${formatCount(summary.runs, "run")}` : "Results"}</h2>
        <div class="row exports">
          <OpenFileButton label="Pool CSV files" />
          {summary && (
            <>
              <button type="button" class="primary" onClick={downloadResults}>
                Download CSV
              </button>
              <button type="button" aria-label="Download PNG" onClick={() => downloadChart("png")}>
                PNG
              </button>
              <button type="button" aria-label="Download SVG" onClick={() => downloadChart("svg")}>
                SVG
              </button>
              {idleResultSet && (
                <button type="button" aria-label="Clear the results" onClick={clearResults}>
                  Clear
                </button>
              )}
            </>
          )}
        </div>
      </div>
      <JobProgress />
      {idleResultSet && <MissingRuns resultSet={idleResultSet} />}
      {measureFindings.value.length > 1 && (
        <fieldset class="row view-options" aria-label="Measure">
          {measureFindings.value.map(({ measure }, index) => (
            <button
              key={measure}
              type="button"
              class="small"
              aria-pressed={index === shownMeasureIndex.value}
              onClick={() => (shownMeasureIndex.value = index)}
            >
              {measure}
            </button>
          ))}
        </fieldset>
      )}
      {finding ? (
        <>
          <ReplicateChart />
          <div class="scroller">
            <MeansTable finding={finding} />
          </div>
          {summary?.notes.slice(0, 3).map((note) => (
            <p key={note} class="validation-message">
              In some runs, {note}
            </p>
          ))}
        </>
      ) : (
        !shownJob.value && (
          <p class="empty">
            One run can be luck. An experiment runs each treatment on several seeds, and compares their means.
            Start one from the panel, or drop a class's CSV files here to pool them.
          </p>
        )
      )}
      {idleResultSet && <PooledFiles resultSet={idleResultSet} />}
    </section>
  );
}
