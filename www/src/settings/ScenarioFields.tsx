// The form fields that the New world and New dish dialogs share.
import { useSignal } from "@preact/signals";
import type { ParameterSpec, Preset, Settings } from "orgot";
import { Collapsible } from "../controls/Collapsible.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { ParameterControl } from "../controls/ParameterControl.tsx";
import { inputLimits } from "../simulation/limits.ts";
import { replaceSimulation } from "../storage/replace.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import type { SimulationSource } from "../worker/protocol.ts";

export function PresetList(props: {
  legend: string;
  presets: Preset[];
  selectedName: string;
  onSelect: (name: string) => void;
}) {
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      {props.presets.map(({ name, label, about }) => (
        <label key={name} class="preset">
          <input
            type="radio"
            name="preset"
            checked={name === props.selectedName}
            onChange={() => props.onSelect(name)}
          />
          <span>
            <b>{label}</b> <span class="note">{about}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

type SeedAndSize = { seed: number; width: number; height: number };

export function SizeFields({
  size,
  maxSideLength,
  onChange,
}: {
  size: SeedAndSize;
  maxSideLength: number;
  onChange: (change: Partial<SeedAndSize>) => void;
}) {
  const fields = [
    ["seed", "Seed", 0, inputLimits.value.maxSeed],
    ["width", "Width in tiles", inputLimits.value.minSideTiles, maxSideLength],
    ["height", "Height in tiles", inputLimits.value.minSideTiles, maxSideLength],
  ] as const;
  return (
    <div class="fields">
      {fields.map(([id, label, min, max]) => (
        <>
          <label for={id}>{label}</label>
          <NumberField
            id={id}
            label={label}
            value={size[id]}
            min={min}
            max={max}
            whole
            onCommit={(value) => onChange({ [id]: value })}
          />
        </>
      ))}
    </div>
  );
}

export function FoundingSettings(props: {
  table: ParameterSpec[];
  defaults: Settings;
  settings: Settings;
  onChange: (settings: Settings) => void;
}) {
  const { table, defaults, settings, onChange } = props;
  return (
    <Collapsible title="Fine-tune the founding">
      {table
        .filter((spec) => spec.group === "Founding")
        .map((spec) => (
          <ParameterControl
            key={spec.name}
            spec={spec}
            value={settings[spec.name] ?? defaults[spec.name] ?? 0}
            onChange={(value) => onChange({ ...settings, [spec.name]: value as number })}
          />
        ))}
    </Collapsible>
  );
}

export function CreateButtons({
  noun,
  getSource,
  close,
}: {
  noun: "world" | "dish";
  getSource: () => SimulationSource;
  close: () => void;
}) {
  const errorMessage = useSignal("");
  async function createSimulation() {
    try {
      await replaceSimulation(getSource());
      close();
    } catch (error) {
      if (!(error instanceof CancelledError)) errorMessage.value = getErrorMessage(error);
    }
  }
  return (
    <>
      <p class="validation-message" role="alert">
        {errorMessage.value}
      </p>
      <div class="buttons">
        <p class="note">
          This replaces the current {noun}. If that has unsaved work, it stays under My worlds.
        </p>
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={createSimulation}>
          Create
        </button>
      </div>
    </>
  );
}
