//! A typed client. `selection` and `naming` say which functions it has, `code` writes them, and `folder` puts them on
//! disk. This is the only part of the core that writes a file, and no MCP tool reaches it.

mod baseline;
pub mod code;
mod excerpt;
mod folder;
pub mod naming;
pub mod options;
mod project;
mod report;
mod scrub;
pub mod selection;

pub use folder::Folder;
pub use options::Options;
pub use report::{GenerateReport, GeneratedOperation, LostFunction};

use crate::error::{Code, Error, Result};
use crate::listing::sorted;
use crate::model::{Document, Entry, Origin};
use crate::syntax::Tree;
use crate::text::some_of;
use crate::threads::side_by_side;
use crate::warning::{Kind, Warning, abridged};
use baseline::Changes;
use folder::Manifest;
use naming::{Endpoint, earlier_labels};
use options::Settings;
use rustc_hash::FxHashSet;
use scrub::Scrubber;

const MAX_WARNINGS: usize = 50;

/// `warnings` are those of finding the document.
pub fn generate(
    document: &Document,
    origin: &Origin,
    folder: &Folder,
    options: &Options,
    mut warnings: Vec<Warning>,
) -> Result<GenerateReport> {
    let scrubber = Scrubber::new(document, origin);
    let (earlier, earlier_excerpt) = recall(folder, document, origin, &scrubber, &mut warnings);
    let remembered = earlier.as_ref().filter(|_| !options.reset);
    let mut manifest = remembered.cloned().unwrap_or_default();
    manifest.options = options.settings.clone().over(manifest.options);
    manifest.options.validate()?;
    project::check_relative_import(&options.out, &manifest.options)?;
    manifest.selection.extend(document, options, remembered.is_none())?;
    let endpoints = naming::endpoints(document, &manifest.selection, &manifest.options, &manifest.functions);
    check_endpoints(document, &endpoints, &manifest.options)?;
    manifest.functions = endpoints.iter().map(|endpoint| (endpoint.entry.label(), endpoint.name.clone())).collect();

    let no_manifest = Manifest::default();
    let before = earlier.as_ref().unwrap_or(&no_manifest);
    let entries: Vec<_> = endpoints.iter().map(|endpoint| endpoint.entry).collect();
    let record = || {
        let excerpt = excerpt::write(document, &entries, &scrubber);
        let changes = earlier_excerpt.as_ref().map(|old| changes(document, old, &excerpt, before, &manifest));
        (excerpt, changes.unwrap_or_default())
    };
    let ((excerpt, changes), code) = side_by_side(document.is_worth_a_thread(), record, || {
        code::write(document, &endpoints, &manifest.options, project::import_extension(&options.out))
    });
    let files = code.files.into_iter().map(|(name, text)| (name, scrubber.code(text))).collect();
    let plan = folder.plan(files, excerpt, &manifest, Some(before).filter(|_| !options.reset))?;
    if !options.check {
        folder.apply(&plan, options.force)?;
    }

    let all = [
        warnings,
        document.warnings(),
        manifest.selection.warnings(document),
        changes.warnings,
        plan.warnings,
        code.warnings,
    ];
    let is_code = |name: &String| name.ends_with(".ts") || name.ends_with(".js");
    let (operations, lost_functions) = report::functions(&endpoints, &before.functions, &manifest.options);
    Ok(GenerateReport {
        files: plan.files,
        operations,
        lost_functions,
        changes: changes.items,
        warnings: abridged(all.concat(), MAX_WARNINGS).iter().map(Warning::to_string).collect(),
        was_current: !plan.writes.keys().chain(&plan.removals).any(is_code),
        written: plan.writes.into_keys().collect(),
        removed: plan.removals,
    })
}

/// The folder's manifest and excerpt. For a folder of format 1, both are made from the whole document that it kept.
fn recall(
    folder: &Folder,
    document: &Document,
    origin: &Origin,
    scrubber: &Scrubber,
    warnings: &mut Vec<Warning>,
) -> (Option<Manifest>, Option<String>) {
    let Some((name, text)) = folder.whole_document() else { return (folder.manifest(document), folder.excerpt()) };
    warnings.push(Kind::WholeDocumentKept.at(name));
    let tree = Tree::parse(&text).ok();
    let Some(old) = tree.as_ref().and_then(|tree| Document::new(tree, origin).ok()) else {
        warnings.push(Kind::UnreadableBaseline.into());
        return (folder.manifest(document), None);
    };
    let manifest = folder.manifest(&old).unwrap_or_default();
    let entries = sorted(old.operations().filter(|entry| manifest.functions.contains_key(&entry.label())));
    let excerpt = excerpt::write(&old, &entries, scrubber);
    (Some(manifest), Some(excerpt))
}

fn check_endpoints<'a>(document: &Document<'a>, endpoints: &[Endpoint<'_, 'a>], settings: &Settings) -> Result<()> {
    if endpoints.is_empty() {
        let message =
            "No operation is left for this folder, so nothing was changed. If this is another API, pass --reset.";
        return Err(Error::query(Code::PathNotFound, message));
    }
    let Some(base) = &settings.base else { return Ok(()) };
    let paths = endpoints.iter().map(|endpoint| document.request_path(endpoint.entry));
    let outside: Vec<_> = paths.filter(|path| settings.without_base(path).is_none()).collect();
    if outside.is_empty() {
        return Ok(());
    }
    Err(Error::argument(format!(
        "These paths do not start with --base {base}, so a base URL that ends in it cannot reach them: {}. Correct --base \
         (--base / forgets it), or leave them out with --drop.",
        some_of(&outside, 5)
    )))
}

/// In the operations that both runs ask for.
fn changes(document: &Document, old: &str, new: &str, before: &Manifest, after: &Manifest) -> Changes {
    let entries: Vec<&Entry> = document.operations().collect();
    let mut skipped = FxHashSet::default();
    for (entry, earlier) in entries.iter().zip(earlier_labels(&entries, &before.functions)) {
        let was_wanted = earlier.is_some() || before.selection.decides(document, entry) == Some(true);
        if !was_wanted || !after.functions.contains_key(&entry.label()) {
            skipped.extend([entry.label()].into_iter().chain(earlier.map(String::from)));
        }
    }
    let function_of = |label: &str| Some(before.functions.get(label).or(after.functions.get(label))?.function.clone());
    Changes::between(old, new, |label| !skipped.contains(label), function_of)
}
