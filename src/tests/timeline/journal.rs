//! A save and a later journal together restore a timeline with all of its futures.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::render::status::roster::build_world_roster;
use crate::session::timeline::Timeline;
use crate::session::timeline::seek::SeekTarget;
use crate::session::world::World;
use crate::tests::fixtures::{assert_error_contains, create_proptest_config, create_world};
use crate::tests::random_commands::build_random_command;

fn restore_timeline(save: Option<&[u8]>, journal: Option<&[u8]>, tick: u32) -> Result<Timeline> {
    let mut timeline = Timeline::begin_restore(save, journal, tick)?;
    while timeline.advance_seek()?.is_some() {}
    Ok(timeline)
}

/// The present state, and each other future with the hash of its state.
fn describe_timeline(timeline: &Timeline) -> Value {
    // A save turns undone commands into a future, as a journal does.
    let load = || -> Timeline { Timeline::load(&timeline.save().unwrap()).unwrap() };
    let times = load().describe_extent();
    let hash_future = |number| {
        let mut copy = load();
        copy.seek_to(SeekTarget::Future(number)).unwrap();
        copy.run().hash()
    };
    let hashes: Vec<_> = times.others.iter().map(|other| hash_future(other.future)).collect();
    json!([timeline.run().hash(), timeline.run().scenario(), times, hashes])
}

#[test]
fn a_stored_journal_of_format_1_restores_both_futures() {
    let journal = include_bytes!("../../../tests/saves/journal-format-1.json");
    let timeline = restore_timeline(None, Some(journal), 50).unwrap();
    let others = json!([{"future": 1, "from": 10, "end": 40, "change": "change of law"}]);
    assert_eq!(
        json!(timeline.describe_extent()),
        json!({"earliest": 0, "end": 50, "future": 2, "others": others})
    );
    assert_eq!(
        (timeline.run().tick(), &build_world_roster(timeline.run()).settings["night"]),
        (50, &json!(0.8))
    );
}

#[test]
fn an_invalid_journal_is_rejected_with_the_cause() {
    let journal = include_str!("../../../tests/saves/journal-format-1.json");
    let restore = |text: &str| restore_timeline(None, Some(text.as_bytes()), 0);
    assert_error_contains(restore(&journal[..journal.len() / 2]), &["journal is damaged"]);
    assert_error_contains(
        restore(&journal.replace(r#""journal":1"#, r#""journal":2"#)),
        &["newer Orgot"],
    );
    assert_error_contains(restore_timeline(None, None, 0), &["no save and no journal"]);
    let older = World::load(include_bytes!("../../../tests/saves/format-1.orgot")).unwrap();
    assert!(Timeline::new(older).write_journal().is_none());
}

proptest! {
    #![proptest_config(create_proptest_config(10))]

    #[test]
    fn a_journal_restores_every_future_from_any_earlier_save_or_none(
        actions in prop::collection::vec((0..9u8, any::<u16>(), any::<[u16; 8]>()), 4..16),
    ) {
        let scenario = json!({"width": 12, "height": 12, "settings": {"founders": 2}});
        let mut timeline = Timeline::new(create_world(scenario).unwrap());
        let (mut save, mut journal) = (None, timeline.write_journal());
        for (kind, number, entropy) in actions {
            let (number, times) = (u32::from(number), timeline.describe_extent());
            let had_redo = timeline.peek_redo().is_some();
            match kind {
                0..=2 => timeline.step(number % 150).unwrap(),
                3 | 4 => _ = timeline.command(build_random_command(timeline.run(), entropy)),
                5 => _ = timeline.seek_to(SeekTarget::Tick(number % (times.end + 1))).unwrap(),
                6 => _ = timeline.undo().unwrap(),
                7 => _ = times.others.first().map(|other| timeline.seek_to(SeekTarget::Future(other.future)).unwrap()),
                _ => (save, journal) = (Some(timeline.save().unwrap()), None),
            }
            // Stepping needs no new journal, unless it discards undone commands.
            if (3..=7).contains(&kind) || had_redo != timeline.peek_redo().is_some() {
                journal = timeline.write_journal();
            }
            let restored = restore_timeline(save.as_deref(), journal.as_deref(), timeline.run().tick());
            prop_assert_eq!(describe_timeline(&restored.unwrap()), describe_timeline(&timeline));
        }
    }
}
