use super::text::release_notes;
use super::{Report, compare};
use crate::cases::{Fixture, assert_cases, value, warning_lines};
use serde_json::{Value, json};

pub fn report(before: &Fixture, after: &Fixture) -> Report {
    compare(&before.document(), &after.document(), |_| true)
}

pub fn text(report: &Report) -> String {
    let changes: Vec<_> = report.changes(0..usize::MAX).map(|(change, _)| change).collect();
    release_notes(report.counts(), &changes, report.is_blind) + &warning_lines(&report.warnings)
}

pub fn taking(schema: &Value) -> Fixture {
    Fixture::new(
        json!({"paths": {"/a": {"post": {"requestBody": {"content": {"application/json": {"schema": schema}}}}}}}),
    )
}

pub fn returning(schema: &Value) -> Fixture {
    let responses = json!({"200": {"content": {"application/json": {"schema": schema}}}});
    Fixture::new(json!({"paths": {"/a": {"get": {"responses": responses}}}}))
}

#[test]
fn rules() {
    assert_cases!("rules", |case| text(&report(&Fixture::of(case, "before"), &Fixture::of(case, "after"))));
}

#[test]
fn the_level_depends_on_the_direction() {
    assert_cases!("schemas", |case| {
        let [before, after] = ["before", "after"].map(|key| value(case, key).unwrap());
        [taking, returning].map(|place| text(&report(&place(&before), &place(&after)))).concat()
    });
}

#[test]
fn faults_get_their_levels() {
    assert_cases!("faults", |case| {
        let report = report(&Fixture::of(case, "before"), &Fixture::of(case, "after"));
        let worst =
            report.changes(0..1).next().map_or("none".into(), |(change, _)| crate::text::wire_name(&change.level));
        assert!(
            worst == case.text("worst") || case.flag("rare") && worst == "risky",
            "{}: {}",
            case.text("name"),
            text(&report)
        );
        text(&report)
    });
}
