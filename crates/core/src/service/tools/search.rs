//! `search_apis`, in one group or in all of them.

use super::listing::{self, Listing, base_paths};
use super::tool::Tool;
use crate::error::Result;
use crate::listing::Paginated;
use crate::search::{Hit, search};
use crate::service::call::{Call, Caller};
use crate::service::reply::Answer;
use crate::service::tools::arguments::{Argument, DEFAULT_PAGE_SIZE, PageArguments, typed};
use crate::warning::Kind;
use serde::Deserialize;

pub const TOOL: Tool = Tool {
    name: "search_apis",
    title: "Search operations",
    description: "Finds operations, best first. Pass format \"text\". Then call get_api_by_path.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::text("keyword")
            .required()
            .about("2 to 4 keywords in the document's language, a field name or a request URL"),
        Argument::ANY_GROUP,
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: listing::DATA,
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

#[derive(Debug, Deserialize)]
pub struct Arguments {
    pub keyword: String,
    #[serde(flatten)]
    pub paging: PageArguments,
}

pub async fn answer(call: Call, arguments: Arguments) -> Result<Answer> {
    let (site, context) = call.site().await?;
    let paging = arguments.paging.or_size(DEFAULT_PAGE_SIZE);
    // Where several documents are searched, any of the hits before the page may end up on it.
    let first = if call.wants_all_groups(&site) { 0 } else { paging.start() };
    let asked = call.ask_groups(site, context, |document| {
        Ok((search(document, &arguments.keyword, first..paging.end()), document.base_path()))
    });
    let (context, findings) = asked.await?;

    let listing = Listing { context: &context, base_paths: base_paths(&findings) };
    let total = findings.iter().map(|(_, (found, _))| found.total).sum();
    let is_weak = findings.iter().all(|(_, (found, _))| found.is_weak);
    let mut hits = Vec::new();
    for (group, (found, _)) in findings {
        for mut hit in found.hits {
            hit.summary.group.clone_from(&group);
            hits.push(hit);
        }
    }
    hits.sort_by(Hit::best_first);
    let items = hits.into_iter().skip(paging.start() - first).take(paging.size).map(|hit| hit.summary).collect();
    let weakness =
        is_weak.then(|| Kind::WeakSearch { is_empty: total == 0, in_terminal: call.caller == Caller::Terminal }.into());
    listing.operations(Paginated { items, pagination: paging.of(total) }, weakness.as_slice())
}
