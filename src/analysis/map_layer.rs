//! The layers that the map can show. Lessons name them; `render` draws them.

use crate::base::error::{Error, Result};
use crate::base::names::named_enum;
use crate::planet::genes::animal::ANIMAL_GENES;

named_enum! {
    /// What the colour of the map shows.
    #[derive(Default)]
    Layer as "layer" {
        /// The terrain, coloured by biome.
        #[default]
        Biomes = "biomes",
        /// Elevation in metres.
        Elevation = "elevation",
        /// Mean temperature in °C.
        Temperature = "temperature",
        /// Rainfall, as a percentage of a rainforest's.
        Rain = "rain",
        /// Current light, as a percentage of full sun.
        Light = "light",
        /// Crowding, as a percentage of capacity.
        Crowding = "crowding",
        /// Plant mass, as a percentage of a full-grown plant's.
        Plants = "plants",
        /// The value of one gene in each orgot.
        Gene = "gene",
    }
}

/// The index in `ANIMAL_GENES` of the gene that the gene layer shows.
pub(crate) fn find_layer_gene(name: &str) -> Result<usize> {
    let index = ANIMAL_GENES.iter().position(|spec| spec.name == name);
    index
        .ok_or_else(|| Error::unknown_name("gene", name, ANIMAL_GENES.iter().map(|spec| spec.name)))
}
