//! The report on a living orgot.

use serde::Serialize;
use tsify::Tsify;

use super::decision::DecisionReport;
use super::dna::DnaReport;
use super::{Fact, draw_species_portrait, format_diet};
use crate::base::energy::energy_to_units;
use crate::base::format::format_percent;
use crate::base::grid::Position;
use crate::base::sorting::SortByIntegerKey;
use crate::planet::Planet;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::orgots::body::{Body, NeedThresholds};

use crate::planet::orgots::{OrgotIndex, OrgotState, ReproductiveStage};
use crate::planet::scripts::execution::Organism;
use crate::render::explain::SIDE_NAMES;
use crate::render::shapes::Picture;
use crate::session::world::World;

/// The state, relatives and latest decision of a living orgot.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct OrgotReport {
    /// The orgot's id.
    id: u64,
    /// The name of its species.
    species: String,
    /// The picture of its genes.
    portrait: Picture,
    /// Its tile.
    position: Position,
    /// "Female", "Male" or "Asexual".
    sex: &'static str,
    /// The number of generations since its founding ancestor.
    generation: u32,
    /// The foods that it can eat.
    diet: String,
    /// The label of its tile's biome.
    biome: &'static str,
    /// Its food store, in energy units.
    food: Gauge,
    /// Its water store.
    water: Gauge,
    /// Its health.
    health: Gauge,
    /// In ticks.
    age: u32,
    /// In ticks.
    life_span: u32,
    /// The forage counter, in ticks.
    forage: u32,
    /// Further details, in display order.
    facts: Vec<Fact>,
    /// Its neutral DNA.
    dna: DnaReport,
    /// Its known parents.
    parents: Vec<Relative>,
    /// Its living children, in order of id.
    children: Vec<Relative>,
    /// `None` if the orgot dies before it can act.
    #[tsify(type = "DecisionReport | null")]
    pub(crate) decision: Option<DecisionReport>,
}

/// A store and its thresholds.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
struct Gauge {
    /// The current amount.
    value: f64,
    /// The capacity.
    max: f64,
    /// Below this amount, the orgot acts on the need.
    action: f64,
    /// Below this amount, the need is critical.
    danger: f64,
}

/// An orgot's three stores.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub(super) struct Needs {
    /// In energy units.
    food: Gauge,
    /// The water store.
    water: Gauge,
    /// The health points.
    health: Gauge,
}

impl Needs {
    pub(super) fn new(state: &OrgotState, body: &Body) -> Self {
        fn build_gauge<T: Copy>(value: T, need: NeedThresholds<T>, convert: fn(T) -> f64) -> Gauge {
            let [value, max, action, danger] =
                [value, need.max, need.action, need.danger].map(convert);
            Gauge { value, max, action, danger }
        }
        Self {
            food: build_gauge(state.food, body.food, energy_to_units),
            water: build_gauge(state.water, body.water, f64::from),
            health: build_gauge(state.health, body.health, f64::from),
        }
    }
}

/// A parent or a child.
#[derive(Clone, Debug, Serialize, Tsify)]
struct Relative {
    /// "Mother", "Father" or "Child".
    role: &'static str,
    /// The relative's id.
    id: u64,
    /// Whether the relative is alive.
    alive: bool,
}

impl OrgotReport {
    pub(super) fn new(world: &World, orgot_index: OrgotIndex) -> Self {
        let planet = world.planet();
        let orgots = planet.orgots();
        let (state, body, genome, history) = (
            &orgots.states[orgot_index],
            &orgots.bodies[orgot_index],
            &orgots.genomes[orgot_index],
            &orgots.histories[orgot_index],
        );
        let Needs { food, water, health } = Needs::new(state, body);
        let parents = [("Mother", history.mother_id), ("Father", history.father_id)]
            .into_iter()
            .filter(|&(_, id)| id != 0);
        let children = orgots
            .histories
            .iter()
            .filter(|other| other.mother_id == history.id || other.father_id == history.id);
        let mut children: Vec<_> =
            children.map(|child| Relative { role: "Child", id: child.id, alive: true }).collect();
        children.sort_ascending_by(|child| child.id as i64);
        let genes_as_shown = *genome.with_ornament_of_sex(history.is_female).values();
        Self {
            id: history.id,
            species: planet.lineages()[state.species].name.clone(),
            portrait: draw_species_portrait(planet, state.species, &genes_as_shown),
            position: planet.grid().get_position(orgots.get_tile(orgot_index)).into(),
            sex: if genome.is_asexual() {
                "Asexual"
            } else if history.is_female {
                "Female"
            } else {
                "Male"
            },
            generation: history.generation,
            diet: format_diet(genome),
            biome: planet.terrain().biome_by_tile[orgots.get_tile(orgot_index)].spec().label,
            food,
            water,
            health,
            age: planet.compute_orgot_age(orgot_index),
            life_span: genome.get_raw(AnimalGene::LifeSpan) as u32,
            forage: state.behaviour.forage_ticks.into(),
            facts: list_orgot_facts(planet, orgot_index),
            dna: DnaReport::for_orgot(planet, orgot_index),
            parents: parents
                .map(|(role, id)| Relative { role, id, alive: orgots.find_by_id(id).is_some() })
                .collect(),
            children,
            decision: DecisionReport::new(world, orgot_index),
        }
    }
}

/// How the colour, pattern and ornament of the orgot at `orgot_index` show on its tile.
fn describe_camouflage(planet: &Planet, orgot_index: OrgotIndex) -> String {
    let orgots = planet.orgots();
    let biome = planet.terrain().biome_by_tile[orgots.get_tile(orgot_index)].spec();
    let visibility = orgots.genomes[orgot_index]
        .compute_visibility(orgots.histories[orgot_index].is_female, biome);
    format!("here {} as visible as a plain grey orgot", format_percent(visibility))
}

/// What the temperature of its tile costs the orgot at `orgot_index`.
fn describe_climate_cost(planet: &Planet, orgot_index: OrgotIndex) -> String {
    let genome = &planet.orgots().genomes[orgot_index];
    let temperature =
        planet.compute_tile_climate(planet.orgots().get_tile(orgot_index)).temperature;
    format!(
        "best at {} °C; {temperature} °C here adds {} to upkeep",
        genome.get_raw(AnimalGene::Temperature),
        format_percent(genome.compute_climate_cost(temperature, planet.settings()))
    )
}

fn list_orgot_facts(planet: &Planet, orgot_index: OrgotIndex) -> Vec<Fact> {
    let (state, genome, history) = (
        &planet.orgots().states[orgot_index],
        &planet.orgots().genomes[orgot_index],
        &planet.orgots().histories[orgot_index],
    );
    let breeding = match state.stage {
        ReproductiveStage::Dead | ReproductiveStage::Juvenile => {
            format!("young; adult at {}", genome.get_raw(AnimalGene::AdultAge))
        }
        ReproductiveStage::AdultMale => "adult".into(),
        ReproductiveStage::UnmatedFemale => "not pregnant; needs a mate".into(),
        ReproductiveStage::Fertile if planet.breeds_by_script(Organism::Orgot(orgot_index)) => {
            "divides when its script says".into()
        }
        ReproductiveStage::Fertile => "not pregnant; conceives when well fed".into(),
        ReproductiveStage::Pregnant => {
            format!(
                "pregnant with {}, {}% grown",
                history.unborn_count,
                i64::from(state.embryo_energy) * 100 / i64::from(state.embryo_target_energy.max(1))
            )
        }
    };
    let mut facts = vec![
        ("Breeding", breeding),
        ("Heading", SIDE_NAMES[usize::from(state.behaviour.heading)].into()),
        ("Coat", if genome.has_dark_coat(planet.settings()) { "dark" } else { "light" }.into()),
        ("Camouflage", describe_camouflage(planet, orgot_index)),
        ("Climate", describe_climate_cost(planet, orgot_index)),
        ("Chloroplasts", genome.get_raw(AnimalGene::Chloroplasts).to_string()),
        ("Wary of predators", if planet.is_wary(orgot_index) { "yes" } else { "no" }.into()),
    ];
    let mass_fraction = f64::from(planet.orgots().compute_mass(orgot_index))
        / f64::from(planet.orgots().bodies[orgot_index].mass);
    facts.extend(
        (mass_fraction < 1.0)
            .then(|| ("Body", format!("{} regrown", format_percent(mass_fraction)))),
    );
    facts.extend(history.is_immune.then(|| {
        ("Plague", if history.remaining_sick_ticks > 0 { "sick" } else { "immune" }.into())
    }));
    facts.extend(
        planet
            .lineages()
            .get(history.carried_seed.species)
            .map(|plant| ("Carries a seed of", plant.name.clone())),
    );
    facts
}
