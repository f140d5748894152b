//! Applies commands to a culture. Each is validated in full before anything changes.

use std::sync::Arc;

use bytemuck::bytes_of;

use super::culture::{CellDeath, Culture};
use super::founding::WILD_STRAIN_NAME;
use super::genes::CellGenes;
use super::genome::CellGenome;
use super::medium::{Amounts, MAX_TILE_UNITS, Spring, compute_mass, splat_masked};
use super::scenario::{CellTarget, DishBrush, DishCommand, DishStroke, parse_chemicals};
use super::settings::DishSetting;
use crate::base::command::CommandError;
use crate::base::error::{Error, Result, require};
use crate::base::grid::TileIndex;
use crate::base::grid::brush_area::StrokeArea;
use crate::base::limits::{MAX_SPRING_RATE, MAX_SPRINGS};
use crate::base::parameters::ParameterValues;

/// The units that the chemicals brush adds to each tile if the stroke has no `units`.
const DEFAULT_CHEMICAL_UNITS: u32 = 200;
/// The distance in tiles between springs along a stroke.
const SPRING_SPACING: usize = 4;

impl Culture {
    /// Applies `command`. On an error, nothing has changed.
    pub(crate) fn apply_command(&mut self, command: &DishCommand) -> Result<(), CommandError> {
        match command {
            DishCommand::EditGenome { target, changes } => self.edit_genome(target, changes)?,
            DishCommand::Set(changes) => {
                self.settings = self.settings.with_runtime_changes(changes)?
            }
            DishCommand::Paint(stroke) => self.apply_stroke(stroke)?,
        }
        Ok(())
    }

    /// The tiles of the cells of `target`, or of all cells if it is `None`. Fails if there are
    /// none.
    pub(crate) fn require_target_tiles(
        &self,
        target: Option<&CellTarget>,
    ) -> Result<Vec<TileIndex>, CommandError> {
        let find_strain_tiles = |strain: Option<usize>| {
            let members = self.iter_cells().filter(|(_, cell, _)| {
                strain.is_none_or(|strain| strain == usize::from(cell.strain))
            });
            members.map(|(tile, ..)| tile).collect::<Vec<_>>()
        };
        let (tiles, message_if_empty) = match target {
            None => (find_strain_tiles(None), "no cell is alive".into()),
            Some(CellTarget::Cell(position)) => {
                let tile = self.grid.resolve_position(*position)?;
                let tiles = Vec::from_iter(self.get_genome(tile).map(|_| tile));
                (tiles, format!("no cell is on tile {position:?}"))
            }
            Some(CellTarget::Strain(name)) => {
                let strain = self.find_strain_by_name(name).ok_or_else(|| {
                    Error::unknown_name("strain", name, self.strains.iter().map(String::as_str))
                })?;
                let message = format!("no cell of {} is alive", self.strains[strain]);
                (find_strain_tiles(Some(strain)), message)
            }
        };
        if tiles.is_empty() {
            Err(CommandError::NotApplicable(message_if_empty))
        } else {
            Ok(tiles)
        }
    }

    /// Samples up to 64 of the cells on `tiles`, and returns the one whose genome shares the most
    /// bytes with the rest of the sample.
    pub(crate) fn find_typical_cell(
        &self,
        tiles: &[TileIndex],
    ) -> Option<(TileIndex, &CellGenome)> {
        const MAX_SAMPLE_SIZE: usize = 64;
        let sample = tiles.iter().step_by(tiles.len().div_ceil(MAX_SAMPLE_SIZE).max(1));
        let sample = sample.filter_map(|&tile| Some((tile, &**self.get_genome(tile)?)));
        let count_equal_bytes = |a: &CellGenome, b: &CellGenome| {
            bytes_of(a).iter().zip(bytes_of(b)).filter(|(a, b)| a == b).count()
        };
        sample.clone().max_by_key(|(_, genome)| {
            sample.clone().map(|(_, other)| count_equal_bytes(genome, other)).sum::<usize>()
        })
    }

    fn edit_genome(
        &mut self,
        target: &CellTarget,
        changes: &ParameterValues,
    ) -> Result<(), CommandError> {
        let replaces_receptors = changes.contains_key("receptors");
        for (tile, genome) in self.build_edited_genomes(target, changes)? {
            if replaces_receptors {
                self.cells[tile].fired_receptors = 0;
            }
            self.cells.set_genome(tile, Arc::new(genome));
        }
        Ok(())
    }

    /// The tile of each of the target's cells, and its genome with `changes`.
    pub(super) fn build_edited_genomes(
        &self,
        target: &CellTarget,
        changes: &ParameterValues,
    ) -> Result<Vec<(TileIndex, CellGenome)>, CommandError> {
        // The receptors are parsed once, however many cells get them.
        let receptor_source = CellGenome::default().with_range_checked_changes(changes)?;
        let mut traits = changes.clone();
        let replaced_mask = traits.shift_remove("receptors").map_or(0, |_| u32::MAX);
        let tiles = self.require_target_tiles(Some(target))?;
        let edited = tiles.iter().filter_map(|&tile| Some((tile, self.get_genome(tile)?)));
        let edited = edited.map(|(tile, genome)| {
            let mut genome = genome.with_changes(&traits)?;
            genome.copy_receptors_from(&receptor_source, replaced_mask);
            Ok((tile, genome))
        });
        // The diet and stat constraints also involve genes that `changes` omits. Those evolve, so a
        // failure here depends on the state and does not make the command invalid.
        edited
            .collect::<Result<_>>()
            .map_err(|error| CommandError::NotApplicable(error.to_string()))
    }

    /// Checks the stroke's fields. Returns its tiles, and its chemicals as a bit set.
    pub(super) fn resolve_stroke(&self, stroke: &DishStroke) -> Result<(StrokeArea, u8)> {
        let &DishStroke { brush, ref path, radius, ref chemicals, units, ref genes } = stroke;
        let area = StrokeArea::from_path(&self.grid, path, radius)?;
        let takes_chemicals = matches!(brush, DishBrush::Chemicals | DishBrush::Spring);
        require!(
            chemicals.is_some() == takes_chemicals && (takes_chemicals || units.is_none()),
            "the \"chemicals\" and \"spring\" brushes, and no others, take \"chemicals\" and \"units\""
        );
        require!(
            genes.is_none() || brush == DishBrush::Cells,
            "only the \"cells\" brush takes \"genes\""
        );
        Ok((area, chemicals.as_deref().map_or(Ok(0), parse_chemicals)?))
    }

    /// The tiles on which a stroke of the spring brush puts springs.
    pub(super) fn find_spring_sites(&self, area: &StrokeArea) -> impl Iterator<Item = TileIndex> {
        area.centre_line()
            .iter()
            .copied()
            .step_by(SPRING_SPACING)
            .filter(|&tile| !self.is_wall(tile))
    }

    fn apply_stroke(&mut self, stroke: &DishStroke) -> Result<()> {
        let &DishStroke { brush, units, ref genes, .. } = stroke;
        let (area, chemicals) = self.resolve_stroke(stroke)?;
        let open_tiles: Vec<_> =
            area.tiles.iter().copied().filter(|&tile| !self.is_wall(tile)).collect();
        match brush {
            DishBrush::Chemicals => {
                let units = units.unwrap_or(DEFAULT_CHEMICAL_UNITS);
                require!(
                    units <= MAX_TILE_UNITS as u32,
                    "units must be at most {MAX_TILE_UNITS}, not {units}"
                );
                let amounts = splat_masked(chemicals, units as i16);
                self.ledger.placed += compute_mass(amounts) * open_tiles.len() as i64;
                open_tiles
                    .into_iter()
                    .for_each(|tile| self.medium.add_chemicals(tile, amounts, &mut self.ledger));
            }
            DishBrush::Spring => {
                let rate = units.unwrap_or(self.settings.get_integer(DishSetting::SpringRate));
                require!(
                    rate <= MAX_SPRING_RATE,
                    "a spring's units must be at most {MAX_SPRING_RATE}, not {rate}"
                );
                let springs: Vec<_> = self
                    .find_spring_sites(&area)
                    .map(|tile| Spring { tile: tile as u32, chemicals, rate: rate as u16 })
                    .collect();
                require!(
                    self.medium.springs.len() + springs.len() <= MAX_SPRINGS,
                    LimitExceeded: "that would pass the limit of {MAX_SPRINGS} springs"
                );
                self.medium.springs.extend(springs);
            }
            DishBrush::Cells => {
                let named_genome = genes.as_ref().map(CellGenes::to_named_genome).transpose();
                let (name, genome) =
                    named_genome.map_err(|error| error.with_context("genes"))?.unzip();
                let strain =
                    self.find_or_add_strain(name.as_deref().unwrap_or(WILD_STRAIN_NAME))?;
                let shared_genome = genome.map(Arc::new);
                for tile in open_tiles {
                    if self.cells.is_vacant(tile) {
                        let genome = shared_genome.clone().unwrap_or_else(|| {
                            Arc::new(CellGenome::random(&mut self.streams.cells))
                        });
                        self.place_founder(tile, strain, genome);
                    }
                }
            }
            DishBrush::Remove => open_tiles.into_iter().for_each(|tile| self.remove_cell(tile)),
            DishBrush::Wall | DishBrush::Clear => {
                self.clear_tiles_and_set_walls(area.tiles, brush == DishBrush::Wall)
            }
        }
        Ok(())
    }

    /// Removes the cell on `tile`, if any, without releasing its mass into the medium.
    fn remove_cell(&mut self, tile: TileIndex) {
        if let Some((cell, _)) = self.cells.remove(tile) {
            self.population -= 1;
            self.counters.record_death(CellDeath::Removed);
            self.ledger.removed += cell.mass();
        }
    }

    /// Removes the springs and chemicals on `tiles`. With `builds_walls`, also replaces everything
    /// there with walls; otherwise removes the walls and keeps the cells.
    fn clear_tiles_and_set_walls(&mut self, mut tiles: Vec<TileIndex>, builds_walls: bool) {
        for &tile in &tiles {
            self.ledger.removed +=
                compute_mass(std::mem::replace(&mut self.medium.amounts[tile], Amounts::ZERO));
            if builds_walls {
                self.remove_cell(tile);
            }
            if self.get_genome(tile).is_none() {
                self.set_wall(tile, builds_walls);
            }
        }
        tiles.sort_unstable();
        self.medium
            .springs
            .retain(|spring| tiles.binary_search(&(spring.tile as TileIndex)).is_err());
    }
}
