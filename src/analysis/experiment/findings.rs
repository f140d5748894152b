//! Summary statistics of one measure in each treatment.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::rows::Observation;
use crate::base::format::{format_number, format_percent, format_thousands};
use crate::base::statistics::Estimate;

/// One measure, summarised for every treatment.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Finding {
    /// The measure's name.
    pub(crate) measure: String,
    /// The unit of a time or a rate.
    #[tsify(type = "string | null")]
    pub(super) unit: Option<&'static str>,
    /// One entry for each treatment, in order.
    pub arms: Vec<Arm>,
}

/// One measure, summarised over the runs of one treatment.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Arm {
    /// The treatment's index. The control is 0.
    pub(crate) arm: u32,
    /// The treatment's label.
    pub(crate) treatment: String,
    /// Each seed, and its value if it has one.
    #[tsify(type = "[number, number | null][]")]
    pub replicates: Vec<(u32, Option<f64>)>,
    /// The mean. Absent if a run never crossed its threshold, since the mean of the rest is too
    /// low.
    #[tsify(type = "Estimate | null")]
    pub estimate: Option<Estimate>,
    /// The crossing times, for `first_above` and `first_below`.
    #[tsify(type = "Crossing | null")]
    pub crossing: Option<Crossing>,
    /// The runs that have no value, by their reason.
    pub blanks: Vec<BlankRuns>,
    /// The mean difference from the control, paired by seed.
    #[tsify(type = "Estimate | null")]
    pub difference: Option<Estimate>,
    /// With two factors that both differ from the control: the label of the treatment with the same
    /// first level and the control's second level, and the paired difference from that treatment.
    #[tsify(type = "[string, Estimate] | null")]
    pub matched: Option<(String, Estimate)>,
}

/// The runs that have no value for the same reason.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BlankRuns {
    /// Why they have no value.
    pub reason: String,
    /// Whether the reason is that the threshold was never crossed.
    pub(crate) is_censored: bool,
    /// The seed of each run.
    pub(crate) seeds: Vec<u32>,
}

/// The times at which runs crossed a threshold, allowing for runs that ended first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Crossing {
    /// The number of runs.
    pub runs: usize,
    /// The number of runs that crossed.
    pub crossed: usize,
    /// `crossed` divided by `runs`.
    share: f64,
    /// The median crossing tick. Absent if fewer than half crossed: it is then after `censored_at`.
    #[tsify(type = "number | null")]
    pub median: Option<f64>,
    /// The last sampled tick, if any run had not crossed by then.
    #[tsify(type = "number | null")]
    pub(crate) censored_at: Option<u32>,
}

/// The values of some runs, with a count of those that never crossed their threshold.
#[derive(Clone, Debug, Default)]
pub struct MeasureSample {
    values: Vec<f64>,
    is_crossing: bool,
    censored_count: usize,
    censored_at: Option<u32>,
}

impl<'a> FromIterator<&'a Observation> for MeasureSample {
    fn from_iter<T: IntoIterator<Item = &'a Observation>>(observations: T) -> Self {
        let mut sample = Self::default();
        for observation in observations {
            sample.values.extend(observation.value);
            sample.is_crossing |= observation.take.is_some_and(|take| take.is_crossing());
            sample.censored_count += usize::from(observation.censored_at.is_some());
            sample.censored_at = sample.censored_at.or(observation.censored_at);
        }
        sample
    }
}

impl MeasureSample {
    /// Adds the runs of `other`.
    pub(crate) fn merge(mut self, other: &Self) -> Self {
        self.values.extend(&other.values);
        self.is_crossing |= other.is_crossing;
        self.censored_count += other.censored_count;
        self.censored_at = self.censored_at.or(other.censored_at);
        self
    }

    /// The mean of the values. `None` if there are none, or if any run is censored.
    pub fn estimate_mean(&self) -> Option<Estimate> {
        Estimate::from_values(&self.values).filter(|_| self.censored_count == 0)
    }

    /// The crossing times. `None` unless the measure is a crossing and has at least one run.
    pub fn summarise_crossing(&self) -> Option<Crossing> {
        let (crossed, runs) = (self.values.len(), self.values.len() + self.censored_count);
        (self.is_crossing && runs > 0).then_some(())?;
        let mut ticks = self.values.clone();
        ticks.sort_unstable_by(f64::total_cmp);
        // If exactly half crossed, this is the Kaplan–Meier median: the last of them.
        let median = ticks
            .get((runs - 1) / 2)
            .map(|&lower| lower.midpoint(ticks.get(runs / 2).copied().unwrap_or(lower)));
        let share = crossed as f64 / runs as f64;
        Some(Crossing { runs, crossed, share, median, censored_at: self.censored_at })
    }
}

pub(super) fn group_blanks_by_reason(observations: &[&Observation]) -> Vec<BlankRuns> {
    let mut groups: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for observation in observations.iter().filter(|observation| observation.value.is_none()) {
        let reason = if observation.note.is_empty() {
            "the file gives no reason"
        } else {
            &observation.note
        };
        groups
            .entry((reason, observation.censored_at.is_some()))
            .or_default()
            .push(observation.seed);
    }
    let to_blank_runs = |((reason, is_censored), seeds): ((&str, _), _)| BlankRuns {
        reason: reason.into(),
        is_censored,
        seeds,
    };
    groups.into_iter().map(to_blank_runs).collect()
}

impl Finding {
    /// The measure's name, and its unit unless the name states it.
    pub(crate) fn get_title(&self) -> String {
        match self.unit.filter(|_| !self.measure.to_lowercase().contains("tick")) {
            Some(unit) => format!("{} ({unit})", self.measure),
            None => self.measure.clone(),
        }
    }
}

impl Crossing {
    /// Formats the median, as in "452" or "after 1,800".
    pub(crate) fn format_median(&self) -> String {
        let format_lower_bound =
            || format!("after {}", format_thousands(self.censored_at.unwrap_or(0)));
        self.median.map_or_else(format_lower_bound, format_number)
    }

    /// Formats the whole summary, as in "14 of 200 crossed (7%), median after 1,800".
    pub fn format_summary(&self) -> String {
        let [crossed, runs] = [self.crossed, self.runs].map(|count| format_thousands(count as u64));
        // Capped, so that rounding does not show 100% when a run has not crossed.
        let share = if self.crossed < self.runs { self.share.min(0.99) } else { self.share };
        format!(
            "{crossed} of {runs} crossed ({}), median {}",
            format_percent(share),
            self.format_median()
        )
    }
}
