//! Founding: terrain from the seed, then plants, then the pyramid of animals on them.
//!
//! Most regions are too small to feed a pair of predators, so budgets are pooled over all the
//! regions of one biome.

pub mod animals;
pub mod plants;
pub mod slots;

use std::sync::Arc;

use super::biomes::Biome;
use super::catalogue::{ColourPicker, SpeciesDesign};
use super::scenario::Scenario;
use super::settings::PlanetSettings;
use super::species::{Species, SpeciesId};
use super::terrain::Terrain;
use super::{Planet, geology};
use crate::base::error::Result;
use crate::base::grid::{Grid, TileIndex};
use crate::base::limits::check_world_size;
use crate::base::random::RandomStream;
use crate::base::sorting::SortByIntegerKey;

/// A species design that founding may place, and the biomes that have chosen it so far.
struct FounderCandidate {
    design: SpeciesDesign,
    /// The species built from `design`, with empty preference slots.
    species: Species,
    /// Whether the scenario lists it, as opposed to the catalogue. Such species are chosen first.
    is_from_scenario: bool,
    /// A random number that orders equally suitable candidates.
    tie_breaker: u32,
    chosen_biomes: Vec<Biome>,
    /// [`SpeciesId::NONE`] until it is registered.
    id: SpeciesId,
}

/// All the tiles of one biome, and the plant biomass placed on them.
struct BiomeHabitat {
    biome: Biome,
    tiles: Vec<TileIndex>,
    adjacent_biomes: Vec<Biome>,
    plant_biomass: f64,
}

/// A planet while it is being populated.
struct PlanetBuilder {
    planet: Planet,
    candidates: Vec<FounderCandidate>,
    random: RandomStream,
}

impl Terrain {
    /// Generates the terrain for the size and seed of `scenario`.
    pub(crate) fn generate(scenario: &Scenario, settings: &PlanetSettings) -> Result<Self> {
        check_world_size(scenario.width, scenario.height)?;
        let grid = Grid::new(scenario.width, scenario.height);
        Ok(Self::new(grid, geology::generate_ground(grid, scenario.seed, settings)))
    }
}

impl Planet {
    /// Generates a planet at tick 0 and populates it. Does not apply the scenario's commands.
    pub(crate) fn from_scenario(scenario: &Scenario) -> Result<Self> {
        let settings = PlanetSettings::default()
            .with_changes(&scenario.settings)
            .map_err(|error| error.with_context("settings"))?;
        let mut random = RandomStream::new(scenario.seed, "founding");
        let mut candidates = Vec::new();
        let designs = scenario.collect_species_designs()?;
        let explicit_colours: Vec<_> = designs.iter().filter_map(|design| design.colour).collect();
        let mut colours = ColourPicker::from_palette(&explicit_colours);
        for (index, design) in designs.into_iter().enumerate() {
            let colour = design.colour.unwrap_or_else(|| colours.pick_colour());
            colours.mark_used(colour);
            let species = Species { colour, ..design.build_species(&[], |_| Ok(None))? };
            let (is_from_scenario, tie_breaker) =
                (index < scenario.species.len(), random.next_u32());
            candidates.push(FounderCandidate {
                design,
                species,
                is_from_scenario,
                tie_breaker,
                chosen_biomes: Vec::new(),
                id: SpeciesId::NONE,
            });
        }
        let terrain = Terrain::generate(scenario, &settings)?;
        let mut habitats = collect_habitats(&terrain);
        let mut builder = PlanetBuilder {
            planet: Self::new_barren(terrain, scenario.seed, settings),
            candidates,
            random,
        };

        builder.planet.introduce_first_microbes();
        builder.place_founding_plankton();
        builder.place_founder_plants(&mut habitats);
        let populations: Vec<_> = habitats
            .iter()
            .map(|habitat| builder.choose_and_mark_founder_animals(habitat))
            .collect();
        builder.register_animal_species();
        builder.fill_preference_slots()?;
        for (habitat, populations) in habitats.iter_mut().zip(populations) {
            builder.place_founder_animals(habitat, &populations);
        }
        builder.planet.recount_enabled_totals();
        Ok(builder.planet)
    }
}

impl PlanetBuilder {
    /// Adds a candidate to the planet's lineages, unless it is there already. Returns its id.
    fn register_species(&mut self, candidate_index: usize) -> SpeciesId {
        let candidate = &mut self.candidates[candidate_index];
        if candidate.id == SpeciesId::NONE {
            candidate.id =
                Arc::make_mut(&mut self.planet.lineages).add_species(candidate.species.clone());
        }
        candidate.id
    }
}

/// The biomes that have tiles, largest first, so that small ones follow the choices of large ones.
fn collect_habitats(terrain: &Terrain) -> Vec<BiomeHabitat> {
    let create_habitat = |biome| BiomeHabitat {
        biome,
        tiles: Vec::new(),
        adjacent_biomes: Vec::new(),
        plant_biomass: 0.0,
    };
    let mut habitats = Vec::from(Biome::ALL.map(create_habitat));
    for tile in terrain.grid.iter_tiles() {
        let habitat = &mut habitats[terrain.biome_by_tile[tile] as usize];
        habitat.tiles.push(tile);
        for neighbour in terrain.grid.get_neighbours(tile) {
            let biome = terrain.biome_by_tile[neighbour];
            if biome != habitat.biome
                && terrain.is_on_map(neighbour)
                && !habitat.adjacent_biomes.contains(&biome)
            {
                habitat.adjacent_biomes.push(biome);
            }
        }
    }
    habitats.retain(|habitat| !habitat.tiles.is_empty());
    habitats.sort_descending_by(|habitat| habitat.tiles.len() as i64);
    habitats
}
