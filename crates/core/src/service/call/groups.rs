//! One question, put to one group of a site or to all of them.

use super::{Call, Loaded};
use crate::error::{Error, Result};
use crate::model::Document;
use crate::service::reply::{Context, DocumentMetadata};
use crate::source::discover::{Group, Site};
use crate::text::some_of;
use crate::warning::{Kind, abridged};
use futures::{FutureExt, StreamExt};
use indexmap::IndexSet;
use sha2::{Digest, Sha256};

pub const ALL_GROUPS: &str = "*";
/// Enough that the hung services of a gateway cost one timeout together. Memory is bounded where bodies are read.
const GROUPS_AT_ONCE: usize = 64;

/// What was found in each document, with its group if all were asked.
pub type Findings<T> = Vec<(Option<String>, T)>;

impl Call {
    pub fn wants_all_groups(&self, site: &Site) -> bool {
        self.request.group.as_deref() == Some(ALL_GROUPS) && site.groups.len() > 1
    }

    /// The context has the warnings of each document's list. A group that fails is one too, unless all do.
    pub async fn ask_groups<T, Q>(
        &self,
        site: Site,
        mut context: Context,
        question: Q,
    ) -> Result<(Context, Findings<T>)>
    where
        T: Send + 'static,
        Q: Fn(&Document) -> Result<T> + Copy + Send + Sync,
    {
        let ask = move |mut context: Context, document: &Document| {
            context.warnings.extend(document.warnings());
            Ok((context, question(document)?))
        };
        if !self.wants_all_groups(&site) {
            let (context, found) = self.open(site, context).await?.ask(ask)?;
            return Ok((context, vec![(None, found)]));
        }
        self.slot.give_up();
        let bare = Context { warnings: Vec::new(), ..context.clone() };
        let ask_one = async |(index, group): (usize, &Group)| {
            let visit = site.visit.with_own_slot();
            let outcome = async { Loaded::open(&site, &visit, group, bare.clone()).await?.ask(ask) };
            (index, outcome.await)
        };
        let asking: Vec<_> = site.groups.iter().enumerate().map(|group| ask_one(group).boxed()).collect();
        let mut outcomes: Vec<_> = futures::stream::iter(asking).buffer_unordered(GROUPS_AT_ONCE).collect().await;
        outcomes.sort_by_key(|(index, _)| *index);

        let mut findings = Vec::new();
        let mut sources = Vec::new();
        let mut warnings = Vec::new();
        let mut first_error = None;
        for (group, (_, outcome)) in site.groups.iter().zip(outcomes) {
            let name = group.name.clone().unwrap_or_default();
            match outcome {
                Ok((own, found)) => {
                    sources.extend(own.source.document);
                    warnings
                        .extend(own.warnings.into_iter().map(|warning| warning.within(format!("Group \"{name}\""))));
                    findings.push((Some(name), found));
                }
                Err(error) => {
                    warnings.push(Kind::GroupFailed(error.to_string()).at(name));
                    first_error.get_or_insert(error);
                }
            }
        }
        let combined = combined(&sources, &context.source.entry.document_entry_url);
        context.source.document = Some(combined.ok_or_else(|| first_error.unwrap_or_else(Error::internal))?);
        context.warnings.extend(abridged(warnings, 20));
        Ok((context, findings))
    }
}

/// One source that stands for all the documents that were read.
fn combined(sources: &[DocumentMetadata], entry_url: &str) -> Option<DocumentMetadata> {
    let titles: IndexSet<_> = sources.iter().map(|source| &source.title).collect();
    let fingerprints: String = sources.iter().map(|source| source.document_fingerprint.as_str()).collect();
    Some(DocumentMetadata {
        resolved_spec_url: entry_url.into(),
        title: some_of(&Vec::from_iter(titles), 3),
        group: Some(ALL_GROUPS.into()),
        document_fingerprint: hex::encode(Sha256::digest(fingerprints)),
        ..sources.first()?.clone()
    })
}
