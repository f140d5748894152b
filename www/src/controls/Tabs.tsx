// The side panel's tab list and tab panel.
import type { Signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

const getTabId = (tab: string) => `tab-${tab.replaceAll(" ", "-")}`;

/** Moves the focus to a tab. Call it when the focused button is about to unmount with its panel. */
export function focusTab(tab: string) {
  document.getElementById(getTabId(tab))?.focus({ preventScroll: true });
}

/** Renders the panel named by `tab`. */
export function Tabs<Tab extends string>({
  panels,
  tab,
}: {
  panels: Record<Tab, FunctionComponent>;
  tab: Signal<Tab>;
}) {
  const tabs = Object.keys(panels) as Tab[];
  const Panel: FunctionComponent = panels[tab.value];
  function onKeyDown(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    tab.value = tabs.at((tabs.indexOf(tab.value) + direction) % tabs.length) as Tab;
    focusTab(tab.value);
  }
  return (
    <section class="side" aria-label="Details">
      <div role="tablist" aria-label="Details" onKeyDown={onKeyDown}>
        {tabs.map((name) => (
          <button
            key={name}
            id={getTabId(name)}
            type="button"
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="panel"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div key={tab.value} id="panel" role="tabpanel" aria-labelledby={getTabId(tab.value)} tabIndex={0}>
        <Panel />
      </div>
    </section>
  );
}
