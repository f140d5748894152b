// A select of the planet's species, grouped by trophic level.
import type { TrophicLevel } from "orgot";
import { planetRoster, speciesByName } from "../planet/state.ts";
import { Portrait } from "./Portrait.tsx";
import { Select } from "./Select.tsx";

export const TROPHIC_LEVEL_LABELS: [TrophicLevel, string][] = [
  ["secondary", "Hunters (secondary consumers)"],
  ["primary", "Plant eaters (primary consumers)"],
  ["detritivore", "Recyclers (detritivores)"],
  ["plant", "Plants (producers)"],
];

type Props = { label: string; value: string; isMenu?: boolean; onChange: (name: string) => void };

export function SpeciesSelect(props: Props) {
  const selectedEntry = speciesByName.value.get(props.value);
  return (
    <span class="inline species-select">
      {selectedEntry && <Portrait picture={selectedEntry.portrait} size={28} />}
      <Select aria-label={props.label} value={props.value} isMenu={props.isMenu} onCommit={props.onChange}>
        {!selectedEntry && <option value={props.value}>Choose a species…</option>}
        {TROPHIC_LEVEL_LABELS.map(([level, label]) => (
          <optgroup key={level} label={label}>
            {planetRoster.value.species
              .filter((entry) => entry.level === level)
              .map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
          </optgroup>
        ))}
      </Select>
    </span>
  );
}
