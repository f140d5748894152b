//! `orgot sweep`, which runs an experiment; and `orgot join`, which pools results files.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use super::format_json;
use super::input::{load_built_in_or_file, read_results};
use super::journal::SweepJournal;
use super::output::{OutputFile, UsedPaths};
use super::progress::{
    create_thread_pool, estimate_and_warn_if_slow, estimate_duration, run_timed_with_progress,
};
use orgot::{Error, Experiment, Lesson, Protocol, Result, Results, render_svg};
use rayon::ThreadPool;
use rayon::prelude::*;

/// The most notes about unusual runs that are printed.
const MAX_PRINTED_NOTES: usize = 10;

#[derive(clap::Args)]
pub struct SweepArgs {
    /// An experiment's or a lesson's file, or a built-in lesson's name
    experiment: PathBuf,
    /// Replaces the experiment's number of seeds
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// Replaces its first seed
    #[arg(long, value_name = "N")]
    first_seed: Option<u32>,
    /// Does only the Ith of N shares of the runs, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    shard: Shard,
    /// The cores to use [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Only says how long it would take
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The CSV files of a sweep's shards, or of a class
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(clap::Args)]
struct ReportArgs {
    /// Writes every replicate. A sweep that is interrupted resumes from FILE.partial
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the first measure's chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Prints the findings as JSON
    #[arg(long)]
    json: bool,
}

/// The validated outputs of [`ReportArgs`].
struct ReportOutputs {
    csv: Option<OutputFile>,
    svg: Option<OutputFile>,
}

/// Selects every `count`th run of an experiment, starting at run `number`, which counts from 1.
#[derive(Clone, Copy)]
struct Shard {
    number: u32,
    count: u32,
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let parse_parts = |(number, count): (&str, &str)| {
        Some(Shard { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
    };
    text.split_once('/')
        .and_then(parse_parts)
        .filter(|shard| (1..=shard.count).contains(&shard.number))
        .ok_or("write it like 2/8; shards count from 1")
}

impl SweepArgs {
    pub fn execute(self) -> Result<String> {
        let add_file_context = |error: Error| error.with_context(self.experiment.display());
        let protocol = self.load_experiment()?.into_protocol().map_err(add_file_context)?;
        let outputs = self.report.validate_outputs(std::slice::from_ref(&self.experiment))?;
        let pool = create_thread_pool(self.jobs)?;
        protocol.validate_in_worlds().map_err(add_file_context)?;
        let runs: Vec<_> = (self.shard.number - 1..protocol.run_count())
            .step_by(self.shard.count as usize)
            .map(|run_index| protocol.get_treatment_and_seed(run_index))
            .collect();
        if self.estimate {
            return Ok(estimate_duration(&protocol, runs.len() as u64, &pool).to_string());
        }

        let is_resumable = outputs.csv.as_ref().is_some_and(|csv| !csv.is_stream());
        let csv_path = self.report.csv.as_deref().filter(|_| is_resumable);
        let (mut journal, mut results) = SweepJournal::open(csv_path, &protocol, &runs)?;
        run_remaining(&protocol, &runs, &pool, &mut journal, &mut results)?;
        let report = self.report.write_results_and_format_report(&results, &outputs)?;
        journal.close_and_delete_if_redundant()?;
        Ok(report)
    }

    fn load_experiment(&self) -> Result<Experiment> {
        let find_in_lesson =
            |name: &str| Lesson::from_built_in_name(name).map(|lesson| lesson.experiment);
        let mut experiment = load_built_in_or_file(
            "experiment",
            &self.experiment,
            find_in_lesson,
            Experiment::from_json,
        )?;
        experiment.seeds = self.seeds.unwrap_or(experiment.seeds);
        experiment.first_seed = self.first_seed.unwrap_or(experiment.first_seed);
        Ok(experiment)
    }
}

/// Runs those of `runs` that `results` lacks, and adds each to `journal` and `results`.
fn run_remaining(
    protocol: &Protocol,
    runs: &[(usize, u32)],
    pool: &ThreadPool,
    journal: &mut SweepJournal,
    results: &mut Results,
) -> Result<()> {
    let measure_count = protocol.experiment.measures.len();
    let remaining: Vec<_> = runs
        .iter()
        .filter(|&&(treatment_index, seed)| {
            !results.contains_run(treatment_index as u32, seed, measure_count)
        })
        .collect();
    if remaining.len() < runs.len() {
        eprintln!("Resuming: {} of {} runs are done.", runs.len() - remaining.len(), runs.len());
    }
    estimate_and_warn_if_slow(protocol, remaining.len() as u64, pool);
    let shared = Mutex::new((journal, results));
    run_timed_with_progress(remaining.len() as u32, "runs", |bar| {
        let run_replicate = |&(treatment_index, seed): &(usize, u32)| {
            let observations = protocol.run_replicate(treatment_index, seed);
            let (journal, results) = &mut *shared.lock().expect("no run panics");
            journal.append_run(&observations)?;
            bar.inc(1);
            results.add_observations(observations).map(drop)
        };
        pool.install(|| remaining.into_iter().par_bridge().try_for_each(run_replicate))
    })
    .map(drop)
}

impl JoinArgs {
    pub fn execute(self) -> Result<String> {
        let outputs = self.report.validate_outputs(&self.files)?;
        let (mut results, mut duplicate_count) = (Results::default(), 0);
        for path in &self.files {
            duplicate_count += results
                .add_csv(&read_results(path)?)
                .map_err(|error| error.with_context(path.display()))?;
        }
        if duplicate_count > 0 {
            eprintln!("warning: {duplicate_count} rows repeat others, and count once");
        }
        self.report.write_results_and_format_report(&results, &outputs)
    }
}

impl ReportArgs {
    fn validate_outputs(&self, inputs: &[PathBuf]) -> Result<ReportOutputs> {
        let mut used_paths = UsedPaths::from_inputs(inputs);
        Ok(ReportOutputs {
            csv: used_paths.reserve_output(self.csv.as_deref())?,
            svg: used_paths.reserve_output(self.svg.as_deref())?,
        })
    }

    /// Writes `results` to `outputs`, prints their notes, and returns the report of the findings.
    fn write_results_and_format_report(
        &self,
        results: &Results,
        outputs: &ReportOutputs,
    ) -> Result<String> {
        if let Some(file) = &outputs.csv {
            let csv = results.csv();
            // Without a byte-order mark, Excel reads a file in the system's legacy encoding.
            let byte_order_mark = if csv.is_ascii() { "" } else { "\u{feff}" };
            file.write(format!("{byte_order_mark}{csv}").as_bytes())?;
        }
        if let Some(file) = &outputs.svg {
            file.write(render_svg(&results.build_measure_figure(0))?.as_bytes())?;
        }
        for note in results.collect_notes().iter().take(MAX_PRINTED_NOTES) {
            eprintln!("warning: in some runs, {note}");
        }
        if self.json {
            format_json(&results.compute_findings())
        } else {
            Ok(results.format_findings())
        }
    }
}
