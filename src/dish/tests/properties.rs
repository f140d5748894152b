//! The state and traits of a single cell: age, health, upkeep, reactions, modes, division and
//! sensors.

use super::*;
use crate::base::random::RandomStream;
use crate::dish::cell::CellState;
use crate::dish::culture::CellDeath;
use crate::dish::genome::{STAT_ROWS, TOTAL_STAT_POINTS};
use crate::dish::medium::compute_mass;
use crate::dish::names::{ACTIONS, ROUTES, SENSORS, action};
use crate::dish::weights::{action_to_slot, slot_to_action};

fn with_stats(mut genes: Value, stats: [u8; 5]) -> Value {
    let names =
        ["breed_cost", "life_expectancy", "cost_of_living", "resources_dropped", "stability"];
    names.into_iter().zip(stats).for_each(|(name, points)| genes[name] = points.into());
    genes
}

#[test]
fn a_cell_never_moves_and_its_age_counts_turns_from_0() {
    let mut dish = TestDish::new(json!({}));
    assert_eq!((dish.centre_cell().age, dish.centre_cell().generation), (0, 0));
    assert_eq!(dish.run_turns(7).centre_cell().age, 7);
    assert_eq!(Vec::from_iter(dish.culture.iter_cells().map(|(tile, ..)| tile)), [dish.centre]);
}

#[test]
fn health_starts_at_5_and_each_missed_payment_costs_1_that_never_heals() {
    let mut dish = TestDish::new(with_stats(json!({}), [3, 5, 0, 2, 0]));
    dish.centre_cell().reserves = to_amounts([0, 9, 9, 0, 0, 0, 0, 0]);
    assert_eq!((dish.centre_cell().health, dish.run_turns(6).centre_cell().health), (5, 3));
    dish.centre_cell().reserves = to_amounts([1, 9, 9, 0, 0, 0, 0, 0]);
    assert_eq!(dish.run_turns(3).centre_cell().health, 3);
    assert!(dish.run_turns(6).is_centre_alive() && !dish.run_turns(1).is_centre_alive());
    assert_eq!(dish.culture.counters.deaths[CellDeath::Starvation as usize], 1);
}

#[test]
fn max_age_is_5_and_8_for_each_point_of_life_expectancy() {
    for points in 0..=5 {
        let mut dish = TestDish::new(with_stats(json!({}), [5 - points, points, 5, 0, 0]));
        assert!(
            dish.run_turns(4 + 8 * u32::from(points)).is_centre_alive()
                && !dish.run_turns(1).is_centre_alive()
        );
        assert_eq!(dish.culture.counters.deaths[CellDeath::OldAge as usize], 1);
    }
}

#[test]
fn a_child_is_a_generation_higher_with_the_same_receptors_and_half_the_resources() {
    let mut dish = TestDish::new(create_always_firing_genes(&["copy", "valve_west", "join_d_d"]));
    assert_eq!(dish.get_reserves(dish.centre), [25; 8]);
    dish.build_walls_except(&[EAST]).run_turns(1);
    let (child, culture) = (dish.get_neighbour(EAST), &dish.culture);
    // It paid 1 A in upkeep, and 10 to divide.
    assert_eq!(
        (dish.get_reserves(dish.centre), dish.get_reserves(child)),
        ([7, 13, 13, 13, 13, 13, 13, 13], [7, 12, 12, 12, 12, 12, 12, 12])
    );
    assert_eq!(culture.get_genome(child), culture.get_genome(dish.centre));
    let DishCell { generation, age, health, side_actions, open_routes, stored, .. } =
        culture.cells[child];
    assert_eq!(
        (generation, age, health, side_actions, open_routes, compute_mass(stored)),
        (1, 0, 5, 0, 0, 0)
    );
    assert_eq!(dish.centre_cell().age, 1);
}

#[test]
fn pumps_and_valves_start_closed_and_latch_per_side() {
    let mut dish = TestDish::new(create_always_firing_genes(&[
        "negative_pump_east",
        "positive_pump_all",
        "valve_west",
    ]));
    let get_latched_masks = |cell: &DishCell| {
        [action::POSITIVE_PUMP, action::NEGATIVE_PUMP, action::VALVE]
            .map(|family| cell.get_latched_sides(family).0)
    };
    assert_eq!(get_latched_masks(dish.centre_cell()), [0; 3]);
    assert_eq!(get_latched_masks(dish.run_turns(1).centre_cell()), [0x3f, 1 << EAST, 1 << WEST]);
}

#[test]
fn the_primary_and_each_secondary_are_spent_once_in_a_cycle_that_cost_of_living_lengthens() {
    for points in 0..=5 {
        let diet = json!({"primary": "H", "secondary_1": "B", "secondary_2": "E"});
        let mut dish = TestDish::new(with_stats(diet, [5 - points, 5, points, 0, 0]));
        let mut spent = Vec::new();
        for _ in 0..2 * (3 + points) {
            let before = dish.centre_cell().reserves;
            spent.push(compute_mass(before - dish.run_turns(1).centre_cell().reserves));
        }
        assert_eq!(spent, [vec![8, 2, 5], vec![0; points.into()]].concat().repeat(2));
    }
}

#[test]
fn mass_is_chemical_mass_and_stored_mass_which_grows_with_each_payment() {
    let mut dish = TestDish::new(json!({}));
    assert_eq!(dish.centre_cell().mass(), 25 * 36);
    let cell = *dish.run_turns(3).centre_cell();
    assert_eq!(
        (compute_mass(cell.reserves), compute_mass(cell.stored), cell.mass()),
        (25 * 36 - 6, 6, 25 * 36)
    );
}

/// The change in the reserves `before` from one turn with `route` open and no upkeep due.
fn compute_reaction_delta(route: &str, before: [i16; 8]) -> [i16; 8] {
    let mut dish = TestDish::new(create_always_firing_genes(&[route]));
    (dish.centre_cell().reserves, dish.centre_cell().age) = (to_amounts(before), 3);
    (dish.run_turns(1).centre_cell().reserves - to_amounts(before)).to_array()
}

#[test]
fn join_and_split_routes_conserve_mass_and_run_only_downhill() {
    for (route, (a, b)) in ROUTES.into_iter().enumerate() {
        let (mut delta, product) = ([0; 8], a + b + 1);
        delta[a] -= 1;
        delta[b] -= 1;
        delta[product] += 1;
        let create_reserves = |reactant_units: i16, product_units: i16| {
            std::array::from_fn(
                |index| if index == product { product_units } else { reactant_units },
            )
        };
        let [join, split] = [action::JOIN, action::SPLIT].map(|family| ACTIONS[family + route]);
        assert_eq!(
            (
                compute_reaction_delta(join, create_reserves(9, 8)),
                compute_reaction_delta(split, create_reserves(8, 9))
            ),
            (delta, delta.map(|units| -units))
        );
        assert_eq!(
            [
                compute_reaction_delta(join, create_reserves(9, 9)),
                compute_reaction_delta(join, create_reserves(1, 0)),
                compute_reaction_delta(split, create_reserves(9, 9))
            ],
            [[0; 8]; 3]
        );
        assert_eq!(compute_mass(to_amounts(delta)), 0);
    }
}

#[test]
fn routes_that_would_make_a_reserve_negative_are_skipped() {
    let mut dish = TestDish::new(create_always_firing_genes(&[
        "split_into_a_g",
        "split_into_b_f",
        "split_into_c_e",
    ]));
    (dish.centre_cell().reserves, dish.centre_cell().age) =
        (to_amounts([0, 0, 0, 0, 0, 0, 0, 2]), 3);
    assert_eq!(dish.run_turns(1).centre_cell().reserves.to_array(), [1, 1, 0, 0, 0, 1, 1, 0]);
}

#[test]
fn a_cell_starts_in_its_start_mode_and_rests_in_its_after_breed_mode_after_division() {
    let mut dish = TestDish::new(
        json!({"start_mode": 4, "after_breed_mode": 9, "receptors": [{"action": "copy", "modes": [4]}]}),
    );
    assert_eq!((dish.centre_cell().mode, dish.centre_cell().state), (4, CellState::Rest));
    dish.build_walls_except(&[EAST]).run_turns(1);
    assert_eq!(
        (
            dish.centre_cell().mode,
            dish.centre_cell().state,
            dish.culture.cells[dish.get_neighbour(EAST)].mode
        ),
        (9, CellState::Rest, 4)
    );
    assert_eq!(dish.run_turns(1).centre_cell().fired_receptors, 0);
}

#[test]
fn the_highest_mode_wins_and_a_negative_weight_on_it_returns_to_the_start() {
    let receptors = json!([
        {"action": "mode_3", "weight": 2, "modes": [7]}, {"action": "mode_5", "weight": 3, "modes": [7]},
        {"action": "mode_5", "weight": -1, "sensor": "age", "threshold": 10},
    ]);
    let mut dish = TestDish::new(json!({"start_mode": 7, "receptors": receptors}));
    assert_eq!([(); 4].map(|()| dish.run_turns(1).centre_cell().mode), [5, 5, 5, 7]);
}

#[test]
fn division_uses_a_latched_side_if_any_and_otherwise_any_vacant_side() {
    let find_child_side = |actions: &[&str], open_sides: &[Side], seed| {
        let mut dish = TestDish::with_seed(create_always_firing_genes(actions), seed);
        dish.build_walls_except(open_sides).run_turns(1);
        (0..6).find(|&side| dish.culture.get_genome(dish.get_neighbour(side)).is_some())
    };
    let collect_child_sides = |actions: &[&str], open_sides: &[Side]| {
        std::collections::BTreeSet::from_iter(
            (0..40).map(|seed| find_child_side(actions, open_sides, seed)),
        )
    };
    assert_eq!(
        collect_child_sides(&["copy"], &[EAST, SOUTH_EAST, WEST]),
        [Some(EAST), Some(SOUTH_EAST), Some(WEST)].into()
    );
    assert_eq!(
        collect_child_sides(&["copy", "divide_east", "divide_west"], &[EAST, SOUTH_EAST, WEST]),
        [Some(EAST), Some(WEST)].into()
    );
    assert_eq!(collect_child_sides(&["copy", "divide_east"], &[SOUTH_EAST]), [None].into());
}

#[test]
fn state_rest_does_not_divide_copy_does_and_die_dies() {
    let count_cells_after_turn = |state: &str| {
        TestDish::new(create_always_firing_genes(&[state])).run_turns(1).culture.population
    };
    assert_eq!(["rest", "copy", "die", "panic"].map(count_cells_after_turn), [1, 2, 0, 1]);
    let mut dish = TestDish::new(
        json!({"receptors": [{"action": "panic"}, {"action": "panic", "weight": -2, "sensor": "age", "threshold": 1}]}),
    );
    assert_eq!(
        [(); 2].map(|()| dish.run_turns(1).centre_cell().state),
        [CellState::Panic, CellState::Rest]
    );
}

#[test]
fn the_five_stats_share_10_points_through_any_mutation() {
    let mut random = RandomStream::new(1, "test");
    let mut genome = CellGenome::random(&mut random);
    for _ in 0..3000 {
        genome.mutate(10.0, &mut random);
        assert!(
            genome.traits[STAT_ROWS].iter().sum::<u8>() == TOTAL_STAT_POINTS
                && genome.traits[STAT_ROWS].iter().all(|&points| points <= 5)
        );
        assert_eq!(CellGenome::default().with_changes(&genome.to_values()), Ok(genome));
    }
}

#[test]
fn breed_cost_lowers_the_division_cost_and_4_units_of_each_diet_chemical_must_remain() {
    for points in 0..=5 {
        let cost = 14 - 2 * i16::from(points);
        let measure_division_cost = |reserves: [i16; 8]| {
            let mut dish = TestDish::new(with_stats(
                create_always_firing_genes(&["copy"]),
                [points, 5 - points, 5, 0, 0],
            ));
            (dish.centre_cell().reserves, dish.centre_cell().age) = (to_amounts(reserves), 3);
            dish.run_turns(1).culture.ledger.breeding
        };
        let cases = [
            [cost + 4, 4, 4, 0, 0, 0, 0, 0],
            [cost + 3, 9, 9, 9, 9, 9, 9, 9],
            [99, 9, 3, 9, 9, 9, 9, 9],
        ];
        assert_eq!(cases.map(measure_division_cost), [cost.into(), 0, 0]);
    }
}

#[test]
fn death_releases_all_reserves_and_a_fifth_of_the_body_per_point_of_resources_dropped() {
    for points in 0..=5 {
        let mut dish = TestDish::new(with_stats(
            create_always_firing_genes(&["die"]),
            [5 - points, 5, 0, points, 0],
        ));
        (dish.centre_cell().stored, dish.centre_cell().reserves) =
            (to_amounts([4, 10, 0, 0, 0, 0, 0, 0]), to_amounts([1, 0, 0, 7, 0, 0, 0, 0]));
        let (fifths, centre) = (i16::from(points), dish.centre);
        assert_eq!(
            dish.run_turns(1).culture.medium.amounts[centre],
            to_amounts([fifths, 2 * fifths, 0, 7, 0, 0, 0, 0])
        );
        assert_eq!(dish.culture.ledger.undropped, 25 - 5 * i64::from(points));
    }
}

#[test]
fn action_weights_reset_each_turn_and_change_a_latch_unless_they_sum_to_0() {
    assert!((0..ACTIONS.len()).all(|action| slot_to_action(action_to_slot(action)) == action));
    let is_only_latched = |cell: &DishCell, index: usize| match index {
        ..action::STATE => {
            cell.get_latched_sides(index / 7 * 7).0
                == if index % 7 == 6 { 0x3f } else { 1 << (index % 7) }
        }
        action::EXPEL.. => cell.expelled_chemicals == 1 << (index - action::EXPEL),
        _ => cell.open_routes == 1 << (index - action::JOIN),
    };
    for index in (0..action::STATE).chain(action::JOIN..ACTIONS.len()) {
        // The weights in modes 0 to 4 are: +4; +4 and −4; none; −1; none.
        let create_receptor = |weight: i8, modes: &[u8]| json!({"action": ACTIONS[index], "weight": weight, "modes": modes});
        let mut dish = TestDish::new(
            json!({"receptors": [create_receptor(4, &[0, 1]), create_receptor(-4, &[1]), create_receptor(-1, &[3])]}),
        );
        let is_latched_after_turn = |mode| {
            dish.centre_cell().mode = mode;
            is_only_latched(dish.run_turns(1).centre_cell(), index)
        };
        assert_eq!(
            [0, 1, 2, 3, 4].map(is_latched_after_turn),
            [true, true, true, false, false],
            "{}",
            ACTIONS[index]
        );
    }
}

#[test]
fn each_receptor_reads_its_own_sensor() {
    let does_fire = |sensor: &str, test: &str, threshold: u8| {
        let mut dish = TestDish::new(
            json!({"primary": "D", "receptors": [{"sensor": sensor, "test": test, "threshold": threshold, "action": "rest"}]}),
        );
        dish.add_cell(dish.get_neighbour(EAST), json!({}));
        dish.add_cell(dish.get_neighbour(SOUTH_EAST), json!({"colour": 9}));
        dish.add_cell(dish.get_neighbour(SOUTH_WEST), json!({"colour": 9}));
        dish.culture.set_wall(dish.get_neighbour(WEST), true);
        *dish.centre_cell() = DishCell {
            reserves: to_amounts([1, 2, 3, 4, 5, 6, 7, 8]),
            health: 3,
            age: 7,
            was_bitten: true,
            ..*dish.centre_cell()
        };
        dish.culture.medium.amounts[dish.centre] = to_amounts([11, 12, 13, 14, 15, 16, 17, 5000]);
        dish.run_sensing_phase();
        dish.centre_cell().fired_receptors == 1
    };
    let expected = [
        1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 17, 100, 100, 50, 50, 50, 0, 0, 50, 17, 33,
        60, 33, 20, 100, 4,
    ];
    for (sensor, reading) in SENSORS.into_iter().zip(expected).chain([("constant", 100)]) {
        assert!(
            does_fire(sensor, "at_least", reading) && !does_fire(sensor, "below", reading),
            "{sensor}"
        );
        assert!(reading == 100 || does_fire(sensor, "below", reading + 1), "{sensor}");
    }
    let mut dish = TestDish::new(
        json!({"life_expectancy": 4, "breed_cost": 0, "receptors": [{"sensor": "random", "threshold": 50, "action": "rest"}]}),
    );
    assert!(
        (8..24).contains(
            &(0..32).map(|_| dish.run_turns(1).centre_cell().fired_receptors).sum::<u32>()
        )
    );
}
