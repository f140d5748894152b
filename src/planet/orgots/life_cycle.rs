//! What happens to an orgot before it acts: metabolism, ageing and other scheduled events.

use super::death::{drop_carried_seed, kill_orgot, wound_orgot};
use super::turn::TurnContext;
use super::{OrgotIndex, Orgots, ReproductiveStage};
use crate::base::grid::TileIndex;
use crate::planet::climate::{GROWTH_PERIOD_TICKS, compute_net_photosynthesis};
use crate::planet::context::{Environment, Surface};
use crate::planet::events::{DeathCause, FoodSource, NonSpeciesFood, PlanetEvent};
use crate::planet::genes::animal::AnimalGene;
use crate::planet::species::SpeciesId;

/// An orgot's leaf area per unit of basal rate. With it, a stationary orgot with 16,000
/// chloroplasts has a net gain at half crowding.
const LEAF_AREA_PER_BASAL_RATE: f64 = 45.0;
/// The health that an orgot loses in each tick outside its habitat.
const OUT_OF_HABITAT_DAMAGE: u16 = 10;

impl TurnContext<'_> {
    /// Applies one tick of upkeep, thirst, scheduled events and pregnancy to the orgot at `index`.
    /// Returns whether it is still alive.
    #[inline(always)]
    pub(super) fn advance_life_cycle(&mut self, orgots: &mut Orgots, index: OrgotIndex) -> bool {
        let (state, body) = (&mut orgots.states[index], &orgots.bodies[index]);
        if state.stage == ReproductiveStage::Dead {
            return false;
        }
        let upkeep = body.upkeep.min(state.food);
        state.food -= upkeep;
        self.spent_energy += i64::from(upkeep);
        state.water = state.water.saturating_sub(1);
        let (environment, surface) = (&self.environment, &mut self.surface);
        let is_outside_habitat =
            !surface.tiles[state.tile as TileIndex].has_any_flag(body.habitat_flags);
        let is_event_due = state.next_event_tick <= environment.tick;
        if (state.food == 0) | (state.water == 0) | is_event_due | is_outside_habitat {
            process_and_reschedule_events(environment, surface, orgots, index);
            if is_outside_habitat {
                let cause = surface.tiles[orgots.get_tile(index)].get_habitat_death_cause();
                let (damage, attacker) = (OUT_OF_HABITAT_DAMAGE, SpeciesId::NONE);
                wound_orgot(environment, surface, orgots, index, damage, cause, attacker);
            }
        }
        let stage = orgots.states[index].stage;
        if stage >= ReproductiveStage::Fertile {
            self.start_or_advance_pregnancy(orgots, index);
        }
        stage != ReproductiveStage::Dead
    }
}

/// Handles whichever of photosynthesis, death, maturity and dropping a seed are due, and sets the
/// orgot's `next_event_tick`. It has no other effect if called before that tick.
#[inline(never)]
fn process_and_reschedule_events(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
) {
    let (tick, genome) = (environment.tick, &orgots.genomes[index]);
    let [life_span, adult_age] =
        [AnimalGene::LifeSpan, AnimalGene::AdultAge].map(|gene| genome.get_raw(gene) as u32);
    let age = orgots.compute_age(index, tick);
    let mut delay = life_span.saturating_sub(age);
    if genome.is_enabled(AnimalGene::Chloroplasts) {
        // The id spreads the orgots' photosynthesis over the period.
        let phase = tick.wrapping_add(orgots.states[index].trail_id) % GROWTH_PERIOD_TICKS;
        delay = delay.min(GROWTH_PERIOD_TICKS - phase);
        if phase == 0 {
            photosynthesise(environment, surface, orgots, index);
        }
    }
    let state = &orgots.states[index];
    if state.food == 0 {
        return kill_orgot(environment, surface, orgots, index, DeathCause::Starvation);
    } else if state.water == 0 {
        return kill_orgot(environment, surface, orgots, index, DeathCause::Thirst);
    } else if age >= life_span {
        return kill_orgot(environment, surface, orgots, index, DeathCause::OldAge);
    }

    if age < adult_age {
        delay = delay.min(adult_age - age);
    } else if state.stage == ReproductiveStage::Juvenile {
        orgots.update_reproductive_stage(index, tick, surface.tiles);
    }
    if !orgots.has_no_carried_seed(index) {
        match orgots.histories[index].seed_drop_tick.saturating_sub(tick) {
            0 => drop_carried_seed(environment, surface, orgots, index),
            ticks_until_drop => delay = delay.min(ticks_until_drop),
        }
    }
    orgots.states[index].next_event_tick = tick + delay;
}

/// Adds one growth period's net photosynthesis, which may be negative, to the orgot's food.
fn photosynthesise(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
) {
    let (genome, state) = (&orgots.genomes[index], &mut orgots.states[index]);
    let (tile, chloroplasts) =
        (state.tile as TileIndex, genome.get_number(AnimalGene::Chloroplasts));
    let leaf_area = LEAF_AREA_PER_BASAL_RATE * genome.compute_basal_rate_without_traits();
    let gain =
        compute_net_photosynthesis(environment, surface.tiles, tile, chloroplasts, leaf_area)
            .clamp(-state.food, orgots.bodies[index].food.max - state.food);
    state.food += gain;
    surface.ledger.record_photosynthesis(gain);
    if gain > 0 {
        surface.events.push(PlanetEvent::Ate {
            species: state.species,
            food: FoodSource::NonSpecies(NonSpeciesFood::Light),
            energy_taken: gain,
            energy_kept: gain,
        });
    }
}
