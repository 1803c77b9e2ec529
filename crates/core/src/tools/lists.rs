//! The tools that answer with a page of items. A page always holds all its items: they shrink until they fit.

use super::arguments::Format;
use super::detail::{TypeScriptPage, with_footer};
use super::envelope::{Answer, Body, Context, Data};
use super::size;
use crate::document::schema::Graph;
use crate::document::{Document, Operation};
use crate::error::Result;
use crate::query::abridged;
use crate::query::detail::{ApiOperationDocumentation, tree_count};
use crate::query::list::{self, ApiOperationSummary, Paginated, Paging};
use crate::query::tree::Room;
use crate::render::{lists, typescript};
use crate::text::clip;

const SHRUNK: &str =
    "These items were shortened to fit in one reply. get_api_by_path gives each in full; a smaller pageSize may too.";

pub fn categories(context: &Context, document: &Document, paging: Paging) -> Answer {
    let page = paging.cut(list::categories(document));
    let body = context.text(|| lists::categories(&page));
    context.answer(Data::Categories(page), &document.warnings(), body)
}

pub fn summaries(context: &Context, page: Paginated<ApiOperationSummary>, warnings: Vec<String>) -> Answer {
    shrinking(context, page, warnings, |page, warnings| {
        context.answer(Data::Summaries(page.clone()), warnings, context.text(|| lists::operations(page)))
    })
}

/// Builds an answer from ever shorter summaries, until one fits.
pub fn shrinking(
    context: &Context,
    mut page: Paginated<ApiOperationSummary>,
    mut warnings: Vec<String>,
    answer: impl Fn(&Paginated<ApiOperationSummary>, &[String]) -> Answer,
) -> Answer {
    let mut attempt = answer(&page, &warnings);
    for (description, summary) in [(40, 120), (0, 60), (0, 0)] {
        if context.fits(&attempt) {
            break;
        }
        for item in &mut page.items {
            let cut = |text: &str, limit| if limit == 0 { String::new() } else { clip(text, limit).into() };
            (item.description, item.summary) = (cut(&item.description, description), cut(&item.summary, summary));
            if summary == 0 {
                (item.operation_id, item.categories, item.matched_field_path) = (None, Vec::new(), None);
            }
        }
        if warnings.last().is_none_or(|last| last != SHRUNK) {
            warnings.push(SHRUNK.into());
        }
        attempt = answer(&page, &warnings);
    }
    attempt
}

pub fn category<'a>(
    context: &Context,
    document: &'a Document<'a>,
    name: &str,
    full: Option<Format>,
    paging: Paging,
) -> Result<Answer> {
    let (entries, mut warnings) = (paging.cut(list::in_category(document, name)?), document.warnings());
    if let Some(format) = full {
        let operations = entries.map(|entry| document.operation(entry));
        match in_full(context, &Graph::new(&document.references), &operations, format, &warnings) {
            Some(answer) => return Ok(answer),
            None => warnings.push(SHRUNK.into()),
        }
    }
    let page = entries.map(|entry| ApiOperationSummary::listed(entry));
    if full != Some(Format::TypeScript) {
        return Ok(summaries(context, page, warnings));
    }
    Ok(shrinking(context, page, warnings, |page, warnings| {
        let typescript = page.items.iter().map(|item| typescript::comment(&lists::operation(item))).collect();
        as_typescript(context, TypeScriptPage { typescript, pagination: page.pagination }, warnings)
    }))
}

/// `None` if it does not fit.
fn in_full<'a>(
    context: &Context,
    graph: &Graph<'a>,
    operations: &Paginated<Operation<'a>>,
    format: Format,
    warnings: &[String],
) -> Option<Answer> {
    let pagination = operations.pagination;
    let code = || {
        let code = typescript::operations(graph, &operations.items, true);
        (TypeScriptPage { typescript: code.code, pagination }, [warnings, &code.warnings].concat())
    };
    if format == Format::TypeScript {
        let (page, warnings) = code();
        return Some(as_typescript(context, page, &warnings)).filter(|answer| context.fits(answer));
    }
    let (mut items, mut left) = (Vec::new(), context.cap);
    let ample = Room::ample(operations.items.iter().map(tree_count).sum());
    for operation in &operations.items {
        let item = ApiOperationDocumentation::new(
            graph,
            operation,
            left.map_or(ample, |left| Room { bytes: left / 2, ..ample }),
        );
        if let Some(room) = left {
            left = Some(room - size::measure(&item, room).filter(|_| !item.is_cut())?);
        }
        items.push(item);
    }
    let own = items.iter().flat_map(|item| {
        item.caveats.warnings.iter().map(|warning| format!("{} {}: {warning}", item.summary.method, item.summary.path))
    });
    let own = abridged(own.collect(), 20);
    let text = context
        .wants_text
        .then(code)
        .map(|(page, warnings)| with_footer(&page, context.warnings.iter().chain(&warnings)));
    let answer = context.answer(
        Data::Operations(Paginated { items, pagination }),
        &[warnings, &own].concat(),
        Body::Code(text.unwrap_or_default()),
    );
    Some(answer).filter(|answer| context.fits(answer))
}

fn as_typescript(context: &Context, page: TypeScriptPage, warnings: &[String]) -> Answer {
    let body = Body::Code(with_footer(&page, context.warnings.iter().chain(warnings)));
    context.answer(Data::TypeScript(page), warnings, body)
}
