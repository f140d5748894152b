// A select for a census group: all life, a trophic level or one species.
import type { GroupOptions, GroupSelector } from "orgot";
import { TROPHIC_LEVEL_LABELS } from "../controls/SpeciesSelect.tsx";
import { useUniqueId } from "../controls/useUniqueId.ts";
import { planetRoster } from "../planet/state.ts";

const LEVEL_GROUP_LABELS: Record<string, string> = {
  animals: "All animals",
  primary: "All plant eaters",
  secondary: "All hunters",
  detritivore: "All recyclers",
  plant: "All plants",
};

function listOfferedSpecies(options: GroupOptions) {
  return planetRoster.value.species.filter(
    ({ level }) => options.species === "all" || (options.species === "animals" && level !== "plant"),
  );
}

/** Whether `options` include `group` in the current world. */
export function isGroupOffered(
  options: GroupOptions,
  group: GroupSelector | null | undefined,
): group is GroupSelector | null {
  if (!group || typeof group === "string") return group === null && options.includesAllLife;
  if ("level" in group) return options.levels.includes(group.level);
  return listOfferedSpecies(options).some(({ name }) => name === group.species);
}

type Props = {
  label: string;
  allLifeLabel?: string;
  options: GroupOptions;
  value: GroupSelector | null;
  onChange: (group: GroupSelector | null) => void;
};

export function GroupSelect({ label, allLifeLabel = "All life", options, value, onChange }: Props) {
  const id = useUniqueId();
  // An experiment's file may name a species that the open world lacks.
  const unlistedName =
    typeof value === "object" && !isGroupOffered(options, value) && Object.values(value ?? {})[0];
  const renderOption = (group: GroupSelector | null, label: string) => (
    <option key={label} value={JSON.stringify(group)}>
      {label}
    </option>
  );
  return (
    <span class="inline">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={JSON.stringify(value)}
        onChange={(event) => onChange(JSON.parse(event.currentTarget.value))}
      >
        {unlistedName && renderOption(value, String(unlistedName))}
        {options.includesAllLife && renderOption(null, allLifeLabel)}
        {options.levels.map((level) => renderOption({ level }, LEVEL_GROUP_LABELS[level] ?? level))}
        {TROPHIC_LEVEL_LABELS.map(([level, heading]) => {
          const members = listOfferedSpecies(options).filter((entry) => entry.level === level);
          return (
            members.length > 0 && (
              <optgroup key={level} label={heading}>
                {members.map(({ name }) => renderOption({ species: name }, name))}
              </optgroup>
            )
          );
        })}
      </select>
    </span>
  );
}
