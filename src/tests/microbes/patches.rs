//! The map of patches, their supplies and their populations.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use super::{create_sea_world, get_microbe_population, run_deep_time};
use crate::microbes::design::MicrobeDesign;
use crate::microbes::patch_function::{PatchConditions, RefinementSet, compute_patch_outcome};
use crate::planet::biomes::Biome;
use crate::planet::events::DeathCause;
use crate::planet::microbes::patch_map::MIN_HOST_TILE_COUNT;
use crate::render::microbes::{PatchReport, build_microbe_report, predict_microbe_populations};
use crate::session::world::World;
use crate::tests::fixtures::{
    apply_command, create_proptest_config, create_small_world, create_world, query_rows,
};
use crate::tests::invariants::assert_invariants;

fn get_patch_index(world: &World, tile: usize) -> usize {
    world.planet().microbes().patch_map.patch_by_region
        [world.planet().terrain().region_by_tile[tile] as usize] as usize
}

proptest! {
    #![proptest_config(create_proptest_config(24))]

    #[test]
    fn patches_cover_the_map_and_only_vents_are_below_the_minimum_size(seed: u32, width in 8..120u32, height in 8..90u32) {
        let world = create_world(json!({"seed": seed, "width": width, "height": height, "catalogue": []})).unwrap();
        let (planet, patches) = (world.planet(), &world.planet().microbes().patch_map.patches);
        let (mut tile_counts, mut neighbour_sets) = (vec![0; patches.len()], vec![BTreeSet::new(); patches.len()]);
        for tile in planet.grid().iter_tiles() {
            let patch_index = get_patch_index(&world, tile);
            tile_counts[patch_index] += 1;
            let neighbours = planet.grid().get_neighbours(tile).into_iter().filter(|&neighbour| planet.terrain().is_on_map(neighbour));
            neighbour_sets[patch_index].extend(neighbours.map(|neighbour| get_patch_index(&world, neighbour) as u32).filter(|&neighbour| neighbour as usize != patch_index));
        }
        let max_region_size = planet.terrain().regions.iter().map(|region| region.tile_count).max().unwrap();
        for (index, patch) in patches.iter().enumerate() {
            prop_assert_eq!((patch.tile_count, &BTreeSet::from_iter(patch.neighbours.clone())), (tile_counts[index], &neighbour_sets[index]));
            prop_assert!(patch.tile_count >= MIN_HOST_TILE_COUNT.min(max_region_size) || patch.biome == Biome::Vents);
            prop_assert_eq!(get_patch_index(&world, planet.resolve_position(patch.position).unwrap()), index);
        }
    }

    #[test]
    fn the_predicted_populations_are_those_of_the_next_epoch(
        seed in 0..1000u32, epochs in 0..60u32, counts in prop::array::uniform7(prop_oneof![Just(0), 0..5u32]),
        best_temperature in -10..80i32, patch: Index, is_everywhere: bool, species_limit in 1..7,
    ) {
        let (mut world, cell) = (create_small_world(seed), MicrobeDesign::new(counts, best_temperature.into()));
        world.step(300).unwrap();
        run_deep_time(&mut world, epochs);
        apply_command(&mut world, json!({"set": {"microbe_species": species_limit, "sunlight": 1.5}}));
        let (hash_before, mut predicted) = (world.hash(), predict_microbe_populations(&world, cell).unwrap());
        prop_assert_eq!(world.hash(), hash_before);
        let target_patch = (!is_everywhere).then(|| patch.index(predicted.len()));
        apply_command(&mut world, json!({"release_microbe": {"name": "Mine", "cell": cell, "patch": target_patch.map(|index| index + 1)}}));
        run_deep_time(&mut world, 1);
        (0..predicted.len()).filter(|&index| target_patch.is_some_and(|target_patch| target_patch != index)).for_each(|index| predicted[index] = 0);
        prop_assert_eq!(Vec::from_iter((0..predicted.len()).map(|index| get_microbe_population(&world, index, "Mine"))), predicted);
    }
}

#[test]
fn without_debris_the_prediction_also_holds_for_an_epoch_of_ticks() {
    let (mut world, cell) =
        (create_sea_world(1), MicrobeDesign { pili: 2, ..MicrobeDesign::default() });
    run_deep_time(&mut world, 20);
    let predicted = predict_microbe_populations(&world, cell).unwrap();
    apply_command(&mut world, json!({"release_microbe": {"name": "Mine", "cell": cell}}));
    world.step(257).unwrap();
    assert!(predicted.iter().any(|&population| population > 1000));
    assert_eq!(
        Vec::from_iter(
            (0..predicted.len()).map(|index| get_microbe_population(&world, index, "Mine"))
        ),
        predicted
    );
}

#[test]
fn the_report_and_the_tables_match_the_patch_function() {
    let mut world = create_small_world(2);
    world.step(300).unwrap();
    run_deep_time(&mut world, 40);
    let (report, mut populations_by_mode) = (build_microbe_report(&world), BTreeMap::new());
    let species = |name: &str| report.species.iter().find(|species| species.name == name).unwrap();
    for patch in &report.patches {
        let PatchReport {
            sunlight, hydrogen, debris, previous_leftover, oxygen, temperature, ..
        } = *patch;
        let cells: Vec<_> =
            patch.residents.iter().map(|resident| species(&resident.species).cell).collect();
        let outcome = compute_patch_outcome(
            &PatchConditions { sunlight, hydrogen, debris, previous_leftover, oxygen, temperature },
            &cells,
            RefinementSet::ALL,
        );
        let table = query_rows(&world, json!({"view": "microbe_energy", "patch": patch.number}));
        assert!(
            table.len() == cells.len() && (cells.len() == 5 || patch.tiles < MIN_HOST_TILE_COUNT)
        );
        for (index, (row, resident)) in table.iter().zip(&patch.residents).enumerate() {
            assert_eq!(
                [&row["population"], &json!(resident.population)],
                [outcome.populations[index] as u32; 2]
            );
            assert!(
                (row["won_from_pool"].as_f64().unwrap() - outcome.incomes[index].won_from_pool)
                    .abs()
                    < 1e-5
            );
            *populations_by_mode.entry(resident.way.name()).or_insert(0) += resident.population;
        }
    }
    for row in query_rows(&world, json!({"view": "microbe_history"}))
        .iter()
        .filter(|row| row["epoch"] == 41)
    {
        assert_eq!(
            row["population"],
            populations_by_mode.get(row["way"].as_str().unwrap()).copied().unwrap_or(0)
        );
    }
    for row in query_rows(&world, json!({"view": "microbe_tree"})) {
        let populations = (0..report.patches.len())
            .map(|index| get_microbe_population(&world, index, row["species"].as_str().unwrap()));
        assert_eq!(row["population"], populations.sum::<u32>());
        assert_eq!(row["population"] == 0, row["extinction"].is_number());
    }
}

#[test]
fn debris_comes_from_decomposition_and_sinks_to_deeper_water() {
    let mut world =
        create_world(json!({"seed": 3, "width": 96, "height": 72, "settings": {"founders": 2}}))
            .unwrap();
    world.step(256).unwrap();
    let (before, decomposed) =
        (world.planet().microbes().clone(), world.planet().debris().iter().sum::<i64>());
    world.step(1).unwrap();
    let microbes = world.planet().microbes();
    let supplied: i64 =
        microbes.communities.iter().map(|community| community.supply.total_debris()).sum();
    assert!(decomposed > 0 && supplied == decomposed + before.sum_stored_energy());
    for (community, patch) in microbes.communities.iter().zip(&microbes.patch_map.patches) {
        match patch.biome {
            Biome::Abyss | Biome::Vents => {
                assert!(community.supply.imported_debris > 0 && community.supply.sunlight == 0)
            }
            Biome::OpenSea | Biome::Shallows => {
                assert!(community.supply.local_debris <= community.decomposed_energy)
            }
            _ => assert_eq!(
                (community.supply.imported_debris, community.supply.local_debris),
                (0, community.decomposed_energy)
            ),
        }
    }
    assert!(microbes.patch_map.patches.iter().any(|patch| patch.biome == Biome::Abyss));

    let mut barren = create_sea_world(3);
    barren.step(600).unwrap();
    assert!(
        barren
            .planet()
            .microbes()
            .communities
            .iter()
            .all(|community| community.decomposed_energy == 0)
    );
}

#[test]
fn removing_the_microbes_starves_the_filter_feeders() {
    let run_filter_feeders = |removes_microbes: bool| {
        let mut world = create_world(json!({"width": 64, "height": 48, "catalogue": ["Silver sifter"], "settings": {"sea": 0.7}})).unwrap();
        world.step(600).unwrap();
        let before = world.summarise_species().remove(0);
        if removes_microbes {
            apply_command(&mut world, json!({"remove_microbes": {}}));
        }
        world.step(1000).unwrap();
        assert_invariants(&world);
        let after = world.summarise_species().remove(0);
        (
            before.population,
            after.population,
            after.deaths[&DeathCause::Starvation] - before.deaths[&DeathCause::Starvation],
        )
    };
    let ((before, after, starved_count), (_, control_population, _)) =
        (run_filter_feeders(true), run_filter_feeders(false));
    assert!(
        after == 0 && 2 * starved_count > u64::from(before) && 2 * control_population > before,
        "{before} {starved_count} {control_population}"
    );
}

#[test]
fn after_a_terrain_edit_a_patch_inherits_from_the_one_it_overlaps_most() {
    let mut old = create_sea_world(6);
    run_deep_time(&mut old, 40);
    let mut new = old.clone();
    apply_command(
        &mut new,
        json!({"paint": {"brush": "raise", "path": [[5, 10], [90, 60]], "radius": 12}}),
    );
    let (before, after) = (build_microbe_report(&old).patches, build_microbe_report(&new).patches);
    assert_ne!(old.planet().microbes().patch_map, new.planet().microbes().patch_map);
    let mut overlaps = vec![vec![0; before.len()]; after.len()];
    new.planet()
        .grid()
        .iter_tiles()
        .for_each(|tile| overlaps[get_patch_index(&new, tile)][get_patch_index(&old, tile)] += 1);
    let list_residents = |patch: &PatchReport| {
        Vec::from_iter(patch.residents.iter().map(|resident| resident.species.clone()))
    };
    for (patch, overlap) in after.iter().zip(overlaps) {
        let mut largest_overlaps =
            before.iter().zip(&overlap).filter(|&(_, count)| Some(count) == overlap.iter().max());
        assert!(
            largest_overlaps
                .any(|(old_patch, _)| list_residents(old_patch) == list_residents(patch))
        );
    }
    assert_invariants(&new);
}
