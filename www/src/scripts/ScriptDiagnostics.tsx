// The core's analysis of a script: its size, its warnings, and its unsupported features.
import { checkScript } from "orgot";
import { useMemo } from "preact/hooks";
import { getErrorMessage } from "../util/errors.ts";
import { formatCount, formatNumber } from "../util/format.ts";

const MAX_LISTED_WARNINGS = 20;

/** Returns the script's report, or an error message. */
function tryCheckScript(text: string) {
  try {
    return checkScript(text);
  } catch (error) {
    return getErrorMessage(error);
  }
}

export function ScriptDiagnostics({
  text,
  onSelectLine,
}: {
  text: string;
  onSelectLine?: (line: number) => void;
}) {
  const result = useMemo(() => tryCheckScript(text), [text]);
  if (typeof result === "string")
    return (
      <p class="validation-message" role="alert">
        {result}
      </p>
    );
  const { genes, words, warnings, ignored } = result;
  return (
    <div class="script-diagnostics">
      <p class="note">
        {formatCount(genes, "gene")} · {formatCount(words, "word")} ·{" "}
        {formatCount(warnings.length, "warning")}
      </p>
      <ul aria-label="Warnings">
        {warnings.slice(0, MAX_LISTED_WARNINGS).map(({ line, message }) => (
          <li>
            {onSelectLine ? (
              <button type="button" class="plain" onClick={() => onSelectLine(line)}>
                Line {line}
              </button>
            ) : (
              `Line ${line}`
            )}
            : {message}
          </li>
        ))}
        {warnings.length > MAX_LISTED_WARNINGS && (
          <li>and {formatNumber(warnings.length - MAX_LISTED_WARNINGS)} more</li>
        )}
      </ul>
      {ignored.length > 0 && (
        <>
          <h3>These do nothing here</h3>
          <ul aria-label="What does nothing here">
            {ignored.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
