//! Links with hand-built payloads, and links applied to a save.

use serde_json::{Value, json};

use super::fixtures::{apply_command, assert_error_contains, build_night_command, create_world};
use crate::base::error::Result;
use crate::render::status::roster::build_world_roster;
use crate::session::link::Link;
use crate::session::link::encoding::encode_link_payload;
use crate::session::origin::PLANET_MODEL;
use crate::session::timeline::Timeline;
use crate::session::timeline::seek::SeekTarget;
use crate::session::world::World;

/// Opens `link` and replays it to its last tick.
pub(super) fn replay_link(link: &str) -> Result<Timeline> {
    let mut timeline = Link::parse(link)?.begin_replay()?;
    while timeline.advance_seek()?.is_some() {}
    Ok(timeline)
}

/// A link to a small world at tick 5, with one command.
pub(super) fn create_sample_link() -> String {
    let mut world = create_world(json!({"width": 12, "height": 12})).unwrap();
    apply_command(&mut world, json!({"paint": {"brush": "raise", "path": [[1, 9], [7, 2]]}}));
    world.step(5).unwrap();
    Link::create_fragment(&world).unwrap()
}

/// Builds a link with a valid checksum for any `run`.
fn encode_link(model: u16, run: Value) -> String {
    format!("#world=1.{model}.{}", encode_link_payload(&run.to_string(), model.into()))
}

#[test]
fn a_save_and_a_later_link_restore_the_current_state() {
    let mut timeline = replay_link(&create_sample_link()).unwrap();
    timeline.step(20).unwrap();
    let save = timeline.save().unwrap();

    let actions: [&dyn Fn(&mut Timeline); 4] = [
        &|timeline| timeline.step(9).unwrap(),
        &|timeline| timeline.command(build_night_command(0.9)).unwrap(),
        &|timeline| _ = timeline.seek_to(SeekTarget::Tick(8)).unwrap(),
        &|timeline| timeline.command(build_night_command(0.9)).unwrap(),
    ];
    for action in actions {
        action(&mut timeline);
        let mut restored: Timeline = Timeline::load(&save).unwrap();
        Link::parse(&Link::create_fragment(timeline.run()).unwrap())
            .unwrap()
            .begin_seek_in(&mut restored)
            .unwrap();
        while restored.advance_seek().unwrap().is_some() {}
        assert_eq!(restored.run().hash(), timeline.run().hash());
        assert_eq!(
            restored.describe_extent().others.len(),
            timeline.describe_extent().others.len()
        );
    }
}

#[test]
fn a_link_of_an_older_model_opens_with_a_warning_and_skips_inapplicable_commands() {
    let commands = json!([
        {"tick": 2, "do": {"edit_orgot": {"orgot": 99999, "food": 5}}},
        {"tick": 3, "do": {"set": {"night": 0.9}}},
    ]);
    let link = encode_link(
        1,
        json!({"scenario": {"width": 12, "height": 12}, "tick": 9, "commands": commands}),
    );
    assert!(
        Link::parse(&link).unwrap().get_model_warning().unwrap().contains("the run may differ")
    );
    assert_eq!(Link::parse(&create_sample_link()).unwrap().get_model_warning(), None);
    let opened = replay_link(&link).unwrap();
    assert_eq!(
        (opened.run().tick(), &build_world_roster(opened.run()).settings["night"]),
        (9, &json!(0.9))
    );
    assert_eq!(opened.run().skipped_commands(), ["tick 2: no living orgot has the id 99999"]);
    assert_error_contains(
        Link::create_fragment(
            &World::load(include_bytes!("../../tests/saves/format-1.orgot")).unwrap(),
        ),
        &["another release", "file"],
    );
}

#[test]
fn invalid_links_are_rejected() {
    let link = create_sample_link();
    let model_field = format!(".{PLANET_MODEL}.");
    let altered_suffix = if link.ends_with("AAA") { "BBB" } else { "AAA" };
    assert_error_contains(replay_link(&link[..link.len() - 1]), &["cut short"]);
    assert_error_contains(replay_link(&link[..9]), &["cut short"]);
    assert_error_contains(
        replay_link(&format!("{}{altered_suffix}", &link[..link.len() - 3])),
        &["altered"],
    );
    assert_error_contains(replay_link(&link.replacen(&model_field, ".1.", 1)), &["altered"]);
    assert_error_contains(replay_link(&link.replacen("=1.", "=2.", 1)), &["format 2", "newer"]);
    assert_error_contains(
        replay_link(&link.replacen(&model_field, ".900.", 1)),
        &["model 900", "newer"],
    );
    let dish_link = encode_link(2, json!({})).replacen("world", "dish", 1);
    assert_error_contains(replay_link(&dish_link), &["link to a dish"]);
    assert_error_contains(replay_link("https://example.org/#about"), &["not a link to a world"]);
    assert_error_contains(
        replay_link(&encode_link(2, json!(" ".repeat(1 << 20)))),
        &["limit of 1 MiB"],
    );
    let encode_run = |scenario, tick: u32, commands| {
        encode_link(2, json!({"scenario": scenario, "tick": tick, "commands": commands}))
    };
    assert_error_contains(
        replay_link(&encode_run(json!({"width": 10000, "height": 10000}), 0, json!([]))),
        &["limit of 2048×2048"],
    );
    assert_error_contains(
        replay_link(&encode_run(json!({"width": 8}), u32::MAX, json!([]))),
        &["limit of 2000000000"],
    );
    assert_error_contains(
        replay_link(&encode_run(json!({"width": 8}), 1, json!([{"tick": 2, "do": {"set": {}}}]))),
        &["out of order"],
    );
}

#[test]
fn a_link_with_an_invalid_tick_is_rejected_before_its_world_is_founded() {
    // Founding would report the size instead.
    let scenario = json!({"width": 10000, "height": 10000});
    let run = json!({"scenario": scenario, "tick": 2_000_000_001, "commands": []});
    assert_error_contains(replay_link(&encode_link(2, run)), &["limit of 2000000000"]);
}
