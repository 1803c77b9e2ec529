//! `get_api_model`.

use super::detail::{JsonForm, Subject, present};
use super::tool::Tool;
use crate::call::{Argument, Call};
use crate::document::schema::Graph;
use crate::document::{Document, Entry, Model};
use crate::error::Result;
use crate::query::field::{Room, SchemaAnalysis};
use crate::query::list::ApiOperationReference;
use crate::query::{model, tree};
use crate::render::typescript::{self, TypeScript};
use crate::reply::{Answer, Context};
use crate::warning::Kind;
use serde::Serialize;

const USERS: &str = "operations in usedBy";

pub const TOOL: Tool = Tool {
    name: "get_api_model",
    title: "Read a model",
    description: "Gives a model (schema) by name, and the operations that use it. Pass format \"typescript\".",
    arguments: &[
        Argument::DOCS_URL,
        Argument::NAME,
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
    answer: |call| Box::pin(async move { call.ask(&call.load().await?, answer) }),
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ApiModelDetail {
    pub name: String,
    pub model: SchemaAnalysis,
    /// The operations that take or return the model, however deep.
    pub used_by: Vec<ApiOperationReference>,
}

struct OneModel<'d, 'a> {
    graph: Graph<'a>,
    model: Model<'a>,
    users: Vec<&'d Entry<'a>>,
}

fn answer(call: &Call, mut context: Context, document: &Document) -> Result<Answer> {
    let found = model::find(document, &call.request.name)?;
    context.matched_by = found.matched_by;
    let subject = OneModel { graph: document.graph(), model: found.value, users: model::users(document, found.value) };
    present(&context, &call.request, &subject)
}

impl Subject for OneModel<'_, '_> {
    type Json = ApiModelDetail;

    fn typescript(&self) -> TypeScript {
        typescript::model(&self.graph, self.model, &self.users)
    }

    fn trees(&self) -> usize {
        1
    }

    fn json(&self, room: Room) -> JsonForm<Self::Json> {
        let model = tree::analyze(&self.graph, Some(self.graph.named(self.model)), None, room);
        let total = self.users.len();
        let shown = if room.first_level_only { total.min(room.bytes / 50) } else { total };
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
