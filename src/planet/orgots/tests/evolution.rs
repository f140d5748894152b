//! Diet shares, diet shifts, slot mutation, climate and neutral DNA.

use super::*;
use crate::planet::dna::{DNA_LENGTH, Dna};
use crate::planet::genes::animal::AnimalGene;
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::hunting::compute_kill_probability;
use crate::planet::orgots::inheritance::{Father, Zygote};
use crate::planet::orgots::thermoregulation::charge_climate_costs_if_due;

const COUPLE_MAP: &str = ". . .\n . A a\n. . .";

fn get_subject_genome(scene: &TestScene) -> AnimalGenome {
    scene.planet.orgots.genomes[scene.subject_index()]
}

fn edit_mate(scene: &mut TestScene, changes: Value) {
    let mate = scene.planet.orgots.histories[scene.get_adjacent_orgot(E)].id;
    scene.apply_command(json!({"edit_genome": {"target": {"orgot": mate}, "changes": changes}}));
}

/// Children of the subject and the orgot to its east.
fn create_zygotes(scene: &mut TestScene, count: usize) -> Vec<Zygote> {
    let (mother, father) = (scene.subject_index(), scene.get_adjacent_orgot(E));
    let (mut context, orgots, _) = scene.borrow_turn_arguments();
    let create_father = || Father {
        id: 1,
        genome: orgots.genomes[father],
        heritage: orgots.histories[father].heritage,
    };
    (0..count).map(|_| context.create_zygote(orgots, mother, Some(create_father()), 1.0)).collect()
}

fn can_couple_breed(scene: &mut TestScene) -> bool {
    let (subject, mate) = (scene.subject_index(), scene.get_adjacent_orgot(E));
    let (context, orgots, _) = scene.borrow_turn_arguments();
    context.can_interbreed(orgots, subject, mate)
}

#[test]
fn two_specialists_digest_more_than_two_generalists_and_an_unexpressed_diet_is_free() {
    let compute_digestion = |genes| {
        get_subject_genome(&TestScene::new(OPEN_MAP, genes, 1)).compute_digestion()
            [Diet::Leaves as usize]
    };
    assert!((compute_digestion(json!({})) - 0.48).abs() < 1e-9);
    assert_eq!(compute_digestion(json!({"fruit": 0.19})), compute_digestion(json!({})));
    assert!((compute_digestion(json!({"fruit": 1})) / 0.48 - 0.406).abs() < 1e-3);
    assert!((compute_digestion(json!({"leaves": 0.4})) / 0.48 - 0.4).abs() < 1e-9);
}

#[test]
fn a_mixed_feeder_takes_the_best_digested_food_in_reach() {
    let collect_meals = |map: &str, genes: Value| {
        collect_outcomes(|seed| {
            let trace = TestScene::new(map, genes.clone(), seed).make_hungry().run_subject_turn();
            trace.meal.or(matches!(trace.action, Action::Attack(_)).then_some(Diet::Meat))
        })
    };
    let map = "B g .\n d A .\n. . .";
    assert_eq!(collect_meals(map, json!({"detritus": 0.3})), [Some(Diet::Leaves)]);
    assert_eq!(collect_meals(map, json!({"leaves": 0.2, "detritus": 1})), [Some(Diet::Detritus)]);
    let map = ". g .\n B A .\n. . .";
    assert_eq!(collect_meals(map, json!({"leaves": 0.3, "meat": 1})), [Some(Diet::Meat)]);
    assert_eq!(collect_meals(". . .\n B A .\n. . .", json!({"meat": 0.3})), [Some(Diet::Meat)]);
}

#[test]
fn the_kill_probability_is_in_proportion_to_the_share_of_meat() {
    let [specialist, omnivore] =
        [json!({"leaves": 0, "meat": 1}), json!({"leaves": 0.75, "meat": 0.25})].map(|genes| {
            let scene = TestScene::new(". . .\n . A B\n. . .", genes, 1);
            let (hunter, prey) = (scene.subject_index(), scene.get_adjacent_orgot(E));
            compute_kill_probability(
                &borrow_environment!(scene.planet),
                &scene.planet.orgots,
                hunter,
                prey,
            )
        });
    assert!(specialist > 0.0 && (omnivore / specialist - 0.25).abs() < 1e-9);
}

#[test]
fn the_wounds_setting_scales_the_damage_of_a_failed_attack() {
    let [unhurt, hurt] = [0, 1].map(|wounds| {
        let mut scene = TestScene::new(". . .\n . A B\n. . .", json!({"leaves": 0, "meat": 1}), 1);
        scene.apply_command(json!({"set": {"kill_chance": 0, "wounds": wounds}}));
        scene.make_hungry().run_subject_turn();
        scene.subject_state().health
    });
    assert!(unhurt == 100 && hurt < 100);
}

#[test]
fn a_child_takes_its_whole_diet_from_one_parent() {
    let mut scene = TestScene::new(COUPLE_MAP, json!({"mutation_rate": 0}), 1);
    edit_mate(&mut scene, json!({"leaves": 0, "fruit": 1}));
    let diets: BTreeSet<_> = create_zygotes(&mut scene, 60)
        .iter()
        .map(|child| [AnimalGene::Leaves, AnimalGene::Fruit].map(|gene| child.genome.get_raw(gene)))
        .collect();
    assert_eq!(diets, [[0, 10000], [10000, 0]].into());
}

#[test]
fn one_mutation_can_reach_every_diet_and_every_way_of_moving() {
    let mut scene = TestScene::new(COUPLE_MAP, json!({"mutation_rate": 0.25}), 1);
    let children = create_zygotes(&mut scene, 4000);
    let diets: BTreeSet<_> =
        children.iter().filter_map(|child| child.genome.find_main_diet()).collect();
    assert_eq!(diets, Diet::ALL.into());
    for gene in [AnimalGene::Climb, AnimalGene::Swim, AnimalGene::Fly] {
        assert!(children.iter().any(|child| child.genome.is_enabled(gene)), "{gene:?}");
    }
    let mut shifted =
        children.iter().filter(|child| child.genome.find_main_diet() != Some(Diet::Leaves));
    assert!(shifted.all(|child| child.heritage.imprinted_generations == 4));
}

#[test]
fn another_diet_prevents_breeding_once_imprinting_has_worn_off() {
    let mut scene = TestScene::new(COUPLE_MAP, json!({"mutation_rate": 0}), 1);
    edit_mate(&mut scene, json!({"leaves": 0, "fruit": 1}));
    assert!(!can_couple_breed(&mut scene));
    let mate = scene.get_adjacent_orgot(E);
    scene.planet.orgots.histories[mate].heritage.imprinted_generations = 2;
    assert!(can_couple_breed(&mut scene));
    for child in create_zygotes(&mut scene, 20) {
        assert_eq!(
            child.heritage.imprinted_generations,
            u8::from(child.genome.can_eat(Diet::Fruit))
        );
    }
}

#[test]
fn enough_differences_in_dna_prevent_breeding() {
    let mut scene = TestScene::new(COUPLE_MAP, json!({}), 1);
    let mate = scene.get_adjacent_orgot(E);
    let original = String::from(scene.planet.orgots.histories[mate].heritage.dna);
    for (difference_count, can_breed) in [(33, true), (34, false)] {
        let change_base = |(site, base)| match base {
            _ if site >= difference_count => base,
            'A' => 'G',
            _ => 'A',
        };
        let letters: String = original.chars().enumerate().map(change_base).collect();
        scene.planet.orgots.histories[mate].heritage.dna = letters.try_into().unwrap();
        assert_eq!(can_couple_breed(&mut scene), can_breed);
    }
}

#[test]
fn dna_mutates_at_the_set_rate_unless_the_mutation_rate_is_zero() {
    for (mutation_rate, expected_count) in [(0.1, 0.6), (0.0, 0.0)] {
        let mut scene = TestScene::new(COUPLE_MAP, json!({"mutation_rate": mutation_rate}), 1);
        scene.apply_command(json!({"set": {"mutation": 2}}));
        let original: Dna = scene.planet.lineages[scene.find_species("A")].dna;
        let children = create_zygotes(&mut scene, 2000);
        let distance_sum: f64 =
            children.iter().map(|child| child.heritage.dna.compute_distance(&original)).sum();
        assert!((distance_sum * DNA_LENGTH as f64 / 2000.0 - expected_count).abs() < 0.04);
    }
}

#[test]
fn a_slot_mutates_only_to_a_species_that_is_near_the_mother() {
    let mut scene = TestScene::new("B . .\n . A a\n. g .", json!({"mutation_rate": 1}), 1);
    scene.add_trail(W, "P");
    let slots: BTreeSet<_> = create_zygotes(&mut scene, 2000)
        .iter()
        .flat_map(|child| child.genome.preference_slots())
        .collect();
    let ids = ["A", "g", "P"].map(|name| scene.find_species(name).0 as i16);
    assert_eq!(slots, ids.into_iter().flat_map(|id| [-id, 0, id]).collect());
}

#[test]
fn the_climate_costs_food_by_the_square_of_the_deviation_and_the_ledger_records_it() {
    // The map is at 15 °C, and a body of size 0.375 doubles its upkeep 20 °C from its best.
    for (best_temperature, expected_factor) in [(15, 0.0), (25, 0.25), (-5, 1.0), (70, 2.0)] {
        let mut scene =
            TestScene::new(OPEN_MAP, json!({"size": 0.375, "temperature": best_temperature}), 1);
        let initial_food = scene.subject_state().food;
        let planet = &mut scene.planet;
        for tick in 0..32 {
            planet.tick = tick;
            charge_climate_costs_if_due(
                &borrow_environment!(planet),
                &mut borrow_surface!(planet),
                &mut planet.orgots,
            );
        }
        let cost = initial_food - planet.orgots.states[0].food;
        let factor = f64::from(cost) / f64::from(32 * planet.orgots.bodies[0].upkeep);
        assert!((factor - expected_factor).abs() < 1e-3, "{best_temperature} °C: {factor}");
        assert_eq!(planet.ledger.spent, i64::from(cost));
    }
}
