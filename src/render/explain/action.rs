//! Explains an orgot's action, whether the master plan or a script chose it.

use super::{Explanation, ExplanationBuilder, SIDE_NAMES};
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::master_plan::{Action, BehaviourRule};
use crate::planet::orgots::trace::{DecisionTrace, Threat};

impl ExplanationBuilder<'_> {
    /// Explains an action that the master plan chose.
    pub(super) fn explain_action(&self) -> Explanation {
        let DecisionTrace { rule, action, perception, has_killed, meal, .. } = self.trace;

        let hunger_reason = "It is hungry, and this is food that it can reach.";
        match (*rule, *action) {
            (_, Action::Fight(side)) => {
                let ending = if *has_killed { ", and it kills its attacker" } else { "" };
                Explanation::new(
                    format!("Fighting {}", self.describe_neighbour(side)),
                    format!("It is cornered, with no free tile to flee to{ending}."),
                )
            }
            (BehaviourRule::Flee, _) => self.explain_fleeing(),
            (_, Action::Mate(side)) => Explanation::new(
                format!("Mating with {}", self.describe_neighbour(side)),
                "Both are adult and willing, and mating comes before food and drink.",
            ),
            (_, Action::EatUltraFood) => Explanation::new(
                "Eating Ultra-Food",
                "It is hungry, and Ultra-Food comes before any other meal.",
            ),
            (_, Action::Drink) => {
                Explanation::new("Drinking", "It is thirsty, and there is water within reach.")
            }
            (_, Action::Filter(_)) => Explanation::new("Straining plankton", hunger_reason),
            (_, Action::Graze(side)) => {
                match (meal, self.lineages.get(perception.plants[usize::from(side)])) {
                    (Some(Diet::Detritus), _) => {
                        Explanation::new("Eating litter and remains", hunger_reason)
                    }
                    (Some(diet), Some(plant)) => Explanation::new(
                        format!("Eating {} {}", plant.name, diet.name()),
                        hunger_reason,
                    ),
                    _ => Explanation::new("Eating a fallen seed", hunger_reason),
                }
            }
            (_, Action::Attack(side)) => {
                let ending = if *has_killed {
                    "the attack kills"
                } else {
                    "the attack fails, which costs it health"
                };
                Explanation::new(
                    format!("Attacking {}", self.describe_neighbour(side)),
                    format!("It is hungry and strong enough to try, and {ending}."),
                )
            }
            (BehaviourRule::Rest, _) if self.trace.is_pregnant => Explanation::new(
                "Resting",
                "It is neither hungry nor thirsty, and a pregnant orgot never roams.",
            ),
            (BehaviourRule::Rest, _)
                if self.trace.initial_state.health < self.trace.body.health.action =>
            {
                Explanation::new(
                    "Resting to heal",
                    "It is neither hungry nor thirsty, and is too hurt to roam.",
                )
            }
            (BehaviourRule::Rest, _) if self.trace.is_exhausted => {
                Explanation::new("Resting", "It has too little food left to pay for a step.")
            }
            (BehaviourRule::Rest, _) => Explanation::new(
                "Resting",
                "It needs nothing, and its Roaming gene did not move it this tick.",
            ),
            _ => self.explain_forage_or_roam(),
        }
    }

    /// Explains an action that a script ordered, and the higher-priority orders that failed.
    pub(super) fn explain_scripted_action(&self) -> Explanation {
        let (orders, action) = (self.trace.orders.unwrap_or_default(), self.trace.action);
        // Each order's presence, name and success, in the order in which they are tried.
        let possible_orders = [
            (orders.division.is_some(), "divide", matches!(action, Action::Divide(_))),
            (orders.has_mating, "mate", matches!(action, Action::Mate(_))),
            (orders.has_drink, "drink", action == Action::Drink),
            (orders.has_bite, "bite", !matches!(action, Action::Step(_) | Action::Rest)),
            (orders.has_step(), "step", action != Action::Rest),
        ];
        let issued = || possible_orders.iter().filter(|(is_issued, ..)| *is_issued);
        let failed: Vec<_> =
            issued().map_while(|&(_, name, has_run)| (!has_run).then_some(name)).collect();
        let executed = issued().find_map(|&(_, name, has_run)| has_run.then_some(name));
        let what = match action {
            Action::Divide(side) => format!("Dividing to the {}", SIDE_NAMES[usize::from(side)]),
            Action::Step(side) => format!("Stepping {}", SIDE_NAMES[usize::from(side)]),
            Action::Rest if orders.has_turn => "Turning".into(),
            Action::Rest => "Resting".into(),
            _ => self.explain_action().what,
        };
        let why = match (executed, failed.join(" or ")) {
            (executed, failed) if failed.is_empty() => {
                format!("Its script says to {}.", executed.unwrap_or("turn"))
            }
            (Some(executed), failed) => {
                format!("It cannot {failed} now, and its script also says to {executed}.")
            }
            (None, failed) => format!("Its script says to {failed}, which it cannot do now."),
        };
        Explanation { what, why }
    }

    fn explain_fleeing(&self) -> Explanation {
        let (threat, why) = match (self.trace.threat, self.trace.chosen_response) {
            (Some(Threat::Fire(_)), _) => {
                ("the fire".into(), "Fire comes before everything else".into())
            }
            (_, Some((response, side))) => (
                self.describe_neighbour(side),
                format!("Danger comes first, and {}", self.describe_slot_contest(response)),
            ),
            _ => {
                ("the danger it just saw".into(), String::from("A flight lasts at least two ticks"))
            }
        };
        if self.trace.action != Action::Wait {
            return Explanation::new(format!("Fleeing from {threat}"), format!("{why}."));
        }
        let obstacle = if self.trace.perception.free_sides.has_any() {
            "its only free tile leads back towards the danger"
        } else {
            "it has no free tile to flee to"
        };
        Explanation::new(format!("Trapped by {threat}"), format!("{why}, but {obstacle}."))
    }
}
