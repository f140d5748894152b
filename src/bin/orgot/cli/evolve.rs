//! `orgot evolve`: runs epochs of deep time.

use super::census_args::CensusArgs;
use super::format_json;
use super::job::JobArgs;
use super::progress::run_timed_with_progress;
use orgot::{Command, MicrobeReport, PatchReport, Result, Timeline, View, build_microbe_report};

#[derive(clap::Args)]
pub struct EvolveArgs {
    /// How many more epochs to run, up to 100000
    #[arg(long, value_name = "N", default_value_t = 300)]
    epochs: u32,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    census: CensusArgs,
}

#[derive(serde::Serialize)]
struct EvolveReport {
    hash: String,
    seconds: f64,
    #[serde(flatten)]
    microbes: MicrobeReport,
}

impl EvolveArgs {
    pub fn execute(self) -> Result<String> {
        let query = self.census.to_query(View::MicrobeEnergy);
        let mut job = self.census.open_job(&self.job, &query)?;
        let seconds = run_epochs(&mut job.timeline, self.epochs)?;
        job.write_outputs(&query)?;
        job.warn_about_skipped_commands();
        let world = job.timeline.run();
        let report = EvolveReport {
            hash: format!("{:016x}", world.hash()),
            seconds,
            microbes: build_microbe_report(world),
        };
        if self.job.json { format_json(&report) } else { Ok(format_report(&report)) }
    }
}

/// Runs `epoch_count` epochs, which are logged as one command. Returns the seconds that they took.
fn run_epochs(timeline: &mut Timeline, epoch_count: u32) -> Result<f64> {
    timeline.run().check_deep_time(epoch_count)?;
    let ((), seconds) = run_timed_with_progress(epoch_count, "epochs", |bar| {
        for epoch_index in 0..epoch_count {
            match epoch_index {
                0 => timeline.command(Command::DeepTime { epochs: 1 })?,
                _ => timeline.prolong_deep_time(1)?,
            }
            bar.inc(1);
        }
        Ok(())
    })?;
    Ok(seconds)
}

fn format_report(EvolveReport { hash, microbes, .. }: &EvolveReport) -> String {
    let living_count =
        microbes.species.iter().filter(|species| species.extinction.is_none()).count();
    let mut text =
        format!("Epoch {}, {living_count} living species, hash {hash}\n\n", microbes.epoch);
    text += &format!("{:16}{:>8}{:>9}{:>12}  Led by\n", "Patch", "Tiles", "Species", "Population");
    for PatchReport { name, tiles, leader, residents, .. } in &microbes.patches {
        let population: u64 = residents.iter().map(|resident| u64::from(resident.population)).sum();
        let leader = leader.map_or("nobody".into(), |mode| mode.label().to_lowercase());
        text += &format!("{name:16}{tiles:>8}{:>9}{population:>12}  {leader}\n", residents.len());
    }
    text
}
