//! The requests that a page made by script, each with its response, from a HAR file.

use super::RawRequest;
use crate::check::given::{GivenBody, GivenCall};
use crate::error::{Error, Result};
use crate::model::{MediaKind, MediaType};
use crate::syntax::{Node, Tree};
use base64::prelude::{BASE64_STANDARD, Engine};

/// What a page fetches by script, though it is no API.
const STATIC_ENDINGS: [&str; 9] =
    [".js", ".mjs", ".css", ".map", ".svg", ".wasm", ".html", ".hot-update.json", "/__vite_ping"];

pub fn read_har(text: &str) -> Result<Vec<GivenCall>> {
    let tree = Tree::parse(text).map_err(|error| Error::argument(error.message))?;
    let entries = tree.root().get("log").and_then(|log| log.get("entries"));
    let entries = entries.ok_or_else(|| Error::argument("It is not a HAR file: it has no log.entries."))?;
    Ok(entries.items().filter_map(read_entry).collect())
}

fn read_entry(entry: Node) -> Option<GivenCall> {
    let request = entry.get("request")?;
    let response = entry.get("response");
    let content = response.and_then(|response| response.get("content"));
    let is_json = content.is_some_and(|content| MediaType::new(content.text("mimeType")).kind == MediaKind::Json);
    let (method, url) = (request.text("method"), request.text("url"));
    let path = url.split(['?', '#']).next()?;
    // Only Chromium says what made a request.
    let is_by_script = match entry.text("_resourceType") {
        "" => is_json || method != "GET",
        kind => matches!(kind, "xhr" | "fetch" | "eventsource"),
    };
    if !is_by_script
        || method == "OPTIONS"
        || !url.starts_with("http")
        || STATIC_ENDINGS.iter().any(|end| path.ends_with(end))
    {
        return None;
    }
    let pair = |one: Node| (one.text("name").to_owned(), one.text("value").to_owned());
    let posted = request.get("postData");
    let body = posted.map(|posted| match posted.text("text") {
        "" if posted.list("params").next().is_some() => GivenBody::Multipart(posted.list("params").map(pair).collect()),
        "" => GivenBody::Missing,
        text => GivenBody::Text(text.into()),
    });
    // Chromium leaves out a body that holds a file.
    let has_bytes = request.get("bodySize").and_then(Node::number).is_some_and(|size| size > 0.0);
    let is_upload =
        |(name, value): &(String, String)| name.eq_ignore_ascii_case("content-type") && value.starts_with("multipart/");
    let headers: Vec<_> = request.list("headers").map(pair).collect();
    let body = body.or((has_bytes || headers.iter().any(is_upload)).then_some(GivenBody::Missing));
    let raw = RawRequest { method: Some(method.into()), url: url.into(), headers, body };
    Some(GivenCall {
        status: response
            .and_then(|response| response.get("status")?.number())
            .filter(|status| *status >= 200.0)
            .map(|status| status as u16),
        response: content.filter(|_| is_json).and_then(json_of),
        ..raw.into_call(posted.map_or("", |posted| posted.text("mimeType")))
    })
}

fn json_of(content: Node) -> Option<serde_json::Value> {
    match content.text("encoding") {
        "base64" => serde_json::from_slice(&BASE64_STANDARD.decode(content.text("text")).ok()?).ok(),
        _ => serde_json::from_str(content.text("text")).ok(),
    }
}
