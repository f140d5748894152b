// The paginated list of events in a history view.
import { useSignal } from "@preact/signals";
import type { EventLogEntry } from "orgot";
import { useContext } from "preact/hooks";
import { SpeciesContext } from "../charts/speciesContext.ts";
import { Portrait } from "../controls/Portrait.tsx";
import { showEventOnMap } from "../map/navigation.ts";
import { formatNumber } from "../util/format.ts";

const PAGE_SIZE = 100;

export function EventFeed({ entries }: { entries: EventLogEntry[] }) {
  const speciesProvider = useContext(SpeciesContext);
  const visibleCount = useSignal(PAGE_SIZE);
  return (
    <ol class="feed">
      {entries.slice(0, visibleCount.value).map((entry, index) => {
        const picture = speciesProvider.getPortrait(entry.species ?? "");
        return (
          <li key={entries.length - index} class={entry.kind}>
            <span class="note">
              {speciesProvider.timeUnitLabel} {formatNumber(entry.tick)}
            </span>
            <span>{picture && <Portrait picture={picture} size={28} />}</span>
            <p>{entry.text}</p>
            {(entry.place || picture) && (
              <button
                type="button"
                class="small"
                onClick={() =>
                  entry.place ? showEventOnMap(entry) : speciesProvider.select(entry.species ?? "")
                }
              >
                {entry.place ? "Show on the map" : "Show the species"}
              </button>
            )}
          </li>
        );
      })}
      {entries.length > visibleCount.value && (
        <li class="more">
          <button type="button" onClick={() => (visibleCount.value += PAGE_SIZE)}>
            Show earlier events
          </button>
        </li>
      )}
    </ol>
  );
}
