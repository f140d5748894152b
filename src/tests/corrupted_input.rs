//! Corrupted files are rejected, or give a simulation that runs and keeps its invariants.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::fixtures::{CorruptionTest, create_proptest_config, create_world};
use super::invariants::assert_invariants;
use super::links::{create_sample_link, replay_link};
use crate::analysis::census::{Query, View};
use crate::analysis::dish_census::{DishQuery, DishView};
use crate::analysis::query::CensusQuery;
use crate::dish::scenario::DishScenario;
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::catalogue::bots::load_example_species;
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::scenario::Scenario;
use crate::render::chart::render_svg;
use crate::render::microbes::build_microbe_report;
use crate::render::status::roster::build_world_roster;
use crate::session::dish::Dish;
use crate::session::link::encoding::{decode_link_payload, encode_link_payload};
use crate::session::origin::PLANET_MODEL;
use crate::session::save::container::Container;
use crate::session::world::World;

#[test]
fn a_corrupted_species_file_is_rejected_or_can_be_released() {
    let test = CorruptionTest {
        case_count: 600,
        max_removed_bytes: 5,
        inserted_pattern: "[-0-9a-z\"{}\\[\\],:.é]{0,3}",
        min_accepted_count: 15,
    };
    test.run(include_str!("../../tests/saves/species-format-1.json"), |text| {
        let Ok(species) = SpeciesDesign::from_json(text) else { return false };
        let scenario = json!({"width": 8, "height": 8, "catalogue": [], "settings": {"sea": 0}});
        let mut world = create_world(scenario).unwrap();
        world
            .command(Command::NewSpecies { species, parent: None, near: None, founders: 3 })
            .unwrap();
        world.step(3).unwrap();
        assert_invariants(&world);
        true
    });
}

#[test]
fn a_corrupted_scenario_is_rejected_or_creates_a_valid_world() {
    let test = CorruptionTest {
        case_count: 3000,
        max_removed_bytes: 5,
        inserted_pattern: "[-0-9a-z\"{}\\[\\],:.é]{0,3}",
        min_accepted_count: 3,
    };
    let scenario = json!({
        "width": 9, "height": 9, "settings": {"sea": 0.2, "founders": 2},
        "species": [{"name": "X", "level": "primary", "size": "tiny", "colour": "#102030", "genome": {"leaves": 1, "slot_1": {"avoid": "X"}}}],
        "commands": [{"tick": 1, "do": {"paint": {"brush": "lower", "path": [[1, 1], [7, 8]], "radius": 1}}}],
    });
    test.run(&scenario.to_string(), |text| match Scenario::from_json(text) {
        // A large world would only slow the test.
        Ok(scenario) if scenario.width * scenario.height >= 5000 => false,
        Ok(scenario) => {
            let Ok(mut world) = World::create(scenario) else { return false };
            world.step(3).unwrap();
            assert_invariants(&world);
            true
        }
        Err(error) => {
            assert!(error.to_string().contains("scenario"), "{error}");
            false
        }
    });
}

#[test]
fn a_link_with_a_valid_checksum_and_a_corrupted_payload_is_rejected_or_runs() {
    let test = CorruptionTest {
        case_count: 3000,
        max_removed_bytes: 3,
        inserted_pattern: "[-0-9a-z\"{}\\[\\],:]{0,1}",
        min_accepted_count: 3,
    };
    let payload =
        decode_link_payload(create_sample_link().rsplit('.').next().unwrap(), PLANET_MODEL.into())
            .unwrap();
    test.run(&payload, |text| {
        let link =
            format!("#world=1.{PLANET_MODEL}.{}", encode_link_payload(text, PLANET_MODEL.into()));
        let Ok(timeline) = replay_link(&link) else { return false };
        assert_invariants(timeline.run());
        true
    });
}

fn create_scripted_world() -> World {
    let scenario = r#"{"width": 24, "height": 20, "settings": {"founders": 2, "sunlight": 2}}"#;
    let mut world = World::create(Scenario::from_json(scenario).unwrap()).unwrap();
    for species in load_example_species().into_iter().take(2) {
        world
            .command(Command::NewSpecies { species, parent: None, near: None, founders: 9 })
            .unwrap();
    }
    world.step(200).unwrap();
    world.command(Command::DeepTime { epochs: 5 }).unwrap();
    world
}

#[test]
fn genes_and_settings_that_a_save_lacks_take_their_defaults() {
    let mut world = create_scripted_world();
    let id = world.planet().orgots().histories[0].id;
    world
        .edit_genome(
            CommandTarget::Orgot(id),
            serde_json::from_str(r#"{"roaming": 0.9, "turning": 0.8}"#).unwrap(),
        )
        .unwrap();
    let older_save =
        Container::open(&world.save().unwrap()).unwrap().rewrite_fields(|name, field| match name {
            "gene.roaming" => None,
            "settings" => Some(br#"{"night": 0.5}"#.into()),
            _ => Some(field),
        });
    let loaded = World::load(&older_save).unwrap();
    let (genome, settings) =
        (loaded.genome(&CommandTarget::Orgot(id)).unwrap(), build_world_roster(&loaded).settings);
    assert_eq!(
        [&genome["roaming"], &genome["turning"], &settings["night"], &settings["sunlight"]],
        [0.5, 0.8, 0.5, 1.0]
    );
}

#[derive(Clone, Copy, Debug)]
enum FieldDamage {
    SetByte(Index, u8),
    Truncate(Index),
    Drop,
}

fn arbitrary_damage() -> impl Strategy<Value = FieldDamage> {
    (any::<Index>(), any::<u8>(), 0..3).prop_map(|(offset, byte, kind)| match kind {
        0 => FieldDamage::SetByte(offset, byte),
        1 => FieldDamage::Truncate(offset),
        _ => FieldDamage::Drop,
    })
}

/// Returns `save` with one field damaged, and a valid checksum.
fn corrupt_save_field(save: &[u8], field_index: Index, damage: FieldDamage) -> Vec<u8> {
    let container = Container::open(save).unwrap();
    let mut field_count = 0;
    container.rewrite_fields(|_, _| {
        field_count += 1;
        None
    });
    let mut indices = 0..;
    container.rewrite_fields(|_, mut field| {
        let len = field.len();
        if indices.next() == Some(field_index.index(field_count)) && len > 0 {
            match damage {
                FieldDamage::SetByte(offset, byte) => field[offset.index(len)] = byte,
                FieldDamage::Truncate(offset) => field.truncate(offset.index(len)),
                FieldDamage::Drop => return None,
            }
        }
        Some(field)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..create_proptest_config(900) })]

    #[test]
    fn a_world_save_with_a_damaged_field_is_rejected_or_runs(field_index: Index, damage in arbitrary_damage()) {
        static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| create_scripted_world().save().unwrap());
        match World::load(&corrupt_save_field(&SAVE, field_index, damage)) {
            Ok(mut world) => {
                world.step(60).unwrap();
                build_microbe_report(&world);
                let populations: Vec<_> = world.summarise_species().iter().map(|species| species.population).collect();
                prop_assert_eq!(populations, world.planet().count_populations());
                for view in View::ALL {
                    render_svg(&Query { recent: matches!(damage, FieldDamage::SetByte(..)), ..view.into() }.build_chart(&world).unwrap()).unwrap();
                }
            }
            Err(error) => prop_assert!(error.to_string().contains("damaged") || error.to_string().contains("tiles"), "{}", error),
        }
    }

    #[test]
    fn a_dish_save_with_a_damaged_field_is_rejected_or_runs(field_index: Index, damage in arbitrary_damage()) {
        static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let mut dish = Dish::create(DishScenario { width: 12, height: 10, ..DishScenario::from_environment_name("wells").unwrap() }).unwrap();
            dish.step(4).unwrap();
            dish.save().unwrap()
        });
        match Dish::load(&corrupt_save_field(&SAVE, field_index, damage)) {
            Ok(mut dish) => {
                dish.step(50).unwrap();
                prop_assert_eq!(dish.summary(0.0).cells, dish.culture().iter_cells().count());
                DishView::ALL.into_iter().for_each(|view| _ = render_svg(&DishQuery::from(view).build_chart(&dish).unwrap()).unwrap());
            }
            Err(error) => prop_assert!(error.to_string().contains("damaged") || error.to_string().contains("tiles"), "{}", error),
        }
    }
}
