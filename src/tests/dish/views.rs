//! The dish's charts, inspector and map.

use proptest::prelude::*;
use serde_json::json;

use super::arbitrary_dish_scenario;
use crate::analysis::dish_census::{DishQuery, DishView};
use crate::dish::genome::CellTrait;
use crate::render::camera::Camera;
use crate::render::dish::colours::{Colouring, DishOverlay};
use crate::render::dish::inspect::inspect_dish_tile;
use crate::render::dish::{frame, pixels};
use crate::session::dish::Dish;
use crate::tests::fixtures::{create_dish, create_proptest_config};

#[test]
fn the_tables_match_a_direct_count_of_the_cells() {
    let mut dish =
        create_dish(json!({"width": 40, "height": 40, "genomes": ["Splitter", "Loner"]})).unwrap();
    let mut cases = Vec::new();
    for turn in [0, 8, 96, 101] {
        dish.step(turn - dish.tick()).unwrap();
        let iter_cells = || dish.culture().iter_cells().map(|(_, cell, _)| cell);
        let iter_genomes = || dish.culture().iter_cells().map(|(_, _, genome)| genome);
        let cell_count = iter_cells().count() as f64;
        let compute_trait_mean = |name: CellTrait| {
            iter_genomes().map(|genome| f64::from(genome.traits[name as usize])).sum::<f64>()
                / cell_count
        };
        // Loner is strain 1, and the diet ABE is chemicals 0, 1 and 4.
        let loner_count = iter_cells().filter(|cell| cell.strain == 1).count() as f64;
        let abe_count =
            iter_genomes().filter(|genome| genome.diet_mask() == 0b1_0011).count() as f64;
        let generations = || iter_cells().map(|cell| f64::from(cell.generation));
        let expectations = [
            (DishView::Population, "Loner", loner_count, 0.0),
            (DishView::Generation, "highest", generations().fold(0.0, f64::max), 0.0),
            (DishView::Generation, "mean", generations().sum::<f64>() / cell_count, 0.5),
            (
                DishView::Stats,
                "life_expectancy",
                compute_trait_mean(CellTrait::LifeExpectancy),
                0.0005,
            ),
            (
                DishView::MutationRate,
                "mutation_rate",
                compute_trait_mean(CellTrait::MutationRate),
                0.0005,
            ),
            (DishView::Diets, "ABE", abe_count, 0.0),
        ];
        cases.extend(expectations.map(|expectation| (turn, expectation)));
    }
    for (turn, (view, series, expected, tolerance)) in cases {
        let csv = dish.table(&DishQuery::from(view)).unwrap().csv();
        let text = csv.lines().find_map(|line| line.strip_prefix(&format!("{turn},{series},")));
        let actual: f64 = text.unwrap().parse().unwrap();
        assert!(
            (actual - expected).abs() <= tolerance,
            "{series} at {turn}: {actual}, not {expected}"
        );
    }
}

#[test]
fn the_inspector_reports_which_receptors_fired_and_won_and_changes_nothing() {
    let receptors = json!([
        {"action": "valve_all", "weight": 2}, {"action": "valve_east", "weight": -3}, {"action": "die", "sensor": "age", "threshold": 90},
        {"action": "panic", "weight": 1}, {"action": "rest", "weight": 2}, {"action": "expel_a"}, {"action": "expel_a", "weight": -1},
    ]);
    let mut dish = create_dish(json!({"width": 8, "height": 8, "settings": {"founders": 9216}, "genomes": [{"receptors": receptors}]})).unwrap();
    dish.step(1).unwrap();
    let (hash_before, cell) =
        (dish.hash(), inspect_dish_tile(&dish, [3, 3]).unwrap().cell.unwrap());
    let outcomes =
        Vec::from_iter(cell.fired.iter().map(|firing| (firing.receptor, firing.outcome.name())));
    assert_eq!(
        outcomes,
        [(1, "partly"), (2, "won"), (4, "lost"), (5, "won"), (6, "tied"), (7, "tied")]
    );
    assert!(
        cell.latched.len() == 5
            && !cell.latched.contains(&"valve_east")
            && dish.hash() == hash_before
    );
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn any_camera_paints_each_tile_at_its_centre(scenario in arbitrary_dish_scenario(), scale in 0.3..90.0f32, x in -300.0..100.0f32, y in -300.0..100.0f32) {
        let (dish, camera) = (Dish::create(scenario).unwrap(), Camera { x, y, scale, width: 160.0, height: 120.0 });
        let (mut bytes, culture, overlay) = (Vec::new(), dish.culture(), DishOverlay { cells: Colouring::Hidden, chemical: None });
        frame::write_frame(culture, camera, overlay, &mut bytes);
        let mut painter = pixels::DishPainter::default();
        prop_assert_eq!(painter.paint(&[], camera).len(), 4 * 160 * 120);
        let painted = painter.paint(&bytes, camera);
        for tile in culture.grid.iter_tiles().filter(|&tile| scale > 4.0 && !culture.is_wall(tile) && culture.medium.springs.iter().all(|spring| spring.tile as usize != tile)) {
            let (x, y) = camera.get_tile_centre(culture.grid.get_position(tile).into());
            if (0.0..160.0).contains(&x) && (0.0..120.0).contains(&y) {
                prop_assert_eq!(&painted[4 * (y as usize * 160 + x as usize)..][..3], &overlay.compute_medium_colour(culture.medium.amounts[tile]).0);
            }
        }
    }
}
