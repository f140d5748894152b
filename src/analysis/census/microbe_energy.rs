//! The view of the microbes' energy flow: its sources, and the species that receive it.

use super::microbes::NO_MICROBES_MESSAGE;
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::diagram::TextAlign;
use crate::analysis::chart::sankey::{Sankey, SankeyNode};
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::colour::Colour;
use crate::base::energy::energy_to_units;
use crate::base::format::{format_number, format_percent, format_thousands};
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::microbes::community::{EnergySupply, FORMULA_UNITS_PER_ENERGY_UNIT, TrophicMode};
use crate::microbes::patch_function::{EnergyIncome, LEFTOVER_FRACTION};

const SOURCE_COUNT: usize = 5;
/// The name and colour of each source. Those from `FIRST_DEBRIS_SOURCE` on are debris.
const ENERGY_SOURCES: [(&str, u32); SOURCE_COUNT] = [
    ("Sunlight", 0xf0c93d),
    ("Sulphide", 0x9aa832),
    ("Debris, own", 0x8a6a45),
    ("Debris, sunk", 0x5d7f9c),
    ("Last leftover", LEFTOVER_COLOUR),
];
const FIRST_DEBRIS_SOURCE: usize = 2;
const LEFTOVER_COLOUR: u32 = 0xb39b7d;
const UNUSED_ENERGY_COLOUR: Colour = Colour::from_hex(0x9aa19c);

// The positions of the diagram's columns.
const SOURCE_COLUMN: f64 = 0.0;
const GATHERER_COLUMN: f64 = 0.42;
const POOL_COLUMN: f64 = 0.74;
const HOLDER_COLUMN: f64 = 1.0;

/// An amount of energy for each of [`ENERGY_SOURCES`].
type EnergyBySource = [f64; SOURCE_COUNT];

/// A species if one patch is selected, and otherwise a trophic mode.
#[derive(Default)]
struct EnergyConsumer<'a> {
    name: &'a str,
    trophic_mode: TrophicMode,
    population: u64,
    /// The energy gathered, before any payment to the predators' pool.
    gathered: EnergyBySource,
    paid_to_pool: f64,
    won_from_pool: f64,
}

impl<'a> QueryContext<'a> {
    pub(super) fn build_microbe_energy_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&[
            "epoch",
            "patch",
            "biome",
            "species",
            "way",
            "population",
            "sunlight",
            "hydrogen",
            "scavenging",
            "paid_to_pool",
            "won_from_pool",
        ]);
        let microbes = self.planet.microbes();
        let (mut sources, mut consumers) = ([0.0; SOURCE_COUNT], Vec::<EnergyConsumer>::new());
        for (index, (community, patch)) in
            microbes.communities.iter().zip(&microbes.patch_map.patches).enumerate()
        {
            if self.patch_index.is_some_and(|selected_index| selected_index != index) {
                continue;
            }
            let EnergySupply {
                sunlight,
                hydrogen,
                local_debris,
                imported_debris,
                previous_leftover,
            } = community.supply;
            let supplied = [sunlight, hydrogen, local_debris, imported_debris, previous_leftover]
                .map(|energy| FORMULA_UNITS_PER_ENERGY_UNIT * energy_to_units(energy));
            let total_debris: f64 = supplied[FIRST_DEBRIS_SOURCE..].iter().sum();
            sources =
                std::array::from_fn(|source_index| sources[source_index] + supplied[source_index]);
            for (resident, income) in community
                .residents
                .iter()
                .zip(community.compute_outcome(patch, &microbes.species).incomes)
            {
                let EnergyIncome {
                    sunlight,
                    hydrogen,
                    scavenging,
                    paid_to_pool,
                    won_from_pool,
                    ..
                } = income;
                let name = &*microbes.species[resident.species_index as usize].name;
                push_row!(
                    table,
                    microbes.epoch,
                    index + 1,
                    patch.biome.name(),
                    name,
                    resident.trophic_mode.name(),
                    resident.population,
                    sunlight,
                    hydrogen,
                    scavenging,
                    paid_to_pool,
                    won_from_pool
                );
                let name =
                    if self.patch_index.is_some() { name } else { resident.trophic_mode.label() };
                let consumer = match consumers.iter().position(|consumer| consumer.name == name) {
                    Some(consumer_index) => &mut consumers[consumer_index],
                    None => consumers.push_mut(EnergyConsumer {
                        name,
                        trophic_mode: resident.trophic_mode,
                        ..EnergyConsumer::default()
                    }),
                };
                let [_, _, debris_sources @ ..] = supplied;
                let [local, imported, leftover] = debris_sources.map(|amount| {
                    if total_debris > 0.0 { scavenging * amount / total_debris } else { 0.0 }
                });
                let gathered = [sunlight, hydrogen, local, imported, leftover];
                consumer.gathered = std::array::from_fn(|source_index| {
                    consumer.gathered[source_index] + gathered[source_index]
                });
                consumer.population += u64::from(resident.population);
                consumer.paid_to_pool += paid_to_pool;
                consumer.won_from_pool += won_from_pool;
            }
        }
        consumers.sort_ascending_by(|consumer| consumer.trophic_mode as i64);
        let body = if consumers.is_empty() {
            ChartBody::Empty
        } else {
            ChartBody::Diagram(
                build_energy_sankey(sources, &consumers, self.patch_index.is_some()).to_diagram(),
            )
        };
        let caption = format!(
            "Energy in epoch {}, from left to right, to scale. Where any species is armed, all pay part of what they gather to the predators, and the fast pay less.",
            format_thousands(microbes.epoch)
        );
        (
            table,
            Figure::new(
                self.format_microbe_title("Energy flow"),
                caption,
                body,
                NO_MICROBES_MESSAGE,
            ),
        )
    }
}

/// Links `sources` to the `consumers` that gather and then hold their energy. `are_species` is
/// false if the consumers are trophic modes.
fn build_energy_sankey(
    sources: EnergyBySource,
    consumers: &[EnergyConsumer],
    are_species: bool,
) -> Sankey {
    let (mut sankey, kept_fraction, total) =
        (Sankey::default(), 1.0 - LEFTOVER_FRACTION, sources.iter().sum::<f64>());
    sankey.headings = vec![
        (SOURCE_COLUMN, "Comes from"),
        (GATHERER_COLUMN, "Gathered by"),
        (HOLDER_COLUMN, "Ends up in"),
    ];
    let create_node = |column, name: &str, colour, label| SankeyNode {
        column,
        name: name.into(),
        colour,
        is_species: false,
        label,
    };
    for ((name, colour), energy) in ENERGY_SOURCES.into_iter().zip(sources) {
        sankey.add_node(create_node(
            SOURCE_COLUMN,
            name,
            Colour::from_hex(colour),
            Some((TextAlign::End, format_number(energy))),
        ));
    }
    let gatherers: Vec<_> = consumers
        .iter()
        .map(|consumer| {
            sankey.add_node(create_node(
                GATHERER_COLUMN,
                consumer.name,
                consumer.trophic_mode.colour(),
                None,
            ))
        })
        .collect();
    let add_holder = |consumer: &EnergyConsumer| {
        let label =
            Some((TextAlign::Start, format!("{} cells", format_thousands(consumer.population))));
        sankey.add_node(SankeyNode {
            is_species: are_species,
            ..create_node(HOLDER_COLUMN, consumer.name, consumer.trophic_mode.colour(), label)
        })
    };
    let holders: Vec<_> = consumers.iter().map(add_holder).collect();
    let pool = sankey.add_node(create_node(
        POOL_COLUMN,
        "Predators' pool",
        TrophicMode::Predator.colour(),
        None,
    ));
    sankey.aligned_node = consumers
        .iter()
        .position(|consumer| consumer.trophic_mode == TrophicMode::Predator)
        .or(consumers.iter().position(|consumer| consumer.won_from_pool > 0.0))
        .map(|index| (pool, holders[index]));

    sankey.headings.extend(sankey.aligned_node.map(|_| (POOL_COLUMN, "Predators")));

    let caught: EnergyBySource = std::array::from_fn(|source_index| {
        consumers.iter().map(|consumer| consumer.gathered[source_index]).sum()
    });
    // All debris yields leftover. Light and sulphide yield it only if they are gathered.
    let leftover: EnergyBySource = std::array::from_fn(|source_index| {
        LEFTOVER_FRACTION
            * if source_index < FIRST_DEBRIS_SOURCE {
                caught[source_index]
            } else {
                sources[source_index]
            }
    });
    let unused: EnergyBySource = std::array::from_fn(|source_index| {
        sources[source_index] - leftover[source_index] - kept_fraction * caught[source_index]
    });
    let sinks = [
        ("Left over", Colour::from_hex(LEFTOVER_COLOUR), leftover),
        ("Not caught", UNUSED_ENERGY_COLOUR, unused),
    ]
    .map(|(name, colour, flow)| {
        let fraction = flow.iter().sum::<f64>() / total;
        (
            sankey.add_node(create_node(
                GATHERER_COLUMN,
                name,
                colour,
                Some((TextAlign::Start, format_percent(fraction))),
            )),
            flow,
        )
    });
    for source_index in 0..ENERGY_SOURCES.len() {
        consumers.iter().zip(&gatherers).for_each(|(consumer, &target)| {
            sankey.add_link(source_index, target, kept_fraction * consumer.gathered[source_index])
        });
        // A flow under a thousandth of the total is rounding error, or too thin to see.
        sinks
            .iter()
            .filter(|(_, flow)| flow[source_index] > total / 1000.0)
            .for_each(|&(target, flow)| sankey.add_link(source_index, target, flow[source_index]));
    }
    for (index, consumer) in consumers.iter().enumerate() {
        sankey.add_link(
            gatherers[index],
            holders[index],
            kept_fraction * (consumer.gathered.iter().sum::<f64>() - consumer.paid_to_pool),
        );
        sankey.add_link(gatherers[index], pool, kept_fraction * consumer.paid_to_pool);
    }
    consumers.iter().zip(holders).for_each(|(consumer, target)| {
        sankey.add_link(pool, target, kept_fraction * consumer.won_from_pool)
    });
    sankey
}
