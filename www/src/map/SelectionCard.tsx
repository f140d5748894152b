// A summary of the selection, shown over the map when the side panel is below it.
import { isStackedLayout } from "../controls/layout.ts";
import { Portrait } from "../controls/Portrait.tsx";
import { selectionSummary } from "./selectionSummary.ts";

function showDetails() {
  document.querySelector(".side")?.scrollIntoView();
  document.getElementById("panel")?.focus({ preventScroll: true });
}

export function SelectionCard() {
  const summary = isStackedLayout.value && selectionSummary.value;
  return summary ? (
    <div class="card selection-card">
      {summary.picture && <Portrait picture={summary.picture} size={36} />}
      <b>{summary.title}</b>
      <button type="button" class="small primary" onClick={showDetails}>
        Details
      </button>
      <p>{summary.text}</p>
    </div>
  ) : null;
}
