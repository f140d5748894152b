//! The effects of brushes, disasters and edits.

use std::collections::BTreeSet;

use serde_json::json;

use super::fixtures::{apply_command, create_world, parse_command};
use super::invariants::assert_invariants;
use crate::planet::biomes::Biome;
use crate::planet::commands::types::CommandTarget;
use crate::planet::events::DeathCause;
use crate::planet::tiles::flag;
use crate::session::timeline::Timeline;
use crate::session::world::World;

const CENTRE: [u32; 2] = [32, 24];

/// A 64×48 world with no sea.
fn create_land_world() -> World {
    create_world(
        json!({"width": 64, "height": 48, "settings": {"sea": 0, "founders": 2, "warmth": 0}}),
    )
    .unwrap()
}

fn paint_centre(world: &mut World, brush: &str, radius: u32) {
    apply_command(world, json!({"paint": {"brush": brush, "path": [CENTRE], "radius": radius}}));
}

fn get_centre_tile(world: &World) -> usize {
    world.planet().resolve_position(CENTRE).unwrap()
}

struct DeathCounts {
    plants: u64,
    animals: u64,
}

fn count_deaths(world: &World, cause: DeathCause) -> DeathCounts {
    let sum_deaths = |is_plant: bool| {
        world
            .summarise_species()
            .iter()
            .filter(|species| (species.level.name() == "plant") == is_plant)
            .map(|species| species.deaths[&cause])
            .sum()
    };
    DeathCounts { plants: sum_deaths(true), animals: sum_deaths(false) }
}

#[test]
fn each_disaster_kills_with_its_own_cause_and_keeps_the_invariants() {
    let cases = [
        ("fire", DeathCause::Fire, true, true),
        ("drought", DeathCause::Drought, true, false),
        ("flood", DeathCause::Drowned, true, true),
        ("cold_snap", DeathCause::Cold, true, true),
        ("plague", DeathCause::Plague, false, true),
        ("meteor", DeathCause::Meteor, true, true),
    ];
    for (kind, cause, kills_plants, kills_animals) in cases {
        let mut world = create_land_world();
        apply_command(&mut world, json!({"disaster": {"kind": kind, "at": CENTRE, "radius": 16}}));
        for _ in 0..70 {
            assert_invariants(&world);
            world.step(10).unwrap();
        }
        let DeathCounts { plants, animals } = count_deaths(&world, cause);
        assert_eq!((plants > 0, animals > 0), (kills_plants, kills_animals), "{kind}");
        assert!(
            world.planet().tiles().weather.iter().all(|&weather| weather == 0),
            "{kind} should have passed"
        );
    }
}

#[test]
fn a_drought_removes_fresh_water_until_it_ends() {
    let mut world = create_land_world();
    paint_centre(&mut world, "water", 0);
    apply_command(&mut world, json!({"disaster": {"kind": "drought", "at": CENTRE, "radius": 40}}));
    world.step(599).unwrap();
    assert!(
        !world.planet().tiles().has_any_flag(get_centre_tile(&world), flag::FRESH_WATER)
            && count_deaths(&world, DeathCause::Thirst).animals > 0
    );
    world.step(2).unwrap();
    assert!(world.planet().tiles().has_any_flag(get_centre_tile(&world), flag::FRESH_WATER));
}

#[test]
fn fire_spreads_far_through_dry_plants_and_hardly_through_wet_ones() {
    let count_burnt_plants = |has_drought: bool| {
        let mut world = create_land_world();
        apply_command(
            &mut world,
            json!({"paint": {"brush": "clear", "path": [CENTRE], "radius": 40}}),
        );
        if has_drought {
            apply_command(
                &mut world,
                json!({"disaster": {"kind": "drought", "at": CENTRE, "radius": 40}}),
            );
        }
        let forest_tiles = world
            .planet()
            .grid()
            .iter_tiles()
            .filter(|&tile| world.planet().terrain().biome_by_tile[tile] == Biome::Forest);
        let forest_tiles: Vec<_> = forest_tiles.collect();
        let position = world.planet().grid().get_position(forest_tiles[forest_tiles.len() / 2]);
        apply_command(
            &mut world,
            json!({"disaster": {"kind": "fire", "at": position, "radius": 1}}),
        );
        world.step(300).unwrap();
        count_deaths(&world, DeathCause::Fire).plants
    };
    let (wet, dry) = (count_burnt_plants(false), count_burnt_plants(true));
    assert!(wet > 0 && dry > 5 * wet, "{wet} and {dry}");
}

#[test]
fn biomes_are_reclassified_after_a_terrain_edit() {
    let mut world = create_land_world();
    let get_biome = |world: &World| world.planet().terrain().biome_by_tile[get_centre_tile(world)];
    (0..9).for_each(|_| paint_centre(&mut world, "cold", 2));
    assert_eq!(get_biome(&world), Biome::Ice);
    paint_centre(&mut world, "water", 0);
    assert_eq!(get_biome(&world), Biome::Pond);
    while world.planet().terrain().ground[get_centre_tile(&world)].elevation >= 0 {
        paint_centre(&mut world, "lower", 2);
    }
    assert_eq!(get_biome(&world), Biome::Shallows);
    paint_centre(&mut world, "raise", 2);
    (0..13).for_each(|_| paint_centre(&mut world, "heat", 2));
    assert!(matches!(get_biome(&world), Biome::Rainforest | Biome::Desert));
    assert_invariants(&world);
}

#[test]
fn water_drowns_orgots_and_the_remove_brush_records_its_deaths() {
    let mut world = create_land_world();
    paint_centre(&mut world, "water", 9);
    world.step(15).unwrap();
    assert!(count_deaths(&world, DeathCause::Drowned).animals > 0);
    let orgot_count = world.planet().orgots().len() as u64;
    paint_centre(&mut world, "remove", 100);
    assert_eq!(
        (
            count_deaths(&world, DeathCause::Removed).animals,
            world.planet().count_populations().iter().sum::<u32>()
        ),
        (orgot_count, 0)
    );
    assert_invariants(&world);
}

#[test]
fn a_barrier_stroke_between_distant_points_has_no_gap() {
    for path in [[[5, 0], [58, 47]], [[30, 0], [30, 47]], [[0, 3], [63, 40]]] {
        let mut world = create_land_world();
        apply_command(&mut world, json!({"paint": {"brush": "barrier", "path": path}}));
        let (planet, grid) = (world.planet(), world.planet().grid());
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![grid.get_tile_index(0, 47)]);
        while let Some(tile) = frontier.pop() {
            if planet.tiles().has_any_flag(tile, flag::LAND | flag::WATER) && reached.insert(tile) {
                frontier.extend(grid.get_neighbours(tile));
            }
        }
        assert!(reached.len() > 500 && !reached.contains(&grid.get_tile_index(63, 0)), "{path:?}");
    }
}

#[test]
fn a_clone_has_the_genes_of_its_original_and_an_edit_changes_only_its_target() {
    let mut world = create_land_world();
    let (first_id, last_id) =
        (world.planet().orgots().histories[0].id, world.planet().orgots().last_id);
    world
        .edit_genome(
            CommandTarget::Orgot(first_id),
            serde_json::from_str(r#"{"turning": 0.2, "size": 0.9}"#).unwrap(),
        )
        .unwrap();
    paint_centre(&mut world, "barrier", 0);
    paint_centre(&mut world, "clear", 0);
    apply_command(
        &mut world,
        json!({"paint": {"brush": "add", "of": {"orgot": first_id}, "path": [CENTRE]}}),
    );
    let get_genome = |id| world.genome(&CommandTarget::Orgot(id)).unwrap();
    assert_eq!(get_genome(last_id + 1), get_genome(first_id));
    assert!(get_genome(first_id)["turning"] == 0.2 && get_genome(first_id + 1)["turning"] != 0.2);
    assert_invariants(&world);
}

#[test]
fn an_amended_stroke_is_one_command_and_equals_the_complete_stroke() {
    let build_stroke = |path: &[[u32; 2]]| {
        parse_command(json!({"paint": {"brush": "lower", "path": path, "radius": 2}}))
    };
    let (path, start) = ([[5, 5], [20, 9], [40, 30]], create_land_world());
    let (mut amended, mut complete) = (Timeline::new(start.clone()), start.clone());
    amended.command(build_stroke(&path[..1])).unwrap();
    (2..=3).for_each(|point_count| amended.amend(build_stroke(&path[..point_count])).unwrap());
    complete.command(build_stroke(&path)).unwrap();
    assert_eq!(
        (amended.run().hash(), amended.run().scenario()),
        (complete.hash(), complete.scenario())
    );
    assert!(
        amended.undo().unwrap()
            && amended.run().hash() == start.hash()
            && amended.peek_undo().is_none()
    );
}
