//! Test access to a save's fields, and the round trip of the column codec.
//!
//! `crate::tests::corrupted_input` has the tests of saves with damaged or missing fields.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::container::{Container, create_save_file};
use crate::base::scenario::SimulationKind;
use crate::base::storage::column_codec::{BitReader, BitWriter};
use crate::base::storage::deflate::DeflateSink;
use crate::base::storage::records::RecordSink;

impl Container<'_> {
    /// Writes a new save with a valid checksum. `transform` gets each field's name and bytes, and
    /// returns its new bytes, or `None` to drop it.
    pub(crate) fn rewrite_fields(
        &self,
        mut transform: impl FnMut(&str, Vec<u8>) -> Option<Vec<u8>>,
    ) -> Vec<u8> {
        let is_dish = self.has_part(SimulationKind::Dish);
        let kind = if is_dish { SimulationKind::Dish } else { SimulationKind::Planet };
        let (old_records, mut new_records) = (self.decompress_part(kind).unwrap(), Vec::new());
        let mut unread = &old_records[..];
        while let Ok(((section, _version, name, len), rest)) =
            postcard::take_from_bytes::<(&str, u32, &str, usize)>(unread)
        {
            if let Some(field) = transform(name, rest[..len].to_vec()) {
                new_records.write_field(section, name, &field);
            }
            unread = &rest[len..];
        }
        let mut sink = DeflateSink::default();
        sink.write_bytes(&new_records);
        create_save_file(sink, kind).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 900, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_encoded_column_decodes_to_the_same_values(rows: Vec<(i64, u8, u8)>, zero_sevenths in 0..8u8, is_signed: bool, is_like_earlier: bool) {
        let to_value = |&(number, shift, selector): &(i64, u8, u8)| match number >> (shift % 64) {
            _ if selector % 7 < zero_sevenths => 0,
            number => if is_signed { number } else { number & i64::MAX },
        };
        let values: Vec<_> = rows.iter().map(to_value).collect();
        let earlier: Vec<_> = values.iter().zip(&rows).map(|(value_now, &(number, _, selector))| if is_like_earlier && selector > 30 { *value_now } else { number }).collect();
        let mut writer = BitWriter::default();
        writer.write_column(&values, &earlier);
        writer.write_column(&earlier, &[]);
        let words = writer.finish();
        let mut reader = BitReader::new(&words, 0);
        prop_assert_eq!((&reader.read_column(|| earlier.clone()), &reader.read_column(Vec::new)), (&values, &earlier));
    }
}
