//! The `new_species` command: adds a species and places its founders.

use std::sync::Arc;

use crate::base::command::CommandError;
use crate::base::error::{Error, Result, require};
use crate::base::grid::{Position, TileIndex};
use crate::base::limits::{MAX_FOUNDERS, MAX_RADIUS, MAX_SPECIES};
use crate::base::names::is_same_name;
use crate::base::random::RandomStream;
use crate::base::sorting::SortByIntegerKey;
use crate::planet::Planet;
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::placement::{OrganismTemplate, is_habitable};
use crate::planet::species::{Lineages, Species, SpeciesId, TrophicLevel};
use crate::planet::tiles::flag;

/// The requested position is used only if a tile within this radius can take a founder.
const NEAR_RADIUS: u32 = 12;
/// Each tile's distance from the centre gets a random offset below this, to scatter the founders.
const DISTANCE_JITTER: u32 = 5;

/// Adds the species of `design`, and places up to `founder_count` members around `near`, or around
/// a random habitable tile.
pub(super) fn introduce_species(
    planet: &mut Planet,
    design: &SpeciesDesign,
    parent_name: Option<&str>,
    near: Option<Position>,
    founder_count: u32,
) -> Result<(), CommandError> {
    let lineages = &planet.lineages;
    let mut species = validate_and_build_species(lineages, design, founder_count)?;
    let near = near.map(|position| planet.resolve_position(position)).transpose()?;
    species.parent = parent_name.map(|name| lineages.require_by_name(name)).transpose()?;
    let is_plant = design.level == TrophicLevel::Plant;
    if species.parent.is_some_and(|id| (lineages[id].level == TrophicLevel::Plant) != is_plant) {
        let message = "a plant and an animal cannot be parent and child";
        return Err(Error::invalid_input(message).into());
    }

    // A copy, so that a failure leaves the stream unchanged.
    let mut random = planet.streams.placing.clone();
    let Some(tiles) = rank_founder_tiles(planet, design, &species.genome, near, &mut random) else {
        let message = format!("{} can live nowhere on this planet", species.name);
        return Err(CommandError::NotApplicable(message));
    };

    if let Some(parent) = species.parent {
        species.dna = planet.compute_consensus_dna(parent);
    }
    let id = Arc::make_mut(&mut planet.lineages).add_species(species);
    planet.orgots.rebuild_preference_tables(&planet.lineages);
    planet.streams.placing = random;
    let script = planet.intern_species_script(id);
    let lineages = planet.lineages.clone();
    let template = OrganismTemplate::from_design(id, &lineages[id], script);
    let mut placer = planet.borrow_placer();
    for tile in tiles.into_iter().take(founder_count as usize) {
        placer.try_place_replacing_plant(&template, tile);
    }
    Ok(())
}

/// The tiles that can take a founder with `genes`, roughly by distance from a centre. The centre is
/// `near` if possible, or else a random tile, in the design's biomes if possible. `None` if no tile
/// on the planet can take one.
fn rank_founder_tiles(
    planet: &Planet,
    design: &SpeciesDesign,
    genes: &[i16],
    near: Option<TileIndex>,
    random: &mut RandomStream,
) -> Option<Vec<TileIndex>> {
    let (grid, is_plant) = (&planet.grid, design.level == TrophicLevel::Plant);
    let is_available = |tile: TileIndex| {
        is_habitable(design.level, genes, planet.compute_tile_climate(tile))
            && (is_plant || !planet.tiles[tile].has_any_flag(flag::OCCUPIED))
    };
    let near = near.filter(|&tile| grid.iter_disc(tile, NEAR_RADIUS).any(is_available));
    let centre = near.or_else(|| {
        let (preferred, others): (Vec<_>, Vec<_>) = grid
            .iter_tiles()
            .filter(|&tile| is_available(tile))
            .partition(|&tile| design.biomes.contains(&planet.terrain.biome_by_tile[tile]));
        random.choose(if preferred.is_empty() { &others } else { &preferred })
    })?;
    let mut tiles: Vec<_> =
        grid.iter_disc(centre, MAX_RADIUS).filter(|&tile| is_available(tile)).collect();
    tiles.sort_ascending_by(|&tile| {
        (grid.distance(centre, tile) + random.next_below(DISTANCE_JITTER)).into()
    });
    Some(tiles)
}

/// Checks the limits and the name, and builds the species. A slot that names a species missing
/// from `lineages` is left empty.
fn validate_and_build_species(
    lineages: &Lineages,
    design: &SpeciesDesign,
    founder_count: u32,
) -> Result<Species> {
    require!(
        founder_count <= MAX_FOUNDERS,
        LimitExceeded: "{founder_count} founders are past the limit of {MAX_FOUNDERS}"
    );
    require!(
        lineages.len() < MAX_SPECIES,
        LimitExceeded: "the world is at the limit of {MAX_SPECIES} species"
    );
    require!(
        lineages.find_by_name(&design.name).is_none(),
        "a species is already named \"{}\"",
        design.name.trim()
    );
    let new_id = SpeciesId(lineages.len() as u16 + 1);
    let used_colours: Vec<_> = lineages.iter().map(|(_, species)| species.colour).collect();
    design.build_species(&used_colours, |name| {
        Ok(is_same_name(name, &design.name)
            .then_some(new_id)
            .or_else(|| lineages.find_by_name(name)))
    })
}
