//! Tools for a script's author: the checker's report, a trial run, syntax highlighting and
//! completions.

use serde::Serialize;
use tsify::Tsify;

use super::dead_code::find_dead_code;
use super::instructions::Instruction;
use super::lexer::{LexedScript, Token, normalise_text};
use super::machine::Machine;
use super::opcodes::{Opcode, OpcodeKind};
use super::program::Program;
use super::variables::{Address, UNSUPPORTED_VARIABLES, VARIABLES, VARIABLES_BY_NAME, at};
use crate::base::error::Result;
use crate::base::limits::check_text_size;
use crate::base::random::RandomStream;
use crate::base::sorting::SortByIntegerKey;

/// The checker's report on a script.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ScriptCheck {
    /// The number of genes.
    pub genes: usize,
    /// The count in its header, or 0 if it has none.
    pub chloroplasts: i16,
    /// In the order of the text.
    pub warnings: Vec<Warning>,
    /// The number of words before `end`.
    pub words: usize,
    /// The Darwinbots features that it uses and Orgot ignores, one line for each topic.
    pub ignored: Vec<String>,
}

/// A likely mistake in a script.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Warning {
    /// The line number, from 1.
    pub line: u32,
    /// What is wrong.
    pub message: String,
}

/// Whether storing `shot` to `.shoot` orders a bite.
pub(crate) fn is_bite(shot: i16) -> bool {
    shot == -1 || shot == -6
}

/// One line for each group of Darwinbots features that the script uses and Orgot ignores.
fn list_ignored_features(lexed: &LexedScript, program: &Program) -> Vec<String> {
    let has_unsupported_shot = program.instructions.iter().any(|instruction| match instruction {
        Instruction::Set(at::SHOOT, shot) => shot.number != 0 && !is_bite(shot.number),
        _ => false,
    });
    let lines = UNSUPPORTED_VARIABLES.iter().enumerate().filter_map(|(index, (topic, _))| {
        let variables = lexed.unsupported_variables.iter().filter(|&(_, &group)| group == index);
        let names: Vec<_> = variables.map(|(name, _)| format!(".{name}")).collect();
        (!names.is_empty()).then(|| format!("{topic}: {}", names.join(", ")))
    });
    lines.chain(has_unsupported_shot.then(|| "Any .shoot but −1 and −6".into())).collect()
}

/// Compiles `text` and reports on it. Fails only if the script is past a size limit.
pub fn check_script(text: &str) -> Result<ScriptCheck> {
    let text = normalise_text(text)?;
    let mut lexed = LexedScript::lex(&text)?;
    lexed.warnings.extend(find_dead_code(&lexed.tokens));
    lexed.warnings.sort_ascending_by(|warning| warning.span.start as i64);
    let program = Program::compile(&lexed.tokens);
    let warnings = lexed
        .warnings
        .iter()
        .map(|warning| Warning { line: warning.line, message: warning.value.clone() });
    let words = lexed.tokens.iter().filter(|token| token.value != Token::Opcode(Opcode::End));
    Ok(ScriptCheck {
        genes: program.gene_spans.len(),
        chloroplasts: lexed.chloroplasts.unwrap_or(0),
        warnings: warnings.collect(),
        words: words.count(),
        ignored: list_ignored_features(&lexed, &program),
    })
}

/// Runs `text` once on zeroed memory. Returns the value of each cell that is not 0, by address.
pub fn evaluate_script(
    text: &str,
    seed: u32,
) -> Result<serde_json::Map<String, serde_json::Value>> {
    let program = Program::compile(&LexedScript::lex(&normalise_text(text)?)?.tokens);
    let mut machine = Machine::default();
    machine.run(&program, &mut RandomStream::new(seed, "script"));
    Ok(machine
        .memory
        .iter_nonzero()
        .map(|(address, value)| (address.to_string(), value.into()))
        .collect())
}

/// A range of a script's text for the editor to colour or underline.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Highlight {
    /// The start, in UTF-16 code units, as JavaScript counts.
    pub(super) from: usize,
    /// The exclusive end, in UTF-16 code units.
    pub(super) to: usize,
    /// The syntax class.
    #[tsify(
        type = "\"comment\" | \"number\" | \"variable\" | \"flow\" | \"test\" | \"store\" | \"operator\" | \"warning\""
    )]
    pub(super) kind: &'static str,
    /// The text of a warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

/// The highlights for `text`, sorted by start. Its lines must end in line feeds.
pub(crate) fn highlight_script(text: &str) -> Result<Vec<Highlight>> {
    check_text_size("script", text.len())?;
    let mut lexed = LexedScript::lex(text)?;
    lexed.warnings.extend(find_dead_code(&lexed.tokens));
    let classify_token = |token| match token {
        Token::Number(_) => "number",
        Token::Address(_) | Token::Read(_) => "variable",
        Token::Opcode(opcode) => match opcode.kind() {
            OpcodeKind::Flow => "flow",
            OpcodeKind::Comparison | OpcodeKind::Logic => "test",
            OpcodeKind::Store | OpcodeKind::UnaryStore => "store",
            _ => "operator",
        },
    };
    let tokens =
        lexed.tokens.into_iter().map(|token| (token.span, classify_token(token.value), None));
    let comments = lexed.comments.into_iter().map(|span| (span, "comment", None));
    let warnings =
        lexed.warnings.into_iter().map(|warning| (warning.span, "warning", Some(warning.value)));
    let mut byte_spans: Vec<_> = tokens.chain(comments).chain(warnings).collect();
    byte_spans.sort_ascending_by(|(span, ..)| span.start as i64);
    // The start of the previous span, in bytes and in UTF-16 code units.
    let (mut byte_offset, mut from) = (0, 0);
    let count_utf16_units = |text: &str| text.encode_utf16().count();
    let to_highlight = |(span, kind, message): (std::ops::Range<usize>, _, _)| {
        from += count_utf16_units(&text[byte_offset..span.start]);
        byte_offset = span.start;
        Highlight { from, to: from + count_utf16_units(&text[span]), kind, message }
    };
    Ok(byte_spans.into_iter().map(to_highlight).collect())
}

/// A word that the editor can suggest.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Completion {
    /// The word as it is written in a script.
    pub(super) name: String,
    /// A short description.
    pub(super) meaning: String,
}

/// The names that `text` defines, then the supported variables, then the opcodes.
pub(crate) fn list_completions(text: &str) -> Vec<Completion> {
    let definitions = LexedScript::lex(text).map(|lexed| lexed.definitions).unwrap_or_default();
    let defined = definitions
        .iter()
        .map(|(name, number)| (format!(".{name}"), format!("your name for {number}")));
    let variables = VARIABLES.iter().flat_map(|variable| {
        let names =
            variable.iter_names().filter(|(name, _)| !definitions.contains_key(name.as_str()));
        names.map(|(name, _)| (format!(".{name}"), variable.meaning.into()))
    });
    let opcodes = Opcode::ALL.iter().map(|opcode| (opcode.name().into(), opcode.meaning().into()));
    defined
        .chain(variables)
        .chain(opcodes)
        .map(|(name, meaning)| Completion { name, meaning })
        .collect()
}

impl LexedScript<'_> {
    /// Names `address` as the script's author would: by the script's `def`, or else by a variable's
    /// name, or else as `cell 50`.
    pub(crate) fn format_address(&self, address: Address) -> String {
        let definition = self.definitions.iter().find(|&(_, &value)| value == i32::from(address));
        let find_primary_name = || {
            let variable = VARIABLES.iter().find(|variable| variable.address == address)?;
            (variable.count == 1).then_some(variable.name)
        };
        let find_any_name = || {
            let (name, _) = VARIABLES_BY_NAME.iter().find(|(_, entry)| entry.address == address)?;
            Some(name.as_str())
        };
        let name =
            definition.map(|(&name, _)| name).or_else(find_primary_name).or_else(find_any_name);
        name.map_or(format!("cell {address}"), |name| format!(".{name}"))
    }
}
