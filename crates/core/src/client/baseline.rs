//! What changed in a client's operations, from the excerpt that the folder kept to the new one.

use super::folder::merge::versions_in;
use crate::compare::{ApiChange, compare};
use crate::model::{Document, Origin};
use crate::syntax::Tree;
use crate::warning::{Kind, Warning};
use rustc_hash::FxHashSet;

const MAX_CHANGES: usize = 2000;

#[derive(Debug, Default)]
pub struct Changes {
    /// Worst first.
    pub items: Vec<ApiChange>,
    pub warnings: Vec<Warning>,
}

impl Changes {
    /// Both functions take `METHOD path`. An operation that the user has just added or dropped is no change to the API,
    /// so `is_compared` rules those out.
    pub fn between(
        old: &str,
        new: &str,
        is_compared: impl Fn(&str) -> bool,
        function_of: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let mut changes = Self::default();
        let mut said = FxHashSet::default();
        let origin = Origin::default();
        for old in versions_in(old).iter().filter(|old| *old != new) {
            let trees = [old, new].map(|text| Tree::parse(text).ok());
            let [Some(old), Some(new)] = trees.each_ref().map(|tree| Document::new(tree.as_ref()?, &origin).ok())
            else {
                changes.warnings.push(Kind::UnreadableBaseline.into());
                continue;
            };
            old.share_dialect(&new);
            let report = compare(&old, &new, |entry| is_compared(&entry.label()));
            let not_compared = report.warnings.iter().filter(|warning| matches!(warning.kind, Kind::NotCompared(_)));
            changes.warnings.extend(not_compared.cloned());
            if report.total() > MAX_CHANGES {
                changes.warnings.push(Kind::ListCut { shown: MAX_CHANGES, total: report.total() }.at("changes"));
            }
            for (change, operations) in report.changes(0..MAX_CHANGES) {
                if said.insert((change.message.clone(), change.operations.clone())) {
                    let functions = operations.into_iter().filter_map(&function_of).collect();
                    changes.items.push(ApiChange { functions: Some(functions), ..change });
                }
            }
        }
        changes.items.sort_by_key(|change| change.level);
        changes
    }
}
