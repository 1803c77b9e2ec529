//! `get_api_category`: the operations of one category or of all, as summaries, as an outline or in full.

use super::listing::{Listing, base_paths, ever_shorter};
use super::tool::Tool;
use crate::browse::category;
use crate::browse::json::field::TreeBudget;
use crate::browse::json::operation::{ApiOperationDocumentation, tree_count};
use crate::browse::text;
use crate::error::{Error, Result};
use crate::listing::{ApiOperationSummary, Paginated, Pagination, sorted};
use crate::model::{Document, Entry, Operation};
use crate::service::call::Call;
use crate::service::reply::{Answer, Body, Context, Format, TextPage, TypeScriptPage, cap, page_among};
use crate::service::tools::arguments::{Argument, DEFAULT_PAGE_SIZE, PageArguments, typed};
use crate::typescript;
use crate::warning::{Kind, abridged};
use serde::Deserialize;

const ALL_CATEGORIES: &str = "*";

pub const TOOL: Tool = Tool {
    name: "get_api_category",
    title: "Read a category",
    description: "Lists a category's operations. Category \"*\" with format \"text\" outlines the whole API. Format \
                  \"typescript\" gives the types of them all, each model once.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::text("category").required(),
        Argument::ANY_GROUP,
        Argument::word("detailLevel", &["summary", "full"]),
        Argument::format(&["json", "text", "typescript"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("items", "array"), ("text", "string"), ("typescript", "string"), ("pagination", "object")],
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arguments {
    pub category: String,
    #[serde(default)]
    pub detail_level: DetailLevel,
    #[serde(flatten)]
    pub paging: PageArguments,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DetailLevel {
    #[default]
    Summary,
    Full,
}

impl Arguments {
    fn wants_detail(&self, format: Format) -> bool {
        self.detail_level == DetailLevel::Full || format == Format::TypeScript
    }
}

pub async fn answer(call: Call, arguments: Arguments) -> Result<Answer> {
    let format = call.request.format;
    let (site, context) = call.site().await?;
    let wants_all = arguments.category == ALL_CATEGORIES;
    let wants_detail = arguments.wants_detail(format);
    if call.wants_all_groups(&site) && (!wants_all || wants_detail) {
        return Err(Error::argument(
            "With group \"*\", only category \"*\" can be listed, and only as summaries. Name a group.",
        ));
    }
    if wants_detail {
        let loaded = call.open(site, context).await?;
        return call
            .off_thread(move || loaded.ask(|context, document| in_document(&arguments, context, document)))
            .await;
    }
    if !wants_all {
        return call.open(site, context).await?.ask(|context, document| in_document(&arguments, context, document));
    }
    let (context, findings) = call.ask_groups(site, context, |document| Ok(every_operation(document, format))).await?;
    let listing = Listing { context: &context, base_paths: base_paths(&findings) };
    let mut items = Vec::new();
    for (group, (own, _)) in findings {
        items.extend(own.into_iter().map(|item| ApiOperationSummary { group: group.clone(), ..item }));
    }
    match format {
        Format::Json => listing.operations(arguments.paging.or_size(DEFAULT_PAGE_SIZE).cut(items), &[]),
        _ => outline(&listing, &items, arguments.paging),
    }
}

fn every_operation(document: &Document, format: Format) -> (Vec<ApiOperationSummary>, String) {
    let mut items: Vec<_> = sorted(&document.entries).into_iter().map(ApiOperationSummary::listed).collect();
    if format != Format::Json {
        items.sort_by(|a, b| a.categories.first().cmp(&b.categories.first()));
    }
    (items, document.base_path())
}

/// Its pages are as long as the cap allows.
fn outline(listing: &Listing, items: &[ApiOperationSummary], paging: PageArguments) -> Result<Answer> {
    let context = listing.context;
    let heading = text::base_paths(&listing.base_paths);
    // A group that failed has a warning on every page.
    let taken = heading.len() + context.warnings.iter().map(|warning| warning.to_string().len()).sum::<usize>();
    let bytes = context.cap.map_or(usize::MAX, |cap| cap::text_page_bytes(cap).saturating_sub(taken));
    let pages = text::outline(items, bytes, paging.page_size.unwrap_or(usize::MAX));
    let (text, count) = page_among(&pages, paging.number())?;
    let pagination =
        Pagination { page: paging.number(), page_size: (*count).max(1), total: items.len(), total_pages: pages.len() };
    context.fit([context.text(TextPage { text: heading + text, pagination }, &[])])
}

fn in_document(arguments: &Arguments, mut context: Context, document: &Document) -> Result<Answer> {
    let format = context.format;
    let entries = match arguments.category.as_str() {
        ALL_CATEGORIES => sorted(&document.entries),
        name => {
            let found = category::find(document, name)?;
            context.matched_by = found.matched_by;
            category::operations(document, found.value)
        }
    };
    context.warnings.extend(document.warnings());
    let listing = Listing { context: &context, base_paths: vec![(None, document.base_path())] };
    let summaries = |page: &Paginated<&Entry>| page.map(|entry| ApiOperationSummary::listed(entry));
    if !arguments.wants_detail(format) {
        return listing.operations(summaries(&arguments.paging.of_list(format).cut(entries)), &[]);
    }

    let page = arguments.paging.or_size(DEFAULT_PAGE_SIZE).cut(entries);
    let operations = page.map(|entry| document.operation(entry));
    let shortened = [Kind::ItemsShortened.into()];
    let fallback = ever_shorter(summaries(&page), &shortened);
    if format == Format::Json {
        let as_json = fallback.map(|(page, warnings)| listing.answer(page, &warnings, text::operations));
        return context.fit(in_json(&context, document, &operations).into_iter().chain(as_json));
    }
    let code = typescript::operations(&document.graph(), &operations.items);
    let whole =
        context.typescript(TypeScriptPage { typescript: code.code, pagination: page.pagination }, &code.warnings);
    let as_comments = fallback.map(|(page, warnings)| {
        let typescript = page.items.iter().map(|item| typescript::line_comment(&text::operation(item))).collect();
        context.typescript(TypeScriptPage { typescript, pagination: page.pagination }, &warnings)
    });
    context.fit([whole].into_iter().chain(as_comments))
}

/// `None` as soon as it is clear that they do not fit.
fn in_json<'a>(context: &Context, document: &Document<'a>, operations: &Paginated<Operation<'a>>) -> Option<Answer> {
    let graph = document.graph();
    let unlimited = TreeBudget::unlimited(operations.items.iter().map(tree_count).sum());
    let mut left = context.cap;
    let mut items = Vec::new();
    let mut warnings = Vec::new();
    for operation in &operations.items {
        let item = ApiOperationDocumentation::new(
            &graph,
            operation,
            left.map_or(unlimited, |left| TreeBudget { bytes: left / 2, ..unlimited }),
        );
        if let Some(room) = &mut left {
            if item.is_cut() {
                return None;
            }
            *room -= cap::measure(&item, *room)?;
        }
        warnings.extend(item.caveats.warnings.iter().map(|warning| warning.clone().within(operation.entry.label())));
        items.push(item);
    }
    let pagination = operations.pagination;
    let code = context.wants_text.then(|| typescript::operations(&graph, &operations.items));
    let body = code.map(|code| context.code(&TypeScriptPage { typescript: code.code, pagination }, &code.warnings));
    Some(context.json(
        Paginated { items, pagination },
        &abridged(warnings, 20),
        body.unwrap_or(Body::Prose(String::new())),
    ))
}
