//! Finds orgots and tiles by position, id or species, for selection on the map.

use super::camera::Camera;
use super::inspect::InspectionTarget;
use crate::base::error::Result;
use crate::base::grid::Position;
use crate::planet::Planet;

/// The id of the orgot on the tile at `position`. `None` for an empty tile, or one off the map.
pub(crate) fn find_orgot_id_at(planet: &Planet, [x, y]: Position) -> Option<u64> {
    let row = planet.find_orgot_on(planet.grid().try_tile_index(x.into(), y.into())?)?;
    Some(planet.orgots().histories[row].id)
}

/// The orgot, or else the tile, that `camera` shows at (`x`, `y`) in CSS pixels.
pub(crate) fn pick_target(
    planet: &Planet,
    camera: Camera,
    x: f32,
    y: f32,
) -> Option<InspectionTarget> {
    let position = camera.pick_tile(&planet.grid(), x, y)?;
    let orgot_id = find_orgot_id_at(planet, position);
    Some(orgot_id.map_or(InspectionTarget::Tile(position), InspectionTarget::Orgot))
}

/// The position of `target`, if it is a tile or a living orgot.
pub(super) fn find_target_position(planet: &Planet, target: &InspectionTarget) -> Option<Position> {
    match *target {
        InspectionTarget::Tile(position) => Some(position),
        InspectionTarget::Orgot(id) => {
            let row = planet.orgots().find_by_id(id)?;
            Some(planet.grid().get_position(planet.orgots().get_tile(row)).into())
        }
        _ => None,
    }
}

/// The ids of the living orgots of the species called `species_name`.
pub(crate) fn list_orgot_ids(planet: &Planet, species_name: &str) -> Result<Vec<u64>> {
    let species = planet.lineages().require_by_name(species_name)?;
    let orgots = planet.orgots().states.iter().zip(planet.orgots().histories.iter());
    Ok(orgots
        .filter(|(state, _)| state.species == species)
        .map(|(_, history)| history.id)
        .collect())
}
