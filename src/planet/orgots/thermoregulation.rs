//! The food that an orgot burns to live away from its best temperature.

use super::Orgots;
use crate::base::energy::scale_energy;
use crate::planet::context::{Environment, Surface};
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::{ANIMAL_GENES, AnimalGene};
use crate::planet::settings::{PlanetSetting, PlanetSettings};

/// All orgots pay once in this many ticks, for the whole period.
const THERMOREGULATION_PERIOD_TICKS: u32 = 16;
/// The deviation, in °C, that doubles the upkeep of an orgot of size 0.
const MIN_TOLERANCE_DEGREES: f64 = 14.0;
/// The tolerance that a size of 1 adds, in °C. A large body gains and loses heat slowly.
const TOLERANCE_DEGREES_PER_SIZE: f64 = 16.0;
/// The greatest cost, as a multiple of upkeep, before the `climate_cost` setting.
const MAX_COST_FACTOR: f64 = 2.0;

impl AnimalGenome {
    /// The cost of living at `temperature`, as a multiple of the orgot's upkeep.
    #[inline]
    pub(crate) fn compute_climate_cost(&self, temperature: f64, settings: &PlanetSettings) -> f64 {
        let tolerance = MIN_TOLERANCE_DEGREES
            + TOLERANCE_DEGREES_PER_SIZE * self.get_fraction(AnimalGene::Size);
        let deviation = (temperature - self.get_number(AnimalGene::Temperature)) / tolerance;
        (deviation * deviation).min(MAX_COST_FACTOR) * settings.get(PlanetSetting::ClimateCost)
    }

    /// Sets the `temperature` gene to the value nearest to `temperature`.
    pub(crate) fn set_best_temperature(&mut self, temperature: i8) {
        let (min, max) = ANIMAL_GENES[AnimalGene::Temperature as usize].gene_range();
        self.set_raw(AnimalGene::Temperature, i16::from(temperature).clamp(min, max));
    }
}

/// Takes one period's climate cost from the food of every orgot, if it is due in this tick. An
/// orgot that is left with no food starves in its next turn.
pub(crate) fn charge_climate_costs_if_due(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
) {
    let Environment { tick, settings, terrain, .. } = *environment;
    if !(tick + 1).is_multiple_of(THERMOREGULATION_PERIOD_TICKS) {
        return;
    }
    let individuals = orgots.states.iter_mut().zip(&orgots.bodies).zip(orgots.genomes.iter());
    for ((state, body), genome) in individuals {
        let temperature = surface.compute_climate(terrain, state.tile as usize).temperature;
        let period_factor = f64::from(THERMOREGULATION_PERIOD_TICKS)
            * genome.compute_climate_cost(temperature, settings);
        let cost = scale_energy(body.upkeep, period_factor).min(state.food);
        state.food -= cost;
        surface.ledger.spent += i64::from(cost);
    }
}
