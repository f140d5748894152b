//! Line charts of values against time, with disasters and edits marked on the time axis.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Axis, sample_indices};
use super::{CssSize, LegendEntry, Readout, TimeUnit};
use crate::base::colour::Colour;

use crate::base::format::format_number;
use crate::base::time_series::sampling::CountSample;
use crate::planet::census::event_log::EventLogEntry;

/// A value at a tick, with a range whose meaning depends on the chart's [`ValueScale`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LinePoint {
    /// The time, in the chart's time unit.
    pub(crate) tick: u32,
    /// The value at `tick`.
    pub(crate) value: f64,
    /// The lower end of the range.
    pub(crate) low: f64,
    /// The upper end of the range.
    pub(crate) high: f64,
}

impl LinePoint {
    /// A point whose range is only its value.
    pub(crate) fn exact(tick: u32, value: f64) -> Self {
        Self { tick, value, low: value, high: value }
    }
}

/// One line of a chart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LineSeries {
    /// The name in the legend.
    pub(crate) name: String,
    /// The line's colour.
    pub(crate) colour: Colour,
    /// In ascending order of tick.
    pub(crate) points: Vec<LinePoint>,
}

impl LineSeries {
    /// A line through the counts of `samples`.
    pub(crate) fn from_samples(name: &str, colour: Colour, samples: &[CountSample]) -> Self {
        let to_point = |&CountSample { tick, count, min, max }: &CountSample| LinePoint {
            tick,
            value: count.into(),
            low: min.into(),
            high: max.into(),
        };
        Self { name: name.into(), colour, points: samples.iter().map(to_point).collect() }
    }
}

/// What the y axis measures, and so what a point's range means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ValueScale {
    /// The range is the minimum and maximum up to the next point. The line passes through both.
    Count {
        /// Whether the axis is logarithmic.
        log: bool,
    },
    /// The axis runs from 0 to 1.
    Fraction,
    /// The range is a band around the line.
    Band,
}

/// Series of values against time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LineChart {
    /// The axes, fitted to all the series.
    pub(crate) axes: Axes,
    /// What the y axis measures.
    pub(crate) scale: ValueScale,
    /// The series up to the current tick.
    pub(crate) series: Vec<LineSeries>,
    /// The disasters and edits to mark on the time axis.
    pub(crate) events: Vec<EventLogEntry>,
    time_unit: TimeUnit,
    current_tick: u32,
    /// After a rewind, the recorded series beyond the current tick.
    pub(crate) future_series: Vec<LineSeries>,
    /// The series of the future that is being compared, from where it diverges.
    pub(crate) comparison_series: Vec<LineSeries>,
}

impl LineChart {
    /// Creates a chart whose axes fit `series` and run from 0 to `current_tick`.
    pub(crate) fn new(
        value_title: &str,
        scale: ValueScale,
        series: Vec<LineSeries>,
        (time_unit, current_tick): (TimeUnit, u32),
        events: Vec<EventLogEntry>,
    ) -> Self {
        let points = || series.iter().flat_map(|line| &line.points);
        let high = points().map(|point| point.high).reduce(f64::max).unwrap_or(0.0);
        let low = points().map(|point| point.low).reduce(f64::min).unwrap_or(0.0);
        let y = match scale {
            ValueScale::Count { log } => Axis::for_counts(value_title, high, log),
            ValueScale::Fraction => Axis::linear(value_title, 0.0, 1.0),
            ValueScale::Band => {
                let margin = (0.15 * (high - low)).max(0.02 * high.abs()).max(0.01);
                Axis::linear(value_title, (low - margin).max(low.min(0.0)), high + margin)
            }
        };
        let x = Axis::linear(
            &time_unit.format_axis_title(),
            0.0,
            current_tick.max(if let TimeUnit::Epochs = time_unit { 10 } else { 100 }).into(),
        );
        Self {
            axes: Axes { x, y },
            scale,
            series,
            events,
            time_unit,
            current_tick,
            future_series: Vec::new(),
            comparison_series: Vec::new(),
        }
    }

    /// Sets the series of the timeline's branches, and refits the axes up to `end_tick`.
    pub(crate) fn set_branch_series_and_refit_axes(
        &mut self,
        future_series: Vec<LineSeries>,
        comparison_series: Vec<LineSeries>,
        end_tick: u32,
    ) {
        let all_series = self
            .series
            .iter()
            .cloned()
            .chain(future_series.iter().chain(&comparison_series).cloned())
            .collect();
        self.axes = Self::new(
            &self.axes.y.title,
            self.scale,
            all_series,
            (self.time_unit, end_tick),
            Vec::new(),
        )
        .axes;
        (self.future_series, self.comparison_series) = (future_series, comparison_series);
    }

    /// The tick at the right end of the time axis, or `None` if the axis counts epochs.
    pub(super) fn get_last_axis_tick(&self) -> Option<f64> {
        (!matches!(self.time_unit, TimeUnit::Epochs)).then_some(self.axes.x.max)
    }

    /// The title of the y axis.
    pub(super) fn get_value_title(&self) -> &str {
        &self.axes.y.title
    }

    /// One entry for each series, with its last value.
    pub(super) fn build_legend(&self) -> Vec<LegendEntry> {
        let to_entry = |line: &LineSeries| {
            let value =
                line.points.last().map_or(String::new(), |point| format_number(point.value));
            LegendEntry { name: line.name.clone(), colour: line.colour, value }
        };
        self.series.iter().map(to_entry).collect()
    }

    /// The ticks that have a readout, in ascending order. A branch adds only ticks past the last so
    /// far.
    fn collect_readout_ticks(&self) -> Vec<u32> {
        let mut ticks = Vec::new();
        for lines in [&self.series, &self.future_series, &self.comparison_series] {
            let last = ticks.iter().max().copied();
            let own_ticks = lines.iter().flat_map(|line| &line.points).map(|point| point.tick);
            ticks.extend(own_ticks.filter(|&tick| Some(tick) > last));
        }
        ticks.sort_unstable();
        ticks.dedup();
        ticks
    }

    fn to_css_x(&self, tick: u32, size: CssSize) -> f64 {
        let (x, _) = self.axes.to_css_position((tick.into(), 0.0), size);
        x
    }

    fn build_readout(&self, tick: u32, size: CssSize) -> Readout {
        let format_value = |line: &LineSeries| {
            let point = line
                .points
                .binary_search_by_key(&tick, |point| point.tick)
                .map(|index| line.points[index]);
            let text = match (point, self.scale) {
                (Ok(point), ValueScale::Band) => format!(
                    "{} ({} to {})",
                    format_number(point.value),
                    format_number(point.low),
                    format_number(point.high)
                ),
                (Ok(point), _) => format_number(point.value),
                (Err(_), _) => format_value_at(&self.future_series, &line.name, tick)
                    .filter(|_| tick > self.current_tick)
                    .unwrap_or("–".into()),
            };
            let comparison = format_value_at(&self.comparison_series, &line.name, tick);
            let text =
                comparison.map_or(text.clone(), |comparison| format!("{text} ({comparison})"));
            (line.name.clone(), text)
        };
        let (heading, values) =
            (self.time_unit.format_time(tick), self.series.iter().map(format_value).collect());
        Readout { heading, x: self.to_css_x(tick, size), y: None, values, notes: Vec::new() }
    }

    /// The readout of the tick nearest to `pointer_x`, with up to 4 events within 6 CSS pixels.
    pub(super) fn find_readout(&self, pointer_x: f64, size: CssSize) -> Option<Readout> {
        let distance_to = |tick: u32| (self.to_css_x(tick, size) - pointer_x).abs();
        let tick = self
            .collect_readout_ticks()
            .into_iter()
            .min_by(|&a, &b| distance_to(a).total_cmp(&distance_to(b)))?;
        let nearby_events =
            self.events.iter().filter(|event| distance_to(event.tick) <= 6.0).take(4);
        let notes = nearby_events
            .map(|event| format!("{}: {}", self.time_unit.format_time(event.tick), event.text))
            .collect();
        Some(Readout { notes, ..self.build_readout(tick, size) })
    }

    /// About `target_count` evenly spaced readouts.
    pub(super) fn sample_readouts(&self, target_count: usize, size: CssSize) -> Vec<Readout> {
        let ticks = self.collect_readout_ticks();
        sample_indices(ticks.len(), target_count)
            .map(|index| self.build_readout(ticks[index], size))
            .collect()
    }
}

/// Formats the last value recorded by `tick` in the series called `name`, if that series reaches
/// `tick`. The prefix `~` marks a value from an earlier tick.
fn format_value_at(lines: &[LineSeries], name: &str, tick: u32) -> Option<String> {
    let points = &lines.iter().find(|line| line.name == name)?.points;
    let point = points
        .iter()
        .rfind(|point| point.tick <= tick)
        .filter(|_| points.last().is_some_and(|last| last.tick >= tick))?;
    Some(format!("{}{}", if point.tick == tick { "" } else { "~" }, format_number(point.value)))
}
