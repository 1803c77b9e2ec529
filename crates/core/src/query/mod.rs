//! Step 6: questions put to a document, and the owned answers that go on the wire.

pub mod category;
pub mod check;
pub mod compare;
pub mod detail;
pub mod field;
pub mod link;
pub mod list;
pub mod locate;
pub mod model;
pub mod overview;
pub mod search;
pub mod template;
pub mod tree;

use crate::warning::Warning;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Completeness {
    Complete,
    Partial,
}

/// A result is partial exactly when it has a warning.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caveats {
    #[cfg_attr(test, ts(type = "Array<string>"))]
    pub warnings: Vec<Warning>,
    pub completeness: Completeness,
}

/// The one thing that a name or an address means.
pub struct Found<T> {
    pub value: T,
    /// Says how it matched, unless exactly.
    pub matched_by: Option<String>,
}

impl From<Vec<Warning>> for Caveats {
    fn from(warnings: Vec<Warning>) -> Self {
        let completeness = if warnings.is_empty() { Completeness::Complete } else { Completeness::Partial };
        Self { warnings, completeness }
    }
}

impl<T> Found<T> {
    fn exactly(value: T) -> Self {
        Self { value, matched_by: None }
    }

    fn by(value: T, how: impl Into<String>) -> Self {
        Self { value, matched_by: Some(how.into()) }
    }
}

fn non_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn owned(list: &[&str]) -> Vec<String> {
    list.iter().map(|text| (*text).to_owned()).collect()
}
