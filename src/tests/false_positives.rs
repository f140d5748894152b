//! How often the period and correlation measures find a result in runs that have none. This is one
//! of the long checks of `make validate`.

use rayon::prelude::*;

use crate::analysis::experiment::series::{SampledSeries, Take};
use crate::analysis::lesson::Lesson;
use crate::planet::census::group::SpeciesGroup;
use crate::planet::species::TrophicLevel;
use crate::session::world::World;

const TICK_COUNT: u32 = 6000;

/// The population of a level in each tick of one of a lesson's treatments.
fn record_level_populations(lesson: &str, treatment: &str, level: &str, seed: u32) -> Vec<f64> {
    let protocol = Lesson::from_built_in_name(lesson).unwrap().create_protocol().unwrap();
    let scenario =
        protocol.create_scenario(protocol.find_treatment_index(treatment).unwrap(), seed);
    let group = SpeciesGroup::Level(TrophicLevel::parse(level).unwrap());
    let mut world = World::create(scenario).unwrap();
    let step = |_| {
        world.step(1).unwrap();
        f64::from(world.census().sum_group_population(group, world.planet()))
    };
    (0..TICK_COUNT).map(step).collect()
}

#[test]
#[ignore = "long"]
fn false_positives() {
    for (lesson, treatment) in
        [("cycles", "no stoats"), ("growth", "few founders"), ("drift", "large jar")]
    {
        let mut runs: Vec<_> = (6001..=6100)
            .into_par_iter()
            .map(|seed| record_level_populations(lesson, treatment, "primary", seed))
            .collect();
        // Beetles live for a fixed time, so all jars keep their founders' rhythm, in step with each
        // other. That is a real correlation; only what each jar adds to it is independent.
        if lesson == "drift" {
            for tick in 0..TICK_COUNT as usize {
                let shared_mean = runs.iter().map(|run| run[tick]).sum::<f64>() / runs.len() as f64;
                runs.iter_mut().for_each(|run| run[tick] -= shared_mean);
            }
        }
        for ticks in [0..1500, 0..6000, 500..6000] {
            // Each run is compared with that of the next seed, which cannot affect it.
            let counts = [Take::Period, Take::Correlation].map(|take| {
                let has_value = |&index: &usize| {
                    let mut series = SampledSeries::new(take, ticks.len() as u32);
                    let other = &runs[(index + 1) % runs.len()];
                    ticks
                        .clone()
                        .for_each(|tick| series.accumulate_tick(runs[index][tick], other[tick]));
                    series.reduce().is_ok()
                };
                (0..runs.len()).filter(has_value).count()
            });
            println!(
                "{lesson}, {treatment}, ticks {ticks:?}: {} periods and {} links in 100",
                counts[0], counts[1]
            );
            assert!(counts.iter().all(|&count| count <= 5));
        }
    }
}
