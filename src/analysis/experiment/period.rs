//! Decides whether a series cycles, and with what period.

use crate::base::statistics::{compute_autocorrelation, detrend};

/// A cycle must fit into the series this many times.
const MIN_CYCLE_COUNT: f64 = 2.5;
/// A cycle's autocorrelation falls to a trough at half its period, and rises to a peak at a whole
/// one. Chance gives such a rise too, but a smaller one the more cycles the series holds. So the
/// rise is multiplied by a power of the cycle count, and must then reach this score. These three
/// constants were chosen by simulating series with no cycle, as the tests of `series` do.
const MIN_SCORE: f64 = 1.6;
const CYCLE_COUNT_EXPONENT: f64 = 0.4;
const MAX_COUNTED_CYCLES: f64 = 30.0;
/// In samples. A shorter period cannot be told from noise between neighbouring samples.
const MIN_HALF_PERIOD: usize = 2;

/// The period of `values` in samples, or `None` if they cycle no more regularly than noise.
pub(super) fn find_period(values: &[f64]) -> Option<f64> {
    let length = values.len() as f64;
    let autocorrelation = compute_autocorrelation(&detrend(values, 1))?;
    // Without the taper that comes of long lags having fewer pairs, which would shift a peak.
    let untapered = |lag: usize| autocorrelation[lag] * length / (length - lag as f64);
    let max_half_period = (length / (2.0 * MIN_CYCLE_COUNT)) as usize;
    (MIN_HALF_PERIOD..=max_half_period).find_map(|trough| {
        let neighbours = &autocorrelation[trough / 2..=trough * 3 / 2];
        neighbours.iter().all(|&other| other >= autocorrelation[trough]).then_some(())?;
        let lags = trough * 3 / 2..=trough * 13 / 5;
        let height = autocorrelation[lags.clone()].iter().copied().reduce(f64::max)?;
        let cycle_count = (length / (2 * trough) as f64).min(MAX_COUNTED_CYCLES);
        let score =
            (height - autocorrelation[trough]) * libm::pow(cycle_count, CYCLE_COUNT_EXPONENT);
        (score >= MIN_SCORE).then_some(())?;
        let peak = lags.max_by(|&left, &right| untapered(left).total_cmp(&untapered(right)))?;
        Some(peak as f64 + interpolate_peak([peak - 1, peak, peak + 1].map(untapered)))
    })
}

/// The offset, in samples, from `top` to the vertex of the parabola through the three values.
pub(super) fn interpolate_peak([before, top, after]: [f64; 3]) -> f64 {
    let curvature = before - 2.0 * top + after;
    if curvature < 0.0 { (0.5 * (before - after) / curvature).clamp(-0.5, 0.5) } else { 0.0 }
}
