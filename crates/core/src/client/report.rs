//! What a run did, as data and as text.

use super::naming::{Endpoint, Names, earlier_labels};
use super::options::Settings;
use crate::compare::text::release_notes;
use crate::compare::{ApiChange, ChangeCounts};
use crate::text::{one_line, some_of};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// More new functions than this are counted, not listed.
const LISTED_FUNCTIONS: usize = 60;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GenerateReport {
    /// The names of all the client's files, in its folder.
    pub files: Vec<String>,
    pub operations: Vec<GeneratedOperation>,
    /// The functions that the folder had, and no longer has under that name.
    pub lost_functions: Vec<LostFunction>,
    /// What changed in the chosen operations since the last run, worst first.
    pub changes: Vec<ApiChange>,
    pub warnings: Vec<String>,
    /// The files that were written and removed or, with `check`, would be.
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// Whether the code in the folder was what the document gives already.
    pub was_current: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GeneratedOperation {
    pub method: String,
    pub path: String,
    pub function: String,
    pub file: String,
    #[serde(skip)]
    is_new: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LostFunction {
    pub function: String,
    /// As `METHOD path`.
    pub operation: String,
    /// Null if it was removed.
    pub renamed_to: Option<String>,
}

/// The functions that the client has, and those of `earlier` that it has lost.
pub fn functions(
    endpoints: &[Endpoint],
    earlier: &Names,
    settings: &Settings,
) -> (Vec<GeneratedOperation>, Vec<LostFunction>) {
    let entries: Vec<_> = endpoints.iter().map(|endpoint| endpoint.entry).collect();
    let mut successors = FxHashMap::default();
    let mut operations = Vec::new();
    for (Endpoint { entry, name, .. }, label) in endpoints.iter().zip(earlier_labels(&entries, earlier)) {
        successors.extend(label.map(|label| (label, &name.function)));
        operations.push(GeneratedOperation {
            method: entry.method.to_string(),
            path: entry.path.into(),
            function: name.function.clone(),
            file: format!("{}.{}", name.stem, if settings.js == Some(true) { "js" } else { "ts" }),
            is_new: label.is_none(),
        });
    }
    let lost = earlier.iter().filter_map(|(label, name)| {
        let renamed_to = successors.get(label.as_str()).map(|function| function.to_string());
        let lost = LostFunction { function: name.function.clone(), operation: label.clone(), renamed_to };
        (lost.renamed_to.as_ref() != Some(&name.function)).then_some(lost)
    });
    (operations, lost.collect())
}

impl GenerateReport {
    pub fn text(&self, folder: &str, is_check: bool) -> String {
        let code = |names: &[String]| {
            let code: Vec<_> = names.iter().filter(|name| !name.starts_with('.') && !name.ends_with(".d.ts")).collect();
            (!code.is_empty()).then(|| some_of(&code, 12))
        };
        let functions =
            format!("{} function{}", self.operations.len(), if self.operations.len() == 1 { "" } else { "s" });
        let mut lines = vec![match (self.was_current, is_check) {
            (true, _) => format!("{folder} is up to date: {functions}."),
            (false, true) => format!("{folder} is out of date. Run this without --check."),
            (false, false) => format!("Generated {functions} in {folder}."),
        }];
        let [write, remove] = if is_check { ["Would write", "Would remove"] } else { ["Wrote", "Removed"] };
        lines.extend(code(&self.written).map(|names| format!("{write} {names}.")));
        lines.extend(code(&self.removed).map(|names| format!("{remove} {names}.")));

        let new: Vec<_> = self.operations.iter().filter(|operation| operation.is_new && !is_check).collect();
        if new.len() <= LISTED_FUNCTIONS {
            lines
                .extend(new.iter().map(|one| format!("{} · {} {} · {}", one.function, one.method, one.path, one.file)));
        }
        lines.extend(self.lost_functions.iter().map(|lost| match &lost.renamed_to {
            Some(name) => format!("Renamed {} to {name} · {}", lost.function, lost.operation),
            None => format!("{remove} {} · {}", lost.function, lost.operation),
        }));
        let mut text: String = lines.iter().map(|line| one_line(line).into_owned() + "\n").collect();
        if !self.changes.is_empty() {
            let counts = ChangeCounts::of(self.changes.iter().map(|change| change.level));
            text += &format!("Since the last run: {}", release_notes(counts, &self.changes, false));
        }
        text.extend(self.warnings.iter().map(|warning| format!("Warning: {}\n", one_line(warning))));
        text
    }
}
