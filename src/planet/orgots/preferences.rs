//! The eight Prefer/Avoid slots, compiled to a table of responses by species.
//!
//! Orgots of one species with the same slots share a table, so a neighbour costs one look-up.

use crate::base::grid::{LaneMask, Lanes, SideSet};
use crate::base::limits::MAX_SPECIES;
use crate::base::names::named_enum;
use crate::planet::species::{Lineages, SpeciesId, TrophicLevel};

named_enum! {
    /// How an orgot reacts to something that one of its slots names, weakest first.
    ResponseKind as "advice" {
        Nothing = "nothing",
        StayNearby = "stay_nearby",
        FollowTrail = "follow_trail",
        FollowAnimal = "follow_animal",
        AvoidPlant = "avoid_plant",
        AvoidTrail = "avoid_trail",
        AvoidAnimal = "avoid_animal",
        FleeAnimal = "flee_animal",
    }
}

/// The number of low bits of a [`Response`] that hold its slot.
const SLOT_BITS: u16 = 3;
const SLOT_MASK: u16 = (1 << SLOT_BITS) - 1;

/// A kind and a slot, packed so that the greater value wins: by kind, then by the highest slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Response(pub u16);

impl Response {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    const fn new(kind: ResponseKind, slot: usize) -> Self {
        Self((kind as u16) << SLOT_BITS | slot as u16)
    }

    #[inline]
    pub(crate) fn kind(self) -> ResponseKind {
        ResponseKind::ALL[usize::from(self.0 >> SLOT_BITS) % ResponseKind::ALL.len()]
    }

    /// The index of the slot, from 0.
    pub(crate) fn slot(self) -> usize {
        usize::from(self.0 & SLOT_MASK)
    }
}

impl ResponseKind {
    /// The sides on which `responses` has this kind.
    #[inline(always)]
    pub(super) fn find_sides(self, responses: Lanes) -> SideSet {
        responses.find_sides_matching(!SLOT_MASK, Response::new(self, 0).0)
    }

    /// The lanes of `responses` whose kind is this one or a stronger one.
    #[inline(always)]
    pub(super) fn test_at_least(self, responses: Lanes) -> LaneMask {
        responses.gt_mask(Response::new(self, 0).0 - 1)
    }
}

/// An orgot's responses to a member of one species, and to that species' trail.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpeciesResponses {
    pub(super) on_sight: Response,
    pub(super) on_trail: Response,
}

/// Each table is read through a window that any species id fits, so look-ups need no bounds check.
const TABLE_WINDOW_LEN: usize = (MAX_SPECIES + 1).next_power_of_two();

/// The compiled slots of one orgot.
#[derive(Clone, Copy)]
pub(crate) struct PreferenceTable<'a>(&'a [SpeciesResponses; TABLE_WINDOW_LEN]);

impl<'a> PreferenceTable<'a> {
    /// The responses to the species with id `species`. Id 0, no species, has none.
    #[inline(always)]
    pub(super) fn get_responses(self, species: u16) -> &'a SpeciesResponses {
        &self.0[usize::from(species) % TABLE_WINDOW_LEN]
    }
}

/// The offset of a table in [`PreferenceTables`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PreferenceTableId(u32);

/// An orgot's species and its slots.
type PreferenceKey = (SpeciesId, [i16; 8]);

/// The distinct preference tables of all orgots. Invalid once a species is added.
#[derive(Clone, Default)]
pub(super) struct PreferenceTables {
    /// Sorted by key.
    ids_by_key: Vec<(PreferenceKey, PreferenceTableId)>,
    /// For each table: the roaming responses, then an entry for no species, then one for each
    /// species. A window of padding follows the last table.
    entries: Vec<SpeciesResponses>,
}

impl PreferenceTables {
    /// The id of the table for an orgot of `own_species` with `slots`, compiled if it is new.
    pub(super) fn intern(
        &mut self,
        own_species: SpeciesId,
        slots: [i16; 8],
        lineages: &Lineages,
    ) -> PreferenceTableId {
        let insert_index =
            match self.ids_by_key.binary_search_by_key(&(own_species, slots), |&(key, _)| key) {
                Ok(index) => {
                    let (_, id) = self.ids_by_key[index];
                    return id;
                }
                Err(insert_index) => insert_index,
            };
        // The new table takes the start of the padding.
        let start = self.entries.len().saturating_sub(TABLE_WINDOW_LEN);
        self.entries
            .resize(start + 2 + lineages.len() + TABLE_WINDOW_LEN, SpeciesResponses::default());
        let id = PreferenceTableId(start as u32);
        self.ids_by_key.insert(insert_index, ((own_species, slots), id));
        let slots_by_species = compute_slot_masks_by_species(slots, lineages);
        let get_responses = |slots, other_species: SpeciesId| {
            let matched_slots = slots_by_species[usize::from(other_species.0)];
            if matched_slots == 0 {
                return SpeciesResponses::default();
            }
            compile_responses(slots, matched_slots, own_species, other_species, lineages)
        };
        self.entries[start] = get_responses(slots.map(|slot| slot.max(0)), own_species);
        for (entry, (other_species, _)) in self.entries[start + 2..].iter_mut().zip(lineages.iter())
        {
            *entry = get_responses(slots, other_species);
        }
        id
    }

    #[inline(always)]
    pub(super) fn get_table(&self, id: PreferenceTableId) -> PreferenceTable<'_> {
        PreferenceTable(
            self.entries[id.0 as usize + 1..]
                .first_chunk()
                .expect("entries ends with a window of padding"),
        )
    }

    /// The responses to its own species that the Prefer slots of table `id` give alone.
    #[inline]
    pub(super) fn get_roaming_responses(&self, id: PreferenceTableId) -> SpeciesResponses {
        self.entries[id.0 as usize]
    }

    pub(super) fn table_count(&self) -> usize {
        self.ids_by_key.len()
    }

    pub(super) fn clear(&mut self) {
        self.ids_by_key.clear();
        self.entries.clear();
    }
}

/// For each species id, a bit for each slot that names that species or an ancestor of it.
fn compute_slot_masks_by_species(slots: [i16; 8], lineages: &Lineages) -> Vec<u8> {
    let mut slots_by_species = vec![0; lineages.len() + 1];
    for (slot, gene) in slots.into_iter().enumerate().filter(|&(_, gene)| gene != 0) {
        if let Some(bits) = slots_by_species.get_mut(usize::from(gene.unsigned_abs())) {
            *bits |= 1 << slot;
        }
    }
    // One pass suffices, because a parent's id is lower than its daughter's.
    for (id, species) in lineages.iter() {
        if let Some(parent) = species.parent {
            slots_by_species[usize::from(id.0)] |= slots_by_species[usize::from(parent.0)];
        }
    }
    slots_by_species
}

/// The strongest responses to `other_species`. `matched_slots` has a bit per applicable slot.
fn compile_responses(
    slots: [i16; 8],
    matched_slots: u8,
    own_species: SpeciesId,
    other_species: SpeciesId,
    lineages: &Lineages,
) -> SpeciesResponses {
    let mut responses = SpeciesResponses::default();
    for (slot, gene) in slots.into_iter().enumerate() {
        if gene == 0 || matched_slots >> slot & 1 == 0 {
            continue;
        }
        let (on_sight, on_trail) =
            match (lineages[other_species].level == TrophicLevel::Plant, gene > 0) {
                (true, true) => (ResponseKind::StayNearby, None),
                (true, false) => (ResponseKind::AvoidPlant, None),
                (false, true) => (ResponseKind::FollowAnimal, Some(ResponseKind::FollowTrail)),
                (false, false) if other_species == own_species => {
                    (ResponseKind::AvoidAnimal, Some(ResponseKind::AvoidTrail))
                }
                (false, false) => (ResponseKind::FleeAnimal, Some(ResponseKind::AvoidTrail)),
            };
        responses.on_sight = responses.on_sight.max(Response::new(on_sight, slot));
        responses.on_trail = responses
            .on_trail
            .max(on_trail.map_or(Response::NONE, |kind| Response::new(kind, slot)));
    }
    responses
}
