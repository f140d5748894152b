// A checkbox that is bound to a boolean signal.

export function SignalCheckbox({ label, checked }: { label: string; checked: { value: boolean } }) {
  return (
    <label class="inline">
      <input type="checkbox" checked={checked.value} onChange={() => (checked.value = !checked.value)} />
      {label}
    </label>
  );
}
