//! `check_api_calls`: why a request fails, and which calls no longer exist.

use super::tool::Tool;
use crate::check::text::verdicts;
use crate::check::{
    Base, BaseAction, CheckedCall, Deadline, GivenBody, GivenCall, Options, VerdictCounts, check, pasted,
};
use crate::error::{Error, Result};
use crate::listing::Paginated;
use crate::model::Document;
use crate::scan::Scan;
use crate::service::call::Call;
use crate::service::reply::{Answer, Context, Format};
use crate::service::tools::arguments::{Argument, MAX_CALLS, MAX_PAGE_SIZE, PageArguments};
use crate::text::{some_of, unlinked};
use crate::warning::abridged;
use serde::Serialize;
use serde_json::Value;
use serde_with::skip_serializing_none;
use std::sync::Arc;

const MAX_WARNINGS: usize = 20;
const NAMED_SITES: usize = 20;

pub const TOOL: Tool = Tool {
    name: "check_api_calls",
    title: "Check calls",
    description: "Checks calls against the docs, sending nothing: why a request or response is wrong, and which calls no longer exist. Pass format \"text\".",
    arguments: &[
        Argument::DOCS_URL,
        Argument::GROUP,
        Argument::CALLS
            .about("Each \"METHOD url\" (${id}, :id and {id} stand for any value), or a copied cURL or fetch")
            .required(),
        Argument::text("base").about("Prefix that the base URL adds"),
        Argument::json("body").about("JSON text, for a single call"),
        Argument::json("response").about("JSON text, for a single call"),
        Argument::count("status", 599),
        Argument::format(&["json", "text"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("counts", "object"), ("items", "array"), ("text", "string"), ("pagination", "object")],
    answer: |call, clean| Box::pin(async move { Ok(answer(call, Question::of_tool(&clean)?).await?.0) }),
};

#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedCalls {
    pub counts: VerdictCounts,
    #[serde(flatten)]
    pub page: Paginated<CheckedCall>,
    /// The prefix by which the calls differ from the document's paths.
    pub base: Option<String>,
    pub base_action: Option<BaseAction>,
    /// The sites of the calls in source code whose URL could not be worked out.
    pub unresolved: Option<Vec<String>>,
    /// How many calls were left out, as ignored or as another host's.
    pub skipped: Option<usize>,
    /// The options of `generate` that fit the source code.
    pub generate_options: Option<String>,
}

#[derive(Debug)]
pub struct Question {
    pub given: Scan,
    pub options: Options,
    pub paging: PageArguments,
}

/// What may be given beside a single call.
#[derive(Debug)]
pub struct Payloads {
    pub body: Option<Value>,
    pub response: Option<Value>,
    pub status: Option<u16>,
}

impl Payloads {
    pub fn add_to(self, calls: &mut [GivenCall]) -> Result<()> {
        match (self, calls) {
            (Self { body: None, response: None, status: None }, _) => {}
            (Self { body, response, status }, [only]) => {
                only.body = body.map(GivenBody::Json).or(only.body.take());
                only.response = response.or(only.response.take());
                only.status = status.or(only.status);
            }
            _ => return Err(Error::argument("body, response and status go with a single call.")),
        }
        Ok(())
    }
}

impl Question {
    fn of_tool(clean: &Value) -> Result<Self> {
        let mut given = Scan::default();
        for text in clean["calls"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            given.calls.extend(pasted::read(text)?);
        }
        if given.calls.len() > MAX_CALLS {
            return Err(Error::argument(format!(
                "calls has {} items, and may have {MAX_CALLS}. The check command has no limit.",
                given.calls.len()
            )));
        }
        let status = clean["status"].as_u64().map(|status| status as u16);
        Payloads { body: clean.get("body").cloned(), response: clean.get("response").cloned(), status }
            .add_to(&mut given.calls)?;
        let options = Options { base: clean["base"].as_str().map(Into::into), ignore: Vec::new() };
        Ok(Self { given, options, paging: super::arguments::typed(clean)? })
    }
}

pub async fn answer(call: Call, question: Question) -> Result<(Answer, VerdictCounts)> {
    let Scan { calls, unresolved, warnings, .. } = &question.given;
    if calls.is_empty() {
        let reasons = [
            (!unresolved.is_empty())
                .then(|| format!(" No URL could be worked out at {}.", some_of(unresolved, NAMED_SITES))),
            warnings.first().map(|first| format!(" {first}")),
        ];
        return Err(Error::argument(format!(
            "There are no calls to check.{}",
            reasons.into_iter().flatten().collect::<String>()
        )));
    }
    let is_quick = matches!(&calls[..], [only] if only.body.is_none() && only.response.is_none());
    let loaded = call.load().await?;
    // A cancelled call drops this, which stops the work.
    let waiter = Arc::new(());
    let deadline = Deadline::new(&waiter);
    let work = move || loaded.ask(|context, document| report(question, deadline, context, document));
    if is_quick { work() } else { call.off_thread(work).await }
}

fn report(
    question: Question,
    deadline: Deadline,
    context: Context,
    document: &Document,
) -> Result<(Answer, VerdictCounts)> {
    let Question { given, options, paging } = question;
    let mut report = check(document, &given.calls, &options, deadline);
    let counts = VerdictCounts::of(&report.calls);
    let held_prefix = held_prefix(document, &given.calls, report.base.as_ref());
    let generate_options =
        given.wrapper().map(|wrapper| wrapper.options(Some(&*held_prefix).filter(|prefix| !prefix.is_empty())));
    let unresolved = [given.unresolved, report.unresolved].concat();
    let is_source = !unresolved.is_empty() || given.calls.iter().any(|call| call.site().is_some());
    let mut warnings = abridged(given.warnings, MAX_WARNINGS);
    // What was not found may be in a part that cannot be read.
    if counts.not_found > 0 {
        warnings.extend(document.warnings());
    }

    if context.format != Format::Json {
        report.calls.retain(CheckedCall::is_noteworthy);
    }
    let answer = context.fit_list(paging.or_size(MAX_PAGE_SIZE).cut(report.calls), &warnings, |page, warnings| {
        let pagination = page.pagination;
        let data = CheckedCalls {
            counts,
            page,
            base: report.base.as_ref().map(|base| base.prefix.clone()),
            base_action: report.base.as_ref().map(|base| base.action),
            unresolved: is_source.then(|| unresolved.clone()),
            skipped: Some(report.skipped).filter(|count| *count > 0),
            generate_options: generate_options.clone(),
        };
        context
            .json_or_text(data, pagination, warnings, |data| verdicts(counts, &data.page.items) + &data.closing_lines())
    })?;
    Ok((answer, counts))
}

/// What the project's base URL must hold, since its calls lack it: the document's base path, and the prefix that was added.
fn held_prefix(document: &Document, calls: &[GivenCall], base: Option<&Base>) -> String {
    let base_path = document.base_path();
    let added = base.filter(|base| base.action == BaseAction::Added).map_or("", |base| &base.prefix);
    let having_it = calls.iter().filter(|call| call.line.contains(&base_path)).count();
    if having_it * 2 > calls.len() || added.starts_with(&base_path) { added.into() } else { base_path + added }
}

impl CheckedCalls {
    fn closing_lines(&self) -> String {
        let base = self.base.as_ref().map(|base| match self.base_action {
            Some(BaseAction::Dropped) => format!("Base: {base} was dropped from each call."),
            _ => format!("Base: {base} was added to each call."),
        });
        let unresolved = self.unresolved.as_ref().filter(|sites| !sites.is_empty());
        let lines = [
            base,
            self.skipped.map(|count| format!("Left out: {count}, as ignored or as another host's.")),
            unresolved.map(|sites| {
                format!(
                    "Unresolved: {}, whose URL could not be worked out · {}",
                    sites.len(),
                    some_of(sites, NAMED_SITES)
                )
            }),
        ];
        let mut text: String = lines.into_iter().flatten().map(|line| unlinked(&line) + "\n").collect();
        text.extend(self.generate_options.as_ref().map(|options| {
            format!("For generate: `{options}`. Add `--unwrap FIELD` if it resolves to a field of the body.\n")
        }));
        text
    }
}
