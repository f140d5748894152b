//! The report on one execution of an organism's script.

use serde::Serialize;
use tsify::Tsify;

use crate::script::Script;
use crate::script::lexer::LexedScript;
use crate::script::machine::ExecutionTrace;

/// The maximum number of listed genes, and of listed stores for each.
const MAX_LISTED_COUNT: usize = 200;

/// One execution of a script.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct ScriptRun {
    /// The number of genes in the script.
    genes: usize,
    /// The gene bodies that ran, in order.
    fired: Vec<FiredGene>,
}

/// One gene body that ran.
#[derive(Clone, Debug, Serialize, Tsify)]
struct FiredGene {
    /// The gene's number, from 1.
    gene: u16,
    /// The line on which the gene starts, from 1.
    line: u32,
    /// Whether it was the body after `else`.
    otherwise: bool,
    /// Pairs of a memory address's name and the value stored there.
    #[tsify(type = "[string, number][]")]
    stores: Vec<(String, i16)>,
}

impl ScriptRun {
    /// Resolves the genes and addresses in `trace` against the text of `script`.
    pub(super) fn new(script: &Script, trace: &ExecutionTrace) -> Self {
        let lexed = LexedScript::lex(script.text()).expect("a compiled script's text is valid");
        let fired = trace.executions().iter().take(MAX_LISTED_COUNT).filter_map(|execution| {
            let [first_token, _] = script.program.gene_spans.get(usize::from(execution.gene))?;
            let stores = execution.stores.iter().take(MAX_LISTED_COUNT);
            Some(FiredGene {
                gene: execution.gene + 1,
                line: lexed.tokens[usize::from(*first_token)].line + 1,
                otherwise: execution.is_else,
                stores: stores
                    .map(|&(address, value)| (lexed.format_address(address), value))
                    .collect(),
            })
        });
        Self { genes: script.program.gene_spans.len(), fired: fired.collect() }
    }
}
