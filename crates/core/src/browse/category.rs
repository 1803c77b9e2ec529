//! A document's categories, and the one that a name means.

use super::Found;
use crate::error::{Code, Error, Result};
use crate::listing::sorted;
use crate::model::{Document, Entry};
use crate::search::{meant_names, near_names};
use crate::text::{clip, is_alike, some_of, unescaped};
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::BTreeMap;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiCategory {
    pub name: String,
    pub operation_count: usize,
    /// In a list of all groups.
    pub group: Option<String>,
}

/// In code point order.
pub fn all(document: &Document) -> Vec<ApiCategory> {
    let category =
        |(name, operation_count): (&str, usize)| ApiCategory { name: name.into(), operation_count, group: None };
    counts(document).into_iter().map(category).collect()
}

fn counts<'a>(document: &Document<'a>) -> BTreeMap<&'a str, usize> {
    let mut counts = rustc_hash::FxHashMap::default();
    for name in document.entries.iter().flat_map(Entry::categories) {
        *counts.entry(name).or_default() += 1;
    }
    counts.into_iter().collect()
}

pub fn operations<'d, 'a>(document: &'d Document<'a>, name: &str) -> Vec<&'d Entry<'a>> {
    sorted(document.entries.iter().filter(|entry| entry.categories().contains(&name)))
}

/// The category that has this name or, failing that, is the only one to have its words.
pub fn find<'a>(document: &Document<'a>, typed: &str) -> Result<Found<&'a str>> {
    if let Some(name) = document.entries.iter().flat_map(Entry::categories).find(|name| *name == typed) {
        return Ok(Found::exactly(name));
    }
    let typed = unescaped(typed.trim());
    let counts = counts(document);
    let names = || counts.keys().copied();
    let attempts: [&dyn Fn() -> Vec<&'a str>; 3] = [
        &|| names().filter(|name| name.trim() == typed).collect(),
        &|| names().filter(|name| is_alike(name, &typed)).collect(),
        &|| meant_names(names(), &typed),
    ];
    let mut near = attempts.iter().map(|attempt| attempt()).find(|fitting| !fitting.is_empty()).unwrap_or_default();
    if let [only] = near[..] {
        return Ok(Found::by(only, format!("the only category with such a name, \"{only}\"")));
    }
    if near.is_empty() {
        near = near_names(names(), &typed);
    }
    near.truncate(20);
    let offer = if near.is_empty() { String::new() } else { format!(" Near it: {}.", some_of(&near, 10)) };
    let error = Error::query(Code::CategoryNotFound, format!("There is no category \"{}\".{offer}", clip(&typed, 200)));
    Err(error.advise("list_api_categories has them all.", "The list command has them all.").detail("candidates", near))
}
