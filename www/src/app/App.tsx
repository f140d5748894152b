// The root component: the page layout, global keyboard shortcuts and file drops.
import { useEffect } from "preact/hooks";
import { CensusPane } from "../census/CensusPane.tsx";
import { suppressRepeatedActivation } from "../controls/doubleClick.ts";
import { undoOrRedoDraftEdit } from "../controls/draftHistory.ts";
import { supportTranslators } from "../controls/translation.ts";
import { ResultsPane } from "../experiments/ResultsPane.tsx";
import { openFiles } from "../files/open.ts";
import { Tour, tourStepIndex } from "../gallery/Tour.tsx";
import { LessonLibrary } from "../lessons/LessonLibrary.tsx";
import { isLessonShown } from "../lessons/state.ts";
import { MapPane } from "../map/MapPane.tsx";
import { MicrobesPane } from "../microbes/MicrobesPane.tsx";
import { activeKind, activeScene, showsMap, showsSidePanel, showsTimeControls } from "../scenes.ts";
import { toggleRunning } from "../simulation/playback.ts";
import { StorageWarning } from "../storage/StorageStatus.tsx";
import { redoCommand, undoCommand } from "../time/seek.ts";
import { BottomBar } from "./BottomBar.tsx";
import { Header } from "./Header.tsx";
import { Messages } from "./Messages.tsx";
import { SidePanel } from "./SidePanel.tsx";
import { SkipLinks } from "./SkipLinks.tsx";

/** Handles Space, undo and redo, unless the focused control handles that key itself. */
function handleShortcut(event: KeyboardEvent) {
  const target = event.target as HTMLElement;
  if (target.closest("dialog")) return;
  const key = event.key.toLowerCase();
  if (key === " " && !target.closest("input, select, textarea, button, summary, a, [role=tabpanel]")) {
    if (!event.repeat) toggleRunning();
  } else if (
    (event.ctrlKey || event.metaKey) &&
    "zy".includes(key) &&
    !target.closest("input[type=text], .cm-editor")
  ) {
    const direction = key === "y" || event.shiftKey ? "redo" : "undo";
    if (!undoOrRedoDraftEdit(direction)) (direction === "undo" ? undoCommand : redoCommand)(activeKind.value);
  } else {
    return;
  }
  event.preventDefault();
}

/** Opens dropped files. The browser's default action would navigate to the file. */
function handleFileDrag(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // The script editor handles a file that is dropped on it, and prevents the default.
  if (event.type === "drop" && !event.defaultPrevented) void openFiles([...event.dataTransfer.files]);
  event.preventDefault();
}

export function App() {
  useEffect(() => {
    const listenerController = new AbortController();
    addEventListener("keydown", handleShortcut, listenerController);
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, handleFileDrag, listenerController);
    suppressRepeatedActivation(listenerController.signal);
    supportTranslators(listenerController.signal);
    return () => listenerController.abort();
  }, []);
  const scene = activeScene.value;
  const layoutClasses = [
    scene === "Lessons" ? "library-layout" : !showsMap.value && "sheet-layout",
    isLessonShown.value && "lesson-layout",
  ];
  return (
    <>
      <SkipLinks />
      <Header />
      <StorageWarning />
      <main class={layoutClasses.filter(Boolean).join(" ")} data-scene={scene}>
        <p class="hidden">
          A living planet of plants and orgots: animals whose behaviour is in their genes. On the map, N picks
          an orgot and says what it is doing. Census ▸ History tells what has happened.
        </p>
        <div class="stage">
          <MapPane />
          {scene === "Microbes" && <MicrobesPane />}
          {scene === "Census" && <CensusPane />}
          {scene === "Experiment" && <ResultsPane />}
          {scene === "Lessons" && <LessonLibrary />}
          <Messages />
        </div>
        {showsTimeControls.value && <BottomBar />}
        {showsSidePanel.value && <SidePanel />}
        {tourStepIndex.value !== undefined && <Tour stepIndex={tourStepIndex.value} />}
      </main>
    </>
  );
}
