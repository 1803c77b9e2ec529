//! The folders that 0.3 wrote. They list their files and functions but not their options, so those are read back from
//! the code.

use super::checksum::digest;
use super::manifest::Manifest;
use super::merge::versions_in;
use crate::client::code;
use crate::client::naming::{Name, endpoints};
use crate::client::options::Settings;
use crate::client::selection::{Rule, Scope};
use crate::listing::sorted;
use crate::model::{Document, Entry};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

/// The whole document, as it was fetched. It may be the user's own file, so it is never changed or removed.
pub const DOCUMENTS: [&str; 2] = ["openapi.json", "openapi.yaml"];
const MAX_ENVELOPE_FIELDS: usize = 12;
const SAMPLED_FUNCTIONS: usize = 40;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Format1 {
    /// The digest of each file as it was written.
    pub files: BTreeMap<String, String>,
    /// By `METHOD path`.
    functions: BTreeMap<String, String>,
}

impl Format1 {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut merged = Self::default();
        for version in versions_in(text) {
            let own: Self = serde_json::from_str(&version)?;
            merged.files.extend(own.files);
            merged.functions.extend(own.functions);
        }
        merged.files.retain(|name, _| !name.contains(['/', '\\', ':']));
        Ok(merged)
    }

    pub fn has_unedited(&self, name: &str, text: &str) -> bool {
        !DOCUMENTS.contains(&name) && self.files.get(name).is_some_and(|written| *written == digest(&[text]))
    }

    /// `document` is the one that the folder was generated from, or else today's. `read` gives the text of a file.
    pub fn migrate(&self, document: &Document, read: impl Fn(&str) -> Option<String>) -> Manifest {
        let mut manifest = Manifest::default();
        let modules: Vec<_> =
            self.files.keys().filter_map(|name| Some((name.strip_suffix(".ts")?, read(name)?))).collect();
        let mut written = FxHashMap::default();
        for (stem, code) in &modules {
            written.extend(result_types(code).map(|(function, result)| (function, (*stem, result))));
        }
        for (label, function) in &self.functions {
            let stem = written.get(function.as_str()).map_or("api", |(stem, _)| stem);
            manifest.functions.extend(Name::try_from(format!("{stem}#{function}")).map(|name| (label.clone(), name)));
        }
        manifest.selection.0 = self.rules(document);
        let import =
            |code: String| serde_json::from_str(code.split_once("import send from ")?.1.split_once(';')?.0).ok();
        manifest.options.request = read("client.ts").and_then(import);
        if manifest.options.request.is_some() {
            manifest.options.unwrap = unwrapped_field(document, &manifest, |function| Some(written.get(function)?.1));
        }
        manifest
    }

    /// Everything, or else the categories that it has whole. Its other functions stay by being in the folder.
    fn rules(&self, document: &Document) -> Vec<Rule> {
        let has = |entry: &Entry| self.functions.contains_key(&entry.label());
        let (chosen, others): (Vec<_>, Vec<_>) =
            sorted(document.operations()).into_iter().partition(|entry| has(entry));
        if others.is_empty() {
            return vec![Rule::Take(Scope::All)];
        }
        let categories = |entries: Vec<&Entry>| {
            BTreeSet::from_iter(entries.into_iter().flat_map(Entry::categories).map(String::from))
        };
        categories(chosen)
            .difference(&categories(others))
            .map(|name| Rule::Take(Scope::Category(name.clone())))
            .collect()
    }
}

/// Each function of a module, with the type that it resolves to.
fn result_types(code: &str) -> impl Iterator<Item = (&str, &str)> {
    code.split("\nexport function ").skip(1).filter_map(|function| {
        let (name, rest) = function.split_once('(')?;
        Some((name, rest.split_once("): Promise<")?.1.split_once("> {")?.0))
    })
}

/// The `--unwrap`, or none, that gives the most functions the result type that they have.
fn unwrapped_field<'t>(
    document: &Document,
    manifest: &Manifest,
    result_of: impl Fn(&str) -> Option<&'t str>,
) -> Option<String> {
    let graph = document.graph();
    let mut sample = endpoints(document, &manifest.selection, &manifest.options, &manifest.functions);
    sample.retain(|endpoint| !document.success_schema(endpoint.entry).is_empty());
    sample.truncate(SAMPLED_FUNCTIONS);
    let mut counts = BTreeMap::<&str, usize>::new();
    for endpoint in &sample {
        for field in &graph.schema(&document.success_schema(endpoint.entry)).shape.properties {
            *counts.entry(field.name).or_default() += 1;
        }
    }
    let mut fields = Vec::from_iter(counts);
    fields.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let agreement = |unwrap: &Option<String>| {
        let settings = Settings { unwrap: unwrap.clone(), ..manifest.options.clone() };
        let files = code::write(document, &sample, &settings, "").files;
        // 0.3 typed Java's `Object` as a record.
        let agrees = |&(function, result): &(&str, &str)| {
            result_of(function)
                .is_some_and(|had| had == result || had.replace("Record<string, unknown>", "unknown") == result)
        };
        files.values().flat_map(|code| result_types(code)).filter(agrees).count()
    };
    let candidates = fields.iter().take(MAX_ENVELOPE_FIELDS).map(|(name, _)| Some(name.to_string()));
    // Of equally good ones, the last is taken.
    candidates.rev().chain([None]).max_by_key(agreement).flatten()
}
