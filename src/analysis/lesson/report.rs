//! Summarises the trials of a lesson's test: how often the result showed, and the range of values.

use std::fmt;

use serde::Serialize;

use super::Lesson;
use super::expectation::{LessonTest, LessonTrial, pool_trials};
use crate::analysis::experiment::Protocol;
use crate::analysis::experiment::findings::Crossing;
use crate::base::format::format_number;
use crate::base::statistics::mean;

/// How reliably a lesson shows its result. `Display` gives the text report, and `Serialize` gives
/// `{shown, shown_in_control, trials, checks, means}`.
#[derive(Serialize)]
pub struct LessonReport {
    #[serde(skip)]
    title: String,
    /// The number of trials that passed every check.
    shown: usize,
    /// The number that passed with the control substituted for the treatment.
    shown_in_control: usize,
    #[serde(rename = "trials")]
    trial_count: usize,
    checks: Vec<CheckReport>,
    means: Vec<MeasureReport>,
}

#[derive(Serialize)]
struct CheckReport {
    #[serde(rename = "check")]
    condition: String,
    #[serde(rename = "held")]
    pass_count: usize,
    #[serde(flatten)]
    values: TrialSpread,
    #[serde(skip)]
    values_in_control: TrialSpread,
}

/// One measure in one treatment, over all trials.
#[derive(Serialize)]
struct MeasureReport {
    treatment: String,
    measure: String,
    /// `None` if any run never crossed its threshold.
    mean: Option<f64>,
    crossing: Option<Crossing>,
    #[serde(skip)]
    summary: String,
}

/// The minimum, mean and maximum over the trials that have an exact value. NaN if none has.
#[derive(Serialize)]
struct TrialSpread {
    #[serde(rename = "least")]
    min: f64,
    mean: f64,
    #[serde(rename = "greatest")]
    max: f64,
    #[serde(skip)]
    blank_count: usize,
}

impl TrialSpread {
    fn new(trials: &[LessonTrial], get_value: impl Fn(&LessonTrial) -> Option<f64>) -> Self {
        let values: Vec<_> = trials.iter().filter_map(get_value).collect();
        Self {
            min: values.iter().copied().fold(f64::NAN, f64::min),
            mean: mean(&values),
            max: values.iter().copied().fold(f64::NAN, f64::max),
            blank_count: trials.len() - values.len(),
        }
    }
}

impl fmt::Display for TrialSpread {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [min, mean, max] = [self.min, self.mean, self.max]
            .map(|number| if number.is_finite() { format_number(number) } else { "∞".into() });
        match self.blank_count {
            _ if self.min.is_nan() => formatter.write_str("no value"),
            0 => write!(formatter, "{mean} ({min} to {max})"),
            count => write!(formatter, "{mean} ({min} to {max}), and no value in {count}"),
        }
    }
}

impl LessonReport {
    /// Summarises `trials`, which [`LessonTest::run_trial`] gave for `lesson` and its `protocol`.
    pub fn new(lesson: &Lesson, protocol: &Protocol, trials: &[LessonTrial]) -> Self {
        let test = &lesson.test;
        Self {
            title: lesson.title.clone(),
            shown: trials.iter().filter(|trial| test.is_passed_by(&trial.values)).count(),
            shown_in_control: trials
                .iter()
                .filter(|trial| test.is_passed_by(&trial.values_in_control))
                .count(),
            trial_count: trials.len(),
            checks: summarise_checks(test, trials),
            means: summarise_measures(protocol, trials),
        }
    }
}

fn summarise_checks(test: &LessonTest, trials: &[LessonTrial]) -> Vec<CheckReport> {
    let reports = test.checks.iter().enumerate().map(|(index, check)| CheckReport {
        condition: check.format_condition(test),
        pass_count: trials
            .iter()
            .filter(|trial| check.is_satisfied_by(trial.values[index]))
            .count(),
        values: TrialSpread::new(trials, |trial| trial.values[index].get_exact()),
        values_in_control: TrialSpread::new(trials, |trial| {
            trial.values_in_control[index].get_exact()
        }),
    });
    reports.collect()
}

/// Reports on each measure of each treatment that the trials ran.
fn summarise_measures(protocol: &Protocol, trials: &[LessonTrial]) -> Vec<MeasureReport> {
    let mut reports = Vec::new();
    for (treatment_index, treatment) in protocol.treatments.iter().enumerate() {
        if trials.iter().all(|trial| trial.samples[treatment_index].is_empty()) {
            continue;
        }
        for (measure_index, measure) in protocol.experiment.measures.iter().enumerate() {
            let spread = TrialSpread::new(trials, |trial| {
                Some(trial.samples[treatment_index][measure_index].estimate_mean()?.mean)
            });
            let crossing = pool_trials(trials, treatment_index, measure_index).summarise_crossing();
            let censored = crossing.filter(|crossing| crossing.censored_at.is_some());
            reports.push(MeasureReport {
                treatment: treatment.label.clone(),
                measure: measure.name.clone(),
                mean: censored.is_none().then_some(spread.mean),
                crossing,
                summary: censored
                    .map_or_else(|| spread.to_string(), |crossing| crossing.format_summary()),
            });
        }
    }
    reports
}

impl fmt::Display for LessonReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, shown, shown_in_control, trial_count, checks, means } = self;
        writeln!(
            formatter,
            "{title}\nShown in {shown} of {trial_count} trials, and in {shown_in_control} with the control in the treatment's place."
        )?;
        for CheckReport { condition, pass_count, values, values_in_control } in checks {
            writeln!(formatter, "\n{condition}")?;
            writeln!(
                formatter,
                "  held in {pass_count}: {values}; in the control: {values_in_control}"
            )?;
        }
        writeln!(formatter, "\nMeans, with the least and greatest trial:")?;
        means.iter().try_for_each(|MeasureReport { measure, treatment, summary, .. }| {
            writeln!(formatter, "  {measure} [{treatment}]: {summary}")
        })
    }
}
