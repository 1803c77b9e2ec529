//! Tells the client's runtime how each value of a request is written, where that is not the default.

use crate::model::exchange::is_file;
use crate::model::schema::{Graph, Schema, Types};
use crate::model::{Location, Parameter, Payload, Style};
use crate::model::{MediaKind, MediaType};
use crate::syntax::OrderedMap;

/// The runtime's word for each style, by place and name.
#[derive(Debug, Default)]
pub struct Styles(pub OrderedMap<String, &'static str>);

impl Styles {
    /// `schema` is the parameter's.
    pub fn add_parameter<'a>(&mut self, graph: &Graph<'a>, parameter: &Parameter<'a>, schema: &Schema<'a>) {
        let location = parameter.sent_in();
        let place = if matches!(location, Location::FormData | Location::Body) { "body" } else { location.word() };
        let key = || format!("{place}.{}", parameter.name);
        let kinds = graph.kinds_of_parameter(schema);
        let is_json = parameter.payload.media_types.iter().any(|media| media.kind == MediaKind::Json);
        let word = match parameter.serialisation() {
            _ if is_file(graph, schema) => None,
            (Style::Content, _) if !is_json => None,
            serialisation => word(serialisation, kinds),
        };
        let is_reserved = parameter.allows_reserved && !kinds.meets(Types::ARRAY | Types::OBJECT);
        if let Some(word) = word.or(is_reserved.then_some("reserved")) {
            self.0.insert(key(), word);
        } else if location == Location::Query {
            for name in maps_in(graph, schema) {
                self.0.insert(format!("{}.{name}", key()), "deepObject");
            }
        }
    }

    /// For a form that one schema describes.
    pub fn add_form<'a>(&mut self, graph: &Graph<'a>, form: &Payload<'a>) {
        let shape = graph.schema(&form.slot).shape;
        let encoded = shape.properties.iter().filter_map(|field| Some((field, form.encoding?.get(field.name)?)));
        for (field, encoding) in encoded {
            let schema = graph.schema(&field.slot);
            let explode = encoding.get("explode").and_then(|explode| explode.bool());
            let word = match encoding.get("style").and_then(|style| style.str()) {
                _ if is_file(graph, &schema) => None,
                None if explode.is_none() => {
                    (MediaType::new(encoding.text("contentType")).kind == MediaKind::Json).then_some("json")
                }
                style => word(Style::read(style, explode, Location::FormData), graph.kinds_of_parameter(&schema)),
            };
            self.0.extend(word.map(|word| (format!("body.{}", field.name), word)));
        }
    }
}

/// The fields of a query object that are maps. Spring binds those from `params[key]`, and a bean from `bean.field`.
fn maps_in<'a>(graph: &Graph<'a>, object: &Schema<'a>) -> impl Iterator<Item = &'a str> {
    let is_map = |schema: Schema| schema.kinds() == Types::OBJECT && schema.shape.properties.is_empty();
    object.shape.properties.iter().filter(move |field| is_map(graph.schema(&field.slot))).map(|field| field.name)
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
