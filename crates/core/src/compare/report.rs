//! The result of a comparison.

use super::causes::{Causes, Level};
use super::items::{Item, gather};
use crate::text::clip;
use crate::warning::Warning;
use serde::Serialize;
use serde_with::skip_serializing_none;

const NAMED_OPERATIONS: usize = 3;
const MAX_LISTED_NAMES: usize = 200;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiChange {
    pub level: Level,
    pub message: String,
    /// The model, or the generic, that changed.
    pub model: Option<String>,
    /// Instead, where several had the same change.
    pub models: Option<Vec<String>>,
    /// A path in the model, or else one such as `query.page`, `body.id` or `response.200.id`.
    pub field: Option<String>,
    /// Instead, where the item is about several.
    pub fields: Option<Vec<String>>,
    /// A few of the operations that it reaches, as `METHOD path`.
    pub operations: Vec<String>,
    pub operation_count: usize,
    /// From `generate`: the functions of them all.
    pub functions: Option<Vec<String>>,
    /// With a folder of source code: where it calls them, such as `src/api/user.ts:12`.
    pub sites: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChangeCounts {
    pub breaking: usize,
    pub risky: usize,
    pub safe: usize,
}

#[derive(Debug)]
pub struct Report {
    items: Vec<Item>,
    causes: Causes,
    pub warnings: Vec<Warning>,
    /// Some part may have changed unseen. The warnings say which.
    pub is_blind: bool,
}

impl ChangeCounts {
    pub fn of(levels: impl Iterator<Item = Level> + Clone) -> Self {
        let count = |level| levels.clone().filter(|own| *own == level).count();
        Self { breaking: count(Level::Breaking), risky: count(Level::Risky), safe: count(Level::Safe) }
    }

    /// Whether there is a change of this level, or a worse one.
    pub fn reaches(self, level: Level) -> bool {
        self.breaking > 0 || level >= Level::Risky && self.risky > 0 || level == Level::Safe && self.safe > 0
    }
}

impl Report {
    pub(super) fn new(mut causes: Causes, warnings: Vec<Warning>, is_blind: bool) -> Self {
        Self { items: gather(causes.take_sorted()), causes, warnings, is_blind }
    }

    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn counts(&self) -> ChangeCounts {
        ChangeCounts::of(self.items.iter().map(Item::level))
    }

    /// Each change in a range, with all its operations. Those are only worked out here, since each takes a walk.
    pub fn changes(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = (ApiChange, Vec<&str>)> {
        self.items.iter().take(range.end).skip(range.start).map(|item| {
            let operations =
                self.causes.operations_of(item.causes.iter().flat_map(|cause| cause.units.iter().copied()));
            let (model, models) = one_or_many(&item.models());
            let (field, fields) = one_or_many(&item.fields());
            let change = ApiChange {
                level: item.level(),
                message: item.message(operations.len()),
                model,
                models,
                field,
                fields,
                operations: operations.iter().take(NAMED_OPERATIONS).map(|label| clip(label, 300).into()).collect(),
                operation_count: operations.len(),
                functions: None,
                sites: None,
            };
            (change, operations)
        })
    }
}

fn one_or_many(names: &[&str]) -> (Option<String>, Option<Vec<String>>) {
    let mut names: Vec<String> = names.iter().take(MAX_LISTED_NAMES).map(|name| clip(name, 300).into()).collect();
    if names.len() > 1 { (None, Some(names)) } else { (names.pop(), None) }
}
