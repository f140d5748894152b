//! Puts the species that an experiment names into every one of its worlds.
//!
//! Founding picks only a few catalogue species for each biome, and which ones depends on the seed.

use super::factor::Treatment;
use super::measure::Measure;
use crate::base::command::TimedCommand;
use crate::base::error::Result;
use crate::base::names::is_same_name;
use crate::base::parameters::ParameterValues;
use crate::planet::Planet;
use crate::planet::catalogue::{SpeciesDesign, load_built_in_catalogue};
use crate::planet::census::group::GroupSelector;
use crate::planet::commands::types::{BrushStroke, Command, CommandTarget};
use crate::planet::scenario::Scenario;
use crate::planet::species::Lineages;

/// The number of founders for a required species that founding does not place.
pub(super) const FALLBACK_FOUNDER_COUNT: u32 = 20;

/// The species in a genome's Prefer/Avoid slots, which are written as `{"avoid": NAME}`.
fn list_slot_species(genome: &ParameterValues) -> impl Iterator<Item = &str> {
    let slots = genome.values().filter_map(|value| value.as_object());
    slots.flat_map(|slot| slot.values()).filter_map(|name| name.as_str())
}

/// The species that must exist for `command` to succeed.
fn list_prerequisite_species(command: &Command) -> Vec<&str> {
    match command {
        Command::EditGenome { target: CommandTarget::Species(name), changes } => {
            list_slot_species(changes).chain([name.as_str()]).collect()
        }
        Command::EditGenome { changes, .. } => list_slot_species(changes).collect(),
        Command::NewSpecies { species, parent, .. } => {
            list_slot_species(&species.genome).chain(parent.as_deref()).collect()
        }
        Command::Repopulating { species: name, .. }
        | Command::Paint(BrushStroke { of: Some(CommandTarget::Species(name)), .. }) => vec![name],
        _ => Vec::new(),
    }
}

/// Edits the catalogue of `scenario` for an experiment, and returns the catalogue species that
/// its commands, `treatments` and `measures` name. Founding chooses those first. A species that a
/// command introduces leaves the catalogue, or the command would fail on seeds that found it.
pub(super) fn edit_catalogue_for_named_species(
    scenario: &mut Scenario,
    treatments: &[Treatment],
    measures: &[Measure],
) -> Result<Vec<SpeciesDesign>> {
    let levels = treatments.iter().flat_map(|treatment| &treatment.levels);
    let commands = scenario.commands.iter().chain(levels.flat_map(|level| &level.commands));
    let (mut named, mut introduced) = (Vec::new(), Vec::new());
    for TimedCommand { command, .. } in commands {
        named.extend(list_prerequisite_species(command));
        if let Command::NewSpecies { species, .. } = command {
            introduced.push(species.name.as_str());
        }
    }
    for selector in measures.iter().flat_map(|measure| measure.of.iter().chain(&measure.against)) {
        if let GroupSelector::Named(name) | GroupSelector::Species { species: name } = selector {
            named.push(name);
        }
    }
    for names in [&mut named, &mut introduced] {
        names.sort_unstable();
        names.dedup();
    }
    let contains = |names: &[&str], name: &str| names.iter().any(|other| is_same_name(other, name));
    let (excluded, designs): (Vec<_>, Vec<_>) = scenario
        .collect_species_designs()?
        .into_iter()
        .partition(|design| contains(&introduced, &design.name));

    // A command may name a species that has yet to split off, which requires its parent.
    let mut catalogue = Lineages::default();
    for design in &designs {
        catalogue.add_species(design.build_species(&[], |_| Ok(None))?);
    }
    let indices: Vec<_> = named
        .iter()
        .filter(|name| !contains(&introduced, name))
        .filter_map(|name| {
            catalogue.find_by_name(name).or_else(|| catalogue.find_possible_parent(name))
        })
        .map(|id| id.index())
        .collect();
    let required = designs.into_iter().enumerate().filter(|(index, _)| indices.contains(index));
    let required: Vec<_> = required.map(|(_, design)| design).collect();

    if !excluded.is_empty() {
        exclude_species(scenario, &excluded.iter().collect::<Vec<_>>());
    }
    for design in &required {
        if !scenario.species.contains(design) {
            scenario.species.push(design.clone());
        }
    }
    Ok(required)
}

/// Starts `scenario` with a `new_species` command for each of `required` that founding leaves
/// out on its seed, and returns their names.
pub(super) fn introduce_missing_species<'a>(
    scenario: &mut Scenario,
    required: &'a [SpeciesDesign],
) -> Result<Vec<&'a str>> {
    if required.is_empty() {
        return Ok(Vec::new());
    }
    let mut missing: Vec<&SpeciesDesign> = Vec::new();
    loop {
        let planet = Planet::from_scenario(scenario)?;
        let populations = planet.count_populations();
        let unplaced = required.iter().filter(|design| {
            !missing.contains(design)
                && planet
                    .lineages()
                    .find_by_name(&design.name)
                    .is_none_or(|id| populations[id.index()] == 0)
        });
        let unplaced: Vec<_> = unplaced.collect();
        // Founding can register a species and then have no tile for it. Its name must be free for
        // the command, so it leaves the catalogue, which changes the founding of the others.
        let is_registered =
            |design: &&&SpeciesDesign| planet.lineages().find_by_name(&design.name).is_some();
        let registered: Vec<_> = unplaced.iter().filter(is_registered).copied().collect();
        if registered.is_empty() {
            missing.extend(unplaced);
            break;
        }
        exclude_species(scenario, &registered);
        missing.extend(registered);
    }
    let commands = missing.iter().map(|&design| TimedCommand {
        tick: 0,
        command: Command::NewSpecies {
            species: design.clone(),
            parent: None,
            near: None,
            founders: FALLBACK_FOUNDER_COUNT,
        },
    });
    scenario.commands.splice(..0, commands);
    Ok(missing.into_iter().map(|design| design.name.as_str()).collect())
}

/// Removes `excluded` from the catalogue and the species list of `scenario`.
fn exclude_species(scenario: &mut Scenario, excluded: &[&SpeciesDesign]) {
    let is_kept = |name: &String| excluded.iter().all(|design| !is_same_name(&design.name, name));
    let list_built_in =
        || load_built_in_catalogue().into_iter().map(|design| design.name).collect();
    scenario.catalogue.get_or_insert_with(list_built_in).retain(is_kept);
    scenario.species.retain(|design| is_kept(&design.name));
}
