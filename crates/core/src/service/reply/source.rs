//! Where an answer came from, and when.

use crate::model::Document;
use crate::model::redact::redact;
use crate::settings::Language;
use crate::source::discover::{Site, Spec};
use crate::text::{clip, one_line, plain};
use serde::Serialize;
use serde_with::skip_serializing_none;

const SHORT_FINGERPRINT: usize = 12;
const MAX_SHOWN_URL: usize = 1000;

#[derive(Clone, Debug, Serialize)]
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
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct DocumentMetadata {
    pub resolved_spec_url: String,
    pub title: String,
    pub document_version: String,
    pub spec_version: String,
    pub group: Option<String>,
    /// The SHA-256 of the document, in hex. For all groups, that of their fingerprints joined.
    pub document_fingerprint: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Source {
    #[serde(flatten)]
    pub entry: InspectionSourceMetadata,
    /// Absent only while an inspection waits for a group to be chosen.
    #[serde(flatten)]
    pub document: Option<DocumentMetadata>,
}

/// The source in the short forms, which gives each address once.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ShortSource {
    pub requested_url: String,
    /// These two are absent where they would repeat the address before them.
    pub document_entry_url: Option<String>,
    pub resolved_spec_url: Option<String>,
    pub fetched_at: String,
    #[cfg_attr(test, ts(type = "\"live\""))]
    fetch_mode: &'static str,
    #[cfg_attr(test, ts(type = "false"))]
    cache_used: bool,
    pub group: Option<String>,
    /// The first 12 digits of the document's SHA-256.
    pub document_fingerprint: Option<String>,
    /// Code holds no host, so these are the origins that serve an operation, unless the docs' own does.
    pub api_origins: Option<Vec<String>>,
}

/// An address as results show it.
pub fn shown(url: &str) -> String {
    clip(&one_line(&redact(url)), MAX_SHOWN_URL).into()
}

impl Source {
    pub fn of_site(requested_url: &str, site: &Site) -> Self {
        let entry = InspectionSourceMetadata {
            requested_url: shown(requested_url),
            document_entry_url: shown(site.url.as_str()),
            fetched_at: site.fetched_at.clone(),
            fetch_mode: "live",
            cache_used: false,
        };
        Self { entry, document: None }
    }

    pub fn set_document(&mut self, spec: &Spec, document: &Document, group: Option<String>) {
        self.entry.fetched_at.clone_from(&spec.fetched.fetched_at);
        self.document = Some(DocumentMetadata {
            resolved_spec_url: shown(spec.fetched.url.as_str()),
            title: document.title.clone(),
            document_version: document.version.clone(),
            spec_version: document.spec_version.clone(),
            group,
            document_fingerprint: spec.fingerprint.clone(),
        });
    }

    pub fn short(&self, api_origins: &[String]) -> ShortSource {
        let entry = &self.entry;
        let document = self.document.as_ref();
        let is_as_requested = entry.requested_url.split('#').next() == Some(&entry.document_entry_url);
        let spec_url = document.map(|document| &document.resolved_spec_url);
        ShortSource {
            requested_url: entry.requested_url.clone(),
            document_entry_url: (!is_as_requested).then(|| entry.document_entry_url.clone()),
            resolved_spec_url: spec_url.filter(|url| **url != entry.document_entry_url).cloned(),
            fetched_at: entry.fetched_at.clone(),
            fetch_mode: entry.fetch_mode,
            cache_used: entry.cache_used,
            group: document.and_then(|document| document.group.clone()),
            document_fingerprint: document
                .map(|document| document.document_fingerprint.chars().take(SHORT_FINGERPRINT).collect()),
            api_origins: (!api_origins.is_empty()).then(|| api_origins.to_vec()),
        }
    }

    /// All of it in one line.
    pub fn notice(&self, language: Language) -> String {
        let time = &self.entry.fetched_at;
        let url = self.document.as_ref().map_or(&self.entry.document_entry_url, |document| &document.resolved_spec_url);
        let url = url.replace('[', "%5B").replace(']', "%5D").replace('`', "%60");
        let group =
            self.document.as_ref().and_then(|document| document.group.as_ref()).map(|group| plain(&clip(group, 80)));
        let title = self.title(language);
        match language {
            Language::English => {
                let group = group.map(|group| format!(" (group {group})")).unwrap_or_default();
                format!("Source: {title}{group}, {url} fetched live at {time}, no cache.")
            }
            Language::Chinese => {
                let group = group.map(|group| format!("（分组 {group}）")).unwrap_or_default();
                format!("来源：{title}{group}，{url} 于 {time} 实时获取，未使用缓存。")
            }
        }
    }

    /// The line that stands beside a `ShortSource`.
    pub fn short_notice(&self, language: Language) -> String {
        let title = self.title(language);
        language.pick(format!("Source: {title}, fetched live."), format!("来源：{title}，实时获取。"))
    }

    fn title(&self, language: Language) -> String {
        let title = self.document.as_ref().map(|document| plain(&clip(&document.title, 80)));
        title.filter(|title| !title.is_empty()).unwrap_or_else(|| language.pick("API docs", "接口文档").into())
    }
}
