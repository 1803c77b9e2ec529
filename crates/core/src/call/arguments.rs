//! The arguments of the tools: how each is described to a client, and how it is read as people and models write it.

use super::request::{DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, Request};
use crate::document::schema::Direction;
use crate::error::{Error, Result};
use crate::reply::Format;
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
    reader: Reader,
}

#[derive(Clone, Copy)]
enum Reader {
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
    pub const DOCS_URL: Self = Self::new("docsUrl", Reader::Text(|request, url| set(&mut request.docs_url, url)))
        .about("Docs page or document URL, as pasted")
        .required();
    pub const GROUP: Self = Self::new("group", Reader::Text(|request, name| set(&mut request.group, Some(name))))
        .about("Needed if there are several");
    pub const ANY_GROUP: Self = Self::GROUP.about("Needed if there are several; \"*\" for all");
    pub const PAGE: Self =
        Self::new("page", Reader::Count(1, u32::MAX as usize, |request, page| request.page = Some(page)));
    pub const PAGE_SIZE: Self = Self::new(
        "pageSize",
        Reader::Count(DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, |request, size| request.page_size = Some(size)),
    );
    pub const CATEGORY: Self =
        Self::new("category", Reader::Text(|request, name| set(&mut request.category, Some(name))));
    pub const DETAIL_LEVEL: Self = Self::new(
        "detailLevel",
        Reader::Word(&["summary", "full"], &["summary", "full"], |request, level| {
            request.wants_full_detail = level == "full"
        }),
    );
    pub const PATH: Self = Self::new("path", Reader::Text(|request, path| set(&mut request.path, Some(path))))
        .about("Documented path, request URL or operationId");
    pub const PATHS: Self = Self::new("paths", Reader::List(MAX_PATHS, |request, paths| request.paths = paths));
    pub const METHOD: Self = Self::new("method", Reader::Text(set_method)).about("Needed if the path has several");
    pub const PART: Self =
        Self::new("part", Reader::Word(&["request", "response"], &["request", "response"], set_part))
            .about("Only this half");
    pub const KEYWORD: Self =
        Self::new("keyword", Reader::Text(|request, words| set(&mut request.keyword, words))).required();
    pub const NAME: Self = Self::new("name", Reader::Text(|request, name| set(&mut request.name, name))).required();

    pub const BASELINE: Self = Self::new("baseline", Reader::Text(|request, url| set(&mut request.baseline, url)))
        .about("The older docs URL, or the absolute path of a saved .json or .yaml")
        .required();

    pub const CALLS: Self = Self::new("calls", Reader::List(MAX_CALLS, |request, calls| request.calls = calls))
        .about("Each \"METHOD url\"; ${id}, :id and {id} stand for any value")
        .required();
    pub const BODY: Self = Self::new("body", Reader::Json(|request, body| request.payloads.body = Some(body)))
        .about("JSON text, for a single call");
    pub const RESPONSE: Self =
        Self::new("response", Reader::Json(|request, body| request.payloads.response = Some(body)))
            .about("JSON text, for a single call");
    pub const STATUS: Self =
        Self::new("status", Reader::Count(200, 599, |request, status| request.payloads.status = Some(status)));

    /// A tool that has one short form gives it for the name of either.
    pub const fn format(offered: &'static [&'static str]) -> Self {
        Self::new("format", Reader::Word(offered, &["json", "text", "typescript"], set_format))
    }

    pub const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn new(name: &'static str, reader: Reader) -> Self {
        Self { name, is_required: false, description: "", reader }
    }

    /// Flat, with no `$ref`, type list or format: the strictest clients accept no more.
    pub fn schema(&self) -> Value {
        let mut schema = match self.reader {
            Reader::Text(_) | Reader::Json(_) => json!({"type": "string"}),
            Reader::List(most, _) => json!({"type": "array", "items": {"type": "string"}, "maxItems": most}),
            Reader::Count(1, ..) => json!({"type": "integer", "minimum": 1}),
            Reader::Count(_, most, _) => json!({"type": "integer", "minimum": 1, "maximum": most}),
            Reader::Word(offered, ..) => json!({"type": "string", "enum": offered}),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        schema
    }

    /// An empty list is a payload, though it is no list of paths.
    fn is_given(&self, value: &Value) -> bool {
        is_given(value) || value.is_array() && matches!(self.reader, Reader::Json(_))
    }

    fn read(&self, value: &Value, request: &mut Request) -> Result<()> {
        let name = self.name;
        match self.reader {
            Reader::Text(set) => set(request, self.text(value)?)?,
            Reader::Json(set) => set(request, self.json(value)?),
            Reader::List(most, set) => {
                let items: Vec<_> = list_in(value).into_iter().filter(is_given).collect();
                if items.len() > most {
                    return Err(Error::argument(format!("{name} has {} items, and may have {most}.", items.len())));
                }
                set(request, items.iter().map(|item| self.text(item)).collect::<Result<_>>()?);
            }
            Reader::Count(_, most, set) => {
                let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
                let whole = number.filter(|number| number.fract() == 0.0 && (1.0..=most as f64).contains(number));
                let count =
                    whole.ok_or_else(|| Error::argument(format!("{name} must be a whole number from 1 to {most}.")))?;
                set(request, count as usize);
            }
            Reader::Word(offered, understood, set) => {
                let typed = self.text(value)?;
                let word = understood.iter().find(|word| is_alike(word, &typed));
                let word =
                    word.ok_or_else(|| Error::argument(format!("{name} must be one of: {}.", offered.join(", "))))?;
                set(request, word);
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
        for (name, value) in given {
            match accepted.iter().find(|argument| argument.name == name) {
                Some(argument) if argument.is_given(value) => argument.read(value, &mut request)?,
                None if is_given(value) => return Err(unknown(name, accepted)),
                _ => {}
            }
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
