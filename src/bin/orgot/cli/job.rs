//! What `run`, `evolve` and `dish` share: opening a run of either model, and writing its files.

use std::path::{Path, PathBuf};

use super::input::{load_built_in_or_file, read_save};
use super::link::replay_link;
use super::output::{OutputFile, UsedPaths};
use super::progress::run_timed_with_progress;
use orgot::{
    CensusQuery, Container, Error, FileType, Result, Run, ScenarioOptions, Simulation,
    SimulationScenario, Timeline, join_saves, render_svg,
};

const DEFAULT_TICK_COUNT: u32 = 1000;

/// The arguments that say where a run starts, and where it is saved.
#[derive(clap::Args)]
pub struct JobArgs {
    /// A built-in scenario's name, or a JSON file [default: default]
    scenario: Option<PathBuf>,
    /// Replaces the scenario's seed (0 to 4294967295)
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Replaces the scenario's size in tiles: up to 2048x2048, or 1024x1024 for a dish
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Goes on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "size"])]
    load: Option<PathBuf>,
    /// Replays a shared link, or a file that holds one, and goes on from its end
    #[arg(long, value_name = "LINK", conflicts_with_all = ["scenario", "seed", "size", "load"])]
    link: Option<String>,
    /// Saves the world at the end; - is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Prints the report as JSON
    #[arg(long)]
    pub json: bool,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("write it like 256x192, with each side from 8 to 2048")
}

/// The files that a subcommand names in addition to those of [`JobArgs`].
#[derive(Default)]
pub struct JobPaths<'a> {
    pub csv: Option<&'a Path>,
    pub svg: Option<&'a Path>,
    /// An output that the subcommand writes itself.
    pub extra_output: Option<&'a Path>,
    /// Inputs that no output may overwrite.
    pub extra_inputs: &'a [PathBuf],
}

/// The validated outputs of a job.
pub struct JobOutputs {
    save: Option<OutputFile>,
    csv: Option<OutputFile>,
    svg: Option<OutputFile>,
    pub extra: Option<OutputFile>,
}

/// An open run of either model, and the files to write when it ends.
pub struct Job<S: Simulation> {
    pub timeline: Timeline<S>,
    pub outputs: JobOutputs,
    /// The loaded save, if it holds both a planet and a dish. The new save keeps the other part.
    two_part_save: Option<Vec<u8>>,
}

impl<S: Simulation> Job<S> {
    /// Validates the outputs, and then opens the link, the save or the scenario that `args` name.
    /// `edit_scenario` is called only for a scenario, before the run is created.
    pub fn open(
        args: &JobArgs,
        paths: &JobPaths,
        edit_scenario: impl FnOnce(&mut S::Scenario) -> Result<()>,
    ) -> Result<Self> {
        let outputs = args.validate_outputs(paths)?;
        let mut two_part_save = None;
        let timeline = if let Some(link) = &args.link {
            replay_link(link)?
        } else if let Some(path) = &args.load {
            let save = read_save(path)?;
            let timeline =
                Timeline::load(&save).map_err(|error| error.with_context(path.display()))?;
            two_part_save = Container::open(&save)?.has_part(S::KIND.other()).then_some(save);
            timeline
        } else {
            let mut scenario: S::Scenario = args.load_scenario()?;
            edit_scenario(&mut scenario)?;
            let run = Run::create(scenario.with_options(args.to_options()));
            Timeline::new(run.map_err(|error| args.add_file_context(error))?)
        };
        Ok(Self { timeline, outputs, two_part_save })
    }

    /// Writes the save, and the table and chart of `query`. The save is first, so that an error in
    /// the query does not lose the run.
    pub fn write_outputs(&self, query: &impl CensusQuery<S>) -> Result<()> {
        if let Some(file) = &self.outputs.save {
            let save = self.timeline.save()?;
            file.write(&match &self.two_part_save {
                Some(loaded) => join_saves(&[loaded, &save])?,
                None => save,
            })?;
        }
        if let Some(file) = &self.outputs.csv {
            file.write(self.timeline.run().table(query)?.csv().as_bytes())?;
        }
        if let Some(file) = &self.outputs.svg {
            file.write(render_svg(&query.build_timeline_chart(&self.timeline)?)?.as_bytes())?;
        }
        Ok(())
    }

    pub fn warn_about_skipped_commands(&self) {
        for message in self.timeline.run().skipped_commands() {
            eprintln!("warning: a command was skipped at {message}");
        }
    }
}

impl JobArgs {
    /// The ticks to run if no flag gives a number. It is 0 after a link, which has its own end.
    pub fn get_default_tick_count(&self) -> u32 {
        if self.link.is_some() { 0 } else { DEFAULT_TICK_COUNT }
    }

    /// Fails if an output is unwritable, or would overwrite an input or another output.
    fn validate_outputs(&self, paths: &JobPaths) -> Result<JobOutputs> {
        let link_path = self.link.as_ref().map(PathBuf::from);
        let inputs = self.scenario.iter().chain(&link_path).chain(paths.extra_inputs);
        let mut used_paths = UsedPaths::from_inputs(inputs.filter(|input| *input != "-"));
        let save = used_paths.reserve_output(self.save.as_deref())?;
        if save.as_ref().is_some_and(OutputFile::is_terminal) {
            return Err(Error::invalid_input(
                "a save is binary: redirect standard output, or name a file",
            ));
        }
        // Only `--save` may replace the file of `--load`.
        if let Some(path) = self.load.as_deref().filter(|path| *path != "-") {
            used_paths.insert(path);
        }
        Ok(JobOutputs {
            save,
            csv: used_paths.reserve_output(paths.csv)?,
            svg: used_paths.reserve_output(paths.svg)?,
            extra: used_paths.reserve_output(paths.extra_output)?,
        })
    }

    fn load_scenario<T: SimulationScenario>(&self) -> Result<T> {
        let name_or_path = self.scenario.as_deref().unwrap_or(Path::new("default"));
        if FileType::detect(&name_or_path.to_string_lossy()) == FileType::Link {
            return Err(Error::WrongFileType("that is a link: it opens with --link".into()));
        }
        load_built_in_or_file("scenario", name_or_path, T::from_preset_name, T::parse_json)
    }

    /// Prefixes `error` with the scenario's file, if it has one, and any `--size`.
    fn add_file_context(&self, error: Error) -> Error {
        let Some(file) = self.scenario.as_ref().filter(|file| file.is_file()) else { return error };
        let size = self.size.map(|(width, height)| format!(" at {width}x{height}"));
        error.with_context(format!("{}{}", file.display(), size.unwrap_or_default()))
    }

    fn to_options(&self) -> ScenarioOptions {
        let (width, height) = self.size.unzip();
        ScenarioOptions { seed: self.seed, width, height }
    }
}

/// Runs `tick_count` ticks with a progress bar. Returns the seconds spent stepping.
pub fn step_with_progress<S: Simulation>(
    timeline: &mut Timeline<S>,
    tick_count: u32,
) -> Result<f64> {
    timeline.run().check_tick_limit(tick_count)?;
    let ((), seconds) = run_timed_with_progress(tick_count, S::KIND.ticks_noun(), |bar| {
        (0..tick_count).try_for_each(|_| timeline.step(1).map(|()| bar.inc(1)))
    })?;
    Ok(seconds)
}
