//! Packs text into the characters that a URL can hold.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_TEXT_BYTES, check_text_size};

const COMPRESSION_LEVEL: u8 = 9;
/// Two little-endian `u32`s: the deflated length, and the checksum.
const HEADER_BYTES: usize = 8;
/// The fewest whole base64 groups that cover the header.
const HEADER_CHARS: usize = 12;

pub(super) fn create_truncated_error() -> Error {
    Error::Damaged { subject: "link", detail: "it is cut short; copy the whole of it".into() }
}

pub(super) fn create_altered_error() -> Error {
    Error::Damaged { subject: "link", detail: "it has been altered".into() }
}

/// Deflates `text`, and encodes it with its length and checksum as URL-safe base64.
pub(crate) fn encode_link_payload(text: &str, checksum_seed: u64) -> String {
    let deflated = compress_to_vec(text.as_bytes(), COMPRESSION_LEVEL);
    let checksum = xxh3_64_with_seed(&deflated, checksum_seed) as u32;
    let header = [deflated.len() as u32, checksum].map(u32::to_le_bytes);
    URL_SAFE_NO_PAD.encode([header.as_flattened(), &deflated].concat())
}

/// Reverses [`encode_link_payload`]. Whitespace and trailing text are ignored, since mail wraps
/// long lines and a sentence may end right after a link.
pub(crate) fn decode_link_payload(payload: &str, checksum_seed: u64) -> Result<String> {
    let payload: Vec<u8> = payload.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let decode_base64 = |text| URL_SAFE_NO_PAD.decode(text).map_err(|_| create_altered_error());
    let header = decode_base64(payload.get(..HEADER_CHARS).ok_or_else(create_truncated_error)?)?;
    let (header_words, _) = header.as_chunks();
    let [deflated_len, checksum] =
        std::array::from_fn(|index| u32::from_le_bytes(header_words[index]));
    let char_count = (4 * (u64::from(deflated_len) + HEADER_BYTES as u64)).div_ceil(3);
    (char_count <= payload.len() as u64).ok_or_else(create_truncated_error)?;
    let bytes = decode_base64(&payload[..char_count as usize])?;
    let deflated = &bytes[HEADER_BYTES..];
    (xxh3_64_with_seed(deflated, checksum_seed) as u32 == checksum)
        .ok_or_else(create_altered_error)?;
    match decompress_to_vec_with_limit(deflated, MAX_TEXT_BYTES) {
        Ok(text) => String::from_utf8(text).map_err(|_| create_altered_error()),
        Err(error) => {
            let is_too_long = error.status == TINFLStatus::HasMoreOutput;
            check_text_size("link", MAX_TEXT_BYTES + usize::from(is_too_long))?;
            Err(create_altered_error())
        }
    }
}
