//! Reads an HTML page: which UI it is, what it says about its document, and which scripts may say more.

use super::leads::{Lead, Leads, is_document_key, is_renderer, looks_like_document_address};
use super::script;
use crate::text::{clip, has_any};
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
    Yapi,
    Apifox,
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
const MAX_FRAMES: usize = 4;
/// What gives away the generators that write an API's docs as HTML alone.
const STATIC_MARKS: [(&str, &[&str]); 4] = [
    ("smart-doc", &["smart-doc", "allinone.css"]),
    ("apiDoc", &["apidocjs.com", "api_data.js"]),
    ("Asciidoctor", &["content=\"asciidoctor"]),
    ("Slate", &["toc-list-h1"]),
];

/// What a page is, for the error if it leads to no document.
#[derive(Clone, Copy, Debug)]
pub enum PageKind {
    /// An empty element for a script to fill.
    AppShell,
    /// With its generator's name.
    Static(&'static str),
    Other,
}

#[derive(Debug)]
pub struct Page {
    pub url: Url,
    /// What relative addresses resolve against.
    pub base: Url,
    pub kind: ApiDocumentType,
    pub(super) leads: Leads,
    pub(super) nature: PageKind,
    pub is_springfox: bool,
    pub is_knife4j_next: bool,
    /// drf-yasg's mark. If nothing names a document, the page itself serves it on request.
    pub has_bare_settings: bool,
    pub has_password_field: bool,
    /// Swagger UI's `urls.primaryName`.
    pub primary_group: Option<String>,
    inline_scripts: Vec<String>,
    scripts: Vec<Url>,
    frames: Vec<Url>,
}

impl Page {
    pub fn read(url: &Url, html: &str) -> Self {
        let mut page = Self {
            url: url.clone(),
            base: url.clone(),
            kind: ApiDocumentType::OtherUi,
            leads: Leads::default(),
            nature: PageKind::Other,
            is_knife4j_next: false,
            inline_scripts: Vec::new(),
            frames: Vec::new(),
            is_springfox: false,
            has_bare_settings: false,
            has_password_field: false,
            primary_group: None,
            scripts: Vec::new(),
        };
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut marks = String::new();
        let mut open_script = None;
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => {
                    marks.extend([&label(&tag), " ", &attribute(&tag, "src"), " "]);
                    page.read_tag(&tag);
                    open_script = (tag.name.as_slice() == b"script").then_some(tag);
                }
                Token::String(text) => {
                    if let Some(tag) = &open_script {
                        page.read_inline(tag, &String::from_utf8_lossy(&text));
                    }
                }
                Token::EndTag(_) => open_script = None,
                _ => {}
            }
        }
        page.is_springfox = marks.contains("springfox");
        page.is_knife4j_next = marks.contains("knife4j-ui-react");
        let kind_in = |text: &str| MARKS.iter().find(|(_, marks)| has_any(text, marks)).map(|(kind, _)| *kind);
        let in_code = || kind_in(&page.inline_scripts.iter().map(|code| clip(code, 20_000)).collect::<String>());
        page.kind = kind_in(&marks).or_else(in_code).unwrap_or(page.kind);
        page.read_with(&[]);
        // Knife4j's page is nearly blank, and its forks keep little but the name.
        if page.kind == ApiDocumentType::OtherUi && page.leads.is_empty() {
            page.nature = page_kind_of(html, &marks);
            if marks.contains("div yapi ") {
                page.kind = ApiDocumentType::Yapi;
            } else if url.path().ends_with("/doc.html") {
                page.kind = ApiDocumentType::Knife4jUi;
            } else if page.leads.mentions.is_empty() && has_any(html, &["apifox"]) {
                page.kind = ApiDocumentType::Apifox;
            }
        }
        page
    }

    /// Reads the inline scripts after some that the page loads, since they share their variables.
    pub(super) fn read_with(&mut self, loaded: &[&str]) {
        let scripts: Vec<_> = loaded.iter().copied().chain(self.inline_scripts.iter().map(String::as_str)).collect();
        script::read(&scripts, &self.url, &mut self.leads);
        self.primary_group = scripts.iter().find_map(|script| {
            let (_, value) = script.split_once("urls.primaryName")?;
            Some(value.split(['"', '\'']).nth(2)?.into())
        });
        if self.leads.is_empty() && self.kind != ApiDocumentType::OtherUi {
            self.leads.groups = std::mem::take(&mut self.leads.listed_elsewhere);
        }
    }

    pub fn frames(&self) -> impl Iterator<Item = &Url> {
        self.frames.iter().filter(|frame| frame.origin() == self.url.origin()).take(MAX_FRAMES)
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
            b"iframe" | b"frame" if !attribute(tag, "src").is_empty() => {
                self.frames.extend(self.base.join(&attribute(tag, "src")))
            }
            b"input" => self.has_password_field |= attribute(tag, "type").eq_ignore_ascii_case("password"),
            _ => {}
        }
        let is_renderer = is_renderer(&label(tag));
        for (name, value) in &tag.attributes {
            let name = String::from_utf8_lossy(name);
            let value = String::from_utf8_lossy(value);
            match name.trim_start_matches("data-") {
                "src" => {}
                "configuration" if is_renderer => script::read_settings(&value, &self.url, &mut self.leads),
                name if is_document_key(name)
                    || is_renderer && (name == "url" || looks_like_document_address(&value)) =>
                {
                    self.leads.add_document(Lead::written(value.into(), false));
                }
                _ => script::read_string(&value, &mut self.leads),
            }
        }
    }

    fn read_inline(&mut self, tag: &StartTag<()>, text: &str) {
        let id = attribute(tag, "id");
        // Huma's script reads the address from its own tag.
        if has_any(text, &["currentscript", "dataset", "data-url"])
            && has_any(text, &["swaggerui", "redoc", "createapireference"])
        {
            let url = Some(attribute(tag, "data-url")).filter(|url| !url.is_empty());
            self.leads.add_document(url.and_then(|url| Lead::written(url, false)));
        }
        if !has_any(&attribute(tag, "type"), &["json", "yaml"]) && id != "api-reference" {
            self.inline_scripts.push(text.into());
        } else if has_any(&id, &["settings", "config", "options"]) {
            script::read_settings(text, &self.url, &mut self.leads);
            self.has_bare_settings |= matches!(id.as_str(), "swagger-settings" | "redoc-settings");
        } else {
            script::read_string(text, &mut self.leads);
        }
    }
}

/// `marks` are the names, ids and sources of its elements.
fn page_kind_of(html: &str, marks: &str) -> PageKind {
    let html = html.to_ascii_lowercase();
    match STATIC_MARKS.iter().find(|(_, marks)| marks.iter().any(|mark| html.contains(mark))) {
        Some((generator, _)) => PageKind::Static(generator),
        None if has_any(marks, &["div app ", "div root ", "div __next ", "div __nuxt ", "app-root "]) => {
            PageKind::AppShell
        }
        None => PageKind::Other,
    }
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
}

/// An element's name and id.
fn label(tag: &StartTag<()>) -> String {
    format!("{} {}", String::from_utf8_lossy(&tag.name), attribute(tag, "id"))
}
