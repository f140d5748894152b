//! `orgot lesson`: lists the lessons, or runs trials of a lesson's test.

use std::path::PathBuf;

use super::format_json;
use super::input::load_built_in_or_file;
use super::progress::{create_thread_pool, estimate_and_warn_if_slow, run_timed_with_progress};
use orgot::{BUILT_IN_LESSONS, Error, Lesson, LessonReport, Result};
use rayon::prelude::*;

#[derive(clap::Args)]
pub struct LessonArgs {
    /// A built-in lesson's name, or a file; left out, the built-in ones are listed
    lesson: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Each has a seed of its own, or a batch of them for a lesson about chance
    #[arg(long, value_name = "K", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    trials: u32,
    /// Prints a built-in lesson's file, to start your own from
    #[arg(long, requires = "lesson")]
    print: bool,
    /// The cores to use [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZero<usize>>,
    /// Prints the report as JSON
    #[arg(long)]
    json: bool,
}

impl LessonArgs {
    pub fn execute(self) -> Result<String> {
        let Some(name_or_path) = &self.lesson else { return self.list_built_in_lessons() };
        if self.print {
            return Lesson::get_built_in_json(&name_or_path.to_string_lossy()).map(String::from);
        }
        let parse_and_validate = |text: &str| {
            let lesson = Lesson::from_json(text)?;
            lesson.validate_in_worlds()?;
            Ok(lesson)
        };
        let lesson = load_built_in_or_file(
            "lesson",
            name_or_path,
            Lesson::from_built_in_name,
            parse_and_validate,
        )?;
        let report = self.run_trials(&lesson)?;
        if self.json { format_json(&report) } else { Ok(report.to_string()) }
    }

    fn list_built_in_lessons(&self) -> Result<String> {
        if self.json {
            return format_json(&BUILT_IN_LESSONS.map(|(name, _)| name));
        }
        let format_line =
            |(name, json)| Ok(format!("{name:<16}{}\n", Lesson::from_json(json)?.title));
        BUILT_IN_LESSONS.into_iter().map(format_line).collect()
    }

    fn run_trials(&self, lesson: &Lesson) -> Result<LessonReport> {
        let (protocol, test) = (lesson.create_protocol()?, &lesson.test);
        let seed_count = u64::from(self.trials) * u64::from(test.batch);
        if u64::from(self.first_seed) + seed_count - 1 > u32::MAX.into() {
            let message = format!("the last seed would be past the limit of {}", u32::MAX);
            return Err(Error::LimitExceeded(message));
        }
        let pool = create_thread_pool(self.jobs)?;
        // Each seed also runs the control a second time, as a substitute for the treatment.
        estimate_and_warn_if_slow(
            &protocol,
            seed_count * (protocol.treatments.len() as u64 + 1),
            &pool,
        );
        let (trials, _) = run_timed_with_progress(self.trials, "trials", |bar| {
            let run_trial = |trial_index: u32| {
                let first_seed = self.first_seed + trial_index * test.batch;
                test.run_trial(&protocol, first_seed).inspect(|_| bar.inc(1))
            };
            pool.install(|| {
                (0..self.trials).into_par_iter().map(run_trial).collect::<Result<Vec<_>>>()
            })
        })?;
        Ok(LessonReport::new(lesson, &protocol, &trials))
    }
}
