//! Picks the winner of a species' trials, and tests whether its lead is significant.

use serde::Serialize;
use tsify::Tsify;

use super::trials::{REPLICATE_COUNT, TrialPlan};
use crate::base::error::{Result, require};
use crate::base::format::{format_number, format_percent};
use crate::base::parameters::ParameterValues;
use crate::base::statistics::{mean, sum_of_squared_deviations};
use crate::microbes::contest::ENTRANT_COUNT;
use crate::planet::commands::types::CommandTarget;
use crate::planet::genes::format_gene_value;
use crate::session::world::World;

/// The one-sided 1% critical value of Student's t with 6 degrees of freedom. With five variants, at
/// most 5% of contests have a false positive.
const CRITICAL_T: f64 = 3.143;
/// The index of the unchanged species among the entrants.
const PARENT_INDEX: usize = 0;
const _: () = assert!(REPLICATE_COUNT == 4 && ENTRANT_COUNT == 6);

/// The parent or one variant, with its results.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Entrant {
    /// Its changes to the species' genes, in the form that `editGenome` takes.
    #[tsify(type = "Genome")]
    pub changes: ParameterValues,
    /// A description of each change, such as "Size: 0.2 → 0.4".
    pub told: Vec<String>,
    /// The mean population in each run.
    pub runs: Vec<f64>,
    /// The mean of `runs`.
    pub score: f64,
}

/// The outcome of a species' improvement trials.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TrialVerdict {
    /// The parent, and then the five variants.
    pub entrants: Vec<Entrant>,
    /// The index in `entrants` of the best score.
    pub winner: usize,
    /// Whether a variant won by more than chance would explain.
    pub is_clear: bool,
    /// The outcome, as a sentence for users.
    pub(crate) sentence: String,
}

/// A one-sided two-sample t-test with pooled variance.
fn is_significantly_greater(variant: &[f64], parent: &[f64]) -> bool {
    let variance = (sum_of_squared_deviations(variant) + sum_of_squared_deviations(parent))
        / (2 * REPLICATE_COUNT - 2) as f64;
    mean(variant) - mean(parent) > CRITICAL_T * (2.0 * variance / REPLICATE_COUNT as f64).sqrt()
}

impl World {
    /// Scores the entrants of `plan`. `runs` are the results of [`World::run_trial`], in order.
    pub(crate) fn judge_trials(&self, plan: &TrialPlan, runs: &[f64]) -> Result<TrialVerdict> {
        require!(
            runs.len() == ENTRANT_COUNT * REPLICATE_COUNT,
            "a verdict needs all {} runs",
            ENTRANT_COUNT * REPLICATE_COUNT
        );
        let runs: Vec<_> = runs.chunks(REPLICATE_COUNT).collect();
        let scores = plan.contest.score_entrants(|entrant_index, _| mean(runs[entrant_index]));
        let (winner, parent) = (
            scores.find_winner_index(),
            self.genome(&CommandTarget::Species(plan.species.clone()))?,
        );
        let lineages = self.planet().lineages();
        let table = lineages[lineages.require_by_name(&plan.species)?].level.gene_table();
        let to_entrant = |(entrant_index, changes): (usize, &ParameterValues)| {
            let descriptions = table.iter().filter_map(|spec| {
                let new = changes.get(spec.name)?;
                Some(format!(
                    "{}: {} → {}",
                    spec.label,
                    format_gene_value(&parent[spec.name]),
                    format_gene_value(new)
                ))
            });
            Entrant {
                changes: changes.clone(),
                told: descriptions.collect(),
                runs: runs[entrant_index].into(),
                score: scores[entrant_index],
            }
        };

        let is_clear = is_significantly_greater(runs[winner], runs[PARENT_INDEX]);
        let (parent_score, winner_score) = (scores[PARENT_INDEX], scores[winner]);
        let gain = if parent_score > 0.0 {
            format!("{} more", format_percent(winner_score / parent_score - 1.0))
        } else {
            format!("{} where the parent died out", format_number(winner_score))
        };
        let sentence = match (winner, is_clear) {
            (PARENT_INDEX, _) => "No variant did better than the species as it is.".into(),
            (_, true) => format!(
                "Variant {winner} kept {gain} alive, which is more than chance would explain."
            ),
            (_, false) => format!(
                "Variant {winner} kept {gain} alive, but that difference is no larger than chance."
            ),
        };
        Ok(TrialVerdict {
            entrants: plan.contest.entrants().iter().enumerate().map(to_entrant).collect(),
            winner,
            is_clear,
            sentence,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::RandomStream;
    use crate::microbes::contest::EntrantScores;

    /// How many of 2,000 contests are significant, when one variant is `advantage` standard
    /// deviations better.
    fn count_clear_verdicts(advantage: f64) -> usize {
        let mut random = RandomStream::new(1, "test");
        let mut contest = |_: &u32| {
            let runs: [[f64; REPLICATE_COUNT]; ENTRANT_COUNT] =
                std::array::from_fn(|entrant_index| {
                    std::array::from_fn(|_| {
                        random.approx_normal() + if entrant_index == 3 { advantage } else { 0.0 }
                    })
                });
            is_significantly_greater(
                &runs[EntrantScores(runs.map(|runs| mean(&runs))).find_winner_index()],
                &runs[PARENT_INDEX],
            )
        };
        (0..2000).filter(&mut contest).count()
    }

    #[test]
    fn false_positives_are_under_5_percent_and_a_large_gain_is_nearly_always_significant() {
        assert!((10..100).contains(&count_clear_verdicts(0.0)) && count_clear_verdicts(4.0) > 1900);
    }
}
