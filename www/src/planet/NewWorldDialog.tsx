// The dialog that creates a planet from a preset, a seed and a size.
import { useSignal } from "@preact/signals";
import {
  MapView,
  presets,
  readScenario,
  type Scenario,
  type Settings,
  settingDefaults,
  settingTable,
} from "orgot";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Dialog } from "../controls/Dialog.tsx";
import { CreateButtons, FoundingSettings, PresetList, SizeFields } from "../settings/ScenarioFields.tsx";
import { runInWorker } from "../simulation/connection.ts";
import { inputLimits } from "../simulation/limits.ts";
import { catalogue } from "../species/catalogue.ts";
import { createRandomSeed } from "../util/random.ts";

function TerrainPreview({ scenario }: { scenario: Partial<Scenario> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isBusy = useSignal(true);
  useLayoutEffect(() => {
    const controller = new AbortController();
    isBusy.value = true;
    runInWorker((api) => api.previewTerrain(scenario), controller.signal).then(
      (landscape) => {
        const view = new MapView(landscape);
        const [width, height] = view.getExtent();
        const scale = 640 / Math.max(width, height);
        const element = canvas.current as HTMLCanvasElement;
        Object.assign(element, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
        view.drawMinimap(element);
        view.free();
        isBusy.value = false;
      },
      // A newer preview has cancelled this one, or the scenario is invalid and Create will report that.
      () => {},
    );
    return () => controller.abort();
  }, [JSON.stringify(scenario)]);
  return (
    <div class="preview" role="img" aria-label="Preview of the terrain" aria-busy={isBusy.value}>
      <canvas ref={canvas} />
    </div>
  );
}

export function NewWorldDialog({ close }: { close: () => void }) {
  const [presetList, settingSpecs, defaults] = useMemo(
    () => [presets(), settingTable(), settingDefaults()] as const,
    [],
  );
  const draft = useSignal({
    name: "default",
    seed: createRandomSeed(),
    width: 256,
    height: 192,
    settings: {} as Settings,
  });
  const includesCatalogue = useSignal(false);
  const updateDraft = (change: Partial<typeof draft.value>) => (draft.value = { ...draft.value, ...change });
  const { name, width, height, settings } = draft.value;
  return (
    <Dialog title="New world" onClose={close} wide>
      <div class="new-world">
        <div>
          <PresetList
            legend="Kind of planet"
            presets={presetList}
            selectedName={name}
            onSelect={(name) => updateDraft({ name, settings: readScenario(name).settings })}
          />
          <SizeFields
            size={draft.value}
            maxSideLength={inputLimits.value.maxWorldSideTiles}
            onChange={updateDraft}
          />
          {width * height < 128 * 96 && <p class="note">A map this small may be unable to feed hunters.</p>}
          {catalogue.value.length > 0 && (
            <label class="inline">
              <input
                type="checkbox"
                checked={includesCatalogue.value}
                onChange={() => (includesCatalogue.value = !includesCatalogue.value)}
              />
              Found it with my {catalogue.value.length} species too
            </label>
          )}
          {includesCatalogue.value && (
            <p class="note">
              They take the places of some of the usual founders, so this seed will give other people a
              different world. Share its link to give them this one.
            </p>
          )}
        </div>
        <div>
          <TerrainPreview scenario={draft.value} />
          <button type="button" data-repeatable onClick={() => updateDraft({ seed: createRandomSeed() })}>
            Try another seed
          </button>
        </div>
      </div>
      <FoundingSettings
        table={settingSpecs}
        defaults={defaults}
        settings={settings}
        onChange={(settings) => updateDraft({ settings })}
      />
      <CreateButtons
        noun="world"
        getSource={() => ({
          scenario: { ...draft.value, species: includesCatalogue.value ? catalogue.value : [] },
        })}
        close={close}
      />
    </Dialog>
  );
}
