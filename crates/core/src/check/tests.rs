use super::text::verdicts;
use super::{CheckedCall, Deadline, GivenBody, GivenCall, Options, VerdictCounts, check, pasted};
use crate::cases::{Fixture, assert_cases, value};
use crate::syntax::Node;
use serde_json::json;

/// `asked` has `call` or `calls`, and perhaps `body`, `response` and `status`.
fn run(fixture: &Fixture, asked: Node) -> (Vec<CheckedCall>, String) {
    let texts = asked.get("call").or(asked.get("calls")).unwrap().strings();
    let mut calls: Vec<_> = texts.flat_map(|text| pasted::read(text).unwrap()).collect();
    calls[0].status = asked.get("status").and_then(Node::number).map(|status| status as u16);
    calls[0].body = value(asked, "body").map(GivenBody::Json).or(calls[0].body.take());
    calls[0].response = value(asked, "response");
    let checked = judge(fixture, &calls);
    let text = verdicts(VerdictCounts::of(&checked), &checked);
    (checked, text)
}

fn judge(fixture: &Fixture, calls: &[GivenCall]) -> Vec<CheckedCall> {
    let waiter = Default::default();
    check(&fixture.document(), calls, &Options::default(), Deadline::new(&waiter)).calls
}

#[test]
fn faults_get_their_verdicts() {
    assert_cases!("faults", |case| {
        let (checked, text) = run(&Fixture::of(case, "document"), case);
        let verdict = crate::text::wire_name(&checked[0].verdict);
        assert!(
            verdict == case.text("verdict") || case.flag("rare") && verdict == "unchecked",
            "{}: {text}",
            case.text("name")
        );
        text
    });
}

#[test]
fn rules() {
    assert_cases!("rules", |case| {
        let fixture = Fixture::of(case, "document");
        case.list("checks").map(|asked| format!("> {}\n{}", asked.source(), run(&fixture, asked).1)).collect()
    });
}

#[test]
fn a_schema_means_the_same_inline_and_behind_a_reference_in_every_version() {
    let fields = json!({"properties": {"id": {"type": "integer"}}});
    for version in ["3.0.3", "3.1.0"] {
        for schema in [&fields, &json!({"$ref": "#/components/schemas/M"})] {
            let paths = json!({"/a": {"post": {"requestBody": {"content": {"application/json": {"schema": schema}}}}}});
            let fixture =
                Fixture::new(json!({"openapi": version, "paths": paths, "components": {"schemas": {"M": fields}}}));
            let call = GivenCall { body: Some(GivenBody::Json("x".into())), ..GivenCall::typed("POST /a") };
            let checked = judge(&fixture, &[call]);
            assert_eq!(checked[0].problems[0].message, "expected object, got the string \"x\"");
        }
    }
}
