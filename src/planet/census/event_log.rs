//! The event log behind the history feed, and the sentences that describe each event.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::species_record::{SpeciesRecord, find_central_position};
use crate::base::format::{format_list, format_thousands};
use crate::base::grid::Position;
use crate::base::limits::{MAX_FEED_ENTRIES, MAX_SPECIES_FOR_SPECIATION};
use crate::base::names::named_enum;
use crate::planet::Planet;
use crate::planet::commands::types::{Brush, Command, CommandTarget, Disaster};
use crate::planet::events::DeathCause;
use crate::planet::orgots::diet::Diet;
use crate::planet::species::SpeciesId;

named_enum! {
    /// The category of an [`EventLogEntry`].
    #[derive(Default)]
    EventKind as "kind of event" {
        /// The world was created.
        #[default]
        Founding = "founding",
        /// A group became a new species.
        Split = "split",
        /// A species took to another way of life.
        Adaptation = "adaptation",
        /// A species died out.
        Extinction = "extinction",
        /// An extinct species has members again.
        Reintroduction = "return",
        /// A command started a disaster.
        Disaster = "disaster",
        /// Any other command.
        Edit = "edit",
    }
}

/// One event in a world's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct EventLogEntry {
    /// When the event happened.
    pub(crate) tick: u32,
    /// The event's category.
    pub(crate) kind: EventKind,
    /// The name of the species concerned, if any.
    #[tsify(type = "string | null")]
    pub(crate) species: Option<String>,
    /// Where the event happened, if it has a position.
    #[tsify(type = "Position | null")]
    #[serde(rename = "place")]
    pub(crate) position: Option<Position>,
    /// A short label for the time axis.
    pub(crate) label: String,
    /// A description in full sentences.
    pub(crate) text: String,
}

/// A bounded list of entries, oldest first. Entries are reference-counted so that each command's
/// undo copy shares them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EventLog(Vec<Arc<EventLogEntry>>);

impl EventLog {
    /// Appends `entry`. If the log is full, first removes the oldest edit, or the oldest entry if
    /// there is no edit.
    pub(super) fn push_evicting_if_full(&mut self, entry: EventLogEntry) {
        if self.0.len() >= MAX_FEED_ENTRIES {
            self.0.remove(self.0.iter().position(|old| old.kind == EventKind::Edit).unwrap_or(0));
        }
        self.0.push(Arc::new(entry));
    }

    /// Removes the newest entry.
    pub(crate) fn remove_last_entry(&mut self) {
        self.0.pop();
    }

    /// The number of entries.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Iterates over the entries, oldest first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &EventLogEntry> + Clone {
        self.0.iter().map(Arc::as_ref)
    }
}

impl EventLogEntry {
    fn new(tick: u32, kind: EventKind, text: String) -> Self {
        Self { tick, kind, species: None, position: None, label: kind.name().into(), text }
    }

    /// An entry at the centre of the species' members, whose text is the species' name followed by
    /// `predicate`.
    fn for_species(
        planet: &Planet,
        species: SpeciesId,
        kind: EventKind,
        predicate: String,
    ) -> Self {
        let (name, event_position) =
            (planet.lineages[species].name.clone(), find_central_position(planet, species));
        let text = format!("{name} {predicate}");
        Self { species: Some(name), position: event_position, ..Self::new(planet.tick, kind, text) }
    }

    /// The first entry of a new world.
    pub(crate) fn for_founding(planet: &Planet) -> Self {
        let text = format!("The world was founded with {} species.", planet.lineages.len());
        Self::new(planet.tick, EventKind::Founding, text)
    }

    /// The entry for `species` splitting from `parent` with `population` members.
    pub(super) fn for_speciation(
        planet: &Planet,
        parent: SpeciesId,
        species: SpeciesId,
        population: u32,
        record: &SpeciesRecord,
    ) -> Self {
        let (parent, population) = (&planet.lineages[parent].name, format_thousands(population));
        let mut text =
            format!("split from {parent}: {population} of them can no longer breed with the rest.");
        text +=
            &format!(" They parted at about tick {}.", format_thousands(record.get_branch_tick()));
        let table = planet.lineages[species].level.gene_table();
        if let Some(gene) = record
            .gene_changes
            .first()
            .and_then(|largest_change| table.iter().find(|spec| spec.name == largest_change.gene))
        {
            text += &format!(" They differ most in the gene “{}”.", gene.label);
        }
        if species.index() + 1 == MAX_SPECIES_FOR_SPECIATION {
            text += &format!(
                " The world has had {MAX_SPECIES_FOR_SPECIATION} species, so no more will split."
            );
        }
        Self::for_species(planet, species, EventKind::Split, text)
    }

    /// The entry for `species` coming to live mainly on `diet`.
    pub(super) fn for_diet_change(planet: &Planet, species: SpeciesId, diet: Diet) -> Self {
        let text = format!("now lives mainly on {}.", diet.food_name());
        Self::for_species(planet, species, EventKind::Adaptation, text)
    }

    /// The entry for `species` dying out, with its main cause of death.
    pub(super) fn for_extinction(
        planet: &Planet,
        species: SpeciesId,
        record: &SpeciesRecord,
    ) -> Self {
        let text = match (record.find_main_death_cause(), record.recent_death_causes.len()) {
            (Some((cause, _)), 1) => format!("died out, {}.", cause.to_extinction_phrase()),
            (Some((cause, cause_count)), death_count) => {
                let qualifier = if 2 * cause_count > death_count { "mostly" } else { "most often" };
                format!(
                    "died out, {qualifier} {} ({cause_count} of its last {death_count} deaths).",
                    cause.to_extinction_phrase()
                )
            }
            (None, _) => "died out.".into(),
        };
        let event_position = record.last_death_position();
        Self {
            position: event_position,
            ..Self::for_species(planet, species, EventKind::Extinction, text)
        }
    }

    /// The entry for an extinct `species` that has members again.
    pub(super) fn for_reintroduction(planet: &Planet, species: SpeciesId) -> Self {
        Self::for_species(planet, species, EventKind::Reintroduction, "was brought back.".into())
    }

    /// The entry for a command that has just been applied to `planet`. Where the result fell short
    /// of the request, the text gives the result.
    pub(crate) fn from_applied_command(planet: &Planet, command: &Command) -> Self {
        let mut entry = Self::from_command(planet.tick, command);
        match command {
            Command::NewSpecies { species, founders, .. } => {
                let (name, id) = (species.name.trim(), SpeciesId(planet.lineages.len() as u16));
                let placed_count = planet.collect_members(id).len() as u32;
                if *founders == 0 {
                    entry.text = format!("{name}, a new species, was added with no members.");
                } else if placed_count < *founders {
                    entry.text += &format!(
                        " There was room for {} of its {} founders.",
                        format_thousands(placed_count),
                        format_thousands(*founders)
                    );
                }
                // Founders that cannot live near the requested tile are placed elsewhere.
                entry.position =
                    entry.position.and(find_central_position(planet, id)).or(entry.position);
            }
            Command::DeepTime { .. } if planet.microbes.species.is_empty() => {
                entry.text = "Deep time passed, and no microbe is alive.".into();
            }
            _ => {}
        }
        entry
    }

    /// The entry that describes `command` as it was requested.
    pub(super) fn from_command(tick: u32, command: &Command) -> Self {
        let (mut kind, mut species, mut event_position) = (EventKind::Edit, None, None);
        let mut describe_target = |target: &CommandTarget| match target {
            CommandTarget::Species(name) => species.insert(name.clone()).clone(),
            CommandTarget::Orgot(id) => format!("orgot {id}"),
            CommandTarget::Plant(_) => "a plant".into(),
        };
        let text = match command {
            Command::EditGenome { target, changes } => {
                if let CommandTarget::Plant(position) = target {
                    event_position = Some(*position);
                }
                format!(
                    "The genes of {} were edited: {}.",
                    describe_target(target),
                    format_list(changes.keys().cloned())
                )
            }
            Command::Set(changes) => {
                let changes = changes.iter().map(|(name, value)| format!("{name} to {value}"));
                format!("The laws were changed: {}.", format_list(changes))
            }
            Command::Repopulating { species, on, .. } => {
                let marked = if *on { "marked" } else { "unmarked" };
                format!("{} was {marked} as repopulating.", species.trim())
            }
            Command::EditOrgot(edit) => {
                format!("The state of orgot {} was edited.", edit.orgot)
            }
            Command::NewSpecies { species: design, near, .. } => {
                (species, event_position) = (Some(design.name.trim().into()), *near);
                format!("{}, a new species, was released.", design.name.trim())
            }
            Command::Paint(stroke) => {
                event_position = stroke.path.get(stroke.path.len() / 2).copied();
                match &stroke.of {
                    Some(source) => format!("More of {} were added.", describe_target(source)),
                    None => describe_brush_stroke(stroke.brush).into(),
                }
            }
            Command::Move { target, to } => {
                event_position = Some(*to);
                format!("A move put {} on another tile.", describe_target(target))
            }
            Command::Disaster { kind: disaster, at, .. } => {
                (kind, event_position) = (EventKind::Disaster, Some(*at));
                describe_disaster(*disaster).into()
            }
            Command::ReleaseMicrobe(release) => {
                format!("{}, a new microbe, was released.", release.name.trim())
            }
            Command::RemoveMicrobes { species, patch } => format!(
                "{} removed from {}.",
                species
                    .as_ref()
                    .map_or("The microbes were".into(), |name| format!("{} was", name.trim())),
                patch.map_or("every patch".into(), |number| format!("patch {number}"))
            ),
            Command::DeepTime { epochs: 1 } => {
                "The microbes lived through an epoch of deep time.".into()
            }
            Command::DeepTime { epochs } => {
                format!(
                    "The microbes lived through {} epochs of deep time.",
                    format_thousands(*epochs)
                )
            }
        };
        Self { tick, kind, species, position: event_position, label: command.to_label(), text }
    }
}

fn describe_brush_stroke(brush: Brush) -> &'static str {
    match brush {
        Brush::Add => "Life was added.",
        Brush::Remove => "Life was removed.",
        Brush::Raise => "The ground was raised.",
        Brush::Lower => "The ground was lowered.",
        Brush::Water => "Ponds were dug.",
        Brush::Heat => "The climate was warmed.",
        Brush::Cold => "The climate was cooled.",
        Brush::Barrier => "A barrier was built.",
        Brush::UltraFood => "Ultra-Food was laid.",
        Brush::Clear => "The ground was cleared.",
    }
}

fn describe_disaster(disaster: Disaster) -> &'static str {
    match disaster {
        Disaster::Fire => "A fire broke out.",
        Disaster::Drought => "A drought began.",
        Disaster::Flood => "A flood rose.",
        Disaster::ColdSnap => "A cold snap set in.",
        Disaster::Plague => "A plague broke out.",
        Disaster::Meteor => "A meteor struck.",
    }
}

impl DeathCause {
    /// The phrase that completes "It died out, mostly …".
    fn to_extinction_phrase(self) -> &'static str {
        match self {
            Self::OldAge => "of old age",
            Self::Starvation => "of starvation",
            Self::Thirst => "of thirst",
            Self::Eaten => "by being eaten",
            Self::Wounds => "of wounds",
            Self::Fire => "by fire",
            Self::Drowned => "by drowning",
            Self::Stranded => "by being stranded",
            Self::Drought => "of drought",
            Self::Cold => "of cold",
            Self::Plague => "of the plague",
            Self::Meteor => "by a meteor",
            Self::Removed => "by being removed",
        }
    }
}
