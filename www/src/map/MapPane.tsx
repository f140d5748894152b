// The map canvas with its toolbar, layer controls, zoom buttons and minimap.
import { Minus, Plus } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { observeCanvasSize } from "../controls/canvasSize.ts";
import { DishLayers } from "../dish/DishControls.tsx";
import { isFollowingSelection } from "../planet/selection.ts";
import { planetRoster } from "../planet/state.ts";
import { isDishActive, showsMap } from "../scenes.ts";
import { attachCamera, centreCameraOn, resizeCamera, zoomBy } from "./camera.ts";
import { mapKeyHandlers, mapPointerHandlers } from "./input.ts";
import { PlanetLayers } from "./Layers.tsx";
import { mapView, redrawNow, startRenderLoop } from "./renderLoop.ts";
import { Toolbar } from "./Toolbar.tsx";
import { activeTool } from "./tools.ts";

function handleMinimapPointer(event: PointerEvent) {
  if (event.buttons !== 1) return;
  const minimap = event.currentTarget as HTMLElement;
  minimap.setPointerCapture(event.pointerId);
  const box = minimap.getBoundingClientRect();
  const [width, height] = mapView.getExtent();
  isFollowingSelection.value = false;
  centreCameraOn([
    ((event.clientX - box.left) / box.width) * width,
    ((event.clientY - box.top) / box.height) * height,
  ]);
}

export function MapPane() {
  const [map, minimap] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  useLayoutEffect(() => {
    const canvas = map.current as HTMLCanvasElement;
    attachCamera(canvas);
    resizeCamera(canvas.clientWidth, canvas.clientHeight);
    const stopRenderLoop = startRenderLoop(canvas, minimap.current as HTMLCanvasElement);
    const stopObservingSize = observeCanvasSize(canvas, (width, height) => {
      resizeCamera(width, height);
      redrawNow();
    });
    return () => {
      stopRenderLoop();
      stopObservingSize();
    };
  }, []);

  return (
    <section
      class={!isDishActive.value && planetRoster.value.settings.sunlight === 0 ? "map sunless" : "map"}
      aria-label={isDishActive.value ? "Dish" : "Planet"}
      inert={!showsMap.value}
    >
      <Toolbar />
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the map handles its own keys */}
      <canvas
        ref={map}
        id="map"
        class={activeTool.value.kind}
        tabIndex={0}
        role="application"
        aria-label={`Map of the ${isDishActive.value ? "dish" : "planet"}, with the ${activeTool.value.label} tool`}
        aria-describedby="map-keys"
        {...mapPointerHandlers}
        {...mapKeyHandlers}
      />
      <p id="map-keys" class="keyboard-help">
        Arrows move · Enter uses the tool · Shift+arrows paint ·
        {!isDishActive.value && " N picks the nearest orgot ·"} + and − zoom · Space pauses
      </p>
      {isDishActive.value ? <DishLayers /> : <PlanetLayers />}
      <div class="corner">
        <div class="card zoom">
          <button type="button" class="icon" aria-label="Zoom in" data-repeatable onClick={() => zoomBy(1.5)}>
            <Plus />
          </button>
          <span aria-hidden="true">Zoom</span>
          <button
            type="button"
            class="icon"
            aria-label="Zoom out"
            data-repeatable
            onClick={() => zoomBy(1 / 1.5)}
          >
            <Minus />
          </button>
        </div>
        <div
          class="card minimap-card"
          hidden={isDishActive.value}
          role="img"
          aria-label="The whole planet, with the view outlined"
        >
          <canvas
            ref={minimap}
            id="minimap"
            onPointerDown={handleMinimapPointer}
            onPointerMove={handleMinimapPointer}
          />
        </div>
      </div>
    </section>
  );
}
