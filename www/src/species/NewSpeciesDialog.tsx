// The dialog that releases the genome editor's design as a new species.
import { useSignal } from "@preact/signals";
import { pickUnusedColour, type SpeciesDesign } from "orgot";
import { Dialog } from "../controls/Dialog.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { TROPHIC_LEVEL_LABELS } from "../controls/SpeciesSelect.tsx";
import { selectionReport } from "../planet/selection.ts";
import { planetRoster } from "../planet/state.ts";
import { inputLimits } from "../simulation/limits.ts";
import { getErrorMessage } from "../util/errors.ts";
import { DEFAULT_FOUNDER_COUNT, findUnusedSpeciesName, releaseSpecies, renameDesign } from "./release.ts";

type Props = { design: SpeciesDesign; changedGenes: string[]; onReleased: () => void; close: () => void };

/** `changedGenes` names the genes that the user has edited. */
export function NewSpeciesDialog({ design, changedGenes, onReleased, close }: Props) {
  const [name, founderCount, errorMessage] = [
    useSignal(findUnusedSpeciesName(design.name)),
    useSignal(DEFAULT_FOUNDER_COUNT),
    useSignal(""),
  ];
  const report = selectionReport.peek();
  const near =
    !report || report.kind === "dead" ? undefined : "position" in report ? report.position : report.place;
  const levelLabel = TROPHIC_LEVEL_LABELS.find(([level]) => level === design.level)?.[1];
  async function handleSubmit(event: Event) {
    event.preventDefault();
    const colour = pickUnusedColour(planetRoster.value.species.map((entry) => entry.colour));
    const species = { ...renameDesign(design, name.value.trim(), changedGenes), colour };
    const request = { species, parent: design.name, near: near ?? undefined, founders: founderCount.value };
    try {
      await releaseSpecies(request);
      close();
      onReleased();
    } catch (error) {
      errorMessage.value = getErrorMessage(error);
    }
  }
  return (
    <Dialog title="Release as a new species" onClose={close}>
      <form onSubmit={handleSubmit}>
        <p>
          The founders land together,{" "}
          {near ? `around tile ${near.join(", ")} if they can live there` : "somewhere that suits them"}.
          Their parent species is {design.name}. They will be listed under {levelLabel}.
        </p>
        <label class="inline">
          Name
          <input
            type="text"
            value={name.value}
            maxLength={inputLimits.value.maxNameChars}
            onInput={(event) => (name.value = event.currentTarget.value)}
          />
        </label>
        <div class="fields">
          <label for="founders">Founders</label>
          <NumberField
            id="founders"
            label="Founders"
            value={founderCount.value}
            min={1}
            max={inputLimits.value.maxFounders}
            whole
            onCommit={(value) => (founderCount.value = value)}
          />
        </div>
        {design.genome?.reproduction === "sexual" && (
          <p class="note">It needs mates, so a small group that spreads out may dwindle away.</p>
        )}
        <p class="validation-message" role="alert">
          {errorMessage.value}
        </p>
        <div class="buttons">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="primary">
            Release
          </button>
        </div>
      </form>
    </Dialog>
  );
}
