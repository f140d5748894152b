// The gallery of example worlds, which are defined in worlds.json.
import { type Layer, readDishScenario } from "orgot";
import { Dialog } from "../controls/Dialog.tsx";
import { showDietViews } from "../dish/DishControls.tsx";
import { leaveLesson } from "../lessons/navigation.ts";
import { showLayer } from "../map/Layers.tsx";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { populationChartLevel } from "../planet/PopulationChart.tsx";
import { activeScene } from "../scenes.ts";
import { ticksPerSecond } from "../simulation/playback.ts";
import { replaceSimulations } from "../storage/replace.ts";
import type { SimulationSource } from "../worker/protocol.ts";
import { getGalleryImageUrl } from "./pictures.ts";
import { startTour } from "./Tour.tsx";
import worlds from "./worlds.json";

type GalleryEntry = (typeof worlds)[number];

function readSource({ source, dish, seed }: GalleryEntry): SimulationSource {
  if (!dish) return source as unknown as SimulationSource;
  const scenario = readDishScenario(typeof dish === "string" ? dish : JSON.stringify(dish));
  return { dish: { ...scenario, seed: seed ?? scenario.seed } };
}

async function openGalleryEntry(world: GalleryEntry) {
  await replaceSimulations([readSource(world)], { asksToConfirm: true });
  await leaveLesson();
  activeScene.value = world.dish ? "Dish" : "Planet";
  if (world.overlay) showLayer(world.overlay.layer as Layer, world.overlay.gene);
  if (world.chart === "plant") populationChartLevel.value = "plant";
  if (world.colouring === "diet") showDietViews();
  [ticksPerSecond.value, notice.value] = [world.speed, { text: world.about }];
}

export function GalleryDialog({ close }: { close: () => void }) {
  function closeAndStartTour() {
    close();
    startTour();
  }
  return (
    <Dialog title="Worlds worth watching" onClose={close} wide>
      <ul class="card-grid gallery">
        {worlds.map((world) => (
          <li key={world.name} class="card">
            <button
              type="button"
              class="card-button"
              onClick={() => openGalleryEntry(world).then(close, showErrorUnlessCancelled)}
            >
              <img src={getGalleryImageUrl(world.name)} alt="" />
              <b>{world.title}</b>
              <span class="note">{world.about}</span>
            </button>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button type="button" onClick={closeAndStartTour}>
          Take the tour
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
