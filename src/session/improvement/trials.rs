//! Plans and runs the trials that score variants of a plant or animal species.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::variation::create_variant;
use super::verdict::TrialVerdict;
use crate::base::error::{Result, require};
use crate::base::limits::MAX_TRIAL_TICKS;
use crate::base::parameters::ParameterValues;
use crate::base::random::RandomStream;
use crate::microbes::contest::{Contest, ENTRANT_COUNT};
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::genes;
use crate::planet::orgots::trace::OrgotWatch;
use crate::planet::species::TrophicLevel;
use crate::session::world::World;

/// The number of runs of each entrant, each with its own random streams.
pub(super) const REPLICATE_COUNT: usize = 4;
/// A run's score is the mean of this many population counts, over its second half.
const SAMPLE_COUNT: u32 = 10;
const DEFAULT_ANIMAL_TICKS: u32 = 800;
const DEFAULT_PLANT_TICKS: u32 = 1200;

/// The options of [`World::improve`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object such as {seed: 1}")]
pub struct TrialOptions {
    /// Seeds the variants and the runs.
    pub seed: u32,
    /// The length of a run. The default is 800 for an animal, and 1,200 for a plant.
    pub ticks: Option<u32>,
}

/// Everything that a worker with a copy of the world needs in order to run any of the trials.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub(crate) struct TrialPlan {
    /// The name of the species on trial.
    pub(super) species: String,
    /// Seeds the runs.
    seed: u32,
    /// The length of each run.
    ticks: u32,
    /// The total number of runs.
    runs: usize,
    /// Each entrant's changes to the species' genes. The parent is first, and has none.
    #[tsify(type = "Genome[]")]
    pub(crate) contest: Contest<ParameterValues>,
}

impl World {
    /// Creates five variants of the living species called `name`, and the plan for testing them.
    pub(crate) fn plan_trials(&self, name: &str, options: TrialOptions) -> Result<TrialPlan> {
        let (planet, lineages) = (self.planet(), self.planet().lineages());
        let id = lineages.require_by_name(name)?;
        let (species, table) = (lineages[id].name.clone(), lineages[id].level.gene_table());
        require!(
            self.census().get_species_totals(id).population > 0,
            NotApplicable: "no {species} is alive to be tried"
        );
        let is_plant = lineages[id].level == TrophicLevel::Plant;
        let default_ticks = if is_plant { DEFAULT_PLANT_TICKS } else { DEFAULT_ANIMAL_TICKS };
        let ticks = options.ticks.unwrap_or(default_ticks);
        let min_ticks = 2 * SAMPLE_COUNT;
        require!(
            (min_ticks..=MAX_TRIAL_TICKS).contains(&ticks),
            "a trial must last from {min_ticks} to {MAX_TRIAL_TICKS} ticks, not {ticks}"
        );
        self.check_tick_limit(ticks)?;

        let (parent, mut random) =
            (planet.compute_typical_genes(id), RandomStream::new(options.seed, "variants"));
        let contest =
            Contest::new(&parent, |parent| create_variant(table, parent, lineages, &mut random));
        let list_changes = |variant: Vec<i16>| {
            let values = genes::genes_to_json(table, &variant, lineages).into_iter().enumerate();
            values
                .filter(|&(gene_index, _)| variant[gene_index] != parent[gene_index])
                .map(|(_, change)| change)
                .collect()
        };
        let (seed, runs) = (options.seed, ENTRANT_COUNT * REPLICATE_COUNT);
        Ok(TrialPlan { species, seed, ticks, runs, contest: contest.map_entrants(list_changes) })
    }

    /// Runs one trial on a copy of the planet, without the scenario's later commands. Returns the
    /// mean population of the species and its descendants. Runs are numbered entrant by entrant.
    pub(crate) fn run_trial(&self, plan: &TrialPlan, run_index: usize) -> Result<f64> {
        require!(run_index < ENTRANT_COUNT * REPLICATE_COUNT, "there is no run {run_index}");
        let mut planet = self.planet().clone();
        let species = planet.lineages().require_by_name(&plan.species)?;
        let (target, changes) = (
            CommandTarget::Species(plan.species.clone()),
            plan.contest.entrants()[run_index / REPLICATE_COUNT].clone(),
        );
        planet.apply_command(&Command::EditGenome { target, changes })?;
        planet.reseed(RandomStream::new(plan.seed, &format!("trial {run_index}")).next_u32());

        let (start_tick, mut population_sum) = (planet.tick(), 0.0);
        for sample_number in 1..=SAMPLE_COUNT {
            while planet.tick()
                < start_tick + plan.ticks * (SAMPLE_COUNT + sample_number) / (2 * SAMPLE_COUNT)
            {
                planet.step(&mut OrgotWatch::default());
                planet.clear_events();
            }
            let populations = planet.lineages().iter().zip(planet.count_populations());
            let members = populations
                .filter(|((id, _), _)| planet.lineages().is_same_or_descendant(*id, species));
            population_sum += f64::from(members.map(|(_, population)| population).sum::<u32>());
        }
        Ok(population_sum / f64::from(SAMPLE_COUNT))
    }

    /// Tries five variants of a species and the species itself. The world is unchanged.
    pub fn improve(&self, species: &str, options: TrialOptions) -> Result<TrialVerdict> {
        let plan = self.plan_trials(species, options)?;
        let runs: Result<Vec<_>> =
            (0..plan.runs).map(|run_index| self.run_trial(&plan, run_index)).collect();
        self.judge_trials(&plan, &runs?)
    }
}
