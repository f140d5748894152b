//! The phase plot: one population against another, joined in time order.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Axis, sample_indices};
use super::{CssSize, Readout};
use crate::base::format::format_thousands;

/// The trajectory of two populations.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PhasePlot {
    /// Prey on the x axis, and predators on the y axis.
    pub(crate) axes: Axes,
    /// Each tick, with the populations on the x and y axes.
    pub(crate) points: Vec<(u32, [u32; 2])>,
}

impl PhasePlot {
    /// Creates a plot whose axes fit `points`. `titles` are for the x and y axes.
    pub(crate) fn new(titles: [&str; 2], points: Vec<(u32, [u32; 2])>, is_log: bool) -> Self {
        let [x, y] = std::array::from_fn(|axis| {
            let values = || points.iter().map(|(_, populations)| f64::from(populations[axis]));
            let (min, max) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
            let margin = (0.08 * (max - min)).max(5.0);
            if is_log {
                Axis::for_counts(titles[axis], max, true)
            } else {
                Axis::linear(titles[axis], (min.min(max) - margin).max(0.0), max + margin)
            }
        });
        Self { axes: Axes { x, y }, points }
    }

    /// The two populations of the point at `index`.
    pub(crate) fn get_populations(&self, index: usize) -> (f64, f64) {
        let (_, populations) = self.points[index];
        populations.map(f64::from).into()
    }

    fn build_readout(&self, index: usize, size: CssSize) -> Readout {
        let (tick, populations) = self.points[index];
        let (x, y) = self.axes.to_css_position(self.get_populations(index), size);
        let values = [&self.axes.x, &self.axes.y]
            .into_iter()
            .zip(populations)
            .map(|(axis, population)| (axis.title.clone(), format_thousands(population)))
            .collect();
        let heading = format!("Tick {}", format_thousands(tick));
        Readout { heading, x, y: Some(y), values, notes: Vec::new() }
    }

    /// The readout of the point nearest to the pointer, which is in CSS pixels.
    pub(super) fn find_readout(
        &self,
        (pointer_x, pointer_y): (f64, f64),
        size: CssSize,
    ) -> Option<Readout> {
        let squared_distance = |&index: &usize| {
            let (x, y) = self.axes.to_css_position(self.get_populations(index), size);
            let (dx, dy) = (x - pointer_x, y - pointer_y);
            (dx * dx + dy * dy) as u64
        };
        let index = (0..self.points.len()).min_by_key(squared_distance)?;
        Some(self.build_readout(index, size))
    }

    /// About `target_count` evenly spaced readouts.
    pub(super) fn sample_readouts(&self, target_count: usize, size: CssSize) -> Vec<Readout> {
        let indices = sample_indices(self.points.len(), target_count);
        indices.map(|index| self.build_readout(index, size)).collect()
    }
}
