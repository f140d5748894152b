//! The effect of each opcode, the arithmetic and the stacks.

use super::{evaluate_phrase, run_script};
use crate::script::arithmetic::apply_binary;
use crate::script::check::evaluate_script;
use crate::script::opcodes::{OPCODE_SYNONYMS, Opcode};

/// Phrases, each with the number that it leaves on top of the stack.
#[rustfmt::skip]
const NUMBER_CASES: &[(&str, i64)] = &[
    ("2 3 add", 5), ("2 3 sub", -1), ("4 -3 mult", -12), ("2000000 2000000 mult 1000000 div", 2000),
    ("7 2 div", 4), ("5 2 div", 2), ("-5 2 div", -2), ("8 3 div", 3), ("5 0 div", 0),
    ("7 3 mod", 1), ("-7 3 mod", -1), ("7 0 mod", 0), ("3 9 ceil", 3), ("3 9 floor", 9),
    ("2 14 pow", 16384), ("-2 3 pow", -8), ("2 -1 pow", 0), ("0 0 pow", 0), ("9 999 pow 1000000 div", 2000),
    ("3 4 pyth", 5), ("27 3 root", 3), ("27 0 root", 0), ("1000 10 logx", 3), ("5 1 logx", 0), ("0 2 logx", 0),
    ("10 0 angle", 0), ("0 -10 angle", 314), ("-10 0 angle", 628), ("0 10 angle", 942), ("30 40 dist", 50),
    ("100 30 anglecmp", 70), ("10 1246 anglecmp", 20), ("1246 10 anglecmp", -20), ("628 0 anglecmp", 628),
    ("12 10 &", 8), ("12 10 |", 14), ("12 10 ^", 6), ("5 ~", -6), ("5 ++", 6), ("5 --", 4), ("5 <<", 10),
    ("-5 >>", -3), ("5 -", -5), ("-9 sgn", -1), ("0 sgn", 0), ("-9 abs", 9), ("17 sqr", 4), ("-4 sqr", 0),
    ("314 sin", 32000), ("628 sin", 0), ("0 cos", 32000), ("628 cos", -32000), ("0 rnd", 0),
    ("9 60 store 59 1 add *", 9), ("9 60 store *60", 9), ("9 60 store *-1060", 9), ("9 1000 store *0", 9),
    ("4 dup mult", 16), ("4 5 drop", 4), ("4 5 clear", 0), ("4 5 swap sub", 1), ("4 5 over sub sub", 3),
    ("4 dupint add", 8), ("4 5 dropint", 4), ("4 clearint", 0), ("4 5 swapint", 4), ("4 5 overint", 4),
    ("4 debugint debugbool", 4), ("add", 0), ("32001", 1), ("64000", 32000), ("-32001", -1), ("-64000", -32000),
    ("9 60 store 4 60 addstore *60", 13), ("9 60 store 4 60 substore *60", 5),
    ("9 60 store 4 60 multstore *60", 36), ("9 60 store 2 60 divstore *60", 4), ("9 60 store 0 60 divstore *60", 0),
    ("9 60 store 4 60 ceilstore *60", 4), ("9 60 store 40 60 floorstore *60", 40), ("60 rndstore *60", 0),
    ("60 inc 60 inc *60", 2), ("60 dec *60", -1), ("32000 60 store 60 inc *60", 1),
    ("-9 60 store 60 sgnstore *60", -1), ("-9 60 store 60 absstore *60", 9), ("81 60 store 60 sqrstore *60", 9),
    ("9 60 store 60 negstore *60", -9), ("7 0 store", 7), ("7 0 addstore", 7), ("7 0 inc", 7),
    ("7 60 false store true drop", 7), ("7 false 60 store true", 60), ("false 7 60 store true drop", 7),
];

/// Phrases, each with the boolean that it leaves on top of the stack.
#[rustfmt::skip]
const BOOLEAN_CASES: &[(&str, bool)] = &[
    ("", true), ("1 2 <", true), ("2 2 <", false), ("3 2 >", true), ("2 2 >", false), ("2 2 =", true), ("1 2 =", false),
    ("1 2 !=", true), ("2 2 !=", false), ("2 2 <=", true), ("3 2 <=", false), ("2 2 >=", true), ("1 2 >=", false),
    ("100 110 %=", true), ("100 111 %=", false), ("-100 -90 %=", true), ("100 111 !%=", true), ("100 90 !%=", false),
    ("100 130 30 ~=", true), ("100 131 30 ~=", false), ("100 69 30 !~=", true), ("100 70 30 !~=", false),
    ("true", true), ("false", false), ("false not", true), ("not", false), ("true false and", false), ("true true and", true),
    ("false true or", true), ("false false or", false), ("false or", true), ("true false xor", true), ("true true xor", false),
    ("false true dropbool", false), ("false false clearbool", true), ("false dupbool dropbool", false),
    ("false true swapbool", false), ("false true overbool", false), ("false true overbool dropbool", true),
];

/// Scripts, each with the addresses that it changes.
#[rustfmt::skip]
const FLOW_CASES: &[(&str, &[u32])] = &[
    ("1 inc start 2 inc stop 3 inc", &[2]),
    ("cond 1 1 = 2 2 = start 1 inc stop cond false true start 2 inc stop", &[1]),
    ("cond true start 1 inc else 2 inc stop", &[1]),
    ("cond false start 1 inc else 2 inc stop", &[2]),
    ("cond false else 2 inc stop else 3 inc stop", &[2]),
    ("cond false start 1 inc start 2 inc", &[2]),
    ("cond false start 1 inc stop start 2 inc stop", &[2]),
    ("start false stop start 1 inc stop", &[1]),
    ("start false cond start 1 inc", &[1]),
    ("cond 1 inc start 2 inc stop", &[2]),
    ("cond 5 3 store start store stop", &[3]),
    ("start 1 inc false 2 inc true 3 inc stop", &[1, 3]),
    ("start 1 inc end 2 inc start 3 inc stop", &[1]),
];

#[test]
fn every_opcode_has_its_documented_effect() {
    for &(phrase, expected) in NUMBER_CASES {
        assert_eq!(evaluate_phrase(phrase), expected, "{phrase}");
    }
    for &(phrase, expected) in BOOLEAN_CASES {
        assert_eq!(evaluate_phrase(&format!("{phrase} 1")) == 1, expected, "{phrase}");
    }
    for &(text, expected) in FLOW_CASES {
        let changed = evaluate_script(text, 1).unwrap();
        assert!(
            changed
                .keys()
                .map(|address| address.parse::<u32>().unwrap())
                .eq(expected.iter().copied()),
            "{text}"
        );
    }
    let phrases = NUMBER_CASES
        .iter()
        .map(|&(phrase, _)| phrase)
        .chain(BOOLEAN_CASES.iter().map(|&(phrase, _)| phrase));
    let tested_words: Vec<_> = phrases
        .chain(FLOW_CASES.iter().map(|&(text, _)| text))
        .flat_map(str::split_whitespace)
        .collect();
    for name in
        Opcode::ALL.iter().map(|opcode| opcode.name()).chain(OPCODE_SYNONYMS.map(|(name, _)| name))
    {
        assert!(tested_words.contains(&name), "{name} has no test");
    }
}

#[test]
fn division_rounds_halves_to_even_at_any_size() {
    let numbers = [0, 1, 2, 3, 5, 7, 32_000, 32_001, 1_999_999_997, 1_999_999_999, 2_000_000_000];
    let numbers = numbers.into_iter().flat_map(|n: i32| [n, -n]);
    for (a, b) in numbers.clone().flat_map(|a| numbers.clone().skip(2).map(move |b| (a, b))) {
        let expected = (f64::from(a) / f64::from(b)).round_ties_even() as i32;
        assert_eq!(apply_binary(Opcode::Div, a, b, &[0, 0]), expected, "{a} {b} div");
    }
}

#[test]
fn rnd_draws_every_integer_from_0_to_its_operand() {
    for (text, expected) in
        [("3 rnd 50 store", 0..=3), ("-2 rnd 50 store", -2..=0), ("3 50 store 50 rndstore", 0..=3)]
    {
        let draw_number = |seed| {
            evaluate_script(&format!("start {text}"), seed)
                .unwrap()
                .get("50")
                .map_or(0, |n| n.as_i64().unwrap())
        };
        assert!(
            (0..99)
                .map(draw_number)
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .eq(expected)
        );
    }
}

#[test]
fn the_stacks_are_101_deep_and_drop_their_oldest() {
    for (push_count, expected) in [(100, 7), (101, 0)] {
        assert_eq!(
            evaluate_phrase(&format!(
                "7 {}{}",
                "1 ".repeat(push_count),
                "drop ".repeat(push_count)
            )),
            expected
        );
        let memory =
            run_script(&format!("cond false {} else 7 50 store", "true ".repeat(push_count)));
        assert_eq!(memory["50"].as_i64().unwrap_or(0), expected);
    }
}

/// Stored runs depend on these values. `docs/scripts.md` lists them.
#[test]
fn the_departures_from_darwinbots_keep_their_values() {
    for (phrase, expected) in [
        ("2 11 pow", 2048),
        ("-100 -100 %= 1", 1),
        ("-100 -100 5 ~= 1", 1),
        ("7 swap", 0),
        ("false swapbool 1", 1),
        ("1e3", 1),
        ("2.6", 2),
        (".availability", 0),
    ] {
        assert_eq!(evaluate_phrase(phrase), expected, "{phrase}");
    }
}
