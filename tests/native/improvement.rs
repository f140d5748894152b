//! Improvement trials for plants and orgots.

use crate::fixtures::create_meadow;
use orgot::{TrialOptions, World};
use serde_json::json;

fn create_trial_options(seed: u32) -> TrialOptions {
    TrialOptions { seed, ticks: Some(300) }
}

#[test]
fn trials_do_not_change_the_world_and_give_the_same_verdict_from_a_save() {
    let mut world = create_meadow(24, 40, json!({"leaves": 1}));
    world.step(100).unwrap();
    let (hash, copy) = (world.hash(), World::load(&world.save().unwrap()).unwrap());
    for species in ["hare", "Meadow grass"] {
        let verdict = world.improve(species, create_trial_options(5)).unwrap();
        assert_eq!(json!(verdict), json!(copy.improve(species, create_trial_options(5)).unwrap()));
        assert_eq!(
            verdict.entrants.iter().map(|entrant| entrant.told.len()).collect::<Vec<_>>(),
            [0, 2, 2, 2, 2, 2]
        );
        assert!(
            verdict
                .entrants
                .iter()
                .all(|entrant| entrant.score <= verdict.entrants[verdict.winner].score)
        );
        assert!(verdict.entrants[0].runs.iter().any(|&run| run != verdict.entrants[0].runs[0]));
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_species_with_no_members_and_a_trial_past_the_limit_are_rejected() {
    let world = create_meadow(16, 0, json!({}));
    let get_error_message = |species, ticks| {
        world.improve(species, TrialOptions { seed: 0, ticks }).unwrap_err().to_string()
    };
    assert_eq!(get_error_message("Hare", None), "no Hare is alive to be tried");
    assert!(get_error_message("Meadow grass", Some(1_000_000)).contains("to 100000 ticks"));
}
