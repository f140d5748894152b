//! Reads the values of results in format 1, which have no `check` cell to restore them from.

use std::collections::BTreeMap;

use super::numbers::parse_english_and_german;
use super::rows::Observation;
use crate::base::error::{Error, Result, truncate_for_message};

const ADVICE: &str = "use the file as Orgot wrote it";

/// What a file's `value` cells reveal about the locale that saved it.
#[derive(Default)]
pub(super) struct SpreadsheetLocale {
    has_semicolons: bool,
    has_decimal_points: bool,
    has_decimal_commas: bool,
    /// Whether a value has a point and exactly three decimals, or more than three. In a German
    /// locale, LibreOffice drops the point of the first kind, and Excel that of both.
    has_three_decimals: bool,
    has_long_decimals: bool,
}

impl SpreadsheetLocale {
    pub(super) fn infer<'a>(delimiter: u8, values: impl Iterator<Item = &'a str>) -> Self {
        let mut locale = Self { has_semicolons: delimiter == b';', ..Self::default() };
        for text in values {
            let [english, german] = parse_english_and_german(text);
            locale.has_decimal_points |= english.is_some() && german.is_none();
            locale.has_decimal_commas |= english.is_none() && german.is_some();
            let decimals = english.and(text.split_once('.')).map_or(0, |(_, digits)| digits.len());
            locale.has_three_decimals |= decimals == 3;
            locale.has_long_decimals |= decimals > 3;
        }
        locale
    }

    /// Parses a `value` cell. An empty one is `None`, and an ambiguous one is an error.
    pub(super) fn parse_value(&self, text: &str) -> Result<Option<f64>> {
        let fail = |problem: &str| {
            Err(Error::InvalidInput(format!(
                "the value \"{}\" {problem}",
                truncate_for_message(text)
            )))
        };
        let has_point = text.contains('.');
        match parse_english_and_german(text) {
            _ if text.is_empty() => Ok(None),
            [None, None] => fail("is not a number"),
            [None, Some(_)] if !text.contains(',') => {
                fail(&format!("has lost its decimal point in a spreadsheet; {ADVICE}"))
            }
            [Some(english), Some(german)] if english != german => {
                let is_german = self.has_semicolons || self.has_decimal_commas;
                if has_point && (!is_german || self.has_long_decimals) {
                    Ok(Some(english))
                } else if !has_point && is_german != self.has_decimal_points {
                    Ok(Some(if is_german { german } else { english }))
                } else {
                    fail(&format!("could be {english} or {german}; {ADVICE}"))
                }
            }
            [english, german] => Ok(english.or(german)),
        }
    }

    /// Rejects a whole number that is about a thousand times the fractions of its treatment, as
    /// when `0.344` was saved as `344`. Each observation comes with its line number.
    pub(super) fn reject_lost_decimal_points(&self, rows: &[(u64, &Observation)]) -> Result<()> {
        let values = || {
            rows.iter()
                .filter_map(|(line, observation)| Some((line, observation, observation.value?)))
        };
        let mut largest_fractions = BTreeMap::new();
        for (_, observation, value) in values().filter(|(.., value)| value.fract() != 0.0) {
            let largest =
                largest_fractions.entry((&observation.measure, observation.arm)).or_insert(0.0);
            *largest = value.abs().max(*largest);
        }
        let suspect = values().find(|(_, observation, value)| {
            let largest = largest_fractions.get(&(&observation.measure, observation.arm));
            let is_outlier = largest.is_some_and(|largest| value.abs() > 20.0 * largest);
            // A third decimal of 0 would not have been written.
            is_outlier && value.fract() == 0.0 && value % 10.0 != 0.0 && value.abs() > 10.0
        });
        match suspect.filter(|_| !self.has_three_decimals) {
            Some((line, _, value)) => Err(Error::InvalidInput(format!(
                "line {line}: the value {value} seems to be {} without its decimal point, as a spreadsheet in a German locale saves it; {ADVICE}",
                value / 1000.0
            ))),
            None => Ok(()),
        }
    }
}
