//! What a page says about its document, gathered from attributes and from the settings in its scripts.

use crate::text::{has_any, squash};

/// The stock Swagger UI initializer names this example, and frameworks leave it in place.
const DECOY_HOSTS: [&str; 2] = ["//petstore.swagger.io/", "//petstore3.swagger.io/"];
pub const RENDERERS: [&str; 6] = ["swaggerui", "redoc", "scalar", "apireference", "rapidoc", "loadspec"];
/// Keys that name a document wherever they stand. As attributes they have dashes, which `squash` removes.
pub const DOCUMENT_KEYS: [&str; 5] = ["specurl", "apidescriptionurl", "swaggerurl", "openapiurl", "schemaurl"];

/// How deep scripts are read inside the strings of other scripts.
const MAX_NESTING: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Source {
    /// An address as it is written. `computed` means that a script passes it through a function of its own.
    Written { address: String, computed: bool },
    /// The text of the document itself.
    Inline(String),
}

#[derive(Default)]
pub struct Leads {
    /// Addresses of settings that override the page's own.
    pub configs: Vec<Source>,
    pub groups: Vec<(String, Source)>,
    pub documents: Vec<Source>,
    /// Addresses that only look like a document's.
    pub guesses: Vec<String>,
    nesting: usize,
}

impl Leads {
    pub fn is_empty(&self) -> bool {
        self.configs.is_empty() && self.groups.is_empty() && self.documents.is_empty()
    }

    pub fn read_attribute(&mut self, element: &str, name: &str, value: &str) {
        let name = squash(name.strip_prefix("data-").unwrap_or(name));
        let is_renderer = has_any(&squash(element), &RENDERERS);
        if DOCUMENT_KEYS.contains(&name.as_str()) || name == "url" && is_renderer {
            self.documents.extend(written(value.into(), false));
        } else if name == "configuration" && is_renderer {
            self.read_settings(value);
        } else if name != "src" {
            self.read_string(value);
        }
    }

    /// Any string in a page may be a document, hold one, or be the address of one.
    pub fn read_string(&mut self, text: &str) {
        if is_yaml_document(text) {
            self.documents.push(Source::Inline(text.into()));
        } else if is_json_with_document(text) {
            self.read_script(text);
        } else if looks_like_document_address(text) {
            self.guesses.push(text.into());
        }
    }

    /// An object that is known to be a renderer's settings.
    pub fn read_settings(&mut self, json: &str) {
        self.read_script(&format!("SwaggerUI({json})"));
    }

    pub fn read_script(&mut self, source: &str) {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            super::settings::read(source, self);
            self.nesting -= 1;
        }
    }
}

pub fn written(address: String, computed: bool) -> Option<Source> {
    let usable = !address.trim().is_empty()
        && !address.contains("${")
        && !address.contains('\n')
        && !has_any(&address, &DECOY_HOSTS);
    usable.then_some(Source::Written { address, computed })
}

fn is_yaml_document(text: &str) -> bool {
    let is_version = |line: &str| line.starts_with("openapi:") || line.starts_with("swagger:");
    text.trim_start().lines().take(20).any(is_version) && text.contains("paths:")
}

fn is_json_with_document(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"paths\"")
}

fn looks_like_document_address(text: &str) -> bool {
    let path = text.split('?').next().unwrap_or_default();
    let is_file = [".json", ".yaml", ".yml"].iter().any(|end| path.ends_with(end));
    let is_named =
        is_file && has_any(path, &["openapi", "swagger", "api-doc", "apispec"]) || path.ends_with("/api-docs");
    is_named && text.len() < 300 && !text.contains(char::is_whitespace) && !has_any(text, &DECOY_HOSTS)
}
