//! Scripted species in whole worlds.

use serde_json::{Value, json};

use super::fixtures::{apply_command, create_world, query_rows};
use super::invariants::assert_invariants;
use crate::analysis::census::{Query, View};
use crate::analysis::query::CensusQuery;
use crate::base::error::Result;
use crate::planet::catalogue::{SpeciesDesign, bots};
use crate::planet::commands::types::{Command, CommandTarget};
use crate::render::chart::render_svg;
use crate::render::inspect::{InspectionTarget, inspect_target};
use crate::script::check;
use crate::session::world::World;

/// A square of land with the catalogue species `plants`.
fn create_field(side_length: u32, plants: &[&str], settings: Value) -> World {
    let mut merged_settings = json!({"sea": 0, "ponds": 0.06});
    merged_settings.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    create_world(
        json!({"seed": 5, "width": side_length, "height": side_length, "catalogue": plants, "settings": merged_settings}),
    )
    .unwrap()
}

fn get_example_species(name: &str) -> SpeciesDesign {
    bots::load_example_species().into_iter().find(|design| design.name == name).unwrap()
}

fn release_species(world: &mut World, species: SpeciesDesign, founders: u32) {
    let near = Some([world.planet().grid().width / 2; 2]);
    world.command(Command::NewSpecies { species, parent: None, near, founders }).unwrap();
}

/// Sums the populations of the species `name` and its descendants.
fn count_lineage_population(world: &World, name: &str) -> u32 {
    let lineages = world.planet().lineages();
    let lineage = lineages.iter().filter(|(id, _)| {
        lineages.is_same_or_descendant(*id, lineages.require_by_name(name).unwrap())
    });
    lineage.map(|(id, _)| world.census().get_species_totals(id).population).sum()
}

fn edit_genome(world: &mut World, target: &CommandTarget, changes: Value) -> Result<()> {
    world.edit_genome(target.clone(), serde_json::from_value(changes).unwrap())
}

#[test]
fn an_alga_lives_on_light_and_multiplies_until_crowding_stops_it() {
    let text = get_example_species("Alga").genome["script"].as_str().unwrap().to_owned();
    let [high_capacity, low_capacity] = [100, 30].map(|capacity| {
        let mut world = create_field(24, &[], json!({"tile_capacity": capacity, "mutation": 0}));
        release_species(&mut world, bots::design_species_for_script("Alga.txt", &text).unwrap(), 3);
        let counts = [(); 4].map(|()| {
            world.step(1500).unwrap();
            count_lineage_population(&world, "Alga")
        });
        let web = query_rows(&world, json!({"view": "food_web"}));
        assert!(web.iter().all(|meal| meal["food"] == "light"), "{web:?}");
        assert!(counts[3] > 100 && counts[3].abs_diff(counts[2]) < counts[3] / 3, "{counts:?}");
        assert_invariants(&world);
        counts[3]
    });
    // Free tiles limit the first population, and light limits the second.
    assert!(low_capacity < high_capacity * 4 / 5, "{low_capacity} against {high_capacity}");
}

#[test]
fn repopulation_stops_once_others_hold_enough_chloroplasts_and_resumes_without_them() {
    let settings = json!({"repopulation": true, "repopulation_threshold": 60, "repopulation_batch": 1, "repopulation_cooldown": 20});
    let mut world = create_field(24, &[], settings);
    let weed = json!({"name": "Weed", "level": "plant", "genome": {"life_span": 100, "temperature_tolerance": 60, "moisture_tolerance": 1, "script": "start 0 .repro store"}});
    release_species(&mut world, serde_json::from_value(weed).unwrap(), 0);
    release_species(&mut world, get_example_species("Alga"), 3);
    let count_placed_during = |world: &mut World, ticks| {
        let get_placed_count = |world: &World| world.summarise_species()[0].placed;
        let before = get_placed_count(world);
        world.step(ticks).unwrap();
        get_placed_count(world) - before
    };
    assert!(count_placed_during(&mut world, 100) >= 4);
    world.step(2500).unwrap();
    assert_eq!(count_placed_during(&mut world, 1000), 0);
    apply_command(
        &mut world,
        json!({"paint": {"brush": "remove", "path": [[12, 12]], "radius": 30}}),
    );
    assert!(count_placed_during(&mut world, 100) >= 4);
}

#[test]
fn each_example_has_no_warnings_and_survives_and_breeds() {
    for design in bots::load_example_species() {
        let report = check::check_script(design.genome["script"].as_str().unwrap()).unwrap();
        assert!(report.warnings.is_empty() && report.ignored.is_empty());
        let (mut world, name) = (
            create_world(json!({"seed": 2, "width": 96, "height": 72})).unwrap(),
            design.name.clone(),
        );
        world.step(300).unwrap();
        world
            .command(Command::NewSpecies {
                species: design,
                parent: None,
                near: None,
                founders: 20,
            })
            .unwrap();
        world.step(2000).unwrap();
        let birth_count = world
            .census()
            .get_species_totals(world.planet().lineages().require_by_name(&name).unwrap())
            .turnover
            .births;
        assert!(
            count_lineage_population(&world, &name) > 0 && birth_count > 0,
            "{name}: {} alive, {birth_count} born",
            count_lineage_population(&world, &name)
        );
        assert_invariants(&world);
    }
}

#[test]
fn the_hunter_spares_its_kin_only_by_its_script() {
    let is_cannibal = |script: String| {
        let (mut world, mut hunter) =
            (create_field(16, &[], json!({"mutation": 0})), get_example_species("Scripted hunter"));
        hunter.genome["script"] = script.into();
        release_species(&mut world, hunter, 40);
        world.step(500).unwrap();
        assert!(
            !render_svg(&Query::from(View::FoodWeb).build_chart(&world).unwrap())
                .unwrap()
                .contains("NaN")
        );
        !query_rows(&world, json!({"view": "food_web"})).is_empty()
    };
    let script =
        get_example_species("Scripted hunter").genome["script"].as_str().unwrap().to_owned();
    assert!(is_cannibal(script.replace("*.refeye *.myeye !=", "")) && !is_cannibal(script));
}

#[test]
fn scripts_mutate_at_the_species_rate_and_unused_ones_are_removed() {
    let count_scripts = |rate: f64| {
        let (mut world, mut alga) = (create_field(20, &[], json!({})), get_example_species("Alga"));
        alga.genome.insert("mutation_rate".into(), rate.into());
        release_species(&mut world, alga, 10);
        world.step(4097).unwrap();
        let (planet, resumed) = (world.planet(), World::load(&world.save().unwrap()).unwrap());
        assert!(
            planet.scripts().as_slice().len() <= planet.orgots().len()
                && resumed.hash() == world.hash()
        );
        planet.scripts().as_slice().len()
    };
    assert!(count_scripts(0.0) == 1 && count_scripts(0.3) > 10);
}

#[test]
fn a_script_shows_its_current_chloroplasts_and_survives_export() {
    let (mut world, target) =
        (create_field(24, &["Meadow grass"], json!({})), CommandTarget::Orgot(1));
    release_species(&mut world, get_example_species("Basker"), 1);
    world.step(5).unwrap();
    let genome = world.genome(&target).unwrap();
    assert!(
        genome["script"]
            .as_str()
            .unwrap()
            .starts_with(&format!("'#chlr: {}\n' A grazer", genome["chloroplasts"]))
    );
    assert_ne!(genome["chloroplasts"], 0);

    let file = json!(world.export_species(&target).unwrap()).to_string();
    let founded = create_world(
        json!({"width": 48, "height": 48, "catalogue": ["Meadow grass"], "species": [SpeciesDesign::from_json(&file).unwrap()], "settings": {"sea": 0}}),
    );
    assert_eq!(
        founded.unwrap().genome(&CommandTarget::Species("Basker".into())).unwrap()["script"],
        genome["script"]
    );

    let hash_before = world.hash();
    let error =
        edit_genome(&mut world, &target, json!({"script": "'#chlr: 5\nstart", "chloroplasts": 6}))
            .unwrap_err();
    assert!(
        error.to_string().starts_with("chloroplasts is 6, but the script's '#chlr: line says 5")
    );
    assert!(
        edit_genome(&mut world, &target, json!({"script": 5})).is_err()
            && world.hash() == hash_before
    );
    edit_genome(&mut world, &target, json!({"script": ""})).unwrap();
    assert!(!world.genome(&target).unwrap().contains_key("script"));
}

#[test]
fn the_inspector_reports_which_genes_fired_and_what_they_stored_and_changes_nothing() {
    let script = "def Seen 60\ncond 1 2 > start 1 .up store else 7 .Seen store stop\n\ncond false start stop\nstart 50 .repro store -1 .shoot store 3 61 store";
    let mut world = create_field(16, &[], json!({}));
    release_species(
        &mut world,
        bots::design_species_for_script("Bot", &format!("{script} 0 .repro store")).unwrap(),
        1,
    );
    release_species(&mut world, get_example_species("Creeper"), 1);
    let hash_before = world.hash();
    let decision =
        json!(inspect_target(&world, &InspectionTarget::Orgot(1)).unwrap())["decision"].take();
    let fired = json!([
        {"gene": 1, "line": 3, "otherwise": true, "stores": [[".Seen", 7]]},
        {"gene": 3, "line": 6, "otherwise": false, "stores": [[".repro", 50], [".shoot", -1], ["cell 61", 3], [".repro", 0]]},
    ]);
    assert_eq!(decision["script"], json!({"genes": 3, "fired": fired}));
    assert_eq!(decision["explanation"]["why"], "Its script says to bite, which it cannot do now.");
    assert_eq!(decision["plan"][0]["taken"], true);

    let planet = world.planet();
    let creeper = planet.lineages().require_by_name("Creeper").unwrap();
    let (tile, _) = planet.collect_members(creeper)[0];
    let position = planet.grid().get_position(tile);
    assert_eq!(
        json!(inspect_target(&world, &InspectionTarget::Tile(position.into())).unwrap())["script"],
        json!({"genes": 1, "fired": []})
    );
    assert_eq!(world.hash(), hash_before);
}
