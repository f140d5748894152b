//! The summary of a dish that the command line prints and JavaScript gets.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::dish::Dish;
use crate::dish::census::{MEAN_SCALE, rank_diets, series};
use crate::dish::culture::CellDeath;
use crate::dish::medium::MassLedger;
use crate::dish::scenario::format_chemicals;

/// The state of a dish in a few figures.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DishSummary {
    /// The number of turns that have run.
    pub turn: u32,
    /// 16 hex digits: equal for equal dishes, natively and in every browser.
    pub hash: String,
    /// The number of living cells.
    pub cells: usize,
    /// The highest generation that any cell has reached.
    pub max_generation: u32,
    /// Living cells, summed over all turns since founding.
    pub cell_updates: u64,
    /// Time spent stepping, since the dish was created or loaded.
    pub seconds: f64,
    /// The scenario's seed.
    pub seed: u32,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// The mean over the living cells.
    pub mutation_rate: f64,
    /// The living cells of each strain.
    pub strains: Vec<CellGroup>,
    /// The commonest first. A diet is its three chemicals, whichever is the primary.
    pub diets: Vec<CellGroup>,
    /// Cells added by founding and by commands.
    pub placed: u64,
    /// Cells born since founding.
    pub births: u64,
    /// The births that had two parents.
    pub crosses: u64,
    /// Deaths by cause.
    #[tsify(type = "Record<CellDeath, number>")]
    pub deaths: BTreeMap<CellDeath, u64>,
    /// The units of all chemicals on the tiles and in the cells.
    pub mass: i64,
    /// Where that mass came from and went.
    pub ledger: MassLedger,
    /// The scenario's commands that did not fit the dish when their turns came.
    pub skipped_commands: Vec<String>,
}

/// The cells of one strain or diet.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CellGroup {
    /// The strain's name, or the diet's letters.
    pub name: String,
    /// The number of living cells.
    pub cells: u32,
}

impl Dish {
    /// The population of each strain in `survey`, a result of `Culture::compute_series_values`.
    pub(crate) fn summarise_strains(&self, survey: &[u32]) -> Vec<CellGroup> {
        self.culture()
            .strains
            .iter()
            .zip(&survey[series::STRAINS..])
            .map(|(name, &cells)| CellGroup { name: name.clone(), cells })
            .collect()
    }
}

/// `seconds` is the time spent stepping.
pub(super) fn summarise_dish(dish: &Dish, seconds: f64) -> DishSummary {
    let (culture, survey) = (dish.culture(), dish.culture().compute_series_values());
    let counters = culture.counters;
    DishSummary {
        turn: culture.turn,
        hash: format!("{:016x}", dish.hash()),
        cells: culture.population,
        max_generation: counters.max_generation,
        cell_updates: counters.cell_updates,
        seconds,
        seed: dish.origin().scenario.seed,
        width: culture.grid.width,
        height: culture.grid.height,
        mutation_rate: f64::from(survey[series::MUTATION_RATE]) / f64::from(MEAN_SCALE),
        strains: dish.summarise_strains(&survey),
        diets: rank_diets(&survey)
            .into_iter()
            .map(|(chemicals, cells)| CellGroup { name: format_chemicals(chemicals), cells })
            .collect(),
        placed: counters.placed,
        births: counters.births,
        crosses: counters.crosses,
        deaths: CellDeath::ALL.into_iter().zip(counters.deaths).collect(),
        mass: culture.compute_total_mass(),
        ledger: culture.ledger,
        skipped_commands: dish.origin().skipped_commands.clone(),
    }
}
