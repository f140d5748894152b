//! Progress bars, and the thread pool and time estimate of a batch of runs.

use std::num::NonZero;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use orgot::{DurationEstimate, Error, Protocol, Result};
use rayon::ThreadPool;

/// A batch that is estimated to take at least this long prints its estimate before it starts.
const WARNING_THRESHOLD_SECONDS: f64 = 60.0;

/// Calls `work` with a progress bar of `total` steps, and returns its result and the seconds that
/// it took. The bar is hidden unless standard error is a terminal.
pub fn run_timed_with_progress<T>(
    total: u32,
    unit: &str,
    work: impl FnOnce(&ProgressBar) -> Result<T>,
) -> Result<(T, f64)> {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).map_err(Error::io)?;
    let bar = ProgressBar::new(total.into()).with_style(style);
    let start = Instant::now();
    let result = work(&bar)?;
    let seconds = start.elapsed().as_secs_f64();
    bar.finish_and_clear();
    Ok((result, seconds))
}

/// A pool of `thread_count` threads, or of one for each core.
pub fn create_thread_pool(thread_count: Option<NonZero<usize>>) -> Result<ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count.map_or(0, NonZero::get))
        .build()
        .map_err(Error::io)
}

/// Estimates how long `run_count` runs of `protocol` will take on `pool`.
pub fn estimate_duration(
    protocol: &Protocol,
    run_count: u64,
    pool: &ThreadPool,
) -> DurationEstimate {
    let core_count = std::thread::available_parallelism().map_or(1, NonZero::get);
    let start = Instant::now();
    let clock = || start.elapsed().as_secs_f64();
    protocol.estimate_duration(run_count, pool.current_num_threads().min(core_count), &clock)
}

/// Prints the estimated duration to standard error, if it is long.
pub fn estimate_and_warn_if_slow(protocol: &Protocol, run_count: u64, pool: &ThreadPool) {
    let estimate = estimate_duration(protocol, run_count, pool);
    if estimate.seconds >= WARNING_THRESHOLD_SECONDS {
        eprintln!("{estimate}");
    }
}
