// Releases a design into the world as a new species.
import { appendNumberToName, type Command, type SpeciesDesign, toNameKey } from "orgot";
import { visitRandomOrgot } from "../inspector/components.tsx";
import { centreOnNextSelection } from "../map/renderLoop.ts";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { selectSpecies } from "../planet/selection.ts";
import { speciesByName } from "../planet/state.ts";
import { activeScene, isDishActive } from "../scenes.ts";
import { callSimulation } from "../simulation/registry.ts";
import { formatNumber } from "../util/format.ts";

/** Returns `baseName`, with a numeric suffix if a species of this world has that name. */
export function findUnusedSpeciesName(baseName: string): string {
  const usedNames = new Set([...speciesByName.value.keys()].map(toNameKey));
  let name = baseName;
  for (let suffix = 2; usedNames.has(toNameKey(name)); suffix++) name = appendNumberToName(baseName, suffix);
  return name;
}

/** Lists each Prefer or Avoid slot in use: its gene, its stance and the species that it targets. */
const listActiveSlots = ({ genome = {} }: SpeciesDesign) =>
  Object.entries(genome).flatMap(([gene, value]) =>
    typeof value === "object"
      ? Object.entries(value).map(([stance, targetName]) => ({ gene, stance, targetName }))
      : [],
  );

/** Also retargets the slots that name the design's own species, except those in `changedGenes`. */
export function renameDesign(
  design: SpeciesDesign,
  name: string,
  changedGenes: string[] = [],
): SpeciesDesign {
  const selfSlots = listActiveSlots(design).filter(
    ({ gene, targetName }) => targetName === design.name && !changedGenes.includes(gene),
  );
  const slots = Object.fromEntries(selfSlots.map(({ gene, stance }) => [gene, { [stance]: name }]));
  return { ...design, name, genome: { ...design.genome, ...slots } as SpeciesDesign["genome"] };
}

export const DEFAULT_FOUNDER_COUNT = 20;

type NewSpecies = Extract<Command, { new_species: unknown }>["new_species"];

/** Releases a species, selects it, and centres the map on it. Throws if the world rejects it. */
export async function releaseSpecies(request: NewSpecies & { founders: number }, noticeSuffix = "") {
  const placedCount = await callSimulation("planet", (api) => api.releaseSpecies({ new_species: request }));
  const { name, level } = request.species;
  const shortfallMessage =
    placedCount < request.founders
      ? ` Only ${formatNumber(placedCount)} of the ${formatNumber(request.founders)} founders found a free tile nearby that suits them.`
      : "";
  centreOnNextSelection();
  selectSpecies(name);
  const action = level === "plant" ? undefined : { label: "Visit one", run: () => visitRandomOrgot(name) };
  notice.value = { text: `Released ${name}.${shortfallMessage}${noticeSuffix}`, action };
}

export async function releaseDesign(design: SpeciesDesign) {
  const species = renameDesign(design, findUnusedSpeciesName(design.name));
  const targetNames = new Set(listActiveSlots(species).map(({ targetName }) => targetName));
  const missingNames = [...targetNames].filter(
    (targetName) => targetName !== species.name && !speciesByName.value.has(targetName),
  );
  const emptySlotsMessage = missingNames.length
    ? ` Its slots for ${missingNames.join(", ")} are empty: this world has none.`
    : "";
  // The release goes to the planet, so show that scene.
  if (isDishActive.value) activeScene.value = "Planet";
  await releaseSpecies({ species, founders: DEFAULT_FOUNDER_COUNT }, emptySlotsMessage).catch(
    showErrorUnlessCancelled,
  );
}
