// One control for any row of the gene or setting tables.

import { useSignal } from "@preact/signals";
import type { Genome, ParameterSpec, Slot } from "orgot";
import { planetRoster } from "../planet/state.ts";
import { NumberField } from "./NumberField.tsx";
import type { NumberRange } from "./numberInput.ts";
import { Select } from "./Select.tsx";
import { SpeciesSelect } from "./SpeciesSelect.tsx";
import { useUniqueId } from "./useUniqueId.ts";

type ParameterValue = Genome[string];
type Props<T> = {
  spec: ParameterSpec;
  value: T;
  onChange: (value: ParameterValue) => void;
  /** Whether a slider calls `onChange` while it moves, and not only on release. */
  isLive?: boolean;
  isChanged?: boolean;
};

const DEFAULT_STEP_COUNT = 100;

function Slider({ spec, value, onChange, isLive, range }: Props<number> & { range: NumberRange }) {
  const draggedStep = useSignal<number | undefined>(undefined);
  const { min, max, whole } = range;
  const span = max - min;
  // A wide range uses a power scale, so that its small values can be selected.
  const exponent = min < 0 || span <= 1 || (whole && span <= 400) ? 1 : span > 50_000 ? 4 : 2;
  const stepCount = whole && exponent === 1 ? span : DEFAULT_STEP_COUNT;
  const toValue = (step: number) =>
    Number((min + span * (step / stepCount) ** exponent).toFixed(whole ? 0 : 3));
  const position = draggedStep.value ?? ((value - min) / span) ** (1 / exponent) * stepCount;
  const currentValue = draggedStep.value === undefined ? value : toValue(draggedStep.value);
  return (
    <>
      <input
        type="range"
        aria-label={spec.label}
        aria-valuetext={String(currentValue)}
        min={0}
        max={stepCount}
        value={Math.round(position)}
        onInput={(event) => {
          draggedStep.value = event.currentTarget.valueAsNumber;
          if (isLive) onChange(toValue(draggedStep.value));
        }}
        onChange={(event) => {
          onChange(toValue(event.currentTarget.valueAsNumber));
          // If two steps give the same value, keep the step; otherwise the arrow keys could never pass them.
          if (toValue(event.currentTarget.valueAsNumber) !== value || exponent === 1)
            draggedStep.value = undefined;
        }}
        onBlur={() => (draggedStep.value = undefined)}
      />
      <NumberField label={`${spec.label} value`} value={currentValue} onCommit={onChange} {...range} />
    </>
  );
}

function SlotControl({ spec, value, onChange, id }: Props<Slot> & { id: string }) {
  const [stance, species] = (value !== "ignore" && Object.entries(value)[0]) || ["ignore", ""];
  const setSlot = (nextStance: string, name: string) =>
    onChange(nextStance === "ignore" ? "ignore" : ({ [nextStance]: name } as Slot));
  return (
    <>
      <Select
        id={id}
        value={stance}
        onCommit={(nextStance) =>
          setSlot(nextStance, species || (planetRoster.value.species.at(-1)?.name ?? ""))
        }
      >
        <option value="ignore">Ignore</option>
        <option value="prefer">Prefer</option>
        <option value="avoid">Avoid</option>
      </Select>
      {stance !== "ignore" && (
        <SpeciesSelect
          label={`${spec.label} species`}
          value={species}
          onChange={(name) => setSlot(stance, name)}
        />
      )}
    </>
  );
}

export function ParameterControl(props: Props<ParameterValue>) {
  const { spec, value, onChange } = props;
  const { kind } = spec;
  const id = useUniqueId();
  const isNumeric = kind.type === "share" || kind.type === "whole" || kind.type === "real";
  return (
    <div class={`spec ${kind.type}${props.isChanged ? " changed" : ""}`}>
      {isNumeric ? (
        <span class="name">{spec.label}</span>
      ) : (
        <label class="name" for={id}>
          {spec.label}
        </label>
      )}
      {isNumeric && (
        <Slider
          {...props}
          value={value as number}
          range={{ min: 0, max: 1, ...kind, whole: kind.type === "whole" }}
        />
      )}
      {kind.type === "switch" && (
        <input
          id={id}
          type="checkbox"
          checked={value as boolean}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      )}
      {kind.type === "choice" && (
        <Select id={id} value={value as string} onCommit={onChange}>
          {kind.options.map((option) => (
            <option key={option} value={option}>
              {option.replace("_", " ")}
            </option>
          ))}
        </Select>
      )}
      {kind.type === "slot" && <SlotControl {...props} value={value as Slot} id={id} />}
      <p class="note">
        {spec.meaning} {spec.cost && <span class="cost">Cost: {spec.cost}</span>}
      </p>
    </div>
  );
}

/** Returns `[group name, specs]` pairs, in table order. */
export const groupParameters = (specs: ParameterSpec[]) =>
  [...new Set(specs.map((spec) => spec.group))].map(
    (group) => [group, specs.filter((spec) => spec.group === group)] as const,
  );
