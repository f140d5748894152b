// Resolves the species names in a figure: to the planet's species, unless a scene overrides the context.
import type { Picture } from "orgot";
import { createContext } from "preact";
import { selectedSpecies, selectSpecies } from "../planet/selection.ts";
import { speciesByName } from "../planet/state.ts";

export type SpeciesProvider = {
  getPortrait: (species: string) => Picture | undefined;
  selectedName: { readonly value: string | undefined };
  select: (species: string) => void;
  /** The unit of event times, such as "Tick". */
  timeUnitLabel: string;
};

export const SpeciesContext = createContext<SpeciesProvider>({
  getPortrait: (species) => speciesByName.value.get(species)?.portrait,
  selectedName: selectedSpecies,
  select: selectSpecies,
  timeUnitLabel: "Tick",
});
