//! The estimates, comparisons and charts that pooled results give.

use super::{EXPECTED_CSV, pool_files};
use crate::fixtures::CorruptionTest;
use orgot::render_svg;

#[test]
fn findings_hold_every_replicate_and_the_paired_difference() {
    let header = EXPECTED_CSV.lines().next().unwrap();
    let rows = [(0, 1, "10"), (0, 2, "20"), (0, 3, "30"), (1, 1, "11"), (1, 2, "23"), (1, 3, "")];
    let rows = rows
        .map(|(arm, seed, value)| format!("e,p1,{arm},t{arm},,,,,{seed},m,{value},\n"))
        .concat();
    let results = pool_files(&[&format!("{header}\n{rows}")]).unwrap();
    let arms = results.compute_findings().remove(0).arms;
    assert_eq!(arms[0].estimate.unwrap().format_with_interval(), "20 (−4.84 to 44.8)");
    assert_eq!(
        (arms[1].difference.unwrap().format_with_interval(), &arms[1].replicates[2]),
        ("2 (−10.7 to 14.7)".into(), &(3, None))
    );
    assert!(render_svg(&results.build_measure_figure(0)).unwrap().contains("t0 (control)"));
}

#[test]
fn a_long_treatment_label_is_not_truncated_in_a_narrow_column() {
    let row = |arm| format!("e,p1,{arm},pale ground with no foxes at all {arm},,,,,1,m,1,\n");
    let rows: String = (0..12).map(row).collect();
    let results =
        pool_files(&[&format!("{}\n{rows}", EXPECTED_CSV.lines().next().unwrap())]).unwrap();
    // Once on the axis, and once in the legend.
    assert_eq!(render_svg(&results.build_measure_figure(0)).unwrap().matches("all 11").count(), 2);
}

#[test]
fn with_two_factors_a_treatment_is_also_compared_within_its_first_factor() {
    let arms = [("pale", "none", 1), ("pale", "fox", 2), ("dark", "none", 10), ("dark", "fox", 30)];
    let row = |(arm, (ground, hunter, value)): (usize, (&str, &str, u32))| {
        format!("e,p1,{arm},{ground} {hunter},ground,{ground},hunter,{hunter},1,m,{value},\n")
    };
    let rows: String = arms.into_iter().enumerate().map(row).collect();
    let results =
        pool_files(&[&format!("{}\n{rows}", EXPECTED_CSV.lines().next().unwrap())]).unwrap();
    let arms = results.compute_findings().remove(0).arms;
    assert!(arms[..3].iter().all(|arm| arm.matched.is_none()));
    let (baseline_label, difference) = arms[3].matched.clone().unwrap();
    assert_eq!(
        (&*baseline_label, difference.mean, arms[3].difference.unwrap().mean),
        ("dark none", 20.0, 29.0)
    );
}

#[test]
fn corrupted_results_are_rejected_or_can_be_charted() {
    let test = CorruptionTest {
        case_count: 600,
        max_removed_bytes: 8,
        inserted_pattern: "[-0-9e\",;.\n]{0,4}",
        min_accepted_count: 20,
    };
    test.run(&EXPECTED_CSV, |text| {
        let Ok(results) = pool_files(&[text]) else { return false };
        for measure_index in 0..3 {
            render_svg(&results.build_measure_figure(measure_index)).unwrap();
        }
        assert_eq!(pool_files(&[&results.csv()]).unwrap().count_runs(), results.count_runs());
        true
    });
}
