//! The file of each function. There is one for each category or, where categories say nothing, for each start of a path.

use super::prefix::{is_boilerplate, is_variable};
use super::{Name, digest};
use crate::routing::router::segments;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

const MAX_STEM_WORDS: usize = 8;
/// A file whose paths part ways is named for this many of the ways, at most.
const MAX_BRANCHES: usize = 3;
/// A document's only category says nothing once it has more operations than this.
const MAX_IN_ONLY_CATEGORY: usize = 30;
/// The client's own files, and the names that Windows keeps for devices.
const RESERVED_STEMS: [&str; 8] = ["index", "models", "client", "openapi", "con", "prn", "aux", "nul"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Module<'a> {
    Category(&'a str),
    /// For the paths that start with this word.
    Path(String),
}

/// All three go with the operations. A new operation joins the file that its module's others have.
pub fn stems(categories: &[&str], paths: &[&str], kept: &[Option<&Name>]) -> Vec<String> {
    let words: Vec<Vec<_>> = paths.iter().map(|path| words(path)).collect();
    let has_one_category =
        categories.len() > MAX_IN_ONLY_CATEGORY && categories.iter().all(|own| *own == categories[0]);
    let mut modules = BTreeMap::<_, Vec<usize>>::new();
    for (index, category) in categories.iter().enumerate() {
        let by_path = || Module::Path(words[index].first().cloned().unwrap_or_else(|| "root".into()));
        let module = if has_one_category || *category == "default" { by_path() } else { Module::Category(category) };
        modules.entry(module).or_default().push(index);
    }
    let paths_of = |members: &[usize]| members.iter().map(|&index| &words[index][..]).collect::<Vec<_>>();
    let mut modules_under = FxHashMap::<_, usize>::default();
    for members in modules.values() {
        let common = common_start(&paths_of(members));
        (1..=common.len()).for_each(|length| *modules_under.entry(&common[..length]).or_default() += 1);
    }

    // A category that spells its own name has the first choice.
    let mut modules = Vec::from_iter(modules);
    modules.sort_by_key(|(module, _)| own_stem(module).is_none());
    let mut taken: FxHashSet<_> = kept.iter().flatten().map(|name| name.stem.clone()).collect();
    let mut stems = vec![String::new(); paths.len()];
    for (module, members) in modules {
        let existing = members.iter().find_map(|&index| kept[index]).map(|name| name.stem.clone());
        let stem = existing.unwrap_or_else(|| {
            let paths = paths_of(&members);
            let common = common_start(&paths);
            let longer = with_branches(common, &paths);
            let is_its_own = modules_under.get(common) == Some(&1);
            let first = own_stem(&module).unwrap_or_else(|| if is_its_own { common.join("-") } else { longer.clone() });
            let with_digest = |digits| format!("{first}-{}", digest(&format!("{module:?}"), digits));
            let mut candidates = [first.clone(), longer, with_digest(4), with_digest(64)].into_iter().map(allowed);
            candidates.find(|stem| taken.insert(stem.clone())).unwrap_or_default()
        });
        for index in members {
            stems[index] = kept[index].map_or(&stem, |name| &name.stem).clone();
        }
    }
    stems
}

fn own_stem(module: &Module) -> Option<String> {
    match module {
        Module::Category(name) => Some(kebab(name)).filter(|own| name.is_ascii() && own.contains(char::is_alphabetic)),
        Module::Path(word) => Some(word.clone()),
    }
}

/// The segments that say what a path is about.
fn words(path: &str) -> Vec<String> {
    let telling = segments(path).filter(|segment| !is_variable(segment) && !is_boilerplate(segment));
    telling.map(kebab).filter(|word| !word.is_empty()).take(MAX_STEM_WORDS / 2).collect()
}

/// What all the paths start with. The last segment of a lone path is its verb, and is left out.
fn common_start<'w>(paths: &[&'w [String]]) -> &'w [String] {
    let first = paths[0];
    let shared = |path: &&[String]| path.iter().zip(first).take_while(|(own, theirs)| own == theirs).count();
    let length = paths.iter().map(shared).min().unwrap_or(0);
    &first[..if paths.len() == 1 && length > 1 { length - 1 } else { length }]
}

/// The common start and the words that follow it, commonest first: `/about` and `/stats` give `about-stats`.
fn with_branches(common: &[String], paths: &[&[String]]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for next in paths.iter().filter_map(|path| path.get(common.len())) {
        *counts.entry(next).or_default() += 1;
    }
    let mut branches = Vec::from_iter(counts);
    branches.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    // Many different words after a common start are its verbs, which name no part of it.
    if branches.len() > MAX_BRANCHES && !common.is_empty() && branches[0].1 <= 2 {
        branches.clear();
    }
    let named = common.iter().map(String::as_str).chain(branches.iter().take(MAX_BRANCHES).map(|(word, _)| *word));
    Some(kebab(&Vec::from_iter(named).join("-"))).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "api".into())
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

pub fn allowed(stem: String) -> String {
    let is_port = stem.len() == 4 && ["com", "lpt"].contains(&&stem[..3]) && stem.ends_with(char::is_numeric);
    if is_port || RESERVED_STEMS.contains(&stem.as_str()) { stem + "-api" } else { stem }
}
