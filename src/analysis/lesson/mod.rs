//! Lessons: a question, steps to take, and an experiment whose result can be tested.

mod built_in_link;
pub mod expectation;
pub mod link;
pub mod report;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::expectation::LessonTest;
use super::census::Query;
use super::experiment::{Experiment, Protocol};
use super::map_layer::{Layer, find_layer_gene};
use super::query::CensusQuery;
use crate::base::error::{Error, Result, require};
use crate::base::file_type::FileType;
use crate::base::json;
use crate::base::limits::check_tick_limit;
use crate::base::names::{is_same_name, validate_name};
use crate::planet::commands::types::Command;
use crate::planet::settings::PLANET_SETTINGS;
use crate::session::world::World;

/// The version of the file format. Its key also distinguishes a lesson from other files.
const FORMAT_VERSION: u32 = 1;

macro_rules! include_lessons {
    ($($name:literal),+ $(,)?) => { [$(($name, include_str!(concat!("../../../lessons/", $name, ".json")))),+] };
}

/// The name and JSON text of each built-in lesson, in teaching order.
pub const BUILT_IN_LESSONS: [(&str, &str); 12] = include_lessons![
    "growth",
    "cycles",
    "competition",
    "cascade",
    "pyramid",
    "camouflage",
    "drift",
    "hardy-weinberg",
    "speciation",
    "foraging",
    "crowding",
    "vents",
];

/// A lesson as it is written in a file.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "a lesson")]
pub struct Lesson {
    /// The version of the file format.
    lesson: u32,
    /// The lesson's title.
    pub title: String,
    /// The question that the lesson investigates.
    question: String,
    /// What pupils predict before they start.
    prediction: Prediction,
    /// The steps that pupils follow, in order.
    pub steps: Vec<LessonStep>,
    /// The chart that answers the question, in one world.
    chart: Query,
    /// The speed of its worlds, in ticks a second.
    pace: u32,
    /// The experiment that answers the question over many seeds. Steps open its treatments.
    pub experiment: Experiment,
    /// What pupils should find.
    result: String,
    /// The statistical test of whether the experiment shows the result.
    pub test: LessonTest,
    /// Questions to answer on paper.
    worksheet: Vec<WorksheetTask>,
    /// The content of the teacher's page.
    teacher: TeacherNotes,
}

/// A multiple-choice question that is asked before a lesson.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct Prediction {
    /// The question.
    ask: String,
    /// The possible answers.
    choices: Vec<String>,
    /// The number of the correct choice, counting from 1.
    answer: usize,
}

/// One step of a lesson.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with \"text\"")]
pub struct LessonStep {
    /// The instructions to pupils.
    text: String,
    /// The label of the treatment whose world it opens. By default the previous step's world
    /// continues.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    world: Option<String>,
    /// The tick at which the world pauses. The default is the experiment's last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<u32>,
    /// Replaces the lesson's chart for this step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chart: Option<Query>,
    /// The settings and genes that pupils can change.
    #[serde(default)]
    controls: Vec<Control>,
    /// The initial view of the map. The default shows the whole world's biomes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<StepMap>,
    /// Whether the inspector compares the genes of the last two orgots that were selected.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    compare_genes: bool,
}

/// The view of the map with which a step opens.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"layer\": \"plants\"}")]
struct StepMap {
    /// The layer to show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layer: Option<Layer>,
    /// The gene that the gene layer shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gene: Option<String>,
    /// The width of a tile in pixels, around the map's centre. The default fits the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    zoom: Option<u32>,
}

impl StepMap {
    fn validate(&self) -> Result<()> {
        require!(
            self.zoom.is_none_or(|zoom| (1..=120).contains(&zoom)),
            "zoom must be from 1 to 120 pixels a tile"
        );
        require!(
            (self.layer == Some(Layer::Gene)) == self.gene.is_some(),
            "\"gene\" and \"layer\": \"gene\" must be given together"
        );
        self.gene.as_deref().map(find_layer_gene).transpose().map(drop)
    }
}

/// A setting, or a species' gene, that a step lets pupils change.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected {\"setting\": NAME} or {\"species\": NAME, \"gene\": NAME}"
)]
enum Control {
    /// A setting of the world.
    Setting {
        /// The setting's name.
        setting: String,
    },
    /// A gene of every member of a species.
    Gene {
        /// The species' name.
        species: String,
        /// The gene's name.
        gene: String,
    },
}

/// A question on the worksheet.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct WorksheetTask {
    /// The question.
    ask: String,
    /// The model answer, for the teacher's page.
    answer: String,
}

/// The content of a lesson's page for teachers.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct TeacherNotes {
    /// The result in detail, and why it comes about.
    expected: String,
    /// The plan of the class, phase by phase.
    timing: Vec<LessonPhase>,
    /// Common mistakes, and how to answer them.
    misconceptions: Vec<Misconception>,
}

/// One phase of a class.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct LessonPhase {
    /// Its duration.
    minutes: u32,
    /// What happens in it.
    what: String,
}

/// A common mistaken belief.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct Misconception {
    /// What pupils may think.
    belief: String,
    /// The correction.
    reply: String,
}

impl Lesson {
    /// The JSON text of the built-in lesson called `name`.
    pub fn get_built_in_json(name: &str) -> Result<&'static str> {
        BUILT_IN_LESSONS
            .into_iter()
            .find_map(|(known, json)| is_same_name(known, name).then_some(json))
            .ok_or_else(|| {
                Error::unknown_name(
                    "lesson",
                    name,
                    BUILT_IN_LESSONS.into_iter().map(|(known, _)| known),
                )
            })
    }

    /// The built-in lesson called `name`.
    pub fn from_built_in_name(name: &str) -> Result<Self> {
        Self::from_json(Self::get_built_in_json(name)?)
    }

    /// Parses a lesson file, validates everything that needs no world, and normalises the spelling
    /// of treatment, setting and gene names.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = json::parse_value("lesson", text)?;
        require!(FileType::Lesson.matches_json(&value), WrongFileType: "this is not a lesson: it has no \"lesson\"");
        json::check_version_field("lesson", &value, "lesson", FORMAT_VERSION)?;
        let mut lesson: Self =
            json::deserialize_json_value(value).map_err(|error| error.with_context("lesson"))?;
        validate_name(&lesson.title).map_err(|error| error.with_context("title"))?;
        let Prediction { choices, answer, .. } = &lesson.prediction;
        require!(
            (1..=choices.len()).contains(answer),
            "prediction.answer must be from 1 to {}",
            choices.len()
        );
        require!(
            (1..=10_000).contains(&lesson.pace),
            "pace must be from 1 to 10000 ticks a second"
        );
        require!(
            lesson.steps.first().is_some_and(|step| step.world.is_some()),
            "the first of the steps must name a \"world\""
        );
        let protocol = lesson.create_protocol()?;
        lesson.test.validate(&protocol).map_err(|error| error.with_context("test"))?;
        for (step_index, step) in lesson.steps.iter_mut().enumerate() {
            step.validate_and_normalise_names(&protocol)
                .map_err(|error| error.with_context(format!("steps[{step_index}]")))?;
        }
        Ok(lesson)
    }

    /// Validates the lesson's experiment, and builds its treatments.
    pub fn create_protocol(&self) -> Result<Protocol> {
        self.experiment.clone().into_protocol().map_err(|error| error.with_context("experiment"))
    }

    /// Creates each step's world, and validates the species and genes that the lesson names.
    pub fn validate_in_worlds(&self) -> Result<()> {
        let protocol = self.create_protocol()?;
        protocol.validate_in_worlds().map_err(|error| error.with_context("experiment"))?;
        let mut treatment_index = 0;
        self.steps.iter().enumerate().try_for_each(|(step_index, step)| {
            treatment_index = step
                .world
                .as_ref()
                .map_or(Ok(treatment_index), |label| protocol.find_treatment_index(label))?;
            let mut scenario =
                protocol.create_scenario(treatment_index, self.experiment.first_seed);
            scenario.commands.retain(|timed| matches!(timed.command, Command::NewSpecies { .. }));
            scenario.commands.iter_mut().for_each(|timed| timed.tick = 0);
            step.validate_in_world(&World::create(scenario)?, &self.chart)
                .map_err(|error| error.with_context(format!("steps[{step_index}]")))
        })
    }
}

impl LessonStep {
    /// Validates the step, and rewrites its names as `protocol` and the tables spell them.
    fn validate_and_normalise_names(&mut self, protocol: &Protocol) -> Result<()> {
        if let Some(label) = &mut self.world {
            label.clone_from(&protocol.treatments[protocol.find_treatment_index(label)?].label);
        }
        check_tick_limit("ticks", 0, self.until.unwrap_or(0))?;
        if let Some(map) = &self.map {
            map.validate().map_err(|error| error.with_context("map"))?;
        }
        let iter_live_settings =
            || PLANET_SETTINGS.iter().filter(|spec| spec.group != "Founding").map(|spec| spec.name);
        for control in &mut self.controls {
            match control {
                Control::Setting { setting } => {
                    *setting = iter_live_settings()
                        .find(|name| is_same_name(name, setting))
                        .ok_or_else(|| {
                            Error::unknown_name("setting", setting, iter_live_settings())
                        })?
                        .into();
                }
                Control::Gene { gene, .. } => {
                    *gene = gene.trim().to_lowercase().replace([' ', '-'], "_")
                }
            }
        }
        Ok(())
    }

    /// Validates the chart and the gene controls. `world` must have every species that the step
    /// will.
    fn validate_in_world(&self, world: &World, default_chart: &Query) -> Result<()> {
        self.chart
            .as_ref()
            .unwrap_or(default_chart)
            .build_chart(world)
            .map_err(|error| error.with_context("chart"))?;
        for control in &self.controls {
            if let Control::Gene { species, gene } = control {
                let lineages = world.planet().lineages();
                let names = lineages[lineages.require_by_name(species)?]
                    .level
                    .gene_table()
                    .iter()
                    .map(|spec| spec.name);
                names
                    .clone()
                    .find(|name| name == gene)
                    .ok_or_else(|| Error::unknown_name("gene", gene, names))?;
            }
        }
        Ok(())
    }
}
