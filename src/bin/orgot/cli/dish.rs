//! `orgot dish`: runs a dish of single cells.

use std::path::PathBuf;

use super::format_json;
use super::input::load_built_in_or_file;
use super::job::{Job, JobArgs, JobPaths, step_with_progress};
use orgot::{
    CellGenes, Culture, DishQuery, DishScenario, DishSummary, DishView, Result, find_starter_genes,
    number_duplicate_strain_names,
};

/// The most diets that the text report lists.
const MAX_LISTED_DIETS: usize = 5;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("file").multiple(true)))]
pub struct DishArgs {
    /// How many more turns to run [default: 1000; after a link, 0]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Founds the dish from a gene file or a starter; give it again for rivals
    #[arg(long, value_name = "FILE|NAME", conflicts_with_all = ["load", "link"])]
    genes: Vec<PathBuf>,
    /// Writes the genes of a typical cell at the end
    #[arg(long, value_name = "FILE")]
    save_genes: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    /// Writes the view's table
    #[arg(long, value_name = "FILE", group = "file")]
    csv: Option<PathBuf>,
    /// Writes the view's picture
    #[arg(long, value_name = "FILE", group = "file")]
    svg: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "file", value_parser = DishView::parse, help = format!("One of {} [default: population]", DishView::NAMES.join(", ")))]
    view: Option<DishView>,
}

impl DishArgs {
    pub fn execute(self) -> Result<String> {
        let paths = JobPaths {
            csv: self.csv.as_deref(),
            svg: self.svg.as_deref(),
            extra_output: self.save_genes.as_deref(),
            extra_inputs: &self.genes,
        };
        let mut job =
            Job::<Culture>::open(&self.job, &paths, |scenario| self.replace_founders(scenario))?;
        let turn_count = self.turns.unwrap_or(self.job.get_default_tick_count());
        let seconds = step_with_progress(&mut job.timeline, turn_count)?;
        job.write_outputs(&DishQuery::from(self.view.unwrap_or_default()))?;
        let dish = job.timeline.run();
        if let Some(gene_file) = &job.outputs.extra {
            gene_file.write((format_json(&dish.genome(None)?)? + "\n").as_bytes())?;
        }
        job.warn_about_skipped_commands();
        let summary = dish.summary(seconds);
        if self.job.json { format_json(&summary) } else { Ok(format_summary(&summary)) }
    }

    /// Replaces the genomes of `scenario` with those of `--genes`, if any are given.
    fn replace_founders(&self, scenario: &mut DishScenario) -> Result<()> {
        if self.genes.is_empty() {
            return Ok(());
        }
        let load_genes = |name_or_path: &PathBuf| {
            load_built_in_or_file(
                "gene file",
                name_or_path,
                find_starter_genes,
                CellGenes::from_json,
            )
        };
        scenario.genomes = self.genes.iter().map(load_genes).collect::<Result<_>>()?;
        number_duplicate_strain_names(&mut scenario.genomes)
    }
}

fn format_summary(summary: &DishSummary) -> String {
    let DishSummary {
        turn, seed, width, height, hash, cells, max_generation, mutation_rate, ..
    } = summary;
    let mut text = format!("Turn {turn}, seed {seed}, {width}×{height}, hash {hash}\n");
    if *cells == 0 {
        return text + &format!("Every cell has died; the last generation was {max_generation}.");
    }
    text += &format!(
        "{cells} cells, generation {max_generation}, mean mutation rate {mutation_rate:.1}\n"
    );
    let diets = &summary.diets[..summary.diets.len().min(MAX_LISTED_DIETS)];
    for (heading, groups) in [("Strain", &summary.strains[..]), ("Diet", diets)] {
        text += &format!("\n{:>8}  {heading}\n", "Cells");
        groups.iter().for_each(|group| text += &format!("{:>8}  {}\n", group.cells, group.name));
    }
    text
}
