//! Deflate compression of records.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::create_damaged_save_error;
use super::records::RecordSink;
use crate::base::error::Result;
use crate::base::limits::{MAX_SAVE_BYTES, check_save_size};

/// The fastest level, since the page saves while it runs.
const COMPRESSION_LEVEL: i32 = 1;

/// Decompresses what a [`DeflateSink`] produced, up to the size limit of a save.
pub(crate) fn inflate_records(compressed: &[u8]) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(compressed, MAX_SAVE_BYTES).map_err(|error| {
        let is_too_large = error.status == TINFLStatus::HasMoreOutput;
        check_save_size(MAX_SAVE_BYTES + usize::from(is_too_large))
            .err()
            .unwrap_or_else(|| create_damaged_save_error("it does not unpack"))
    })
}

/// Deflates records as they are written, so that they are never all in memory.
pub(crate) struct DeflateSink {
    compressor: Box<CompressorOxide>,
    uncompressed_len: usize,
    compressed: Vec<u8>,
}

impl Default for DeflateSink {
    fn default() -> Self {
        let compressor =
            CompressorOxide::new(create_comp_flags_from_zip_params(COMPRESSION_LEVEL, 0, 0));
        Self { compressor: Box::new(compressor), uncompressed_len: 0, compressed: Vec::new() }
    }
}

impl RecordSink for DeflateSink {
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.compress(bytes, TDEFLFlush::None);
    }
}

impl DeflateSink {
    fn compress(&mut self, bytes: &[u8], flush: TDEFLFlush) {
        self.uncompressed_len = self.uncompressed_len.saturating_add(bytes.len());
        compress_to_output(&mut self.compressor, bytes, flush, |chunk| {
            self.compressed.extend_from_slice(chunk);
            true
        });
    }

    /// Flushes the compressor, and returns the compressed bytes.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.compress(&[], TDEFLFlush::Finish);
        self.compressed
    }

    /// The number of bytes written so far, before compression.
    pub(crate) fn uncompressed_len(&self) -> usize {
        self.uncompressed_len
    }
}
