//! RGB colours, and the palette for series that have no colour of their own.

use serde::{Deserialize, Serialize};

/// Red, green and blue. It serialises as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colour `0xrrggbb`.
    pub(crate) const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The perceived lightness, from 0 (black) to 1 (white).
    pub(crate) fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// The position on the green-to-red axis and on the yellow-to-blue axis, each from 0 to 1. Any
    /// grey gives 0.5 for both.
    pub(crate) fn to_opponent_axes(self) -> [f64; 2] {
        let [red, green, blue] = self.0.map(|channel| f64::from(channel) / 255.0);
        [red - green, blue - 0.5 * (red + green)].map(|axis| (0.5 + axis).clamp(0.0, 1.0))
    }

    /// The colour of medium lightness that has these [`Self::to_opponent_axes`].
    pub(crate) fn from_opponent_axes(axes: [f64; 2]) -> Self {
        let [red_over_green, blue_over_yellow] = axes.map(|axis| axis - 0.5);
        let yellow = 0.5 - blue_over_yellow / 3.0;
        let channels = [
            yellow + red_over_green / 2.0,
            yellow - red_over_green / 2.0,
            yellow + blue_over_yellow,
        ];
        Self(channels.map(|channel| (255.0 * channel).round() as u8))
    }

    /// Interpolates linearly: a `fraction` of 0 gives `self`, and 1 gives `other`.
    pub(crate) fn mix_with(self, other: Self, fraction: f32) -> Self {
        let mix_channel = |index: usize| {
            f32::from(self.0[index]) * (1.0 - fraction) + f32::from(other.0[index]) * fraction
        };
        Self(std::array::from_fn(|index| mix_channel(index) as u8))
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.strip_prefix('#')
            .filter(|digits| {
                digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            })
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::from_hex)
            .ok_or("a colour must be written like \"#e69f00\"")
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(crate) const WHITE: Colour = Colour::from_hex(0xffffff);

/// Colours for categories that have none of their own, distinguishable with colour blindness.
const CATEGORY_PALETTE: [u32; 14] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x882255, 0x332288, 0x999933,
    0x44aa99, 0xaa4499, 0x555555, 0x661100, 0x117733,
];

/// The palette's colour for the category at `index`. The palette repeats.
pub(crate) fn get_category_colour(index: usize) -> Colour {
    Colour::from_hex(CATEGORY_PALETTE[index % CATEGORY_PALETTE.len()])
}
