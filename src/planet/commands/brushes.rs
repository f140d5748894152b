//! The `paint` command: applies a brush to the tiles under a stroke.

use super::individuals::erase_organisms;
use super::terrain_edits::edit_terrain_and_sync_life;
use super::types::{Brush, BrushStroke, CommandTarget};
use crate::base::command::CommandError;
use crate::base::error::{Result, require};
use crate::base::grid::Grid;
use crate::base::grid::brush_area::StrokeArea;
use crate::planet::Planet;
use crate::planet::context::{borrow_environment, borrow_surface};
use crate::planet::events::DeathCause;
use crate::planet::placement::OrganismTemplate;
use crate::planet::species::TrophicLevel;
use crate::planet::tiles::flag;

/// Validates `stroke`, and returns the tiles under it.
pub(super) fn compute_stroke_area(grid: &Grid, stroke: &BrushStroke) -> Result<StrokeArea> {
    require!(
        stroke.of.is_some() == (stroke.brush == Brush::Add),
        "the \"add\" brush, and no other, takes \"of\": a species, an orgot or a plant"
    );
    StrokeArea::from_path(grid, &stroke.path, stroke.radius)
}

pub(super) fn apply_stroke(planet: &mut Planet, stroke: &BrushStroke) -> Result<(), CommandError> {
    let area = compute_stroke_area(&planet.grid, stroke)?;
    let tiles = &area.tiles;
    match (stroke.brush, &stroke.of) {
        (_, Some(source)) => place_life_along_stroke(planet, source, &area)?,
        (Brush::Add | Brush::Remove, _) => {
            let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
            let orgots = &mut planet.orgots;
            for &tile in tiles {
                erase_organisms(&environment, &mut surface, orgots, tile, DeathCause::Removed);
            }
        }
        (Brush::UltraFood, _) => {
            for &tile in tiles.iter().filter(|&&tile| !planet.terrain.ground[tile].barrier) {
                planet.tiles[tile].flags |= flag::ULTRA_FOOD;
            }
        }
        (brush, _) => {
            if brush == Brush::Clear {
                tiles.iter().for_each(|&tile| planet.tiles[tile].flags &= !flag::ULTRA_FOOD);
            }
            edit_terrain_and_sync_life(planet, tiles, |_, ground| ground.apply_brush(brush));
        }
    }
    Ok(())
}

/// Places copies of `source` on the habitable tiles of `area`. Fails if it can place none.
fn place_life_along_stroke(
    planet: &mut Planet,
    source: &CommandTarget,
    area: &StrokeArea,
) -> Result<(), CommandError> {
    let (species, genes, script) = match source {
        CommandTarget::Species(name) => {
            let id = planet.lineages.require_by_name(name)?;
            (id, planet.lineages[id].genome.clone(), planet.lineages[id].script.clone())
        }
        individual => planet.find_target_genome(individual)?,
    };
    let (is_plant, mut has_placed) = (planet.lineages[species].level == TrophicLevel::Plant, false);
    // A stroke that places nothing must leave the script library unchanged.
    let mut library = planet.scripts.clone();
    let script = library.intern(script.as_ref());
    let template = OrganismTemplate {
        species,
        genes: &genes,
        script,
        dna: planet.find_target_dna(source)?.unwrap_or_default(),
        is_acclimatised: matches!(source, CommandTarget::Species(_))
            && planet.lineages[species].is_acclimatised_when_placed,
    };
    let mut placer = planet.borrow_placer();
    for (area_index, &tile) in area.tiles.iter().enumerate() {
        if is_plant || area.should_place_orgot(area_index) {
            has_placed |= placer.try_place_replacing_plant(&template, tile);
        }
    }
    if has_placed {
        planet.scripts = library;
    }
    let name = &planet.lineages[species].name;
    has_placed.ok_or_else(|| {
        CommandError::NotApplicable(format!("{name} can live on no free tile there"))
    })
}
