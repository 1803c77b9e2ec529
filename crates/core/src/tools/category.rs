//! `get_api_category`: the operations of one category or of all, as summaries, as an outline or in full.

use super::listing::{Listing, base_paths, ever_shorter};
use super::tool::Tool;
use crate::call::{Argument, Call, Request};
use crate::document::{Document, Entry, Operation};
use crate::error::{Error, Result};
use crate::query::category;
use crate::query::detail::{ApiOperationDocumentation, tree_count};
use crate::query::field::Room;
use crate::query::list::{ApiOperationSummary, Paginated, Pagination, sorted};
use crate::render::{lists, typescript};
use crate::reply::{Answer, Body, Context, Format, TextPage, TypeScriptPage, cap, page_among};
use crate::warning::{Kind, abridged};

const ALL_CATEGORIES: &str = "*";

pub const TOOL: Tool = Tool {
    name: "get_api_category",
    title: "Read a category",
    description: "Lists a category's operations. Category \"*\" with format \"text\" outlines the whole API. Format \
                  \"typescript\" gives the types of them all, each model once.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::CATEGORY.required(),
        Argument::ANY_GROUP,
        Argument::DETAIL_LEVEL,
        Argument::format(&["json", "text", "typescript"]),
        Argument::PAGE,
        Argument::PAGE_SIZE,
    ],
    data: &[("items", "array"), ("text", "string"), ("typescript", "string"), ("pagination", "object")],
    answer: |call| Box::pin(answer(call)),
};

async fn answer(call: Call) -> Result<Answer> {
    let request = &call.request;
    let (site, context) = call.site().await?;
    let wants_all = request.category.as_deref() == Some(ALL_CATEGORIES);
    let wants_detail = request.wants_full_detail || request.format == Format::TypeScript;
    if call.wants_all_groups(&site) && (!wants_all || wants_detail) {
        return Err(Error::argument(
            "With group \"*\", only category \"*\" can be listed, and only as summaries. Name a group.",
        ));
    }
    if wants_detail {
        let loaded = call.open(site, context).await?;
        return call.off_thread(move |call| call.ask(&loaded, in_document)).await;
    }
    if !wants_all {
        return call.ask(&call.open(site, context).await?, in_document);
    }
    let (context, findings) = call.ask_groups(site, context, every_operation).await?;
    let listing = Listing { context: &context, base_paths: base_paths(&findings) };
    let mut items = Vec::new();
    for (group, (own, _)) in findings {
        items.extend(own.into_iter().map(|item| ApiOperationSummary { group: group.clone(), ..item }));
    }
    match request.format {
        Format::Json => listing.operations(request.paging().cut(items), &[]),
        _ => outline(&listing, &items, request),
    }
}

fn every_operation(call: &Call, document: &Document) -> Result<(Vec<ApiOperationSummary>, String)> {
    let mut items: Vec<_> = sorted(&document.entries).into_iter().map(ApiOperationSummary::listed).collect();
    if call.request.format != Format::Json {
        items.sort_by(|a, b| a.categories.first().cmp(&b.categories.first()));
    }
    Ok((items, document.base_path()))
}

/// Its pages are as long as the cap allows.
fn outline(listing: &Listing, items: &[ApiOperationSummary], request: &Request) -> Result<Answer> {
    let context = listing.context;
    let heading = lists::base_paths(&listing.base_paths);
    // A group that failed has a warning on every page.
    let taken = heading.len() + context.warnings.iter().map(|warning| warning.to_string().len()).sum::<usize>();
    let bytes = context.cap.map_or(usize::MAX, |cap| cap::text_page_bytes(cap).saturating_sub(taken));
    let pages = lists::outline(items, bytes, request.page_size.unwrap_or(usize::MAX));
    let (text, count) = page_among(&pages, request.page())?;
    let pagination =
        Pagination { page: request.page(), page_size: (*count).max(1), total: items.len(), total_pages: pages.len() };
    context.fit([context.text(TextPage { text: heading + text, pagination }, &[])])
}

fn in_document(call: &Call, mut context: Context, document: &Document) -> Result<Answer> {
    let request = &call.request;
    let entries = match request.category.as_deref().unwrap_or(ALL_CATEGORIES) {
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
    if !request.wants_full_detail && request.format != Format::TypeScript {
        return listing.operations(summaries(&request.list_paging().cut(entries)), &[]);
    }

    let page = request.paging().cut(entries);
    let operations = page.map(|entry| document.operation(entry));
    let shortened = [Kind::ItemsShortened.into()];
    let fallback = ever_shorter(summaries(&page), &shortened);
    if request.format == Format::Json {
        let as_json = fallback.map(|(page, warnings)| listing.answer(page, &warnings, lists::operations));
        return context.fit(in_json(&context, document, &operations).into_iter().chain(as_json));
    }
    let code = typescript::operations(&document.graph(), &operations.items);
    let whole =
        context.typescript(TypeScriptPage { typescript: code.code, pagination: page.pagination }, &code.warnings);
    let as_comments = fallback.map(|(page, warnings)| {
        let typescript = page.items.iter().map(|item| typescript::line_comment(&lists::operation(item))).collect();
        context.typescript(TypeScriptPage { typescript, pagination: page.pagination }, &warnings)
    });
    context.fit([whole].into_iter().chain(as_comments))
}

/// `None` as soon as it is clear that they do not fit.
fn in_json<'a>(context: &Context, document: &Document<'a>, operations: &Paginated<Operation<'a>>) -> Option<Answer> {
    let graph = document.graph();
    let ample = Room::ample(operations.items.iter().map(tree_count).sum());
    let mut left = context.cap;
    let mut items = Vec::new();
    let mut warnings = Vec::new();
    for operation in &operations.items {
        let item = ApiOperationDocumentation::new(
            &graph,
            operation,
            left.map_or(ample, |left| Room { bytes: left / 2, ..ample }),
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
