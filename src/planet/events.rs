//! The events that phases and commands emit, and that the census counts.

use super::orgots::diet::Diet;
use super::species::SpeciesId;
use crate::base::energy::Energy;
use crate::base::names::named_enum;

named_enum! {
    /// Why a plant or an orgot died.
    DeathCause as "cause of death" {
        OldAge = "old_age",
        Starvation = "starvation",
        Thirst = "thirst",
        Eaten = "eaten",
        /// Injured in a failed attack, or by cornered prey.
        Wounds = "wounds",
        Fire = "fire",
        Drowned = "drowned",
        /// Aquatic, and on land.
        Stranded = "stranded",
        Drought = "drought",
        Cold = "cold",
        Plague = "plague",
        Meteor = "meteor",
        /// Removed by a brush, or replaced by a placed plant.
        Removed = "removed",
    }
}

impl DeathCause {
    /// The capitalised name, for display.
    pub(crate) fn label(self) -> String {
        let name = self.name().replace('_', " ");
        name[..1].to_uppercase() + &name[1..]
    }

    /// The past-tense phrase that completes "It …".
    pub(crate) fn describe_in_past_tense(self) -> &'static str {
        match self {
            Self::OldAge => "died of old age",
            Self::Starvation => "starved",
            Self::Thirst => "died of thirst",
            Self::Eaten => "was eaten",
            Self::Wounds => "died of wounds",
            Self::Fire => "died in a fire",
            Self::Drowned => "drowned",
            Self::Stranded => "was stranded on land",
            Self::Drought => "withered in a drought",
            Self::Cold => "froze in a cold snap",
            Self::Plague => "died of the plague",
            Self::Meteor => "was struck by a meteor",
            Self::Removed => "was removed by a brush",
        }
    }
}

named_enum! {
    /// A source of energy other than a plant or an orgot.
    NonSpeciesFood as "food" { Plankton = "plankton", Detritus = "detritus", UltraFood = "ultra_food", Light = "light" }
}

impl NonSpeciesFood {
    /// The name for display.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Plankton => "Plankton",
            Self::Detritus => "Detritus",
            Self::UltraFood => "Ultra-Food",
            Self::Light => "Sunlight",
        }
    }
}

/// What an orgot gained energy from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FoodSource {
    Species(SpeciesId),
    NonSpecies(NonSpeciesFood),
}

impl Default for FoodSource {
    fn default() -> Self {
        Self::Species(SpeciesId::NONE)
    }
}

impl FoodSource {
    /// The species id, or a negative number for a [`NonSpeciesFood`]. Saves store it.
    #[inline]
    pub(super) fn to_code(self) -> i64 {
        match self {
            Self::Species(id) => id.0.into(),
            Self::NonSpecies(food) => -1 - food as i64,
        }
    }

    /// The inverse of [`Self::to_code`].
    pub(super) fn from_code(code: i64) -> Self {
        match usize::try_from(-1 - code) {
            Ok(index) => Self::NonSpecies(NonSpeciesFood::ALL[index]),
            Err(_) => Self::Species(SpeciesId(code as u16)),
        }
    }
}

/// Something that happened during a tick or a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlanetEvent {
    /// An orgot was born, a seed germinated, or a plant divided.
    Born { species: SpeciesId },
    /// Organisms were placed by founding, a command or repopulation.
    Placed { species: SpeciesId, count: u32 },
    /// An organism died. `orgot_id` is 0 for a plant, and `killer` may be [`SpeciesId::NONE`].
    Died {
        species: SpeciesId,
        cause: DeathCause,
        orgot_id: u64,
        killer: SpeciesId,
        age: u32,
        tile: u32,
    },
    /// `population` members of `parent` became the new `species`.
    Split { parent: SpeciesId, species: SpeciesId, population: u32 },
    /// A review found that `species` now lives mainly on `diet`.
    DietChanged { species: SpeciesId, diet: Diet },
    /// An orgot removed `energy_taken` from `food`, and stored `energy_kept` of it.
    Ate { species: SpeciesId, food: FoodSource, energy_taken: Energy, energy_kept: Energy },
    /// The energy that plants photosynthesised in this tick, and that of an epoch's new plankton.
    Captured { by_plants: i64, by_plankton: i64 },
}

/// Records one placed organism. Founding places millions, so consecutive placements share one
/// event for each species.
pub(super) fn record_placement(events: &mut Vec<PlanetEvent>, placed_species: SpeciesId) {
    for event in events.iter_mut().rev() {
        match event {
            PlanetEvent::Placed { species, count } if *species == placed_species => {
                return *count += 1;
            }
            PlanetEvent::Placed { .. } => {}
            _ => break,
        }
    }
    events.push(PlanetEvent::Placed { species: placed_species, count: 1 });
}
