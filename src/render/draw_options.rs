//! The options with which another page draws a world's map on its own canvas.

use serde::Deserialize;
use tsify::Tsify;

use super::camera::Camera;
use super::inspect::InspectionTarget;
use super::layers::Overlay;
use super::picking::find_target_position;
use crate::analysis::map_layer::Layer;
use crate::base::error::{Result, require};
use crate::base::grid::{Position, compute_tile_centre};
use crate::planet::Planet;

/// The largest width of a tile, in CSS pixels.
const MAX_SCALE: f32 = 200.0;

/// What `draw` shows. The default is the whole map.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object such as {\"scale\": 30}")]
pub(crate) struct DrawOptions {
    /// The tile in the middle of the canvas.
    centre: Option<Position>,
    /// The width of a tile in CSS pixels, up to 200.
    scale: Option<f32>,
    layer: Layer,
    /// The gene that the layer "gene" shows.
    gene: Option<String>,
    /// Whether to draw trails. The default is true.
    trails: Option<bool>,
    /// An orgot or a tile to outline.
    #[tsify(type = "InspectionTarget | null")]
    selected: Option<InspectionTarget>,
}

impl DrawOptions {
    /// Returns the camera for a canvas of `width` by `height` CSS pixels.
    pub(crate) fn compute_camera(
        &self,
        planet: &Planet,
        width: f32,
        height: f32,
    ) -> Result<Camera> {
        let (map_width, map_height) = planet.grid().extent();
        let fitted_scale = (width / (map_width + 1.0)).min(height / (map_height + 1.0));
        let scale = self.scale.unwrap_or(fitted_scale.min(MAX_SCALE));
        require!(
            scale > 0.0 && scale <= MAX_SCALE,
            "scale must be above 0 and at most {MAX_SCALE}, not {scale}"
        );
        self.centre.map(|position| planet.resolve_position(position)).transpose()?;
        let map_centre = (map_width / 2.0, map_height / 2.0);
        let (x, y) = self.centre.map_or(map_centre, |[x, y]| compute_tile_centre(x, y));
        Ok(Camera { x: width / 2.0 - x * scale, y: height / 2.0 - y * scale, scale, width, height })
    }

    /// The layer options, with their defaults filled in.
    pub(crate) fn to_overlay(&self) -> Overlay {
        let gene = self.gene.as_deref().unwrap_or("size").into();
        Overlay { layer: self.layer, gene, trails: self.trails.unwrap_or(true) }
    }

    /// The position of the tile to outline, if any.
    pub(crate) fn find_selected_tile(&self, planet: &Planet) -> Option<Position> {
        find_target_position(planet, self.selected.as_ref()?)
    }
}
