//! Means and their confidence intervals, correlations and trends.

use serde::Serialize;
use tsify::Tsify;

use super::format::format_number;

/// The arithmetic mean of `values`.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sum of the squared distances from the mean.
pub(crate) fn sum_of_squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean) * (value - mean)).sum()
}

pub(crate) fn dot_product(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// Pearson's correlation coefficient. NaN if either series is constant.
pub(crate) fn pearson_correlation(first: &[f64], second: &[f64]) -> f64 {
    let (first_mean, second_mean) = (mean(first), mean(second));
    first.iter().zip(second).map(|(a, b)| (a - first_mean) * (b - second_mean)).sum::<f64>()
        / (sum_of_squared_deviations(first) * sum_of_squared_deviations(second)).sqrt()
}

/// The autocorrelation of `values` at each lag from 0. Their mean must be 0. `None` if all are 0.
pub(crate) fn compute_autocorrelation(values: &[f64]) -> Option<Vec<f64>> {
    let sum_of_squares = dot_product(values, values);
    let correlate_at_lag = |lag: usize| dot_product(values, &values[lag..]) / sum_of_squares;
    (sum_of_squares > 0.0).then(|| (0..values.len()).map(correlate_at_lag).collect())
}

/// The residuals from the least-squares polynomial of `degree` 1 or 2. Residuals that are only
/// rounding errors are set to 0, so that no statistical test finds a pattern in them.
pub(crate) fn detrend(values: &[f64], degree: usize) -> Vec<f64> {
    let length = values.len() as f64;
    let mut residuals = values.to_vec();
    // The discrete Chebyshev polynomials are orthogonal, so each can be removed by itself.
    for order in 0..=degree {
        let centred = (0..values.len()).map(|index| index as f64 - (length - 1.0) / 2.0);
        let basis: Vec<_> =
            centred.map(|x| [1.0, x, x * x - (length * length - 1.0) / 12.0][order]).collect();
        let coefficient = dot_product(&residuals, &basis) / dot_product(&basis, &basis);
        residuals.iter_mut().zip(basis).for_each(|(value, term)| *value -= coefficient * term);
    }
    if dot_product(&residuals, &residuals) <= 1e-20 * dot_product(values, values) {
        residuals.fill(0.0);
    }
    residuals
}

/// A sample mean with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Estimate {
    /// The sample size.
    pub n: usize,
    /// The sample mean.
    pub mean: f64,
    /// The 95% confidence interval of the mean. Absent if `n` is 1.
    #[tsify(type = "[number, number] | null")]
    pub(crate) interval: Option<[f64; 2]>,
}

/// The two-sided 95% critical value of Student's t.
fn critical_t_95(degrees_of_freedom: usize) -> f64 {
    const SMALL_SAMPLE_VALUES: [f64; 9] =
        [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let n = degrees_of_freedom as f64;
    // The Cornish–Fisher expansion, accurate to three decimals from 10 degrees of freedom.
    SMALL_SAMPLE_VALUES
        .get(degrees_of_freedom - 1)
        .copied()
        .unwrap_or(1.959_964 + (2.372_272 + (2.822_499 + 2.555_850 / n) / n) / n)
}

impl Estimate {
    /// The estimate from a sample. `None` if `values` is empty.
    pub(crate) fn from_values(values: &[f64]) -> Option<Self> {
        let (n, mean) = (values.len(), mean(values));
        let interval = (n > 1).then(|| {
            let variance = sum_of_squared_deviations(values) / (n - 1) as f64;
            let half_width = critical_t_95(n - 1) * (variance / n as f64).sqrt();
            [mean - half_width, mean + half_width]
        });
        (n > 0).then_some(Self { n, mean, interval })
    }

    /// Formats the mean and its interval, as in "12.3 (10.1 to 14.5)".
    pub fn format_with_interval(&self) -> String {
        let interval = self
            .interval
            .map(|[low, high]| format!(" ({} to {})", format_number(low), format_number(high)));
        format_number(self.mean) + &interval.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::RandomStream;

    #[test]
    fn confidence_intervals_cover_the_true_mean_in_95_percent_of_samples() {
        for (degrees_of_freedom, expected) in [(10, 2.228), (29, 2.045), (120, 1.980)] {
            assert!((critical_t_95(degrees_of_freedom) - expected).abs() < 0.001);
        }
        let mut random = RandomStream::new(1, "test");
        for n in [2, 4, 30] {
            let mut covers_true_mean = |_: &u32| {
                let [low, high] = Estimate::from_values(
                    &(0..n).map(|_| random.approx_normal()).collect::<Vec<_>>(),
                )
                .unwrap()
                .interval
                .unwrap();
                low <= 0.0 && 0.0 <= high
            };
            assert!((3750..3850).contains(&(0..4000).filter(&mut covers_true_mean).count()), "{n}");
        }
        assert_eq!(
            (Estimate::from_values(&[]), Estimate::from_values(&[2.0]).unwrap().interval),
            (None, None)
        );
    }
}
