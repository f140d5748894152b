//! Reads input files within the size limits. The path `-` is standard input.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use orgot::{
    Error, FileType, MAX_RESULTS_BYTES, MAX_SAVE_BYTES, MAX_TEXT_BYTES, Result, check_text_size,
};

/// Reads at most `max_bytes + 1` bytes, so that an oversized file is detected without being read.
fn read_truncated(path: &Path, max_bytes: usize) -> Result<Vec<u8>> {
    let to_error = |error| Error::Io(format!("cannot read {}: {error}", path.display()));
    let source: Box<dyn Read> = if path == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).map_err(to_error)?)
    };
    let mut bytes = Vec::new();
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(to_error)?;
    Ok(bytes)
}

/// Reads the bytes of a save. The library rejects an oversized one when it is opened.
pub fn read_save(path: &Path) -> Result<Vec<u8>> {
    read_truncated(path, MAX_SAVE_BYTES)
}

/// Reads a text file, in UTF-8 or as its byte-order mark says. Errors call the file `noun`.
pub fn read_text(noun: &str, path: &Path) -> Result<String> {
    let bytes = read_truncated(path, MAX_TEXT_BYTES)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if FileType::detect(&text) == FileType::Save {
        return Err(Error::WrongFileType(format!(
            "{} is a save, not the {noun}: a save opens with --load",
            path.display()
        )));
    }
    check_text_size(noun, bytes.len())?;
    if is_malformed {
        let message = format!("{} is not UTF-8 text; save it as UTF-8", path.display());
        return Err(Error::InvalidInput(message));
    }
    Ok(text.into_owned())
}

/// Reads a results file. Bytes that are not UTF-8 become U+FFFD, and the library restores the names.
pub fn read_results(path: &Path) -> Result<String> {
    let bytes = read_truncated(path, MAX_RESULTS_BYTES)?;
    if bytes.len() > MAX_RESULTS_BYTES {
        let message = format!("{} is larger than the limit of 512 MiB", path.display());
        return Err(Error::LimitExceeded(message));
    }
    Ok(decode_lossily(&bytes))
}

/// Reads a DNA script and passes its text to `parse`. Old scripts have bytes in their comments that
/// are not UTF-8, which become U+FFFD.
pub fn parse_script_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let bytes = read_truncated(path, MAX_TEXT_BYTES)?;
    check_text_size("script", bytes.len())
        .and_then(|()| parse(&decode_lossily(&bytes)))
        .map_err(|error| error.with_context(path.display()))
}

fn decode_lossily(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.into_owned()
}

/// Looks `name_or_path` up with `find_built_in`. If that fails and it exists or looks like a path,
/// reads the file and parses it with `parse_json`. Errors call the file `noun`.
pub fn load_built_in_or_file<T>(
    noun: &str,
    name_or_path: &Path,
    find_built_in: fn(&str) -> Result<T>,
    parse_json: fn(&str) -> Result<T>,
) -> Result<T> {
    let path = name_or_path;
    let looks_like_path =
        path.extension().is_some() || path.components().count() > 1 || path == "-";
    match find_built_in(&path.to_string_lossy()) {
        Err(_) if looks_like_path || path.exists() => {
            parse_json(&read_text(noun, path)?).map_err(|error| error.with_context(path.display()))
        }
        built_in => built_in,
    }
}
