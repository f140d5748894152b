// A `Select` with a visible label.

import { Select } from "./Select.tsx";
import { useUniqueId } from "./useUniqueId.ts";

type Props = {
  label: string;
  value: string;
  /** `[value, label]` pairs. */
  options: [string, string][];
  onChange: (value: string) => void;
};

export function LabelledSelect({ label, value, options, onChange }: Props) {
  const id = useUniqueId();
  return (
    <span class="field">
      <label for={id}>{label}</label>
      <Select id={id} value={value} onCommit={onChange}>
        {options.map(([value, optionLabel]) => (
          <option key={value} value={value}>
            {optionLabel}
          </option>
        ))}
      </Select>
    </span>
  );
}
