//! Each lesson, on seeds that it was not tuned on.

use orgot::{Lesson, pool_trials};
use rayon::prelude::*;

/// Lessons were tuned on seeds below 100,000.
const FIRST_SEED: u32 = 1_000_001;

fn validate_lesson(name: &str) {
    let lesson = Lesson::from_built_in_name(name).unwrap();
    let (protocol, test) = (lesson.create_protocol().unwrap(), &lesson.test);
    let trials: Vec<_> = (0..100)
        .into_par_iter()
        .map(|index| test.run_trial(&protocol, FIRST_SEED + index * test.batch).unwrap())
        .collect();
    let pass_count = trials.iter().filter(|trial| test.is_passed_by(&trial.values)).count();
    let control_pass_count =
        trials.iter().filter(|trial| test.is_passed_by(&trial.values_in_control)).count();
    println!("{name}: shown in {pass_count} of 100, and in {control_pass_count} controls");
    for (arm, treatment) in protocol.treatments.iter().enumerate() {
        for (index, measure) in protocol.experiment.measures.iter().enumerate() {
            let sample = pool_trials(&trials, arm, index);
            let crossing = sample.summarise_crossing().map(|crossing| crossing.format_summary());
            let mean = sample
                .estimate_mean()
                .map(|estimate| format!("{:.4} in {} runs", estimate.mean, estimate.n));
            if let Some(description) = crossing.or(mean) {
                println!("  {} [{}]: {description}", measure.name, treatment.label);
            }
        }
    }
    assert!(pass_count >= 97 && control_pass_count <= 5);
}

macro_rules! lesson_tests {
    ($($name:ident),+) => {$(
        #[test]
        #[ignore = "long"]
        fn $name() {
            validate_lesson(stringify!($name));
        }
    )+};
}

lesson_tests!(
    growth,
    cycles,
    competition,
    cascade,
    pyramid,
    camouflage,
    drift,
    hardy_weinberg,
    speciation,
    foraging,
    crowding,
    vents
);
