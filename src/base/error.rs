//! The crate's error type.

use std::fmt;

/// Why an operation failed. `Display` gives a message for users that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value is missing, malformed or out of range.
    InvalidInput(String),
    /// `name` is not among the `known` names of its `kind`, such as "species" or "view".
    UnknownName {
        /// What was looked up.
        kind: String,
        /// The name that was given.
        name: String,
        /// The valid names.
        known: Vec<String>,
    },
    /// The input is past a documented limit.
    LimitExceeded(String),
    /// A file or link is of another type than the operation takes.
    WrongFileType(String),
    /// Stored data fails its checksum or its validation.
    Damaged {
        /// "save", "link" or "journal".
        subject: &'static str,
        /// What is wrong with the data.
        detail: String,
    },
    /// The data was written by a later release.
    NewerFormat(String),
    /// A command was rejected because it would change nothing. Holds the reason.
    NoEffect(String),
    /// A valid operation does not fit the current state, such as an edit to a dead orgot.
    NotApplicable(String),
    /// Reading, writing or drawing failed.
    Io(String),
    /// Another error, with the file or field in which it occurred.
    Context {
        /// For example `commands[2]`.
        location: String,
        /// The underlying error.
        cause: Box<Self>,
    },
}

/// A result whose error defaults to [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An [`Error::InvalidInput`] with `message`.
    pub fn invalid_input(message: impl fmt::Display) -> Self {
        Self::InvalidInput(message.to_string())
    }

    /// An [`Error::Io`] with `message`.
    pub fn io(message: impl fmt::Display) -> Self {
        Self::Io(message.to_string())
    }

    /// An [`Error::UnknownName`].
    pub fn unknown_name<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let known = known.map(String::from).collect();
        Self::UnknownName { kind: kind.into(), name: name.into(), known }
    }

    /// Prefixes the message with `location`, as in `commands[2]: …`.
    pub fn with_context(self, location: impl fmt::Display) -> Self {
        Self::Context { location: location.to_string(), cause: Box::new(self) }
    }

    /// The error without any [`Error::Context`] around it.
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::Context { cause, .. } => cause.root_cause(),
            _ => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidInput(message)
            | Self::LimitExceeded(message)
            | Self::WrongFileType(message)
            | Self::NewerFormat(message)
            | Self::NotApplicable(message)
            | Self::Io(message) => formatter.write_str(message),
            Self::UnknownName { kind, name, known } => {
                let (name, known) = (truncate_for_message(name), known.join(", "));
                write!(formatter, "unknown {kind} \"{name}\"; choose from: {known}")
            }
            Self::Damaged { subject, detail } => {
                write!(formatter, "the {subject} is damaged: {detail}")
            }
            Self::NoEffect(reason) => write!(formatter, "nothing changed: {reason}"),
            Self::Context { location, cause } => write!(formatter, "{location}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// The most characters of a user's value that a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

/// Formats `value`, cut to [`MAX_QUOTED_CHARS`] characters and an ellipsis if it is longer.
pub(crate) fn truncate_for_message(value: impl fmt::Display) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Returns an [`Error`] unless the condition holds. The variant is `InvalidInput` unless one is
/// named: `require!(count <= MAX, LimitExceeded: "{count} is past the limit")`.
macro_rules! require {
    ($condition:expr, $variant:ident: $($message:tt)+) => {{
        let is_met: bool = $condition;
        if !is_met {
            return Err($crate::base::error::Error::$variant(format!($($message)+)));
        }
    }};
    ($condition:expr, $($message:tt)+) => {
        $crate::base::error::require!($condition, InvalidInput: $($message)+)
    };
}
pub(crate) use require;
