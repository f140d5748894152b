//! The food web and the energy pyramid against the reference run.

use std::collections::BTreeMap;

use serde_json::json;

use super::reference_run::{
    QUERY_WINDOWS, REFERENCE_RUN, TICK_COUNT, assert_near, get_str, get_u32, query_run_rows,
};
use crate::planet::events::{FoodSource, NonSpeciesFood};
use crate::planet::species::SpeciesId;

/// The totals of one eater's meals of one food. Energy is in fixed point.
#[derive(Default)]
struct MealTotals {
    meal_count: u64,
    energy_taken: i64,
    energy_kept: i64,
}

type FoodWeb = BTreeMap<(SpeciesId, FoodSource), MealTotals>;

fn to_units(fixed_point_energy: i64) -> f64 {
    fixed_point_energy as f64 / 1024.0
}

/// Sums the reference run's meals after `start_tick`.
fn build_food_web(start_tick: u32) -> FoodWeb {
    let mut web = FoodWeb::new();
    for meal in REFERENCE_RUN.counts.meals.iter().filter(|meal| meal.tick > start_tick) {
        let totals = web.entry((meal.eater, meal.food)).or_default();
        totals.meal_count += 1;
        totals.energy_taken += meal.energy_taken;
        totals.energy_kept += meal.energy_kept;
    }
    web
}

/// Sums, in units, the energy kept from the pairs of eater and food that `is_included` accepts.
fn sum_kept_energy(web: &FoodWeb, is_included: impl Fn(SpeciesId, FoodSource) -> bool) -> f64 {
    let links = web.iter().filter(|((eater, food), _)| is_included(*eater, *food));
    to_units(links.map(|(_, totals)| totals.energy_kept).sum())
}

#[test]
fn the_food_web_matches_the_reference() {
    let lineages = REFERENCE_RUN.world.planet().lineages();
    for (recent, start_tick) in QUERY_WINDOWS {
        let web = build_food_web(start_tick);
        let rows = query_run_rows(json!({"view": "food_web", "recent": recent}));
        assert_eq!(rows.len(), web.len());
        for (row, (&(eater, food), totals)) in rows.iter().zip(&web) {
            let food_name = match food {
                FoodSource::Species(id) => &*lineages[id].name,
                FoodSource::NonSpecies(staple) => staple.name(),
            };
            assert_eq!(
                (get_str(row, "eater"), get_str(row, "food"), &row["meals"]),
                (&*lineages[eater].name, food_name, &json!(totals.meal_count))
            );
            assert_near(row, "taken", to_units(totals.energy_taken));
            assert_near(row, "kept", to_units(totals.energy_kept));
            let whole_diet = sum_kept_energy(&web, |other, _| other == eater);
            assert_near(row, "share_of_diet", to_units(totals.energy_kept) / whole_diet);
        }
    }
}

#[test]
fn the_energy_pyramid_matches_the_reference() {
    let get_level = |id: SpeciesId| REFERENCE_RUN.world.planet().lineages()[id].level.name();
    let is_prey = |food: FoodSource| match food {
        FoodSource::Species(id) => ["primary", "detritivore"].contains(&get_level(id)),
        FoodSource::NonSpecies(_) => false,
    };
    for (recent, start_tick) in QUERY_WINDOWS {
        let web = build_food_web(start_tick);
        let [start, end] = [start_tick, TICK_COUNT]
            .map(|tick| REFERENCE_RUN.counts.production_by_tick[tick as usize]);
        let animal_photosynthesis =
            sum_kept_energy(&web, |_, food| food == FoodSource::NonSpecies(NonSpeciesFood::Light));
        let plant_energy = to_units(end.captured_by_non_microbes - start.captured_by_non_microbes)
            - animal_photosynthesis;
        let plankton_energy = to_units(end.plankton_supplied - start.plankton_supplied);

        let rows = query_run_rows(json!({"view": "pyramid", "recent": recent}));
        let [plants, plankton, primary, detritivore, secondary] = &rows[..] else {
            panic!("expected 5 rows in {rows:?}")
        };
        assert_near(plants, "energy", plant_energy);
        assert_near(plankton, "energy", plankton_energy);
        for row in [primary, detritivore, secondary] {
            let energy = sum_kept_energy(&web, |eater, _| get_level(eater) == row["level"]);
            assert_near(row, "energy", energy);
            assert_near(row, "energy_per_tick", energy / f64::from(TICK_COUNT - start_tick));
        }
        let grazed =
            sum_kept_energy(&web, |eater, food| get_level(eater) == "primary" && !is_prey(food));
        assert_near(primary, "efficiency", grazed / (plant_energy + plankton_energy));
        let hunted =
            sum_kept_energy(&web, |eater, food| get_level(eater) == "secondary" && is_prey(food));
        let prey_energy = sum_kept_energy(&web, |eater, _| is_prey(FoodSource::Species(eater)));
        assert_near(secondary, "efficiency", hunted / prey_energy);
        assert!(recent || hunted > 0.0);
    }
}

#[test]
fn each_meal_of_an_animal_is_one_death_by_predation() {
    let rows = query_run_rows(json!({"view": "food_web"}));
    let predation_rows =
        rows.iter().filter(|row| row["food_level"].as_str().is_some_and(|level| level != "plant"));
    assert_eq!(
        predation_rows.map(|row| get_u32(row, "meals") as usize).sum::<usize>(),
        REFERENCE_RUN.counts.turnover.iter().filter(|event| event.kind == "eaten").count()
    );
}
