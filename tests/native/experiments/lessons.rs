//! Lesson files, their links and their tests.

use crate::cli::run_cli_for_json;
use crate::fixtures::{assert_error_contains, build_experiment_with, create_protocol};
use orgot::{BUILT_IN_LESSONS, Lesson, LessonTest};
use serde_json::{Value, json};

#[test]
fn the_built_in_lessons_are_valid_and_one_can_be_tested_from_a_file() {
    for (name, text) in BUILT_IN_LESSONS {
        let lesson = Lesson::from_json(text).unwrap();
        lesson.validate_in_worlds().unwrap();
        assert_eq!(lesson.experiment.name, name);
    }
    assert_eq!(run_cli_for_json(".".as_ref(), "lesson --json", "").as_array().unwrap().len(), 12);
    let edited_text = format!(
        "\u{feff}{}",
        BUILT_IN_LESSONS[0].1.replace('\n', "\r\n").replace("\"title\"", "\"Title\"")
    );
    let report =
        run_cli_for_json(".".as_ref(), "lesson - --first-seed 7 --trials 2 --json", &edited_text);
    assert_eq!([&report["shown"], &report["shown_in_control"], &report["trials"]], [2, 0, 2]);
}

#[test]
fn a_result_due_to_chance_passes_in_about_half_of_the_controls() {
    let mut json = build_experiment_with(
        "vary",
        json!([{"name": "placebo", "options": [{"label": "sugar"}]}]),
    );
    json["ticks"] = json!(50);
    json["measures"] = json!([{"name": "plants", "of": "plant"}]);
    let protocol = create_protocol(json).unwrap();
    let test = json!({"treatment": "sugar", "checks": [{"measure": "plants", "minus": {"treatment": "unchanged"}, "at_least": 1}]});
    let test: LessonTest = serde_json::from_value(test).unwrap();
    let passing_seeds = (0..30).filter(|&seed| {
        test.is_passed_by(&test.run_trial(&protocol, seed).unwrap().values_in_control)
    });
    assert!((6..24).contains(&passing_seeds.count()));
}

#[test]
fn an_invalid_lesson_is_rejected_with_its_cause() {
    let validate_with = |pointer: &str, value: Value| {
        let mut json: Value = serde_json::from_str(BUILT_IN_LESSONS[0].1).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        Lesson::from_json(&json.to_string()).and_then(|lesson| lesson.validate_in_worlds())
    };
    assert_error_contains(validate_with("/lesson", json!(2)), &["format 2", "newer"]);
    assert_error_contains(validate_with("/prediction/answer", json!(0)), &["prediction.answer"]);
    assert_error_contains(validate_with("/steps/0/world", json!("Mars")), &["steps[0]", "Mars"]);
    assert_error_contains(
        validate_with("/test/checks/0/measure", json!("joy")),
        &["checks[0]", "joy"],
    );
    assert_error_contains(validate_with("/chart", json!({"of": "Dodo"})), &["chart", "Dodo"]);
    let validate_with_map = |map: Value| {
        validate_with("/steps/0", json!({"text": "", "world": "few founders", "map": map}))
    };
    validate_with_map(json!({"layer": "gene", "gene": "marker", "zoom": 20})).unwrap();
    assert_error_contains(
        validate_with_map(json!({"zoom": 0})),
        &["steps[0]", "map", "zoom must be from 1 to 120"],
    );
    assert_error_contains(
        validate_with_map(json!({"layer": "gene"})),
        &["steps[0]", "map", "together"],
    );
    assert_error_contains(
        validate_with_map(json!({"layer": "gene", "gene": "wit"})),
        &["steps[0]", "map", "wit"],
    );
    assert_error_contains(validate_with_map(json!({"layer": "soil"})), &["soil"]);
}

#[test]
fn a_stored_lesson_link_opens_and_a_truncated_one_is_rejected() {
    let link = include_str!("../../saves/lesson-link-format-1.txt");
    assert_error_contains(Lesson::resolve_json(&link[..200]), &["cut short"]);
    let lesson = Lesson::from_json(&Lesson::resolve_json(link).unwrap()).unwrap();
    assert!(lesson.validate_in_worlds().is_ok() && lesson.steps.len() > 1);
}
