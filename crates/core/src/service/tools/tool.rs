//! A tool as clients see it. Every byte of its schemas is in the agent's context on every turn, so they are lean.

use super::arguments::{Argument, JsonObject, read_all, typed};
use crate::error::{Error, Result};
use crate::service::call::{Call, Caller, Service};
use crate::service::reply::{Answer, shown};
use futures::future::BoxFuture;
use serde_json::{Map, Value, json};

#[derive(Debug)]
pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub(super) arguments: &'static [Argument],
    /// The first level of `data` in every form, each key with its JSON type. `index.d.ts` has the rest.
    pub(super) data: &'static [(&'static str, &'static str)],
    /// Takes the arguments as clean JSON.
    pub(super) answer: fn(Call, Value) -> BoxFuture<'static, Result<Answer>>,
}

impl Tool {
    pub async fn call(&self, service: &Service, arguments: &JsonObject, caller: Caller) -> Result<Answer> {
        let clean = read_all(self.arguments, arguments).map_err(|error| Self::about_url(error, arguments))?;
        service.run(typed(&clean)?, caller, |call| (self.answer)(call, clean)).await
    }

    /// For an error that comes before the call has begun.
    pub fn about_url(error: Error, arguments: &JsonObject) -> Error {
        Error { requested_url: arguments.get(Argument::DOCS_URL.name).and_then(Value::as_str).map(shown), ..error }
    }

    pub fn input_schema(&self) -> Value {
        let properties: Map<_, _> =
            self.arguments.iter().map(|argument| (argument.name.into(), argument.schema())).collect();
        let required: Vec<_> =
            self.arguments.iter().filter(|argument| argument.is_required).map(|argument| argument.name).collect();
        json!({"type": "object", "properties": properties, "required": required})
    }

    /// The envelope, which errors satisfy too.
    pub fn output_schema(&self) -> Value {
        let of_type = |kind: &str| if kind.is_empty() { json!({}) } else { json!({"type": kind}) };
        let data: Map<_, _> = self.data.iter().map(|(key, kind)| ((*key).into(), of_type(kind))).collect();
        json!({
            "type": "object",
            "properties": {
                "source": {"type": "object"},
                "sourceNotice": {"type": "string"},
                "data": {"type": "object", "properties": data},
                "warnings": {"type": "array", "items": {"type": "string"}},
                "completeness": {"type": "string", "enum": ["complete", "partial"]},
                "error": {"type": "object"},
                "nextAction": {"type": "string"},
            },
            "required": ["source", "sourceNotice", "data", "warnings", "completeness"],
        })
    }
}
