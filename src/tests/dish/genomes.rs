//! Gene files, the starter genomes and dishes sampled from a planet.

use std::collections::BTreeSet;

use serde_json::json;

use crate::dish::genes::STARTERS;
use crate::dish::scenario::{CellTarget, DishScenario};
use crate::planet::biomes::Biome;
use crate::render::dish::build_dish_roster;
use crate::render::microbes::build_microbe_report;
use crate::session::dish::Dish;
use crate::tests::fixtures::{create_dish, create_world};
use crate::tests::random_commands::parse_dish_command;

#[test]
fn an_exported_gene_file_founds_the_same_genome_in_any_letter_case() {
    let mut dish = create_dish(json!({"width": 40, "height": 40})).unwrap();
    dish.step(60).unwrap();
    let genes = dish.genome(None).unwrap();
    let text = format!(
        "\u{feff}{}\r\n\r\n",
        serde_json::to_string_pretty(&genes).unwrap().to_uppercase().replace('\n', "\r\n")
    );
    let copy = Dish::create(DishScenario::from_json(&text).unwrap()).unwrap();
    let (name, genome) = genes.to_named_genome().unwrap();
    assert!(
        copy.culture().population == 2000
            && copy.culture().iter_cells().all(|(_, _, cell_genome)| *cell_genome == genome)
    );
    assert!(
        dish.culture().iter_cells().any(|(_, _, cell_genome)| *cell_genome == genome)
            && copy.genome(Some(&CellTarget::Strain(name))).is_ok()
    );
}

#[test]
fn each_starter_survives_in_its_environment_with_a_distinct_strategy() {
    let mut strategies = BTreeSet::new();
    for (name, settings) in [
        ("Colony", json!({"layout": "far_springs", "spring_rate": 200})),
        ("Loner", json!({"springs": 200})),
        ("Splitter", json!({})),
        ("Sun eater", json!({"springs": 0, "light": 0.25})),
        ("Well dweller", json!({"layout": "wells", "springs": 200, "spring_rate": 1000})),
    ] {
        let mut dish = create_dish(
            json!({"width": 48, "height": 48, "settings": settings, "genomes": [name]}),
        )
        .unwrap();
        dish.command(parse_dish_command(json!({"set": {"mutation": 0}})).unwrap()).unwrap();
        dish.step(600).unwrap();
        let culture = dish.culture();
        let holds_for_majority = |predicate: &dyn Fn(usize) -> bool| {
            2 * culture.iter_cells().filter(|&(tile, ..)| predicate(tile)).count()
                > culture.population
        };
        assert!(culture.population > 50, "{name} has {}", culture.population);
        let (_, _, first_genome) = culture.iter_cells().next().unwrap();
        strategies.insert((
            first_genome.diet_mask(),
            holds_for_majority(&|tile| culture.find_linked_sides(tile).has_any()),
            holds_for_majority(&|tile| culture.cells[tile].open_routes != 0),
        ));
    }
    assert_eq!(strategies.len(), STARTERS.len());
}

#[test]
fn the_microscope_takes_its_light_and_springs_from_the_tiles_patch() {
    let mut world =
        create_world(json!({"seed": 3, "width": 128, "height": 96, "settings": {"sea": 0.6}}))
            .unwrap();
    world.step(300).unwrap();
    let (hash_before, patches) = (world.hash(), build_microbe_report(&world).patches);
    let [(vent_light, vent_springs), (abyss_light, abyss_springs), (shallows_light, _)] =
        [Biome::Vents, Biome::Abyss, Biome::Shallows].map(|biome| {
            let patch = patches.iter().find(|patch| patch.biome == biome).unwrap();
            let mut dish = Dish::create(world.sample_tile_as_dish(patch.place).unwrap()).unwrap();
            dish.step(500).unwrap();
            assert!(
                dish.summary(0.0).cells > 100 && build_dish_roster(&dish).name == patch.name,
                "{biome:?}"
            );
            let sulphide_count = dish
                .culture()
                .medium
                .springs
                .iter()
                .filter(|spring| spring.chemicals & 0x0f == 0)
                .count();
            (build_dish_roster(&dish).settings["light"].as_f64().unwrap(), sulphide_count)
        });
    assert!(vent_light == 0.0 && abyss_light == 0.0 && shallows_light > 0.0);
    assert!(vent_springs > abyss_springs + 10);
    assert_eq!(world.hash(), hash_before);
}
