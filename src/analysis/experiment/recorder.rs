//! Reduces a quantity to a measure's value as a run goes, in memory that does not grow with it.

use super::measure::{Measure, get_group_name};
use super::sampler::{QuantitySampler, UndefinedReason};
use super::series::{SampledSeries, Take};
use crate::base::format::format_thousands;
use crate::session::world::World;

/// Why a run has no value for a measure.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MissingValue {
    pub(super) reason: String,
    /// The last sampled tick, if the reason is that a threshold was never crossed.
    pub(super) censored_at: Option<u32>,
}

impl MissingValue {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), censored_at: None }
    }
}

/// Accumulates one measure over one run.
pub(super) struct MeasureRecorder<'a> {
    measure: &'a Measure,
    last_tick: u32,
    sampler: QuantitySampler<'a>,
    against_sampler: Option<QuantitySampler<'a>>,
    first_value: Option<f64>,
    latest_value: Result<f64, UndefinedReason>,
    /// Whether it was the `against` quantity that made `latest_value` undefined.
    is_against_undefined: bool,
    /// The running sum, extreme or crossing tick, according to the take.
    accumulator: Option<f64>,
    sample_count: u32,
    series: Option<SampledSeries>,
    is_finished: bool,
}

impl<'a> MeasureRecorder<'a> {
    pub(super) fn new(measure: &'a Measure, run_ticks: u32) -> Self {
        Self {
            measure,
            last_tick: measure.to.unwrap_or(run_ticks),
            sampler: QuantitySampler::new(measure, measure.of.as_ref()),
            against_sampler: measure
                .against
                .as_ref()
                .map(|selector| QuantitySampler::new(measure, Some(selector))),
            first_value: None,
            latest_value: Err(UndefinedReason::NoneAlive),
            is_against_undefined: false,
            accumulator: None,
            sample_count: 0,
            series: None,
            is_finished: false,
        }
    }

    /// Samples `world` if the measure needs its tick. Call it once in every tick, in order.
    pub(super) fn record_tick(&mut self, world: &World) {
        let (tick, Measure { take, from, threshold, .. }) = (world.tick(), self.measure);
        let is_due = match take {
            Take::Final => tick == self.last_tick,
            Take::Change if self.first_value.is_some() => tick == self.last_tick,
            _ => (*from..=self.last_tick).contains(&tick) && !self.is_finished,
        };
        if !is_due {
            return;
        }
        let sampled = self.sampler.sample(world);
        let against =
            self.against_sampler.as_mut().map_or(Ok(0.0), |sampler| sampler.sample(world));
        (self.latest_value, self.is_against_undefined) =
            (sampled.and(against).and(sampled), sampled.is_ok());
        let (Ok(value), Ok(against_value)) = (sampled, against) else {
            // A series has no gaps, so it ends at the first tick that has no value.
            self.is_finished = self.series.is_some();
            return;
        };
        self.first_value.get_or_insert(value);
        self.sample_count += 1;
        let (previous, threshold) = (self.accumulator, threshold.unwrap_or(0.0));
        match take {
            Take::Final | Take::Change => {}
            Take::Mean => self.accumulator = Some(previous.unwrap_or(0.0) + value),
            Take::Min => {
                self.accumulator = Some(previous.map_or(value, |previous| previous.min(value)))
            }
            Take::Max => {
                self.accumulator = Some(previous.map_or(value, |previous| previous.max(value)))
            }
            Take::FirstAbove | Take::FirstBelow => {
                self.is_finished =
                    if *take == Take::FirstAbove { value >= threshold } else { value <= threshold };
                self.accumulator = self.is_finished.then_some(tick.into());
            }
            _ => {
                let tick_count = self.last_tick - tick + 1;
                self.series
                    .get_or_insert_with(|| SampledSeries::new(*take, tick_count))
                    .accumulate_tick(value, against_value)
            }
        }
    }

    fn explain_undefined(&self, reason: UndefinedReason) -> MissingValue {
        let selector =
            if self.is_against_undefined { &self.measure.against } else { &self.measure.of };
        let name = selector.as_ref().map_or("animals", get_group_name);
        MissingValue::new(match reason {
            UndefinedReason::SpeciesAbsent => format!("the world had no species named {name}"),
            UndefinedReason::NoneAlive => "none was alive to measure".into(),
            UndefinedReason::OneAllele => "only one allele was left, so F is undefined".into(),
        })
    }

    /// The measure's value for the run, or the reason that it has none.
    pub(super) fn compute_value(&self) -> Result<f64, MissingValue> {
        let latest = self.latest_value.map_err(|reason| self.explain_undefined(reason));
        let Some(first_value) = self.first_value else { return latest };
        match (self.measure.take, self.accumulator, &self.series) {
            (Take::Final, ..) => latest,
            (Take::Change, ..) => Ok(latest? - first_value),
            (Take::Mean, Some(sum), _) => Ok(sum / f64::from(self.sample_count)),
            (_, Some(value), _) => Ok(value),
            (_, None, Some(series)) => series.reduce().map_err(MissingValue::new),
            (_, None, None) => Err(MissingValue {
                reason: format!(
                    "it had not crossed the threshold by tick {}",
                    format_thousands(self.last_tick)
                ),
                censored_at: Some(self.last_tick),
            }),
        }
    }
}
