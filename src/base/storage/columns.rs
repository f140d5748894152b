//! Stores tables of rows as named columns of integers. A missing column keeps its default, so that
//! a later release with more fields or genes opens the save.

use std::ops::RangeInclusive;

use super::delta_codec;
use super::records::{RecordWriter, SectionReader};
use crate::base::error::Result;
use crate::base::grid::{Grid, TileIndex};
use crate::base::parameters::{ParameterKind, ParameterSpec};

/// The sizes against which tile and species columns are validated.
#[derive(Clone, Copy)]
pub(crate) struct ColumnBounds {
    pub(crate) grid: Grid,
    pub(crate) species_count: usize,
}

/// The valid values of a column. Reading rejects any other.
pub(crate) enum ColumnDomain {
    Range(RangeInclusive<i64>),
    /// A species' id, or 0.
    Species,
    /// A tile index, or 0. It is stored as [`tile_to_ordinal`] gives it, independent of memory
    /// layout.
    Tile,
}

/// One field of `Row`, as a stored column. Declare it with `columns!`.
pub(crate) struct Column<Row> {
    pub(crate) name: &'static str,
    pub(crate) domain: ColumnDomain,
    /// Copies the field of each row into the slice of values.
    pub(crate) get_values: fn(&[&Row], &mut [i64]),
    pub(crate) set_value: fn(&mut Row, i64),
}

/// Lists a row's columns as `"name" path.to.field: domain`.
macro_rules! columns {
    ($($name:literal $($path:ident).+: $domain:expr),+ $(,)?) => {
        &[$($crate::base::storage::columns::Column {
            name: $name,
            domain: $domain,
            get_values: |rows, values| {
                for (row, value) in rows.iter().zip(values) {
                    *value = $crate::base::storage::columns::ColumnValue::to_i64(row.$($path).+);
                }
            },
            set_value: |row, value| row.$($path).+ = $crate::base::storage::columns::ColumnValue::from_i64(value),
        }),+]
    };
}
pub(crate) use columns;

/// The domain `0..=max`.
pub(crate) const fn range_up_to(max: i64) -> ColumnDomain {
    ColumnDomain::Range(0..=max)
}

/// A type that a column can store. `from_i64` receives only values in the column's domain.
pub(crate) trait ColumnValue: Copy {
    fn to_i64(self) -> i64;
    fn from_i64(value: i64) -> Self;
}

/// Implements [`ColumnValue`] for each `Type: |value| to_integer, |integer| from_integer;`.
macro_rules! impl_column_value {
    ($($type:ty: |$this:ident| $to:expr, |$value:ident| $from:expr;)+) => {$(
        impl $crate::base::storage::columns::ColumnValue for $type {
            fn to_i64(self) -> i64 {
                let $this = self;
                $to as i64
            }

            fn from_i64($value: i64) -> Self {
                $from
            }
        }
    )+};
    ($($integer:ty),+) => { impl_column_value! { $($integer: |integer| integer, |value| value as $integer;)+ } };
}
pub(crate) use impl_column_value;

impl_column_value!(u8, u16, u32, u64, i8, i16, i32, i64);
impl_column_value! {
    bool: |flag| flag, |value| value != 0;
    Option<u8>: |side| side.map_or(0, |side| side + 1), |value| (value as u8).checked_sub(1);
}

/// Rows are gathered in blocks of this many, so that each is loaded once for several columns.
const BLOCK_ROWS: usize = 128;
/// The most values that are buffered at once, unless a single column has more.
const MAX_BUFFERED_VALUES: usize = 1 << 21;
/// The most columns that are gathered in one pass over the rows.
const MAX_BATCH_COLUMNS: usize = 16;

/// Given a column index and a block of rows, fills in that column's values.
type GatherColumn<'a, Row> = &'a dyn Fn(usize, &[Row], &mut [i64]);

impl RecordWriter<'_> {
    /// Writes one column for each of `names`, with the values that `gather` takes from `rows`.
    fn write_transposed<Row>(&mut self, names: &[String], rows: &[Row], gather: GatherColumn<Row>) {
        let row_count = rows.len();
        let batch_len = (MAX_BUFFERED_VALUES / row_count.max(1)).clamp(1, MAX_BATCH_COLUMNS);
        for (batch_start, names) in (0..).step_by(batch_len).zip(names.chunks(batch_len)) {
            self.column_buffer.resize(self.column_buffer.len().max(names.len() * row_count), 0);
            for (block_start, block) in (0..).step_by(BLOCK_ROWS).zip(rows.chunks(BLOCK_ROWS)) {
                for column_index in 0..names.len() {
                    gather(
                        batch_start + column_index,
                        block,
                        &mut self.column_buffer[column_index * row_count + block_start..]
                            [..block.len()],
                    );
                }
            }
            for (column_index, name) in names.iter().enumerate() {
                self.sink.write_column(
                    self.section,
                    name,
                    &self.column_buffer[column_index * row_count..][..row_count],
                );
            }
        }
    }

    /// Writes `columns` of `rows` to the current section.
    pub(crate) fn write_table<'r, Row: 'r>(
        &mut self,
        grid: &Grid,
        columns: &[Column<Row>],
        rows: impl Iterator<Item = &'r Row>,
    ) {
        let names: Vec<_> = columns.iter().map(|column| column.name.into()).collect();
        self.write_transposed(&names, &rows.collect::<Vec<_>>(), &|column_index, rows, values| {
            (columns[column_index].get_values)(rows, values);
            if matches!(columns[column_index].domain, ColumnDomain::Tile) {
                values
                    .iter_mut()
                    .for_each(|tile| *tile = tile_to_ordinal(grid, *tile as TileIndex));
            }
        });
    }

    /// Writes a column `gene.NAME` for each gene of `table`, with a row for each of `genomes`.
    pub(crate) fn write_genes<'r>(
        &mut self,
        table: &[ParameterSpec],
        genomes: impl Iterator<Item = &'r [i16]>,
    ) {
        let names: Vec<_> = table.iter().map(|spec| format!("gene.{}", spec.name)).collect();
        self.write_transposed(
            &names,
            &genomes.collect::<Vec<_>>(),
            &|gene_index, genomes, values| {
                genomes
                    .iter()
                    .zip(values)
                    .for_each(|(genome, value)| *value = genome[gene_index].into());
            },
        );
    }
}

/// The number of `tile` in row-major order, counting from 1. Tile 0, which means none, gives 0.
pub(crate) fn tile_to_ordinal(grid: &Grid, tile: TileIndex) -> i64 {
    if tile == 0 {
        return 0;
    }
    let (x, y) = grid.get_position(tile);
    1 + i64::from(y) * i64::from(grid.width) + i64::from(x)
}

/// Reverses [`tile_to_ordinal`]. An ordinal that is off the map gives 0.
pub(crate) fn ordinal_to_tile(grid: &Grid, ordinal: i64) -> TileIndex {
    let Some(offset) = (ordinal as u32).checked_sub(1) else { return 0 };
    grid.try_tile_index((offset % grid.width).into(), (offset / grid.width).into()).unwrap_or(0)
}

impl SectionReader<'_, '_> {
    /// Reads a column, or returns `None` if it is missing. Fails if it has more than `max_len`
    /// values, or one outside `range`. A checkpoint's columns are trusted.
    pub(crate) fn read_column(
        &self,
        name: &str,
        range: RangeInclusive<i64>,
        max_len: usize,
    ) -> Result<Option<Vec<i64>>> {
        if let Some(snapshot) = &self.records.snapshot {
            return Ok(snapshot.decode_column(self.name, name));
        }
        let Some(bytes) = self.get_field(name) else { return Ok(None) };
        let values = delta_codec::decode_deltas(bytes, max_len)
            .map_err(|reason| self.create_field_error(name, reason))?;
        match values.iter().find(|value| !range.contains(value)) {
            Some(value) => {
                Err(self.create_field_error(name, format!("holds {value}, which is out of range")))
            }
            None => Ok(Some(values)),
        }
    }

    /// Reads the `tile` column. Fails if two rows have the same tile.
    pub(crate) fn read_unique_tiles(&self, grid: &Grid) -> Result<Vec<TileIndex>> {
        let ordinals = self
            .read_column("tile", 1..=grid.tile_count() as i64, grid.tile_count())?
            .unwrap_or_default();
        let mut is_occupied = vec![false; grid.tile_count() + 1];
        if ordinals
            .iter()
            .any(|&ordinal| std::mem::replace(&mut is_occupied[ordinal as usize], true))
        {
            return Err(self.create_field_error("tile", "puts two on one tile"));
        }
        Ok(ordinals.into_iter().map(|ordinal| ordinal_to_tile(grid, ordinal)).collect())
    }

    /// Calls `set_value` with each of `rows` and its value. A missing column changes nothing.
    pub(crate) fn read_column_into<Row>(
        &self,
        name: &str,
        range: RangeInclusive<i64>,
        rows: &mut [Row],
        mut set_value: impl FnMut(&mut Row, i64),
    ) -> Result<()> {
        match self.read_column(name, range, rows.len())? {
            Some(values) if values.len() < rows.len() => {
                return Err(self.create_field_error(name, "has too few rows"));
            }
            Some(values) => {
                rows.iter_mut().zip(values).for_each(|(row, value)| set_value(row, value))
            }
            None => {}
        }
        Ok(())
    }

    /// Reads `row_count` rows that [`RecordWriter::write_table`] wrote.
    pub(crate) fn read_table<Row: Default + Clone>(
        &self,
        bounds: ColumnBounds,
        columns: &[Column<Row>],
        row_count: usize,
    ) -> Result<Vec<Row>> {
        let mut rows = vec![Row::default(); row_count];
        for Column { name, domain, set_value, .. } in columns {
            match domain {
                ColumnDomain::Range(range) => {
                    self.read_column_into(name, range.clone(), &mut rows, set_value)?
                }
                ColumnDomain::Species => self.read_column_into(
                    name,
                    0..=bounds.species_count as i64,
                    &mut rows,
                    set_value,
                )?,
                ColumnDomain::Tile => self.read_column_into(
                    name,
                    0..=bounds.grid.tile_count() as i64,
                    &mut rows,
                    |row, ordinal| {
                        set_value(row, ordinal_to_tile(&bounds.grid, ordinal) as i64);
                    },
                )?,
            }
        }
        Ok(rows)
    }

    /// Reads what [`RecordWriter::write_genes`] wrote into the genome of each of `rows`.
    pub(crate) fn read_genes<Row>(
        &self,
        bounds: ColumnBounds,
        table: &[ParameterSpec],
        rows: &mut [Row],
        get_genes: impl Fn(&mut Row) -> &mut [i16],
    ) -> Result<()> {
        for (gene_index, spec) in table.iter().enumerate() {
            let (min, max) = match spec.kind {
                ParameterKind::Slot => {
                    (-(bounds.species_count as i16), bounds.species_count as i16)
                }
                _ => spec.gene_range(),
            };
            let name = format!("gene.{}", spec.name);
            self.read_column_into(&name, min.into()..=max.into(), rows, |row, value| {
                get_genes(row)[gene_index] = value as i16
            })?;
        }
        Ok(())
    }
}
