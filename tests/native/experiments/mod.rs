//! Experiments, their measures, their results files and lessons.

mod findings;
mod lessons;
mod measures;
mod protocol;
mod results_files;
mod spreadsheets;

use std::sync::LazyLock;

use crate::fixtures::{build_experiment, create_protocol};
use orgot::{Result, Results};

/// The results of `build_experiment()`. The runs are added in reverse, which must not matter.
pub static EXPECTED_CSV: LazyLock<String> = LazyLock::new(|| {
    let protocol = create_protocol(build_experiment()).unwrap();
    let mut results = Results::default();
    for run_index in (0..protocol.run_count()).rev() {
        let (treatment, seed) = protocol.get_treatment_and_seed(run_index);
        results.add_observations(protocol.run_replicate(treatment, seed)).unwrap();
    }
    results.csv()
});

/// Combines the texts of results files.
pub fn pool_files(files: &[&str]) -> Result<Results> {
    let mut results = Results::default();
    files.iter().try_for_each(|text| results.add_csv(text).map(drop)).map(|()| results)
}
