//! Seeded property tests, through the same service that every interface uses.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::sync::Arc;
use swagger_docs_core::error::{Code, Result};
use swagger_docs_core::service::call::{Caller, Service};
use swagger_docs_core::service::tools::{self, Tool};
use swagger_docs_core::source::fetch::{HttpClient, HttpOptions, HttpRequest};
use swagger_docs_core::syntax::Tree;

const EXAMPLE: &str = include_str!("../../../examples/bookshop.yaml");

const BASELINE: &str = "http://127.0.0.1/baseline";

fn config() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

fn call(body: &[u8], tool: &Tool, mut arguments: Value) -> Result<Value> {
    let body = body.to_vec();
    let fetch = Box::new(move |request: HttpRequest| {
        let served = if request.url.as_str() == BASELINE { EXAMPLE.into() } else { body.clone() };
        Box::pin(std::future::ready(Ok(http::Response::new(served)))) as _
    });
    let options = HttpOptions { allowed_origins: Some(Vec::new()), ..HttpOptions::default() };
    let service = Service::new(Arc::new(HttpClient::new(options, Some(fetch))?));
    arguments["docsUrl"] = "http://127.0.0.1/spec#/orders/placeOrder".into();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let answer = runtime.block_on(tool.call(&service, arguments.as_object().unwrap(), Caller::Terminal))?;
    Ok(json!(answer.envelope))
}

/// The service turns a panic into `InternalError`. An argument error would mean that the tool never ran.
fn assert_no_panic(body: &[u8]) {
    for tool in tools::ALL {
        let mut arguments = json!({
            "category": "books", "detailLevel": "full", "keyword": "isbn 订单", "name": "Order", "path": "POST /orders",
            "baseline": BASELINE, "calls": ["POST /orders?x=1"], "body": r#"{"lines": [{"isbn": 7}]}"#, "response": "{}",
        });
        arguments.as_object_mut().unwrap().retain(|name, _| tool.input_schema()["properties"].get(name).is_some());
        let code = call(body, tool, arguments).err().map(|error| error.code);
        assert!(!matches!(code, Some(Code::InternalError | Code::InvalidCliArgument)), "{}: {code:?}", tool.name);
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.replace('/', "~1"), member));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    members.chain(items).for_each(|(step, inner)| pointers(inner, format!("{at}/{step}"), all));
    all.push(at);
}

/// For each model: its fields, each a kind and the model that it may lead to.
fn graphs() -> impl Strategy<Value = Vec<Vec<(u8, usize)>>> {
    prop::collection::vec(prop::collection::vec((0..7u8, 0..5usize), 0..4), 5)
}

fn document(graph: &[Vec<(u8, usize)>], is_swagger2: bool) -> Value {
    let to = |model| json!({"$ref": format!("#/{}/M{model}", if is_swagger2 { "definitions" } else { "components/schemas" })});
    let field = |&(kind, model): &(u8, usize)| match kind {
        0 => json!({"type": "string", "description": "no: 名称 #1", "enum": ["NO", "1", "null"]}),
        1 => json!({"type": "integer", "format": "int64", "default": 9_007_199_254_740_993_u64}),
        2 if is_swagger2 => json!({"type": "number", "x-nullable": true}),
        2 => json!({"type": ["number", "null"]}),
        3 => to(model),
        4 => json!({"type": "array", "items": to(model)}),
        5 => json!({"type": "object", "additionalProperties": to(model)}),
        _ => json!({"allOf": [to(model), {"properties": {"extra": {"type": "boolean"}}}]}),
    };
    let model = |fields: &Vec<_>| {
        let properties: Value =
            fields.iter().enumerate().map(|(index, spec)| (format!("f{index}"), field(spec))).collect();
        json!({"type": "object", "required": ["f0"], "properties": properties})
    };
    let models: Value = graph.iter().enumerate().map(|(index, fields)| (format!("M{index}"), model(fields))).collect();
    let paths = |response| json!({"/x": {"get": {"responses": {"200": response}}}});
    if is_swagger2 {
        json!({"swagger": "2.0", "paths": paths(json!({"schema": to(0)})), "definitions": models})
    } else {
        json!({"openapi": "3.1.0", "paths": paths(json!({"content": {"*/*": {"schema": to(0)}}})), "components": {"schemas": models}})
    }
}

/// Block style, with the scalars as JSON writes them.
fn yaml(value: &Value, level: usize) -> String {
    let line = |lead: String, inner| format!("\n{}{lead} {}", "  ".repeat(level), yaml(inner, level + 1));
    match value {
        Value::Object(members) if !members.is_empty() => {
            members.iter().map(|(key, inner)| line(format!("{}:", key.replace("*/*", "'*/*'")), inner)).collect()
        }
        Value::Array(items) if !items.is_empty() => items.iter().map(|inner| line("-".into(), inner)).collect(),
        scalar => scalar.to_string(),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn damaged_bytes_give_an_answer_or_a_coded_error(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4), as_json: bool) {
        let mut body = if as_json { Tree::parse(EXAMPLE).unwrap().root().source() } else { EXAMPLE.into() }.into_bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut body) = byte;
        }
        assert_no_panic(&body);
    }

    #[test]
    fn any_value_in_any_place_does_too(edits in prop::collection::vec(any::<[prop::sample::Index; 3]>(), 1..30)) {
        let (original, mut places) = (Tree::parse(EXAMPLE).unwrap().root().to_json(), Vec::new());
        pointers(&original, String::new(), &mut places);
        places.pop();
        let mut document = original.clone();
        for [place, other, kind] in edits {
            let other = other.get(&places);
            let values = [json!(null), json!(7), json!("好"), json!([]), json!({"$ref": format!("#{other}")}), original.pointer(other).unwrap().clone()];
            if let Some(slot) = document.pointer_mut(place.get::<String>(&places)) {
                *slot = kind.get(&values).clone();
            }
        }
        assert_no_panic(document.to_string().as_bytes());
    }

    #[test]
    fn a_graph_has_the_same_fields_in_every_dialect(graph in graphs()) {
        let fields = |text: String| call(text.as_bytes(), &tools::operation::TOOL, json!({"path": "/x"})).unwrap()["data"]["response"]["flatFields"].take();
        let first_level = |fields: &Value| -> Vec<Value> {
            fields.as_array().unwrap().iter().filter(|field| !field["path"].as_str().unwrap().contains(['.', '{'])).map(|field| field["name"].clone()).collect()
        };
        let (old, new) = (document(&graph, true), document(&graph, false));
        let expected = fields(new.to_string());
        prop_assert_eq!(first_level(&expected).len(), graph[0].len().max(1), "f0 is required even where it is not declared");
        for text in [old.to_string(), yaml(&old, 0), yaml(&new, 0)] {
            prop_assert_eq!(&fields(text), &expected);
        }
    }
}
