// The estimated time remaining, shown next to a progress bar.
import { formatDuration } from "orgot";
import { useRef } from "preact/hooks";

/** The rate is measured for this long before it is shown. */
const MIN_SAMPLE_MS = 700;

/** Extrapolates from the rate of increase of `fraction`, the completed fraction of the job. */
export function TimeEstimate({ fraction }: { fraction: number }) {
  const now = performance.now();
  const firstSample = useRef({ fraction, time: now });
  // A job of several parts starts each from 0.
  if (fraction < firstSample.current.fraction || firstSample.current.fraction === 0)
    firstSample.current = { fraction, time: now };
  const [elapsedMs, gain] = [now - firstSample.current.time, fraction - firstSample.current.fraction];
  const isKnown = elapsedMs >= MIN_SAMPLE_MS && gain > 0;
  return (
    <p class="note time-estimate" aria-live="off">
      {isKnown && `About ${formatDuration(((1 - fraction) / gain) * (elapsedMs / 1000))} left`}
    </p>
  );
}
