//! The gene views against the reference run.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::reference_run::{
    REFERENCE_RUN, TICK_COUNT, assert_near, get_expected_population, get_str, get_u32,
    query_run_rows,
};
use crate::planet::genes;

/// Returns the JSON value of a row's gene in each member of its species at its tick.
fn collect_gene_values(row: &Value) -> Vec<Value> {
    let lineages = REFERENCE_RUN.world.planet().lineages();
    let table =
        lineages[lineages.require_by_name(get_str(row, "species")).unwrap()].level.gene_table();
    let index = table.iter().position(|spec| spec.name == row["gene"]).unwrap();
    let members = REFERENCE_RUN.counts.individuals_by_tick[&get_u32(row, "tick")]
        .iter()
        .filter(|individual| individual.species == row["species"]);
    members
        .map(|individual| {
            genes::genes_to_json(&table[index..=index], &individual.genes[index..=index], lineages)
                [table[index].name]
                .clone()
        })
        .collect()
}

fn matches_option(value: &Value, option: &str) -> bool {
    match value {
        Value::Bool(is_set) => *is_set == (option == "yes"),
        Value::Object(slot) => slot.contains_key(option),
        _ => value == option,
    }
}

#[test]
fn gene_spread_and_gene_history_match_the_reference() {
    let mut binned_counts = BTreeMap::new();
    for row in query_run_rows(json!({"view": "gene_spread"})) {
        let is_in_bin = |value: &&Value| match row["option"].as_str() {
            Some(option) => matches_option(value, option),
            None => (row["from"].as_f64()..row["under"].as_f64()).contains(&value.as_f64()),
        };
        assert_eq!(
            get_u32(&row, "count") as usize,
            collect_gene_values(&row).iter().filter(is_in_bin).count(),
            "{row}"
        );
        *binned_counts
            .entry((get_str(&row, "species").to_owned(), row["gene"].to_string()))
            .or_insert(0) += get_u32(&row, "count");
    }
    assert!(
        binned_counts
            .iter()
            .all(|((species, _), &count)| count == get_expected_population(TICK_COUNT, species))
    );

    let rows = query_run_rows(json!({"view": "gene_history"}));
    for row in rows.iter().filter(|row| [0, 1280, TICK_COUNT].contains(&get_u32(row, "tick"))) {
        let values = collect_gene_values(row);
        let compute_mean = |to_number: &dyn Fn(&Value) -> f64| {
            values.iter().map(to_number).sum::<f64>() / values.len() as f64
        };
        assert_eq!(get_u32(row, "population") as usize, values.len());
        if let Some(option) = row["option"].as_str() {
            assert_near(row, "mean", compute_mean(&|value| matches_option(value, option).into()));
            continue;
        }
        let (mean, numbers) =
            (compute_mean(&|value| value.as_f64().unwrap()), values.iter().flat_map(Value::as_f64));
        assert_near(row, "mean", mean);
        assert_near(
            row,
            "sd",
            compute_mean(&|value| libm::pow(value.as_f64().unwrap() - mean, 2.0)).sqrt(),
        );
        assert_near(row, "min", numbers.clone().fold(f64::MAX, f64::min));
        assert_near(row, "max", numbers.fold(f64::MIN, f64::max));
    }
}

#[test]
fn alleles_and_genotypes_match_the_reference() {
    let count_copies = |row: &Value, allele: &str| {
        collect_gene_values(row)
            .iter()
            .map(|pair| pair.as_str().unwrap().split('/').filter(|&copy| copy == allele).count())
            .sum::<usize>()
    };
    let compute_frequency = |row: &Value, allele: &str| {
        count_copies(row, allele) as f64 / (2 * collect_gene_values(row).len()) as f64
    };
    for row in query_run_rows(json!({"view": "alleles"})) {
        assert_eq!(get_u32(&row, "count") as usize, count_copies(&row, get_str(&row, "allele")));
        assert_near(&row, "frequency", compute_frequency(&row, get_str(&row, "allele")));
    }
    for row in query_run_rows(json!({"view": "genotypes"})) {
        let (genotypes, (first_allele, second_allele)) =
            (collect_gene_values(&row), get_str(&row, "genotype").split_once('/').unwrap());
        let count = genotypes.iter().filter(|&pair| *pair == row["genotype"]).count();
        assert_eq!(get_u32(&row, "count") as usize, count);
        assert_near(&row, "frequency", count as f64 / genotypes.len() as f64);
        assert_near(
            &row,
            "expected",
            compute_frequency(&row, first_allele)
                * compute_frequency(&row, second_allele)
                * if first_allele == second_allele { 1.0 } else { 2.0 },
        );
    }
}
