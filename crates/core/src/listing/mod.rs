//! Pages of items, and an operation as a list shows it.

pub mod pages;

use crate::model::{Entry, Event};
use crate::text::clip;
use serde::Serialize;
use serde_with::skip_serializing_none;

/// A list is for choosing from, so its descriptions end after this many characters.
const LISTED_DESCRIPTION: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Paging {
    /// From 1.
    pub page: usize,
    pub size: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pagination {
    pub page: usize,
    pub page_size: usize,
    pub total: usize,
    pub total_pages: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paginated<T> {
    pub items: Vec<T>,
    pub pagination: Pagination,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOperationReference {
    #[cfg_attr(test, ts(type = "HttpMethod"))]
    pub method: String,
    pub path: String,
    /// In an overview.
    pub summary: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SentByServer {
    Webhook,
    Callback,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum MatchedField {
    Path,
    Summary,
    Description,
    OperationId,
    Category,
    Parameter,
    Field,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOperationSummary {
    /// The key in the document's `paths`, or the name of a webhook or callback.
    pub path: String,
    #[cfg_attr(test, ts(type = "HttpMethod"))]
    pub method: String,
    pub summary: String,
    pub description: String,
    pub operation_id: Option<String>,
    pub categories: Vec<String>,
    pub deprecated: Option<bool>,
    /// Present for a request that the server sends.
    pub sent_by_server: Option<SentByServer>,
    /// In a list of all groups.
    pub group: Option<String>,
    /// In a search: where the keyword matched.
    pub matched_fields: Option<Vec<MatchedField>>,
    /// In a search: the parameter that matched.
    pub matched_parameter: Option<String>,
    /// In a search: the path of the request or response field that matched.
    pub matched_field_path: Option<String>,
    /// In a search: the other paths at which the same operation is served.
    pub also_at: Option<Vec<String>>,
}

impl Paging {
    /// How many items there are before this page.
    pub fn start(self) -> usize {
        self.end() - self.size
    }

    /// How many items there are up to the end of this page.
    pub fn end(self) -> usize {
        self.page.saturating_mul(self.size)
    }

    pub fn of(self, total: usize) -> Pagination {
        Pagination { page: self.page, page_size: self.size, total, total_pages: total.div_ceil(self.size) }
    }

    pub fn cut<T>(self, all: Vec<T>) -> Paginated<T> {
        let pagination = self.of(all.len());
        Paginated { items: all.into_iter().take(self.end()).skip(self.start()).collect(), pagination }
    }
}

impl<T> Paginated<T> {
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Paginated<U> {
        Paginated { items: self.items.iter().map(convert).collect(), pagination: self.pagination }
    }
}

impl ApiOperationSummary {
    pub fn whole(entry: &Entry) -> Self {
        Self::new(entry, entry.description().into())
    }

    pub fn listed(entry: &Entry) -> Self {
        Self::new(entry, clip(entry.description(), LISTED_DESCRIPTION).into())
    }

    fn new(entry: &Entry, description: String) -> Self {
        let sent_by_server = entry.event.map(|event| match event {
            Event::Webhook => SentByServer::Webhook,
            Event::Callback { .. } => SentByServer::Callback,
        });
        Self {
            path: entry.path.into(),
            method: entry.method.to_string(),
            summary: entry.summary().into(),
            description,
            operation_id: entry.operation_id().map(Into::into),
            categories: owned(&entry.categories()),
            deprecated: entry.is_deprecated().then_some(true),
            sent_by_server,
            group: None,
            matched_fields: None,
            matched_parameter: None,
            matched_field_path: None,
            also_at: None,
        }
    }
}

impl ApiOperationReference {
    pub fn new(entry: &Entry) -> Self {
        Self { method: entry.method.to_string(), path: entry.path.into(), summary: None }
    }

    pub fn summarised(entry: &Entry) -> Self {
        Self { summary: Some(clip(entry.summary(), 80).into()), ..Self::new(entry) }
    }
}

pub fn sorted<'d, 'a>(entries: impl IntoIterator<Item = &'d Entry<'a>>) -> Vec<&'d Entry<'a>> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_unstable_by(|a, b| a.key().cmp(&b.key()));
    entries
}

/// Results leave an empty list out.
pub fn non_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

pub fn owned(list: &[impl ToString]) -> Vec<String> {
    list.iter().map(ToString::to_string).collect()
}
