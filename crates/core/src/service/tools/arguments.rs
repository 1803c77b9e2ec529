//! The arguments of the tools: how each is described to a client, and how it is read as people and models write it.
//!
//! Reading gives clean JSON, in which `"page": "2"` has become `"page": 2`. Each tool deserialises its own type from that.

use crate::error::{Error, Result};
use crate::listing::Paging;
use crate::service::reply::Format;
use crate::text::{clip, is_alike, some_of};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

const MAX_TEXT_BYTES: usize = 8192;
pub const DEFAULT_PAGE_SIZE: usize = 20;
pub const MAX_PAGE_SIZE: usize = 100;
const MAX_PATHS: usize = 30;
pub const MAX_CALLS: usize = 500;
pub const MAX_PAYLOAD_BYTES: usize = 1 << 20;

pub type JsonObject = Map<String, Value>;

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub name: &'static str,
    pub is_required: bool,
    description: &'static str,
    reader: Reader,
}

#[derive(Clone, Copy, Debug)]
enum Reader {
    Text,
    /// JSON text, or the value itself where a client has parsed it.
    Json,
    /// With the most items that it may have.
    List(usize),
    /// A list whose items may be whole requests, of several lines each.
    Calls,
    /// From 1, up to this if there is a limit.
    Count(Option<usize>),
    /// The words that are offered, and all that are understood.
    Word(&'static [&'static str], &'static [&'static str]),
}

/// Which page of a list or of code a call asks for.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageArguments {
    pub page: Option<usize>,
    pub page_size: Option<usize>,
}

impl PageArguments {
    /// From 1.
    pub fn number(self) -> usize {
        self.page.unwrap_or(1)
    }

    pub fn or_size(self, usual: usize) -> Paging {
        Paging { page: self.number(), size: self.page_size.unwrap_or(usual) }
    }

    /// Lines of text are short, so a page of them is as long as it may be unless the call says otherwise.
    pub fn of_list(self, format: Format) -> Paging {
        self.or_size(if format == Format::Json { DEFAULT_PAGE_SIZE } else { MAX_PAGE_SIZE })
    }
}

impl Argument {
    pub const DOCS_URL: Self = Self::text("docsUrl").about("Docs page or document URL, as pasted").required();
    pub const GROUP: Self = Self::text("group").about("Needed if there are several");
    pub const ANY_GROUP: Self = Self::GROUP.about("Needed if there are several; \"*\" for all");
    pub const PAGE: Self = Self::new("page", Reader::Count(None));
    pub const PAGE_SIZE: Self = Self::count("pageSize", MAX_PAGE_SIZE);
    pub const CALLS: Self = Self::new("calls", Reader::Calls);
    pub const PATHS: Self = Self::list("paths", MAX_PATHS);

    pub const fn text(name: &'static str) -> Self {
        Self::new(name, Reader::Text)
    }

    pub const fn json(name: &'static str) -> Self {
        Self::new(name, Reader::Json)
    }

    pub const fn list(name: &'static str, most: usize) -> Self {
        Self::new(name, Reader::List(most))
    }

    pub const fn count(name: &'static str, most: usize) -> Self {
        Self::new(name, Reader::Count(Some(most)))
    }

    pub const fn word(name: &'static str, words: &'static [&'static str]) -> Self {
        Self::new(name, Reader::Word(words, words))
    }

    /// A tool that has one short form gives it for the name of either.
    pub const fn format(offered: &'static [&'static str]) -> Self {
        Self::new("format", Reader::Word(offered, &["json", "text", "typescript"]))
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
            Reader::Text | Reader::Json => json!({"type": "string"}),
            Reader::List(most) => json!({"type": "array", "items": {"type": "string"}, "maxItems": most}),
            Reader::Calls => json!({"type": "array", "items": {"type": "string"}, "maxItems": MAX_CALLS}),
            Reader::Count(None) => json!({"type": "integer", "minimum": 1}),
            Reader::Count(Some(most)) => json!({"type": "integer", "minimum": 1, "maximum": most}),
            Reader::Word(offered, ..) => json!({"type": "string", "enum": offered}),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        schema
    }

    /// An empty list is a payload, though it is no list of paths.
    fn is_given(&self, value: &Value) -> bool {
        is_given(value) || value.is_array() && matches!(self.reader, Reader::Json)
    }

    fn read(&self, value: &Value) -> Result<Value> {
        let name = self.name;
        match self.reader {
            Reader::Text => Ok(self.read_text(value)?.into()),
            Reader::Json => read_payload(name, &value.as_str().map_or_else(|| value.to_string(), Into::into)),
            Reader::List(most) => {
                let items: Vec<_> = list_in(value).into_iter().filter(is_given).collect();
                if items.len() > most {
                    return Err(Error::argument(format!("{name} has {} items, and may have {most}.", items.len())));
                }
                items.iter().map(|item| self.read_text(item)).collect()
            }
            Reader::Calls => {
                let items = match value {
                    Value::String(text) => serde_json::from_str(text).unwrap_or_else(|_| vec![value.clone()]),
                    other => list_in(other),
                };
                let read = |item: Value| match item.as_str() {
                    Some(text) if text.len() <= MAX_PAYLOAD_BYTES => Ok(item),
                    Some(_) => Err(Error::argument("A call is larger than 1 MiB.")),
                    None => Err(Error::argument("calls must be strings.")),
                };
                items.into_iter().filter(is_given).map(read).collect()
            }
            Reader::Count(most) => {
                let most = most.unwrap_or(u32::MAX as usize);
                let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
                let whole = number.filter(|number| number.fract() == 0.0 && (1.0..=most as f64).contains(number));
                let count = whole.map(|count| Value::from(count as usize));
                count.ok_or_else(|| Error::argument(format!("{name} must be a whole number from 1 to {most}.")))
            }
            Reader::Word(offered, understood) => {
                let typed = self.read_text(value)?;
                let word = understood.iter().find(|word| is_alike(word, &typed)).map(|word| Value::from(*word));
                word.ok_or_else(|| Error::argument(format!("{name} must be one of: {}.", offered.join(", "))))
            }
        }
    }

    fn read_text(&self, value: &Value) -> Result<String> {
        match value {
            Value::String(text) if text.len() <= MAX_TEXT_BYTES => Ok(text.clone()),
            Value::String(_) => Err(Error::argument(format!("{} is longer than {MAX_TEXT_BYTES} bytes.", self.name))),
            _ => Err(Error::argument(format!("{} must be a string.", self.name))),
        }
    }
}

/// The arguments that were given, as clean JSON. None is dropped in silence.
pub fn read_all(accepted: &[Argument], given: &JsonObject) -> Result<Value> {
    let mut clean = JsonObject::new();
    for (name, value) in given {
        match accepted.iter().find(|argument| argument.name == name) {
            Some(argument) if argument.is_given(value) => clean.extend([(name.clone(), argument.read(value)?)]),
            None if is_given(value) => return Err(unknown(name, accepted)),
            _ => {}
        }
    }
    match accepted.iter().find(|argument| argument.is_required && !clean.contains_key(argument.name)) {
        Some(missing) => Err(Error::argument(format!("{} is required.", missing.name))),
        None => Ok(clean.into()),
    }
}

/// `clean` comes from `read_all`, so it can only fail where a tool's type and its list of arguments disagree.
pub fn typed<T: DeserializeOwned>(clean: &Value) -> Result<T> {
    T::deserialize(clean).map_err(|_| Error::internal())
}

/// A request's or a response's body, from its JSON text.
pub fn read_payload(name: &str, text: &str) -> Result<Value> {
    if text.len() > MAX_PAYLOAD_BYTES {
        return Err(Error::argument(format!("{name} is larger than 1 MiB.")));
    }
    let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    parsed.map_err(|error| Error::argument(format!("{name} is not JSON: {error}.")))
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
