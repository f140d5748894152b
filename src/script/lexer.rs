//! Splits a script's text into tokens. The language has no syntax errors: an unknown word becomes a
//! number, with a warning.

use std::collections::BTreeMap;
use std::ops::Range;

use super::arithmetic::{MAX_STORED_VALUE, clamp_to_stack_range};
use super::opcodes::Opcode;
use super::variables::VARIABLES_BY_NAME;
use crate::base::error::{Result, require, truncate_for_message};
use crate::base::limits::{MAX_SCRIPT_WORDS, check_text_size};

/// One word of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// A literal, or the leading digits of an unknown word.
    Number(i32),
    /// `.name`, which pushes the variable's address.
    Address(i32),
    /// `*.name` or `*50`, which pushes the value at that address.
    Read(i32),
    /// A keyword or operator.
    Opcode(Opcode),
}

/// A value with its location in the text.
#[derive(Clone, Debug)]
pub(crate) struct Spanned<T> {
    pub(crate) value: T,
    /// The line number, from 1.
    pub(crate) line: u32,
    /// In bytes.
    pub(super) span: Range<usize>,
}

/// The result of lexing a script.
#[derive(Default)]
pub(crate) struct LexedScript<'a> {
    /// Up to and including the first `end`.
    pub(crate) tokens: Vec<Spanned<Token>>,
    /// The count in the first header line, if there is one.
    pub(super) chloroplasts: Option<i16>,
    pub(super) warnings: Vec<Spanned<String>>,
    /// The byte range of each comment.
    pub(super) comments: Vec<Range<usize>>,
    /// The value of each name that a `def` defines.
    pub(crate) definitions: BTreeMap<&'a str, i32>,
    /// The variables used that have no effect in Orgot, each with its row of
    /// [`super::variables::UNSUPPORTED_VARIABLES`].
    pub(super) unsupported_variables: BTreeMap<&'static str, usize>,
    /// The byte range of each use of [`LIGHT_ALIAS`], unless the script defines that name.
    pub(crate) light_aliases: Vec<Range<usize>>,
}

/// Darwinbots' synonym for `.light`. It is an unknown word here, because stored scripts that use it
/// must run as they did. Importing a bot file as a species replaces it.
const LIGHT_ALIAS: &str = ".availability";

/// Checks the size of `text`, removes a byte order mark, and converts line endings to line feeds.
pub(crate) fn normalise_text(text: &str) -> Result<String> {
    check_text_size("script", text.len())?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text after `'#chlr:`, if `line` is a header line.
pub(super) fn find_header_value(line: &str) -> Option<&str> {
    const HEADER_PREFIX: &str = "'#chlr:";
    let (prefix, value) = line.trim_start().split_at_checked(HEADER_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(HEADER_PREFIX).then(|| value.trim())
}

/// The number that `word` starts with, or 0, and whether that number is the whole word.
fn parse_leading_number(word: &str) -> (i32, bool) {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let digits = unsigned.bytes().take_while(u8::is_ascii_digit);
    let magnitude = digits.clone().fold(0, |total, digit| {
        clamp_to_stack_range(10 * i64::from(total) + i64::from(digit - b'0'))
    });
    let is_all_digits = !unsigned.is_empty() && digits.count() == unsigned.len();
    (if word.starts_with('-') { -magnitude } else { magnitude }, is_all_digits)
}

impl<'a> LexedScript<'a> {
    /// Lexes `text`, whose lines must end in line feeds; see [`normalise_text`].
    pub(crate) fn lex(text: &'a str) -> Result<Self> {
        let mut lexed = Self::default();
        // A `def` applies to the whole script, so words are resolved only after every line is read.
        let mut pending_words = Vec::new();
        for (line_number, line) in (1..).zip(text.split('\n')) {
            let with_span = |value: &'a str| {
                let start = value.as_ptr().addr() - text.as_ptr().addr();
                Spanned { value, line: line_number, span: start..start + value.len() }
            };
            let code = if line.trim_start().starts_with('/') { "" } else { line };
            let (code, comment) = line.split_at(code.find('\'').unwrap_or(code.len()));
            lexed.comments.extend((!comment.is_empty()).then(|| with_span(comment).span));
            if let Some(value) = find_header_value(line) {
                lexed.parse_header(value, with_span(line));
            }
            let is_separator = |character: char| {
                character.is_whitespace() || character.is_control() || character == '\u{feff}'
            };
            let mut words = code.split(is_separator).filter(|word| !word.is_empty());
            while let Some(word) = words.next() {
                if word.eq_ignore_ascii_case("def") {
                    lexed.add_definition(with_span(word), words.next(), words.next());
                } else {
                    pending_words.push(with_span(word));
                }
            }
        }
        let end_index =
            pending_words.iter().position(|word| word.value.eq_ignore_ascii_case("end"));
        let word_count = end_index.unwrap_or(pending_words.len());
        require!(
            word_count <= MAX_SCRIPT_WORDS,
            LimitExceeded: "the script has {word_count} words, which is past the limit of {MAX_SCRIPT_WORDS}"
        );
        for word in pending_words.into_iter().take(word_count + 1) {
            let token = lexed.parse_token(&word);
            lexed.tokens.push(Spanned { value: token, line: word.line, span: word.span });
        }
        Ok(lexed)
    }

    fn add_warning(&mut self, word: &Spanned<&str>, message: String) {
        self.warnings.push(Spanned { value: message, line: word.line, span: word.span.clone() });
    }

    fn parse_header(&mut self, value: &str, line: Spanned<&str>) {
        let (count, _) = parse_leading_number(value);
        let clamped_count = count.clamp(0, MAX_STORED_VALUE);
        let first_word = value.split([' ', '\t', '\'']).next().unwrap_or("");
        let (_, is_number) = parse_leading_number(first_word);
        if self.chloroplasts.is_some() {
            return self.add_warning(&line, "only the first '#chlr: line counts".into());
        } else if !is_number || clamped_count != count {
            let range_message =
                format!("chloroplasts are a whole number from 0 to {MAX_STORED_VALUE}");
            self.add_warning(
                &line,
                format!(
                    "{range_message}, so \"{}\" counts as {clamped_count}",
                    truncate_for_message(value)
                ),
            );
        }
        self.chloroplasts = Some(clamped_count as i16);
    }

    fn add_definition(
        &mut self,
        keyword: Spanned<&str>,
        name: Option<&'a str>,
        number: Option<&str>,
    ) {
        let (value, is_number) = parse_leading_number(number.unwrap_or(""));
        if !is_number {
            self.add_warning(
                &keyword,
                "def takes a name and a number, as in \"def count 50\"".into(),
            );
        }
        self.definitions.extend(name.map(|name| (name.trim_start_matches('.'), value)));
    }

    /// The value of `.name`. A `def` is case-sensitive and takes priority over a built-in variable.
    fn resolve_and_track_variable(&mut self, name: &str) -> Option<i32> {
        self.definitions.get(name).copied().or_else(|| {
            let (name, entry) = VARIABLES_BY_NAME.get_key_value(&name.to_ascii_lowercase())?;
            self.unsupported_variables
                .extend(entry.unsupported_group.map(|group| (name.as_str(), group)));
            Some(entry.address.into())
        })
    }

    fn parse_token(&mut self, word: &Spanned<&str>) -> Token {
        if let Some(opcode) = Opcode::from_lowercase_name(&word.value.to_ascii_lowercase()) {
            return Token::Opcode(opcode);
        }
        let operand_text = word.value.strip_prefix('*').unwrap_or(word.value);
        let address =
            operand_text.strip_prefix('.').and_then(|name| self.resolve_and_track_variable(name));
        let (number, is_known) =
            address.map_or(parse_leading_number(operand_text), |address| (address, true));
        let is_read = operand_text.len() < word.value.len();
        if !is_known {
            let (text, star) = (truncate_for_message(word.value), if is_read { "*" } else { "" });
            let mut message = format!("unknown word \"{text}\"; it counts as {star}{number}");
            if operand_text.eq_ignore_ascii_case(LIGHT_ALIAS) {
                message += "; write .light, as a species made from this file does";
                self.light_aliases.push(word.span.end - operand_text.len()..word.span.end);
            }
            self.add_warning(word, message);
        }
        match address {
            _ if is_read => Token::Read(number),
            Some(address) => Token::Address(address),
            None => Token::Number(number),
        }
    }
}
