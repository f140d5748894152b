//! The factors that an experiment varies, and the treatments that combine their levels.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result, require};
use crate::base::limits::MAX_FACTOR_LEVELS;
use crate::base::names::{is_same_name, validate_name};
use crate::base::parameters::ParameterValues;
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::scenario::Scenario;
use crate::planet::settings::PlanetSettings;

/// Something that an experiment varies: a `setting` with its `values`, a `species` and `gene` with
/// its `values`, or a `name` with its `options`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "an object such as {\"setting\": \"sunlight\", \"values\": [0.5, 2]}"
)]
pub(super) struct Factor {
    /// The name of the setting to vary.
    #[serde(skip_serializing_if = "Option::is_none")]
    setting: Option<String>,
    /// The species whose `gene` is varied.
    #[serde(skip_serializing_if = "Option::is_none")]
    species: Option<String>,
    /// The name of the gene to vary.
    #[serde(skip_serializing_if = "Option::is_none")]
    gene: Option<String>,
    /// The values of the setting or the gene.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(type = "Genome[string][]")]
    values: Vec<Value>,
    /// The factor's title. It is required with `options`.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Arbitrary changes to the scenario, each of which is one level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<FactorLevel>,
    /// The control's value, or its option's label. By default the control keeps the scenario's
    /// value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "Genome[string]")]
    control: Option<Value>,
}

/// One level of a factor, as changes to a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object with a \"label\"")]
pub(crate) struct FactorLevel {
    /// The level's name in the results.
    pub(super) label: String,
    /// Settings that replace the scenario's.
    #[serde(skip_serializing_if = "ParameterValues::is_empty")]
    #[tsify(type = "Settings")]
    settings: ParameterValues,
    /// Commands that are added to the scenario's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) commands: Vec<TimedCommand<Command>>,
    /// Replaces the scenario's width.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
    /// Replaces the scenario's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<u32>,
}

/// One combination of factor levels.
#[derive(Clone, Debug)]
pub struct Treatment {
    /// The treatment's name in the results.
    pub label: String,
    /// The level of each factor, in the factors' order.
    pub(super) levels: Vec<FactorLevel>,
}

const UNCHANGED_LABEL: &str = "unchanged";

impl Factor {
    /// The factor's name, or else that of its setting or its species and gene.
    pub(super) fn get_title(&self) -> String {
        let gene = self
            .species
            .as_ref()
            .zip(self.gene.as_ref())
            .map(|(species, gene)| format!("{species} {gene}"));
        self.name.clone().or(self.setting.clone()).or(gene).unwrap_or_default()
    }

    /// The level for `value`, which is a setting's or a gene's value, or an option's label.
    fn create_level(&self, value: &Value, scenario: &Scenario) -> Result<FactorLevel> {
        let label = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let to_changes =
            |name: &String| ParameterValues::from_iter([(name.clone(), value.clone())]);
        if let Some(setting) = &self.setting {
            PlanetSettings::default().with_changes(&to_changes(setting))?;
            return Ok(FactorLevel {
                label,
                settings: to_changes(setting),
                ..FactorLevel::default()
            });
        }
        let Some((species, gene)) = self.species.as_ref().zip(self.gene.as_ref()) else {
            let labels = self.options.iter().map(|option| option.label.as_str());
            let found = self.options.iter().find(|option| is_same_name(&option.label, &label));
            return found.cloned().ok_or_else(|| Error::unknown_name("option", &label, labels));
        };
        let introduces_species = |timed: &&TimedCommand<Command>| match &timed.command {
            Command::NewSpecies { species: design, .. } => is_same_name(&design.name, species),
            _ => false,
        };
        let tick = scenario.commands.iter().find(introduces_species).map_or(0, |timed| timed.tick);
        let command = Command::EditGenome {
            target: CommandTarget::Species(species.clone()),
            changes: to_changes(gene),
        };
        Ok(FactorLevel {
            label,
            commands: vec![TimedCommand { tick, command }],
            ..FactorLevel::default()
        })
    }

    /// Removes this factor's setting or gene from a scenario's `command`, which would otherwise
    /// undo the treatment. Returns false if that leaves the command empty.
    fn remove_varied_parameter(&self, command: &mut Command) -> bool {
        let (values, varied) = match (command, &self.species) {
            (Command::Set(values), _) => (values, &self.setting),
            (
                Command::EditGenome { target: CommandTarget::Species(name), changes },
                Some(species),
            ) if is_same_name(name, species) => (changes, &self.gene),
            _ => return true,
        };
        values.retain(|name, _| varied.as_ref().is_none_or(|varied| !is_same_name(name, varied)));
        !values.is_empty()
    }

    /// Validates the factor. Returns the control's level, and all the listed levels.
    fn resolve_control_and_levels(
        &self,
        scenario: &Scenario,
    ) -> Result<(FactorLevel, Vec<FactorLevel>)> {
        let has_values = !self.values.is_empty();
        let has_options = !self.options.is_empty();
        let is_well_formed = match (&self.setting, &self.species, &self.gene) {
            (Some(_), None, None) | (None, Some(_), Some(_)) => has_values && !has_options,
            (None, None, None) => has_options && !has_values,
            _ => false,
        };
        require!(
            is_well_formed,
            "give a \"setting\" and its \"values\"; a \"species\", a \"gene\" and its \"values\"; or a \"name\" and its \"options\""
        );
        require!(!self.get_title().is_empty(), "options need a \"name\"");
        require!(
            self.values.len() + self.options.len() <= MAX_FACTOR_LEVELS,
            LimitExceeded: "it is past the limit of {MAX_FACTOR_LEVELS} values"
        );
        self.options
            .iter()
            .try_for_each(|option| validate_name(&option.label))
            .map_err(|error| error.with_context("label"))?;
        let levels = self
            .values
            .iter()
            .map(|value| self.create_level(value, scenario))
            .chain(self.options.iter().cloned().map(Ok));
        let levels = levels.collect::<Result<Vec<_>>>()?;
        for (index, level) in levels.iter().enumerate() {
            require!(
                levels[..index]
                    .iter()
                    .all(|other| other.label.to_lowercase() != level.label.to_lowercase()),
                "{} is listed twice",
                level.label
            );
        }
        let control = self.control.as_ref().map(|value| {
            self.create_level(value, scenario).map_err(|error| error.with_context("control"))
        });
        Ok((
            control
                .transpose()?
                .unwrap_or(FactorLevel { label: UNCHANGED_LABEL.into(), ..FactorLevel::default() }),
            levels,
        ))
    }
}

/// The control, and then every other combination of levels.
pub(super) fn build_treatments_control_first(
    factors: &[Factor],
    scenario: &Scenario,
) -> Result<Vec<Treatment>> {
    require!(factors.len() <= 2, "vary may list one or two things, not {}", factors.len());
    if let [first, second] = factors {
        require!(
            !is_same_name(&first.get_title(), &second.get_title()),
            "{} is varied twice",
            first.get_title()
        );
    }
    let (mut control, mut combinations) = (Vec::new(), vec![Vec::new()]);
    for (index, factor) in factors.iter().enumerate() {
        let (control_level, levels) = factor
            .resolve_control_and_levels(scenario)
            .map_err(|error| error.with_context(format!("vary[{index}]")))?;
        control.push(control_level);
        let append_each_level = |prefix: &Vec<FactorLevel>| {
            levels
                .iter()
                .map(|level| [prefix, std::slice::from_ref(level)].concat())
                .collect::<Vec<_>>()
        };
        combinations = combinations.iter().flat_map(append_each_level).collect();
    }
    let create_treatment = |levels: Vec<FactorLevel>| {
        let labels =
            factors.iter().zip(&levels).map(|(factor, level)| match factor.options.is_empty() {
                true => format!("{} {}", factor.get_title(), level.label),
                false => level.label.clone(),
            });
        let labels: Vec<_> = labels.collect();
        let is_unchanged = levels.iter().all(|level| level.label == UNCHANGED_LABEL);
        Treatment {
            label: if is_unchanged { UNCHANGED_LABEL.into() } else { labels.join(", ") },
            levels,
        }
    };
    let control = create_treatment(control);
    let others = combinations
        .into_iter()
        .map(create_treatment)
        .filter(|other| !other.label.eq_ignore_ascii_case(&control.label));
    Ok([control.clone()].into_iter().chain(others).collect())
}

impl Treatment {
    /// Returns `scenario` with this treatment's level of each of `factors`.
    pub(super) fn apply_to_scenario(&self, factors: &[Factor], mut scenario: Scenario) -> Scenario {
        for (factor, _) in
            factors.iter().zip(&self.levels).filter(|(_, level)| level.label != UNCHANGED_LABEL)
        {
            scenario
                .commands
                .retain_mut(|timed| factor.remove_varied_parameter(&mut timed.command));
        }
        for level in &self.levels {
            scenario.settings.retain(|name, _| {
                level.settings.keys().all(|new_name| !is_same_name(new_name, name))
            });
            scenario.settings.extend(level.settings.clone());
            scenario.commands.extend_from_slice(&level.commands);
            scenario.width = level.width.unwrap_or(scenario.width);
            scenario.height = level.height.unwrap_or(scenario.height);
        }
        scenario
    }
}
