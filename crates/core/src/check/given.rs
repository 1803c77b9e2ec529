//! A call as it was given: typed, copied from a browser, or found in source code.

use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct GivenCall {
    /// `[METHOD] url`, in which `${…}`, `:id` and `{id}` stand for any value.
    pub line: String,
    pub provenance: Provenance,
    pub body: Option<GivenBody>,
    /// What came back, if it was JSON.
    pub response: Option<Value>,
    pub status: Option<u16>,
}

/// Where a call comes from decides what it means that a part is missing.
#[derive(Clone, Debug, Default)]
pub enum Provenance {
    /// Only the parts that were given are judged.
    #[default]
    Typed,
    /// A whole request, as a browser sent it. No header's value is kept but the content type, which is never shown.
    Sent { header_names: Vec<String>, content_type: String },
    /// Its values are unknown, but some of its keys may be written out.
    Source { site: String, query: Option<Keys>, body: Option<Keys> },
}

/// The keys of an object literal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub names: Vec<String>,
    /// It has no spread and no computed key.
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub enum GivenBody {
    Json(Value),
    /// `a=1&b=2`, still percent-encoded.
    UrlEncoded(String),
    /// The name and the text of each part.
    Multipart(Vec<(String, String)>),
    /// Anything else, broken JSON included.
    Text(String),
    /// The copy does not hold it, as with `--data @file`.
    Missing,
}

impl GivenCall {
    pub fn typed(line: impl Into<String>) -> Self {
        Self { line: line.into(), ..Self::default() }
    }

    pub fn is_sent(&self) -> bool {
        matches!(self.provenance, Provenance::Sent { .. })
    }

    pub fn site(&self) -> Option<&str> {
        if let Provenance::Source { site, .. } = &self.provenance { Some(site) } else { None }
    }
}
