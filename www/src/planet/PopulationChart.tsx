// The chart under the planet's map: populations, or the active lesson's chart.

import { ChartStrip } from "../charts/ChartStrip.tsx";
import { SignalCheckbox } from "../controls/SignalCheckbox.tsx";
import { ViewButtons } from "../controls/ViewButtons.tsx";
import { createViewSignal } from "../controls/viewState.ts";
import { lessonChartQuery } from "../lessons/state.ts";

/** Plants outnumber animals too far to share an axis. */
export const populationChartLevel = createViewSignal<"animals" | "plant">("planet", "animals");
const isLogScale = createViewSignal("planet", false);

export function PopulationChart() {
  if (lessonChartQuery.value) return <ChartStrip kind="planet" key="lesson" query={lessonChartQuery.value} />;
  return (
    <ChartStrip
      kind="planet"
      query={{ view: "populations", of: { level: populationChartLevel.value }, log: isLogScale.value }}
    >
      <ViewButtons
        views={[
          ["animals", "Animals"],
          ["plant", "Plants"],
        ]}
        view={populationChartLevel}
      />
      <SignalCheckbox label="Log scale" checked={isLogScale} />
    </ChartStrip>
  );
}
