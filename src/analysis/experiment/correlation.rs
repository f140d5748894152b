//! Decides whether one series follows another, and at what lag.

use super::period::{find_period, interpolate_peak};
use crate::base::statistics::{
    compute_autocorrelation, detrend, dot_product, mean, pearson_correlation,
};

/// The series are cut into this many parts, and must be correlated in each. One shared event,
/// such as two populations growing at the start of a run, is then no link.
const PART_COUNT: usize = 3;
/// The significance level. It is well under 5% because the p-value is approximate when a part has
/// few independent samples.
const MAX_P_VALUE: f64 = 0.005;
/// If the first series does not cycle, the lag may be this fraction of its length in either
/// direction.
const MAX_LAG_FRACTION: f64 = 0.125;
/// The half-width of the moving mean is the series' length divided by this.
const HIGH_PASS_DIVISOR: usize = 32;

/// A significant correlation between two series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaggedCorrelation {
    /// The samples by which the second series follows the first.
    pub(super) lag: f64,
    /// Pearson's coefficient at that lag, after removing each series' linear trend.
    pub(super) correlation: f64,
}

/// The overlapping parts of two series when the second is read `lag` samples later.
fn align_at_lag<'a>(first: &'a [f64], second: &'a [f64], lag: isize) -> (&'a [f64], &'a [f64]) {
    let (skip, length) = (lag.unsigned_abs(), first.len() - lag.unsigned_abs());
    if lag < 0 { (&first[skip..], &second[..length]) } else { (&first[..length], &second[skip..]) }
}

/// A high-pass filter. The window narrows at the ends, so that it stays centred.
fn subtract_moving_mean(values: &[f64], half_width: usize) -> Vec<f64> {
    let subtract = |(index, value): (usize, &f64)| {
        let radius = half_width.min(index).min(values.len() - 1 - index);
        value - mean(&values[index - radius..=index + radius])
    };
    values.iter().enumerate().map(subtract).collect()
}

/// Fisher's z for two series without their quadratic trends, and the samples that count as one
/// independent sample by Bartlett's formula.
fn compute_z_score_and_inflation(first: &[f64], second: &[f64]) -> Option<(f64, f64)> {
    let (first, second) = (detrend(first, 2), detrend(second, 2));
    let inflation = (2.0
        * dot_product(&compute_autocorrelation(&first)?, &compute_autocorrelation(&second)?)
        - 1.0)
        .max(1.0);
    let degrees_of_freedom = (first.len() as f64 / inflation - 1.0).max(1.0);
    let correlation = pearson_correlation(&first, &second).clamp(-0.999_999, 0.999_999);
    Some((libm::atanh(correlation) * degrees_of_freedom.sqrt(), inflation))
}

/// The lag at which `second` best follows `first`, or `None` if the correlation is not significant.
pub(super) fn find_lagged_correlation(first: &[f64], second: &[f64]) -> Option<LaggedCorrelation> {
    let period = find_period(first);
    let max_lag =
        period.map_or(first.len() as f64 * MAX_LAG_FRACTION, |period| period / 2.0) as isize;
    let (first_residuals, second_residuals) = (detrend(first, 1), detrend(second, 1));
    let correlate_at = |lag: isize| {
        let (first_residuals, second_residuals) =
            align_at_lag(&first_residuals, &second_residuals, lag);
        pearson_correlation(first_residuals, second_residuals)
    };
    // In a cycle, a negative correlation is the positive one of half a period away.
    let score = |correlation: f64| if period.is_some() { correlation } else { correlation.abs() };
    let candidates = (-max_lag..=max_lag).map(|lag| (lag, correlate_at(lag)));
    let (lag, correlation) = candidates
        .filter(|(_, correlation)| correlation.is_finite())
        .max_by(|&(_, left), &(_, right)| score(left).total_cmp(&score(right)))?;

    let (first, second) = align_at_lag(first, second, lag);
    // Without a cycle, slow changes are no evidence: any two smooth curves are correlated.
    let half_width = first.len() / HIGH_PASS_DIVISOR;
    let [first, second] = [first, second].map(|values| match period {
        Some(_) => values.to_vec(),
        None => subtract_moving_mean(values, half_width.max(2)),
    });
    let (mut min_z_score, mut total_inflation) = (f64::INFINITY, 0.0);
    for part in 0..PART_COUNT {
        let range = part * first.len() / PART_COUNT..(part + 1) * first.len() / PART_COUNT;
        let (z_score, inflation) =
            compute_z_score_and_inflation(&first[range.clone()], &second[range])?;
        min_z_score = min_z_score.min(z_score * correlation.signum());
        total_inflation += inflation;
    }
    // Bonferroni's correction, for both signs and for each independent lag that was tried.
    let test_count = 2.0 * (1.0 + 2.0 * max_lag as f64 * PART_COUNT as f64 / total_inflation);
    let part_p_value = 0.5 * libm::erfc(min_z_score / std::f64::consts::SQRT_2);
    let p_value = libm::pow(part_p_value, PART_COUNT as f64) * test_count;
    let offset = interpolate_peak([lag - 1, lag, lag + 1].map(|lag| score(correlate_at(lag))));
    (p_value <= MAX_P_VALUE).then_some(LaggedCorrelation { lag: lag as f64 + offset, correlation })
}
