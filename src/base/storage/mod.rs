//! The encoding of simulation state as named columns, shared by saves, hashes and checkpoints.

pub mod column_codec;
pub mod columns;
pub mod deflate;
pub mod delta_codec;
pub mod records;
pub mod snapshot;
pub mod time_series;

use super::error::Error;

/// The bound of a stored total: far beyond any real one, and far from overflow.
pub(crate) const MAX_STORED_TOTAL: i64 = 1 << 61;

/// The error for a save that fails validation.
pub(crate) fn create_damaged_save_error(detail: impl std::fmt::Display) -> Error {
    Error::Damaged { subject: "save", detail: detail.to_string() }
}
