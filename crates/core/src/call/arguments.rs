//! The arguments of the tools: how each is described to a client, and how it is read as people and models write it.

use super::request::{DEFAULT_PAGE_SIZE, Format, MAX_PAGE_SIZE, Request};
use crate::document::schema::Direction;
use crate::error::{Error, Result};
use crate::text::{clip, is_alike, some_of};
use serde_json::{Map, Value, json};

const MAX_TEXT_BYTES: usize = 8192;
const MAX_PATHS: usize = 30;
pub const MAX_CALLS: usize = 500;
pub const MAX_PAYLOAD_BYTES: usize = 1 << 20;

pub type JsonObject = Map<String, Value>;

#[derive(Clone, Copy)]
pub struct Argument {
    pub name: &'static str,
    pub is_required: bool,
    description: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Text(fn(&mut Request, String) -> Result<()>),
    /// JSON text, or the value itself where a client has parsed it.
    Json(fn(&mut Request, Value)),
    /// With the most items that it may have.
    List(usize, fn(&mut Request, Vec<String>)),
    /// From 1, with its default and its greatest value.
    Count(usize, usize, fn(&mut Request, usize)),
    /// The words that are offered, and all that are understood.
    Word(&'static [&'static str], &'static [&'static str], fn(&mut Request, &str)),
}

impl Argument {
    pub const DOCS_URL: Self = Self::new("docsUrl", Kind::Text(|request, url| set(&mut request.docs_url, url)))
        .about("Docs page or document URL, as pasted")
        .required();
    pub const GROUP: Self = Self::new("group", Kind::Text(|request, name| set(&mut request.group, Some(name))))
        .about("Needed if there are several");
    pub const ANY_GROUP: Self = Self::GROUP.about("Needed if there are several; \"*\" for all");
    pub const PAGE: Self =
        Self::new("page", Kind::Count(1, u32::MAX as usize, |request, page| request.page = Some(page)));
    pub const PAGE_SIZE: Self = Self::new(
        "pageSize",
        Kind::Count(DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, |request, size| request.page_size = Some(size)),
    );
    pub const CATEGORY: Self =
        Self::new("category", Kind::Text(|request, name| set(&mut request.category, Some(name))));
    pub const DETAIL_LEVEL: Self = Self::new(
        "detailLevel",
        Kind::Word(&["summary", "full"], &["summary", "full"], |request, level| {
            request.wants_full_detail = level == "full"
        }),
    );
    pub const PATH: Self = Self::new("path", Kind::Text(|request, path| set(&mut request.path, Some(path))))
        .about("Documented path, request URL or operationId");
    pub const PATHS: Self = Self::new("paths", Kind::List(MAX_PATHS, |request, paths| request.paths = paths));
    pub const METHOD: Self = Self::new("method", Kind::Text(set_method)).about("Needed if the path has several");
    pub const PART: Self = Self::new("part", Kind::Word(&["request", "response"], &["request", "response"], set_part))
        .about("Only this half");
    pub const KEYWORD: Self =
        Self::new("keyword", Kind::Text(|request, words| set(&mut request.keyword, words))).required();
    pub const NAME: Self = Self::new("name", Kind::Text(|request, name| set(&mut request.name, name))).required();

    pub const BASELINE: Self = Self::new("baseline", Kind::Text(|request, url| set(&mut request.baseline, url)))
        .about("The older docs URL, or the absolute path of a saved .json or .yaml")
        .required();

    pub const CALLS: Self = Self::new("calls", Kind::List(MAX_CALLS, |request, calls| request.calls = calls))
        .about("Each \"METHOD url\"; ${id}, :id and {id} stand for any value")
        .required();
    pub const BODY: Self = Self::new("body", Kind::Json(|request, body| request.payloads.body = Some(body)))
        .about("JSON text, for a single call");
    pub const RESPONSE: Self =
        Self::new("response", Kind::Json(|request, body| request.payloads.response = Some(body)))
            .about("JSON text, for a single call");
    pub const STATUS: Self =
        Self::new("status", Kind::Count(200, 599, |request, status| request.payloads.status = Some(status)));

    /// A tool that has one short form gives it for the name of either.
    pub const fn format(offered: &'static [&'static str]) -> Self {
        Self::new("format", Kind::Word(offered, &["json", "text", "typescript"], set_format))
    }

    pub const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn new(name: &'static str, kind: Kind) -> Self {
        Self { name, is_required: false, description: "", kind }
    }

    /// Flat, with no `$ref`, type list or format: the strictest clients accept no more.
    pub fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Kind::Text(_) | Kind::Json(_) => json!({"type": "string"}),
            Kind::List(most, _) => json!({"type": "array", "items": {"type": "string"}, "maxItems": most}),
            Kind::Count(1, ..) => json!({"type": "integer", "minimum": 1}),
            Kind::Count(_, most, _) => json!({"type": "integer", "minimum": 1, "maximum": most}),
            Kind::Word(offered, ..) => json!({"type": "string", "enum": offered}),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        schema
    }

    fn read(&self, value: &Value, request: &mut Request) -> Result<()> {
        let name = self.name;
        match self.kind {
            Kind::Text(set) => set(request, self.text(value)?)?,
            Kind::Json(set) => set(request, self.json(value)?),
            Kind::List(most, set) => {
                let items: Vec<_> = list_in(value).into_iter().filter(is_given).collect();
                if items.len() > most {
                    return Err(Error::argument(format!("{name} has {} items, and may have {most}.", items.len())));
                }
                set(request, items.iter().map(|item| self.text(item)).collect::<Result<_>>()?);
            }
            Kind::Count(_, most, set) => {
                let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
                let whole = number.filter(|number| number.fract() == 0.0 && (1.0..=most as f64).contains(number));
                let count =
                    whole.ok_or_else(|| Error::argument(format!("{name} must be a whole number from 1 to {most}.")))?;
                set(request, count as usize);
            }
            Kind::Word(offered, understood, set) => {
                let typed = self.text(value)?;
                let word = understood.iter().find(|word| is_alike(word, &typed));
                set(
                    request,
                    word.ok_or_else(|| Error::argument(format!("{name} must be one of: {}.", offered.join(", "))))?,
                );
            }
        }
        Ok(())
    }

    fn json(&self, value: &Value) -> Result<Value> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim_start_matches('\u{feff}').into());
        if text.len() > MAX_PAYLOAD_BYTES {
            return Err(Error::argument(format!("{} is larger than 1 MiB.", self.name)));
        }
        serde_json::from_str(&text).map_err(|error| Error::argument(format!("{} is not JSON: {error}.", self.name)))
    }

    fn text(&self, value: &Value) -> Result<String> {
        match value {
            Value::String(text) if text.len() <= MAX_TEXT_BYTES => Ok(text.clone()),
            Value::String(_) => Err(Error::argument(format!("{} is longer than {MAX_TEXT_BYTES} bytes.", self.name))),
            _ => Err(Error::argument(format!("{} must be a string.", self.name))),
        }
    }
}

impl Request {
    /// No argument is dropped in silence.
    pub fn read(accepted: &[Argument], given: &JsonObject) -> Result<Self> {
        let mut request = Self::default();
        for (name, value) in given.iter().filter(|(name, value)| {
            is_given(value) || value.is_array() && ["body", "response"].contains(&name.as_str())
        }) {
            let argument = accepted.iter().find(|argument| argument.name == name);
            argument.ok_or_else(|| unknown(name, accepted))?.read(value, &mut request)?;
        }
        let is_missing = |argument: &&Argument| argument.is_required && !given.get(argument.name).is_some_and(is_given);
        match accepted.iter().find(is_missing) {
            Some(missing) => Err(Error::argument(format!("{} is required.", missing.name))),
            None => Ok(request),
        }
    }
}

/// Models send `null` or `""` for an argument that they mean to leave out.
fn is_given(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

/// Some clients send a list as its JSON text, and some models send one item alone.
fn list_in(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items.clone(),
        Value::String(text) => serde_json::from_str(text).unwrap_or_else(|_| text.lines().map(Value::from).collect()),
        other => vec![other.clone()],
    }
}

fn unknown(name: &str, accepted: &[Argument]) -> Error {
    let names: Vec<_> = accepted.iter().map(|argument| argument.name).collect();
    let name = clip(name, 60);
    let meant = names.iter().find(|known| is_alike(known, &name) || strsim::osa_distance(known, &name) == 1);
    Error::argument(match meant {
        Some(meant) => format!("There is no argument \"{name}\". Its name is {meant}."),
        None => format!("There is no argument \"{name}\". This tool takes: {}.", some_of(&names, 20)),
    })
}

fn set<T>(field: &mut T, value: T) -> Result<()> {
    *field = value;
    Ok(())
}

/// OpenAPI 3.2 allows any method, so only the form is checked.
fn set_method(request: &mut Request, method: String) -> Result<()> {
    let method = method.trim();
    if !method.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b)) {
        return Err(Error::argument("method must be an HTTP method, such as GET."));
    }
    set(&mut request.method, Some(method.to_ascii_uppercase()))
}

fn set_format(request: &mut Request, format: &str) {
    request.format = match format {
        "text" => Format::Text,
        "typescript" => Format::TypeScript,
        _ => Format::Json,
    };
}

fn set_part(request: &mut Request, part: &str) {
    request.part = Some(if part == "request" { Direction::Request } else { Direction::Response });
}
