//! The JavaScript class `World`, and those of its methods that a `Dish` lacks or defines otherwise.

use std::sync::Arc;

use js_sys::{ArrayBuffer, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{copy_to_buffer, from_js, parse_species_name, to_js, to_typed_js};
use super::embedding::LastDrawing;
use super::run::{Stopwatch, parse_tick_count};
use crate::dish::scenario::DishScenario;
use crate::planet::Planet;
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::census::microbes::MicrobeCensus;
use crate::planet::microbes::patch_map::PatchMap;
use crate::planet::settings::PlanetSettings;
use crate::planet::species::Lineages;
use crate::planet::terrain::Terrain;
use crate::render::camera::Camera;
use crate::render::inspect::{InspectionReport, InspectionTarget, inspect_target};
use crate::render::layers::Overlay;
use crate::render::picking::{find_orgot_id_at, list_orgot_ids};
use crate::render::status::opening_view::find_opening_view_centre;
use crate::render::status::roster::Roster;
use crate::render::{frame, landscape};
use crate::session::stop::StopCondition;
use crate::session::timeline::Timeline;
use crate::session::world::World;

/// A planet with its census, its undo history and its other futures.
#[wasm_bindgen(js_name = World)]
pub struct JsWorld {
    pub(super) timeline: Timeline<Planet>,
    pub(super) stopwatch: Stopwatch,
    /// Scratch space for `writeFrame`.
    frame_bytes: Vec<u8>,
    pub(super) last_sent: LastSent,
    pub(super) last_drawing: Option<LastDrawing>,
}

/// The data behind the last result of each `take…` method. The planet copies each of these on
/// write, so pointer equality shows that it has not changed.
#[derive(Default)]
pub(crate) struct LastSent {
    terrain: Option<Arc<Terrain>>,
    lineages: Option<Arc<Lineages>>,
    /// Compared by value.
    settings: Option<PlanetSettings>,
    pub(super) microbe_census: Option<Arc<MicrobeCensus>>,
    pub(super) patch_map: Option<Arc<PatchMap>>,
}

/// Stores `current` in `last_sent`, and returns whether that held anything else.
pub(super) fn replace_if_changed<T>(last_sent: &mut Option<Arc<T>>, current: &Arc<T>) -> bool {
    last_sent.replace(current.clone()).is_none_or(|previous| !Arc::ptr_eq(&previous, current))
}

impl JsWorld {
    pub(super) fn new(timeline: Timeline<Planet>) -> Self {
        Self {
            timeline,
            stopwatch: Stopwatch::default(),
            frame_bytes: Vec::new(),
            last_sent: LastSent::default(),
            last_drawing: None,
        }
    }

    pub(super) fn world(&self) -> &World {
        self.timeline.run()
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Runs until `stop` holds, for at most `ticks` ticks (by default 100,000, unless `stop` is a
    /// tick). Returns the reason for stopping, or null if the ticks ran out first.
    #[wasm_bindgen(js_name = stepUntil, unchecked_return_type = "string | null")]
    pub fn step_until(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "StopCondition")] stop: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] ticks: JsValue,
    ) -> Result<JsValue, JsError> {
        let stop: StopCondition = from_js("stop", &stop)?;
        let default_limit = stop.default_tick_limit(self.world().tick());
        let tick_limit = parse_tick_count::<Planet>(&ticks, default_limit)?;
        Ok(to_js(&self.stopwatch.measure(|| self.timeline.step_until(&stop, tick_limit))?)?)
    }

    /// Returns an individual's genes, or the genes typical of a species' living members.
    #[wasm_bindgen(unchecked_return_type = "Genome")]
    pub fn genome(
        &self,
        #[wasm_bindgen(unchecked_param_type = "CommandTarget")] target: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.world().genome(&from_js("target", &target)?)?)?)
    }

    /// Returns an orgot's neutral DNA, or the consensus of an animal species, as A, C, G and T.
    #[wasm_bindgen(js_name = dnaSequence)]
    pub fn dna_sequence(
        &self,
        #[wasm_bindgen(unchecked_param_type = "CommandTarget")] target: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.world().dna_sequence(&from_js("target", &target)?)?)
    }

    /// Returns the genome of `target` as a species file.
    #[wasm_bindgen(js_name = design)]
    pub fn export_species(
        &self,
        #[wasm_bindgen(unchecked_param_type = "CommandTarget")] target: JsValue,
    ) -> Result<Ts<SpeciesDesign>, JsError> {
        to_typed_js(&self.world().export_species(&from_js("target", &target)?)?)
    }

    /// Reports on an orgot, a tile or a species. The world then records that orgot's decisions.
    #[wasm_bindgen(js_name = inspect)]
    pub fn inspect_subject(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "InspectionTarget")] subject: JsValue,
    ) -> Result<Ts<InspectionReport>, JsError> {
        let subject = from_js("subject", &subject)?;
        let report = inspect_target(self.world(), &subject)?;
        if let InspectionTarget::Orgot(id) = subject {
            self.timeline.watch_orgot(id);
        }
        to_typed_js(&report)
    }

    /// Returns the ids of the living orgots of `species`.
    #[wasm_bindgen(js_name = orgots, unchecked_return_type = "number[]")]
    pub fn list_orgot_ids(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] species: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&list_orgot_ids(self.world().planet(), &parse_species_name(&species)?)?)?)
    }

    /// The microscope: returns a scenario for `Dish.create`, with the light and the springs of the
    /// patch that contains `tile`.
    #[wasm_bindgen(js_name = sample)]
    pub fn sample_tile_as_dish(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Position")] tile: JsValue,
    ) -> Result<Ts<DishScenario>, JsError> {
        to_typed_js(&self.world().sample_tile_as_dish(from_js("tile", &tile)?)?)
    }

    /// @internal Returns a tile with varied terrain and animals, for the camera to start on.
    #[wasm_bindgen(js_name = findStartTile, unchecked_return_type = "Position")]
    pub fn find_start_tile(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&find_opening_view_centre(self.world()))?)
    }

    /// @internal Returns the id of the orgot on the tile (`x`, `y`), if there is one.
    #[wasm_bindgen(js_name = findOrgotOnTile)]
    pub fn find_orgot_on_tile(&self, x: u32, y: u32) -> Option<f64> {
        find_orgot_id_at(self.world().planet(), [x, y]).map(|id| id as f64)
    }

    /// @internal Returns the roster, if it has changed since the last call.
    #[wasm_bindgen(js_name = takeChangedRoster)]
    pub fn take_changed_roster(&mut self) -> Result<Option<Ts<Roster>>, JsError> {
        let planet = self.timeline.run().planet();
        let has_new_species = replace_if_changed(&mut self.last_sent.lineages, planet.lineages());
        let previous_settings = self.last_sent.settings.replace(planet.settings().clone());
        let is_changed = has_new_species || previous_settings.as_ref() != Some(planet.settings());
        is_changed.then(|| self.get_roster()).transpose()
    }

    /// @internal Returns the terrain that has changed since the last call, encoded for `MapView`.
    /// The first call returns all of it.
    #[wasm_bindgen(js_name = takeTerrainChanges)]
    pub fn take_terrain_changes(&mut self) -> Option<Vec<u8>> {
        let terrain = self.timeline.run().planet().terrain();
        let previous = self.last_sent.terrain.clone();
        replace_if_changed(&mut self.last_sent.terrain, terrain)
            .then(|| landscape::encode_terrain_changes(previous.as_deref(), terrain))
    }

    /// @internal Encodes what `camera` sees for `MapView`, into `buffer` if it fits.
    #[wasm_bindgen(js_name = writeFrame)]
    pub fn write_frame(
        &mut self,
        camera: Ts<Camera>,
        overlay: Ts<Overlay>,
        buffer: ArrayBuffer,
    ) -> Result<Uint8Array, JsError> {
        let planet = self.timeline.run().planet();
        frame::encoder::write_frame(
            planet,
            camera.to_rust()?,
            &overlay.to_rust()?,
            &mut self.frame_bytes,
        )?;
        Ok(copy_to_buffer(&self.frame_bytes, buffer))
    }
}
