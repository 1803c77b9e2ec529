//! The values that an enum allows, with the labels that generators give them.

use super::Types;
use crate::syntax::{Node, OrderedMap, safe_json};
use crate::text::{inert_json, literal};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A value as minified JSON, with every digit of a long integer. It is a TypeScript literal too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal(String);

#[derive(Clone, Debug)]
pub struct Choice {
    pub value: Literal,
    /// Its name and its meaning, as in `PAID: The order is paid`. Either may be missing.
    pub label: String,
    /// How much of the label is the name.
    name_bytes: usize,
}

impl Choice {
    pub(super) fn new(value: Literal, name: &str, meaning: &str) -> Self {
        Self { value, label: join(name, meaning), name_bytes: name.len() }
    }

    pub fn name(&self) -> &str {
        &self.label[..self.name_bytes]
    }

    pub fn meaning(&self) -> &str {
        self.label[self.name_bytes..].trim_start_matches(": ")
    }
}

/// Without null, which is a matter of the type.
pub type Choices = Rc<[Choice]>;

impl Literal {
    pub fn of(value: Node) -> Self {
        if let Some(text) = value.str() {
            return Self::string(text);
        }
        let mut json = inert_json(value.source());
        if value.number().is_some() && json.ends_with(".0") {
            json.truncate(json.len() - 2);
        }
        Self(json)
    }

    pub fn string(text: &str) -> Self {
        Self(literal(text))
    }

    pub fn json(&self) -> &str {
        &self.0
    }

    /// As it stands in a URL: a string without its quotes.
    pub fn text(&self) -> String {
        let unquoted = self.0.starts_with('"').then(|| serde_json::from_str(&self.0).ok());
        unquoted.flatten().unwrap_or_else(|| self.0.clone())
    }

    /// An integer that JavaScript would round is a string of its digits.
    pub fn to_json(&self) -> serde_json::Value {
        safe_json(self.0.clone())
    }

    /// The same as text.
    pub fn to_json_text(&self) -> String {
        if self.types() == Types::INTEGER { self.to_json().to_string() } else { self.0.clone() }
    }

    pub fn types(&self) -> Types {
        match self.0.bytes().next() {
            Some(b'"') => Types::STRING,
            Some(b't' | b'f') => Types::BOOLEAN,
            Some(b'[') => Types::ARRAY,
            Some(b'{') => Types::OBJECT,
            Some(b'n') => Types::NULL,
            _ if self.0.parse::<f64>().is_ok_and(|number| number.fract() == 0.0) => Types::INTEGER,
            _ => Types::NUMBER,
        }
    }

    /// The value as one of `types`. Springfox quotes every value, a mapping's keys are text, and YAML unquotes digits.
    fn as_one_of(&self, types: Types) -> Option<Self> {
        if types.has(self.types()) {
            return Some(self.clone());
        }
        let text = self.text();
        if text.parse::<serde_json::Number>().is_err() && text.parse::<bool>().is_err() {
            return None;
        }
        [Self::string(&text), Self(text)].into_iter().find(|other| types.has(other.types()))
    }
}

/// Those that are of the given types, or were plainly meant to be.
pub(super) fn as_types(choices: &[Choice], types: Types) -> Choices {
    let convert = |choice: &Choice| Some(Choice { value: choice.value.as_one_of(types)?, ..choice.clone() });
    choices.iter().filter_map(convert).collect()
}

pub(super) fn types_of(choices: &[Choice]) -> Types {
    choices.iter().fold(Types::NONE, |types, choice| types | choice.value.types())
}

/// The values that both have, in the order of the first, with whichever label there is.
pub(super) fn common(first: &[Choice], second: &[Choice]) -> Choices {
    let others: OrderedMap<_, _> = second.iter().map(|choice| (&choice.value, choice)).collect();
    let in_both = |choice: &Choice| {
        let other = *others.get(&choice.value)?;
        Some(if choice.label.is_empty() { other } else { choice }.clone())
    };
    first.iter().filter_map(in_both).collect()
}

/// The values of `enum`, null included. `owner` is the schema around it, which may hold the labels.
pub(super) fn read_enum(values: Node, owner: Node) -> Vec<Choice> {
    let column = |keys: &[&str]| keys.iter().find_map(|key| owner.get(key)).map(Column::new).unwrap_or_default();
    let names = column(&["x-enum-varnames", "x-enumNames", "x-enum-names", "x-enumLabels"]);
    let mut meanings =
        column(&["x-enum-descriptions", "x-enumDescriptions", "x-enum-comments", "x-apifox-enum", "enumDesc"]);
    if let Some(records) = owner.get("x-ms-enum").and_then(|extension| extension.get("values")) {
        meanings = Column::new(records);
    }
    let mut seen = FxHashSet::default();
    let mut choices = Vec::with_capacity(values.len());
    for (index, value) in values.items().enumerate() {
        let name = names.cell(index, value, "");
        let meaning = meanings.cell(index, value, &name);
        let value = Literal::of(value);
        if seen.insert(value.clone()) {
            choices.push(Choice::new(value, &name, &meaning));
        }
    }
    choices
}

/// A `oneOf` of constants, which is how OpenAPI 3.1 labels an enum. `None` if some variant is no constant.
pub(super) fn read_constants(variants: &[Node]) -> Option<Vec<Choice>> {
    let read = |variant: &Node| {
        Some(Choice::new(Literal::of(variant.get("const")?), variant.text("title"), variant.text("description")))
    };
    variants.iter().map(read).collect()
}

/// Labels by position, as a list or as YApi's lines, or in a map by value or by name.
#[derive(Debug, Default)]
struct Column<'a> {
    by_position: Vec<String>,
    by_key: OrderedMap<&'a str, Node<'a>>,
}

impl<'a> Column<'a> {
    fn new(node: Node<'a>) -> Self {
        let by_position = match node.str() {
            Some(lines) => lines.lines().map(|line| line.trim().to_owned()).collect(),
            None => node.items().map(label_in).collect(),
        };
        Self { by_position, by_key: node.members() }
    }

    fn cell(&self, index: usize, value: Node, name: &str) -> String {
        if self.by_key.is_empty() {
            return self.by_position.get(index).cloned().unwrap_or_default();
        }
        let by_value = value.scalar().and_then(|value| self.by_key.get(&*value));
        by_value.or(self.by_key.get(name)).map(|cell| label_in(*cell)).unwrap_or_default()
    }
}

fn label_in(cell: Node) -> String {
    cell.str().map_or_else(|| join(cell.text("name"), cell.text("description")), Into::into)
}

fn join(name: &str, meaning: &str) -> String {
    match (name, meaning) {
        (label, "") | ("", label) => label.to_owned(),
        _ => format!("{name}: {meaning}"),
    }
}
