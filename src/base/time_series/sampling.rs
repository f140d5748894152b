//! Chooses the ticks at which a history is shown, and samples its series there.

use serde::{Deserialize, Serialize};

use super::{CountSummary, History, Merge, SparseSeries};

/// The ticks at which a history is sampled. The last is the present tick.
pub(crate) struct SampleTicks {
    ticks_per_bucket: u32,
    bucket_count: usize,

    buckets_per_sample: usize,
    pub(crate) ticks: Vec<u32>,
}

impl SampleTicks {
    /// The ticks from `first_tick` on: one for each bucket, or about `max_samples` if that is given.
    pub(crate) fn new<const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32>(
        history: &History<CountSummary, MAX_BUCKETS, MIN_BUCKET_TICKS>,
        first_tick: u32,
        max_samples: Option<usize>,
    ) -> Self {
        let ticks_per_bucket = history.ticks_per_bucket();
        let bucket_count = history.current_bucket_index() + 1;
        let buckets_per_sample =
            max_samples.map_or(1, |max| bucket_count.div_ceil(max).next_power_of_two());
        let ticks = (0..history.tick)
            .step_by(ticks_per_bucket as usize * buckets_per_sample)
            .filter(|&tick| tick >= first_tick)
            .chain([history.tick])
            .collect();
        Self { ticks_per_bucket, bucket_count, buckets_per_sample, ticks }
    }

    /// The count at `self.ticks[index]`, and its extremes up to the next sample. `current` is the
    /// count at the present tick.
    pub(crate) fn summarise_sample_interval(
        &self,
        series: &SparseSeries<CountSummary>,
        index: usize,
        current: u32,
    ) -> CountSummary {
        let first = (self.ticks[index] / self.ticks_per_bucket) as usize;
        if !self.ticks[index].is_multiple_of(self.ticks_per_bucket * self.buckets_per_sample as u32)
        {
            return CountSummary::from_count(current);
        }
        let buckets = first..(first + self.buckets_per_sample).min(self.bucket_count);
        buckets.map(|bucket| series.get(bucket)).reduce(CountSummary::merge).unwrap_or_default()
    }

    /// The sample at `self.ticks[index]`. `current` is the count at the present tick.
    pub(crate) fn get_sample(
        &self,
        series: &SparseSeries<CountSummary>,
        index: usize,
        current: u32,
    ) -> CountSample {
        let CountSummary { first, min, max } =
            self.summarise_sample_interval(series, index, current);
        CountSample { tick: self.ticks[index], count: first, min, max }
    }

    /// The samples from just before the first stored bucket of `series` to just after its last.
    pub(crate) fn sample_lifetime(
        &self,
        series: &SparseSeries<CountSummary>,
        current: u32,
    ) -> Vec<CountSample> {
        let index_after = |bucket: usize| {
            self.ticks.partition_point(|&tick| tick <= bucket as u32 * self.ticks_per_bucket)
        };
        let indices = index_after(series.start_index).saturating_sub(1)
            ..(index_after(series.end_index()) + 1).min(self.ticks.len());
        let indices = indices.filter(|_| !series.buckets.is_empty());
        indices.map(|index| self.get_sample(series, index, current)).collect()
    }
}

/// The most samples that a chart's line needs.
pub(crate) const MAX_CHART_SAMPLES: usize = 256;

/// A count at a tick, and its extremes up to the next sample. Stored as an array of four.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub(crate) struct CountSample {
    pub(crate) tick: u32,
    pub(crate) count: u32,
    pub(crate) min: u32,
    pub(crate) max: u32,
}

impl From<[u32; 4]> for CountSample {
    fn from([tick, count, min, max]: [u32; 4]) -> Self {
        Self { tick, count, min, max }
    }
}

impl From<CountSample> for [u32; 4] {
    fn from(CountSample { tick, count, min, max }: CountSample) -> Self {
        [tick, count, min, max]
    }
}
