//! A planet's scenario: everything that a world starts from.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::catalogue::{self, SpeciesDesign};
use super::commands::types::Command;
use super::presets::PLANET_PRESETS;
use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result, require};
use crate::base::file_type::FileType;
use crate::base::json;
use crate::base::limits::MAX_SPECIES;
use crate::base::names::{is_same_name, to_name_key};
use crate::base::parameters::ParameterValues;
use crate::base::scenario::{Preset, ScenarioOptions};

/// The version of the scenario format.
const SCENARIO_FORMAT_VERSION: u32 = 1;

/// Everything that a world starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "a scenario: an object such as {\"seed\": 1}")]
pub struct Scenario {
    /// The version of the scenario format.
    pub format: u32,
    /// The name shown to users.
    pub name: String,
    /// Seeds every random stream.
    pub seed: u32,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// The settings that differ from the defaults, by name.
    #[tsify(type = "Settings")]
    pub settings: ParameterValues,
    /// The built-in species that may be founded; all of them if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalogue: Option<Vec<String>>,
    /// Species that join the catalogue, or replace the built-in one of the same name.
    pub species: Vec<SpeciesDesign>,
    /// Commands to apply at given ticks.
    pub commands: Vec<TimedCommand<Command>>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            format: SCENARIO_FORMAT_VERSION,
            name: "default".into(),
            seed: 1,
            width: 256,
            height: 192,
            settings: ParameterValues::new(),
            catalogue: None,
            species: Vec::new(),
            commands: Vec::new(),
        }
    }
}

impl Scenario {
    /// The preset called `name`, such as "islands".
    pub fn built_in(name: &str) -> Result<Self> {
        let preset = Preset::find_by_name(&PLANET_PRESETS, "scenario", name)?;
        Ok(Self { name: preset.name.into(), ..Self::from_json(preset.json)? })
    }

    /// Parses a scenario file. Its settings, species and commands are validated when a world is
    /// created.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = json::parse_value("scenario", text)?;
        require!(
            !FileType::Species.matches_json(&value),
            WrongFileType: "this is a species file, not a scenario; list it under a scenario's \"species\""
        );
        require!(
            !FileType::Genes.matches_json(&value) && !FileType::Dish.matches_json(&value),
            WrongFileType: "this is for the dish, not for a planet"
        );
        require!(
            !FileType::Lesson.matches_json(&value) && !FileType::Experiment.matches_json(&value),
            WrongFileType: "this is a lesson or an experiment, not a scenario"
        );
        json::check_format_version("scenario", &value, SCENARIO_FORMAT_VERSION)?;
        let designs = json::find_field(&value, "species").and_then(serde_json::Value::as_array);
        for (index, design) in designs.into_iter().flatten().enumerate() {
            json::check_format_version("species", design, catalogue::SPECIES_FORMAT_VERSION)
                .map_err(|error| error.with_context(format!("species[{index}]")))?;
        }
        require!(value.is_object(), "a scenario must be a JSON object, such as {{\"seed\": 1}}");
        json::deserialize_json_value(value).map_err(|error| error.with_context("scenario"))
    }

    /// Returns this scenario with the seed, width and height that `options` specifies.
    pub(crate) fn override_seed_and_size(self, options: ScenarioOptions) -> Self {
        Self {
            seed: options.seed.unwrap_or(self.seed),
            width: options.width.unwrap_or(self.width),
            height: options.height.unwrap_or(self.height),
            ..self
        }
    }

    /// Validates and returns the designs that founding may choose from, the scenario's own first.
    pub(crate) fn collect_species_designs(&self) -> Result<Vec<SpeciesDesign>> {
        let built_in = catalogue::load_built_in_catalogue();
        let contains_name = |designs: &[SpeciesDesign], name: &str| {
            designs.iter().any(|design| is_same_name(&design.name, name))
        };
        let allowed_names = self.catalogue.as_deref();
        if let Some(name) =
            allowed_names.unwrap_or_default().iter().find(|name| !contains_name(&built_in, name))
        {
            return Err(Error::unknown_name(
                "species",
                name,
                built_in.iter().map(|design| design.name.as_str()),
            )
            .with_context("catalogue"));
        }
        require!(
            self.species.len() + built_in.len() <= MAX_SPECIES,
            LimitExceeded: "the catalogue is past the limit of {MAX_SPECIES} species"
        );
        let mut own_names = BTreeSet::new();
        for (index, design) in self.species.iter().enumerate() {
            design
                .build_species(&[], |_| Ok(None))
                .map_err(|error| error.with_context(format!("species[{index}]")))?;
            require!(
                own_names.insert(to_name_key(&design.name)),
                "species[{index}]: \"{}\" is listed twice",
                design.name
            );
        }
        let allowed_built_in = built_in.iter().filter(|design| {
            !own_names.contains(&to_name_key(&design.name))
                && allowed_names
                    .is_none_or(|names| names.iter().any(|name| is_same_name(name, &design.name)))
        });
        Ok(self.species.iter().chain(allowed_built_in).cloned().collect())
    }
}
