// One measure's table: each treatment's mean, its difference or its crossings, and its replicates.
import type { Arm, Crossing, Estimate, Finding } from "orgot";
import { formatCount, formatNumber } from "../util/format.ts";
import { openReplicate } from "./actions.ts";

/** The table lists this many replicates per treatment. The chart and the CSV have all of them. */
const MAX_LISTED_REPLICATES = 40;
/** Per treatment, since each failed run can have a different reason. */
const MAX_REASONS = 3;
const formatPercent = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 3 })
  .format;

/**
 * Returns a formatter whose decimals show three significant digits of the largest mean, so that columns
 * align.
 */
function createValueFormatter({ arms }: Finding) {
  const maxMean = Math.max(...arms.map(({ estimate }) => Math.abs(estimate?.mean ?? 0))) || 1;
  const decimalCount = Math.min(Math.max(2 - Math.floor(Math.log10(maxMean)), 0), 8);
  const formatOptions = { minimumFractionDigits: decimalCount, maximumFractionDigits: decimalCount };
  const { format } = new Intl.NumberFormat("en-US", formatOptions);
  // A negative number that rounds to 0 has no sign.
  return (value: number) => format(value).replace("-", /[1-9]/.test(format(value)) ? "−" : "");
}

function formatMedian({ median, censored_at }: Crossing) {
  return median === null ? `after ${formatNumber(censored_at ?? 0)}` : formatNumber(median);
}

/** `showsMedian` is set when a run of any treatment never crossed, which would bias a mean. */
function TreatmentRow({
  summary,
  formatValue,
  showsMedian,
}: {
  summary: Arm;
  formatValue: (value: number) => string;
  showsMedian: boolean;
}) {
  const { arm, treatment, replicates, estimate, matched, crossing, blanks } = summary;
  const difference = matched?.[1] ?? summary.difference;
  const formatInterval = (intervalEstimate: Estimate | null) =>
    intervalEstimate?.interval?.map(formatValue).join(" to ") ?? "–";
  const valueCount = (showsMedian ? crossing?.runs : estimate?.n) ?? 0;
  const findBlank = (seed: number) => blanks.find(({ seeds }) => seeds.includes(seed));
  return (
    <tr>
      <th scope="row">{treatment}</th>
      <td>
        {valueCount === replicates.length
          ? formatNumber(valueCount)
          : `${formatNumber(valueCount)} of ${formatNumber(replicates.length)}`}
      </td>
      {showsMedian ? (
        <>
          <td>{crossing ? `${formatNumber(crossing.crossed)} (${formatPercent(crossing.share)})` : "–"}</td>
          <td>{crossing ? formatMedian(crossing) : "–"}</td>
        </>
      ) : (
        <>
          <td>{estimate ? formatValue(estimate.mean) : "–"}</td>
          <td>{formatInterval(estimate)}</td>
          <td>
            {difference
              ? `${formatValue(difference.mean)} (${formatInterval(difference)})`
              : arm === 0
                ? "control"
                : "–"}
            {matched && <p class="note">from its own: {matched[0]}</p>}
          </td>
        </>
      )}
      <td>
        <div class="replicates">
          {replicates.slice(0, MAX_LISTED_REPLICATES).map(([seed, value]) => (
            <button
              key={seed}
              type="button"
              title={[`Open seed ${seed}`, findBlank(seed)?.reason].filter(Boolean).join(": ")}
              onClick={() => openReplicate(arm, seed)}
            >
              {value === null
                ? findBlank(seed)?.is_censored
                  ? "not crossed"
                  : "none"
                : Number.isInteger(value)
                  ? formatNumber(value)
                  : formatValue(value)}
            </button>
          ))}
          {replicates.length > MAX_LISTED_REPLICATES && (
            <span class="note">and {formatNumber(replicates.length - MAX_LISTED_REPLICATES)} more</span>
          )}
        </div>
      </td>
    </tr>
  );
}

/** Explains the runs that have no value. The table itself counts those that never crossed. */
function MissingValueNotes({ arms }: Finding) {
  const lines = arms.flatMap(({ treatment, blanks, replicates }) =>
    blanks
      .filter(({ is_censored }) => !is_censored)
      .slice(0, MAX_REASONS)
      .map(
        ({ reason, seeds }) =>
          `No value in ${formatNumber(seeds.length)} of ${formatCount(replicates.length, "run")} of "${treatment}": ${reason}.`,
      ),
  );
  return lines.map((line) => (
    <p key={line} class="note">
      {line}
    </p>
  ));
}

export function MeansTable({ finding }: { finding: Finding }) {
  const formatValue = createValueFormatter(finding);
  const showsMedian = finding.arms.some(({ blanks }) => blanks.some(({ is_censored }) => is_censored));
  const unit = finding.unit ? ` (${finding.unit})` : "";
  const summaryHeadings = showsMedian
    ? ["Crossed", `Median${unit}`]
    : [`Mean${unit}`, "95% interval", "Difference from the control"];
  return (
    <>
      <table class="means">
        <thead>
          <tr>
            {["Treatment", "Runs", ...summaryHeadings, "Replicates"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {finding.arms.map((arm) => (
            <TreatmentRow key={arm.arm} summary={arm} formatValue={formatValue} showsMedian={showsMedian} />
          ))}
        </tbody>
      </table>
      <MissingValueNotes {...finding} />
    </>
  );
}
