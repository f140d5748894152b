// A row of toggle buttons that selects one view.
import type { Signal } from "@preact/signals";

/** `views` holds `[name, label]` pairs. */
export function ViewButtons<View extends string>({
  views,
  view,
}: {
  views: [View, string][];
  view: Signal<View>;
}) {
  return views.map(([name, label]) => (
    <button key={name} type="button" aria-pressed={name === view.value} onClick={() => (view.value = name)}>
      {label}
    </button>
  ));
}
