//! The fields of a [`Query`](super::census::Query) that each census view takes.

use serde::Serialize;
use tsify::Tsify;

use super::census::View;
use crate::base::parameters::MutationKind;
use crate::planet::species::TrophicLevel;

/// The values of a `level` selector, in menu order.
const LEVEL_NAMES: &[&str] = &["animals", "primary", "secondary", "detritivore", "plant"];

/// The query fields that a view takes, and the values to offer for each.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ViewOptions {
    /// The values for `Query::of`.
    #[tsify(type = "GroupOptions | null")]
    groups: Option<GroupOptions>,
    /// The values for `Query::against`.
    #[tsify(type = "GroupOptions | null")]
    against_groups: Option<GroupOptions>,
    /// The values for `Query::gene`.
    #[tsify(type = "GeneOptions | null")]
    genes: Option<GeneOptions>,
    takes_patch: bool,
    takes_recent: bool,
    takes_log: bool,
}

/// The groups that a view can be about.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GroupOptions {
    /// Whether to offer no selector, which means all life.
    includes_all_life: bool,
    #[tsify(type = "string[]")]
    levels: &'static [&'static str],
    species: SpeciesOptions,
}

/// The single species that a view can be about.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum SpeciesOptions {
    None,
    Animals,
    All,
}

/// The genes that a view can show.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum GeneOptions {
    All,
    /// Those of [`list_mendelian_genes`].
    Mendelian,
}

impl GroupOptions {
    /// Every trophic level and every species.
    pub(crate) const LEVELS_AND_SPECIES: Self =
        Self { includes_all_life: false, levels: LEVEL_NAMES, species: SpeciesOptions::All };
    const LEVELS: Self = Self { species: SpeciesOptions::None, ..Self::LEVELS_AND_SPECIES };
    const ANIMAL_SPECIES: Self =
        Self { includes_all_life: false, levels: &[], species: SpeciesOptions::Animals };

    fn with_all_life(self) -> Self {
        Self { includes_all_life: true, ..self }
    }
}

impl ViewOptions {
    /// The options of `view`.
    pub(crate) fn for_view(view: View) -> Self {
        let no_options = Self::default();
        let with_groups = |groups| Self { groups: Some(groups), ..no_options };
        let one_group = with_groups(GroupOptions::LEVELS_AND_SPECIES);
        let optional_group = with_groups(GroupOptions::LEVELS_AND_SPECIES.with_all_life());
        match view {
            View::Populations | View::Turnover => Self { takes_log: true, ..one_group },
            View::Levels => {
                let animals = GroupOptions { levels: &["animals"], ..GroupOptions::LEVELS };
                Self { takes_log: true, ..with_groups(animals.with_all_life()) }
            }
            View::Biomes => Self { takes_log: true, ..with_groups(GroupOptions::LEVELS) },
            View::Phase => Self { against_groups: one_group.groups, takes_log: true, ..one_group },
            View::GeneSpread | View::GeneHistory => {
                Self { genes: Some(GeneOptions::All), ..one_group }
            }
            View::Alleles | View::Genotypes => Self {
                genes: Some(GeneOptions::Mendelian),
                ..with_groups(GroupOptions::ANIMAL_SPECIES)
            },
            View::Deaths | View::LifeSpans => Self { takes_recent: true, ..one_group },
            View::Ages => one_group,
            View::FoodWeb => Self { takes_recent: true, ..optional_group },
            View::Pyramid => Self { takes_recent: true, ..no_options },
            View::Tree | View::Feed => optional_group,
            View::Diversity => with_groups(GroupOptions::LEVELS.with_all_life()),
            View::MicrobeEnergy | View::MicrobeTree | View::MicrobeFeed => {
                Self { takes_patch: true, ..no_options }
            }
            View::MicrobeHistory => Self { takes_log: true, ..no_options },
        }
    }
}

/// The names of the genes that have alleles. Only animals have them.
pub(crate) fn list_mendelian_genes() -> Vec<&'static str> {
    let genes = TrophicLevel::Primary.gene_table().iter();
    genes.filter(|gene| gene.mutation == MutationKind::Mendelian).map(|gene| gene.name).collect()
}
