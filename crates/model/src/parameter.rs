//! A value that travels in a request or a response, and how it is written there.

use super::schema::{Graph, Schema, Slot};
use crate::MediaType;
use crate::syntax::Node;
use serde::Serialize;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "declarations", derive(ts_rs::TS), ts(rename = "ParameterLocation"))]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
    FormData,
    Body,
}

/// A schema, and the media types that carry it.
#[derive(Clone, Debug, Default)]
pub struct Payload<'a> {
    /// Empty if there is no schema.
    pub slot: Slot<'a>,
    pub media_types: Vec<MediaType<'a>>,
    /// The schema describes each item of a stream, not the whole.
    pub is_stream: bool,
    pub example: Option<Node<'a>>,
    /// How the parts of a form are encoded.
    pub encoding: Option<Node<'a>>,
}

/// A parameter, a request body or a response's header.
#[derive(Clone, Debug)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub location: Location,
    pub required: bool,
    pub deprecated: bool,
    pub description: &'a str,
    pub payload: Payload<'a>,
    /// These three are as the document writes them. `serialisation` says what they come to.
    pub collection_format: Option<&'a str>,
    pub style: Option<&'a str>,
    pub explode: Option<bool>,
    pub allows_reserved: bool,
    pub allows_empty: bool,
    /// What the path's own template demands of it.
    pub path_pattern: Option<&'a str>,
    /// The document puts it elsewhere, or lost its type, but it can only be a file in a multipart body.
    pub is_likely_upload: bool,
}

/// How a list or an object is written into a URL, a header or a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Form,
    Simple,
    Label,
    Matrix,
    SpaceDelimited,
    PipeDelimited,
    TabDelimited,
    DeepObject,
    /// As the text of a media type, which is nearly always JSON.
    Content,
    /// The value is the whole query.
    QueryString,
}

impl Location {
    /// Tells a parameter from the others of its operation. A header's name has no letter case.
    pub fn key(self, name: &str) -> (Self, Cow<'_, str>) {
        (self, if self == Self::Header { name.to_ascii_lowercase().into() } else { name.into() })
    }

    /// How a path to a value begins.
    pub fn word(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Query => "query",
            Self::Header => "header",
            Self::Cookie => "cookie",
            Self::FormData => "form",
            Self::Body => "body",
        }
    }
}

impl Style {
    /// The style, and whether it is exploded, from either version's name for it.
    pub fn read(name: Option<&str>, explode: Option<bool>, location: Location) -> (Self, bool) {
        let is_named = matches!(location, Location::Query | Location::Cookie | Location::FormData | Location::Body);
        let usual = if is_named { Self::Form } else { Self::Simple };
        let style = match name.unwrap_or_default() {
            "csv" => return (usual, false),
            "multi" => return (usual, true),
            "querystring" => Self::QueryString,
            "label" => Self::Label,
            "matrix" => Self::Matrix,
            "ssv" | "spaceDelimited" => Self::SpaceDelimited,
            "pipes" | "pipeDelimited" => Self::PipeDelimited,
            "tsv" => Self::TabDelimited,
            "deepObject" => Self::DeepObject,
            _ => usual,
        };
        (style, explode.unwrap_or(matches!(style, Self::Form | Self::DeepObject)))
    }
}

impl<'a> Parameter<'a> {
    /// With nothing said of it but its schema. Only a variable of the path is required.
    pub fn new(name: &'a str, location: Location, payload: Payload<'a>) -> Self {
        Self {
            name,
            location,
            required: location == Location::Path,
            deprecated: false,
            description: "",
            payload,
            collection_format: None,
            style: None,
            explode: None,
            allows_reserved: false,
            allows_empty: false,
            path_pattern: None,
            is_likely_upload: false,
        }
    }
    /// Its schema, with the words that Swagger 2.0 has on the parameter and OpenAPI 3 on the schema.
    pub fn annotated_schema(&self, graph: &Graph<'a>) -> Schema<'a> {
        let mut schema = graph.schema(&self.payload.slot);
        if !self.description.is_empty() {
            schema.notes.description = Some(self.description);
        }
        schema.notes.deprecated |= self.deprecated;
        schema
    }

    /// Its style, and whether it is exploded.
    pub fn serialisation(&self) -> (Style, bool) {
        match Style::read(self.collection_format.or(self.style), self.explode, self.location) {
            (style, _) if style != Style::QueryString && !self.payload.media_types.is_empty() => {
                (Style::Content, false)
            }
            read => read,
        }
    }

    /// Whether both say the same, in one document.
    pub fn is_like(&self, other: &Parameter) -> bool {
        let marks =
            |one: &Parameter| (one.location, one.required, one.deprecated, one.allows_reserved, one.allows_empty);
        self.name == other.name
            && self.description == other.description
            && marks(self) == marks(other)
            && self.path_pattern == other.path_pattern
            && self.serialisation() == other.serialisation()
            && self.payload.is_like(&other.payload)
    }

    /// Where it is really sent.
    pub fn sent_in(&self) -> Location {
        if self.is_likely_upload { Location::FormData } else { self.location }
    }

    pub fn key(&self) -> (Location, Cow<'a, str>) {
        self.location.key(self.name)
    }
}

impl Payload<'_> {
    pub fn is_form(&self) -> bool {
        self.media_types.first().is_some_and(|media| media.is_form())
    }

    pub fn is_like(&self, other: &Payload) -> bool {
        self.media_types == other.media_types
            && self.is_stream == other.is_stream
            && self.slot.is_written_like(&other.slot)
            && Node::are_equal(self.example, other.example)
            && Node::are_equal(self.encoding, other.encoding)
    }

    /// Whether the document says anything of a body.
    pub fn is_documented(&self) -> bool {
        !self.slot.is_empty() || self.example.is_some() || !self.media_types.is_empty()
    }
}
