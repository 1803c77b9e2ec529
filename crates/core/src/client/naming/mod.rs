//! ASCII names for a client's functions and files. A name that the folder has is kept. New ones are chosen for the whole
//! document, so that they do not depend on which operations are chosen.

mod files;
mod functions;
mod prefix;

use super::options::Settings;
use super::selection::Selection;
use crate::listing::sorted;
use crate::model::{Document, Entry};
use crate::routing::without_names;
use prefix::SharedPrefix;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// By `METHOD path`.
pub type Names = BTreeMap<String, Name>;

/// Stored data, as `stem#function`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Name {
    /// The name of its file, without the extension.
    pub stem: String,
    pub function: String,
}

/// An operation that the client has.
#[derive(Debug)]
pub struct Endpoint<'d, 'a> {
    pub entry: &'d Entry<'a>,
    pub category: &'a str,
    pub name: Name,
}

/// For each operation in the order of `sorted`, the label under which `names` has it. A renamed path variable changes
/// the label, but not the operation.
pub fn earlier_labels<'n>(entries: &[&Entry], names: &'n Names) -> Vec<Option<&'n str>> {
    let labels: Vec<_> = entries.iter().map(|entry| entry.label()).collect();
    let current: FxHashSet<_> = labels.iter().collect();
    let mut unmatched: FxHashMap<_, _> = names
        .keys()
        .filter(|label| !current.contains(label))
        .map(|label| (without_names(label), label.as_str()))
        .collect();
    let earlier = |label: &String| match names.get_key_value(label) {
        Some((own, _)) => Some(own.as_str()),
        None if unmatched.is_empty() => None,
        None => unmatched.remove(&without_names(label)),
    };
    labels.iter().map(earlier).collect()
}

/// An operation that has a function keeps it until it is dropped, even if it has moved to another category.
pub fn endpoints<'d, 'a>(
    document: &'d Document<'a>,
    selection: &Selection,
    settings: &Settings,
    earlier: &Names,
) -> Vec<Endpoint<'d, 'a>> {
    let mut entries = sorted(document.operations());
    // `x-ms-paths` may repeat a path.
    entries.dedup_by(|entry, previous| entry.key() == previous.key());
    let kept: Vec<_> = earlier_labels(&entries, earlier).into_iter().map(|label| earlier.get(label?)).collect();
    let paths: Vec<_> = entries.iter().map(|entry| settings.without_base(entry.path).unwrap_or(entry.path)).collect();
    let prefix = SharedPrefix::of(&paths);
    let functions = functions::names(&entries, &paths, &prefix, &kept, earlier);
    let categories: Vec<_> =
        entries.iter().map(|entry| selection.chosen_category(entry).unwrap_or_else(|| entry.categories()[0])).collect();
    let paths: Vec<_> = paths.iter().map(|path| prefix.strip(path)).collect();
    let stems = files::stems(&categories, &paths, &kept);

    let mut endpoints = Vec::new();
    for (index, (function, stem)) in functions.into_iter().zip(stems).enumerate() {
        let entry = entries[index];
        if selection.decides(document, entry).unwrap_or(kept[index].is_some()) {
            endpoints.push(Endpoint { entry, category: categories[index], name: Name { stem, function } });
        }
    }
    endpoints
}

fn digest(text: &str, digits: usize) -> String {
    hex::encode(Sha256::digest(text))[..digits].into()
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        format!("{}#{}", name.stem, name.function)
    }
}

/// Both go into code, and the stem names a file, so a manifest cannot smuggle anything else in.
impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_made_of =
            |part: &str, mark| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == mark);
        match text.split_once('#') {
            Some((stem, function))
                if is_made_of(stem, '-') && is_made_of(function, '_') && files::allowed(stem.into()) == stem =>
            {
                Ok(Self { stem: stem.into(), function: function.into() })
            }
            _ => Err("the name of a function is not of the form file#function"),
        }
    }
}
