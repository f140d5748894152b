//! Bindings for improvement trials (auto-evo) of a plant or an orgot species.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::JsWorld;
use super::convert::{from_js, from_js_or_default, parse_species_name, to_typed_js};
use crate::session::improvement::trials::{TrialOptions, TrialPlan};
use crate::session::improvement::verdict::TrialVerdict;

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Tries five variants of `species`, and the species itself, on copies of the world.
    #[wasm_bindgen(js_name = improve)]
    pub fn improve_species(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] species: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "TrialOptions")] options: JsValue,
    ) -> Result<Ts<TrialVerdict>, JsError> {
        to_typed_js(
            &self.world().improve(
                &parse_species_name(&species)?,
                from_js_or_default("options", &options)?,
            )?,
        )
    }

    /// @internal The first stage of `improve`, which is split into three for a pool of workers.
    #[wasm_bindgen(js_name = planTrials)]
    pub fn plan_trials(&self, species: &str, seed: u32) -> Result<Ts<TrialPlan>, JsError> {
        to_typed_js(&self.world().plan_trials(species, TrialOptions { seed, ticks: None })?)
    }

    /// @internal Executes one run of `plan`, and returns its score.
    #[wasm_bindgen(js_name = runTrial)]
    pub fn run_trial(&self, plan: Ts<TrialPlan>, run_index: usize) -> Result<f64, JsError> {
        Ok(self.world().run_trial(&from_js("trials", &plan.js_value())?, run_index)?)
    }

    /// @internal Picks the winner of `plan` from the score of each run.
    #[wasm_bindgen(js_name = judgeTrials)]
    pub fn judge_trials(
        &self,
        plan: Ts<TrialPlan>,
        scores: &[f64],
    ) -> Result<Ts<TrialVerdict>, JsError> {
        to_typed_js(&self.world().judge_trials(&from_js("trials", &plan.js_value())?, scores)?)
    }
}
