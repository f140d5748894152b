//! The report on one decision of an orgot: what it perceived, and which rule and slot it followed.

use serde::Serialize;
use tsify::Tsify;

use super::orgot::Needs;
use super::script::ScriptRun;
use crate::base::grid::{HERE, Side};
use crate::planet::Planet;
use crate::planet::orgots::OrgotIndex;
use crate::planet::orgots::master_plan::Action;
use crate::planet::orgots::preferences::{Response, ResponseKind};
use crate::planet::orgots::trace::{DecisionTrace, OrgotWatch};
use crate::planet::species::SpeciesId;
use crate::planet::tiles::flag;
use crate::render::explain::{self, Explanation, PlanLine, SIDE_NAMES};
use crate::session::world::World;

/// One decision of an orgot.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct DecisionReport {
    /// True for a prediction of the next tick, and false for the record of the last tick.
    pub(crate) upcoming: bool,
    /// The stores at the time of the decision. `OrgotReport` has their current values.
    needs: Needs,
    /// The action and its reason.
    pub(crate) explanation: Explanation,
    /// The outcome of each rule of the master plan.
    pub(crate) plan: Vec<PlanLine>,
    /// Clockwise from east, and then the orgot's own tile.
    pub(crate) neighbours: Vec<NeighbourReport>,
    /// The Prefer/Avoid slots that are in use.
    pub(crate) slots: Vec<SlotReport>,
    /// What the orgot's script did, if it has one.
    #[tsify(type = "ScriptRun | null")]
    script: Option<ScriptRun>,
}

/// One tile as the orgot perceived it.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct NeighbourReport {
    /// The direction's name.
    side: &'static str,
    /// "land", "water" or "wall".
    ground: &'static str,
    /// The species of the orgot on the tile.
    #[tsify(type = "string | null")]
    pub(crate) orgot: Option<String>,
    /// The species of the plant on the tile.
    #[tsify(type = "string | null")]
    plant: Option<String>,
    /// The species of the trail on the tile.
    #[tsify(type = "string | null")]
    trail: Option<String>,
    /// Labels such as "predator" or "food", the most urgent first.
    meanings: Vec<&'static str>,
    /// Whether the action targets this tile.
    pub(crate) chosen: bool,
}

/// The outcome of one Prefer/Avoid slot.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct SlotReport {
    /// From 1.
    pub(crate) slot: usize,
    /// True for Prefer, and false for Avoid.
    prefers: bool,
    /// The species that the slot names.
    species: String,
    /// The response that the slot proposed.
    advice: &'static str,
    /// "won" or "lost" if the response was considered, "set aside" if it was ignored, and "silent"
    /// if there was none.
    #[tsify(type = "\"won\" | \"lost\" | \"set aside\" | \"silent\"")]
    pub(crate) verdict: &'static str,
}

impl DecisionReport {
    /// Reports the last tick's decision if it was traced. Otherwise steps a clone of the planet to
    /// predict the next one.
    pub(super) fn new(world: &World, orgot_index: OrgotIndex) -> Option<Self> {
        let (planet, id) = (world.planet(), world.planet().orgots().histories[orgot_index].id);
        let recorded = world
            .observer()
            .trace
            .clone()
            .filter(|trace| world.observer().id == id && trace.tick + 1 == planet.tick());
        let upcoming = recorded.is_none();
        let trace = recorded.or_else(|| {
            let mut watch = OrgotWatch { id, ..OrgotWatch::default() };
            planet.clone().step(&mut watch);
            watch.trace
        })?;
        let slots = planet.orgots().genomes[orgot_index].preference_slots();
        let script = planet.scripts().get(planet.orgots().genomes[orgot_index].script());
        Some(Self {
            script: script.map(|script| ScriptRun::new(script, &trace.script_record)),
            upcoming,
            needs: Needs::new(&trace.initial_state, &trace.body),
            explanation: explain::explain_decision(&trace, slots, planet.lineages()),
            plan: explain::describe_plan(&trace),
            neighbours: (0..=HERE)
                .map(|side| build_neighbour_report(planet, &trace, side))
                .collect(),
            slots: (0..slots.len())
                .filter(|&slot| slots[slot] != 0)
                .map(|slot| build_slot_report(planet, &trace, slot, slots[slot]))
                .collect(),
        })
    }
}

fn build_neighbour_report(planet: &Planet, trace: &DecisionTrace, side: Side) -> NeighbourReport {
    let (perception, side_index) = (&trace.perception, usize::from(side));
    let get_name =
        |species: SpeciesId| planet.lineages().get(species).map(|species| species.name.clone());
    let obstacle = perception.food_obstacles[side_index].and_then(explain::label_obstacle);
    let meanings = [
        (perception.flags[side_index] & flag::FIRE != 0, "fire"),
        (perception.predators.contains(side), "predator"),
        (perception.mates.contains(side), "mate"),
        (perception.food.contains(side), "food"),
        (obstacle.is_some(), obstacle.unwrap_or_default()),
        (perception.water.contains(side), "drink"),
        (side != HERE && !perception.free_sides.contains(side), "blocked"),
    ];
    let target_side = match trace.action {
        Action::Step(target)
        | Action::Fight(target)
        | Action::Mate(target)
        | Action::Graze(target)
        | Action::Filter(target)
        | Action::Divide(target)
        | Action::Attack(target) => Some(target),
        _ => None,
    };
    NeighbourReport {
        side: SIDE_NAMES[side_index],
        ground: [(flag::LAND, "land"), (flag::WATER, "water")]
            .iter()
            .find(|(ground_flag, _)| perception.flags[side_index] & ground_flag != 0)
            .map_or("wall", |(_, label)| label),
        orgot: get_name(perception.orgots[side_index]),
        plant: get_name(perception.plants[side_index]),
        trail: perception.trails.get(side_index).copied().and_then(get_name),
        meanings: meanings
            .into_iter()
            .filter_map(|(applies, meaning)| applies.then_some(meaning))
            .collect(),
        chosen: target_side == Some(side),
    }
}

fn build_slot_report(planet: &Planet, trace: &DecisionTrace, slot: usize, gene: i16) -> SlotReport {
    let (response, verdict) =
        match (trace.considered_responses[slot], trace.ignored_responses[slot]) {
            (Response::NONE, Response::NONE) => (Response::NONE, "silent"),
            (Response::NONE, response) => (response, "set aside"),
            (response, _)
                if trace.chosen_response.is_some_and(|(winner, _)| winner == response) =>
            {
                (response, "won")
            }
            (response, _) => (response, "lost"),
        };
    let species = planet.lineages()[SpeciesId(gene.unsigned_abs())].name.clone();
    SlotReport {
        slot: slot + 1,
        prefers: gene > 0,
        species,
        advice: label_response(response.kind()),
        verdict,
    }
}

fn label_response(kind: ResponseKind) -> &'static str {
    match kind {
        ResponseKind::Nothing => "nothing in sight",
        ResponseKind::StayNearby => "stay nearby",
        ResponseKind::FollowTrail => "follow the trail",
        ResponseKind::FollowAnimal => "follow it",
        ResponseKind::AvoidPlant => "avoid the plant",
        ResponseKind::AvoidTrail => "avoid the trail",
        ResponseKind::AvoidAnimal => "keep away",
        ResponseKind::FleeAnimal => "flee",
    }
}
