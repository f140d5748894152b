// The editor for one factor: the setting or gene that an experiment varies, and its values.
import { useSignal } from "@preact/signals";
import { type Factor, geneTable, type ParameterSpec, settingTable } from "orgot";
import { useMemo } from "preact/hooks";
import { LabelledSelect } from "../controls/LabelledSelect.tsx";
import { parseNumberInput } from "../controls/numberInput.ts";
import { planetRoster, speciesByName } from "../planet/state.ts";

type FactorValue = NonNullable<Factor["values"]>[number];
const [WORLD_TARGET, UNCHANGED_CONTROL_LABEL] = ["", "as it is"];

export const getSpeciesGeneTable = (species?: string | null) =>
  geneTable(speciesByName.value.get(species ?? "")?.level ?? "primary");

/** Returns every value of a switch or a choice, or two values in the range of a number. */
function suggestValues({ kind, name }: ParameterSpec): FactorValue[] {
  if (kind.type === "choice") return kind.options;
  if (kind.type === "switch") return [false, true];
  const [{ min, max }, currentValue] = [{ min: 0, max: 1, ...kind }, planetRoster.value.settings[name]];
  const values =
    typeof currentValue === "number" && currentValue > 0
      ? [currentValue / 2, currentValue * 2]
      : [0.25, 0.75].map((fraction) => min + fraction * (max - min));
  return [
    ...new Set(
      values.map((value) => Math.min(max, Math.max(min, kind.type === "whole" ? Math.round(value) : value))),
    ),
  ];
}

/** Creates a factor for a gene of `species`, or for a world setting if `species` is empty. */
export function createFactor(species: string, preferredName?: string): Factor {
  const table = species === WORLD_TARGET ? settingTable() : getSpeciesGeneTable(species);
  const spec = (table.find(({ name }) => name === preferredName) ??
    table.find(({ group }) => group !== "Founding")) as ParameterSpec;
  return {
    ...(species === WORLD_TARGET ? { setting: spec.name } : { species, gene: spec.name }),
    values: suggestValues(spec),
  };
}

/**
 * Values are separated by spaces, so that a comma can be a decimal point. Invalid text keeps the old values.
 */
function ValueListField({
  spec,
  values,
  onChange,
}: {
  spec: ParameterSpec;
  values: FactorValue[];
  onChange: (values: FactorValue[]) => void;
}) {
  const message = useSignal("");
  const inputText = useSignal<string | undefined>(undefined);
  /** Calls `onChange` if all values in `text` are valid, and returns the message to show. */
  function commitValues(text: string) {
    const range = { min: 0, max: 1, ...spec.kind, whole: spec.kind.type === "whole" };
    const parsedValues = text
      .split(/[,;]?\s+|;/)
      .filter(Boolean)
      .map((token) => parseNumberInput(token, range, 0));
    const requirement = `${range.whole ? "whole " : ""}numbers from ${range.min} to ${range.max}, with spaces between`;
    if (parsedValues.length === 0 || parsedValues.some(({ value }) => value === undefined))
      return `Kept the last valid values: they must be ${requirement}.`;
    onChange([...new Set(parsedValues.map(({ value }) => value as number))]);
    return parsedValues
      .map(({ message }) => message)
      .join(" ")
      .trim();
  }
  return (
    <label class="field">
      Values
      <input
        type="text"
        value={inputText.value ?? values.join(", ")}
        onInput={({ currentTarget }) => {
          inputText.value = currentTarget.value;
          commitValues(inputText.value);
        }}
        onChange={({ currentTarget }) =>
          ([message.value, inputText.value] = [commitValues(currentTarget.value), undefined])
        }
      />
      <span class="validation-message" role="status">
        {message.value}
      </span>
    </label>
  );
}

export function FactorEditor({ factor, onChange }: { factor: Factor; onChange: (factor: Factor) => void }) {
  const { species, values = [], options } = factor;
  const table = useMemo(
    () =>
      (species ? getSpeciesGeneTable(species) : settingTable()).filter(({ kind }) => kind.type !== "slot"),
    [species],
  );
  const spec = table.find(({ name }) => name === (factor.setting ?? factor.gene));
  const speciesNames = new Set([...speciesByName.value.keys(), ...(species ? [species] : [])]);
  const levels = options?.map(({ label }) => label) ?? values;
  /** An option's label is the user's own text; the values of a choice are identifiers. */
  const formatLevel = (level?: FactorValue) =>
    typeof level === "object"
      ? Object.entries(level ?? {})
          .flat()
          .join(" ") || "none"
      : options
        ? String(level)
        : String(level).replaceAll("_", " ");
  const controlOptions = [...new Set([...levels, ...(factor.control == null ? [] : [factor.control])])];
  return (
    <>
      {spec ? (
        <>
          <LabelledSelect
            label="In"
            value={species ?? WORLD_TARGET}
            options={[
              [WORLD_TARGET, "The world's laws"],
              ...[...speciesNames].map((name): [string, string] => [name, name]),
            ]}
            onChange={(target) => onChange(createFactor(target, spec.name))}
          />
          <LabelledSelect
            label="Vary"
            value={spec.name}
            options={table.map(({ name, label }) => [name, label])}
            onChange={(name) => onChange(createFactor(species ?? WORLD_TARGET, name))}
          />
          <p class="note">{spec.meaning}</p>
        </>
      ) : (
        <b>{factor.name ?? factor.setting ?? `${species} ${factor.gene}`}</b>
      )}
      {spec && typeof values[0] === "number" ? (
        <ValueListField
          spec={spec}
          values={values}
          onChange={(values) =>
            onChange({ ...factor, values, control: values.find((value) => value === factor.control) })
          }
        />
      ) : (
        <p class="note">Tries: {levels.map(formatLevel).join(", ")}</p>
      )}
      <LabelledSelect
        label="Control"
        value={String(factor.control == null ? -1 : controlOptions.indexOf(factor.control))}
        options={[
          ["-1", UNCHANGED_CONTROL_LABEL],
          ...controlOptions.map((level, index): [string, string] => [String(index), formatLevel(level)]),
        ]}
        onChange={(index) => onChange({ ...factor, control: controlOptions[Number(index)] })}
      />
    </>
  );
}
