//! `search_apis`, in one group or in all of them.

use super::envelope::{Answer, Context, DocumentMetadata};
use super::{Loaded, lists};
use crate::discover::{Group, Site};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::query::abridged;
use crate::query::list::{ApiOperationSummary, Paginated, Paging};
use crate::query::search::{Hit, search};
use crate::text::some_of;
use futures::{FutureExt, StreamExt};
use indexmap::IndexSet;
use sha2::{Digest, Sha256};

pub const ALL_GROUPS: &str = "*";
const GROUPS_AT_ONCE: usize = 4;

pub fn in_document<'a>(context: &Context, document: &'a Document<'a>, keyword: &str, paging: Paging) -> Answer {
    let (total, hits) = search(document, keyword, paging.end());
    lists::summaries(context, page_of(hits, total, paging), document.warnings())
}

/// A group that fails is a warning, unless all do.
pub async fn in_all_groups(site: &Site<'_>, mut context: Context, keyword: &str, paging: Paging) -> Result<Answer> {
    let search_one = async |group: &Group, context: Context| {
        let loaded = Loaded::open(site, group, context).await?;
        let document = loaded.document()?;
        let (total, mut hits) = search(&document, keyword, paging.end());
        hits.iter_mut().for_each(|hit| hit.summary.group.clone_from(&group.name));
        let Context { source, warnings, .. } = loaded.context(&document);
        Ok::<_, Error>((total, hits, source.document, [warnings, document.warnings()].concat()))
    };
    let bare = Context { warnings: Vec::new(), ..context.clone() };
    let searches: Vec<_> = site.groups.iter().map(|group| search_one(group, bare.clone()).boxed()).collect();
    let outcomes: Vec<_> = futures::stream::iter(searches).buffered(GROUPS_AT_ONCE).collect().await;

    let (mut total, mut hits, mut sources, mut warnings, mut first_error) =
        (0, Vec::new(), Vec::new(), Vec::new(), None);
    for (group, outcome) in site.groups.iter().zip(outcomes) {
        let name = group.name.as_deref().unwrap_or_default();
        match outcome {
            Ok((count, found, source, own)) => {
                total += count;
                hits.extend(found);
                sources.extend(source);
                warnings.extend(own.iter().map(|warning| format!("Group \"{name}\": {warning}")));
            }
            Err(error) => {
                warnings.push(format!("Group \"{name}\" was not searched: {error}"));
                first_error.get_or_insert(error);
            }
        }
    }
    let combined = combined(&sources, &context.source.entry.document_entry_url);
    context.source.document = Some(combined.ok_or_else(|| first_error.unwrap_or_else(Error::internal))?);
    hits.sort_by(|a, b| b.rank.0.cmp(&a.rank.0).then(b.rank.1.total_cmp(&a.rank.1)));
    Ok(lists::summaries(&context, page_of(hits, total, paging), abridged(warnings, 20)))
}

/// One source that stands for all the documents that were searched.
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

fn page_of(hits: Vec<Hit>, total: usize, paging: Paging) -> Paginated<ApiOperationSummary> {
    let items = paging.cut(hits).items.into_iter().map(|hit| hit.summary).collect();
    Paginated { items, pagination: paging.of(total) }
}
