//! Builds a new culture from a scenario: its walls, springs, initial chemicals and founders.

use std::sync::Arc;

use super::cell::{DishCell, FOUNDER_RESERVE_UNITS};
use super::culture::Culture;
use super::genome::{CellGenome, iter_set_bits};
use super::medium::{Amounts, Spring, compute_mass};
use super::names::ALL_CHEMICALS;
use super::scenario::DishScenario;
use super::settings::{DishSetting, DishSettings};
use crate::base::error::{Result, require};
use crate::base::grid::{Grid, TileIndex};
use crate::base::limits::{MAX_STRAINS, check_dish_size};
use crate::base::names::is_same_name;
use crate::base::random::RandomStream;

/// The name of the strain of cells that are founded with random genes.
pub(super) const WILD_STRAIN_NAME: &str = "Wild";
/// The settings give the numbers of springs and founders for this many tiles.
const REFERENCE_AREA: u64 = 96 * 96;
/// The chemicals of the springs in each well: AEH, BDF, AFG and BEG.
const WELL_CHEMICALS: [u8; 4] = [0b1001_0001, 0b0010_1010, 0b0110_0001, 0b0101_0010];
/// The springs of the `far_springs` layout: the column in sixteenths of the width, and the
/// chemicals (AB and E).
const FAR_SPRINGS: [(u32, u8); 2] = [(3, 0b0000_0011), (13, 0b0001_0000)];
/// Values of [`DishSetting::Layout`]. The third is `far_springs`.
const SCATTERED_LAYOUT: u32 = 0;
const WELLS_LAYOUT: u32 = 1;

/// Draws two different chemicals from the bit mask `candidates`, and returns them as a bit mask.
pub(crate) fn draw_chemical_pair(candidates: u8, random: &mut RandomStream) -> u8 {
    (0..2).fold(0, |drawn, _| {
        let remaining = u32::from(candidates & !drawn);
        let index = random.next_below(remaining.count_ones()) as usize;
        drawn | iter_set_bits(remaining).nth(index).map_or(0, |chemical| 1 << chemical)
    })
}

impl Culture {
    /// Builds the culture at turn 0. It does not apply the scenario's commands.
    pub(crate) fn from_scenario(scenario: &DishScenario) -> Result<Self> {
        check_dish_size(scenario.width, scenario.height)?;
        let settings = DishSettings::default()
            .with_changes(&scenario.settings)
            .map_err(|error| error.with_context("settings"))?;
        let mut culture =
            Self::new_empty(Grid::new(scenario.width, scenario.height), scenario.seed, settings);
        let mut founders = Vec::new();
        for (index, genes) in scenario.genomes.iter().enumerate() {
            let founder = genes.to_named_genome().and_then(|(name, genome)| {
                Ok((culture.find_or_add_strain(&name)?, Arc::new(genome)))
            });
            founders
                .push(founder.map_err(|error| error.with_context(format!("genomes[{index}]")))?);
        }
        let mut random = RandomStream::new(scenario.seed, "founding");
        culture.create_walls_and_springs(&mut random);

        let mut tiles: Vec<_> =
            culture.grid.iter_tiles().filter(|&tile| culture.cells.is_vacant(tile)).collect();
        let broth = Amounts::splat(culture.settings.get_integer(DishSetting::Broth) as i16);
        tiles.iter().for_each(|&tile| culture.medium.amounts[tile] = broth);
        culture.ledger.placed += compute_mass(broth) * tiles.len() as i64;
        random.shuffle(&mut tiles);
        for (index, &tile) in
            tiles.iter().take(culture.scale_count_to_area(DishSetting::Founders)).enumerate()
        {
            let (strain, genome) = match founders.len() {
                0 => (
                    culture.find_or_add_strain(WILD_STRAIN_NAME)?,
                    Arc::new(CellGenome::random(&mut random)),
                ),
                count => founders[index % count].clone(),
            };
            culture.place_founder(tile, strain, genome);
        }
        Ok(culture)
    }

    /// The value of `setting`, scaled from [`REFERENCE_AREA`] to this dish and rounded up.
    fn scale_count_to_area(&self, setting: DishSetting) -> usize {
        (u64::from(self.settings.get_integer(setting)) * self.grid.tile_count() as u64)
            .div_ceil(REFERENCE_AREA) as usize
    }

    fn create_walls_and_springs(&mut self, random: &mut RandomStream) {
        let (grid, rate) = (self.grid, self.settings.get_integer(DishSetting::SpringRate) as u16);
        let (width, height) = (grid.width, grid.height);
        let create_spring =
            |tile: TileIndex, chemicals| Spring { tile: tile as u32, chemicals, rate };
        let spring_count = self.scale_count_to_area(DishSetting::Springs) as u32;
        self.medium.springs = match self.settings.get_integer(DishSetting::Layout) {
            SCATTERED_LAYOUT => (0..spring_count)
                .map(|_| {
                    let tile = grid.choose_random_tile(random);
                    create_spring(tile, draw_chemical_pair(ALL_CHEMICALS, random))
                })
                .collect(),
            WELLS_LAYOUT => {
                for tile in grid.iter_tiles() {
                    let (x, y) = grid.get_position(tile);
                    self.set_wall(tile, x == width / 2 || y == height / 2);
                }
                // `half` is 0 before the dividing wall, and 1 after it.
                let mut draw_coordinate = |half: u32, length: u32| {
                    half * (length / 2 + 1) + random.next_below(length / 2 - 1)
                };
                (0..spring_count)
                    .map(|index| {
                        let x = draw_coordinate(index % 2, width);
                        let y = draw_coordinate(index / 2 % 2, height);
                        create_spring(grid.get_tile_index(x, y), WELL_CHEMICALS[index as usize % 4])
                    })
                    .collect()
            }
            _ => FAR_SPRINGS
                .map(|(sixteenths, chemicals)| {
                    create_spring(
                        grid.get_tile_index(width * sixteenths / 16, height / 2),
                        chemicals,
                    )
                })
                .into(),
        };
    }

    /// The index in `strains` of the strain called `name`.
    pub(super) fn find_strain_by_name(&self, name: &str) -> Option<usize> {
        self.strains.iter().position(|strain| is_same_name(strain, name))
    }

    /// The index of the strain called `name`, which is added if it is new.
    pub(super) fn find_or_add_strain(&mut self, name: &str) -> Result<u8> {
        let existing_index = self.find_strain_by_name(name);
        require!(
            existing_index.is_some() || self.strains.len() < MAX_STRAINS,
            LimitExceeded: "this dish is at the limit of {MAX_STRAINS} strains"
        );
        self.strains.extend(existing_index.is_none().then(|| name.trim().into()));
        Ok(existing_index.unwrap_or(self.strains.len() - 1) as u8)
    }

    /// Puts a cell of generation 0 on `tile`, which must be vacant, and records it in the totals.
    pub(super) fn place_founder(&mut self, tile: TileIndex, strain: u8, genome: Arc<CellGenome>) {
        let cell = DishCell::new(&genome, strain, Amounts::splat(FOUNDER_RESERVE_UNITS));
        self.ledger.placed += cell.mass();
        self.counters.placed += 1;
        self.insert_cell(tile, cell, genome);
    }
}
