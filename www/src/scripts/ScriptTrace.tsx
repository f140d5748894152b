// The genes of a script that fired in one tick, and the values that they stored.
import type { ScriptRun } from "orgot";
import { formatCount, formatNumber } from "../util/format.ts";

export function ScriptTrace({ run: { genes, fired }, timeLabel }: { run: ScriptRun; timeLabel: string }) {
  return (
    <>
      <h3>Its script, {timeLabel}</h3>
      {fired.length === 0 && <p class="note">Of {formatCount(genes, "gene")}, none fired.</p>}
      <ul class="script-trace" aria-label="Genes that fired">
        {fired.map(({ gene, line, otherwise, stores }) => (
          <li>
            <b>
              Gene {gene} of {genes}
              {otherwise && ", else"}
            </b>
            <span class="note">line {line}</span>
            <span class="stores">
              {stores.map(([address, value]) => `${address} ← ${formatNumber(value)}`).join(" · ") ||
                "stored nothing"}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
