//! Comments, names, unknown words, the header and the size limits.

use serde_json::json;

use super::{evaluate_phrase, run_script};
use crate::script::check::check_script;
use crate::script::{Script, prepend_header};

#[test]
fn the_lexer_handles_comments_case_line_endings_and_definitions() {
    let text = "\u{feff}/ start 1 inc\r\n\r\nDEF Spot 60\rdef up 70\nSTART'2 inc\n\t5 .Spot Store *.Spot .up store 3 .DN store\u{1a}";
    assert_eq!(run_script(text), json!({"2": 3, "60": 5, "70": 5}));
    assert!(check_script(text).unwrap().warnings.is_empty());
    assert_eq!(check_script("def Spot 60\nstart .spot").unwrap().warnings[0].line, 2);
}

#[test]
fn an_unknown_word_is_its_leading_digits_with_a_warning_on_its_line() {
    for (word, expected) in
        [("12abc", 12), ("-3.5", -3), ("=>", 0), (".nosuch", 0), ("8 60 store *60x", 8)]
    {
        let warnings = check_script(&format!("'one\r\nstart\r\n{word}")).unwrap().warnings;
        assert_eq!(
            (evaluate_phrase(word), warnings.len(), warnings[0].line),
            (expected, 1, 3),
            "{word}"
        );
    }
    let list_warning_lines = |text| {
        Vec::from_iter(check_script(text).unwrap().warnings.iter().map(|warning| warning.line))
    };
    assert_eq!(list_warning_lines("x\n'#chlr: 40000\n'#chlr: 5\ndef a\ndef b c"), [1, 2, 3, 4, 5]);
}

#[test]
fn the_header_sets_chloroplasts_and_is_no_part_of_the_script() {
    let [(with_header, count), (without_header, no_count)] =
        ["'#CHLR:900 \r\nstart stop", "start stop"].map(|text| Script::parse(text).unwrap());
    assert_eq!(
        (with_header.unwrap().digest, count, no_count),
        (without_header.unwrap().digest, Some(900), None)
    );
    assert_eq!(prepend_header("'#chlr: 1\nstart", 25), "'#chlr: 25\nstart");
    assert!(matches!(Script::parse("'#chlr: 3\n "), Ok((None, _))));
}

#[test]
fn an_oversized_script_gives_an_error_that_names_the_limit() {
    assert_eq!(check_script(&format!("start {}end 1", "1 ".repeat(31_999))).unwrap().words, 32_000);
    let get_error_message = |text: String| Script::parse(&text).unwrap_err().to_string();
    assert_eq!(
        get_error_message("1 ".repeat(32_001)),
        "the script has 32001 words, which is past the limit of 32000"
    );
    assert_eq!(
        get_error_message("'".repeat((1 << 20) + 1)),
        "the script is larger than the limit of 1 MiB"
    );
}
