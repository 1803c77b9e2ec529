//! `get_api_model`.

use super::detail::{JsonForm, Subject, present};
use super::tool::Tool;
use crate::browse::json::field::{SchemaAnalysis, TreeBudget};
use crate::browse::json::tree;
use crate::browse::model;
use crate::error::Result;
use crate::listing::ApiOperationReference;
use crate::model::schema::Graph;
use crate::model::{Document, Entry, Model};
use crate::service::call::Call;
use crate::service::reply::{Answer, Context};
use crate::service::tools::arguments::{Argument, PageArguments, typed};
use crate::typescript::{self, TypeScript};
use crate::warning::Kind;
use serde::Deserialize;
use serde::Serialize;

const USERS: &str = "operations in usedBy";

pub const TOOL: Tool = Tool {
    name: "get_api_model",
    title: "Read a model",
    description: "Gives a model (schema) by name, and the operations that use it. Pass format \"typescript\".",
    arguments: &[
        Argument::DOCS_URL,
        Argument::text("name").required(),
        Argument::GROUP,
        Argument::format(&["json", "typescript"]),
        Argument::PAGE,
    ],
    data: &[
        ("name", "string"),
        ("model", "object"),
        ("usedBy", "array"),
        ("typescript", "string"),
        ("pagination", "object"),
    ],
    answer: |call, clean| Box::pin(async move { answer(call, typed(&clean)?).await }),
};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiModelDetail {
    pub name: String,
    pub model: SchemaAnalysis,
    /// The operations that take or return the model, however deep.
    pub used_by: Vec<ApiOperationReference>,
}

#[derive(Debug)]
struct OneModel<'d, 'a> {
    graph: Graph<'a>,
    model: Model<'a>,
    users: Vec<&'d Entry<'a>>,
}

#[derive(Debug, Deserialize)]
pub struct Arguments {
    pub name: String,
    #[serde(flatten)]
    pub paging: PageArguments,
}

pub async fn answer(call: Call, arguments: Arguments) -> Result<Answer> {
    call.load().await?.ask(|context, document| in_document(&arguments, context, document))
}

fn in_document(arguments: &Arguments, mut context: Context, document: &Document) -> Result<Answer> {
    let found = model::find(document, &arguments.name)?;
    context.matched_by = found.matched_by;
    let subject = OneModel { graph: document.graph(), model: found.value, users: model::users(document, found.value) };
    present(&context, arguments.paging.number(), &subject)
}

impl Subject for OneModel<'_, '_> {
    type Json = ApiModelDetail;

    fn typescript(&self) -> TypeScript {
        typescript::model(&self.graph, self.model, &self.users)
    }

    fn trees(&self) -> usize {
        1
    }

    fn json(&self, budget: TreeBudget) -> JsonForm<Self::Json> {
        let model = tree::analyze(&self.graph, Some(self.graph.named(self.model)), None, budget);
        let total = self.users.len();
        let shown = if budget.first_level_only { total.min(budget.bytes / 50) } else { total };
        let mut warnings = model.caveats.warnings.clone();
        if shown < total {
            warnings.push(Kind::ListCut { shown, total }.at(USERS));
        }
        let used_by = self.users[..shown].iter().map(|entry| ApiOperationReference::new(entry)).collect();
        JsonForm {
            warnings,
            is_cut: model.is_cut(),
            breadth: shown,
            data: ApiModelDetail { name: self.model.name.into(), model, used_by },
        }
    }

    fn truncate(json: &mut Self::Json, length: usize) -> &'static str {
        json.used_by.truncate(length);
        USERS
    }
}
