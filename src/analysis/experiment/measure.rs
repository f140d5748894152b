//! A measure: a [`Quantity`] that is sampled in every tick, and the [`Take`] that reduces it to one
//! value.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::series::Take;
use crate::base::error::{Error, Result, require};
use crate::base::names::{is_same_name, named_enum};
use crate::base::parameters::{MutationKind, ParameterSpec};
use crate::microbes::community::TrophicMode;
use crate::planet::biomes::Biome;
use crate::planet::census::group::{GroupSelector, SpeciesGroup};
use crate::planet::commands::types::Command;
use crate::planet::events::DeathCause;
use crate::planet::species::{Lineages, TrophicLevel};
use crate::session::world::World;

named_enum! {
    /// What a measure samples in each tick.
    #[derive(Default)]
    Quantity as "quantity" {
        #[default]
        Population = "population", Species = "species", Births = "births", Deaths = "deaths", Energy = "energy",
        Gene = "gene", Allele = "allele", Variation = "variation", Inbreeding = "inbreeding",
        BestChloroplasts = "best_chloroplasts", Microbes = "microbes",
    }
}

impl Quantity {
    /// A sentence that defines the quantity, for users.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Population => "The number alive",
            Self::Species => "The number of living species",
            Self::Births => "Births so far",
            Self::Deaths => "Deaths so far, from one `cause` or from all",
            Self::Energy => "The energy kept from meals so far; for all plants, the light captured",
            Self::Gene => "The mean of a `gene`; or the share that have one `option` of it",
            Self::Allele => "The frequency p of the dark coat allele, or of the marker's B",
            Self::Variation => "The share of heterozygotes that Hardy–Weinberg expects, 2pq",
            Self::Inbreeding => "The shortfall of heterozygotes, F = 1 − observed / 2pq",
            Self::BestChloroplasts => {
                "The chloroplasts that would net most, at the crowding that they live in"
            }
            Self::Microbes => "The microbes of one `way` of life or all, in one `biome` or all",
        }
    }

    /// Whether a measure of this quantity must name a `gene`.
    fn needs_gene(self) -> bool {
        matches!(self, Self::Gene | Self::Allele | Self::Variation | Self::Inbreeding)
    }
}

/// One number that is computed for each run of an experiment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "an object such as {\"quantity\": \"population\", \"of\": \"Hare\"}"
)]
pub struct Measure {
    /// The name in the results. By default it is generated from the other fields.
    pub name: String,
    /// What is sampled in each tick.
    pub(super) quantity: Quantity,
    /// A species with its descendants, or a trophic level. The default is all animals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) of: Option<GroupSelector>,
    /// The group of the second series, for a lag or a correlation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) against: Option<GroupSelector>,
    /// The gene, for a genetic quantity.
    #[serde(skip_serializing_if = "Option::is_none")]
    gene: Option<String>,
    /// The option whose frequency is measured, for a categorical gene.
    #[serde(skip_serializing_if = "Option::is_none")]
    option: Option<String>,
    /// Counts only deaths from this cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<DeathCause>,
    /// Counts only microbes of this trophic mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) way: Option<TrophicMode>,
    /// Counts only microbes in this biome.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) biome: Option<Biome>,
    /// How the samples are reduced to one value.
    pub(super) take: Take,
    /// The value that `first_above` and `first_below` compare with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) threshold: Option<f64>,
    /// The first tick that is sampled.
    pub(super) from: u32,
    /// The last tick that is sampled. The default is the run's last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) to: Option<u32>,
}

/// The gene that a measure reads.
#[derive(Clone, Copy)]
pub(super) struct MeasuredGene {
    pub(super) gene_index: usize,
    pub(super) spec: &'static ParameterSpec,
    /// The option whose frequency is measured, for a categorical gene.
    pub(super) option_index: Option<usize>,
}

pub(super) fn get_group_name(selector: &GroupSelector) -> &str {
    let (GroupSelector::Named(name)
    | GroupSelector::Species { species: name }
    | GroupSelector::Level { level: name }) = selector;
    name
}

impl Measure {
    /// The name that is used if none is given, such as "Hare population (final)".
    pub(crate) fn get_default_name(&self) -> String {
        let parts = [
            self.of.as_ref().map(get_group_name),
            self.biome.map(Biome::name),
            self.way.map(TrophicMode::name),
            self.cause.map(DeathCause::name),
            self.gene.as_deref(),
            self.option.as_deref(),
            (self.quantity != Quantity::Gene).then_some(self.quantity.name()),
        ];
        let words: Vec<_> = parts.into_iter().flatten().collect();
        format!("{} ({})", words.join(" "), self.take.name()).replace('_', " ")
    }

    /// Validates everything that needs no world. If the name is empty, generates one that is not in
    /// `taken_names`.
    pub(super) fn validate_and_name(
        &mut self,
        run_ticks: u32,
        taken_names: &[String],
    ) -> Result<()> {
        let to = self.to.unwrap_or(run_ticks);
        require!(to <= run_ticks, "it ends at tick {to}, but the run has only {run_ticks} ticks");
        // The final value does not depend on `from`.
        require!(
            self.from <= to || self.take == Take::Final,
            "it starts from tick {}, which is after its last tick, {to}",
            self.from
        );
        let (quantity, take) = (self.quantity, self.take);
        require!(
            quantity != Quantity::Microbes || !take.needs_against(),
            "the {} of microbes cannot be taken, because it compares two species or levels",
            take.name()
        );
        let fields = [
            ("gene", self.gene.is_some(), quantity.needs_gene(), true),
            ("option", self.option.is_some(), quantity == Quantity::Gene, false),
            ("cause", self.cause.is_some(), quantity == Quantity::Deaths, false),
            ("way", self.way.is_some(), quantity == Quantity::Microbes, false),
            ("biome", self.biome.is_some(), quantity == Quantity::Microbes, false),
            ("of", self.of.is_some(), quantity != Quantity::Microbes, false),
            ("against", self.against.is_some(), take.needs_against(), true),
            ("threshold", self.threshold.is_some(), take.is_crossing(), true),
        ];
        for (field, is_given, applies, is_required) in fields {
            let subject = format!("the {} of {}", take.name(), quantity.name());
            require!(applies || !is_given, "{subject} has no use for \"{field}\"");
            require!(is_given || !applies || !is_required, "{subject} needs \"{field}\"");
        }
        if self.name.trim().is_empty() {
            let name = self.get_default_name();
            let numbered = (2..).map(|number| format!("{name} {number}"));
            let mut names = [name.clone()].into_iter().chain(numbered);
            let is_free =
                |name: &String| taken_names.iter().all(|other| !is_same_name(other, name));
            self.name = names.find(is_free).expect("the candidates are unbounded");
        }
        self.name = self.name.trim().into();
        require!(
            self.name.len() <= 200 && !self.name.contains(char::is_control),
            "its name must be one line of at most 200 bytes"
        );
        Ok(())
    }

    /// Validates the species, gene and option against `lineages`, which are all that the run will
    /// have.
    pub(super) fn validate_groups_and_gene(&self, lineages: &Lineages) -> Result<()> {
        self.validate_group(self.of.as_ref(), lineages)?;
        self.against
            .as_ref()
            .map_or(Ok(()), |selector| self.validate_group(Some(selector), lineages))
    }

    fn validate_group(&self, selector: Option<&GroupSelector>, lineages: &Lineages) -> Result<()> {
        let group = selector
            .map_or(Ok(SpeciesGroup::Animals), |selector| selector.resolve_group(lineages))?;
        let level = match group {
            SpeciesGroup::Species(id) => lineages[id].level,
            SpeciesGroup::Level(level) => level,
            SpeciesGroup::Animals => TrophicLevel::Primary,
        };
        require!(
            self.quantity != Quantity::Energy
                || level != TrophicLevel::Plant
                || group == SpeciesGroup::Level(level),
            "light is counted for all plants together, so measure the energy of the level \"plant\""
        );
        self.find_locus(level).map(drop)
    }

    /// Looks up the measure's gene and option in the gene table of `level`. `None` if it has no gene.
    pub(super) fn find_locus(&self, level: TrophicLevel) -> Result<Option<MeasuredGene>> {
        let Some(gene) = &self.gene else { return Ok(None) };
        let measurable_genes = level.gene_table().iter().enumerate().filter(|(_, spec)| {
            self.quantity == Quantity::Gene || spec.mutation == MutationKind::Mendelian
        });
        let (gene_index, spec) =
            measurable_genes.clone().find(|(_, spec)| is_same_name(spec.name, gene)).ok_or_else(
                || Error::unknown_name("gene", gene, measurable_genes.map(|(_, spec)| spec.name)),
            )?;
        let options = spec.kind.options();
        if options.is_empty() || self.quantity != Quantity::Gene {
            require!(self.option.is_none(), "{} is a number, and has no options", spec.name);
            return Ok(Some(MeasuredGene { gene_index, spec, option_index: None }));
        }
        let option_name = self.option.as_deref().unwrap_or("");
        let option_index = options
            .iter()
            .position(|option| is_same_name(option, option_name))
            .ok_or_else(|| Error::unknown_name("option", option_name, options.iter().copied()))?;
        Ok(Some(MeasuredGene { gene_index, spec, option_index: Some(option_index) }))
    }
}

/// The species of `world`, and those that its scenario's commands will introduce.
pub(super) fn list_present_and_scheduled_species(world: &World) -> Result<Lineages> {
    let mut lineages = Lineages::clone(world.planet().lineages());
    for timed in &world.origin().scenario.commands {
        if let Command::NewSpecies { species, .. } = &timed.command
            && lineages.find_by_name(&species.name).is_none()
        {
            lineages.add_species(species.build_species(&[], |_| Ok(None))?);
        }
    }
    Ok(lineages)
}
