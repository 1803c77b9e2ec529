//! `check` and `diff` for JavaScript. Unlike the tools, they read files and have no limit on the number of calls.

use super::call::{Call, Caller, Request, Service};
use super::inputs;
use super::reply::{Answer, Format};
use super::tools::{PageArguments, check, compare};
use crate::error::Result;
use serde::Deserialize;

/// Every item, on one page.
const WHOLE: PageArguments = PageArguments { page: None, page_size: Some(u32::MAX as usize) };

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CheckOptions {
    docs_url: String,
    group: Option<String>,
    calls: Vec<String>,
    base: Option<String>,
    #[serde(default)]
    ignore: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DiffOptions {
    baseline: String,
    docs_url: String,
    group: Option<String>,
    category: Option<String>,
    #[serde(default)]
    paths: Vec<String>,
    used_in: Option<String>,
    base: Option<String>,
}

pub async fn check(service: &Service, options: CheckOptions) -> Result<Answer> {
    let CheckOptions { docs_url, group, calls, base, ignore } = options;
    let work = async |call: Call| {
        let given = call.off_thread(move || inputs::read(&calls)).await?;
        let question = check::Question { given, options: crate::check::Options { base, ignore }, paging: WHOLE };
        Ok(check::answer(call, question).await?.0)
    };
    service.run(Request { docs_url, group, format: Format::Json }, Caller::BuildScript, work).await
}

pub async fn diff(service: &Service, options: DiffOptions) -> Result<Answer> {
    let DiffOptions { baseline, docs_url, group, category, paths, used_in, base } = options;
    let arguments =
        compare::Arguments { baseline, category, paths, used_in: Vec::from_iter(used_in), base, paging: WHOLE };
    let work = async |call| Ok(compare::answer(call, arguments).await?.0);
    service.run(Request { docs_url, group, format: Format::Json }, Caller::BuildScript, work).await
}
