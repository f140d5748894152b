//! Built-in content from which users start their own files.

use super::simulation::SimulationScenario;
use crate::base::error::{Error, Result};
use crate::base::names::is_same_name;
use crate::planet::catalogue::bots::load_example_species;
use crate::planet::scenario::Scenario;
use crate::planet::settings::PlanetSettings;

/// The built-in scenario called `name`, with every setting written out, including the defaults.
pub fn create_scenario_template(name: &str) -> Result<Scenario> {
    let mut scenario = Scenario::from_preset_name(name)?;
    scenario.settings = PlanetSettings::default().with_changes(&scenario.settings)?.to_json();
    Ok(scenario)
}

/// The names that [`find_example_script`] accepts.
pub fn list_example_script_names() -> Vec<String> {
    load_example_species().iter().map(|design| design.name.clone()).collect()
}

/// The text of the example DNA script called `name`.
pub fn find_example_script(name: &str) -> Result<String> {
    let examples = load_example_species();
    let example = examples.iter().find(|design| is_same_name(&design.name, name));
    example.and_then(|design| design.genome["script"].as_str()).map(String::from).ok_or_else(|| {
        Error::unknown_name("example", name, examples.iter().map(|design| design.name.as_str()))
    })
}
