//! The `release_microbe` and `remove_microbes` commands.

use std::sync::Arc;

use super::types::MicrobeRelease;
use crate::base::command::CommandError;
use crate::base::error::{Error, Result, truncate_for_message};
use crate::base::limits::MAX_SPECIES;
use crate::base::names::{is_same_name, validate_name};
use crate::planet::Planet;
use crate::planet::context::borrow_environment;
use crate::planet::microbes::Microbes;
use crate::planet::plankton::compute_region_plankton;

/// The index of the microbe species called `name`, or an error if none is alive.
pub(super) fn find_living_microbe(microbes: &Microbes, name: &str) -> Result<usize, CommandError> {
    microbes.find_species_index(name).ok_or_else(|| {
        let name = truncate_for_message(name);
        CommandError::NotApplicable(format!("no living microbe is named \"{name}\""))
    })
}

/// Adds a designed microbe species to one patch, or to all.
pub(super) fn release_microbe(
    planet: &mut Planet,
    release: &MicrobeRelease,
) -> Result<(), CommandError> {
    let MicrobeRelease { name, cell: design, parent, patch } = release;
    validate_name(name)?;
    design.validate().map_err(|error| error.with_context("cell"))?;
    let microbes = &planet.microbes;
    if microbes.find_species_index(name).is_some()
        || microbes.given_names.iter().any(|used_name| is_same_name(used_name, name))
    {
        let name = name.trim();
        let message = format!("this world has had a microbe named \"{name}\"; choose another name");
        return Err(Error::InvalidInput(message).into());
    } else if microbes.given_names.len() >= MAX_SPECIES {
        let message = format!("this world is at the limit of {MAX_SPECIES} released microbes");
        return Err(Error::LimitExceeded(message).into());
    }
    let parent_index =
        parent.as_deref().map(|name| find_living_microbe(microbes, name)).transpose()?;
    let parent_id = parent_index.map(|index| microbes.species[index].id);
    let patch_index = patch.map(|number| planet.find_patch_index(number)).transpose()?;
    let microbes = Arc::make_mut(&mut planet.microbes);
    microbes.release_species(name.trim().into(), parent_id, *design, patch_index, &planet.settings);
    Ok(())
}

/// Removes one microbe species or all, from one patch or all. Plankton consists of microbes, so
/// each affected region's stock is capped at what the survivors would provide.
pub(super) fn remove_microbes(
    planet: &mut Planet,
    species_name: Option<&str>,
    patch_number: Option<u32>,
) -> Result<(), CommandError> {
    let species_index =
        species_name.map(|name| find_living_microbe(&planet.microbes, name)).transpose()?;
    let patch_index = patch_number.map(|number| planet.find_patch_index(number)).transpose()?;
    let (environment, microbes) =
        (borrow_environment!(planet), Arc::make_mut(&mut planet.microbes));
    let surviving_energy = microbes.remove_species(species_index, patch_index);
    for (region, plankton) in planet.plankton.iter_mut().enumerate() {
        if let Some(energy) = surviving_energy[microbes.patch_map.patch_by_region[region] as usize]
        {
            let max_plankton = compute_region_plankton(&environment, microbes, region, energy);
            let excess = (*plankton - max_plankton).max(0);
            *plankton -= excess;
            planet.ledger.lost += excess;
        }
    }
    Ok(())
}
