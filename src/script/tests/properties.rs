//! Property tests on random texts and random mutations.

use proptest::prelude::*;

use super::{parse_script, run_script};
use crate::base::random::RandomStream;
use crate::script::check::{check_script, evaluate_script, highlight_script};
use crate::script::lexer::LexedScript;
use crate::script::opcodes::Opcode;
use crate::script::{Script, prepend_header};

const EXAMPLE_SCRIPTS: [&str; 5] = [
    include_str!("../../planet/catalogue/example_scripts/creeper.txt"),
    include_str!("../../planet/catalogue/example_scripts/grazer.txt"),
    include_str!("../../planet/catalogue/example_scripts/hunter.txt"),
    include_str!("../../planet/catalogue/example_scripts/basker.txt"),
    include_str!("../../planet/catalogue/example_scripts/alga.txt"),
];

/// Random sequences of words and short phrases, including extreme numbers and comment marks.
fn generate_words() -> impl Strategy<Value = Vec<String>> {
    let extremes = [
        "2000000000",
        "-2000000000",
        "99999999999999",
        "32000",
        "-32000",
        "0",
        "def",
        "'",
        "\n",
        "/",
    ];
    let word = prop_oneof![
        6 => prop::sample::select(Opcode::ALL).prop_filter("end would truncate the script", |opcode| *opcode != Opcode::End).prop_map(|opcode| opcode.name().into()),
        2 => prop::sample::select(extremes.to_vec()).prop_map(String::from),
        6 => (-3..9).prop_map(|n: i32| n.to_string()),
        2 => (0..9).prop_map(|n: i32| format!("*{n}")),
        2 => Just("store".into()),
        1 => Just("start".into()),
        1 => (0..9, 0..9, 0..6usize).prop_map(|(a, b, index): (i32, i32, _)| format!("*{a} *{b} {}", ["<", ">", "=", "!=", "<=", ">="][index])),
        1 => (0..9, -2..9).prop_map(|(address, n): (i32, i32)| format!("cond *{address} {n} >= *{n} {address} != start")),
    ];
    prop::collection::vec(word, 0..400)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_compiles_runs_and_highlights_within_bounds(
        words in generate_words(),
        noise in "(\\PC|[\r\n\t'/*. -]|'#chlr:|def |start ){0,80}",
        split_index: prop::sample::Index,
    ) {
        let (before, after) = words.split_at(split_index.index(words.len() + 1));
        let text = format!("start {} {noise} {}", before.join(" "), after.join(" "));
        let stored = evaluate_script(&text, 1).unwrap();
        prop_assert!(stored.values().all(|value| value.as_i64().unwrap().abs() <= 32_000));
        prop_assert!(check_script(&text).unwrap().warnings.iter().all(|warning| warning.line >= 1));
        let length = text.encode_utf16().count();
        prop_assert!(highlight_script(&text).unwrap().iter().all(|highlight| highlight.from < highlight.to && highlight.to <= length));
    }

    /// `debugint` does nothing, but between two words it stops the compiler from combining them.
    #[test]
    fn combining_instructions_changes_no_result(words in generate_words(), stack_depth in 0..104usize) {
        let code_words = words.iter().flat_map(|words| words.split(' ')).filter(|word| !["def", "'", "\n", "/"].contains(word));
        let (initial_pushes, words) = (Vec::from_iter((1..=stack_depth).map(|n| n.to_string())).join(" "), Vec::from_iter(code_words.take(60)));
        let run_joined = |separator| run_script(&format!("start {initial_pushes} {} start {}", words.join(separator), "99 addstore ".repeat(102)));
        prop_assert_eq!(run_joined(" "), run_joined(" debugint "));
    }

    #[test]
    fn a_mutant_exports_as_text_that_loads_back_the_same(example in 0..EXAMPLE_SCRIPTS.len(), seed: u32) {
        let (mut script, mut random) = (parse_script(EXAMPLE_SCRIPTS[example]), RandomStream::new(seed, "test"));
        let original_digest = script.digest;
        for _ in 0..12 {
            script = script.create_mutant(&mut random).unwrap_or(script);
            let exported = prepend_header(script.text(), 77);
            let (reloaded, count) = Script::parse(&exported).unwrap();
            let reloaded = reloaded.unwrap();
            prop_assert_eq!((reloaded.digest, count), (script.digest, Some(77)));
            prop_assert_eq!(&reloaded.program.instructions, &script.program.instructions);
            prop_assert_eq!(&reloaded.program.unbatched_tests, &script.program.unbatched_tests);
            prop_assert_eq!(&reloaded.program.batches, &script.program.batches);
            // A mutation can leave a store outside its gene, but never writes an unknown word.
            prop_assert!(LexedScript::lex(&exported).unwrap().warnings.is_empty());
        }
        prop_assert_ne!(script.digest, original_digest);
    }
}
