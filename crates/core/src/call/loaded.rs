//! A fetched document with all that gives it meaning, and the whole-document view that JavaScript's parsers offer.

use crate::discover::{Group, Site, Spec};
use crate::document::{Document, Entry, Origin};
use crate::error::Result;
use crate::fetch::Visit;
use crate::query::detail::{ApiOperationDocumentation, tree_count};
use crate::query::field::Room;
use crate::query::list::{ApiOperationSummary, sorted};
use crate::reply::Context;
use crate::warning::Kind;
use serde::Serialize;
use std::sync::Arc;

pub struct Loaded {
    pub spec: Arc<Spec>,
    pub origin: Origin,
    group: Option<String>,
    context: Context,
}

impl Loaded {
    pub(super) async fn open(site: &Site, visit: &Visit, group: &Group, mut context: Context) -> Result<Self> {
        let spec = site.open(visit, group).await?;
        if spec.is_garbled {
            context.warnings.push(Kind::Garbled.into());
        }
        let origin = Origin {
            url: Some(spec.fetched.url.clone()),
            gateway_prefix: group.gateway_prefix.clone(),
            page_prefix: site.prefix(),
        };
        Ok(Self { spec, origin, group: group.name.clone(), context })
    }

    /// A saved document does not say which gateway it was behind, so it is taken to be behind the other's.
    pub fn share_origin(first: &mut Self, second: &mut Self) {
        let is_saved = |loaded: &Self| loaded.spec.fetched.url.scheme() == "file";
        match (is_saved(first), is_saved(second)) {
            (true, false) => first.origin.clone_from(&second.origin),
            (false, true) => second.origin.clone_from(&first.origin),
            _ => {}
        }
    }

    pub fn document(&self) -> Result<Document<'_>> {
        Document::new(&self.spec.tree, &self.origin)
    }

    pub fn context(&self, document: &Document) -> Context {
        let mut context = self.context.clone();
        context.source.set_document(&self.spec, document, self.group.clone());
        context
    }
}

#[derive(Serialize)]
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
    ApiOperationDocumentation::new(&document.graph(), &operation, Room::ample(tree_count(&operation)))
}
