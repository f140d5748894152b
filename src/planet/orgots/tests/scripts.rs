//! What a script senses, and what its orders do.

use super::*;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::genes::plant::PlantGene;
use crate::script::variables::{AddressRole, VARIABLES, VARIABLES_BY_NAME};

fn create_scripted_scene(map: &str, body: &str) -> TestScene {
    TestScene::new(map, json!({"script": format!("start {body} stop"), "mutation_rate": 0}), 1)
}

impl TestScene {
    /// Gives the subject a script that reads the variables in `names`, runs it, and returns them.
    fn read_senses<const N: usize>(&mut self, names: [&str; N]) -> [i16; N] {
        let reads: String = names.iter().map(|name| format!("*.{name} 50 store ")).collect();
        let changes = json!({"script": format!("start {reads} stop")});
        self.apply_command(
            json!({"edit_genome": {"target": {"orgot": self.subject_id}, "changes": changes}}),
        );
        let stores = self.run_subject_turn().script_record.0.remove(0).stores;
        std::array::from_fn(|index| stores[index].1)
    }

    fn get_chloroplasts(&self) -> i16 {
        self.planet.orgots.genomes[self.subject_index()].get_raw(AnimalGene::Chloroplasts)
    }
}

const CROWDED_MAP: &str = "
    . . P .
     o A B .
    . a g .";

#[test]
fn the_master_plan_acts_unless_the_script_stores_an_order() {
    for (body, rule) in [
        (
            "1 50 store 0 .up store -2 .shoot store 9 .out1 store 5 .mkchlr store",
            BehaviourRule::Eat,
        ),
        ("1 .aimdx store", BehaviourRule::Script),
    ] {
        assert_eq!(create_scripted_scene("A g", body).make_hungry().run_subject_turn().rule, rule);
    }
}

#[test]
fn step_order_moves_to_the_nearest_side_without_turning() {
    let cases: [(&str, &[Side]); 8] = [
        ("30 .up store", &[E]),
        ("1 .dn store", &[W]),
        ("-1 .up store", &[W]),
        ("5 .dx store", &[SE, SW]),
        ("5 .sx store", &[NW, NE]),
        ("5 .up store 5 .sx store", &[NE]),
        ("9 .up store 5 .dx store", &[E]),
        ("418 .aimsx store 1 .up store", &[NW]),
    ];
    for (body, sides) in cases {
        assert_eq!(
            collect_step_sides(OPEN_MAP, json!({"script": format!("start {body}")}), |_| {}),
            sides,
            "{body}"
        );
    }
    let mut scene = create_scripted_scene(OPEN_MAP, "1 .dn store");
    scene.run_subject_turn();
    assert_eq!(
        (
            scene.subject_state().behaviour.heading,
            create_scripted_scene("A #", "1 .up store").run_subject_turn().action
        ),
        (E, Action::Rest)
    );
}

#[test]
fn the_aim_keeps_its_fine_angle_and_the_orgot_faces_the_nearest_side() {
    let mut scene = create_scripted_scene(OPEN_MAP, "15 .aimdx store");
    let headings = [(); 8].map(|()| {
        scene.run_subject_turn();
        scene.subject_state().behaviour.heading
    });
    assert_eq!((headings, scene.planet.orgots.memories[0].aim), ([E, E, E, E, E, E, SE, SE], 1136));
    let mut scene = create_scripted_scene(OPEN_MAP, "1884 .setaim store 300 .aimdx store");
    scene.run_subject_turn();
    assert_eq!(scene.subject_state().behaviour.heading, W);
}

#[test]
fn a_shot_bites_what_is_ahead_and_a_script_may_bite_its_kin() {
    let bite = |map: &str, shot: i32, meat: u32| {
        TestScene::new(
            map,
            json!({"script": format!("start {shot} .shoot store"), "meat": meat}),
            1,
        )
        .run_subject_turn()
        .action
    };
    assert_eq!([bite("A g", -1, 0), bite("A g", -6, 0)], [Action::Graze(E); 2]);
    assert_eq!([bite("g A .", -1, 0), bite("A B", -1, 0), bite("A t", -1, 0)], [Action::Rest; 3]);
    assert_eq!([bite("A P", -1, 1), bite("A a", -1, 1)], [Action::Attack(E); 2]);
    assert_eq!(bite("A *", -1, 0), Action::EatUltraFood);
}

#[test]
fn drink_and_mate_orders_fall_through_to_the_next_when_infeasible() {
    assert_eq!(
        create_scripted_scene("o A .", "1 .drink store 1 .up store").run_subject_turn().action,
        Action::Drink
    );
    assert_eq!(
        create_scripted_scene(". A .", "1 .drink store 1 .mate store 1 .up store").step_subject(),
        Some(E)
    );
    let mut scene = create_scripted_scene("a A .", "1 .mate store");
    scene.make_female(scene.get_adjacent_orgot(W));
    assert_eq!(scene.run_subject_turn().action, Action::Mate(W));
}

#[test]
fn every_sense_has_the_expected_value() {
    let mut tested_addresses = Vec::new();
    let mut assert_sense = |prepare: fn(&mut TestScene), name: &'static str, expected: i16| {
        let mut scene = TestScene::new(CROWDED_MAP, json!({"chloroplasts": 700}), 1);
        prepare(&mut scene);
        assert_eq!(scene.read_senses([name]), [expected], "{name}");
        tested_addresses.push(VARIABLES_BY_NAME[name].address);
    };
    #[rustfmt::skip]
    let initial_values = [
        ("robage", 120), ("aim", 0), ("setaim", 0), ("xpos", 15), ("ypos", 9), ("daytime", 1), ("body", 6911),
        ("totalmyspecies", 2), ("eye1", 100), ("eye5", 100), ("eye9", 100), ("myeye", 0), ("chlr", 700),
        ("refbody", 6911), ("refxpos", 25), ("refypos", 9), ("refeye", 0), ("refage", 120), ("refnrg", 28799),
        ("in1", 0), ("health", 32000), ("blocked", 1), ("refkin", 0), ("foodaim", 1047), ("wateraim", 628),
        ("dangeraim", 209), ("mateaim", 0), ("trailaim", 0), ("pain", 0), ("pleas", 0),
    ];
    initial_values.into_iter().for_each(|(name, expected)| assert_sense(|_| {}, name, expected));
    assert_sense(|scene| _ = scene.set_needs(25, 50), "nrg", 8000);
    assert_sense(|scene| _ = scene.set_needs(25, 50), "water", 16000);
    assert_sense(|scene| scene.planet.tick = 180, "daytime", 0);
    assert_sense(|scene| scene.subject_state().behaviour.heading = NW, "eye5", 0);
    assert_sense(|scene| scene.subject_state().behaviour.heading = SW, "refkin", 1);
    assert_sense(|scene| scene.make_female(scene.get_adjacent_orgot(SW)), "mateaim", 837);
    assert_sense(|scene| _ = scene.add_trail(NW, "B").add_trail(W, "A"), "trailaim", 419);
    assert_sense(|scene| _ = scene.add_trail(NW, "B").add_trail(W, "A"), "kintrailaim", 628);
    assert_sense(
        |scene| {
            scene.apply_command(json!({"set": {"whole_world_crowding": true, "tile_capacity": 10}}))
        },
        "light",
        0,
    );
    let senses = VARIABLES.iter().filter(|variable| {
        matches!(variable.role, AddressRole::Sensor | AddressRole::SensorActuator)
    });
    senses.for_each(|variable| {
        assert!(tested_addresses.contains(&variable.address), "{}", variable.name)
    });
    assert!(TestScene::with_open_field(5, json!({}), 1).read_senses(["light"])[0] > 29_000);
}

#[test]
fn memory_persists_orders_reset_and_neighbours_read_output_cells() {
    let body = "50 inc *50 .out2 store *.up 51 store 1 .up store *.in2 52 store *.refeye 53 store *.pain 54 store *.eye5 *.eye1";
    let mut scene = create_scripted_scene("A a", body);
    (0..3).for_each(|_| scene.run_ticks(1));
    let upkeep = scene.planet.orgots.bodies[0].upkeep * 320 / ENERGY_UNIT;
    let cells = std::collections::BTreeMap::from_iter(
        scene.planet.orgots.memories[scene.subject_index()].cells.clone(),
    );
    assert_eq!((cells[&50], cells[&801], cells.get(&51), cells[&53]), (3, 3, None, 2));
    assert!(
        (2..=3).contains(&cells[&52]) && i32::from(cells[&54]).abs_diff(upkeep) <= 1,
        "{cells:?}"
    );
}

#[test]
fn sense_is_readable_through_a_computed_address() {
    let stores = create_scripted_scene(OPEN_MAP, "4 5 add * 50 store 900 20 add inc")
        .run_subject_turn()
        .script_record
        .0
        .remove(0)
        .stores;
    assert_eq!(stores, [(50, 120), (920, 1)]);
}

#[test]
fn chloroplasts_change_only_on_a_store_and_the_count_is_written_back() {
    let mut scene =
        create_scripted_scene(OPEN_MAP, "*.chlr 50 store *.robage 121 = 9000 .chlr store");
    let edit =
        |scene: &mut TestScene, count: i32| scene.edit_species("A", json!({"chloroplasts": count}));
    edit(&mut scene, 400);
    let initial_step_cost = scene.planet.orgots.bodies[0].step_cost;
    let read = |scene: &mut TestScene| {
        (scene.run_subject_turn().script_record.0[0].stores[0].1, scene.get_chloroplasts())
    };
    assert_eq!(
        [read(&mut scene), read(&mut scene), read(&mut scene)],
        [(400, 400), (400, 9000), (9000, 9000)]
    );
    assert!(scene.planet.orgots.bodies[0].step_cost > initial_step_cost);
    // The store from two ticks ago must not be repeated.
    edit(&mut scene, 55);
    assert_eq!(read(&mut scene), (55, 55));

    for (body, expected) in [
        ("300 .mkchlr store 100 .rmchlr store", 600),
        ("20000 .mkchlr store", 32000),
        ("-5 .chlr store", 0),
    ] {
        let mut scene = create_scripted_scene(OPEN_MAP, body);
        (0..3).for_each(|_| _ = scene.run_subject_turn());
        assert_eq!(scene.get_chloroplasts(), expected);
    }
}

#[test]
fn division_splits_mass_and_food_and_parent_regrows_before_dividing_again() {
    let mut scene = create_scripted_scene(OPEN_MAP, "125 .repro store");
    let (body, food, before) = (
        scene.planet.orgots.bodies[0].mass,
        scene.subject_state().food,
        scene.planet.compute_stored_energy(),
    );
    assert_eq!(scene.run_subject_turn().action, Action::Divide(E));
    let orgots = &scene.planet.orgots;
    assert_eq!(
        [orgots.compute_mass(1), orgots.states[1].food, orgots.compute_mass(0)],
        [body / 4, food / 4, body - body / 4]
    );
    assert_eq!(
        (orgots.genomes[1], orgots.histories[1].mother_id, scene.planet.compute_stored_energy()),
        (orgots.genomes[0], 1, before)
    );
    let wait = (0..99).position(|_| scene.run_subject_turn().action != Action::Rest);
    assert!(
        matches!(wait, Some(18..=21)) && scene.planet.compute_stored_energy() == before,
        "{wait:?}"
    );
    assert_eq!(
        create_scripted_scene("# A #", "50 .repro store").run_subject_turn().action,
        Action::Rest
    );
}

#[test]
fn sexrepro_needs_a_conspecific_and_mrepro_mutates_more() {
    assert_eq!(
        create_scripted_scene("B A .", "50 .sexrepro store").run_subject_turn().action,
        Action::Rest
    );
    let mut scene = create_scripted_scene("a A .", "50 .sexrepro store");
    scene.run_subject_turn();
    assert_eq!(scene.planet.orgots.histories[2].father_id, 1);

    let count_mutants = |order: &str| {
        let mutates = |&seed: &u32| {
            let mut scene = TestScene::new(
                "A .",
                json!({"script": format!("start 50 {order} store"), "mutation_rate": 0.05}),
                seed,
            );
            scene.run_subject_turn();
            scene.planet.scripts.as_slice().len() > 1
        };
        (0..200).filter(mutates).count()
    };
    assert!(
        (3..20).contains(&count_mutants(".repro")) && (75..125).contains(&count_mutants(".mrepro"))
    );
}

#[test]
fn asexual_orgot_breeds_by_its_genes_unless_its_script_controls_breeding() {
    for (script, population) in [("start 50 inc", 2), ("start 0 .repro store", 1)] {
        let mut scene = TestScene::new(
            "* A .",
            json!({"script": script, "reproduction": "asexual", "mutation_rate": 0}),
            1,
        );
        scene.run_ticks(100);
        assert_eq!(scene.count_population("A"), population);
    }
}

#[test]
fn plant_script_runs_once_per_growth_period_and_can_divide_the_plant() {
    let mut scene = TestScene::new(". g .", json!({}), 1);
    let script = "start 50 inc 100 .mkchlr store *50 2 = 40 .repro store 628 .setaim store";
    scene.edit_species("g", json!({"script": script, "mutation_rate": 0}));
    scene.run_ticks(32);
    let [child, parent, none] =
        [0, 1, 2].map(|x| scene.planet.plants[scene.planet.grid.get_tile_index(x, 0)]);
    assert_eq!(
        (parent.genome.get_raw(PlantGene::Chloroplasts), child.genome, none.is_growing()),
        (16_200, parent.genome, false)
    );
    assert!((child.mass * 3).abs_diff(parent.mass * 2) < 9);
}
