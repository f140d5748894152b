//! Mutates scripts. A mutation edits the text, so a mutant keeps its author's names and layout, and
//! exporting it needs no decompiler.

use std::ops::Range;
use std::sync::Arc;

use super::Script;
use super::arithmetic::clamp_to_stack_range;
use super::lexer::{LexedScript, Spanned, Token};
use super::opcodes::{Opcode, OpcodeKind};
use super::variables::VARIABLES;
use crate::base::random::RandomStream;

fn draw_variable_name(random: &mut RandomStream) -> String {
    let variable = &VARIABLES[random.next_below(VARIABLES.len() as u32) as usize];
    let name = variable.iter_names().nth(random.next_below(variable.count.into()) as usize);
    let (name, _) = name.expect("the index is below variable.count");
    name
}

fn draw_opcode_name(
    random: &mut RandomStream,
    is_allowed_kind: impl Fn(OpcodeKind) -> bool,
) -> String {
    let opcodes = Opcode::ALL
        .iter()
        .filter(|&&opcode| is_allowed_kind(opcode.kind()) && opcode != Opcode::End);
    random.choose(&opcodes.collect::<Vec<_>>()).expect("every kind has an opcode").name().into()
}

/// Draws a word of the same kind as `token`. A number moves by about 15%, and by at least 1.
fn draw_similar_word(token: Token, random: &mut RandomStream) -> String {
    match token {
        Token::Number(number) => {
            let step = (random.approx_normal() * (1.0 + 0.15 * f64::from(number.abs()))) as i64;
            let min_step = if random.next_bool() { 1 } else { -1 };
            clamp_to_stack_range(i64::from(number) + if step == 0 { min_step } else { step })
                .to_string()
        }
        Token::Address(_) => format!(".{}", draw_variable_name(random)),
        Token::Read(_) => format!("*.{}", draw_variable_name(random)),
        Token::Opcode(opcode) => draw_opcode_name(random, |kind| kind == opcode.kind()),
    }
}

/// Draws any word except a flow word.
fn draw_non_flow_word(random: &mut RandomStream) -> String {
    let templates =
        [Token::Number(random.next_below(100) as i32), Token::Address(0), Token::Read(0)];
    match templates.get(random.next_below(5) as usize) {
        Some(&token) => draw_similar_word(token, random),
        None => draw_opcode_name(random, |kind| kind != OpcodeKind::Flow),
    }
}

impl Script {
    /// Draws one mutation, as a byte range of the text and its replacement.
    fn draw_edit(
        &self,
        tokens: &[Spanned<Token>],
        random: &mut RandomStream,
    ) -> Option<(Range<usize>, String)> {
        let [first, last] = random.choose(&self.program.gene_spans)?.map(usize::from);
        let gene = &tokens[first..=last];
        let gene_span = tokens[first].span.start..tokens[last].span.end;
        let token = &gene[random.next_below(gene.len() as u32) as usize];
        let number_tokens: Vec<_> =
            gene.iter().filter(|token| matches!(token.value, Token::Number(_))).collect();
        Some(match random.next_below(20) {
            // Duplicate the gene.
            0 => (gene_span.start..gene_span.start, format!("{}\n", &self.text[gene_span])),
            // Delete the gene.
            1 => (gene_span, String::new()),
            // Insert a word.
            2 | 3 => (token.span.end..token.span.end, format!(" {}", draw_non_flow_word(random))),
            // Delete a word.
            4 | 5 => (token.span.clone(), String::new()),
            // Replace a word.
            6..=9 => (token.span.clone(), draw_similar_word(token.value, random)),
            // Change a number, or replace any word if the gene has no number.
            _ => {
                let token = random.choose(&number_tokens).unwrap_or(token);
                (token.span.clone(), draw_similar_word(token.value, random))
            }
        })
    }

    /// A copy with one random mutation. Returns `None` if the script has no gene, or if the mutant
    /// would be blank or past a size limit.
    pub(crate) fn create_mutant(&self, random: &mut RandomStream) -> Option<Arc<Self>> {
        let (span, replacement) =
            self.draw_edit(&LexedScript::lex(&self.text).ok()?.tokens, random)?;
        let text = [&self.text[..span.start], &replacement, &self.text[span.end..]].concat();
        // The mutant must be within the limits even with the longest header that an export adds.
        let (mutant, _) = Self::parse(&super::prepend_header(&text, i16::MAX)).ok()?;
        mutant
    }
}
