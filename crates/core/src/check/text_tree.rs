//! The text of a query or a form, taken apart by its names and separators. No schema is read here.

use crate::model::schema::Types;
use crate::model::wire::Encoding;
use crate::syntax::OrderedMap;
use crate::text::percent_decode;
use serde_json::{Map, Value};

const MAX_STEPS: usize = 16;

/// A query or a form.
#[derive(Debug, Default)]
pub struct Pairs {
    /// Each value is text, unless the form was given as JSON.
    pub pairs: Vec<(String, Value)>,
    /// The values are still percent-encoded, so that `1%2C2,3` can be split into two items.
    pub is_encoded: bool,
    /// No part of it is hidden behind a placeholder.
    pub is_whole: bool,
}

/// What was given for one field: `a=1&a=2` is two values, and `a.id=1` a member.
#[derive(Debug)]
pub enum TextTree {
    Values(Vec<Value>),
    Members(OrderedMap<String, TextTree>),
}

impl Pairs {
    pub fn of_query(query: &str) -> Self {
        let mut given = Self { pairs: Vec::new(), is_encoded: true, is_whole: true };
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            if name.contains("${") || name.starts_with('{') {
                given.is_whole = false;
            } else {
                given.pairs.push((decode(&name.replace('+', " ")), value.replace('+', "%20").into()));
            }
        }
        given
    }

    pub fn of_parts(parts: &[(String, String)]) -> Self {
        let pairs = parts.iter().map(|(name, text)| (name.clone(), text.as_str().into())).collect();
        Self { pairs, is_encoded: false, is_whole: true }
    }

    pub fn of_object(fields: &Map<String, Value>) -> Self {
        let present = fields.iter().filter(|(_, value)| !value.is_null());
        Self {
            pairs: present.map(|(name, value)| (name.clone(), value.clone())).collect(),
            is_encoded: false,
            is_whole: true,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.pairs.iter().any(|(own, _)| own == name)
    }

    pub fn decoded(&self, value: &Value) -> Value {
        value.as_str().filter(|_| self.is_encoded).map_or_else(|| value.clone(), |text| decode(text).into())
    }
}

/// `.dept[0].id` as `dept`, `0` and `id`.
pub fn steps_after(mut rest: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    while !rest.is_empty() && steps.len() < MAX_STEPS {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inner) => inner.split_once(']').unwrap_or((inner, "")),
            None => {
                let rest = rest.strip_prefix('.').unwrap_or(rest);
                rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()))
            }
        };
        steps.extend(Some(step).filter(|step| !step.is_empty()));
        rest = after;
    }
    steps
}

impl TextTree {
    pub fn no_members() -> Self {
        Self::Members(OrderedMap::default())
    }

    pub fn insert(&mut self, steps: &[&str], value: Value) {
        match (&mut *self, steps) {
            (Self::Values(values), []) => values.push(value),
            (Self::Members(members), [first, rest @ ..]) => {
                members.entry((*first).into()).or_insert(Self::Values(Vec::new())).insert(rest, value);
            }
            // Of a name that is given both whole and in parts, the parts count.
            (Self::Values(_), _) => {
                *self = Self::no_members();
                self.insert(steps, value);
            }
            (Self::Members(_), []) => {}
        }
    }

    pub fn has_text(&self, test: &impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Values(values) => values.iter().filter_map(Value::as_str).any(test),
            Self::Members(members) => members.values().any(|member| member.has_text(test)),
        }
    }

    /// Splits each text as the field `name` is encoded, and then decodes it.
    pub fn split(self, name: &str, encoding: Encoding, kinds: Types, is_encoded: bool) -> Self {
        let finish = |text: &str| if is_encoded { decode(text) } else { text.to_owned() };
        let values = match self {
            Self::Values(values) => values,
            Self::Members(members) => {
                let inner =
                    |(key, member): (String, Self)| (key, member.split(name, Encoding::Plain, kinds, is_encoded));
                return Self::Members(members.into_iter().map(inner).collect());
            }
        };
        let is_object = kinds == Types::OBJECT;
        let mut items = Vec::new();
        let mut is_split = false;
        for value in values {
            let Value::String(text) = &value else {
                items.push(value);
                continue;
            };
            let (text, separator) = without_marks(text, name, encoding, is_object);
            match separator.filter(|_| kinds.meets(Types::ARRAY | Types::OBJECT) && !kinds.is_any()) {
                // A comma that is sent as `%2C` is part of an item. No other separator can be sent unencoded.
                Some(separator) if is_encoded && !matches!(&*separator, " " | "|" | "\t") => {
                    is_split = true;
                    items.extend(
                        text.split(&*separator)
                            .flat_map(|item| pair_or_item(item, is_object))
                            .map(|item| finish(item).into()),
                    );
                }
                Some(separator) => {
                    is_split = true;
                    items.extend(
                        finish(text).split(&*separator).flat_map(|item| pair_or_item(item, is_object)).map(Value::from),
                    );
                }
                None => items.push(finish(text).into()),
            }
        }
        if !(is_object && is_split) {
            return Self::Values(items);
        }
        let member =
            |pair: &[Value]| (pair[0].as_str().unwrap_or_default().to_owned(), Self::Values(pair[1..].to_vec()));
        Self::Members(items.chunks(2).map(member).collect())
    }
}

/// The text without the `.` or `;name=` that its style starts with, and what stands between its items.
fn without_marks<'t>(text: &'t str, name: &str, encoding: Encoding, is_object: bool) -> (&'t str, Option<String>) {
    let (start, separator) = match encoding {
        Encoding::Delimited(separator) => (String::new(), separator.into()),
        Encoding::Pairs => (String::new(), ",".into()),
        Encoding::Label { is_exploded } => (".".into(), if is_exploded { "." } else { "," }.into()),
        Encoding::Matrix { is_exploded: true } if is_object => (";".into(), ";".into()),
        Encoding::Matrix { is_exploded: true } => (format!(";{name}="), format!(";{name}=")),
        Encoding::Matrix { is_exploded: false } => (format!(";{name}="), ",".into()),
        _ => return (text, None),
    };
    (text.strip_prefix(&start).unwrap_or(text), Some(separator))
}

/// An exploded object writes `x=1` where another writes `x,1`.
fn pair_or_item(text: &str, is_object: bool) -> impl Iterator<Item = &str> {
    text.splitn(if is_object { 2 } else { 1 }, '=')
}

fn decode(text: &str) -> String {
    percent_decode(text).into()
}
