//! The dish's culture as a [`Simulation`].

use super::dish_summary::{DishSummary, summarise_dish};
use super::run::Run;
use super::simulation::{PopulationSeries, Simulation, SimulationCommand, SimulationScenario};
use crate::base::colour::get_category_colour;
use crate::base::command::{CommandError, TimedCommand, enumerate_in_tick_order};
use crate::base::error::Result;
use crate::base::scenario::{ScenarioOptions, SimulationKind};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::time_series::CountSummary;
use crate::base::time_series::sampling::{MAX_CHART_SAMPLES, SampleTicks};
use crate::dish::census::{DishHistory, series};
use crate::dish::culture::Culture;
use crate::dish::save;
use crate::dish::scenario::{DishCommand, DishScenario};

/// A culture of cells with its census, its scenario and the commands given so far.
pub type Dish = Run<Culture>;

impl Dish {
    pub(crate) fn culture(&self) -> &Culture {
        self.state()
    }
}

/// Executes `commands` on a copy of `culture`, so that an invalid one is rejected at founding.
fn validate_commands(culture: &Culture, commands: &[TimedCommand<DishCommand>]) -> Result<()> {
    let mut copy = None;
    for (index, timed) in enumerate_in_tick_order(commands) {
        let copy = copy.get_or_insert_with(|| culture.clone());
        if let Err(CommandError::Invalid(error)) = copy.apply_command(&timed.command) {
            return Err(error.with_context(format!("commands[{index}]")));
        }
    }
    Ok(())
}

impl Simulation for Culture {
    type Scenario = DishScenario;
    type Command = DishCommand;
    type Census = DishHistory;
    type Observer = ();
    type Summary = DishSummary;

    const KIND: SimulationKind = SimulationKind::Dish;

    fn initialise(scenario: &DishScenario) -> Result<(Self, DishHistory)> {
        let culture = Self::from_scenario(scenario)?;
        validate_commands(&culture, &scenario.commands)?;
        Ok((culture, DishHistory::default()))
    }

    fn current_tick(&self) -> u32 {
        self.turn
    }

    fn advance_tick(&mut self, _history: &mut DishHistory, _observer: &mut ()) {
        self.step();
    }

    fn execute_command(
        &mut self,
        command: &DishCommand,
        _history: &mut DishHistory,
        _observer: &mut (),
    ) -> Result<()> {
        Ok(self.apply_command(command)?)
    }

    /// The census surveys the cells, so it waits until the turn's commands have been executed.
    fn finish_commands(&self, history: &mut DishHistory) {
        self.advance_and_record_census(history);
    }

    fn find_no_op_reason(&self, command: &DishCommand) -> Option<String> {
        self.find_no_op_reason(command)
    }

    fn update_count(&self) -> u64 {
        self.counters.cell_updates
    }

    fn estimate_clone_bytes(&self, history: &DishHistory) -> usize {
        self.estimate_memory_bytes() + history.count_buckets() * size_of::<CountSummary>()
    }

    fn collect_population_series(&self, history: &DishHistory) -> Vec<PopulationSeries> {
        let (sampling, survey) =
            (SampleTicks::new(history, 0, Some(MAX_CHART_SAMPLES)), self.compute_series_values());
        let to_series = |(strain, name): (usize, &String)| {
            let row = series::STRAINS + strain;
            let get_sample = |index| sampling.get_sample(&history.series[row], index, survey[row]);
            PopulationSeries {
                name: name.clone(),
                colour: get_category_colour(strain),
                level_name: String::new(),
                samples: (0..sampling.ticks.len()).map(get_sample).collect(),
            }
        };
        let all_series: Vec<_> = self.strains.iter().enumerate().map(to_series).collect();
        let has_cells =
            all_series.iter().flat_map(|series| &series.samples).any(|sample| sample.count > 0);
        if has_cells { all_series } else { Vec::new() }
    }

    fn summarise(dish: &Dish, seconds: f64) -> DishSummary {
        summarise_dish(dish, seconds)
    }

    fn write_state(&self, writer: &mut RecordWriter) {
        save::write_culture(self, writer);
    }

    fn write_census(&self, history: &DishHistory, writer: &mut RecordWriter) {
        save::write_history(history, self, writer);
    }

    fn read_records(
        records: &RecordIndex,
        _scenario: &DishScenario,
        _format: u16,
    ) -> Result<(Self, DishHistory)> {
        let culture = save::read_culture(records)?;
        let history = save::read_history(records, &culture)?;
        Ok((culture, history))
    }
}

impl SimulationScenario for DishScenario {
    type Command = DishCommand;

    fn from_preset_name(name: &str) -> Result<Self> {
        Self::from_environment_name(name)
    }

    fn parse_json(text: &str) -> Result<Self> {
        Self::from_json(text)
    }

    fn with_options(self, options: ScenarioOptions) -> Self {
        self.with_options(options)
    }

    fn commands(&self) -> &[TimedCommand<DishCommand>] {
        &self.commands
    }

    fn commands_mut(&mut self) -> &mut Vec<TimedCommand<DishCommand>> {
        &mut self.commands
    }
}

impl SimulationCommand for DishCommand {
    fn short_description(&self) -> String {
        self.to_undo_label()
    }
}
