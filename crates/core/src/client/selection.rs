//! The operations that a run asks for.

use crate::browse::category;
use crate::error::{Code, Error, Result};
use crate::model::{Document, Entry};
use crate::search::near_names;
use crate::text::{clip, is_alike, some_of};
use std::collections::BTreeSet;

/// With neither categories nor prefixes, it has every operation.
#[derive(Debug)]
pub struct Selection<'a> {
    categories: Vec<&'a str>,
    prefixes: Vec<String>,
}

impl<'a> Selection<'a> {
    /// Each category and each prefix must be one that the document has.
    pub fn new(document: &Document<'a>, categories: &[String], prefixes: &[String]) -> Result<Self> {
        if document.operations().next().is_none() {
            return Err(Error::query(Code::PathNotFound, "The document has no operation that a client can call."));
        }
        Ok(Self {
            categories: categories.iter().map(|name| exact_category(document, name)).collect::<Result<_>>()?,
            prefixes: prefixes.iter().map(|prefix| known_prefix(document, prefix)).collect::<Result<_>>()?,
        })
    }

    /// The category under which an operation is chosen, if it is.
    pub fn category_of<'e>(&self, document: &Document<'e>, entry: &Entry<'e>) -> Option<&'e str> {
        if entry.event.is_some() {
            return None;
        }
        let own = entry.categories();
        if let Some(named) = own.iter().find(|category| self.categories.contains(category)) {
            return Some(named);
        }
        let is_everything = self.categories.is_empty() && self.prefixes.is_empty();
        let is_under_prefix = self.prefixes.iter().any(|prefix| is_under(document, entry, prefix));
        (is_everything || is_under_prefix).then_some(own[0])
    }
}

/// A script must not come to mean another category, so a name that is only near is not enough.
fn exact_category<'a>(document: &Document<'a>, typed: &str) -> Result<&'a str> {
    let found = category::find(document, typed)?.value;
    let refusal = if !is_alike(found, typed) {
        format!("There is no category \"{}\". Near it: {}.", clip(typed, 200), clip(found, 200))
    } else if !document.operations().any(|entry| entry.categories().contains(&found)) {
        format!("The category \"{}\" has only requests that the server sends.", clip(found, 200))
    } else {
        return Ok(found);
    };
    Err(Error::query(Code::CategoryNotFound, refusal).detail("candidates", [found]))
}

fn known_prefix(document: &Document, typed: &str) -> Result<String> {
    let prefix = format!("/{}", typed.trim().trim_end_matches('*').trim_matches('/'));
    if !typed.trim().is_empty() && document.operations().any(|entry| is_under(document, entry, &prefix)) {
        return Ok(prefix);
    }
    let depth = prefix.matches('/').count();
    let start = |path: &'_ str| path.match_indices('/').nth(depth).map_or(path.len(), |(end, _)| end);
    let all: BTreeSet<_> = document.operations().map(|entry| &entry.path[..start(entry.path)]).collect();
    let near = Some(near_names(all.iter().copied(), &prefix)).filter(|near| !near.is_empty());
    let candidates: Vec<_> = near.unwrap_or_else(|| Vec::from_iter(all)).into_iter().take(20).collect();
    let message = format!("No path is under \"{}\". There are: {}.", clip(typed, 200), some_of(&candidates, 10));
    Err(Error::query(Code::PathNotFound, message).detail("candidates", candidates))
}

/// By whole segments, of the documented path or of the request path.
fn is_under<'a>(document: &Document<'a>, entry: &Entry<'a>, prefix: &str) -> bool {
    let holds =
        |path: &str| path.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '{']));
    prefix == "/" || holds(entry.path) || holds(&document.request_path(entry))
}
