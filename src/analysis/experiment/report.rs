//! Plain-text reports of an experiment: its estimated duration, and its findings.

use std::fmt;

use super::Protocol;
use super::findings::{Arm, Finding};
use super::results::Results;
use crate::base::format::{format_duration, format_thousands};

/// The most reasons for blank values that are listed for one arm. Each failed run can have its own.
const MAX_LISTED_REASONS: usize = 5;

/// How long a batch of runs will take. `Display` gives a sentence for users.
#[derive(Clone, Copy, Debug)]
pub struct DurationEstimate {
    /// The estimated wall-clock time.
    pub seconds: f64,
    run_count: u64,
    thread_count: usize,
}

impl fmt::Display for DurationEstimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} runs will take about {} with {} at a time.",
            format_thousands(self.run_count),
            format_duration(self.seconds),
            self.thread_count
        )
    }
}

impl Protocol {
    /// Estimates the duration of `run_count` runs on `thread_count` threads, which must be 1 or
    /// more, by timing the start of two runs. `clock` returns a time in seconds.
    pub fn estimate_duration(
        &self,
        run_count: u64,
        thread_count: usize,
        clock: &dyn Fn() -> f64,
    ) -> DurationEstimate {
        let runs_per_thread = run_count.div_ceil(thread_count as u64);
        let seconds = self.estimate_run_seconds(clock) * runs_per_thread as f64;
        DurationEstimate { seconds, run_count, thread_count }
    }
}

impl Results {
    /// The findings as text: for each measure, one line for each treatment.
    pub fn format_findings(&self) -> String {
        let heading =
            format!("{} runs. Means, with 95% confidence intervals:\n", self.count_runs());
        heading + &self.compute_findings().iter().map(format_finding).collect::<String>()
    }
}

fn format_finding(finding: &Finding) -> String {
    let mut text = format!("\n{}\n", finding.get_title());
    let width = finding.arms.iter().map(|arm| arm.treatment.chars().count()).max().unwrap_or(0);
    for arm in &finding.arms {
        text += &format!("  {:width$}  {}\n", arm.treatment, format_arm(arm));
        for blank in arm.blanks.iter().filter(|blank| !blank.is_censored).take(MAX_LISTED_REASONS) {
            let (count, run_count) = (blank.seeds.len(), arm.replicates.len());
            text +=
                &format!("  {:width$}  blank in {count} of {run_count}: {}\n", "", blank.reason);
        }
    }
    text
}

fn format_arm(arm: &Arm) -> String {
    let parts = [
        arm.estimate.map(|mean| format!("n = {:<5} {}", mean.n, mean.format_with_interval())),
        arm.difference.map(|mean| format!("from the control, {}", mean.format_with_interval())),
        arm.crossing.map(|crossing| crossing.format_summary()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "no value".into() } else { parts.join("; ") }
}
