//! What an operation really sends and gets back, of all that its document offers.

use super::schema::{Graph, Schema, Slot, Types};
use super::{Location, Operation, Parameter, Payload, Response};
use crate::text::has_any;
use crate::warning::{Kind, Warning};

pub const JSON: &str = "application/json";
const MULTIPART: &str = "multipart/form-data";
const URL_ENCODED: &str = "application/x-www-form-urlencoded";
/// What Springfox and springdoc make of a `ResponseEntity` that streams a file.
const SPRING_FILES: [&str; 6] = [
    "Resource",
    "InputStreamResource",
    "ByteArrayResource",
    "FileSystemResource",
    "UrlResource",
    "StreamingResponseBody",
];

pub struct Sent<'o, 'a> {
    pub content_type: &'a str,
    pub body: SentBody<'o, 'a>,
}

pub enum SentBody<'o, 'a> {
    /// JSON, or a form that one schema describes.
    Value(&'o Parameter<'a>),
    /// A form that is a list of parameters.
    Fields(Vec<&'o Parameter<'a>>),
    Text(&'o Parameter<'a>),
    File(&'o Parameter<'a>),
}

pub enum Received<'o, 'a> {
    /// With the payload of each successful status, and whether there is one with none.
    Json(Vec<&'o Payload<'a>>, bool),
    Text,
    File,
    Nothing,
    Undocumented,
}

impl<'o, 'a> Sent<'o, 'a> {
    pub fn of(graph: &Graph<'a>, operation: &'o Operation<'a>, warnings: &mut Vec<Warning>) -> Option<Self> {
        let holds_file = |parameter: &Parameter<'a>| is_file(graph, &parameter.payload.slot);
        // Springfox documents a `MultipartFile` with no annotation as a body.
        let is_named_file = |body: &Parameter<'a>| body.name != "body" && body.payload.is_form() && holds_file(body);
        let is_field = |parameter: &&Parameter<'a>| match parameter.sent_in() {
            Location::Body => is_named_file(parameter),
            location => location == Location::FormData,
        };
        let fields: Vec<_> = operation.parameters.iter().filter(is_field).collect();
        let bodies: Vec<_> = operation.parameters_in(Location::Body).filter(|body| !is_field(body)).collect();
        let has_upload = fields.iter().any(|field| holds_file(field));
        let mut leave_out = |parameters: &[&Parameter<'a>], sent: &str| {
            let others = parameters.iter().filter(|other| other.name != sent);
            warnings.extend(others.map(|other| Kind::SecondBody.at(other.name)));
        };
        if has_upload || bodies.is_empty() {
            leave_out(&bodies, "");
            let offers = |media| operation.consumes.iter().any(|own| own.starts_with(media));
            let content_type =
                if has_upload || offers(MULTIPART) && !offers(URL_ENCODED) { MULTIPART } else { URL_ENCODED };
            return (!fields.is_empty()).then_some(Self { content_type, body: SentBody::Fields(fields) });
        }
        let has_files = |body: &Parameter<'a>| {
            graph.schema(&body.payload.slot).shape.properties.iter().any(|field| is_file(graph, &field.slot))
        };
        let is_structured = |body: &&&Parameter<'a>| !graph.schema(&body.payload.slot).shape.is_scalar();
        let body = *bodies.iter().find(is_structured).unwrap_or(&bodies[0]);
        leave_out(&bodies, body.name);
        leave_out(&fields, "");

        let media_types = &body.payload.media_types;
        let offered = |marks: &[&str]| media_types.iter().copied().find(|media| has_any(media, marks));
        let exact_json = media_types.iter().copied().find(|media| media.starts_with(JSON) && !media.contains("json-"));
        let json = exact_json.or(offered(&["json"])).or(offered(&["*/*"])).or(media_types.is_empty().then_some(JSON));
        let is_text = graph.schema(&body.payload.slot).kinds() == Types::STRING;
        let (content_type, body) = match (json, offered(&["urlencoded"]).or(offered(&["multipart/"]))) {
            // springdoc calls an upload JSON unless it is told otherwise.
            _ if has_files(body) && offered(&["urlencoded"]).or(json).is_some() => (MULTIPART, SentBody::Value(body)),
            _ if graph.schema(&body.payload.slot).rules.is_binary() => {
                let media = media_types.iter().copied().find(|media| !has_any(media, &["json", "multipart/"]));
                (media.filter(|_| media_types.len() == 1).unwrap_or("*/*"), SentBody::File(body))
            }
            (Some(json), _) if !is_text || offered(&["text/plain"]).is_none() => {
                (if json.contains('*') { JSON } else { json }, SentBody::Value(body))
            }
            (None, Some(form)) => (form, SentBody::Value(body)),
            _ => match offered(&["text/plain"]).or(offered(&["text/", "xml", "yaml"])) {
                Some(text) => (text, SentBody::Text(body)),
                None => (media_types[0], SentBody::File(body)),
            },
        };
        Some(Self { content_type, body })
    }

    pub fn is_multipart(&self) -> bool {
        self.content_type.starts_with("multipart/")
    }

    pub fn is_form(&self) -> bool {
        self.is_multipart() || self.content_type.starts_with(URL_ENCODED)
    }
}

impl<'o, 'a> Received<'o, 'a> {
    pub fn of(graph: &Graph<'a>, operation: &'o Operation<'a>) -> Self {
        let with = |is_wanted: fn(&str) -> bool| -> Vec<_> {
            operation.responses.iter().filter(|response| is_wanted(response.status)).collect()
        };
        let successes = Some(with(|status| status.starts_with('2'))).filter(|all| !all.is_empty());
        let mut successes = successes.unwrap_or_else(|| with(|status| status == "default"));
        // Of one status's payloads, JSON is the first.
        successes.dedup_by_key(|response| response.status);
        let (bodies, bare): (Vec<&Response>, Vec<_>) =
            successes.into_iter().partition(|response| response.payload.is_documented() && response.status != "204");
        let is_empty = |response: &&Response| matches!(response.status, "204" | "205");
        if operation.entry.method == "HEAD" || bodies.is_empty() && !bare.is_empty() && bare.iter().all(is_empty) {
            return Self::Nothing;
        }
        let Some(first) = bodies.first().map(|response| &response.payload) else {
            let are_files = !operation.produces.is_empty() && operation.produces.iter().all(|media| is_opaque(media));
            return if are_files { Self::File } else { Self::Undocumented };
        };
        let schema = graph.schema(&first.slot);
        let offers = |marks: &[&str]| first.media_types.iter().any(|media| has_any(media, marks));
        let is_sequence = |media: &&str| has_any(media, &["jsonl", "ndjson", "json-seq"]);
        let is_json = first.media_types.iter().any(|media| media.contains("json") && !is_sequence(media));
        let is_unlabelled = first.media_types.is_empty() || offers(&["*/*"]);
        if schema.rules.is_binary() || !is_json && is_spring_file(graph, &schema) {
            Self::File
        } else if first.is_stream || !is_json && !is_unlabelled {
            if first.media_types.iter().any(|media| is_opaque(media)) { Self::File } else { Self::Text }
        } else if first.slot.is_empty() {
            Self::Undocumented
        } else if !is_json && schema.kinds() == Types::STRING && schema.rules.choices.is_none() {
            Self::Text
        } else {
            // Springfox adds a bare 201 or 204 to every operation, along with this.
            let is_stock =
                operation.responses.iter().any(|one| one.description == "Forbidden" && !one.payload.is_documented());
            Self::Json(bodies.iter().map(|response| &response.payload).collect(), !bare.is_empty() && !is_stock)
        }
    }
}

/// Whether it is no kind of text.
fn is_opaque(media: &str) -> bool {
    !has_any(media, &["text/", "json", "/xml", "+xml", "yaml", "javascript", "*/*"]) || media.starts_with("image/")
}

pub fn is_file<'a>(graph: &Graph<'a>, slot: &Slot<'a>) -> bool {
    let schema = graph.schema(slot);
    schema.rules.is_binary() || schema.shape.is_list() && graph.schema(&schema.shape.items.slot).rules.is_binary()
}

/// A `byte[]` or a resource that a controller returns is written as it is.
fn is_spring_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let is_resource = schema.name().is_some_and(|name| SPRING_FILES.contains(&name))
        && (schema.shape.properties.is_empty() || schema.shape.property("inputStream").is_some());
    let element = schema.shape.is_list().then(|| graph.schema(&schema.shape.items.slot));
    is_resource || element.as_ref().unwrap_or(schema).rules.format == Some("byte")
}
