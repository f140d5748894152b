// A button that opens files through the browser's file picker.
import { useRef } from "preact/hooks";
import { openFiles } from "./open.ts";

export function OpenFileButton({ label }: { label: string }) {
  const inputRef = useRef<HTMLInputElement>(null);
  function openSelectedFiles(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    // Cleared, so that picking the same file again is a change.
    input.value = "";
    void openFiles(files);
  }
  return (
    <>
      <button type="button" onClick={() => inputRef.current?.click()}>
        {label}
      </button>
      <input
        ref={inputRef}
        type="file"
        multiple
        hidden
        onChange={(event) => openSelectedFiles(event.currentTarget)}
      />
    </>
  );
}
