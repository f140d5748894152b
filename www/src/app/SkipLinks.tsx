// Keyboard skip links to the main regions of the page.
import { showsMap, showsSidePanel, showsTimeControls } from "../scenes.ts";

/** Each link is visible only while focused. They are buttons, since the URL fragment encodes a world. */
export function SkipLinks() {
  const targets = [
    showsMap.value
      ? ["the map", "#map"]
      : ["this view", ".stage > section:not([inert]) :is(.plot, .card-button)"],
    showsTimeControls.value && ["the time controls", ".run"],
    showsSidePanel.value && ["the side panel", ".side :is([aria-selected=true], select)"],
  ].filter((target) => target !== false);
  return (
    <nav aria-label="Shortcuts">
      {targets.map(([name, selector = ""]) => (
        <button
          key={name}
          type="button"
          class="skip"
          onClick={() => document.querySelector<HTMLElement>(selector)?.focus()}
        >
          Skip to {name}
        </button>
      ))}
    </nav>
  );
}
