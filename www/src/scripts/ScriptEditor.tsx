// The DNA script section of the genome editor.

import { useSignal } from "@preact/signals";
import { scriptExamples } from "orgot";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Select } from "../controls/Select.tsx";
import { downloadFile } from "../util/download.ts";
import type { createCodeEditor } from "./codemirror.ts";
import { ScriptDiagnostics } from "./ScriptDiagnostics.tsx";

type Props = { name: string; text: string; getExportText: () => string; onChange: (text: string) => void };

export function ScriptEditor({ name, text, getExportText, onChange }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const editor = useSignal<ReturnType<typeof createCodeEditor> | undefined>(undefined);
  const hasFailed = useSignal(false);
  const latestOnChange = useRef(onChange);
  latestOnChange.current = onChange;
  const examples = useMemo(scriptExamples, []);

  useEffect(() => {
    import("./codemirror.ts").then(
      ({ createCodeEditor }) => {
        if (container.current)
          editor.value = createCodeEditor(container.current, text, (newText) =>
            latestOnChange.current(newText),
          );
      },
      () => (hasFailed.value = true),
    );
    return () => editor.peek()?.destroy();
  }, []);
  // A layout effect, since a deferred one could overwrite newer typing with stale text.
  useLayoutEffect(() => editor.value?.setText(text), [text, editor.value]);

  function loadExample(exampleName: string) {
    onChange(String(examples.find((design) => design.name === exampleName)?.genome?.script));
  }
  return (
    <>
      <p class="note">
        It runs before the master plan, which acts if it stores no order. Type a dot for the variables.
      </p>
      <div class="script" ref={container} />
      {hasFailed.value && (
        <p role="alert">The editor could not be fetched. Save your world, and reload the page.</p>
      )}
      <ScriptDiagnostics text={text} onSelectLine={(line) => editor.value?.goToLine(line)} />
      <div class="row wrap lead">
        <Select aria-label="Start from an example" value="" isMenu onCommit={loadExample}>
          <option value="">Examples…</option>
          {examples.map((design) => (
            <option key={design.name} value={design.name}>
              {design.name}
            </option>
          ))}
        </Select>
        <button
          type="button"
          class="small"
          disabled={!text}
          onClick={() => downloadFile(`${name}.txt`, getExportText(), "text/plain")}
        >
          Download script
        </button>
        <button type="button" class="small" disabled={!text} onClick={() => onChange("")}>
          Remove
        </button>
      </div>
    </>
  );
}
