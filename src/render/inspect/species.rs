//! The report on a species, living or extinct.

use serde::Serialize;
use tsify::Tsify;

use super::dna::DnaReport;
use super::{Fact, Profile, diagnostics, draw_species_portrait, format_diet};
use crate::base::format::format_thousands;
use crate::base::grid::Position;
use crate::base::names::is_same_name;
use crate::planet::biomes::Biome;
use crate::planet::census::range::{GeographicRange, RANGE_COLUMN_COUNT, RANGE_ROW_COUNT};
use crate::planet::census::species_record::find_central_position;
use crate::planet::genes::{AnimalGenome, format_gene_value};
use crate::planet::species::{SpeciesId, TrophicLevel};
use crate::session::world::World;

const MAX_LISTED_CHANGES: usize = 8;

/// The ancestry, range and history of a species.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct SpeciesReport {
    /// Its typical member's picture, and its statistics.
    #[serde(flatten)]
    pub(crate) profile: Profile,
    /// The species that it split from.
    #[tsify(type = "string | null")]
    parent: Option<String>,
    /// The species that split from it.
    daughters: Vec<String>,
    /// A suggested remedy, if it is declining or extinct.
    #[tsify(type = "string | null")]
    pub(crate) advice: Option<String>,
    /// The genes in which it differed from its parent at its origin, the largest difference first.
    pub(crate) changes: Vec<Fact>,
    /// The consensus of its members' neutral DNA. Null for a plant.
    #[tsify(type = "DnaReport | null")]
    dna: Option<DnaReport>,
    /// Where it lives and has lived.
    pub(crate) range: RangeMap,
    /// The centre of its range, or where its last member died.
    #[tsify(type = "Position | null")]
    pub(crate) place: Option<Position>,
    /// Its entries in the history feed, each with its tick.
    #[tsify(type = "[number, string][]")]
    pub(crate) history: Vec<(u32, String)>,
}

/// A species' geographic range, as SVG paths.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct RangeMap {
    /// The SVG `viewBox` that covers the whole map.
    view_box: String,
    /// The path of the current range.
    pub(crate) now: String,
    /// The path of everywhere that it has lived.
    pub(crate) ever: String,
    /// The biomes that it lives in; if it is extinct, those that it lived in.
    biomes: Vec<&'static str>,
}

fn build_range_path(range: &GeographicRange) -> String {
    let cells = (0..RANGE_ROW_COUNT).zip(&range.rows).flat_map(|(y, &row)| {
        (0..RANGE_COLUMN_COUNT).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y))
    });
    cells.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect()
}

impl SpeciesReport {
    pub(super) fn new(world: &World, id: SpeciesId) -> Self {
        let (planet, census) = (world.planet(), world.census());
        let (species, record, current_range) = (
            &planet.lineages()[id],
            &census.species_records[id.index()],
            GeographicRange::from_living_members(planet, id),
        );
        let changes = record.gene_changes.iter().filter_map(|change| {
            let spec = species.level.gene_table().iter().find(|spec| spec.name == change.gene)?;
            Some((
                spec.label,
                format!(
                    "{} → {}",
                    format_gene_value(&change.parent_value),
                    format_gene_value(&change.own_value)
                ),
            ))
        });
        let biome_bits =
            if current_range.biomes == 0 { record.range.biomes } else { current_range.biomes };
        let biomes = Biome::ALL.into_iter().filter(|biome| biome_bits & biome.to_bit() != 0);
        let events = census.event_log.iter().filter(|entry| {
            entry.species.as_ref().is_some_and(|name| is_same_name(name, &species.name))
        });
        let genes = planet.compute_typical_genes(id);
        Self {
            profile: build_species_profile(world, id, &genes),
            parent: species.parent.map(|parent| planet.lineages()[parent].name.clone()),
            daughters: planet
                .lineages()
                .iter()
                .filter(|(_, other)| other.parent == Some(id))
                .map(|(_, other)| other.name.clone())
                .collect(),
            advice: diagnostics::suggest_remedy(world, id, &genes),
            changes: changes.take(MAX_LISTED_CHANGES).collect(),
            dna: DnaReport::for_species(planet, id),
            range: RangeMap {
                view_box: format!("0 0 {RANGE_COLUMN_COUNT} {RANGE_ROW_COUNT}"),
                now: build_range_path(&current_range),
                ever: build_range_path(&record.range),
                biomes: biomes.map(|biome| biome.spec().label).collect(),
            },
            place: find_central_position(planet, id)
                .or(record.last_member_death.map(|(_, position)| position)),
            history: events.map(|entry| (entry.tick, entry.text.clone())).collect(),
        }
    }
}

fn build_species_profile(world: &World, id: SpeciesId, genes: &[i16]) -> Profile {
    let (planet, census) = (world.planet(), world.census());
    let species = &planet.lineages()[id];
    let (totals, record) = (census.get_species_totals(id), &census.species_records[id.index()]);

    let mut facts = vec![
        ("Role", describe_role(species.level).into()),
        (
            "Living",
            if totals.population == 0 {
                "none".into()
            } else {
                format_thousands(totals.population)
            },
        ),
        ("Peak", format_thousands(census.find_peak_population(id))),
    ];
    if species.level != TrophicLevel::Plant {
        facts.push(("Eats", format_diet(&AnimalGenome::from_values(genes))));
    }
    facts.extend(species.diet.map(|diet| ("Main food", diet.food_name().into())));
    facts.extend(
        species.parent.map(|parent| ("Comes from", planet.lineages()[parent].name.clone())),
    );
    let origin = format_thousands(record.origin_tick);
    facts.extend(match record.divergence_tick.map(format_thousands) {
        Some(divergence) => Some(("Arose", format!("about tick {divergence}; named at {origin}"))),
        None => (record.origin_tick > 0).then(|| ("Arose", format!("tick {origin}"))),
    });
    facts.extend(
        record.extinction_tick.map(|tick| ("Died out", format!("tick {}", format_thousands(tick)))),
    );
    facts.extend(diagnostics::list_turnover_and_food_web_facts(world, id));
    Profile {
        species: species.name.clone(),
        portrait: draw_species_portrait(planet, id, genes),
        facts,
    }
}

fn describe_role(level: TrophicLevel) -> &'static str {
    match level {
        TrophicLevel::Plant => "plant (producer)",
        TrophicLevel::Primary => "plant eater (primary consumer)",
        TrophicLevel::Secondary => "hunter (secondary consumer)",
        TrophicLevel::Detritivore => "recycler (detritivore)",
    }
}
