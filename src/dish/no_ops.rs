//! Detects a command that would leave the dish as it is, without applying it.

use super::culture::Culture;
use super::medium::{Amounts, MAX_TILE_UNITS, splat_masked};
use super::scenario::{CellTarget, DishBrush, DishCommand, DishStroke};
use crate::base::grid::TileIndex;

impl Culture {
    /// Returns why `command` would change nothing. Returns `None` if it would change something, or
    /// if it is invalid, which [`Self::apply_command`] reports.
    pub(crate) fn find_no_op_reason(&self, command: &DishCommand) -> Option<String> {
        match command {
            DishCommand::EditGenome { target, changes } => {
                let edited = self.build_edited_genomes(target, changes).ok()?;
                let is_unchanged =
                    |(tile, new): &_| self.get_genome(*tile).is_some_and(|old| **old == *new);
                edited.iter().all(is_unchanged).then(|| match target {
                    CellTarget::Cell(_) => "the cell already has those genes".into(),
                    CellTarget::Strain(name) => {
                        format!("every cell of {} already has those genes", name.trim())
                    }
                })
            }
            DishCommand::Set(changes) => self.settings.find_no_op_reason(changes),
            DishCommand::Paint(stroke) => self.find_stroke_no_op_reason(stroke).map(String::from),
        }
    }

    fn find_stroke_no_op_reason(&self, stroke: &DishStroke) -> Option<&'static str> {
        let (mut area, chemicals) = self.resolve_stroke(stroke).ok()?;
        let is_true_of_all_tiles =
            |predicate: &dyn Fn(TileIndex) -> bool| area.tiles.iter().copied().all(predicate);
        match stroke.brush {
            DishBrush::Chemicals | DishBrush::Wall
                if is_true_of_all_tiles(&|tile| self.is_wall(tile)) =>
            {
                Some("every tile there is a wall")
            }
            DishBrush::Wall => None,
            DishBrush::Chemicals if stroke.units == Some(0) => Some("units is 0"),
            DishBrush::Chemicals => {
                let capacity = splat_masked(chemicals, MAX_TILE_UNITS);
                let is_full = |tile: TileIndex| self.medium.amounts[tile].min(capacity) == capacity;
                is_true_of_all_tiles(&|tile| self.is_wall(tile) || is_full(tile))
                    .then_some("every tile there is already full of those chemicals")
            }
            DishBrush::Spring => self
                .find_spring_sites(&area)
                .next()
                .is_none()
                .then_some("a wall can hold no spring"),
            DishBrush::Cells => is_true_of_all_tiles(&|tile| !self.cells.is_vacant(tile))
                .then_some("every tile there holds a cell or a wall"),
            DishBrush::Remove => is_true_of_all_tiles(&|tile| self.get_genome(tile).is_none())
                .then_some("no cell is there"),
            DishBrush::Clear => {
                let is_clear = is_true_of_all_tiles(&|tile| {
                    !self.is_wall(tile) && self.medium.amounts[tile] == Amounts::ZERO
                });
                area.tiles.sort_unstable();
                let mut spring_tiles =
                    self.medium.springs.iter().map(|spring| spring.tile as TileIndex);
                (is_clear && spring_tiles.all(|tile| area.tiles.binary_search(&tile).is_err()))
                    .then_some("no wall, spring or chemical is there")
            }
        }
    }
}
