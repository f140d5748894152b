//! Bindings for experiments and their results.

use serde_json::json;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{encode_chart, parse_count, to_js, to_json_text, to_typed_js};
use super::now_ms;
use crate::analysis::experiment::measure::{Measure, Quantity};
use crate::analysis::experiment::results::Results;
use crate::analysis::experiment::series::Take;
use crate::analysis::experiment::{Experiment, Protocol, rows};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_MEASURES;
use crate::base::{format, json};
use crate::microbes::community::TrophicMode;
use crate::planet::biomes::Biome;
use crate::planet::events::DeathCause;
use crate::planet::scenario::Scenario;
use crate::render::chart::render_svg;

/// Replaces a JSON path at the start of the message, such as `measures[1]`, with the form's label: `Measure 2`.
fn relabel_error_location(error: Error) -> Error {
    let message = error.to_string();
    let relabelled =
        [("measures[", "Measure"), ("vary[", "Factor")].iter().find_map(|(path, label)| {
            let (index, reason) = message.strip_prefix(path)?.split_once("]: ")?;
            Some(
                Error::invalid_input(reason)
                    .with_context(format!("{label} {}", index.parse::<usize>().ok()? + 1)),
            )
        });
    relabelled.unwrap_or(error)
}

fn parse_protocol(experiment: &JsValue) -> Result<Protocol> {
    Experiment::from_json(&to_json_text("experiment", experiment)?)?
        .into_protocol()
        .map_err(relabel_error_location)
}

/// Checks an experiment, and returns it with the labels of its treatments. The control is first.
#[wasm_bindgen(js_name = readExperiment, unchecked_return_type = "{ experiment: Required<Experiment>; protocol: string; treatments: string[]; runs: number; tile_count: number }")]
pub fn read_experiment(
    #[wasm_bindgen(unchecked_param_type = "string | Experiment")] experiment: JsValue,
) -> Result<JsValue, JsError> {
    let protocol = parse_protocol(&experiment)?;
    let labels: Vec<_> = protocol.treatments.iter().map(|treatment| &treatment.label).collect();
    Ok(to_js(&json!({
        "experiment": protocol.experiment,
        "protocol": protocol.id,
        "treatments": labels,
        "runs": protocol.run_count(),
        "tile_count": protocol.count_max_tiles(),
    }))?)
}

/// Executes the run of `experiment` with this `index`, from 0, and returns its rows as CSV.
#[wasm_bindgen(js_name = runReplicate)]
pub fn run_replicate(
    #[wasm_bindgen(unchecked_param_type = "string | Experiment")] experiment: JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] index: JsValue,
) -> Result<String, JsError> {
    let protocol = parse_protocol(&experiment)?;
    let (treatment, seed) =
        protocol.get_treatment_and_seed(parse_count("the run", &index, protocol.run_count() - 1)?);
    Ok(rows::format_results_csv(protocol.run_replicate(treatment, seed).iter()))
}

/// Returns the scenario of treatment index `arm` on `seed`, for `World.create`.
#[wasm_bindgen(js_name = replicateScenario)]
pub fn create_replicate_scenario(
    #[wasm_bindgen(unchecked_param_type = "string | Experiment")] experiment: JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] arm: JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] seed: JsValue,
) -> Result<Ts<Scenario>, JsError> {
    let protocol = parse_protocol(&experiment)?;
    let arm = parse_count("arm", &arm, protocol.treatments.len() as u32 - 1)?;
    to_typed_js(&protocol.create_scenario(arm as usize, parse_count("seed", &seed, u32::MAX)?))
}

/// @internal Checks the species names in `experiment`, and estimates the duration of one run.
#[wasm_bindgen(js_name = estimateRunSeconds)]
pub fn estimate_run_seconds(experiment: JsValue) -> Result<f64, JsError> {
    let protocol = parse_protocol(&experiment)?;
    protocol.validate_in_worlds().map_err(relabel_error_location)?;
    Ok(protocol.estimate_run_seconds(&|| now_ms() / 1000.0))
}

/// @internal Formats `seconds` as a rounded duration in words.
#[wasm_bindgen(js_name = formatDuration)]
pub fn format_duration(seconds: f64) -> String {
    format::format_duration(seconds)
}

/// @internal Returns the values of a measure's fields. Quantities and takes have descriptions.
#[wasm_bindgen(js_name = getMeasureTables, unchecked_return_type = "{ quantities: [Quantity, string][]; takes: [Take, string][]; causes: DeathCause[]; ways: TrophicMode[]; biomes: Biome[] }")]
pub fn get_measure_tables() -> Result<JsValue, JsError> {
    Ok(to_js(&json!({
        "quantities": Quantity::ALL.map(|quantity| (quantity, quantity.description())),
        "takes": Take::ALL.map(|take| (take, take.description())),
        "causes": DeathCause::ALL,
        "ways": TrophicMode::ALL,
        "biomes": Biome::ALL,
    }))?)
}

/// @internal Returns the name that `measure` gets if it has none.
#[wasm_bindgen(js_name = getDefaultMeasureName)]
pub fn get_default_measure_name(
    #[wasm_bindgen(unchecked_param_type = "Measure")] measure: JsValue,
) -> Result<String, JsError> {
    let measure: Measure = json::parse_typed("measure", &to_json_text("measure", &measure)?)?;
    Ok(measure.get_default_name())
}

/// The rows of one experiment, pooled from any number of runs and files.
#[wasm_bindgen(js_name = Results)]
#[derive(Default)]
pub struct JsResults {
    results: Results,
}

#[wasm_bindgen(js_class = Results)]
impl JsResults {
    /// Creates an empty set of results.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the rows of `csv`, and returns the number that were present already.
    #[wasm_bindgen(js_name = add)]
    pub fn add_csv(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] csv: JsValue,
    ) -> Result<usize, JsError> {
        Ok(self.results.add_csv(
            &csv.as_string().ok_or_else(|| Error::invalid_input("results must be CSV text"))?,
        )?)
    }

    /// Returns every row as CSV.
    pub fn csv(&self) -> String {
        self.results.csv()
    }

    /// Returns, for each measure and treatment: every replicate, the mean or the crossings, the
    /// reasons for blanks, and the difference from the control.
    #[wasm_bindgen(js_name = findings, unchecked_return_type = "Finding[]")]
    pub fn compute_findings(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.results.compute_findings())?)
    }

    /// Returns the chart of the measure with index `measure` as SVG.
    #[wasm_bindgen(js_name = svg)]
    pub fn render_svg(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] measure: JsValue,
    ) -> Result<String, JsError> {
        Ok(render_svg(&self.results.build_measure_figure(parse_count(
            "measure",
            &measure,
            MAX_MEASURES as u32,
        )? as usize))?)
    }

    /// @internal Returns a measure's chart, encoded for the `Chart` class.
    #[wasm_bindgen(js_name = encodeChart)]
    pub fn encode_chart(&self, measure_index: usize) -> Result<Vec<u8>, JsError> {
        encode_chart(Ok(self.results.build_measure_figure(measure_index)))
    }

    /// @internal Returns null if there are no rows.
    #[wasm_bindgen(
        js_name = getSummary,
        unchecked_return_type = "{ name: string; protocol: string; runs: number; notes: string[] } | null"
    )]
    pub fn get_summary(&self) -> Result<JsValue, JsError> {
        let summarise = |first: &rows::Observation| {
            json!({
                "name": first.experiment,
                "protocol": first.protocol,
                "runs": self.results.count_runs(),
                "notes": self.results.collect_notes(),
            })
        };
        Ok(to_js(&self.results.first_observation().map(summarise))?)
    }
}
