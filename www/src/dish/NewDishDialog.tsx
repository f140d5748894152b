// The dialog that creates a dish from an environment, a size and founder genomes.
import { useSignal } from "@preact/signals";
import { type DishScenario, readDishScenario } from "orgot";
import { Dialog } from "../controls/Dialog.tsx";
import { CreateButtons, FoundingSettings, PresetList, SizeFields } from "../settings/ScenarioFields.tsx";
import { inputLimits } from "../simulation/limits.ts";
import { createRandomSeed } from "../util/random.ts";
import { DRAFT_GENES_OPTION, dishGenesDraft, dishParameterTables, resolveGenesOption } from "./state.ts";

export function NewDishDialog({ close }: { close: () => void }) {
  const scenario = useSignal({
    ...(readDishScenario("default") as Required<DishScenario>),
    seed: createRandomSeed(),
  });
  const founderNames = useSignal<string[]>([]);
  const updateScenario = (change: Partial<DishScenario>) =>
    (scenario.value = { ...scenario.value, ...change });
  const { environments, starters, settings } = dishParameterTables.value;
  const founderOptions = [
    ...starters,
    ...(dishGenesDraft.value ? [{ name: DRAFT_GENES_OPTION, about: dishGenesDraft.value.name }] : []),
  ];
  function selectEnvironment(name: string) {
    const { settings, genomes, width, height } = readDishScenario(name);
    updateScenario({ name, settings, width, height });
    founderNames.value = genomes as string[];
  }
  const createToggleHandler = (name: string) => () =>
    (founderNames.value = founderNames.value.includes(name)
      ? founderNames.value.filter((other) => other !== name)
      : [...founderNames.value, name]);
  return (
    <Dialog title="New dish" onClose={close} wide>
      <div class="new-world">
        <div>
          <PresetList
            legend="Environment"
            presets={environments}
            selectedName={scenario.value.name}
            onSelect={selectEnvironment}
          />
          <SizeFields
            size={scenario.value}
            maxSideLength={inputLimits.value.maxDishSideTiles}
            onChange={updateScenario}
          />
        </div>
        <fieldset>
          <legend>Founders</legend>
          <p class="note">
            With none ticked, every founder has random genes. Tick two or more to see them compete.
          </p>
          {founderOptions.map(({ name = "", about }) => (
            <label key={name} class="preset">
              <input
                type="checkbox"
                checked={founderNames.value.includes(name)}
                onChange={createToggleHandler(name)}
              />
              <span>
                <b>{name}</b> <span class="note">{about}</span>
              </span>
            </label>
          ))}
        </fieldset>
      </div>
      <FoundingSettings
        table={settings}
        defaults={dishParameterTables.value.defaults}
        settings={scenario.value.settings}
        onChange={(settings) => updateScenario({ settings })}
      />
      <CreateButtons
        noun="dish"
        getSource={() => ({
          dish: {
            ...scenario.value,
            genomes: founderNames.value.flatMap((name) => resolveGenesOption(name) ?? []),
          },
        })}
        close={close}
      />
    </Dialog>
  );
}
