//! Diets, hunting, pollination and seed carrying.

use super::*;
use crate::planet::events::PlanetEvent;
use crate::planet::orgots::hunting::compute_kill_probability;
use crate::planet::seeds::take_ripe_seed;

#[test]
fn food_in_trees_needs_climbing_or_flying() {
    assert_eq!(find_rule_when_hungry(". A t", json!({})), BehaviourRule::Forage);
    assert_eq!(find_rule_when_hungry(". A t", json!({"climb": true})), BehaviourRule::Eat);
    assert_eq!(find_rule_when_hungry(". A t", json!({"fly": true})), BehaviourRule::Eat);
}

#[test]
fn water_plants_need_the_shore_or_swimming_or_flying() {
    assert_eq!(find_rule_when_hungry(". A w", json!({})), BehaviourRule::Eat);
    let reaches_plant = |genes: Value| {
        let mut scene = TestScene::new("A o o w", genes, 1);
        (0..10).any(|_| scene.make_hungry().run_subject_turn().rule == BehaviourRule::Eat)
    };
    assert!(!reaches_plant(json!({})));
    assert!(reaches_plant(json!({"swim": true})));
    assert!(reaches_plant(json!({"fly": true})));
}

#[test]
fn each_diet_eats_only_its_own_food() {
    assert_eq!(find_rule_when_hungry("B A d", json!({})), BehaviourRule::Forage);
    assert_eq!(
        find_rule_when_hungry(". A g", json!({"leaves": 0, "fruit": 1})),
        BehaviourRule::Forage
    );
    assert_eq!(
        find_rule_when_hungry(". A d", json!({"leaves": 0, "detritus": 1})),
        BehaviourRule::Eat
    );
}

#[test]
fn grazing_leaves_the_roots() {
    let mut scene = TestScene::new("# A g", json!({}), 1);
    let (tile, bites) = (
        scene.get_adjacent_tile(E),
        (0..50)
            .take_while(|_| scene.make_hungry().run_subject_turn().rule == BehaviourRule::Eat)
            .count(),
    );
    let plant = scene.planet.plants[tile];
    assert!((2..10).contains(&bites));
    assert!(plant.is_growing() && plant.mass >= plant.genome.compute_full_mass() / 5 - 1);
}

#[test]
fn filter_feeding_depletes_plankton_and_an_epoch_restores_it() {
    let mut scene = TestScene::new("A ~ ~ ~ ~ ~ ~ ~", json!({"leaves": 0, "filter": 1}), 1);
    let sum_plankton = |scene: &TestScene| scene.planet.plankton.iter().sum::<i64>();
    scene.planet.introduce_first_microbes();
    scene.planet.tick = 256;
    scene.run_ticks(1);
    let full = sum_plankton(&scene);
    assert_eq!(scene.make_hungry().run_subject_turn().action, Action::Filter(E));
    assert!(sum_plankton(&scene) < full);
    scene.set_needs(100, 100).planet.tick = 512;
    scene.run_ticks(1);
    assert!(sum_plankton(&scene) >= full);
}

fn create_hunter_genes(size: f64) -> Value {
    json!({"leaves": 0, "meat": 1, "size": size, "weapons": size, "food_max": 400})
}

#[test]
fn a_carnivore_attacks_only_if_strong_enough_and_never_its_own_species() {
    assert_eq!(
        TestScene::new(". A B", create_hunter_genes(0.6), 1)
            .make_hungry()
            .run_subject_turn()
            .action,
        Action::Attack(E)
    );
    assert_eq!(find_rule_when_hungry(". A B", create_hunter_genes(0.1)), BehaviourRule::Forage);
    assert_eq!(find_rule_when_hungry(". A a", create_hunter_genes(0.6)), BehaviourRule::Forage);
}

#[test]
fn a_failed_attack_costs_health_or_life() {
    let mut scene = TestScene::new(". A B", create_hunter_genes(0.6), 1);
    scene.apply_command(json!({"set": {"kill_chance": 0}}));
    assert!(!scene.make_hungry().run_subject_turn().has_killed);
    assert!(scene.subject_state().health < 100);
    scene.subject_state().health = 1;
    scene.set_needs(10, 100).run_subject_turn();
    assert_eq!((scene.count_population("A"), scene.count_population("B")), (0, 1));
}

#[test]
fn a_kill_feeds_the_hunter_and_leaves_a_carcass() {
    let mut scene = TestScene::new(". A B", create_hunter_genes(0.6), 1);
    scene.apply_command(json!({"set": {"kill_chance": 10}}));
    let (tile, prey, before) = (
        scene.get_adjacent_tile(E),
        scene.planet.orgots.compute_energy(scene.get_adjacent_orgot(E)),
        scene.make_hungry().subject_state().food,
    );
    assert!(scene.run_subject_turn().has_killed);
    let (meal, carcass) =
        (scene.subject_state().food - before, scene.planet.tiles[tile].detritus.carcass);
    assert!(meal > carcass && carcass > 0);
    assert_eq!(i64::from(meal + carcass), prey);
}

#[test]
fn a_lone_carnivore_species_gains_nothing_from_itself_and_dies_out() {
    let mut scene = TestScene::new("a a a .\n a A a o\na a a .", create_hunter_genes(0.6), 1);
    scene.run_ticks(1500);
    assert_eq!(scene.count_population("A"), 0);
    assert!(!scene.planet.events.iter().any(|event| matches!(event, PlanetEvent::Ate { .. })));
}

#[test]
fn a_lone_carnivore_species_whose_script_bites_its_kin_still_dies_out() {
    let mut genes = create_hunter_genes(0.6);
    genes["script"] = "start -1 .shoot store 209 .aimdx store stop".into();
    let mut scene = TestScene::new("a a a .\n a A a o\na a a .", genes, 1);
    scene.run_ticks(1500);
    let mut meals = scene.planet.events.iter().filter_map(|event| match *event {
        PlanetEvent::Ate { energy_taken, energy_kept, .. } => Some(energy_kept < energy_taken),
        _ => None,
    });
    assert!(meals.clone().count() > 0 && meals.all(|is_lossy| is_lossy));
    assert_eq!(scene.count_population("A"), 0);
}

/// The probability that an attack by the orgot to the east kills the subject.
fn compute_risk_from_east(scene: &TestScene) -> f64 {
    let (planet, hunter) = (&scene.planet, scene.get_adjacent_orgot(E));
    compute_kill_probability(
        &borrow_environment!(planet),
        &planet.orgots,
        hunter,
        scene.subject_index(),
    )
}

#[test]
fn prey_that_saw_a_predator_before_this_tick_is_a_tenth_as_easy_to_catch() {
    let mut scene = TestScene::new("# A P", json!({}), 1);
    let compute_probability = compute_risk_from_east;
    let (unwary, sighting_tick) = (compute_probability(&scene), scene.planet.tick);
    scene.run_subject_turn();
    for (ticks_later, factor) in [(0, 1.0), (1, 0.1), (80, 0.1), (81, 1.0)] {
        scene.planet.tick = sighting_tick + ticks_later;
        assert_eq!(compute_probability(&scene), unwary * factor, "{ticks_later} ticks later");
    }
}

#[test]
fn a_coat_that_contrasts_with_the_ground_is_caught_more_and_dominance_is_settable() {
    let compute_probability = |coat: &str, dominant: &str| {
        let mut scene = TestScene::new("A P", json!({"coat": coat}), 1);
        scene.apply_command(json!({"set": {"dominant_coat": dominant}}));
        compute_risk_from_east(&scene)
    };
    // Grassland is light.
    assert!(
        compute_probability("dark/dark", "dark") > 2.0 * compute_probability("light/light", "dark")
    );
    assert_eq!(
        compute_probability("light/dark", "dark"),
        compute_probability("dark/dark", "light")
    );
    assert_eq!(
        compute_probability("light/dark", "light"),
        compute_probability("light/light", "dark")
    );
}

#[test]
fn a_nectar_eater_carries_pollen_to_the_next_plant_and_its_seeds_mix_both() {
    let mut scene = TestScene::new("g A g", json!({"leaves": 0, "nectar": 1}), 1);
    scene.apply_command(json!({"edit_genome": {"target": {"plant": [0, 0]}, "changes": {"size": 0.1, "moisture": 0.1}}}));
    scene.apply_command(json!({"set": {"mutation": 0}}));
    let (west, east) = (scene.get_adjacent_tile(W), scene.get_adjacent_tile(E));
    for tile in [west, east] {
        scene.planet.plants[tile].nectar = 3 * ENERGY_UNIT;
        scene.planet.sync_plant_tile(tile);
        assert_eq!(scene.make_hungry().run_subject_turn().rule, BehaviourRule::Eat);
    }
    let mut collect_seeds = |tile: TileIndex| -> BTreeSet<_> {
        scene.planet.plants[tile].seeds = 1000 * ENERGY_UNIT;
        let planet = &mut scene.planet;
        let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
        (0..40)
            .filter_map(|_| take_ripe_seed(&environment, &mut surface, tile))
            .map(|seed| (seed.is_crossed, *seed.genome.values()))
            .collect()
    };
    assert_eq!(
        collect_seeds(west).into_iter().map(|(is_crossed, _)| is_crossed).collect::<Vec<_>>(),
        [false]
    );
    assert_eq!(
        collect_seeds(east).into_iter().map(|(is_crossed, _)| is_crossed).collect::<Vec<_>>(),
        [true; 4]
    );
}

#[test]
fn a_fruit_eater_carries_the_seed_and_drops_it_later() {
    let mut scene = TestScene::new("A g", json!({"leaves": 0, "fruit": 1, "food_action": 0.6}), 1);
    scene.edit_species("g", json!({"seed_spread": "in_fruit"}));
    let tile = scene.get_adjacent_tile(E);
    (scene.planet.plants[tile].fruit, scene.planet.plants[tile].seeds) =
        (5 * ENERGY_UNIT, 7 * ENERGY_UNIT);
    scene.planet.sync_plant_tile(tile);
    scene.make_hungry().run_subject_turn();
    assert!(!scene.planet.orgots.has_no_carried_seed(scene.subject_index()));
    scene.set_needs(100, 100).run_ticks(41);
    assert!(scene.planet.orgots.has_no_carried_seed(scene.subject_index()));
}
