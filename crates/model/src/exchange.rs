//! What an operation really sends and gets back, of all that its document offers.

use super::schema::{Graph, Schema, Types};
use super::{Location, Operation, Parameter, Payload, Response};
use crate::warning::{Kind, Warning};
use crate::{MediaKind, MediaType};

/// What Springfox and springdoc make of a `ResponseEntity` that streams a file.
const SPRING_FILES: [&str; 6] = [
    "Resource",
    "InputStreamResource",
    "ByteArrayResource",
    "FileSystemResource",
    "UrlResource",
    "StreamingResponseBody",
];

#[derive(Debug)]
pub struct Sent<'o, 'a> {
    pub content_type: MediaType<'a>,
    pub body: SentBody<'o, 'a>,
}

#[derive(Debug)]
pub enum SentBody<'o, 'a> {
    /// JSON, or a form that one schema describes.
    Value(&'o Parameter<'a>),
    /// A form that is a list of parameters.
    Fields(Vec<&'o Parameter<'a>>),
    Text(&'o Parameter<'a>),
    File(&'o Parameter<'a>),
}

#[derive(Debug)]
pub enum Received<'o, 'a> {
    Json {
        /// One for each successful status.
        payloads: Vec<&'o Payload<'a>>,
        /// Some successful status has none.
        may_be_empty: bool,
    },
    Text,
    File,
    Nothing,
    Undocumented,
}

impl<'o, 'a> Sent<'o, 'a> {
    /// A request has one body. `warnings` gets the others that the document gives.
    pub fn of(graph: &Graph<'a>, operation: &'o Operation<'a>, warnings: &mut Vec<Warning>) -> Option<Self> {
        let fields: Vec<_> = operation.parameters.iter().filter(|one| is_form_field(graph, one)).collect();
        let bodies: Vec<_> = operation.parameters_in(Location::Body).filter(|one| !is_form_field(graph, one)).collect();
        let left_out = |parameter: &&Parameter| Kind::SecondBody.at(parameter.name);
        let has_upload = fields.iter().any(|field| is_file(graph, &graph.schema(&field.payload.slot)));
        if has_upload || bodies.is_empty() {
            warnings.extend(bodies.iter().map(left_out));
            return Self::form(operation, fields, has_upload);
        }
        let is_structured = |body: &&Parameter<'a>| !graph.schema(&body.payload.slot).shape.is_scalar();
        let body = bodies.iter().copied().find(is_structured).unwrap_or(bodies[0]);
        // Those of the same name are one body under several media types.
        warnings.extend(bodies.iter().filter(|other| other.name != body.name).map(left_out));
        warnings.extend(fields.iter().map(left_out));
        Some(Self::body(graph, body))
    }

    pub fn is_form(&self) -> bool {
        self.content_type.is_form()
    }

    fn form(operation: &Operation, fields: Vec<&'o Parameter<'a>>, has_upload: bool) -> Option<Self> {
        let offers = |media| operation.consumes.iter().any(|own| own.is(media));
        let is_multipart = has_upload || offers(MediaType::MULTIPART) && !offers(MediaType::URL_ENCODED);
        let content_type = if is_multipart { MediaType::MULTIPART } else { MediaType::URL_ENCODED };
        (!fields.is_empty()).then_some(Self { content_type, body: SentBody::Fields(fields) })
    }

    fn body(graph: &Graph<'a>, body: &'o Parameter<'a>) -> Self {
        let schema = graph.schema(&body.payload.slot);
        let media_types = &body.payload.media_types[..];
        let offered = |kind| media_types.iter().copied().find(|media| media.kind == kind);
        let plain_text = media_types.iter().copied().find(|media| media.is(MediaType::TEXT));
        let json = json_among(media_types);
        let as_value = |content_type| Self { content_type, body: SentBody::Value(body) };

        // springdoc calls an upload JSON unless it is told otherwise.
        let has_files = schema.shape.properties.iter().any(|field| is_file(graph, &graph.schema(&field.slot)));
        if has_files && (json.is_some() || offered(MediaKind::UrlEncoded).is_some()) {
            return as_value(MediaType::MULTIPART);
        }
        if schema.rules.is_binary() {
            let content_type = match media_types {
                [only] if !matches!(only.kind, MediaKind::Json | MediaKind::Multipart) => *only,
                _ => MediaType::ANY,
            };
            return Self { content_type, body: SentBody::File(body) };
        }
        let is_plain_text = schema.kinds() == Types::STRING && plain_text.is_some();
        match (json, offered(MediaKind::UrlEncoded).or(offered(MediaKind::Multipart))) {
            (Some(json), _) if !is_plain_text => as_value(json),
            (None, Some(form)) => as_value(form),
            _ => match plain_text.or(offered(MediaKind::Text)) {
                Some(content_type) => Self { content_type, body: SentBody::Text(body) },
                None => Self { content_type: media_types[0], body: SentBody::File(body) },
            },
        }
    }
}

impl<'o, 'a> Received<'o, 'a> {
    pub fn of(graph: &Graph<'a>, operation: &'o Operation<'a>) -> Self {
        let has_body = |response: &&Response| response.payload.is_documented() && response.status.written != "204";
        let (bodies, bare): (Vec<_>, Vec<_>) = successes(operation).into_iter().partition(has_body);
        if operation.entry.method == "HEAD" {
            return Self::Nothing;
        }
        let Some(first) = bodies.first() else { return Self::without_body(operation, &bare) };
        Self::other_than_json(graph, &first.payload).unwrap_or_else(|| {
            // Springfox adds a bare 201 or 204 to every operation, along with this.
            let is_stock =
                |response: &Response| response.description == "Forbidden" && !response.payload.is_documented();
            let may_be_empty = !bare.is_empty() && !operation.responses.iter().any(is_stock);
            Self::Json { payloads: bodies.iter().map(|response| &response.payload).collect(), may_be_empty }
        })
    }

    fn without_body(operation: &Operation, successes: &[&Response]) -> Self {
        if !successes.is_empty() && successes.iter().all(|response| response.status.has_no_body()) {
            Self::Nothing
        } else if !operation.produces.is_empty() && operation.produces.iter().all(|media| is_opaque(*media)) {
            Self::File
        } else {
            Self::Undocumented
        }
    }

    fn other_than_json(graph: &Graph<'a>, payload: &Payload<'a>) -> Option<Self> {
        let schema = graph.schema(&payload.slot);
        let media_types = &payload.media_types;
        let is_json = media_types.iter().any(|media| media.kind == MediaKind::Json);
        let is_unlabelled = media_types.is_empty() || media_types.iter().any(|media| media.kind == MediaKind::Any);
        if schema.rules.is_binary() || !is_json && is_spring_file(graph, &schema) {
            Some(Self::File)
        } else if payload.is_stream || !is_json && !is_unlabelled {
            Some(if media_types.iter().any(|media| is_opaque(*media)) { Self::File } else { Self::Text })
        } else if payload.slot.is_empty() {
            Some(Self::Undocumented)
        } else if !is_json && schema.kinds() == Types::STRING && schema.rules.choices.is_none() {
            Some(Self::Text)
        } else {
            None
        }
    }
}

/// Those of 2xx, or else the default. Of one status's payloads it has the first, which is JSON if any is.
fn successes<'o, 'a>(operation: &'o Operation<'a>) -> Vec<&'o Response<'a>> {
    let mut successes: Vec<_> = operation.responses.iter().filter(|one| operation.is_success(one.status)).collect();
    successes.dedup_by_key(|response| response.status);
    successes
}

fn is_form_field<'a>(graph: &Graph<'a>, parameter: &Parameter<'a>) -> bool {
    match parameter.sent_in() {
        // Springfox documents a `MultipartFile` with no annotation as a body.
        Location::Body => {
            parameter.name != "body"
                && parameter.payload.is_form()
                && is_file(graph, &graph.schema(&parameter.payload.slot))
        }
        location => location == Location::FormData,
    }
}

/// The label under which JSON may be sent, if it may. A range, or no label at all, allows the usual one.
fn json_among<'a>(media_types: &[MediaType<'a>]) -> Option<MediaType<'a>> {
    let first = |kind| media_types.iter().copied().find(|media| media.kind == kind);
    let exact = media_types.iter().copied().find(|media| media.is(MediaType::JSON));
    match exact.or(first(MediaKind::Json)).or(first(MediaKind::Any)) {
        Some(media) if media.is_range() => Some(MediaType::JSON),
        None if media_types.is_empty() => Some(MediaType::JSON),
        found => found,
    }
}

/// Whether it is no kind of text.
fn is_opaque(media: MediaType) -> bool {
    media.kind == MediaKind::Binary || media.is_form()
}

/// Or a list of files.
pub fn is_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    schema.rules.is_binary() || schema.shape.is_list() && graph.schema(&schema.shape.items.slot).rules.is_binary()
}

/// A `byte[]` or a resource that a controller returns is written as it is.
fn is_spring_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let is_resource = schema.name().is_some_and(|name| SPRING_FILES.contains(&name))
        && (schema.shape.properties.is_empty() || schema.shape.property("inputStream").is_some());
    let element = schema.shape.is_list().then(|| graph.schema(&schema.shape.items.slot));
    is_resource || element.as_ref().unwrap_or(schema).rules.format == Some("byte")
}
