//! Species designs built from scripts: imported Darwinbots files, and the built-in examples.

use serde_json::json;

use super::SpeciesDesign;
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::limits::MAX_NAME_CHARS;
use crate::script::Script;
use crate::script::lexer::{LexedScript, Token, normalise_text};
use crate::script::variables::at;

/// Designs an orgot to suit the script in `text`. It eats leaves and meat, unless the script uses
/// chloroplasts and never shoots. Its name is `file_name` without the extension.
pub fn design_species_for_script(file_name: &str, text: &str) -> Result<SpeciesDesign> {
    let text = replace_light_aliases(normalise_text(text)?)?;
    let (script, chloroplasts) = Script::parse(&text)?;
    let script = script.filter(|script| !script.program.gene_spans.is_empty());
    let script = script
        .ok_or(Error::invalid_input("the script has no gene: one begins with cond or start"))?;
    let tokens = LexedScript::lex(&text)?.tokens;
    let uses_address =
        |address: u16| tokens.iter().any(|token| token.value == Token::Address(address.into()));
    let uses_chloroplasts = chloroplasts > Some(0)
        || uses_address(at::CHLOROPLASTS)
        || uses_address(at::ADD_CHLOROPLASTS);
    let needs_food = !uses_chloroplasts || uses_address(at::SHOOT);
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let name: String = stem
        .replace(|character: char| character == '_' || character.is_control(), " ")
        .trim()
        .chars()
        .take(MAX_NAME_CHARS)
        .collect();
    let mut genome = json!({"reproduction": "asexual", "food_max": 200, "life_span": 900});
    if needs_food {
        (genome["leaves"], genome["meat"]) = (1.into(), 0.25.into());
    } else {
        (genome["roaming"], genome["food_action"]) = (0.into(), 0.into());
    }
    genome["script"] = script.text().into();
    genome["chloroplasts"] = chloroplasts.unwrap_or(0).into();
    let name = if name.is_empty() { "Bot" } else { name.trim() };
    json::deserialize_json_value(json!({"name": name, "level": "primary", "genome": genome}))
}

/// Rewrites every alias of the light sense in `text` to one canonical spelling.
fn replace_light_aliases(mut text: String) -> Result<String> {
    let lexed = LexedScript::lex(&text)?;
    // If the script redefines `.light`, only the numeric address refers to the sense.
    let name = if lexed.definitions.contains_key("light") {
        at::LIGHT.to_string()
    } else {
        ".light".into()
    };
    for span in lexed.light_aliases.into_iter().rev() {
        text.replace_range(span, &name);
    }
    Ok(text)
}

/// The built-in scripted species.
pub(crate) fn load_example_species() -> Vec<SpeciesDesign> {
    let scripts = [
        include_str!("example_scripts/creeper.txt"),
        include_str!("example_scripts/grazer.txt"),
        include_str!("example_scripts/hunter.txt"),
        include_str!("example_scripts/basker.txt"),
        include_str!("example_scripts/alga.txt"),
    ];
    let mut designs: Vec<SpeciesDesign> =
        json::parse_typed("examples", include_str!("example_scripts/species.json"))
            .expect("example_scripts/species.json is valid");
    for (design, script) in designs.iter_mut().zip(scripts) {
        design.genome.insert("script".into(), script.into());
    }
    designs
}
