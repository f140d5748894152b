// A chart's legend. An entry that names a species selects it.
import type { LegendEntry, Readout } from "orgot";
import { selectSpecies } from "../planet/selection.ts";
import { speciesByName } from "../planet/state.ts";

/** With a `reading`, shows its values instead of the latest ones. */
export function ChartLegend({
  label,
  keys,
  reading,
}: {
  label: string;
  keys: LegendEntry[];
  reading?: Readout;
}) {
  const valuesByName = new Map(reading?.values);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul class="legend-list" aria-label={label} tabIndex={0} focusgroup="toolbar inline block wrap">
      {keys.map(({ name, colour, value }) => {
        const content = [
          <i key="colour" style={{ background: colour }} />,
          <span key="name">{name}</span>,
          <b key="value">{valuesByName.get(name) ?? value}</b>,
        ];
        return (
          <li key={name}>
            {speciesByName.value.has(name) ? (
              <button type="button" onClick={() => selectSpecies(name)}>
                {content}
              </button>
            ) : (
              <p>{content}</p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
