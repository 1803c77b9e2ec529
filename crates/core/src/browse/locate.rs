//! Finds the one operation that a path, URL or operationId means. Where several could, it lists them instead.

use super::Found;
use crate::error::{Code, Error, Result};
use crate::listing::sorted;
use crate::model::redact::redact;
use crate::model::{Document, Entry};
use crate::routing::is_under;
use crate::routing::router::{Match, RequestLine, Router, segments};
use crate::search;
use crate::text::{clip, some_of, unescaped};
use serde::Serialize;
use std::collections::BTreeSet;

const MAX_CANDIDATES: usize = 10;

#[derive(Debug, Serialize)]
struct Candidate<'a> {
    method: &'a str,
    path: &'a str,
    summary: std::borrow::Cow<'a, str>,
}

pub fn locate<'d, 'a>(document: &'d Document<'a>, text: &str, method: Option<&str>) -> Result<Found<&'d Entry<'a>>> {
    let as_typed = unescaped(text);
    let wanted = RequestLine::new(&as_typed);
    let method = method.or(wanted.method);
    let all = |test: &dyn Fn(&Entry) -> bool| sorted(document.entries.iter().filter(|entry| test(entry)));

    let is_key = |entry: &Entry| entry.path == text || entry.path == wanted.text;
    let exact = all(&is_key);
    if !exact.is_empty() {
        return only(exact, method).map(Found::exactly);
    }
    let by_id = all(&|entry| entry.operation_id() == Some(wanted.text));
    if !by_id.is_empty() {
        return Ok(Found::by(only(by_id, method)?, "operationId"));
    }
    // `v1.0/users` would otherwise be read as a host and a path.
    let but_for_slash = all(&|entry| entry.path.strip_prefix('/') == Some(wanted.text));
    if !but_for_slash.is_empty() {
        return Ok(Found::by(only(but_for_slash, method)?, "its path, without the first slash"));
    }

    let graph = document.graph();
    let mut matches = Router::new(document, &graph).matches(&wanted);
    matches.retain(|found| found.is_well_typed);
    if let Some(best) = matches.first().filter(|best| best.is_certain) {
        let tied = matches.iter().filter(|other| other.is_certain && other.rank == best.rank);
        let entry = only(tied.map(|tied| tied.entry).collect(), method)?;
        let prefix = matches.iter().find(|found| found.entry.is(entry)).map_or("", |found| &found.prefix);
        let base = if prefix.is_empty() { String::new() } else { format!(", after the base path {prefix}") };
        return Ok(Found::by(entry, format!("the template {}{base}", entry.path)));
    }
    let by_ending = ending_with(document, &wanted);
    if matches.is_empty() && !by_ending.is_empty() {
        let entry = only(by_ending, method)?;
        return Ok(Found::by(entry, format!("the end of {}", entry.path)));
    }
    Err(not_found(document, &wanted, &matches))
}

/// The operations whose path ends with these segments. Of twins, the one with the shortest path stands for all.
fn ending_with<'d, 'a>(document: &'d Document<'a>, wanted: &RequestLine) -> Vec<&'d Entry<'a>> {
    let ending: Vec<_> = segments(wanted.path).rev().collect();
    if ending.is_empty() {
        return Vec::new();
    }
    let is_match = |entry: &&Entry| segments(entry.path).rev().take(ending.len()).eq(ending.iter().copied());
    let mut entries: Vec<_> = document.operations().filter(is_match).take(100).collect();
    entries.sort_by_key(|entry| (entry.path.len(), entry.key()));
    let is_first = |&(index, entry): &(usize, &&Entry)| !entries[..index].iter().any(|other| other.is_twin_of(entry));
    entries.iter().enumerate().filter(is_first).map(|(_, entry)| *entry).collect()
}

/// One of several equally good operations, if the method leaves just one.
pub fn only<'d, 'a>(mut entries: Vec<&'d Entry<'a>>, method: Option<&str>) -> Result<&'d Entry<'a>> {
    if entries.iter().any(|entry| Some(&*entry.method) == method) {
        entries.retain(|entry| Some(&*entry.method) == method);
    }
    if entries.windows(2).any(|pair| pair[0].path != pair[1].path) {
        return Err(with_candidates("Several operations match.".into(), &entries));
    }
    let methods: Vec<_> = entries.iter().map(|entry| &*entry.method).collect();
    let path = clip(entries.first().map_or("", |entry| entry.path), 300);
    let listed = some_of(&methods, 20);
    let error = match (method, &entries[..]) {
        (Some(method), _) if !methods.contains(&method) => {
            Error::query(Code::MethodNotFound, format!("{path} has no {method} operation. It has: {listed}."))
        }
        (_, [only]) => return Ok(only),
        (_, [first, others @ ..]) if others.iter().all(|other| other.method == first.method) => {
            let message = format!("Several operations have a callback called {path}. Each shows its own.");
            return Err(Error::query(Code::PathNotFound, message).detail("candidates", [(); 0]));
        }
        _ => Error::query(Code::MethodRequired, format!("{path} has several methods."))
            .advise(&format!("Pass one as method: {listed}."), &format!("Put one before the path: {listed}.")),
    };
    Err(error.detail("methods", methods))
}

fn not_found(document: &Document, wanted: &RequestLine, matches: &[Match]) -> Error {
    let shown = redact(&clip(wanted.path, 300));
    if let Some(nearest) = matches.first() {
        let prefix = redact(&clip(&nearest.prefix, 200));
        let reason = format!("{shown} matches only without {prefix}, a prefix that the document does not name.");
        return with_candidates(reason, &matches.iter().map(|found| found.entry).collect::<Vec<_>>());
    }
    if let Some((_, Some(gap))) = document.unreadable.iter().find(|(path, _)| *path == wanted.path) {
        return with_candidates(format!("{shown} cannot be read: {gap}."), &[]);
    }
    let mut reason = format!("No operation matches {shown}.");
    reason.extend(document.warnings().iter().map(|warning| format!(" {warning}")));
    with_candidates(reason, &search::near_operations(document, wanted.path))
}

pub fn with_candidates(reason: String, entries: &[&Entry]) -> Error {
    let entries = &entries[..entries.len().min(MAX_CANDIDATES)];
    let labels: Vec<_> = entries.iter().map(|entry| entry.label()).collect();
    let listed = some_of(&labels, MAX_CANDIDATES);
    let error = if entries.is_empty() {
        Error::query(Code::PathNotFound, reason).advise("Try search_apis.", "Try the search command.")
    } else {
        Error::query(Code::PathNotFound, format!("{reason} Choose one of these: {listed}."))
    };
    let candidates = entries.iter().map(|entry| Candidate {
        method: &entry.method,
        path: entry.path,
        summary: clip(entry.summary(), 80),
    });
    error.detail("candidates", candidates.collect::<Vec<_>>())
}

/// A prefix as it was typed, made regular. Some operation of one of the documents must lie under it.
pub fn known_prefix(documents: &[&Document], typed: &str) -> Result<String> {
    let prefix = format!("/{}", typed.trim().trim_end_matches('*').trim_matches('/'));
    let has_any = |document: &&Document| document.operations().any(|entry| is_under(document, entry, &prefix));
    if !typed.trim().is_empty() && documents.iter().any(has_any) {
        return Ok(prefix);
    }
    let depth = prefix.matches('/').count();
    let start = |path: &'_ str| path.match_indices('/').nth(depth).map_or(path.len(), |(end, _)| end);
    let entries = documents.iter().flat_map(|document| document.operations());
    let all: BTreeSet<_> = entries.map(|entry| &entry.path[..start(entry.path)]).collect();
    let near = Some(search::near_names(all.iter().copied(), &prefix)).filter(|near| !near.is_empty());
    let candidates: Vec<_> = near.unwrap_or_else(|| Vec::from_iter(all)).into_iter().take(20).collect();
    let message = format!("No path is under \"{}\". There are: {}.", clip(typed, 200), some_of(&candidates, 10));
    Err(Error::query(Code::PathNotFound, message).detail("candidates", candidates))
}
