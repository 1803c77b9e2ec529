//! `search_apis`, in one group or in all of them.

use super::listing::{self, Listing, base_paths};
use super::tool::Tool;
use crate::call::{Argument, Call, Caller};
use crate::error::Result;
use crate::query::list::Paginated;
use crate::query::search::{Hit, search};
use crate::reply::Answer;
use crate::warning::Kind;

pub const TOOL: Tool = Tool {
    name: "search_apis",
    title: "Search operations",
    description: "Finds operations, best first. Then call get_api_by_path.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::KEYWORD.about("2 to 4 keywords in the document's language, a field name or a request URL"),
        Argument::ANY_GROUP,
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: listing::DATA,
    answer: |call| Box::pin(answer(call)),
};

async fn answer(call: Call) -> Result<Answer> {
    let (site, context) = call.site().await?;
    let paging = call.request.paging();
    // Where several documents are searched, any of the hits before the page may end up on it.
    let first = if call.wants_all_groups(&site) { 0 } else { paging.start() };
    let asked = call.ask_groups(site, context, move |call, document| {
        Ok((search(document, &call.request.keyword, first..paging.end()), document.base_path()))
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
