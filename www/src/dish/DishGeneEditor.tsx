// The editor for a dish cell's genes, with the actions that use the draft.
import { type CellTarget, type GeneFile, type ParameterSpec, type Receptor, readGenes } from "orgot";
import { Collapsible } from "../controls/Collapsible.tsx";
import { useUndoableDraft } from "../controls/draftHistory.ts";
import { groupParameters, ParameterControl } from "../controls/ParameterControl.tsx";
import { OpenFileButton } from "../files/OpenFileButton.tsx";
import { PAINT_CELLS_TOOL, selectTool } from "../map/tools.ts";
import { notice } from "../notices.ts";
import { sendCommand } from "../simulation/commands.ts";
import { inputLimits } from "../simulation/limits.ts";
import { removeAt, replaceAt } from "../util/arrays.ts";
import { downloadJson } from "../util/download.ts";
import { getErrorMessage } from "../util/errors.ts";
import { createDishFromGenes } from "./actions.ts";
import { ReceptorRow } from "./ReceptorRow.tsx";
import {
  brushGenesOption,
  DRAFT_GENES_OPTION,
  dishGenesDraft,
  dishParameterTables,
  dishReport,
  previousDishGenesDraft,
  startDishGenesDraft,
} from "./state.ts";

const DEFAULT_RECEPTOR: Receptor = {
  sensor: "constant",
  test: "at_least",
  threshold: 0,
  action: "copy",
  weight: 1,
  modes: "all",
};

/** Returns the core's error message for `genes`, or "" if they are valid. */
function validateGenes(genes: GeneFile) {
  try {
    readGenes(genes);
    return "";
  } catch (error) {
    return getErrorMessage(error).replaceAll("_", " ");
  }
}

function StarterGenomeList() {
  return (
    <>
      <ul class="starters">
        {dishParameterTables.value.starters.map(({ name = "", about }) => (
          <li key={name}>
            <button type="button" onClick={() => startDishGenesDraft(readGenes(name))}>
              <b>{name}</b>
              <span class="note">{about}</span>
            </button>
          </li>
        ))}
      </ul>
      <OpenFileButton label="Open a gene file" />
    </>
  );
}

function DraftActions({ genes, onChange }: { genes: GeneFile; onChange: (genes: GeneFile) => void }) {
  const [errorMessage, report] = [validateGenes(genes), dishReport.value];
  const createApplyHandler = (target: CellTarget, successMessage: string) => () =>
    sendCommand("dish", { edit_genome: { target, changes: genes } }, successMessage);
  function startPainting() {
    brushGenesOption.value = DRAFT_GENES_OPTION;
    selectTool(PAINT_CELLS_TOOL);
    notice.value = { text: `Paint on the dish to add cells of ${genes.name}.` };
  }
  const actions: [string, () => void][] = [
    ["Paint with it", startPainting],
    ["New dish", () => createDishFromGenes(genes)],
    ["Download", () => downloadJson(`${genes.name} genes`, genes)],
  ];
  if (report?.cell) {
    const { strain } = report.cell;
    actions.push(
      [
        "Apply to this cell",
        createApplyHandler({ cell: report.position }, `Changed this cell, which still counts as ${strain}.`),
      ],
      [
        "Copy over its strain",
        createApplyHandler(
          { strain },
          `Every cell of ${strain} now has all these genes. Undo gives each its own again.`,
        ),
      ],
    );
  }
  return (
    <div class="pinned">
      <label class="inline lead">
        Name
        <input
          type="text"
          value={genes.name}
          onInput={(event) => onChange({ ...genes, name: event.currentTarget.value })}
        />
      </label>
      <div class="row draft-actions">
        {actions.map(([label, onClick], index) => (
          <button
            key={label}
            type="button"
            class={index === 0 ? "primary small" : "small"}
            disabled={errorMessage !== ""}
            onClick={onClick}
          >
            {label}
          </button>
        ))}
      </div>
      <p class="validation-message" role="status">
        {errorMessage}
      </p>
    </div>
  );
}

export function DishGeneEditor() {
  const [genes, previousDraft] = [dishGenesDraft.value, previousDishGenesDraft.value];
  const setDraft = useUndoableDraft(dishGenesDraft);
  if (!genes) {
    return (
      <>
        <p class="note lead">Start from one of these, or pick a cell in the dish and edit its genes.</p>
        <StarterGenomeList />
      </>
    );
  }
  const { receptors } = genes;
  const setReceptors = (nextReceptors: Receptor[]) => setDraft({ ...genes, receptors: nextReceptors });
  const createGeneSetter = (spec: ParameterSpec, groupSpecs: ParameterSpec[]) => (value: unknown) => {
    // A diet is three distinct chemicals, so selecting one that another slot has swaps the two.
    const duplicateSpec = spec.group === "Diet" && groupSpecs.find(({ name }) => genes[name] === value);
    setDraft({
      ...genes,
      ...(duplicateSpec && { [duplicateSpec.name]: genes[spec.name] }),
      [spec.name]: value,
    });
  };
  return (
    <>
      <DraftActions genes={genes} onChange={setDraft} />
      {previousDraft && (
        <button
          type="button"
          class="plain"
          onClick={() => startDishGenesDraft(previousDraft, { isEdited: true })}
        >
          Back to your earlier draft of {previousDraft.name}
        </button>
      )}
      <Collapsible title={`Receptors (${receptors.length})`} open>
        <p class="note">
          When its test holds, a receptor adds its weight to its action. An action starts above 0, and stops
          below 0.
        </p>
        <ol>
          {receptors.map((receptor, index) => (
            <ReceptorRow
              key={index}
              receptorNumber={index + 1}
              receptor={receptor}
              onChange={(nextReceptor) =>
                setReceptors(
                  nextReceptor ? replaceAt(receptors, index, nextReceptor) : removeAt(receptors, index),
                )
              }
            />
          ))}
        </ol>
        {receptors.length < inputLimits.value.maxReceptors && (
          <button
            type="button"
            class="small lead"
            onClick={() => setReceptors([...receptors, DEFAULT_RECEPTOR])}
          >
            Add a receptor
          </button>
        )}
      </Collapsible>
      {groupParameters(dishParameterTables.value.genes).map(([group, specs]) => (
        <Collapsible key={group} title={group === "Stats" ? "Stats (10 points in all)" : group}>
          {specs.map((spec) => (
            <ParameterControl
              key={spec.name}
              spec={spec}
              value={genes[spec.name] as number}
              onChange={createGeneSetter(spec, specs)}
              isLive
            />
          ))}
        </Collapsible>
      ))}
      <Collapsible title="Start from other genes">
        <StarterGenomeList />
      </Collapsible>
    </>
  );
}
