// Components and navigation actions that the inspectors share.
import type { Fact, Picture } from "orgot";
import type { ComponentChildren } from "preact";
import { Portrait } from "../controls/Portrait.tsx";
import { focusTab } from "../controls/Tabs.tsx";
import { centreOnNextSelection } from "../map/renderLoop.ts";
import { notice, showErrorUnlessCancelled } from "../notices.ts";
import { type PlanetTab, planetTab, selectSubject } from "../planet/selection.ts";
import { activeScene } from "../scenes.ts";
import { callSimulation } from "../simulation/registry.ts";

export function InspectorHeading(props: { picture?: Picture; title: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      {props.picture && <Portrait picture={props.picture} size={64} />}
      <div>
        <h2>{props.title}</h2>
        <div class="note">{props.children}</div>
      </div>
    </div>
  );
}

export function FactList({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function showPlanetTab(tab: PlanetTab) {
  planetTab.value = tab;
  focusTab(tab);
}

export function EditGenomeButton() {
  return (
    <button type="button" class="primary edit-action" onClick={() => showPlanetTab("Genome")}>
      Edit genome
    </button>
  );
}

/** Selects the orgot with this id, centres the map on it, and shows its inspector. */
export function visitOrgot(orgot: number) {
  activeScene.value = "Planet";
  centreOnNextSelection();
  selectSubject({ orgot });
  showPlanetTab("Inspect");
}

export async function visitRandomOrgot(species: string) {
  const ids = await callSimulation("planet", (api) => api.listOrgotIds(species)).catch(
    showErrorUnlessCancelled,
  );
  const id = ids?.[Math.floor(Math.random() * ids.length)];
  if (id !== undefined) visitOrgot(id);
  else if (ids) notice.value = { text: `No ${species} is left. Life ▸ Add brings some back.` };
}

export function VisitButton({ species }: { species: string }) {
  return (
    <button type="button" onClick={() => visitRandomOrgot(species)}>
      Visit a {species}
    </button>
  );
}
