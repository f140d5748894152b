//! Invalid input gives an error that names the cause, and changes nothing.

use crate::fixtures::{
    assert_error_contains, create_proptest_config, create_small_world, create_world,
    find_most_populous_species, parse_command,
};
use orgot::{
    CellGenes, Dish, DishScenario, Experiment, Lesson, Result, Scenario, SpeciesDesign, World,
};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

#[test]
fn invalid_scenarios_are_rejected() {
    assert_error_contains(
        create_world(json!({"width": 10000, "height": 10000})),
        &["10000×10000", "2048×2048"],
    );
    assert_error_contains(create_world(json!({"width": 0})), &["at least 8"]);
    assert_error_contains(create_world(json!({"seed": -1})), &["seed", "4294967295"]);
    assert_error_contains(create_world(json!({"sed": 1})), &["sed", "seed"]);
    assert_error_contains(create_world(json!({"settings": {"night": 2}})), &["night", "0 to 1"]);
    assert_error_contains(
        create_world(json!({"settings": {"nite": 1}})),
        &["unknown setting \"nite\""],
    );
    assert_error_contains(create_world(json!({"catalogue": ["Dodo"]})), &["catalogue", "Dodo"]);
    assert_error_contains(
        create_world(json!({"species": [{"name": "X", "level": "boss"}]})),
        &["species[0].level", "primary"],
    );
    assert_error_contains(
        create_world(
            json!({"species": [{"name": "X", "level": "plant", "genome": {"walk": true}}]}),
        ),
        &["species[0]", "walk"],
    );
    assert_error_contains(
        create_world(json!({"commands": [{"tick": 9, "do": {"set": {"sea": 0.9}}}], "width": 8})),
        &["commands[0]", "sea"],
    );
    assert_error_contains(create_world(json!({"name": "X", "level": "plant"})), &["species file"]);
    assert_error_contains(create_world(json!({"format": 2, "moons": 1})), &["format 2", "newer"]);
    assert_error_contains(Scenario::from_json("{\n\"seed\": }"), &["not valid JSON", "line 2"]);
    assert_error_contains(Scenario::from_json(&" ".repeat((1 << 20) + 1)), &["1 MiB"]);
    assert_error_contains(Scenario::built_in("mars"), &["mars", "default"]);
}

#[test]
fn invalid_commands_are_rejected() {
    let mut world = create_small_world(1);
    let (save_before, name) =
        (world.save().unwrap(), find_most_populous_species(&world, "primary"));
    let edit =
        |changes: Value| json!({"edit_genome": {"target": {"species": name}, "changes": changes}});
    let cases: [(Value, &[&str]); 13] = [
        (edit(json!({"turning": 0.1, "roaming": 1.5})), &["roaming", "0 to 1", "1.5"]),
        (edit(json!({"litter": 2.5})), &["litter", "whole number from 1 to 6"]),
        (edit(json!({"roaming": "high"})), &["roaming", "\"high\""]),
        (edit(json!({"turn_type": "spiral"})), &["turn_type", "zigzag"]),
        (edit(json!({"slot_1": {"avoid": "Dodo"}})), &["slot_1", "Dodo"]),
        (edit(json!({"wings": 1})), &["unknown gene \"wings\""]),
        (json!({"edit_genome": {"target": {"orgot": 0}, "changes": {}}}), &["no living orgot"]),
        (json!({"edit_orgot": {"orgot": 1, "water": 5, "food": 1e6}}), &["food", "from 1 to"]),
        (json!({"paint": {"brush": "raise", "path": [[1, 1], [64, 1]]}}), &["[64, 1]", "64×48"]),
        (json!({"paint": {"brush": "add", "path": [[1, 1]]}}), &["\"of\""]),
        (json!({"disaster": {"kind": "meteor", "at": [1, 1], "radius": 101}}), &["limit of 100"]),
        (
            json!({"new_species": {"species": {"name": name.to_uppercase(), "level": "primary"}}}),
            &["already named"],
        ),
        (
            json!({"new_species": {"species": {"name": " ", "level": "primary"}}}),
            &["1 to 60 characters"],
        ),
    ];
    for (json, expected_fragments) in cases {
        assert_error_contains(world.command(parse_command(json)), expected_fragments);
    }
    assert_error_contains(world.step(u32::MAX), &["limit"]);
    assert!(world.save().unwrap() == save_before);
}

#[test]
fn invalid_saves_are_rejected() {
    let save = create_small_world(1).save().unwrap();
    let flip_bit =
        |offset: usize| [&save[..offset], &[save[offset] ^ 2], &save[offset + 1..]].concat();
    assert_error_contains(World::load(&save[..save.len() / 2]), &["cut short"]);
    assert_error_contains(World::load(&save[..7]), &["cut short"]);
    assert_error_contains(World::load(&flip_bit(100)), &["has been altered"]);
    assert_error_contains(
        World::load(&[&save[..6], &[0], &save[7..]].concat()),
        &["damaged", "no format"],
    );
    assert_error_contains(World::load(&flip_bit(7)), &["version 515", "newer"]);
    assert_error_contains(World::load(&vec![0; (512 << 20) + 1]), &["limit of 512 MiB"]);
    assert_error_contains(Dish::load(&save), &["save of a world, not of a dish"]);
    assert_error_contains(World::load(b"https://example.org/#world=1.2.AAAA"), &["it is a link"]);
    assert_error_contains(World::load(b""), &["empty"]);
    assert_error_contains(World::load(br#"{"name": "X", "level": "plant"}"#), &["species file"]);
}

#[test]
fn invalid_species_files_are_rejected() {
    let parse = SpeciesDesign::from_json;
    assert_error_contains(parse(r#"{"name": "X", "level": "pri"#), &["species file", "cut short"]);
    assert_error_contains(
        parse(r#"{"name": "X", "level"; "plant"}"#),
        &["not valid JSON", "column 22"],
    );
    assert_error_contains(
        parse(r#"{"name": "X", "level": "plant", "genome": {"size": 9}}"#),
        &["size", "0 to 1"],
    );
    assert_error_contains(parse(r#"{"seed": 1}"#), &["not a species file"]);
    assert_error_contains(parse(&" ".repeat((1 << 20) + 1)), &["limit of 1 MiB"]);
    assert_error_contains(
        parse(r#"{"format": 2, "name": "X", "level": "plant"}"#),
        &["format 2", "newer"],
    );
}

#[test]
fn a_scenario_may_have_a_bom_crlf_and_keys_in_any_case() {
    let canonical = r#"{"width": 32, "height": 24, "settings": {"dominant_coat": "light"}, "catalogue": ["Meadow grass"]}"#;
    let edited_text = "\u{feff}\r\n{\"Width\": 32.0,\r\n\r\n \"HEIGHT\": 24, \"Settings\": {\"Dominant coat\": \"Light\"}, \"catalogue\": [\" meadow GRASS\"]}\r\n";
    let hash_scenario = |text| World::create(Scenario::from_json(text).unwrap()).unwrap().hash();
    assert_eq!(hash_scenario(edited_text), hash_scenario(canonical));
    assert_error_contains(Scenario::from_json(r#"{"seed": 1, "Seed": 2}"#), &["seed", "twice"]);
    assert_error_contains(Scenario::from_json("{\n  // é\n}"), &["line 2", "\"// é\""]);
}

#[test]
fn names_that_differ_in_case_or_kind_of_space_are_equal() {
    let mut world = create_small_world(1);
    let release = |name| {
        parse_command(json!({"new_species": {"species": {"name": name, "level": "primary"}}}))
    };
    world.command(release("Lièvre\u{a0}roux")).unwrap();
    assert_error_contains(world.command(release("lièvre roux")), &["already named"]);
    assert_error_contains(world.command(release("Red\thare")), &["one line", "Red\\thare"]);
}

#[test]
fn every_file_type_checks_its_version_in_any_spelling() {
    type Reader = fn(&str) -> Result<()>;
    let read_scenario: Reader = |text| Scenario::from_json(text).map(drop);
    let read_dish: Reader = |text| Dish::create(DishScenario::from_json(text)?).map(drop);
    let read_experiment: Reader = |text| Experiment::from_json(text)?.into_protocol().map(drop);
    // `@` stands for the version's key and value.
    let cases: [(Reader, &str, &str); 11] = [
        (read_scenario, "format", "{@}"),
        (read_scenario, "format", r#"{"species": [{@, "name": "X", "level": "plant"}]}"#),
        (
            |text| SpeciesDesign::from_json(text).map(drop),
            "format",
            r#"{@, "name": "X", "level": "plant"}"#,
        ),
        (read_dish, "dish", r#"{@, "width": 8, "height": 8}"#),
        (read_dish, "format", r#"{"width": 8, "height": 8, "genomes": [{@, "receptors": []}]}"#),
        (
            read_dish,
            "format",
            r#"{"width": 8, "height": 8, "commands": [{"tick": 1, "do": {"edit_genome": {"target": {"strain": "Wild"}, "changes": {@}}}}]}"#,
        ),
        (|text| CellGenes::from_json(text).map(drop), "format", r#"{@, "receptors": []}"#),
        (read_experiment, "experiment", r#"{@, "measures": [{}]}"#),
        (read_experiment, "format", r#"{"scenario": {@}, "measures": [{}]}"#),
        (read_experiment, "lesson", "{@}"),
        (|text| Lesson::from_json(text).map(drop), "lesson", "{@}"),
    ];
    for (read, key, template) in cases {
        let read_with =
            |key: &str, value| read(&template.replace('@', &format!("\"{key}\": {value}")));
        for spelling in [key, &key.to_uppercase()] {
            for value in ["99", "99.0", "9.9e1"] {
                assert_error_contains(read_with(spelling, value), &["format 99", "newer"]);
            }
            for value in ["\"99\"", "1.5", "-1", "true"] {
                assert_error_contains(read_with(spelling, value), &["must be a whole number"]);
            }
        }
        if key != "lesson" {
            assert_eq!(read_with(key, "1.0"), Ok(()), "{template}");
        }
    }
    assert_error_contains(Lesson::resolve_json("#lesson=2.AAAA"), &["format 2", "newer"]);
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn a_save_that_is_truncated_or_has_a_bit_flipped_is_rejected(offset: Index, bit in 0..8u8) {
        let mut save = create_world(json!({"width": 8, "height": 8})).unwrap().save().unwrap();
        let offset = 1 + offset.index(save.len() - 1);
        assert_error_contains(World::load(&save[..offset]), &["cut short"]);
        save[offset] ^= 1 << bit;
        assert_error_contains(World::load(&save), &["save"]);
    }
}
