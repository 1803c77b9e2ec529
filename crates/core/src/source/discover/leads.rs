//! What a page says about its document, gathered from attributes and from the settings in its scripts.

use crate::text::{has_any, squash};

/// The stock Swagger UI initializer names this example, and frameworks leave it in place.
const DECOY_HOSTS: [&str; 2] = ["//petstore.swagger.io/", "//petstore3.swagger.io/"];
const RENDERERS: [&str; 6] = ["swaggerui", "redoc", "scalar", "apireference", "rapidoc", "loadspec"];
/// Keys that name a document wherever they stand. As attributes they have dashes, which `squash` removes.
const DOCUMENT_KEYS: [&str; 5] = ["specurl", "apidescriptionurl", "swaggerurl", "openapiurl", "schemaurl"];
/// No page names more, and each may cost a request.
const MAX_DOCUMENTS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// An address as it is written. `computed` means that a script passes it through a function of its own.
    Written { address: String, computed: bool },
    /// The text of the document itself.
    Inline(String),
}

#[derive(Debug, Default)]
pub struct Leads {
    /// Addresses of settings that override the page's own.
    pub configs: Vec<Lead>,
    pub groups: Vec<(String, Lead)>,
    pub documents: Vec<Lead>,
    /// A list of sources that is not passed to a renderer. On a docs page it can only be its groups.
    pub listed_elsewhere: Vec<(String, Lead)>,
    /// Addresses that only look like a document's.
    pub mentions: Vec<String>,
}

impl Lead {
    pub fn written(address: String, computed: bool) -> Option<Self> {
        let is_usable =
            !address.trim().is_empty() && !address.contains(['\n', '{']) && !has_any(&address, &DECOY_HOSTS);
        is_usable.then_some(Self::Written { address, computed })
    }

    pub fn is_selector(&self) -> bool {
        matches!(self, Self::Written { address, .. } if address.starts_with('#') || !address.contains(['/', '.', '?']))
    }
}

impl Leads {
    pub fn is_empty(&self) -> bool {
        self.configs.is_empty() && self.groups.is_empty() && self.documents.is_empty()
    }

    pub fn add_document(&mut self, lead: Option<Lead>) {
        self.documents
            .extend(lead.filter(|lead| self.documents.len() < MAX_DOCUMENTS && !self.documents.contains(lead)));
    }

    pub fn add_inline(&mut self, text: &str) {
        self.add_document(Some(Lead::Inline(text.into())));
    }

    /// The first list that is found is the one.
    pub fn add_groups(&mut self, groups: Vec<(String, Lead)>) {
        if self.groups.is_empty() {
            self.groups = groups;
        }
    }

    /// Text that may be a document in YAML, or the address of one.
    pub fn read_text(&mut self, text: &str) {
        if is_yaml_document(text) {
            self.add_inline(text);
        } else if looks_like_document_address(text) && self.mentions.len() < MAX_DOCUMENTS {
            self.mentions.push(text.into());
        }
    }
}

pub fn is_renderer(name: &str) -> bool {
    name.len() >= 5 && has_any(&squash(name), &RENDERERS)
}

pub fn is_document_key(key: &str) -> bool {
    (7..24).contains(&key.len()) && DOCUMENT_KEYS.contains(&squash(key).as_str())
}

fn is_yaml_document(text: &str) -> bool {
    let is_version = |line: &str| line.starts_with("openapi:") || line.starts_with("swagger:");
    text.trim_start().lines().take(20).any(is_version) && text.contains("paths:")
}

pub fn looks_like_document_address(text: &str) -> bool {
    let path = text.split('?').next().unwrap_or_default();
    let is_file = [".json", ".yaml", ".yml"].iter().any(|end| path.ends_with(end));
    let is_named =
        is_file && has_any(path, &["openapi", "swagger", "api-doc", "apispec"]) || path.ends_with("/api-docs");
    is_named && text.len() < 300 && !text.contains(char::is_whitespace) && !has_any(text, &DECOY_HOSTS)
}
