//! Evaluates one of the model's formulas on its own, with JSON input and output.

use serde::Serialize;

use crate::base::error::{Error, Result, require};
use crate::base::json::parse_typed;
use crate::microbes::formula::PatchInput;
use crate::planet::light::compute_photosynthesis;
use crate::planet::pyramid::PyramidInput;

/// A formula of the model that can be evaluated without a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// The populations of microbes in a patch.
    Patch,
    /// The energy that chloroplasts gain from light.
    Light,
    /// The number of animals that a biome is founded with.
    Pyramid,
}

impl Formula {
    /// Evaluates the formula for the JSON text `input`, and returns the output as indented JSON.
    pub fn evaluate_json(self, input: &str) -> Result<String> {
        match self {
            Self::Patch => {
                format_json(&parse_typed::<PatchInput>("input", input)?.compute_output()?)
            }
            Self::Light => {
                let output = compute_photosynthesis(parse_typed("input", input)?);
                require!(output.net_rate.is_finite(), "input: tok is too large to work with");
                format_json(&output)
            }
            Self::Pyramid => {
                format_json(&parse_typed::<PyramidInput>("input", input)?.build_pyramid()?)
            }
        }
    }
}

fn format_json(output: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(output).map_err(Error::io)
}
