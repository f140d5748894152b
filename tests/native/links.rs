//! Links reproduce a run, however they were passed on.

use crate::cli::run_cli_for_json;
use crate::fixtures::{apply_command, create_proptest_config, create_world, parse_command};
use orgot::{Command, FileType, Link, Result, SeekTarget, Timeline};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

/// Opens `link` and replays it to its last tick.
fn replay_link(link: &str) -> Result<Timeline> {
    let mut timeline = Link::parse(link)?.begin_replay()?;
    while timeline.advance_seek()?.is_some() {}
    Ok(timeline)
}

/// A link to a small world at tick 5, with one command.
fn create_sample_link() -> String {
    let mut world = create_world(json!({"width": 12, "height": 12})).unwrap();
    apply_command(&mut world, json!({"paint": {"brush": "raise", "path": [[1, 9], [7, 2]]}}));
    world.step(5).unwrap();
    Link::create_fragment(&world).unwrap()
}

#[test]
fn twenty_gene_edits_and_five_long_strokes_fit_2000_characters_and_give_the_same_hash() {
    let (mut world, mut rng_state) =
        (create_world(json!({"seed": 4_000_000_000u32})).unwrap(), 1u32);
    let mut random_below = |limit: u32| {
        rng_state = rng_state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (rng_state >> 8) % limit
    };
    let animals =
        world.summarise_species().into_iter().filter(|species| species.level.name() != "plant");
    let animals: Vec<_> = animals.map(|species| species.name).collect();
    let genes = [
        "roaming",
        "turning",
        "turn_angle",
        "size",
        "weapons",
        "stealth",
        "vision",
        "food_size",
        "females",
        "food_action",
    ];
    for index in 0..25 {
        let change = if index % 5 == 4 {
            let mut position = [60 + random_below(100), 60 + random_below(60)];
            let path: Vec<_> = (0..80)
                .map(|_| {
                    position = position.map(|coordinate| coordinate + random_below(5) - 2);
                    position
                })
                .collect();
            json!({"paint": {"brush": (["raise", "water", "barrier", "heat", "remove"][index / 5]), "path": path, "radius": random_below(4)}})
        } else {
            let (species, gene) =
                (&animals[index % animals.len()], genes[random_below(10) as usize]);
            json!({"edit_genome": {"target": {"species": species}, "changes": {gene: f64::from((random_below(100) + index as u32) % 100) / 100.0}}})
        };
        apply_command(&mut world, change);
        world.step(random_below(12)).unwrap();
    }
    let link =
        format!("https://example.org/biology/orgot/{}", Link::create_fragment(&world).unwrap());
    assert!(link.len() < 2000, "{}", link.len());
    assert!(replay_link(&link).unwrap().run().save().unwrap() == world.save().unwrap());
    let summary = run_cli_for_json(".".as_ref(), &format!("run --link {link} --json"), "");
    assert_eq!(summary["hash"], world.summary(0.0).hash);
}

#[test]
fn a_link_ends_at_the_current_tick_and_its_commands_can_be_undone() {
    let mut timeline = replay_link(&create_sample_link()).unwrap();
    timeline.command(parse_command(json!({"set": {"night": 0.9}}))).unwrap();
    timeline.seek_to(SeekTarget::Tick(3)).unwrap();
    let mut opened = replay_link(&Link::create_fragment(timeline.run()).unwrap()).unwrap();
    assert_eq!((opened.run().hash(), opened.describe_extent().end), (timeline.run().hash(), 3));
    assert!(opened.undo().unwrap() && !opened.undo().unwrap());
}

#[test]
fn a_link_that_an_email_wrapped_or_escaped_gives_the_same_run() {
    let link = create_sample_link();
    let (head, tail) = link.split_at(40);
    let hash_link = |link: &str| replay_link(link).unwrap().run().hash();
    for delivered in [
        format!("\u{feff} https://a.example/{head}\r\n{tail}).\r\n"),
        link.replace('#', "https://a.example/%23"),
        link.replace('=', "%3D"),
        format!("https://a.example/o'brien's%20class/{link}"),
        format!(
            "https://mail.example/?url=a.example%2F{}&data=1",
            link.replace('#', "%23").replace('=', "%3d")
        ),
    ] {
        assert_eq!(FileType::detect(&delivered), FileType::Link, "{delivered}");
        assert_eq!(hash_link(&delivered), hash_link(&link));
    }
}

#[test]
fn a_script_that_quotes_a_link_in_a_comment_is_not_a_link() {
    assert!(
        FileType::detect(&format!("cond start 1 .up store stop ' see {}", create_sample_link()))
            != FileType::Link
    );
}

#[test]
fn deep_time_in_a_link_replays_one_epoch_at_a_time_with_progress() {
    let mut world = create_world(json!({"width": 12, "height": 12})).unwrap();
    world.command(Command::DeepTime { epochs: 400 }).unwrap();
    world.step(4).unwrap();
    let mut opened: Timeline =
        Link::parse(&Link::create_fragment(&world).unwrap()).unwrap().begin_replay().unwrap();
    let progress: Vec<_> = std::iter::from_fn(|| opened.advance_seek().unwrap()).collect();
    assert_eq!((progress.len(), progress[403]), (404, 1.0));
    assert!(progress.is_sorted() && (0.4..0.6).contains(&progress[200]));
    assert!(opened.run().save().unwrap() == world.save().unwrap());
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn a_corrupted_link_is_rejected_or_gives_the_same_run(start: Index, removed_len in 0..4usize, inserted in "[-_0-9a-zA-Z.#é]{0,2}") {
        let (link, mut corrupted) = (create_sample_link(), create_sample_link());
        let start = start.index(link.len() - removed_len);
        corrupted.replace_range(start..start + removed_len, &inserted);
        match replay_link(&corrupted) {
            Ok(opened) => prop_assert_eq!(Link::create_fragment(opened.run()).unwrap(), link),
            Err(error) => prop_assert!(error.to_string().contains("link"), "{}", error),
        }
    }
}
