//! Functions for designing a planet or a species, which need no `World`: parameter tables, file
//! checks, portraits, the test arena and terrain previews.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js, to_json_text, to_typed_js};
use super::run::parse_scenario;
use crate::base::colour::Colour;
use crate::base::error::Result;
use crate::planet::arena::{self, ArenaWalk};
use crate::planet::catalogue::{SpeciesDesign, pick_unused_colour};
use crate::planet::genes::AnimalGenome;
use crate::planet::presets::PLANET_PRESETS;
use crate::planet::scenario::Scenario;
use crate::planet::settings::{PLANET_SETTINGS, PlanetSettings};
use crate::planet::species::{Species, TrophicLevel};
use crate::planet::terrain::Terrain;
use crate::render::landscape;
use crate::render::layers::{Legend, Overlay};
use crate::render::portrait;
use crate::render::shapes::Picture;
use crate::render::upkeep;

/// Returns the genes of a species at `level`, each with its range, meaning and cost.
#[wasm_bindgen(js_name = geneTable, unchecked_return_type = "ParameterSpec[]")]
pub fn get_gene_table(
    #[wasm_bindgen(unchecked_param_type = "TrophicLevel")] level: JsValue,
) -> Result<JsValue, JsError> {
    Ok(to_js(&from_js::<TrophicLevel>("level", &level)?.gene_table())?)
}

/// Returns a world's settings, each with its range and meaning.
#[wasm_bindgen(js_name = settingTable, unchecked_return_type = "ParameterSpec[]")]
pub fn get_setting_table() -> Result<JsValue, JsError> {
    Ok(to_js(&PLANET_SETTINGS.as_slice())?)
}

/// Returns the default value of each of a world's settings.
#[wasm_bindgen(js_name = settingDefaults, unchecked_return_type = "Settings")]
pub fn get_setting_defaults() -> Result<JsValue, JsError> {
    Ok(to_js(&PlanetSettings::default().to_json())?)
}

/// Returns the built-in scenarios.
#[wasm_bindgen(js_name = presets, unchecked_return_type = "Preset[]")]
pub fn list_presets() -> Result<JsValue, JsError> {
    Ok(to_js(&PLANET_PRESETS)?)
}

/// Checks a scenario's name or JSON, and returns it as an object.
#[wasm_bindgen(js_name = readScenario)]
pub fn read_scenario(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<Ts<Scenario>, JsError> {
    to_typed_js(&parse_scenario(&text, &JsValue::UNDEFINED)?)
}

/// Checks a species file, and returns it as an object.
#[wasm_bindgen(js_name = readSpecies)]
pub fn read_species(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<Ts<SpeciesDesign>, JsError> {
    to_typed_js(&SpeciesDesign::from_json(&to_json_text("species file", &text)?)?)
}

fn parse_settings(settings: &JsValue) -> Result<PlanetSettings> {
    PlanetSettings::default().with_changes(&from_js("settings", settings)?)
}

fn parse_species(design: &JsValue) -> Result<Species> {
    from_js::<SpeciesDesign>("species", design)?.build_species(&[], |_| Ok(None))
}

/// @internal Returns the picture of `design` in a world with these `settings`.
#[wasm_bindgen(js_name = drawPortrait)]
pub fn draw_portrait(
    design: Ts<SpeciesDesign>,
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
) -> Result<Ts<Picture>, JsError> {
    let (species, settings) = (parse_species(&design.js_value())?, parse_settings(&settings)?);
    to_typed_js(&portrait::draw_portrait(species.level, species.colour, &species.genome, &settings))
}

/// @internal Returns the trophic level that fits the diet genes of `design`.
#[wasm_bindgen(js_name = classifyLevel, unchecked_return_type = "TrophicLevel")]
pub fn classify_level(design: Ts<SpeciesDesign>) -> Result<String, JsError> {
    let species = parse_species(&design.js_value())?;
    Ok(species.level.reclassify(&species.genome).name().into())
}

/// @internal Returns a sentence on the energy that an animal of this `design` spends.
#[wasm_bindgen(js_name = describeUpkeep)]
pub fn describe_upkeep(
    design: Ts<SpeciesDesign>,
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
) -> Result<String, JsError> {
    let genome = AnimalGenome::from_values(&parse_species(&design.js_value())?.genome);
    Ok(upkeep::describe_upkeep(&genome, &parse_settings(&settings)?))
}

/// Returns the path that a hungry animal of this `design` walks on empty ground. If `counting` is
/// true, its forage counter rises.
#[wasm_bindgen(js_name = arena)]
pub fn simulate_arena_walk(
    design: Ts<SpeciesDesign>,
    seed: u32,
    counting: bool,
) -> Result<Ts<ArenaWalk>, JsError> {
    let species = parse_species(&design.js_value())?;
    (species.level != TrophicLevel::Plant).ok_or_else(|| JsError::new("a plant does not walk"))?;
    to_typed_js(&arena::simulate_walk(&AnimalGenome::from_values(&species.genome), seed, counting))
}

/// @internal Returns a species colour that is not among `used_colours`.
#[wasm_bindgen(js_name = pickUnusedColour)]
pub fn pick_species_colour(used_colours: Vec<String>) -> String {
    let used_colours: Vec<Colour> =
        used_colours.into_iter().filter_map(|colour| colour.try_into().ok()).collect();
    pick_unused_colour(&used_colours).into()
}

/// @internal Returns the legend of a planet's map under `overlay`.
#[wasm_bindgen(js_name = buildLegend)]
pub fn build_legend(overlay: Ts<Overlay>) -> Result<Ts<Legend>, JsError> {
    to_typed_js(&overlay.to_rust()?.build_legend()?)
}

/// @internal Generates only the terrain of `scenario`, encoded for `MapView`.
#[wasm_bindgen(js_name = previewTerrain)]
pub fn preview_terrain(
    #[wasm_bindgen(unchecked_param_type = "Partial<Scenario>")] scenario: JsValue,
) -> Result<Vec<u8>, JsError> {
    let scenario: Scenario = parse_scenario(&scenario, &JsValue::UNDEFINED)?;
    let terrain =
        Terrain::generate(&scenario, &PlanetSettings::default().with_changes(&scenario.settings)?)?;
    Ok(landscape::encode_terrain_changes(None, &terrain))
}
