//! Lays out a phylogenetic tree as a diagram.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordu32;

use super::diagram::{Diagram, DiagramElement, DiagramNode, RelativeLength, TextAlign};
use super::{ChartBody, GRID_LINE_COLOUR, TimeUnit};
use crate::base::colour::Colour;
use crate::base::format::format_thousands;
use crate::base::sorting::SortByIntegerKey;

/// Beyond this many branches, the diagram omits the shortest-lived extinct species.
const MAX_BRANCH_COUNT: usize = 200;
const ROW_HEIGHT: f64 = 27.0;
const AXIS_HEIGHT: f64 = 44.0;
const EXTINCT_COLOUR: Colour = Colour::from_hex(0xb9bdb8);

/// One species.
pub(crate) struct TreeBranch<'a> {
    /// The species' name.
    pub(crate) name: &'a str,
    /// The parent's index in the tree's branches, which is lower than this branch's index.
    pub(crate) parent: Option<usize>,
    /// The time at which the species arose.
    pub(crate) origin: u32,
    /// The time at which it died out, if it has.
    pub(crate) extinction: Option<u32>,
    /// The current population.
    pub(crate) population: u64,
    /// The highest population so far.
    pub(crate) peak: u64,
    /// The colour of the line and the node.
    pub(crate) colour: Colour,
    /// Whether the query selects it. Other branches are drawn only as ancestors of selected ones.
    pub(crate) is_selected: bool,
    /// Whether, if selected, it is drawn even beyond the limit on the number of branches.
    pub(crate) is_pinned: bool,
    /// Whether this root precedes other roots with as many selected descendants.
    pub(crate) sorts_first: bool,
}

/// The descent of a set of species.
pub(crate) struct PhylogeneticTree<'a> {
    /// Every species, selected or not.
    pub(crate) branches: Vec<TreeBranch<'a>>,
    /// The time at the right end of the axis.
    pub(crate) current_time: u32,
    /// The unit of all times.
    pub(crate) time_unit: TimeUnit,
}

impl PhylogeneticTree<'_> {
    /// Builds the diagram, and a caption that counts the omitted species.
    pub(crate) fn build_body_and_caption(&self) -> (ChartBody, String) {
        let (rows, omitted_count) = self.select_and_order_rows();
        let mut caption = String::from(
            "Each line is a species, from its origin to now or to its extinction (†).",
        );
        if omitted_count > 0 {
            caption += &format!(" The {omitted_count} shortest-lived are left out of the picture.");
        }
        (
            if rows.is_empty() {
                ChartBody::Empty
            } else {
                ChartBody::Diagram(self.build_diagram(&rows))
            },
            caption,
        )
    }

    /// Returns the branch indices from top to bottom, and the number of omitted selected branches.
    /// Each species is above its daughters, youngest first, so that no lines cross.
    fn select_and_order_rows(&self) -> (Vec<usize>, usize) {
        let branches = &self.branches;
        let mut by_lifetime: Vec<_> =
            (0..branches.len()).filter(|&index| branches[index].is_selected).collect();
        by_lifetime.sort_descending_by(|&index| {
            branches[index]
                .extinction
                .map_or(u32::MAX, |extinction| extinction.saturating_sub(branches[index].origin))
                .into()
        });
        let mut is_drawn: Vec<_> =
            branches.iter().map(|branch| branch.is_selected && branch.is_pinned).collect();
        by_lifetime.iter().take(MAX_BRANCH_COUNT).for_each(|&index| is_drawn[index] = true);
        let mut selected_counts: Vec<_> =
            branches.iter().map(|branch| i64::from(branch.is_selected)).collect();
        for (index, branch) in branches.iter().enumerate().rev() {
            if let Some(parent) = branch.parent {
                is_drawn[parent] |= is_drawn[index];
                selected_counts[parent] += selected_counts[index];
            }
        }
        let drawn_indices = (0..branches.len()).filter(|&index| is_drawn[index]);
        let (mut children, mut stack) = (vec![Vec::new(); branches.len()], Vec::new());
        for index in drawn_indices {
            branches[index].parent.map_or(&mut stack, |parent| &mut children[parent]).push(index);
        }
        stack.reverse();
        // The roots with the most selected descendants are popped first.
        stack.sort_ascending_by(|&index| {
            2 * selected_counts[index] + i64::from(branches[index].sorts_first)
        });
        let mut rows = Vec::new();
        while let Some(index) = stack.pop() {
            rows.push(index);
            stack.extend(&children[index]);
        }
        (rows, by_lifetime.iter().filter(|&&index| !is_drawn[index]).count())
    }

    fn build_diagram(&self, rows: &[usize]) -> Diagram {
        let (mut diagram, current_time) = (Diagram::default(), self.current_time);
        let height = AXIS_HEIGHT + ROW_HEIGHT * rows.len() as f64;
        let time_x = |time: u32| {
            RelativeLength::between_margins(
                24.0,
                190.0,
                f64::from(time.min(current_time)) / f64::from(current_time.max(1)),
            )
        };
        let mut row_by_branch = vec![0; self.branches.len()];
        rows.iter().enumerate().for_each(|(row, &index)| row_by_branch[index] = row);
        let branch_y = |index: usize| {
            RelativeLength::from_pixels(
                AXIS_HEIGHT + ROW_HEIGHT * (row_by_branch[index] as f64 + 0.5),
            )
        };
        diagram.min_size = (340.0, height + 8.0);
        diagram.add_label(
            (RelativeLength::between_margins(24.0, 190.0, 0.5), RelativeLength::from_pixels(10.0)),
            TextAlign::Middle,
            12.0,
            self.time_unit.format_axis_title(),
        );
        for time in RangedCoordu32::from(0..current_time.max(1))
            .key_points(5)
            .into_iter()
            .filter(|&time| time <= current_time)
        {
            let grid_line = [AXIS_HEIGHT - 6.0, height]
                .map(|pixels| (time_x(time), RelativeLength::from_pixels(pixels)));
            diagram.add_polyline(grid_line, GRID_LINE_COLOUR, 1.0, 1.0);
            diagram.add_label(
                (time_x(time), RelativeLength::from_pixels(28.0)),
                TextAlign::Middle,
                11.5,
                format_thousands(time),
            );
        }
        for &index in rows {
            let TreeBranch { name, parent, origin, extinction, population, peak, colour, .. } =
                self.branches[index];
            let colour =
                if extinction.is_some() { colour.mix_with(EXTINCT_COLOUR, 0.7) } else { colour };
            let (start, tip_x) =
                (time_x(origin), time_x(extinction.unwrap_or(current_time)).add_pixels(12.0));
            let tip = (tip_x, branch_y(index));
            let fork = parent.map(|parent| (start, branch_y(parent)));
            diagram.add_polyline(
                fork.into_iter().chain([(start, branch_y(index)), tip]).collect::<Vec<_>>(),
                colour,
                3.0,
                1.0,
            );
            let format_time = |time| self.time_unit.format_time(time).to_lowercase();
            let status = extinction
                .map_or(("Living".into(), format_thousands(population)), |extinction| {
                    ("Died out".into(), format_time(extinction))
                });
            let facts = vec![
                ("Arose".into(), format_time(origin)),
                status,
                ("Peak".into(), format_thousands(peak)),
            ];
            diagram.elements.push(DiagramElement::Node(DiagramNode {
                position: tip,
                radius: 12.0,
                colour,
                name: name.into(),
                is_species: true,
                facts,
            }));
            let dagger = if extinction.is_some() { " †" } else { "" };
            diagram.add_label(
                (tip_x.add_pixels(18.0), branch_y(index)),
                TextAlign::Start,
                12.5,
                format!("{name}{dagger}"),
            );
        }
        diagram
    }
}
