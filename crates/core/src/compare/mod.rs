//! What changed between two versions of an API, for a client that was written against the older.
//!
//! Operations are paired, then their schemas are compared by structure in the direction that the data travels.
//! What is found is gathered by cause, so a change to a shared model is one item.
//!
//! Each part of the schema and wire models is taken apart here without `..`. So a keyword that is added to a model does
//! not compile until it is either classified, or reported as a change that cannot be judged.

mod access;
mod bodies;
mod causes;
mod conditions;
mod constraints;
mod envelope;
mod fields;
mod items;
mod media;
mod operations;
mod pairing;
mod parameters;
mod report;
mod responses;
mod schemas;
pub mod text;
mod unchanged;
mod variants;
mod walk;

#[cfg(test)]
mod generated;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub use causes::Level;
pub use report::{ApiChange, ChangeCounts, Report};

use crate::model::{Document, Entry};
use walk::Walk;

/// `is_wanted` chooses operations, of either document.
pub fn compare<'a>(old: &Document<'a>, new: &Document<'a>, is_wanted: impl Fn(&Entry) -> bool) -> Report {
    Walk::new(old, new).run(is_wanted)
}
