//! Schemas as TypeScript types. Each model is declared once, nearest first, so cycles cost nothing.

use super::layout::{declare, grouped, indent, member};
use super::names::{Names, pascal_case, property_key};
use super::notes::{Notes, value};
use super::wording::Wording;
use crate::document::schema::{Choices, Facts, Graph, Schema, Shape, Type};
use crate::document::{BoundaryReason, Broken, Target};
use crate::text::literal;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// A deeper shape gets a name, which keeps the code readable and the recursion short.
const MAX_INLINE_DEPTH: usize = 10;
/// References into the middle of a schema repeat its text, so the output needs a bound of its own.
const MAX_BYTES: usize = 24 << 20;
const LONG_ANSWER_BYTES: usize = 2000;

pub struct Writer<'g, 'a> {
    pub graph: &'g Graph<'a>,
    pub names: Names,
    pub warnings: indexmap::IndexSet<String>,
    pub wording: Wording<'a>,
    pub has_int64: bool,
    /// The shapes that are sent, and those that are received. A field that goes one way is optional in the other.
    pub sent: Direction<'a>,
    pub received: Direction<'a>,
    /// Identifiers by model, and by shape for those that have no name.
    declared: FxHashMap<usize, String>,
    undeclared: VecDeque<(String, Pending<'a>)>,
    written_inline: FxHashSet<usize>,
    written_bytes: usize,
}

enum Pending<'a> {
    Model(Target<'a>),
    Nameless(Box<Schema<'a>>),
}

#[derive(Default)]
pub struct Direction<'a> {
    pub roots: Vec<crate::syntax::Node<'a>>,
    reached: FxHashSet<usize>,
}

/// Where a type is being written.
#[derive(Clone, Copy)]
pub struct At<'n> {
    /// The name of the field or declaration, for messages and for naming a shape that has none.
    pub name: &'n str,
    pub indent: usize,
    depth: usize,
}

impl<'n> At<'n> {
    pub fn new(name: &'n str, indent: usize) -> Self {
        Self { name, indent, depth: 0 }
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'g, 'a> Writer<'g, 'a> {
    pub fn new(graph: &'g Graph<'a>) -> Self {
        let (names, warnings, sent, received, declared, undeclared, written_inline) = Default::default();
        Self {
            graph,
            names,
            warnings,
            wording: Wording::default(),
            has_int64: false,
            sent,
            received,
            declared,
            undeclared,
            written_inline,
            written_bytes: 0,
        }
    }

    /// Declares every model that has been referred to, and those that they lead to.
    pub fn declare_models(&mut self, out: &mut String) {
        // The models that are waiting now are the ones that were asked about.
        let mut nearest = self.undeclared.len();
        while let Some((identifier, pending)) = self.undeclared.pop_front() {
            self.wording.is_brief = nearest == 0 && out.len() > LONG_ANSWER_BYTES;
            nearest = nearest.saturating_sub(1);
            let (mut notes, at) = (Notes::default(), At::new(&identifier, 0));
            let code = match pending {
                Pending::Nameless(schema) => self.structure(&schema, at, &mut notes),
                Pending::Model(model) => {
                    let name = model.name.unwrap_or_default();
                    let mut schema = self.graph.schema(&[model.node]);
                    self.written_inline.remove(&schema.id());
                    schema.facts.title = schema.facts.title.filter(|title| *title != name);
                    self.expression(&schema, At { name: name.rsplit('.').next().unwrap_or(name), ..at }, &mut notes)
                }
            };
            declare(&identifier, &code, &notes, out);
        }
    }

    pub fn model(&mut self, model: Target<'a>) -> String {
        let identifier = self.declared.entry(model.node.id()).or_insert_with(|| {
            let identifier = self.names.model(model.name.unwrap_or_default());
            self.undeclared.push_back((identifier.clone(), Pending::Model(model)));
            identifier
        });
        identifier.clone()
    }

    /// The type of a value at one place. What the type cannot say goes into `notes`.
    pub fn expression(&mut self, schema: &Schema<'a>, at: At, notes: &mut Notes) -> String {
        if self.written_bytes > MAX_BYTES {
            return self.gap(Broken::OVER_BUDGET, at, notes);
        }
        let facts = schema.site.as_deref().unwrap_or(&schema.facts);
        notes.describe(at.name, &self.wording.description(at.name, facts.wording()));
        notes.facts(facts);
        self.written_bytes += 16 + at.name.len() + notes.len();
        if let Some(caveat) = facts.caveat() {
            self.warnings.insert(format!("{} is not fully described: {caveat}.", at.name));
        }
        let code = match (schema.broken, schema.model) {
            (Some(broken), _) => self.gap(broken, at, notes),
            (None, Some(model)) if facts.choices.is_none() => self.model(model),
            _ if schema.shape.is_scalar() => self.structure(schema, at, notes),
            _ if self.is_plain_list(schema, at)
                || at.depth < MAX_INLINE_DEPTH && self.written_inline.insert(schema.id()) =>
            {
                self.structure(schema, at, notes)
            }
            _ => self.name_shape(schema, at),
        };
        if facts.nullable && !matches!(code.as_str(), "unknown" | "null") && !code.ends_with("| null") {
            code + " | null"
        } else {
            code
        }
    }

    /// `Pet[]` and `string[]` are shorter than a name for them would be.
    fn is_plain_list(&self, schema: &Schema<'a>, at: At) -> bool {
        let shape = &schema.shape;
        let is_only_list =
            shape.properties.is_empty() && shape.unions.is_empty() && shape.tuple.is_empty() && shape.values.is_empty();
        is_only_list && at.depth < MAX_INLINE_DEPTH
    }

    /// A shape without a name that is met again, as a cycle or as an inherited field, is given one.
    fn name_shape(&mut self, schema: &Schema<'a>, at: At) -> String {
        let identifier = self.declared.entry(schema.id()).or_insert_with(|| {
            let identifier = self.names.claim(pascal_case(at.name));
            self.undeclared.push_back((identifier.clone(), Pending::Nameless(Box::new(schema.clone()))));
            identifier
        });
        identifier.clone()
    }

    fn gap(&mut self, broken: Broken, at: At, notes: &mut Notes) -> String {
        notes.add(&broken.to_string());
        let subject = if broken.reason == BoundaryReason::SizeLimit { "The rest" } else { at.name };
        self.warnings.insert(format!("{subject} is not fully described: {broken}."));
        "unknown".into()
    }

    fn structure(&mut self, schema: &Schema<'a>, at: At, notes: &mut Notes) -> String {
        let (shape, facts, types) = (&*schema.shape, &schema.facts, schema.types());
        for gap in &shape.gaps {
            self.gap(*gap, at, notes);
        }
        if facts.forbidden {
            return "never".into();
        }
        if let Some(choices) = facts.choices.filter(|_| shape.is_scalar() && !types.contains(&Type::Array)) {
            return self.literals(choices, facts);
        }
        let mut own = Vec::new();
        for kind in types.into_iter().filter(|kind| shape.unions.is_empty() || adds_to_variants(*kind, shape)) {
            own.push(match kind {
                Type::File => "Blob".into(),
                Type::String if facts.format == Some("binary") || is_binary_content(facts) => "Blob".into(),
                Type::Integer if facts.is_long_integer() => {
                    self.has_int64 = true;
                    "int64".into()
                }
                Type::Integer => "number".into(),
                Type::Array => self.array(schema, at, notes),
                Type::Object => self.object(schema, at),
                other => other.name().into(),
            });
        }
        own.dedup();
        let mut parts = Vec::from_iter((!own.is_empty()).then(|| own.join(" | ")));
        parts.extend((0..shape.unions.len()).map(|index| self.union(schema, index, at)));
        match parts.len() {
            0 => "unknown".into(),
            1 => parts.concat(),
            _ => parts.iter().map(|part| grouped(part)).collect::<Vec<_>>().join(" & "),
        }
    }

    fn literals(&mut self, choices: Choices, facts: &Facts) -> String {
        let (labels, is_text) = (choices.labels(), facts.types.is_empty() || facts.types.contains(&Type::String));
        let one = |(index, choice): (usize, crate::syntax::Node)| {
            let mut label = Notes::default();
            label.describe(&choice.scalar().unwrap_or_default(), labels.get(index).map_or("", String::as_str));
            // Springfox quotes the values of every enum.
            let unquoted = choice.str().filter(|text| {
                !is_text && (text.parse::<serde_json::Number>().is_ok() || text.parse::<bool>().is_ok())
            });
            unquoted.map_or_else(|| value(choice), Into::into) + &label.inline()
        };
        let code = choices.values().enumerate().map(one).collect::<Vec<_>>().join(" | ");
        self.written_bytes += code.len();
        code
    }

    fn array(&mut self, schema: &Schema<'a>, at: At, notes: &mut Notes) -> String {
        let (shape, mut element) = (&schema.shape, self.graph.schema(&schema.shape.items));
        if element.model.is_none() && element.shape.is_scalar() {
            element.facts.choices = element
                .facts
                .choices
                .or(schema.facts.choices.filter(|choices| choices.values().all(|choice| !choice.is_array())));
        }
        let list = format!("{}[]", grouped(&self.expression(&element, at.deeper(), notes)));
        if shape.tuple.is_empty() {
            return list;
        }
        let mut positions: Vec<_> =
            shape.tuple.iter().map(|position| self.annotated(&self.graph.schema(&[*position]), at)).collect();
        positions.extend((!shape.items.is_empty()).then(|| format!("...{list}")));
        format!("[{}]", positions.join(", "))
    }

    fn object(&mut self, schema: &Schema<'a>, at: At) -> String {
        let shape = &*schema.shape;
        let values: Vec<_> = shape
            .values
            .iter()
            .map(|(pattern, parts)| {
                let mut keys = Notes::default();
                keys.add(&pattern.map(|pattern| format!("keys match {pattern}")).unwrap_or_default());
                let indent = at.indent + usize::from(!shape.properties.is_empty());
                self.annotated(&self.graph.schema(parts), At { indent, ..at }) + &keys.inline()
            })
            .collect();
        if shape.properties.is_empty() {
            return if values.is_empty() {
                "object".into()
            } else {
                format!("{{ [key: string]: {} }}", values.join(" | "))
            };
        }
        let mut code = String::from("{\n");
        for property in &shape.properties {
            let (inner, mut notes) = (self.graph.schema(&property.parts), Notes::default());
            let at = At { name: property.name, indent: at.indent + 1, depth: at.depth + 1 };
            let mut written = self.expression(&inner, at, &mut notes);
            if let Some((_, tag)) = shape.selected.filter(|(key, _)| {
                *key == property.name && inner.facts.choices.is_none_or(|choices| choices.count() > 1)
            }) {
                written = literal(tag);
            }
            let goes_missing = property.required
                && (inner.facts.read_only && self.sent.reaches(self.graph, schema)
                    || inner.facts.write_only && self.received.reaches(self.graph, schema));
            member(at.name, at.indent, property.required && !goes_missing, &written, &notes, &mut code);
        }
        let indent = indent(at.indent);
        if !values.is_empty() {
            // An index signature has to admit the named fields too.
            let widened = if values == ["unknown"] { "" } else { " | unknown" };
            code.push_str(&format!("{indent}\t[key: string]: {}{widened}\n", values.join(" | ")));
        }
        code + &indent + "}"
    }

    fn union(&mut self, schema: &Schema<'a>, index: usize, at: At) -> String {
        let shape = &*schema.shape;
        let one = |variant: &crate::document::schema::Variant<'a>| {
            let inner = self.graph.named(variant.target);
            let code = self.annotated(&inner, at);
            if self.is_variant_of(schema, &inner) {
                // TypeScript refuses an alias that is, directly, one of its own alternatives.
                return format!(
                    "unknown /* {} */",
                    if code.contains('/') || code.contains('\n') { "circular" } else { &code }
                );
            }
            match (shape.discriminator, self.graph.tag(shape, variant, &inner)) {
                (Some(key), Some(tag)) if !tag.is_in_variant => {
                    format!("{} & {{ {}: {} }}", grouped(&code), property_key(key), literal(tag.value))
                }
                _ => code,
            }
        };
        let variants: indexmap::IndexSet<_> = shape.unions[index].iter().map(one).collect();
        variants.into_iter().collect::<Vec<_>>().join(" | ")
    }

    /// Whether `outer` is `inner`, or one of its variants at any depth.
    fn is_variant_of(&self, outer: &Schema<'a>, inner: &Schema<'a>) -> bool {
        let (mut unread, mut seen) = (vec![inner.clone()], FxHashSet::default());
        while let Some(schema) = unread.pop().filter(|_| seen.len() < 256) {
            if schema.id() == outer.id() {
                return true;
            }
            if !schema.shape.unions.is_empty() && seen.insert(schema.id()) {
                unread.extend(
                    schema
                        .shape
                        .unions
                        .iter()
                        .flatten()
                        .take(256)
                        .map(|variant| self.graph.schema(&[variant.target.node])),
                );
            }
        }
        false
    }

    /// A type in the middle of another, with its notes beside it.
    fn annotated(&mut self, schema: &Schema<'a>, at: At) -> String {
        let mut notes = Notes::default();
        self.expression(schema, at.deeper(), &mut notes) + &notes.inline()
    }
}

impl<'a> Direction<'a> {
    /// The walk happens at the first question, since most documents have no one-way fields.
    fn reaches(&mut self, graph: &Graph<'a>, wanted: &Schema<'a>) -> bool {
        let mut unread: Vec<_> = self.roots.drain(..).map(|root| graph.schema(&[root])).collect();
        while let Some(schema) = unread.pop() {
            if self.reached.insert(schema.id()) {
                unread.extend(
                    schema.shape.inner().map(|parts| graph.schema(parts)).filter(|inner| !inner.shape.is_scalar()),
                );
            }
        }
        self.reached.contains(&wanted.id())
    }
}

/// A bare `type: object` beside `oneOf` says nothing that the variants do not.
fn adds_to_variants(kind: Type, shape: &Shape) -> bool {
    kind == Type::Object && (!shape.properties.is_empty() || !shape.values.is_empty())
        || kind == Type::Array && shape.is_list()
}

fn is_binary_content(facts: &Facts) -> bool {
    facts
        .constraints
        .iter()
        .any(|(key, value)| *key == "contentMediaType" && value.str() == Some("application/octet-stream"))
}
