//! DNA scripts in the Darwinbots language. [`lexer`] turns text into tokens, [`program`] compiles
//! them into instructions, and [`machine`] runs those on a [`memory`] of 1,000 cells. The caller
//! writes the sensors before a run and reads the actuators after it; this module knows nothing of
//! planets.

pub mod arithmetic;
pub mod check;
pub mod dead_code;
pub mod instructions;
pub mod lexer;
pub mod machine;
pub mod memory;
pub mod mutation;
pub mod opcodes;
pub mod program;
mod stacks;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod variables;

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use self::lexer::{LexedScript, find_header_value, normalise_text};
use self::program::Program;
use crate::base::error::Result;

/// A script's text and its compiled program. The chloroplast count in a header belongs to the
/// individual, so it is not part of this.
#[derive(Debug)]
pub(crate) struct Script {
    /// With normalised line endings, and without the header.
    text: String,
    /// A hash of the text, which identifies the script.
    pub(crate) digest: u128,
    /// The compiled text.
    pub(crate) program: Program,
}

impl Script {
    /// Compiles `text`. Returns the script, or `None` if the text is blank, and the chloroplast
    /// count in its header, if it has one. Fails only if the script is past a size limit.
    pub(crate) fn parse(text: &str) -> Result<(Option<Arc<Self>>, Option<i16>)> {
        let text = normalise_text(text)?;
        let lexed = LexedScript::lex(&text)?;
        let (program, body) = (Program::compile(&lexed.tokens), strip_header(&text));
        let digest = xxh3_128(body.as_bytes());
        let script = (!body.trim().is_empty()).then_some(Self { text: body, digest, program });
        Ok((script.map(Arc::new), lexed.chloroplasts))
    }

    /// The source text, without the header.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

fn strip_header(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| find_header_value(line).is_none()).collect()
}

/// `text` as it is shown and exported: with one header line, which sets `chloroplasts`.
pub(crate) fn prepend_header(text: &str, chloroplasts: i16) -> String {
    format!("'#chlr: {chloroplasts}\n{}", strip_header(text))
}
