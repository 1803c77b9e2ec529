//! The values in a path, a query or a form. They are text, which is read as the type that the document gives.

use super::findings::{Finding, Position};
use super::spelling::{Speller, probably_meant};
use super::values::{Validator, missing};
use crate::model::schema::{Property, Schema, Types};
use crate::model::{Parameter, Style};
use crate::routing::router::is_placeholder;
use crate::syntax::OrderedMap;
use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

/// A query or a form.
#[derive(Debug)]
pub struct Given {
    /// Each name, with every value that it is given.
    pub values: OrderedMap<String, Vec<Value>>,
    /// No part of it is hidden behind a placeholder.
    pub is_whole: bool,
}

/// One name that a query or a form may have.
#[derive(Debug)]
pub struct Expected<'a> {
    name: &'a str,
    required: bool,
    schema: Schema<'a>,
    style: Style,
    is_exploded: bool,
    allows_empty: bool,
}

impl Expected<'_> {
    /// What stands between the items of a list that is written as one value.
    fn separator(&self) -> Option<char> {
        match self.style {
            Style::Simple => Some(','),
            _ if self.is_exploded => None,
            Style::Form => Some(','),
            Style::SpaceDelimited => Some(' '),
            Style::PipeDelimited => Some('|'),
            Style::TabDelimited => Some('\t'),
            _ => None,
        }
    }

    /// Whether a name such as `page.size` may be a part of it, though the document does not list that.
    fn has_parts(&self) -> bool {
        !self.schema.shape.is_scalar() || self.schema.kinds().meets(Types::OBJECT) || self.name.contains('[')
    }
}

impl<'a> Validator<'_, 'a> {
    /// An exploded object stands for its fields.
    pub fn expected(&self, parameter: &Parameter<'a>) -> Vec<Expected<'a>> {
        let schema = parameter.annotated_schema(self.graph);
        let (style, is_exploded) = parameter.serialisation();
        let is_spread = style == Style::Form && is_exploded || style == Style::QueryString;
        if is_spread && !schema.shape.properties.is_empty() {
            return self.fields_of(&schema, parameter.required);
        }
        let Parameter { name, required, allows_empty, .. } = *parameter;
        vec![Expected { name, required, schema, style, is_exploded, allows_empty }]
    }

    pub fn fields_of(&self, object: &Schema<'a>, is_required: bool) -> Vec<Expected<'a>> {
        let field = |property: &Property<'a>| {
            let schema = self.graph.schema(&property.slot);
            let required = is_required && property.required && self.direction.carries(&schema.notes);
            Expected {
                name: property.name,
                required,
                schema,
                style: Style::Form,
                is_exploded: true,
                allows_empty: false,
            }
        };
        object.shape.properties.iter().map(field).collect()
    }

    pub fn named_values(&mut self, expected: &[Expected<'a>], given: &Given, at: &Position) -> Vec<Finding> {
        let stems: FxHashSet<_> = given.values.keys().map(|name| stem(name)).collect();
        let mut findings = Vec::new();
        for one in expected {
            if let Some(values) = given.values.get(one.name) {
                findings.extend(self.parameter(one, values, &at.field(one.name)));
            } else if one.required && given.is_whole && !self.may_be_given_in_parts(one, &stems) {
                findings.push(missing(&one.schema, &at.field(one.name)));
            }
        }
        let is_open_map = |one: &Expected| one.style == Style::Form && one.schema.shape.map_values().next().is_some();
        if !expected.iter().any(is_open_map) {
            findings.extend(self.unknown_names(expected, given, at));
        }
        findings
    }

    /// `stems` are those of the names that were given.
    fn may_be_given_in_parts(&self, one: &Expected<'a>, stems: &FxHashSet<&str>) -> bool {
        let is_spread = one.schema.kinds() == Types::OBJECT && one.style == Style::Form && one.is_exploded;
        let has_members = self.graph.kinds_of_parameter(&one.schema).meets(Types::ARRAY | Types::OBJECT)
            || stem(one.name) != one.name;
        is_spread || has_members && stems.contains(stem(one.name))
    }

    fn unknown_names(&mut self, expected: &[Expected<'a>], given: &Given, at: &Position) -> Vec<Finding> {
        let names: Vec<_> = expected.iter().map(|one| one.name).collect();
        let mut speller = Speller::new(&names, |name| given.values.contains_key(name));
        let mut findings = Vec::new();
        for (name, values) in given.values.iter().filter(|(name, _)| !names.contains(&name.as_str())) {
            match expected.iter().find(|one| stem(one.name) == stem(name)) {
                Some(holder) if holder.style == Style::DeepObject => {
                    findings.extend(self.deep_field(holder, name, values, &at.field(holder.name)));
                }
                Some(holder) if name.ends_with("[]") => {
                    findings
                        .push(at.field(name).note(probably_meant("not in the document with brackets", holder.name)));
                }
                Some(holder) if holder.has_parts() => {}
                _ => findings.push(at.field(name).note(speller.explain("not in the document", name))),
            }
        }
        findings
    }

    /// `name` is such as `filter[colour]`.
    fn deep_field(&mut self, holder: &Expected<'a>, name: &str, values: &[Value], at: &Position) -> Vec<Finding> {
        let fields = self.fields_of(&holder.schema, false);
        match key_within(name, holder.name) {
            Some(key) if !fields.is_empty() => {
                let values = OrderedMap::from_iter([(key.to_owned(), values.to_vec())]);
                self.named_values(&fields, &Given { values, is_whole: false }, at)
            }
            _ => Vec::new(),
        }
    }

    pub fn parameter(&mut self, expected: &Expected<'a>, values: &[Value], at: &Position) -> Vec<Finding> {
        let mut findings = Vec::new();
        if expected.schema.notes.deprecated {
            findings.push(at.note("deprecated"));
        }
        let is_unknown = |text: &str| stands_for_any(text) || text.is_empty() && expected.allows_empty;
        if matches!(expected.style, Style::Label | Style::Matrix)
            || values.iter().filter_map(Value::as_str).any(is_unknown)
        {
            return findings;
        }
        let kinds = self.graph.kinds_of_parameter(&expected.schema);
        let is_list = !kinds.is_any() && kinds.has(Types::ARRAY) && (kinds == Types::ARRAY || values.len() > 1);
        let value = match values {
            [Value::String(text)] if expected.style == Style::Content => {
                serde_json::from_str(text).unwrap_or(values[0].clone())
            }
            [Value::String(_)] if kinds == Types::OBJECT => return findings,
            _ if is_list => self.read_list(expected, values, at),
            [] => return findings,
            [only] => self.read(&expected.schema, only.clone(), at),
            [.., last] => {
                findings.push(at.note(format!("given {} times, but is no list", values.len())));
                self.read(&expected.schema, last.clone(), at)
            }
        };
        findings.extend(self.whole(&expected.schema, &value, at));
        findings
    }

    fn read_list(&mut self, expected: &Expected<'a>, values: &[Value], at: &Position) -> Value {
        let variants = self.graph.all_branches(&expected.schema).map(|branch| branch.schema.shape);
        let list = std::iter::once(expected.schema.shape.clone()).chain(variants).find(|shape| shape.is_list());
        let element = list.map_or_else(|| self.graph.any(), |list| self.graph.schema(&list.items.slot));
        let mut items = Vec::new();
        for value in values {
            match (value, expected.separator()) {
                (Value::String(text), Some(separator)) => items.extend(text.split(separator).map(Value::from)),
                (Value::Array(own), _) => items.extend_from_slice(own),
                _ => items.push(value.clone()),
            }
        }
        items.into_iter().map(|item| self.read(&element, item, at)).collect()
    }

    /// The text itself, or else the number or boolean that it spells.
    fn read(&mut self, schema: &Schema<'a>, given: Value, at: &Position) -> Value {
        let kinds = self.graph.kinds_of_parameter(schema);
        let text = match &given {
            Value::String(text) => text,
            // A form's field that was given as JSON goes out as text all the same.
            Value::Number(_) | Value::Bool(_) if kinds == Types::STRING => return given.to_string().into(),
            _ => return given,
        };
        let Some(spelled) = spelled_by(text, kinds) else { return given };
        let fits_as_text =
            kinds.has(Types::STRING) && !self.whole(schema, &given, at).iter().any(|finding| finding.is_problem);
        if fits_as_text { given } else { spelled }
    }
}

/// The number or the boolean that a server would read a text as, if it wants one.
fn spelled_by(text: &str, kinds: Types) -> Option<Value> {
    // `007` and `+7` are integers, though not in JSON.
    let number = text.parse::<i64>().map(Into::into).or_else(|_| text.parse::<serde_json::Number>());
    if let Ok(number) = number
        && kinds.meets(Types::NUMBER)
    {
        return Some(number.into());
    }
    let boolean = match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => true,
        "false" | "0" | "off" | "no" => false,
        _ => return None,
    };
    kinds.has(Types::BOOLEAN).then_some(boolean.into())
}

pub fn read_query(query: &str) -> Given {
    let mut given = Given { values: OrderedMap::default(), is_whole: true };
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        if name.contains("${") || name.starts_with('{') {
            given.is_whole = false;
        } else {
            given.values.entry(name.into()).or_default().push(value.into());
        }
    }
    given
}

pub fn read_form(fields: &Map<String, Value>) -> Given {
    let present = fields.iter().filter(|(_, value)| !value.is_null());
    Given { values: present.map(|(name, value)| (name.clone(), vec![value.clone()])).collect(), is_whole: true }
}

/// `ids[]`, `ids[0]`, `filter[name]` and `page.size` are ways to write what is inside the value that the stem names.
fn stem(name: &str) -> &str {
    name.split_once(['[', '.']).map_or(name, |(stem, _)| stem)
}

/// JSON in a query starts with a brace too.
fn stands_for_any(text: &str) -> bool {
    is_placeholder(text) && !text.starts_with("{\"")
}

/// `name` of `filter[name]`.
fn key_within<'n>(name: &'n str, holder: &str) -> Option<&'n str> {
    name.strip_prefix(holder)?.strip_prefix('[')?.strip_suffix(']').filter(|key| !key.contains('['))
}
