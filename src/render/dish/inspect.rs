//! The inspector's report on a tile of a dish, and on the cell there.

use serde::Serialize;
use tsify::Tsify;

use super::colours::CHEMICAL_COLOURS;
use super::pixels::{NEGATIVE_PUMP_COLOUR, POSITIVE_PUMP_COLOUR};
use crate::analysis::diet_colour::get_wheel_colour;
use crate::base::colour::{Colour, WHITE};
use crate::base::error::Result;
use crate::base::format::format_thousands;
use crate::base::grid::{Position, SideSet, TileIndex};
use crate::base::names::named_enum;
use crate::dish::cell::{DishCell, FULL_HEALTH};
use crate::dish::culture::Culture;
use crate::dish::genome::{CellGenome, CellTrait, ReceptorField, iter_set_bits};
use crate::dish::medium::compute_mass;
use crate::dish::names::{ACTIONS, CHEMICALS, SENSORS, action};
use crate::dish::scenario::format_chemicals;
use crate::dish::weights::ActionWeights;
use crate::render::camera::NEIGHBOUR_OFFSETS;
use crate::render::inspect::Fact;
use crate::render::shapes::{OUTLINE_COLOUR, Picture, build_ellipse_path};
use crate::session::dish::Dish;

/// The inspector's report on one tile of a dish.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct DishReport {
    /// The tile's column and row.
    position: Position,
    /// Whether the tile is a wall.
    is_wall: bool,
    /// One entry for each of A to H.
    chemicals: Vec<ChemicalReport>,
    /// What each spring on the tile supplies per turn.
    springs: Vec<String>,
    /// The cell on the tile, if any.
    #[tsify(type = "CellReport | null")]
    pub(crate) cell: Option<CellReport>,
}

/// The units of one chemical on a tile and in its cell.
#[derive(Clone, Debug, Serialize, Tsify)]
struct ChemicalReport {
    /// A letter from A to H.
    name: &'static str,
    /// Its colour on the map.
    #[tsify(type = "string")]
    colour: Colour,
    /// The units in the medium.
    on_tile: i16,
    /// The units in the cell's reserves.
    in_cell: i16,
}

/// The inspector's report on one cell.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct CellReport {
    /// The name of its strain.
    strain: String,
    /// Its portrait.
    picture: Picture,
    /// In turns.
    age: u8,
    /// Its three diet chemicals, the primary first.
    diet: Vec<&'static str>,
    /// Labelled values to list.
    facts: Vec<Fact>,
    /// The receptors that fired in its last turn.
    pub(crate) fired: Vec<ReceptorFiring>,
    /// The actions that are latched on.
    pub(crate) latched: Vec<&'static str>,
}

named_enum! {
    /// Whether the summed weight of a fired receptor's action went the receptor's way.
    ReceptorOutcome as "outcome" {
        /// The sum has the sign of the receptor's weight, or its state or mode was selected.
        Won = "won",
        /// It won on some of the six sides that its action covers.
        Partly = "partly",
        /// The weights added up to 0, so nothing changed.
        Tied = "tied",
        /// Other receptors outweighed it.
        Lost = "lost",
    }
}

/// A receptor that fired, and its outcome.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct ReceptorFiring {
    /// The receptor's number, from 1.
    pub(crate) receptor: usize,
    /// The name of its sensor.
    sensor: &'static str,
    /// Whether it fires below the threshold, instead of at or above it.
    is_below: bool,
    /// From 0 to 100.
    threshold: i8,
    /// The name of its action.
    action: &'static str,
    /// From −4 to 4.
    weight: i8,
    /// Whether it prevailed.
    pub(crate) outcome: ReceptorOutcome,
}

/// The outcome for a receptor that added `weight` to `action`. `weights` are the sums from which
/// the cell latched its actions.
fn classify_outcome(weights: &ActionWeights, action: usize, weight: i8) -> ReceptorOutcome {
    if (action::STATE..action::JOIN).contains(&action)
        && weight > 0
        && weights.get_weight(action) > 0
    {
        let selected_actions = [
            action::STATE + usize::from(weights.select_state(0)),
            action::MODE + usize::from(weights.select_mode(0, 0)),
        ];
        return if selected_actions.contains(&action) {
            ReceptorOutcome::Won
        } else {
            ReceptorOutcome::Lost
        };
    }
    let is_for_all_sides =
        action < action::STATE && action % action::SIDE_FAMILY_SIZE == action::ALL_SIDES;
    let sums =
        (if is_for_all_sides { action - action::ALL_SIDES..action } else { action..action + 1 })
            .map(|action| weights.get_weight(action));
    match sums.clone().filter(|sum| sum.signum() == weight.signum()).count() {
        0 if sums.clone().all(|sum| sum == 0) => ReceptorOutcome::Tied,
        0 => ReceptorOutcome::Lost,
        won_count if won_count == sums.len() => ReceptorOutcome::Won,
        _ => ReceptorOutcome::Partly,
    }
}

/// Draws `cell` as the map does: a disc for a positive pump, a square for a negative one, and a gap
/// for a valve.
fn draw_cell_portrait(cell: &DishCell, genome: &CellGenome) -> Picture {
    let mut picture = Picture { shapes: Vec::new(), scale: 1.0 };
    let body_colour = get_wheel_colour(genome.get_trait(CellTrait::Colour));
    picture.fill_outlined_path(build_ellipse_path(0.0, 0.0, 0.84, 0.84), body_colour, 0.09);
    picture.fill_translucent_path(build_ellipse_path(0.0, 0.0, 0.22, 0.22), OUTLINE_COLOUR, 0.3);
    for (side, (x, y)) in (0..).zip(NEIGHBOUR_OFFSETS) {
        let to_point =
            |radial: f32, lateral: f32| (x * radial - y * lateral, y * radial + x * lateral);
        let build_square_path = |radial: f32, lateral: f32, half_width: f32| {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(dx, dy)| to_point(radial + dx * half_width, lateral + dy * half_width));
            format!("M{}Z", corners.map(|(x, y)| format!("{x:.3} {y:.3}")).join("L"))
        };
        if cell.get_open_sides(action::POSITIVE_PUMP).contains(side) {
            let (pump_x, pump_y) = to_point(0.56, -0.17);
            picture.fill_path(build_ellipse_path(pump_x, pump_y, 0.11, 0.11), POSITIVE_PUMP_COLOUR);
        }
        if cell.get_open_sides(action::NEGATIVE_PUMP).contains(side) {
            picture.fill_path(build_square_path(0.56, 0.17, 0.09), NEGATIVE_PUMP_COLOUR);
        }
        if cell.get_open_sides(action::VALVE).contains(side) {
            picture.fill_outlined_path(build_square_path(0.85, 0.0, 0.12), WHITE, 0.03);
        }
    }
    picture
}

fn build_receptor_firing(
    genome: &CellGenome,
    index: usize,
    weights: &ActionWeights,
) -> ReceptorFiring {
    let receptor = genome.get_receptor(index);
    let action = receptor.get_field(ReceptorField::Action) as usize;
    let weight = receptor.get_field(ReceptorField::Weight);
    ReceptorFiring {
        receptor: index + 1,
        sensor: SENSORS[receptor.get_field(ReceptorField::Sensor) as usize],
        is_below: receptor.is_below_test(),
        threshold: receptor.get_field(ReceptorField::Threshold),
        action: ACTIONS[action],
        weight,
        outcome: classify_outcome(weights, action, weight),
    }
}

/// The names of the actions that `cell` has latched. Six latched sides are listed as one "all".
fn list_latched_actions(cell: &DishCell) -> Vec<&'static str> {
    let mut names = Vec::new();
    for family in (0..action::STATE).step_by(action::SIDE_FAMILY_SIZE) {
        match cell.get_latched_sides(family) {
            SideSet::NEIGHBOURS => names.push(ACTIONS[family + action::ALL_SIDES]),
            sides => names.extend(sides.iter().map(|side| ACTIONS[family + usize::from(side)])),
        }
    }
    names.extend(iter_set_bits(cell.open_routes).map(|route| ACTIONS[action::JOIN + route]));
    let expelled_chemicals = iter_set_bits(cell.expelled_chemicals.into());
    names.extend(expelled_chemicals.map(|chemical| ACTIONS[action::EXPEL + chemical]));
    names
}

fn build_cell_report(culture: &Culture, tile: TileIndex, genome: &CellGenome) -> CellReport {
    let cell = &culture.cells[tile];
    let weights = genome.sum_action_weights(cell.fired_receptors);
    let stored_mass = compute_mass(cell.stored);
    let link_count = culture.find_linked_sides(tile).iter().count();
    let linked_mass =
        culture.cells.compute_linked_mass(&culture.grid, tile, |cell| cell.mass() as u16);
    let facts = vec![
        ("State and mode", format!("{}, mode {}", cell.state.name(), cell.mode)),
        ("Age", format!("{} of {} turns", cell.age, genome.max_age())),
        ("Health", format!("{} of {FULL_HEALTH}", cell.health)),
        ("Generation", format_thousands(cell.generation)),
        ("Mass", format!("{} in reserve, {stored_mass} stored", cell.mass() - stored_mass)),
        ("Weight in a bite", format!("{linked_mass}, with {link_count} linked")),
    ];
    CellReport {
        strain: culture.strains[usize::from(cell.strain)].clone(),
        picture: draw_cell_portrait(cell, genome),
        age: cell.age,
        diet: genome.diet().map(|chemical| CHEMICALS[chemical]).into(),
        facts,
        fired: iter_set_bits(cell.fired_receptors)
            .map(|index| build_receptor_firing(genome, index, &weights))
            .collect(),
        latched: list_latched_actions(cell),
    }
}

/// Reports on the tile at `position`, and on its cell.
pub(crate) fn inspect_dish_tile(dish: &Dish, position: Position) -> Result<DishReport> {
    let culture = dish.culture();
    let tile = culture.grid.resolve_position(position)?;
    let describe_chemical = |index: usize| ChemicalReport {
        name: CHEMICALS[index],
        colour: Colour::from_hex(CHEMICAL_COLOURS[index]),
        on_tile: culture.medium.amounts[tile].as_array()[index],
        in_cell: culture.cells[tile].reserves.as_array()[index],
    };
    let springs = culture.medium.springs.iter().filter(|spring| spring.tile as usize == tile);
    Ok(DishReport {
        position,
        is_wall: culture.is_wall(tile),
        chemicals: (0..CHEMICALS.len()).map(describe_chemical).collect(),
        springs: springs
            .map(|spring| format!("{} each of {}", spring.rate, format_chemicals(spring.chemicals)))
            .collect(),
        cell: culture.get_genome(tile).map(|genome| build_cell_report(culture, tile, genome)),
    })
}
