//! A fetched document with all that gives it meaning.

use crate::error::Result;
use crate::model::{Document, Origin};
use crate::service::reply::Context;
use crate::source::discover::{Group, Site, Spec};
use crate::source::fetch::Visit;
use crate::warning::Kind;
use crate::warning::Warning;
use std::sync::Arc;

#[derive(Debug)]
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
        Ok(Document::new(&self.spec.tree, &self.origin)?)
    }

    /// Answers on this thread, whose cache holds the parsed document. Each question has a budget that keeps it short.
    pub fn ask<T>(&self, question: impl FnOnce(Context, &Document) -> Result<T>) -> Result<T> {
        let document = self.document()?;
        question(self.context(&document), &document)
    }

    /// Those of finding and decoding the document.
    pub fn warnings(&self) -> Vec<Warning> {
        self.context.warnings.clone()
    }

    pub fn context(&self, document: &Document) -> Context {
        let mut context = self.context.clone();
        context.source.set_document(&self.spec, document, self.group.clone());
        context
    }
}
