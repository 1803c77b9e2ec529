//! ASCII names for a client's functions and files. They are chosen for the whole document, so that choosing more
//! operations renames none.

use crate::model::names::pascal_case;
use crate::model::{Document, Entry, Piece, Template};
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const MAX_STEM_WORDS: usize = 8;
/// The client's own files, and the names that Windows keeps for devices.
const RESERVED_STEMS: [&str; 8] = ["index", "models", "client", "openapi", "con", "prn", "aux", "nul"];

/// The function of each operation, by `METHOD path`.
#[derive(Debug, Default)]
pub struct FunctionNames(pub BTreeMap<String, String>);

impl FunctionNames {
    /// Where two paths spell one name, the operation that had it in `earlier` keeps it. The other gets a tail that
    /// comes from its own path.
    pub fn new(document: &Document, earlier: &Self) -> Self {
        let mut named: Vec<_> = document.operations().map(|entry| (entry.label(), spelled(entry))).collect();
        named.sort_by_cached_key(|(label, name)| {
            let oddities = label.bytes().filter(|b| !b.is_ascii_lowercase() && !b"/{}".contains(b)).count();
            (earlier.0.get(label) != Some(name), oddities, label.matches('{').count() == 0, label.len(), label.clone())
        });
        let mut taken = FxHashSet::default();
        let mut names = BTreeMap::new();
        for (label, name) in named {
            let had_tail = earlier.0.get(&label).is_some_and(|own| own.contains('_'));
            let mut own = name.clone();
            let mut digits = 4;
            if had_tail || !label.is_ascii() {
                own = format!("{name}_{}", tail(&label, digits));
            }
            while !taken.insert(own.clone()) && digits < 64 {
                own = format!("{name}_{}", tail(&label, digits));
                digits += 4;
            }
            names.insert(label, own);
        }
        Self(names)
    }
}

/// `GET /users/{id}/roles` as `getUsersByIdRoles`.
fn spelled(entry: &Entry) -> String {
    let template = Template::parse(entry.path);
    let word = |piece: &Piece| match piece {
        Piece::Literal(text) => pascal_case(&ascii(text)),
        Piece::Variable(variable) => format!("By{}", pascal_case(&ascii(variable.name))),
    };
    let path: String = template.pieces.iter().map(word).chain([pascal_case(&ascii(template.query))]).collect();
    let method: String = entry.method.chars().filter(char::is_ascii_alphabetic).collect();
    let method = if method.is_empty() { "call".into() } else { method.to_ascii_lowercase() };
    // A second word keeps it from being a keyword, or a name that the file imports.
    method + if path.is_empty() { "Root" } else { &path }
}

fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), " ")
}

fn tail(text: &str, digits: usize) -> String {
    hex::encode(Sha256::digest(text))[..digits].into()
}

/// The name of each category's file, in lower case and without `.ts`.
pub fn file_stems<'a>(document: &Document<'a>) -> FxHashMap<&'a str, String> {
    let mut paths = BTreeMap::<&str, Vec<&str>>::new();
    for entry in document.operations() {
        for category in entry.categories() {
            paths.entry(category).or_default().push(entry.path);
        }
    }
    // A category that spells its own name has the first choice.
    let mut categories = Vec::from_iter(paths);
    categories.sort_by_key(|(category, _)| !category.is_ascii());
    let mut taken = FxHashSet::default();
    let mut stems = FxHashMap::default();
    for (category, paths) in categories {
        let own = Some(kebab(category)).filter(|own| category.is_ascii() && own.contains(char::is_alphabetic));
        let (usual, longer) = from_paths(&paths);
        let first = own.unwrap_or(usual);
        let with_tail = |digits| format!("{first}-{}", tail(category, digits));
        let candidates = [first.clone(), longer, with_tail(4), with_tail(64)].map(allowed);
        if let Some(stem) = candidates.into_iter().find(|stem| !taken.contains(stem)) {
            taken.insert(stem.clone());
            stems.insert(category, stem);
        }
    }
    stems
}

/// The segments that most of the paths start with, and the same with the commonest next one.
fn from_paths(paths: &[&str]) -> (String, String) {
    let is_version = |segment: &str| segment.strip_prefix('v').is_some_and(|rest| rest.parse::<f32>().is_ok());
    let is_telling = |segment: &String| !matches!(segment.as_str(), "" | "api") && !is_version(segment);
    let segments =
        |path: &&str| path.split('/').filter(|part| !part.contains('{')).map(kebab).filter(is_telling).collect();
    let mut rest: Vec<Vec<String>> = paths.iter().map(segments).collect();
    let mut shared = Vec::new();
    let mut next = None;
    for depth in 0..MAX_STEM_WORDS {
        let mut counts = BTreeMap::<&String, usize>::new();
        for segment in rest.iter().filter_map(|path| path.get(depth)) {
            *counts.entry(segment).or_default() += 1;
        }
        let Some((segment, count)) = counts.into_iter().rev().max_by_key(|(_, count)| *count) else { break };
        let segment = segment.clone();
        // The last segment of a lone path is its verb.
        let is_shared = count * 2 > paths.len() && rest.iter().any(|path| path.len() > depth + 1 || count > 1);
        if depth > 0 && !is_shared {
            next = Some(segment);
            break;
        }
        rest.retain(|path| path.get(depth) == Some(&segment));
        shared.push(segment);
    }
    let usual = if shared.is_empty() { "api".into() } else { kebab(&shared.join("-")) };
    let longer = next.map_or_else(|| usual.clone(), |next| format!("{usual}-{next}"));
    (usual, longer)
}

/// `SysUser controller` as `sys-user-controller`.
fn kebab(text: &str) -> String {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in text.chars().take(80) {
        if c.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().take(MAX_STEM_WORDS).collect::<Vec<_>>().join("-")
}

fn allowed(stem: String) -> String {
    let is_port = stem.len() == 4 && ["com", "lpt"].contains(&&stem[..3]) && stem.ends_with(char::is_numeric);
    if is_port || RESERVED_STEMS.contains(&stem.as_str()) { stem + "-api" } else { stem }
}
