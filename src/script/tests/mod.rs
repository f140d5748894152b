//! Tests of the script language, and their shared helpers.

mod check;
mod conditions;
mod lexer;
mod opcodes;
mod properties;

use std::sync::Arc;

use serde_json::Value;

use super::Script;
use super::check::evaluate_script;

fn parse_script(text: &str) -> Arc<Script> {
    let (script, _) = Script::parse(text).unwrap();
    script.unwrap()
}

/// Runs `text` once, and returns the cells that are not 0, by address.
fn run_script(text: &str) -> Value {
    evaluate_script(text, 1).unwrap().into()
}

/// The number that `phrase` leaves on top of the stack, wrapped to the range of a memory cell.
fn evaluate_phrase(phrase: &str) -> i64 {
    run_script(&format!("start {phrase} 50 store stop"))["50"].as_i64().unwrap_or(0)
}
