//! Writes and reads the sections of a dish's save: `dish`, `dish.springs`, `dish.cells` and
//! `dish.history`.

use std::sync::Arc;

use super::cell::{CellState, DishCell, FULL_HEALTH, MAX_CELL_AGE, MAX_CELL_UNITS};
use super::census::{DishHistory, series};
use super::culture::{CellCounters, CellDeath, Culture};
use super::genome::{
    CELL_TRAITS, CellGenome, CellReceptor, MODE_COUNT, RECEPTOR_COUNT, RECEPTOR_FIELDS,
};
use super::medium::{Amounts, MAX_TILE_UNITS, MassLedger, Spring};
use super::names::CHEMICALS;
use super::settings::DishSettings;
use crate::base::error::Result;
use crate::base::grid::Grid;
use crate::base::limits::{MAX_SPRING_RATE, MAX_SPRINGS, MAX_STRAINS, MAX_TICK, check_dish_size};
use crate::base::parameters::ParameterSpec;
use crate::base::storage::columns::{
    Column, ColumnBounds, ColumnDomain, columns, impl_column_value, ordinal_to_tile, range_up_to,
    tile_to_ordinal,
};
use crate::base::storage::records::{RecordIndex, RecordWriter, SectionReader};
use crate::base::storage::time_series::{
    WIDE_COUNT_SUMMARY_COLUMNS, read_series, write_series_extents,
};
use crate::base::storage::{MAX_STORED_TOTAL, create_damaged_save_error};

impl_column_value! {
    CellState: |state| state, |value| CellState::ALL[value as usize];
}

const MAX_BIT_MASK: i64 = u32::MAX as i64;

const LEDGER_COLUMNS: &[Column<MassLedger>] = columns![
    "mass.inflow" inflow: range_up_to(MAX_STORED_TOTAL),
    "mass.placed" placed: range_up_to(MAX_STORED_TOTAL),
    "mass.washed_out" washed_out: range_up_to(MAX_STORED_TOTAL),
    "mass.breeding" breeding: range_up_to(MAX_STORED_TOTAL),
    "mass.capped" capped: range_up_to(MAX_STORED_TOTAL),
    "mass.undropped" undropped: range_up_to(MAX_STORED_TOTAL),
    "mass.removed" removed: range_up_to(MAX_STORED_TOTAL),
];

const COUNTER_COLUMNS: &[Column<CellCounters>] = columns![
    "placed" placed: range_up_to(MAX_STORED_TOTAL),
    "births" births: range_up_to(MAX_STORED_TOTAL),
    "crosses" crosses: range_up_to(MAX_STORED_TOTAL),
    "max_generation" max_generation: range_up_to(MAX_TICK as i64),
    "cell_updates" cell_updates: range_up_to(MAX_STORED_TOTAL),
];

const SPRING_COLUMNS: &[Column<Spring>] = columns![
    "tile" tile: ColumnDomain::Tile,
    "chemicals" chemicals: range_up_to(255),
    "rate" rate: range_up_to(MAX_SPRING_RATE as i64),
];

const CELL_COLUMNS: &[Column<DishCell>] = columns![
    "generation" generation: range_up_to(MAX_TICK as i64),
    "fired" fired_receptors: range_up_to(MAX_BIT_MASK),
    "sides" side_actions: range_up_to(MAX_BIT_MASK),
    "routes" open_routes: range_up_to(MAX_BIT_MASK),
    "expels" expelled_chemicals: range_up_to(255),
    "strain" strain: range_up_to(MAX_STRAINS as i64),
    "health" health: ColumnDomain::Range(1..=FULL_HEALTH as i64),
    "age" age: range_up_to(MAX_CELL_AGE as i64),
    "mode" mode: range_up_to(MODE_COUNT as i64 - 1),
    "state" state: range_up_to(CellState::ALL.len() as i64 - 1),
    "bitten" was_bitten: range_up_to(1),
];

/// Writes one column for each chemical, such as `reserves.A`.
fn write_amounts(
    writer: &mut RecordWriter,
    column_prefix: &str,
    rows: impl Iterator<Item = Amounts> + Clone,
) {
    for (lane, name) in CHEMICALS.iter().enumerate() {
        writer.write_column(
            &format!("{column_prefix}.{name}"),
            rows.clone().map(|amounts| amounts.as_array()[lane].into()),
        );
    }
}

fn read_amounts<Row>(
    section: SectionReader,
    column_prefix: &str,
    max_units: i64,
    rows: &mut [Row],
    get_amounts: fn(&mut Row) -> &mut Amounts,
) -> Result<()> {
    CHEMICALS.iter().enumerate().try_for_each(|(lane, name)| {
        section.read_column_into(
            &format!("{column_prefix}.{name}"),
            0..=max_units,
            rows,
            |row, units| get_amounts(row).as_mut_array()[lane] = units as i16,
        )
    })
}

/// Writes exactly the state that determines the rest of the run.
pub(crate) fn write_culture(culture: &Culture, writer: &mut RecordWriter) {
    let grid = &culture.grid;
    writer.section = "dish";
    writer.write_json("size", &[grid.width, grid.height]);
    writer.write_json("turn", &culture.turn);
    writer.write_json("settings", &culture.settings.to_json());
    writer.write_json("strains", &culture.strains);
    writer.write_binary("random", &culture.streams);
    writer.write_table(grid, LEDGER_COLUMNS, std::iter::once(&culture.ledger));
    writer.write_table(grid, COUNTER_COLUMNS, std::iter::once(&culture.counters));
    for (cause, deaths) in CellDeath::NAMES.iter().zip(culture.counters.deaths) {
        writer.write_column(&format!("deaths.{cause}"), std::iter::once(deaths as i64));
    }
    writer.write_column(
        "walls",
        grid.iter_tiles()
            .filter(|&tile| culture.is_wall(tile))
            .map(|tile| tile_to_ordinal(grid, tile)),
    );
    write_amounts(writer, "medium", grid.iter_tiles().map(|tile| culture.medium.amounts[tile]));
    writer.section = "dish.springs";
    writer.write_table(grid, SPRING_COLUMNS, culture.medium.springs.iter());

    write_cells(culture, writer);
}

fn write_cells(culture: &Culture, writer: &mut RecordWriter) {
    let grid = &culture.grid;
    writer.section = "dish.cells";
    let rows: Vec<_> = culture.iter_cells().collect();
    let cells = rows.iter().map(|&(_, cell, _)| cell);
    let genomes = rows.iter().map(|&(_, _, genome)| genome);
    writer.write_column("tile", rows.iter().map(|&(tile, ..)| tile_to_ordinal(grid, tile)));
    writer.write_table(grid, CELL_COLUMNS, cells.clone());
    write_amounts(writer, "reserves", cells.clone().map(|cell| cell.reserves));
    write_amounts(writer, "stored", cells.clone().map(|cell| cell.stored));
    for (row, spec) in CELL_TRAITS.iter().enumerate() {
        writer.write_column(
            &format!("gene.{}", spec.name),
            genomes.clone().map(|genome| genome.traits[row].into()),
        );
    }
    // Each receptor has its own columns. Related cells mostly share it, so they compress well.
    for index in 0..RECEPTOR_COUNT {
        let receptors: Vec<_> = genomes.clone().map(|genome| genome.get_receptor(index)).collect();
        writer.write_column(
            &format!("receptor.{index}.modes"),
            receptors.iter().map(|receptor| receptor.modes.into()),
        );
        for (field, spec) in RECEPTOR_FIELDS.iter().enumerate() {
            writer.write_column(
                &format!("receptor.{index}.{}", spec.name),
                receptors.iter().map(|receptor| receptor.fields[field].into()),
            );
        }
    }
}

fn read_genomes(section: SectionReader, count: usize) -> Result<Vec<CellGenome>> {
    let get_range = |spec: &ParameterSpec| {
        let (min, max) = spec.kind.range();
        min as i64..=max as i64
    };
    let mut genomes = vec![CellGenome::default(); count];
    for (row, spec) in CELL_TRAITS.iter().enumerate() {
        section.read_column_into(
            &format!("gene.{}", spec.name),
            get_range(spec),
            &mut genomes,
            |genome, gene| genome.traits[row] = gene as u8,
        )?;
    }
    for index in 0..RECEPTOR_COUNT {
        let mut receptors = vec![CellReceptor::SILENT; count];
        section.read_column_into(
            &format!("receptor.{index}.modes"),
            0..=0xffff,
            &mut receptors,
            |receptor, modes| receptor.modes = modes as u16,
        )?;
        for (field, spec) in RECEPTOR_FIELDS.iter().enumerate() {
            section.read_column_into(
                &format!("receptor.{index}.{}", spec.name),
                get_range(spec),
                &mut receptors,
                |receptor, value| receptor.fields[field] = value as i8,
            )?;
        }
        genomes
            .iter_mut()
            .zip(receptors)
            .for_each(|(genome, receptor)| genome.set_receptor(index, receptor));
    }
    genomes.iter().try_for_each(CellGenome::validate_traits).map_err(create_damaged_save_error)?;
    Ok(genomes)
}

/// Reads and validates what [`write_culture`] wrote.
pub(crate) fn read_culture(records: &RecordIndex) -> Result<Culture> {
    let section = records.get_section("dish");
    let [width, height] = section.read_json("size")?;
    check_dish_size(width, height)?;
    let grid = Grid::new(width, height);
    let settings = DishSettings::default()
        .with_changes(&section.read_json("settings")?)
        .map_err(create_damaged_save_error)?;
    let bounds = ColumnBounds { grid, species_count: 0 };
    let mut culture = Culture::new_empty(grid, 0, settings);
    culture.turn = section.read_json("turn")?;
    culture.strains = section.read_json("strains")?;
    culture.streams = section.read_binary("random")?;
    (culture.turn <= MAX_TICK && culture.strains.len() <= MAX_STRAINS)
        .ok_or_else(|| create_damaged_save_error("the dish is past a limit"))?;
    culture.ledger = section.read_table(bounds, LEDGER_COLUMNS, 1)?.remove(0);
    culture.counters = section.read_table(bounds, COUNTER_COLUMNS, 1)?.remove(0);
    for (cause, deaths) in CellDeath::NAMES.iter().zip(&mut culture.counters.deaths) {
        section.read_column_into(
            &format!("deaths.{cause}"),
            0..=MAX_STORED_TOTAL,
            &mut [deaths],
            |deaths, count| **deaths = count as u64,
        )?;
    }
    let tile_ordinals = 1..=grid.tile_count() as i64;
    for wall in
        section.read_column("walls", tile_ordinals.clone(), grid.tile_count())?.unwrap_or_default()
    {
        culture.set_wall(ordinal_to_tile(&grid, wall), true);
    }
    let mut amounts = vec![Amounts::ZERO; grid.tile_count()];
    read_amounts(section, "medium", MAX_TILE_UNITS.into(), &mut amounts, |amounts| amounts)?;
    grid.iter_tiles()
        .zip(amounts)
        .for_each(|(tile, amounts)| culture.medium.amounts[tile] = amounts);
    let section = records.get_section("dish.springs");
    let count =
        section.read_column("tile", tile_ordinals, MAX_SPRINGS)?.map_or(0, |tiles| tiles.len());
    culture.medium.springs = section.read_table(bounds, SPRING_COLUMNS, count)?;
    read_cells(records.get_section("dish.cells"), bounds, &mut culture)?;
    Ok(culture)
}

/// Inserts the cells in `section` into `culture`, whose walls and strains must already be read.
fn read_cells(section: SectionReader, bounds: ColumnBounds, culture: &mut Culture) -> Result<()> {
    let tiles = section.read_unique_tiles(&culture.grid)?;
    let mut cells = section.read_table(bounds, CELL_COLUMNS, tiles.len())?;
    read_amounts(section, "reserves", MAX_CELL_UNITS.into(), &mut cells, |cell| {
        &mut cell.reserves
    })?;
    // A cell stores at most one unit in each turn of its life.
    read_amounts(section, "stored", MAX_CELL_AGE.into(), &mut cells, |cell| &mut cell.stored)?;
    for ((genome, cell), tile) in
        read_genomes(section, cells.len())?.into_iter().zip(cells).zip(tiles)
    {
        let is_valid = culture.cells.is_vacant(tile)
            && usize::from(cell.strain) < culture.strains.len()
            && cell.health > 0;
        is_valid
            .ok_or_else(|| section.create_field_error("tile", "holds a cell that cannot be"))?;
        culture.insert_cell(tile, cell, Arc::new(genome));
    }
    Ok(())
}

/// Writes the census of `culture`.
pub(crate) fn write_history(history: &DishHistory, culture: &Culture, writer: &mut RecordWriter) {
    let summaries = write_series_extents(writer, "dish.history", &history.series);
    writer.write_table(&culture.grid, WIDE_COUNT_SUMMARY_COLUMNS, summaries);
}

/// Reads the census of `culture`.
pub(crate) fn read_history(records: &RecordIndex, culture: &Culture) -> Result<DishHistory> {
    let (mut history, section) = (DishHistory::default(), records.get_section("dish.history"));
    history.advance_to(culture.turn, series::STRAINS + culture.strains.len());
    read_series(&mut history, section, |len| {
        section.read_table(
            ColumnBounds { grid: culture.grid, species_count: 0 },
            WIDE_COUNT_SUMMARY_COLUMNS,
            len,
        )
    })?;
    Ok(history)
}
