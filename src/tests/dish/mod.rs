//! The dish's accounting, genomes and views.

mod accounting;
mod genomes;
mod views;

use proptest::prelude::*;

use crate::dish::scenario::{DishScenario, ENVIRONMENTS};

fn arbitrary_dish_scenario() -> impl Strategy<Value = DishScenario> {
    (any::<u32>(), 8..40u32, 8..32u32, 0..ENVIRONMENTS.len()).prop_map(
        |(seed, width, height, index)| DishScenario {
            seed,
            width,
            height,
            ..DishScenario::from_environment_name(ENVIRONMENTS[index].name).unwrap()
        },
    )
}
