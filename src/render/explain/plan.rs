//! Describes the master plan as a checklist: each rule's question, and its outcome in one tick.

use serde::Serialize;
use tsify::Tsify;

use super::{find_ignored_predator, label_obstacle};
use crate::planet::orgots::master_plan::{Action, BehaviourRule};
use crate::planet::orgots::trace::DecisionTrace;

/// One rule of the master plan.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct PlanLine {
    /// The rule's condition.
    question: &'static str,
    /// The outcome. Empty if the rule was not reached.
    answer: &'static str,
    /// Whether this rule chose the action.
    pub(crate) taken: bool,
}

/// One line for each rule, in priority order. An orgot with a script has a line for that first.
pub(crate) fn describe_plan(trace: &DecisionTrace) -> Vec<PlanLine> {
    /// The question and the action of each of `BehaviourRule::ALL`.
    const RULE_TEXTS: [(&str, &str); 8] = [
        ("Danger next door?", "Flee"),
        ("A willing mate next door?", "Mate"),
        ("Hungry, by Ultra-Food?", "Eat"),
        ("Thirsty, by water?", "Drink"),
        ("Hungry, by food?", "Eat"),
        ("Hungry or thirsty?", "Forage"),
        ("Feel like roaming?", "Roam"),
        ("Nothing to do", "Rest"),
    ];
    let to_line = |(rule, (question, verb))| {
        let answer = match trace.action {
            _ if rule > trace.rule || trace.rule == BehaviourRule::Script => "",
            _ if trace.deferred_rule == Some(rule) => "put off",
            _ if rule == BehaviourRule::Flee && find_ignored_predator(trace).is_some() => "ignored",
            _ if rule == BehaviourRule::Eat
                && rule < trace.rule
                && has_labelled_food_obstacle(trace) =>
            {
                "passed up"
            }
            _ if rule < trace.rule => "no",
            Action::Fight(_) => "Fight",
            Action::Attack(_) => "Attack",
            _ => verb,
        };
        PlanLine { question, answer, taken: rule == trace.rule }
    };
    let taken = trace.rule == BehaviourRule::Script;
    let script_line = PlanLine {
        question: "An order from its script?",
        answer: if taken { "Obey" } else { "no" },
        taken,
    };
    trace
        .orders
        .map(|_| script_line)
        .into_iter()
        .chain(BehaviourRule::ALL.into_iter().zip(RULE_TEXTS).map(to_line))
        .collect()
}

/// Whether the orgot is hungry and next to food that has an obstacle with a label.
fn has_labelled_food_obstacle(trace: &DecisionTrace) -> bool {
    let mut obstacles = trace.perception.food_obstacles.into_iter().flatten();
    trace.is_hungry && obstacles.any(|obstacle| label_obstacle(obstacle).is_some())
}
