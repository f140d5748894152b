//! Mating, birth and inheritance.

use super::*;
use crate::planet::events::DeathCause;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::orgots::death::kill_orgot;

/// `A` is a female beside her mate. Ultra-Food and a pond keep her alive.
fn create_couple(mother: Value, father: Value, seed: u32) -> TestScene {
    let mut scene = TestScene::new(". * .\n o A a\n. . .", mother, seed);
    scene.apply_command(json!({"set": {"mutation": 0, "mating_distance": 0.25}}));
    let mate = scene.planet.orgots.histories[scene.get_adjacent_orgot(E)].id;
    scene.apply_command(json!({"edit_genome": {"target": {"orgot": mate}, "changes": father}}));
    scene.make_female(scene.subject_index());
    scene
}

fn find_children(scene: &TestScene) -> Vec<OrgotIndex> {
    (0..scene.planet.orgots.len())
        .filter(|&index| scene.planet.orgots.histories[index].mother_id == scene.subject_id)
        .collect()
}

fn breed_first_child(mut scene: TestScene) -> AnimalGenome {
    scene.run_ticks(85);
    scene.planet.orgots.genomes[find_children(&scene)[0]]
}

#[test]
fn a_child_takes_each_gene_from_either_parent_and_chloroplasts_from_its_mother() {
    let genes = collect_outcomes(|seed| {
        let child = breed_first_child(create_couple(
            json!({"chloroplasts": 100}),
            json!({"stealth": 0.9, "weapons": 0.5, "chloroplasts": 900}),
            seed,
        ));
        [AnimalGene::Stealth, AnimalGene::Weapons, AnimalGene::Chloroplasts]
            .map(|gene| child.get_raw(gene))
    });
    assert_eq!(genes, [[4000, 2000, 100], [4000, 5000, 100], [9000, 2000, 100], [9000, 5000, 100]]);
}

#[test]
fn coat_and_marker_are_mendelian() {
    let mut coats = [0; 3];
    for seed in 0..400 {
        let child = breed_first_child(create_couple(
            json!({"coat": "light/dark", "marker": "A/A"}),
            json!({"marker": "B/B"}),
            seed,
        ));
        assert_eq!(child.get_raw(AnimalGene::Marker), 1);
        coats[child.get_raw(AnimalGene::Coat) as usize] += 1;
    }
    assert!(
        coats
            .iter()
            .zip([100i32, 200, 100])
            .all(|(actual, expected)| (actual - expected).abs() < 30),
        "{coats:?}"
    );
}

#[test]
fn a_child_mutates_at_its_own_rate_but_coat_only_by_its_setting() {
    let count_mutations = |rate: f64, settings: Value| {
        let mut scene = create_couple(
            json!({"mutation_rate": rate, "coat": "dark/dark", "marker": "A/A"}),
            json!({}),
            1,
        );
        scene.apply_command(json!({"set": settings}));
        let mother = scene.planet.orgots.genomes[scene.subject_index()];
        let child = breed_first_child(scene);
        (
            child.values().iter().zip(mother.values()).filter(|(new, old)| new != old).count(),
            child.get_raw(AnimalGene::Coat),
        )
    };
    assert_eq!(count_mutations(0.0, json!({"mutation": 1})), (0, 2));
    assert!(matches!(count_mutations(1.0, json!({"mutation": 1})), (15.., 2)));
    assert_eq!(count_mutations(0.0, json!({"allele_mutation": 1})), (2, 0));
}

#[test]
fn a_mother_keeps_the_fathers_genome_for_three_litters() {
    let mut scene = create_couple(json!({"adult_age": 700}), json!({}), 1);
    let father = scene.planet.orgots.histories[scene.get_adjacent_orgot(E)].id;
    assert_eq!(scene.run_subject_turn().rule, BehaviourRule::Mate);
    let father_index = scene.get_adjacent_orgot(E);
    let (TurnContext { environment, mut surface, .. }, orgots, _) = scene.borrow_turn_arguments();
    kill_orgot(&environment, &mut surface, orgots, father_index, DeathCause::Removed);
    orgots.remove_dead(surface.tiles);
    let mut fathers_by_child = std::collections::BTreeMap::new();
    for _ in 0..500 {
        scene.run_ticks(1);
        let histories = &scene.planet.orgots.histories;
        fathers_by_child.extend(
            find_children(&scene)
                .into_iter()
                .map(|index| (histories[index].id, histories[index].father_id)),
        );
    }
    assert_eq!(
        (fathers_by_child.into_values().collect(), scene.subject_state().stage),
        (vec![father; 3], ReproductiveStage::UnmatedFemale)
    );
}

#[test]
fn birth_is_delayed_until_a_tile_is_free() {
    let mut scene = TestScene::new("o A #", json!({"reproduction": "asexual", "food_max": 400}), 1);
    scene.run_ticks(150);
    assert_eq!(
        (scene.count_population("A"), scene.subject_state().stage),
        (1, ReproductiveStage::Pregnant)
    );
    scene.apply_command(json!({"paint": {"brush": "clear", "path": [[2, 0]]}}));
    scene.run_ticks(1);
    assert_eq!(scene.count_population("A"), 2);
}

#[test]
fn juvenile_underfed_or_genetically_distant_orgots_do_not_mate() {
    assert_eq!(
        create_couple(json!({}), json!({"adult_age": 130}), 1).run_subject_turn().rule,
        BehaviourRule::Rest
    );
    assert_eq!(
        create_couple(json!({"food_action": 0.3}), json!({}), 1)
            .set_needs(50, 100)
            .run_subject_turn()
            .rule,
        BehaviourRule::Rest
    );
    let find_rule = |father: Value| {
        let mut scene = create_couple(json!({"coat": "light/light", "marker": "A/A"}), father, 1);
        scene.apply_command(json!({"set": {"mating_distance": 0.05}}));
        scene.run_subject_turn().rule
    };
    assert_eq!(find_rule(json!({"food_size": 1})), BehaviourRule::Rest);
    assert_eq!(find_rule(json!({"coat": "dark/dark", "marker": "B/B"})), BehaviourRule::Mate);
}

#[test]
fn mixing_draws_the_father_from_the_whole_species() {
    let collect_fathers = |mixing: bool| {
        collect_outcomes(|seed| {
            let mut scene = TestScene::new("A a . a . B", json!({}), seed);
            scene.apply_command(json!({"set": {"mixing": mixing}}));
            scene.make_female(scene.subject_index());
            scene.run_subject_turn();
            scene.planet.orgots.histories[scene.subject_index()].mate_id
        })
    };
    assert_eq!((collect_fathers(false), collect_fathers(true)), (vec![2], vec![2, 3]));
}

#[test]
fn unborn_young_die_with_their_mother() {
    let mut scene = TestScene::new(
        OPEN_MAP,
        json!({"reproduction": "asexual", "life_span": 150, "food_max": 400}),
        1,
    );
    scene.run_ticks(60);
    assert_eq!(scene.subject_state().stage, ReproductiveStage::Pregnant);
    scene.run_ticks(300);
    assert_eq!(scene.count_population("A"), 0);
}
