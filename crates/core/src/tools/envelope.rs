//! What surrounds every answer: where it came from, when, and what it lacks.

use super::detail::{ApiModelDetail, ApiOperationDetail, TypeScriptPage};
use super::inspect::ApiDocsInspectionData;
use crate::address::redact;
use crate::discover::{Site, Spec};
use crate::document::Document;
use crate::error::Error;
use crate::query::Caveats;
use crate::query::detail::ApiOperationDocumentation;
use crate::query::list::{ApiCategory, ApiOperationSummary, Paginated};
use crate::render::typescript::comment;
use crate::settings::Language;
use crate::text::{clip, now, one_line, plain, unlinked};
use serde::Serialize;
use serde_json::{Value, json};
use serde_with::skip_serializing_none;

const MAX_SHOWN_URL: usize = 1000;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InspectionSourceMetadata {
    pub requested_url: String,
    /// The entry after redirects.
    pub document_entry_url: String,
    pub fetched_at: String,
    #[cfg_attr(test, ts(type = "\"live\""))]
    fetch_mode: &'static str,
    #[cfg_attr(test, ts(type = "false"))]
    cache_used: bool,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DocumentMetadata {
    pub resolved_spec_url: String,
    pub title: String,
    pub document_version: String,
    pub spec_version: String,
    pub group: Option<String>,
    /// The SHA-256 of the document, in hex. For a search of all groups, that of their fingerprints joined.
    pub document_fingerprint: String,
}

#[derive(Clone, Serialize)]
pub struct Source {
    #[serde(flatten)]
    pub entry: InspectionSourceMetadata,
    /// Absent only while an inspection waits for a group to be chosen.
    #[serde(flatten)]
    pub document: Option<DocumentMetadata>,
    /// For an operation in TypeScript, whose code holds no host: the origins that serve it, unless the docs' own does.
    #[serde(rename = "apiOrigins", skip_serializing_if = "Vec::is_empty")]
    pub api_origins: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Data {
    Inspection(Box<ApiDocsInspectionData>),
    Categories(Paginated<ApiCategory>),
    Summaries(Paginated<ApiOperationSummary>),
    Operations(Paginated<ApiOperationDocumentation>),
    Operation(Box<ApiOperationDetail>),
    Model(Box<ApiModelDetail>),
    TypeScript(TypeScriptPage),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub source: Source,
    pub source_notice: String,
    pub data: Data,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// One answer in its two representations. Each is complete alone, since clients show the model only one.
pub struct Answer {
    pub envelope: Envelope,
    pub body: Body,
}

pub enum Body {
    Prose(String),
    /// TypeScript, so whatever is added to it must be a comment.
    Code(String),
}

/// What a call knows before its question is answered.
#[derive(Clone)]
pub struct Context {
    pub source: Source,
    pub language: Language,
    pub warnings: Vec<String>,
    /// The most bytes that either representation may take.
    pub cap: Option<usize>,
    /// JavaScript has no use for the text.
    pub wants_text: bool,
}

/// An address as results show it.
pub fn shown(url: &str) -> String {
    clip(&one_line(&redact(url)), MAX_SHOWN_URL).into()
}

impl Source {
    pub fn of_site(requested_url: &str, site: &Site) -> Self {
        let (requested_url, document_entry_url, fetched_at) =
            (shown(requested_url), shown(site.url.as_str()), site.fetched_at.clone());
        Self {
            entry: InspectionSourceMetadata {
                requested_url,
                document_entry_url,
                fetched_at,
                fetch_mode: "live",
                cache_used: false,
            },
            document: None,
            api_origins: Vec::new(),
        }
    }

    pub fn set_document(&mut self, spec: &Spec, document: &Document, group: Option<String>) {
        self.entry.fetched_at.clone_from(&spec.fetched_at);
        self.document = Some(DocumentMetadata {
            resolved_spec_url: shown(spec.url.as_str()),
            title: document.title.clone(),
            document_version: document.version.clone(),
            spec_version: document.spec_version.clone(),
            group,
            document_fingerprint: spec.fingerprint.clone(),
        });
    }

    pub fn notice(&self, language: Language) -> String {
        let (document, time) = (self.document.as_ref(), &self.entry.fetched_at);
        let url = document.map_or(&self.entry.document_entry_url, |document| &document.resolved_spec_url);
        let url = url.replace('[', "%5B").replace(']', "%5D").replace('`', "%60");
        let title = document.map(|document| plain(&clip(&document.title, 80))).filter(|title| !title.is_empty());
        let group = document.and_then(|document| document.group.as_ref()).map(|group| plain(&clip(group, 80)));
        match language {
            Language::English => {
                let group = group.map(|group| format!(" (group {group})")).unwrap_or_default();
                format!(
                    "Source: {}{group}, {url} fetched live at {time}, no cache.",
                    title.as_deref().unwrap_or("API docs")
                )
            }
            Language::Chinese => {
                let group = group.map(|group| format!("（分组 {group}）")).unwrap_or_default();
                format!(
                    "来源：{}{group}，{url} 于 {time} 实时获取，未使用缓存。",
                    title.as_deref().unwrap_or("接口文档")
                )
            }
        }
    }
}

impl Context {
    pub fn answer(&self, data: Data, warnings: &[String], body: Body) -> Answer {
        let caveats = [&self.warnings, warnings].concat().into();
        Answer {
            envelope: Envelope {
                source: self.source.clone(),
                source_notice: self.source.notice(self.language),
                data,
                caveats,
            },
            body,
        }
    }

    pub fn text(&self, write: impl FnOnce() -> String) -> Body {
        Body::Prose(if self.wants_text { write() } else { String::new() })
    }

    pub fn fits(&self, answer: &Answer) -> bool {
        self.cap.is_none_or(|cap| super::size::is_within(&answer.envelope, cap) && answer.text().len() <= cap)
    }
}

impl Answer {
    pub fn text(&self) -> String {
        let warnings = self.envelope.caveats.warnings.iter();
        match &self.body {
            Body::Code(code) => {
                let origins =
                    self.envelope.source.api_origins.iter().map(|origin| comment(&format!("Served at {origin}")));
                [code.clone()].into_iter().chain(origins).chain([comment(&self.envelope.source_notice)]).collect()
            }
            Body::Prose(prose) => {
                let warnings: String = warnings.map(|warning| format!("Warning: {}\n", unlinked(warning))).collect();
                format!("{prose}{warnings}{}\n", self.envelope.source_notice)
            }
        }
    }
}

/// The envelope of a failed call.
pub fn failure(error: &Error, language: Language) -> Value {
    let requested_url = error.requested_url.as_deref().unwrap_or_default();
    let mut envelope = json!({
        "source": {"requestedUrl": requested_url, "failedAt": now(), "fetchMode": "live", "cacheUsed": false},
        "sourceNotice": language.pick("The live request gave no answer, and no cache was used.", "实时请求未能给出结果，未使用缓存。"),
        "data": {},
        "warnings": [],
        "completeness": "partial",
        "error": Error { requested_url: None, ..error.clone() },
    });
    if let Some(action) = error.next_action() {
        envelope["nextAction"] = json!(action);
    }
    envelope
}
