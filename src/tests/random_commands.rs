//! Builds commands of every kind from random numbers, for property tests.

use serde_json::{Value, json};

use super::fixtures::parse_command;
use crate::base::error::Result;
use crate::base::json;
use crate::base::parameters::{ParameterKind, ParameterSpec};
use crate::dish::genes::STARTERS;
use crate::dish::scenario::{DishBrush, DishCommand};
use crate::planet::catalogue::bots::load_example_species;
use crate::planet::commands::types::{Brush, Command, Disaster};
use crate::planet::settings::PLANET_SETTINGS;
use crate::planet::species::TrophicLevel;
use crate::session::dish::Dish;
use crate::session::world::World;

/// Returns the value at `fraction` of a parameter's range. A slot avoids or prefers `slot_species`.
pub(super) fn interpolate_parameter(
    spec: &ParameterSpec,
    fraction: f64,
    slot_species: &str,
) -> Value {
    let (min, max) = spec.kind.range();
    match spec.kind {
        ParameterKind::Slot if fraction < 0.5 => json!({"avoid": slot_species}),
        ParameterKind::Slot => json!({"prefer": slot_species}),
        ParameterKind::Fraction | ParameterKind::Real { .. } => {
            spec.number_to_json(min + fraction * (max - min))
        }
        _ => spec.number_to_json((min + fraction * (max - min)).round()),
    }
}

/// The first number of `entropy` selects the kind of command, and the others its arguments. Some
/// commands are invalid on purpose: a tile may be off the map, or an orgot dead.
pub(super) fn build_random_command(world: &World, entropy: [u16; 8]) -> Command {
    let (planet, [kind, a, b, c, d, e, f, g]) = (world.planet(), entropy.map(usize::from));
    let to_position = |x: usize, y: usize| {
        json!([x % (planet.grid().width as usize + 1), y % planet.grid().height as usize])
    };
    let all_species = world.summarise_species();
    let (name, level) = all_species
        .get(a % all_species.len().max(1))
        .map_or(("none", TrophicLevel::Plant), |species| (&species.name, species.level));
    let orgot_id = planet
        .orgots()
        .histories
        .iter()
        .nth(a % planet.orgots().len().max(1))
        .map_or(1, |history| history.id);
    let target =
        [json!({"species": name}), json!({"orgot": orgot_id}), json!({"plant": to_position(f, g)})]
            [g % 3]
            .clone();
    let fraction = [0.0, 1.0, c as f64 / 65535.0][d % 3];
    let build_change = |table: &[ParameterSpec]| json!({table[b % table.len()].name: interpolate_parameter(&table[b % table.len()], fraction, name)});
    parse_command(match kind % 18 {
        0 | 1 => {
            json!({"edit_genome": {"target": target, "changes": build_change(level.gene_table())}})
        }
        2 => json!({"set": build_change(&PLANET_SETTINGS)}),
        3 => {
            json!({"repopulating": {"species": name, "on": b % 2 == 0, "reset_chloroplasts": c % 2 == 0}})
        }
        4 => {
            json!({"edit_orgot": {"orgot": orgot_id, ["food", "water", "health", "age", "forage"][b % 5]: c % 120}})
        }
        5 => {
            let species = json!({"name": format!("New {b}"), "level": level, "genome": build_change(level.gene_table())});
            json!({"new_species": {"species": species, "parent": name, "near": to_position(e, f)}})
        }
        6 => json!({"move": {"target": target, "to": to_position(b, c)}}),
        7 | 8 => {
            json!({"disaster": {"kind": Disaster::ALL[b % 6], "at": to_position(c, d), "radius": e % 14}})
        }
        9 => json!({"deep_time": {"epochs": a % 20}}),
        10 => {
            let cell = json!({"chloroplasts": b % 4, "flagella": c % 3, "pili": d % 51, "best_temperature": e % 125});
            json!({"release_microbe": {"name": format!("Cell {a}"), "cell": cell, "patch": (f % 2 == 0).then_some(g % 4)}})
        }
        11 => {
            let microbe = planet.microbes().species.get(a % 8).map(|species| &species.name);
            json!({"remove_microbes": {"species": microbe, "patch": (f % 4 > 0).then_some(g % 4)}})
        }
        12 | 13 => {
            let examples = load_example_species();
            let random_script = "start 1000 rnd 1000 rnd store 99 rnd 300 2 rnd add store 941 rnd * 1 rnd 800 mult 7 add store \
                -1 2 rnd 7 mult store 99 rnd 50 sub 6 rnd store *.totalmyspecies *.in1 add .chlr store stop";
            let script = examples
                .get(b % 9)
                .map_or(json!(if b % 9 == 8 { "" } else { random_script }), |example| {
                    example.genome["script"].clone()
                });
            json!({"edit_genome": {"target": target, "changes": {"script": script, "mutation_rate": fraction}}})
        }
        14 => {
            let mut examples = load_example_species();
            json!({"new_species": {"species": examples.swap_remove(b % examples.len()), "near": to_position(e, f)}})
        }
        _ => {
            let brush = Brush::ALL[b % Brush::ALL.len()];
            let template = (brush == Brush::Add).then_some(target);
            json!({"paint": {"brush": brush, "of": template, "path": [to_position(c, d), to_position(e, f)], "radius": a % 4}})
        }
    })
}

pub(super) fn parse_dish_command(json: Value) -> Result<DishCommand> {
    json::deserialize_json_value(json)
}

/// Like `build_random_command`, for a dish.
pub(super) fn build_random_dish_command(dish: &Dish, entropy: [u16; 6]) -> DishCommand {
    let (grid, [kind, a, b, c, d, e]) = (dish.culture().grid, entropy.map(u32::from));
    let to_position = |x: u32, y: u32| json!([x % (grid.width + 1), y % grid.height]);
    let command = match kind % 8 {
        0 => {
            json!({"set": {"light": f64::from(a % 3) / 2.0, "flow": b % 11, "mutation": c % 11, "spring_change": d % 4}})
        }
        1 => {
            let target = if a % 2 == 0 {
                json!({"cell": to_position(b, c)})
            } else {
                json!({"strain": "wild"})
            };
            let changes = [json!({"colour": d % 256}), json!({"primary": "H"}), json!(STARTERS[0])];
            json!({"edit_genome": {"target": target, "changes": changes[e as usize % 3]}})
        }
        _ => {
            let brush = DishBrush::ALL[e as usize % 6];
            let mut stroke = json!({"brush": brush, "path": [to_position(a, b), to_position(c, d)], "radius": a % 3});
            match brush {
                DishBrush::Chemicals | DishBrush::Spring => {
                    (stroke["chemicals"], stroke["units"]) =
                        ("a, H".into(), [1000, 10_000][b as usize % 2].into())
                }
                DishBrush::Cells if b % 2 == 0 => {
                    stroke["genes"] = STARTERS[c as usize % STARTERS.len()]["name"].clone()
                }
                _ => {}
            }
            json!({"paint": stroke})
        }
    };
    parse_dish_command(command).unwrap()
}
