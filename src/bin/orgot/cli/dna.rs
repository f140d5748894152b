//! `orgot dna`: checks, evaluates and converts DNA scripts.

use std::path::{Path, PathBuf};

use super::format_json;
use super::input::parse_script_file;
use orgot::{
    Result, ScriptCheck, check_script, design_species_for_script, evaluate_script,
    find_example_script, list_example_script_names,
};

#[derive(clap::Subcommand)]
pub enum DnaCommand {
    /// Count a script's genes, and list its warnings and what it uses that does nothing here
    Check(ScriptArgs),
    /// Run a script once on blank memory, and print the cells that are not 0
    Eval {
        #[command(flatten)]
        input: ScriptArgs,
        /// Picks the numbers that rnd gives
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u32,
    },
    /// Print a species file for a script, to list in a scenario or to open on the page
    Species {
        /// The script, or - for standard input
        file: PathBuf,
    },
    /// List the example scripts, or print one
    Example { name: Option<String> },
}

#[derive(clap::Args)]
pub struct ScriptArgs {
    /// The script, or - for standard input
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl DnaCommand {
    pub fn execute(self) -> Result<String> {
        match self {
            Self::Check(ScriptArgs { file, json }) => {
                let check = parse_script_file(&file, check_script)?;
                if json { format_json(&check) } else { Ok(format_check(&check)) }
            }
            Self::Eval { input: ScriptArgs { file, json }, seed } => {
                let memory = parse_script_file(&file, |text| evaluate_script(text, seed))?;
                let lines =
                    memory.iter().map(|(address, value)| format!("{address:>4}: {value}\n"));
                match json {
                    true => format_json(&memory),
                    false if memory.is_empty() => Ok("Every cell is 0.".into()),
                    false => Ok(lines.collect()),
                }
            }
            Self::Species { file } => {
                let name = file.file_name().filter(|_| file != Path::new("-")).unwrap_or_default();
                let create_species =
                    |text: &str| design_species_for_script(&name.to_string_lossy(), text);
                format_json(&parse_script_file(&file, create_species)?)
            }
            Self::Example { name: None } => Ok(list_example_script_names().join("\n")),
            Self::Example { name: Some(name) } => find_example_script(&name),
        }
    }
}

fn format_check(check: &ScriptCheck) -> String {
    let ScriptCheck { genes, chloroplasts, warnings, words, ignored } = check;
    let mut text = format!("Genes: {genes}\nWords: {words}\nChloroplasts: {chloroplasts}\n");
    text.extend((*genes == 0).then_some("It does nothing: a gene begins with cond or start.\n"));
    text.extend(
        warnings
            .iter()
            .map(|warning| format!("Warning, line {}: {}\n", warning.line, warning.message)),
    );
    text.extend((!ignored.is_empty()).then_some("These do nothing here:\n"));
    text.extend(ignored.iter().map(|line| format!("  {line}\n")));
    text
}
