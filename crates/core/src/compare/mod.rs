//! What changed between two versions of an API, for a client that was written against the older.
//!
//! Operations are paired, then their schemas are compared by structure in the direction that the data travels.
//! What is found is gathered by cause, so a change to a shared model is one item.

mod access;
mod bodies;
mod causes;
mod constraints;
mod fields;
mod operations;
mod pairing;
mod parameters;
mod schemas;
pub mod text;
mod unchanged;
mod variants;
mod walk;

#[cfg(test)]
mod tests;

pub use causes::{ApiChange, ChangeCounts, Level, Report};

use crate::model::{Document, Entry};
use walk::Walk;

/// `is_wanted` chooses operations, of either document.
pub fn compare<'a>(old: &Document<'a>, new: &Document<'a>, is_wanted: impl Fn(&Entry) -> bool) -> Report {
    let mut walk = Walk::new(old, new);
    let is_chosen = |pair: &pairing::Pair| pair.old.into_iter().chain(pair.new).any(&is_wanted);
    for pair in pairing::pairs(old, new).into_iter().filter(is_chosen) {
        walk.operation(&pair);
    }
    walk.drain();
    walk.finish()
}
