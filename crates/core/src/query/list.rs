//! Pages of categories and of operation summaries.

use crate::document::{Document, Entry};
use crate::error::{Code, Error, Result};
use crate::text::{clip, some_of};
use serde::Serialize;
use serde_with::skip_serializing_none;

/// A list is for choosing from, so its descriptions end after this many characters.
const LISTED_DESCRIPTION: usize = 200;

#[derive(Clone, Copy)]
pub struct Paging {
    /// From 1.
    pub page: usize,
    pub size: usize,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pagination {
    pub page: usize,
    pub page_size: usize,
    pub total: usize,
    pub total_pages: usize,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paginated<T> {
    pub items: Vec<T>,
    pub pagination: Pagination,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiCategory {
    pub name: String,
    pub operation_count: usize,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOperationSummary {
    /// The key in the document's `paths`.
    pub path: String,
    #[cfg_attr(test, ts(type = "HttpMethod"))]
    pub method: String,
    pub summary: String,
    pub description: String,
    pub operation_id: Option<String>,
    pub categories: Vec<String>,
    pub deprecated: Option<bool>,
    /// In a search of all groups.
    pub group: Option<String>,
    /// In a search: where the keyword matched.
    pub matched_fields: Option<Vec<super::search::MatchedField>>,
    /// In a search: the parameter that matched.
    pub matched_parameter: Option<String>,
    /// In a search: the path of the request or response field that matched.
    pub matched_field_path: Option<String>,
}

impl Paging {
    /// How many items there are up to the end of this page.
    pub fn end(self) -> usize {
        self.page.saturating_mul(self.size)
    }

    pub fn of(self, total: usize) -> Pagination {
        Pagination { page: self.page, page_size: self.size, total, total_pages: total.div_ceil(self.size) }
    }

    pub fn cut<T>(self, all: Vec<T>) -> Paginated<T> {
        let pagination = self.of(all.len());
        Paginated { items: all.into_iter().take(self.end()).skip(self.end() - self.size).collect(), pagination }
    }
}

impl<T> Paginated<T> {
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Paginated<U> {
        Paginated { items: self.items.iter().map(convert).collect(), pagination: self.pagination }
    }
}

impl ApiOperationSummary {
    pub fn whole(entry: &Entry) -> Self {
        Self {
            path: entry.path.into(),
            method: entry.method.to_string(),
            summary: entry.summary().into(),
            description: entry.description().into(),
            operation_id: entry.operation_id().map(Into::into),
            categories: super::owned(&entry.categories()),
            deprecated: entry.is_deprecated().then_some(true),
            group: None,
            matched_fields: None,
            matched_parameter: None,
            matched_field_path: None,
        }
    }

    pub fn listed(entry: &Entry) -> Self {
        let mut summary = Self::whole(entry);
        summary.description = clip(&summary.description, LISTED_DESCRIPTION).into();
        summary
    }
}

pub fn categories(document: &Document) -> Vec<ApiCategory> {
    let mut counts = rustc_hash::FxHashMap::default();
    document.entries.iter().flat_map(Entry::categories).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts.into_iter().map(|(name, operation_count)| ApiCategory { name: name.into(), operation_count }).collect()
}

pub fn sorted<'d, 'a>(entries: impl IntoIterator<Item = &'d Entry<'a>>) -> Vec<&'d Entry<'a>> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_unstable_by(|a, b| a.key().cmp(&b.key()));
    entries
}

pub fn in_category<'d, 'a>(document: &'d Document<'a>, name: &str) -> Result<Vec<&'d Entry<'a>>> {
    let entries = sorted(document.entries.iter().filter(|entry| entry.categories().contains(&name)));
    if !entries.is_empty() {
        return Ok(entries);
    }
    let names: Vec<_> = categories(document).into_iter().map(|category| category.name).collect();
    let near = super::search::near_names(names.iter().map(String::as_str), name);
    let offer = if near.is_empty() { String::new() } else { format!(" Near it: {}.", some_of(&near, 5)) };
    let message = format!("There is no category \"{}\".{offer} list_api_categories has them all.", clip(name, 200));
    Err(Error::query(Code::CategoryNotFound, message).detail("candidates", near))
}
