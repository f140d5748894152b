//! Pumps, bites, valves and expelling.

use super::*;
use crate::dish::medium::compute_mass;

/// Runs only the sensing and action phases. At age 3, no cell has upkeep due.
fn sense_and_act(dish: &mut TestDish) {
    dish.culture.cells.states.iter_mut().for_each(|cell| cell.age = 3);
    dish.run_sensing_phase();
    dish.run_action_phase();
}

#[test]
fn a_pump_takes_2_of_each_ion_of_its_sign_from_the_empty_tile_it_faces_up_to_100() {
    let mut dish =
        TestDish::new(create_always_firing_genes(&["positive_pump_east", "negative_pump_west"]));
    for side in 0..6 {
        let tile = dish.get_neighbour(side);
        dish.culture.medium.amounts[tile] = to_amounts([9, 1, 0, 9, 9, 9, 9, 9]);
    }
    dish.centre_cell().reserves = to_amounts([0, 0, 0, 99, 0, 0, 0, 100]);
    sense_and_act(&mut dish);
    assert_eq!(dish.get_reserves(dish.centre), [2, 1, 0, 100, 2, 2, 2, 100]);
    let remaining = [EAST, SOUTH_EAST, WEST]
        .map(|side| dish.culture.medium.amounts[dish.get_neighbour(side)].to_array());
    assert_eq!(
        remaining,
        [[7, 0, 0, 8, 9, 9, 9, 9], [9, 1, 0, 9, 9, 9, 9, 9], [9, 1, 0, 9, 7, 7, 7, 9]]
    );
}

#[test]
fn a_pump_bites_only_a_lighter_unlinked_cell_that_is_not_in_panic() {
    let is_prey_bitten = |actions: &[&str],
                          neighbour_actions: &[&str],
                          units: i16,
                          prey_has_neighbour: bool| {
        let mut dish = TestDish::new(create_always_firing_genes(actions));
        let prey = dish.get_neighbour(EAST);
        dish.add_cell(prey, create_always_firing_genes(neighbour_actions)).reserves =
            Amounts::splat(units);
        if prey_has_neighbour {
            dish.add_cell(
                dish.culture.grid.get_neighbour(prey, EAST),
                create_always_firing_genes(&["valve_west"]),
            )
            .reserves = Amounts::splat(units);
        }
        sense_and_act(&mut dish);
        assert_eq!(dish.culture.cells[prey].was_bitten, dish.get_reserves(prey)[0] == units - 2);
        dish.culture.cells[prey].was_bitten
    };
    let pump = ["positive_pump_east"];
    assert!(is_prey_bitten(&pump, &[], 24, false) && !is_prey_bitten(&pump, &[], 25, false));
    assert!(
        !is_prey_bitten(&pump, &["panic"], 9, false)
            && !is_prey_bitten(&["positive_pump_east", "panic"], &[], 9, false)
    );
    assert!(!is_prey_bitten(&["positive_pump_east", "valve_east"], &["valve_west"], 24, false));
    // The mass of a linked neighbour counts, and that of an unlinked one does not.
    assert!(
        !is_prey_bitten(&pump, &["valve_east"], 13, true) && is_prey_bitten(&pump, &[], 13, true)
    );
}

#[test]
fn linked_cells_give_a_quarter_of_their_excess_and_one_valve_is_no_link() {
    let get_reserves_after_turn = |neighbour_actions: &[&str]| {
        let mut dish = TestDish::new(create_always_firing_genes(&["valve_east"]));
        dish.add_cell(dish.get_neighbour(EAST), create_always_firing_genes(neighbour_actions))
            .reserves = to_amounts([25, 22, 0, 100, 25, 25, 25, 25]);
        sense_and_act(&mut dish);
        dish.get_reserves(dish.centre)
    };
    assert_eq!(get_reserves_after_turn(&["valve_west"]), [25, 25, 19, 43, 25, 25, 25, 25]);
    assert_eq!(
        [
            get_reserves_after_turn(&["valve_east"]),
            get_reserves_after_turn(&["valve_west", "panic"])
        ],
        [[25; 8]; 2]
    );
}

#[test]
fn expelling_puts_one_unit_on_its_own_tile_unless_it_is_in_panic() {
    for (actions, expelled_mass) in [(["expel_c", "rest"], 3), (["expel_c", "panic"], 0)] {
        let mut dish = TestDish::new(create_always_firing_genes(&actions));
        sense_and_act(&mut dish);
        assert_eq!(
            (compute_mass(dish.culture.medium.amounts[dish.centre]), dish.centre_cell().mass()),
            (expelled_mass, 900 - expelled_mass)
        );
    }
}
