//! The methods that the JavaScript classes `World` and `Dish` share: creation, stepping, commands,
//! census queries, undo, futures, saves and links.
//!
//! wasm-bindgen cannot export a generic type, so one macro defines them for both classes.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{
    encode_chart, from_js, from_js_or_default, parse_count, parse_save_bytes, to_js_rows,
    to_json_text, to_typed_js,
};
use super::files::parse_link;
use super::{JsDish, JsWorld, now_ms};
use crate::analysis::census::Query;
use crate::analysis::dish_census::DishQuery;
use crate::analysis::query::CensusQuery;
use crate::base::error::Result;
use crate::base::limits::MAX_TICK;
use crate::dish::culture::Culture;
use crate::dish::scenario::{DishCommand, DishScenario};
use crate::planet::Planet;
use crate::planet::commands::types::Command;
use crate::planet::scenario::Scenario;
use crate::render::chart::render_svg;
use crate::render::dish::{DishRoster, DishStatus, build_dish_roster, build_dish_status};
use crate::render::status::roster::{Roster, build_world_roster};
use crate::render::status::{Status, build_world_status};
use crate::session::dish_summary::DishSummary;
use crate::session::link::Link;
use crate::session::run::Run;
use crate::session::simulation::{Simulation, SimulationScenario};
use crate::session::timeline::Timeline;
use crate::session::timeline::seek::SeekTarget;
use crate::session::world_summary::Summary;

/// Accumulates the wall-clock time spent stepping, which a summary reports.
#[derive(Default)]
pub(super) struct Stopwatch {
    elapsed_seconds: f64,
}

impl Stopwatch {
    /// Runs `operation`, and adds its duration if it succeeds.
    pub(super) fn measure<T>(&mut self, operation: impl FnOnce() -> Result<T>) -> Result<T> {
        let start_ms = now_ms();
        let output = operation()?;
        self.elapsed_seconds += (now_ms() - start_ms) / 1000.0;
        Ok(output)
    }
}

/// Converts a built-in scenario's name, or a scenario as JSON or an object. A missing `scenario` is
/// the default one, and `options` override its seed and size.
pub(super) fn parse_scenario<T: SimulationScenario>(
    scenario: &JsValue,
    options: &JsValue,
) -> Result<T> {
    let options = from_js_or_default("options", options)?;
    let text = if scenario.is_null_or_undefined() {
        "default".into()
    } else {
        to_json_text("scenario", scenario)?
    };
    Ok(T::from_name_or_json(&text)?.with_options(options))
}

/// Converts an optional number of ticks to run in a simulation of type `S`.
pub(super) fn parse_tick_count<S: Simulation>(value: &JsValue, default_count: u32) -> Result<u32> {
    if value.is_undefined() {
        return Ok(default_count);
    }
    parse_count(S::KIND.ticks_noun(), value, MAX_TICK)
}

/// Converts a view's name or a query object. A missing `query` selects the default view.
fn parse_query<S: Simulation, Q: CensusQuery<S>>(query: &JsValue) -> Result<Q> {
    match query.as_string() {
        Some(name) if !name.contains('{') => Q::from_view_name(&name),
        _ => from_js_or_default("query", query),
    }
}

fn parse_future_number(number: &JsValue) -> Result<u32> {
    parse_count("a future's number", number, u32::MAX)
}

/// Defines the shared methods of `$wrapper`, which must have the fields `timeline` and `stopwatch`
/// and the constructor `new(timeline)`. Each `ts` string is the TypeScript type of an argument.
macro_rules! define_run_methods {
    (
        $wrapper:ident as $class:ident {
            simulation: $simulation:ident,
            scenario: $scenario:ident (ts $scenario_ts:literal),
            command: $command:ident (ts $command_ts:literal),
            query: $query:ident (ts $query_ts:literal),
            genome_edit: (ts $target_ts:literal, $changes_ts:literal),
            summary: $summary:ident,
            status: $status:ident = $build_status:ident,
            roster: $roster:ident = $build_roster:ident,
        }
    ) => {
        #[wasm_bindgen(js_class = $class)]
        impl $wrapper {
            /// Creates a simulation from a built-in scenario's name, or from a scenario as JSON or
            /// an object. A dish can also start from a gene file.
            pub fn create(
                #[wasm_bindgen(unchecked_optional_param_type = $scenario_ts)] scenario: JsValue,
                #[wasm_bindgen(unchecked_optional_param_type = "ScenarioOptions")] options: JsValue,
            ) -> Result<$wrapper, JsError> {
                let run = Run::<$simulation>::create(parse_scenario(&scenario, &options)?)?;
                Ok(Self::new(Timeline::new(run)))
            }

            /// Runs `ticks` ticks, or one. A dish calls them turns.
            pub fn step(
                &mut self,
                #[wasm_bindgen(unchecked_optional_param_type = "number")] ticks: JsValue,
            ) -> Result<(), JsError> {
                let tick_count = parse_tick_count::<$simulation>(&ticks, 1)?;
                Ok(self.stopwatch.measure(|| self.timeline.step(tick_count))?)
            }

            /// Returns the report that the command line prints, which includes the state's hash.
            pub fn summary(&self) -> Result<Ts<$summary>, JsError> {
                to_typed_js(&self.timeline.run().summary(self.stopwatch.elapsed_seconds))
            }

            /// Returns the tick, the population and the state of undo and the futures.
            #[wasm_bindgen(js_name = status)]
            pub fn get_status(&self) -> Result<Ts<$status>, JsError> {
                to_typed_js(&$build_status(&self.timeline))
            }

            /// Returns the seed, the size, the settings, and the list of species or strains.
            #[wasm_bindgen(js_name = roster)]
            pub fn get_roster(&self) -> Result<Ts<$roster>, JsError> {
                to_typed_js(&$build_roster(self.timeline.run()))
            }

            /// Returns the scenario that reproduces this run, with every command given so far.
            #[wasm_bindgen(js_name = scenario)]
            pub fn get_scenario(&self) -> Result<Ts<$scenario>, JsError> {
                to_typed_js(&self.timeline.run().scenario())
            }

            /// Returns a view of the census as rows. The default view is the population.
            #[wasm_bindgen(js_name = census, unchecked_return_type = "Row[]")]
            pub fn query_census(
                &self,
                #[wasm_bindgen(unchecked_optional_param_type = $query_ts)] query: JsValue,
            ) -> Result<JsValue, JsError> {
                let query = parse_query::<$simulation, $query>(&query)?;
                to_js_rows(&self.timeline.run().table(&query)?)
            }

            /// Returns the rows of `census(query)` as CSV.
            pub fn csv(
                &self,
                #[wasm_bindgen(unchecked_optional_param_type = $query_ts)] query: JsValue,
            ) -> Result<String, JsError> {
                let query = parse_query::<$simulation, $query>(&query)?;
                Ok(self.timeline.run().table(&query)?.csv())
            }

            /// Returns the chart of `census(query)` as SVG.
            #[wasm_bindgen(js_name = svg)]
            pub fn render_svg(
                &self,
                #[wasm_bindgen(unchecked_optional_param_type = $query_ts)] query: JsValue,
            ) -> Result<String, JsError> {
                let query = parse_query::<$simulation, $query>(&query)?;
                Ok(render_svg(&query.build_timeline_chart(&self.timeline)?)?)
            }

            /// @internal Returns the chart of `census(query)`, encoded for the `Chart` class.
            #[wasm_bindgen(js_name = encodeChart)]
            pub fn encode_chart(
                &self,
                #[wasm_bindgen(unchecked_param_type = $query_ts)] query: JsValue,
            ) -> Result<Vec<u8>, JsError> {
                let query = parse_query::<$simulation, $query>(&query)?;
                encode_chart(query.build_timeline_chart(&self.timeline))
            }

            /// Sets the genes in `changes`. If `target` has them already, no command is logged.
            #[wasm_bindgen(js_name = editGenome)]
            pub fn edit_genome(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = $target_ts)] target: JsValue,
                #[wasm_bindgen(unchecked_param_type = $changes_ts)] changes: JsValue,
            ) -> Result<(), JsError> {
                let (target, changes) = (from_js("target", &target)?, from_js("genome", &changes)?);
                let command = $command::EditGenome { target, changes };
                if self.timeline.run().state().find_no_op_reason(&command).is_none() {
                    self.timeline.command(command)?;
                }
                Ok(())
            }

            /// Opens the bytes that `save` returned, or a file that the page saved.
            pub fn load(
                #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
            ) -> Result<$wrapper, JsError> {
                Ok(Self::new(Timeline::load(&parse_save_bytes(bytes)?)?))
            }

            /// Returns the state and its history as bytes for `load`.
            #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
            pub fn save(&self) -> Result<Vec<u8>, JsError> {
                Ok(self.timeline.save()?)
            }

            /// Returns a URL fragment, with its `#`, that reproduces the run up to the current tick.
            #[wasm_bindgen(js_name = link)]
            pub fn create_link(&self) -> Result<String, JsError> {
                Ok(Link::create_fragment(self.timeline.run())?)
            }

            /// Replays `link` to its last tick.
            #[wasm_bindgen(js_name = fromLink)]
            pub fn from_link(
                #[wasm_bindgen(unchecked_param_type = "string")] link: JsValue,
            ) -> Result<$wrapper, JsError> {
                let mut simulation = Self::begin_link_replay(link)?;
                simulation.advance_seek(f64::INFINITY)?;
                Ok(simulation)
            }

            /// Executes `command`. After a rewind, this begins another future.
            #[wasm_bindgen(js_name = command)]
            pub fn execute_command(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = $command_ts)] command: JsValue,
            ) -> Result<(), JsError> {
                Ok(self.timeline.command(from_js("command", &command)?)?)
            }

            /// Replaces the last command with `command`, if no tick has run since.
            #[wasm_bindgen(js_name = amend)]
            pub fn amend_last_command(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = $command_ts)] command: JsValue,
            ) -> Result<(), JsError> {
                Ok(self.timeline.amend(from_js("command", &command)?)?)
            }

            /// Goes back to just before the last command. Returns whether there was one.
            pub fn undo(&mut self) -> Result<bool, JsError> {
                Ok(self.timeline.undo()?)
            }

            /// Goes forward to just after the command undone last. Returns whether there was one.
            pub fn redo(&mut self) -> Result<bool, JsError> {
                Ok(self.timeline.redo()?)
            }

            /// Goes back or forward to `tick`, which must have been reached before.
            pub fn rewind(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] tick: JsValue,
            ) -> Result<(), JsError> {
                Ok(self
                    .timeline
                    .seek_to(SeekTarget::Tick(parse_count("tick", &tick, MAX_TICK)?))
                    .map(drop)?)
            }

            /// Enables periodic checkpoints (at most 128 MB), which make `rewind` faster and stepping
            /// slightly slower.
            #[wasm_bindgen(js_name = keepCheckpoints)]
            pub fn enable_checkpoints(&mut self) {
                self.timeline.enable_checkpoints();
            }

            /// Switches to the future with this `number`, at the tick where it was left.
            #[wasm_bindgen(js_name = switchFuture)]
            pub fn switch_future(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] number: JsValue,
            ) -> Result<(), JsError> {
                Ok(self
                    .timeline
                    .seek_to(SeekTarget::Future(parse_future_number(&number)?))
                    .map(drop)?)
            }

            /// Draws the future with this `number` as dashed lines on the population chart.
            #[wasm_bindgen(js_name = compareFuture)]
            pub fn compare_future(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] number: JsValue,
            ) -> Result<(), JsError> {
                Ok(self.timeline.compare_future(parse_future_number(&number)?)?)
            }

            /// Discards the future with this `number`.
            #[wasm_bindgen(js_name = dropFuture)]
            pub fn drop_future(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] number: JsValue,
            ) -> Result<(), JsError> {
                Ok(self.timeline.drop_future(parse_future_number(&number)?)?)
            }

            /// @internal Returns the memory that the checkpoints use.
            #[wasm_bindgen(js_name = countCheckpointBytes)]
            pub fn count_checkpoint_bytes(&self) -> usize {
                self.timeline.checkpoint_bytes()
            }

            /// @internal Returns the tick of each checkpoint.
            #[wasm_bindgen(js_name = listCheckpointTicks)]
            pub fn list_checkpoint_ticks(&self) -> Vec<u32> {
                self.timeline.checkpoint_ticks()
            }

            /// @internal Begins a seek, which `advanceSeek` runs. Returns false if there is nothing
            /// to undo or redo.
            #[wasm_bindgen(js_name = beginSeek)]
            pub fn begin_seek(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "SeekTarget")] target: JsValue,
            ) -> Result<bool, JsError> {
                Ok(self.timeline.begin_seek(from_js("target", &target)?)?)
            }

            /// @internal Creates the link's simulation, with a seek to its last tick pending.
            #[wasm_bindgen(js_name = beginLinkReplay)]
            pub fn begin_link_replay(link: JsValue) -> Result<$wrapper, JsError> {
                Ok(Self::new(parse_link(&link)?.begin_replay()?))
            }

            /// @internal Opens `save`, `journal` or both, with a seek to `tick` pending.
            #[wasm_bindgen(js_name = beginRestore)]
            pub fn begin_restore(
                save: Option<Vec<u8>>,
                journal: Option<Vec<u8>>,
                tick: u32,
            ) -> Result<$wrapper, JsError> {
                Ok(Self::new(Timeline::begin_restore(save.as_deref(), journal.as_deref(), tick)?))
            }

            /// @internal Returns the scenario and every future's commands, for `beginRestore`. A run
            /// that began under an older model has no journal.
            #[wasm_bindgen(js_name = writeJournal)]
            pub fn write_journal(&self) -> Option<Vec<u8>> {
                self.timeline.write_journal()
            }

            /// @internal Begins a seek to the last tick of `link`, which must continue this run.
            #[wasm_bindgen(js_name = beginSeekAlongLink)]
            pub fn begin_seek_along_link(&mut self, link: JsValue) -> Result<(), JsError> {
                Ok(parse_link(&link)?.begin_seek_in(&mut self.timeline)?)
            }

            /// @internal Runs the pending seek for about `duration_ms`. Returns the completed
            /// fraction, or undefined once the seek has finished.
            #[wasm_bindgen(js_name = advanceSeek)]
            pub fn advance_seek(&mut self, duration_ms: f64) -> Result<Option<f64>, JsError> {
                let deadline_ms = now_ms() + duration_ms;
                loop {
                    let fraction = self.timeline.advance_seek()?;
                    if fraction.is_none() || now_ms() >= deadline_ms {
                        return Ok(fraction);
                    }
                }
            }

            /// @internal Abandons the pending seek, which has not changed the simulation.
            #[wasm_bindgen(js_name = cancelSeek)]
            pub fn cancel_seek(&mut self) {
                self.timeline.cancel_seek();
            }
        }
    };
}

define_run_methods!(JsWorld as World {
    simulation: Planet,
    scenario: Scenario (ts "string | Partial<Scenario>"),
    command: Command (ts "Command"),
    query: Query (ts "View | Query"),
    genome_edit: (ts "CommandTarget", "Genome"),
    summary: Summary,
    status: Status = build_world_status,
    roster: Roster = build_world_roster,
});

define_run_methods!(JsDish as Dish {
    simulation: Culture,
    scenario: DishScenario (ts "string | Partial<DishScenario> | GeneFile"),
    command: DishCommand (ts "DishCommand"),
    query: DishQuery (ts "DishView | DishQuery"),
    genome_edit: (ts "CellTarget", "Partial<GeneFile>"),
    summary: DishSummary,
    status: DishStatus = build_dish_status,
    roster: DishRoster = build_dish_roster,
});
