use crate::browse::locate::locate;
use crate::cases::{Fixture, assert_output, warning_lines};
use crate::syntax::Tree;
use std::fs::read_to_string;

/// The Node tests compile the same answers with `tsc`.
fn answers(folder: &str) -> String {
    let read = |file: &str| {
        read_to_string(format!("{}/../../tests/fixtures/{folder}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let cases = Tree::parse(&read("cases.json")).unwrap();
    let answers = cases.root().items().map(|case| {
        let fixture = Fixture::parse(&read(case.text("file")));
        let document = fixture.document();
        let call = case.get("call").unwrap();
        let method = call.get("method").and_then(|method| method.str()).map(str::to_uppercase);
        let entry = locate(&document, call.text("path"), method.as_deref()).unwrap().value;
        let answer = super::operation(&document.graph(), &document.operation(entry));
        format!("## {}\n{}{}\n", case.text("file"), answer.code, warning_lines(&answer.warnings))
    });
    answers.collect()
}

#[test]
fn documents_that_are_easy_to_misread() {
    assert_output!("documents", answers("cases"));
}

#[test]
fn exact_types() {
    assert_output!("types", answers("cases/types"));
}
