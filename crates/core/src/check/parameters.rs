//! The values of a path, a query or a form. They arrive as text, which is read back through the wire model into the
//! values that were meant, and those are judged as JSON would be.

use super::findings::{Finding, Position};
use super::spelling::{Speller, probably_meant};
use super::text_tree::{Pairs, TextTree, steps_after};
use super::values::{Validator, missing};
use crate::model::MediaType;
use crate::model::schema::Graph;
use crate::model::schema::{Schema, Slot, Types};
use crate::model::wire::{Encoding, Field};
use crate::model::{MediaKind, Parameter};
use crate::routing::router::is_placeholder;
use crate::syntax::OrderedMap;
use serde_json::{Map, Value};

const MAX_VARIANTS: usize = 16;
const EMPTY: &str = "empty, which Spring reads as null";

/// The pairs of a query or a form, sorted to the fields that they belong to.
#[derive(Debug, Default)]
struct Sorted<'p> {
    /// By the position of the field.
    trees: OrderedMap<usize, TextTree>,
    unknown: OrderedMap<&'p str, &'p Value>,
    findings: Vec<Finding>,
}

impl<'a> Validator<'_, 'a> {
    /// For a query, or a form that is a list of parameters.
    pub fn named_values(&mut self, fields: &[Field<'a>], given: &Pairs, at: &Position) -> Vec<Finding> {
        let Sorted { mut trees, unknown, mut findings } = self.sort(fields, given, at);
        for (index, field) in fields.iter().enumerate() {
            let is_spread = field.encoding == Encoding::Spread;
            let is_required = field.parameter.required && given.is_whole;
            let own_at = if is_spread { at.clone() } else { at.field(field.name()) };
            match trees.swap_remove(&index).or((is_spread && is_required).then(TextTree::no_members)) {
                Some(tree) => findings.extend(self.parameter(field, tree, given.is_encoded, &own_at)),
                None if is_required => findings.push(missing(&field.parameter.annotated_schema(self.graph), &own_at)),
                None => {}
            }
        }
        let names: Vec<_> = fields.iter().map(Field::name).collect();
        let mut speller = Speller::new(&names, |name| given.has(name));
        findings.extend(unknown.keys().map(|name| at.field(name).note(speller.explain("not in the document", name))));
        findings
    }

    /// For a form that one schema describes, and whose fields may depend on each other.
    pub fn form(&mut self, form: &Parameter<'a>, fields: &[Field<'a>], given: &Pairs, at: &Position) -> Vec<Finding> {
        let schema = self.graph.schema(&form.payload.slot);
        let Sorted { trees, unknown, mut findings } = self.sort(fields, given, at);
        let mut object = Map::new();
        for (index, tree) in trees {
            let field = &fields[index];
            let value = self.decode(field, tree, given.is_encoded, &at.field(field.name()), &mut findings);
            object.extend(value.map(|value| (field.name().into(), value)));
        }
        for (name, text) in unknown {
            let tree = TextTree::Values(vec![given.decoded(text)]);
            let value = self.read(&self.graph.schema(&schema.shape.other_values.slot), &tree, at, &mut findings);
            object.extend(value.map(|value| (name.into(), value)));
        }
        findings.extend(self.whole(&schema, &object.into(), at));
        findings
    }

    pub fn parameter(&mut self, field: &Field<'a>, tree: TextTree, is_encoded: bool, at: &Position) -> Vec<Finding> {
        let schema = field.parameter.annotated_schema(self.graph);
        let mut findings = Vec::from_iter(schema.notes.deprecated.then(|| at.note("deprecated")));
        // JSON in a query starts with a brace too.
        let is_open = |text: &str| {
            is_placeholder(text) && !text.starts_with("{\"") || text.is_empty() && field.parameter.allows_empty
        };
        if tree.has_text(&is_open) {
            return findings;
        }
        match self.decode(field, tree, is_encoded, at, &mut findings) {
            Some(value) => findings.extend(self.whole(&schema, &value, at)),
            None if field.parameter.required && findings.iter().all(|finding| finding.expectation == EMPTY) => {
                return vec![missing(&schema, at)];
            }
            None => {}
        }
        findings
    }

    fn sort<'p>(&self, fields: &[Field<'a>], given: &'p Pairs, at: &Position) -> Sorted<'p> {
        let mut sorted = Sorted::default();
        let by_name: OrderedMap<_, _> = fields.iter().enumerate().map(|(index, field)| (field.name(), index)).collect();
        let spread = fields.iter().position(|field| field.encoding == Encoding::Spread);
        for (name, value) in &given.pairs {
            // Springfox lists `sorts[0].field`, and means any index.
            let own = by_name.get(name.as_str()).or_else(|| by_name.get(with_first_index(name).as_str()));
            let inside = || {
                let (end, _) =
                    name.rmatch_indices(['.', '[']).take(8).find(|(end, _)| by_name.contains_key(&name[..*end]))?;
                Some((by_name[&name[..end]], &name[end..]))
            };
            let (index, rest) = match own.map(|index| (*index, "")).or_else(inside) {
                Some((index, rest)) if rest.is_empty() || self.takes_members(&fields[index], rest) => (index, rest),
                Some((index, "[]")) => {
                    let note = probably_meant("not in the document with brackets", fields[index].name());
                    sorted.findings.push(at.field(name).note(note));
                    // Rails, PHP and Express read a list so. Spring does not.
                    if self.graph.dialect().is_spring() { continue } else { (index, "") }
                }
                _ => match spread {
                    Some(index) => (index, name.as_str()),
                    None => {
                        sorted.unknown.insert(name, value);
                        continue;
                    }
                },
            };
            let tree = sorted.trees.entry(index).or_insert(TextTree::Values(Vec::new()));
            tree.insert(&steps_after(rest), value.clone());
        }
        sorted
    }

    /// Whether a name such as `a.id` or `a[0]` reaches inside the field `a`. `rest` is what follows `a`.
    fn takes_members(&self, field: &Field<'a>, rest: &str) -> bool {
        // Spring reads `ids[0]` into a bean, but not into a `@RequestParam`, which is required by default.
        let is_argument = self.graph.dialect().is_spring() && field.object.is_none() && field.parameter.required;
        match field.encoding {
            Encoding::Bracketed => rest != "[]",
            Encoding::Repeated => rest != "[]" && !(is_argument && rest.ends_with(']')),
            _ => false,
        }
    }

    /// `None` if the value counts as left out, or cannot be read back.
    fn decode(
        &mut self,
        field: &Field<'a>,
        tree: TextTree,
        is_encoded: bool,
        at: &Position,
        findings: &mut Vec<Finding>,
    ) -> Option<Value> {
        let schema = self.graph.schema(&field.parameter.payload.slot);
        let kinds = self.graph.kinds_of_parameter(&schema);
        let is_list_of_lists = schema.shape.is_list() && self.graph.schema(&schema.shape.items.slot).shape.is_list();
        let is_json = |media: MediaType| media.kind == MediaKind::Json;
        let tree = tree.split(field.name(), field.encoding, kinds, is_encoded);
        match (field.encoding, &tree) {
            (Encoding::Delimited(_), _) if is_list_of_lists => {
                findings.push(at.unchecked("it is a list of lists"));
                None
            }
            (Encoding::Content(media) | Encoding::Part(media), TextTree::Values(values)) if is_json(media) => {
                values.last().map(parsed)
            }
            (Encoding::PartPerItem(media), TextTree::Values(values)) if is_json(media) => Some(match &values[..] {
                [list @ Value::Array(_)] => list.clone(),
                _ => values.iter().map(parsed).collect(),
            }),
            (Encoding::Content(media) | Encoding::Part(media), _) if !kinds.has(Types::STRING) => {
                findings.push(at.unchecked(format!("it is written as {media}")));
                None
            }
            _ => self.read(&schema, &tree, at, findings),
        }
    }

    /// The value that some text stands for. With variants, the first reading that is valid counts.
    fn read(
        &mut self,
        schema: &Schema<'a>,
        tree: &TextTree,
        at: &Position,
        findings: &mut Vec<Finding>,
    ) -> Option<Value> {
        if schema.has_variants() && !self.is_out_of_time() {
            for branch in self.graph.all_branches(schema).take(MAX_VARIANTS) {
                let mut notes = Vec::new();
                let value = self.read_as(&[&branch.schema, schema], tree, at, &mut notes);
                if notes.is_empty() && value.as_ref().is_some_and(|value| self.fits(schema, value, at)) {
                    return value;
                }
            }
        }
        self.read_as(&[schema], tree, at, findings)
    }

    /// `schemas` are a variant and its parent, or one schema alone.
    fn read_as(
        &mut self,
        schemas: &[&Schema<'a>],
        tree: &TextTree,
        at: &Position,
        findings: &mut Vec<Finding>,
    ) -> Option<Value> {
        let schema = schemas[0];
        let kinds = self.graph.kinds_of_parameter(schema);
        let is_list = !kinds.is_any() && kinds.has(Types::ARRAY);
        let element = |graph: &Graph<'a>, index| graph.schema(schema.shape.element(index));
        match tree {
            TextTree::Members(items) if is_list && items.keys().all(|key| key.parse::<usize>().is_ok()) => {
                let items = items.values().enumerate();
                Some(
                    items
                        .filter_map(|(index, item)| {
                            self.read(&element(self.graph, index), item, &at.index(index), findings)
                        })
                        .collect(),
                )
            }
            TextTree::Members(members) => {
                let mut object = Map::new();
                for (name, member) in members {
                    let declared =
                        schemas.iter().filter_map(|one| one.shape.property(name)).find(|field| !field.slot.is_empty());
                    let slot: &Slot = declared.map_or(&schema.shape.other_values.slot, |field| &field.slot);
                    let value = self.read(&self.graph.schema(slot), member, &at.field(name), findings);
                    object.extend(value.map(|value| (name.clone(), value)));
                }
                Some(object.into())
            }
            TextTree::Values(values) => match &values[..] {
                [Value::Array(_) | Value::Object(_)] => Some(values[0].clone()),
                _ if is_list && (kinds == Types::ARRAY || values.len() > 1) => {
                    Some(self.read_list(schema, values, at, findings))
                }
                [] => None,
                [.., last] => {
                    if values.len() > 1 && !kinds.is_any() {
                        findings.push(at.note(format!("given {} times, but is no list", values.len())));
                    }
                    self.read_scalar(schema, last, at, findings)
                }
            },
        }
    }

    fn read_list(
        &mut self,
        schema: &Schema<'a>,
        values: &[Value],
        at: &Position,
        findings: &mut Vec<Finding>,
    ) -> Value {
        let mut read_all = |validator: &mut Self, values: &[Value]| -> Value {
            let item = |(index, value)| {
                let element = validator.graph.schema(schema.shape.element(index));
                validator.read(&element, &TextTree::Values(vec![Value::clone(value)]), &at.index(index), findings)
            };
            values.iter().enumerate().filter_map(item).collect()
        };
        let list = read_all(self, values);
        let dialect = self.graph.dialect();
        match values {
            [Value::String(text)]
                if text.contains(',') && dialect.may_split_at_commas() && !self.fits(schema, &list, at) =>
            {
                let list = read_all(self, &text.split(',').map(Value::from).collect::<Vec<_>>());
                let who = if dialect.is_spring() { "Spring splits" } else { "not every server splits" };
                findings.push(at.note(format!("documented as a repeated name, and {who} one value at its commas")));
                list
            }
            _ => list,
        }
    }

    /// The text itself, or else the number or boolean that it spells.
    fn read_scalar(
        &mut self,
        schema: &Schema<'a>,
        given: &Value,
        at: &Position,
        findings: &mut Vec<Finding>,
    ) -> Option<Value> {
        let kinds = self.graph.kinds_of_parameter(schema);
        let text = match given {
            Value::String(text) => text,
            // A form's field that was given as JSON goes out as text all the same.
            Value::Number(_) | Value::Bool(_) if kinds == Types::STRING => return Some(given.to_string().into()),
            _ => return Some(given.clone()),
        };
        let is_empty = text.is_empty() && self.graph.dialect().is_spring();
        if is_empty && (!kinds.has(Types::STRING) || schema.rules.choices.is_some() && !self.fits(schema, given, at)) {
            findings.push(at.note(EMPTY));
            return None;
        }
        // Bounds say that a number is meant, though springdoc may type it as a string.
        let has_bounds = schema.rules.limits.iter().any(|limit| limit.kind.applies_to() == Types::NUMBER);
        match spelled_by(text, if has_bounds && kinds == Types::STRING { Types::NUMBER } else { kinds }) {
            Some(number) if kinds == Types::STRING => {
                findings.extend(
                    self.assertions
                        .check(&schema.rules, &number, at)
                        .into_iter()
                        .filter(|_| schema.rules.choices.is_none()),
                );
                Some(given.clone())
            }
            Some(spelled) if has_bounds || !kinds.has(Types::STRING) || !self.fits(schema, given, at) => Some(spelled),
            _ => Some(given.clone()),
        }
    }

    fn fits(&mut self, schema: &Schema<'a>, value: &Value, at: &Position) -> bool {
        !self.whole(schema, value, at).iter().any(Finding::is_problem)
    }
}

/// The number or the boolean that a server would read a text as, if it wants one.
pub fn spelled_by(text: &str, kinds: Types) -> Option<Value> {
    // `007` and `+7` are integers, though not in JSON. `1e2` is one in JSON, but not to a server.
    let number = text.parse::<i64>().map(Into::into).or_else(|_| text.parse::<serde_json::Number>());
    if let Ok(number) = number
        && (kinds.has(Types::NUMBER) || kinds.has(Types::INTEGER) && !text.contains(['e', 'E']))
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

/// The JSON in a text, or else the text.
fn parsed(value: &Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// `sorts[3].field` as `sorts[0].field`.
fn with_first_index(name: &str) -> String {
    let piece = |piece: &str| match piece.split_once(']') {
        Some((index, rest)) if index.parse::<usize>().is_ok() => format!("0]{rest}"),
        _ => piece.into(),
    };
    name.split('[').map(piece).collect::<Vec<_>>().join("[")
}
