//! `orgot link`, which prints the link of a save; and the replay of `--link`.

use std::path::{Path, PathBuf};

use super::input::{read_save, read_text};
use super::progress::run_timed_with_progress;
use orgot::{Container, Dish, FileType, Link, Result, Simulation, SimulationKind, Timeline, World};

#[derive(clap::Args)]
pub struct LinkArgs {
    /// A save
    file: PathBuf,
    /// The address of the page, to put before the #
    #[arg(long, value_name = "URL", default_value = "")]
    page: String,
    /// Links to the dish of a save that holds a planet too
    #[arg(long)]
    dish: bool,
}

impl LinkArgs {
    pub fn execute(self) -> Result<String> {
        let fragment = self.create_fragment(&read_save(&self.file)?);
        Ok(self.page + &fragment.map_err(|error| error.with_context(self.file.display()))?)
    }

    fn create_fragment(&self, save: &[u8]) -> Result<String> {
        let has_planet = Container::open(save)?.has_part(SimulationKind::Planet);
        if has_planet && !self.dish {
            Link::create_fragment(&World::load(save)?)
        } else {
            Link::create_fragment(&Dish::load(save)?)
        }
    }
}

/// Replays a link to its last tick. `link_or_path` is a link, or a file that holds one.
pub fn replay_link<S: Simulation>(link_or_path: &str) -> Result<Timeline<S>> {
    let path = Path::new(link_or_path);
    let is_path =
        FileType::detect(link_or_path) != FileType::Link && (link_or_path == "-" || path.exists());
    let link =
        if is_path { Link::parse(&read_text("link", path)?)? } else { Link::parse(link_or_path)? };
    if let Some(warning) = link.get_model_warning() {
        eprintln!("warning: {warning}");
    }
    let mut timeline = link.begin_replay::<S>()?;
    let end_tick = timeline.describe_extent().end;
    run_timed_with_progress(end_tick, S::KIND.ticks_noun(), |bar| {
        while let Some(fraction) = timeline.advance_seek()? {
            bar.set_position((fraction * f64::from(end_tick)) as u64);
        }
        Ok(())
    })?;
    Ok(timeline)
}
