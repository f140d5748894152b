//! The record of one orgot's decision, written by the code that decides.

use super::OrgotState;
use super::body::Body;
use super::diet::Diet;
use super::master_plan::{Action, BehaviourRule};
use super::preferences::Response;
use super::senses::Senses;
use crate::base::grid::{Lanes, Side, SideSet};
use crate::planet::events::{DeathCause, PlanetEvent};
use crate::planet::scripts::orders::ScriptOrders;
use crate::planet::species::SpeciesId;
use crate::planet::tiles::flag;
use crate::script::machine::ExecutionTrace;

/// Receives the steps of a decision. The implementation for `()` compiles to nothing.
pub(super) trait Tracer {
    fn get_trace_mut(&mut self) -> Option<&mut DecisionTrace>;

    /// Calls `write` on the trace, if there is one.
    #[inline(always)]
    fn record(&mut self, write: impl FnOnce(&mut DecisionTrace)) {
        if let Some(trace) = self.get_trace_mut() {
            write(trace);
        }
    }
}

impl Tracer for () {
    #[inline(always)]
    fn get_trace_mut(&mut self) -> Option<&mut DecisionTrace> {
        None
    }
}

impl Tracer for DecisionTrace {
    fn get_trace_mut(&mut self) -> Option<&mut DecisionTrace> {
        Some(self)
    }
}

/// What an orgot flees from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threat {
    Fire(Side),
    Animal(Side),
    /// A threat from the previous tick that is no longer in sight.
    Remembered,
}

/// Why an orgot cannot eat something in reach that is in its diet, most notable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FoodObstacle {
    TooHurtToAttack,
    PreyTooStrong,
    PreyInTree,
    PreyOutsideHabitat,
    /// The food is on a tree, and the orgot can neither climb nor fly.
    PlantTooTall,
    PlanktonTooThin,
    /// The plant has too little of each part that the orgot eats.
    PlantBare,
}

/// What an orgot sensed before deciding. Arrays are indexed by side, with its own tile last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    pub(crate) flags: [u16; 7],
    pub(crate) orgots: [SpeciesId; 7],
    pub(crate) plants: [SpeciesId; 7],
    pub(crate) trails: [SpeciesId; 6],
    pub(crate) free_sides: SideSet,
    pub(crate) food: SideSet,
    pub(crate) food_obstacles: [Option<FoodObstacle>; 7],
    pub(crate) water: SideSet,
    pub(crate) mates: SideSet,
    pub(crate) predators: SideSet,
}

impl Perception {
    pub(super) fn from_senses(senses: &Senses) -> Self {
        Self {
            flags: senses.neighbourhood.map(|tile_state| tile_state.flags),
            orgots: senses.neighbourhood.map(|tile_state| SpeciesId(tile_state.orgot_species)),
            plants: senses.neighbourhood.map(|tile_state| SpeciesId(tile_state.plant_species)),
            trails: senses.get_visible_trail_species(),
            free_sides: senses.free_sides,
            food: senses.find_food_sides(),
            food_obstacles: std::array::from_fn(|side| senses.find_food_obstacle(side as Side)),
            water: senses.find_drinkable_sides(),
            mates: senses.find_mate_sides(),
            predators: senses.find_other_species_sides(flag::HUNTER),
        }
    }
}

/// How one orgot chose its action in one tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct DecisionTrace {
    pub(crate) tick: u32,
    /// Its state before the decision.
    pub(crate) initial_state: OrgotState,
    /// Its body before the decision, which has the thresholds of its needs.
    pub(crate) body: Body,
    pub(crate) is_hungry: bool,
    pub(crate) is_thirsty: bool,
    pub(crate) perception: Perception,
    pub(crate) rule: BehaviourRule,
    pub(crate) action: Action,
    /// A rule that applied, but was skipped for a more dangerous need.
    pub(crate) deferred_rule: Option<BehaviourRule>,
    pub(crate) threat: Option<Threat>,
    /// By slot: the strongest response that competed to steer the move.
    pub(crate) considered_responses: [Response; 8],
    /// By slot: the strongest response that was dropped, as blocked or during the pursuit cooldown.
    pub(crate) ignored_responses: [Response; 8],
    /// The response that it acted on, and the side that caused it.
    pub(crate) chosen_response: Option<(Response, Side)>,
    pub(crate) has_turned: bool,
    /// Whether it stepped into the tile that the animal it follows had left.
    pub(crate) has_caught_up: bool,
    pub(crate) is_pregnant: bool,
    pub(crate) is_exhausted: bool,
    /// Whether its attack or fight killed the opponent.
    pub(crate) has_killed: bool,
    /// The food that it grazed.
    pub(crate) meal: Option<Diet>,
    /// The execution of its script; empty if it has none.
    pub(crate) script_record: ExecutionTrace,
    /// The orders that its script left.
    pub(crate) orders: Option<ScriptOrders>,
}

impl DecisionTrace {
    /// Records `responses` by slot: as ignored on `ignored_sides`, and as considered elsewhere.
    pub(super) fn record_responses(&mut self, responses: Lanes, ignored_sides: SideSet) {
        for side in SideSet::NEIGHBOURS.iter() {
            let response = Response(responses.get(side));
            let slots = if ignored_sides.contains(side) {
                &mut self.ignored_responses
            } else {
                &mut self.considered_responses
            };
            slots[response.slot()] = response.max(slots[response.slot()]);
        }
    }
}

/// The orgot whose decisions are recorded. Watching does not affect the simulation.
#[derive(Clone, Debug, Default)]
pub struct OrgotWatch {
    /// The id of the watched orgot, or 0 for none.
    pub(crate) id: u64,
    /// Its latest decision.
    pub(crate) trace: Option<DecisionTrace>,
    /// Set once it has died.
    pub(crate) death: Option<DeathRecord>,
}

/// When and how the watched orgot died.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeathRecord {
    pub(crate) tick: u32,
    pub(crate) species: SpeciesId,
    pub(crate) cause: DeathCause,
    pub(crate) killer: SpeciesId,
}

impl OrgotWatch {
    /// Sets `death` if the `events` of `tick` include the watched orgot's death.
    pub(crate) fn record_death_if_watched(&mut self, tick: u32, events: &[PlanetEvent]) {
        if self.id == 0 {
            return;
        }
        for event in events {
            if let PlanetEvent::Died { species, cause, orgot_id, killer, .. } = *event
                && orgot_id == self.id
            {
                self.death = Some(DeathRecord { tick, species, cause, killer });
            }
        }
    }
}
