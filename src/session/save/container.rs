//! The layout of a save file. All numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 6 | `SAVE_MAGIC` |
//! | 2 | the format's version |
//! | 8 | the xxh3 checksum of the rest |
//! | 4 + 4 | the lengths of the planet's part and the dish's, from format 3 on |
//! | the rest | each part's records, deflated |

use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::{Error, Result, require};
use crate::base::file_type::{FileType, SAVE_MAGIC};
use crate::base::json;
use crate::base::limits::check_save_size;
use crate::base::scenario::SimulationKind;
use crate::base::storage::create_damaged_save_error;
use crate::base::storage::deflate::{DeflateSink, inflate_records};
use crate::base::storage::records::RecordIndex;

/// The version that this release writes.
pub(crate) const SAVE_FORMAT: u16 = 3;
/// Earlier formats hold one part, and do not say of which kind.
const FIRST_FORMAT_WITH_PARTS: u16 = 3;
const CHECKSUM_RANGE: std::ops::Range<usize> = 8..16;

/// The deflated records of each simulation. An absent one is empty.
#[derive(Clone, Copy, Default)]
struct SaveParts<'a> {
    planet: &'a [u8],
    dish: &'a [u8],
}

impl<'a> SaveParts<'a> {
    fn get(&self, kind: SimulationKind) -> &'a [u8] {
        match kind {
            SimulationKind::Planet => self.planet,
            SimulationKind::Dish => self.dish,
        }
    }

    fn with_part(self, kind: SimulationKind, part: &'a [u8]) -> Self {
        match kind {
            SimulationKind::Planet => Self { planet: part, ..self },
            SimulationKind::Dish => Self { dish: part, ..self },
        }
    }

    fn to_file(self) -> Result<Vec<u8>> {
        let encode_len = |part: &[u8]| (part.len() as u32).to_le_bytes();
        let mut file = [
            SAVE_MAGIC,
            &SAVE_FORMAT.to_le_bytes()[..],
            &[0; size_of::<u64>()],
            &encode_len(self.planet),
            &encode_len(self.dish),
            self.planet,
            self.dish,
        ]
        .concat();
        check_save_size(file.len())?;
        let checksum = xxh3_64(&file[CHECKSUM_RANGE.end..]);
        file[CHECKSUM_RANGE].copy_from_slice(&checksum.to_le_bytes());
        Ok(file)
    }
}

/// A save file whose header and checksum are valid.
pub struct Container<'a> {
    format: u16,
    parts: SaveParts<'a>,
}

impl<'a> Container<'a> {
    /// Validates the header and the checksum of `file`.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        check_save_size(file.len())?;
        let truncated = || create_damaged_save_error("it is cut short");
        let Some(rest) = file.strip_prefix(SAVE_MAGIC) else {
            (file.is_empty() || !SAVE_MAGIC.starts_with(file)).ok_or_else(truncated)?;
            let description = describe_other_file(file);
            return Err(Error::WrongFileType(format!("this is not an Orgot save: {description}")));
        };
        let (format, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let format = u16::from_le_bytes(*format);
        require!(
            format <= SAVE_FORMAT,
            NewerFormat: "this save has format version {format}, from a newer Orgot; this one reads up to version {SAVE_FORMAT}"
        );
        (format > 0).ok_or_else(|| create_damaged_save_error("it has no format version"))?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(truncated)?;
        let is_checksum_valid = xxh3_64(body) == u64::from_le_bytes(*checksum);
        if format < FIRST_FORMAT_WITH_PARTS {
            is_checksum_valid.ok_or_else(|| {
                create_damaged_save_error(
                    "it is cut short or altered (its checksum does not match)",
                )
            })?;
            let parts = SaveParts::default().with_part(detect_part_kind(body)?, body);
            return Ok(Self { format, parts });
        }
        let (planet_len, rest) = body.split_first_chunk().ok_or_else(truncated)?;
        let (dish_len, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let [planet_len, dish_len] =
            [planet_len, dish_len].map(|len| u64::from(u32::from_le_bytes(*len)));
        (planet_len + dish_len <= rest.len() as u64).ok_or_else(truncated)?;
        is_checksum_valid.ok_or_else(|| {
            create_damaged_save_error("it has been altered (its checksum does not match)")
        })?;
        (planet_len + dish_len > 0).ok_or_else(|| create_damaged_save_error("it holds nothing"))?;
        let (planet, dish) = rest.split_at(planet_len as usize);
        Ok(Self { format, parts: SaveParts { planet, dish } })
    }

    /// The version of the format that the file was written in.
    pub(super) fn format(&self) -> u16 {
        self.format
    }

    /// Whether the file holds a simulation of `kind`.
    pub fn has_part(&self, kind: SimulationKind) -> bool {
        !self.parts.get(kind).is_empty()
    }

    /// The records of the simulation of `kind`.
    pub(super) fn decompress_part(&self, kind: SimulationKind) -> Result<Vec<u8>> {
        require!(
            self.has_part(kind),
            WrongFileType: "this is the save of a {}, not of a {}",
            kind.other().run_noun(),
            kind.run_noun()
        );
        inflate_records(self.parts.get(kind))
    }
}

/// Which simulation the single part of a file in format 1 or 2 holds.
fn detect_part_kind(part: &[u8]) -> Result<SimulationKind> {
    let is_dish = RecordIndex::parse(&inflate_records(part)?)?
        .get_section("dish")
        .get_field("size")
        .is_some();
    Ok(if is_dish { SimulationKind::Dish } else { SimulationKind::Planet })
}

/// A save file whose only part is the `records` of a simulation of `kind`.
pub(super) fn create_save_file(records: DeflateSink, kind: SimulationKind) -> Result<Vec<u8>> {
    check_save_size(records.uncompressed_len())?;
    SaveParts::default().with_part(kind, &records.finish()).to_file()
}

/// Combines saves that this release wrote into one file. Of two parts of a kind, the later is kept.
pub fn join_saves(saves: &[&[u8]]) -> Result<Vec<u8>> {
    let mut parts = SaveParts::default();
    for save in saves {
        let save = Container::open(save)?;
        require!(
            save.format == SAVE_FORMAT,
            "a save of format {} must be opened and saved again first",
            save.format
        );
        for kind in SimulationKind::ALL.into_iter().filter(|&kind| save.has_part(kind)) {
            parts = parts.with_part(kind, save.parts.get(kind));
        }
    }
    require!(!saves.is_empty(), "there is no save to join");
    parts.to_file()
}

/// Says what `file`, which is not a save, seems to be.
fn describe_other_file(file: &[u8]) -> &'static str {
    let text = str::from_utf8(file).unwrap_or_default();
    match FileType::detect(text) {
        _ if file.is_empty() => "it is empty",
        FileType::Link => "it is a link",
        FileType::Species => "it is a species file",
        FileType::Genes => "it is a gene file",
        _ if json::parse_value("file", text).is_ok() => "it is JSON, perhaps a scenario",
        _ => "it does not start like one",
    }
}
