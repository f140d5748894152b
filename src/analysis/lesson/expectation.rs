//! A lesson's test: whether its result shows in its treatment, and whether it also shows by chance
//! when the control is substituted for that treatment.

use std::ops::{Div, Sub};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::analysis::experiment::Protocol;
use crate::analysis::experiment::findings::MeasureSample;
use crate::base::error::{Result, require};

/// Added to the seed of a control that is substituted for the treatment. On the same seed it would
/// equal the control that it is compared with, and could never show a result by chance.
const STAND_IN_SEED_OFFSET: u32 = 1 << 31;

/// The conditions under which a lesson's result counts as shown.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with \"treatment\" and \"checks\"")]
pub struct LessonTest {
    /// The label of the treatment in which the result should show.
    treatment: String,
    /// The number of seeds in a trial, whose mean is tested (or median, for a crossing). It is 1,
    /// or the size of a class for a lesson about chance.
    #[serde(default = "default_batch_size")]
    pub batch: u32,
    /// The conditions, all of which must hold.
    pub(super) checks: Vec<LessonCheck>,
}

fn default_batch_size() -> u32 {
    1
}

/// A measure, or its ratio to or difference from another, and the range that it must lie in.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub(crate) struct LessonCheck {
    /// The measure's name.
    measure: String,
    /// The treatment's label. The default is the test's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    treatment: Option<String>,
    /// A term to divide by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    over: Option<CheckTerm>,
    /// A term to subtract.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    minus: Option<CheckTerm>,
    /// The inclusive lower bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_least: Option<f64>,
    /// The inclusive upper bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_most: Option<f64>,
}

/// The second operand of a check.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct CheckTerm {
    /// The measure's name. The default is the check's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    measure: Option<String>,
    /// The treatment's label. The default is the check's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    treatment: Option<String>,
}

/// The range in which a value lies. The bounds differ only if the value depends on a median that is
/// after the end of the runs. Both are NaN if there is no value.
#[derive(Clone, Copy, Debug)]
pub struct ValueBounds {
    /// The lower bound.
    low: f64,
    /// The upper bound, which may be infinite.
    high: f64,
}

impl ValueBounds {
    fn from_sample(sample: &MeasureSample) -> Self {
        let exact = |value: f64| Self { low: value, high: value };
        match sample.summarise_crossing() {
            Some(crossing) => crossing.median.map_or_else(
                || Self { low: crossing.censored_at.map_or(0.0, f64::from), high: f64::INFINITY },
                exact,
            ),
            None => exact(sample.estimate_mean().map_or(f64::NAN, |estimate| estimate.mean)),
        }
    }

    /// `operation` must be monotonic in each argument.
    fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let corners = [self.low, self.high]
            .map(|left| [other.low, other.high].map(|right| operation(left, right)));
        let corners = || corners.into_iter().flatten();
        Self { low: corners().fold(f64::NAN, f64::min), high: corners().fold(f64::NAN, f64::max) }
    }

    /// The value, if it is known exactly.
    pub fn get_exact(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }
}

/// The outcome of a lesson's test on one batch of seeds.
pub struct LessonTrial {
    /// The value of each check.
    pub values: Vec<ValueBounds>,
    /// The value of each check, with the control substituted for the test's treatment.
    pub values_in_control: Vec<ValueBounds>,
    /// Indexed by treatment, and then by measure. A treatment that no check needs has an empty
    /// list.
    pub(super) samples: Vec<Vec<MeasureSample>>,
}

/// An operand of a check, with its names looked up.
struct ResolvedTerm {
    treatment_index: usize,
    measure_index: usize,
}

impl LessonCheck {
    /// Looks up the check's first term, and then its `over` and `minus` terms.
    fn resolve_terms(&self, test: &LessonTest, protocol: &Protocol) -> Result<Vec<ResolvedTerm>> {
        let own_treatment = self.treatment.as_ref().unwrap_or(&test.treatment);
        let second = self.over.iter().chain(&self.minus);
        let second = second.map(|term| {
            (
                term.treatment.as_ref().unwrap_or(own_treatment),
                term.measure.as_ref().unwrap_or(&self.measure),
            )
        });
        let terms = [(own_treatment, &self.measure)].into_iter().chain(second);
        terms
            .map(|(treatment, measure)| {
                Ok(ResolvedTerm {
                    treatment_index: protocol.find_treatment_index(treatment)?,
                    measure_index: protocol.find_measure_index(measure)?,
                })
            })
            .collect()
    }

    /// Whether the check holds for every value within `bounds`.
    pub(super) fn is_satisfied_by(&self, bounds: ValueBounds) -> bool {
        self.at_least.unwrap_or(f64::NEG_INFINITY) <= bounds.low
            && bounds.high <= self.at_most.unwrap_or(f64::INFINITY)
    }

    /// Formats the check, as in "hares [foxes] ÷ hares [unchanged] is at most 0.5".
    pub(super) fn format_condition(&self, test: &LessonTest) -> String {
        let own_treatment = self.treatment.as_ref().unwrap_or(&test.treatment);
        let mut text = format!("{} [{own_treatment}]", self.measure);
        for (sign, term) in [("÷", &self.over), ("−", &self.minus)] {
            if let Some(CheckTerm { measure, treatment }) = term {
                text += &format!(
                    " {sign} {} [{}]",
                    measure.as_ref().unwrap_or(&self.measure),
                    treatment.as_ref().unwrap_or(own_treatment)
                );
            }
        }
        text + &match (self.at_least, self.at_most) {
            (Some(min), Some(max)) => format!(" is from {min} to {max}"),
            (Some(min), None) => format!(" is at least {min}"),
            (None, max) => format!(" is at most {}", max.unwrap_or(f64::INFINITY)),
        }
    }
}

impl LessonTest {
    pub(super) fn validate(&self, protocol: &Protocol) -> Result<()> {
        require!(
            protocol.find_treatment_index(&self.treatment)? > 0,
            "its treatment is the control; name another"
        );
        require!((1..=1000).contains(&self.batch), "batch must be from 1 to 1000");
        require!(!self.checks.is_empty(), "it needs at least one of \"checks\"");
        self.checks.iter().enumerate().try_for_each(|(index, check)| {
            let terms = check
                .resolve_terms(self, protocol)
                .map_err(|error| error.with_context(format!("checks[{index}]")))?;
            require!(
                terms.len() <= 2,
                "checks[{index}] may have \"over\" or \"minus\", and not both"
            );
            require!(
                check.at_least.or(check.at_most).is_some(),
                "checks[{index}] needs \"at_least\" or \"at_most\""
            );
            Ok(())
        })
    }

    /// Whether each check is satisfied by its entry in `values`.
    pub fn is_passed_by(&self, values: &[ValueBounds]) -> bool {
        self.checks.iter().zip(values).all(|(check, &value)| check.is_satisfied_by(value))
    }

    /// Runs the treatments that the checks need on `batch` seeds from `first_seed`, and evaluates
    /// them.
    pub fn run_trial(&self, protocol: &Protocol, first_seed: u32) -> Result<LessonTrial> {
        let terms = self
            .checks
            .iter()
            .map(|check| check.resolve_terms(self, protocol))
            .collect::<Result<Vec<_>>>()?;
        let run_batch = |treatment: usize, first: u32| {
            let runs: Vec<_> = (0..self.batch)
                .map(|index| protocol.run_replicate(treatment, first.wrapping_add(index)))
                .collect();
            (0..protocol.experiment.measures.len())
                .map(|measure| runs.iter().map(|run| &run[measure]).collect())
                .collect::<Vec<MeasureSample>>()
        };
        let is_needed =
            |treatment: usize| terms.iter().flatten().any(|term| term.treatment_index == treatment);
        let samples: Vec<_> = (0..protocol.treatments.len())
            .map(|index| if is_needed(index) { run_batch(index, first_seed) } else { Vec::new() })
            .collect();
        let evaluate_checks = |samples: &[Vec<MeasureSample>]| {
            let evaluate_check = |(check, terms): (&LessonCheck, &Vec<ResolvedTerm>)| {
                let operation = if check.over.is_some() { f64::div } else { f64::sub };
                terms
                    .iter()
                    .map(|term| {
                        ValueBounds::from_sample(&samples[term.treatment_index][term.measure_index])
                    })
                    .reduce(|first, second| first.combine(second, operation))
                    .expect("a check has a first term")
            };
            self.checks.iter().zip(&terms).map(evaluate_check).collect()
        };
        let mut substituted_samples = samples.clone();
        substituted_samples[protocol.find_treatment_index(&self.treatment)?] =
            run_batch(0, first_seed.wrapping_add(STAND_IN_SEED_OFFSET));
        Ok(LessonTrial {
            values: evaluate_checks(&samples),
            values_in_control: evaluate_checks(&substituted_samples),
            samples,
        })
    }
}

/// One measure of one treatment, over the runs of all `trials`.
pub fn pool_trials(
    trials: &[LessonTrial],
    treatment_index: usize,
    measure_index: usize,
) -> MeasureSample {
    let samples =
        trials.iter().filter_map(|trial| trial.samples[treatment_index].get(measure_index));
    samples.fold(MeasureSample::default(), MeasureSample::merge)
}
