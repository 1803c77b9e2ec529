//! `list_api_categories`.

use super::listing::{self, Listing, base_paths};
use super::tool::Tool;
use crate::browse::category::{self, ApiCategory};
use crate::browse::text;
use crate::error::Result;
use crate::service::call::Call;
use crate::service::reply::Answer;
use crate::service::tools::arguments::{Argument, PageArguments, typed};

pub const TOOL: Tool = Tool {
    name: "list_api_categories",
    title: "List categories",
    description: "Lists the categories (tags) of an API with their operation counts. Pass format \"text\".",
    arguments: &[
        Argument::DOCS_URL,
        Argument::ANY_GROUP,
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: listing::DATA,
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

pub async fn answer(call: Call, paging: PageArguments) -> Result<Answer> {
    let (site, context) = call.site().await?;
    let (context, findings) =
        call.ask_groups(site, context, |document| Ok((category::all(document), document.base_path()))).await?;
    let listing = Listing { context: &context, base_paths: base_paths(&findings) };
    let mut all = Vec::new();
    for (group, (categories, _)) in findings {
        all.extend(categories.into_iter().map(|category| ApiCategory { group: group.clone(), ..category }));
    }
    context.fit_list(paging.of_list(call.request.format).cut(all), &[], |page, warnings| {
        listing.answer(page, warnings, text::categories)
    })
}
