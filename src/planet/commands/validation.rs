//! Validates a scenario's commands by a dry run, so that an invalid one fails when the world is
//! created and not when its tick comes.

use std::sync::Arc;

use serde_json::Value;

use super::types::Command;
use crate::base::command::{CommandError, TimedCommand, enumerate_in_tick_order};
use crate::base::error::Result;
use crate::planet::Planet;
use crate::planet::scenario::Scenario;
use crate::planet::species::Species;

impl Scenario {
    /// Applies the commands, in tick order, to a copy of `planet`. Fails on the first invalid one;
    /// a command that is only not applicable yet is accepted.
    pub(crate) fn validate_commands(&self, planet: &Planet) -> Result<()> {
        let mut trial_planet = None;
        for (index, TimedCommand { tick, command }) in enumerate_in_tick_order(&self.commands) {
            let trial_planet = trial_planet.get_or_insert_with(|| planet.clone());
            let mut result = trial_planet.apply_command(command);
            if matches!(result, Err(CommandError::Invalid(_))) && *tick > 0 {
                add_placeholder_species(trial_planet, command);
                result = trial_planet.apply_command(command);
            }
            if let Err(CommandError::Invalid(error)) = result {
                return Err(error.with_context(format!("commands[{index}]")));
            }
        }
        Ok(())
    }
}

/// Adds a species for each string in `command` that could name a future daughter species, since
/// that species may exist by the command's tick.
fn add_placeholder_species(trial_planet: &mut Planet, command: &Command) {
    let mut pending_values = vec![serde_json::json!(command)];
    while let Some(value) = pending_values.pop() {
        match value {
            Value::Object(fields) => pending_values.extend(
                fields.into_iter().filter(|(key, _)| key != "name").map(|(_, value)| value),
            ),
            Value::String(name) if trial_planet.lineages.find_by_name(&name).is_none() => {
                if let Some(parent) = trial_planet.lineages.find_possible_parent(&name) {
                    let species = Species {
                        name,
                        parent: Some(parent),
                        ..trial_planet.lineages[parent].clone()
                    };
                    Arc::make_mut(&mut trial_planet.lineages).add_species(species);
                }
            }
            _ => {}
        }
    }
}
