// The form in which an experiment is designed.
import { X } from "lucide-preact";
import { type Experiment, readExperiment } from "orgot";
import type { ComponentChildren } from "preact";
import { NumberField } from "../controls/NumberField.tsx";
import { showErrorUnlessCancelled } from "../notices.ts";
import { planetRoster } from "../planet/state.ts";
import { inputLimits } from "../simulation/limits.ts";
import { removeAt, replaceAt } from "../util/arrays.ts";
import { downloadJson } from "../util/download.ts";
import { getErrorMessage } from "../util/errors.ts";
import { formatCount } from "../util/format.ts";
import { addCurrentScenario, runExperiment } from "./actions.ts";
import { createFactor, FactorEditor } from "./FactorEditor.tsx";
import { MeasureEditor } from "./MeasureEditor.tsx";
import { experimentDraft, runningJob } from "./state.ts";

const updateDraft = (change: Experiment) => (experimentDraft.value = { ...experimentDraft.value, ...change });

/**
 * Returns the label of the first card that the core rejects, such as "Measure 2", and the error as a
 * sentence.
 */
function findValidationError(experiment: Experiment): { label: string; text: string } | undefined {
  try {
    readExperiment({ ...experiment, scenario: {} });
  } catch (error) {
    const [, label, firstLetter = "", rest] =
      getErrorMessage(error).match(/^((?:Factor|Measure) \d+): (.)(.*)$/s) ?? [];
    if (label) return { label, text: `${firstLetter.toUpperCase()}${rest}.` };
  }
}

function FormCard({
  label,
  validationError,
  onRemove,
  children,
}: {
  label: string;
  validationError: ReturnType<typeof findValidationError>;
  onRemove?: () => void;
  children: ComponentChildren;
}) {
  return (
    <fieldset class="form-card" aria-label={label}>
      <b aria-hidden="true">{label}</b>
      {children}
      {validationError?.label === label && (
        <p class="validation-message" role="alert">
          {validationError.text}
        </p>
      )}
      {onRemove && (
        <button type="button" class="small" onClick={onRemove}>
          <X /> Remove
        </button>
      )}
    </fieldset>
  );
}

function downloadExperiment() {
  addCurrentScenario(experimentDraft.value)
    .then((completeExperiment) => readExperiment(completeExperiment).experiment)
    .then((experiment) => downloadJson(experiment.name, experiment))
    .catch(showErrorUnlessCancelled);
}

const listRunFields = () =>
  [
    ["seeds", "Seeds (replicates)", 1, inputLimits.value.maxExperimentRuns],
    ["first_seed", "First seed", 0, inputLimits.value.maxSeed],
    ["ticks", "Ticks in a run", 0, inputLimits.value.maxTick],
  ] as const;

function describeScenario(scenario: NonNullable<Experiment["scenario"]>) {
  if (typeof scenario === "string") return `"${scenario}"`;
  const { width, height, commands = [] } = scenario;
  const sizeLabel = width && height ? `${width}×${height} tiles` : "from its file";
  return commands.length > 0 ? `${sizeLabel} with ${formatCount(commands.length, "change")}` : sizeLabel;
}

export function ExperimentForm() {
  const { vary = [], measures = [], scenario } = experimentDraft.value;
  const { width, height } = planetRoster.value;
  const validationError = findValidationError(experimentDraft.value);
  return (
    <section class="side design" aria-label="Design">
      <div>
        <h2>Design an experiment</h2>
        {scenario ? (
          <p class="note">
            It keeps its own scenario ({describeScenario(scenario)}), whichever world is open.{" "}
            <button type="button" class="plain" onClick={() => updateDraft({ scenario: undefined })}>
              Use this world's
            </button>
          </p>
        ) : (
          <p class="note">
            Each run founds a world like this one ({width}×{height}, with your changes) from a seed of its
            own.
          </p>
        )}
        <h3>What to vary</h3>
        {vary.map((factor, index) => (
          <FormCard
            label={`Factor ${index + 1}`}
            validationError={validationError}
            onRemove={vary.length > 1 ? () => updateDraft({ vary: removeAt(vary, index) }) : undefined}
          >
            <FactorEditor
              factor={factor}
              onChange={(changed) => updateDraft({ vary: replaceAt(vary, index, changed) })}
            />
          </FormCard>
        ))}
        {vary.length < 2 && (
          <button
            type="button"
            class="small"
            onClick={() =>
              updateDraft({
                vary: [...vary, createFactor("", vary[0]?.setting === "upkeep" ? "sunlight" : "upkeep")],
              })
            }
          >
            Vary another thing
          </button>
        )}
        <h3>What to measure</h3>
        {measures.map((measure, index) => (
          <FormCard
            label={`Measure ${index + 1}`}
            validationError={validationError}
            onRemove={
              measures.length > 1 ? () => updateDraft({ measures: removeAt(measures, index) }) : undefined
            }
          >
            <MeasureEditor
              measure={measure}
              runTicks={experimentDraft.value.ticks ?? 1000}
              onChange={(changed) => updateDraft({ measures: replaceAt(measures, index, changed) })}
            />
          </FormCard>
        ))}
        <button
          type="button"
          class="small"
          onClick={() => updateDraft({ measures: [...measures, { of: { level: "plant" } }] })}
        >
          Measure another thing
        </button>
        <h3>Runs</h3>
        <div class="fields">
          {listRunFields().map(([field, label, min, max]) => (
            <>
              <label for={field}>{label}</label>
              <NumberField
                isLive
                id={field}
                label={label}
                value={experimentDraft.value[field] ?? 1}
                min={min}
                max={max}
                whole
                onCommit={(value) => updateDraft({ [field]: value })}
              />
            </>
          ))}
        </div>
      </div>
      <div class="row form-footer">
        <button
          type="button"
          class="primary"
          aria-disabled={runningJob.value !== undefined}
          onClick={() => runExperiment(experimentDraft.value)}
        >
          Run the experiment
        </button>
        <button type="button" onClick={downloadExperiment}>
          Download its file
        </button>
      </div>
    </section>
  );
}
