//! `orgot run`: runs a world for a number of ticks, or until a stop condition.

use super::census_args::CensusArgs;
use super::format_json;
use super::job::{JobArgs, step_with_progress};
use super::progress::run_timed_with_progress;
use orgot::{Result, StopCondition, Summary, Timeline, View};

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many more ticks to run [default: 1000; after a link, 0; with --stop-at, up to its tick or 100000]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Stops early at a tick, "extinction", "extinction:NAME", "NAME>=N" or "NAME<=N"
    #[arg(long, value_name = "WHEN")]
    stop_at: Option<StopCondition>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    census: CensusArgs,
}

impl RunArgs {
    pub fn execute(self) -> Result<String> {
        let query = self.census.to_query(View::Populations);
        let mut job = self.census.open_job(&self.job, &query)?;
        let seconds = self.run_ticks(&mut job.timeline)?;
        job.write_outputs(&query)?;
        job.warn_about_skipped_commands();
        let summary = job.timeline.run().summary(seconds);
        if self.job.json { format_json(&summary) } else { Ok(format_summary(&summary)) }
    }

    /// Steps to the last tick or the stop condition. Returns the seconds spent stepping.
    fn run_ticks(&self, timeline: &mut Timeline) -> Result<f64> {
        let start_tick = timeline.run().tick();
        let tick_count = self.ticks.unwrap_or_else(|| match &self.stop_at {
            Some(stop) => stop.default_tick_limit(start_tick),
            None => self.job.get_default_tick_count(),
        });
        timeline.run().check_tick_limit(tick_count)?;
        let Some(stop) = &self.stop_at else { return step_with_progress(timeline, tick_count) };
        let end_tick = start_tick + tick_count;
        let (stop_message, seconds) = run_timed_with_progress(tick_count, "ticks", |bar| {
            loop {
                // With no tick left to run, the condition is still tested once.
                let step_size = u32::from(timeline.run().tick() < end_tick);
                let stop_message = timeline.step_until(stop, step_size)?;
                bar.inc(1);
                if stop_message.is_some() || timeline.run().tick() == end_tick {
                    return Ok(stop_message);
                }
            }
        })?;
        match stop_message {
            Some(message) => eprintln!("{message}"),
            None => eprintln!("The stop was not reached by tick {end_tick}."),
        }
        Ok(seconds)
    }
}

fn format_summary(summary: &Summary) -> String {
    let Summary { tick, year, season, seed, width, height, hash, .. } = summary;
    let season = season.name();
    let mut text = format!(
        "Tick {tick} (year {year}, {season}), seed {seed}, {width}×{height}, hash {hash}\n\n"
    );
    let name_width = summary
        .species
        .iter()
        .map(|species| species.name.chars().count())
        .fold("Species".len(), usize::max);
    text +=
        &format!("{:name_width$}  {:11}  {:8}  {:>10}\n", "Species", "Level", "Diet", "Population");
    for species in &summary.species {
        text += &format!(
            "{:name_width$}  {:11}  {:8}  {:>10}\n",
            species.name,
            species.level.name(),
            species.diet.map_or("", |diet| diet.name()),
            species.population
        );
    }
    text
}
