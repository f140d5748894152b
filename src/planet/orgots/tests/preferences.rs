//! The Prefer/Avoid slots, and trails.

use super::*;
use crate::planet::orgots::preferences::ResponseKind;

#[test]
fn response_priority_descends_from_fleeing_to_staying_nearby() {
    // The weakest response has the highest slot, so only its kind can explain the order.
    let genes = json!({
        "leaves": 0, "slot_1": {"avoid": "P"}, "slot_2": {"avoid": "A"}, "slot_3": {"avoid": "t"},
        "slot_4": {"prefer": "B"}, "slot_5": {"prefer": "g"},
    });
    type AddStimulus = fn(&mut TestScene);
    let stimuli: [(ResponseKind, AddStimulus); 7] = [
        (ResponseKind::StayNearby, |scene| scene.place_symbol(scene.get_adjacent_tile(E), 'g')),
        (ResponseKind::FollowTrail, |scene| _ = scene.add_trail(E, "B")),
        (ResponseKind::FollowAnimal, |scene| scene.place_symbol(scene.get_adjacent_tile(SE), 'B')),
        (ResponseKind::AvoidPlant, |scene| scene.place_symbol(scene.get_adjacent_tile(SW), 't')),
        (ResponseKind::AvoidTrail, |scene| _ = scene.add_trail(SW, "P")),
        (ResponseKind::AvoidAnimal, |scene| scene.place_symbol(scene.get_adjacent_tile(W), 'a')),
        (ResponseKind::FleeAnimal, |scene| scene.place_symbol(scene.get_adjacent_tile(NW), 'P')),
    ];
    for (strongest, (kind, _)) in stimuli.iter().enumerate() {
        let mut scene = TestScene::new(OPEN_MAP, genes.clone(), 1);
        stimuli[..=strongest].iter().for_each(|(_, add_stimulus)| add_stimulus(&mut scene));
        assert_eq!(
            scene
                .make_hungry()
                .run_subject_turn()
                .chosen_response
                .map(|(response, _)| response.kind()),
            Some(*kind)
        );
    }
}

#[test]
fn avoiding_moves_away_and_staying_nearby_moves_onto_the_plant() {
    let create_map = |symbol: &str| format!(". . .\n . A .\n. {symbol} .");
    assert_eq!(
        collect_step_sides(&create_map("t"), json!({"slot_1": {"avoid": "t"}}), make_hungry),
        [NE]
    );
    assert_eq!(
        collect_step_sides(&create_map("a"), json!({"slot_1": {"avoid": "A"}}), make_hungry),
        [NE]
    );
    assert_eq!(
        collect_step_sides(OPEN_MAP, json!({"slot_1": {"avoid": "P"}}), |scene| _ =
            scene.make_hungry().add_trail(SW, "P")),
        [NE]
    );
    assert_eq!(
        collect_step_sides(&create_map("t"), json!({"slot_1": {"prefer": "t"}}), make_hungry),
        [SW]
    );
}

#[test]
fn highest_slot_wins_among_responses_of_equal_kind() {
    for slot in 1..8 {
        let genes = |left: &str, right: &str| json!({"leaves": 0, format!("slot_{slot}"): {"prefer": left}, format!("slot_{}", slot + 1): {"prefer": right}});
        assert_eq!(collect_step_sides("t A g", genes("g", "t"), make_hungry), [W]);
        assert_eq!(collect_step_sides("t A g", genes("t", "g"), make_hungry), [E]);
    }
}

#[test]
fn roaming_uses_only_prefer_slots_for_own_species() {
    let genes = json!({"roaming": 1, "slot_1": {"prefer": "A"}, "slot_2": {"prefer": "B"}, "slot_3": {"avoid": "P"}, "slot_4": {"prefer": "t"}});
    let map = ". t .\n . A .\n. . .";
    assert_eq!(
        collect_step_sides(map, genes.clone(), |scene| _ =
            scene.add_trail(W, "B").add_trail(E, "P")),
        [E]
    );
    assert_eq!(
        collect_step_sides(map, genes.clone(), |scene| _ =
            scene.add_trail(SW, "A").add_trail(NE, "B")),
        [SW]
    );
    assert_eq!(
        collect_step_sides(map, genes, |scene| _ =
            scene.make_hungry().add_trail(SW, "A").add_trail(NE, "B")),
        [NE]
    );
    assert_eq!(
        collect_step_sides(OPEN_MAP, json!({"roaming": 1, "slot_1": {"avoid": "A"}}), |scene| _ =
            scene.add_trail(E, "A")),
        [E]
    );
}

#[test]
fn following_an_animal_faces_it_and_moves_when_its_tile_is_free() {
    let mut scene = TestScene::new(". B A .", json!({"slot_1": {"prefer": "B"}, "turning": 1}), 1);
    assert_eq!(
        (scene.make_hungry().run_subject_turn().action, scene.subject_state().behaviour.heading),
        (Action::Wait, W)
    );
    assert_eq!(scene.run_subject_turn().action, Action::Wait);
    let leader = scene.planet.orgots.histories[scene.get_adjacent_orgot(W)].id;
    scene.apply_command(json!({"move": {"target": {"orgot": leader}, "to": [0, 0]}}));
    assert_eq!(scene.step_subject(), Some(W));
}

fn create_tracker_genes() -> Value {
    json!({"slot_1": {"prefer": "B"}, "slot_2": {"prefer": "A"}, "persistence": 3})
}

#[test]
fn following_a_trail_takes_the_tile_nearest_the_heading() {
    assert_eq!(
        collect_step_sides(OPEN_MAP, create_tracker_genes(), |scene| _ =
            scene.make_hungry().add_trail(W, "B").add_trail(SE, "B").add_trail(NW, "B")),
        [SE]
    );
    assert_eq!(
        collect_step_sides(OPEN_MAP, create_tracker_genes(), |scene| _ =
            scene.make_hungry().add_trail(SW, "B").add_trail(NW, "B")),
        [SW, NW]
    );
}

#[test]
fn orgot_ignores_its_own_trail() {
    let mut scene = TestScene::with_open_field(9, create_tracker_genes(), 1);
    assert_eq!(
        [scene.make_hungry().step_subject(), scene.step_subject(), scene.step_subject()],
        [Some(E); 3]
    );
    assert_eq!(
        scene.planet.tiles[scene.get_adjacent_tile(W)].trail.species,
        scene.find_species("A")
    );
}

#[test]
fn pursuit_ends_after_persistence_moves() {
    let mut scene = TestScene::with_open_field(15, create_tracker_genes(), 1);
    let followed = [SW, NW, SW, NW].map(|side| {
        scene.make_hungry().add_trail(side, "B").run_subject_turn().chosen_response.is_some()
    });
    assert_eq!(followed, [true, true, true, false]);
}

#[test]
fn latest_trail_replaces_older_one_and_stealth_sets_its_duration() {
    for (stealth, ticks) in [(0.0, 48), (0.75, 12), (1.0, 0)] {
        let mut scene = TestScene::new("A . .", json!({"stealth": stealth}), 1);
        scene.make_hungry().add_trail(E, "P");
        let tile = scene.get_adjacent_tile(E);
        assert_eq!([scene.step_subject(), scene.step_subject()], [Some(E); 2]);
        let trail = scene.planet.tiles[tile].trail;
        assert_eq!(
            (trail.species, trail.maker_id, trail.expiry_tick),
            (scene.find_species("A"), scene.subject_id as u32, scene.planet.tick + ticks)
        );
    }
}

#[test]
fn vision_affects_only_which_trails_are_seen() {
    let sees_trail = |vision: f64, ticks_left: u32| {
        let mut scene =
            TestScene::new(OPEN_MAP, json!({"vision": vision, "slot_1": {"prefer": "B"}}), 1);
        scene.make_hungry().add_trail(W, "B").planet.tick += 40 - ticks_left;
        scene.step_subject() == Some(W)
    };
    assert_eq!(
        [
            sees_trail(1.0, 1),
            sees_trail(1.0, 0),
            sees_trail(0.5, 13),
            sees_trail(0.5, 12),
            sees_trail(0.0, 40)
        ],
        [true, false, true, false, false]
    );
    assert_eq!(find_rule_when_hungry(". A g", json!({"vision": 0})), BehaviourRule::Eat);
    assert_eq!(
        find_rule_when_hungry(". A P", json!({"vision": 0, "slot_1": {"avoid": "P"}})),
        BehaviourRule::Flee
    );
}
