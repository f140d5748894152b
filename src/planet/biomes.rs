//! The biomes, their properties, and the conditions that each accepts.

use std::sync::LazyLock;

use super::species::SizeClass;
use crate::base::colour::Colour;
use crate::base::names::named_enum;

named_enum! {
    /// A type of habitat, determined by water, elevation and temperature.
    Biome as "biome" {
        /// Hot sea floor, rich in hydrogen sulphide.
        Vents = "vents",
        /// The deepest sea.
        Abyss = "abyss",
        /// Sea of medium depth.
        OpenSea = "open_sea",
        /// Coastal sea.
        Shallows = "shallows",
        /// Fresh water at or above sea level.
        Pond = "pond",
        /// Land too cold for plants.
        Ice = "ice",
        /// Mild land near sea level.
        Wetland = "wetland",
        /// Hot lowland.
        Rainforest = "rainforest",
        /// Hot upland.
        Desert = "desert",
        /// Warm upland.
        Savanna = "savanna",
        /// Mild lowland.
        Grassland = "grassland",
        /// Mild upland.
        Forest = "forest",
        /// Cool land.
        Taiga = "taiga",
        /// Land just below freezing.
        Tundra = "tundra",
        /// High mountains.
        Alpine = "alpine",
        /// The fallback, for tiles that no other biome accepts.
        Barrens = "barrens",
    }
}

/// A bit set of biomes. See [`Biome::to_bit`].
pub(super) type BiomeSet = u16;

/// The fixed properties of one biome.
pub(crate) struct BiomeSpec {
    /// The name shown to users.
    pub(crate) label: &'static str,
    /// Whether it accepts water tiles instead of land tiles.
    pub(crate) underwater: bool,
    /// The minimum and maximum accepted elevation, in metres above sea level.
    pub(crate) elevation_range: (i16, i16),
    /// The minimum and maximum accepted mean temperature, in °C.
    pub(crate) temperature_range: (i8, i8),
    /// Gross generational energy (GGE): the plant biomass per tile at founding.
    pub(crate) founding_biomass: f64,
    /// The plankton per tile at founding.
    pub(crate) founding_plankton: f64,
    /// From 0 (none) to 1 (rainforest).
    pub(crate) precipitation: f64,
    /// Multiplies the sunlight.
    pub(crate) light: f64,
    /// The amplitude of the seasonal change in light, as a fraction.
    pub(super) seasonality: f64,
    /// The fraction of attacks that fail because of the terrain.
    pub(crate) cover: f64,
    /// Available to microbes, from 0 to 1.
    pub(crate) hydrogen_sulphide: f64,
    /// Available to microbes, from 0 to 1.
    pub(crate) oxygen: f64,
    /// Plants of these sizes are not founded here.
    pub(crate) excluded_plant_sizes: &'static [SizeClass],
    /// Animals of these sizes are not founded here.
    pub(crate) excluded_animal_sizes: &'static [SizeClass],
    /// Its base colour on the map.
    pub(crate) ground_colour: Colour,
}

impl BiomeSpec {
    /// Whether the biome is too deep for its microbes to get light.
    pub(super) fn is_sunless(&self) -> bool {
        let (_, max_elevation) = self.elevation_range;
        max_elevation < SUNLESS_ELEVATION
    }
}

const MIN_ELEVATION: i16 = -6000;
const MAX_ELEVATION: i16 = 6000;
/// A biome that lies wholly below this elevation, in metres, gives its microbes no light.
const SUNLESS_ELEVATION: i16 = -800;

impl Biome {
    /// This biome's properties.
    #[inline]
    pub(crate) fn spec(self) -> &'static BiomeSpec {
        &BIOME_SPECS[self as usize]
    }

    /// The [`BiomeSet`] that contains only this biome.
    pub(crate) fn to_bit(self) -> BiomeSet {
        1 << self as u8
    }

    /// Whether a region of this biome can include a tile with these conditions.
    pub(crate) fn accepts_conditions(
        self,
        underwater: bool,
        elevation: i16,
        temperature: i8,
    ) -> bool {
        BiomeLookup::get_shared().find_accepting_biomes(underwater, elevation, temperature)
            & self.to_bit()
            != 0
    }

    /// The accepting biome whose ranges are most nearly centred on `elevation` and `temperature`.
    pub(crate) fn find_best_fit(underwater: bool, elevation: i16, temperature: i8) -> Self {
        // Maps `min..=max` to −1..=1.
        let normalise = |value: f32, min: f32, max: f32| (2.0 * value - min - max) / (max - min);
        let compute_misfit = |biome: &Self| {
            let (min, max) = biome.spec().elevation_range;
            let elevation_offset = normalise(elevation.into(), min.into(), max.into());
            let (min, max) = biome.spec().temperature_range;
            let temperature_offset = normalise(temperature.into(), min.into(), max.into());
            elevation_offset * elevation_offset + temperature_offset * temperature_offset
        };
        let accepting = Self::ALL
            .into_iter()
            .filter(|biome| biome.accepts_conditions(underwater, elevation, temperature));
        accepting
            .min_by(|a, b| compute_misfit(a).total_cmp(&compute_misfit(b)))
            .unwrap_or(Self::Barrens)
    }
}

/// Lookup tables from each of a tile's conditions to the biomes that accept it.
pub(super) struct BiomeLookup {
    by_underwater: [BiomeSet; 2],
    by_elevation: Vec<BiomeSet>,
    by_temperature: [BiomeSet; 256],
}

impl BiomeLookup {
    /// Returns the tables, building them on first use.
    pub(super) fn get_shared() -> &'static Self {
        fn collect_biomes_where(accepts: impl Fn(&BiomeSpec) -> bool) -> BiomeSet {
            let specific_biomes = Biome::ALL.into_iter().filter(|&biome| biome != Biome::Barrens);
            specific_biomes.filter(|biome| accepts(biome.spec())).map(Biome::to_bit).sum()
        }
        static LOOKUP: LazyLock<BiomeLookup> = LazyLock::new(|| BiomeLookup {
            by_underwater: [false, true]
                .map(|underwater| collect_biomes_where(|spec| spec.underwater == underwater)),
            by_elevation: (MIN_ELEVATION..=MAX_ELEVATION)
                .map(|metres| {
                    collect_biomes_where(|spec| {
                        let (min, max) = spec.elevation_range;
                        (min..=max).contains(&metres)
                    })
                })
                .collect(),
            by_temperature: std::array::from_fn(|degrees| {
                collect_biomes_where(|spec| {
                    let (min, max) = spec.temperature_range;
                    (min..=max).contains(&(degrees as i8))
                })
            }),
        });
        &LOOKUP
    }

    /// The biomes that accept all three conditions, or only [`Biome::Barrens`] if none does.
    #[inline]
    pub(super) fn find_accepting_biomes(
        &self,
        underwater: bool,
        elevation: i16,
        temperature: i8,
    ) -> BiomeSet {
        let biomes = self.by_underwater[usize::from(underwater)]
            & self.by_elevation.get((elevation - MIN_ELEVATION) as usize).unwrap_or(&0)
            & self.by_temperature[usize::from(temperature as u8)];
        if biomes == 0 { Biome::Barrens.to_bit() } else { biomes }
    }
}

/// Builds an array of [`BiomeSpec`] from one row of columns for each biome.
macro_rules! biome_specs {
    ($($label:literal $underwater:literal $elevation:tt $temperature:tt $energy:literal $plankton:literal
        $precipitation:literal $light:literal $seasonality:literal $cover:literal $sulphide:literal $oxygen:literal $ground:literal
        [$($plant:ident)*] [$($animal:ident)*])+) => {
        [$(BiomeSpec {
            label: $label,
            underwater: $underwater,
            elevation_range: $elevation,
            temperature_range: $temperature,
            founding_biomass: $energy as f64,
            founding_plankton: $plankton as f64,
            precipitation: $precipitation,
            light: $light,
            seasonality: $seasonality,
            cover: $cover,
            hydrogen_sulphide: $sulphide,
            oxygen: $oxygen,
            ground_colour: Colour::from_hex($ground),
            excluded_plant_sizes: &[$(SizeClass::$plant),*],
            excluded_animal_sizes: &[$(SizeClass::$animal),*],
        }),+]
    };
}

static BIOME_SPECS: [BiomeSpec; Biome::ALL.len()] = biome_specs! {
    // label     water metres          °C          GGE plankton rain light swing cover H₂S  O₂   ground   banned plants, animals
    "Vents"      true  (MIN_ELEVATION, -900)  (40, 127)   0   21       1.0  0.6   0.0   0.3   1.0  0.05 0x3b3f78 [] [Giant]
    "Abyss"      true  (MIN_ELEVATION, -2100) (-128, 39)  0   8        1.0  0.6   0.2   0.0   0.01 0.15 0x1f5591 [] []
    "Open sea"   true  (-2300, -330)   (-128, 45)  0   21       1.0  0.9   0.2   0.0   0.0  0.8  0x2f80b8 [] []
    "Shallows"   true  (-400, -1)      (-128, 127) 7   28       1.0  1.2   0.2   0.3   0.0  0.9  0x5fb6cf [Giant] [Giant]
    "Pond"       true  (0, MAX_ELEVATION)    (-128, 127) 5   14       1.0  1.0   0.3   0.3   0.0  0.6  0x62b9d6 [Large Giant] [Tiny Small Medium Large Giant]
    "Ice"        false (0, MAX_ELEVATION)    (-128, -9)  0   0        0.1  0.6   0.6   0.0   0.0  1.0  0xf1f5f8 [Tiny Small Medium Large Giant] []
    "Wetland"    false (0, 50)         (6, 23)     35  0        0.9  1.1   0.2   0.3   0.1  0.2  0x7fb98a [Giant] [Giant]
    "Rainforest" false (0, 330)        (22, 127)   55  0        1.0  1.2   0.1   0.3   0.0  1.0  0x4f9f5c [] [Giant]
    "Desert"     false (280, 1900)     (24, 127)   7   0        0.05 0.7   0.1   0.0   0.0  1.0  0xead6a0 [Large Giant] [Giant]
    "Savanna"    false (280, 1900)     (19, 24)    25  0        0.3  1.0   0.2   0.05  0.0  1.0  0xcfc677 [Giant] []
    "Grassland"  false (0, 640)        (8, 22)     30  0        0.45 1.1   0.3   0.05  0.0  1.0  0xa8cb70 [Giant] []
    "Forest"     false (560, 1900)     (6, 19)     48  0        0.7  1.0   0.35  0.25  0.0  1.0  0x72ab62 [] []
    "Taiga"      false (0, 1900)       (0, 8)      35  0        0.55 0.85  0.45  0.2   0.0  1.0  0x76a283 [] []
    "Tundra"     false (0, 1900)       (-9, 0)     12  0        0.3  0.7   0.55  0.0   0.0  1.0  0xb0b89d [Large Giant] []
    "Alpine"     false (1800, MAX_ELEVATION) (-9, 18)    8   0        0.4  0.8   0.4   0.1   0.0  0.7  0xa59d92 [Large Giant] [Giant]
    "Barrens"    false (MIN_ELEVATION, MAX_ELEVATION) (-128, 127) 2   0        0.15 0.7   0.2   0.0   0.0  1.0  0xbba98c [Large Giant] [Giant]
};
