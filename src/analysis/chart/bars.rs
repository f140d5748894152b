//! Stacked bar charts, over numeric bins or named categories.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Axis};
use super::{CssSize, LegendEntry, Readout};
use crate::base::colour::Colour;

use crate::base::format::{format_number, format_thousands};

/// The bins along the x axis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Bins {
    /// Bins of equal width. Each includes its lower edge and excludes its upper edge.
    Uniform {
        /// The lower edge of the first bin.
        from: f64,
        /// The width of each bin.
        width: f64,
        /// The number of bins.
        count: usize,
    },
    /// One bin for each category name.
    Named(Vec<String>),
}

impl Bins {
    /// The number of bins.
    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Uniform { count, .. } => *count,
            Self::Named(names) => names.len(),
        }
    }

    /// The x value at `offset` bin widths from the lower edge of the first bin.
    pub(crate) fn get_x_at_offset(&self, offset: f64) -> f64 {
        match self {
            Self::Uniform { from, width, .. } => from + offset * width,
            Self::Named(_) => offset,
        }
    }
}

/// One layer of the stacked bars.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BarSeries {
    /// The name in the legend.
    pub(crate) name: String,
    /// The fill colour.
    pub(crate) colour: Colour,
    /// One count for each bin.
    pub(crate) counts: Vec<u64>,
}

/// A stacked histogram.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BarChart {
    /// The axes, fitted to the tallest stack.
    pub(crate) axes: Axes,
    /// The bins along the x axis.
    pub(crate) bins: Bins,
    /// The layers, from the bottom up.
    pub(crate) series: Vec<BarSeries>,
}

impl BarChart {
    /// Creates a chart whose axes fit `series`.
    pub(crate) fn new([x_title, y_title]: [&str; 2], bins: Bins, series: Vec<BarSeries>) -> Self {
        let stack_height =
            |bin_index: usize| series.iter().map(|series| series.counts[bin_index] as f64).sum();
        let y = Axis::for_counts(
            y_title,
            (0..bins.count()).map(stack_height).fold(0.0, f64::max),
            false,
        );
        let x = Axis::linear(
            x_title,
            bins.get_x_at_offset(0.0),
            bins.get_x_at_offset(bins.count() as f64),
        );
        Self { axes: Axes { x, y }, bins, series }
    }

    /// One entry for each series, with its total count.
    pub(super) fn build_legend(&self) -> Vec<LegendEntry> {
        let to_entry = |BarSeries { name, colour, counts }: &BarSeries| LegendEntry {
            name: name.clone(),
            colour: *colour,
            value: format_thousands(counts.iter().sum::<u64>()),
        };
        self.series.iter().map(to_entry).collect()
    }

    /// The middle of the bottom edge of a bar, in CSS pixels.
    pub(crate) fn get_bar_base(&self, bin_index: usize, size: CssSize) -> (f64, f64) {
        self.axes.to_css_position((self.bins.get_x_at_offset(bin_index as f64 + 0.5), 0.0), size)
    }

    /// One readout for each bin.
    pub(super) fn list_readouts(&self, size: CssSize) -> Vec<Readout> {
        let to_readout = |bin_index: usize| {
            let [from, to] = [bin_index, bin_index + 1]
                .map(|edge| format_number(self.bins.get_x_at_offset(edge as f64)));
            let heading = match &self.bins {
                Bins::Uniform { .. } => format!("{from} to under {to}"),
                Bins::Named(names) => names[bin_index].clone(),
            };
            let values = self
                .series
                .iter()
                .map(|series| (series.name.clone(), format_thousands(series.counts[bin_index])));
            let (x, _) = self.get_bar_base(bin_index, size);
            Readout { heading, x, y: None, values: values.collect(), notes: Vec::new() }
        };
        (0..self.bins.count()).map(to_readout).collect()
    }

    /// The readout of the bin nearest to `pointer_x`, in CSS pixels.
    pub(super) fn find_readout(&self, pointer_x: f64, size: CssSize) -> Option<Readout> {
        self.list_readouts(size)
            .into_iter()
            .min_by_key(|readout| (readout.x - pointer_x).abs() as u32)
    }
}
