//! The inspector's sentence agrees with the gauges and neighbours that are shown beside it.

mod evidence;

use std::collections::{BTreeMap, BTreeSet};

use self::evidence::Evidence;
use serde_json::json;

use super::fixtures::{apply_command, create_world, parse_command};
use crate::planet::catalogue::load_built_in_catalogue;
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::orgots::master_plan::BehaviourRule;
use crate::render::inspect::{InspectionTarget, inspect_target};
use crate::session::world::World;

const STEP_COUNT: usize = 1000;

/// A coast that holds every catalogue animal, and a giant that no hunter attacks. Also returns a
/// stroke for each species that adds more of it. Mutation is off, so each orgot has its species'
/// genes.
fn create_world_with_all_animals() -> (World, Vec<Command>) {
    let settings = json!({"mutation": 0, "founders": 2, "land_scale": 20});
    let mut world =
        create_world(json!({"seed": 3, "width": 48, "height": 40, "settings": settings})).unwrap();
    let giant = json!({"name": "Giant", "level": "primary", "genome": {"leaves": 1, "size": 1, "weapons": 1}});
    let mut restock_commands = Vec::new();
    for design in load_built_in_catalogue().iter().map(|design| json!(design)).chain([giant]) {
        let name = design["name"].as_str().unwrap();
        if design["level"] == "plant" {
            continue;
        } else if world.planet().lineages().find_by_name(name).is_none() {
            apply_command(&mut world, json!({"new_species": {"species": design}}));
        }
        let row = 2 + 2 * restock_commands.len();
        let path = [[0, row], [47, row + 8]];
        restock_commands.push(parse_command(
            json!({"paint": {"brush": "add", "of": {"species": name}, "path": path}}),
        ));
    }
    (world, restock_commands)
}

fn find_member_ids(world: &World, species: &str) -> Vec<u64> {
    let (orgots, id) =
        (world.planet().orgots(), world.planet().lineages().require_by_name(species).unwrap());
    let members =
        orgots.states.iter().zip(orgots.histories.iter()).filter(|(state, _)| state.species == id);
    members.map(|(_, history)| history.id).collect()
}

#[test]
fn over_1000_steps_of_each_catalogue_animal_the_sentence_matches_the_report() {
    let (start, restock_commands) = create_world_with_all_animals();
    let get_genes =
        |name: String| (name.clone(), start.genome(&CommandTarget::Species(name)).unwrap());
    let genes_by_species: BTreeMap<_, _> =
        start.summarise_species().into_iter().map(|species| get_genes(species.name)).collect();
    let mut seen_claims = BTreeSet::new();
    for design in
        load_built_in_catalogue().into_iter().filter(|design| design.level.name() != "plant")
    {
        let (mut world, species, mut step_count) = (start.clone(), &design.name, 0);
        for round in 0.. {
            if round % 10 == 0 || find_member_ids(&world, species).is_empty() {
                // A stroke is refused if its tiles are all taken.
                restock_commands.iter().for_each(|stroke| _ = world.command(stroke.clone()));
            }
            let members = find_member_ids(&world, species);
            let id = members[round * 7 % members.len()];
            // Hunger, thirst and wounds in every combination reach the rare sentences.
            let report = json!(inspect_target(&world, &InspectionTarget::Orgot(id)).unwrap());
            let mut vitals = json!({"orgot": id});
            for (need, period) in [("food", 1), ("water", 3), ("health", 9)] {
                let fraction = [0.5, 0.95, 0.12][round / period % 3];
                vitals[need] = json!(fraction * report[need]["max"].as_f64().unwrap());
            }
            _ = world.command(parse_command(json!({ "edit_orgot": vitals })));
            world.watch_orgot(id);
            for _ in 0..5 {
                world.step(1).unwrap();
                let report = json!(inspect_target(&world, &InspectionTarget::Orgot(id)).unwrap());
                if report["kind"] == "dead" {
                    break;
                }
                let decision = &report["decision"];
                let [action, reason] =
                    ["what", "why"].map(|part| decision["explanation"][part].as_str().unwrap());
                let text = format!("{action}. {reason}");
                let own_genes = &genes_by_species[species];
                let evidence =
                    Evidence { decision, own_genes, genes_by_species: &genes_by_species };
                for (claim, is_true) in evidence.evaluate_claims(&text, species) {
                    if text.contains(claim) {
                        assert!(is_true, "{species}: \"{claim}\" is false in {decision:#}");
                        seen_claims.insert(claim);
                    }
                }
                if text.contains("to attack") {
                    assert_eq!(
                        decision["plan"][BehaviourRule::Eat as usize]["answer"],
                        "passed up"
                    );
                }
                let is_foraging = decision["plan"][BehaviourRule::Forage as usize]["taken"] == true;
                if is_foraging && evidence.is_below("food", "action") {
                    assert!(text.contains("hungry") || text.contains("too parched"), "{text}");
                }
                step_count += 1;
            }
            if step_count >= STEP_COUNT {
                break;
            }
        }
    }
    let expected_claims = [
        "food that it can reach",
        "no food in reach",
        "too badly hurt",
        "too strong",
        "cannot climb to",
        "cannot reach",
        "cannot climb the",
        "to offer",
        "plankton is too thin",
        "is not fresh",
        "too parched",
        "too near starving",
        "too hurt to roam",
        "No slot tells it",
    ];
    let missing: Vec<_> =
        expected_claims.iter().filter(|claim| !seen_claims.contains(*claim)).collect();
    assert!(missing.is_empty(), "these claims never appeared: {missing:?}");
}

#[test]
fn a_meal_is_shown_with_the_hunger_that_caused_it() {
    let mut world =
        create_world(json!({"width": 8, "height": 8, "catalogue": [], "settings": {"sea": 0}}))
            .unwrap();
    for json in [
        json!({"new_species": {"species": {"name": "Hare", "level": "primary"}, "founders": 1}}),
        json!({"paint": {"brush": "ultra_food", "path": [[4, 4]], "radius": 8}}),
        json!({"edit_orgot": {"orgot": 1, "food": 50}}),
    ] {
        apply_command(&mut world, json);
    }
    world.watch_orgot(1);
    world.step(1).unwrap();
    let report = json!(inspect_target(&world, &InspectionTarget::Orgot(1)).unwrap());
    assert_eq!(report["decision"]["explanation"]["what"], "Eating Ultra-Food");
    assert_eq!(report["food"]["value"], 100.0);
    let food_at_decision = report["decision"]["needs"]["food"]["value"].as_f64().unwrap();
    assert!((49.0..50.0).contains(&food_at_decision), "{food_at_decision}");
}

#[test]
fn a_design_has_the_level_of_its_main_diet() {
    let mut world =
        create_world(json!({"width": 8, "height": 8, "catalogue": [], "settings": {"sea": 0}}))
            .unwrap();
    let fox = json!({"name": "Fox", "level": "secondary", "genome": {"meat": 1}});
    apply_command(&mut world, json!({"new_species": {"species": fox}}));
    let target = CommandTarget::Species("Fox".into());
    for (changes, expected_level) in [
        (json!({"leaves": 1}), "secondary"),
        (json!({"meat": 0.5}), "primary"),
        (json!({"leaves": 0, "meat": 0}), "primary"),
        (json!({"detritus": 0.3}), "detritivore"),
    ] {
        world.edit_genome(target.clone(), serde_json::from_value(changes).unwrap()).unwrap();
        assert_eq!(world.export_species(&target).unwrap().level.name(), expected_level);
        assert_eq!(world.summarise_species()[0].level.name(), expected_level);
    }
    let report = json!(inspect_target(&world, &InspectionTarget::Species("Fox".into())).unwrap());
    let role = report["facts"][0][1].as_str().unwrap();
    assert_eq!(role, "recycler (detritivore)");
}

#[test]
fn an_orgot_that_cannot_move_is_not_said_to_move_away() {
    let settings = json!({"sea": 0, "ponds": 0});
    let mut world =
        create_world(json!({"width": 8, "height": 8, "catalogue": [], "settings": settings}))
            .unwrap();
    let genome = json!({"slot_1": {"avoid": "Hare"}, "reproduction": "asexual"});
    let hare = json!({"name": "Hare", "level": "primary", "genome": genome});
    apply_command(&mut world, json!({"new_species": {"species": hare, "founders": 64}}));
    apply_command(&mut world, json!({"edit_orgot": {"orgot": 1, "food": 20}}));
    let report = json!(inspect_target(&world, &InspectionTarget::Orgot(1)).unwrap());
    assert_eq!(
        report["decision"]["explanation"],
        json!({
            "what": "Stuck, with no free tile to step to",
            "why": "It is hungry with no food in reach. It heeds slot 1 (avoid Hare).",
        })
    );
}
