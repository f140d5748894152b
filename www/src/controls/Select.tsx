// A select that commits keyboard changes only on Enter or blur.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

type Props = {
  id?: string;
  "aria-label"?: string;
  value: string;
  onCommit: (value: string) => void;
  /** Whether the options are commands and not values. Blur then discards an uncommitted option. */
  isMenu?: boolean;
  children: ComponentChildren;
};

/**
 * A select whose change has side effects. Browsers fire `change` for each arrow key or letter on a closed
 * select, so such a change is pending until Enter or blur. An option picked from the popup commits at once.
 */
export function Select({ value, onCommit, isMenu, children, ...attributes }: Props) {
  const pendingValue = useSignal<string | undefined>(undefined);
  const isHandlingKey = useRef(false);

  function commitValue(nextValue = pendingValue.value) {
    pendingValue.value = undefined;
    if (nextValue !== undefined && nextValue !== value) onCommit(nextValue);
  }

  function handleKey(event: KeyboardEvent) {
    if (pendingValue.value !== undefined && (event.key === "Enter" || event.key === "Escape")) {
      event.preventDefault();
      commitValue(event.key === "Enter" ? pendingValue.value : value);
    } else if (event.key !== "Enter") {
      // The key's default action fires `change` before this task ends.
      isHandlingKey.current = true;
      setTimeout(() => (isHandlingKey.current = false));
    }
  }

  return (
    <select
      {...attributes}
      value={pendingValue.value ?? value}
      onKeyDown={handleKey}
      onKeyPress={handleKey}
      onChange={({ currentTarget }) => {
        pendingValue.value = currentTarget.value;
        if (!isHandlingKey.current) commitValue();
      }}
      onBlur={() => commitValue(isMenu ? value : pendingValue.value)}
    >
      {children}
    </select>
  );
}
