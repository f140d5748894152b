// The orgot, tile or species that is selected on the planet, and the side panel's tab.
import { computed, signal } from "@preact/signals";
import type { CommandTarget, InspectionReport, InspectionTarget } from "orgot";

export const selectedSubject = signal<InspectionTarget>();
/** Null when the selected subject is not in the world, as after undoing its birth. */
export const selectionReport = signal<InspectionReport | null>();
/** Whether the camera follows the selected orgot. */
export const isFollowingSelection = signal(false);

export type PlanetTab = "Inspect" | "Genome" | "Species" | "Laws";
export const planetTab = signal<PlanetTab>("Inspect");

/** The living orgot or plant that is selected, if any. */
export const selectedIndividual = computed((): CommandTarget | undefined => {
  const report = selectionReport.value;
  if (report?.kind === "orgot") return { orgot: report.id };
  return report?.kind === "tile" && report.plant ? { plant: report.position } : undefined;
});

/** The name of the selected species, or of the selected individual's species. */
export const selectedSpecies = computed(() => {
  const report = selectionReport.value;
  return report?.kind === "tile" ? report.plant?.species : report?.species;
});

/** Selects `subject`, or clears the selection if it is undefined. */
export function selectSubject(subject: InspectionTarget | undefined) {
  selectedSubject.value = subject;
  isFollowingSelection.value &&= subject !== undefined && "orgot" in subject;
  if (!subject) selectionReport.value = undefined;
  if (subject && planetTab.value !== "Genome") planetTab.value = "Inspect";
}

export function selectSpecies(species: string) {
  selectSubject({ species });
}
