//! How the body of each successful response is read.

use crate::schema::{Graph, Schema, Slot, Types};
use crate::text::has_any;
use crate::{MediaKind, MediaType, Operation, Payload, Response};

/// What Springfox and springdoc make of a `ResponseEntity` that streams a file.
const SPRING_FILES: [&str; 6] = [
    "Resource",
    "InputStreamResource",
    "ByteArrayResource",
    "FileSystemResource",
    "UrlResource",
    "StreamingResponseBody",
];
const DOWNLOAD_WORDS: [&str; 9] = ["export", "download", "template", "excel", "xls", "pdf", "导出", "下载", "模板"];

#[derive(Debug)]
pub struct WireResponse<'a> {
    /// Each way in which a successful response may have to be read. Never empty.
    pub readings: Vec<Reading<'a>>,
    /// The media type to ask for, where it has a parameter such as `version=2` that `*/*` would not select.
    pub accept: Option<MediaType<'a>>,
}

#[derive(Debug)]
pub enum Reading<'a> {
    Json(Slot<'a>),
    /// A string that is documented as JSON. Spring sends one bare all the same, so it may or may not have quotes.
    JsonString(Slot<'a>),
    Text,
    File,
    /// It may never end.
    EventStream,
    Nothing,
    /// The document does not say, so only the response itself can.
    Undocumented,
    /// The same, for a Spring handler that returns `void` and so may write a file to the response.
    PossibleFile,
    /// The same, for an operation that is named like an export or a download.
    LikelyFile,
}

impl<'a> WireResponse<'a> {
    pub fn of(graph: &Graph<'a>, operation: &Operation<'a>) -> Self {
        let successes = operation.responses.iter().filter(|response| operation.is_success(response.status));
        let has_body = |response: &&Response| response.payload.is_documented() && response.status.written != "204";
        let (bodies, bare): (Vec<_>, Vec<_>) = successes.partition(has_body);
        if operation.entry.method == "HEAD" {
            return Self { readings: vec![Reading::Nothing], accept: None };
        }
        if bodies.is_empty() {
            return Self { readings: vec![Reading::without_body(graph, operation, &bare)], accept: None };
        }
        let mut readings = Vec::new();
        for of_status in bodies.chunk_by(|a, b| a.status == b.status) {
            let mut own: Vec<_> = of_status.iter().map(|response| Reading::of(graph, &response.payload)).collect();
            // A client asks for JSON, so it gets no other text. It may get a file or a stream, as the request decides.
            let others: Vec<_> =
                own.extract_if(1.., |other| matches!(other, Reading::File | Reading::EventStream)).collect();
            // FastAPI lists JSON with an empty schema beside the media type that it really sends.
            let is_placeholder = of_status[0].payload.slot.only_part().is_some_and(|schema| schema.is_empty());
            readings.extend(own.into_iter().take(usize::from(!is_placeholder || others.is_empty())).chain(others));
        }
        // Springfox adds a bare 201 or 204 to every operation, along with a bare 403.
        let is_stock = |response: &Response| response.description == "Forbidden" && !response.payload.is_documented();
        if !bare.is_empty() && !operation.responses.iter().any(is_stock) {
            readings.push(Reading::Nothing);
        }
        let has_version = |media: &MediaType| media.kind == MediaKind::Json && media.parameters().next().is_some();
        Self { readings, accept: bodies[0].payload.media_types.first().copied().filter(has_version) }
    }
}

impl<'a> Reading<'a> {
    fn without_body(graph: &Graph<'a>, operation: &Operation, successes: &[&Response]) -> Self {
        let entry = &operation.entry;
        let action = entry.path.rsplit('/').find(|segment| !segment.starts_with('{')).unwrap_or_default();
        let may_download = matches!(&*entry.method, "GET" | "POST");
        let produces_only =
            |kind| !operation.produces.is_empty() && operation.produces.iter().all(|media| media.kind == kind);
        if !successes.is_empty() && successes.iter().all(|response| response.status.has_no_body()) {
            Self::Nothing
        } else if produces_only(MediaKind::Binary) {
            Self::File
        } else if produces_only(MediaKind::EventStream) {
            Self::EventStream
        } else if may_download && (has_any(action, &DOWNLOAD_WORDS) || has_any(entry.summary(), &DOWNLOAD_WORDS)) {
            Self::LikelyFile
        } else if may_download && graph.dialect().is_spring() {
            Self::PossibleFile
        } else {
            Self::Undocumented
        }
    }

    fn of(graph: &Graph<'a>, payload: &Payload<'a>) -> Self {
        let schema = graph.schema(&payload.slot);
        let offers = |kind| payload.media_types.iter().any(|media| media.kind == kind);
        let is_json = offers(MediaKind::Json);
        let is_unlabelled = payload.media_types.is_empty() || offers(MediaKind::Any);
        let is_string = schema.kinds() == Types::STRING && !schema.rules.is_nullable();
        if !is_json && offers(MediaKind::EventStream) || schema.name() == Some("SseEmitter") {
            Self::EventStream
        } else if schema.rules.is_binary() || !is_json && is_spring_file(graph, &schema) {
            Self::File
        } else if payload.is_stream || !is_json && !is_unlabelled {
            if offers(MediaKind::Binary) || offers(MediaKind::Multipart) { Self::File } else { Self::Text }
        } else if payload.slot.is_empty() {
            Self::Undocumented
        } else if is_string && !is_json && schema.rules.choices.is_none() && schema.rules.format.is_none() {
            Self::Text
        } else if is_string {
            Self::JsonString(payload.slot.clone())
        } else {
            Self::Json(payload.slot.clone())
        }
    }
}

/// A `byte[]` or a resource that a controller returns is written as it is.
fn is_spring_file<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    let is_resource = schema.name().is_some_and(|name| SPRING_FILES.contains(&name))
        && (schema.shape.properties.is_empty() || schema.shape.property("inputStream").is_some());
    let element = schema.shape.is_list().then(|| graph.schema(&schema.shape.items.slot));
    is_resource || element.as_ref().unwrap_or(schema).rules.format == Some("byte")
}
