//! Fleeing from fire and predators.

use super::*;

fn create_timid_genes() -> Value {
    json!({"slot_8": {"avoid": "P"}})
}

#[test]
fn fleeing_prefers_the_opposite_side_then_60_then_120_degrees_off() {
    let collect_escape_sides = |map| collect_step_sides(map, create_timid_genes(), |_| {});
    let open = "
        . . .
         P A .
        . . .";
    let ahead_blocked = "
        . . .
         P A ~
        . . .";
    let front_blocked = "
        . . B
         P A ~
        . . #";
    assert_eq!(collect_escape_sides(open), [E]);
    assert_eq!(collect_escape_sides(ahead_blocked), [SE, NE]);
    assert_eq!(collect_escape_sides(front_blocked), [SW, NW]);
}

#[test]
fn fleeing_lasts_at_least_two_ticks() {
    let mut scene = TestScene::new(". . . A P", create_timid_genes(), 1);
    let ticks = [scene.run_subject_turn(), scene.run_subject_turn(), scene.run_subject_turn()]
        .map(|trace| (trace.rule, trace.action));
    assert_eq!(
        ticks,
        [
            (BehaviourRule::Flee, Action::Step(W)),
            (BehaviourRule::Flee, Action::Step(W)),
            (BehaviourRule::Rest, Action::Rest)
        ]
    );
}

#[test]
fn cornered_orgot_fights_a_predator_but_waits_beside_fire() {
    let mut scene = TestScene::new("~ A P", create_timid_genes(), 1);
    assert_eq!(scene.run_subject_turn().action, Action::Fight(E));
    assert!(scene.planet.orgots.states[scene.get_adjacent_orgot(E)].health < 100);
    assert_eq!(TestScene::new("~ A ^", json!({}), 1).run_subject_turn().action, Action::Wait);
    assert_eq!(collect_step_sides(". A ^", json!({}), |_| {}), [W]);
}

#[test]
fn orgot_without_an_avoid_slot_does_not_flee() {
    assert_eq!(TestScene::new(". A P", json!({}), 1).run_subject_turn().rule, BehaviourRule::Rest);
}

#[test]
fn orgot_flees_the_threat_in_the_highest_slot() {
    let between = "
        . P .
         . A .
        . B .";
    assert_eq!(
        collect_step_sides(
            between,
            json!({"slot_1": {"avoid": "B"}, "slot_2": {"avoid": "P"}}),
            |_| {}
        ),
        [SE]
    );
    assert_eq!(
        collect_step_sides(
            between,
            json!({"slot_3": {"avoid": "B"}, "slot_2": {"avoid": "P"}}),
            |_| {}
        ),
        [NE]
    );
}

#[test]
fn a_slot_applies_to_the_descendants_of_its_species() {
    let find_rule = |parent: Value| {
        let mut scene = TestScene::new(". A .", create_timid_genes(), 1);
        let daughter = json!({"name": "Cub", "level": "secondary"});
        scene.apply_command(
            json!({"new_species": {"species": daughter, "parent": parent, "founders": 1}}),
        );
        scene.run_subject_turn().rule
    };
    assert_eq!(
        (find_rule(json!("P")), find_rule(json!("B"))),
        (BehaviourRule::Flee, BehaviourRule::Rest)
    );
}
