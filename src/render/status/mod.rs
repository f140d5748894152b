//! The summaries of a world that the page's controls show.

pub mod opening_view;
pub mod roster;

use serde::Serialize;
use tsify::Tsify;

use crate::planet::census::event_log::{EventKind, EventLogEntry};
use crate::planet::climate::{Calendar, Season};
use crate::planet::commands::types::Command;

use crate::session::timeline::Timeline;
use crate::session::timeline::futures::TimelineExtent;

/// The values that change as the world runs.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Status {
    /// The current tick.
    tick: u32,
    /// The current year.
    year: u32,
    /// The current season.
    season: Season,
    /// Whether it is daytime.
    day: bool,
    /// The population of each species, in the order of [`Roster::species`].
    populations: Vec<u32>,
    /// Whether no plant, seed or orgot is left. Microbes may still be alive.
    pub(crate) lifeless: bool,
    /// Whether any microbe species is alive.
    has_microbes: bool,
    /// The latest split, change of diet or extinction.
    #[tsify(type = "EventLogEntry | null")]
    news: Option<EventLogEntry>,
    /// The label of the command that undo would remove.
    #[tsify(type = "string | null")]
    undo: Option<String>,
    /// The label of the command that redo would restore.
    #[tsify(type = "string | null")]
    redo: Option<String>,
    /// The extent of the timeline, and its futures.
    times: TimelineExtent,
}

/// Summarises the current tick of `timeline`.
pub(crate) fn build_world_status(timeline: &Timeline) -> Status {
    let (world, tick) = (timeline.run(), timeline.run().tick());
    let calendar = Calendar::new(world.planet().settings());
    Status {
        tick,
        year: calendar.get_year(tick),
        season: calendar.get_season(tick),
        day: calendar.is_day(tick),
        populations: world
            .census()
            .stats
            .species_totals
            .iter()
            .map(|totals| totals.population)
            .collect(),
        lifeless: world.planet().lineages().iter().all(|(id, _)| world.census().is_extinct(id)),
        has_microbes: !world.planet().microbes().species.is_empty(),
        news: world
            .census()
            .event_log
            .iter()
            .rfind(|entry| {
                matches!(
                    entry.kind,
                    EventKind::Split | EventKind::Adaptation | EventKind::Extinction
                )
            })
            .cloned(),
        undo: timeline.peek_undo().map(Command::to_label),
        redo: timeline.peek_redo().map(Command::to_label),
        times: timeline.describe_extent(),
    }
}
