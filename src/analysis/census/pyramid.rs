//! The energy pyramid view, from the energy that the census recorded as captured and eaten.

use super::context::{get_trophic_tier, palette, tier};
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::diagram::{Diagram, DiagramPoint, RelativeLength, TextAlign};
use crate::analysis::chart::{ChartBody, Figure, GRID_LINE_COLOUR};
use crate::base::colour::{Colour, get_category_colour};
use crate::base::energy::energy_to_units;
use crate::base::format::{format_number, format_percent};
use crate::base::table::{Table, push_row};
use crate::planet::census::cumulative_stats::CumulativeStats;
use crate::planet::census::group::SpeciesGroup;
use crate::planet::events::{FoodSource, NonSpeciesFood};
use crate::planet::species::TrophicLevel;

/// In CSS pixels.
const BAR_HALF_HEIGHT: f64 = 28.0;
const CENTRE: RelativeLength = RelativeLength::CENTRE;

/// The part of a tier's bar that belongs to one trophic level, or to plankton.
struct PyramidSegment<'a> {
    /// For the table.
    name: &'a str,
    /// For the diagram.
    label: &'a str,
    colour: Colour,
    tier: usize,
    /// All the energy that was captured or assimilated.
    energy: i64,
    /// The part of `energy` that came from the next lower tier.
    energy_from_below: i64,
}

impl<'a> QueryContext<'a> {
    fn build_level_segment(
        &self,
        level: TrophicLevel,
        stats: &CumulativeStats,
    ) -> PyramidSegment<'a> {
        let tier = get_trophic_tier(level);
        let mut energy = if level == TrophicLevel::Plant { stats.captured_by_plants } else { 0 };
        let mut energy_from_below = 0;
        for link in
            stats.food_web_links.iter().filter(|link| self.lineages[link.eater].level == level)
        {
            energy += link.assimilated_energy;
            let is_external = matches!(
                link.food,
                FoodSource::NonSpecies(NonSpeciesFood::Light | NonSpeciesFood::UltraFood)
            );
            if !is_external && self.get_food_tier(link.food) + 1 == tier {
                energy_from_below += link.assimilated_energy;
            }
        }
        let group = SpeciesGroup::Level(level);
        let (label, colour) = (group.get_label(self.lineages), self.get_group_colour(group));
        PyramidSegment { name: level.name(), label, colour, tier, energy, energy_from_below }
    }

    /// The segments from the bottom tier up, and from left to right.
    fn list_pyramid_segments(&self, stats: &CumulativeStats) -> [PyramidSegment<'a>; 5] {
        [
            self.build_level_segment(TrophicLevel::Plant, stats),
            PyramidSegment {
                name: "plankton",
                label: "Plankton",
                colour: get_category_colour(palette::SKY_BLUE),
                tier: tier::PRODUCERS,
                energy: stats.captured_by_plankton,
                energy_from_below: 0,
            },
            self.build_level_segment(TrophicLevel::Primary, stats),
            self.build_level_segment(TrophicLevel::Detritivore, stats),
            self.build_level_segment(TrophicLevel::Secondary, stats),
        ]
    }

    pub(super) fn build_pyramid_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&[
            "tick",
            "last_tick",
            "level",
            "tier",
            "energy",
            "energy_per_tick",
            "from_tier_below",
            "efficiency",
        ]);
        let (stats, first_tick) = self.get_period_stats();
        let first_tick = first_tick.max(self.census.complete_since_tick);
        let tick_count = f64::from(stats.tick - first_tick);
        let segments = self.list_pyramid_segments(&stats);
        let iter_tier = |tier: usize| segments.iter().filter(move |segment| segment.tier == tier);
        let sum_tier = |tier| iter_tier(tier).map(|segment| segment.energy).sum::<i64>() as f64;
        let max_tier_energy = (0..tier::COUNT).map(sum_tier).fold(0.0, f64::max);
        let has_energy = max_tier_energy > 0.0 && tick_count > 0.0;

        let mut diagram = Diagram { min_size: (350.0, 400.0), ..Diagram::default() };
        for tier in 0..tier::COUNT {
            let (y, is_consumer) = (get_tier_y(tier), tier > tier::PRODUCERS);
            let mut left = 0.5 - sum_tier(tier) / max_tier_energy / 2.0;
            let (mut tier_efficiency, mut labels) = (0.0, Vec::new());
            for &PyramidSegment { name, label, colour, energy, energy_from_below, .. } in
                iter_tier(tier)
            {
                let efficiency = is_consumer.then(|| energy_from_below as f64 / sum_tier(tier - 1));
                let rate = energy_to_units(energy) / tick_count;
                push_row!(
                    table,
                    first_tick,
                    stats.tick,
                    name,
                    tier + 1,
                    energy_to_units(energy),
                    rate,
                    is_consumer.then(|| energy_to_units(energy_from_below)),
                    efficiency
                );
                let right = left + energy as f64 / max_tier_energy;
                if energy > 0 {
                    let mut facts = vec![("Energy in a tick".into(), format_number(rate))];
                    facts.extend(
                        efficiency.map(|value| ("Of the tier below".into(), format_percent(value))),
                    );
                    diagram.add_bar(get_bar_corners(left, right, y), colour, label, facts);
                }
                // A tier's second segment (plankton or detritivores) is labelled only if present.
                if labels.is_empty() || energy > 0 {
                    let rate = if has_energy { rate } else { 0.0 };
                    labels.push(format!("{label} {}", format_number(rate)));
                }
                left = right;
                tier_efficiency += efficiency.unwrap_or(0.0);
            }
            if !has_energy {
                add_placeholder_bar(&mut diagram, y);
            }
            let position = (CENTRE, y.add_pixels(if is_consumer { -42.0 } else { 44.0 }));
            let text = labels.join("  ·  ") + " units a tick";
            diagram.add_label(position, TextAlign::Middle, 13.5, text);
            if is_consumer && tier_efficiency.is_finite() {
                add_transfer_arrow(&mut diagram, tier, tier_efficiency);
            }
        }
        let caption = format!(
            "The energy that each level captures or digests in a tick, to scale, and the share that reaches the tier above (transfer efficiency; in nature, often about 10%). {}",
            self.format_period(first_tick)
        );
        // Before the first tick, the bars are drawn as labelled outlines.
        let is_drawn = has_energy || tick_count == 0.0;
        let body = if is_drawn { ChartBody::Diagram(diagram) } else { ChartBody::Empty };
        let empty_message = "No energy has been captured in this time. Run the world on.";
        (table, Figure::new("Energy pyramid".into(), caption, body, empty_message))
    }
}

/// The vertical centre of the bar of `tier`.
fn get_tier_y(tier: usize) -> RelativeLength {
    RelativeLength::between_margins(70.0, 70.0, 1.0 - tier as f64 / 2.0)
}

/// The top left and bottom right of a bar. `left` and `right` are fractions of the full width.
fn get_bar_corners(left: f64, right: f64, y: RelativeLength) -> [DiagramPoint; 2] {
    [(left, -BAR_HALF_HEIGHT), (right, BAR_HALF_HEIGHT)].map(|(fraction, offset)| {
        (RelativeLength::between_margins(16.0, 16.0, fraction), y.add_pixels(offset))
    })
}

fn get_outline_colour() -> Colour {
    GRID_LINE_COLOUR.mix_with(Colour::from_hex(0), 0.35)
}

fn add_placeholder_bar(diagram: &mut Diagram, y: RelativeLength) {
    let [(left, top), (right, bottom)] = get_bar_corners(0.25, 0.75, y);
    let outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
    diagram.add_polyline(outline, get_outline_colour(), 1.5, 1.0);
    diagram.add_label((CENTRE, y), TextAlign::Middle, 13.5, "Run the world to fill this bar");
}

/// Adds an arrow up to `tier` from the tier below, labelled with the transfer `efficiency`.
fn add_transfer_arrow(diagram: &mut Diagram, tier: usize, efficiency: f64) {
    // A consumer tier has its label above its bar, and the arrow starts above that label.
    let tail_offset = if tier - 1 == tier::PRODUCERS { -34.0 } else { -56.0 };
    let tail = get_tier_y(tier - 1).add_pixels(tail_offset);
    let tip = get_tier_y(tier).add_pixels(36.0);
    diagram.add_polyline([(CENTRE, tail), (CENTRE, tip)], get_outline_colour(), 2.0, 1.0);
    let barb = |offset| (CENTRE.add_pixels(offset), tip.add_pixels(8.0));
    diagram.add_polyline([barb(-6.0), (CENTRE, tip), barb(6.0)], get_outline_colour(), 2.0, 1.0);
    let text = format!("{} is passed up", format_percent(efficiency));
    diagram.add_label((CENTRE.add_pixels(14.0), tail.lerp(tip, 0.5)), TextAlign::Start, 15.0, text);
}
