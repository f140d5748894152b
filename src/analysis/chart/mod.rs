//! Charts as plain data, with their layout in CSS pixels and their readouts. `render::chart` draws
//! them. A [`Figure`] is built beside the simulation, and is sent from the worker to the page as
//! bytes.

pub mod axes;
pub mod bars;
pub mod diagram;
pub mod lines;
pub mod phase;
pub mod sankey;
pub mod strips;
pub mod tree;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::bars::BarChart;
use self::diagram::{Diagram, Hotspot};
use self::lines::LineChart;
use self::phase::PhasePlot;
use self::strips::StripChart;
use crate::base::colour::Colour;

use crate::base::format::format_thousands;
use crate::planet::census::event_log::EventLogEntry;

/// The colour of axes and grid lines.
pub(crate) const GRID_LINE_COLOUR: Colour = Colour::from_hex(0xdddacf);

/// The most entries that a drawn history feed shows.
pub(crate) const MAX_DRAWN_FEED_ENTRIES: usize = 200;
/// The height of one feed entry, in CSS pixels.
pub(crate) const FEED_ROW_HEIGHT: f64 = 20.0;

/// A chart with its title and caption.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    /// The heading.
    pub(crate) title: String,
    /// What the chart shows, or why it is empty.
    pub(crate) caption: String,
    /// The data to draw.
    pub(crate) body: ChartBody,
}

/// The data of a chart, by chart type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum ChartBody {
    /// There is nothing to draw.
    #[default]
    Empty,
    /// Values against time.
    Lines(LineChart),
    /// One population against another.
    Phase(PhasePlot),
    /// A stacked histogram.
    Bars(BarChart),
    /// The replicates of an experiment, by treatment.
    Strips(StripChart),
    /// Shapes and labels without axes: a food web, pyramid, tree or Sankey diagram.
    Diagram(Diagram),
    /// Entries of the history feed, newest first.
    Feed(TimeUnit, Vec<EventLogEntry>),
}

/// The unit of a chart's time axis.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum TimeUnit {
    /// Ticks of a planet.
    Ticks,
    /// Epochs of microbe evolution.
    Epochs,
    /// Turns of a dish.
    Turns,
}

impl TimeUnit {
    fn label(self) -> &'static str {
        match self {
            Self::Ticks => "Tick",
            Self::Epochs => "Epoch",
            Self::Turns => "Turn",
        }
    }

    fn format_axis_title(self) -> String {
        format!("Time ({}s)", self.label().to_lowercase())
    }

    /// Formats `time` with its unit, as in "Tick 1,200".
    pub(crate) fn format_time(self, time: u32) -> String {
        format!("{} {}", self.label(), format_thousands(time))
    }
}

/// An entry of a legend.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct LegendEntry {
    /// The name of the series.
    pub(crate) name: String,
    /// The colour of the series.
    #[tsify(type = "string")]
    pub(crate) colour: Colour,
    /// The latest value of the series, or its total.
    pub(crate) value: String,
}

/// The values at one point of a chart, as text for a tooltip or a table row.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub(crate) struct Readout {
    /// The time, bin or node that the values belong to.
    pub(crate) heading: String,
    /// The horizontal position of the marker, in CSS pixels.
    x: f64,
    /// The vertical position of the marker. `None` marks a whole column.
    #[tsify(type = "number | null")]
    y: Option<f64>,
    /// Pairs of a label and a formatted value.
    #[tsify(type = "[string, string][]")]
    pub(crate) values: Vec<(String, String)>,
    /// The disasters and edits near this point.
    notes: Vec<String>,
}

/// The parts of a chart that the page lays out as HTML, around and over the canvas.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub(crate) struct ChartMetadata {
    /// The heading.
    title: String,
    /// What the chart shows, or why it is empty.
    caption: String,
    /// Whether there is nothing to draw.
    is_empty: bool,
    /// Whether the body is a diagram, whose readouts do not form a table.
    is_diagram: bool,
    /// The y axis title of a line chart; empty for other charts.
    value_title: String,
    /// The legend.
    keys: Vec<LegendEntry>,
    /// The species buttons of a diagram.
    pub(crate) hotspots: Vec<Hotspot>,
    /// The entries of a history feed.
    entries: Vec<EventLogEntry>,
    /// The minimum legible width and height, in CSS pixels.
    #[tsify(type = "[number, number]")]
    pub(crate) least_size: CssSize,
    /// For a line chart: the last tick of the x axis, and the left and right margins in CSS pixels.
    #[tsify(type = "[number, number, number] | null")]
    time_axis: Option<[f64; 3]>,
}

/// Width and height in CSS pixels.
pub(crate) type CssSize = (f64, f64);

impl Figure {
    /// Creates a figure. If `plot` is empty, `empty_message` replaces `caption`.
    pub(super) fn new(
        title: String,
        caption: impl Into<String>,
        plot: ChartBody,
        empty_message: &str,
    ) -> Self {
        let caption =
            if matches!(plot, ChartBody::Empty) { empty_message.into() } else { caption.into() };
        Self { title, caption, body: plot }
    }

    /// One entry for each series; empty for a chart without series.
    pub(crate) fn build_legend(&self) -> Vec<LegendEntry> {
        match &self.body {
            ChartBody::Lines(lines) => lines.build_legend(),
            ChartBody::Bars(bars) => bars.build_legend(),
            ChartBody::Strips(strips) => strips.build_legend(),
            _ => Vec::new(),
        }
    }

    /// The minimum legible size. A dimension is 0 if it has no minimum.
    pub(crate) fn compute_min_size(&self) -> CssSize {
        match &self.body {
            ChartBody::Diagram(diagram) => diagram.min_size,
            ChartBody::Strips(strips) => strips.compute_min_size(),
            ChartBody::Feed(_, entries) => {
                (0.0, FEED_ROW_HEIGHT * entries.len().min(MAX_DRAWN_FEED_ENTRIES) as f64)
            }
            _ => (0.0, 0.0),
        }
    }

    /// Collects what the page shows outside the canvas.
    pub(crate) fn build_metadata(&self) -> ChartMetadata {
        ChartMetadata {
            title: self.title.clone(),
            caption: self.caption.clone(),
            is_empty: matches!(self.body, ChartBody::Empty),
            is_diagram: matches!(self.body, ChartBody::Diagram(_)),
            value_title: match &self.body {
                ChartBody::Lines(lines) => lines.get_value_title().into(),
                _ => String::new(),
            },
            keys: self.build_legend(),
            hotspots: if let ChartBody::Diagram(diagram) = &self.body {
                diagram.list_hotspots()
            } else {
                Vec::new()
            },
            entries: if let ChartBody::Feed(_, entries) = &self.body {
                entries.clone()
            } else {
                Vec::new()
            },
            least_size: self.compute_min_size(),
            time_axis: if let ChartBody::Lines(lines) = &self.body {
                lines
                    .get_last_axis_tick()
                    .map(|last_tick| [last_tick, axes::LEFT_MARGIN, axes::RIGHT_MARGIN])
            } else {
                None
            },
        }
    }

    /// The readout nearest to `pointer` on a chart of `size`, both in CSS pixels.
    pub(crate) fn find_readout(&self, pointer: (f64, f64), size: CssSize) -> Option<Readout> {
        let (pointer_x, _) = pointer;
        match &self.body {
            ChartBody::Lines(lines) => lines.find_readout(pointer_x, size),
            ChartBody::Phase(phase) => phase.find_readout(pointer, size),
            ChartBody::Bars(bars) => bars.find_readout(pointer_x, size),
            ChartBody::Strips(strips) => strips.find_readout(pointer, size),
            ChartBody::Diagram(diagram) => diagram.find_readout(pointer, size),
            ChartBody::Empty | ChartBody::Feed(..) => None,
        }
    }

    /// The readouts in order, for keyboard navigation and tables. A line chart or phase plot is
    /// sampled down to about `target_count`.
    pub(crate) fn sample_readouts(&self, target_count: usize, size: CssSize) -> Vec<Readout> {
        match &self.body {
            ChartBody::Lines(lines) => lines.sample_readouts(target_count, size),
            ChartBody::Phase(phase) => phase.sample_readouts(target_count, size),
            ChartBody::Bars(bars) => bars.list_readouts(size),
            ChartBody::Strips(strips) => strips.list_readouts(size),
            ChartBody::Diagram(diagram) => diagram.list_readouts(size),
            ChartBody::Empty | ChartBody::Feed(..) => Vec::new(),
        }
    }
}

/// Splits `text` at spaces into lines of at most `max_length` bytes. A longer word stays whole.
pub(crate) fn wrap_text(text: &str, max_length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < max_length => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
