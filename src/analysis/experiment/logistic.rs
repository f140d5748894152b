//! Fits a logistic growth curve, and tests whether the data support its parameters.

use crate::base::statistics::{mean, sum_of_squared_deviations};

/// The least R² at which the curve is taken to describe the data.
const MIN_R_SQUARED: f64 = 0.9;
/// The curve has levelled off once it is above this fraction of K.
const PLATEAU_LEVEL: f64 = 0.95;
/// The fraction of the samples that must lie on the plateau for K to be more than an extrapolation.
const MIN_PLATEAU_FRACTION: f64 = 0.1;
/// How far the mean of the plateau, and of its later half, may be from K, as a fraction of K.
const PLATEAU_TOLERANCE: f64 = 0.08;
/// The curve must start below this fraction of K, or the data show too little of its rise.
const MAX_START_LEVEL: f64 = 0.6;
/// Each round of the search tries a 7×7 grid around the best point, and then shrinks the grid.
const SEARCH_ROUNDS: usize = 22;

/// K / (1 + e^(−r (t − midpoint))), with t counted in samples.
#[derive(Clone, Copy)]
pub(super) struct LogisticFit<'a> {
    values: &'a [f64],
    capacity: f64,
    rate: f64,
    midpoint: f64,
    pub(super) r_squared: f64,
}

impl<'a> LogisticFit<'a> {
    /// Least squares. K follows from the other two parameters, which are found on a shrinking
    /// grid. `values` must vary.
    pub(super) fn new(values: &'a [f64]) -> Self {
        let (span, total_squares) = ((values.len() - 1) as f64, sum_of_squared_deviations(values));
        let raw_squares = values.iter().map(|value| value * value).sum::<f64>();
        let fit_at = |[midpoint, log_steepness]: [f64; 2]| {
            let (rate, midpoint) = (libm::exp(log_steepness) / span, midpoint * span);
            let mut fit = Self { values, capacity: 0.0, rate, midpoint, r_squared: 0.0 };
            let (mut cross_product, mut level_squares) = (0.0, 0.0);
            for (index, value) in values.iter().enumerate() {
                let level = fit.evaluate_fraction_at(index);
                (cross_product, level_squares) =
                    (cross_product + level * value, level_squares + level * level);
            }
            fit.capacity = cross_product / f64::max(level_squares, 1e-300);
            fit.r_squared = 1.0 - (raw_squares - fit.capacity * cross_product) / total_squares;
            fit
        };
        let (mut best, mut radius) = ([0.5, 2.5], [1.0, 2.5]);
        for _ in 0..SEARCH_ROUNDS {
            let grid = (0..49).map(|point_index| {
                [point_index / 7, point_index % 7].map(|step| f64::from(step) / 3.0 - 1.0)
            });
            let points =
                grid.map(|step| std::array::from_fn(|axis| best[axis] + step[axis] * radius[axis]));
            let scored = points.map(|point| (point, fit_at(point).r_squared));
            (best, _) = scored
                .max_by(|(_, left), (_, right)| left.total_cmp(right))
                .expect("the grid is not empty");
            radius = radius.map(|radius| radius * 0.65);
        }
        fit_at(best)
    }

    /// The curve at a sample, as a fraction of K.
    fn evaluate_fraction_at(&self, index: usize) -> f64 {
        1.0 / (1.0 + libm::exp(self.rate * (self.midpoint - index as f64)))
    }

    /// The growth rate r for each sample, or the reason that the data do not support one.
    pub(super) fn get_rate(&self) -> Result<f64, &'static str> {
        let is_rise = self.capacity > 0.0 && self.evaluate_fraction_at(0) <= MAX_START_LEVEL;
        if self.r_squared < MIN_R_SQUARED || !is_rise {
            return Err("it did not rise along a logistic curve");
        }
        let is_rising = |&index: &usize| (0.1..0.9).contains(&self.evaluate_fraction_at(index));
        if (0..self.values.len()).filter(is_rising).count() < 3 {
            return Err("its rise took too small a part of the measured ticks to be fitted");
        }
        Ok(self.rate)
    }

    /// The carrying capacity K, or the reason that the data do not support one.
    pub(super) fn get_capacity(&self) -> Result<f64, &'static str> {
        if self.r_squared < MIN_R_SQUARED || self.evaluate_fraction_at(0) > MAX_START_LEVEL {
            return Err("it did not rise along a logistic curve");
        }
        let rise_length = (0..self.values.len())
            .take_while(|&index| self.evaluate_fraction_at(index) < PLATEAU_LEVEL);
        let plateau = &self.values[rise_length.count()..];
        let is_at_capacity = |part| (mean(part) / self.capacity - 1.0).abs() <= PLATEAU_TOLERANCE;
        let is_level = plateau.len() as f64 >= MIN_PLATEAU_FRACTION * self.values.len() as f64
            && is_at_capacity(plateau)
            && is_at_capacity(&plateau[plateau.len() / 2..]);
        is_level.then_some(self.capacity).ok_or("it had not levelled off by the last measured tick")
    }
}
