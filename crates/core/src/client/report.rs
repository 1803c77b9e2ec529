//! What a run did, as data and as text.

use crate::compare::text::release_notes;
use crate::compare::{ApiChange, ChangeCounts};
use crate::text::{one_line, some_of};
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
    pub(super) is_new: bool,
}

impl GenerateReport {
    pub fn text(&self, folder: &str, is_check: bool) -> String {
        let code = |names: &[String]| {
            let code: Vec<_> = names.iter().filter(|name| name.ends_with(".ts")).collect();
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
        let mut text: String = lines.iter().map(|line| one_line(line).into_owned() + "\n").collect();
        if !self.changes.is_empty() {
            let counts = ChangeCounts::of(self.changes.iter().map(|change| change.level));
            text += &format!("Since the last run: {}", release_notes(counts, &self.changes));
        }
        text.extend(self.warnings.iter().map(|warning| format!("Warning: {}\n", one_line(warning))));
        text
    }
}
