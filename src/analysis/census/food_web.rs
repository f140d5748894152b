//! The food web view, from the meals that the census recorded.

use std::collections::{BTreeMap, BTreeSet};

use super::context::tier;
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::diagram::{
    Diagram, DiagramElement, DiagramNode, DiagramPoint, RelativeLength, TextAlign,
};
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::colour::{Colour, WHITE};
use crate::base::energy::energy_to_units;
use crate::base::format::{format_number, format_percent};
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::planet::census::cumulative_stats::FoodWebLink;
use crate::planet::events::{FoodSource, NonSpeciesFood};

/// A food below this fraction of a diet is in the table, but not in the diagram.
const MIN_DRAWN_DIET_FRACTION: f64 = 0.03;
const NO_MEALS_MESSAGE: &str = "Nothing has been eaten in this time. Run the world on.";

/// A link of the food web, with its fraction of the eater's assimilated energy.
struct EnergyFlow {
    link: FoodWebLink,
    diet_fraction: f64,
}

/// How a food appears in the view.
struct FoodDescription<'a> {
    /// For the table.
    name: &'a str,
    /// For the diagram.
    label: &'a str,
    colour: Colour,
}

/// The points of an S-curve that is vertical at both ends, or of an arch within one tier.
fn build_link_curve(
    (from_x, from_y): DiagramPoint,
    (to_x, to_y): DiagramPoint,
) -> Vec<DiagramPoint> {
    let is_same_tier = from_y.fraction() == to_y.fraction();
    let point = |step: u8| {
        let t = f64::from(step) / 20.0;
        let arch = if is_same_tier { -150.0 * t * (1.0 - t) } else { 0.0 };
        (from_x.lerp(to_x, t * t * (3.0 - 2.0 * t)), from_y.lerp(to_y, t).add_pixels(arch))
    };
    (0..=20).map(point).collect()
}

fn get_link_ends(link: &FoodWebLink) -> [FoodSource; 2] {
    [link.food, FoodSource::Species(link.eater)]
}

/// The flows into and out of each node, in the order of `flows`.
fn group_by_node(flows: &[EnergyFlow]) -> BTreeMap<FoodSource, Vec<&EnergyFlow>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for flow in flows {
        let [food, eater] = get_link_ends(&flow.link);
        groups.entry(food).or_default().push(flow);
        if eater != food {
            groups.entry(eater).or_default().push(flow);
        }
    }
    groups
}

impl<'a> QueryContext<'a> {
    fn describe_food(&self, food: FoodSource) -> FoodDescription<'a> {
        match food {
            FoodSource::Species(id) => {
                let species = &self.lineages[id];
                FoodDescription {
                    name: &species.name,
                    label: &species.name,
                    colour: species.colour,
                }
            }
            FoodSource::NonSpecies(food) => {
                let colour = Colour::from_hex(match food {
                    NonSpeciesFood::Plankton => 0x2f9fb3,
                    NonSpeciesFood::Detritus => 0x8a6a45,
                    NonSpeciesFood::UltraFood => 0xe0b000,
                    NonSpeciesFood::Light => 0xe8c547,
                });
                FoodDescription { name: food.name(), label: food.label(), colour }
            }
        }
    }

    pub(super) fn build_food_web_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&[
            "tick",
            "last_tick",
            "eater",
            "food",
            "food_level",
            "meals",
            "taken",
            "kept",
            "share_of_diet",
        ]);
        let (stats, first_tick) = self.get_period_stats();
        let (first_tick, mut flows) = (first_tick.max(self.census.complete_since_tick), Vec::new());
        for diet in stats.food_web_links.chunk_by(|a, b| a.eater == b.eater) {
            let diet_energy: i64 = diet.iter().map(|link| link.assimilated_energy).sum();
            for &link in diet {
                let food = if let FoodSource::Species(id) = link.food { Some(id) } else { None };
                if self.includes_species(link.eater)
                    || food.is_some_and(|id| self.includes_species(id))
                {
                    let (eater, diet_fraction) = (
                        &*self.lineages[link.eater].name,
                        link.assimilated_energy as f64 / diet_energy as f64,
                    );
                    let level = food.map(|id| self.lineages[id].level.name());
                    push_row!(
                        table,
                        first_tick,
                        stats.tick,
                        eater,
                        self.describe_food(link.food).name,
                        level,
                        link.meal_count,
                        energy_to_units(link.consumed_energy),
                        energy_to_units(link.assimilated_energy),
                        diet_fraction
                    );
                    flows.extend(
                        (diet_fraction >= MIN_DRAWN_DIET_FRACTION)
                            .then_some(EnergyFlow { link, diet_fraction }),
                    );
                }
            }
        }
        let caption = format!(
            "Energy flows upwards, from food to eater. A line has its eater's colour, and a wider one carries more. Foods under {} of a diet are left out of the picture. {}",
            format_percent(MIN_DRAWN_DIET_FRACTION),
            self.format_period(first_tick)
        );
        let body = if flows.is_empty() {
            ChartBody::Empty
        } else {
            ChartBody::Diagram(self.build_food_web_diagram(flows))
        };
        (table, Figure::new(self.format_group_title("Food web"), caption, body, NO_MEALS_MESSAGE))
    }

    /// Orders each tier's nodes from left to right, to reduce crossings. Each pass sorts one tier
    /// by the weighted mean index of its neighbours in another.
    fn order_nodes_in_tiers(&self, flows: &[EnergyFlow]) -> [Vec<FoodSource>; tier::COUNT] {
        let (mut tiers, mut seen): ([Vec<FoodSource>; tier::COUNT], _) =
            (Default::default(), BTreeSet::new());
        for node in flows
            .iter()
            .flat_map(|flow| get_link_ends(&flow.link))
            .filter(|&node| seen.insert(node))
        {
            tiers[self.get_food_tier(node)].push(node);
        }
        let flows_by_node = group_by_node(flows);
        let [bottom, middle, top] =
            [tier::PRODUCERS, tier::PRIMARY_CONSUMERS, tier::SECONDARY_CONSUMERS];
        let (down, up) = ((bottom, middle), (middle, bottom));
        for (moved, fixed) in [down, up, down, up, down, (top, middle)] {
            let mut fixed_indices = BTreeMap::new();
            fixed_indices.extend(tiers[fixed].iter().copied().zip(0u32..));
            tiers[moved].sort_ascending_by(|node| {
                let neighbours =
                    flows_by_node[node].iter().filter_map(|EnergyFlow { link, diet_fraction }| {
                        let index =
                            get_link_ends(link).iter().find_map(|end| fixed_indices.get(end))?;
                        Some((f64::from(*index), diet_fraction))
                    });
                let (sum, weight) =
                    neighbours.fold((0.0, 1e-9), |(sum, weight), (index, diet_fraction)| {
                        (sum + index * diet_fraction, weight + diet_fraction)
                    });
                (1000.0 * sum / weight) as i64
            });
        }
        tiers
    }

    /// The width in CSS pixels at which the portraits and labels of `nodes` do not overlap.
    fn compute_min_tier_width(&self, nodes: &[FoodSource]) -> f64 {
        let line_count = count_label_lines(nodes);
        let half_widths =
            nodes.iter().map(|&node| estimate_label_half_width(self.describe_food(node).label));
        let spacings = half_widths
            .clone()
            .zip(half_widths.skip(line_count))
            .map(|(a, b)| (a + b + 4.0) / line_count as f64);
        spacings.fold(36.0, f64::max) * nodes.len() as f64
    }

    fn build_food_web_diagram(&self, mut flows: Vec<EnergyFlow>) -> Diagram {
        let (tiers, mut diagram) = (self.order_nodes_in_tiers(&flows), Diagram::default());
        let max_tier_width =
            tiers.iter().map(|nodes| self.compute_min_tier_width(nodes)).fold(0.0, f64::max);
        let mut positions = BTreeMap::new();
        for (tier_index, nodes) in (0..).zip(&tiers) {
            let fraction_from_top = 1.0 - f64::from(tier_index) / 2.0;
            let y = RelativeLength::between_margins(62.0, 74.0, fraction_from_top);
            for (index, &node) in nodes.iter().enumerate() {
                let fraction = (index as f64 + 0.5) / nodes.len() as f64;
                positions.insert(node, (RelativeLength::between_margins(24.0, 24.0, fraction), y));
            }
        }
        diagram.min_size = (48.0 + max_tier_width, 360.0);
        flows.sort_descending_by(|flow| flow.link.assimilated_energy);
        let max_energy = flows[0].link.assimilated_energy.max(1) as f64;
        for EnergyFlow { link, .. } in &flows {
            let eater = FoodSource::Species(link.eater);
            let width = 1.0 + 15.0 * (link.assimilated_energy as f64 / max_energy).sqrt();
            diagram.add_polyline(
                build_link_curve(positions[&link.food], positions[&eater]),
                self.describe_food(eater).colour,
                width,
                0.5,
            );
        }
        let flows_by_node = group_by_node(&flows);
        for (tier_index, nodes) in tiers.iter().enumerate() {
            for (index, &node) in nodes.iter().enumerate() {
                let FoodDescription { label: name, colour, .. } = self.describe_food(node);
                let position @ (x, y) = positions[&node];
                let facts =
                    flows_by_node[&node].iter().map(|&&EnergyFlow { link, diet_fraction }| {
                        let energy = format_number(energy_to_units(link.assimilated_energy));
                        if FoodSource::Species(link.eater) == node {
                            (
                                format!("Eats {}", self.describe_food(link.food).label),
                                format!("{energy} ({})", format_percent(diet_fraction)),
                            )
                        } else {
                            (format!("Feeds {}", self.lineages[link.eater].name), energy)
                        }
                    });
                let radius = if tier_index == tier::PRODUCERS { 14.0 } else { 19.0 };
                let is_species = matches!(node, FoodSource::Species(_));
                diagram.elements.push(DiagramElement::Node(DiagramNode {
                    position,
                    radius,
                    colour,
                    name: name.into(),
                    is_species,
                    facts: facts.collect(),
                }));
                let offset = (index % count_label_lines(nodes)) as f64 * 15.0 + radius + 11.0;
                let is_above = tier_index == tier::SECONDARY_CONSUMERS;
                let label_y = y.add_pixels(if is_above { -offset } else { offset });
                // The middle tier's labels overlap the links, so they need a background.
                if tier_index == tier::PRIMARY_CONSUMERS {
                    let half_width = estimate_label_half_width(name);
                    diagram.elements.push(DiagramElement::Rectangle {
                        from: (x.add_pixels(-half_width), label_y.add_pixels(-7.0)),
                        to: (x.add_pixels(half_width), label_y.add_pixels(7.0)),
                        colour: WHITE,
                    });
                }
                diagram.add_label((x, label_y), TextAlign::Middle, 11.5, name);
            }
        }
        diagram
    }
}

/// Labels in a crowded tier alternate over up to three lines.
fn count_label_lines(nodes: &[FoodSource]) -> usize {
    nodes.len().div_ceil(8).min(3)
}

/// Half the width of `label`, in CSS pixels.
fn estimate_label_half_width(label: &str) -> f64 {
    3.1 * label.chars().count() as f64
}
