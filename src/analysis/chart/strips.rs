//! The strip chart of an experiment: each replicate as a dot, beside its treatment's mean and
//! confidence interval.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Axis, LEFT_MARGIN, RIGHT_MARGIN, sample_indices};
use super::{ChartBody, CssSize, Figure, LegendEntry, Readout, wrap_text};

use crate::analysis::experiment::findings::Arm;
use crate::analysis::experiment::results::Results;
use crate::base::colour::{Colour, get_category_colour};

use crate::base::format::format_number;

/// The maximum distance from the pointer to a picked dot, in CSS pixels.
const PICK_RADIUS: f64 = 14.0;
/// The height of one line of a treatment's name, in CSS pixels.
pub(crate) const NAME_LINE_HEIGHT: f64 = 14.0;
/// The number of name lines that fit in the bottom margin.
const DEFAULT_NAME_LINES: usize = 2;
const MAX_NAME_LINES: usize = 6;
const MAX_READOUT_COUNT: usize = 500;
const CONTROL_COLOUR: Colour = Colour::from_hex(0x777f7a);

/// The column of one arm of the experiment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Strip {
    arm: u32,
    name: String,
    /// The colour of the dots.
    pub(crate) colour: Colour,
    /// Pairs of a seed and its value. A run that never crossed its threshold has its last tick.
    pub(crate) dots: Vec<(u32, f64)>,
    /// The seeds that never crossed their threshold, in ascending order.
    censored_seeds: Vec<u32>,
    /// The interval's lower end, the mean and the upper end; or the median three times.
    pub(crate) error_bar: Option<[f64; 3]>,
    /// The label and the formatted value of `error_bar`, for readouts.
    summary: (String, String),
    legend_value: String,
}

/// One replicate, laid out on a chart.
#[derive(Clone, Copy)]
pub(crate) struct ReplicateDot<'a> {
    /// The strip that holds the dot.
    pub(crate) strip: &'a Strip,
    /// The replicate's seed.
    pub(crate) seed: u32,
    value: f64,
    /// In CSS pixels.
    pub(crate) position: (f64, f64),
}

/// The replicates of one measure, by treatment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StripChart {
    /// Strip `index` spans the x values from `index` to `index + 1`.
    pub(crate) axes: Axes,
    /// One strip for each arm.
    pub(crate) strips: Vec<Strip>,
}

impl Strip {
    /// `shows_median` is set if a run of any arm never crossed, so that all bars are comparable.
    fn new(arm: Arm, shows_median: bool) -> Self {
        let (run_count, crossing) = (arm.replicates.len(), arm.crossing.filter(|_| shows_median));
        let censored = arm.blanks.iter().filter(|blank| blank.is_censored);
        let mut censored_seeds: Vec<_> = censored.flat_map(|blank| blank.seeds.clone()).collect();
        censored_seeds.sort_unstable();
        let last_tick = crossing.and_then(|crossing| crossing.censored_at).map(f64::from);
        let dots = arm.replicates.iter().filter_map(|&(seed, value)| {
            Some((
                seed,
                value.or(last_tick.filter(|_| censored_seeds.binary_search(&seed).is_ok()))?,
            ))
        });
        let dots: Vec<_> = dots.collect();
        let mut name = arm.treatment + if arm.arm == 0 { " (control)" } else { "" };
        match crossing {
            Some(crossing) => {
                name += &format!(": {} of {} crossed", crossing.crossed, crossing.runs)
            }
            None if dots.len() < run_count => {
                name += &format!(": {} of {run_count} have a value", dots.len())
            }
            None => {}
        }
        let (error_bar, summary, legend_value) = match (crossing, arm.estimate) {
            (Some(crossing), _) => {
                let median = crossing.format_median();
                (crossing.median.map(|tick| [tick; 3]), ("Median".into(), median.clone()), median)
            }
            (None, Some(estimate)) => {
                let [low, high] = estimate.interval.unwrap_or([estimate.mean; 2]);
                (
                    Some([low, estimate.mean, high]),
                    ("Mean".into(), estimate.format_with_interval()),
                    format_number(estimate.mean),
                )
            }
            (None, None) => (None, Default::default(), "–".into()),
        };
        let colour = arm
            .arm
            .checked_sub(1)
            .map_or(CONTROL_COLOUR, |index| get_category_colour(index as usize));
        Self { arm: arm.arm, name, colour, dots, censored_seeds, error_bar, summary, legend_value }
    }

    /// Whether the run with `seed` ended without crossing its threshold.
    pub(crate) fn is_censored(&self, seed: u32) -> bool {
        self.censored_seeds.binary_search(&seed).is_ok()
    }
}

impl Results {
    /// Builds the strip chart of the measure at `measure_index`, or an empty figure if there is
    /// none.
    pub fn build_measure_figure(&self, measure_index: usize) -> Figure {
        let Some(finding) = self.compute_findings().into_iter().nth(measure_index) else {
            return Figure::default();
        };
        let blanks = || finding.arms.iter().flat_map(|arm| &arm.blanks);
        let (title, shows_median) = (finding.get_title(), blanks().any(|blank| blank.is_censored));
        let empty_message = match blanks().max_by_key(|blank| blank.seeds.len()) {
            Some(blank) => format!("No run has a value for this: {}.", blank.reason),
            None => "No run has a value for this.".into(),
        };
        let strips: Vec<_> =
            finding.arms.into_iter().map(|arm| Strip::new(arm, shows_median)).collect();
        let values = || {
            let bar_values = strips.iter().flat_map(|strip| strip.error_bar).flatten();
            strips.iter().flat_map(|strip| &strip.dots).map(|&(_, value)| value).chain(bar_values)
        };
        let plot = values().reduce(f64::min).zip(values().reduce(f64::max)).map_or(
            ChartBody::Empty,
            |(low, high)| {
                let margin = 0.06 * (high.max(0.0) - low.min(0.0));
                let y = Axis::linear(
                    &title,
                    if low < 0.0 { low - margin } else { 0.0 },
                    high.max(0.0) + margin,
                );
                ChartBody::Strips(StripChart {
                    axes: Axes { x: Axis::linear("", 0.0, strips.len() as f64), y },
                    strips: strips.clone(),
                })
            },
        );
        let caption = if shows_median {
            "Each dot is one run (a replicate). A ring is a run that had not crossed the threshold when it ended. The bar is the median, if half have crossed."
        } else {
            "Each dot is one run (a replicate). The bar is the mean, with its 95% confidence interval."
        };
        let name = self.first_observation().map_or("", |first| &first.experiment);
        Figure::new(format!("{name}: {}", finding.measure), caption, plot, &empty_message)
    }
}

impl StripChart {
    /// One entry for each strip, with its mean or median.
    pub(super) fn build_legend(&self) -> Vec<LegendEntry> {
        let to_entry = |strip: &Strip| LegendEntry {
            name: strip.name.clone(),
            colour: strip.colour,
            value: strip.legend_value.clone(),
        };
        self.strips.iter().map(to_entry).collect()
    }

    /// The lines of the name of `strip`, on a chart that is `width` CSS pixels wide.
    pub(crate) fn wrap_strip_name(&self, strip: &Strip, width: f64) -> Vec<String> {
        let max_length =
            ((width - LEFT_MARGIN - RIGHT_MARGIN) / self.strips.len() as f64 / 6.4) as usize;
        wrap_text(&strip.name, max_length).into_iter().take(MAX_NAME_LINES).collect()
    }

    /// The chart's size, less the height that long names need below the axes.
    pub(crate) fn compute_axes_size(&self, (width, height): CssSize) -> CssSize {
        let lines = self.strips.iter().map(|strip| self.wrap_strip_name(strip, width).len());
        (
            width,
            height
                - NAME_LINE_HEIGHT
                    * (lines.fold(DEFAULT_NAME_LINES, usize::max) - DEFAULT_NAME_LINES) as f64,
        )
    }

    /// Lays out the dots. Seeds are spread across their strip, so that equal values do not overlap.
    pub(crate) fn iter_dots(&self, axes_size: CssSize) -> impl Iterator<Item = ReplicateDot<'_>> {
        self.strips.iter().enumerate().flat_map(move |(column, strip)| {
            strip.dots.iter().enumerate().map(move |(index, &(seed, value))| {
                let offset = 0.2 + 0.42 * (index as f64 + 0.5) / strip.dots.len() as f64;
                let position =
                    self.axes.to_css_position((column as f64 + offset, value), axes_size);
                ReplicateDot { strip, seed, value, position }
            })
        })
    }

    fn find_nearest_dot(
        &self,
        (pointer_x, pointer_y): (f64, f64),
        size: CssSize,
    ) -> Option<ReplicateDot<'_>> {
        let distance_to = |(x, y): (f64, f64)| libm::hypot(x - pointer_x, y - pointer_y);
        self.iter_dots(self.compute_axes_size(size))
            .filter(|dot| distance_to(dot.position) <= PICK_RADIUS)
            .min_by(|a, b| distance_to(a.position).total_cmp(&distance_to(b.position)))
    }

    /// The arm and the seed of the dot under `pointer`.
    pub(crate) fn find_replicate(&self, pointer: (f64, f64), size: CssSize) -> Option<[u32; 2]> {
        self.find_nearest_dot(pointer, size).map(|dot| [dot.strip.arm, dot.seed])
    }

    fn build_readout(
        ReplicateDot { strip, seed, value, position: (x, y) }: ReplicateDot,
    ) -> Readout {
        let prefix = if strip.is_censored(seed) { "after " } else { "" };
        let values = vec![
            ("This run".into(), format!("{prefix}{}", format_number(value))),
            strip.summary.clone(),
        ];
        Readout {
            heading: format!("{}, seed {seed}", strip.name),
            x,
            y: Some(y),
            values,
            notes: Vec::new(),
        }
    }

    /// The readout of the dot under `pointer`.
    pub(super) fn find_readout(&self, pointer: (f64, f64), size: CssSize) -> Option<Readout> {
        self.find_nearest_dot(pointer, size).map(Self::build_readout)
    }

    /// One readout for each dot, sampled down to about 500.
    pub(super) fn list_readouts(&self, size: CssSize) -> Vec<Readout> {
        let dots: Vec<_> = self.iter_dots(self.compute_axes_size(size)).collect();
        sample_indices(dots.len(), MAX_READOUT_COUNT)
            .map(|index| Self::build_readout(dots[index]))
            .collect()
    }

    /// The minimum size at which the strips' names are legible.
    pub(super) fn compute_min_size(&self) -> CssSize {
        (LEFT_MARGIN + RIGHT_MARGIN + 70.0 * self.strips.len() as f64, 0.0)
    }
}
