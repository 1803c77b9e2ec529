use super::json::field::TreeBudget;
use super::json::operation::ApiOperationDocumentation;
use super::locate::locate;
use super::overview::{self, ApiOverview};
use crate::cases::{Fixture, assert_cases, warning_lines};
use crate::typescript;
use serde_json::{Value, json};

/// A line for each parameter, response and field. The tree has the same fields as the flat list, so it is left out.
fn json_lines(mut part: Value) -> String {
    let members = part.as_object_mut().unwrap();
    members.shift_remove("schemaTree");
    let mut inner = Vec::from_iter(members.shift_remove("schema"));
    for key in ["parameters", "responses", "flatFields"] {
        inner.extend(members.shift_remove(key).iter().flat_map(|list| list.as_array().unwrap()).cloned());
    }
    members.retain(|_, member| *member != json!([]) && *member != json!(""));
    let lines: String = inner.into_iter().map(json_lines).collect();
    format!("{part}\n") + &lines.lines().map(|line| format!("  {line}\n")).collect::<String>()
}

#[test]
fn operations() {
    assert_cases!("operations", |case| {
        let fixture = Fixture::of(case, "document");
        let document = fixture.document();
        let (method, path) = case.text("operation").split_once(' ').unzip();
        let method = method.map(str::to_uppercase);
        let found = locate(&document, path.unwrap_or(case.text("operation")), method.as_deref()).unwrap();
        let operation = document.operation(found.value);
        let code = typescript::operation(&document.graph(), &operation);
        let json = ApiOperationDocumentation::new(&document.graph(), &operation, TreeBudget::unlimited(1));
        code.code + &warning_lines(&code.warnings) + &json_lines(json!(json))
    });
}

#[test]
fn overviews() {
    assert_cases!("overviews", |case| overview::text::describe(&ApiOverview::new(
        &Fixture::of(case, "document").document()
    )));
}
