//! Checks that the tables in `docs` match those in the code. `make docs` rewrites them.

use crate::analysis::experiment::measure::Quantity;
use crate::analysis::experiment::series::Take;
use crate::base::parameters::ParameterSpec;
use crate::dish::genome::{CELL_TRAITS, RECEPTOR_FIELDS};
use crate::dish::settings::DISH_SETTINGS;
use crate::microbes::design::MICROBE_GENES;
use crate::planet::biomes::Biome;
use crate::planet::catalogue;
use crate::planet::genes::animal::ANIMAL_GENES;
use crate::planet::genes::plant::PLANT_GENES;
use crate::planet::settings::PLANET_SETTINGS;
use crate::planet::species::SizeClass;
use crate::script::opcodes::Opcode;
use crate::script::variables::{VARIABLES, Variable};
use crate::script::{opcodes, variables};

fn format_table(title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!(
        "\n## {title}\n\n| {} |\n|{}\n{rows}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    )
}

fn format_parameter_table(title: &str, specs: &[ParameterSpec]) -> String {
    let format_row = |spec: &ParameterSpec| {
        let cost =
            if spec.cost.is_empty() { String::new() } else { format!(" *Cost:* {}", spec.cost) };
        let (values, default) =
            (spec.kind.describe_valid_values(), spec.number_to_json(spec.default).to_string());
        vec![
            format!("`{}`", spec.name),
            spec.group.into(),
            values,
            default,
            format!("{}{cost}", spec.meaning),
        ]
    };
    format_table(
        title,
        &["Name", "Group", "Values", "Default", "Meaning"],
        specs.iter().map(format_row),
    )
}

fn format_size_classes(classes: &[SizeClass]) -> String {
    classes.iter().map(|class| class.name()).collect::<Vec<_>>().join(", ")
}

/// Asserts that `rewrite` leaves a page in `docs` unchanged. With `UPDATE_DOCS` set, writes it
/// instead.
fn check_or_update_page(file_name: &str, rewrite: impl FnOnce(&str) -> String) {
    let path = format!("{}/docs/{file_name}", env!("CARGO_MANIFEST_DIR"));
    let old = std::fs::read_to_string(&path).unwrap().replace('\r', "");
    let new = rewrite(&old);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &new).unwrap();
    } else {
        assert!(old == new, "run `make docs`");
    }
}

#[test]
fn the_tables_page_is_current() {
    let biomes = Biome::ALL.into_iter().map(|biome| {
        let spec = biome.spec();
        let ranges = [format_range(spec.elevation_range), format_range(spec.temperature_range)];
        let numbers = [
            spec.founding_biomass,
            spec.founding_plankton,
            spec.precipitation,
            spec.light,
            spec.cover,
            spec.hydrogen_sulphide,
            spec.oxygen,
        ]
        .map(|number| number.to_string());
        let names =
            [format!("`{}`", biome.name()), if spec.underwater { "water" } else { "land" }.into()];
        [
            &names[..],
            &ranges,
            &numbers,
            &[
                format_size_classes(spec.excluded_plant_sizes),
                format_size_classes(spec.excluded_animal_sizes),
            ],
        ]
        .concat()
    });
    let species = catalogue::load_built_in_catalogue().into_iter().map(|design| {
        let biomes: Vec<_> = design.biomes.iter().map(|biome| biome.name()).collect();
        vec![
            design.name,
            design.level.name().into(),
            format_size_classes(design.size.as_slice()),
            format_size_classes(&design.eats),
            biomes.join(", "),
        ]
    });
    let page = [
        "# Tables\n\n`make docs` writes this page from the tables in the code. Founding settings can be set only in a scenario.\n".into(),
        format_parameter_table("Animal genes", &ANIMAL_GENES),
        format_parameter_table("Plant genes", &PLANT_GENES),
        format_parameter_table("Microbe cells", &MICROBE_GENES),
        format_parameter_table("Settings", &PLANET_SETTINGS),
        format_table("Quantities", &["Name", "Is"], Quantity::ALL.into_iter().map(|item| vec![format!("`{}`", item.name()), item.description().into()])),
        format_table("What a measure takes", &["Name", "Is"], Take::ALL.into_iter().map(|item| vec![format!("`{}`", item.name()), item.description().into()])),
        format_parameter_table("Dish genes", &CELL_TRAITS),
        format_parameter_table("Receptors", &RECEPTOR_FIELDS),
        format_parameter_table("Dish settings", &DISH_SETTINGS),
        format_table("Biomes", &["Name", "On", "Metres", "°C", "Plant mass per tile", "Plankton per tile at founding", "Rain", "Light", "Cover", "Sulphide", "Oxygen", "Banned plants", "Banned animals"], biomes),
        format_table("Catalogue", &["Name", "Level", "Size", "Eats", "Biomes"], species),
    ]
    .concat();
    check_or_update_page("tables.md", |_| page);
}

fn format_range<T: std::fmt::Display>((min, max): (T, T)) -> String {
    format!("{min} to {max}")
}

#[test]
fn every_gene_and_setting_states_its_cost() {
    for spec in
        [&ANIMAL_GENES[..], &PLANT_GENES, &PLANET_SETTINGS, &CELL_TRAITS, &DISH_SETTINGS].concat()
    {
        assert!(!spec.cost.is_empty(), "{}", spec.name);
    }
}

#[test]
fn the_tables_of_the_scripts_page_are_current() {
    let word_rows = Opcode::ALL.iter().map(|&opcode| {
        let synonyms = opcodes::OPCODE_SYNONYMS
            .iter()
            .filter(|&&(_, target)| target == opcode)
            .map(|&(name, _)| name);
        let names = [opcode.name()]
            .into_iter()
            .chain(synonyms)
            .map(|name| format!("`{}`", name.replace('|', "\\|")));
        vec![names.collect::<Vec<_>>().join(", "), opcode.meaning().into()]
    });
    let variables = VARIABLES.iter().map(|&Variable { name, address, count, role, meaning }| {
        let synonyms =
            variables::VARIABLE_SYNONYMS.iter().filter(|&&(_, target)| target == address);
        let synonyms: String = synonyms.map(|(name, _)| format!(", `.{name}`")).collect();
        let (names, addresses) = match count {
            1 => (format!("`.{name}`{synonyms}"), address.to_string()),
            _ => (
                format!("`.{name}1` to `.{name}{count}`"),
                format!("{address} to {}", address + count - 1),
            ),
        };
        vec![
            names,
            addresses,
            ["sense", "order", "both", "kept"][role as usize].into(),
            meaning.into(),
        ]
    });
    let tables = format_table("Words", &["Word", "Takes and does"], word_rows)
        + &format_table("Variables", &["Name", "Cell", "Kind", "Meaning"], variables);
    check_or_update_page("scripts.md", |old| {
        old.split("\n## Words").next().unwrap().to_owned() + &tables
    });
}
