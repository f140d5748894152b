//! The dish's map, inspector report and status for the page.

pub mod colours;
pub mod frame;
pub mod inspect;
pub mod pixels;

use serde::Serialize;
use tsify::Tsify;

use crate::base::parameters::ParameterValues;
use crate::dish::culture::Culture;
use crate::dish::scenario::DishCommand;
use crate::session::dish::Dish;
use crate::session::dish_summary::CellGroup;
use crate::session::timeline::Timeline;
use crate::session::timeline::futures::TimelineExtent;

/// The values that the page's controls show, which can change in every turn.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct DishStatus {
    /// The turn. It has the name of the same field in a world's status.
    tick: u32,
    /// The number of living cells.
    cells: usize,
    /// The highest generation that any cell has reached.
    max_generation: u32,
    /// Whether no cell is alive.
    lifeless: bool,
    /// The label of the command that undo would revert.
    #[tsify(type = "string | null")]
    undo: Option<String>,
    /// The label of the command that redo would apply.
    #[tsify(type = "string | null")]
    redo: Option<String>,
    /// The state of the timeline.
    times: TimelineExtent,
}

/// A dish's name, size, settings and strains.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct DishRoster {
    /// The scenario's name.
    pub(crate) name: String,
    /// The scenario's seed.
    seed: u32,
    /// In tiles.
    width: u32,
    /// In tiles.
    height: u32,
    /// The current settings, by name.
    #[tsify(type = "Settings")]
    pub(crate) settings: ParameterValues,
    /// Each strain with its number of living cells.
    strains: Vec<CellGroup>,
}

/// The status of the dish that `timeline` currently shows.
pub(crate) fn build_dish_status(timeline: &Timeline<Culture>) -> DishStatus {
    let culture = timeline.run().culture();
    DishStatus {
        tick: culture.turn,
        cells: culture.population,
        max_generation: culture.counters.max_generation,
        lifeless: culture.population == 0,
        undo: timeline.peek_undo().map(DishCommand::to_undo_label),
        redo: timeline.peek_redo().map(DishCommand::to_undo_label),
        times: timeline.describe_extent(),
    }
}

/// Surveys the cells of `dish` to build its roster.
pub(crate) fn build_dish_roster(dish: &Dish) -> DishRoster {
    let culture = dish.culture();
    DishRoster {
        name: dish.origin().scenario.name.clone(),
        seed: dish.origin().scenario.seed,
        width: culture.grid.width,
        height: culture.grid.height,
        settings: culture.settings.to_json(),
        strains: dish.summarise_strains(&culture.compute_series_values()),
    }
}
