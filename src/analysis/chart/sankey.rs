//! Lays out a Sankey diagram: columns of nodes, joined by links whose width is their flow.

use super::diagram::{
    Diagram, DiagramElement, DiagramNode, DiagramPoint, RelativeLength, TextAlign,
};
use crate::base::colour::Colour;
use crate::base::format::format_number;

// All in CSS pixels.
const LEFT_MARGIN: f64 = 112.0;
const RIGHT_MARGIN: f64 = 168.0;
const TOP_MARGIN: f64 = 30.0;
const NODE_GAP: f64 = 30.0;
const NODE_WIDTH: f64 = 9.0;

/// A vertical bar whose height is its throughput.
pub(crate) struct SankeyNode {
    /// The horizontal position, from 0 at the left to 1 at the right.
    pub(crate) column: f64,
    /// The label's first line, and the readout's heading.
    pub(crate) name: String,
    /// The colour of the node and of its outgoing links.
    pub(crate) colour: Colour,
    /// Whether `name` is a species, whose portrait the page shows.
    pub(crate) is_species: bool,
    /// The alignment of the label, and its second line. `None` draws no label.
    pub(crate) label: Option<(TextAlign, String)>,
}

/// A flow of `amount` between two nodes, given by index.
#[derive(Clone, Copy)]
struct SankeyLink {
    source: usize,
    target: usize,
    amount: f64,
}

/// What lies above a node in its column.
#[derive(Clone, Copy, Default)]
struct StackOffset {
    /// The throughput of the nodes above.
    flow: f64,
    /// The gaps between the nodes above, in CSS pixels.
    gap_pixels: f64,
}

/// A Sankey diagram under construction.
#[derive(Default)]
pub(crate) struct Sankey {
    /// From top to bottom within each column.
    nodes: Vec<SankeyNode>,
    /// In the order in which they are stacked at both ends.
    links: Vec<SankeyLink>,
    /// Pairs of a column position and its heading.
    pub(crate) headings: Vec<(f64, &'static str)>,
    /// The index of a node that is not stacked from the top, and of the node that it is level with.
    pub(crate) aligned_node: Option<(usize, usize)>,
}

impl Sankey {
    /// Adds `node` below the others in its column, and returns its index.
    pub(crate) fn add_node(&mut self, node: SankeyNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds a link between the nodes at `source` and `target`, if `amount` is positive.
    pub(crate) fn add_link(&mut self, source: usize, target: usize, amount: f64) {
        self.links.extend((amount > 0.0).then_some(SankeyLink { source, target, amount }));
    }

    /// The greater of a node's inflow and outflow. They differ only for a source or a sink.
    fn compute_throughput(&self, index: usize) -> f64 {
        let sum_links = |get_end: fn(&SankeyLink) -> usize| -> f64 {
            self.links.iter().filter(|link| get_end(link) == index).map(|link| link.amount).sum()
        };
        sum_links(|link| link.source).max(sum_links(|link| link.target))
    }

    /// The readout of the node at `index`: one pair for each link into or out of it.
    fn list_node_facts(&self, index: usize) -> Vec<(String, String)> {
        let to_fact = |&SankeyLink { source, target, amount }: &SankeyLink| {
            let (direction, other_index) = if target == index {
                ("From", source)
            } else {
                ("To", (source == index).then_some(target)?)
            };
            let other_name = &self.nodes[other_index].name;
            let label = if *other_name == self.nodes[index].name {
                "Kept".into()
            } else {
                format!("{direction} {other_name}")
            };
            Some((label, format_number(amount)))
        };
        self.links.iter().filter_map(to_fact).collect()
    }

    /// Lays out the nodes and links. A node without flow is omitted.
    pub(crate) fn to_diagram(&self) -> Diagram {
        let node_count = self.nodes.len();
        let throughputs: Vec<_> =
            (0..node_count).map(|index| self.compute_throughput(index)).collect();
        let visible_nodes = || (0..node_count).filter(|&index| throughputs[index] > 0.0);
        let compute_offset = |index: usize| {
            let above = visible_nodes().filter(|&other| {
                other < index && self.nodes[other].column == self.nodes[index].column
            });
            above.fold(StackOffset::default(), |offset, other| StackOffset {
                flow: offset.flow + throughputs[other],
                gap_pixels: offset.gap_pixels + NODE_GAP,
            })
        };
        let mut offsets: Vec<_> = (0..node_count).map(compute_offset).collect();
        if let Some((index, reference_index)) = self.aligned_node {
            offsets[index] = offsets[reference_index];
        }
        let max_column_flow = visible_nodes()
            .map(|index| offsets[index].flow + throughputs[index])
            .fold(0.0, f64::max);
        let max_gap_pixels =
            visible_nodes().map(|index| offsets[index].gap_pixels).fold(0.0, f64::max);
        let column_x =
            |column: f64| RelativeLength::between_margins(LEFT_MARGIN, RIGHT_MARGIN, column);
        let node_x = |index: usize| column_x(self.nodes[index].column);
        // `flow` is measured down from the top of the node.
        let node_y = |index: usize, flow: f64| {
            let fraction = (offsets[index].flow + flow) / max_column_flow;
            RelativeLength::between_margins(TOP_MARGIN + 8.0, max_gap_pixels + 18.0, fraction)
                .add_pixels(offsets[index].gap_pixels)
        };

        let mut diagram =
            Diagram { min_size: (540.0, max_gap_pixels + 200.0), ..Diagram::default() };
        for &(column, heading) in &self.headings {
            let position = (column_x(column), RelativeLength::from_pixels(10.0));
            diagram.add_label(position, TextAlign::Middle, 12.0, heading);
        }
        let (mut sent, mut received) = (vec![0.0; node_count], vec![0.0; node_count]);
        for &SankeyLink { source, target, amount } in &self.links {
            let edge = |flow: f64| {
                build_link_edge(
                    (node_x(source), node_y(source, sent[source] + flow)),
                    (node_x(target), node_y(target, received[target] + flow)),
                )
            };
            let outline = edge(0.0).chain(edge(amount).rev()).collect();
            let colour = self.nodes[source].colour;
            diagram.elements.push(DiagramElement::Polygon { outline, colour, opacity: 0.42 });
            sent[source] += amount;
            received[target] += amount;
        }
        for index in visible_nodes() {
            let SankeyNode { ref name, colour, is_species, ref label, .. } = self.nodes[index];
            let bottom = node_y(index, throughputs[index]).add_pixels(1.0);
            diagram.elements.push(DiagramElement::Rectangle {
                from: (node_x(index).add_pixels(-NODE_WIDTH / 2.0), node_y(index, 0.0)),
                to: (node_x(index).add_pixels(NODE_WIDTH / 2.0), bottom),
                colour,
            });
            let radius = if is_species { 15.0 } else { 0.0 };
            let x = node_x(index).add_pixels(if is_species { radius + 8.0 } else { 0.0 });
            let y = node_y(index, throughputs[index] / 2.0);
            diagram.elements.push(DiagramElement::Node(DiagramNode {
                position: (x, y),
                radius,
                colour,
                name: name.clone(),
                is_species,
                facts: self.list_node_facts(index),
            }));
            if let Some((align, second_line)) = label {
                let is_on_left = matches!(align, TextAlign::End);
                let label_x =
                    x.add_pixels(if is_on_left { -10.0 } else { 10.0_f64.max(radius + 6.0) });
                diagram.add_label((label_x, y.add_pixels(-7.0)), *align, 12.5, name);
                diagram.add_label((label_x, y.add_pixels(7.5)), *align, 11.0, second_line);
            }
        }
        diagram
    }
}

/// The points of an S-curve that is horizontal at both ends.
fn build_link_edge(
    (from_x, from_y): DiagramPoint,
    (to_x, to_y): DiagramPoint,
) -> impl DoubleEndedIterator<Item = DiagramPoint> {
    (0..=20).map(move |step| {
        let t = f64::from(step) / 20.0;
        (from_x.lerp(to_x, t), from_y.lerp(to_y, t * t * (3.0 - 2.0 * t)))
    })
}
