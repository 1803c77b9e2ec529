//! YApi's own export as OpenAPI 3: a list of categories, each with a `list` of interfaces.

use crate::error::Result;
use crate::syntax::{Node, Tree};
use serde_json::{Map, Value, json};

pub fn is_yapi_export(root: Node) -> bool {
    let first = root.items().find_map(|category| category.list("list").next());
    first.is_some_and(|interface| ["path", "method", "title"].iter().all(|key| interface.get(key).is_some()))
}

/// `project` is what `/api/project/get` says, which a saved export lacks.
pub fn yapi_as_openapi(export: Node, project: Option<Node>) -> Result<Tree> {
    let mut paths = json!({});
    for category in export.items() {
        for interface in category.list("list") {
            paths[interface.text("path")][interface.text("method").to_ascii_lowercase()] =
                operation(interface, category.text("name"));
        }
    }
    let of_project = |key| project.map(|project| project.text(key)).filter(|text| !text.is_empty());
    let tags: Vec<_> = export
        .items()
        .map(|category| json!({"name": category.text("name"), "description": category.text("desc")}))
        .collect();
    let document = json!({
        "openapi": "3.0.3",
        "info": {"title": of_project("name").unwrap_or("YApi project"), "description": of_project("desc")},
        "servers": Vec::from_iter(of_project("basepath").map(|url| json!({"url": url}))),
        "tags": tags,
        "paths": paths,
    });
    Ok(Tree::parse(&document.to_string())?)
}

fn operation(interface: Node, category: &str) -> Value {
    let named = |key| interface.list(key).filter(|field| !field.text("name").is_empty());
    let is_content_type = |header: &Node| header.text("name").eq_ignore_ascii_case("content-type");
    let mut parameters = Vec::new();
    for (key, location) in [("req_params", "path"), ("req_query", "query"), ("req_headers", "header")] {
        parameters.extend(named(key).filter(|field| !is_content_type(field)).map(|field| {
            json!({"name": field.text("name"), "in": location, "required": location == "path" || is_required(field), "description": field.text("desc"), "schema": field_schema(field)})
        }));
    }
    let stated_type =
        named("req_headers").find(is_content_type).map(|header| header.text("value")).filter(|value| !value.is_empty());
    let is_json = matches!(interface.text("res_body_type"), "json" | "json-schema" | "");
    let response = match interface.text("res_body") {
        "" => json!({"description": ""}),
        text if is_json => json_body(
            text,
            interface.flag("res_body_is_json_schema") || interface.text("res_body_type") == "json-schema",
            "application/json",
        ),
        text => json!({"content": {"*/*": {"example": text}}}),
    };
    let mut operation = json!({
        "tags": [category],
        "summary": interface.text("title"),
        // `desc` is the same as HTML.
        "description": Some(interface.text("markdown")).filter(|text| !text.is_empty()).unwrap_or(interface.text("desc")),
        "parameters": parameters,
        "responses": {"200": response},
    });
    // The editor keeps a body from before the method was changed, and does not show it.
    if !["GET", "HEAD"].iter().any(|method| method.eq_ignore_ascii_case(interface.text("method")))
        && let Some(mut body) = request_body(interface, named("req_body_form").collect(), stated_type)
    {
        body["required"] = true.into();
        operation["requestBody"] = body;
    }
    operation
}

fn request_body(interface: Node, form: Vec<Node>, stated_type: Option<&str>) -> Option<Value> {
    let body = |media_type: &str, schema: Value| json!({"content": {media_type: {"schema": schema}}});
    match (interface.text("req_body_type"), interface.text("req_body_other")) {
        ("form", _) if !form.is_empty() => {
            let is_multipart = form.iter().any(|field| field.text("type") == "file")
                || stated_type.is_some_and(|stated| stated.contains("multipart"));
            let properties: Map<_, _> =
                form.iter().map(|field| (field.text("name").into(), field_schema(*field))).collect();
            let required: Vec<_> =
                form.iter().filter(|field| is_required(**field)).map(|field| field.text("name")).collect();
            let media_type = if is_multipart { "multipart/form-data" } else { "application/x-www-form-urlencoded" };
            Some(body(media_type, json!({"type": "object", "properties": properties, "required": required})))
        }
        ("file", about) => Some(body(
            stated_type.unwrap_or("application/octet-stream"),
            json!({"type": "string", "format": "binary", "description": about}),
        )),
        ("form", _) | (_, "") => None,
        ("json", text) => Some(json_body(text, interface.flag("req_body_is_json_schema"), "application/json")),
        (_, text) => Some(json!({"content": {stated_type.unwrap_or("text/plain"): {"example": text}}})),
    }
}

/// `text` is a schema or an example, in JSON5. The comments of an example are all that describes its fields, so such a
/// text is kept as it is written.
fn json_body(text: &str, is_schema: bool, media_type: &str) -> Value {
    let parsed =
        Tree::parse(text).ok().map(|tree| tree.root().to_json()).filter(|value| value.is_object() || value.is_array());
    match parsed {
        Some(Value::Object(mut schema)) if is_schema => {
            schema.retain(|key, value| key != "title" || value != "empty object");
            json!({"content": {media_type: {"schema": schema}}})
        }
        Some(example) if serde_json::from_str::<Value>(text).is_ok() => {
            json!({"content": {media_type: {"example": example}}})
        }
        _ => json!({"description": text, "content": {media_type: {}}}),
    }
}

/// YApi gives these no type but text or file.
fn field_schema(field: Node) -> Value {
    let example = [field.text("example"), field.text("value")].into_iter().find(|text| !text.is_empty());
    json!({"type": "string", "format": (field.text("type") == "file").then_some("binary"), "description": field.text("desc"), "example": example})
}

fn is_required(field: Node) -> bool {
    field.get("required").and_then(Node::scalar).is_none_or(|required| required == "1" || required == "true")
}
