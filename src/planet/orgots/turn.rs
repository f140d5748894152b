//! The orgots' phase of the tick: each in turn metabolises, chooses an action and performs it.
//!
//! This is the simulation's hot loop. Frequent paths are `inline(always)` and rare ones
//! `inline(never)`, which keeps the loop within the registers of a wasm engine.

use super::master_plan::{Action, BehaviourRule, choose_action};
use super::senses::Senses;
use super::trace::{DecisionTrace, OrgotWatch, Perception, Tracer};
use super::{OrgotIndex, Orgots};
use crate::base::grid::{Side, TileIndex};
use crate::base::random::RandomStream;
use crate::planet::context::{Environment, Surface};
use crate::planet::prefetch::{PREFETCH_BATCH_LEN, prefetch_orgot_turns};
use crate::planet::scripts::ScriptId;
use crate::planet::scripts::sensing::PopulationCache;
use crate::planet::species_review::SpeciesReview;
use crate::planet::tiles::{Trail, flag};
use crate::script::machine::Machine;

/// Orgots drift out of map order as they move. They are sorted this often, for cache locality.
const SORT_PERIOD_TICKS: u32 = 128;

/// Everything that a turn reads and writes, except the orgots and the behaviour stream.
///
/// The orgots are a separate `&mut` argument because births change the length of their arrays, so
/// they cannot be slices here, and a reference here would add an indirection to every access.
pub(crate) struct TurnContext<'a> {
    pub(super) environment: Environment<'a>,
    pub(super) surface: Surface<'a>,
    pub(super) plankton: &'a mut [i64],
    /// By species index.
    pub(super) species_reviews: &'a mut [SpeciesReview],
    pub(super) heredity_random: &'a mut RandomStream,
    pub(super) population_cache: &'a mut PopulationCache,
    /// The energy spent on upkeep, steps and pregnancy, added to the ledger when the phase ends.
    pub(super) spent_energy: i64,
}

/// Gives one turn to each orgot that exists when the phase starts, then removes the dead. Records
/// the decision of the orgot that `watch` names, if any.
pub(crate) fn run_orgot_turns(
    mut context: TurnContext,
    orgots: &mut Orgots,
    behaviour_random: &mut RandomStream,
    watch: &mut OrgotWatch,
) {
    if context.environment.tick.is_multiple_of(SORT_PERIOD_TICKS) {
        orgots.sort_by_tile(context.surface.tiles);
        orgots.prune_preference_tables(context.environment.lineages);
    }
    // A planet with no scripts gets a loop without the per-orgot test for one.
    if context.surface.scripts.as_slice().is_empty() {
        context.run_turn_loop::<false>(orgots, behaviour_random, watch);
    } else {
        context.run_turn_loop::<true>(orgots, behaviour_random, watch);
    }
    context.surface.ledger.spent += context.spent_energy;
    context.population_cache.clear();
    orgots.remove_dead(context.surface.tiles);
}

impl<'a> TurnContext<'a> {
    pub(crate) fn new(
        environment: Environment<'a>,
        surface: Surface<'a>,
        plankton: &'a mut [i64],
        species_reviews: &'a mut [SpeciesReview],
        heredity_random: &'a mut RandomStream,
        population_cache: &'a mut PopulationCache,
    ) -> Self {
        Self {
            environment,
            surface,
            plankton,
            species_reviews,
            heredity_random,
            population_cache,
            spent_energy: 0,
        }
    }

    #[inline(never)]
    fn run_turn_loop<const HAS_SCRIPTS: bool>(
        &mut self,
        orgots: &mut Orgots,
        behaviour_random: &mut RandomStream,
        watch: &mut OrgotWatch,
    ) {
        let count = orgots.len();
        let watched_index = if watch.id == 0 { None } else { orgots.find_by_id(watch.id) };
        // A local copy is faster than a stream behind a reference.
        let mut random = behaviour_random.clone();
        // A random direction gives each of any two orgots an equal probability of acting first,
        // whatever their species and positions.
        let (is_reversed, mut machine) = (random.next_bool(), Machine::default());
        for turn in 0..count {
            let index = if is_reversed { count - 1 - turn } else { turn };
            if turn % PREFETCH_BATCH_LEN == 0 {
                let len = PREFETCH_BATCH_LEN.min(count - turn);
                let batch =
                    if is_reversed { index + 1 - len..index + 1 } else { index..index + len };
                prefetch_orgot_turns(&self.environment, self.surface.tiles, orgots, batch);
            }
            if !self.advance_life_cycle(orgots, index) {
                continue;
            }
            if Some(index) == watched_index {
                let trace = watch.trace.insert(DecisionTrace::default());
                self.run_traced_turn(orgots, index, &mut random, trace);
            } else {
                self.run_turn::<HAS_SCRIPTS>(orgots, index, &mut machine, &mut random, &mut ());
            }
        }
        *behaviour_random = random;
    }

    /// Runs the turn of the orgot at `index`, recording its decision in `trace`.
    #[inline(never)]
    pub(super) fn run_traced_turn(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        random: &mut RandomStream,
        trace: &mut DecisionTrace,
    ) {
        self.run_turn::<true>(orgots, index, &mut Machine::with_trace(), random, trace);
    }

    /// Chooses an action by the orgot's script or the master plan, and performs it.
    #[inline(always)]
    fn run_turn<const HAS_SCRIPTS: bool>(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        machine: &mut Machine,
        random: &mut RandomStream,
        tracer: &mut impl Tracer,
    ) {
        let mut scripted = None;
        if HAS_SCRIPTS && orgots.bodies[index].script != ScriptId::NONE {
            scripted =
                self.run_orgot_script(orgots, index, machine, random, tracer.get_trace_mut());
        }
        let senses = Senses::new(self, orgots, index);
        tracer.record(|trace| {
            trace.tick = self.environment.tick;
            (trace.initial_state, trace.body) = (*senses.state, *senses.body);
            (trace.is_hungry, trace.is_thirsty) = (senses.is_hungry(), senses.is_thirsty());
            trace.perception = Perception::from_senses(&senses);
        });
        let mut behaviour = senses.state.behaviour;
        let sees_predator = senses.has_adjacent_flags(flag::HUNTER)
            && senses.find_other_species_sides(flag::HUNTER).has_any();
        let (rule, action) = match scripted {
            Some(scripted) => (BehaviourRule::Script, scripted.action),
            None => choose_action(&senses, &mut behaviour, random, tracer),
        };
        tracer.record(|trace| (trace.rule, trace.action) = (rule, action));
        (behaviour.last_rule, behaviour.has_stepped) = (rule, false);
        orgots.states[index].behaviour = behaviour;
        if sees_predator {
            orgots.states[index].record_predator_sighting(self.environment.tick);
        }

        self.perform_action(orgots, index, action, random, tracer);
        if let Some(scripted) = scripted {
            self.restore_heading_and_divide(orgots, index, scripted, behaviour.heading);
        }

        let (state, body) = (&mut orgots.states[index], &orgots.bodies[index]);
        let has_need = (state.food < body.food.action) | (state.water < body.water.action);
        state.behaviour.forage_ticks *= u16::from(has_need);
    }

    #[inline(always)]
    fn perform_action(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        action: Action,
        random: &mut RandomStream,
        tracer: &mut impl Tracer,
    ) {
        match action {
            Action::Step(side) => self.step_orgot(orgots, index, side),
            // `restore_heading_and_divide` performs a division.
            Action::Wait | Action::Divide(_) => {}
            Action::Fight(side) => {
                let predator = self.face_adjacent_orgot(orgots, index, side);
                let has_killed = self.fight_predator(orgots, index, predator, random);
                tracer.record(|trace| trace.has_killed = has_killed);
            }
            Action::Attack(side) => {
                let prey = self.face_adjacent_orgot(orgots, index, side);
                let has_killed = self.attack_prey(orgots, index, prey, random);
                tracer.record(|trace| trace.has_killed = has_killed);
            }
            Action::Mate(side) => {
                let partner = self.face_adjacent_orgot(orgots, index, side);
                self.mate_pair(orgots, index, partner);
            }
            Action::EatUltraFood => self.eat_ultra_food(orgots, index),
            Action::Drink => orgots.states[index].water = orgots.bodies[index].water.max,
            Action::Graze(side) => {
                let tile = self.environment.grid.get_neighbour(orgots.get_tile(index), side);
                let meal = self.graze_tile(orgots, index, tile);
                tracer.record(|trace| trace.meal = meal);
            }
            Action::Filter(side) => {
                let tile = self.environment.grid.get_neighbour(orgots.get_tile(index), side);
                self.filter_plankton(orgots, index, tile);
            }
            Action::Rest => {
                let health = &mut orgots.states[index].health;
                *health = (*health + 1).min(orgots.bodies[index].health.max);
            }
        }
    }

    /// The orgot on `side` of `tile`. That neighbour must be occupied.
    #[inline(always)]
    pub(super) fn get_orgot_beside(&self, tile: TileIndex, side: Side) -> OrgotIndex {
        let neighbour = self.environment.grid.get_neighbour(tile, side);
        self.surface.tiles[neighbour].orgot_index as OrgotIndex
    }

    /// Turns the orgot at `index` towards `side`, and returns the orgot there.
    fn face_adjacent_orgot(
        &self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        side: Side,
    ) -> OrgotIndex {
        orgots.states[index].behaviour.heading = side;
        self.get_orgot_beside(orgots.get_tile(index), side)
    }

    /// Moves the orgot at `index` to the free tile on `side`, leaving a trail.
    #[inline(always)]
    fn step_orgot(&mut self, orgots: &mut Orgots, index: OrgotIndex, side: Side) {
        let (state, body) = (&mut orgots.states[index], &orgots.bodies[index]);
        let from = state.tile as TileIndex;
        let to = self.environment.grid.get_neighbour(from, side);
        let cost = body.step_cost.min(state.food);
        state.food -= cost;
        self.spent_energy += i64::from(cost);
        state.tile = to as u32;
        (state.behaviour.heading, state.behaviour.has_stepped) = (side, true);

        let source = &mut self.surface.tiles[from];
        let (orgot_flags, orgot_mass) = (source.flags & flag::ORGOT_MASK, source.orgot_mass);
        source.clear_orgot();
        source.trail = Trail {
            expiry_tick: self.environment.tick + 1 + u32::from(body.trail_duration),
            maker_id: state.trail_id,
            species: state.species,
            side,
            duration: body.trail_duration,
        };
        let destination = &mut self.surface.tiles[to];
        destination.flags |= orgot_flags;
        (destination.orgot_species, destination.orgot_mass, destination.orgot_index) =
            (state.species.0, orgot_mass, index as u32);
    }
}
