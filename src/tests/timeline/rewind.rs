//! Rewinding, and the futures that a command in the past creates.

use proptest::prelude::*;
use serde_json::json;

use crate::analysis::census::Query;
use crate::analysis::query::CensusQuery;
use crate::dish::scenario::DishScenario;
use crate::planet::catalogue::bots::load_example_species;
use crate::session::dish::Dish;
use crate::session::timeline::Timeline;
use crate::session::timeline::seek::SeekTarget;
use crate::session::world::World;
use crate::tests::fixtures::{
    build_night_command, create_proptest_config, create_small_world, create_world, parse_command,
};
use crate::tests::random_commands::build_random_command;

fn create_checkpointed_timeline(world: World, budget_bytes: usize) -> Timeline {
    let mut timeline = Timeline::with_budget(world, budget_bytes);
    timeline.enable_checkpoints();
    timeline
}

/// Saves the current world, with its census and commands, but no other future.
fn save_current_state(timeline: &Timeline) -> Vec<u8> {
    timeline.run().save().unwrap()
}

/// Seeks to `tick`, and returns how many ticks that replayed.
fn count_replayed_ticks(timeline: &mut Timeline, tick: u32) -> usize {
    timeline.begin_seek(SeekTarget::Tick(tick)).unwrap();
    std::iter::from_fn(|| timeline.advance_seek().unwrap()).count()
}

#[test]
fn seeking_restores_any_tick_exactly_and_stepping_repeats_the_same_future() {
    let (mut timeline, mut states) =
        (create_checkpointed_timeline(create_small_world(3), 128 << 20), Vec::new());
    let basker = load_example_species().remove(1);
    for tick in 0..=2400 {
        match tick {
            224 | 500 => timeline.command(build_night_command(f64::from(tick) / 1000.0)).unwrap(),
            600 => timeline
                .command(parse_command(json!({"new_species": {"species": basker}})))
                .unwrap(),
            900 => timeline
                .command(parse_command(
                    json!({"disaster": {"kind": "meteor", "at": [30, 20], "radius": 6}}),
                ))
                .unwrap(),
            _ => {}
        }
        if tick % 100 == 0 || (223..226).contains(&tick) {
            states.push((tick, save_current_state(&timeline)));
        }
        timeline.step(u32::from(tick < 2400)).unwrap();
    }
    for (tick, state) in states.iter().rev().chain(states.iter().step_by(5)) {
        timeline.seek_to(SeekTarget::Tick(*tick)).unwrap();
        assert!(save_current_state(&timeline) == *state, "tick {tick}");
    }
    timeline.seek_to(SeekTarget::Tick(100)).unwrap();
    timeline.step(2300).unwrap();
    assert!(
        save_current_state(&timeline) == states.last().unwrap().1
            && timeline.describe_extent().others.is_empty()
    );
    let error = timeline.seek_to(SeekTarget::Tick(2401)).unwrap_err();
    assert_eq!(error.to_string(), "2,401 has not been reached: the run ends at 2,400");
}

#[test]
fn checkpoints_stay_within_their_budget_and_are_sparser_with_age() {
    let world = create_world(
        json!({"width": 24, "height": 20, "settings": {"founders": 2, "plankton": 0}}),
    )
    .unwrap();
    let (budget, mut timeline) = (4_500_000, create_checkpointed_timeline(world, 4_500_000));
    for _ in 0..300 {
        timeline.step(100).unwrap();
        assert!(timeline.checkpoint_bytes() <= budget);
    }
    assert!(timeline.checkpoint_bytes() > budget * 3 / 4);
    let [recent_replay_ticks, old_replay_ticks] = [29_900, 6000].map(|tick| {
        (0..6).map(|index| count_replayed_ticks(&mut timeline, tick - 150 * index)).max().unwrap()
    });
    assert!(
        recent_replay_ticks < 2 * 224 && old_replay_ticks > 2 * recent_replay_ticks,
        "{recent_replay_ticks} {old_replay_ticks}"
    );
}

#[test]
fn a_world_too_large_for_checkpoints_rewinds_by_a_replay_that_can_be_cancelled() {
    let mut timeline = create_checkpointed_timeline(create_small_world(3), 1000);
    timeline.step(300).unwrap();
    let at_300 = save_current_state(&timeline);
    timeline.step(100).unwrap();
    let at_400 = save_current_state(&timeline);
    timeline.begin_seek(SeekTarget::Tick(300)).unwrap();
    let fractions: Vec<_> = (0..150).map(|_| timeline.advance_seek().unwrap().unwrap()).collect();
    assert!(fractions.is_sorted() && fractions[149] == 0.5);
    timeline.cancel_seek();
    assert!(save_current_state(&timeline) == at_400);
    assert_eq!((count_replayed_ticks(&mut timeline, 300), timeline.checkpoint_bytes()), (300, 0));
    assert!(save_current_state(&timeline) == at_300);
}

#[test]
fn a_command_in_the_past_keeps_the_old_future_also_in_a_save() {
    let mut timeline = create_checkpointed_timeline(create_small_world(3), 128 << 20);
    timeline.step(400).unwrap();
    timeline.command(build_night_command(0.1)).unwrap();
    timeline.step(200).unwrap();
    let old = save_current_state(&timeline);
    timeline.seek_to(SeekTarget::Tick(200)).unwrap();
    assert!(
        timeline.command(build_night_command(7.0)).is_err()
            && timeline.describe_extent().others.is_empty()
    );
    timeline.command(build_night_command(0.8)).unwrap();
    timeline.step(300).unwrap();
    let (new, times) = (save_current_state(&timeline), json!(timeline.describe_extent()));
    assert_eq!(
        times,
        json!({"earliest": 0, "end": 500, "future": 2, "others": [{"future": 1, "from": 200, "end": 600, "change": "change of law"}]})
    );

    let chart = Query::default().build_timeline_chart(&timeline).unwrap();
    let readout = chart.sample_readouts(1, (800.0, 400.0)).pop().unwrap();
    let first_species = World::load(&old).unwrap().summarise_species().remove(0);
    assert_eq!(
        (&*readout.heading, &readout.values[0]),
        ("Tick 600", &(first_species.name, format!("– ({})", first_species.population)))
    );

    for mut timeline in [Timeline::load(&timeline.save().unwrap()).unwrap(), timeline] {
        assert_eq!(json!(timeline.describe_extent()), times);
        for (future, state) in [(1, &old), (2, &new), (1, &old)] {
            timeline.seek_to(SeekTarget::Future(future)).unwrap();
            assert!(save_current_state(&timeline) == *state);
        }
        timeline.drop_future(2).unwrap();
        assert!(timeline.seek_to(SeekTarget::Future(2)).is_err());
    }
}

#[test]
fn a_save_rewinds_to_tick_0_unless_it_is_from_another_model() {
    let mut world = create_small_world(3);
    let initial_hash = world.hash();
    world.step(50).unwrap();
    let mut loaded: Timeline = Timeline::load(&world.save().unwrap()).unwrap();
    loaded.seek_to(SeekTarget::Tick(0)).unwrap();
    assert_eq!(loaded.run().hash(), initial_hash);

    let mut older = create_checkpointed_timeline(
        World::load(include_bytes!("../../../tests/saves/format-1.orgot")).unwrap(),
        128 << 20,
    );
    let (tick, state) = (older.run().tick(), save_current_state(&older));
    older.step(200).unwrap();
    assert_eq!(older.describe_extent().earliest, tick);
    assert!(
        older
            .seek_to(SeekTarget::Tick(tick - 1))
            .unwrap_err()
            .to_string()
            .contains("another release")
    );
    older.seek_to(SeekTarget::Tick(tick)).unwrap();
    assert!(save_current_state(&older) == state);
}

#[test]
fn a_dish_rewinds_to_an_identical_save() {
    let mut timeline = Timeline::new(
        Dish::create(DishScenario {
            width: 24,
            height: 24,
            ..DishScenario::from_environment_name("wells").unwrap()
        })
        .unwrap(),
    );
    timeline.enable_checkpoints();
    timeline.step(360).unwrap();
    let state = timeline.run().save().unwrap();
    timeline.step(200).unwrap();
    timeline.seek_to(SeekTarget::Tick(360)).unwrap();
    assert!(timeline.run().save().unwrap() == state && timeline.run().culture().population > 0);
}

proptest! {
    #![proptest_config(create_proptest_config(12))]

    #[test]
    fn after_any_timeline_actions_a_world_equals_the_replay_of_its_scenario(
        actions in prop::collection::vec((0..8u8, any::<u16>(), any::<[u16; 8]>()), 1..24),
        budget in prop::sample::select(vec![0, 700_000, 128 << 20]),
    ) {
        let scenario = json!({"width": 20, "height": 16, "settings": {"founders": 2, "sunlight": 2}});
        let mut timeline = create_checkpointed_timeline(create_world(scenario).unwrap(), budget);
        for (kind, number, entropy) in actions {
            let (number, times) = (u32::from(number), timeline.describe_extent());
            match kind {
                0 | 1 => timeline.step(number % 400).unwrap(),
                2 | 3 => _ = timeline.command(build_random_command(timeline.run(), entropy)),
                4 => _ = timeline.seek_to(SeekTarget::Tick(number % (times.end + 1))).unwrap(),
                5 => _ = timeline.seek_to([SeekTarget::Undo, SeekTarget::Redo][number as usize % 2]).unwrap(),
                6 => _ = times.others.first().map(|other| timeline.seek_to(SeekTarget::Future(other.future)).unwrap()),
                _ => timeline = Timeline::load(&timeline.save().unwrap()).unwrap(),
            }
            let mut replayed = World::create(timeline.run().scenario()).unwrap();
            replayed.step(timeline.run().tick()).unwrap();
            prop_assert_eq!(replayed.hash(), timeline.run().hash());
            prop_assert!(timeline.run().skipped_commands().is_empty());
        }
    }
}
