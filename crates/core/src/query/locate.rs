//! Finds the one operation that a path, URL or operationId means. Where several could, it lists them instead.

use super::list::sorted;
use super::search;
use super::template::{Concrete, Match};
use crate::address::redact;
use crate::document::{Document, Entry};
use crate::error::{Code, Error, Result};
use crate::text::{clip, some_of};
use serde::Serialize;

const MAX_CANDIDATES: usize = 10;

pub struct Located<'a> {
    pub entry: &'a Entry<'a>,
    /// Says how it matched, unless by its exact key.
    pub matched_by: Option<String>,
}

#[derive(Serialize)]
struct Candidate<'a> {
    method: &'a str,
    path: &'a str,
    summary: std::borrow::Cow<'a, str>,
}

pub fn locate<'a>(document: &'a Document<'a>, text: &str, method: Option<&str>) -> Result<Located<'a>> {
    let wanted = Concrete::new(text);
    let method = method.or(wanted.method);
    let exact = sorted(document.entries.iter().filter(|entry| entry.path == text || entry.path == wanted.text));
    if !exact.is_empty() {
        return Ok(Located { entry: with_method(&exact, method)?, matched_by: None });
    }
    let by_id = sorted(document.entries.iter().filter(|entry| entry.operation_id() == Some(wanted.text)));
    if !by_id.is_empty() {
        return Ok(Located { entry: only(by_id, method)?, matched_by: Some("operationId".into()) });
    }
    let matches = wanted.matches(document);
    let Some(best) = matches.first().filter(|best| best.is_certain) else {
        return Err(not_found(document, &wanted, &matches));
    };
    let tied = matches.iter().filter(|other| other.is_certain && other.rank == best.rank);
    let entry = only(tied.map(|tied| tied.entry).collect(), method)?;
    let prefix = matches.iter().find(|found| std::ptr::eq(found.entry, entry)).map_or("", |found| &found.prefix);
    let base = if prefix.is_empty() { String::new() } else { format!(", after the base path {prefix}") };
    Ok(Located { entry, matched_by: Some(format!("the template {}{base}", entry.path)) })
}

/// One of several equally good operations, if the method leaves just one.
pub fn only<'a>(mut entries: Vec<&'a Entry<'a>>, method: Option<&str>) -> Result<&'a Entry<'a>> {
    if entries.iter().any(|entry| Some(&*entry.method) == method) {
        entries.retain(|entry| Some(&*entry.method) == method);
    }
    if entries.windows(2).all(|pair| pair[0].path == pair[1].path) {
        return with_method(&entries, method);
    }
    Err(with_candidates("Several operations match.".into(), &entries))
}

fn with_method<'a>(entries: &[&'a Entry<'a>], method: Option<&str>) -> Result<&'a Entry<'a>> {
    let methods: Vec<_> = entries.iter().map(|entry| &*entry.method).collect();
    let (path, listed) = (clip(entries.first().map_or("", |entry| entry.path), 300), some_of(&methods, 20));
    let error = match (method, entries) {
        (None, [only]) => return Ok(only),
        (None, _) => {
            Error::query(Code::MethodRequired, format!("{path} has several methods. Pass one as method: {listed}."))
        }
        (Some(method), _) => match entries.iter().find(|entry| entry.method == method) {
            Some(entry) => return Ok(entry),
            None => Error::query(Code::MethodNotFound, format!("{path} has no {method} operation. It has: {listed}.")),
        },
    };
    Err(error.detail("methods", methods))
}

fn not_found<'a>(document: &'a Document<'a>, wanted: &Concrete, matches: &[Match]) -> Error {
    let shown = redact(&clip(wanted.path, 300));
    if let Some(nearest) = matches.first() {
        let reason = format!(
            "{shown} matches only without {}, a prefix that the document does not name.",
            clip(&redact(&nearest.prefix), 200)
        );
        return with_candidates(reason, &matches.iter().map(|found| found.entry).collect::<Vec<_>>());
    }
    if let Some((_, Some(broken))) = document.unreadable.iter().find(|(path, _)| *path == wanted.path) {
        return with_candidates(format!("{shown} cannot be read: {broken}."), &[]);
    }
    let reason = [format!("No operation matches {shown}.")].into_iter().chain(document.warnings());
    with_candidates(reason.collect::<Vec<_>>().join(" "), &search::near_operations(document, wanted.path))
}

pub fn with_candidates(reason: String, entries: &[&Entry]) -> Error {
    let entries = &entries[..entries.len().min(MAX_CANDIDATES)];
    let labels: Vec<_> = entries.iter().map(|entry| entry.label()).collect();
    let advice = if labels.is_empty() {
        "Try search_apis.".into()
    } else {
        format!("Pass one of these as method and path: {}.", some_of(&labels, MAX_CANDIDATES))
    };
    let candidates = entries.iter().map(|entry| Candidate {
        method: &entry.method,
        path: entry.path,
        summary: clip(entry.summary(), 80),
    });
    Error::query(Code::PathNotFound, format!("{reason} {advice}")).detail("candidates", candidates.collect::<Vec<_>>())
}
