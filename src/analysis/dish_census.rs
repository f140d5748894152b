//! Census queries on a dish. Tables and figures read their values through one sampler, so that they
//! cannot disagree.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::chart::lines::{LineChart, LinePoint, LineSeries, ValueScale};
use super::chart::{ChartBody, Figure, TimeUnit};
use super::diet_colour::get_diet_colour;
use super::query::{CensusQuery, PopulationFilter};
use crate::base::colour::{Colour, get_category_colour};
use crate::base::command::TimedCommand;
use crate::base::error::Result;
use crate::base::limits::MAX_FEED_ENTRIES;
use crate::base::names::named_enum;
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::base::time_series::sampling::{MAX_CHART_SAMPLES, SampleTicks};
use crate::dish::census::{MEAN_SCALE, iter_diets, series};
use crate::dish::culture::Culture;
use crate::dish::genome::{CELL_TRAITS, STAT_ROWS};
use crate::dish::scenario::{DishCommand, format_chemicals};
use crate::planet::census::event_log::{EventKind, EventLogEntry};
use crate::session::dish::Dish;
use crate::session::run::TableQuery;

/// The number of diets that get a line of their own. The rest are summed as "Others".
const MAX_DRAWN_DIETS: usize = 8;

static DIET_NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| iter_diets().map(format_chemicals).collect());

named_enum! {
    /// A view of a dish's census.
    #[derive(Default)]
    DishView as "view" {
        /// The number of cells of each strain.
        #[default]
        Population = "population",
        /// The highest and the mean generation.
        Generation = "generation",
        /// The mean of each stat.
        Stats = "stats",
        /// The mean mutation rate.
        MutationRate = "mutation_rate",
        /// The number of cells with each diet.
        Diets = "diets",
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a view's name, or an object such as {view: \"stats\"}"
)]
/// Selects a view of a dish's census.
pub struct DishQuery {
    /// The view to build.
    pub view: DishView,
    /// Whether the chart has a logarithmic axis.
    pub log: bool,
}

impl From<DishView> for DishQuery {
    fn from(view: DishView) -> Self {
        Self { view, log: false }
    }
}

/// One series of the census history, with its `name` for tables and its `label` for charts.
struct DishSeries<'a> {
    series_index: usize,
    name: &'a str,
    label: &'a str,
    colour: Colour,
}

/// The fixed text and the scale of a view.
struct ViewFormat {
    columns: &'static [&'static str],
    title: &'static str,
    value_title: &'static str,
    /// The factor by which the census multiplies values to store them as integers.
    scale: u32,
}

impl DishView {
    fn get_format(self) -> ViewFormat {
        let (columns, title, value_title, scale): (&[_], _, _, _) = match self {
            Self::Population => (&["turn", "strain", "cells"], "Population", "Cells", 1),
            Self::Generation => (&["turn", "measure", "generation"], "Generation", "Generation", 1),
            Self::Stats => (&["turn", "stat", "mean"], "Mean stats", "Points", MEAN_SCALE),
            Self::MutationRate => {
                (&["turn", "gene", "mean"], "Mean mutation rate", "Mutation rate", MEAN_SCALE)
            }
            Self::Diets => (&["turn", "diet", "cells"], "Diets", "Cells", 1),
        };
        ViewFormat { columns, title, value_title, scale }
    }
}

fn list_view_series(dish: &Dish, view: DishView) -> Vec<DishSeries<'_>> {
    let create_series = |series_index, name, label, colour_index| DishSeries {
        series_index,
        name,
        label,
        colour: get_category_colour(colour_index),
    };
    match view {
        DishView::Population => dish
            .culture()
            .strains
            .iter()
            .enumerate()
            .map(|(index, name)| create_series(series::STRAINS + index, name, name, index))
            .collect(),
        DishView::Generation => vec![
            create_series(series::MAX_GENERATION, "highest", "Highest", 0),
            create_series(series::MEAN_GENERATION, "mean", "Mean", 1),
        ],
        DishView::Stats => CELL_TRAITS[STAT_ROWS]
            .iter()
            .enumerate()
            .map(|(index, spec)| create_series(series::STATS + index, spec.name, spec.label, index))
            .collect(),
        DishView::MutationRate => {
            vec![create_series(series::MUTATION_RATE, "mutation_rate", "Mutation rate", 3)]
        }
        DishView::Diets => {
            let to_series = |(index, (diet, name)): (usize, (u8, &'static String))| DishSeries {
                colour: get_diet_colour(diet),
                ..create_series(series::DIETS + index, name, name, 0)
            };
            iter_diets().zip(DIET_NAMES.iter()).enumerate().map(to_series).collect()
        }
    }
}

/// Reads the points of one view from a dish's census.
struct ViewSampler<'a> {
    dish: &'a Dish,
    timescale: SampleTicks,
    /// The value of each series at the current turn.
    current_values: Vec<u32>,
    /// For each sample, whether any cell was alive.
    has_cells: Vec<bool>,
    is_cell_count: bool,
    scale: f64,
}

impl<'a> ViewSampler<'a> {
    /// Samples every recorded turn, or about `max_samples` of them.
    fn new(dish: &'a Dish, view: DishView, max_samples: Option<usize>) -> Self {
        let (history, current_values) = (dish.census(), dish.culture().compute_series_values());
        let timescale = SampleTicks::new(history, 0, max_samples);
        let has_cells_at = |sample_index| {
            (series::STRAINS..current_values.len()).any(|index| {
                timescale
                    .get_sample(&history.series[index], sample_index, current_values[index])
                    .count
                    > 0
            })
        };
        let has_cells = (0..timescale.ticks.len()).map(has_cells_at).collect();
        let is_cell_count = matches!(view, DishView::Population | DishView::Diets);
        let scale = view.get_format().scale.into();
        Self { dish, timescale, current_values, has_cells, is_cell_count, scale }
    }

    /// `None` if the view is not a count and no cell was alive, since a mean is then undefined.
    fn get_point(&self, series: &DishSeries, sample_index: usize) -> Option<LinePoint> {
        let recorded = &self.dish.census().series[series.series_index];
        let current = self.current_values[series.series_index];
        let sample = self.timescale.get_sample(recorded, sample_index, current);
        let [value, low, high] =
            [sample.count, sample.min, sample.max].map(|raw| f64::from(raw) / self.scale);
        if self.is_cell_count {
            Some(LinePoint { tick: sample.tick, value, low, high })
        } else {
            self.has_cells[sample_index].then(|| LinePoint::exact(sample.tick, value))
        }
    }

    fn build_line(&self, series: &DishSeries) -> LineSeries {
        let points =
            (0..self.timescale.ticks.len()).filter_map(|index| self.get_point(series, index));
        LineSeries { name: series.label.into(), colour: series.colour, points: points.collect() }
    }

    /// A line for each of the commonest `diets`, and one for the sum of the rest.
    fn build_diet_lines(&self, mut diets: Vec<DishSeries>) -> Vec<LineSeries> {
        // The current count has as much weight as the whole history.
        diets.sort_descending_by(|diet| {
            let buckets = &self.dish.census().series[diet.series_index].buckets;
            let past: i64 = buckets.iter().map(|bucket| i64::from(bucket.first)).sum();
            past + i64::from(self.current_values[diet.series_index]) * buckets.len() as i64
        });
        let (common, rare) = diets.split_at(MAX_DRAWN_DIETS);
        let sum_rare = |(sample_index, &tick)| {
            let points = rare.iter().filter_map(|diet| self.get_point(diet, sample_index));
            LinePoint::exact(tick, points.map(|point| point.value).sum())
        };
        let others = (!rare.is_empty()).then(|| LineSeries {
            name: "Others".into(),
            colour: Colour::from_hex(0x8d958f),
            points: self.timescale.ticks.iter().enumerate().map(sum_rare).collect(),
        });
        common.iter().map(|diet| self.build_line(diet)).chain(others).collect()
    }
}

fn build_dish_table<'a>(dish: &'a Dish, query: &DishQuery) -> Table<'a> {
    let sampler = ViewSampler::new(dish, query.view, None);
    let all_series = list_view_series(dish, query.view);
    let mut table = Table::new(query.view.get_format().columns);
    for (sample_index, &turn) in sampler.timescale.ticks.iter().enumerate() {
        for series in &all_series {
            let value = sampler.get_point(series, sample_index).map(|point| point.value);
            push_row!(table, turn, series.name, value);
        }
    }
    table
}

/// An event for each scenario command that has run since turn 1, and for the latest user commands.
fn list_command_events(dish: &Dish) -> Vec<EventLogEntry> {
    let to_event = |&TimedCommand { tick, ref command }: &TimedCommand<DishCommand>| {
        let label = command.to_undo_label();
        let text = format!("You made a change: {label}.");
        EventLogEntry { tick, kind: EventKind::Edit, species: None, position: None, label, text }
    };
    let origin = dish.origin();
    let scheduled =
        origin.scenario.commands.iter().filter(|command| (1..=dish.tick()).contains(&command.tick));
    scheduled.chain(origin.log.get_latest(MAX_FEED_ENTRIES)).map(to_event).collect()
}

fn build_dish_chart(dish: &Dish, query: &DishQuery) -> Figure {
    let ViewFormat { title, value_title, .. } = query.view.get_format();
    let sampler = ViewSampler::new(dish, query.view, Some(MAX_CHART_SAMPLES));
    let all_series = list_view_series(dish, query.view);
    let lines = match query.view {
        DishView::Diets => sampler.build_diet_lines(all_series),
        _ => all_series.iter().map(|series| sampler.build_line(series)).collect(),
    };
    let body = if sampler.has_cells.contains(&true) {
        let (scale, time) = (ValueScale::Count { log: query.log }, (TimeUnit::Turns, dish.tick()));
        ChartBody::Lines(LineChart::new(value_title, scale, lines, time, list_command_events(dish)))
    } else {
        ChartBody::Empty
    };
    let empty_message = "No cell has lived in this dish. Paint some with the Cells tool.";
    Figure::new(title.into(), "The living cells, counted every 8 turns.", body, empty_message)
}

impl TableQuery<Culture> for DishQuery {
    fn build_table<'a>(&self, dish: &'a Dish) -> Result<Table<'a>> {
        Ok(build_dish_table(dish, self))
    }
}

impl CensusQuery<Culture> for DishQuery {
    fn from_view_name(name: &str) -> Result<Self> {
        DishView::parse(name).map(Self::from)
    }

    fn build_chart(&self, dish: &Dish) -> Result<Figure> {
        Ok(build_dish_chart(dish, self))
    }

    fn get_population_filter<'a>(&self, _dish: &'a Dish) -> Result<Option<PopulationFilter<'a>>> {
        Ok((self.view == DishView::Population).then(|| Box::new(|_: &_| true) as PopulationFilter))
    }
}
