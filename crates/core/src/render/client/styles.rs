//! Tells the client's runtime how each value of a request is written, where that is not the default.

use crate::document::exchange::is_file;
use crate::document::schema::{Graph, Slot, Types};
use crate::document::{Location, Parameter, Payload, Style};
use crate::syntax::OrderedMap;

/// How deep the variants of a parameter are searched for a list or an object.
const MAX_VARIANT_DEPTH: usize = 16;

/// The runtime's word for each style, by place and name.
#[derive(Default)]
pub struct Styles(pub OrderedMap<String, &'static str>);

impl Styles {
    pub fn add_parameter<'a>(&mut self, graph: &Graph<'a>, parameter: &Parameter<'a>) {
        let location = parameter.sent_in();
        let place = if matches!(location, Location::FormData | Location::Body) { "body" } else { location.word() };
        let key = format!("{place}.{}", parameter.name);
        let schema = graph.schema(&parameter.payload.slot);
        let kinds = graph.kinds_of_variants(&schema, MAX_VARIANT_DEPTH);
        let is_json = parameter.payload.media_types.iter().any(|media| media.contains("json"));
        let word = match parameter.serialisation() {
            _ if is_file(graph, &parameter.payload.slot) => None,
            (Style::Content, _) if !is_json => None,
            serialisation => word(serialisation, kinds),
        };
        let is_reserved = parameter.allows_reserved && !kinds.meets(Types::ARRAY | Types::OBJECT);
        match word.or(is_reserved.then_some("reserved")) {
            Some(word) => _ = self.0.insert(key, word),
            None if location == Location::Query => self.add_maps(graph, &key, &parameter.payload.slot),
            None => {}
        }
    }

    /// For a form that one schema describes.
    pub fn add_form<'a>(&mut self, graph: &Graph<'a>, form: &Payload<'a>) {
        let shape = graph.schema(&form.slot).shape;
        let encoded = shape.properties.iter().filter_map(|field| Some((field, form.encoding?.get(field.name)?)));
        for (field, encoding) in encoded {
            let kinds = graph.kinds_of_variants(&graph.schema(&field.slot), MAX_VARIANT_DEPTH);
            let explode = encoding.get("explode").and_then(|explode| explode.bool());
            let word = match encoding.get("style").and_then(|style| style.str()) {
                _ if is_file(graph, &field.slot) => None,
                None if explode.is_none() => encoding.text("contentType").contains("json").then_some("json"),
                style => word(Style::read(style, explode, Location::FormData), kinds),
            };
            self.0.extend(word.map(|word| (format!("body.{}", field.name), word)));
        }
    }

    /// Spring binds a map inside a query object from `params[key]`, and a bean from `bean.field`.
    fn add_maps<'a>(&mut self, graph: &Graph<'a>, key: &str, object: &Slot<'a>) {
        for field in &graph.schema(object).shape.properties {
            let schema = graph.schema(&field.slot);
            if schema.kinds() == Types::OBJECT && schema.shape.properties.is_empty() {
                self.0.insert(format!("{key}.{}", field.name), "deepObject");
            }
        }
    }
}

/// `None` for a style that is the default, or makes no difference to a value of these kinds.
fn word((style, explode): (Style, bool), kinds: Types) -> Option<&'static str> {
    let is_object = kinds.meets(Types::OBJECT);
    let has_members = is_object || kinds.meets(Types::ARRAY);
    match (style, explode) {
        (Style::Content, _) => Some("json"),
        (Style::Label, _) => Some(if explode { "label*" } else { "label" }),
        (Style::Matrix, _) => Some(if explode { "matrix*" } else { "matrix" }),
        _ if !has_members => None,
        (Style::DeepObject, _) => Some("deepObject"),
        (Style::Simple, true) if is_object => Some("simple*"),
        (Style::Simple | Style::QueryString, _) | (_, true) => None,
        (Style::Form, false) => Some("comma"),
        (Style::SpaceDelimited, false) => Some("space"),
        (Style::PipeDelimited, false) => Some("pipe"),
        (Style::TabDelimited, false) => Some("tab"),
    }
}
