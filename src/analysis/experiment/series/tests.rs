//! Tests of the fits, periods and lags, on synthetic series.

use std::f64::consts::TAU;

use super::{SampledSeries, Take};
use crate::base::random::RandomStream;

const TRIAL_COUNT: usize = 200;

fn reduce(take: Take, values: &[f64], against_values: &[f64]) -> Result<f64, &'static str> {
    let mut series = SampledSeries::new(take, values.len() as u32);
    values
        .iter()
        .zip(against_values)
        .for_each(|(&value, &other)| series.accumulate_tick(value, other));
    series.reduce()
}

fn tabulate(length: usize, function: impl FnMut(f64) -> f64) -> Vec<f64> {
    (0..length).map(|tick| tick as f64).map(function).collect()
}

fn evaluate_logistic(rate: f64, midpoint: f64, tick: f64) -> f64 {
    1.0 / (1.0 + libm::exp(rate * (midpoint - tick)))
}

/// Each value is `persistence` times the last plus noise: 0 is white noise, and 1 a random walk.
fn generate_noise(random: &mut RandomStream, length: usize, persistence: f64) -> Vec<f64> {
    let mut value = 0.0;
    tabulate(length, |_| {
        value = persistence * value + random.approx_normal();
        value
    })
}

const ACYCLIC_KINDS: [&str; 9] = [
    "white noise",
    "noise 0.7",
    "noise 0.9",
    "noise 0.98",
    "smoothed noise",
    "random walk",
    "trend",
    "logistic rise",
    "the same logistic rise",
];

fn generate_acyclic(random: &mut RandomStream, length: usize, kind: &str) -> Vec<f64> {
    let (rate, midpoint) = match kind {
        "logistic rise" => (8.0 + 50.0 * random.next_f64(), 0.15 + 0.55 * random.next_f64()),
        _ => (25.0, 0.5),
    };
    let persistence = match kind {
        "white noise" | "the same logistic rise" => 0.0,
        "noise 0.7" | "trend" => 0.7,
        "noise 0.98" => 0.98,
        "random walk" => 1.0,
        _ => 0.9,
    };
    let (noise, mut smoothed) = (generate_noise(random, length, persistence), 0.0);
    tabulate(length, |tick| {
        let (noise, time) = (noise[tick as usize], tick / length as f64);
        smoothed = 0.9 * smoothed + noise;
        match kind {
            "smoothed noise" => smoothed,
            "trend" => noise + 20.0 * time,
            _ if kind.ends_with("rise") => noise + 100.0 * evaluate_logistic(rate, midpoint, time),
            _ => noise,
        }
    })
}

#[test]
fn false_positive_rate_of_period_and_correlation_is_at_most_5_percent() {
    for (kind, length) in
        ACYCLIC_KINDS.iter().flat_map(|kind| [50, 200, 700, 3000].map(|length| (kind, length)))
    {
        let mut random = RandomStream::new(length as u32, kind);
        let mut counts = [0; 2];
        for _ in 0..TRIAL_COUNT {
            let [values, against_values] =
                [(); 2].map(|()| generate_acyclic(&mut random, length, kind));
            for (count, take) in counts.iter_mut().zip([Take::Period, Take::Correlation]) {
                *count += usize::from(reduce(take, &values, &against_values).is_ok());
            }
        }
        println!("{kind}, {length} ticks: {counts:?} of {TRIAL_COUNT}");
        assert!(
            counts.iter().all(|count| 20 * count <= TRIAL_COUNT),
            "{kind}, {length}: {counts:?}"
        );
    }
}

#[test]
fn a_noisy_cycle_on_a_trend_gives_its_period_and_lag() {
    let mut random = RandomStream::new(1, "test");
    for (period, delay) in [(400.0, 100.0), (400.0, -70.0), (37.0, 9.0), (600.0, 0.0)] {
        for _ in 0..20 {
            let [values, against_values] = [0.0, delay].map(|delay| {
                let noise = generate_noise(&mut random, 3000, 0.7);
                tabulate(3000, |tick| {
                    libm::sin((tick - delay) / period * TAU)
                        + 0.3 * noise[tick as usize]
                        + tick / 500.0
                })
            });
            let [found_period, lag, correlation] = [Take::Period, Take::Lag, Take::Correlation]
                .map(|take| reduce(take, &values, &against_values).unwrap());
            assert!((found_period / period - 1.0).abs() < 0.08, "{found_period} for {period}");
            assert!(
                (lag - delay).abs() < 0.06 * period && correlation > 0.65,
                "{lag} {correlation}"
            );
        }
    }
}

#[test]
fn a_pure_wave_gives_its_exact_period_and_lag() {
    for delay in [100.0, -70.0] {
        let [values, against_values] = [0.0, delay]
            .map(|delay| tabulate(4000, |tick| libm::sin((tick - delay) / 400.0 * TAU)));
        let [period, lag, correlation] = [Take::Period, Take::Lag, Take::Correlation]
            .map(|take| reduce(take, &values, &against_values).unwrap());
        assert!((period - 400.0).abs() <= 2.0 && (lag - delay).abs() <= 1.0, "{period} {lag}");
        assert!(correlation > 0.99);
    }
}

#[test]
fn an_acyclic_correlation_gives_its_lag_and_sign() {
    let mut random = RandomStream::new(2, "test");
    for (persistence, sign) in [(0.0, 1.0), (0.9, 1.0), (0.9, -1.0)] {
        for _ in 0..20 {
            let [source, noise] = [(); 2].map(|()| generate_noise(&mut random, 1012, persistence));
            let against_values: Vec<_> = source
                .iter()
                .zip(noise)
                .map(|(source, noise)| sign * source + 0.5 * noise)
                .collect();
            let [lag, correlation] = [Take::Lag, Take::Correlation]
                .map(|take| reduce(take, &source[12..], &against_values).unwrap());
            assert!(lag == 12.0 && sign * correlation > 0.75, "{lag} {correlation}");
        }
    }
}

#[test]
fn a_logistic_fit_recovers_its_parameters() {
    for (capacity, rate, midpoint) in
        [(500.0, 0.01, 600.0), (40.0, 0.006, 900.0), (9e3, 0.04, 200.0)]
    {
        let values = tabulate(2000, |tick| capacity * evaluate_logistic(rate, midpoint, tick));
        for (take, expected) in
            [(Take::Capacity, capacity), (Take::GrowthRate, rate), (Take::LogisticFit, 1.0)]
        {
            let found = reduce(take, &values, &values).unwrap();
            assert!((found / expected - 1.0).abs() < 0.005, "{take:?}: {found} for {expected}");
        }
    }
}

#[test]
fn capacity_needs_a_rise_and_a_plateau() {
    let get_capacity = |values: Vec<f64>| reduce(Take::Capacity, &values, &values);
    let unfinished = tabulate(700, |tick| evaluate_logistic(0.01, 600.0, tick));
    assert!(get_capacity(unfinished).unwrap_err().contains("levelled off"));
    for function in [|tick| tick, |tick| 9000.0 - tick, |tick| 2.0 + libm::sin(tick / 50.0)]
        as [fn(f64) -> f64; 3]
    {
        assert!(get_capacity(tabulate(2000, function)).is_err());
    }
    let mut random = RandomStream::new(3, "test");
    for persistence in [0.0, 0.9, 1.0] {
        let found = (0..40).filter(|_| {
            let noise = generate_noise(&mut random, 100, persistence);
            get_capacity(noise.iter().map(|value| value + 20.0).collect()).is_ok()
        });
        assert!(found.count() <= 2, "{persistence}");
    }
}

#[test]
fn a_constant_straight_or_short_series_gives_a_reason() {
    let (constant, line) = (vec![0.1; 500], tabulate(500, |tick| 0.1 * tick));
    for take in &Take::ALL[Take::Capacity as usize..] {
        assert_eq!(reduce(*take, &constant, &line), Err("it did not vary"));
        assert_eq!(reduce(*take, &line[..5], &line), Err("it had a value in too few ticks"));
    }
    assert!(reduce(Take::Lag, &line, &constant).unwrap_err().contains("against"));
    assert!(
        reduce(Take::Period, &line, &line).is_err() && reduce(Take::Lag, &line, &line).is_err()
    );
}

#[test]
fn a_long_run_keeps_a_bounded_series() {
    let mut series = SampledSeries::new(Take::Period, 1_000_000);
    (0..1_000_000).for_each(|tick| series.accumulate_tick(f64::from(tick % 50_000), 0.0));
    assert!(series.values.len() <= 1024 && (series.reduce().unwrap() - 50_000.0).abs() < 500.0);
}
