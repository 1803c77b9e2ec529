//! The models that answers are wrapped in, and those that hold a page of items.

use super::tally::{Counted, Tally};
use crate::model::schema::{Graph, Schema, Slot, Types};
use crate::model::{Document, Generics, Model};
use crate::text::{has_any, squash};

/// The commonest kinds of answer are looked into, up to this many.
const MAX_ANSWER_KINDS: usize = 2000;
const COUNTS: [&str; 7] = ["total", "totalcount", "totalelements", "totalitems", "totalrow", "totalpages", "hasmore"];

/// Commonest first. A generic stands for all its instances, as its template.
#[derive(Debug)]
pub struct AnswerModels<'a> {
    pub wrappers: Vec<Counted<Model<'a>>>,
    pub pages: Vec<Counted<Model<'a>>>,
}

/// The outside of an answer, or of what it wraps.
#[derive(Debug)]
struct Layer<'a> {
    model: Model<'a>,
    /// What it holds, if it is an instance of a generic.
    argument: Option<Schema<'a>>,
}

impl<'a> AnswerModels<'a> {
    pub fn of(document: &Document<'a>, graph: &Graph<'a>, generics: &Generics<'a>) -> Self {
        let mut wrappers = Tally::new();
        let mut pages = Tally::new();
        for Counted { example: slot, count } in kinds_of_answer(document).into_iter().take(MAX_ANSWER_KINDS) {
            let answer = graph.schema(&slot);
            let Some(outer) = Layer::of(graph, generics, &answer) else { continue };
            if is_page(graph, &answer) {
                pages.add(outer.model.node.id(), outer.model, count);
            } else if outer.argument.is_some() || is_wrapper(&answer) {
                wrappers.add(outer.model.node.id(), outer.model, count);
            }
            let wrapped_page = outer.argument.filter(|argument| is_page(graph, argument));
            if let Some(inner) = wrapped_page.and_then(|page| Layer::of(graph, generics, &page)) {
                pages.add(inner.model.node.id(), inner.model, count);
            }
        }
        Self { wrappers: wrappers.commonest_first(), pages: pages.commonest_first() }
    }
}

impl<'a> Layer<'a> {
    fn of(graph: &Graph<'a>, generics: &Generics<'a>, schema: &Schema<'a>) -> Option<Self> {
        let instance = match schema.model {
            Some(model) => generics.instance(graph, model),
            None => generics.filled_envelope(graph, schema),
        };
        match instance {
            Some(instance) => {
                Some(Self { model: instance.generic.template, argument: instance.arguments.into_iter().next() })
            }
            None => Some(Self { model: schema.model.or(schema.shape.bases.first().copied())?, argument: None }),
        }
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
            // A schema that is written in place can only be a wrapper by extending one.
            None if written.get("allOf").is_some() => answers.add(written.id(), slot, 1),
            None => {}
        }
    }
    answers.commonest_first()
}

fn is_wrapper(schema: &Schema) -> bool {
    let has = |names: &[&str]| {
        schema.shape.properties.iter().any(|property| names.iter().any(|name| name.eq_ignore_ascii_case(property.name)))
    };
    schema.shape.properties.len() <= 8
        && has(&["code", "status", "success", "errcode"])
        && has(&["data", "result", "msg", "message"])
}

fn is_page<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let is_count = |name| has_any(name, &["total", "more"]) && COUNTS.contains(&&*squash(name));
    let properties = &schema.shape.properties;
    properties.len() <= 16
        && properties.iter().any(|property| is_count(property.name))
        && properties.iter().any(|property| graph.schema(&property.slot).kinds() == Types::ARRAY)
}
