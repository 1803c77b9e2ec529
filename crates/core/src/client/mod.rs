//! A typed client: `code` writes it as text, and `folder` puts it on disk. This is the only part of the core that
//! writes a file, and no MCP tool reaches it.

mod baseline;
pub mod code;
mod folder;
mod report;
mod selection;
mod tsconfig;

pub use report::{GenerateReport, GeneratedOperation};

use crate::error::{Error, Result};
use crate::listing::sorted;
use crate::model::Document;
use crate::model::Origin;
use crate::source::discover::Spec;
use crate::threads::side_by_side;
use crate::warning::{Kind, Warning, abridged};
use baseline::Baseline;
use code::{Endpoint, FunctionNames, PRETTIER_FILE, Settings, file_stems};
use folder::{Content, Folder};
use selection::Selection;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

const MAX_WARNINGS: usize = 50;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    pub docs_url: String,
    pub out: PathBuf,
    pub group: Option<String>,
    pub categories: Vec<String>,
    /// Prefixes.
    pub paths: Vec<String>,
    pub request: Option<String>,
    pub unwrap: Option<String>,
    pub check: bool,
    pub force: bool,
}

impl Options {
    pub fn validate(&self) -> Result<()> {
        let is_blank = |text: &Option<String>| text.as_ref().is_some_and(|text| text.trim().is_empty());
        let fault = if self.out.as_os_str().is_empty() {
            "out is required: the folder to write to."
        } else if is_blank(&self.request) || is_blank(&self.unwrap) {
            "request and unwrap cannot be empty."
        } else if self.unwrap.is_some() && self.request.is_none() {
            "--unwrap says what the project's own function resolves to, so it needs --request."
        } else if self.group.as_deref() == Some("*") {
            "A folder holds the client of one group. Generate each group into a folder of its own."
        } else {
            return Ok(());
        };
        Err(Error::argument(fault))
    }
}

/// `warnings` are those of finding the document.
pub fn generate(spec: &Spec, origin: &Origin, options: &Options, warnings: Vec<Warning>) -> Result<GenerateReport> {
    let document = Document::new(&spec.tree, origin)?;
    let selection = Selection::new(&document, &options.categories, &options.paths)?;
    let folder = Folder::open(&options.out)?;
    let earlier = FunctionNames(folder.manifest.functions.clone());
    let endpoints = endpoints(&document, &selection, &FunctionNames::new(&document, &earlier));
    let settings = Settings {
        request: options.request.as_deref(),
        unwrap: options.unwrap.as_deref(),
        import_extension: tsconfig::import_extension(&options.out),
    };
    let functions: BTreeMap<_, _> =
        endpoints.iter().map(|endpoint| (endpoint.entry.label(), endpoint.function.clone())).collect();
    let function_of = |label: &str| functions.get(label).or(earlier.0.get(label)).cloned();
    let (baseline, code) = side_by_side(
        document.is_worth_a_thread(),
        || Baseline::renew(&folder, spec, origin, &selection, function_of),
        || code::write(&document, &endpoints, &settings),
    );
    let mut files: BTreeMap<_, _> = code.files.into_iter().map(|(name, text)| (name, Content::new(text))).collect();
    files.insert(baseline.name.into(), baseline.content);

    // They would hold for the project's own files here too.
    if folder.is_shared() && !folder.has_written(PRETTIER_FILE) {
        files.remove(PRETTIER_FILE);
    }

    let names = files.keys().cloned().collect();
    let plan = folder.plan(files, functions)?;
    if !options.check {
        folder.apply(&plan, options.force)?;
    }
    let mut warnings = [warnings, document.warnings(), baseline.warnings].concat();
    warnings.extend(plan.orphans.iter().map(|name| Kind::Orphan.at(name)));
    warnings.extend(code.warnings);
    let operation = |endpoint: Endpoint| GeneratedOperation {
        is_new: !earlier.0.contains_key(&endpoint.entry.label()),
        method: endpoint.entry.method.to_string(),
        path: endpoint.entry.path.into(),
        function: endpoint.function,
        file: endpoint.stem + ".ts",
    };
    Ok(GenerateReport {
        files: names,
        operations: endpoints.into_iter().map(operation).collect(),
        changes: baseline.changes,
        warnings: abridged(warnings, MAX_WARNINGS).iter().map(Warning::to_string).collect(),
        was_current: !plan.writes.keys().chain(&plan.removals).any(|name| name.ends_with(".ts")),
        written: plan.writes.into_keys().filter(|name| name != folder::MANIFEST).collect(),
        removed: plan.removals,
    })
}

fn endpoints<'d, 'a>(
    document: &'d Document<'a>,
    selection: &Selection,
    names: &FunctionNames,
) -> Vec<Endpoint<'d, 'a>> {
    let stems = file_stems(document);
    let endpoint = |entry| {
        let category = selection.category_of(document, entry)?;
        Some(Endpoint {
            entry,
            category,
            function: names.0.get(&entry.label())?.clone(),
            stem: stems.get(category)?.clone(),
        })
    };
    let mut endpoints: Vec<_> = sorted(document.operations()).into_iter().filter_map(endpoint).collect();
    // `x-ms-paths` may repeat a path.
    endpoints.dedup_by(|endpoint, previous| endpoint.function == previous.function);
    endpoints
}
