//! A tidy table, with one row for each observation, and its CSV and JSON forms.

use serde::ser::{Serialize, SerializeMap, Serializer};

/// One value in a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum TableValue<'a> {
    /// No value: an empty CSV field, or `null`.
    Blank,
    /// An integer.
    Integer(i64),
    /// A finite number with a fractional part.
    Real(f64),
    /// A name or a sentence.
    Text(&'a str),
}

macro_rules! impl_from_integer {
    ($($type:ty),+) => {$(
        impl From<$type> for TableValue<'_> {
            fn from(number: $type) -> Self {
                Self::Integer(number as i64)
            }
        }
    )+};
}
impl_from_integer!(u32, u64, i64, usize);

/// Rounds to six decimals, which hides floating-point noise. A value that is not finite, such as a
/// ratio with a denominator of 0, is blank.
impl From<f64> for TableValue<'_> {
    fn from(number: f64) -> Self {
        match (number * 1e6).round() / 1e6 {
            number if !number.is_finite() => Self::Blank,
            number if number.fract() == 0.0 => Self::Integer(number as i64),
            number => Self::Real(number),
        }
    }
}

impl<'a> From<&'a str> for TableValue<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<TableValue<'a>>> From<Option<T>> for TableValue<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

/// Prefixes `text` with `'` if a spreadsheet would evaluate it as a formula.
pub(crate) fn escape_formula(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// A table with one row for each observation. It serialises as a list of objects.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    /// The name of each column.
    pub columns: &'static [&'static str],
    /// Every value, in row-major order.
    pub(crate) values: Vec<TableValue<'a>>,
}

/// Appends a row to a [`Table`], converting each argument to a [`TableValue`].
macro_rules! push_row {
    ($table:expr, $($value:expr),+ $(,)?) => {
        $table.values.extend([$($crate::base::table::TableValue::from($value)),+])
    };
}
pub(crate) use push_row;

impl<'a> Table<'a> {
    /// A table with `columns` and no rows.
    pub(crate) fn new(columns: &'static [&'static str]) -> Self {
        Self { columns, values: Vec::new() }
    }

    /// Each row, with its values in the order of the columns.
    pub fn iter_rows(&self) -> impl Iterator<Item = &[TableValue<'a>]> {
        self.values.chunks(self.columns.len())
    }

    /// The table as CSV, with a header row.
    pub fn csv(&self) -> String {
        const INFALLIBLE: &str = "writing to memory cannot fail";
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns).expect(INFALLIBLE);
        for row in self.iter_rows() {
            let fields = row.iter().map(|value| match *value {
                TableValue::Blank => String::new(),
                TableValue::Integer(number) => number.to_string(),
                TableValue::Real(number) => number.to_string(),
                TableValue::Text(text) => escape_formula(text),
            });
            csv.write_record(fields).expect(INFALLIBLE);
        }
        String::from_utf8(csv.into_inner().expect(INFALLIBLE)).expect("every field is UTF-8")
    }
}

/// Serialises one row as an object whose keys are the column names.
struct RowSerializer<'a> {
    columns: &'static [&'static str],
    values: &'a [TableValue<'a>],
}

impl Serialize for RowSerializer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.columns.len()))?;
        self.columns
            .iter()
            .zip(self.values)
            .try_for_each(|(name, value)| object.serialize_entry(name, value))?;
        object.end()
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.iter_rows().map(|values| RowSerializer { columns: self.columns, values }),
        )
    }
}
