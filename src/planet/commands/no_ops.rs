//! Detects a command that would leave the planet as it is, without applying it.
//!
//! [`Planet::apply_command`] does not use this check: stored command logs can hold such commands,
//! and their replay must reach the same hash.

use super::brushes::compute_stroke_area;
use super::create_chloroplast_reset;
use super::disasters::{FIRE_RING_WIDTH, compute_crater_depth, create_weather_event};
use super::genomes::parse_genome_edits;
use super::microbes::find_living_microbe;
use super::types::{Brush, Command, CommandTarget, Disaster, OrgotStateEdit};
use crate::base::energy::units_to_energy;
use crate::base::grid::TileIndex;
use crate::base::grid::brush_area::StrokeArea;
use crate::base::limits::check_radius;
use crate::base::parameters::ParameterValues;
use crate::planet::Planet;
use crate::planet::fire::can_ignite;
use crate::planet::genes::{GeneArray, GenomeEdits};
use crate::planet::orgots::OrgotIndex;
use crate::planet::species::SpeciesId;
use crate::planet::terrain::Ground;
use crate::planet::tiles::flag;
use crate::planet::weather::{COLD, DROUGHT, FLOOD};

/// See [`Planet::find_no_op_reason`].
pub(super) fn find_no_op_reason(planet: &Planet, command: &Command) -> Option<String> {
    match command {
        Command::EditGenome { target, changes } => find_genome_no_op(planet, target, changes),
        Command::Set(changes) => planet.settings.find_no_op_reason(changes),
        Command::Repopulating { species, on, reset_chloroplasts } => {
            let id = planet.lineages.find_by_name(species)?;
            let species = &planet.lineages[id];
            let changes_genes = *reset_chloroplasts
                && would_edit_species(planet, id, &create_chloroplast_reset(species.level));
            let state = if *on { "already" } else { "not" };
            (species.repopulating == *on && !changes_genes)
                .then(|| format!("{} is {state} marked as repopulating", species.name))
        }
        Command::EditOrgot(vitals) => matches_state_edit(planet, vitals)?
            .then(|| format!("orgot {} already has those values", vitals.orgot)),
        Command::Paint(stroke) => {
            find_brush_no_op(planet, stroke.brush, &compute_stroke_area(&planet.grid, stroke).ok()?)
                .map(String::from)
        }
        Command::Move { target, to } => {
            let from = match target {
                CommandTarget::Orgot(id) => planet.orgots.get_tile(planet.orgots.find_by_id(*id)?),
                CommandTarget::Plant(position) => planet.find_growing_plant(*position).ok()?,
                CommandTarget::Species(_) => return None,
            };
            (from == planet.resolve_position(*to).ok()?)
                .then(|| format!("it is already on tile {to:?}"))
        }
        Command::Disaster { kind, at, radius } => {
            check_radius(*radius).ok()?;
            find_disaster_no_op(planet, *kind, planet.resolve_position(*at).ok()?, *radius)
                .map(String::from)
        }
        Command::RemoveMicrobes { species, patch } => {
            find_microbe_removal_no_op(planet, species.as_deref(), *patch)
        }
        Command::DeepTime { epochs } => (*epochs == 0).then(|| "epochs is 0".into()),
        Command::NewSpecies { .. } | Command::ReleaseMicrobe(_) => None,
    }
}

fn find_genome_no_op(
    planet: &Planet,
    target: &CommandTarget,
    changes: &ParameterValues,
) -> Option<String> {
    let parse_edits = |id: SpeciesId| {
        parse_genome_edits(&planet.lineages, planet.lineages[id].level.gene_table(), changes)
    };
    let (has_effect, subject) = match target {
        CommandTarget::Species(name) => {
            let id = planet.lineages.find_by_name(name)?;
            let subject = format!("every {}", planet.lineages[id].name);
            (would_edit_species(planet, id, &parse_edits(id).ok()?), subject)
        }
        CommandTarget::Orgot(id) => {
            let index = planet.orgots.find_by_id(*id)?;
            let edits = parse_edits(planet.orgots.states[index].species).ok()?;
            (
                would_edit_genome(planet, &planet.orgots.genomes[index], &edits),
                format!("orgot {id}"),
            )
        }
        CommandTarget::Plant(position) => {
            let plant = &planet.plants[planet.find_growing_plant(*position).ok()?];
            let edits = parse_edits(plant.species).ok()?;
            (would_edit_genome(planet, &plant.genome, &edits), "the plant".into())
        }
    };
    (!has_effect).then(|| format!("{subject} already has those genes"))
}

fn would_edit_genome<G: Into<usize>, const N: usize>(
    planet: &Planet,
    genome: &GeneArray<G, N>,
    edits: &GenomeEdits,
) -> bool {
    edits.would_change_genes(genome.values())
        || edits.would_change_script(planet.scripts.get(genome.script()))
}

/// Whether `edits` would change any genome of species `id` that can still be inherited. It must
/// cover the same genomes as `edit_species_genes`.
fn would_edit_species(planet: &Planet, id: SpeciesId, edits: &GenomeEdits) -> bool {
    let design = &planet.lineages[id];
    let mut plants = planet.plants.iter().filter(|plant| plant.species == id);
    let would_edit_orgot = |index: OrgotIndex| {
        let history = &planet.orgots.histories[index];
        history.carried_seed.species == id
            && would_edit_genome(planet, &history.carried_seed.genome, edits)
            || planet.orgots.states[index].species == id
                && (would_edit_genome(planet, &planet.orgots.genomes[index], edits)
                    || history.remaining_litters > 0
                        && edits.would_change_genes(history.mate_genome.values()))
    };
    edits.would_change_genes(&design.genome)
        || edits.would_change_script(design.script.as_ref())
        || plants.any(|plant| would_edit_genome(planet, &plant.genome, edits))
        || (0..planet.orgots.len()).any(would_edit_orgot)
}

/// Whether the orgot already has each value in `vitals`. `None` if it is not alive.
fn matches_state_edit(planet: &Planet, vitals: &OrgotStateEdit) -> Option<bool> {
    let index = planet.orgots.find_by_id(vitals.orgot)?;
    let state = &planet.orgots.states[index];
    let integer_values = [
        (vitals.water, u32::from(state.water)),
        (vitals.health, state.health.into()),
        (vitals.forage, state.behaviour.forage_ticks.into()),
        (vitals.age, planet.compute_orgot_age(index)),
    ];
    let is_unchanged = |&(requested, current): &(Option<f64>, u32)| {
        requested.is_none_or(|requested| requested.round() == f64::from(current))
    };
    Some(
        vitals.food.is_none_or(|food| units_to_energy(food) == state.food)
            && integer_values.iter().all(is_unchanged),
    )
}

/// Whether `tile` has an orgot, a plant or a seed.
fn has_organism(planet: &Planet, tile: TileIndex) -> bool {
    planet.find_orgot_on(tile).is_some() || planet.plants[tile].species != SpeciesId::NONE
}

fn would_change_ground(planet: &Planet, tile: TileIndex, change: impl FnOnce(&mut Ground)) -> bool {
    let mut ground = planet.terrain.ground[tile];
    change(&mut ground);
    ground != planet.terrain.ground[tile]
}

fn find_brush_no_op(planet: &Planet, brush: Brush, area: &StrokeArea) -> Option<&'static str> {
    let reason = match brush {
        // `apply_command` rejects a stroke that places nothing.
        Brush::Add => return None,
        Brush::Remove => "no orgot, plant or seed is there",
        Brush::Raise => "the ground there is at its highest",
        Brush::Lower => "the ground there is at its lowest",
        Brush::Water => "every tile there is already under water",
        Brush::Heat => "the climate there is at its warmest",
        Brush::Cold => "the climate there is at its coldest",
        Brush::Barrier => "every tile there is already a barrier",
        Brush::UltraFood => "every tile there already has Ultra-Food, or is a barrier",
        Brush::Clear => "no barrier, Ultra-Food, pond or river is there",
    };
    let would_change = |&tile: &TileIndex| {
        let has_ultra_food = planet.tiles.has_any_flag(tile, flag::ULTRA_FOOD);
        match brush {
            Brush::Remove => has_organism(planet, tile),
            Brush::UltraFood => !has_ultra_food && !planet.terrain.ground[tile].barrier,
            Brush::Clear if has_ultra_food => true,
            _ => would_change_ground(planet, tile, |ground| ground.apply_brush(brush)),
        }
    };
    (!area.tiles.iter().any(would_change)).then_some(reason)
}

fn find_disaster_no_op(
    planet: &Planet,
    kind: Disaster,
    centre: TileIndex,
    radius: u32,
) -> Option<&'static str> {
    let tiles = || planet.grid.iter_disc(centre, radius);
    let covers_nothing = |weather| {
        create_weather_event(planet, weather, centre, radius, 0)
            .iter_covered_tiles(&planet.terrain)
            .next()
            .is_none()
    };
    match kind {
        Disaster::Fire if tiles().any(|tile| can_ignite(&planet.tiles[tile])) => None,
        Disaster::Fire if tiles().any(|tile| planet.tiles.has_any_flag(tile, flag::FIRE)) => {
            Some("all that can burn there is already on fire")
        }
        Disaster::Fire => Some("fire needs dry land, and there is none there"),
        Disaster::Drought => {
            covers_nothing(DROUGHT).then_some("a drought needs land, and there is none there")
        }
        Disaster::Flood => {
            covers_nothing(FLOOD).then_some("a flood needs low land, and there is none there")
        }
        Disaster::ColdSnap => {
            covers_nothing(COLD).then_some("a cold snap needs land, and there is none there")
        }
        Disaster::Plague => {
            let mut indices = tiles().filter_map(|tile| planet.find_orgot_on(tile)).peekable();
            if indices.peek().is_none() {
                return Some("no orgot is there to catch the plague");
            }
            indices
                .all(|index| planet.orgots.histories[index].is_immune)
                .then_some("every orgot there is already sick or immune")
        }
        Disaster::Meteor => {
            let would_change = |tile| match planet.grid.distance(centre, tile) {
                distance if distance > radius => can_ignite(&planet.tiles[tile]),
                distance => {
                    let depth = compute_crater_depth(distance, radius);
                    has_organism(planet, tile)
                        || would_change_ground(planet, tile, |ground| {
                            ground.change_elevation(-depth)
                        })
                }
            };
            (!planet.grid.iter_disc(centre, radius + FIRE_RING_WIDTH).any(would_change))
                .then_some("the sea there is empty, and at its deepest")
        }
    }
}

fn find_microbe_removal_no_op(
    planet: &Planet,
    species: Option<&str>,
    patch: Option<u32>,
) -> Option<String> {
    let microbes = &planet.microbes;
    let species = species.map(|name| find_living_microbe(microbes, name)).transpose().ok()?;
    let patch = patch.map(|number| planet.find_patch_index(number)).transpose().ok()?;
    let communities =
        patch.map_or(&microbes.communities[..], |index| &microbes.communities[index..=index]);
    let mut residents = communities.iter().flat_map(|community| &community.residents);
    if residents
        .any(|resident| species.is_none_or(|index| index == resident.species_index as usize))
    {
        return None;
    }
    Some(format!(
        "no {} lives in {}",
        species.map_or("microbe", |index| &microbes.species[index].name),
        patch.map_or("any patch".into(), |index| microbes.patch_map.format_patch_name(index))
    ))
}
