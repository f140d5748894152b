//! The built-in scenarios.

use crate::base::scenario::Preset;

/// The built-in planet scenarios, in menu order.
pub const PLANET_PRESETS: [Preset; 6] = [
    Preset {
        name: "default",
        label: "Mixed",
        about: "Land and sea, from tundra to rainforest",
        json: "{}",
    },
    Preset {
        name: "islands",
        label: "Islands",
        about: "Small lands, kept apart by the sea",
        json: r#"{"settings": {"sea": 0.66, "land_scale": 42}}"#,
    },
    Preset {
        name: "continent",
        label: "One continent",
        about: "One great land, with sea around its rim",
        json: r#"{"settings": {"sea": 0.28, "land_scale": 300}}"#,
    },
    Preset {
        name: "ice-age",
        label: "Ice age",
        about: "Ice and tundra, with life pressed into the south",
        json: r#"{"settings": {"sea": 0.3, "warmth": -14}}"#,
    },
    Preset {
        name: "pond",
        label: "Pond",
        about: "All water, with light that fades from top to bottom",
        json: r#"{"settings": {"sea": 1, "depth": 390, "pond_mode": true}}"#,
    },
    Preset {
        name: "one-ancestor",
        label: "One ancestor",
        about: "Plants and a single grazer, from which a food web evolves",
        json: include_str!("catalogue/one_ancestor.json"),
    },
];
