//! The variants and verdicts of improvement trials.

use serde_json::json;

use super::fixtures::{create_meadow, create_small_world};
use crate::planet::commands::types::CommandTarget;
use crate::session::improvement::trials::TrialOptions;
use crate::session::world::World;

fn create_trial_options(seed: u32) -> TrialOptions {
    TrialOptions { seed, ticks: Some(300) }
}

#[test]
fn a_real_gain_is_judged_clear_and_identical_variants_are_judged_chance() {
    let world = create_meadow(24, 40, json!({"leaves": 0.1}));
    let mut trials = world.plan_trials("Hare", create_trial_options(1)).unwrap();
    let judge = |world: &World, trials: &_| {
        let runs: Vec<_> =
            (0..24).map(|run_index| world.run_trial(trials, run_index).unwrap()).collect();
        world.judge_trials(trials, &runs).unwrap()
    };
    trials.contest.0.fill(Default::default());
    let unchanged = judge(&create_meadow(24, 40, json!({"leaves": 1})), &trials);
    assert!(
        unchanged.winner > 0
            && !unchanged.is_clear
            && unchanged.sentence.contains("no larger than chance")
    );
    trials.contest.0[4].insert("leaves".into(), 1.into());
    let improved = judge(&world, &trials);
    assert_eq!(
        (improved.winner, improved.is_clear, &improved.entrants[4].told[..]),
        (4, true, &["Leaves: 0.1 → 1".to_owned()][..])
    );
}

#[test]
fn every_variant_is_a_valid_edit() {
    let world = create_small_world(1);
    for (seed, species) in (0..).zip(world.summarise_species().iter().cycle().take(120)) {
        for changes in
            world.plan_trials(&species.name, create_trial_options(seed)).unwrap().contest.0
        {
            world
                .clone()
                .edit_genome(CommandTarget::Species(species.name.clone()), changes)
                .unwrap();
        }
    }
}
