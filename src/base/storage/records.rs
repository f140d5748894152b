//! Records: each is a named field of a named, versioned section. The same records make a save, a
//! hash and a checkpoint.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::snapshot::SnapshotReader;
use super::{create_damaged_save_error, delta_codec};
use crate::base::error::{Error, Result, require};

/// The version of every section. A section whose meaning changes needs a higher one, and a
/// migration.
const SECTION_VERSION: u32 = 1;

/// Large state that rarely changes, such as terrain. Checkpoints share it by reference.
pub(crate) trait SharedState: Any + Send + Sync {
    /// Its approximate size in memory.
    fn estimate_bytes(&self) -> usize;
}

/// A destination for records: a save, a hasher or a checkpoint.
pub(crate) trait RecordSink {
    /// Appends raw bytes.
    fn write_bytes(&mut self, bytes: &[u8]);

    /// Appends one record: a header, and then `bytes`.
    fn write_field(&mut self, section: &str, name: &str, bytes: &[u8]) {
        let header = (section, SECTION_VERSION, name, bytes.len() as u64);
        self.write_bytes(&postcard::to_vec(&header).expect("plain data"));
        self.write_bytes(bytes);
    }

    /// Appends a column of integers as one record.
    fn write_column(&mut self, section: &str, name: &str, values: &[i64]) {
        self.write_field(section, name, &delta_codec::encode_deltas(values));
    }

    /// Receives a stable id for each row of a section. Only a checkpoint uses them.
    fn write_row_ids(&mut self, _section: &str, _row_ids: &mut dyn Iterator<Item = i64>) {}

    /// Returns whether the sink keeps a reference to `state`, which then needs no columns.
    fn try_share_state(&mut self, _state: Arc<dyn SharedState>) -> bool {
        false
    }
}

impl RecordSink for Vec<u8> {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

impl RecordSink for xxhash_rust::xxh3::Xxh3 {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }
}

/// Writes fields and columns to a [`RecordSink`].
pub struct RecordWriter<'a> {
    /// The section that later writes go to.
    pub(crate) section: &'static str,
    pub(crate) sink: &'a mut dyn RecordSink,
    /// Scratch space for the columns that are being written.
    pub(super) column_buffer: Vec<i64>,
}

impl<'a> RecordWriter<'a> {
    pub(crate) fn new(sink: &'a mut dyn RecordSink) -> Self {
        Self { section: "origin", sink, column_buffer: Vec::new() }
    }

    pub(crate) fn write_json(&mut self, name: &str, value: &impl serde::Serialize) {
        self.sink.write_field(self.section, name, &serde_json::to_vec(value).expect("plain data"));
    }

    /// Writes `value` in postcard's format.
    pub(crate) fn write_binary(&mut self, name: &str, value: &impl serde::Serialize) {
        self.sink.write_field(self.section, name, &postcard::to_vec(value).expect("plain data"));
    }

    pub(crate) fn write_column(&mut self, name: &str, values: impl Iterator<Item = i64>) {
        self.column_buffer.clear();
        self.column_buffer.extend(values);
        self.sink.write_column(self.section, name, &self.column_buffer);
    }

    /// Begins a section whose rows keep their `row_ids` from tick to tick, so that a checkpoint can
    /// store each row as a difference from the same row of an earlier checkpoint.
    pub(crate) fn begin_keyed_section(
        &mut self,
        section: &'static str,
        mut row_ids: impl Iterator<Item = i64>,
    ) {
        self.section = section;
        self.sink.write_row_ids(section, &mut row_ids);
    }
}

/// The records of a save or a checkpoint, by section and field name.
pub struct RecordIndex<'a> {
    fields: BTreeMap<(&'a str, &'a str), &'a [u8]>,
    /// A checkpoint's columns and shared state. `None` for a save.
    pub(super) snapshot: Option<SnapshotReader<'a>>,
}

impl<'a> RecordIndex<'a> {
    /// Indexes the records in `bytes`. Fails on a truncated record or a newer section.
    pub(crate) fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let mut fields = BTreeMap::new();
        while !bytes.is_empty() {
            let create_error = || create_damaged_save_error("a record is broken");
            let ((section, version, name, len), rest): ((&str, u32, &str, u64), _) =
                postcard::take_from_bytes(bytes).map_err(|_| create_error())?;
            require!(
                version <= SECTION_VERSION,
                NewerFormat: "this save's \"{section}\" section is from a newer Orgot"
            );
            let len = usize::try_from(len).map_err(|_| create_error())?;
            let (field, rest) = rest.split_at_checked(len).ok_or_else(create_error)?;
            fields.insert((section, name), field);
            bytes = rest;
        }
        Ok(Self { fields, snapshot: None })
    }

    /// The state that a checkpoint shares by reference. A save has none.
    pub(crate) fn get_shared_state<T: SharedState>(&self) -> Option<Arc<T>> {
        let state: Arc<dyn Any + Send + Sync> =
            self.snapshot.as_ref()?.snapshot.shared_state.clone()?;
        state.downcast().ok()
    }

    /// A reader for the section called `name`, which has no fields if it is absent.
    pub(crate) fn get_section<'s>(&'s self, name: &'static str) -> SectionReader<'s, 'a> {
        SectionReader { records: self, name }
    }
}

/// Reads and validates the fields of one section.
#[derive(Clone, Copy)]
pub(crate) struct SectionReader<'s, 'a> {
    pub(super) records: &'s RecordIndex<'a>,
    pub(super) name: &'static str,
}

impl<'s> SectionReader<'s, '_> {
    /// The error for a damaged save: "SECTION.FIELD PROBLEM".
    pub(crate) fn create_field_error(&self, field: &str, problem: impl std::fmt::Display) -> Error {
        create_damaged_save_error(format!("{}.{field} {problem}", self.name))
    }

    pub(crate) fn get_field(&self, name: &'s str) -> Option<&'s [u8]> {
        let fields: &BTreeMap<(&str, &str), &[u8]> = &self.records.fields;
        fields.get(&(self.name, name)).copied()
    }

    fn require_field(&self, name: &'s str) -> Result<&'s [u8]> {
        self.get_field(name).ok_or_else(|| self.create_field_error(name, "is missing"))
    }

    pub(crate) fn read_json<T: serde::de::DeserializeOwned>(&self, name: &'s str) -> Result<T> {
        serde_json::from_slice(self.require_field(name)?)
            .map_err(|error| self.create_field_error(name, format!("is unreadable ({error})")))
    }

    /// Reads what [`RecordWriter::write_binary`] wrote.
    pub(crate) fn read_binary<T: serde::de::DeserializeOwned>(&self, name: &'s str) -> Result<T> {
        postcard::from_bytes(self.require_field(name)?)
            .map_err(|_| self.create_field_error(name, "is unreadable"))
    }
}

/// The hash of the records that `write` writes.
pub(crate) fn hash_records(write: impl FnOnce(&mut RecordWriter)) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    write(&mut RecordWriter::new(&mut hasher));
    hasher.digest()
}
