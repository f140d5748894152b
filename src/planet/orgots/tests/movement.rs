//! Turning, the forage counter and roaming.

use super::*;

/// Each turn of a roaming walk, in sixths clockwise.
fn collect_turns(genes: Value, seed: u32) -> Vec<u8> {
    let mut scene = TestScene::with_open_field(61, genes, seed);
    scene.edit_species("A", json!({"roaming": 1, "turning": 1}));
    let headings: Vec<_> =
        [E].into_iter().chain((0..24).map(|_| scene.step_subject().unwrap())).collect();
    headings.array_windows().map(|[from, to]| (to + 6 - from) % 6).collect()
}

fn sort_and_deduplicate(turns: Vec<u8>) -> Vec<u8> {
    turns.into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn water_other_orgots_and_the_edge_block_the_way() {
    let enclosed_map = "
        . A o
         ~ B .";
    assert_eq!(collect_step_sides(enclosed_map, json!({}), make_hungry), [W]);
    assert_eq!(collect_step_sides(enclosed_map, json!({"swim": true}), make_hungry), [E]);
    assert_eq!(
        collect_step_sides(enclosed_map, json!({"fly": true, "walk": false}), make_hungry),
        [E]
    );
    assert_eq!(
        TestScene::new("# A B", json!({"fly": true}), 1).make_hungry().run_subject_turn().action,
        Action::Wait
    );
    assert_eq!(collect_step_sides(". . .\n . A ~\n. . .", json!({}), make_hungry), [SE, NE]);
}

#[test]
fn turn_angle_gene_selects_between_60_and_120_degrees() {
    let collect_angles = |angle: f64| {
        sort_and_deduplicate(collect_turns(json!({"turn_type": "random", "turn_angle": angle}), 3))
    };
    assert_eq!(collect_angles(0.0), [1, 5]);
    assert_eq!(collect_angles(1.0), [2, 4]);
    assert_eq!(collect_angles(0.5), [1, 2, 4, 5]);
}

#[test]
fn zigzag_alternates_a_looper_keeps_its_side_and_random_picks_either() {
    let walk = |turn_type: &str, seed| {
        collect_turns(json!({"turn_type": turn_type, "turn_angle": 0}), seed)
    };
    assert!(walk("zigzag", 1).array_windows().all(|[first, second]| first + second == 6));
    assert_eq!(collect_outcomes(|seed| sort_and_deduplicate(walk("looping", seed))), [[1], [5]]);
    assert_eq!(
        sort_and_deduplicate(
            walk("random", 1).array_windows().map(|[first, second]| first + second).collect()
        ),
        [2, 6, 10]
    );
}

#[test]
fn high_turn_angle_gives_less_displacement_than_low() {
    for turn_type in ["zigzag", "looping", "random"] {
        let sum_max_distances = |angle: f64| -> u32 {
            let walk = |seed| {
                let genes = json!({"roaming": 1, "turning": 0.4, "turn_type": turn_type, "turn_angle": angle});
                let mut scene = TestScene::with_open_field(61, genes, seed);
                let start = scene.subject_tile();
                (0..28)
                    .map(|_| {
                        scene
                            .step_subject()
                            .map_or(0, |_| scene.planet.grid.distance(start, scene.subject_tile()))
                    })
                    .max()
            };
            (0..40).filter_map(walk).sum()
        };
        assert!(sum_max_distances(1.0) * 10 < sum_max_distances(0.0) * 9, "{turn_type}");
    }
}

#[test]
fn the_forage_counter_rises_and_returns_to_zero_when_neither_hungry_nor_thirsty() {
    let mut scene = TestScene::new("A . . . * o", json!({}), 1);
    scene.set_needs(50, 50);
    let ticks = [(); 6]
        .map(|()| (scene.run_subject_turn().rule, scene.subject_state().behaviour.forage_ticks));
    let forage = |count| (BehaviourRule::Forage, count);
    assert_eq!(
        ticks,
        [
            forage(1),
            forage(2),
            forage(3),
            (BehaviourRule::UltraFood, 3),
            forage(4),
            (BehaviourRule::Drink, 0)
        ]
    );
}

#[test]
fn the_forage_counter_makes_turns_rarer_but_roaming_ignores_it() {
    let count_turns = |food: i32, forage: u16| {
        let trial = |&seed: &u32| {
            let mut scene = TestScene::new(OPEN_MAP, json!({"roaming": 1, "turning": 1}), seed);
            scene.set_needs(food, 100).subject_state().behaviour.forage_ticks = forage;
            scene.step_subject() != Some(E)
        };
        (0..200).filter(trial).count()
    };
    assert!(count_turns(50, 0) > 180 && count_turns(50, 300) < 30);
    assert_eq!(count_turns(100, 300), 200);
}

#[test]
fn roaming_zero_never_moves_except_to_forage_or_flee() {
    let mut scene = TestScene::with_open_field(9, json!({"slot_8": {"avoid": "P"}}), 1);
    assert!((0..500).all(|_| scene.step_subject().is_none()));
    assert!(scene.make_hungry().step_subject().is_some());
    scene.place_symbol(scene.get_adjacent_tile(E), 'P');
    assert!(scene.set_needs(100, 100).step_subject().is_some());
}

#[test]
fn maximum_roaming_always_moves_unless_blocked_exhausted_or_pregnant() {
    let create_roaming_genes =
        || json!({"roaming": 1, "turning": 0.3, "food_action": 0, "food_danger": 0});
    let mut scene = TestScene::with_open_field(9, create_roaming_genes(), 1);
    assert!((0..500).all(|_| scene.step_subject().is_some()));
    scene.subject_state().food = 1;
    assert!(scene.run_subject_turn().is_exhausted);
    scene.set_needs(100, 100).subject_state().health = 5;
    assert_eq!(scene.run_subject_turn().rule, BehaviourRule::Rest);
    scene.subject_state().health = 100;
    let index = scene.subject_index();
    let (mut context, orgots, _) = scene.borrow_turn_arguments();
    context.start_pregnancy(orgots, index);
    assert_eq!(
        (scene.subject_state().stage, scene.run_subject_turn().rule),
        (ReproductiveStage::Pregnant, BehaviourRule::Rest)
    );
    let blocked = TestScene::new("~ A B", create_roaming_genes(), 1).run_subject_turn();
    assert_eq!((blocked.rule, blocked.action), (BehaviourRule::Roam, Action::Wait));
}
