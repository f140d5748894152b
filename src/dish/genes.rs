//! Converts genomes to and from gene files, and holds the built-in starter genomes.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::genome::{
    CELL_TRAITS, CellGenome, CellReceptor, DIET_ROWS, MODE_COUNT, RECEPTOR_COUNT, RECEPTOR_FIELDS,
    ReceptorField, STAT_ROWS, TOTAL_STAT_POINTS, iter_set_bits,
};
use crate::base::error::{Error, Result, require, truncate_for_message};
use crate::base::file_type::FileType;
use crate::base::json;
use crate::base::names::{is_same_name, validate_name};
use crate::base::parameters::{ParameterValues, resolve_parameter_indices};

/// The version of the gene file's format.
const FORMAT_VERSION: u32 = 1;

/// A starter's name, or the contents of a gene file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(transparent)]
pub struct CellGenes(#[tsify(type = "string | GeneFile")] pub Value);

/// The gene files of the built-in genomes.
pub(crate) static STARTERS: LazyLock<Vec<ParameterValues>> = LazyLock::new(|| {
    json::parse_typed("starters", include_str!("starters.json")).expect("the starters are tested")
});

impl CellGenes {
    /// Parses and validates a gene file.
    pub fn from_json(text: &str) -> Result<Self> {
        let genes = Self(json::parse_typed("gene file", text)?);
        json::check_format_version("gene file", genes.as_json(), FORMAT_VERSION)?;
        require!(
            FileType::Genes.matches_json(genes.as_json()),
            WrongFileType: "this is not a gene file: it has no \"receptors\""
        );
        genes.to_named_genome()?;
        Ok(genes)
    }

    /// The gene file for `genome`, with the strain name `name`.
    pub(crate) fn from_genome(name: &str, genome: &CellGenome) -> Self {
        let header = [("format".into(), FORMAT_VERSION.into()), ("name".into(), name.into())];
        Self(Value::Object(header.into_iter().chain(genome.to_values()).collect()))
    }

    /// The starter's name as a JSON string, or the gene file as a JSON object.
    fn as_json(&self) -> &Value {
        &self.0
    }

    /// Looks up the starter or parses the gene file. Returns the strain's name and its genome.
    pub(crate) fn to_named_genome(&self) -> Result<(String, CellGenome)> {
        let get_name =
            |starter: &'static ParameterValues| starter["name"].as_str().unwrap_or_default();
        let fields = match self.as_json() {
            Value::Object(fields) => fields,
            Value::String(name) => {
                let starter = STARTERS.iter().find(|starter| is_same_name(get_name(starter), name));
                starter.ok_or_else(|| {
                    Error::unknown_name("starter", name, STARTERS.iter().map(get_name))
                })?
            }
            other => {
                return Err(Error::InvalidInput(format!(
                    "genes must be a starter's name or an object, not {}",
                    truncate_for_message(other)
                )));
            }
        };
        json::check_format_version("gene file", self.as_json(), FORMAT_VERSION)?;
        let name = fields
            .get("name")
            .map_or(Some("Unnamed"), Value::as_str)
            .ok_or(Error::invalid_input("name must be text"))?;
        validate_name(name)?;
        require!(fields.contains_key("receptors"), "receptors is missing");
        Ok((name.trim().into(), CellGenome::default().with_changes(fields)?))
    }
}

/// Parses `"all"` or a list of mode numbers into a bit mask.
fn parse_modes(modes: &Value) -> Option<u16> {
    match modes {
        Value::String(keyword) => is_same_name(keyword, "all").then_some(u16::MAX),
        _ => modes.as_array()?.iter().try_fold(0, |mode_mask, mode| {
            Some(mode_mask | 1 << mode.as_u64().filter(|&mode| mode < MODE_COUNT as u64)?)
        }),
    }
}

fn parse_receptor(json: &Value) -> Result<CellReceptor> {
    let mut fields = json
        .as_object()
        .ok_or_else(|| {
            Error::InvalidInput(format!("must be an object, not {}", truncate_for_message(json)))
        })?
        .clone();
    let modes = fields.shift_remove("modes").unwrap_or("all".into());
    let create_modes_error = || {
        Error::InvalidInput(format!(
            "modes must be \"all\" or a list of numbers from 0 to 15, not {}",
            truncate_for_message(&modes)
        ))
    };
    let mut receptor = CellReceptor {
        modes: parse_modes(&modes).ok_or_else(create_modes_error)?,
        ..CellReceptor::SILENT
    };
    for (row, value) in resolve_parameter_indices(&RECEPTOR_FIELDS, "field", &fields)? {
        receptor.fields[row] = RECEPTOR_FIELDS[row].parse_value(value)? as i8;
    }
    require!(fields.contains_key("action"), "action is missing");
    require!(receptor.get_field(ReceptorField::Weight) != 0, "weight must not be 0");
    Ok(receptor)
}

impl CellGenome {
    /// This genome with the genes in `changes`. `receptors` replaces all receptors at once. A gene
    /// file's `format`, `name` and `about` are ignored.
    pub(super) fn with_changes(self, changes: &ParameterValues) -> Result<Self> {
        let changed = self.with_range_checked_changes(changes)?;
        changed.validate_traits()?;
        Ok(changed)
    }

    /// Like [`Self::with_changes`], and checks each gene's range, but skips
    /// [`Self::validate_traits`].
    pub(super) fn with_range_checked_changes(mut self, changes: &ParameterValues) -> Result<Self> {
        if let Some(format) = changes.get("format") {
            json::check_format_version("gene file", &json!({ "format": format }), FORMAT_VERSION)?;
        }
        let is_trait = |(name, _): &(&String, _)| {
            !["format", "name", "about", "receptors"].contains(&name.as_str())
        };
        let traits = changes
            .iter()
            .filter(is_trait)
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        for (row, value) in resolve_parameter_indices(&CELL_TRAITS, "gene", &traits)? {
            self.traits[row] = CELL_TRAITS[row].parse_value(value)? as u8;
        }
        if let Some(receptors) = changes.get("receptors") {
            let receptors =
                receptors.as_array().ok_or(Error::invalid_input("receptors must be a list"))?;
            require!(
                receptors.len() <= RECEPTOR_COUNT,
                LimitExceeded: "receptors has {}, and a cell has room for {RECEPTOR_COUNT}",
                receptors.len()
            );
            for index in 0..RECEPTOR_COUNT {
                let receptor =
                    receptors.get(index).map_or(Ok(CellReceptor::SILENT), parse_receptor);
                self.set_receptor(
                    index,
                    receptor.map_err(|error| error.with_context(format!("receptors[{index}]")))?,
                );
            }
        }
        Ok(self)
    }

    /// Checks that the diet has three different chemicals, and that the stats add up to
    /// [`TOTAL_STAT_POINTS`].
    pub(super) fn validate_traits(&self) -> Result<()> {
        let join_names = |rows: std::ops::Range<usize>| {
            CELL_TRAITS[rows].iter().map(|spec| spec.name).collect::<Vec<_>>().join(", ")
        };
        require!(
            self.diet_mask().count_ones() == 3,
            "{} must be three different chemicals",
            join_names(DIET_ROWS)
        );
        let points: u8 = self.traits[STAT_ROWS].iter().sum();
        require!(
            points == TOTAL_STAT_POINTS,
            "{} must add up to {TOTAL_STAT_POINTS}, not {points}",
            join_names(STAT_ROWS)
        );
        Ok(())
    }

    /// The genes as a gene file's fields. Trailing silent receptors are omitted.
    pub(super) fn to_values(self) -> ParameterValues {
        let receptor_to_json = |receptor: CellReceptor| {
            let modes = if receptor.modes == u16::MAX {
                "all".into()
            } else {
                iter_set_bits(receptor.modes.into()).collect()
            };
            let fields = RECEPTOR_FIELDS
                .iter()
                .zip(receptor.fields)
                .map(|(spec, field)| (spec.name.into(), spec.number_to_json(field.into())));
            Value::Object(fields.chain([("modes".into(), modes)]).collect())
        };
        let count = (0..RECEPTOR_COUNT)
            .rposition(|index| self.get_receptor(index) != CellReceptor::SILENT)
            .map_or(0, |last| last + 1);
        let receptors: Vec<_> =
            (0..count).map(|index| receptor_to_json(self.get_receptor(index))).collect();
        let traits = CELL_TRAITS
            .iter()
            .zip(self.traits)
            .map(|(spec, gene)| (spec.name.into(), spec.number_to_json(gene.into())));
        traits.chain([("receptors".into(), json!(receptors))]).collect()
    }
}
