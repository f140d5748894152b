//! Dates a split: estimates when the two groups stopped exchanging genes.

use crate::base::statistics;
use crate::planet::Planet;
use crate::planet::dna::{Dna, estimate_substitution_count};
use crate::planet::orgots::inheritance::compute_substitution_rate;
use crate::planet::speciation::sample_evenly;
use crate::planet::species::SpeciesId;
use crate::planet::species_review::{REQUIRED_ISOLATION_STREAK, REVIEW_PERIOD_TICKS};

/// The number of sequences that are compared from each species.
const SAMPLE_SIZE: usize = 64;

/// The tick at which the two `species`, which have split in this tick, parted. It is no later than
/// the first review that found them apart. Plants have no DNA, so theirs is that review's tick.
pub(super) fn estimate_divergence_tick(planet: &Planet, species: [SpeciesId; 2]) -> u32 {
    let ticks_since_detection = u32::from(REQUIRED_ISOLATION_STREAK - 1) * REVIEW_PERIOD_TICKS;
    let ticks_apart = estimate_ticks_apart(planet, species).unwrap_or(0);
    planet.tick.saturating_sub(ticks_apart.max(ticks_since_detection))
}

/// Reads the molecular clock. Each group gains substitutions at the mutation rate, so the
/// generations apart are the net divergence (Nei and Li, 1979) over twice that rate. `None` if the
/// species have no DNA, it does not mutate, or none of them is breeding.
fn estimate_ticks_apart(planet: &Planet, species: [SpeciesId; 2]) -> Option<u32> {
    let histories =
        species.map(|id| planet.borrow_populations().iter_histories(id).collect::<Vec<_>>());
    let mothers = histories.iter().flatten().filter(|history| history.unborn_count > 0);
    let generation_ticks =
        compute_mean(mothers.map(|mother| planet.tick.wrapping_sub(mother.birth_tick).into()))?;

    let [first, second] = histories.map(|histories| {
        let sample = sample_evenly(&histories, SAMPLE_SIZE);
        sample.into_iter().map(|history| &history.heritage.dna).collect::<Vec<_>>()
    });
    let diversity = (count_mean_substitutions(&first, &first)?
        + count_mean_substitutions(&second, &second)?)
        / 2.0;
    let net_divergence = count_mean_substitutions(&first, &second)? - diversity;
    let generations = net_divergence / (2.0 * compute_substitution_rate(&planet.settings));
    generations.is_finite().then_some((generations * generation_ticks) as u32)
}

/// The substitutions that separate one of `sequences` from a different one of `others`, on average.
fn count_mean_substitutions(sequences: &[&Dna], others: &[&Dna]) -> Option<f64> {
    let distances = sequences.iter().flat_map(|&sequence| {
        let others = others.iter().filter(move |&&other| !std::ptr::eq(sequence, other));
        others.map(move |other| sequence.compute_distance(other))
    });
    compute_mean(distances).map(estimate_substitution_count)
}

fn compute_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<_> = values.collect();
    (!values.is_empty()).then(|| statistics::mean(&values))
}
