//! The colours of a dish's medium and cells under each overlay, and their legends.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::analysis::diet_colour::{get_diet_colour, get_wheel_colour};
use crate::base::colour::Colour;
use crate::base::format::format_percent;
use crate::base::names::named_enum;
use crate::dish::cell::{CellState, DishCell, MAX_CELL_AGE};
use crate::dish::census::rank_diets;
use crate::dish::culture::Culture;
use crate::dish::genome::{CellGenome, CellTrait, MODE_COUNT};
use crate::dish::medium::Amounts;
use crate::dish::names::{CHEMICALS, POSITIVE_IONS};
use crate::dish::scenario::format_chemicals;
use crate::render::layers::{GENE_RAMP, Legend, sample_ramp};
use crate::session::dish::Dish;

/// The colour of a tile with no chemicals.
const EMPTY_MEDIUM_COLOUR: Colour = Colour::from_hex(0x0c1a24);
/// For A to H: warm colours for the positive ions, and cool for the negative.
pub(super) const CHEMICAL_COLOURS: [u32; 8] =
    [0xf5d93f, 0xf79a2e, 0xef5a48, 0xf07fc4, 0x5fd98a, 0x35cfd4, 0x4f8ff7, 0xa07df5];
/// The total units at which a tile has half of the maximum brightness.
const HALF_BRIGHTNESS_UNITS: f32 = 40.0;
const MAX_LEGEND_DIETS: usize = 8;

named_enum! {
    /// The property that a cell's colour shows.
    Colouring as "colouring" {
        /// By the colour gene.
        Lineage = "lineage",
        /// By the current mode.
        Mode = "mode",
        /// By the current state.
        State = "state",
        /// By age in turns.
        Age = "age",
        /// By the set of three diet chemicals.
        Diet = "diet",
        /// Cells are not drawn.
        Hidden = "hidden",
    }
}

/// What the colours of the dish's map show.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub(crate) struct DishOverlay {
    /// How cells are coloured.
    pub(crate) cells: Colouring,
    /// The one chemical to show, from 0 for A. If omitted, all are shown.
    pub(crate) chemical: Option<usize>,
}

fn get_mode_colour(mode: u8) -> Colour {
    get_wheel_colour(mode.wrapping_mul(112))
}

fn get_state_colour(state: CellState) -> Colour {
    Colour::from_hex(match state {
        CellState::Rest => 0xb9c4cc,
        CellState::Copy => 0x35c28f,
        CellState::Die => 0x3b2d2d,
        CellState::Panic => 0xf0603a,
    })
}

impl DishOverlay {
    fn is_chemical_shown(&self, chemical: usize) -> bool {
        self.chemical.is_none_or(|selected| selected == chemical)
    }

    /// The colour of a tile that holds `amounts`. Its brightness rises with the total.
    pub(crate) fn compute_medium_colour(&self, amounts: Amounts) -> Colour {
        let (mut weighted_rgb, mut total_weight, mut total_units) = ([0.0; 3], 0.0, 0.0);
        for (chemical, units) in amounts.to_array().into_iter().enumerate() {
            let units = if self.is_chemical_shown(chemical) { f32::from(units) } else { 0.0 };
            // Cubing lets the most abundant chemicals set the hue; a linear mix of eight is grey.
            let weight = units * units * units;
            let Colour(rgb) = Colour::from_hex(CHEMICAL_COLOURS[chemical]);
            weighted_rgb = std::array::from_fn(|channel| {
                weighted_rgb[channel] + weight * f32::from(rgb[channel])
            });
            (total_weight, total_units) = (total_weight + weight, total_units + units);
        }
        let max_brightness = if self.cells == Colouring::Hidden { 1.0 } else { 0.62 };
        EMPTY_MEDIUM_COLOUR.mix_with(
            Colour(weighted_rgb.map(|channel| (channel / f32::max(total_weight, 1.0)) as u8)),
            max_brightness * total_units / (total_units + HALF_BRIGHTNESS_UNITS),
        )
    }

    /// The colour of `cell`, or `None` if cells are hidden.
    pub(super) fn compute_cell_colour(
        &self,
        cell: &DishCell,
        genome: &CellGenome,
    ) -> Option<Colour> {
        Some(match self.cells {
            Colouring::Lineage => get_wheel_colour(genome.get_trait(CellTrait::Colour)),
            Colouring::Mode => get_mode_colour(cell.mode),
            Colouring::State => get_state_colour(cell.state),
            Colouring::Age => {
                sample_ramp(GENE_RAMP, 1.0 - f64::from(cell.age) / f64::from(MAX_CELL_AGE))
            }
            Colouring::Diet => get_diet_colour(genome.diet_mask()),
            Colouring::Hidden => return None,
        })
    }
}

/// The legend for the cells, unless they are hidden, and then the legend for the chemicals.
pub(crate) fn build_dish_legends(dish: &Dish, overlay: DishOverlay) -> Vec<Legend> {
    let cell_legend = build_cell_legend(dish.culture(), overlay.cells);
    cell_legend.into_iter().chain([build_chemical_legend(overlay)]).collect()
}

fn build_cell_legend(culture: &Culture, colouring: Colouring) -> Option<Legend> {
    let (title, keys) = match colouring {
        Colouring::Lineage => ("Cells of one colour are kin. The colour is a gene.", Vec::new()),
        Colouring::Mode => {
            let build_key = |mode: u8| (get_mode_colour(mode), mode.to_string());
            ("Mode", (0..MODE_COUNT as u8).map(build_key).collect())
        }
        Colouring::State => {
            let build_key = |state: CellState| (get_state_colour(state), state.name().into());
            ("State", CellState::ALL.map(build_key).into())
        }
        Colouring::Age => {
            let build_key = |thirds: u8| {
                let colour = sample_ramp(GENE_RAMP, 1.0 - f64::from(thirds) / 3.0);
                (colour, (MAX_CELL_AGE / 3 * thirds).to_string())
            };
            ("Age in turns", (0..=3).map(build_key).collect())
        }
        Colouring::Diet => {
            let build_key = |(diet, cell_count): (u8, u32)| {
                let percent = format_percent(f64::from(cell_count) / culture.population as f64);
                (get_diet_colour(diet), format!("{} {percent}", format_chemicals(diet)))
            };
            let diets =
                rank_diets(&culture.compute_series_values()).into_iter().take(MAX_LEGEND_DIETS);
            ("The commonest diets", diets.map(build_key).collect())
        }
        Colouring::Hidden => return None,
    };
    Some(Legend { title: title.into(), graded: colouring == Colouring::Age, keys })
}

fn build_chemical_legend(overlay: DishOverlay) -> Legend {
    let build_key = |chemical: usize| {
        let sign = if POSITIVE_IONS >> chemical & 1 == 1 { '+' } else { '−' };
        let label = format!("{}{sign}, mass {}", CHEMICALS[chemical], chemical + 1);
        (Colour::from_hex(CHEMICAL_COLOURS[chemical]), label)
    };
    let chemicals = (0..CHEMICALS.len()).filter(|&chemical| overlay.is_chemical_shown(chemical));
    Legend {
        title: "Chemicals: the brighter, the more".into(),
        graded: false,
        keys: chemicals.map(build_key).collect(),
    }
}
