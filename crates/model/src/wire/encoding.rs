//! How one value is written into a path, a query, a header or a form.

use crate::schema::{Graph, Schema, Types};
use crate::{Dialect, Location, MediaType, Parameter, Style};

/// The examples are for a value called `a`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding<'a> {
    /// A scalar as text, or a file as itself.
    Plain,
    /// A scalar whose reserved characters, such as `/`, are not percent-encoded.
    Reserved,
    /// `a=1&a=2`. What lies deeper is named as Spring binds it: `a.id=1`, `a[0].id=1`.
    Repeated,
    /// `a=1,2`, with this separator. An object alternates its names and values.
    Delimited(char),
    /// `x=1,y=2`, for an object in a path or a header.
    Pairs,
    /// `a[x]=1&a[y]=2`.
    Bracketed,
    /// `x=1&y=2`: each member is a parameter of its own, and the name `a` is not sent.
    Spread,
    /// `.1,2`, or `.1.2` when exploded.
    Label { is_exploded: bool },
    /// `;a=1,2`, or `;a=1;a=2` when exploded.
    Matrix { is_exploded: bool },
    /// The whole value as one text of this media type, which is nearly always JSON.
    Content(MediaType<'a>),
    /// The whole value as one part of a multipart body, labelled with this media type.
    Part(MediaType<'a>),
    /// Each item of a list as such a part.
    PartPerItem(MediaType<'a>),
}

impl<'a> Encoding<'a> {
    /// `schema` is the parameter's.
    pub fn of_parameter(graph: &Graph<'a>, parameter: &Parameter<'a>, schema: &Schema<'a>) -> Self {
        let kinds = graph.kinds_of_parameter(schema);
        match parameter.serialisation() {
            _ if super::is_file(graph, schema) => Self::of_style((Style::Form, true), kinds),
            (Style::Content, _) => Self::Content(parameter.payload.media_types[0]),
            (Style::QueryString, _) => Self::Spread,
            (Style::Form, _) if is_map_of_a_bean(graph.dialect(), parameter, schema) => Self::Bracketed,
            // Springfox's Swagger 2.0 gives `@RequestParam Map` no style, which would mean `a=x,1`.
            (Style::Form, true) if parameter.location == Location::Query && is_object(kinds, schema) => Self::Spread,
            _ if parameter.allows_reserved && !kinds.meets(Types::ARRAY | Types::OBJECT) => Self::Reserved,
            style => Self::of_style(style, kinds),
        }
    }

    /// For a field of a query object, or of a form that Spring binds to a bean. It reads a map from `params[key]`.
    pub(super) fn of_bean_field(graph: &Graph<'a>, schema: &Schema<'a>) -> Self {
        let kinds = graph.kinds_of_parameter(schema);
        let is_map = is_object(kinds, schema) && schema.shape.properties.is_empty();
        if is_map { Self::Bracketed } else { Self::of_style((Style::Form, true), kinds) }
    }

    pub(super) fn of_style((style, is_exploded): (Style, bool), kinds: Types) -> Self {
        match (style, is_exploded) {
            (Style::Label, _) => Self::Label { is_exploded },
            (Style::Matrix, _) => Self::Matrix { is_exploded },
            _ if !kinds.meets(Types::ARRAY | Types::OBJECT) => Self::Plain,
            (Style::DeepObject, _) => Self::Bracketed,
            (Style::Simple, true) if kinds.meets(Types::OBJECT) => Self::Pairs,
            (Style::Simple, _) | (Style::Form, false) => Self::Delimited(','),
            (Style::SpaceDelimited, false) => Self::Delimited(' '),
            (Style::PipeDelimited, false) => Self::Delimited('|'),
            (Style::TabDelimited, false) => Self::Delimited('\t'),
            _ => Self::Repeated,
        }
    }
}

fn is_object(kinds: Types, schema: &Schema) -> bool {
    kinds.has(Types::OBJECT) && (!kinds.is_any() || schema.rules.is_java_object)
}

/// Spring's generators list a bean's fields as parameters, so its map looks much like a `@RequestParam Map`, whose keys
/// are sent bare. The latter is required, or else Springfox describes it by its own name.
fn is_map_of_a_bean(dialect: Dialect, parameter: &Parameter, schema: &Schema) -> bool {
    let is_map = schema.shape.properties.is_empty() && (schema.rules.is_java_object || schema.kinds() == Types::OBJECT);
    dialect == Dialect::Springfox && is_map && !parameter.required && parameter.description != parameter.name
}
