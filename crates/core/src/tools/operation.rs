//! `get_api_by_path`: one operation, or several as TypeScript.

use super::detail::{JsonForm, Subject, present};
use super::tool::Tool;
use crate::call::{Argument, Call};
use crate::document::schema::Graph;
use crate::document::{Document, Entry, Operation};
use crate::error::{Code, Error, Result};
use crate::query::detail::{ApiOperationDocumentation, ApiResponseDocumentation, tree_count};
use crate::query::field::Room;
use crate::query::link::Link;
use crate::query::locate::{self, locate};
use crate::query::search;
use crate::render::typescript::{self, TypeScript};
use crate::reply::{Answer, Context, Format, shown};
use crate::text::{clip, some_of};
use crate::warning::Kind;
use serde::Serialize;

pub const TOOL: Tool = Tool {
    name: "get_api_by_path",
    title: "Read an operation",
    description: "Gives an operation's exact request and responses. Pass format \"typescript\". Needs no path if docsUrl \
                  is a deep link to the operation.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::GROUP,
        Argument::PATH,
        Argument::METHOD,
        Argument::PATHS.about("Instead of path: several \"METHOD path\", as TypeScript"),
        Argument::PART,
        Argument::format(&["json", "typescript"]),
        Argument::PAGE,
    ],
    data: &[
        ("operation", "object"),
        ("response", ""),
        ("matchedBy", "string"),
        ("typescript", "string"),
        ("pagination", "object"),
    ],
    answer: |call| Box::pin(answer(call)),
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiOperationDetail {
    pub operation: ApiOperationDocumentation,
    /// 200, else the first 2xx, else `default`, else the first.
    pub response: Option<ApiResponseDocumentation>,
}

struct OneOperation<'a> {
    graph: Graph<'a>,
    operation: Operation<'a>,
}

async fn answer(call: Call) -> Result<Answer> {
    let (site, context) = call.site().await?;
    let link = Link::new(&site.route(), site.route_starts_with_group());
    call.ask(&call.open(site, context).await?, move |call, context, document| match call.request.paths[..] {
        [] => one(call, context, document, &link),
        _ => several(call, context, document),
    })
}

fn one(call: &Call, mut context: Context, document: &Document, link: &Link) -> Result<Answer> {
    let request = &call.request;
    let entry = match &request.path {
        Some(path) => {
            let found = locate(document, path, request.method.as_deref())?;
            context.matched_by = found.matched_by;
            found.value
        }
        None => linked(&mut context, document, link, request.method.as_deref())?,
    };
    let operation = lowered(call, document, entry);
    if request.format != Format::Json {
        context.api_origins = other_origins(document, &operation, &context);
    }
    present(&context, request, &OneOperation { graph: document.graph(), operation })
}

/// A miss is a warning, unless all are.
fn several(call: &Call, mut context: Context, document: &Document) -> Result<Answer> {
    let request = &call.request;
    let mut operations: Vec<Operation> = Vec::new();
    let mut first_miss = None;
    let mut inexact = Vec::new();
    for path in request.path.iter().chain(&request.paths) {
        // The method is only for the paths that leave theirs open.
        let found = match (locate(document, path, None), &request.method) {
            (Err(_), Some(method)) => locate(document, path, Some(method)),
            (found, _) => found,
        };
        match found {
            Ok(found) if operations.iter().any(|operation| operation.entry.is(found.value)) => {}
            Ok(found) => {
                inexact.extend(found.matched_by.map(|how| format!("{}: {how}", shown(&clip(path, 100)))));
                operations.push(lowered(call, document, found.value));
            }
            Err(error) => {
                context.warnings.push(Kind::NotFound(error.message.clone()).at(shown(path)));
                first_miss.get_or_insert(error);
            }
        }
    }
    let Some(first) = operations.first() else { return Err(first_miss.unwrap_or_else(Error::internal)) };
    context.api_origins = other_origins(document, first, &context);
    context.matched_by = Some(some_of(&inexact, 5)).filter(|how| !how.is_empty());
    let code = typescript::operations(&document.graph(), &operations);
    context.fit([context.typescript(context.page_of_code(&code.code, request.page())?, &code.warnings)])
}

fn lowered<'a>(call: &Call, document: &Document<'a>, entry: &Entry<'a>) -> Operation<'a> {
    let mut operation = document.operation(entry);
    if let Some(half) = call.request.part {
        operation.keep_only(half);
    }
    operation
}

/// The operation that the pasted link names.
fn linked<'d, 'a>(
    context: &mut Context,
    document: &'d Document<'a>,
    link: &Link,
    method: Option<&str>,
) -> Result<&'d Entry<'a>> {
    let mut verified = link.verify(document);
    if verified.operations.is_empty() {
        return Err(match link.hints(None).operation_id {
            Some(id) => {
                let reason = format!("The link names \"{}\", which is not in the document now.", clip(&id, 200));
                locate::with_candidates(reason, &search::near_operations(document, &id))
            }
            None => {
                Error::query(Code::InvalidCliArgument, "path is required, since the URL does not link to an operation.")
                    .advise("search_apis finds one.", "The search command finds one.")
            }
        });
    }
    context.warnings.extend(verified.settle_twins(method));
    context.matched_by = Some("the link".into());
    locate::only(verified.operations, method)
}

/// The servers without their base path, which the request path holds already.
fn other_origins<'a>(document: &Document<'a>, operation: &Operation<'a>, context: &Context) -> Vec<String> {
    let base = document.base_paths(Some(&operation.entry)).swap_remove(0);
    let origins = operation.servers.iter().filter_map(|server| server.trim_end_matches('/').strip_suffix(&base));
    let is_other = |origin: &&str| {
        !origin.is_empty() && !context.source.entry.document_entry_url.starts_with(&format!("{origin}/"))
    };
    origins.filter(is_other).take(3).map(shown).collect()
}

impl Subject for OneOperation<'_> {
    type Json = ApiOperationDetail;

    fn typescript(&self) -> TypeScript {
        typescript::operation(&self.graph, &self.operation)
    }

    /// The main response is there twice.
    fn trees(&self) -> usize {
        tree_count(&self.operation) + 1
    }

    fn json(&self, room: Room) -> JsonForm<Self::Json> {
        let operation = ApiOperationDocumentation::new(&self.graph, &self.operation, room);
        let response = self.operation.main_response().map(|index| operation.responses[index].clone());
        JsonForm {
            warnings: operation.caveats.warnings.clone(),
            is_cut: operation.is_cut(),
            breadth: operation.breadth(),
            data: ApiOperationDetail { operation, response },
        }
    }

    fn truncate(json: &mut Self::Json, length: usize) -> &'static str {
        json.operation.truncate_lists(length);
        if length == 0 {
            json.response = None;
        }
        if let Some(headers) = json.response.as_mut().and_then(|response| response.headers.as_mut()) {
            headers.truncate(length);
        }
        "parameters, responses or headers"
    }
}
