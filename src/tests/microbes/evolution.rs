//! Auto-evo rounds, deep time and the microbes' family tree.

use std::collections::BTreeSet;

use serde_json::json;

use super::{create_sea_world, run_deep_time};
use crate::analysis::census::{Query, View};
use crate::analysis::query::CensusQuery;
use crate::base::limits::MAX_EXTINCT_MICROBES;
use crate::planet::biomes::Biome;
use crate::planet::commands::types::Command;
use crate::planet::name_generator::generate_microbe_name;
use crate::render::chart::render_svg;
use crate::render::microbes::{build_microbe_report, build_round_report};
use crate::session::timeline::Timeline;
use crate::session::world::World;
use crate::tests::fixtures::{apply_command, create_small_world, export_all_tables};
use crate::tests::invariants::assert_invariants;

#[test]
fn a_round_keeps_the_best_of_six_designs_and_a_split_creates_a_daughter() {
    let (mut world, mut split_count) = (create_sea_world(4), 0);
    for _ in 0..30 {
        let before = build_microbe_report(&world).species;
        run_deep_time(&mut world, 1);
        let after = build_microbe_report(&world).species;
        for (old, new) in before.iter().zip(&after).filter(|(_, new)| new.extinction.is_none()) {
            let round = build_round_report(&world, &new.name).unwrap().unwrap();
            let (entrants, best_score) =
                (&round.entrants, round.entrants.iter().map(|entrant| entrant.score).max());
            assert_eq!(
                (entrants.len(), entrants[0].cell, entrants[round.winner].cell),
                (6, old.cell, new.cell)
            );
            assert!(
                Some(entrants[round.winner].score) == best_score
                    && entrants[1..].iter().all(|variant| !variant.told.is_empty())
            );
            for entrant in entrants {
                if let Some(daughter) =
                    after.iter().find(|species| Some(&species.name) == entrant.became.as_ref())
                {
                    assert_eq!(
                        (daughter.cell, daughter.parent.as_ref()),
                        (entrant.cell, Some(&new.name))
                    );
                    split_count += 1;
                }
            }
        }
    }
    assert!(split_count > 5);
}

#[test]
fn prolonged_deep_time_is_one_command_and_changes_only_the_microbes() {
    let mut single_command = create_small_world(5);
    single_command.step(300).unwrap();
    let (start, mut stepped) = (single_command.clone(), Timeline::new(single_command.clone()));
    run_deep_time(&mut single_command, 50);
    assert!(stepped.prolong_deep_time(1).is_err());
    stepped.command(Command::DeepTime { epochs: 1 }).unwrap();
    (0..7).for_each(|_| stepped.prolong_deep_time(7).unwrap());
    assert_eq!(
        (stepped.run().hash(), stepped.run().scenario()),
        (single_command.hash(), single_command.scenario())
    );
    assert!(export_all_tables(stepped.run()) == export_all_tables(&single_command));
    assert_eq!(
        (single_command.tick(), json!(single_command.summarise_species())),
        (300, json!(start.summarise_species()))
    );
    assert_invariants(&single_command);
    assert!(stepped.undo().unwrap() && stepped.run().hash() == start.hash());
    assert!(stepped.redo().unwrap() && stepped.run().hash() == single_command.hash());
    stepped.step(1).unwrap();
    assert!(stepped.prolong_deep_time(1).is_err());
}

#[test]
fn the_census_limits_extinct_species_and_keeps_one_tree_of_distinct_names() {
    let mut world = create_sea_world(7);
    run_deep_time(&mut world, 6000);
    let species = build_microbe_report(&world).species;
    let extinct_count = species.iter().filter(|species| species.extinction.is_some()).count();
    assert!(
        world.planet().microbes().last_id as usize > species.len()
            && extinct_count <= MAX_EXTINCT_MICROBES
    );
    let names = BTreeSet::from_iter(species.iter().map(|species| &species.name));
    assert!(
        names.len() == species.len()
            && species[1..]
                .iter()
                .all(|daughter| names.contains(daughter.parent.as_ref().unwrap()))
    );
    let generated_names = BTreeSet::from_iter((1..20_000).map(|id| generate_microbe_name(7, id)));
    assert_eq!(generated_names.len(), 19_999);
    assert!(
        export_all_tables(&World::load(&world.save().unwrap()).unwrap())
            == export_all_tables(&world)
    );
}

#[test]
fn a_released_microbe_that_dies_out_stays_in_the_tree() {
    let mut world = create_sea_world(7);
    let patches = build_microbe_report(&world).patches;
    let abyss = patches.iter().find(|patch| patch.biome == Biome::Abyss).unwrap().number as u32;
    let other_patch = if abyss == 1 { 2 } else { 1 };
    let release = json!({"name": "Doomed", "cell": {"chloroplasts": 2}, "patch": abyss});
    apply_command(&mut world, json!({ "release_microbe": release }));
    // The second run is long enough for the census to drop short-lived species.
    for epochs in [1, 6000] {
        run_deep_time(&mut world, epochs);
        world = World::load(&world.save().unwrap()).unwrap();
        let species = build_microbe_report(&world).species;
        assert_eq!(
            species.iter().find(|species| species.name == "Doomed").unwrap().extinction,
            Some(1)
        );
        for (patch, is_expected) in [(None, true), (Some(abyss), true), (Some(other_patch), false)]
        {
            let query = Query { patch, ..View::MicrobeTree.into() };
            assert_eq!(world.table(&query).unwrap().csv().contains("Doomed"), is_expected);
            assert_eq!(
                render_svg(&query.build_chart(&world).unwrap()).unwrap().contains("Doomed †"),
                is_expected
            );
        }
    }
    assert!(
        world.planet().microbes().last_id as usize > build_microbe_report(&world).species.len()
    );
}
