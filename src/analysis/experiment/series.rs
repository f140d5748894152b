//! How a measure reduces its quantity to one value, and the bounded series that fits and cycles
//! need.

use super::correlation::find_lagged_correlation;
use super::logistic::LogisticFit;
use super::period::find_period;
use crate::base::names::named_enum;

/// The most samples that are kept for a logistic fit, and for a period or a lag.
const MAX_FIT_SAMPLES: u32 = 200;
const MAX_CYCLE_SAMPLES: u32 = 1024;
/// The fewest samples from which a curve, a period or a lag is taken.
const MIN_SAMPLES: usize = 40;

named_enum! {
    /// How a measure reduces the samples of a run to one value.
    #[derive(Default)]
    Take as "take" {
        #[default]
        Final = "final", Mean = "mean", Min = "min", Max = "max", Change = "change",
        FirstAbove = "first_above", FirstBelow = "first_below",
        Capacity = "capacity", GrowthRate = "growth_rate", LogisticFit = "logistic_fit",
        Period = "period", Lag = "lag", Correlation = "correlation",
    }
}

impl Take {
    /// A sentence that defines the take, for users.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Final => "Its value at the end",
            Self::Mean => "Its mean over every tick",
            Self::Min => "Its least value in any tick",
            Self::Max => "Its greatest value in any tick",
            Self::Change => "Its last value less its first",
            Self::FirstAbove => "The first tick at which it is at or above a `threshold`",
            Self::FirstBelow => "The first tick at which it is at or below a `threshold`",
            Self::Capacity => "K of a logistic curve, if it rose along one and has levelled off",
            Self::GrowthRate => "r per tick of a logistic curve, if it rose along one",
            Self::LogisticFit => {
                "The share of its variance that the best logistic curve explains, R²"
            }
            Self::Period => "The ticks in one cycle, if it cycles more regularly than noise does",
            Self::Lag => "The ticks by which `against` follows it, if the two are linked",
            Self::Correlation => "The correlation of the two at that lag, if they are linked",
        }
    }

    /// Whether the value is the tick at which a threshold is crossed.
    pub(super) fn is_crossing(self) -> bool {
        matches!(self, Self::FirstAbove | Self::FirstBelow)
    }

    /// Whether it compares two series, so that the measure must give `against`.
    pub(super) fn needs_against(self) -> bool {
        matches!(self, Self::Lag | Self::Correlation)
    }

    /// The unit of a time or a rate.
    pub(super) fn get_unit(self) -> Option<&'static str> {
        match self {
            Self::FirstAbove | Self::FirstBelow => Some("tick"),
            Self::Period | Self::Lag => Some("ticks"),
            Self::GrowthRate => Some("per tick"),
            _ => None,
        }
    }
}

/// A quantity through time. Each sample is the mean of `ticks_per_sample` ticks, so that a cycle
/// that is shorter than a sample cannot pass for a longer one.
pub(crate) struct SampledSeries {
    take: Take,
    ticks_per_sample: u32,
    values: Vec<f64>,
    /// The samples of the `against` group, or zeros.
    against_values: Vec<f64>,
    pending: PendingSample,
}

/// The sums for the sample in progress.
#[derive(Default)]
struct PendingSample {
    value_sum: f64,
    against_sum: f64,
    tick_count: u32,
}

impl SampledSeries {
    /// An empty series with room for `tick_count` ticks.
    pub(crate) fn new(take: Take, tick_count: u32) -> Self {
        let is_fit = matches!(take, Take::Capacity | Take::GrowthRate | Take::LogisticFit);
        let max_samples = if is_fit { MAX_FIT_SAMPLES } else { MAX_CYCLE_SAMPLES };
        let (values, against_values, pending) = Default::default();
        Self {
            take,
            ticks_per_sample: tick_count.div_ceil(max_samples),
            values,
            against_values,
            pending,
        }
    }

    /// Adds one tick's `value`, and that of the `against` group.
    pub(crate) fn accumulate_tick(&mut self, value: f64, against_value: f64) {
        self.pending.value_sum += value;
        self.pending.against_sum += against_value;
        self.pending.tick_count += 1;
        if self.pending.tick_count == self.ticks_per_sample {
            let PendingSample { value_sum, against_sum, tick_count } =
                std::mem::take(&mut self.pending);
            self.values.push(value_sum / f64::from(tick_count));
            self.against_values.push(against_sum / f64::from(tick_count));
        }
    }

    /// The value of the take, or why the data do not support one.
    pub(crate) fn reduce(&self) -> Result<f64, &'static str> {
        let (values, ticks_per_sample) = (&self.values[..], f64::from(self.ticks_per_sample));
        let is_constant = |values: &[f64]| values.iter().all(|&value| value == values[0]);
        if values.len() < MIN_SAMPLES {
            return Err("it had a value in too few ticks");
        } else if is_constant(values) {
            return Err("it did not vary");
        } else if self.take.needs_against() && is_constant(&self.against_values) {
            return Err("what it is measured against did not vary");
        }
        let find_correlation = || {
            find_lagged_correlation(values, &self.against_values)
                .ok_or("the two were not linked beyond chance")
        };
        match self.take {
            Take::Capacity => LogisticFit::new(values).get_capacity(),
            Take::GrowthRate => {
                LogisticFit::new(values).get_rate().map(|rate| rate / ticks_per_sample)
            }
            Take::LogisticFit => Ok(LogisticFit::new(values).r_squared.max(0.0)),
            Take::Lag => find_correlation().map(|found| (found.lag * ticks_per_sample).round()),
            Take::Correlation => find_correlation().map(|found| found.correlation),
            _ => find_period(values)
                .map(|period| (period * ticks_per_sample).round())
                .ok_or("it did not cycle more regularly than noise"),
        }
    }
}

#[cfg(test)]
mod tests;
