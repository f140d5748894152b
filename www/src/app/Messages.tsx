// The overlays on the stage: the hint, the notice, seek progress and the screen reader's live region.
import { effect } from "@preact/signals";
import { X } from "lucide-preact";
import { TimeEstimate } from "../controls/TimeEstimate.tsx";
import { startTour, tourStepIndex } from "../gallery/Tour.tsx";
import { activeLesson } from "../lessons/state.ts";
import { SelectionCard } from "../map/SelectionCard.tsx";
import { activeTool } from "../map/tools.ts";
import { announcement, notice } from "../notices.ts";
import { selectedSubject } from "../planet/selection.ts";
import { isDishActive, showsMap } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { cancelSeek, seekProgress } from "../time/seek.ts";

/** The timeout of an informational notice while the simulation runs. */
const NOTICE_TIMEOUT_MS = 15_000;

effect(() => {
  const visibleNotice = notice.value;
  if (!visibleNotice || visibleNotice.error || visibleNotice.action || !isRunning.value) return;
  const timer = setTimeout(() => (notice.value = undefined), NOTICE_TIMEOUT_MS);
  return () => clearTimeout(timer);
});

const POINTER_VERB = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";

function Announcer() {
  const message = announcement.value;
  return (
    <div id="announcer" class="hidden" aria-live="polite">
      {message && <p key={message}>{message.text}</p>}
    </div>
  );
}

export function Messages() {
  const visibleNotice = seekProgress.value === undefined ? notice.value : undefined;
  const isInspecting = showsMap.value && activeTool.value.kind === "inspect";
  const showsHint =
    isInspecting &&
    !isDishActive.value &&
    !visibleNotice &&
    seekProgress.value === undefined &&
    !selectedSubject.value;
  return (
    <div class="messages">
      {showsHint && !activeLesson.value && tourStepIndex.value === undefined && (
        <p class="hint">
          <span>{POINTER_VERB} an orgot to see what it is thinking</span>
          <button type="button" class="plain" onClick={startTour}>
            Take the tour
          </button>
        </p>
      )}
      {isInspecting && <SelectionCard />}
      <Announcer />
      <div class="notices" role="status">
        {seekProgress.value !== undefined && (
          <div class="notice">
            <p>Replaying…</p>
            <progress aria-label="Replaying" value={seekProgress.value} />
            <TimeEstimate fraction={seekProgress.value} />
            <button type="button" onClick={cancelSeek}>
              Cancel
            </button>
          </div>
        )}
        {visibleNotice && (
          <div class={visibleNotice.error ? "notice error" : "notice"}>
            <p>{visibleNotice.text}</p>
            {visibleNotice.action && (
              <button type="button" onClick={visibleNotice.action.run}>
                {visibleNotice.action.label}
              </button>
            )}
            <button
              type="button"
              class="icon"
              aria-label="Dismiss"
              onClick={() => (notice.value = undefined)}
            >
              <X />
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
