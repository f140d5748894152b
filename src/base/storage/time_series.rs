//! Stores time series as columns: the extent of each series, and then all their buckets.

use super::columns::{Column, columns, range_up_to};
use super::records::{RecordWriter, SectionReader};
use crate::base::error::Result;
use crate::base::time_series::{CountSummary, History, Merge, SparseSeries};

/// The columns for counts that the size of the map does not bound.
pub(crate) const WIDE_COUNT_SUMMARY_COLUMNS: &[Column<CountSummary>] = columns![
    "first" first: range_up_to(u32::MAX as i64),
    "min" min: range_up_to(u32::MAX as i64),
    "max" max: range_up_to(u32::MAX as i64),
];

/// The low bits of a bucket's row id hold its bucket index, and the rest hold its series index.
const BUCKET_INDEX_BITS: u32 = 16;

/// The range of buckets that a series stores.
#[derive(Clone, Copy, Default)]
struct SeriesExtent {
    start_index: usize,
    len: usize,
}

/// Begins `section` and writes the extent of each of `series`. Returns all their buckets in order,
/// for the caller to write.
pub(crate) fn write_series_extents<'a, T: Merge>(
    writer: &mut RecordWriter,
    section: &'static str,
    series: &'a [SparseSeries<T>],
) -> impl Iterator<Item = &'a T> + Clone + use<'a, T> {
    let iter_row_ids = |(series_index, series): (i64, &SparseSeries<T>)| {
        (series.start_index..series.end_index())
            .map(move |bucket_index| series_index << BUCKET_INDEX_BITS | bucket_index as i64)
    };
    writer.begin_keyed_section(section, (0..).zip(series).flat_map(iter_row_ids));
    writer.write_column("start", series.iter().map(|series| series.start_index as i64));
    writer.write_column("length", series.iter().map(|series| series.buckets.len() as i64));
    series.iter().flat_map(|series| &series.buckets)
}

/// Fills the series of `history`, whose tick and series count must be set. `read_buckets` is given
/// the total number of buckets, and returns them in order.
pub(crate) fn read_series<T: Merge, const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32>(
    history: &mut History<T, MAX_BUCKETS, MIN_BUCKET_TICKS>,
    section: SectionReader,
    read_buckets: impl FnOnce(usize) -> Result<Vec<T>>,
) -> Result<()> {
    let bucket_count = history.current_bucket_index() + 1;
    let mut extents = vec![SeriesExtent::default(); history.series.len()];
    section.read_column_into("start", 0..=bucket_count as i64, &mut extents, |extent, value| {
        extent.start_index = value as usize
    })?;
    section.read_column_into(
        "length",
        0..=bucket_count as i64,
        &mut extents,
        |extent, value| extent.len = value as usize,
    )?;
    let is_in_range = extents.iter().all(|extent| extent.start_index + extent.len <= bucket_count);
    is_in_range.ok_or_else(|| section.create_field_error("length", "reaches past the present"))?;
    let mut buckets = read_buckets(extents.iter().map(|extent| extent.len).sum())?.into_iter();
    let take_series = |SeriesExtent { start_index, len }| SparseSeries {
        start_index,
        buckets: buckets.by_ref().take(len).collect(),
    };
    history.series = extents.into_iter().map(take_series).collect();
    Ok(())
}
