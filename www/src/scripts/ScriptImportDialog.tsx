// The dialog that imports a script file as a species.
import { drawPortrait, type SpeciesDesign } from "orgot";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { InspectorHeading } from "../inspector/components.tsx";
import { addToCatalogue } from "../species/catalogue.ts";
import { releaseDesign } from "../species/release.ts";
import { formatNumber } from "../util/format.ts";
import { ScriptDiagnostics } from "./ScriptDiagnostics.tsx";

export function showScriptImportDialog(design: SpeciesDesign, text: string) {
  const { leaves, chloroplasts } = design.genome ?? {};
  showDialog((close) => {
    const createActionHandler = (action: (design: SpeciesDesign) => unknown) => () => {
      close();
      action(design);
    };
    return (
      <Dialog title="A species from a script" onClose={close}>
        <InspectorHeading picture={drawPortrait(design, {})} title={design.name}>
          {leaves ? "Eats leaves and a little meat" : "Lives on light"}
          <br />
          Starts with {formatNumber(Number(chloroplasts))} chloroplasts
        </InspectorHeading>
        <ScriptDiagnostics text={text} />
        <div class="buttons">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="button" onClick={createActionHandler(addToCatalogue)}>
            Add to my catalogue
          </button>
          <button type="button" class="primary" onClick={createActionHandler(releaseDesign)}>
            Release it here
          </button>
        </div>
      </Dialog>
    );
  });
}
