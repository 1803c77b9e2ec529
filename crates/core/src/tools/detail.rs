//! `get_api_by_path` and `get_api_model`: one thing in full, as JSON or as pages of TypeScript.

use super::arguments::Format;
use super::envelope::{Answer, Body, Context, Data, shown};
use super::size;
use crate::document::schema::Graph;
use crate::document::{Document, Operation};
use crate::error::{Error, Result};
use crate::query::detail::{ApiOperationDocumentation, ApiResponseDocumentation, tree_count};
use crate::query::field::SchemaAnalysis;
use crate::query::link::Link;
use crate::query::list::{Pagination, Paging};
use crate::query::locate::{self, Located};
use crate::query::tree::{Direction, Room, analyze};
use crate::query::{model, search};
use crate::render::typescript::{self, TypeScript, comment};
use serde::Serialize;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TypeScriptPage {
    pub typescript: String,
    pub pagination: Pagination,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiOperationDetail {
    pub operation: ApiOperationDocumentation,
    /// 200, else the first 2xx, else `default`, else the first.
    pub response: Option<ApiResponseDocumentation>,
    /// How the operation was found, unless by its exact path.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub matched_by: Option<String>,
    /// Over MCP, when the JSON does not fit.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub overflow: Option<TypeScriptPage>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiModelDetail {
    pub name: String,
    pub model: SchemaAnalysis,
    /// The operations that take or return the model, however deep.
    pub used_by: Vec<ApiOperationReference>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub overflow: Option<TypeScriptPage>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiOperationReference {
    #[cfg_attr(test, ts(type = "HttpMethod"))]
    pub method: String,
    pub path: String,
}

#[derive(Clone, Copy)]
pub struct View {
    pub format: Format,
    pub page: usize,
}

/// A JSON form, built for a given room.
struct Json {
    data: Data,
    warnings: Vec<String>,
    is_cut: bool,
}

pub fn operation<'a>(
    context: &Context,
    document: &'a Document<'a>,
    located: Located<'a>,
    view: View,
) -> Result<Answer> {
    let (graph, operation) = (Graph::new(&document.references), document.operation(located.entry));
    let code = || {
        let mut typescript = typescript::operations(&graph, std::slice::from_ref(&operation), false);
        typescript.code.extend(located.matched_by.iter().map(|how| comment(&format!("Matched by {how}"))));
        typescript
    };
    let mut context = context.clone();
    if view.format == Format::TypeScript {
        context.source.api_origins = other_origins(&operation, &context.source.entry.document_entry_url);
    }
    let context = &context;
    // The main response is there twice.
    present(context, view, tree_count(&operation) + 1, code, |room, overflow| {
        let operation = ApiOperationDocumentation::new(&graph, &operation, room);
        let (response, warnings, is_cut) =
            (operation.main_response().cloned(), operation.caveats.warnings.clone(), operation.is_cut());
        let detail = ApiOperationDetail { operation, response, matched_by: located.matched_by.clone(), overflow };
        Json { data: Data::Operation(Box::new(detail)), warnings, is_cut }
    })
}

/// The servers without their base path, which the request path holds already.
fn other_origins(operation: &Operation, docs_url: &str) -> Vec<String> {
    let base = operation.request_path.strip_suffix(operation.entry.path).unwrap_or_default();
    let origins = operation.servers.iter().filter_map(|server| server.trim_end_matches('/').strip_suffix(base));
    origins
        .filter(|origin| !origin.is_empty() && !docs_url.starts_with(&format!("{origin}/")))
        .take(3)
        .map(shown)
        .collect()
}

/// The operation that the pasted link names.
pub fn linked<'a>(document: &'a Document<'a>, link: &Link, method: Option<&str>) -> Result<Located<'a>> {
    let operations = link.verify(document).operations;
    match link.hints(None).operation_id {
        _ if !operations.is_empty() => {
            Ok(Located { entry: locate::only(operations, method)?, matched_by: Some("the link".into()) })
        }
        Some(id) => {
            let reason =
                format!("The link names \"{}\", which is not in the document now.", crate::text::clip(&id, 200));
            Err(locate::with_candidates(reason, &search::near_operations(document, &id)))
        }
        None => Err(Error::argument(
            "path is required, since docsUrl does not link to an operation. search_apis finds one.",
        )),
    }
}

pub fn model<'a>(context: &Context, document: &'a Document<'a>, name: &str, view: View) -> Result<Answer> {
    let (graph, target) = (Graph::new(&document.references), model::find(document, name)?);
    let users = model::users(document, target);
    present(
        context,
        view,
        1,
        || typescript::model(&graph, target, &users),
        |room, overflow| {
            let model = analyze(&graph, Some(graph.named(target)), Direction::Either, room);
            let (mut warnings, is_cut) = (model.caveats.warnings.clone(), model.is_cut());
            let shown = if room.first_level_only { users.len().min(room.bytes / 50) } else { users.len() };
            warnings.extend(
                (shown < users.len()).then(|| {
                    format!("usedBy has {shown} of {} operations; the TypeScript ends with all.", users.len())
                }),
            );
            let used_by = users[..shown]
                .iter()
                .map(|entry| ApiOperationReference { method: entry.method.to_string(), path: entry.path.into() });
            let detail = ApiModelDetail {
                name: target.name.unwrap_or_default().into(),
                model,
                used_by: used_by.collect(),
                overflow,
            };
            Json { data: Data::Model(Box::new(detail)), warnings, is_cut }
        },
    )
}

/// The JSON whole if it fits; else a page of TypeScript, and as much of the trees' first level as there is room for.
fn present(
    context: &Context,
    view: View,
    trees: usize,
    code: impl FnOnce() -> TypeScript,
    json: impl Fn(Room, Option<TypeScriptPage>) -> Json,
) -> Result<Answer> {
    let whole = |room, body| {
        let json = json(room, None);
        (context.answer(json.data, &json.warnings, body), json.is_cut)
    };
    if view.format == Format::Json && view.page == 1 && !context.wants_text {
        return Ok(whole(Room::ample(trees), Body::Code(String::new())).0);
    }
    let code = code();
    let (page, code_bytes) = (page_of(&code.code, view.page, context.cap)?, code.code.len());
    let body = || Body::Code(with_footer(&page, context.warnings.iter().chain(&code.warnings)));
    let cap = match context.cap {
        _ if view.format == Format::TypeScript => {
            return Ok(context.answer(Data::TypeScript(page.clone()), &code.warnings, body()));
        }
        None => return Ok(whole(Room::ample(trees), body()).0),
        Some(cap) => cap,
    };
    // Each field is in the tree and in the flat list, and JSON is never shorter than TypeScript.
    if view.page == 1 && code_bytes < cap {
        let (answer, is_cut) = whole(Room { first_level_only: false, bytes: cap / 2 }, body());
        if !is_cut && size::is_within(&answer.envelope, cap) {
            return Ok(answer);
        }
    }
    let overflow =
        "The JSON form does not fit in one reply, so its trees are cut. data.typescript, page by page, is whole.";
    let mut bytes = cap.saturating_sub(page.typescript.len()) / (2 * trees);
    loop {
        let json = json(Room { first_level_only: true, bytes }, Some(page.clone()));
        let answer = context.answer(json.data, &[&[overflow.into()], &json.warnings[..]].concat(), body());
        if bytes == 0 || size::is_within(&answer.envelope, cap) {
            return Ok(answer);
        }
        bytes = if bytes < 200 { 0 } else { bytes / 2 };
    }
}

fn page_of(code: &str, page: usize, cap: Option<usize>) -> Result<TypeScriptPage> {
    let pages = if cap.is_some() { typescript::pages(code, size::typescript_page_bytes(cap)) } else { vec![code] };
    let typescript = pages
        .get(page - 1)
        .ok_or_else(|| Error::argument(format!("page is {page}, but the last page is {}.", pages.len())))?;
    Ok(TypeScriptPage { typescript: (*typescript).into(), pagination: Paging { page, size: 1 }.of(pages.len()) })
}

/// The page as text: what `data` says beside the code becomes comments.
pub fn with_footer<'w>(page: &TypeScriptPage, warnings: impl Iterator<Item = &'w String>) -> String {
    let Pagination { page: number, total_pages, .. } = page.pagination;
    let next = (number < total_pages)
        .then(|| format!("Page {number} of {total_pages}. Ask for page {} to go on.", number + 1));
    let notes = next.into_iter().chain(warnings.map(|warning| format!("Warning: {warning}")));
    let line_end = if page.typescript.ends_with('\n') { "" } else { "\n" };
    [page.typescript.clone(), line_end.into()].into_iter().chain(notes.map(|note| comment(&note))).collect()
}
