//! The types of the gene and setting tables, and the validation of users' values against them.

use serde::Serialize;
use serde_json::{Map, Value};
use tsify::Tsify;

use super::error::{Error, Result, require, truncate_for_message};
use super::names::is_same_name;

/// Values by gene or setting name, as users write them.
pub(crate) type ParameterValues = Map<String, Value>;

/// The type and range of a gene or a setting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ParameterKind {
    /// A number from 0 to 1.
    #[serde(rename = "share")]
    Fraction,
    /// An integer from `min` to `max`, inclusive.
    #[serde(rename = "whole")]
    Integer { min: i32, max: i32 },
    /// A number from `min` to `max`, inclusive.
    Real { min: f64, max: f64 },
    /// True or false, stored as 1 or 0.
    #[serde(rename = "switch")]
    Boolean,
    /// One of `options`, stored as its index.
    Choice { options: &'static [&'static str] },
    /// A species to prefer (a positive id) or to avoid (a negative id), or 0 to ignore.
    Slot,
}

/// How a gene changes from parent to child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MutationKind {
    /// A step of a few hundredths of the range.
    Step,
    /// As `Step`, but some steps are about a third of the range.
    WideStep,
    /// A step in proportion to the value, so that 0 stays 0.
    Scale,
    /// A rare jump to another option.
    Jump,
    /// Two alleles, one from each parent. The value counts the second option's alleles.
    Mendelian,
    /// The value is inherited unchanged. All settings have this kind.
    Never,
}

/// The declaration of one gene or setting.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub(crate) struct ParameterSpec {
    /// The key that users write in JSON.
    pub(crate) name: &'static str,
    /// The name that the page shows.
    pub(crate) label: &'static str,
    /// The heading that it is listed under.
    pub(crate) group: &'static str,
    /// Its type and range.
    pub(crate) kind: ParameterKind,
    /// The value if none is given.
    #[serde(skip)]
    pub(crate) default: f64,
    /// How it is inherited.
    #[serde(skip)]
    pub(crate) mutation: MutationKind,
    /// A sentence about its effect.
    pub(crate) meaning: &'static str,
    /// A sentence about its cost, or empty.
    pub(crate) cost: &'static str,
}

pub(crate) const fn integer_range(min: i32, max: i32) -> ParameterKind {
    ParameterKind::Integer { min, max }
}

pub(crate) const fn real_range(min: f64, max: f64) -> ParameterKind {
    ParameterKind::Real { min, max }
}

pub(crate) const fn choice_of(options: &'static [&'static str]) -> ParameterKind {
    ParameterKind::Choice { options }
}

impl ParameterKind {
    /// The minimum and maximum, as [`ParameterSpec::parse_value`] represents values.
    pub(crate) fn range(self) -> (f64, f64) {
        match self {
            Self::Fraction | Self::Boolean => (0.0, 1.0),
            Self::Integer { min, max } => (min.into(), max.into()),
            Self::Real { min, max } => (min, max),
            Self::Choice { options } => (0.0, options.len() as f64 - 1.0),
            Self::Slot => (-f64::from(i16::MAX), i16::MAX.into()),
        }
    }

    /// Whether the values are quantities that can be averaged, and not categories.
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Fraction | Self::Integer { .. } | Self::Real { .. })
    }

    /// The names of the categories. Empty for a numeric kind.
    pub(crate) fn options(self) -> &'static [&'static str] {
        match self {
            Self::Boolean => &["no", "yes"],
            Self::Choice { options } => options,
            Self::Slot => &["avoid", "ignore", "prefer"],
            _ => &[],
        }
    }

    /// The index in [`Self::options`] of the stored value `gene`.
    #[inline]
    pub(crate) fn to_option_index(self, gene: i16) -> usize {
        (if matches!(self, Self::Slot) { gene.signum() + 1 } else { gene }) as usize
    }

    /// A phrase that completes "must be …".
    pub(crate) fn describe_valid_values(self) -> String {
        let (min, max) = self.range();
        match self {
            Self::Fraction | Self::Real { .. } => format!("a number from {min} to {max}"),
            Self::Integer { .. } => format!("a whole number from {min} to {max}"),
            Self::Boolean => "true or false".into(),
            Self::Choice { options } => format!("one of \"{}\"", options.join("\", \"")),
            Self::Slot => r#""ignore", {"prefer": SPECIES} or {"avoid": SPECIES}"#.into(),
        }
    }
}

impl ParameterSpec {
    /// The error that says that `value` is invalid for this parameter.
    pub(crate) fn create_value_error(&self, value: &Value) -> Error {
        Error::InvalidInput(format!(
            "{} must be {}, not {}",
            self.name,
            self.kind.describe_valid_values(),
            truncate_for_message(value)
        ))
    }

    /// Validates a user's `value` and converts it to a number. A choice gives its index. A slot is
    /// always an error, because it needs the world's species.
    pub(crate) fn parse_value(&self, value: &Value) -> Result<f64> {
        let number = match self.kind {
            ParameterKind::Fraction | ParameterKind::Real { .. } => value.as_f64(),
            ParameterKind::Integer { .. } => value.as_f64().filter(|number| number.fract() == 0.0),
            ParameterKind::Boolean => value.as_bool().map(f64::from),
            ParameterKind::Choice { options } => value
                .as_str()
                .and_then(|text| options.iter().position(|option| is_same_name(option, text)))
                .map(|position| position as f64),
            ParameterKind::Slot => None,
        };
        let (min, max) = self.kind.range();
        number
            .filter(|number| (min..=max).contains(number))
            .ok_or_else(|| self.create_value_error(value))
    }

    /// Reverses [`Self::parse_value`].
    pub(crate) fn number_to_json(&self, number: f64) -> Value {
        match self.kind {
            ParameterKind::Fraction | ParameterKind::Real { .. } => number.into(),
            ParameterKind::Integer { .. } => (number as i64).into(),
            ParameterKind::Boolean => (number != 0.0).into(),
            ParameterKind::Choice { options } => options[number as usize].into(),
            ParameterKind::Slot => "ignore".into(),
        }
    }
}

/// Pairs each of `values` with the index of its parameter in `table`. Fails on an unknown or
/// repeated name. Errors call a parameter `noun`.
pub(crate) fn resolve_parameter_indices<'a>(
    table: &[ParameterSpec],
    noun: &str,
    values: &'a ParameterValues,
) -> Result<Vec<(usize, &'a Value)>> {
    let mut resolved: Vec<(usize, &Value)> = Vec::new();
    for (name, value) in values {
        let index = table.iter().position(|spec| is_same_name(spec.name, name));
        let index = index
            .ok_or_else(|| Error::unknown_name(noun, name, table.iter().map(|spec| spec.name)))?;
        require!(
            resolved.iter().all(|&(seen_index, _)| seen_index != index),
            "{} is given twice",
            table[index].name
        );
        resolved.push((index, value));
    }
    Ok(resolved)
}

/// Declares an enum of parameters and the table of their specifications, in the same order. A row
/// is `Variant "name" "Label": kind, default[, MutationKind]; "meaning" ["cost"],`.
macro_rules! parameter_table {
    ($(#[$meta:meta])* $enum:ident, $table:ident: $($group:literal {
        $($variant:ident $name:literal $label:literal: $kind:expr, $default:expr $(, $mutation:ident)?;
            $meaning:literal $($cost:literal)?,)+
    })+) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the table documents each variant")]
        pub enum $enum { $($($variant,)+)+ }

        /// The specification of each parameter, in the order of the enum's variants.
        pub const $table: [$crate::base::parameters::ParameterSpec; [$($($name,)+)+].len()] = [
            $($($crate::base::parameters::ParameterSpec {
                name: $name,
                label: $label,
                group: $group,
                kind: $kind,
                default: $default as f64,
                mutation: [$($crate::base::parameters::MutationKind::$mutation,)? $crate::base::parameters::MutationKind::Never][0],
                meaning: $meaning,
                cost: concat!("" $(, $cost)?),
            },)+)+
        ];

        impl From<$enum> for usize {
            fn from(key: $enum) -> usize {
                key as usize
            }
        }
    };
}
pub(crate) use parameter_table;
