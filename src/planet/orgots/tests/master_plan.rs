//! The order of the master plan.

use super::*;
use crate::planet::events::{DeathCause, PlanetEvent};

#[test]
fn first_applicable_rule_is_chosen() {
    let pictures = [
        (". ^ a\n o A *\n. g .", BehaviourRule::Flee),
        (". . a\n o A *\n. g .", BehaviourRule::Mate),
        (". . .\n o A *\n. g .", BehaviourRule::UltraFood),
        (". . .\n o A .\n. g .", BehaviourRule::Drink),
        (". . .\n . A .\n. g .", BehaviourRule::Eat),
        (". . .\n . A .\n. . .", BehaviourRule::Forage),
    ];
    for (map, rule) in pictures {
        let mut scene = TestScene::new(map, json!({}), 1);
        if let Some(conspecific) = scene.planet.find_orgot_on(scene.get_adjacent_tile(NE)) {
            scene.make_female(conspecific);
        }
        assert_eq!(scene.set_needs(50, 50).run_subject_turn().rule, rule, "{map}");
    }
    assert_eq!(
        TestScene::new(OPEN_MAP, json!({"roaming": 1}), 1).run_subject_turn().rule,
        BehaviourRule::Roam
    );
    assert_eq!(TestScene::new(OPEN_MAP, json!({}), 1).run_subject_turn().rule, BehaviourRule::Rest);
}

#[test]
fn need_below_its_danger_threshold_defers_the_other_need() {
    let find_rule = |map: &str, food, water| {
        TestScene::new(map, json!({}), 1).set_needs(food, water).run_subject_turn().rule
    };
    assert_eq!(find_rule("o A .", 10, 50), BehaviourRule::Forage);
    assert_eq!(find_rule("o A g", 10, 50), BehaviourRule::Eat);
    assert_eq!(find_rule(". A g", 50, 5), BehaviourRule::Forage);
    assert_eq!(find_rule("o A g", 10, 5), BehaviourRule::Drink);
    assert_eq!(find_rule(". A g", 10, 5), BehaviourRule::Eat);
}

#[test]
fn only_the_six_neighbours_are_seen() {
    assert_eq!(find_rule_when_hungry("g . A . *", json!({})), BehaviourRule::Forage);
    assert_eq!(
        TestScene::new("P . A . ^", json!({"slot_8": {"avoid": "P"}}), 1).run_subject_turn().rule,
        BehaviourRule::Rest
    );
}

#[test]
fn resting_heals() {
    let mut scene = TestScene::new(OPEN_MAP, json!({"roaming": 1}), 1);
    scene.subject_state().health = 10;
    assert_eq!(
        (scene.run_subject_turn().rule, scene.subject_state().health),
        (BehaviourRule::Rest, 11)
    );
}

#[test]
fn only_swimmers_drink_the_sea() {
    assert_eq!(
        TestScene::new(". A ~", json!({}), 1).set_needs(100, 50).run_subject_turn().rule,
        BehaviourRule::Forage
    );
    let mut swimmer = TestScene::new(". A ~", json!({"swim": true}), 1);
    assert_eq!(
        (swimmer.set_needs(100, 50).run_subject_turn().rule, swimmer.subject_state().water),
        (BehaviourRule::Drink, 900)
    );
}

#[test]
fn the_order_of_turns_favours_no_species_and_no_direction() {
    // Two hungry orgots have one free tile between them, and whoever acts first takes it.
    for map in ["A . B", "B . A", "# A\n . #\nB #", "# B\n . #\nA #"] {
        let wins = (0..600).filter(|&seed| {
            let mut scene = TestScene::new(map, json!({}), seed);
            let start = scene.subject_tile();
            scene.planet.orgots.states.iter_mut().for_each(|state| state.food /= 2);
            scene.run_ticks(1);
            scene.subject_tile() != start
        });
        let wins = wins.count();
        assert!((255..=345).contains(&wins), "{wins} of 600 in {map}");
    }
}

#[test]
fn orgot_eaten_in_the_tick_it_starves_dies_once() {
    let causes = collect_outcomes(|seed| {
        let mut scene = TestScene::new("A P", json!({}), seed);
        scene.apply_command(json!({"set": {"kill_chance": 10}}));
        scene.planet.orgots.states.iter_mut().for_each(|state| state.food /= 2);
        scene.subject_state().food = 1;
        scene.run_ticks(1);
        let deaths = scene.planet.events.iter().filter_map(|event| match event {
            PlanetEvent::Died { cause, .. } => Some(*cause),
            _ => None,
        });
        (scene.count_population("A"), deaths.collect::<Vec<_>>())
    });
    assert_eq!(causes, [(0, vec![DeathCause::Starvation]), (0, vec![DeathCause::Eaten])]);
}
