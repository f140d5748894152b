//! Validates a census query before a run, so that a misspelt name does not waste the run.

use super::census::Query;
use super::query::CensusQuery;
use crate::base::error::Result;
use crate::base::names::is_same_name;
use crate::planet::census::group::GroupSelector;
use crate::planet::commands::types::Command;
use crate::session::world::World;

/// Fails if `query` is invalid for `world`. A query passes unchecked if it names a species that
/// may appear later, by a scheduled command or by speciation.
pub fn validate_query_before_run(world: &World, query: &Query) -> Result<()> {
    let (lineages, commands) = (world.planet().lineages(), world.scenario().commands);
    let is_scheduled = |name: &str| {
        commands.iter().any(|timed| match &timed.command {
            Command::NewSpecies { species, .. } => is_same_name(&species.name, name),
            _ => false,
        })
    };
    let may_appear_later = |selector: &GroupSelector| match selector {
        GroupSelector::Named(name) | GroupSelector::Species { species: name } => {
            lineages.find_by_name(name).is_none()
                && (lineages.find_possible_parent(name).is_some() || is_scheduled(name))
        }
        GroupSelector::Level { .. } => false,
    };
    if query.of.iter().chain(&query.against).any(may_appear_later) {
        return Ok(());
    }
    query.build_chart(world).map(drop)
}
