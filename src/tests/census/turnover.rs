//! The views of births, deaths and ages against the reference run.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::reference_run::{
    QUERY_WINDOWS, REFERENCE_RUN, TICK_COUNT, assert_near, get_expected_population, get_str,
    get_u32, query_run_chart, query_run_rows,
};
use crate::analysis::chart::ChartBody;

#[test]
fn births_and_deaths_by_cause_match_the_reference() {
    let mut ticks_by_kind = BTreeMap::<_, Vec<u32>>::new();
    for event in &REFERENCE_RUN.counts.turnover {
        ticks_by_kind.entry((&*event.species, event.kind)).or_default().push(event.tick);
    }
    let count_events = |row: &Value, first_tick: u32| {
        let ticks =
            ticks_by_kind.get(&(get_str(row, "species"), row["cause"].as_str().unwrap_or("birth")));
        ticks
            .into_iter()
            .flatten()
            .filter(|tick| (first_tick..=get_u32(row, "last_tick")).contains(tick))
            .count() as u32
    };
    let rows = query_run_rows(json!({"view": "births_and_deaths"}));
    rows.iter().for_each(|row| {
        assert_eq!(get_u32(row, "count"), count_events(row, get_u32(row, "tick")), "{row}")
    });
    assert_eq!(
        rows.iter().map(|row| get_u32(row, "count") as usize).sum::<usize>(),
        REFERENCE_RUN.counts.turnover.len()
    );
    for (recent, start_tick) in QUERY_WINDOWS {
        for row in query_run_rows(json!({"view": "deaths", "recent": recent})) {
            assert_eq!(
                (get_u32(&row, "tick"), get_u32(&row, "count")),
                (start_tick, count_events(&row, start_tick + 1)),
                "{row}"
            );
        }
    }
}

#[test]
fn life_spans_and_ages_match_the_reference() {
    let is_in_bin =
        |row: &Value, age: u32| (get_u32(row, "age")..get_u32(row, "under")).contains(&age);
    for (recent, start_tick) in QUERY_WINDOWS {
        let rows = query_run_rows(json!({"view": "life_spans", "recent": recent}));
        let iter_deaths = || {
            REFERENCE_RUN
                .counts
                .turnover
                .iter()
                .filter(|event| event.age_at_death.is_some() && event.tick > start_tick)
        };
        for row in &rows {
            let ages: Vec<_> = iter_deaths()
                .filter(|death| death.species == row["species"])
                .filter_map(|death| death.age_at_death)
                .collect();
            assert_eq!(
                get_u32(row, "deaths") as usize,
                ages.iter().filter(|&&age| is_in_bin(row, age)).count(),
                "{row}"
            );
            assert_near(
                row,
                "surviving",
                ages.iter().filter(|&&age| age >= get_u32(row, "age")).count() as f64
                    / ages.len() as f64,
            );
        }
        assert_eq!(
            rows.iter().map(|row| get_u32(row, "deaths") as usize).sum::<usize>(),
            iter_deaths().count()
        );
    }
    let (rows, alive) = (
        query_run_rows(json!({"view": "ages"})),
        &REFERENCE_RUN.counts.individuals_by_tick[&TICK_COUNT],
    );
    for row in &rows {
        let expected = alive.iter().filter(|individual| {
            individual.species == row["species"]
                && individual.sex == row["sex"]
                && is_in_bin(row, individual.age)
        });
        assert_eq!(get_u32(row, "count") as usize, expected.count(), "{row}");
    }
    assert_eq!(rows.iter().map(|row| get_u32(row, "count") as usize).sum::<usize>(), alive.len());
    let ChartBody::Bars(bars) = query_run_chart(json!({"view": "ages"})) else { panic!() };
    bars.series.iter().for_each(|series| {
        assert_eq!(
            series.counts.iter().sum::<u64>(),
            u64::from(get_expected_population(TICK_COUNT, &series.name))
        )
    });
}
