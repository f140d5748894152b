//! What the census queries of a world and of a dish have in common.

use serde::de::DeserializeOwned;

use super::chart::lines::LineSeries;
use super::chart::{ChartBody, Figure};
use crate::base::error::Result;
use crate::session::run::{Run, TableQuery};
use crate::session::simulation::{PopulationSeries, Simulation};
use crate::session::timeline::Timeline;

/// Selects the series that a population chart shows.
pub(super) type PopulationFilter<'a> = Box<dyn Fn(&PopulationSeries) -> bool + 'a>;

/// Selects a view of the census of a `Run<S>`, as a table or as a chart.
pub trait CensusQuery<S: Simulation>: TableQuery<S> + Default + DeserializeOwned {
    /// The query for the view called `name`, with default options.
    fn from_view_name(name: &str) -> Result<Self>;

    /// Builds the chart of the numbers that [`TableQuery::build_table`] gives.
    fn build_chart(&self, run: &Run<S>) -> Result<Figure>;

    /// If the query is for the population chart, returns which series that shows.
    fn get_population_filter<'a>(&self, run: &'a Run<S>) -> Result<Option<PopulationFilter<'a>>>;

    /// As [`Self::build_chart`]. A population chart also shows what lies ahead of the present, and
    /// the future that is being compared.
    fn build_timeline_chart(&self, timeline: &Timeline<S>) -> Result<Figure> {
        let mut chart = self.build_chart(timeline.run())?;
        if let Some(filter) = self.get_population_filter(timeline.run())? {
            add_future_lines(&mut chart, timeline, &filter);
        }
        Ok(chart)
    }
}

fn add_future_lines<S: Simulation>(
    chart: &mut Figure,
    timeline: &Timeline<S>,
    filter: &PopulationFilter,
) {
    let ChartBody::Lines(lines) = &mut chart.body else { return };
    let (current, compared) = (timeline.current_branch(), timeline.compared_branch());
    let (mut compared_lines, mut end_tick) = (Vec::new(), current.end_tick);
    if let Some(compared) = compared {
        let (divergence_tick, _) = compared.find_divergence(current);
        compared_lines = create_lines_after(&compared.populations, divergence_tick, filter);
        end_tick = end_tick.max(compared.end_tick);
        chart.caption += &format!(" Dashed lines are future {}.", compared.number);
    }
    let lines_ahead = create_lines_after(&current.populations, timeline.run().tick(), filter);
    lines.set_branch_series_and_refit_axes(lines_ahead, compared_lines, end_tick);
}

/// A line for each series that passes `filter` and lasts beyond `tick`, from its sample at `tick`.
fn create_lines_after(
    populations: &[PopulationSeries],
    tick: u32,
    filter: &PopulationFilter,
) -> Vec<LineSeries> {
    let lasts_beyond =
        |series: &&PopulationSeries| series.samples.last().is_some_and(|last| last.tick > tick);
    let to_line = |series: &PopulationSeries| {
        let first = series.samples.partition_point(|sample| sample.tick <= tick).saturating_sub(1);
        LineSeries::from_samples(&series.name, series.colour, &series.samples[first..])
    };
    populations.iter().filter(lasts_beyond).filter(|series| filter(series)).map(to_line).collect()
}
