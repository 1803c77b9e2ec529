//! `check_api_calls`: why a request fails, and which calls no longer exist.

use super::tool::Tool;
use crate::check::text::verdicts;
use crate::check::{CheckedCall, Payloads, VerdictCounts, check};
use crate::error::{Error, Result};
use crate::listing::Paginated;
use crate::model::Document;
use crate::service::call::Call;
use crate::service::reply::{Answer, Context, Format};
use crate::service::tools::arguments::{Argument, MAX_CALLS, MAX_PAGE_SIZE, PageArguments, typed};
use crate::warning::abridged;
use serde::Deserialize;
use serde::Serialize;

const MAX_WARNINGS: usize = 20;

pub const TOOL: Tool = Tool {
    name: "check_api_calls",
    title: "Check calls",
    description: "Checks calls against the docs, sending nothing: why a request or response is wrong, and which calls no longer exist.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::GROUP,
        Argument::list("calls", MAX_CALLS)
            .about("Each \"METHOD url\"; ${id}, :id and {id} stand for any value")
            .required(),
        Argument::json("body").about("JSON text, for a single call"),
        Argument::json("response").about("JSON text, for a single call"),
        Argument::count("status", 599),
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("counts", "object"), ("items", "array"), ("text", "string"), ("pagination", "object")],
    answer: |call, clean| Box::pin(async move { Ok(answer(call, typed(&clean)?).await?.0) }),
};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedCalls {
    pub counts: VerdictCounts,
    #[serde(flatten)]
    pub page: Paginated<CheckedCall>,
}

#[derive(Debug, Deserialize)]
pub struct Arguments {
    pub calls: Vec<String>,
    #[serde(flatten)]
    pub payloads: Payloads,
    #[serde(flatten)]
    pub paging: PageArguments,
}

pub async fn answer(call: Call, arguments: Arguments) -> Result<(Answer, VerdictCounts)> {
    if arguments.calls.is_empty() {
        return Err(Error::argument("calls is required."));
    }
    if arguments.calls.len() > 1 && !arguments.payloads.is_empty() {
        return Err(Error::argument("body, response and status go with a single call."));
    }
    let loaded = call.load().await?;
    if arguments.payloads.is_empty() && arguments.calls.len() == 1 {
        return loaded.ask(|context, document| report(&arguments, context, document));
    }
    call.off_thread(move || loaded.ask(|context, document| report(&arguments, context, document))).await
}

fn report(arguments: &Arguments, context: Context, document: &Document) -> Result<(Answer, VerdictCounts)> {
    let (mut calls, warnings) = check(document, &arguments.calls, &arguments.payloads);
    let counts = VerdictCounts::of(&calls);
    let mut warnings = abridged(warnings, MAX_WARNINGS);
    // What was not found may be in a part that cannot be read.
    if counts.not_found > 0 {
        warnings.extend(document.warnings());
    }

    if context.format != Format::Json {
        calls.retain(CheckedCall::is_noteworthy);
    }
    let paging = arguments.paging.or_size(MAX_PAGE_SIZE);
    let answer = context.fit_list(paging.cut(calls), &warnings, |page, warnings| {
        let pagination = page.pagination;
        context.json_or_text(CheckedCalls { counts, page }, pagination, warnings, |data| {
            verdicts(counts, &data.page.items)
        })
    })?;
    Ok((answer, counts))
}
