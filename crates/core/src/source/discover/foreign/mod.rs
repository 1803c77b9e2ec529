//! Formats that are not OpenAPI. Those that can be are converted here, so that nothing later knows the difference.

pub mod apifox;
pub mod yapi;
mod yapi_export;

pub use yapi_export::{is_yapi_export, yapi_as_openapi};

use crate::error::Error;
use crate::syntax::Node;

/// For a format that is recognised but not read.
pub fn refusal(root: Node) -> Option<Error> {
    let has = |key| root.get(key).is_some();
    let is_postman = |info: Node| info.get("_postman_id").is_some() || info.text("schema").contains("getpostman");
    let format = if root.get("collection").unwrap_or(root).get("info").is_some_and(is_postman) {
        "a Postman collection"
    } else if has("apifoxProject") {
        "Apifox's own export"
    } else if has("__export_format") {
        "an Insomnia export"
    } else if has("asyncapi") {
        "an AsyncAPI document"
    } else if root.get("log").is_some_and(|log| log.get("entries").is_some()) {
        "a HAR file"
    } else if root.get("data").unwrap_or(root).get("__schema").is_some() {
        "a GraphQL schema"
    } else {
        return None;
    };
    Some(Error::document(format!(
        "This is {format}, which is not read as API docs. Export the API as OpenAPI, and give that."
    )))
}
