//! The work that a long log of commands causes. `tests/js/memory.test.js` checks its memory.

use serde_json::json;

use crate::session::timeline::Timeline;
use crate::session::timeline::seek::SeekTarget;
use crate::tests::fixtures::{create_world, parse_command};

fn create_timeline(command_count: u32) -> Timeline {
    let mut timeline = Timeline::new(create_world(json!({"width": 8, "height": 8})).unwrap());
    for index in 0..command_count {
        timeline
            .command(parse_command(json!({"set": {"night": 0.1 + 0.1 * f64::from(index % 7)}})))
            .unwrap();
    }
    timeline
}

/// Undoes one command, and returns how many commands that replayed.
fn count_replayed_commands(timeline: &mut Timeline) -> usize {
    assert!(timeline.begin_seek(SeekTarget::Undo).unwrap());
    std::iter::from_fn(|| timeline.advance_seek().unwrap()).count()
}

#[test]
fn the_checkpoint_count_does_not_grow_with_the_command_count() {
    let mut timeline = create_timeline(5000);
    assert_eq!(timeline.checkpoint_ticks().len(), 64);
    assert_eq!(count_replayed_commands(&mut timeline), 0);
}

#[test]
fn undoing_every_command_replays_a_bounded_number_for_each() {
    let mut timeline = create_timeline(3000);
    let replayed_count: usize = (0..3000).map(|_| count_replayed_commands(&mut timeline)).sum();
    assert!(replayed_count < 3000 * 20, "{replayed_count}");
    assert_eq!(timeline.run().hash(), create_timeline(0).run().hash());
}
