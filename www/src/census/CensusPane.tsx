// The Census scene: the menu of views, and the selected view with its options.
import {
  type GroupOptions,
  type GroupSelector,
  geneTable,
  getViewOptions,
  listMendelianGenes,
  type Query,
  type View,
} from "orgot";
import { useMemo } from "preact/hooks";
import { groupParameters } from "../controls/ParameterControl.tsx";
import { SignalCheckbox } from "../controls/SignalCheckbox.tsx";
import { createViewSignal } from "../controls/viewState.ts";
import { selectedSpecies } from "../planet/selection.ts";
import { planetRoster, speciesByName } from "../planet/state.ts";
import { CensusSheet } from "./CensusSheet.tsx";
import { GroupSelect, isGroupOffered } from "./GroupSelect.tsx";
import { CENSUS_VIEWS, type CensusViewEntry, censusView, selectedGroups } from "./views.ts";

const isLogScale = createViewSignal("planet", false);
const isRecentOnly = createViewSignal("planet", false);
const selectedGenes = createViewSignal("planet", { all: "size", mendelian: "coat" });

/** Returns the user's selected group if this view offers it, or else the view's default. */
function resolveSelectedGroupOrDefault(
  { view, defaultGroup }: CensusViewEntry,
  groupOptions: GroupOptions | null,
): GroupSelector | null {
  const selectedGroup = selectedGroups.value[defaultGroup === "one species" ? defaultGroup : view];
  if (groupOptions && isGroupOffered(groupOptions, selectedGroup)) return selectedGroup;
  if (defaultGroup !== "one species") return defaultGroup ? { level: defaultGroup } : null;
  if (
    groupOptions &&
    selectedSpecies.value &&
    isGroupOffered(groupOptions, { species: selectedSpecies.value })
  )
    return { species: selectedSpecies.value };
  const animal = planetRoster.value.species.find(({ level }) => level !== "plant");
  return animal ? { species: animal.name } : { level: "plant" };
}

function isPlantGroup(group: GroupSelector | null) {
  if (!group || typeof group === "string") return false;
  return ("level" in group ? group.level : speciesByName.value.get(group.species)?.level) === "plant";
}

function CensusViewMenu() {
  const sections = Object.entries(CENSUS_VIEWS);
  return (
    <nav aria-label="Census views">
      <select
        aria-label="View"
        value={censusView.value}
        onChange={(event) => (censusView.value = event.currentTarget.value as View)}
      >
        {sections.map(([heading, entries]) => (
          <optgroup key={heading} label={heading}>
            {entries.map((entry) => (
              <option key={entry.view} value={entry.view}>
                {entry.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <div focusgroup="toolbar inline block wrap">
        {sections.map(([heading, entries]) => (
          <fieldset key={heading}>
            <legend>{heading}</legend>
            {entries.map((entry) => (
              <button
                key={entry.view}
                type="button"
                aria-pressed={entry.view === censusView.value}
                onClick={() => (censusView.value = entry.view)}
              >
                {entry.label}
              </button>
            ))}
          </fieldset>
        ))}
      </div>
    </nav>
  );
}

function CensusView({ entry }: { entry: CensusViewEntry }) {
  const options = useMemo(() => getViewOptions(entry.view), [entry.view]);
  const mendelianGenes = useMemo(listMendelianGenes, []);
  const group = resolveSelectedGroupOrDefault(entry, options.groups);
  const specs = useMemo(() => geneTable(isPlantGroup(group) ? "plant" : "primary"), [isPlantGroup(group)]);
  const genes = specs.filter(({ name }) => options.genes === "all" || mendelianGenes.includes(name));
  const gene =
    options.genes &&
    (genes.find(({ name }) => name === selectedGenes.value[options.genes ?? "all"]) ??
      genes.find(({ name }) => name === "size"));
  const predator =
    options.againstGroups && isGroupOffered(options.againstGroups, selectedGroups.value.predator)
      ? selectedGroups.value.predator
      : { level: "secondary" };
  const query: Query = {
    view: entry.view,
    of: group ?? undefined,
    against: options.againstGroups ? (predator ?? undefined) : undefined,
    gene: gene?.name,
    log: isLogScale.value,
    recent: isRecentOnly.value,
  };
  const createGroupSetter = (key: keyof typeof selectedGroups.value) => (group: GroupSelector | null) =>
    (selectedGroups.value = { ...selectedGroups.value, [key]: group });

  return (
    <CensusSheet query={query} label={entry.label}>
      {options.groups && (
        <GroupSelect
          label={options.againstGroups ? "Prey" : "Show"}
          options={options.groups}
          value={group}
          onChange={createGroupSetter(entry.defaultGroup === "one species" ? entry.defaultGroup : entry.view)}
        />
      )}
      {options.againstGroups && (
        <GroupSelect
          label="Predator"
          options={options.againstGroups}
          value={predator}
          onChange={createGroupSetter("predator")}
        />
      )}
      {gene && (
        <span class="inline">
          <label for="census-gene">Gene</label>
          <select
            id="census-gene"
            value={gene.name}
            onChange={(event) =>
              (selectedGenes.value = {
                ...selectedGenes.value,
                [options.genes ?? "all"]: event.currentTarget.value,
              })
            }
          >
            {groupParameters(genes).map(([groupLabel, members]) => (
              <optgroup key={groupLabel} label={groupLabel}>
                {members.map(({ name, label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </span>
      )}
      {options.takesLog && <SignalCheckbox label="Log scale" checked={isLogScale} />}
      {options.takesRecent && <SignalCheckbox label="Only the last year or two" checked={isRecentOnly} />}
    </CensusSheet>
  );
}

export function CensusPane() {
  const entry = Object.values(CENSUS_VIEWS)
    .flat()
    .find((entry) => entry.view === censusView.value) as CensusViewEntry;
  return (
    <section class="census" aria-label="Census">
      <CensusViewMenu />
      <CensusView key={entry.view} entry={entry} />
    </section>
  );
}
