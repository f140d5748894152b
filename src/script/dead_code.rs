//! Warnings for the tokens that [`super::program::Program::compile`] omits.

use super::lexer::{Spanned, Token};
use super::opcodes::{Opcode, OpcodeKind};

/// Returns a warning for each store outside a body, and for each `cond` that has no body.
pub(super) fn find_dead_code(tokens: &[Spanned<Token>]) -> Vec<Spanned<String>> {
    let mut warnings = Vec::new();
    let mut add_warning = |token: &Spanned<Token>, message: String| {
        warnings.push(Spanned { value: message, line: token.line, span: token.span.clone() });
    };
    let opcodes = tokens.iter().filter_map(|token| match token.value {
        Token::Opcode(opcode) => Some((opcode, token)),
        _ => None,
    });
    let mut section = Opcode::Stop;
    for (opcode, token) in opcodes.clone() {
        let name = opcode.name();
        match section {
            _ if opcode.kind() == OpcodeKind::Flow => section = opcode,
            _ if !opcode.is_store() => {}
            Opcode::Start | Opcode::Else => {}
            Opcode::Cond => add_warning(
                token,
                format!("\"{name}\" among conditions never runs; put it after start"),
            ),
            _ => add_warning(
                token,
                format!("\"{name}\" outside a gene never runs; put it between start and stop"),
            ),
        }
    }
    let mut flow_opcodes =
        opcodes.filter(|(opcode, _)| opcode.kind() == OpcodeKind::Flow).peekable();
    while let Some((opcode, token)) = flow_opcodes.next() {
        if opcode == Opcode::Cond
            && !matches!(flow_opcodes.peek(), Some((Opcode::Start | Opcode::Else, _)))
        {
            add_warning(token, "\"cond\" has no start or else, so its gene does nothing".into());
        }
    }
    warnings
}
