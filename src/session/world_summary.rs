//! The summary that the command line prints and JavaScript gets.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::world::World;
use crate::base::colour::Colour;
use crate::base::energy::energy_to_units;
use crate::planet::climate::{Calendar, Season};
use crate::planet::events::DeathCause;
use crate::planet::orgots::diet::Diet;
use crate::planet::species::{Species, TrophicLevel};

/// The state of a world in a few figures.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Summary {
    /// The number of ticks that have run.
    pub tick: u32,
    /// 16 hex digits: equal for equal worlds, natively and in every browser.
    pub hash: String,
    /// Living animals, summed over all ticks since founding.
    pub animal_updates: u64,
    /// Time spent stepping, since the world was created or loaded.
    pub seconds: f64,
    /// The scenario's seed.
    pub seed: u32,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// The year of the calendar, from 1.
    pub year: u32,
    /// The season of the calendar.
    pub season: Season,
    /// Every species in order of origin, including the extinct.
    pub species: Vec<SpeciesSummary>,
    /// The energy ledger.
    pub energy: EnergySummary,
    /// The scenario's commands that did not fit the world when their ticks came.
    pub skipped_commands: Vec<String>,
}

/// A species' totals since its origin.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SpeciesSummary {
    /// Unique within its world.
    pub name: String,
    /// The name of the species that it came from, if any.
    #[tsify(type = "string | null")]
    pub parent: Option<String>,
    /// Its trophic level. An animal's follows its `diet`.
    pub level: TrophicLevel,
    /// The diet gene of the food that now gives it the most energy. Null for a plant, and for an
    /// animal that has no diet.
    #[tsify(type = "Diet | null")]
    pub diet: Option<Diet>,
    /// The number alive now.
    pub population: u32,
    /// Individuals born or sprouted.
    pub births: u64,
    /// Individuals added by founding, commands or repopulation.
    pub placed: u64,
    /// Deaths by cause.
    #[tsify(type = "Record<DeathCause, number>")]
    pub deaths: BTreeMap<DeathCause, u64>,
    /// The individuals that it split off with, minus those that have split from it.
    pub speciation: i64,
    /// The energy that it has assimilated from food.
    pub eaten: f64,
    /// Its colour on the map and in charts.
    #[tsify(type = "string")]
    pub colour: Colour,
    /// Whether it is marked for repopulation.
    pub repopulating: bool,
}

/// Energy since founding. `captured + placed` equals `stored + spent + lost`.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct EnergySummary {
    /// Fixed from light and sulphide.
    pub captured: f64,
    /// Added by founding, commands, repopulation and Ultra-Food.
    pub placed: f64,
    /// Held now in organisms, detritus and plankton.
    pub stored: f64,
    /// Used for living: upkeep, movement, healing, pregnancy and digestion.
    pub spent: f64,
    /// Lost to unused debris, fire, the edge of the map and edits.
    pub lost: f64,
}

impl World {
    /// The totals of every species, including the extinct.
    pub fn summarise_species(&self) -> Vec<SpeciesSummary> {
        let lineages = self.planet().lineages();
        let summarise = |(id, species): (_, &Species)| {
            let totals = self.census().get_species_totals(id);
            SpeciesSummary {
                name: species.name.clone(),
                parent: species.parent.map(|parent| lineages[parent].name.clone()),
                level: species.level,
                diet: species.diet,
                population: totals.population,
                births: totals.turnover.births,
                placed: totals.placed_count,
                deaths: DeathCause::ALL.into_iter().zip(totals.turnover.deaths).collect(),
                speciation: totals.speciation_balance,
                eaten: energy_to_units(totals.assimilated_energy),
                colour: species.colour,
                repopulating: species.repopulating,
            }
        };
        lineages.iter().map(summarise).collect()
    }
}

/// `seconds` is the time spent stepping.
pub(super) fn summarise_world(world: &World, seconds: f64) -> Summary {
    let planet = world.planet();
    let (calendar, ledger) = (Calendar::new(planet.settings()), planet.ledger());
    Summary {
        tick: planet.tick(),
        hash: format!("{:016x}", world.hash()),
        animal_updates: planet.animal_updates(),
        seconds,
        seed: world.origin().scenario.seed,
        width: planet.grid().width,
        height: planet.grid().height,
        year: calendar.get_year(planet.tick()),
        season: calendar.get_season(planet.tick()),
        species: world.summarise_species(),
        energy: EnergySummary {
            captured: energy_to_units(ledger.captured),
            placed: energy_to_units(ledger.placed),
            stored: energy_to_units(planet.compute_stored_energy()),
            spent: energy_to_units(ledger.spent),
            lost: energy_to_units(ledger.lost),
        },
        skipped_commands: world.origin().skipped_commands.clone(),
    }
}
