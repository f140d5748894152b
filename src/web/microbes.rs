//! Bindings for microbes and deep time.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::JsWorld;
use super::convert::{from_js, parse_count, parse_species_name, to_js, to_typed_js};
use super::world::replace_if_changed;
use crate::analysis::chart::LegendEntry;
use crate::base::limits::MAX_EPOCHS_PER_COMMAND;
use crate::microbes::community::TrophicMode;
use crate::microbes::design::MICROBE_GENES;
use crate::planet::commands::types::Command;
use crate::render::microbes::atlas::{PatchAtlas, build_patch_atlas};
use crate::render::microbes::{
    MicrobeReport, art, build_microbe_report, build_round_report, predict_microbe_populations,
};
use crate::render::shapes::Picture;

/// Returns a microbe's genes, each with its range and meaning.
#[wasm_bindgen(js_name = cellTable, unchecked_return_type = "ParameterSpec[]")]
pub fn get_microbe_gene_table() -> Result<JsValue, JsError> {
    Ok(to_js(&MICROBE_GENES.as_slice())?)
}

/// @internal Returns the picture of `cell`, in the colour of `trophic_mode` if that is given.
#[wasm_bindgen(js_name = drawMicrobePortrait)]
pub fn draw_microbe_portrait(
    #[wasm_bindgen(unchecked_param_type = "MicrobeDesign")] cell: JsValue,
    trophic_mode: Option<String>,
) -> Result<Ts<Picture>, JsError> {
    to_typed_js(&art::draw_microbe_portrait(
        &from_js("cell", &cell)?,
        trophic_mode.as_deref().map(TrophicMode::parse).transpose()?,
    ))
}

/// @internal Returns a legend entry for each trophic mode. Its `value` is the mode's name.
#[wasm_bindgen(js_name = listTrophicModeKeys, unchecked_return_type = "LegendEntry[]")]
pub fn list_trophic_mode_keys() -> Result<JsValue, JsError> {
    Ok(to_js(
        &TrophicMode::ALL
            .map(|mode| LegendEntry {
                name: mode.label().into(),
                colour: mode.colour(),
                value: mode.name().into(),
            })
            .as_slice(),
    )?)
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Runs `epochs` epochs of deep time, in which only the microbes change. `onProgress` is called
    /// after each epoch, and cancels the rest by returning false; it must not use this world.
    /// Returns the number of epochs that ran, which one undo reverts together.
    #[wasm_bindgen(js_name = evolve)]
    pub fn run_deep_time(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] epochs: JsValue,
        #[wasm_bindgen(js_name = onProgress, unchecked_optional_param_type = "(done: number, epochs: number) => unknown")]
        on_progress: JsValue,
    ) -> Result<u32, JsValue> {
        let epochs =
            parse_count("epochs", &epochs, MAX_EPOCHS_PER_COMMAND).map_err(JsError::from)?;
        let callback =
            (!on_progress.is_null_or_undefined()).then(|| on_progress.dyn_into::<Function>());
        let callback =
            callback.transpose().map_err(|_| JsError::new("onProgress must be a function"))?;
        self.world().planet().check_deep_time_limits(epochs).map_err(JsError::from)?;
        for done_count in 1..=epochs {
            match done_count {
                1 => self.timeline.command(Command::DeepTime { epochs: 1 }),
                _ => self.timeline.prolong_deep_time(1),
            }
            .map_err(JsError::from)?;
            let reply = callback.as_ref().map(|callback| {
                callback.call2(&JsValue::UNDEFINED, &done_count.into(), &epochs.into())
            });
            if reply.transpose()? == Some(JsValue::FALSE) {
                return Ok(done_count);
            }
        }
        Ok(epochs)
    }

    /// @internal Adds one epoch to the last command, which must be deep time at this tick.
    #[wasm_bindgen(js_name = extendDeepTime)]
    pub fn extend_deep_time(&mut self) -> Result<(), JsError> {
        Ok(self.timeline.prolong_deep_time(1)?)
    }

    /// Returns the patches with their residents, and every microbe species in the census.
    #[wasm_bindgen(js_name = microbes)]
    pub fn get_microbe_report(&self) -> Result<Ts<MicrobeReport>, JsError> {
        to_typed_js(&build_microbe_report(self.world()))
    }

    /// Returns the five variants of `species` in the last epoch with their scores, or null if it
    /// had none.
    #[wasm_bindgen(js_name = microbeRound, unchecked_return_type = "RoundReport | null")]
    pub fn get_round_report(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] species: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&build_round_report(self.world(), &parse_species_name(&species)?)?)?)
    }

    /// Returns the population that `cell` would have in each patch, one epoch after its release.
    #[wasm_bindgen(js_name = predictMicrobe, unchecked_return_type = "number[]")]
    pub fn predict_microbe_populations(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MicrobeDesign")] cell: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&predict_microbe_populations(self.world(), from_js("cell", &cell)?)?)?)
    }

    /// @internal Returns `microbes()`, if it has changed since the last call.
    #[wasm_bindgen(js_name = takeChangedMicrobes)]
    pub fn take_changed_microbes(&mut self) -> Result<Option<Ts<MicrobeReport>>, JsError> {
        let census = &self.timeline.run().census().microbes;
        let is_changed = replace_if_changed(&mut self.last_sent.microbe_census, census);
        is_changed.then(|| self.get_microbe_report()).transpose()
    }

    /// @internal Returns the outlines of the patches, if they have changed since the last call.
    #[wasm_bindgen(js_name = takeChangedAtlas)]
    pub fn take_changed_atlas(&mut self) -> Result<Option<Ts<PatchAtlas>>, JsError> {
        let planet = self.timeline.run().planet();
        let is_changed =
            replace_if_changed(&mut self.last_sent.patch_map, &planet.microbes().patch_map);
        is_changed.then(|| to_typed_js(&build_patch_atlas(planet))).transpose()
    }
}
