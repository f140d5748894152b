//! Axis ranges, and the conversion from data values to CSS pixels.

use serde::{Deserialize, Serialize};

use super::CssSize;
use crate::base::format::format_number;

/// The space for the y axis labels, in CSS pixels.
pub(crate) const LEFT_MARGIN: f64 = 66.0;
/// The space for the x axis labels, in CSS pixels.
pub(crate) const BOTTOM_MARGIN: f64 = 34.0;
/// The space above the plot area, in CSS pixels.
pub(crate) const TOP_MARGIN: f64 = 14.0;
/// The space to the right of the plot area, in CSS pixels.
pub(crate) const RIGHT_MARGIN: f64 = 26.0;

/// One axis. Its range is in axis coordinates: values, or their base-10 logarithms if `is_log`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Axis {
    /// The text beside the axis.
    pub(crate) title: String,
    /// The lower end of the range.
    pub(crate) min: f64,
    /// The upper end of the range.
    pub(crate) max: f64,
    is_log: bool,
}

impl Axis {
    /// A linear axis from `min` to `max`. An empty range is widened, since plotters hangs on one.
    pub(super) fn linear(title: &str, min: f64, max: f64) -> Self {
        let max = if max > min { max } else { min + min.abs().max(1.0) };
        Self { title: title.into(), min, max, is_log: false }
    }

    /// An axis from 0 to 5% above `peak`, or over whole powers of ten if `is_log`.
    pub(super) fn for_counts(title: &str, peak: f64, is_log: bool) -> Self {
        let peak = peak.max(if is_log { 10.0 } else { 5.0 });
        Self {
            is_log,
            ..Self::linear(title, 0.0, if is_log { libm::log10(peak).ceil() } else { peak * 1.05 })
        }
    }

    /// Converts `value` and clamps it to the range. A log axis treats values below 1 as 1.
    fn to_axis_coordinate(&self, value: f64) -> f64 {
        (if self.is_log { libm::log10(value.max(1.0)) } else { value }).clamp(self.min, self.max)
    }

    fn to_fraction(&self, value: f64) -> f64 {
        (self.to_axis_coordinate(value) - self.min) / (self.max - self.min)
    }

    /// Formats the value at the axis coordinate `coordinate`, abbreviating large numbers.
    pub(crate) fn format_label(&self, coordinate: f64) -> String {
        match if self.is_log { libm::exp10(coordinate) } else { coordinate } {
            value if value >= 999_999.0 => format!("{}M", format_number(value / 1e6)),
            value if value >= 99_999.0 => format!("{}k", format_number(value / 1e3)),
            value => format_number((value * 1e9).round() / 1e9),
        }
    }

    /// The number of labels to draw: at most `max_count`, but at least 2.
    pub(crate) fn choose_label_count(&self, max_count: f64) -> usize {
        (if self.is_log { max_count.min(self.max + 1.0) } else { max_count }).max(2.0) as usize
    }
}

/// The two axes of a Cartesian chart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Axes {
    /// The horizontal axis.
    pub(crate) x: Axis,
    /// The vertical axis.
    pub(crate) y: Axis,
}

impl Axes {
    /// Converts a data point to CSS pixels on a chart of the given size.
    pub(crate) fn to_css_position(
        &self,
        (x, y): (f64, f64),
        (width, height): CssSize,
    ) -> (f64, f64) {
        let (plot_width, plot_height) =
            (width - LEFT_MARGIN - RIGHT_MARGIN, height - TOP_MARGIN - BOTTOM_MARGIN);
        (
            LEFT_MARGIN + plot_width * self.x.to_fraction(x),
            TOP_MARGIN + plot_height * (1.0 - self.y.to_fraction(y)),
        )
    }

    /// Converts a data point to axis coordinates.
    pub(crate) fn to_axis_point(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.x.to_axis_coordinate(x), self.y.to_axis_coordinate(y))
    }
}

/// About `max_count` evenly spaced indices below `len`, including the first and the last.
pub(super) fn sample_indices(len: usize, max_count: usize) -> impl Iterator<Item = usize> {
    let step = len.div_ceil(max_count.max(1)).max(1);
    (0..len).filter(move |index| index % step == 0 || index + 1 == len)
}
