// A collapsible section.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

/** Renders `children` only while open. */
export function Collapsible(props: { title: string; open?: boolean; children: ComponentChildren }) {
  const isOpen = useSignal(props.open ?? false);
  return (
    <details
      class="group"
      open={isOpen.value}
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary>{props.title}</summary>
      {isOpen.value && props.children}
    </details>
  );
}
