// The page header: scene navigation, storage status, and the file and world buttons.
import { useSignal } from "@preact/signals";
import { Hexagon } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { showDialog } from "../controls/Dialog.tsx";
import { isStackedLayout } from "../controls/layout.ts";
import { showDishScene } from "../dish/actions.ts";
import { NewDishDialog } from "../dish/NewDishDialog.tsx";
import { OpenFileButton } from "../files/OpenFileButton.tsx";
import { showShareDialog } from "../files/ShareDialog.tsx";
import { GalleryDialog } from "../gallery/GalleryDialog.tsx";
import { NewWorldDialog } from "../planet/NewWorldDialog.tsx";
import { activeScene, isDishActive, SCENES, showsTimeControls } from "../scenes.ts";
import { showMyWorldsDialog } from "../storage/MyWorldsDialog.tsx";
import { saveWorldToFile } from "../storage/replace.ts";
import { StorageStatus } from "../storage/StorageStatus.tsx";
import { UndoRedoButtons } from "../time/UndoRedoButtons.tsx";

export function Header() {
  const isMenuExpanded = useSignal(false);
  useLayoutEffect(() => activeScene.subscribe(() => (isMenuExpanded.value = false)), []);
  const CreateDialog = isDishActive.value ? NewDishDialog : NewWorldDialog;
  return (
    <header>
      <h1>
        <Hexagon />
        Orgot
      </h1>
      <nav aria-label="Scenes">
        {SCENES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === activeScene.value}
            onClick={name === "Dish" ? showDishScene : () => (activeScene.value = name)}
          >
            {name}
          </button>
        ))}
      </nav>
      <StorageStatus />
      {!(isStackedLayout.value && showsTimeControls.value) && <UndoRedoButtons />}
      <button type="button" onClick={() => showDialog((close) => <GalleryDialog close={close} />)}>
        Gallery
      </button>
      <button
        type="button"
        class="more"
        aria-expanded={isMenuExpanded.value}
        onClick={() => (isMenuExpanded.value = !isMenuExpanded.value)}
      >
        More
      </button>
      <div class="files">
        <OpenFileButton label="Open" />
        <button type="button" onClick={saveWorldToFile}>
          Save
        </button>
        <button type="button" onClick={showMyWorldsDialog}>
          My worlds
        </button>
        <button type="button" onClick={showShareDialog}>
          Share
        </button>
      </div>
      <button
        type="button"
        class="accent"
        onClick={() => showDialog((close) => <CreateDialog close={close} />)}
      >
        <span>
          New <span class="optional-label">{isDishActive.value ? "dish" : "world"}</span>
        </span>
      </button>
    </header>
  );
}
