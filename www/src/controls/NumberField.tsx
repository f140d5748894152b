// A text input for a number within a range.
import { useSignal } from "@preact/signals";
import { type NumberRange, parseNumberInput } from "./numberInput.ts";
import { useUniqueId } from "./useUniqueId.ts";

type Props = NumberRange & {
  label: string;
  value: number;
  onCommit: (value: number) => void;
  id?: string;
  /** Also commits each valid value as it is typed, for a field of a stored draft. */
  isLive?: boolean;
};

/** Commits on Enter or blur. Invalid text keeps the old value and shows a message. */
export function NumberField({ label, value, onCommit, id, isLive, ...range }: Props) {
  const inputText = useSignal<string | undefined>(undefined);
  const message = useSignal("");
  const isDirty = useSignal(false);
  const isInvalid = useSignal(false);
  const messageId = useUniqueId();
  const roundedValue = Number(value.toFixed(4));

  /**
   * Returns false for invalid text. `isMessageSeen` is true if the focus stays here or moves to another
   * field.
   */
  function commitText(isMessageSeen: boolean) {
    const parsed = isDirty.value ? parseNumberInput(inputText.value ?? "", range, roundedValue) : undefined;
    if (parsed) {
      message.value = parsed.message;
      isInvalid.value = parsed.value === undefined && !isMessageSeen;
      if (parsed.value !== undefined) onCommit(parsed.value);
    }
    isDirty.value = false;
    inputText.value = undefined;
    return !parsed || parsed.value !== undefined;
  }

  return (
    <>
      <input
        id={id}
        type="text"
        class="number"
        inputMode={range.min < 0 ? "text" : "decimal"}
        autocomplete="off"
        aria-label={label}
        aria-invalid={isInvalid.value}
        aria-describedby={messageId}
        value={inputText.value ?? String(roundedValue)}
        // Freezes the text while focused, so that updates of `value` do not replace it.
        onFocus={() => ([inputText.value, isInvalid.value] = [String(roundedValue), false])}
        onInput={(event) => {
          inputText.value = event.currentTarget.value;
          isDirty.value = true;
          const liveValue = isLive ? parseNumberInput(inputText.value, range, roundedValue).value : undefined;
          if (liveValue !== undefined) onCommit(liveValue);
        }}
        onBlur={({ relatedTarget }) => commitText(relatedTarget instanceof HTMLInputElement)}
        // Invalid text must not submit the form with the old value.
        onKeyDown={(event) => event.key === "Enter" && !commitText(true) && event.preventDefault()}
      />
      <span id={messageId} class="validation-message" role="status">
        {message.value}
      </span>
    </>
  );
}
