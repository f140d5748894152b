//! The signature of a zip archive. Only the page opens one, as a backup of its storage.

/// The signature of a local file header, with which an archive that is not empty starts.
const ZIP_MAGIC: &[u8; 4] = b"PK\x03\x04";

/// Whether `bytes` start as a zip archive does.
pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MAGIC)
}
