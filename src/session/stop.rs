//! Running until a tick, an extinction or a population level.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::world::World;
use crate::base::error::{Error, Result, require, truncate_for_message};
use crate::base::format::format_thousands;
use crate::base::limits::MAX_TICK;
use crate::planet::census::event_log::EventKind;
use crate::planet::census::group::{GroupSelector, SpeciesGroup};

const DEFAULT_TICK_LIMIT: u32 = 100_000;

/// A condition at which a world stops running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum StopCondition {
    /// When this tick is reached.
    Tick(u32),
    /// When the whole group is extinct or, with no group, at the next extinction of any species.
    Extinction(#[tsify(type = "GroupSelector | null")] Option<GroupSelector>),
    /// When a group's population reaches either bound.
    Population {
        /// The species or level to count.
        of: GroupSelector,
        /// Stops at this population or above.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at_least: Option<u32>,
        /// Stops at this population or below.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at_most: Option<u32>,
    },
}

/// As the command line writes it: `5000`, `extinction`, `extinction:Hare`, `Hare>=500` or `Hare<=10`.
impl std::str::FromStr for StopCondition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_bound = |operator: &str| {
            let (name, population) = text.rsplit_once(operator)?;
            Some((GroupSelector::Named(name.trim().into()), population.trim().parse().ok()?))
        };
        let (keyword, name) =
            text.split_once(':').map_or((text, None), |(keyword, name)| (keyword, Some(name)));
        Ok(if let Ok(tick) = text.trim().parse() {
            Self::Tick(tick)
        } else if keyword.trim().eq_ignore_ascii_case("extinction") {
            Self::Extinction(name.map(|name| GroupSelector::Named(name.trim().into())))
        } else if let Some((of, min)) = parse_bound(">=") {
            Self::Population { of, at_least: Some(min), at_most: None }
        } else if let Some((of, max)) = parse_bound("<=") {
            Self::Population { of, at_least: None, at_most: Some(max) }
        } else {
            return Err(Error::InvalidInput(format!(
                "\"{}\" is not a tick, extinction, extinction:NAME, NAME>=N or NAME<=N",
                truncate_for_message(text)
            )));
        })
    }
}

impl StopCondition {
    /// The most ticks to run when the user gives no limit: up to the stop's tick, or else 100,000.
    pub fn default_tick_limit(&self, current_tick: u32) -> u32 {
        let end_tick = match *self {
            Self::Tick(tick) => tick,
            _ => current_tick + DEFAULT_TICK_LIMIT,
        };
        end_tick.min(MAX_TICK).saturating_sub(current_tick)
    }

    /// Implements `step_until` for a `runner` that is a world or holds one.
    pub(super) fn step_until_met<T>(
        &self,
        runner: &mut T,
        max_ticks: u32,
        get_world: fn(&T) -> &World,
        step: fn(&mut T, u32) -> Result<()>,
    ) -> Result<Option<String>> {
        let world = get_world(runner);
        world.check_tick_limit(max_ticks)?;
        let (group, start_tick) = (world.resolve_stop_group(self)?, world.tick());
        loop {
            let world = get_world(runner);
            if let Some(suffix) = world.describe_met_stop(self, group, start_tick) {
                return Ok(Some(format!(
                    "Stopped at tick {}{suffix}",
                    format_thousands(world.tick())
                )));
            }
            if world.tick() == start_tick + max_ticks {
                return Ok(None);
            }
            step(runner, 1)?;
        }
    }
}

impl World {
    /// Runs until `stop` holds, for at most `max_ticks`. Returns a message if it holds, which it
    /// may do before the first tick.
    pub fn step_until(&mut self, stop: &StopCondition, max_ticks: u32) -> Result<Option<String>> {
        stop.step_until_met(self, max_ticks, |world| world, Self::step)
    }

    /// Validates `stop`, and looks up the group that it names, if any.
    fn resolve_stop_group(&self, stop: &StopCondition) -> Result<Option<SpeciesGroup>> {
        let selector = match *stop {
            StopCondition::Tick(tick) => {
                require!(
                    tick >= self.tick(),
                    NotApplicable: "tick {tick} has passed: the world is at tick {}",
                    self.tick()
                );
                require!(tick <= MAX_TICK, LimitExceeded: "tick {tick} is past the limit of {MAX_TICK}");
                None
            }
            StopCondition::Extinction(ref selector) => selector.as_ref(),
            StopCondition::Population { ref of, at_least, at_most } => {
                require!(
                    at_least.or(at_most).is_some(),
                    "a population stop needs at_least or at_most"
                );
                Some(of)
            }
        };
        selector.map(|selector| selector.resolve_group(self.planet().lineages())).transpose()
    }

    /// If `stop` holds, returns the text that follows the tick in the message.
    fn describe_met_stop(
        &self,
        stop: &StopCondition,
        group: Option<SpeciesGroup>,
        start_tick: u32,
    ) -> Option<String> {
        let (census, planet, lineages) = (self.census(), self.planet(), self.planet().lineages());
        match (stop, group) {
            (&StopCondition::Tick(tick), _) => (tick == planet.tick()).then(|| ".".into()),
            (&StopCondition::Population { at_least, at_most, .. }, Some(group)) => {
                let population = census.sum_group_population(group, planet);
                let is_met = at_least.is_some_and(|min| population >= min)
                    || at_most.is_some_and(|max| population <= max);
                is_met.then(|| {
                    format!(
                        ". {}: {} alive.",
                        group.get_label(lineages),
                        format_thousands(population)
                    )
                })
            }
            (_, Some(group)) => {
                let mut members =
                    lineages.iter().filter(|(id, _)| group.contains_species(*id, lineages));
                let is_extinct = members.all(|(id, _)| census.is_extinct(id));
                is_extinct.then(|| format!(". {}: none left.", group.get_label(lineages)))
            }
            (_, None) => {
                let mut new_entries =
                    census.event_log.iter().rev().take_while(|entry| entry.tick > start_tick);
                let entry = new_entries.find(|entry| entry.kind == EventKind::Extinction)?;
                Some(format!(". {}", entry.text))
            }
        }
    }
}
