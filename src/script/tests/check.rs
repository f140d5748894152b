//! The checker's report, highlights and completions.

use serde_json::json;

use super::run_script;
use crate::script::check::{check_script, highlight_script, list_completions};
use crate::script::variables::VARIABLES_BY_NAME;

#[test]
fn check_counts_genes_and_lists_ignored_features() {
    let text = "def shell 60\ncond *.Velup start -2 .shoot store .tie .tieloc .shell else stop start *.eye1dir stop";
    let report = check_script(text).unwrap();
    assert_eq!((report.genes, report.warnings.len()), (2, 0));
    assert_eq!(
        report.ignored,
        [
            "Ties: .tie, .tieloc",
            "Speed and collisions: .velup",
            "Movable eyes, and other details of what is seen: .eye1dir",
            "Any .shoot but −1 and −6"
        ]
    );
    // The last name in each run of consecutive addresses, which shifts if a name is missing.
    let addresses = [
        ("tin10", 429),
        ("readtie", 471),
        ("tielen4", 487),
        ("shsx", 213),
        ("thisgene", 341),
        ("hitsx", 208),
        ("refvelup", 699),
        ("pval", 839),
        ("eye9width", 539),
        ("myshoot", 727),
        ("in10", 819),
    ];
    addresses.iter().for_each(|&(name, address)| {
        assert_eq!(VARIABLES_BY_NAME[name].address, address, "{name}")
    });
}

#[test]
fn dead_code_gets_a_warning_on_its_line() {
    let cases: [(&str, &[(u32, &str)]); 7] = [
        ("1 .up store", &[(1, "\"store\" outside a gene")]),
        ("start stop\n50 inc", &[(2, "\"inc\" outside a gene")]),
        ("cond\n1 50 store\nstart stop", &[(2, "among conditions")]),
        ("cond 1 1 =\n1 .up store\nstop", &[(1, "no start"), (2, "among conditions")]),
        ("cond true\ncond true start stop\ncond", &[(1, "no start"), (3, "no start")]),
        ("cond false else 50 inc stop start 51 inc", &[]),
        ("start stop end 1 .up store", &[]),
    ];
    for (text, expected) in cases {
        let warnings = check_script(text).unwrap().warnings;
        assert_eq!(warnings.len(), expected.len(), "{text}: {warnings:?}");
        for (warning, (line, phrase)) in warnings.iter().zip(expected) {
            assert!(warning.line == *line && warning.message.contains(phrase), "{warning:?}");
        }
        let highlights = highlight_script(text)
            .unwrap()
            .into_iter()
            .filter(|highlight| highlight.kind == "warning");
        assert_eq!(highlights.count(), expected.len(), "{text}");
        assert!(expected.is_empty() || run_script(text) == json!({}), "{text}");
    }
}

#[test]
fn highlights_use_utf16_offsets_and_completions_include_definitions() {
    let highlights = highlight_script("'🌱\nstart é .up").unwrap();
    let highlights = Vec::from_iter(
        highlights.iter().map(|highlight| (highlight.from, highlight.to, highlight.kind)),
    );
    assert_eq!(
        highlights,
        [
            (0, 3, "comment"),
            (4, 9, "flow"),
            (10, 11, "number"),
            (10, 11, "warning"),
            (12, 15, "variable")
        ]
    );
    let completions = list_completions("def up 60");
    assert_eq!(
        Vec::from_iter(
            completions
                .iter()
                .filter(|completion| completion.name == ".up")
                .map(|completion| &completion.meaning)
        ),
        ["your name for 60"]
    );
}
