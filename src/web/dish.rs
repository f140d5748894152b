//! The JavaScript class `Dish`, those of its methods that a `World` lacks or defines otherwise, and
//! the functions for dish files.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Deserialize;
use serde_json::json;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{copy_to_buffer, from_js, to_js, to_json_text, to_typed_js};
use super::run::{Stopwatch, parse_scenario};
use crate::base::grid::Position;
use crate::dish::culture::Culture;
use crate::dish::diffusion_benchmark::diffuse_copy;
use crate::dish::genes::{CellGenes, STARTERS};
use crate::dish::genome::{CELL_TRAITS, RECEPTOR_FIELDS};
use crate::dish::scenario::{CellTarget, DishScenario, ENVIRONMENTS};
use crate::dish::settings::{DISH_SETTINGS, DishSettings};
use crate::render::camera::Camera;
use crate::render::dish::colours::{DishOverlay, build_dish_legends};
use crate::render::dish::frame;
use crate::render::dish::inspect::{DishReport, inspect_dish_tile};
use crate::session::dish::Dish;
use crate::session::timeline::Timeline;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Receptor = {
  sensor?: string; test?: "at_least" | "below"; threshold?: number;
  action: string; weight?: number; modes?: "all" | number[];
};
/** A cell's receptors, and its other genes by name. */
export type GeneFile = { name?: string; about?: string; receptors: Receptor[]; [gene: string]: unknown };
"#;

/// A dish of cells with its census, its undo history and its other futures.
#[wasm_bindgen(js_name = Dish)]
pub struct JsDish {
    pub(super) timeline: Timeline<Culture>,
    pub(super) stopwatch: Stopwatch,
    /// Scratch space for `writeFrame`.
    frame_bytes: Vec<u8>,
}

/// The argument of `Dish.inspect`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {tile: [5, 1]}")]
struct DishInspectionTarget {
    tile: Position,
}

impl JsDish {
    pub(super) fn new(timeline: Timeline<Culture>) -> Self {
        Self { timeline, stopwatch: Stopwatch::default(), frame_bytes: Vec::new() }
    }

    fn dish(&self) -> &Dish {
        self.timeline.run()
    }
}

#[wasm_bindgen(js_class = Dish)]
impl JsDish {
    /// Returns the gene file of a cell, of a strain's typical cell or, with no `target`, of the
    /// dish's typical cell.
    #[wasm_bindgen(unchecked_return_type = "GeneFile")]
    pub fn genome(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "CellTarget")] target: JsValue,
    ) -> Result<JsValue, JsError> {
        let target: Option<CellTarget> =
            (!target.is_null_or_undefined()).then(|| from_js("target", &target)).transpose()?;
        Ok(to_js(&self.dish().genome(target.as_ref())?)?)
    }

    /// Reports on a tile, and on the cell that occupies it.
    #[wasm_bindgen(js_name = inspect)]
    pub fn inspect_tile(
        &self,
        #[wasm_bindgen(unchecked_param_type = "{ tile: Position }")] subject: JsValue,
    ) -> Result<Ts<DishReport>, JsError> {
        let DishInspectionTarget { tile } = from_js("subject", &subject)?;
        to_typed_js(&inspect_dish_tile(self.dish(), tile)?)
    }

    /// @internal Returns the legends of the map's colours under `overlay`.
    #[wasm_bindgen(js_name = buildLegends, unchecked_return_type = "Legend[]")]
    pub fn build_legends(&self, overlay: Ts<DishOverlay>) -> Result<JsValue, JsError> {
        Ok(to_js(&build_dish_legends(self.dish(), overlay.to_rust()?))?)
    }

    /// @internal Encodes what `camera` sees for `MapView`, into `buffer` if it fits.
    #[wasm_bindgen(js_name = writeFrame)]
    pub fn write_frame(
        &mut self,
        camera: Ts<Camera>,
        overlay: Ts<DishOverlay>,
        buffer: ArrayBuffer,
    ) -> Result<Uint8Array, JsError> {
        let culture = self.timeline.run().culture();
        frame::write_frame(culture, camera.to_rust()?, overlay.to_rust()?, &mut self.frame_bytes);
        Ok(copy_to_buffer(&self.frame_bytes, buffer))
    }

    /// @internal Runs only diffusion, for `turns` turns on a copy of the medium. Returns its mass.
    #[wasm_bindgen(js_name = benchmarkDiffusion)]
    pub fn benchmark_diffusion(&self, turns: u32) -> f64 {
        diffuse_copy(self.dish().culture(), turns) as f64
    }
}

/// Returns a dish's parameter tables, its built-in environments, and the starter gene files.
#[wasm_bindgen(
    js_name = dishTables,
    unchecked_return_type = "{ genes: ParameterSpec[]; receptor: ParameterSpec[]; settings: ParameterSpec[]; defaults: Settings; environments: Preset[]; starters: GeneFile[] }"
)]
pub fn get_dish_tables() -> Result<JsValue, JsError> {
    Ok(to_js(&json!({
        "genes": &CELL_TRAITS[..],
        "receptor": &RECEPTOR_FIELDS[..],
        "settings": &DISH_SETTINGS[..],
        "defaults": DishSettings::default().to_json(),
        "environments": &ENVIRONMENTS[..],
        "starters": *STARTERS,
    }))?)
}

/// Checks a gene file or a starter's name, and returns the file with every default filled in.
#[wasm_bindgen(js_name = readGenes, unchecked_return_type = "GeneFile")]
pub fn read_genes(
    #[wasm_bindgen(unchecked_param_type = "string | GeneFile")] genes: JsValue,
) -> Result<JsValue, JsError> {
    let text = to_json_text("gene file", &genes)?;
    let (name, genome) = if text.contains(['{', '[']) {
        CellGenes::from_json(&text)?
    } else {
        CellGenes(text.into())
    }
    .to_named_genome()?;
    Ok(to_js(&CellGenes::from_genome(&name, &genome))?)
}

/// Checks an environment's name or a dish's scenario, and returns it as an object.
#[wasm_bindgen(js_name = readDishScenario)]
pub fn read_dish_scenario(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<Ts<DishScenario>, JsError> {
    to_typed_js(&parse_scenario(&text, &JsValue::UNDEFINED)?)
}
