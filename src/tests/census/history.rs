//! The history has a bounded size and keeps its extremes.

use proptest::prelude::*;
use serde_json::json;

use crate::analysis::census::{Query, View};
use crate::analysis::chart::ChartBody;
use crate::analysis::query::CensusQuery;
use crate::base::time_series::{CountSummary, History};
use crate::render::chart::render_svg;
use crate::session::world::World;
use crate::tests::fixtures::{apply_command, create_meadow, create_proptest_config};

#[test]
fn history_and_charts_stay_bounded_for_a_million_ticks_and_keep_tick_0_and_the_peak() {
    let mut world = create_meadow(8, 0, json!({}));
    let initial_population = world.summarise_species()[0].population;
    let measure_svg = |world: &World, view: View| {
        render_svg(&Query::from(view).build_chart(world).unwrap()).unwrap().len()
    };
    let measure_sizes = |world: &World| {
        let tick_views = View::ALL.into_iter().filter(|&view| view != View::MicrobeHistory);
        (
            world.census().estimate_memory_bytes(),
            tick_views.map(|view| measure_svg(world, view)).sum::<usize>(),
        )
    };
    // The hares are added and removed within one bucket.
    apply_command(&mut world, json!({"set": {"mutation": 0}}));
    world.step(30_001).unwrap();
    for brush in [json!({"brush": "add", "of": {"species": "Hare"}}), json!({"brush": "remove"})] {
        let mut stroke = brush;
        stroke["path"] = json!([[0, 4], [7, 4]]);
        apply_command(&mut world, json!({"paint": stroke}));
    }
    let peak = world
        .census()
        .find_peak_population(world.planet().lineages().require_by_name("Hare").unwrap());
    world.step(1_000_000 / 16 - world.tick()).unwrap();
    let (early_bytes, early_svg_size) = measure_sizes(&world);
    // The microbes' chart counts epochs, and so fills later.
    world.step(1_000_000 / 4 - world.tick()).unwrap();
    let microbe_chart_size = measure_svg(&world, View::MicrobeHistory);
    world.step(1_000_000 - world.tick()).unwrap();
    let (late_bytes, late_svg_size) = measure_sizes(&world);
    assert!(measure_svg(&world, View::MicrobeHistory) <= microbe_chart_size * 11 / 10);
    // After 16 times the ticks, the bucket count differs only at the ends of a series.
    assert!(late_bytes <= early_bytes * 102 / 100, "{early_bytes} grew to {late_bytes}");
    assert!(late_svg_size <= early_svg_size * 11 / 10, "{early_svg_size} grew to {late_svg_size}");

    let ChartBody::Lines(chart) = Query::default().build_chart(&world).unwrap().body else {
        panic!()
    };
    let [grass, hare] = &chart.series[..] else { panic!() };
    assert_eq!((grass.points[0].tick, grass.points[0].value), (0, initial_population.into()));
    assert!(peak >= 6 && hare.points.iter().any(|point| point.high == f64::from(peak)));
    let last_value = grass.points.last().unwrap().value;
    assert!(last_value > 0.0 && last_value == f64::from(world.planet().count_populations()[0]));
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn every_bucket_holds_its_first_min_and_max_count(runs in prop::collection::vec((0..3u32, 1..40usize), 1..12)) {
        let counts: Vec<u32> = runs.into_iter().flat_map(|(count, ticks)| vec![count; ticks]).collect();
        let mut history = History::<CountSummary, 8, 1>::default();
        for (tick, &count) in (0..).zip(&counts) {
            history.advance_to(tick, 1);
            history.record_counts([count].into_iter());
        }
        prop_assert!(history.count_buckets() <= 8);
        for (bucket_index, counts) in counts.chunks(history.ticks_per_bucket() as usize).enumerate() {
            let expected = CountSummary { first: counts[0], min: *counts.iter().min().unwrap(), max: *counts.iter().max().unwrap() };
            prop_assert_eq!(history.series[0].get(bucket_index), expected);
        }
    }
}
