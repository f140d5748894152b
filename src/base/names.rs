//! Names as users type them: validation, matching, and enums that are written by name.

use super::error::{Result, require, truncate_for_message};
use super::limits::MAX_NAME_CHARS;

/// Compares two names, ignoring case and outer whitespace, and treating `_`, `-` and any whitespace
/// character as equal.
pub(crate) fn is_same_name(first: &str, second: &str) -> bool {
    normalise_name(first).eq(normalise_name(second))
}

/// A key that is equal for two names exactly when [`is_same_name`] is true of them.
pub(crate) fn to_name_key(name: &str) -> String {
    normalise_name(name).collect()
}

fn normalise_name(name: &str) -> impl Iterator<Item = char> {
    let letters = name.trim().chars().flat_map(char::to_lowercase);
    letters.map(|letter| if letter == '-' || letter.is_whitespace() { '_' } else { letter })
}

/// Declares an enum with `ALL`, `NAMES`, `name()` and `parse()` that serialises as its name.
/// `$noun` is what the error for an unknown name calls a variant.
macro_rules! named_enum {
    ($(#[$meta:meta])* $enum:ident as $noun:literal {
        $($(#[$doc:meta])* $variant:ident = $name:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, tsify::Tsify)]
        #[allow(missing_docs, reason = "a variant is documented by its name")]
        pub enum $enum {
            $($(#[$doc])* #[serde(rename = $name)] $variant),+
        }

        impl $enum {
            /// Every variant, in declaration order.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];
            /// The name of each variant, in declaration order.
            pub const NAMES: [&str; Self::ALL.len()] = [$($name),+];

            /// The name that users write.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The variant called `name`, ignoring case and the choice of separator.
            pub fn parse(name: &str) -> $crate::base::error::Result<Self> {
                let found = Self::ALL.into_iter().find(|variant| $crate::base::names::is_same_name(variant.name(), name));
                found.ok_or_else(|| $crate::base::error::Error::unknown_name($noun, name, Self::NAMES.into_iter()))
            }
        }

        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named_enum;

/// Fails unless `name` is one line of 1 to [`MAX_NAME_CHARS`] characters.
pub(crate) fn validate_name(name: &str) -> Result<()> {
    let length = name.trim().chars().count();
    require!(
        (1..=MAX_NAME_CHARS).contains(&length) && !name.contains(char::is_control),
        "a name must be one line of 1 to {MAX_NAME_CHARS} characters, not {:?}",
        truncate_for_message(name)
    );
    Ok(())
}
