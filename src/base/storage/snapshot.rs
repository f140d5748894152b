//! A checkpoint's state: the records of a save, compressed in memory.
//!
//! A snapshot may be a delta against an earlier one, its *delta base*. For each column, the *pool*
//! holds the value that every row had when it first appeared in the chain of snapshots. Rows that
//! are in the pool are stored as differences from it. Rows are matched by the ids that their
//! section gives.

use std::cell::RefCell;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::column_codec::{BitReader, BitWriter};
use super::deflate::{DeflateSink, inflate_records};
use super::records::{RecordIndex, RecordSink, RecordWriter, SharedState};
use crate::base::error::Result;
use crate::base::sorting::SortByIntegerKey;

/// The name of a section's column of row ids.
const ROW_ID_COLUMN: &str = "";

/// A column's layout: all its rows in order.
const LAYOUT_WHOLE: u64 = 0;
/// A column's layout: the new rows, and then the rows that are in the pool.
const LAYOUT_SPLIT: u64 = 1;

struct ColumnEntry {
    /// From [`hash_column_name`].
    key: i64,
    /// Where the column starts in the bit stream.
    position: usize,
    /// Whether the pool made the column smaller. If not, later snapshots do not decode it.
    uses_delta_base: bool,
}

/// For the rows of one section: each row's position in the pool, from 1, or 0 for a new row.
#[derive(Default)]
struct PoolSlots<Name> {
    section: Name,
    slots: Vec<i64>,
}

/// Records, compressed so that they can be written and read quickly.
pub(crate) struct CompressedSnapshot {
    delta_base: Option<Arc<Self>>,
    pub(crate) shared_state: Option<Arc<dyn SharedState>>,
    /// The fields that are not columns, deflated.
    fields: Box<[u8]>,
    /// Sorted by key.
    columns: Box<[ColumnEntry]>,
    /// The bit stream of all columns.
    words: Box<[u64]>,
}

fn hash_column_name(section: &str, name: &str) -> i64 {
    xxh3_64_with_seed(name.as_bytes(), xxh3_64(section.as_bytes())) as i64
}

/// `get_value(row)` for the rows that are in the pool, or for those that are not.
fn filter_rows_by_pool_membership(
    is_in_pool: bool,
    slots: &[i64],
    get_value: impl Fn(usize) -> i64,
) -> Vec<i64> {
    let (mut values, mut len) = (vec![0; slots.len()], 0);
    // New and old rows alternate at random, so a branch would cost more than the rest of the loop.
    for (row, &slot) in slots.iter().enumerate() {
        values[len] = get_value(row);
        len += usize::from((slot > 0) == is_in_pool);
    }
    values.truncate(len);
    values
}

/// The value in `pool` of each row that has a slot in it.
fn gather_pool_values(pool: &[i64], slots: &[i64]) -> Vec<i64> {
    filter_rows_by_pool_membership(true, slots, |row| {
        pool.get((slots[row] as usize).saturating_sub(1)).copied().unwrap_or(0)
    })
}

impl CompressedSnapshot {
    /// Compresses the records that `write` writes.
    pub(crate) fn new(
        write: impl FnOnce(&mut RecordWriter),
        delta_base: Option<Arc<Self>>,
    ) -> Self {
        let mut sink =
            SnapshotSink { delta_base: delta_base.as_deref(), ..SnapshotSink::default() };
        write(&mut RecordWriter::new(&mut sink));
        let SnapshotSink { shared_state, fields, mut columns, bits, .. } = sink;
        columns.sort_ascending_by(|column| column.key);
        Self {
            delta_base,
            shared_state,
            fields: fields.finish().into(),
            columns: columns.into(),
            words: bits.finish(),
        }
    }

    /// Passes the records to `read`, and returns its result.
    pub(crate) fn restore<T>(&self, read: impl FnOnce(&RecordIndex) -> Result<T>) -> Result<T> {
        let fields = inflate_records(&self.fields)?;
        let mut records = RecordIndex::parse(&fields)?;
        records.snapshot = Some(SnapshotReader { snapshot: self, pool_slots: RefCell::default() });
        read(&records)
    }

    /// Its size in memory, without its shared state and its delta base.
    pub(crate) fn own_bytes(&self) -> usize {
        self.fields.len() + size_of_val(&*self.columns) + size_of_val(&*self.words)
    }

    /// The number of earlier snapshots that restoring this one reads.
    pub(crate) fn delta_depth(&self) -> usize {
        self.delta_base.as_ref().map_or(0, |base| 1 + base.delta_depth())
    }

    fn find_column(&self, section: &str, name: &str) -> Option<&ColumnEntry> {
        let key = hash_column_name(section, name);
        let index = self.columns.binary_search_by_key(&key, |column| column.key).ok()?;
        Some(&self.columns[index])
    }

    fn open_column(&self, section: &str, name: &str) -> Option<BitReader<'_>> {
        self.find_column(section, name).map(|column| BitReader::new(&self.words, column.position))
    }

    /// A column's pool, including the rows that are new in this snapshot.
    fn decode_pool(&self, section: &str, name: &str) -> Vec<i64> {
        let mut pool = self.decode_base_pool(section, name);
        if let Some(mut reader) = self.open_column(section, name)
            && (reader.read_number() == LAYOUT_SPLIT || self.delta_base.is_none())
        {
            pool.extend(reader.read_column(Vec::new));
        }
        pool
    }

    fn decode_base_pool(&self, section: &str, name: &str) -> Vec<i64> {
        self.delta_base.as_ref().map_or(Vec::new(), |base| base.decode_pool(section, name))
    }
}

#[derive(Default)]
struct SnapshotSink<'a> {
    delta_base: Option<&'a CompressedSnapshot>,
    shared_state: Option<Arc<dyn SharedState>>,
    fields: DeflateSink,
    columns: Vec<ColumnEntry>,
    bits: BitWriter,
    /// For the last section that gave row ids.
    pool_slots: PoolSlots<String>,
}

impl SnapshotSink<'_> {
    /// `write` takes the pool slots, and returns whether it stored differences from the pool.
    fn append_column_with_pool_slots(
        &mut self,
        section: &str,
        name: &str,
        layout: u64,
        write: &dyn Fn(&mut BitWriter, &[i64]) -> bool,
    ) {
        let position = self.bits.position();
        self.bits.write_number(layout);
        let uses_delta_base =
            write(&mut self.bits, &self.pool_slots.slots) || self.delta_base.is_none();
        self.columns.push(ColumnEntry {
            key: hash_column_name(section, name),
            position,
            uses_delta_base,
        });
    }
}

impl RecordSink for SnapshotSink<'_> {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.fields.write_bytes(bytes);
    }

    fn write_row_ids(&mut self, section: &str, row_ids: &mut dyn Iterator<Item = i64>) {
        let row_ids: Vec<_> = row_ids.collect();
        let Some(base) = self.delta_base else {
            return self.write_column(section, ROW_ID_COLUMN, &row_ids);
        };
        let mut slots_by_id: Vec<(i64, i64)> =
            base.decode_pool(section, ROW_ID_COLUMN).into_iter().zip(1..).collect();
        slots_by_id.sort_unstable();
        let find_slot = |row_id| {
            let index = slots_by_id.binary_search_by_key(row_id, |&(id, _)| id).ok();
            index.map(|index| slots_by_id[index]).map_or(0, |(_, slot)| slot)
        };
        self.pool_slots =
            PoolSlots { section: section.into(), slots: row_ids.iter().map(find_slot).collect() };
        self.append_column_with_pool_slots(section, ROW_ID_COLUMN, LAYOUT_SPLIT, &|bits, slots| {
            bits.write_column(
                &filter_rows_by_pool_membership(false, slots, |row| row_ids[row]),
                &[],
            );
            bits.write_column(slots, &[])
        });
    }

    fn write_column(&mut self, section: &str, name: &str, values: &[i64]) {
        let base = self.delta_base.filter(|base| {
            base.find_column(section, name).is_some_and(|column| column.uses_delta_base)
        });
        let pool = base.map_or(Vec::new(), |base| base.decode_pool(section, name));
        let has_row_ids =
            self.pool_slots.section == section && self.pool_slots.slots.len() == values.len();
        if base.is_some() && has_row_ids {
            self.append_column_with_pool_slots(section, name, LAYOUT_SPLIT, &|bits, slots| {
                let get_value = |row: usize| values[row];
                bits.write_column(&filter_rows_by_pool_membership(false, slots, get_value), &[]);
                bits.write_column(
                    &filter_rows_by_pool_membership(true, slots, get_value),
                    &gather_pool_values(&pool, slots),
                )
            });
        } else {
            self.append_column_with_pool_slots(section, name, LAYOUT_WHOLE, &|bits, _| {
                bits.write_column(values, &pool)
            });
        }
    }

    fn try_share_state(&mut self, state: Arc<dyn SharedState>) -> bool {
        self.shared_state = Some(state);
        true
    }
}

/// Decodes the columns of a snapshot.
pub(super) struct SnapshotReader<'a> {
    pub(super) snapshot: &'a CompressedSnapshot,
    /// Cached for the section that was read last.
    pool_slots: RefCell<PoolSlots<&'static str>>,
}

impl SnapshotReader<'_> {
    /// The values of a column, or `None` if the snapshot lacks it.
    pub(super) fn decode_column(&self, section: &'static str, name: &str) -> Option<Vec<i64>> {
        let mut reader = self.snapshot.open_column(section, name)?;
        let decode_pool = || self.snapshot.decode_base_pool(section, name);
        if reader.read_number() == LAYOUT_WHOLE {
            return Some(reader.read_column(decode_pool));
        }
        let mut cached = self.pool_slots.borrow_mut();
        if cached.section != section {
            let mut id_reader = self.snapshot.open_column(section, ROW_ID_COLUMN)?;
            let (_layout, _new_ids) = (id_reader.read_number(), id_reader.read_column(Vec::new));
            *cached = PoolSlots { section, slots: id_reader.read_column(Vec::new) };
        }
        let mut values = reader.read_column(Vec::new);
        // The next value among the new rows, and among the pooled ones. Indexed to avoid a branch.
        let mut cursors = [0, values.len()];
        values.extend(reader.read_column(|| gather_pool_values(&decode_pool(), &cached.slots)));
        let take_next = |&slot: &i64| {
            let cursor = &mut cursors[usize::from(slot > 0)];
            *cursor += 1;
            values[*cursor - 1]
        };
        Some(cached.slots.iter().map(take_next).collect())
    }
}
