//! The models that answers are wrapped in, and those that hold a page of items.

use super::tally::{Counted, Tally};
use crate::model::schema::{Graph, Schema, Slot, Types};
use crate::model::{Document, Generics, Model};
use crate::text::{has_any, squash};
use crate::typescript::property_key;

/// The commonest kinds of answer are looked into, up to this many.
const MAX_ANSWER_KINDS: usize = 2000;
const MAX_FIELDS: usize = 16;
const DATA_FIELDS: [&str; 2] = ["data", "result"];
const ITEM_FIELDS: [&str; 8] = ["list", "records", "rows", "items", "results", "content", "data", "result"];
const COUNTS: [&str; 7] = ["total", "totalcount", "totalelements", "totalitems", "totalrow", "totalpages", "hasmore"];

/// Commonest first. A generic stands for all its instances, as its template.
#[derive(Debug)]
pub struct AnswerModels<'a> {
    pub wrappers: Vec<Counted<Shared<'a>>>,
    pub pages: Vec<Counted<Shared<'a>>>,
}

#[derive(Debug)]
pub enum Shared<'a> {
    Model(Model<'a>),
    /// One of the answers that write the same fields out in place.
    Inline(Box<Schema<'a>>),
}

/// The outside of an answer, or of what it wraps.
#[derive(Debug)]
struct Layer<'a> {
    shared: Shared<'a>,
    /// What it holds, if it is an instance of a generic.
    argument: Option<Schema<'a>>,
}

impl<'a> AnswerModels<'a> {
    pub fn of(document: &Document<'a>, graph: &Graph<'a>, generics: &Generics<'a>) -> Self {
        let mut wrappers = Tally::new();
        let mut pages = Tally::new();
        for Counted { example: slot, count } in kinds_of_answer(document).into_iter().take(MAX_ANSWER_KINDS) {
            let answer = graph.schema(&slot);
            let mut outer = Layer::of(graph, generics, &answer);
            let argument = outer.argument.take();
            if is_page(graph, &answer) {
                outer.add_to(&mut pages, count);
                continue;
            }
            if is_wrapper(&answer) || argument.is_some() {
                outer.add_to(&mut wrappers, count);
            }
            let held = || DATA_FIELDS.iter().find_map(|name| Some(graph.schema(&answer.shape.property(name)?.slot)));
            if let Some(page) = argument.or_else(held).filter(|inner| is_page(graph, inner)) {
                Layer::of(graph, generics, &page).add_to(&mut pages, count);
            }
        }
        Self { wrappers: wrappers.commonest_first(), pages: pages.commonest_first() }
    }
}

impl<'a> Layer<'a> {
    fn of(graph: &Graph<'a>, generics: &Generics<'a>, schema: &Schema<'a>) -> Self {
        let instance = match schema.model {
            Some(model) => generics.instance(graph, model),
            None => generics.filled_envelope(graph, schema),
        };
        let model = instance.as_ref().map(|instance| instance.generic.template).or(schema.model).or(schema
            .shape
            .bases
            .first()
            .copied());
        let shared = model.map_or_else(|| Shared::Inline(schema.clone().into()), Shared::Model);
        Self { shared, argument: instance.and_then(|instance| instance.arguments.into_iter().next()) }
    }

    fn add_to(self, tally: &mut Tally<Vec<&'a str>, Shared<'a>>, count: usize) {
        let mut key: Vec<_> = match &self.shared {
            Shared::Model(model) => vec![model.name],
            Shared::Inline(schema) => schema.shape.properties.iter().map(|field| field.name).collect(),
        };
        key.sort_unstable();
        tally.add(key, self.shared, count);
    }
}

/// The schemas that operations answer with, commonest first.
fn kinds_of_answer<'a>(document: &Document<'a>) -> Vec<Counted<Slot<'a>>> {
    let mut answers = Tally::new();
    for entry in document.operations() {
        let slot = document.success_schema(entry);
        let Some(written) = slot.only_part() else { continue };
        match document.references.target_of(written) {
            Some(target) => answers.add(target.node.id(), slot, 1),
            None if written.get("allOf").is_some()
                || written.get("properties").is_some_and(|fields| fields.len() <= MAX_FIELDS) =>
            {
                answers.add(written.id(), slot, 1)
            }
            None => {}
        }
    }
    answers.commonest_first()
}

/// Only the names of the fields are shared for certain. The types are those of one answer.
pub fn inline_declaration<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> (String, String) {
    let mut names = Vec::new();
    let mut code = String::from("{\n");
    for field in &schema.shape.properties {
        let kind = match graph.schema(&field.slot).kinds() {
            _ if DATA_FIELDS.contains(&field.name) => "T",
            Types::ARRAY => "T[]",
            Types::INTEGER | Types::NUMBER => "number",
            Types::STRING => "string",
            Types::BOOLEAN => "boolean",
            _ => "unknown",
        };
        names.push(field.name);
        code += &format!("\t{}{}: {kind}\n", property_key(field.name), if field.required { "" } else { "?" });
    }
    (format!("{{{}}}", names.join(", ")), code + "}\n")
}

fn is_wrapper(schema: &Schema) -> bool {
    let has = |names: &[&str]| {
        schema.shape.properties.iter().any(|property| names.iter().any(|name| name.eq_ignore_ascii_case(property.name)))
    };
    schema.shape.properties.len() <= 8
        && has(&["code", "status", "success", "errcode"])
        && (has(&DATA_FIELDS) || schema.shape.properties.len() <= 3 && has(&["msg", "message", "errmsg"]))
}

fn is_page<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let is_count = |name| has_any(name, &["total", "more"]) && COUNTS.contains(&&*squash(name));
    let properties = &schema.shape.properties;
    // A total beside any list may be an order's, beside its lines.
    let is_items = |name: &str| ITEM_FIELDS.iter().any(|known| known.eq_ignore_ascii_case(name));
    let has_bare_count = || properties.len() <= 5 && schema.shape.property("count").is_some();
    properties.len() <= MAX_FIELDS
        && (properties.iter().any(|property| is_count(property.name)) || has_bare_count())
        && properties.iter().any(|property| {
            (properties.len() <= 4 || is_items(property.name)) && graph.schema(&property.slot).kinds() == Types::ARRAY
        })
}
