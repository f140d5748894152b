//! The `edit_genome` command: changes the genes or script of an individual or a whole species.

use std::sync::Arc;

use super::types::CommandTarget;
use crate::base::command::CommandError;
use crate::base::error::Result;
use crate::base::grid::TileIndex;
use crate::base::parameters::{ParameterSpec, ParameterValues};
use crate::planet::Planet;
use crate::planet::context::{Environment, Surface, borrow_environment, borrow_surface};
use crate::planet::genes::GenomeEdits;
use crate::planet::genes::animal::{ANIMAL_GENES, AnimalGene};
use crate::planet::genes::plant::PLANT_GENES;
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::{OrgotIndex, Orgots};
use crate::planet::scripts::{ScriptId, ScriptMemory};
use crate::planet::species::{Lineages, SpeciesId};
use crate::script::Script;

/// A species, a list of gene values, and a script.
pub(super) type GenomeSnapshot = (SpeciesId, Vec<i16>, Option<Arc<Script>>);

/// Validates `changes` against the gene `table`. A slot must name a species in `lineages`.
pub(super) fn parse_genome_edits(
    lineages: &Lineages,
    table: &[ParameterSpec],
    changes: &ParameterValues,
) -> Result<GenomeEdits> {
    GenomeEdits::parse(table, changes, |name| lineages.require_by_name(name).map(Some))
}

pub(super) fn edit_genome(
    planet: &mut Planet,
    target: &CommandTarget,
    changes: &ParameterValues,
) -> Result<(), CommandError> {
    let parse_edits = |table| parse_genome_edits(&planet.lineages, table, changes);
    match target {
        CommandTarget::Species(name) => {
            let species = planet.lineages.require_by_name(name)?;
            let edits = parse_edits(planet.lineages[species].level.gene_table())?;
            edit_species_genes(planet, species, &edits);
        }
        CommandTarget::Orgot(id) => {
            let edits = parse_edits(&ANIMAL_GENES)?;
            let index = planet.find_living_orgot(*id)?;
            let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
            edit_genes_and_rebuild_body(
                &environment,
                &mut surface,
                &mut planet.orgots,
                index,
                &edits,
            );
        }
        CommandTarget::Plant(position) => {
            let edits = parse_edits(&PLANT_GENES)?;
            let tile = planet.find_growing_plant(*position)?;
            edit_plant_genes(&mut borrow_surface!(planet), tile, &edits);
        }
    }
    Ok(())
}

/// Applies `edits` to the design and every member of `species`. It also edits seeds and stored
/// mates' genomes, since otherwise the next generation would revert the change.
pub(super) fn edit_species_genes(planet: &mut Planet, species: SpeciesId, edits: &GenomeEdits) {
    let design = &mut Arc::make_mut(&mut planet.lineages)[species];
    edits.apply_to_genes(&mut design.genome);
    design.script = edits.script.clone().unwrap_or(design.script.take());
    design.is_acclimatised_when_placed &=
        !edits.sets_animal_gene(design.level, AnimalGene::Temperature);
    let changes_diet =
        Diet::ALL.iter().any(|diet| edits.sets_animal_gene(design.level, diet.to_gene()));

    let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
    for tile in 0..surface.plants.len() {
        if surface.plants[tile].species == species {
            edit_plant_genes(&mut surface, tile, edits);
        }
    }
    let orgots = &mut planet.orgots;
    for index in 0..orgots.len() {
        let history = &mut orgots.histories[index];
        if history.carried_seed.species == species {
            edits.apply_to_genome(&mut history.carried_seed.genome, surface.scripts);
        } else if orgots.states[index].species == species {
            edits.apply_to_genes(history.mate_genome.values_mut());
            edit_genes_and_rebuild_body(&environment, &mut surface, orgots, index, edits);
        }
    }
    if changes_diet {
        reset_diet_from_genes(planet, species);
    }
}

/// Gives the animal `species` the main diet of its typical genes, and forgets what it has eaten.
fn reset_diet_from_genes(planet: &mut Planet, species: SpeciesId) {
    let genes = planet.compute_typical_genes(species);
    Arc::make_mut(&mut planet.lineages)[species].set_diet_from_genes(&genes);
    if let Some(review) = planet.species_reviews.get_mut(species.index()) {
        review.intake = Default::default();
    }
}

/// Rebuilds the body of every orgot. Needed after the settings change.
pub(super) fn rebuild_bodies(planet: &mut Planet) {
    let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
    let no_edits = GenomeEdits::default();
    for index in 0..planet.orgots.len() {
        edit_genes_and_rebuild_body(
            &environment,
            &mut surface,
            &mut planet.orgots,
            index,
            &no_edits,
        );
    }
}

fn edit_plant_genes(surface: &mut Surface, tile: TileIndex, edits: &GenomeEdits) {
    let has_new_script = edits.apply_to_genome(&mut surface.plants[tile].genome, surface.scripts);
    if has_new_script {
        surface.plant_memories.remove(&tile);
    }
    surface.sync_plant_tile(tile);
}

/// Applies `edits` to the orgot at `index`, rebuilds its body, and records the resulting change in
/// its mass and food in the ledger.
fn edit_genes_and_rebuild_body(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
    edits: &GenomeEdits,
) {
    let (initial_energy, mut genome) = (orgots.compute_energy(index), orgots.genomes[index]);
    let has_new_script = edits.apply_to_genome(&mut genome, surface.scripts);
    if has_new_script {
        let memory = &mut orgots.memories[index];
        *memory = ScriptMemory { mass_deficit: memory.mass_deficit, ..ScriptMemory::default() };
    }
    let (species, is_female) = (orgots.states[index].species, orgots.histories[index].is_female);
    let body = orgots.build_body(species, &genome, is_female, environment);
    // Only a scripted turn regrows mass, so an orgot without a script must have no deficit.
    let deficit = &mut orgots.memories[index].mass_deficit;
    *deficit = (*deficit).min(if body.script == ScriptId::NONE { 0 } else { body.mass });
    (orgots.genomes[index], orgots.bodies[index]) = (genome, body);
    let state = &mut orgots.states[index];
    state.food = state.food.min(body.food.max);
    state.water = state.water.min(body.water.max);
    state.health = state.health.min(body.health.max);
    state.next_event_tick = 0;
    surface.ledger.record_edit((orgots.compute_energy(index) - initial_energy) as i32);
    orgots.update_reproductive_stage(index, environment.tick, surface.tiles);
}
