//! Pools the observations of one experiment from any number of runs and files.

use std::collections::{BTreeMap, BTreeSet};

use super::PROTOCOL_PREFIX;
use super::findings::{Arm, Finding, MeasureSample, group_blanks_by_reason};
use super::reader::parse_results_csv;
use super::rows::{Observation, format_results_csv};
use crate::base::error::{Result, require};
use crate::base::format::format_number;
use crate::base::limits::{MAX_FACTOR_LEVELS, MAX_MEASURES};
use crate::base::statistics::Estimate;

/// The index of the control among the arms.
const CONTROL_ARM: u32 = 0;

/// Identifies an observation. The order of the fields is the order of the rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ObservationKey {
    seed: u32,
    arm: u32,
    measure_index: usize,
}

/// The observations of one measure, by arm. Each list is sorted by seed, and is not empty.
type ObservationsByArm<'a> = BTreeMap<u32, Vec<&'a Observation>>;

/// The pooled observations of one experiment.
#[derive(Clone, Default)]
pub struct Results {
    /// Sorted by key, so that the order does not depend on the order of arrival.
    observations: BTreeMap<ObservationKey, Observation>,
    measures: Vec<String>,
}

/// Whether `observation` is in format 1, whose measures were sampled less often and whose rows have
/// no `check` cell.
fn is_format_1(observation: &Observation) -> bool {
    !observation.protocol.starts_with(PROTOCOL_PREFIX)
}

/// The part of `name` that survives any encoding in which a spreadsheet may have saved it.
fn strip_non_ascii(name: &str) -> String {
    name.chars().filter(|&letter| letter.is_ascii() && letter != '?').collect()
}

/// The index in `measures` of the measure of `new`. In format 1, a name that differs only in
/// non-ASCII characters also matches, if it is the only one. `new_names` are all the measure names
/// in the file of `new`.
fn find_measure_index(
    measures: &[String],
    new: &Observation,
    new_names: &BTreeSet<String>,
) -> Option<usize> {
    measures.iter().position(|known| *known == new.measure).or_else(|| {
        let mut matches = (0..measures.len()).filter(|&index| {
            !new_names.contains(&measures[index])
                && strip_non_ascii(&measures[index]) == strip_non_ascii(&new.measure)
        });
        matches.next().filter(|_| is_format_1(new) && matches.next().is_none())
    })
}

impl Results {
    /// The observation with the lowest seed, arm and measure index.
    pub fn first_observation(&self) -> Option<&Observation> {
        self.observations.values().next()
    }

    /// Whether all `measure_count` observations of `arm` on `seed` are present.
    pub fn contains_run(&self, arm: u32, seed: u32, measure_count: usize) -> bool {
        (0..measure_count).all(|measure_index| {
            self.observations.contains_key(&ObservationKey { seed, arm, measure_index })
        })
    }

    /// The number of runs that have at least one observation.
    pub fn count_runs(&self) -> usize {
        let mut runs: Vec<_> = self.observations.keys().map(|key| (key.seed, key.arm)).collect();
        runs.dedup();
        runs.len()
    }

    /// Adds `observations`, and returns how many were duplicates, which count once. Fails if they
    /// are from another protocol or contradict a stored value. On an error, nothing has changed.
    pub fn add_observations(&mut self, mut observations: Vec<Observation>) -> Result<usize> {
        // Measures keep their experiment's order, however a spreadsheet has sorted the rows.
        observations.sort_by_key(|observation| observation.measure_index);
        let new_names: BTreeSet<_> =
            observations.iter().map(|observation| observation.measure.clone()).collect();
        let (mut measures, mut added, given_count) =
            (self.measures.clone(), BTreeMap::new(), observations.len());
        let Some(first) = self.first_observation().or(observations.first()).cloned() else {
            return Ok(0);
        };
        let mut is_renamed = false;
        for mut new in observations {
            require!(
                is_format_1(&new) == is_format_1(&first),
                "\"{}\" and \"{}\" cannot be pooled: one is from an earlier release of Orgot, which took its measures differently",
                new.experiment,
                first.experiment
            );
            require!(
                new.protocol == first.protocol,
                "\"{}\" ({}) and \"{}\" ({}) cannot be pooled: their scenario, treatments, ticks, measures or model version differ",
                new.experiment,
                new.protocol,
                first.experiment,
                first.protocol
            );
            let known_index = find_measure_index(&measures, &new, &new_names);
            let measure_index = known_index.unwrap_or(measures.len());
            let key = ObservationKey { seed: new.seed, arm: new.arm, measure_index };
            measures.extend(known_index.is_none().then(|| new.measure.clone()));
            if measures[measure_index].contains(char::REPLACEMENT_CHARACTER)
                && !new.measure.is_ascii()
            {
                is_renamed |= measures[measure_index] != new.measure;
                measures[measure_index].clone_from(&new.measure);
            }
            new.measure.clone_from(&measures[measure_index]);
            require!(
                measures.len() <= MAX_MEASURES,
                LimitExceeded: "the results are past the limit of {MAX_MEASURES} measures"
            );
            require!(
                new.arm as usize <= MAX_FACTOR_LEVELS * MAX_FACTOR_LEVELS,
                "no experiment has an arm {}",
                new.arm
            );
            match self.observations.get(&key).or(added.get(&key)) {
                // A spreadsheet may have rounded it.
                Some(old) => require!(
                    old.value.map(format_number) == new.value.map(format_number),
                    "seed {} of \"{}\" has two values for \"{}\"; has a file been edited?",
                    new.seed,
                    new.treatment,
                    new.measure
                ),
                None => _ = added.insert(key, new),
            }
        }
        let duplicate_count = given_count - added.len();
        self.measures = measures;
        self.observations.extend(added);
        // A file in UTF-8 has supplied a name that an earlier one, in another encoding, had lost.
        if is_renamed {
            for (key, observation) in &mut self.observations {
                observation.measure.clone_from(&self.measures[key.measure_index]);
            }
        }
        Ok(duplicate_count)
    }

    /// As [`Self::add_observations`], for the text of a results file.
    pub fn add_csv(&mut self, text: &str) -> Result<usize> {
        self.add_observations(parse_results_csv(text)?)
    }

    /// The observations as a results file.
    pub fn csv(&self) -> String {
        format_results_csv(self.observations.values())
    }

    /// The distinct notes of the runs that have a value. The reasons for blanks are in the
    /// findings.
    pub fn collect_notes(&self) -> Vec<&str> {
        let with_values =
            self.observations.values().filter(|observation| observation.value.is_some());
        let notes = with_values
            .map(|observation| observation.note.as_str())
            .filter(|note| !note.is_empty());
        let is_incomplete = self.observations.len() < self.count_runs() * self.measures.len();
        let incomplete = is_incomplete.then_some("a measure has no row, so a file has lost rows");
        incomplete.into_iter().chain(notes.collect::<BTreeSet<_>>()).collect()
    }

    /// Summarises each measure in each treatment.
    pub fn compute_findings(&self) -> Vec<Finding> {
        let mut by_measure = vec![ObservationsByArm::new(); self.measures.len()];
        for (key, observation) in &self.observations {
            by_measure[key.measure_index].entry(key.arm).or_default().push(observation);
        }
        let to_finding = |(measure, arms): (&String, ObservationsByArm)| Finding {
            measure: measure.clone(),
            unit: iter_first_observations(&arms).find_map(|first| first.take?.get_unit()),
            arms: arms.keys().map(|&arm| summarise_arm(&arms, arm)).collect(),
        };
        self.measures.iter().zip(by_measure).map(to_finding).collect()
    }
}

/// The first observation of each arm, which gives the arm's label and levels.
fn iter_first_observations<'a>(
    arms: &ObservationsByArm<'a>,
) -> impl Iterator<Item = &'a Observation> {
    arms.values().map(|observations| observations[0])
}

fn summarise_arm(arms: &ObservationsByArm, arm: u32) -> Arm {
    let observations = &arms[&arm];
    let first = observations[0];
    let sample: MeasureSample = observations.iter().copied().collect();
    let matched = find_matched_arm(arms, first).and_then(|other| {
        Some((
            other.treatment.clone(),
            estimate_paired_difference(observations, &arms[&other.arm])?,
        ))
    });
    let control = arms.get(&CONTROL_ARM).filter(|_| arm != CONTROL_ARM);
    Arm {
        arm,
        treatment: first.treatment.clone(),
        replicates: observations
            .iter()
            .map(|observation| (observation.seed, observation.value))
            .collect(),
        estimate: sample.estimate_mean(),
        crossing: sample.summarise_crossing(),
        blanks: group_blanks_by_reason(observations),
        difference: control.and_then(|control| estimate_paired_difference(observations, control)),
        matched,
    }
}

/// The first observation of another non-control arm that has the level of `observation` for the
/// first factor, and the control's level for the second.
fn find_matched_arm<'a>(
    arms: &ObservationsByArm<'a>,
    observation: &Observation,
) -> Option<&'a Observation> {
    let [first_level, _] = &observation.levels;
    let [_, control_second_level] = &arms.get(&CONTROL_ARM)?[0].levels;
    iter_first_observations(arms).find(|other| {
        ![CONTROL_ARM, observation.arm].contains(&other.arm)
            && other.levels.each_ref() == [first_level, control_second_level]
    })
}

/// The mean of `observations` minus `baseline`, over the seeds for which both have a value. `None`
/// if any run is censored. `baseline` must be sorted by seed.
fn estimate_paired_difference(
    observations: &[&Observation],
    baseline: &[&Observation],
) -> Option<Estimate> {
    if observations.iter().chain(baseline).any(|observation| observation.censored_at.is_some()) {
        return None;
    }
    let subtract_baseline = |observation: &&Observation| {
        let index = baseline.binary_search_by_key(&observation.seed, |other| other.seed).ok()?;
        Some(observation.value? - baseline[index].value?)
    };
    Estimate::from_values(&observations.iter().filter_map(subtract_baseline).collect::<Vec<_>>())
}
