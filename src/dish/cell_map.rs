//! What occupies each tile of a dish: a cell with its genome, a wall, or nothing.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::cell::DishCell;
use super::genome::{CellGenome, CellTrait};
use super::medium::Medium;
use super::names::action;
use crate::base::grid::{Grid, HERE, Lanes, SideSet, TileIndex, opposite_side};

/// The bit fields of a tile's tag. A tag is all that a neighbour needs to know of the tile, and
/// fits one SIMD lane, so the six neighbours are tested together.
pub(super) mod tag {
    /// The whole tag of a tile with no cell and no wall.
    pub(crate) const VACANT: u16 = 0;
    pub(crate) const WALL: u16 = 0x8000;
    pub(crate) const CELL: u16 = 0x4000;
    /// The lowest of six bits, one for each side on which the cell's valve is open.
    pub(super) const VALVE: u16 = 0x100;
    /// The cell's colour gene.
    pub(crate) const COLOUR: u16 = 0xff;
}

/// Three parallel arrays, indexed by tile, since cells never move. Indexing a tile that has no
/// cell gives a default [`DishCell`].
#[derive(Clone)]
pub(crate) struct CellMap {
    pub(super) states: Vec<DishCell>,
    /// A child shares its parent's genome unless it mutates.
    pub(super) genomes: Vec<Option<Arc<CellGenome>>>,
    /// See [`tag`].
    pub(super) tags: Vec<u16>,
}

impl Index<TileIndex> for CellMap {
    type Output = DishCell;

    #[inline(always)]
    fn index(&self, tile: TileIndex) -> &DishCell {
        &self.states[tile]
    }
}

impl IndexMut<TileIndex> for CellMap {
    #[inline(always)]
    fn index_mut(&mut self, tile: TileIndex) -> &mut DishCell {
        &mut self.states[tile]
    }
}

/// The [`tag::VALVE`] bits for `cell`.
#[inline(always)]
pub(super) fn encode_valve_tag(cell: &DishCell) -> u16 {
    tag::VALVE * u16::from(cell.get_open_sides(action::VALVE).0)
}

/// The sides on which an open valve in `own_tag` faces an open valve in `neighbour_tags`.
#[inline(always)]
pub(super) fn find_links_in_tags(neighbour_tags: Lanes, own_tag: u16) -> SideSet {
    let facing_valves =
        Lanes::from_neighbours(std::array::from_fn(|side| tag::VALVE << opposite_side(side as u8)));
    let own_valves = SideSet((own_tag / tag::VALVE) as u8) & SideSet::NEIGHBOURS;
    (neighbour_tags & facing_valves).find_sides_with_any(u16::MAX) & own_valves
}

impl CellMap {
    /// Every tile of `grid` is vacant, and the padding around them is wall.
    pub(super) fn new(grid: &Grid) -> Self {
        let mut tags = vec![tag::WALL; grid.plane_len()];
        grid.iter_tiles().for_each(|tile| tags[tile] = tag::VACANT);
        Self {
            states: vec![DishCell::default(); grid.plane_len()],
            genomes: vec![None; grid.plane_len()],
            tags,
        }
    }

    /// The genome of the cell on `tile`, or `None` if the tile has no cell.
    pub(super) fn get_genome(&self, tile: TileIndex) -> Option<&Arc<CellGenome>> {
        self.genomes[tile].as_ref()
    }

    /// Every living cell with its tile and genome, in map order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (TileIndex, &DishCell, &CellGenome)> + Clone {
        let tiles = self.genomes.iter().zip(&self.states).enumerate();
        tiles.filter_map(|(tile, (genome, cell))| Some((tile, cell, &**genome.as_ref()?)))
    }

    /// Whether `tile` is a wall.
    pub(super) fn is_wall(&self, tile: TileIndex) -> bool {
        self.tags[tile] == tag::WALL
    }

    /// Whether `tile` has neither a cell nor a wall.
    pub(super) fn is_vacant(&self, tile: TileIndex) -> bool {
        self.tags[tile] == tag::VACANT
    }

    /// Replaces the contents of `live_tiles` with the tiles that hold a cell, in map order.
    /// `population` must be their number.
    pub(super) fn collect_live_tiles(&self, population: usize, live_tiles: &mut Vec<u32>) {
        // Occupancy is unpredictable, so the loop has no branch: it writes every tile, and advances
        // only past a cell. The extra element takes the writes after the last cell.
        let mut count = 0;
        live_tiles.resize(population + 1, 0);
        for (tile, &tile_tag) in (0..).zip(&self.tags) {
            live_tiles[count] = tile;
            count += usize::from(tile_tag & tag::CELL != 0);
        }
        live_tiles.pop();
    }

    /// The sides on which the cell on `tile` and its neighbour both have an open valve.
    #[inline]
    pub(super) fn find_linked_sides(&self, grid: &Grid, tile: TileIndex) -> SideSet {
        find_links_in_tags(grid.load_neighbourhood_lanes(&self.tags, tile), self.tags[tile])
    }

    /// Sums `get_mass` over the cell on `tile` and the cells linked directly to it.
    #[inline]
    pub(crate) fn compute_linked_mass(
        &self,
        grid: &Grid,
        tile: TileIndex,
        get_mass: impl Fn(&DishCell) -> u16,
    ) -> u16 {
        let counted_sides = self.find_linked_sides(grid, tile) | SideSet::from_side(HERE);
        let neighbourhood = grid.get_neighbourhood(&self.states, tile);
        (0..=HERE)
            .map(|side| {
                u16::from(counted_sides.contains(side)) * get_mass(neighbourhood[usize::from(side)])
            })
            .sum()
    }

    /// The mass of all cells.
    pub(super) fn compute_total_mass(&self) -> i64 {
        self.states.iter().map(DishCell::mass).sum()
    }

    /// `tile` must hold no cell.
    pub(super) fn set_wall(&mut self, tile: TileIndex, is_wall: bool) {
        self.tags[tile] = if is_wall { tag::WALL } else { tag::VACANT };
    }

    /// Gives the cell on `tile` a genome, and updates its cached traits and its tag.
    pub(super) fn set_genome(&mut self, tile: TileIndex, genome: Arc<CellGenome>) {
        let cell = &mut self.states[tile];
        cell.cache_traits(&genome);
        self.tags[tile] =
            tag::CELL | u16::from(genome.get_trait(CellTrait::Colour)) | encode_valve_tag(cell);
        self.genomes[tile] = Some(genome);
    }

    /// Puts `cell` on `tile`, which must be vacant.
    pub(super) fn insert(&mut self, tile: TileIndex, cell: DishCell, genome: Arc<CellGenome>) {
        self.states[tile] = cell;
        self.set_genome(tile, genome);
    }

    /// Removes and returns the cell on `tile`, if there is one.
    pub(super) fn remove(&mut self, tile: TileIndex) -> Option<(DishCell, Arc<CellGenome>)> {
        let genome = self.genomes[tile].take()?;
        self.tags[tile] = tag::VACANT;
        Some((std::mem::take(&mut self.states[tile]), genome))
    }

    /// Reads the cell and the chemicals on `tile`, to bring them into the cache. The result is only
    /// for [`crate::base::prefetch::prefetch`].
    #[inline(always)]
    pub(super) fn read_for_prefetch(&self, medium: &Medium, tile: TileIndex) -> u8 {
        self.states[tile].age ^ medium.amounts[tile].as_array()[0] as u8
    }
}
