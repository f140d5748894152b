//! The report on a tile and its plant.

use super::script::ScriptRun;
use super::{Fact, InspectionReport, Profile, draw_species_portrait};
use crate::analysis::map_layer::Layer;
use crate::base::energy::energy_to_units;
use crate::base::error::Result;
use crate::base::format::format_percent;
use crate::base::grid::{Position, TileIndex};
use crate::planet::genes::plant::PlantGene;
use crate::planet::species::SpeciesId;
use crate::planet::tiles::flag;
use crate::planet::{Planet, weather};
use crate::render::layers::measure_layer;

/// Fails if `position` is off the map.
pub(super) fn inspect_tile(planet: &Planet, position: Position) -> Result<InspectionReport> {
    let tile = planet.resolve_position(position)?;
    let plant = &planet.plants()[tile];
    let orgot_species = planet.lineages().get(SpeciesId(planet.tiles()[tile].orgot_species));
    let script = planet.scripts().get(plant.genome.script()).filter(|_| plant.is_growing());
    Ok(InspectionReport::Tile {
        position,
        biome: planet.terrain().biome_by_tile[tile].spec().label,
        facts: list_tile_facts(planet, tile),
        orgot: orgot_species.map(|species| species.name.clone()),
        plant: build_plant_profile(planet, tile),
        script: script.map(|script| ScriptRun::new(script, &planet.trace_plant_script(tile))),
    })
}

fn list_tile_facts(planet: &Planet, tile: TileIndex) -> Vec<Fact> {
    let (spec, detritus, region) = (
        planet.terrain().biome_by_tile[tile].spec(),
        planet.tiles()[tile].detritus,
        planet.terrain().region_by_tile[tile] as usize,
    );
    let weather = planet.tiles().weather[tile];
    let features = [
        (planet.terrain().ground[tile].barrier, "a barrier"),
        (planet.tiles().has_any_flag(tile, flag::FRESH_WATER), "fresh water"),
        (planet.tiles().has_any_flag(tile, flag::FIRE), "fire"),
        (planet.tiles().has_any_flag(tile, flag::ULTRA_FOOD), "Ultra-Food"),
        (weather & weather::DROUGHT != 0, "drought"),
        (weather & weather::FLOOD != 0, "flood"),
        (weather & weather::COLD != 0, "cold snap"),
        (planet.plants()[tile].is_dormant, "a waiting seed"),
    ];
    let features: Vec<_> =
        features.into_iter().filter_map(|(is_present, name)| is_present.then_some(name)).collect();
    let format_layer =
        |layer: Layer, unit: &str| format!("{:.0}{unit}", measure_layer(layer, planet, tile));
    let mut facts = vec![
        ("Elevation", format_layer(Layer::Elevation, " m")),
        ("Temperature", format_layer(Layer::Temperature, " °C")),
        ("Rain", format_layer(Layer::Rain, "%")),
        ("Light now", format_layer(Layer::Light, "%")),
        ("Crowding", format_layer(Layer::Crowding, "%")),
        ("Cover for prey", format_percent(spec.cover)),
        ("Litter", format!("{:.1}", energy_to_units(detritus.litter))),
        ("Carcass", format!("{:.1}", energy_to_units(detritus.carcass))),
    ];
    let plankton = energy_to_units(planet.plankton()[region])
        / f64::from(planet.terrain().regions[region].tile_count);
    facts.extend(spec.underwater.then(|| ("Plankton per tile", format!("{plankton:.1}"))));
    facts.push((
        "Microbe patch",
        planet
            .microbes()
            .patch_map
            .format_patch_name(planet.microbes().patch_map.patch_by_region[region] as usize),
    ));
    let trail = planet.tiles()[tile].trail;
    let trail_species =
        planet.lineages().get(trail.species).filter(|_| trail.expiry_tick > planet.tick());
    facts.extend(trail_species.map(|trail_species| {
        (
            "Trail",
            format!("{}, {} ticks left", trail_species.name, trail.expiry_tick - planet.tick()),
        )
    }));
    facts.extend((!features.is_empty()).then(|| ("Also here", features.join(", "))));
    facts
}

fn build_plant_profile(planet: &Planet, tile: TileIndex) -> Option<Profile> {
    let plant = Some(&planet.plants()[tile]).filter(|plant| plant.is_growing())?;
    let (genome, format_energy) =
        (&plant.genome, |energy| format!("{:.1}", energy_to_units(energy)));
    let facts = vec![
        ("Form", genome.growth_form().name().into()),
        (
            "Age",
            format!(
                "{} of {} ticks",
                planet.tick().wrapping_sub(plant.birth_tick),
                genome.get_raw(PlantGene::LifeSpan)
            ),
        ),
        (
            "Mass",
            format!(
                "{} of {}",
                format_energy(plant.mass),
                format_energy(genome.compute_full_mass())
            ),
        ),
        ("Leaves above the roots", format_energy(plant.compute_leaf_mass())),
        ("Nectar", format_energy(plant.nectar)),
        ("Fruit", format_energy(plant.fruit)),
        ("Seeds", format_energy(plant.seeds)),
        ("Chloroplasts", genome.get_raw(PlantGene::Chloroplasts).to_string()),
        (
            "Fit to this climate",
            format_percent(genome.compute_climate_suitability(planet.compute_tile_climate(tile))),
        ),
    ];
    Some(Profile {
        species: planet.lineages()[plant.species].name.clone(),
        portrait: draw_species_portrait(planet, plant.species, genome.values()),
        facts,
    })
}
