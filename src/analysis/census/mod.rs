//! Census queries on a world. Each view builds its table and its figure from the same numbers, in
//! one function, so that they cannot disagree.

mod ages;
mod context;
mod diversity;
mod food_web;
mod genes;
mod lineage;
mod microbe_energy;
mod microbes;
mod populations;
mod pyramid;
mod turnover;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::context::QueryContext;
use super::chart::Figure;
use super::query::{CensusQuery, PopulationFilter};
use crate::base::error::Result;
use crate::base::names::named_enum;
use crate::base::table::Table;
use crate::planet::Planet;
use crate::planet::census::group::{GroupSelector, SpeciesGroup};
use crate::planet::species::TrophicLevel;
use crate::session::run::TableQuery;
use crate::session::world::World;

named_enum! {
    /// A view of a world's census.
    #[derive(Default)]
    View as "view" {
        /// The population of each species over time.
        #[default]
        Populations = "populations",
        /// The population of each trophic level over time.
        Levels = "levels",
        /// The population of each biome over time.
        Biomes = "biomes",
        /// A predator's population against its prey's.
        Phase = "phase",
        /// The current distribution of a gene.
        GeneSpread = "gene_spread",
        /// A gene's mean, or the frequency of each of its options, over time.
        GeneHistory = "gene_history",
        /// The allele frequencies of a Mendelian gene over time.
        Alleles = "alleles",
        /// The genotype frequencies of a Mendelian gene, beside Hardy–Weinberg expectations.
        Genotypes = "genotypes",
        /// Births, and deaths by cause, over time.
        Turnover = "births_and_deaths",
        /// The total deaths from each cause.
        Deaths = "deaths",
        /// The distribution of ages at death.
        LifeSpans = "life_spans",
        /// The distribution of the ages of the living.
        Ages = "ages",
        /// The energy that each species took from each food.
        FoodWeb = "food_web",
        /// The energy intake of each trophic level.
        Pyramid = "pyramid",
        /// The phylogenetic tree of plants and orgots.
        Tree = "tree",
        /// Species richness and Shannon diversity over time.
        Diversity = "diversity",
        /// The event log.
        Feed = "feed",
        /// The microbes' energy flows in the last epoch.
        MicrobeEnergy = "microbe_energy",
        /// The microbe population of each trophic mode over epochs.
        MicrobeHistory = "microbe_history",
        /// The phylogenetic tree of microbes.
        MicrobeTree = "microbe_tree",
        /// The origins and extinctions of microbe species.
        MicrobeFeed = "microbe_feed",
    }
}

/// Which view, and of whom. A view ignores the fields that it has no use for.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a view's name, or an object such as {view: \"ages\", of: \"Hare\"}"
)]
/// Selects a view and its options. A view ignores the options that do not apply to it.
pub struct Query {
    /// The view to build.
    pub view: View,
    /// The species or group to show; all species if omitted. In the phase plot, the prey.
    pub of: Option<GroupSelector>,
    /// The phase plot's predator.
    pub against: Option<GroupSelector>,
    /// In a gene view, the gene's name. If omitted, a table has every gene and a chart has a
    /// default one.
    pub gene: Option<String>,
    /// In a microbe view, the number of one patch; all patches if omitted.
    pub patch: Option<u32>,
    /// Counts only the last 1,200 to 2,400 ticks.
    pub recent: bool,
    /// Whether a chart of counts has a logarithmic axis.
    pub log: bool,
}

impl From<View> for Query {
    fn from(view: View) -> Self {
        Self { view, ..Self::default() }
    }
}

type TableAndFigure<'a> = (Table<'a>, Figure);

impl TableQuery<Planet> for Query {
    fn build_table<'a>(&self, world: &'a World) -> Result<Table<'a>> {
        build_view(world, self, false).map(|(table, _)| table)
    }
}

impl CensusQuery<Planet> for Query {
    fn from_view_name(name: &str) -> Result<Self> {
        View::parse(name).map(Self::from)
    }

    fn build_chart(&self, world: &World) -> Result<Figure> {
        build_view(world, self, true).map(|(_, chart)| chart)
    }

    fn get_population_filter<'a>(&self, world: &'a World) -> Result<Option<PopulationFilter<'a>>> {
        if self.view != View::Populations {
            return Ok(None);
        }
        let lineages = world.planet().lineages();
        let group =
            self.of.as_ref().map(|selector| selector.resolve_group(lineages)).transpose()?;
        Ok(Some(Box::new(move |series| match group {
            None => true,
            Some(SpeciesGroup::Animals) => series.level_name != TrophicLevel::Plant.name(),
            Some(SpeciesGroup::Level(level)) => series.level_name == level.name(),
            Some(SpeciesGroup::Species(id)) => series.name == lineages[id].name,
        })))
    }
}

/// Builds the view that `query` selects. Only the figure is complete if `is_for_figure`, and
/// otherwise only the table.
fn build_view<'a>(
    world: &'a World,
    query: &Query,
    is_for_figure: bool,
) -> Result<TableAndFigure<'a>> {
    let context = QueryContext::new(world, query, is_for_figure)?;
    // A function pointer keeps each view from being inlined, so the page can load its code lazily.
    let build: fn(&QueryContext<'a>) -> Result<TableAndFigure<'a>> = match query.view {
        View::Populations => |context| Ok(context.build_populations_view()),
        View::Levels => |context| Ok(context.build_levels_view()),
        View::Biomes => QueryContext::build_biomes_view,
        View::Phase => QueryContext::build_phase_view,
        View::Diversity => |context| Ok(context.build_diversity_view()),
        View::GeneSpread => QueryContext::build_gene_spread_view,
        View::GeneHistory => QueryContext::build_gene_history_view,
        View::Alleles => QueryContext::build_alleles_view,
        View::Genotypes => QueryContext::build_genotypes_view,
        View::Turnover => |context| Ok(context.build_turnover_view()),
        View::Deaths => |context| Ok(context.build_deaths_view()),
        View::LifeSpans => |context| Ok(context.build_life_spans_view()),
        View::Ages => |context| Ok(context.build_ages_view()),
        View::FoodWeb => |context| Ok(context.build_food_web_view()),
        View::Pyramid => |context| Ok(context.build_pyramid_view()),
        View::Tree => |context| Ok(context.build_tree_view()),
        View::Feed => |context| Ok(context.build_feed_view()),
        View::MicrobeEnergy => |context| Ok(context.build_microbe_energy_view()),
        View::MicrobeHistory => |context| Ok(context.build_microbe_history_view()),
        View::MicrobeTree => |context| Ok(context.build_microbe_tree_view()),
        View::MicrobeFeed => |context| Ok(context.build_microbe_feed_view()),
    };
    build(&context)
}
