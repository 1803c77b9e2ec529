//! `check_api_calls`: why a request fails, and which calls no longer exist.

use super::tool::Tool;
use crate::call::{Argument, Call, MAX_PAGE_SIZE};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::query::check::{CheckedCall, VerdictCounts, check};
use crate::query::list::{Paginated, Paging};
use crate::render::calls::verdicts;
use crate::reply::{Answer, Context, Format};
use crate::warning::abridged;
use serde::Serialize;

const MAX_WARNINGS: usize = 20;

pub const TOOL: Tool = Tool {
    name: "check_api_calls",
    title: "Check calls",
    description: "Checks calls against the docs, sending nothing: why a request or response is wrong, and which calls no longer exist.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::GROUP,
        Argument::CALLS,
        Argument::BODY,
        Argument::RESPONSE,
        Argument::STATUS,
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("counts", "object"), ("items", "array"), ("text", "string"), ("pagination", "object")],
    answer: |call| Box::pin(answer(call)),
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedCalls {
    pub counts: VerdictCounts,
    #[serde(flatten)]
    pub page: Paginated<CheckedCall>,
}

async fn answer(call: Call) -> Result<Answer> {
    let request = &call.request;
    if request.calls.is_empty() {
        return Err(Error::argument("calls is required."));
    }
    if request.calls.len() > 1 && !request.payloads.is_empty() {
        return Err(Error::argument("body, response and status go with a single call."));
    }
    let loaded = call.load().await?;
    if request.payloads.is_empty() && request.calls.len() == 1 {
        return call.ask(&loaded, report);
    }
    call.off_thread(move |call| call.ask(&loaded, report)).await
}

fn report(call: &Call, context: Context, document: &Document) -> Result<Answer> {
    let request = &call.request;
    let (mut calls, warnings) = check(document, &request.calls, &request.payloads);
    let counts = VerdictCounts::of(&calls);
    let mut warnings = abridged(warnings, MAX_WARNINGS);
    // What was not found may be in a part that cannot be read.
    if counts.not_found > 0 {
        warnings.extend(document.warnings());
    }
    let are_all_ok = counts.ok == calls.len();
    if request.format != Format::Json {
        calls.retain(CheckedCall::is_noteworthy);
    }
    let paging = Paging { page: request.page(), size: request.page_size.unwrap_or(MAX_PAGE_SIZE) };
    let mut answer = context.fit_list(paging.cut(calls), &warnings, |page, warnings| {
        let pagination = page.pagination;
        context.json_or_text(CheckedCalls { counts, page }, pagination, warnings, |data| {
            verdicts(counts, &data.page.items)
        })
    })?;
    answer.reports_failure = !are_all_ok;
    Ok(answer)
}
