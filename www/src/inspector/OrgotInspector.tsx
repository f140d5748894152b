// The inspector for one living orgot.
import type { Gauge, OrgotReport, Relative } from "orgot";
import { Collapsible } from "../controls/Collapsible.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { CLONE_TOOL, selectTool } from "../map/tools.ts";
import { isFollowingSelection } from "../planet/selection.ts";
import { ScriptTrace } from "../scripts/ScriptTrace.tsx";
import { sendCommand } from "../simulation/commands.ts";
import { inputLimits } from "../simulation/limits.ts";
import { callSimulation } from "../simulation/registry.ts";
import { editRevision } from "../simulation/status.ts";
import { formatNumber } from "../util/format.ts";
import { EditGenomeButton, FactList, InspectorHeading, visitOrgot } from "./components.tsx";
import { MasterPlanTrace, NeighbourGrid, SlotVerdicts } from "./DecisionTrace.tsx";
import { DnaSequence } from "./DnaSequence.tsx";

/** `[key, label, label below the action threshold, label below the danger threshold]`. */
const NEEDS = [
  ["food", "Food", "hungry", "starving"],
  ["water", "Water", "thirsty", "parched"],
  ["health", "Health", "hurt", "badly hurt"],
] as const;

function NeedGauge({ gauge, need }: { gauge: Gauge; need: (typeof NEEDS)[number] }) {
  const [key, label, lowLabel, criticalLabel] = need;
  const { value, max, action, danger } = gauge;
  const toPercent = (level: number) => `${(100 * level) / max}%`;
  const [roundedValue, actionThreshold, dangerThreshold] = [value, action, danger].map(Math.round);
  const description = `${roundedValue} of ${max}; ${lowLabel} below ${actionThreshold}, ${criticalLabel} below ${dangerThreshold}`;
  return (
    <div class={`need ${key}`} title={description}>
      <span>{label}</span>
      <span class="bar" role="img" aria-label={description}>
        <b style={{ width: toPercent(value) }} />
        <i style={{ left: toPercent(action) }} />
        <i class="danger" style={{ left: toPercent(danger) }} />
      </span>
      <span class="note">{value < danger ? criticalLabel : value < action ? lowLabel : "fine"}</span>
    </div>
  );
}

function StateEditor({ orgot }: { orgot: OrgotReport }) {
  const fields = [
    ...NEEDS.map(([key, label]) => ({
      key,
      label,
      value: Math.round(orgot[key].value),
      min: 1,
      max: orgot[key].max,
    })),
    { key: "age", label: "Age", value: orgot.age, min: 0, max: orgot.life_span },
    {
      key: "forage",
      label: "Forage counter",
      value: orgot.forage,
      min: 0,
      max: inputLimits.value.maxForageTicks,
    },
  ];
  return (
    <div class="fields">
      {fields.map(({ key, ...field }) => [
        <label key={`label-${key}`} for={`vital-${key}`}>
          {field.label}
        </label>,
        <NumberField
          key={`${orgot.id}-${key}`}
          id={`vital-${key}`}
          whole={key !== "food"}
          {...field}
          onCommit={(value) => sendCommand("planet", { edit_orgot: { orgot: orgot.id, [key]: value } })}
        />,
      ])}
    </div>
  );
}

function RelativeButtons({ relatives }: { relatives: Relative[] }) {
  return (
    <div class="row wrap">
      {relatives.map(({ role, id, alive }) => (
        <button key={id} type="button" class="small" disabled={!alive} onClick={() => visitOrgot(id)}>
          {role}, no. {id}
          {!alive && " (dead)"}
        </button>
      ))}
    </div>
  );
}

function Genotype({ id }: { id: number }) {
  // The call fails if the orgot dies first.
  const fetchDesign = () =>
    callSimulation("planet", (api) => api.getDesign({ orgot: id })).catch(() => undefined);
  const genome = useAsyncResult(fetchDesign, [id, editRevision.value])?.genome;
  return <>{genome ? `Coat ${genome.coat} · marker ${genome.marker}` : "\u00a0"}</>;
}

function toggleFollowing() {
  isFollowingSelection.value = !isFollowingSelection.value;
  document.getElementById("map")?.scrollIntoView({ block: "nearest" });
}

export function OrgotInspector({ orgot }: { orgot: OrgotReport }) {
  const { decision, parents, children } = orgot;
  return (
    <>
      <InspectorHeading picture={orgot.portrait} title={orgot.species}>
        {orgot.sex} · generation {orgot.generation} · age {formatNumber(orgot.age)}
        <br />
        Eats {orgot.diet} · {orgot.biome.toLowerCase()} · no. <span id="orgot-id">{orgot.id}</span>
        <br />
        <Genotype id={orgot.id} />
      </InspectorHeading>
      <div class="row">
        <EditGenomeButton />
        <button type="button" aria-pressed={isFollowingSelection.value} onClick={toggleFollowing}>
          Follow
        </button>
        <button type="button" class="edit-action" onClick={() => selectTool(CLONE_TOOL)}>
          Clone
        </button>
      </div>
      <h3>Needs{decision && `, as it ${decision.upcoming ? "will decide" : "decided"}`}</h3>
      {NEEDS.map((need) => {
        const [key] = need;
        return <NeedGauge key={key} gauge={(decision?.needs ?? orgot)[key]} need={need} />;
      })}
      {decision ? (
        <MasterPlanTrace decision={decision} />
      ) : (
        <p class="explanation">It will die in the next tick, before it can act.</p>
      )}
      {decision && (
        <>
          {decision.script && (
            <ScriptTrace run={decision.script} timeLabel={decision.upcoming ? "next tick" : "this tick"} />
          )}
          <h3>What it sees</h3>
          <NeighbourGrid neighbours={decision.neighbours} />
          <h3>Prefer and avoid slots</h3>
          <SlotVerdicts slots={decision.slots} />
        </>
      )}
      <h3>Life</h3>
      <FactList
        facts={[
          ["Age", `${formatNumber(orgot.age)} of ${formatNumber(orgot.life_span)} ticks`],
          ["Searching for (forage counter)", `${formatNumber(orgot.forage)} ticks`],
          ...orgot.facts,
        ]}
      />
      <h3>Family</h3>
      <p class="note">
        {parents.length === 0 && "It was placed, not born. "}
        Living children: {children.length}.
      </p>
      <RelativeButtons relatives={[...parents, ...children]} />
      <DnaSequence title="Its DNA" dna={orgot.dna} />
      <Collapsible title="Change its state">
        <StateEditor orgot={orgot} />
      </Collapsible>
    </>
  );
}
