//! A fetched document with all that gives it meaning, and the whole-document view that JavaScript's parsers offer.

use super::envelope::{Context, Source};
use crate::discover::{Group, Site, Spec};
use crate::document::schema::Graph;
use crate::document::{Document, Origin};
use crate::error::Result;
use crate::query::detail::{ApiOperationDocumentation, tree_count};
use crate::query::list::{ApiOperationSummary, sorted};
use crate::query::tree::Room;
use serde::Serialize;
use std::sync::Arc;

pub struct Loaded {
    spec: Arc<Spec>,
    group: Option<String>,
    gateway_prefix: String,
    page_prefix: String,
    context: Context,
}

impl Loaded {
    pub(super) async fn open(site: &Site<'_>, group: &Group, mut context: Context) -> Result<Self> {
        let spec = site.open(group).await?;
        context.warnings.extend(spec.warning.clone());
        Ok(Self {
            spec,
            group: group.name.clone(),
            gateway_prefix: group.gateway_prefix.clone(),
            page_prefix: site.prefix(),
            context,
        })
    }

    pub fn document(&self) -> Result<Document<'_>> {
        let origin =
            Origin { url: Some(&self.spec.url), gateway_prefix: &self.gateway_prefix, page_prefix: &self.page_prefix };
        Document::new(&self.spec.tree, origin)
    }

    /// About how the document was found and decoded.
    pub fn warnings(&self) -> &[String] {
        &self.context.warnings
    }

    /// The source, and its notice.
    pub fn provenance(&self, document: &Document) -> (Source, String) {
        let Context { source, language, .. } = self.context(document);
        let notice = source.notice(language);
        (source, notice)
    }

    pub(super) fn context(&self, document: &Document) -> Context {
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
}

impl ApiDocumentOverview {
    pub fn new(document: &Document) -> Self {
        let operations = sorted(&document.entries).into_iter().map(ApiOperationSummary::whole).collect();
        Self {
            title: document.title.clone(),
            version: document.version.clone(),
            spec_version: document.spec_version.clone(),
            operations,
        }
    }
}

/// The operation with exactly this path and method.
pub fn exact_operation<'a>(document: &'a Document<'a>, path: &str, method: &str) -> Option<ApiOperationDocumentation> {
    let entry =
        document.entries.iter().find(|entry| entry.path == path && entry.method.eq_ignore_ascii_case(method))?;
    let operation = document.operation(entry);
    Some(ApiOperationDocumentation::new(
        &Graph::new(&document.references),
        &operation,
        Room::ample(tree_count(&operation)),
    ))
}
