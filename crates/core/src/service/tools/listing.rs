//! A page of items as an answer. It keeps its items for as long as shortening them makes it fit.

use crate::browse::text;
use crate::error::Result;
use crate::listing::{ApiOperationSummary, Paginated};
use crate::service::call::Findings;
use crate::service::reply::{Answer, Context};
use crate::text::clip;
use crate::warning::{Kind, Warning};
use serde::Serialize;

pub const DATA: &[(&str, &str)] = &[("items", "array"), ("text", "string"), ("pagination", "object")];
/// The characters that are left of a description and of a summary, step by step.
const SHORTENINGS: [(usize, usize); 2] = [(40, 120), (0, 60)];
const BARE: (usize, usize) = (0, 0);

type Summaries = Paginated<ApiOperationSummary>;

#[derive(Debug)]
pub struct Listing<'c> {
    pub context: &'c Context,
    /// For each document, what stands before its paths in a request.
    pub base_paths: Findings<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Items<T> {
    #[serde(flatten)]
    page: Paginated<T>,
    #[serde(skip_serializing_if = "String::is_empty")]
    base_path: String,
}

impl Listing<'_> {
    pub fn answer<T>(&self, page: Paginated<T>, warnings: &[Warning], lines: fn(&[T]) -> String) -> Answer
    where
        T: Serialize + Send + Sync + 'static,
    {
        let pagination = page.pagination;
        let base_path = if let [(None, only)] = &self.base_paths[..] { only.clone() } else { String::new() };
        let describe = |items: &Items<T>| text::base_paths(&self.base_paths) + &lines(&items.page.items);
        self.context.json_or_text(Items { page, base_path }, pagination, warnings, describe)
    }

    pub fn operations(&self, page: Summaries, warnings: &[Warning]) -> Result<Answer> {
        let attempts = ever_shorter(page, warnings);
        self.context.fit(attempts.map(|(page, warnings)| self.answer(page, &warnings, text::operations)))
    }
}

/// The page as it is, then with ever shorter items, then with ever fewer; each with its warnings.
pub fn ever_shorter(page: Summaries, warnings: &[Warning]) -> impl Iterator<Item = (Summaries, Vec<Warning>)> {
    let whole = (page.clone(), warnings.to_vec());
    let mut warnings = warnings.to_vec();
    if !warnings.iter().any(|warning| warning.kind == Kind::ItemsShortened) {
        warnings.insert(0, Kind::ItemsShortened.into());
    }
    std::iter::once(whole).chain(std::iter::once_with(move || smaller_forms(&page, &warnings)).flatten())
}

fn smaller_forms(page: &Summaries, warnings: &[Warning]) -> Vec<(Summaries, Vec<Warning>)> {
    let mut forms = Vec::new();
    for limits in SHORTENINGS {
        forms.push((page.map(|item| shortened(item, limits)), warnings.to_vec()));
    }
    let bare = page.map(|item| shortened(item, BARE));
    forms.push((bare.clone(), warnings.to_vec()));
    for (fewer, cut) in Context::fewer_items(bare) {
        forms.push((fewer, [&[cut], warnings].concat()));
    }
    forms
}

fn shortened(item: &ApiOperationSummary, (description, summary): (usize, usize)) -> ApiOperationSummary {
    let cut = |text: &str, limit| if limit == 0 { String::new() } else { clip(text, limit).into() };
    let mut item = ApiOperationSummary {
        description: cut(&item.description, description),
        summary: cut(&item.summary, summary),
        ..item.clone()
    };
    if summary == 0 {
        item.operation_id = None;
        item.categories.clear();
        item.matched_field_path = None;
    }
    item
}

pub fn base_paths<T>(findings: &Findings<(T, String)>) -> Findings<String> {
    findings.iter().map(|(group, (_, base_path))| (group.clone(), base_path.clone())).collect()
}
