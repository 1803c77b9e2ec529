//! What exists only for the JavaScript exports of 0.1.5: `DocumentDiscoveryService.resolve`, `load` and the parsers.

use super::call::Call;
use crate::browse::json::field::TreeBudget;
use crate::browse::json::operation::{ApiOperationDocumentation, tree_count};
use crate::error::Result;
use crate::listing::{ApiOperationSummary, sorted};
use crate::model::{Document, Entry};
use crate::service::reply::shown;
use crate::source::discover::{ApiDocumentType, Group};
use serde::Serialize;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resolution {
    requested_url: String,
    document_entry_url: String,
    fetched_at: String,
    document_type: ApiDocumentType,
    groups: Vec<ListedGroup>,
    selected_group: Option<String>,
    /// Absent while there are several groups and none is named.
    document: Option<RawDocument>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct ListedGroup {
    name: String,
    spec_url: String,
}

#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct RawDocument {
    requested_url: String,
    document_entry_url: String,
    resolved_spec_url: String,
    fetched_at: String,
    group: Option<String>,
    raw_text: String,
    /// As JSON text, for JavaScript to parse.
    raw_document: String,
    fingerprint: String,
}

/// The groups behind an address, and the raw document of the one that is meant.
pub async fn resolve(call: Call) -> Result<Resolution> {
    let (site, context) = call.site().await?;
    let entry = context.source.entry;
    let list = |group: &Group| {
        Some(ListedGroup { name: group.name.clone()?, spec_url: shown(group.url().unwrap_or(&site.url).as_str()) })
    };
    let is_open = call.request.group.is_none() && site.linked_group().is_none() && site.group_names().len() > 1;
    let mut document = None;
    if !is_open {
        let (group, _) = site.choose(call.request.group.as_deref())?;
        let spec = site.open(&site.visit, group).await?;
        document = Some(RawDocument {
            requested_url: entry.requested_url.clone(),
            document_entry_url: entry.document_entry_url.clone(),
            resolved_spec_url: shown(spec.fetched.url.as_str()),
            fetched_at: spec.fetched.fetched_at.clone(),
            group: group.name.clone(),
            raw_text: spec.fetched.text().0.into(),
            raw_document: spec.tree.root().source(),
            fingerprint: spec.fingerprint.clone(),
        });
    }
    Ok(Resolution {
        requested_url: entry.requested_url,
        document_entry_url: entry.document_entry_url,
        fetched_at: entry.fetched_at,
        document_type: site.kind,
        groups: site.groups.iter().filter_map(list).collect(),
        selected_group: document.as_ref().and_then(|document| document.group.clone()),
        document,
    })
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiDocumentOverview {
    pub title: String,
    pub version: String,
    pub spec_version: String,
    pub operations: Vec<ApiOperationSummary>,
    /// The requests that the server sends: webhooks and callbacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub webhooks: Option<Vec<ApiOperationSummary>>,
}

impl ApiDocumentOverview {
    pub fn new(document: &Document) -> Self {
        let all = sorted(&document.entries).into_iter().map(ApiOperationSummary::whole);
        let (operations, webhooks): (_, Vec<_>) = all.partition(|summary| summary.sent_by_server.is_none());
        Self {
            title: document.title.clone(),
            version: document.version.clone(),
            spec_version: document.spec_version.clone(),
            operations,
            webhooks: (!webhooks.is_empty()).then_some(webhooks),
        }
    }
}

pub fn operation_in_full<'a>(document: &Document<'a>, entry: &Entry<'a>) -> ApiOperationDocumentation {
    let operation = document.operation(entry);
    ApiOperationDocumentation::new(&document.graph(), &operation, TreeBudget::unlimited(tree_count(&operation)))
}
