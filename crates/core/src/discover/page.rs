//! Reads an HTML page: which UI it is, what it says about its document, and which scripts may say more.

use super::leads::Leads;
use crate::text::has_any;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use serde::Serialize;
use url::Url;

#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ApiDocumentType {
    /// The URL is the document itself, in JSON or YAML.
    SwaggerJson,
    /// The URL is a list of documents, such as `swagger-resources`.
    DocumentList,
    Knife4jUi,
    SwaggerUi,
    Redoc,
    Scalar,
    Rapidoc,
    StoplightElements,
    OtherUi,
}

/// What gives each UI away in an element's name, id or `src`, or in a script. The first row that matches wins.
const MARKS: [(ApiDocumentType, &[&str]); 6] = [
    (ApiDocumentType::Knife4jUi, &["webjars/js/app.", "knife4j", "bycdao-ui"]),
    (ApiDocumentType::Rapidoc, &["rapi-doc", "rapidoc"]),
    (ApiDocumentType::StoplightElements, &["elements-api", "@stoplight"]),
    (ApiDocumentType::SwaggerUi, &["swagger-ui", "swaggerui"]),
    (ApiDocumentType::Redoc, &["redoc"]),
    (ApiDocumentType::Scalar, &["scalar", "api-reference", "apireference"]),
];
const SETTINGS_SCRIPTS: [&str; 4] = ["init", "config", "setting", "option"];
const BUNDLES: [&str; 19] = [
    "bundle",
    "standalone",
    "preset",
    "vendor",
    "chunk",
    ".min.",
    "jquery",
    "polyfill",
    "springfox",
    "swagger-ui.js",
    "redoc",
    "scalar",
    "rapidoc",
    "elements",
    "web-components",
    "api-reference",
    "immutable",
    "insq",
    "runtime",
];
const MAX_SCRIPTS: usize = 4;

pub struct Page {
    pub url: Url,
    /// What relative addresses resolve against.
    pub base: Url,
    pub kind: ApiDocumentType,
    pub(super) leads: Leads,
    /// All inline scripts together, since they share their variables.
    pub code: String,
    pub is_springfox: bool,
    /// drf-yasg's mark. If nothing names a document, the page itself serves it on request.
    pub has_bare_settings: bool,
    pub has_password_field: bool,
    scripts: Vec<Url>,
}

impl Page {
    pub fn read(url: &Url, html: &str) -> Self {
        let mut page = Self {
            url: url.clone(),
            base: url.clone(),
            kind: ApiDocumentType::OtherUi,
            leads: Leads::default(),
            code: String::new(),
            is_springfox: false,
            has_bare_settings: false,
            has_password_field: false,
            scripts: Vec::new(),
        };
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut marks, mut open_script) = (String::new(), None);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => {
                    marks.extend([&label(&tag), " ", &attribute(&tag, "src"), " "]);
                    page.read_tag(&tag);
                    open_script = (tag.name.as_slice() == b"script").then_some(tag);
                }
                Token::String(text) => {
                    open_script.iter().for_each(|tag| page.read_inline(tag, &String::from_utf8_lossy(&text)))
                }
                Token::EndTag(_) => open_script = None,
                _ => {}
            }
        }
        page.leads.read_script(&page.code);
        page.is_springfox = marks.contains("springfox");
        let kind_in = |text: &str| MARKS.iter().find(|(_, marks)| has_any(text, marks)).map(|(kind, _)| *kind);
        // Knife4j's page is nearly blank, and its forks keep little but the name.
        let by_name =
            (url.path().ends_with("/doc.html") && page.leads.is_empty()).then_some(ApiDocumentType::Knife4jUi);
        page.kind = kind_in(&marks).or_else(|| kind_in(&page.code)).or(by_name).unwrap_or(page.kind);
        page
    }

    /// The scripts that may hold settings. A UI's bundles are megabytes long and hold none.
    pub fn settings_scripts(&self) -> impl Iterator<Item = &Url> {
        let is_wanted = |script: &&Url| {
            let file = script.path().rsplit('/').next().unwrap_or_default();
            let is_hashed =
                file.split(['.', '-']).any(|part| part.len() >= 8 && part.contains(|c: char| c.is_ascii_digit()));
            let is_docs_page = !matches!(self.kind, ApiDocumentType::OtherUi | ApiDocumentType::Knife4jUi);
            let is_likely = has_any(file, &SETTINGS_SCRIPTS) && has_any(script.path(), &["swagger", "openapi", "doc"]);
            script.origin() == self.url.origin()
                && !is_hashed
                && (is_likely || is_docs_page && !has_any(file, &BUNDLES))
        };
        self.scripts.iter().filter(is_wanted).take(MAX_SCRIPTS)
    }

    fn read_tag(&mut self, tag: &StartTag<()>) {
        match tag.name.as_slice() {
            b"base" => self.base = self.url.join(&attribute(tag, "href")).unwrap_or_else(|_| self.url.clone()),
            b"script" if !attribute(tag, "src").is_empty() => {
                self.scripts.extend(self.base.join(&attribute(tag, "src")))
            }
            b"input" => self.has_password_field |= attribute(tag, "type").eq_ignore_ascii_case("password"),
            _ => {}
        }
        let label = label(tag);
        for (name, value) in &tag.attributes {
            self.leads.read_attribute(&label, &String::from_utf8_lossy(name), &String::from_utf8_lossy(value));
        }
    }

    fn read_inline(&mut self, tag: &StartTag<()>, text: &str) {
        let (id, media_type) = (attribute(tag, "id"), attribute(tag, "type"));
        if !has_any(&media_type, &["json", "yaml"]) && id != "api-reference" {
            return self.code.extend([text, "\n;\n"]);
        }
        if !has_any(&id, &["settings", "config", "options"]) {
            return self.leads.read_string(text);
        }
        self.leads.read_settings(text);
        self.has_bare_settings |= matches!(id.as_str(), "swagger-settings" | "redoc-settings");
    }
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
}

/// An element's name and id.
fn label(tag: &StartTag<()>) -> String {
    format!("{} {}", String::from_utf8_lossy(&tag.name), attribute(tag, "id"))
}
