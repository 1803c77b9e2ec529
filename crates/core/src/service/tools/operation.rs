//! `get_api_by_path`: one operation, or several as TypeScript.

use super::detail::{JsonForm, Subject, present};
use super::tool::Tool;
use crate::browse::json::field::TreeBudget;
use crate::browse::json::operation::{ApiOperationDocumentation, ApiResponseDocumentation, tree_count};
use crate::browse::locate::{self, locate};
use crate::error::{Code, Error, Result};
use crate::model::schema::Direction;
use crate::model::schema::Graph;
use crate::model::{Document, Entry, Operation};
use crate::routing::link::Link;
use crate::search;
use crate::service::call::Call;
use crate::service::reply::{Answer, Context, Format, shown};
use crate::service::tools::arguments::{Argument, PageArguments, typed};
use crate::text::{clip, some_of};
use crate::typescript::{self, TypeScript};
use crate::warning::Kind;
use serde::Deserialize;
use serde::Serialize;

pub const TOOL: Tool = Tool {
    name: "get_api_by_path",
    title: "Read an operation",
    description: "Gives an operation's exact request and responses. Pass format \"typescript\". Needs no path if docsUrl \
                  is a deep link to the operation.",
    arguments: &[
        Argument::DOCS_URL,
        Argument::GROUP,
        Argument::text("path").about("Documented path, request URL or operationId"),
        Argument::text("method").about("Needed if the path has several"),
        Argument::PATHS.about("Instead of path: several \"METHOD path\", as TypeScript"),
        Argument::word("part", &["request", "response"]).about("Only this half"),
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
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiOperationDetail {
    pub operation: ApiOperationDocumentation,
    /// 200, else the first 2xx, else `default`, else the first.
    pub response: Option<ApiResponseDocumentation>,
}

#[derive(Debug)]
struct OneOperation<'a> {
    graph: Graph<'a>,
    operation: Operation<'a>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Arguments {
    pub path: Option<String>,
    pub method: Option<String>,
    pub paths: Vec<String>,
    pub part: Option<Direction>,
    #[serde(flatten)]
    pub paging: PageArguments,
}

pub async fn answer(call: Call, mut arguments: Arguments) -> Result<Answer> {
    arguments.method = arguments.method.as_deref().map(read_method).transpose()?;
    let (site, context) = call.site().await?;
    let link = Link::new(&site.route(), site.route_starts_with_group());
    call.open(site, context).await?.ask(|context, document| match arguments.paths[..] {
        [] => one(&arguments, context, document, &link),
        _ => several(&arguments, context, document),
    })
}

/// In upper case. OpenAPI 3.2 allows any method, so only the form is checked.
fn read_method(typed: &str) -> Result<String> {
    if !typed.trim().bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b)) {
        return Err(Error::argument("method must be an HTTP method, such as GET."));
    }
    Ok(typed.trim().to_ascii_uppercase())
}

fn one(arguments: &Arguments, mut context: Context, document: &Document, link: &Link) -> Result<Answer> {
    let entry = match &arguments.path {
        Some(path) => {
            let found = locate(document, path, arguments.method.as_deref())?;
            context.matched_by = found.matched_by;
            found.value
        }
        None => linked(&mut context, document, link, arguments.method.as_deref())?,
    };
    let operation = lowered(arguments, document, entry);
    if context.format != Format::Json {
        context.api_origins = other_origins(document, &operation, &context);
    }
    present(&context, arguments.paging.number(), &OneOperation { graph: document.graph(), operation })
}

/// A miss is a warning, unless all are.
fn several(arguments: &Arguments, mut context: Context, document: &Document) -> Result<Answer> {
    let mut operations: Vec<Operation> = Vec::new();
    let mut first_miss = None;
    let mut inexact = Vec::new();
    for path in arguments.path.iter().chain(&arguments.paths) {
        // The method is only for the paths that leave theirs open.
        let found = match (locate(document, path, None), &arguments.method) {
            (Err(_), Some(method)) => locate(document, path, Some(method)),
            (found, _) => found,
        };
        match found {
            Ok(found) if operations.iter().any(|operation| operation.entry.is(found.value)) => {}
            Ok(found) => {
                inexact.extend(found.matched_by.map(|how| format!("{}: {how}", shown(&clip(path, 100)))));
                operations.push(lowered(arguments, document, found.value));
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
    context.fit([context.typescript(context.page_of_code(&code.code, arguments.paging.number())?, &code.warnings)])
}

fn lowered<'a>(arguments: &Arguments, document: &Document<'a>, entry: &Entry<'a>) -> Operation<'a> {
    let mut operation = document.operation(entry);
    if let Some(half) = arguments.part {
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

    fn json(&self, budget: TreeBudget) -> JsonForm<Self::Json> {
        let operation = ApiOperationDocumentation::new(&self.graph, &self.operation, budget);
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
