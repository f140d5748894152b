//! Limits on the futures that a timeline keeps.

use crate::fixtures::{build_night_command, create_world};
use orgot::{SeekTarget, Timeline};
use serde_json::json;

#[test]
fn exceeding_the_limit_on_futures_is_an_error_and_drops_none() {
    let mut timeline = Timeline::new(create_world(json!({"width": 8, "height": 8})).unwrap());
    let fork = |timeline: &mut Timeline, tick: u32| {
        timeline.step(2).unwrap();
        timeline.seek_to(SeekTarget::Tick(tick)).unwrap();
        timeline.command(build_night_command(0.01 * f64::from(tick)))
    };
    (0..20).for_each(|tick| fork(&mut timeline, tick).unwrap());
    assert!(fork(&mut timeline, 20).unwrap_err().to_string().contains("limit of 20 other futures"));
    assert_eq!(timeline.describe_extent().others.len(), 20);
}

#[test]
fn repeated_commands_and_undos_do_not_accumulate_futures() {
    let mut timeline = Timeline::new(create_world(json!({"width": 8, "height": 8})).unwrap());
    for index in 0..30 {
        timeline.command(build_night_command(0.01 * f64::from(index))).unwrap();
        timeline.step(120).unwrap();
        assert!(timeline.undo().unwrap());
    }
    timeline.step(1).unwrap();
    assert_eq!(
        (timeline.run().scenario().commands.len(), timeline.describe_extent().others.len()),
        (0, 1)
    );
}
