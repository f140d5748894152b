//! Describes an orgot's recorded decision in words. It reads only the trace and repeats no
//! behaviour rule, so an explanation cannot disagree with the decision.

mod action;
mod needs;
mod plan;
mod search;

use serde::Serialize;
use tsify::Tsify;

pub(crate) use self::needs::label_obstacle;
pub(crate) use self::plan::{PlanLine, describe_plan};
use crate::base::grid::Side;
use crate::planet::orgots::master_plan::{Action, BehaviourRule};
use crate::planet::orgots::preferences::Response;
use crate::planet::orgots::trace::DecisionTrace;
use crate::planet::species::{Lineages, SpeciesId};

/// The name of each [`Side`], and then of the orgot's own tile.
pub(super) const SIDE_NAMES: [&str; 7] =
    ["east", "south-east", "south-west", "west", "north-west", "north-east", "here"];

/// An orgot's action and its reason, as text for the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Explanation {
    /// The action, in a few words.
    pub(crate) what: String,
    /// The reason, in full sentences.
    pub(crate) why: String,
}

impl Explanation {
    fn new(what: impl Into<String>, why: impl Into<String>) -> Self {
        Self { what: what.into(), why: why.into() }
    }
}

/// The side of a perceived predator that no slot made the orgot flee from.
fn find_ignored_predator(trace: &DecisionTrace) -> Option<Side> {
    trace.perception.predators.iter().next().filter(|_| trace.rule != BehaviourRule::Flee)
}

struct ExplanationBuilder<'a> {
    trace: &'a DecisionTrace,
    slots: [i16; 8],
    lineages: &'a Lineages,
}

/// Explains the action in `trace`. `slots` are the orgot's Prefer/Avoid genes.
pub(super) fn explain_decision(
    trace: &DecisionTrace,
    slots: [i16; 8],
    lineages: &Lineages,
) -> Explanation {
    let builder = ExplanationBuilder { trace, slots, lineages };
    let mut explanation = if trace.rule == BehaviourRule::Script {
        builder.explain_scripted_action()
    } else {
        builder.explain_action()
    };
    let ignored = find_ignored_predator(trace).filter(|&side| {
        trace.rule != BehaviourRule::Script && trace.action != Action::Attack(side)
    });
    if let Some(side) = ignored {
        explanation.why +=
            &format!(" No slot tells it to flee from {}.", builder.describe_neighbour(side));
    }
    explanation
}

impl ExplanationBuilder<'_> {
    fn get_species_name(&self, species: SpeciesId) -> &str {
        self.lineages.get(species).map_or("plant", |species| &species.name)
    }

    /// Names the orgot on `side`, as in "the Hare to the east".
    fn describe_neighbour(&self, side: Side) -> String {
        format!(
            "the {} to the {}",
            self.get_species_name(self.trace.perception.orgots[usize::from(side)]),
            SIDE_NAMES[usize::from(side)]
        )
    }

    /// Names the slot that gave `response`, as in "slot 2 (avoid Fox)".
    fn describe_slot(&self, response: Response) -> String {
        let gene = self.slots[response.slot()];
        let stance = if gene > 0 { "prefer" } else { "avoid" };
        format!(
            "slot {} ({stance} {})",
            response.slot() + 1,
            self.get_species_name(SpeciesId(gene.unsigned_abs()))
        )
    }

    /// Compares the winning slot with the strongest losing one.
    fn describe_slot_contest(&self, winner: Response) -> String {
        match self
            .trace
            .considered_responses
            .into_iter()
            .filter(|&response| response != winner && response != Response::NONE)
            .max()
        {
            Some(loser) if loser.kind() == winner.kind() => {
                format!(
                    "{} wins the tie with {}",
                    self.describe_slot(winner),
                    self.describe_slot(loser)
                )
            }
            Some(loser) => {
                format!("{} outranks {}", self.describe_slot(winner), self.describe_slot(loser))
            }
            None => format!("it heeds {}", self.describe_slot(winner)),
        }
    }
}
