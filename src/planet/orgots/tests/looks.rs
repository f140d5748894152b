//! Camouflage, ornaments and mate choice.

use super::*;
use crate::base::grid::SideSet;
use crate::planet::biomes::Biome;
use crate::planet::orgots::hunting::compute_kill_probability;

/// The kill probability of `A` against `B`, and of `P` against `A`, as multiples of those for a
/// plain `A`.
fn compute_relative_kill_probabilities(looks: Value) -> [f64; 2] {
    let compute_probabilities = |looks: Value| {
        let mut scene = TestScene::new(". . .\n P A B\n. . .", json!({"meat": 1}), 1);
        scene.edit_species("A", looks);
        let (subject, planet) = (scene.subject_index(), &scene.planet);
        [(subject, scene.get_adjacent_orgot(E)), (scene.get_adjacent_orgot(W), subject)].map(
            |(hunter, prey)| {
                compute_kill_probability(&borrow_environment!(planet), &planet.orgots, hunter, prey)
            },
        )
    };
    let (changed, plain) = (compute_probabilities(looks), compute_probabilities(json!({})));
    [changed[0] / plain[0], changed[1] / plain[1]]
}

#[test]
fn a_colour_like_the_ground_helps_both_prey_and_hunter() {
    let [as_hunter, as_prey] =
        compute_relative_kill_probabilities(json!({"redness": 0.35, "blueness": 0.2}));
    assert!(as_hunter > 1.1 && as_prey < 0.9, "{as_hunter} {as_prey}");
    let [as_hunter, as_prey] =
        compute_relative_kill_probabilities(json!({"redness": 1, "blueness": 1}));
    assert!(as_hunter < 0.8 && as_prey > 1.25, "{as_hunter} {as_prey}");
}

#[test]
fn a_pattern_hides_in_cover_and_shows_in_the_open() {
    let scene = TestScene::new(OPEN_MAP, json!({"pattern": 0.7}), 1);
    let compute_visibility =
        |biome: Biome| scene.planet.orgots.genomes[0].compute_visibility(true, biome.spec());
    assert!(compute_visibility(Biome::Rainforest) < 0.8 && compute_visibility(Biome::Desert) > 1.2);
}

#[test]
fn an_ornament_costs_only_a_male() {
    let [_, as_prey] = compute_relative_kill_probabilities(json!({"ornament": 1}));
    assert!((as_prey - 3.0).abs() < 1e-9);
    let compute_upkeep = |ornament: u32, females: u32| {
        let scene = TestScene::new(OPEN_MAP, json!({"ornament": ornament, "females": females}), 1);
        scene.planet.orgots.bodies[0].upkeep
    };
    assert!(compute_upkeep(1, 0) > compute_upkeep(0, 0));
    assert_eq!(compute_upkeep(1, 1), compute_upkeep(0, 1));
}

#[test]
fn a_choosy_female_accepts_males_by_their_ornament() {
    let count_matings = |preference: f64, ornament: f64| {
        let genes = json!({"ornament_preference": preference, "ornament": ornament});
        let is_accepted = |&trail_id: &u32| {
            let mut scene = TestScene::new(". . .\n . A a\n. . .", genes.clone(), 1);
            scene.make_female(scene.subject_index());
            scene.subject_state().trail_id = trail_id;
            let (subject, male) = (0, 1);
            let (context, orgots, _) = scene.borrow_turn_arguments();
            let sides = context.filter_compatible_mates(orgots, subject, SideSet::from_side(E));
            assert_eq!(
                sides.has_any(),
                context.filter_compatible_mates(orgots, male, SideSet::from_side(W)).has_any()
            );
            sides.has_any()
        };
        (100..300).filter(is_accepted).count()
    };
    assert_eq!(
        [count_matings(0.0, 0.0), count_matings(1.0, 1.0), count_matings(1.0, 0.0)],
        [200, 200, 0]
    );
    assert!(count_matings(1.0, 0.5).abs_diff(25) < 12);
}
