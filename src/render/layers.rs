//! Map layers: a quantity shown as a colour on each tile, and its legend.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::analysis::map_layer::{Layer, find_layer_gene};
use crate::base::colour::Colour;
use crate::base::error::Result;
use crate::base::grid::TileIndex;
use crate::base::parameters::{MutationKind, ParameterKind, ParameterSpec};
use crate::planet::Planet;
use crate::planet::biomes::Biome;
use crate::planet::climate::{BASE_LIGHT_RATE, GROWTH_PERIOD_TICKS};
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::ANIMAL_GENES;

/// What to draw over the terrain.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub(crate) struct Overlay {
    /// The quantity that colours the map.
    pub(crate) layer: Layer,
    /// The name of the gene that the gene layer shows.
    pub(crate) gene: String,
    /// Whether to draw trails.
    pub(crate) trails: bool,
}

/// The key to a layer's colours.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Legend {
    /// The quantity and its unit.
    pub(super) title: String,
    /// Whether `keys` are stops on a continuous scale, as opposed to categories.
    pub(super) graded: bool,
    /// Pairs of a colour and its label.
    #[tsify(type = "[string, string][]")]
    pub(crate) keys: Vec<(Colour, String)>,
}

/// Ramps are quantised to this many steps, which limits the number of distinct sprites.
const RAMP_STEP_COUNT: f64 = 24.0;
/// The colours of the gene layer. Like every ramp here, it is safe for colour blindness: each is
/// ordered by lightness, or runs from blue to red.
pub(super) const GENE_RAMP: [u32; 5] = [0x3b1268, 0x3c568f, 0x22948c, 0x6fcf5a, 0xfbe626];

struct ColourScale {
    title: &'static str,
    /// The value at each of `colours`.
    stops: [f64; 5],
    colours: [u32; 5],
}

/// The colour at `fraction`, from 0 to 1, along five evenly spaced `colours`.
pub(super) fn sample_ramp(colours: [u32; 5], fraction: f64) -> Colour {
    let position = (fraction.clamp(0.0, 1.0) * RAMP_STEP_COUNT).round() / RAMP_STEP_COUNT * 4.0;
    let segment = (position as usize).min(3);
    Colour::from_hex(colours[segment])
        .mix_with(Colour::from_hex(colours[segment + 1]), (position - segment as f64) as f32)
}

fn get_colour_scale(layer: Layer) -> Option<ColourScale> {
    let (title, stops, colours) = match layer {
        Layer::Biomes | Layer::Gene => return None,
        Layer::Elevation => (
            "Elevation (m)",
            [-4000.0, -1.0, 400.0, 1500.0, 3500.0],
            [0x0b2550, 0x7db9dd, 0x6fa85b, 0x8a5a2b, 0xffffff],
        ),
        Layer::Temperature => (
            "Mean temperature (°C)",
            [-15.0, 0.0, 12.0, 24.0, 40.0],
            [0x21468b, 0x84b9dd, 0xf6f3e8, 0xf0a067, 0xa81f2b],
        ),
        Layer::Rain => (
            "Rain (% of a rainforest's)",
            [0.0, 25.0, 50.0, 75.0, 100.0],
            [0xfff7d6, 0xbfe3b4, 0x5dbdc0, 0x2a7bb5, 0x172a75],
        ),
        Layer::Light => (
            "Light now (% of full sun)",
            [0.0, 35.0, 70.0, 105.0, 140.0],
            [0x0d1033, 0x50286e, 0xb5475e, 0xf39a3d, 0xfff6b0],
        ),
        Layer::Crowding => (
            "Crowding (% of capacity)",
            [0.0, 25.0, 50.0, 75.0, 100.0],
            [0xfcfbf2, 0xf5d19b, 0xe58a62, 0xa8406b, 0x3f1055],
        ),
        Layer::Plants => (
            "Plant cover (% of a full-grown plant)",
            [0.0, 5.0, 25.0, 50.0, 100.0],
            [0xe3d3ac, 0xb5d17e, 0x7fbb5c, 0x4c9f48, 0x24773a],
        ),
    };
    Some(ColourScale { title, stops, colours })
}

/// The value of `layer` at `tile`, in the unit of its legend. Layers without a scale give
/// elevation.
pub(super) fn measure_layer(layer: Layer, planet: &Planet, tile: TileIndex) -> f64 {
    match layer {
        Layer::Biomes | Layer::Gene | Layer::Elevation => {
            planet.terrain().ground[tile].elevation.into()
        }
        Layer::Temperature => planet.compute_tile_climate(tile).temperature,
        Layer::Rain => 100.0 * planet.compute_tile_climate(tile).rain,
        Layer::Light => {
            100.0 * planet.compute_light_rate(tile)
                / (BASE_LIGHT_RATE * f64::from(GROWTH_PERIOD_TICKS))
        }
        Layer::Crowding => 100.0 * planet.compute_crowding(tile),
        Layer::Plants => {
            let plant = &planet.plants()[tile];
            if plant.is_growing() {
                100.0 * plant.mass as f64 / plant.genome.compute_full_mass() as f64
            } else {
                0.0
            }
        }
    }
}

/// The colour of `tile` on `layer`, or `None` if the layer leaves the terrain visible.
pub(super) fn compute_layer_colour(
    layer: Layer,
    planet: &Planet,
    tile: TileIndex,
) -> Option<Colour> {
    let ColourScale { stops, colours, .. } = get_colour_scale(layer)?;
    let value = measure_layer(layer, planet, tile);
    let segment = stops[1..4].iter().filter(|&&stop| value >= stop).count();
    Some(sample_ramp(
        colours,
        (segment as f64 + (value - stops[segment]) / (stops[segment + 1] - stops[segment])) / 4.0,
    ))
}

/// Colours orgots by one gene.
pub(super) struct GenePalette {
    gene_index: usize,
}

impl GenePalette {
    /// Fails if no animal gene is called `gene_name`.
    fn new(gene_name: &str) -> Result<Self> {
        find_layer_gene(gene_name).map(|gene_index| Self { gene_index })
    }

    fn spec(&self) -> &'static ParameterSpec {
        &ANIMAL_GENES[self.gene_index]
    }

    /// Genes that mutate by proportion are spread on a square-root scale.
    fn uses_square_root_scale(&self) -> bool {
        let (_, max) = self.spec().kind.range();
        self.spec().mutation == MutationKind::Scale && max > 10.0
    }

    /// The colour of an orgot with `genome`.
    pub(super) fn compute_colour(&self, genome: &AnimalGenome) -> Colour {
        let (gene, (min, max)) = (genome.values()[self.gene_index], self.spec().gene_range());
        let fraction = match self.spec().kind {
            ParameterKind::Slot => f64::from(gene.signum() + 1) / 2.0,
            _ => f64::from(gene - min) / f64::from(max - min),
        };
        sample_ramp(
            GENE_RAMP,
            if self.uses_square_root_scale() { fraction.sqrt() } else { fraction },
        )
    }

    fn build_legend(&self) -> Legend {
        let (spec, (min, max)) = (self.spec(), self.spec().kind.range());
        let stop = |index: u8| {
            let fraction = f64::from(index) / 4.0;
            let value = min
                + (max - min)
                    * if self.uses_square_root_scale() { fraction * fraction } else { fraction };
            (if max > 10.0 { value.round() } else { value }).to_string()
        };
        let labels: Vec<String> = match spec.kind.options() {
            [] => (0..5).map(stop).collect(),
            options => options.iter().map(|&option| option.into()).collect(),
        };
        let last_index = labels.len() as f64 - 1.0;
        let keys = (0..)
            .zip(labels)
            .map(|(index, label)| (sample_ramp(GENE_RAMP, f64::from(index) / last_index), label))
            .collect();
        Legend {
            title: format!("Orgots by gene: {}", spec.label),
            graded: spec.kind.is_numeric(),
            keys,
        }
    }
}

impl Overlay {
    /// The palette of the gene layer, or `None` on another layer. Fails if the gene is unknown.
    pub(super) fn create_gene_palette(&self) -> Result<Option<GenePalette>> {
        (self.layer == Layer::Gene).then(|| GenePalette::new(&self.gene)).transpose()
    }

    /// The legend of the layer. Fails if it is the gene layer and the gene is unknown.
    pub(crate) fn build_legend(&self) -> Result<Legend> {
        Ok(if let Some(palette) = self.create_gene_palette()? {
            palette.build_legend()
        } else if let Some(ColourScale { title, stops, colours }) = get_colour_scale(self.layer) {
            // Elevation has a stop at -1 m, the shallowest sea. Its label is 0.
            let to_key = |(colour, stop): (u32, f64)| {
                (Colour::from_hex(colour), if stop == -1.0 { 0.0 } else { stop }.to_string())
            };
            Legend {
                title: title.into(),
                graded: true,
                keys: colours.into_iter().zip(stops).map(to_key).collect(),
            }
        } else {
            let keys = Biome::ALL
                .map(|biome| (biome.spec().ground_colour, biome.spec().label.into()))
                .into();
            Legend { title: "Biomes".into(), graded: false, keys }
        })
    }
}
