//! `check_api_calls`: why a request fails, and which calls no longer exist.

use super::tool::Tool;
use crate::call::{Argument, Call, Format, MAX_PAGE_SIZE};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::query::check::{CheckedCall, VerdictCounts, check};
use crate::query::list::{Paginated, Paging};
use crate::render::calls::verdicts;
use crate::reply::{Answer, Context, TextPage};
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
    warnings.extend(document.warnings().into_iter().filter(|_| counts.not_found > 0));
    let are_all_ok = counts.ok == calls.len();
    if request.format != Format::Json {
        calls.retain(CheckedCall::is_noteworthy);
    }
    let paging = Paging { page: request.page(), size: request.page_size.unwrap_or(MAX_PAGE_SIZE) };
    let pagination = paging.of(calls.len());
    let page = Paginated { items: calls.into_iter().take(paging.end()).skip(paging.start()).collect(), pagination };
    let mut answer = context.fit_list(page, &warnings, |page, warnings| {
        let text = || verdicts(counts, &page.items);
        if request.format != Format::Json {
            return context.text(TextPage { text: text(), pagination }, warnings);
        }
        let body = context.listing(pagination, text);
        context.json(CheckedCalls { counts, page }, warnings, body)
    })?;
    answer.reports_failure = !are_all_ok;
    Ok(answer)
}
