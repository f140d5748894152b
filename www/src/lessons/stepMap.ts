// Applies a lesson step's map layer and zoom.
import type { LessonStep } from "orgot";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getPageScale } from "../controls/units.ts";
import { setViewport } from "../map/camera.ts";
import { showLayer } from "../map/Layers.tsx";
import { mapView } from "../map/renderLoop.ts";
import type { SimulationClient } from "../simulation/client.ts";
import { planetClient } from "../simulation/registry.ts";
import { activeLesson, isLessonShown } from "./state.ts";

/** Returns the `map` that applies to `page`: the latest since the step that opened its world. */
function findStepMap(steps: LessonStep[], page: number) {
  return steps.slice(0, Math.max(page, 1)).findLast(({ map, world }) => map ?? world)?.map;
}

function applyStepMap({ layer = "biomes", gene, zoom = 0 }: LessonStep["map"] = {}) {
  showLayer(layer, gene);
  const [width, height] = mapView.getExtent();
  setViewport([width, height], { centre: [width / 2, height / 2], scale: zoom * getPageScale() });
}

/** Applies a step's `map` once for each world, so that the pupil's own pan, zoom and layer then stay. */
export function useStepMap() {
  const lastApplied = useRef<{ client?: SimulationClient; map?: LessonStep["map"] }>({});
  const lessonState = isLessonShown.value ? activeLesson.value : undefined;
  useLayoutEffect(() => {
    if (!lessonState) return;
    const [client, map] = [planetClient.peek(), findStepMap(lessonState.lesson.steps, lessonState.page)];
    if (client === lastApplied.current.client && map === lastApplied.current.map) return;
    lastApplied.current = { client, map };
    applyStepMap(map);
  }, [lessonState]);
}
