//! Whether calls keep to the document: where each goes, and what is wrong with its values. Nothing is sent.

mod assertions;
mod call;
mod conditions;
mod findings;
mod members;
mod parameters;
mod routing;
mod spelling;
pub mod text;
mod values;
mod variants;
mod verdict;

#[cfg(test)]
mod tests;

pub use call::Payloads;
pub use findings::CallFinding;
pub use verdict::{CheckedCall, Verdict, VerdictCounts};

use crate::model::Document;
use crate::warning::Warning;
use call::Checker;

pub fn check(document: &Document, calls: &[String], payloads: &Payloads) -> (Vec<CheckedCall>, Vec<Warning>) {
    let graph = document.graph();
    let mut checker = Checker::new(document, &graph, calls.len() == 1);
    let checked = calls.iter().map(|call| checker.check(call, payloads)).collect();
    (checked, checker.into_warnings())
}
