// The responsive breakpoint, as a signal.
import { signal } from "@preact/signals";

const stackedQuery = matchMedia("(max-width: 60em), (max-height: 28.75em)");

/** As in layout.css: whether the side panel is under the map, so that the page scrolls. */
export const isStackedLayout = signal(stackedQuery.matches);
stackedQuery.addEventListener("change", () => (isStackedLayout.value = stackedQuery.matches));
