//! Random dishes under random commands conserve mass, replay and undo.

use proptest::prelude::*;
use serde_json::json;

use super::arbitrary_dish_scenario;
use crate::base::parameters::ParameterKind;
use crate::dish::genome::{CELL_TRAITS, CellTrait};
use crate::dish::names::ACTIONS;
use crate::session::dish::Dish;
use crate::session::timeline::Timeline;
use crate::tests::fixtures::{create_dish, create_proptest_config, export_all_dish_tables};
use crate::tests::invariants::assert_dish_invariants;
use crate::tests::random_commands::build_random_dish_command;

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn mass_balances_exactly_in_every_turn_and_commands_replay_and_survive_a_save(
        scenario in arbitrary_dish_scenario(), actions in prop::collection::vec((any::<[u16; 6]>(), 0..25u32), 16),
    ) {
        let mut dish = Dish::create(scenario).unwrap();
        let mut reloaded = dish.clone();
        for (entropy, tick_count) in actions {
            let (command, hash_before) = (build_random_dish_command(&dish, entropy), dish.hash());
            if dish.command(command.clone()).is_err() {
                prop_assert_eq!(dish.hash(), hash_before, "refused: {:?}", command);
            }
            _ = reloaded.command(command);
            reloaded = Dish::load(&reloaded.save().unwrap()).unwrap();
            reloaded.step(tick_count).unwrap();
            for _ in 0..tick_count {
                assert_dish_invariants(&dish);
                dish.step(1).unwrap();
            }
        }
        let mut replay = create_dish(json!(dish.scenario())).unwrap();
        replay.step(dish.tick()).unwrap();
        for other in [replay, reloaded] {
            prop_assert_eq!((other.hash(), export_all_dish_tables(&other)), (dish.hash(), export_all_dish_tables(&dish)));
        }
    }

    #[test]
    fn undo_and_redo_revisit_each_state(scenario in arbitrary_dish_scenario(), actions in prop::collection::vec((any::<[u16; 6]>(), 0..9u32), 6)) {
        let (mut timeline, mut hashes) = (Timeline::with_budget(Dish::create(scenario).unwrap(), 0), Vec::new());
        for (entropy, tick_count) in actions {
            let hash_before = timeline.run().hash();
            if timeline.command(build_random_dish_command(timeline.run(), entropy)).is_ok() {
                hashes.push((hash_before, timeline.run().hash()));
            }
            timeline.step(tick_count).unwrap();
        }
        prop_assert!(hashes.iter().rev().all(|(hash_before, _)| timeline.undo().unwrap() && timeline.run().hash() == *hash_before));
        prop_assert!(hashes.iter().all(|(_, hash_after)| timeline.redo().unwrap() && timeline.run().hash() == *hash_after));
    }
}

#[test]
fn with_every_gene_at_its_minimum_or_its_maximum_a_dish_balances_and_stays_finite() {
    // The five stats share 10 points, so each case gives 5 to two of them.
    for (is_max, maximised_stats) in (0..5).map(|index| (index % 2 == 0, [index, (index + 1) % 5]))
    {
        let mut genes = json!({"name": "Extreme"});
        for (row, spec) in CELL_TRAITS.iter().enumerate() {
            genes[spec.name] = match spec.kind {
                ParameterKind::Choice { options } => {
                    options[if is_max { 7 - row } else { row }].into()
                }
                _ if spec.group == "Stats" => (5 * u32::from(
                    maximised_stats.contains(&(row - CellTrait::BreedCost as usize)),
                ))
                .into(),
                ParameterKind::Integer { min, max } => if is_max { max } else { min }.into(),
                _ => unreachable!(),
            };
        }
        let (threshold, weight) = if is_max { (100, 4) } else { (0, -4) };
        let receptor = |action| json!({"action": action, "test": if is_max { "below" } else { "at_least" }, "threshold": threshold, "weight": weight});
        genes["receptors"] = ACTIONS[..32].iter().map(receptor).collect();
        let mut dish = create_dish(json!({"width": 24, "height": 24, "genomes": [genes]})).unwrap();
        for _ in 0..60 {
            dish.step(1).unwrap();
            assert_dish_invariants(&dish);
        }
        assert!(
            export_all_dish_tables(&dish)
                .iter()
                .all(|csv| !csv.contains("NaN") && !csv.contains("inf"))
        );
    }
}
