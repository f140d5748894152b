// An orgot's recorded decision: its master plan, its neighbouring tiles, and the result of each slot.
import type { DecisionReport, NeighbourReport, SlotReport } from "orgot";
import { Portrait } from "../controls/Portrait.tsx";
import { speciesByName } from "../planet/state.ts";

export function MasterPlanTrace({ decision }: { decision: DecisionReport }) {
  return (
    <>
      <h3>Master plan, {decision.upcoming ? "next" : "this"} tick</h3>
      <ol class="plan">
        {decision.plan.map(({ question, answer, taken }) => (
          <li key={question} aria-current={taken ? "step" : undefined} class={answer ? "" : "unreached"}>
            <span>{question}</span>
            <span>{answer}</span>
          </li>
        ))}
      </ol>
      <p class="explanation">
        <b>{decision.explanation.what}.</b> {decision.explanation.why}
      </p>
    </>
  );
}

function describeNeighbour({ side, ground, orgot, plant, trail, meanings, chosen }: NeighbourReport): string {
  const contents = [ground, orgot, plant, trail && `${trail} trail`, ...meanings, chosen && "chosen"];
  return `${side}: ${contents.filter(Boolean).join(", ")}`;
}

export function NeighbourGrid({ neighbours }: { neighbours: NeighbourReport[] }) {
  const renderPortrait = (name: string | null, size: number) => {
    const portrait = speciesByName.value.get(name ?? "")?.portrait;
    return portrait && <Portrait picture={portrait} size={size} />;
  };
  return (
    <ul class="neighbours">
      {neighbours.map((neighbour) => (
        <li
          key={neighbour.side}
          class={`${neighbour.side} ${neighbour.ground}${neighbour.chosen ? " chosen" : ""}`}
          title={describeNeighbour(neighbour)}
        >
          <span class="hidden">{describeNeighbour(neighbour)}</span>
          <span aria-hidden="true">
            <span class="row">
              {renderPortrait(neighbour.orgot, 30)}
              {renderPortrait(neighbour.plant, neighbour.orgot ? 20 : 26)}
            </span>
            <b>{neighbour.meanings.slice(0, 2).join(", ")}</b>
            {neighbour.trail && (
              <span class="trail">
                <i style={{ background: speciesByName.value.get(neighbour.trail)?.colour }} />
                trail
              </span>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function SlotVerdicts({ slots }: { slots: SlotReport[] }) {
  if (slots.length === 0) return <p class="note">All eight slots are empty.</p>;
  return (
    <ul class="slots">
      {slots.map(({ slot, prefers, species, advice, verdict }) => (
        <li key={slot} class={verdict === "won" ? "won" : ""}>
          <span>
            {slot}. {prefers ? "Prefer" : "Avoid"} {species}
          </span>
          <span class="note">{verdict === "silent" ? "silent" : `${advice}: ${verdict}`}</span>
        </li>
      ))}
    </ul>
  );
}
