//! Diagrams: lines, shapes, labels and nodes, positioned so that they stretch with the chart.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{CssSize, Readout};
use crate::base::colour::Colour;

/// A distance along one side of the chart: a fraction of that side, plus an offset in CSS pixels.
///
/// A tuple, because the page reads it as `[fraction, pixels]`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Tsify)]
pub(crate) struct RelativeLength(f64, f64);

impl RelativeLength {
    /// The middle of the side.
    pub(crate) const CENTRE: Self = Self(0.5, 0.0);

    /// The point at `fraction` of the way between two margins, which are in CSS pixels.
    pub(crate) fn between_margins(start_margin: f64, end_margin: f64, fraction: f64) -> Self {
        Self(fraction, start_margin - fraction * (start_margin + end_margin))
    }

    /// A fixed distance from the top or left edge.
    pub(crate) fn from_pixels(pixels: f64) -> Self {
        Self(0.0, pixels)
    }

    /// The part that scales with the side.
    pub(crate) fn fraction(self) -> f64 {
        self.0
    }

    /// The fixed part, in CSS pixels.
    pub(crate) fn pixels(self) -> f64 {
        self.1
    }

    /// Interpolates linearly: `t` is 0 at `self` and 1 at `other`.
    pub(crate) fn lerp(self, other: Self, t: f64) -> Self {
        let lerp = |from: f64, to: f64| from + (to - from) * t;
        Self(lerp(self.fraction(), other.fraction()), lerp(self.pixels(), other.pixels()))
    }

    /// Returns the length with `pixels` added to its fixed part.
    pub(crate) fn add_pixels(self, pixels: f64) -> Self {
        Self(self.fraction(), self.pixels() + pixels)
    }
}

/// The x and y of a point, from the top left corner.
pub(crate) type DiagramPoint = (RelativeLength, RelativeLength);

/// Resolves a point to CSS pixels on a chart of the given size.
pub(crate) fn to_css_position((x, y): DiagramPoint, (width, height): CssSize) -> (f64, f64) {
    (x.fraction() * width + x.pixels(), y.fraction() * height + y.pixels())
}

/// Which part of a label lies on its position.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum TextAlign {
    /// The left end.
    Start,
    /// The centre.
    Middle,
    /// The right end.
    End,
}

/// One drawn part of a diagram. Widths and sizes are in CSS pixels, and opacities from 0 to 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub(crate) enum DiagramElement {
    /// A line through the points of `path`.
    Polyline { path: Vec<DiagramPoint>, colour: Colour, width: f64, opacity: f64 },
    /// The filled area inside `outline`.
    Polygon { outline: Vec<DiagramPoint>, colour: Colour, opacity: f64 },
    /// A filled rectangle between two corners. It is drawn at least 1.5 pixels wide.
    Rectangle { from: DiagramPoint, to: DiagramPoint, colour: Colour },
    /// One line of text, centred vertically on `position`.
    Label { position: DiagramPoint, text: String, align: TextAlign, font_size: f64 },
    /// A circle with a readout.
    Node(DiagramNode),
}

/// A point of a diagram that has a readout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DiagramNode {
    /// The centre of the circle.
    pub(crate) position: DiagramPoint,
    /// In CSS pixels.
    pub(crate) radius: f64,
    /// The fill colour.
    pub(crate) colour: Colour,
    /// The heading of the readout.
    pub(crate) name: String,
    /// Whether `name` is a species, whose portrait the page places on the node.
    pub(crate) is_species: bool,
    /// The readout's pairs of a label and a formatted value.
    pub(crate) facts: Vec<(String, String)>,
}

impl DiagramNode {
    fn build_readout(&self, size: CssSize) -> Readout {
        let ((x, y), values) = (to_css_position(self.position, size), self.facts.clone());
        Readout { heading: self.name.clone(), x, y: Some(y), values, notes: Vec::new() }
    }
}

/// Where the page places a species' portrait, as a button.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Hotspot {
    /// The species' name.
    species: String,
    /// The horizontal position of the centre.
    x: RelativeLength,
    /// The vertical position of the centre.
    y: RelativeLength,
    /// In CSS pixels.
    radius: f64,
}

/// A chart without axes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Diagram {
    /// Back to front.
    pub(crate) elements: Vec<DiagramElement>,
    /// The minimum legible size.
    pub(crate) min_size: CssSize,
}

impl Diagram {
    /// Adds a line through the points of `path`.
    pub(crate) fn add_polyline(
        &mut self,
        path: impl Into<Vec<DiagramPoint>>,
        colour: Colour,
        width: f64,
        opacity: f64,
    ) {
        self.elements.push(DiagramElement::Polyline { path: path.into(), colour, width, opacity });
    }

    /// Adds one line of text.
    pub(crate) fn add_label(
        &mut self,
        position: DiagramPoint,
        align: TextAlign,
        font_size: f64,
        text: impl Into<String>,
    ) {
        self.elements.push(DiagramElement::Label { position, text: text.into(), align, font_size });
    }

    /// Adds a rectangle between two corners, with a readout of `facts` at its centre.
    pub(crate) fn add_bar(
        &mut self,
        [from @ (left, top), to @ (right, bottom)]: [DiagramPoint; 2],
        colour: Colour,
        name: &str,
        facts: Vec<(String, String)>,
    ) {
        let position = (left.lerp(right, 0.5), top.lerp(bottom, 0.5));
        let node = DiagramNode {
            position,
            radius: 0.0,
            colour,
            name: name.into(),
            is_species: false,
            facts,
        };
        self.elements
            .extend([DiagramElement::Rectangle { from, to, colour }, DiagramElement::Node(node)]);
    }

    fn iter_nodes(&self) -> impl Iterator<Item = &DiagramNode> {
        self.elements.iter().filter_map(|element| {
            if let DiagramElement::Node(node) = element { Some(node) } else { None }
        })
    }

    /// One hotspot for each node that is a species.
    pub(super) fn list_hotspots(&self) -> Vec<Hotspot> {
        let to_hotspot = |&DiagramNode { ref name, position: (x, y), radius, .. }: &DiagramNode| {
            Hotspot { species: name.clone(), x, y, radius }
        };
        self.iter_nodes().filter(|node| node.is_species).map(to_hotspot).collect()
    }

    /// The readout of the nearest node, if the pointer is within 10 CSS pixels of its circle.
    pub(super) fn find_readout(
        &self,
        (pointer_x, pointer_y): (f64, f64),
        size: CssSize,
    ) -> Option<Readout> {
        let distance_to = |node: &&DiagramNode| {
            let (x, y) = to_css_position(node.position, size);
            libm::hypot(x - pointer_x, y - pointer_y) as u32
        };
        let node = self
            .iter_nodes()
            .min_by_key(distance_to)
            .filter(|node| f64::from(distance_to(node)) <= node.radius + 10.0)?;
        Some(node.build_readout(size))
    }

    /// One readout for each node.
    pub(super) fn list_readouts(&self, size: CssSize) -> Vec<Readout> {
        self.iter_nodes().map(|node| node.build_readout(size)).collect()
    }
}
