//! The values in a path, a query or a form. They are text, which is read as the type that the document gives.

use super::findings::{Finding, Position};
use super::members::{MAX_GUESSES, meant, stranger};
use super::values::{Judge, meaning};
use crate::document::schema::{Property, Schema, Types};
use crate::document::{Parameter, Style};
use crate::query::template::is_placeholder;
use crate::syntax::OrderedMap;
use serde_json::{Map, Value};

const MAX_VARIANT_DEPTH: usize = 16;

/// Each name, with every value that it is given.
pub type Given = OrderedMap<String, Vec<Value>>;

/// One name that a query or a form may have.
pub struct Expected<'a> {
    name: &'a str,
    required: bool,
    schema: Schema<'a>,
    serialisation: (Style, bool),
    allows_empty: bool,
}

impl<'a> Judge<'_, 'a> {
    /// An exploded object stands for its fields.
    pub fn expected(&self, parameter: &Parameter<'a>) -> Vec<Expected<'a>> {
        let mut schema = self.graph.schema(&parameter.payload.slot);
        schema.notes.description =
            Some(parameter.description).filter(|own| !own.is_empty()).or(schema.notes.description);
        schema.notes.deprecated |= parameter.deprecated;
        let serialisation = parameter.serialisation();
        let is_spread = matches!(serialisation, (Style::Form, true) | (Style::QueryString, _));
        if is_spread && !schema.shape.properties.is_empty() {
            return self.fields_of(&schema, parameter.required);
        }
        vec![Expected {
            name: parameter.name,
            required: parameter.required,
            schema,
            serialisation,
            allows_empty: parameter.allows_empty,
        }]
    }

    pub fn fields_of(&self, object: &Schema<'a>, is_required: bool) -> Vec<Expected<'a>> {
        let field = |property: &Property<'a>| {
            let schema = self.graph.schema(&property.slot);
            let required = is_required && property.required && self.direction.carries(&schema.notes);
            Expected { name: property.name, required, schema, serialisation: (Style::Form, true), allows_empty: false }
        };
        object.shape.properties.iter().map(field).collect()
    }

    /// `is_whole` says that no part of it is hidden behind a placeholder.
    pub fn named_values(
        &mut self,
        expected: &[Expected<'a>],
        given: &Given,
        is_whole: bool,
        at: &Position,
    ) -> Vec<Finding> {
        // `ids[]`, `ids[0]`, `filter[name]` and `page.size` are ways to write what is inside a value.
        let stem = |name: &'_ str| name.find(['[', '.']).unwrap_or(name.len());
        let stems: rustc_hash::FxHashSet<_> = given.keys().map(|name| &name[..stem(name)]).collect();
        let mut findings = Vec::new();
        for one in expected {
            let at = at.field(one.name);
            let has_members =
                self.kinds(&one.schema).meets(Types::ARRAY | Types::OBJECT) || stem(one.name) < one.name.len();
            let is_open_map = one.schema.kinds() == Types::OBJECT && one.serialisation == (Style::Form, true);
            match given.get(one.name) {
                Some(values) => findings.extend(self.parameter(one, values, &at)),
                None if !one.required
                    || !is_whole
                    || is_open_map
                    || has_members && stems.contains(&one.name[..stem(one.name)]) => {}
                None => findings.push(Finding { meaning: meaning(&one.schema), ..at.problem("required, but missing") }),
            }
        }
        let names: Vec<_> = expected.iter().map(|one| one.name).collect();
        let holder = |name: &str| expected.iter().find(|one| one.name[..stem(one.name)] == name[..stem(name)]);
        let takes_any = expected
            .iter()
            .any(|one| one.schema.shape.map_values().next().is_some() && one.serialisation.0 == Style::Form);
        for (count, name) in given.keys().filter(|name| !takes_any && !names.contains(&name.as_str())).enumerate() {
            let guess = || meant(name, &names, |own| given.contains_key(own));
            match holder(name) {
                Some(one) if name.ends_with("[]") && one.serialisation.0 != Style::DeepObject => {
                    findings.push(at.field(name).note(stranger("not in the document with brackets", Some(one.name))));
                }
                Some(one) if one.serialisation.0 == Style::DeepObject => {
                    let Some(key) = key_within(name, one.name) else { continue };
                    let fields = self.fields_of(&one.schema, false);
                    let inner = Given::from_iter([(key.to_owned(), given[name].clone())]);
                    findings.extend(
                        self.named_values(&fields, &inner, false, &at.field(one.name))
                            .into_iter()
                            .filter(|_| !fields.is_empty()),
                    );
                }
                Some(one)
                    if !one.schema.shape.is_scalar()
                        || one.schema.kinds().meets(Types::OBJECT)
                        || one.name.contains('[') => {}
                _ => findings.push(
                    at.field(name).note(stranger("not in the document", (count < MAX_GUESSES).then(guess).flatten())),
                ),
            }
        }
        findings
    }

    pub fn parameter(&mut self, expected: &Expected<'a>, values: &[Value], at: &Position) -> Vec<Finding> {
        let schema = &expected.schema;
        let is_unknown = |value: &Value| {
            value.as_str().is_some_and(|text| stands_for_any(text) || text.is_empty() && expected.allows_empty)
        };
        let mut findings = Vec::from_iter(schema.notes.deprecated.then(|| at.note("deprecated")));
        if values.iter().any(is_unknown) {
            return findings;
        }
        let kinds = self.kinds(schema);
        let separator = match expected.serialisation {
            (Style::Label | Style::Matrix, _) => return findings,
            (Style::Simple, _) | (Style::Form, false) => Some(','),
            (Style::SpaceDelimited, false) => Some(' '),
            (Style::PipeDelimited, false) => Some('|'),
            (Style::TabDelimited, false) => Some('\t'),
            _ => None,
        };
        let is_list = !kinds.is_any() && kinds.has(Types::ARRAY) && (kinds == Types::ARRAY || values.len() > 1);
        let value = match values {
            [Value::String(text)] if expected.serialisation.0 == Style::Content => {
                serde_json::from_str(text).unwrap_or(values[0].clone())
            }
            [Value::String(_)] if kinds == Types::OBJECT => return findings,
            [list @ Value::Array(_)] if !is_list => list.clone(),
            _ if is_list => {
                let variants = schema.shape.unions.iter().flat_map(|union| self.graph.branches(schema, union));
                let list =
                    [schema.clone()].into_iter().chain(variants.map(|one| one.schema)).find(|one| one.shape.is_list());
                let element = list.map_or_else(|| self.graph.any(), |list| self.graph.schema(&list.shape.items.slot));
                let parts = |value: &Value| match (value, separator) {
                    (Value::String(text), Some(separator)) => text.split(separator).map(Value::from).collect(),
                    (Value::Array(items), _) => items.clone(),
                    _ => vec![value.clone()],
                };
                values.iter().flat_map(parts).map(|item| self.read(&element, item, at)).collect()
            }
            [.., last] => {
                findings.extend(
                    (values.len() > 1).then(|| at.note(format!("given {} times, but is no list", values.len()))),
                );
                self.read(schema, last.clone(), at)
            }
            [] => return findings,
        };
        findings.extend(self.whole(schema, &value, at));
        findings
    }

    /// The text itself, or else the number or boolean that it spells.
    fn read(&mut self, schema: &Schema<'a>, given: Value, at: &Position) -> Value {
        let kinds = self.kinds(schema);
        let text = match &given {
            Value::String(text) => text.clone(),
            // A form's field that was given as JSON goes out as text all the same.
            Value::Number(_) | Value::Bool(_) if kinds == Types::STRING => return given.to_string().into(),
            _ => return given,
        };
        let number = text
            .parse::<i64>()
            .map(Value::from)
            .ok()
            .or_else(|| text.parse::<serde_json::Number>().ok().map(Value::from));
        let boolean = match text.to_ascii_lowercase().as_str() {
            "true" | "1" | "on" | "yes" => Some(true),
            "false" | "0" | "off" | "no" => Some(false),
            _ => None,
        };
        let spelled = number
            .filter(|_| kinds.meets(Types::NUMBER))
            .or(boolean.filter(|_| kinds.has(Types::BOOLEAN)).map(Value::from));
        let fits_as_text =
            kinds.has(Types::STRING) && !self.whole(schema, &given, at).iter().any(|finding| finding.is_problem);
        spelled.filter(|_| !fits_as_text).unwrap_or(given)
    }

    fn kinds(&self, schema: &Schema<'a>) -> Types {
        self.graph.kinds_of_variants(schema, MAX_VARIANT_DEPTH)
    }
}

/// The names and values of a query, and whether they are all that it has.
pub fn read_query(query: &str) -> (Given, bool) {
    let mut given = Given::default();
    let mut is_whole = true;
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        if name.contains("${") || name.starts_with('{') {
            is_whole = false;
        } else {
            given.entry(name.into()).or_default().push(value.into());
        }
    }
    (given, is_whole)
}

pub fn read_form(fields: &Map<String, Value>) -> Given {
    let given = fields.iter().filter(|(_, value)| !value.is_null());
    given.map(|(name, value)| (name.clone(), vec![value.clone()])).collect()
}

/// JSON in a query starts with a brace too.
fn stands_for_any(text: &str) -> bool {
    is_placeholder(text) && !text.starts_with("{\"")
}

/// `name` of `filter[name]`.
fn key_within<'n>(name: &'n str, holder: &str) -> Option<&'n str> {
    name.strip_prefix(holder)?.strip_prefix('[')?.strip_suffix(']').filter(|key| !key.contains('['))
}
