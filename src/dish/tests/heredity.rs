//! Crossover and mutation.

use super::*;
use crate::base::random::RandomStream;
use crate::dish::genome::{CellTrait, RECEPTOR_COUNT, ReceptorField};

#[test]
fn two_divisions_into_one_tile_create_one_child_with_each_gene_from_either_parent() {
    let (mut first_parent_counts, mut diets) =
        ([0; RECEPTOR_COUNT], std::collections::BTreeSet::new());
    for seed in 0..200 {
        let create_genes = |threshold: u8, side: &str, diet: [&str; 3]| {
            let mut receptors =
                vec![json!({"action": "mode_0", "threshold": threshold}); RECEPTOR_COUNT];
            (receptors[0]["action"], receptors[1]["action"]) =
                ("copy".into(), format!("divide_{side}").into());
            json!({"receptors": receptors, "primary": diet[0], "secondary_1": diet[1], "secondary_2": diet[2]})
        };
        let mut dish = TestDish::with_seed(create_genes(1, "east", ["A", "B", "C"]), seed);
        let tile = dish.get_neighbour(EAST);
        dish.add_cell(
            dish.culture.grid.get_neighbour(tile, EAST),
            create_genes(2, "west", ["D", "E", "F"]),
        )
        .generation = 6;
        dish.run_turns(1);
        let (culture, child) = (&dish.culture, dish.culture.get_genome(tile).unwrap());
        assert_eq!(
            (culture.population, culture.counters.crosses, culture.cells[tile].generation),
            (3, 1, 7)
        );
        assert_eq!(
            (dish.get_reserves(tile), culture.ledger.breeding),
            ([19, 24, 24, 19, 24, 24, 24, 24], 10 + 40)
        );
        (0..RECEPTOR_COUNT).for_each(|index| {
            first_parent_counts[index] +=
                u32::from(child.get_receptor(index).get_field(ReceptorField::Threshold) == 1)
        });
        diets.insert(child.diet());
    }
    assert!(
        first_parent_counts.iter().all(|count| (70..130).contains(count)),
        "{first_parent_counts:?}"
    );
    assert_eq!(diets, [[0, 1, 2], [3, 4, 5]].into());
}

#[test]
fn mutation_probability_follows_the_inherited_rate_and_falls_with_stability() {
    let mut random = RandomStream::new(1, "test");
    for (rate, stability) in [(60, 0), (60, 5), (100, 2), (12, 0)] {
        let parent = create_genome(
            json!({"mutation_rate": rate, "stability": stability, "breed_cost": 5 - stability, "life_expectancy": 1}),
        );
        let children = Vec::from_iter((0..60_000).map(|_| {
            let mut child = parent;
            child.mutate(1.0, &mut random);
            child
        }));
        let changed_count =
            children.iter().filter(|child| child.diet() != parent.diet()).count() as f64;
        let expected = f64::from(10 * rate * (6 - stability));
        assert!(
            (changed_count - expected).abs() < 4.0 * expected.sqrt(),
            "{changed_count} and not {expected}"
        );
        let rate_changes = Vec::from_iter(
            children.iter().map(|child| i32::from(child.get_trait(CellTrait::MutationRate)) - rate),
        );
        assert!(rate_changes.iter().all(|change| change.abs() <= 4));
        assert!(
            rate == 100
                || (12_900..13_800)
                    .contains(&rate_changes.iter().filter(|&&change| change != 0).count())
        );
    }
}
