//! Reading a document: its overview, its categories, and one operation or model.

pub mod category;
pub mod json;
pub mod locate;
pub mod model;
pub mod overview;
pub mod text;

#[cfg(test)]
mod tests;

use crate::warning::Warning;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Completeness {
    Complete,
    Partial,
}

/// A result is partial exactly when it has a warning.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caveats {
    #[cfg_attr(test, ts(type = "Array<string>"))]
    pub warnings: Vec<Warning>,
    pub completeness: Completeness,
}

/// The one thing that a name or an address means.
#[derive(Debug)]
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
