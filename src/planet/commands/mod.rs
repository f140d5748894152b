//! Applies commands to a planet. Each command is validated in full before anything changes.

pub mod brushes;
pub mod disasters;
pub mod genomes;
pub mod individuals;
pub mod microbes;
pub mod new_species;
pub mod no_ops;
pub mod terrain_edits;
pub mod types;
pub mod validation;

use std::sync::Arc;

use self::genomes::GenomeSnapshot;
use self::types::{Command, CommandTarget};
use super::Planet;
use super::dna::Dna;
use super::genes::{GenomeEdits, find_chloroplast_index};
use super::light::STANDARD_CHLOROPLASTS;
use super::orgots::OrgotIndex;
use super::species::TrophicLevel;
use crate::base::command::CommandError;
use crate::base::error::{Error, Result, require};
use crate::base::grid::{Position, TileIndex};
use crate::base::limits::{MAX_EPOCH, MAX_EPOCHS_PER_COMMAND};

impl Planet {
    /// Applies `command` between two ticks. On an error the planet is unchanged.
    pub(crate) fn apply_command(&mut self, command: &Command) -> Result<(), CommandError> {
        match command {
            Command::EditGenome { target, changes } => genomes::edit_genome(self, target, changes)?,
            Command::Set(changes) => {
                self.settings = self.settings.with_runtime_changes(changes)?;
                genomes::rebuild_bodies(self);
            }
            Command::Repopulating { species, on, reset_chloroplasts } => {
                let id = self.lineages.require_by_name(species)?;
                Arc::make_mut(&mut self.lineages)[id].repopulating = *on;
                if *reset_chloroplasts {
                    let edits = create_chloroplast_reset(self.lineages[id].level);
                    genomes::edit_species_genes(self, id, &edits);
                }
            }
            Command::EditOrgot(vitals) => individuals::edit_orgot_state(self, vitals)?,
            Command::NewSpecies { species, parent, near, founders } => {
                new_species::introduce_species(self, species, parent.as_deref(), *near, *founders)?;
            }
            Command::Paint(stroke) => brushes::apply_stroke(self, stroke)?,
            Command::Move { target, to } => individuals::move_organism(self, target, *to)?,
            Command::Disaster { kind, at, radius } => {
                let centre = self.resolve_position(*at)?;
                disasters::start_disaster(self, *kind, centre, *radius)?;
            }
            Command::ReleaseMicrobe(release) => microbes::release_microbe(self, release)?,
            Command::RemoveMicrobes { species, patch } => {
                microbes::remove_microbes(self, species.as_deref(), *patch)?;
            }
            // The caller runs the epochs one at a time, so that the census records each.
            Command::DeepTime { epochs } => self.check_deep_time_limits(*epochs)?,
        }
        self.orgots.remove_dead(&mut self.tiles);
        self.update_daylight();
        self.recount_enabled_totals();
        Ok(())
    }

    /// Returns why `command` would change nothing. Returns `None` if it would change something, or
    /// if it is invalid, which [`Self::apply_command`] reports.
    pub(crate) fn find_no_op_reason(&self, command: &Command) -> Option<String> {
        no_ops::find_no_op_reason(self, command)
    }

    /// Checks that `epochs` more epochs of deep time are within the limits.
    pub(crate) fn check_deep_time_limits(&self, epochs: u32) -> Result<()> {
        require!(
            epochs <= MAX_EPOCHS_PER_COMMAND,
            LimitExceeded: "{epochs} epochs at once are past the limit of {MAX_EPOCHS_PER_COMMAND}"
        );
        require!(
            self.microbes.epoch + epochs <= MAX_EPOCH,
            LimitExceeded: "{epochs} more epochs would pass the limit of {MAX_EPOCH}"
        );
        Ok(())
    }

    /// The tile at `position`, or an error if that is off the map.
    pub(crate) fn resolve_position(&self, position: Position) -> Result<TileIndex> {
        self.grid.resolve_position(position)
    }

    /// The index of the orgot with `id`, or an error if it is not alive.
    pub(crate) fn find_living_orgot(&self, id: u64) -> Result<OrgotIndex, CommandError> {
        self.orgots
            .find_by_id(id)
            .ok_or_else(|| CommandError::NotApplicable(format!("no living orgot has the id {id}")))
    }

    /// The tile at `position`, or an error if no plant grows there.
    fn find_growing_plant(&self, position: Position) -> Result<TileIndex, CommandError> {
        let tile = self.resolve_position(position)?;
        if !self.plants[tile].is_growing() {
            let message = format!("no plant grows on tile {position:?}");
            return Err(CommandError::NotApplicable(message));
        }
        Ok(tile)
    }

    /// The index of the patch that users know as `number`, which counts from 1.
    pub(crate) fn find_patch_index(&self, number: u32) -> Result<usize, CommandError> {
        let count = self.microbes.communities.len();
        let format_message =
            || format!("there is no patch {number}: they are numbered from 1 to {count}");
        match number as usize {
            0 => Err(CommandError::Invalid(Error::InvalidInput(format_message()))),
            number if number > count => Err(CommandError::NotApplicable(format_message())),
            number => Ok(number - 1),
        }
    }

    /// The species, genes and script of an individual, or those typical of a species' members.
    pub(crate) fn find_target_genome(
        &self,
        target: &CommandTarget,
    ) -> Result<GenomeSnapshot, CommandError> {
        let get_script = |id| self.scripts.get(id).cloned();
        Ok(match target {
            CommandTarget::Species(name) => {
                let species = self.lineages.require_by_name(name)?;
                let script = self.borrow_populations().find_typical_script(species, &self.scripts);
                (species, self.compute_typical_genes(species), script)
            }
            CommandTarget::Orgot(id) => {
                let index = self.find_living_orgot(*id)?;
                let (state, genome) = (&self.orgots.states[index], &self.orgots.genomes[index]);
                (state.species, genome.values().to_vec(), get_script(genome.script()))
            }
            CommandTarget::Plant(position) => {
                let plant = &self.plants[self.find_growing_plant(*position)?];
                (plant.species, plant.genome.values().to_vec(), get_script(plant.genome.script()))
            }
        })
    }

    /// The DNA of an orgot, or the consensus of a species' members. `None` for plants.
    pub(crate) fn find_target_dna(
        &self,
        target: &CommandTarget,
    ) -> Result<Option<Dna>, CommandError> {
        Ok(match target {
            CommandTarget::Species(name) => {
                let species = self.lineages.require_by_name(name)?;
                (self.lineages[species].level != TrophicLevel::Plant)
                    .then(|| self.compute_consensus_dna(species))
            }
            CommandTarget::Orgot(id) => {
                Some(self.orgots.histories[self.find_living_orgot(*id)?].heritage.dna)
            }
            CommandTarget::Plant(_) => None,
        })
    }
}

/// The edit that gives a species of `level` a standard plant's number of chloroplasts.
fn create_chloroplast_reset(level: TrophicLevel) -> GenomeEdits {
    let gene_index = find_chloroplast_index(level.gene_table());
    GenomeEdits { gene_changes: vec![(gene_index, STANDARD_CHLOROPLASTS as i16)], script: None }
}
