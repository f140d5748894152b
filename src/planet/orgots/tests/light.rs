//! Chloroplasts in orgots and plants, and repopulation.

use super::*;

#[test]
fn a_still_orgot_with_16000_chloroplasts_gains_at_half_crowding() {
    for (size, capacity) in [(0.0, 20), (0.4, 64), (1.0, 300)] {
        // Alone on one tile, with a capacity of twice its mass.
        let mut scene = TestScene::new(
            "A",
            json!({"size": size, "chloroplasts": 16000, "food_max": 400, "water_max": 2000}),
            1,
        );
        scene.apply_command(json!({"set": {"tile_capacity": capacity}}));
        assert_eq!(scene.planet.compute_crowding(scene.subject_tile()), 0.5);
        let before = scene.set_needs(30, 100).subject_state().food;
        scene.run_ticks(1200);
        assert!(scene.subject_state().food > before, "size {size}");
    }
}

#[test]
fn chloroplasts_raise_step_cost_but_not_mass_or_upkeep() {
    let build_body = |chloroplasts: u32| {
        TestScene::new("A", json!({"chloroplasts": chloroplasts}), 1).planet.orgots.bodies[0]
    };
    assert!((build_body(16000).step_cost - 2 * build_body(0).step_cost).abs() <= 1);
    assert_eq!(
        (build_body(32000).mass, build_body(32000).upkeep),
        (build_body(0).mass, build_body(0).upkeep)
    );
}

#[test]
fn light_stops_at_night_follows_the_seasons_and_fades_with_depth() {
    let compute_light = |settings: Value, tick: u32, [x, y]: [u32; 2]| {
        let mut scene = TestScene::new(". ~\n . ~\n. ~", json!({}), 1);
        scene.planet.tick = tick;
        scene.apply_command(json!({"set": settings}));
        scene.planet.compute_light_rate(scene.planet.grid.get_tile_index(x, y))
    };
    let compute_default_light = |tick| compute_light(json!({}), tick, [0, 0]);
    assert_eq!(compute_light(json!({}), 95, [0, 0]), 0.0);
    assert!(compute_default_light(450) > 1.5 * compute_default_light(1050));
    assert_eq!(
        compute_light(json!({"seasons": 0}), 450, [0, 0]),
        compute_light(json!({"seasons": 0}), 1050, [0, 2])
    );
    assert!(compute_light(json!({}), 150, [1, 0]) < 0.9 * compute_default_light(150));
    assert!(
        compute_light(json!({"pond_mode": true}), 150, [0, 2])
            < 0.3 * compute_light(json!({"pond_mode": true}), 150, [0, 0])
    );
}

#[test]
fn crowding_is_local_unless_set_to_the_whole_world() {
    let mut scene = TestScene::new("t t . . . .", json!({}), 1);
    let compute_crowding = |scene: &TestScene| {
        [0, 5].map(|x| scene.planet.compute_crowding(scene.planet.grid.get_tile_index(x, 0)))
    };
    let [near, far] = compute_crowding(&scene);
    assert!(near > 0.2 && far == 0.0);
    scene.apply_command(json!({"set": {"whole_world_crowding": true}}));
    assert!(
        compute_crowding(&scene).iter().all(|everywhere| (everywhere - near / 3.0).abs() < 1e-12)
    );
}

#[test]
fn crowded_plants_have_negative_net_photosynthesis() {
    let mut scene = TestScene::new("g g g\n g g g\ng g g", json!({}), 1);
    scene.apply_command(json!({"set": {"tile_capacity": 20}}));
    scene.run_ticks(100);
    assert!(
        scene.planet.ledger.captured == 0 && scene.planet.ledger.spent > 9 * ENERGY_UNIT as i64
    );
}

#[test]
fn seeds_stay_dormant_until_their_season() {
    let mut scene = TestScene::new(". . .\n . g .\n. . .", json!({}), 1);
    scene.edit_species("g", json!({"sprouting_season": "winter", "mutation_rate": 0}));
    scene.run_ticks(795);
    assert!(
        scene.count_population("g") == 1
            && scene.planet.plants.iter().any(|plant| plant.is_dormant)
    );
    scene.run_ticks(30);
    assert!(scene.count_population("g") > 1);
}

#[test]
fn repopulation_adds_batches_below_the_threshold_and_stops_breeding_above_the_maximum() {
    let mut scene = TestScene::with_open_field(21, json!({"life_span": 20}), 1);
    ["t", "w"].into_iter().for_each(|name| {
        scene.apply_command(json!({"repopulating": {"species": name, "on": false}}))
    });
    scene.run_ticks(50);
    assert_eq!(scene.count_population("g"), 0, "it is off by default");
    scene.apply_command(json!({"set": {
        "repopulation": true, "repopulation_threshold": 25, "repopulation_maximum": 28,
        "repopulation_batch": 10, "repopulation_cooldown": 20,
    }}));
    let counts = [1, 19, 1, 20, 20].map(|ticks| {
        scene.run_ticks(ticks);
        scene.count_population("g")
    });
    assert_eq!(counts, [10, 10, 20, 30, 30]);
    scene.run_ticks(1300);
    assert_eq!(scene.count_population("g"), 30);
    scene.apply_command(json!({"set": {"repopulation_maximum": 1000}}));
    scene.run_ticks(1300);
    assert!(scene.count_population("g") > 30);
}
