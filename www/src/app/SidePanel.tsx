// Chooses the side panel's tabs for the active scene.

import { Tabs } from "../controls/Tabs.tsx";
import { DishGeneEditor } from "../dish/DishGeneEditor.tsx";
import { DishInspector } from "../dish/DishInspector.tsx";
import { dishTab } from "../dish/state.ts";
import { ExperimentForm } from "../experiments/ExperimentForm.tsx";
import { PlanetInspector } from "../inspector/PlanetInspector.tsx";
import { GeneComparison } from "../lessons/GeneComparison.tsx";
import { LessonGuide } from "../lessons/LessonGuide.tsx";
import { isLessonShown, lessonStep, lessonTab } from "../lessons/state.ts";
import { useStepMap } from "../lessons/stepMap.ts";
import { CellEditor } from "../microbes/CellEditor.tsx";
import { MicrobeInspector } from "../microbes/MicrobeInspector.tsx";
import { microbeTab } from "../microbes/state.ts";
import { planetTab } from "../planet/selection.ts";
import { activeScene } from "../scenes.ts";
import { SettingsPanel } from "../settings/SettingsPanel.tsx";
import { GenomeEditor } from "../species/GenomeEditor.tsx";
import { SpeciesList } from "../species/SpeciesList.tsx";

const PLANET_PANELS = {
  Inspect: PlanetInspector,
  Genome: GenomeEditor,
  Species: SpeciesList,
  Laws: () => <SettingsPanel kind="planet" openGroup="Light" />,
};
const MICROBE_PANELS = {
  Microbe: MicrobeInspector,
  "Cell editor": CellEditor,
  Laws: () => <SettingsPanel kind="planet" openGroup="Microbes" />,
};

const DISH_PANELS = {
  Inspect: DishInspector,
  Genes: DishGeneEditor,
  Laws: () => <SettingsPanel kind="dish" openGroup="Environment" />,
};

const LESSON_PANELS = {
  Lesson: LessonGuide,
  Inspect: () => (
    <>
      {lessonStep.value && <p class="reminder">{lessonStep.value.text}</p>}
      {lessonStep.value?.compare_genes && <GeneComparison />}
      <PlanetInspector />
    </>
  ),
};

export function SidePanel() {
  useStepMap();
  if (isLessonShown.value) return <Tabs panels={LESSON_PANELS} tab={lessonTab} />;
  if (activeScene.value === "Experiment") return <ExperimentForm />;
  if (activeScene.value === "Dish") return <Tabs panels={DISH_PANELS} tab={dishTab} />;
  return activeScene.value === "Microbes" ? (
    <Tabs panels={MICROBE_PANELS} tab={microbeTab} />
  ) : (
    <Tabs panels={PLANET_PANELS} tab={planetTab} />
  );
}
