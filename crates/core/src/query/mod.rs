//! Step 6: questions put to a document, and the owned answers that go on the wire.

pub mod detail;
pub mod field;
pub mod link;
pub mod list;
pub mod locate;
pub mod model;
pub mod search;
pub mod template;
pub mod tree;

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
    pub warnings: Vec<String>,
    pub completeness: Completeness,
}

impl From<Vec<String>> for Caveats {
    fn from(warnings: Vec<String>) -> Self {
        Self {
            completeness: if warnings.is_empty() { Completeness::Complete } else { Completeness::Partial },
            warnings,
        }
    }
}

/// Keeps the first warnings and counts the rest: a tangled document has thousands.
pub fn abridged(mut warnings: Vec<String>, limit: usize) -> Vec<String> {
    if warnings.len() > limit + 1 {
        let more = warnings.drain(limit..).len();
        warnings.push(format!("There are {more} more warnings like these."));
    }
    warnings
}

fn non_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn owned(list: &[&str]) -> Vec<String> {
    list.iter().map(|text| (*text).to_owned()).collect()
}
