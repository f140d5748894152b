//! Time series in bounded memory.
//!
//! Ticks are grouped into buckets. When the buckets run out, adjacent ones are merged in pairs,
//! which doubles the ticks in each.

pub mod sampling;

/// The content of a bucket. The default is the value for a species that is not alive.
pub trait Merge: Clone + Default {
    /// Combines this bucket with the `later` one that follows it.
    fn merge(self, later: Self) -> Self;
}

/// The first, minimum and maximum count in a bucket, so that merging keeps tick 0 and every peak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountSummary {
    pub(crate) first: u32,
    pub(crate) min: u32,
    pub(crate) max: u32,
}

impl CountSummary {
    fn from_count(count: u32) -> Self {
        Self { first: count, min: count, max: count }
    }
}

impl Merge for CountSummary {
    fn merge(self, later: Self) -> Self {
        Self { first: self.first, min: self.min.min(later.min), max: self.max.max(later.max) }
    }
}

/// One series. It stores only the range from its first to its last recorded bucket, so that an
/// extinct species shrinks as buckets merge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SparseSeries<T> {
    /// The bucket index of `buckets[0]`.
    pub(crate) start_index: usize,
    pub(crate) buckets: Vec<T>,
}

impl<T: Merge> SparseSeries<T> {
    /// One past the index of the last stored bucket.
    pub(super) fn end_index(&self) -> usize {
        self.start_index + self.buckets.len()
    }

    /// The bucket at `bucket_index`, or the default if it is not stored.
    pub(crate) fn get(&self, bucket_index: usize) -> T {
        self.buckets.get(bucket_index.wrapping_sub(self.start_index)).cloned().unwrap_or_default()
    }

    /// Makes `bucket_index` the last stored bucket, and returns that bucket. Indices must not
    /// decrease.
    pub(crate) fn extend_to(&mut self, bucket_index: usize) -> &mut T {
        if self.buckets.is_empty() {
            self.start_index = bucket_index;
        }
        self.buckets.resize(bucket_index + 1 - self.start_index, T::default());
        &mut self.buckets[bucket_index - self.start_index]
    }

    fn merge_pairs(&mut self) {
        let pairs = self.start_index / 2..self.end_index().div_ceil(2);
        let pairs = pairs.filter(|_| !self.buckets.is_empty());
        self.buckets = pairs.map(|pair| self.get(2 * pair).merge(self.get(2 * pair + 1))).collect();
        self.start_index /= 2;
    }
}

/// Series that share a time axis of at most `MAX_BUCKETS` buckets. Each bucket covers
/// `MIN_BUCKET_TICKS` ticks times a power of two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History<T, const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32> {
    pub(crate) series: Vec<SparseSeries<T>>,
    /// The last tick recorded.
    pub(crate) tick: u32,
}

impl<T: Merge, const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32>
    History<T, MAX_BUCKETS, MIN_BUCKET_TICKS>
{
    /// The number of ticks that each bucket covers now.
    pub(crate) fn ticks_per_bucket(&self) -> u32 {
        MIN_BUCKET_TICKS * (self.tick / MIN_BUCKET_TICKS / MAX_BUCKETS + 1).next_power_of_two()
    }

    /// The index of the bucket that holds the last recorded tick.
    pub(crate) fn current_bucket_index(&self) -> usize {
        (self.tick / self.ticks_per_bucket()) as usize
    }

    /// Moves to `tick` with `series_count` series, merging buckets if they have run out. No tick
    /// may be skipped, but one may repeat after a command.
    pub(crate) fn advance_to(&mut self, tick: u32, series_count: usize) {
        let old_ticks_per_bucket = self.ticks_per_bucket();
        self.tick = tick;
        if self.ticks_per_bucket() != old_ticks_per_bucket {
            self.series.iter_mut().for_each(SparseSeries::merge_pairs);
        }
        self.series.resize(series_count, SparseSeries::default());
    }

    pub(crate) fn current_bucket_mut(&mut self, series_index: usize) -> &mut T {
        let current_index = self.current_bucket_index();
        self.series[series_index].extend_to(current_index)
    }

    /// Whether the last recorded tick is the first of its bucket.
    pub(crate) fn is_last_tick_bucket_start(&self) -> bool {
        self.tick.is_multiple_of(self.ticks_per_bucket())
    }

    /// The number of stored buckets, over all series.
    pub(crate) fn count_buckets(&self) -> usize {
        self.series.iter().map(|series| series.buckets.len()).sum()
    }
}

impl<const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32>
    History<CountSummary, MAX_BUCKETS, MIN_BUCKET_TICKS>
{
    /// Records one count for each series at the current tick. A count of 0 does not extend a
    /// series.
    pub(crate) fn record_counts(&mut self, counts: impl Iterator<Item = u32>) {
        let (current_index, is_new_bucket) =
            (self.current_bucket_index(), self.is_last_tick_bucket_start());
        for (series, count) in self.series.iter_mut().zip(counts) {
            if count > 0 || !series.buckets.is_empty() && series.end_index() > current_index {
                let (bucket, summary) =
                    (series.extend_to(current_index), CountSummary::from_count(count));
                *bucket = if is_new_bucket { summary } else { bucket.merge(summary) };
            }
        }
    }
}
