//! Experiments: treatments of one scenario, each run on many seeds, and the measures of each run.
//!
//! An [`Experiment`] is validated into a [`Protocol`]. Each run of that gives one observation for
//! each measure, which [`results::Results`] pools into findings.

pub mod checksum;
pub mod correlation;
pub mod factor;
pub mod findings;
pub mod format_1;
pub mod logistic;
pub mod measure;
pub mod numbers;
pub mod period;
pub mod reader;
pub mod recorder;
pub mod replicate;
pub mod report;
pub mod results;
pub mod rows;
pub mod sampler;
pub mod series;
pub mod species;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use self::factor::{Factor, Treatment, build_treatments_control_first};
use self::measure::{Measure, list_present_and_scheduled_species};
use crate::base::error::{Error, Result, require};
use crate::base::file_type::FileType;
use crate::base::format::format_thousands;
use crate::base::json;
use crate::base::limits::{MAX_EXPERIMENT_RUNS, MAX_MEASURES, check_tick_limit};
use crate::base::names::{is_same_name, validate_name};
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::scenario::Scenario;
use crate::session::origin::PLANET_MODEL;
use crate::session::simulation::SimulationScenario;

/// The version of the file format. Its key also distinguishes an experiment from other files.
const FORMAT_VERSION: u32 = 1;

/// The prefix of a protocol's id. Its number must rise whenever the same experiment on the same
/// model gives different rows, so that rows with different meanings never pool. Version 1 was `p`
/// alone.
const PROTOCOL_PREFIX: &str = "p2-";

/// An experiment as it is written in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "an experiment: an object with \"vary\" and \"measures\""
)]
pub struct Experiment {
    /// The version of the file format.
    experiment: u32,
    /// The name in the results' `experiment` column.
    pub name: String,
    /// A built-in scenario's name, or a scenario object. Its own seed is not used.
    #[tsify(type = "string | Partial<Scenario>")]
    scenario: Value,
    /// Up to two factors. The treatments are all combinations of their levels.
    vary: Vec<Factor>,
    /// The first of the consecutive seeds.
    pub first_seed: u32,
    /// The number of seeds on which each treatment runs.
    pub seeds: u32,
    /// The length of each run.
    ticks: u32,
    /// What is measured in each run.
    pub measures: Vec<Measure>,
}

impl Default for Experiment {
    fn default() -> Self {
        let (vary, measures) = Default::default();
        Self {
            experiment: FORMAT_VERSION,
            name: "experiment".into(),
            scenario: "default".into(),
            vary,
            first_seed: 1,
            seeds: 10,
            ticks: 1000,
            measures,
        }
    }
}

/// A validated experiment, with its treatments.
#[derive(Clone, Debug)]
pub struct Protocol {
    /// The experiment, in which every measure has a name.
    pub experiment: Experiment,
    /// The control, and then the other treatments.
    pub treatments: Vec<Treatment>,
    /// Equal for experiments whose runs can be pooled: those that differ only in name and seeds.
    pub id: String,
    scenario: Scenario,
    /// The catalogue species that every run must have.
    required_species: Vec<SpeciesDesign>,
}

impl Experiment {
    /// Parses an experiment file, or takes the experiment of a lesson file.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = json::parse_value("experiment", text)?;
        if FileType::Lesson.matches_json(&value) {
            return Ok(crate::analysis::lesson::Lesson::from_json(text)?.experiment);
        }
        json::check_version_field("experiment", &value, "experiment", FORMAT_VERSION)?;
        require!(
            FileType::Experiment.matches_json(&value),
            WrongFileType: "this is not an experiment: it has no \"vary\" or \"measures\""
        );
        json::deserialize_json_value(value).map_err(|error| error.with_context("experiment"))
    }

    /// Builds the treatments, and validates everything that needs no world.
    pub fn into_protocol(mut self) -> Result<Protocol> {
        json::check_version_field(
            "experiment",
            &serde_json::json!({"experiment": self.experiment}),
            "experiment",
            FORMAT_VERSION,
        )?;
        validate_name(&self.name).map_err(|error| error.with_context("name"))?;
        check_tick_limit("ticks", 0, self.ticks)?;
        require!(self.seeds > 0, "seeds must be 1 or more");
        require!(
            self.first_seed.checked_add(self.seeds - 1).is_some(),
            LimitExceeded: "the last seed would be past the limit of {}",
            u32::MAX
        );
        let mut scenario = match &self.scenario {
            Value::String(name) => {
                Scenario::from_preset_name(name).map_err(|error| error.with_context("scenario"))?
            }
            object => Scenario::from_json(&object.to_string())?,
        };
        let treatments = build_treatments_control_first(&self.vary, &scenario)?;
        let run_count = treatments.len() as u64 * u64::from(self.seeds);
        require!(
            run_count <= MAX_EXPERIMENT_RUNS.into(),
            LimitExceeded: "{} runs are past the limit of {}",
            format_thousands(run_count),
            format_thousands(MAX_EXPERIMENT_RUNS)
        );
        require!(
            (1..=MAX_MEASURES).contains(&self.measures.len()),
            "measures must list 1 to {MAX_MEASURES} things to measure"
        );
        self.validate_and_name_measures()?;
        let id = self.compute_protocol_id(&scenario, &treatments);
        let required_species =
            species::edit_catalogue_for_named_species(&mut scenario, &treatments, &self.measures)
                .map_err(|error| error.with_context("scenario"))?;
        Ok(Protocol { experiment: self, treatments, id, scenario, required_species })
    }

    fn validate_and_name_measures(&mut self) -> Result<()> {
        for index in 0..self.measures.len() {
            let names: Vec<_> = self.measures.iter().map(|measure| measure.name.clone()).collect();
            let measure = &mut self.measures[index];
            measure
                .validate_and_name(self.ticks, &names)
                .map_err(|error| error.with_context(format!("measures[{index}]")))?;
            require!(
                names[..index].iter().all(|earlier| !is_same_name(earlier, &measure.name)),
                "two measures are named \"{}\"",
                measure.name
            );
        }
        Ok(())
    }

    /// Hashes everything that determines a run's observations, except its seed.
    fn compute_protocol_id(&self, scenario: &Scenario, treatments: &[Treatment]) -> String {
        let scenario = Scenario { name: String::new(), seed: 0, ..scenario.clone() };
        let treatments: Vec<_> =
            treatments.iter().map(|treatment| (&treatment.label, &treatment.levels)).collect();
        let inputs = (PLANET_MODEL, scenario, treatments, self.ticks, &self.measures);
        let digest = xxh3_64(&serde_json::to_vec(&inputs).expect("plain data")) >> 16;
        format!("{PROTOCOL_PREFIX}{digest:012x}")
    }
}

impl Protocol {
    /// The number of runs: treatments times seeds.
    pub fn run_count(&self) -> u32 {
        self.treatments.len() as u32 * self.experiment.seeds
    }

    /// The treatment index and seed of a run. Runs are ordered by seed, and then by treatment.
    pub fn get_treatment_and_seed(&self, run_index: u32) -> (usize, u32) {
        let treatment_count = self.treatments.len() as u32;
        (
            (run_index % treatment_count) as usize,
            self.experiment.first_seed + run_index / treatment_count,
        )
    }

    /// The index in `treatments` of the treatment with `label`.
    pub fn find_treatment_index(&self, label: &str) -> Result<usize> {
        let labels = || self.treatments.iter().map(|treatment| treatment.label.as_str());
        labels()
            .position(|candidate| is_same_name(candidate, label))
            .ok_or_else(|| Error::unknown_name("treatment", label, labels()))
    }

    /// The index in the experiment's `measures` of the measure called `name`.
    pub(super) fn find_measure_index(&self, name: &str) -> Result<usize> {
        let names = || self.experiment.measures.iter().map(|measure| measure.name.as_str());
        names()
            .position(|candidate| is_same_name(candidate, name))
            .ok_or_else(|| Error::unknown_name("measure", name, names()))
    }

    /// The tile count of the largest world among the treatments. It creates no world.
    pub(crate) fn count_max_tiles(&self) -> u64 {
        let count_tiles = |treatment: &Treatment| {
            let scenario =
                treatment.apply_to_scenario(&self.experiment.vary, self.scenario.clone());
            u64::from(scenario.width) * u64::from(scenario.height)
        };
        self.treatments.iter().map(count_tiles).max().unwrap_or(0)
    }

    /// Creates one world for each treatment and validates the measures against its species, so that
    /// a misspelt name fails before any run starts.
    pub fn validate_in_worlds(&self) -> Result<()> {
        let mut measure_checks = vec![None; self.experiment.measures.len()];
        for (index, treatment) in self.treatments.iter().enumerate() {
            let world = self.create_world(index, self.experiment.first_seed);
            let species =
                world.and_then(|(world, _)| list_present_and_scheduled_species(&world)).map_err(
                    |error| error.with_context(format!("treatment \"{}\"", treatment.label)),
                )?;
            // A measure need only be valid in one treatment, since another may lack its species.
            for (measure, check) in self.experiment.measures.iter().zip(&mut measure_checks) {
                if !matches!(check, Some(Ok(()))) {
                    *check = Some(measure.validate_groups_and_gene(&species));
                }
            }
        }
        let mut measure_checks = measure_checks.into_iter().flatten().enumerate();
        measure_checks.try_for_each(|(index, check)| {
            check.map_err(|error| error.with_context(format!("measures[{index}]")))
        })
    }
}
