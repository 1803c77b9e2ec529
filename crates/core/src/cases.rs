//! Runs the test cases that stand as YAML in each job's `cases` folder.
//!
//! `INSTA_UPDATE=always cargo test` rewrites the snapshots beside them.

use crate::model::{Document, Origin};
use crate::syntax::{Node, Tree};
use crate::warning::Warning;
use serde_json::Value;

/// A document of a case. It is OpenAPI 3.1 unless it gives a version.
pub struct Fixture(Tree, Origin);

impl Fixture {
    pub fn new(mut document: Value) -> Self {
        if document.get("swagger").is_none() && document.get("openapi").is_none() {
            document["openapi"] = "3.1.0".into();
        }
        Self::parse(&document.to_string())
    }

    pub fn of(case: Node, key: &str) -> Self {
        Self::new(value(case, key).unwrap())
    }

    pub fn parse(text: &str) -> Self {
        Self(Tree::parse(text).unwrap(), Origin::default())
    }

    pub fn document(&self) -> Document<'_> {
        Document::new(&self.0, &self.1).unwrap()
    }
}

/// A member of a case, with every digit of its numbers.
pub fn value(case: Node, key: &str) -> Option<Value> {
    case.members().get(key).map(|node| serde_json::from_str(&node.source()).unwrap())
}

/// What `run` gives for each case of a file, under the case's name.
pub fn run_all(yaml: &str, run: impl Fn(Node) -> String) -> String {
    let cases = Tree::parse(yaml).unwrap();
    assert!(!cases.root().is_empty());
    cases.root().items().map(|case| format!("## {}\n{}\n", case.text("name"), run(case))).collect()
}

pub fn warning_lines(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("Warning: {warning}\n")).collect()
}

/// Compares the output for `cases/<name>.yaml` with `cases/<name>.snap`.
macro_rules! assert_cases {
    ($name:literal, $run:expr) => {
        $crate::cases::assert_output!(
            $name,
            $crate::cases::run_all(include_str!(concat!("cases/", $name, ".yaml")), $run)
        )
    };
}

macro_rules! assert_output {
    ($name:literal, $output:expr) => {
        insta::with_settings!({snapshot_path => "cases", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!($name, $output)
        })
    };
}

pub(crate) use {assert_cases, assert_output};
