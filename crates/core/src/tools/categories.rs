//! `list_api_categories`.

use super::listing::{self, Listing, base_paths};
use super::tool::Tool;
use crate::call::{Argument, Call};
use crate::error::Result;
use crate::query::category::{self, ApiCategory};
use crate::render::lists;
use crate::reply::Answer;

pub const TOOL: Tool = Tool {
    name: "list_api_categories",
    title: "List categories",
    description: "Lists the categories (tags) of an API with their operation counts.",
    arguments: &[
        Argument::DOCS_URL,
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
    let (context, findings) =
        call.ask_groups(site, context, |_, document| Ok((category::all(document), document.base_path()))).await?;
    let listing = Listing { context: &context, base_paths: base_paths(&findings) };
    let mut all = Vec::new();
    for (group, (categories, _)) in findings {
        all.extend(categories.into_iter().map(|category| ApiCategory { group: group.clone(), ..category }));
    }
    context.fit_list(call.request.list_paging().cut(all), &[], |page, warnings| {
        listing.answer(page, warnings, lists::categories)
    })
}
