// The Genome tab: edits the genes of an individual or a species, and applies them.
import { computed, useSignal } from "@preact/signals";
import {
  type CommandTarget,
  classifyLevel,
  describeUpkeep,
  drawPortrait,
  type Genome,
  geneTable,
  parseScriptChloroplasts,
  prependScriptHeader,
  type SpeciesDesign,
} from "orgot";
import { useEffect, useMemo } from "preact/hooks";
import { Collapsible } from "../controls/Collapsible.tsx";
import { showDialog } from "../controls/Dialog.tsx";
import { useUndoableDraft } from "../controls/draftHistory.ts";
import { groupParameters, ParameterControl } from "../controls/ParameterControl.tsx";
import { SpeciesSelect } from "../controls/SpeciesSelect.tsx";
import { focusTab } from "../controls/Tabs.tsx";
import { InspectorHeading } from "../inspector/components.tsx";
import { notice } from "../notices.ts";
import { selectedIndividual, selectedSpecies, selectSubject } from "../planet/selection.ts";
import { getPopulation, planetRoster } from "../planet/state.ts";
import { ScriptEditor } from "../scripts/ScriptEditor.tsx";
import { sendCommand } from "../simulation/commands.ts";
import { callSimulation } from "../simulation/registry.ts";
import { editRevision } from "../simulation/status.ts";
import { genomeDrafts, withGenomeDraft } from "./genomeDrafts.ts";
import { ImproveButton } from "./ImproveDialog.tsx";
import { NewSpeciesDialog } from "./NewSpeciesDialog.tsx";
import { DesignExportButtons } from "./SpeciesList.tsx";
import { TestArena } from "./TestArena.tsx";

function GenomeForm({ base, individual }: { base: SpeciesDesign; individual: CommandTarget | undefined }) {
  const { name: species, level } = base;
  const changes = genomeDrafts.value.get(species) ?? {};
  const { script = "", ...genes }: Genome = { ...base.genome, ...changes };
  const scriptText = String(script);
  // The portrait and the test arena do not need the script, which may be incomplete.
  const scriptlessDesign = { ...base, genome: genes };
  const getStampedScript = () =>
    scriptText.trim() ? prependScriptHeader(scriptText, Number(genes.chloroplasts)) : "";
  const design = {
    ...base,
    level: classifyLevel(scriptlessDesign),
    genome: { ...genes, ...(scriptText.trim() && { script: getStampedScript() }) },
  };
  const groups = useMemo(() => groupParameters(geneTable(level)), [level]);
  const changeCount = Object.keys(changes).length;
  const setDrafts = useUndoableDraft(genomeDrafts, species);
  const setChanges = (nextChanges: Genome) => setDrafts(withGenomeDraft(species, nextChanges));
  const clearDraft = () => (genomeDrafts.value = withGenomeDraft(species, {}));
  const noun = level === "plant" ? "plant" : "orgot";

  /** The chloroplasts are both a gene and the script's first line. */
  function setGene(gene: string, value: Genome[string]) {
    const updatesScript = gene === "chloroplasts" && "script" in changes && scriptText.trim();
    setChanges({
      ...changes,
      [gene]: value,
      ...(updatesScript && { script: prependScriptHeader(scriptText, Number(value)) }),
    });
  }

  function setScript(script: string) {
    const { chloroplasts: sliderChloroplasts, ...otherChanges } = changes;
    const chloroplasts = parseScriptChloroplasts(script) ?? sliderChloroplasts;
    const isChanged = chloroplasts !== undefined && chloroplasts !== base.genome?.chloroplasts;
    setChanges({ ...otherChanges, script, ...(isChanged && { chloroplasts }) });
  }

  async function applyChanges(target: CommandTarget, targetLabel: string) {
    const successMessage =
      getPopulation(species) > 0
        ? `Changed ${targetLabel}.`
        : `None is alive, so only the design of ${species} has changed. Life ▸ Add places some.`;
    if (changeCount === 0) notice.value = { text: "Change a gene first." };
    else if (await sendCommand("planet", { edit_genome: { target, changes } }, successMessage)) {
      base.genome = design.genome;
      clearDraft();
    }
  }

  function resetChanges() {
    setChanges({});
    focusTab("Genome");
  }

  const applyButtonClass = changeCount > 0 ? "small accent" : "small";
  return (
    <>
      <div class="pinned">
        <InspectorHeading
          picture={drawPortrait(scriptlessDesign, planetRoster.value.settings)}
          title={species}
        >
          {individual ? `The genes of this ${noun}` : "The genes typical of the species"}
          <br />
          <span aria-live="polite">
            {changeCount === 0 ? "Nothing to apply" : `${changeCount} changed, not yet applied `}
          </span>
          {changeCount > 0 && (
            <button type="button" class="plain" onClick={resetChanges}>
              Reset
            </button>
          )}
        </InspectorHeading>
        <fieldset class="row" aria-label="Apply to">
          <span class="note">Apply to</span>
          {individual && (
            <button
              type="button"
              class={applyButtonClass}
              onClick={() => applyChanges(individual, `this ${species}`)}
            >
              This {noun}
            </button>
          )}
          <button
            type="button"
            class={applyButtonClass}
            onClick={() => applyChanges({ species }, `every ${species}`)}
          >
            Species
          </button>
          <button
            type="button"
            class={applyButtonClass}
            onClick={() =>
              showDialog((close) => (
                <NewSpeciesDialog
                  design={design}
                  changedGenes={Object.keys(changes)}
                  onReleased={clearDraft}
                  close={close}
                />
              ))
            }
          >
            New species
          </button>
        </fieldset>
        {level !== "plant" && (
          <p class="note budget">{describeUpkeep(scriptlessDesign, planetRoster.value.settings)}</p>
        )}
      </div>
      <Collapsible title={scriptText.trim() ? "DNA script" : "DNA script (none)"}>
        <ScriptEditor
          name={species}
          text={"script" in changes ? scriptText : getStampedScript()}
          getExportText={getStampedScript}
          onChange={setScript}
        />
      </Collapsible>
      {level !== "plant" && <TestArena design={scriptlessDesign} />}
      {groups.map(([group, specs], index) => (
        <Collapsible key={`${level === "plant"}-${group}`} title={group} open={index === 0}>
          {specs.map((spec) => (
            <ParameterControl
              key={spec.name}
              spec={spec}
              isLive
              isChanged={spec.name in changes}
              value={genes[spec.name] ?? 0}
              onChange={(value) => setGene(spec.name, value)}
            />
          ))}
        </Collapsible>
      ))}
      <div class="row wrap">
        <ImproveButton species={species} />
        <DesignExportButtons design={design} />
      </div>
    </>
  );
}

/** The target as JSON, so that the editor does not rerender with each tick's report. */
const targetJson = computed(() =>
  JSON.stringify(
    selectedIndividual.value ??
      (selectedSpecies.value === undefined ? null : { species: selectedSpecies.value }),
  ),
);

export function GenomeEditor() {
  const target: CommandTarget | null = JSON.parse(targetJson.value);
  const base = useSignal<SpeciesDesign | undefined>(undefined);
  useEffect(() => {
    let isCurrent = true;
    // The call fails for an orgot that has just died; its next report changes the target to its species.
    if (target)
      callSimulation("planet", (api) => api.getDesign(target)).then(
        (design) => {
          if (isCurrent) base.value = design;
        },
        () => {},
      );
    return () => {
      isCurrent = false;
    };
  }, [targetJson.value, editRevision.value]);

  if (target && base.value)
    return <GenomeForm base={base.value} individual={"species" in target ? undefined : target} />;
  return (
    <>
      <h2>Redesign a living thing</h2>
      <p class="note lead">
        Pick an orgot or a plant on the map, or choose a species to start from. Change its genes, then apply
        them to it or release them as a new species.
      </p>
      <SpeciesSelect
        label="Species to edit"
        value=""
        isMenu
        onChange={(species) => {
          selectSubject({ species });
          focusTab("Genome");
        }}
      />
    </>
  );
}
