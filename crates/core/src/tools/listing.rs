//! A page of items as an answer. It keeps its items for as long as shortening them makes it fit.

use crate::call::{Findings, Format};
use crate::error::Result;
use crate::query::list::{ApiOperationSummary, Paginated};
use crate::render::lists;
use crate::reply::{Answer, Context, TextPage};
use crate::text::clip;
use crate::warning::{Kind, Warning};
use serde::Serialize;

pub const DATA: &[(&str, &str)] = &[("items", "array"), ("text", "string"), ("pagination", "object")];
/// The characters that are left of a description and of a summary, step by step.
const SHORTENINGS: [(usize, usize); 3] = [(40, 120), (0, 60), (0, 0)];

pub struct Listing<'c> {
    pub context: &'c Context,
    pub format: Format,
    /// For each document, what stands before its paths in a request.
    pub base_paths: Findings<String>,
}

#[derive(Serialize)]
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
        let text = || lists::base_paths(&self.base_paths) + &lines(&page.items);
        if self.format != Format::Json {
            return self.context.text(TextPage { text: text(), pagination: page.pagination }, warnings);
        }
        let body = self.context.listing(page.pagination, text);
        let base_path = if let [(None, only)] = &self.base_paths[..] { only.clone() } else { String::new() };
        self.context.json(Items { page, base_path }, warnings, body)
    }

    pub fn operations(&self, page: Paginated<ApiOperationSummary>, warnings: &[Warning]) -> Result<Answer> {
        let attempts = ever_shorter(page, warnings);
        self.context.fit(attempts.map(|(page, warnings)| self.answer(page, &warnings, lists::operations)))
    }
}

/// The page as it is, then with ever shorter items, then with ever fewer; each with its warnings.
pub fn ever_shorter(
    page: Paginated<ApiOperationSummary>,
    warnings: &[Warning],
) -> impl Iterator<Item = (Paginated<ApiOperationSummary>, Vec<Warning>)> {
    let whole = (page.clone(), warnings.to_vec());
    let smaller = SHORTENINGS.into_iter().flat_map(move |limits| {
        let page = page.map(|item| shortened(item, limits));
        let mut warnings = warnings.to_vec();
        if !warnings.iter().any(|warning| warning.kind == Kind::ItemsShortened) {
            warnings.insert(0, Kind::ItemsShortened.into());
        }
        let last = (limits == (0, 0)).then(|| Context::fewer_items(page.clone(), "items of this page"));
        let first = (page, warnings.clone());
        [first]
            .into_iter()
            .chain(last.into_iter().flatten().map(move |(page, cut)| (page, [&[cut], &warnings[..]].concat())))
    });
    [whole].into_iter().chain(smaller)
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
