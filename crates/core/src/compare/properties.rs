//! Seeded properties of a comparison, with the validator of `check` as the oracle. `PAIRS=20000` runs more.

use super::Level;
use super::generated::Random;
use super::tests::{report, text};
use super::walk::Walk;
use crate::cases::Fixture;
use crate::check::{Deadline, GivenBody, GivenCall, Options, Verdict, check};
use serde_json::{Value, json};

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PAIRS").map_or(400, |count| count.parse().unwrap())
}

/// Some of the schema's parts become models, in a way that only `seed` decides.
fn document(schema: &Value, is_request: bool, seed: u64) -> Fixture {
    let mut models = serde_json::Map::new();
    let content =
        json!({"content": {"application/json": {"schema": Random::new(seed).with_models(schema, &mut models)}}});
    let operation = if is_request { json!({"requestBody": content}) } else { json!({"responses": {"200": content}}) };
    Fixture::new(json!({"paths": {"/a": {"post": operation}}, "components": {"schemas": models}}))
}

fn verdicts(fixture: &Fixture, values: &[Value], is_request: bool) -> Vec<Verdict> {
    let call = |value: &Value| GivenCall {
        body: is_request.then(|| GivenBody::Json(value.clone())),
        response: (!is_request).then(|| value.clone()),
        ..GivenCall::typed("POST /a")
    };
    let calls: Vec<_> = values.iter().map(call).collect();
    let waiter = Default::default();
    check(&fixture.document(), &calls, &Options::default(), Deadline::new(&waiter))
        .calls
        .iter()
        .map(|call| call.verdict)
        .collect()
}

#[test]
fn a_request_that_is_refused_now_or_a_response_that_is_new_raises_an_alarm() {
    let mut witnessed = 0;
    let mut misses = Vec::new();
    for seed in seeds() {
        for is_request in [true, false] {
            let mut random = Random::new(seed);
            // A response may always gain a field, so none is closed to that.
            random.closes_objects = is_request;
            let before = random.schema(3);
            let after = random.changed(&before);
            let [old, new] = [&before, &after].map(|schema| document(schema, is_request, seed));
            let (sent, sender, reader) = if is_request { (&before, &old, &new) } else { (&after, &new, &old) };
            let values: Vec<_> = (0..24).map(|_| random.value(sent)).collect();
            let judged = verdicts(sender, &values, is_request).into_iter().zip(verdicts(reader, &values, is_request));
            let Some((witness, _)) =
                values.iter().zip(judged).find(|(_, both)| *both == (Verdict::Ok, Verdict::Invalid))
            else {
                continue;
            };
            witnessed += 1;
            let report = report(&old, &new);
            if !report.counts().reaches(Level::Risky) {
                misses.push(format!(
                    "seed {seed}, request {is_request}\n{before}\n{after}\n{witness}\n{}",
                    text(&report)
                ));
            }
        }
    }
    misses.sort_by_key(String::len);
    assert!(misses.is_empty(), "{} of {witnessed}:\n{}", misses.len(), misses[..misses.len().min(8)].join("\n"));
    assert!(witnessed > seeds().end / 4, "{witnessed}");
}

#[test]
fn another_spelling_raises_none() {
    let mut alarms = Vec::new();
    for seed in seeds() {
        let mut random = Random::new(seed);
        let before = random.schema(3);
        let after = random.respelt(&before);
        for is_request in [true, false] {
            let report = report(&document(&before, is_request, seed), &document(&after, is_request, !seed));
            if report.counts().reaches(Level::Risky) {
                alarms.push(format!("seed {seed}\n{before}\n{after}\n{}", text(&report)));
            }
        }
    }
    alarms.sort_by_key(String::len);
    assert!(alarms.is_empty(), "{}:\n{}", alarms.len(), alarms[..alarms.len().min(8)].join("\n"));
}

#[test]
fn skipping_unchanged_parts_changes_no_report() {
    for seed in seeds() {
        let mut random = Random::new(seed);
        let before = random.schema(3);
        let after = random.changed(&before);
        let [old, new] = [&before, &after].map(|schema| document(schema, seed % 2 == 0, seed));
        let [old_document, new_document] = [&old, &new].map(Fixture::document);
        let mut walk = Walk::new(&old_document, &new_document);
        walk.unchanged.is_applicable = false;
        assert_eq!(text(&report(&old, &new)), text(&walk.run(|_| true)), "seed {seed}\n{before}\n{after}");
    }
}
