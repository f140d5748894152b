//! The arguments of `run` and `evolve` that export a view of a world's census.

use std::path::PathBuf;

use super::job::{Job, JobArgs, JobPaths};
use orgot::{GroupSelector, Planet, Query, Result, View, validate_query_before_run};

#[derive(clap::Args)]
#[command(next_help_heading = "Census", group(clap::ArgGroup::new("file").multiple(true)))]
pub struct CensusArgs {
    /// Writes the view's table
    #[arg(long, value_name = "FILE", group = "file")]
    csv: Option<PathBuf>,
    /// Writes the view's picture
    #[arg(long, value_name = "FILE", group = "file")]
    svg: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "file", value_parser = View::parse, help = format!("One of {} [default: populations; for evolve, microbe_energy]", View::NAMES.join(", ")))]
    view: Option<View>,
    /// A species, a level or "animals"; in the phase plot, the prey
    #[arg(long, value_name = "NAME", requires = "file")]
    of: Option<String>,
    /// The phase plot's predator
    #[arg(long, value_name = "NAME", requires = "file")]
    against: Option<String>,
    /// One gene, and not all
    #[arg(long, value_name = "NAME", requires = "file")]
    gene: Option<String>,
    /// In a view of the microbes, one patch and not all
    #[arg(long, value_name = "N", requires = "file")]
    patch: Option<u32>,
    /// Counts only the last 1200 to 2400 ticks
    #[arg(long, requires = "file")]
    recent: bool,
    /// Draws counts on a log scale
    #[arg(long, requires = "svg")]
    log: bool,
}

impl CensusArgs {
    /// The query to export. Its view is `default_view` unless `--view` is given.
    pub fn to_query(&self, default_view: View) -> Query {
        Query {
            view: self.view.unwrap_or(default_view),
            of: self.of.clone().map(GroupSelector::Named),
            against: self.against.clone().map(GroupSelector::Named),
            gene: self.gene.clone(),
            patch: self.patch,
            recent: self.recent,
            log: self.log,
        }
    }

    /// Opens a world's job. If `query` will be exported, validates it before any tick is run.
    pub fn open_job(&self, args: &JobArgs, query: &Query) -> Result<Job<Planet>> {
        let (csv, svg) = (self.csv.as_deref(), self.svg.as_deref());
        let job = Job::open(args, &JobPaths { csv, svg, ..JobPaths::default() }, |_| Ok(()))?;
        if csv.is_some() || svg.is_some() {
            validate_query_before_run(job.timeline.run(), query)?;
        }
        Ok(job)
    }
}
