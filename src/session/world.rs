//! The planet as a [`Simulation`].

use std::sync::Arc;

use super::run::Run;
use super::simulation::{
    COMMAND_REPLAY_COST, NO_COMMAND_TO_EXTEND, PopulationSeries, Simulation, SimulationCommand,
    SimulationScenario,
};
use super::world_summary::{Summary, summarise_world};
use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result, require};
use crate::base::limits::MAX_EPOCHS_PER_COMMAND;
use crate::base::names::is_same_name;
use crate::base::scenario::{ScenarioOptions, SimulationKind};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::time_series::sampling::{MAX_CHART_SAMPLES, SampleTicks};
use crate::dish::scenario::ENVIRONMENTS;
use crate::planet::census::Census;
use crate::planet::census::event_log::EventLogEntry;
use crate::planet::commands::types::Command;
use crate::planet::orgots::trace::OrgotWatch;
use crate::planet::scenario::Scenario;
use crate::planet::{Planet, save};

/// A planet with its census, its scenario and the commands given so far.
pub type World = Run<Planet>;

/// Founding emits an event for each individual. The buffer is cut back to this many afterwards.
const EVENT_BUFFER_CAPACITY: usize = 1024;
/// Epochs of deep time that take about as long to replay as one tick.
const EPOCHS_PER_TICK_OF_REPLAY: u32 = 4;

impl World {
    pub(crate) fn planet(&self) -> &Planet {
        self.state()
    }

    /// Fails if `epoch_count` epochs of deep time would pass a limit.
    pub fn check_deep_time(&self, epoch_count: u32) -> Result<()> {
        self.planet().check_deep_time_limits(epoch_count)
    }

    /// Records the decisions of the orgot with `id` from now on; 0 for none. The run is unaffected.
    pub(crate) fn watch_orgot(&mut self, id: u64) {
        if self.observer().id != id {
            *self.observer_mut() = OrgotWatch { id, ..OrgotWatch::default() };
        }
    }

    /// Adds `epoch_count` epochs to the last command, which must be deep time at this tick. Deep
    /// time can so show progress and be stopped, yet be logged and undone as one command.
    pub(super) fn prolong_deep_time(&mut self, epoch_count: u32) -> Result<()> {
        self.extend_last_command(epoch_count)
    }
}

/// Moves the planet's pending events into the census and the watch.
fn record_and_clear_events(planet: &mut Planet, census: &mut Census, watch: &mut OrgotWatch) {
    census.record_tick(planet);
    watch.record_death_if_watched(planet.tick(), planet.events());
    planet.clear_events();
}

/// Runs the epochs one at a time, so that the census records each.
fn run_deep_time(planet: &mut Planet, census: &mut Census, epoch_count: u32) {
    for _ in 0..epoch_count {
        planet.run_deep_time_epoch();
        census.record_microbes(planet);
    }
}

impl Simulation for Planet {
    type Scenario = Scenario;
    type Command = Command;
    type Census = Census;
    type Observer = OrgotWatch;
    type Summary = Summary;

    const KIND: SimulationKind = SimulationKind::Planet;

    fn initialise(scenario: &Scenario) -> Result<(Self, Census)> {
        let (mut planet, mut census) = (Self::from_scenario(scenario)?, Census::default());
        scenario.validate_commands(&planet)?;
        census.log_event(EventLogEntry::for_founding(&planet));
        census.record_microbes(&planet);
        record_and_clear_events(&mut planet, &mut census, &mut OrgotWatch::default());
        planet.shrink_event_buffer(EVENT_BUFFER_CAPACITY);
        Ok((planet, census))
    }

    fn current_tick(&self) -> u32 {
        self.tick()
    }

    fn advance_tick(&mut self, census: &mut Census, watch: &mut OrgotWatch) {
        self.step(watch);
        record_and_clear_events(self, census, watch);
    }

    fn execute_command(
        &mut self,
        command: &Command,
        census: &mut Census,
        watch: &mut OrgotWatch,
    ) -> Result<()> {
        let has_effect = self.find_no_op_reason(command).is_none();
        self.apply_command(command)?;
        match *command {
            Command::DeepTime { epochs } => run_deep_time(self, census, epochs),
            _ => census.record_microbes(self),
        }
        if has_effect {
            census.log_event(EventLogEntry::from_applied_command(self, command));
        }
        record_and_clear_events(self, census, watch);
        watch.trace = None;
        Ok(())
    }

    fn find_no_op_reason(&self, command: &Command) -> Option<String> {
        self.find_no_op_reason(command)
    }

    fn split_command(&self, command: Command) -> Result<(Command, u32)> {
        let Command::DeepTime { epochs: epochs @ 2.. } = command else {
            return Ok((command, 0));
        };
        self.check_deep_time_limits(epochs)?;
        Ok((Command::DeepTime { epochs: 1 }, epochs - 1))
    }

    fn extend_command(
        &mut self,
        command: &Command,
        epoch_count: u32,
        census: &mut Census,
    ) -> Result<Command> {
        let &Command::DeepTime { epochs } = command else {
            return Err(Error::NotApplicable(NO_COMMAND_TO_EXTEND.into()));
        };
        self.check_deep_time_limits(epoch_count)?;
        require!(
            epochs + epoch_count <= MAX_EPOCHS_PER_COMMAND,
            LimitExceeded: "deep time is at its limit of {MAX_EPOCHS_PER_COMMAND} epochs at once"
        );
        run_deep_time(self, census, epoch_count);
        let extended = Command::DeepTime { epochs: epochs + epoch_count };
        Arc::make_mut(&mut census.event_log).remove_last_entry();
        census.log_event(EventLogEntry::from_applied_command(self, &extended));
        Ok(extended)
    }

    fn reset_observer(watch: &OrgotWatch) -> OrgotWatch {
        OrgotWatch { id: watch.id, ..OrgotWatch::default() }
    }

    fn update_count(&self) -> u64 {
        self.animal_updates()
    }

    fn estimate_clone_bytes(&self, census: &Census) -> usize {
        self.estimate_clone_bytes() + census.estimate_memory_bytes()
    }

    fn collect_population_series(&self, census: &Census) -> Vec<PopulationSeries> {
        let sampling = SampleTicks::new(&census.population_history, 0, Some(MAX_CHART_SAMPLES));
        let all_series = self.lineages().iter().map(|(id, species)| PopulationSeries {
            name: species.name.clone(),
            colour: species.colour,
            level_name: species.level.name().into(),
            samples: sampling.sample_lifetime(
                &census.population_history.series[id.index()],
                census.get_species_totals(id).population,
            ),
        });
        all_series.filter(|series| !series.samples.is_empty()).collect()
    }

    fn summarise(world: &World, seconds: f64) -> Summary {
        summarise_world(world, seconds)
    }

    fn write_state(&self, writer: &mut RecordWriter) {
        save::write_planet(self, writer);
    }

    fn write_census(&self, census: &Census, writer: &mut RecordWriter) {
        save::census::write_census(census, self, writer);
    }

    fn read_records(
        records: &RecordIndex,
        scenario: &Scenario,
        format: u16,
    ) -> Result<(Self, Census)> {
        let planet = save::read_planet(records, scenario.seed, format)?;
        let census = save::census::read_census(records, &planet, format)?;
        Ok((planet, census))
    }
}

impl SimulationScenario for Scenario {
    type Command = Command;

    fn from_preset_name(name: &str) -> Result<Self> {
        Self::built_in(name).map_err(|error| {
            if ENVIRONMENTS.iter().any(|preset| is_same_name(preset.name, name)) {
                Error::WrongFileType(format!("\"{name}\" is for the dish, not for a planet"))
            } else {
                error
            }
        })
    }

    fn parse_json(text: &str) -> Result<Self> {
        Self::from_json(text)
    }

    fn with_options(self, options: ScenarioOptions) -> Self {
        self.override_seed_and_size(options)
    }

    fn commands(&self) -> &[TimedCommand<Command>] {
        &self.commands
    }

    fn commands_mut(&mut self) -> &mut Vec<TimedCommand<Command>> {
        &mut self.commands
    }
}

impl SimulationCommand for Command {
    fn short_description(&self) -> String {
        self.to_label()
    }

    fn estimate_replay_cost(&self) -> u32 {
        match self {
            Self::DeepTime { epochs } => COMMAND_REPLAY_COST + epochs / EPOCHS_PER_TICK_OF_REPLAY,
            _ => COMMAND_REPLAY_COST,
        }
    }
}
