//! Random worlds under random commands conserve energy, replay and undo.

use proptest::prelude::*;
use serde_json::json;

use super::fixtures::{
    create_proptest_config, create_small_world, create_world, export_all_tables,
};
use super::invariants::assert_invariants;
use super::random_commands::{build_random_command, interpolate_parameter};
use crate::planet::commands::types::CommandTarget;
use crate::planet::presets::PLANET_PRESETS;
use crate::planet::scenario::Scenario;
use crate::render::inspect::{InspectionTarget, inspect_target};
use crate::session::timeline::Timeline;
use crate::session::world::World;

fn arbitrary_scenario() -> impl Strategy<Value = Scenario> {
    (any::<u32>(), 8..48u32, 8..40u32, 0..5usize).prop_map(|(seed, width, height, preset_index)| {
        let mut scenario = Scenario::built_in(PLANET_PRESETS[preset_index].name).unwrap();
        scenario.settings.insert("founders".into(), 2.into());
        Scenario { seed, width, height, ..scenario }
    })
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn populations_and_energy_balance_in_every_tick(scenario in arbitrary_scenario()) {
        let mut world = World::create(scenario).unwrap();
        for _ in 0..500 {
            assert_invariants(&world);
            world.step(1).unwrap();
        }
    }

    #[test]
    fn random_commands_balance_replay_and_survive_a_save(
        scenario in arbitrary_scenario(),
        actions in prop::collection::vec((any::<[u16; 8]>(), 0..40u32), 30),
    ) {
        let mut world = World::create(scenario).unwrap();
        let mut reloaded = world.clone();
        for (entropy, tick_count) in actions {
            let (command, hash_before) = (build_random_command(&world, entropy), world.hash());
            if world.command(command.clone()).is_err() {
                prop_assert_eq!(world.hash(), hash_before, "refused: {:?}", command);
            }
            _ = reloaded.command(command);
            reloaded = World::load(&reloaded.save().unwrap()).unwrap();
            reloaded.step(tick_count).unwrap();
            for _ in 0..tick_count {
                assert_invariants(&world);
                world.step(1).unwrap();
            }
        }
        prop_assert_eq!(reloaded.hash(), world.hash());
        let mut replay = create_world(json!(world.scenario())).unwrap();
        replay.step(world.tick()).unwrap();
        prop_assert_eq!(replay.hash(), world.hash());
        for other in [replay, reloaded] {
            prop_assert_eq!(export_all_tables(&other), export_all_tables(&world));
        }
    }

    #[test]
    fn undo_and_redo_revisit_each_state_with_any_checkpoint_budget(
        scenario in arbitrary_scenario(),
        actions in prop::collection::vec((any::<[u16; 8]>(), 0..12u32), 10),
        budget in prop_oneof![Just(0), Just(1usize << 30)],
    ) {
        let mut timeline = Timeline::with_budget(World::create(scenario).unwrap(), budget);
        let mut hashes = Vec::new();
        for (entropy, tick_count) in actions {
            let hash_before = timeline.run().hash();
            if timeline.command(build_random_command(timeline.run(), entropy)).is_ok() {
                hashes.push((hash_before, timeline.run().hash()));
            }
            timeline.step(tick_count).unwrap();
        }
        for (hash_before, _) in hashes.iter().rev() {
            prop_assert!(timeline.undo().unwrap() && timeline.run().hash() == *hash_before);
        }
        prop_assert!(!timeline.undo().unwrap());
        for (_, hash_after) in &hashes {
            prop_assert!(timeline.redo().unwrap() && timeline.run().hash() == *hash_after);
        }
        prop_assert!(!timeline.redo().unwrap());
    }
}

#[test]
fn with_every_gene_at_its_minimum_or_its_maximum_every_number_stays_finite() {
    for fraction in [0.0, 1.0] {
        let mut world = create_small_world(1);
        for species in world.summarise_species() {
            let genes = species.level.gene_table().iter().map(|spec| {
                (spec.name.to_string(), interpolate_parameter(spec, fraction, &species.name))
            });
            world
                .edit_genome(CommandTarget::Species(species.name.clone()), genes.collect())
                .unwrap();
        }
        for _ in 0..60 {
            world.step(5).unwrap();
            assert_invariants(&world);
            let target = world
                .planet()
                .orgots()
                .histories
                .iter()
                .next()
                .map(|history| InspectionTarget::Orgot(history.id));
            let report =
                target.map(|subject| format!("{:?}", inspect_target(&world, &subject).unwrap()));
            let debug_text = format!("{:?} {report:?}", world.summary(0.0));
            assert!(!debug_text.contains("NaN") && !debug_text.contains(": inf"), "{debug_text}");
        }
    }
}
