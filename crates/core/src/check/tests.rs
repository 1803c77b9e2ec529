use super::text::verdicts;
use super::{CheckedCall, Payloads, VerdictCounts, check};
use crate::cases::{Fixture, assert_cases, value, warning_lines};
use crate::syntax::Node;
use serde_json::json;

/// `asked` has `call` or `calls`, and perhaps `body`, `response` and `status`.
fn run(fixture: &Fixture, asked: Node) -> (Vec<CheckedCall>, String) {
    let calls: Vec<_> = asked.get("call").or(asked.get("calls")).unwrap().strings().map(String::from).collect();
    let status = asked.get("status").and_then(Node::number).map(|status| status as u16);
    let payloads = Payloads { body: value(asked, "body"), response: value(asked, "response"), status };
    let (checked, warnings) = check(&fixture.document(), &calls, &payloads);
    let text = verdicts(VerdictCounts::of(&checked), &checked) + &warning_lines(&warnings);
    (checked, text)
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
            let payloads = Payloads { body: Some("x".into()), ..Payloads::default() };
            let (checked, _) = check(&fixture.document(), &["POST /a".into()], &payloads);
            assert_eq!(checked[0].problems[0].message, "expected object, got the string \"x\"");
        }
    }
}
