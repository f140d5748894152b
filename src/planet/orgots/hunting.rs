//! Attacks, fights and wariness.

use super::death::{mark_dead_and_take_remains, wound_orgot};
use super::diet::Diet;
use super::turn::TurnContext;
use super::{OrgotIndex, OrgotState, Orgots};
use crate::base::random::RandomStream;
use crate::planet::context::Environment;
use crate::planet::events::{DeathCause, FoodSource};
use crate::planet::genes::animal::AnimalGene;
use crate::planet::settings::{PlanetSetting, PlanetSettings};

/// Multiplies the kill probability against wary prey.
const WARY_PREY_FACTOR: f64 = 0.1;
/// Multiplies the kill probability against flying prey, for a hunter that cannot fly.
const FLYING_PREY_FACTOR: f64 = 0.5;
/// The maximum damage that prey of strength 1 does to a hunter whose attack fails.
const COUNTERATTACK_DAMAGE: f64 = 24.0;
/// The maximum damage that cornered prey of strength 1 does to a predator.
const CORNERED_DAMAGE: f64 = 60.0;

impl OrgotState {
    /// Records that the orgot sees a predator at `tick`.
    #[inline]
    pub(super) fn record_predator_sighting(&mut self, tick: u32) {
        if self.last_predator_sighting != tick + 1 {
            self.previous_predator_sighting =
                std::mem::replace(&mut self.last_predator_sighting, tick + 1);
        }
    }

    /// Whether the orgot saw a predator within the wariness setting's number of ticks before
    /// `tick`. A sighting at `tick` itself is too late to count.
    pub(crate) fn is_wary(&self, tick: u32, settings: &PlanetSettings) -> bool {
        let now = tick + 1;
        let sighting = if self.last_predator_sighting == now {
            self.previous_predator_sighting
        } else {
            self.last_predator_sighting
        };
        sighting != 0
            && now.saturating_sub(sighting) <= settings.get_integer(PlanetSetting::Wariness)
    }
}

/// The probability that an attack by `hunter` kills `prey`. It may exceed 1.
pub(super) fn compute_kill_probability(
    environment: &Environment,
    orgots: &Orgots,
    hunter: OrgotIndex,
    prey: OrgotIndex,
) -> f64 {
    let Environment { tick, settings, terrain, .. } = *environment;
    let (hunter_body, prey_body) = (&orgots.bodies[hunter], &orgots.bodies[prey]);
    let biome = terrain.biome_by_tile[orgots.get_tile(prey)].spec();
    let contrast = orgots.genomes[prey].compute_coat_contrast(biome, settings);
    let compute_visibility = |index: OrgotIndex| {
        orgots.genomes[index].compute_visibility(orgots.histories[index].is_female, biome)
    };
    let skill = orgots.genomes[hunter].compute_diet_shares()[Diet::Meat as usize];
    let can_fly = |index: OrgotIndex| orgots.genomes[index].is_enabled(AnimalGene::Fly);
    settings.get(PlanetSetting::KillChance)
        * (1.0 + f64::from(hunter_body.strength - prey_body.strength))
        * skill
        * (0.1 + 3.6 * contrast)
        * (compute_visibility(prey) / compute_visibility(hunter))
        * (1.0 - biome.cover)
        * hunter_body.compute_food_size_factor(prey_body.size.into())
        * if can_fly(prey) && !can_fly(hunter) { FLYING_PREY_FACTOR } else { 1.0 }
        * if orgots.states[prey].is_wary(tick, settings) { WARY_PREY_FACTOR } else { 1.0 }
}

impl TurnContext<'_> {
    /// Resolves an attack: `hunter` kills and eats `prey`, or is wounded. Returns whether it killed.
    #[inline(never)]
    pub(super) fn attack_prey(
        &mut self,
        orgots: &mut Orgots,
        hunter: OrgotIndex,
        prey: OrgotIndex,
        random: &mut RandomStream,
    ) -> bool {
        let (environment, surface) = (&self.environment, &mut self.surface);
        if !random.bernoulli_f64(compute_kill_probability(environment, orgots, hunter, prey)) {
            orgots.states[prey].record_predator_sighting(environment.tick);
            self.strike_orgot(orgots, prey, hunter, COUNTERATTACK_DAMAGE, random);
            return false;
        }
        let source = FoodSource::Species(orgots.states[prey].species);
        let efficiency = orgots.bodies[hunter].get_digestion_efficiency(Diet::Meat);
        let (cause, killer) = (DeathCause::Eaten, orgots.states[hunter].species);
        let remains = mark_dead_and_take_remains(environment, surface, orgots, prey, cause, killer);
        let uneaten =
            self.digest_meal(orgots, hunter, source, Some(Diet::Meat), remains, efficiency);
        self.surface.add_carcass(orgots.get_tile(prey), uneaten);
        true
    }

    /// Makes the `cornered` orgot strike `predator`. Returns whether the predator died.
    #[inline(never)]
    pub(super) fn fight_predator(
        &mut self,
        orgots: &mut Orgots,
        cornered: OrgotIndex,
        predator: OrgotIndex,
        random: &mut RandomStream,
    ) -> bool {
        self.strike_orgot(orgots, cornered, predator, CORNERED_DAMAGE, random)
    }

    /// Wounds `victim` by 1 plus a uniform draw up to `max_damage` times the strength of `striker`,
    /// all multiplied by the `wounds` setting.
    /// Returns whether the victim died.
    fn strike_orgot(
        &mut self,
        orgots: &mut Orgots,
        striker: OrgotIndex,
        victim: OrgotIndex,
        max_damage: f64,
        random: &mut RandomStream,
    ) -> bool {
        let strength = f64::from(orgots.bodies[striker].strength);
        let damage_factor = self.environment.settings.get(PlanetSetting::Wounds);
        let damage = (damage_factor * (1.0 + max_damage * strength * random.next_f64())) as u16;
        let (cause, attacker) = (DeathCause::Wounds, orgots.states[striker].species);
        wound_orgot(&self.environment, &mut self.surface, orgots, victim, damage, cause, attacker)
    }
}
