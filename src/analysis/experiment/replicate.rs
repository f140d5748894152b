//! Runs one replicate: one treatment of an experiment, on one seed.

use super::Protocol;
use super::recorder::{MeasureRecorder, MissingValue};
use super::rows::Observation;
use super::species::{FALLBACK_FOUNDER_COUNT, introduce_missing_species};
use crate::base::error::{Error, Result};
use crate::base::format::format_list;
use crate::planet::scenario::Scenario;
use crate::session::world::World;

/// How long a run is stepped in order to extrapolate its duration.
const PROBE_SECONDS: f64 = 0.25;

struct Replicate {
    /// The result of each measure.
    values: Vec<Result<f64, MissingValue>>,
    /// What was unusual about the run as a whole.
    note: Option<String>,
}

impl Protocol {
    /// A run's scenario, and the required species that it has to introduce by a command.
    fn build_scenario_with_introductions(
        &self,
        treatment_index: usize,
        seed: u32,
    ) -> (Scenario, Vec<&str>) {
        let mut scenario = self.treatments[treatment_index]
            .apply_to_scenario(&self.experiment.vary, Scenario { seed, ..self.scenario.clone() });
        // A scenario that cannot be founded gives the same error again in `World::create`.
        let introduced = introduce_missing_species(&mut scenario, &self.required_species);
        (scenario, introduced.unwrap_or_default())
    }

    /// The scenario that reproduces exactly the world of one run.
    pub fn create_scenario(&self, treatment_index: usize, seed: u32) -> Scenario {
        let (scenario, _introduced) = self.build_scenario_with_introductions(treatment_index, seed);
        scenario
    }

    /// A run's world at tick 0, and a note if a required species had to be introduced.
    pub(super) fn create_world(
        &self,
        treatment_index: usize,
        seed: u32,
    ) -> Result<(World, Option<String>)> {
        let (scenario, mut introduced) =
            self.build_scenario_with_introductions(treatment_index, seed);
        let mut introductions = scenario.clone();
        introductions.commands.truncate(introduced.len());
        let world = World::create(scenario).map_err(|error| {
            // A command fails if it names a species that has no habitat: report that cause.
            let world = (!introduced.is_empty()).then(|| World::create(introductions).ok());
            let skipped =
                world.flatten().and_then(|world| world.skipped_commands().first().cloned());
            skipped
                .map_or(error, |reason| Error::invalid_input(reason.trim_start_matches("tick 0: ")))
        })?;
        introduced.retain(|name| world.planet().lineages().find_by_name(name).is_some());
        let note = (!introduced.is_empty()).then(|| {
            format!(
                "founding did not place {}, so up to {FALLBACK_FOUNDER_COUNT} founders were released",
                format_list(introduced.into_iter().map(String::from))
            )
        });
        Ok((world, note))
    }

    /// Runs a replicate, calling `should_continue` at each tick. Returns `None` if that returns
    /// false.
    fn run_replicate_while(
        &self,
        treatment_index: usize,
        seed: u32,
        should_continue: &mut dyn FnMut(&World) -> bool,
    ) -> Result<Option<Replicate>> {
        let (measures, ticks) = (&self.experiment.measures, self.experiment.ticks);
        let mut recorders: Vec<_> =
            measures.iter().map(|measure| MeasureRecorder::new(measure, ticks)).collect();
        let (mut world, note) = self.create_world(treatment_index, seed)?;
        for tick in 0..=ticks {
            if !should_continue(&world) {
                return Ok(None);
            }
            recorders.iter_mut().for_each(|recorder| recorder.record_tick(&world));
            world.step(u32::from(tick < ticks))?;
        }
        let skipped =
            world.skipped_commands().first().map(|message| format!("skipped at {message}"));
        let values = recorders.iter().map(MeasureRecorder::compute_value).collect();
        Ok(Some(Replicate { values, note: skipped.or(note) }))
    }

    /// Runs one treatment on `seed`, and returns an observation for each measure. An observation
    /// without a value has the reason in its note.
    pub fn run_replicate(&self, treatment_index: usize, seed: u32) -> Vec<Observation> {
        let measures = &self.experiment.measures;
        let Replicate { values, note } =
            match self.run_replicate_while(treatment_index, seed, &mut |_| true) {
                Ok(replicate) => replicate.expect("the predicate is always true"),
                Err(error) => {
                    let missing =
                        MissingValue::new(format!("the world could not be founded: {error}"));
                    Replicate { values: vec![Err(missing); measures.len()], note: None }
                }
            };
        let (treatment, factors) = (&self.treatments[treatment_index], &self.experiment.vary);
        let get_level = |factor_index: usize| {
            factors
                .get(factor_index)
                .map(|factor| [factor.get_title(), treatment.levels[factor_index].label.clone()])
                .unwrap_or_default()
        };
        let to_observation = |(index, value): (usize, Result<f64, MissingValue>)| Observation {
            experiment: self.experiment.name.clone(),
            protocol: self.id.clone(),
            arm: treatment_index as u32,
            treatment: treatment.label.clone(),
            levels: std::array::from_fn(get_level),
            seed,
            measure: measures[index].name.clone(),
            measure_index: Some(index),
            take: Some(measures[index].take),
            // Rounded as in the CSV, so that a round trip through a file changes nothing. Adding 0
            // turns −0 into 0.
            value: value.as_ref().ok().map(|value| (value * 1e6).round() / 1e6 + 0.0),
            censored_at: value.as_ref().err().and_then(|missing| missing.censored_at),
            note: match (value.err(), &note) {
                (Some(missing), Some(note)) => format!("{} ({note})", missing.reason),
                (Some(missing), None) => missing.reason,
                (None, note) => note.clone().unwrap_or_default(),
            },
        };
        values.into_iter().enumerate().map(to_observation).collect()
    }

    /// Estimates the seconds that one run takes, by timing the start of the first and the last
    /// treatment. `clock` returns a time in seconds.
    pub(crate) fn estimate_run_seconds(&self, clock: &dyn Fn() -> f64) -> f64 {
        let estimate_treatment = |treatment_index: usize| {
            let (start, mut creation_end, mut last_tick) = (clock(), None, 0);
            _ = self.run_replicate_while(
                treatment_index,
                self.experiment.first_seed,
                &mut |world| {
                    last_tick = world.tick();
                    clock() - *creation_end.get_or_insert_with(clock) < PROBE_SECONDS
                },
            );
            let creation_end = creation_end.unwrap_or(start);
            creation_end - start
                + (clock() - creation_end) * f64::from(self.experiment.ticks.max(1))
                    / f64::from(last_tick.max(1))
        };
        (estimate_treatment(0) + estimate_treatment(self.treatments.len() - 1)) / 2.0
    }
}
