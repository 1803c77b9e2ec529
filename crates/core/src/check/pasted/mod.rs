//! Calls as people have them: a list of lines, what DevTools copies as cURL or as fetch, or a HAR file.
//!
//! Such text holds credentials, so no error here quotes it.

mod curl;
mod har;
mod shell;

pub use har::read_har;

use super::given::{GivenBody, GivenCall, Provenance};
use crate::error::{Error, Result};
use crate::model::{MediaKind, MediaType};
use crate::syntax::{Node, Tree};

/// One request with all its parts, before its body is read.
#[derive(Debug, Default)]
struct RawRequest {
    method: Option<String>,
    url: String,
    headers: Vec<(String, String)>,
    body: Option<GivenBody>,
}

pub fn read(text: &str) -> Result<Vec<GivenCall>> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let first_word = text.trim_start_matches("$ ").split([' ', '(']).next().unwrap_or_default();
    match first_word {
        "curl" | "curl.exe" => {
            shell::commands(text.trim_start_matches("$ "))?.iter().map(|words| curl::read(words)).collect()
        }
        "fetch" | "await" => {
            text.split("\nfetch(").flat_map(|rest| rest.split("\nawait fetch(")).map(read_fetch).collect()
        }
        "$session" | "Invoke-WebRequest" => {
            Err(Error::argument("A PowerShell command cannot be read. Copy the request as cURL or as fetch."))
        }
        _ => Ok(text.split(['\n', '\r']).filter_map(read_line).map(GivenCall::typed).collect()),
    }
}

/// Without its list marker, its comment and its `HTTP/1.1`.
fn read_line(line: &str) -> Option<&str> {
    let mut line = line.trim().trim_start_matches("- ").trim_start_matches("* ");
    if line.starts_with('#') || line.starts_with("// ") || line.starts_with("```") {
        return None;
    }
    for mark in [" #", "\t#", " // ", " HTTP/"] {
        line = line.split(mark).next().unwrap_or_default();
    }
    Some(line.trim()).filter(|line| !line.is_empty())
}

/// `fetch("url", { "method": …, "headers": …, "body": … });`, whose arguments are JSON.
fn read_fetch(code: &str) -> Result<GivenCall> {
    let code = code.trim_start_matches("await ").trim_start_matches("fetch(");
    let tree = code.rfind(')').and_then(|end| Tree::parse(&format!("[{}]", &code[..end])).ok());
    let Some((tree, url)) = tree.as_ref().and_then(|tree| Some((tree, tree.root().at(0)?.str()?))) else {
        return Err(Error::argument("This fetch call cannot be read. Paste it whole, as \"Copy as fetch\" gives it."));
    };
    let option = |name| tree.root().at(1)?.get(name);
    let headers = option("headers").into_iter().flat_map(Node::entries);
    let request = RawRequest {
        method: Some(option("method").and_then(Node::str).unwrap_or("GET").into()),
        url: url.into(),
        headers: headers.map(|(name, value)| (name.into(), value.str().unwrap_or_default().into())).collect(),
        body: option("body").and_then(Node::str).map(|body| GivenBody::Text(body.into())),
    };
    Ok(request.into_call("text/plain"))
}

impl RawRequest {
    /// `usual_type` is the content type of a body that has no such header.
    fn into_call(self, usual_type: &str) -> GivenCall {
        let header = self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("content-type"));
        let content_type = header.map_or(usual_type, |(_, value)| value.trim()).to_owned();
        let method = self.method.unwrap_or_else(|| if self.body.is_some() { "POST" } else { "GET" }.into());
        let body = match self.body {
            Some(GivenBody::Text(text)) if text.is_empty() => None,
            Some(GivenBody::Text(text)) => Some(read_body(text, MediaType::new(&content_type))),
            other => other,
        };
        let header_names = self.headers.into_iter().map(|(name, _)| name.to_ascii_lowercase()).collect();
        let line = format!("{} {}", method.to_ascii_uppercase(), self.url);
        GivenCall { line, provenance: Provenance::Sent { header_names, content_type }, body, ..GivenCall::default() }
    }
}

fn read_body(text: String, media_type: MediaType) -> GivenBody {
    match media_type.kind {
        MediaKind::Json => serde_json::from_str(&text).map_or(GivenBody::Text(text), GivenBody::Json),
        MediaKind::UrlEncoded => GivenBody::UrlEncoded(text),
        MediaKind::Multipart if text.starts_with("--") => GivenBody::Multipart(parts_of(&text)),
        _ => GivenBody::Text(text),
    }
}

/// Its first line is the boundary.
fn parts_of(text: &str) -> Vec<(String, String)> {
    let boundary = text.lines().next().unwrap_or_default();
    let part = |part: &str| {
        let (head, content) = part.split_once("\r\n\r\n").or_else(|| part.split_once("\n\n"))?;
        let (name, _) = head.split_once(" name=\"")?.1.split_once('"')?;
        let content = content.strip_suffix("\r\n").or(content.strip_suffix('\n')).unwrap_or(content);
        Some((name.to_owned(), content.to_owned()))
    };
    text.split(boundary).filter_map(part).collect()
}
