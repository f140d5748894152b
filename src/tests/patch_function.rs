//! Properties of the patch function, under every set of refinements.

use proptest::prelude::*;

use super::fixtures::create_proptest_config;
use crate::microbes::design::MicrobeDesign;
use crate::microbes::patch_function::{
    PatchConditions, Refinement, RefinementSet, compute_patch_outcome,
};

fn arbitrary_conditions() -> impl Strategy<Value = PatchConditions> {
    let energy = || prop_oneof![Just(0.0), 0.0..1e3, 0.0..1e12];
    ([energy(), energy(), energy(), energy()], 0.0..=1.0, -50.0..120.0).prop_map(
        |([sunlight, hydrogen, debris, previous_leftover], oxygen, temperature)| PatchConditions {
            sunlight,
            hydrogen,
            debris,
            previous_leftover,
            oxygen,
            temperature,
        },
    )
}

fn arbitrary_designs() -> impl Strategy<Value = Vec<MicrobeDesign>> {
    let counts =
        prop::array::uniform8(prop_oneof![4 => Just(0), 4 => 0..9u32, 1 => Just(u32::MAX)]);
    let cell = (counts, -50.0..120.0).prop_map(
        |(
            [
                chloroplasts,
                chemoplasts,
                flagella,
                pili,
                agent_glands,
                mitochondria,
                cytoplasm,
                other,
            ],
            best_temperature,
        )| MicrobeDesign {
            chloroplasts,
            chemoplasts,
            flagella,
            pili,
            agent_glands,
            mitochondria,
            cytoplasm,
            other,
            best_temperature,
        },
    );
    prop::collection::vec(cell, 0..7)
}

fn arbitrary_refinements() -> impl Strategy<Value = Vec<Refinement>> {
    prop::sample::subsequence(&Refinement::ALL, 0..=6)
}

fn is_close(expected: f64, actual: f64) -> bool {
    (expected - actual).abs() <= 1e-9 * expected.abs().max(1.0)
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn populations_are_finite_and_never_negative(patch in arbitrary_conditions(), species in arbitrary_designs(), refinements in arbitrary_refinements()) {
        let outcome = compute_patch_outcome(&patch, &species, RefinementSet::from_refinements(refinements));
        let mut numbers = outcome.populations.iter().chain([&outcome.leftover, &outcome.lost]);
        prop_assert!(numbers.all(|number| number.is_finite() && *number >= 0.0));
    }

    #[test]
    fn the_order_of_species_does_not_matter(patch in arbitrary_conditions(), species in arbitrary_designs(), refinements in arbitrary_refinements(), rotation in 0..7usize) {
        let (rules, mut order): (_, Vec<_>) = (RefinementSet::from_refinements(refinements), (0..species.len()).rev().collect());
        order.rotate_left(rotation % species.len().max(1));
        let shuffled: Vec<_> = order.iter().map(|&index| species[index]).collect();
        let (before, after) = (compute_patch_outcome(&patch, &species, rules), compute_patch_outcome(&patch, &shuffled, rules));
        prop_assert!(order.iter().zip(after.populations).all(|(&index, population)| is_close(before.populations[index], population)));
        prop_assert!(is_close(before.leftover, after.leftover));
    }

    #[test]
    fn the_conserving_rule_neither_makes_nor_loses_energy(patch in arbitrary_conditions(), species in arbitrary_designs(), refinements in arbitrary_refinements()) {
        let core_size = if refinements.contains(&Refinement::Core) { 4.0 } else { 0.0 };
        let outcome = compute_patch_outcome(&patch, &species, RefinementSet::from_refinements(refinements.into_iter().chain([Refinement::Conserve])));
        let cost = |cell: &MicrobeDesign| libm::pow((cell.count_organelles() + core_size).max(1.0), 1.3);
        let living: f64 = species.iter().zip(&outcome.populations).map(|(cell, population)| population * cost(cell)).sum();
        let supplied = patch.sunlight + patch.hydrogen + patch.debris + patch.previous_leftover;
        prop_assert!(is_close(supplied, living + outcome.leftover + outcome.lost) && is_close(living, outcome.living));
    }
}

/// Returns `cell`'s population with `refinement` divided by that without it, beside a fixed rival.
fn compute_population_ratio(refinement: Refinement, oxygen: f64, cell: MicrobeDesign) -> f64 {
    let patch = PatchConditions {
        sunlight: 1000.0,
        debris: 100.0,
        oxygen,
        temperature: 15.0,
        ..PatchConditions::default()
    };
    let species = [cell, MicrobeDesign { chloroplasts: 2, pili: 2, ..MicrobeDesign::default() }];
    let [with, without] = [Some(refinement), None].map(|refinements| {
        compute_patch_outcome(&patch, &species, RefinementSet::from_refinements(refinements))
            .populations[0]
    });
    with / without
}

#[test]
fn each_refinement_has_its_documented_effect() {
    let plain = MicrobeDesign { chloroplasts: 2, ..MicrobeDesign::default() };
    assert!(is_close(compute_population_ratio(Refinement::Conserve, 0.0, plain), 0.9));
    assert!(compute_population_ratio(Refinement::Core, 0.0, plain) < 0.3);
    assert!(compute_population_ratio(Refinement::Specialise, 0.0, plain) > 1.1);
    assert!(
        compute_population_ratio(Refinement::Escape, 0.0, MicrobeDesign { flagella: 2, ..plain })
            > compute_population_ratio(Refinement::Escape, 0.0, plain)
    );
    assert!(is_close(
        compute_population_ratio(
            Refinement::Tolerance,
            0.0,
            MicrobeDesign { best_temperature: 35.0, ..plain }
        ),
        0.5
    ));
    let hunter = MicrobeDesign { agent_glands: 2, mitochondria: 1, ..MicrobeDesign::default() };
    assert!(
        is_close(compute_population_ratio(Refinement::Power, 1.0, hunter), 1.0)
            && compute_population_ratio(Refinement::Power, 0.0, hunter) < 0.7
    );
    assert!(is_close(
        compute_population_ratio(Refinement::Power, 0.0, MicrobeDesign { cytoplasm: 3, ..hunter }),
        1.0
    ));
}
