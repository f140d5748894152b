// The microbe editor: edits a design, predicts its population in each patch, and releases it.
import { useSignal } from "@preact/signals";
import { Minus, Plus } from "lucide-preact";
import { cellTable, type MicrobeDesign, type MicrobeSummary, type ParameterSpec } from "orgot";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useUndoableDraft } from "../controls/draftHistory.ts";
import { ParameterControl } from "../controls/ParameterControl.tsx";
import { Portrait } from "../controls/Portrait.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { createViewSignal } from "../controls/viewState.ts";
import { notice } from "../notices.ts";
import { sendCommand } from "../simulation/commands.ts";
import { isRunning } from "../simulation/playback.ts";
import { callSimulation } from "../simulation/registry.ts";
import { pauseAndRunDeepTime } from "../time/deepTime.ts";
import { formatNumber } from "../util/format.ts";
import {
  getMicrobePortrait,
  microbeDraft,
  microbeDraftName,
  microbeReport,
  microbesByName,
  predictedPopulations,
  selectedMicrobeName,
  selectedPatchNumber,
  shownMicrobe,
  shownPatch,
} from "./state.ts";

const INITIAL_ROW_COUNT = 60;

function OrganelleStepper({
  spec,
  value,
  onChange,
}: {
  spec: ParameterSpec;
  value: number;
  onChange: (value: number) => void;
}) {
  const maxCount = spec.kind.type === "whole" ? spec.kind.max : 0;
  const renderStepButton = (actionLabel: string, Icon: typeof Plus, nextValue: number) => (
    <button
      type="button"
      class="icon"
      aria-label={`${actionLabel} ${spec.label.toLowerCase()}`}
      aria-disabled={nextValue < 0 || nextValue > maxCount}
      onClick={() => onChange(Math.min(Math.max(nextValue, 0), maxCount))}
    >
      <Icon />
    </button>
  );
  return (
    <div class="stepper">
      <Portrait picture={getMicrobePortrait({ [spec.name]: 2 })} size={34} />
      <p>
        <b>{spec.label}</b>
        <span class="note">
          {spec.meaning} <span class="cost">{spec.cost}</span>
        </span>
      </p>
      {renderStepButton("Remove one", Minus, value - 1)}
      <output aria-label={spec.label} aria-live="off">
        {value}
      </output>
      {renderStepButton("Add one", Plus, value + 1)}
    </div>
  );
}

function PredictionTable({ populations, subject }: { populations: number[]; subject: string }) {
  const visibleCount = useSignal(INITIAL_ROW_COUNT);
  const rows = (microbeReport.value?.patches ?? []).map((patch) => ({
    ...patch,
    population: populations[patch.number - 1] ?? 0,
  }));
  rows.sort((a, b) => b.population - a.population);
  return (
    <>
      <table class="prediction-table">
        <caption class="note">
          The population of {subject} in each patch, in the epoch after its release there.
        </caption>
        <tbody>
          {rows.slice(0, visibleCount.value).map(({ number, name, population }) => (
            <tr key={number} class={number === shownPatch.value?.number ? "won" : undefined}>
              <th scope="row">
                <button type="button" class="plain" onClick={() => (selectedPatchNumber.value = number)}>
                  {name}
                </button>
              </th>
              <td>{population > 0 ? formatNumber(population) : "dies out"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > visibleCount.value && (
        <button type="button" class="small" onClick={() => (visibleCount.value *= 4)}>
          Show more patches
        </button>
      )}
    </>
  );
}

/** The last design that was released from the editor. */
const lastRelease = createViewSignal<{ name: string; cell: MicrobeDesign } | undefined>("planet", undefined);

/**
 * The species that was released with this design, unless the design has changed or the release was undone.
 */
function findReleasedSpecies(cell: MicrobeDesign) {
  const release = lastRelease.value;
  const genes = Object.keys({ ...release?.cell, ...cell }) as (keyof MicrobeDesign)[];
  const isSameDesign = release && genes.every((gene) => (release.cell[gene] ?? 0) === (cell[gene] ?? 0));
  return isSameDesign ? microbesByName.value.get(release.name) : undefined;
}

/** Shows the population of `released` if given, or else the predicted `populations`. */
function PopulationHeadline({
  populations,
  released,
}: {
  populations?: number[];
  released?: MicrobeSummary;
}) {
  const patch = shownPatch.value;
  const resident = patch?.residents.find(({ species }) => species === released?.name);
  const patchPopulation = released
    ? (resident?.population ?? 0)
    : populations && patch && (populations[patch.number - 1] ?? 0);
  const totalPopulation =
    released?.population ?? populations?.reduce((sum, population) => sum + population, 0) ?? 0;
  const description = `cells ${released ? `of ${released.name} now live` : "would live"} in ${patch?.name}`;
  return (
    <div aria-live="polite">
      <h2 id="predicted">{patchPopulation === undefined ? "…" : formatNumber(patchPopulation)}</h2>
      <p class="note">{`${description}, and ${formatNumber(totalPopulation)} in all patches`}</p>
    </div>
  );
}

function findUnusedMicrobeName() {
  for (let suffix = 1; ; suffix++)
    if (!microbesByName.value.has(`My microbe ${suffix}`)) return `My microbe ${suffix}`;
}

export function CellEditor() {
  const specs = useMemo(cellTable, []);
  const initialDraft = useMemo(
    () => ({
      cell: shownMicrobe.value?.cell ?? { chloroplasts: 1, best_temperature: 15 },
      parent: shownMicrobe.value?.name,
    }),
    [],
  );
  const { cell, parent } = microbeDraft.value ?? initialDraft;
  const name = microbeDraftName.value ?? findUnusedMicrobeName();
  const populations = useAsyncResult(
    () => callSimulation("planet", (api) => api.predictMicrobePopulations(cell)),
    [cell, microbeReport.value],
  );
  const released = findReleasedSpecies(cell);
  // After a release the prediction is for a second copy, which the map would mislabel as the released cell.
  const mapPrediction = released ? undefined : populations;
  useLayoutEffect(() => {
    predictedPopulations.value = mapPrediction;
    return () => {
      predictedPopulations.value = undefined;
    };
  }, [mapPrediction]);

  const patch = shownPatch.value;
  const setDraft = useUndoableDraft(microbeDraft);
  const createGeneSetter = (gene: string) => (value: unknown) =>
    setDraft({ cell: { ...cell, [gene]: value }, parent });
  async function releaseMicrobe(patchNumber?: number) {
    isRunning.value = false;
    const livingParent = microbesByName.value.get(parent ?? "")?.extinction === null ? parent : undefined;
    if (
      !(await sendCommand("planet", {
        release_microbe: { name, cell, parent: livingParent, patch: patchNumber },
      }))
    )
      return;
    [selectedMicrobeName.value, microbeDraftName.value] = [name.trim(), undefined];
    lastRelease.value = { name: name.trim(), cell };
    notice.value = {
      text: `Released ${name}.`,
      action: { label: "Run one epoch", run: () => pauseAndRunDeepTime(1) },
    };
  }
  return (
    <>
      <div class="pinned">
        <div class="heading">
          <Portrait picture={getMicrobePortrait(cell)} size={72} />
          <PopulationHeadline populations={populations} released={released} />
        </div>
        <div class="row">
          <input
            type="text"
            aria-label="Name"
            value={name}
            onInput={(event) => (microbeDraftName.value = event.currentTarget.value)}
          />
          <button type="button" class="primary small" onClick={() => releaseMicrobe(patch?.number)}>
            Release here
          </button>
          <button
            type="button"
            class="small"
            aria-label="Release everywhere"
            onClick={() => releaseMicrobe()}
          >
            Everywhere
          </button>
        </div>
      </div>
      <p class="note lead">
        Every organelle makes a cell dearer, and a cell that feeds in two ways is worse at both.
      </p>
      {specs.map((spec) => {
        const value = cell[spec.name as keyof MicrobeDesign] ?? 0;
        return spec.group === "Organelles" ? (
          <OrganelleStepper
            key={spec.name}
            spec={spec}
            value={value}
            onChange={createGeneSetter(spec.name)}
          />
        ) : (
          <ParameterControl
            key={spec.name}
            spec={spec}
            value={value}
            onChange={createGeneSetter(spec.name)}
            isLive
          />
        );
      })}
      <h3>Prediction</h3>
      {populations && (
        <PredictionTable
          populations={populations}
          subject={released ? `a second copy of ${released.name}` : "this design"}
        />
      )}
    </>
  );
}
