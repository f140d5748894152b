// The guided tour: non-modal cards that each highlight one part of the page.

import { signal } from "@preact/signals";
import { MapView } from "orgot";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusOnNextFrame } from "../controls/focus.ts";
import { leaveLesson } from "../lessons/navigation.ts";
import { centreCameraOn, zoomInToSprites } from "../map/camera.ts";
import { mapView } from "../map/renderLoop.ts";
import { INSPECT_TOOL, selectTool } from "../map/tools.ts";
import { activeScene } from "../scenes.ts";
import { planetClient } from "../simulation/registry.ts";

/** `[selector of the highlighted element, text]` pairs. */
const TOUR_STEPS = [
  [
    "#map",
    "These animals are orgots. Pick one to see what it needs, what it sees and why it acts. Drag to move, and scroll or pinch to zoom.",
  ],
  [
    ".side [role=tablist]",
    "All that they do comes from their genes. Change those under Genome, and the rules of the world under Laws.",
  ],
  [".tools .groups", "Add life, raise mountains or start a fire. Undo takes back any change."],
  [
    ".bottom",
    "Speed time up, and watch the populations. Drag along the chart to go back, and change something there to ask what if.",
  ],
  [
    "header nav",
    "Census measures this world, Experiment compares many, and Lessons has twelve questions to answer.",
  ],
] as const;

export const tourStepIndex = signal<number>();

/**
 * Also resets any lesson, tool or zoom level that would hide the orgots, tabs and tools that it points at.
 */
export function startTour() {
  leaveLesson();
  [activeScene.value, tourStepIndex.value] = ["Planet", 0];
  selectTool(INSPECT_TOOL);
  const initialState = planetClient.value?.initialState;
  if (initialState?.kind === "planet" && mapView.isOverview()) {
    zoomInToSprites();
    centreCameraOn(MapView.getTileCentre(...initialState.startTile));
  }
}

function endTour() {
  tourStepIndex.value = undefined;
  focusOnNextFrame("#map");
}

export function Tour({ stepIndex }: { stepIndex: number }) {
  const [selector, text] = TOUR_STEPS[stepIndex] ?? TOUR_STEPS[0];
  const nextButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const target = document.querySelector(selector);
    target?.setAttribute("data-tour-target", "");
    target?.scrollIntoView({ block: "nearest" });
    nextButton.current?.focus({ preventScroll: true });
    return () => target?.removeAttribute("data-tour-target");
  }, [stepIndex]);
  const isLast = stepIndex === TOUR_STEPS.length - 1;
  return (
    <section class="card tour" aria-label="Tour" onKeyDown={({ key }) => key === "Escape" && endTour()}>
      <p aria-live="polite">{text}</p>
      <div class="buttons">
        <p class="note">
          {stepIndex + 1} of {TOUR_STEPS.length}
        </p>
        {!isLast && (
          <button type="button" onClick={endTour}>
            Skip
          </button>
        )}
        <button
          ref={nextButton}
          type="button"
          class="primary"
          data-repeatable
          onClick={isLast ? endTour : () => (tourStepIndex.value = stepIndex + 1)}
        >
          {isLast ? "Done" : "Next"}
        </button>
      </div>
    </section>
  );
}
