//! Explains the moves of an orgot that forages or roams.

use super::{Explanation, ExplanationBuilder, SIDE_NAMES};
use crate::planet::orgots::master_plan::{Action, BehaviourRule};
use crate::planet::orgots::preferences::ResponseKind;
use crate::planet::orgots::trace::DecisionTrace;

impl ExplanationBuilder<'_> {
    pub(super) fn explain_forage_or_roam(&self) -> Explanation {
        let DecisionTrace { rule, action, perception, initial_state, .. } = self.trace;
        let needs = match rule {
            BehaviourRule::Roam => "It needs nothing, but its Roaming gene makes it roam.".into(),
            _ => self.describe_unmet_needs(),
        };
        let target = match (self.trace.deferred_rule, self.trace.is_hungry, self.trace.is_thirsty) {
            _ if *rule == BehaviourRule::Roam => "",
            (Some(BehaviourRule::Drink), ..) | (None, true, false) => "food",
            (None, true, true) => "food and water",
            _ => "water",
        };
        let search_summary =
            if target.is_empty() { "Roaming".into() } else { format!("Searching for {target}") };
        let (what, reason_for_move) = match (self.trace.chosen_response, *action) {
            (Some((response, side)), _) => {
                let (plant, trail) =
                    (perception.plants[usize::from(side)], perception.trails[usize::from(side)]);
                let what = match response.kind() {
                    ResponseKind::StayNearby => {
                        format!("Keeping to the {}", self.get_species_name(plant))
                    }
                    ResponseKind::FollowTrail => {
                        format!("Following a {} trail", self.get_species_name(trail))
                    }
                    ResponseKind::FollowAnimal => {
                        format!("Waiting to follow {}", self.describe_neighbour(side))
                    }
                    _ if *action == Action::Wait => "Stuck, with no free tile to step to".into(),
                    _ if *action == Action::Step(side) => {
                        "Taking its only free tile, which it would avoid".into()
                    }
                    ResponseKind::AvoidPlant => {
                        format!("Turning away from the {}", self.get_species_name(plant))
                    }
                    ResponseKind::AvoidTrail => {
                        format!("Turning away from a {} trail", self.get_species_name(trail))
                    }
                    _ => format!("Moving away from {}", self.describe_neighbour(side)),
                };
                (what, self.describe_slot_contest(response))
            }
            (_, Action::Step(_)) if self.trace.has_caught_up => {
                (search_summary, "the animal that it follows has left the tile ahead".into())
            }
            (_, Action::Step(side)) => {
                let reason = match (self.trace.has_turned, side == initial_state.behaviour.heading)
                {
                    (_, true) => "it keeps going",
                    (true, _) => "its Turning gene turns it",
                    _ => "the way ahead is blocked, so it turns",
                };
                (search_summary, format!("{reason} {}", SIDE_NAMES[usize::from(side)]))
            }
            _ => ("Stuck".into(), "there is no tile that it can step to".into()),
        };
        let (initial, rest) = reason_for_move.split_at(1);
        Explanation::new(what, format!("{needs} {}{rest}.", initial.to_uppercase()))
    }
}
