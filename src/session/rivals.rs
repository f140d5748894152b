//! Prepares the genomes that found a dish as rival strains.

use crate::base::error::Result;
use crate::base::names::is_same_name;
use crate::base::numbered_names::append_number_to_name;
use crate::dish::genes::CellGenes;

/// The genes of the built-in starter called `name`.
pub fn find_starter_genes(name: &str) -> Result<CellGenes> {
    let genes = CellGenes(name.into());
    genes.to_named_genome()?;
    Ok(genes)
}

/// Appends a number to each strain name that repeats an earlier one. Duplicates are common, because
/// every genome that evolves from random founders is named Wild.
pub fn number_duplicate_strain_names(rivals: &mut [CellGenes]) -> Result<()> {
    let mut used_names: Vec<String> = Vec::new();
    for genes in rivals {
        let (name, genome) = genes.to_named_genome()?;
        let numbered_names = (2..).map(|number| append_number_to_name(&name, number));
        let unique_name = std::iter::once(name.clone())
            .chain(numbered_names)
            .find(|candidate| used_names.iter().all(|used| !is_same_name(candidate, used)))
            .expect("the candidates are unbounded");
        if unique_name != name {
            *genes = CellGenes::from_genome(&unique_name, &genome);
        }
        used_names.push(unique_name);
    }
    Ok(())
}
