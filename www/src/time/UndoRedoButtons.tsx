// The Undo and Redo buttons of the active simulation.
import { Redo2, Undo2 } from "lucide-preact";
import { activeKind } from "../scenes.ts";
import { activeStatus } from "../simulation/status.ts";
import { redoCommand, undoCommand } from "./seek.ts";

export function UndoRedoButtons() {
  const buttons = [
    { Icon: Undo2, label: "Undo", commandLabel: activeStatus.value.undo, action: undoCommand },
    { Icon: Redo2, label: "Redo", commandLabel: activeStatus.value.redo, action: redoCommand },
  ];
  return buttons.map(({ Icon, label, commandLabel, action }) => (
    <button
      key={label}
      type="button"
      aria-disabled={!commandLabel}
      title={commandLabel ? `${label} the ${commandLabel}` : undefined}
      data-repeatable
      onClick={() => action(activeKind.value)}
    >
      <Icon />
      <span class="optional-label">{label}</span>
    </button>
  ));
}
