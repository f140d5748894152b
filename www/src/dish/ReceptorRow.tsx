// The gene editor's row for one receptor.
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { Receptor } from "orgot";
import { NumberField } from "../controls/NumberField.tsx";
import { formatCount } from "../util/format.ts";
import { dishParameterTables, formatReceptorTerm } from "./state.ts";

const WEIGHTS = [4, 3, 2, 1, -1, -2, -3, -4];
const ALL_MODES = Array.from({ length: 16 }, (_, mode) => mode);

function listFieldOptions(field: string) {
  const kind = dishParameterTables.value.receptor.find(({ name }) => name === field)?.kind;
  return kind?.type === "choice" ? kind.options : [];
}

type Props = {
  receptorNumber: number;
  receptor: Receptor;
  onChange: (receptor: Receptor | undefined) => void;
};

/** Calls `onChange` with undefined to remove the receptor. */
export function ReceptorRow({ receptorNumber, receptor, onChange }: Props) {
  const showsModes = useSignal(false);
  const updateReceptor = (change: Partial<Receptor>) => onChange({ ...receptor, ...change });
  const modes = Array.isArray(receptor.modes) ? receptor.modes : ALL_MODES;
  const renderFieldSelect = (field: "sensor" | "action") => (
    <select
      aria-label={`Receptor ${receptorNumber} ${field}`}
      value={receptor[field]}
      onChange={(event) => updateReceptor({ [field]: event.currentTarget.value })}
    >
      {listFieldOptions(field).map((name) => (
        <option key={name} value={name}>
          {formatReceptorTerm(name)}
        </option>
      ))}
    </select>
  );
  return (
    <li class="receptor">
      <b>{receptorNumber}</b>
      {renderFieldSelect("sensor")}
      <select
        aria-label={`Receptor ${receptorNumber} test`}
        value={receptor.test}
        onChange={(event) => updateReceptor({ test: event.currentTarget.value as Receptor["test"] })}
      >
        <option value="at_least">≥</option>
        <option value="below">&lt;</option>
      </select>
      <div>
        <NumberField
          label={`Receptor ${receptorNumber} threshold`}
          value={receptor.threshold ?? 0}
          min={0}
          max={100}
          whole
          onCommit={(threshold) => updateReceptor({ threshold })}
        />
      </div>
      <button
        type="button"
        class="icon"
        aria-label={`Remove receptor ${receptorNumber}`}
        onClick={() => onChange(undefined)}
      >
        <X />
      </button>
      <span aria-hidden="true">→</span>
      {renderFieldSelect("action")}
      <select
        aria-label={`Receptor ${receptorNumber} weight`}
        value={receptor.weight}
        onChange={(event) => updateReceptor({ weight: Number(event.currentTarget.value) })}
      >
        {WEIGHTS.map((weight) => (
          <option key={weight} value={weight}>
            {weight > 0 ? `+${weight}` : `−${-weight}`}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="plain modes"
        aria-expanded={showsModes.value}
        onClick={() => (showsModes.value = !showsModes.value)}
      >
        {modes.length === ALL_MODES.length ? "all modes" : formatCount(modes.length, "mode")}
      </button>
      {showsModes.value && (
        <fieldset class="letters" aria-label={`Modes that receptor ${receptorNumber} works in`}>
          {ALL_MODES.map((mode) => (
            <button
              key={mode}
              type="button"
              aria-pressed={modes.includes(mode)}
              onClick={() =>
                updateReceptor({
                  modes: ALL_MODES.filter((candidate) => modes.includes(candidate) !== (candidate === mode)),
                })
              }
            >
              {mode}
            </button>
          ))}
        </fieldset>
      )}
    </li>
  );
}
