//! The population views against the reference run.

use serde_json::json;

use super::reference_run::{
    REFERENCE_RUN, TICK_COUNT, assert_near, get_expected_population, get_str, get_u32,
    query_run_chart, query_run_rows,
};
use crate::analysis::chart::ChartBody;
use crate::tests::fixtures::find_most_populous_species;

#[test]
fn populations_by_species_level_and_biome_match_the_reference() {
    for (view, bucket_ticks, sample_ticks) in
        [("populations", 4, 1), ("levels", 4, 1), ("biomes", 16, 16)]
    {
        let rows = query_run_rows(json!({"view": view}));
        assert_eq!(
            (get_u32(&rows[0], "tick"), get_u32(&rows[rows.len() - 1], "tick")),
            (0, TICK_COUNT)
        );
        for row in &rows {
            let key = match view {
                "populations" => get_str(row, "species").into(),
                "levels" => get_str(row, "level").into(),
                _ => format!("{} {}", get_str(row, "biome"), get_str(row, "level")),
            };
            let tick = get_u32(row, "tick");
            let iter_bucket = || {
                (tick..(tick + bucket_ticks).min(TICK_COUNT + 1))
                    .step_by(sample_ticks)
                    .map(|tick| get_expected_population(tick, &key))
            };
            let expected = [
                get_expected_population(tick, &key),
                iter_bucket().min().unwrap(),
                iter_bucket().max().unwrap(),
            ];
            assert_eq!(
                ["population", "min", "max"].map(|column| get_u32(row, column)),
                expected,
                "{row}"
            );
        }
    }
}

#[test]
fn each_plotted_point_has_the_first_min_and_max_of_its_bucket() {
    let ChartBody::Lines(chart) = query_run_chart(json!({"view": "populations"})) else { panic!() };
    assert_eq!(chart.series.len(), REFERENCE_RUN.world.summarise_species().len());
    for line in &chart.series {
        for [point, next] in line.points.array_windows() {
            let iter_bucket = || {
                (point.tick..next.tick + u32::from(next.tick == TICK_COUNT))
                    .map(|tick| f64::from(get_expected_population(tick, &line.name)))
            };
            let expected = [
                get_expected_population(point.tick, &line.name).into(),
                iter_bucket().fold(1e9, f64::min),
                iter_bucket().fold(0.0, f64::max),
            ];
            assert_eq!(
                [point.value, point.low, point.high],
                expected,
                "{} at {}",
                line.name,
                point.tick
            );
        }
    }
}

#[test]
fn the_phase_plot_and_diversity_match_the_reference() {
    let prey = find_most_populous_species(&REFERENCE_RUN.world, "primary");
    let ChartBody::Phase(phase_plot) = query_run_chart(json!({"view": "phase", "of": prey})) else {
        panic!()
    };
    for (row, point) in
        query_run_rows(json!({"view": "phase", "of": prey})).iter().zip(&phase_plot.points)
    {
        let tick = get_u32(row, "tick");
        let expected =
            [get_expected_population(tick, &prey), get_expected_population(tick, "secondary")];
        assert_eq!(
            ([get_u32(row, "prey_population"), get_u32(row, "predator_population")], *point),
            (expected, (tick, expected))
        );
    }
    let all_species = REFERENCE_RUN.world.summarise_species();
    for row in query_run_rows(json!({"view": "diversity"})) {
        let members = all_species
            .iter()
            .filter(|species| (species.level.name() == "plant") == (row["group"] == "plant"));
        let counts: Vec<f64> = members
            .map(|species| get_expected_population(get_u32(&row, "tick"), &species.name).into())
            .filter(|&count| count > 0.0)
            .collect();
        let total: f64 = counts.iter().sum();
        let shannon: f64 =
            counts.iter().map(|count| -count / total * libm::log(count / total)).sum();
        assert_eq!(get_u32(&row, "richness") as usize, counts.len());
        assert_near(&row, "shannon", shannon);
        assert_near(&row, "effective_species", libm::exp(shannon));
    }
}

#[test]
fn the_tree_and_the_feed_match_the_reference() {
    let feed = query_run_rows(json!({"view": "feed"}));
    let mut extinct_count = 0;
    for row in query_run_rows(json!({"view": "tree"})) {
        let iter_populations =
            || (0..=TICK_COUNT).map(|tick| get_expected_population(tick, get_str(&row, "species")));
        assert_eq!(
            [get_u32(&row, "peak"), get_u32(&row, "population")],
            [
                iter_populations().max().unwrap(),
                get_expected_population(TICK_COUNT, get_str(&row, "species"))
            ]
        );
        if row["level"] != "plant" {
            let extinction_tick = iter_populations().position(|population| population == 0);
            let feed_entry = feed
                .iter()
                .find(|entry| entry["kind"] == "extinction" && entry["species"] == row["species"]);
            assert_eq!(
                (&row["extinction"], json!(feed_entry.map(|entry| &entry["tick"]))),
                (&json!(extinction_tick), json!(extinction_tick))
            );
            extinct_count += usize::from(extinction_tick.is_some());
        }
    }
    assert!(extinct_count > 0);
}
