//! Genomes as flat arrays of integers, and their conversion to and from JSON.

pub mod animal;
pub mod plant;

use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::{Value, json};

use self::animal::{ANIMAL_GENES, AnimalGene};
use self::plant::{GrowthForm, PLANT_GENES, PlantGene, SeedDispersal};
use super::scripts::{ScriptId, ScriptLibrary};
use super::species::{Lineages, SpeciesId, TrophicLevel};
use crate::base::error::{Error, Result, require, truncate_for_message};
use crate::base::format::format_number;
use crate::base::gene_encoding::FRACTION_SCALE;
use crate::base::names::is_same_name;
use crate::base::parameters::{
    ParameterKind, ParameterSpec, ParameterValues, resolve_parameter_indices,
};
use crate::script::{Script, prepend_header};

/// A genome: one encoded value for each row of the gene table that `G` indexes, and a script. A
/// preference slot holds a species id, positive to prefer and negative to avoid, or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GeneArray<G, const N: usize>([i16; N], ScriptId, PhantomData<G>);

/// An orgot's genome.
pub(crate) type AnimalGenome = GeneArray<AnimalGene, { ANIMAL_GENES.len() }>;
/// A plant's genome.
pub(crate) type PlantGenome = GeneArray<PlantGene, { PLANT_GENES.len() }>;

impl<G: Into<usize>, const N: usize> GeneArray<G, N> {
    /// A genome with the first `N` of `values` and no script.
    pub(crate) fn from_values(values: &[i16]) -> Self {
        Self(std::array::from_fn(|index| values[index]), ScriptId::NONE, PhantomData)
    }

    /// Returns this genome with its script replaced.
    pub(super) fn with_script(self, script: ScriptId) -> Self {
        Self(self.0, script, PhantomData)
    }

    /// The id of the genome's script, or [`ScriptId::NONE`].
    #[inline]
    pub(crate) fn script(&self) -> ScriptId {
        self.1
    }

    /// The script's id, for replacing it.
    #[inline]
    pub(super) fn script_mut(&mut self) -> &mut ScriptId {
        &mut self.1
    }

    /// The encoded genes, in table order.
    #[inline]
    pub(crate) fn values(&self) -> &[i16; N] {
        &self.0
    }

    /// The encoded genes, in table order.
    #[inline]
    pub(super) fn values_mut(&mut self) -> &mut [i16; N] {
        &mut self.0
    }

    /// Sets the encoded value of `gene`.
    #[inline]
    pub(super) fn set_raw(&mut self, gene: G, value: i16) {
        self.0[gene.into()] = value;
    }

    /// The encoded value of `gene`.
    #[inline]
    pub(crate) fn get_raw(&self, gene: G) -> i16 {
        self.0[gene.into()]
    }

    /// The value of a fraction gene, from 0 to 1.
    #[inline]
    pub(crate) fn get_fraction(&self, gene: G) -> f64 {
        f64::from(self.get_raw(gene)) * (1.0 / FRACTION_SCALE)
    }

    /// The value of an integer gene.
    #[inline]
    pub(super) fn get_number(&self, gene: G) -> f64 {
        self.get_raw(gene).into()
    }

    /// Whether `gene` is not 0.
    #[inline]
    pub(crate) fn is_enabled(&self, gene: G) -> bool {
        self.get_raw(gene) != 0
    }
}

impl AnimalGenome {
    /// The eight Prefer/Avoid slots, weakest first.
    pub(crate) fn preference_slots(&self) -> [i16; 8] {
        std::array::from_fn(|slot| self.0[AnimalGene::Slot1 as usize + slot])
    }
}

impl PlantGenome {
    /// The decoded `form` gene.
    #[inline]
    pub(crate) fn growth_form(&self) -> GrowthForm {
        GrowthForm::ALL[self.get_raw(PlantGene::Form) as usize]
    }

    /// The decoded `seed_spread` gene.
    pub(super) fn seed_dispersal(&self) -> SeedDispersal {
        SeedDispersal::ALL[self.get_raw(PlantGene::Spread) as usize]
    }
}

impl Default for AnimalGenome {
    fn default() -> Self {
        Self(const { build_default_genes(&ANIMAL_GENES) }, ScriptId::NONE, PhantomData)
    }
}

impl Default for PlantGenome {
    fn default() -> Self {
        Self(const { build_default_genes(&PLANT_GENES) }, ScriptId::NONE, PhantomData)
    }
}

const fn build_default_genes<const N: usize>(table: &[ParameterSpec; N]) -> [i16; N] {
    let mut genes = [0; N];
    let mut index = 0;
    while index < N {
        genes[index] = table[index].default_gene();
        index += 1;
    }
    genes
}

/// Validated changes to a genome.
#[derive(Clone, Debug, Default)]
pub(super) struct GenomeEdits {
    /// Pairs of a gene's index and its new encoded value.
    pub(super) gene_changes: Vec<(usize, i16)>,
    /// `None` keeps the script, `Some(None)` removes it, and `Some(Some(_))` replaces it.
    pub(super) script: Option<Option<Arc<Script>>>,
}

impl GenomeEdits {
    /// Validates `changes` against `table`. `resolve_species` maps a species name in a slot to its
    /// id, or to `None` to leave the slot empty.
    pub(super) fn parse(
        table: &[ParameterSpec],
        changes: &ParameterValues,
        resolve_species: impl Fn(&str) -> Result<Option<SpeciesId>>,
    ) -> Result<Self> {
        let parse_change = |(gene_index, value): (usize, &Value)| {
            let spec = &table[gene_index];
            let gene = match spec.kind {
                ParameterKind::Slot => parse_preference_slot(spec, value, &resolve_species)?,
                _ => spec.encode_gene(spec.parse_value(value)?),
            };
            Ok((gene_index, gene))
        };
        let mut gene_values = changes.clone();
        let script_text = gene_values.shift_remove("script");
        let gene_changes = resolve_parameter_indices(table, "gene", &gene_values)?
            .into_iter()
            .map(parse_change)
            .collect::<Result<_>>()?;
        let mut edits = Self { gene_changes, script: None };
        if let Some(script_text) = script_text {
            edits.set_script_and_chloroplasts(find_chloroplast_index(table), &script_text)?;
        }
        Ok(edits)
    }

    /// Sets the script from `text`. Its `'#chlr:` header, if any, also sets the chloroplast gene.
    fn set_script_and_chloroplasts(
        &mut self,
        chloroplast_index: usize,
        text: &Value,
    ) -> Result<()> {
        require!(
            text.is_string() || text.is_null(),
            "script must be text, not {}",
            truncate_for_message(text)
        );
        let (script, header) = Script::parse(text.as_str().unwrap_or_default())?;
        if let (Some(header), Some((_, gene))) =
            (header, self.gene_changes.iter().find(|&&(index, _)| index == chloroplast_index))
        {
            require!(
                *gene == header,
                "chloroplasts is {gene}, but the script's '#chlr: line says {header}; change or leave out one of them"
            );
        }
        self.gene_changes.extend(header.map(|count| (chloroplast_index, count)));
        self.script = Some(script);
        Ok(())
    }

    /// Writes the gene changes, but not the script, to `genome`.
    pub(super) fn apply_to_genes(&self, genome: &mut [i16]) {
        for &(gene_index, gene) in &self.gene_changes {
            genome[gene_index] = gene;
        }
    }

    /// Whether these edits, to a genome of `level`, give a value for an orgot's `gene`.
    pub(super) fn sets_animal_gene(&self, level: TrophicLevel, gene: AnimalGene) -> bool {
        level != TrophicLevel::Plant
            && self.gene_changes.iter().any(|&(gene_index, _)| gene_index == gene as usize)
    }

    /// Whether [`Self::apply_to_genes`] would change `genome`.
    pub(super) fn would_change_genes(&self, genome: &[i16]) -> bool {
        self.gene_changes.iter().any(|&(gene_index, gene)| genome[gene_index] != gene)
    }

    /// Whether these edits would replace `script` with a different one.
    pub(super) fn would_change_script(&self, script: Option<&Arc<Script>>) -> bool {
        let get_digest = |script: Option<&Arc<Script>>| script.map(|script| script.digest);
        self.script.as_ref().is_some_and(|new| get_digest(new.as_ref()) != get_digest(script))
    }

    /// Applies the gene and script changes to one individual. Returns whether its script changed.
    pub(super) fn apply_to_genome<G: Into<usize>, const N: usize>(
        &self,
        genome: &mut GeneArray<G, N>,
        library: &mut Arc<ScriptLibrary>,
    ) -> bool {
        self.apply_to_genes(genome.values_mut());
        let script =
            self.script.as_ref().map_or(genome.script(), |script| library.intern(script.as_ref()));
        std::mem::replace(genome.script_mut(), script) != script
    }
}

/// Encodes `"ignore"`, `{"prefer": name}` or `{"avoid": name}`.
fn parse_preference_slot(
    spec: &ParameterSpec,
    value: &Value,
    resolve_species: impl Fn(&str) -> Result<Option<SpeciesId>>,
) -> Result<i16> {
    if value.as_str().is_some_and(|text| is_same_name(text, "ignore")) {
        return Ok(0);
    }
    let single_entry =
        value.as_object().filter(|slot| slot.len() == 1).and_then(|slot| slot.iter().next());
    let (sign, name) = match single_entry {
        Some((key, Value::String(name))) if is_same_name(key, "prefer") => (1, name),
        Some((key, Value::String(name))) if is_same_name(key, "avoid") => (-1, name),
        _ => return Err(spec.create_value_error(value)),
    };
    let species = resolve_species(name).map_err(|error: Error| error.with_context(spec.name))?;
    Ok(species.map_or(0, |id| sign * id.0 as i16))
}

/// Decodes `genome` into values keyed by gene name.
pub(crate) fn genes_to_json(
    table: &[ParameterSpec],
    genome: &[i16],
    lineages: &Lineages,
) -> ParameterValues {
    let decode_gene = |spec: &ParameterSpec, gene: i16| match spec.kind {
        ParameterKind::Slot if gene != 0 => {
            let preference = if gene > 0 { "prefer" } else { "avoid" };
            json!({ preference: lineages[SpeciesId(gene.unsigned_abs())].name })
        }
        _ => spec.number_to_json(f64::from(gene) / spec.gene_scale()),
    };
    table
        .iter()
        .zip(genome)
        .map(|(spec, &gene)| (spec.name.into(), decode_gene(spec, gene)))
        .collect()
}

/// The index of the `chloroplasts` gene in `table`.
pub(super) fn find_chloroplast_index(table: &[ParameterSpec]) -> usize {
    table
        .iter()
        .position(|spec| spec.name == "chloroplasts")
        .expect("both gene tables have a chloroplasts gene")
}

/// Like [`genes_to_json`], with a `script` key if there is a script.
pub(crate) fn genome_to_json(
    table: &[ParameterSpec],
    genome: &[i16],
    script: Option<&Script>,
    lineages: &Lineages,
) -> ParameterValues {
    let mut values = genes_to_json(table, genome, lineages);
    let format_script =
        |script: &Script| prepend_header(script.text(), genome[find_chloroplast_index(table)]);
    values.extend(script.map(|script| ("script".into(), format_script(script).into())));
    values
}

/// Formats a value from [`genes_to_json`] for a sentence, such as "yes" or "avoid Fox".
pub(crate) fn format_gene_value(value: &Value) -> String {
    match value {
        Value::Number(number) => format_number(number.as_f64().unwrap_or_default()),
        Value::Bool(is_true) => if *is_true { "yes" } else { "no" }.into(),
        Value::Object(slot) => slot
            .iter()
            .map(|(preference, name)| format!("{preference} {}", name.as_str().unwrap_or_default()))
            .collect(),
        other => other.as_str().unwrap_or_default().replace('_', " "),
    }
}

/// The mean of each numeric gene and the mode of each other gene, or `None` if `genomes` is empty.
pub(super) fn compute_typical_genes<'a>(
    table: &[ParameterSpec],
    genomes: impl Iterator<Item = &'a [i16]>,
) -> Option<Vec<i16>> {
    let mut sums = vec![0i64; table.len()];
    let mut frequencies = vec![Vec::<(i16, u32)>::new(); table.len()];
    let mut genome_count = 0;
    for genome in genomes {
        genome_count += 1;
        for (gene_index, &gene) in genome.iter().enumerate() {
            if table[gene_index].kind.is_numeric() {
                sums[gene_index] += i64::from(gene);
            } else if let Some((_, frequency)) =
                frequencies[gene_index].iter_mut().find(|(value, _)| *value == gene)
            {
                *frequency += 1;
            } else {
                frequencies[gene_index].push((gene, 1));
            }
        }
    }
    let compute_typical = |gene_index: usize| match frequencies[gene_index]
        .iter()
        .max_by_key(|&&(value, frequency)| (frequency, value))
    {
        Some(&(mode, _)) => mode,
        None => (sums[gene_index] as f64 / f64::from(genome_count)).round() as i16,
    };
    (genome_count > 0).then(|| (0..table.len()).map(compute_typical).collect())
}
