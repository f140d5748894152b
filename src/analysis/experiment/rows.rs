//! An experiment's observations, and the tidy CSV that they are written as.

use serde::{Deserialize, Serialize};

use super::checksum::create_check_cell;
use super::series::Take;
use crate::base::table::escape_formula;

/// The columns that define an observation, which its `check` cell covers.
pub(super) const DATA_COLUMNS: [&str; 14] = [
    "experiment",
    "protocol",
    "arm",
    "treatment",
    "factor_1",
    "level_1",
    "factor_2",
    "level_2",
    "seed",
    "measure",
    "value",
    "note",
    "take",
    "censored_at",
];
pub(super) const CHECK_COLUMN: &str = "check";
/// A whole number has no decimal separator, so a spreadsheet can chart it in any locale.
const CHART_COLUMN: &str = "value_x1000";

/// Indices into [`DATA_COLUMNS`].
pub(super) mod column {
    const EXPERIMENT: usize = 0;
    pub(crate) const PROTOCOL: usize = 1;
    pub(crate) const ARM: usize = 2;
    const TREATMENT: usize = 3;
    const FACTOR_1: usize = 4;
    const LEVEL_1: usize = 5;
    const FACTOR_2: usize = 6;
    const LEVEL_2: usize = 7;
    pub(crate) const LEVELS: [usize; 2] = [LEVEL_1, LEVEL_2];
    pub(crate) const SEED: usize = 8;
    pub(crate) const MEASURE: usize = 9;
    pub(crate) const VALUE: usize = crate::base::file_type::results_header::VALUE_COLUMN_INDEX;
    pub(crate) const NOTE: usize = 11;
    pub(crate) const CENSORED_AT: usize = 13;
    /// The columns that hold names and sentences.
    pub(crate) const TEXT: [usize; 8] =
        [EXPERIMENT, TREATMENT, FACTOR_1, LEVEL_1, FACTOR_2, LEVEL_2, MEASURE, NOTE];
}

pub(super) type RowCells = [String; DATA_COLUMNS.len()];

/// One measure of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// The experiment's name.
    pub experiment: String,
    /// The protocol's id. Only observations with the same id can be pooled.
    pub protocol: String,
    /// The treatment's index. The control is 0.
    pub arm: u32,
    /// The treatment's label.
    pub treatment: String,
    /// For each of two factors, its title and its level's label. Both are empty if there is no
    /// factor.
    pub levels: [[String; 2]; 2],
    /// The run's seed.
    pub seed: u32,
    /// The measure's name.
    pub measure: String,
    /// The measure's index in its experiment. Rows of format 1 have neither this nor `take`.
    pub measure_index: Option<usize>,
    /// How the measure was reduced to one value.
    pub take: Option<Take>,
    /// The measure's value, if it has one.
    pub value: Option<f64>,
    /// The last sampled tick, if a threshold was never crossed.
    pub censored_at: Option<u32>,
    /// Why there is no value; or else what was unusual about the run.
    pub note: String,
}

/// Avoids exactly three decimals, which a German locale reads as a group of thousands.
fn format_locale_safe_value(value: f64) -> String {
    let text = value.to_string();
    let has_three_decimals = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    if has_three_decimals { text + "0" } else { text }
}

impl Observation {
    fn to_cells(&self) -> RowCells {
        let [[factor_1, level_1], [factor_2, level_2]] = self.levels.clone();
        [
            self.experiment.clone(),
            self.protocol.clone(),
            self.arm.to_string(),
            self.treatment.clone(),
            factor_1,
            level_1,
            factor_2,
            level_2,
            self.seed.to_string(),
            self.measure.clone(),
            self.value.map(format_locale_safe_value).unwrap_or_default(),
            self.note.clone(),
            self.take.map_or("", Take::name).into(),
            self.censored_at.map(|tick| tick.to_string()).unwrap_or_default(),
        ]
    }
}

/// Formats `observations` as a results file, with a header row.
pub(crate) fn format_results_csv<'a>(
    observations: impl Iterator<Item = &'a Observation>,
) -> String {
    const INFALLIBLE: &str = "writing to memory cannot fail";
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(DATA_COLUMNS.iter().chain(&[CHART_COLUMN, CHECK_COLUMN])).expect(INFALLIBLE);
    for observation in observations {
        let cells = observation.to_cells();
        let check = create_check_cell(&cells, observation.measure_index);
        let thousandths = observation.value.map(|value| ((value * 1e3).round() + 0.0).to_string());
        // A negative number is not a formula, and must stay a number.
        let escaped = cells.map(|cell| match cell.parse::<f64>() {
            Ok(number) if number.is_finite() && cell.starts_with('-') => cell,
            _ => escape_formula(&cell),
        });
        let record = escaped.into_iter().chain([thousandths.unwrap_or_default(), check]);
        csv.write_record(record).expect(INFALLIBLE);
    }
    String::from_utf8(csv.into_inner().expect(INFALLIBLE)).expect("every cell is UTF-8")
}
