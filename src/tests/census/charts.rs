//! Tables and charts of worlds that are empty or have unusual names.

use serde_json::json;

use crate::analysis::census::{Query, View};
use crate::analysis::chart::{ChartBody, Figure};
use crate::analysis::query::CensusQuery;
use crate::render::chart::render_svg;
use crate::session::world::World;
use crate::tests::fixtures::{
    apply_command, create_meadow, create_small_world, create_world, export_all_tables, parse_query,
};

/// Renders every view of `group` as SVG, with `log` and `recent` both off and both on.
fn render_all_views(world: &World, group: Option<&str>) -> Vec<String> {
    let queries = View::ALL.into_iter().filter(|&view| group.is_none() || view != View::Biomes);
    let queries = queries.flat_map(|view| {
        [false, true]
            .map(|log| parse_query(json!({"view": view, "of": group, "log": log, "recent": log})))
    });
    let render_query = |query: Query| {
        let figure = query.build_chart(world).unwrap();
        // The worker sends each figure to the page as postcard.
        let decoded: Figure = postcard::from_bytes(&postcard::to_vec(&figure).unwrap()).unwrap();
        assert_eq!(
            decoded.sample_readouts(5, (600.0, 400.0)),
            figure.sample_readouts(5, (600.0, 400.0))
        );
        decoded.find_readout((300.0, 200.0), (600.0, 400.0));
        render_svg(&decoded).unwrap()
    };
    queries.map(render_query).collect()
}

#[test]
fn the_food_web_requests_enough_width_for_its_labels() {
    let mut world = create_meadow(40, 20, json!({"leaves": 1}));
    for index in 0..5 {
        let name = format!("Long-eared meadow hare {index}");
        let species = json!({"name": name, "level": "primary", "genome": {"leaves": 1}});
        apply_command(&mut world, json!({"new_species": {"species": species}}));
    }
    world.step(200).unwrap();
    let metadata = Query::from(View::FoodWeb).build_chart(&world).unwrap().build_metadata();
    // Seven portraits, of which six share a tier; such a name takes about 145 pixels.
    assert_eq!(metadata.hotspots.len(), 7);
    assert!(metadata.least_size.0 > 6.0 * 145.0);
}

#[test]
fn names_are_escaped_in_every_csv_and_svg() {
    let mut world = create_small_world(1);
    for name in ["=1+1", "<img src=x onerror=a()>", "a,\"b\""] {
        apply_command(&mut world, json!({"release_microbe": {"name": name, "cell": {"pili": 1}}}));
        let species = json!({"name": name, "level": "primary", "genome": {"leaves": 1}});
        apply_command(&mut world, json!({"new_species": {"species": species}}));
    }
    world.step(400).unwrap();
    for table in export_all_tables(&world) {
        for record in csv::Reader::from_reader(table.as_bytes()).records() {
            assert!(
                record
                    .unwrap()
                    .iter()
                    .all(|cell| !cell.starts_with(['=', '+', '-', '@'])
                        || cell.parse::<f64>().is_ok())
            );
        }
    }
    let populations = world.table(&Query::default()).unwrap().csv();
    assert!(
        populations.contains("0,'=1+1,primary,20")
            && populations.contains("0,\"a,\"\"b\"\"\",primary")
    );
    let svgs = render_all_views(&world, Some("<img src=x onerror=a()>"));
    assert!(svgs.iter().all(|svg| !svg.contains("<img")));
    assert!(svgs.iter().filter(|svg| svg.contains("&lt;img")).count() >= 28);
}

#[test]
fn every_view_of_an_empty_a_new_or_a_dead_world_is_finite() {
    let mut dead = create_meadow(16, 5, json!({}));
    dead.step(100).unwrap();
    apply_command(&mut dead, json!({"paint": {"brush": "remove", "path": [[8, 8]], "radius": 20}}));
    dead.step(3000).unwrap();
    let empty = create_world(json!({"width": 8, "height": 8, "catalogue": []})).unwrap();
    for (world, group) in [
        (&empty, None),
        (&create_small_world(1), None),
        (&create_small_world(1), Some("plant")),
        (&dead, None),
        (&dead, Some("Hare")),
    ] {
        for text in export_all_tables(world).into_iter().chain(render_all_views(world, group)) {
            let mut tokens = text.split(|c: char| !c.is_alphabetic());
            assert!(!tokens.any(|token| token == "NaN" || token == "inf"), "{text}");
        }
    }
    assert!(Query::default().build_chart(&empty).unwrap().caption.contains("None has lived"));
}

#[test]
fn disasters_and_edits_are_marked_on_the_time_axis_and_skipped_commands_are_not() {
    let commands = json!([
        {"tick": 30, "do": {"disaster": {"kind": "drought", "at": [8, 8], "radius": 4}}},
        {"tick": 40, "do": {"edit_orgot": {"orgot": 999999, "food": 5}}},
    ]);
    let mut world = create_world(json!({"width": 24, "height": 24, "commands": commands})).unwrap();
    world.step(80).unwrap();
    apply_command(&mut world, json!({"set": {"night": 0.5}}));
    let figure = Query::default().build_chart(&world).unwrap();
    let ChartBody::Lines(chart) = &figure.body else { panic!() };
    assert_eq!(
        chart.events.iter().map(|event| (event.tick, &*event.label)).collect::<Vec<_>>(),
        [(30, "drought"), (80, "change of law")]
    );
    assert!(render_svg(&figure).unwrap().contains("drought"));
}

#[test]
fn every_chart_has_readouts_for_the_keyboard() {
    let mut world = create_small_world(1);
    world.step(600).unwrap();
    for view in View::ALL.into_iter().filter(|view| !view.name().contains("feed")) {
        let figure = Query::from(view).build_chart(&world).unwrap();
        assert!(!figure.sample_readouts(40, (800.0, 400.0)).is_empty(), "{}", view.name());
    }
}
