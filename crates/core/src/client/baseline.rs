//! The document as it was fetched, which a folder keeps so that the next run can say what has changed.

use super::folder::{Content, Folder};
use super::selection::Selection;
use crate::compare::{ApiChange, Report, compare};
use crate::model::Document;
use crate::model::Origin;
use crate::source::discover::Spec;
use crate::syntax::{Tree, looks_like_json};
use crate::warning::{Kind, Warning};
use rustc_hash::FxHashSet;

const JSON_FILE: &str = "openapi.json";
const YAML_FILE: &str = "openapi.yaml";
const MAX_CHANGES: usize = 2000;

/// The next baseline, and how it differs from the one in the folder.
#[derive(Debug)]
pub struct Baseline<'l> {
    pub name: &'static str,
    pub content: Content<'l>,
    pub changes: Vec<ApiChange>,
    pub warnings: Vec<Warning>,
}

impl<'l> Baseline<'l> {
    /// `function_of` names the function of an operation, given as `METHOD path`.
    pub fn renew(
        folder: &Folder,
        spec: &'l Spec,
        origin: &Origin,
        selection: &Selection,
        function_of: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let (text, _) = spec.fetched.text();
        let outdated = folder.read(JSON_FILE).or_else(|| folder.read(YAML_FILE)).filter(|earlier| *earlier != text);
        let name = if looks_like_json(&text) { JSON_FILE } else { YAML_FILE };
        let mut baseline = Self { name, content: Content::new(text), changes: Vec::new(), warnings: Vec::new() };
        match outdated.map(|earlier| compare_with(&earlier, spec, origin, selection)) {
            Some(Some(report)) => baseline.take_in(&report, function_of),
            Some(None) => baseline.warnings.push(Kind::UnreadableBaseline.into()),
            None => {}
        }
        baseline
    }

    fn take_in(&mut self, report: &Report, function_of: impl Fn(&str) -> Option<String>) {
        let not_compared = report.warnings.iter().filter(|warning| matches!(warning.kind, Kind::NotCompared(_)));
        self.warnings.extend(not_compared.cloned());
        if report.total() > MAX_CHANGES {
            self.warnings.push(Kind::ListCut { shown: MAX_CHANGES, total: report.total() }.at("changes"));
        }
        for (change, operations) in report.changes(0..MAX_CHANGES) {
            let functions = operations.into_iter().filter_map(&function_of).collect();
            self.changes.push(ApiChange { functions: Some(functions), ..change });
        }
    }
}

/// The chosen operations of either version. `None` if the earlier cannot be read.
fn compare_with(earlier: &str, spec: &Spec, origin: &Origin, selection: &Selection) -> Option<Report> {
    let tree = Tree::parse(earlier).ok()?;
    let old = Document::new(&tree, origin).ok()?;
    // Read anew, since a document borrows for one lifetime, which the two must share.
    let new = Document::new(&spec.tree, origin).ok()?;
    let mut chosen = FxHashSet::default();
    for document in [&old, &new] {
        let entries = document.operations().filter(|entry| selection.category_of(document, entry).is_some());
        chosen.extend(entries.map(|entry| entry.label()));
    }
    Some(compare(&old, &new, |entry| chosen.contains(&entry.label())))
}
