//! Operations as a heading of comments and the types of their requests and responses.

use super::comments::body_remark;
use super::comments::{on_one_line, parameter_comment, serialisation};
use super::shared::{self, Shared};
use super::syntax::{Comment, Declaration, Member, Statement, Type};
use super::writer::{Position, Writer};
use crate::model::MediaType;
use crate::model::names::{pascal_case, type_name};
use crate::model::redact::redact;
use crate::model::schema::{Schema, Types};
use crate::model::wire::{Body, WireRequest};
use crate::model::{Entry, Event, Location, Operation, Parameter, Payload, Response};
use crate::text::clip;
use crate::text::is_alike;
use rustc_hash::FxHashMap;
use std::cell::LazyCell;

const PARAMETER_GROUPS: [(Location, &str); 5] = [
    (Location::Path, "Path"),
    (Location::Query, "Query"),
    (Location::Header, "Headers"),
    (Location::Cookie, "Cookies"),
    (Location::FormData, "Form"),
];
/// With no schema to go by, an example is all that a caller has.
const MAX_LONE_EXAMPLE_BYTES: usize = 2000;
/// YAML's aliases can make an example far larger than its text.
const MAX_READ_EXAMPLE_BYTES: usize = 200_000;
/// How far back a list of parameters is compared with earlier ones.
const REMEMBERED_GROUPS: usize = 32;

#[derive(Debug)]
struct Sections<'w, 'g, 'o, 'a> {
    writer: &'w mut Writer<'g, 'a>,
    shared: &'w Shared<'o, 'a>,
    /// The lists of parameters that have been declared, with their names.
    groups: Vec<(Vec<&'o Parameter<'a>>, String)>,
    out: Vec<Statement>,
}

/// All requests are written before any response, so that their models are declared first.
pub fn write_all<'a>(writer: &mut Writer<'_, 'a>, operations: &[Operation<'a>], is_prefixed: bool) -> Vec<Statement> {
    let shared = Shared::new(operations);
    let named = with_prefixes(operations, is_prefixed);
    for (operation, _) in &named {
        for parameter in &operation.parameters {
            writer.travels(&parameter.payload.slot, operation.direction());
        }
        for response in &operation.responses {
            writer.travels(&response.payload.slot, operation.direction().reversed());
        }
        for warning in operation.warnings.iter().cloned() {
            writer.warn(if named.len() > 1 { warning.within(operation.entry.label()) } else { warning });
        }
    }

    let mut sections = Sections { writer, shared: &shared, groups: Vec::new(), out: Vec::new() };
    let shared_request = sections.section(Sections::shared_request);
    let requests: Vec<_> =
        named.iter().map(|(operation, prefix)| sections.section(|to| to.request(operation, prefix))).collect();
    sections.writer.declare_pending();
    let shared_responses = sections.section(|to| to.responses(&shared.responses, "", shared.response_media.as_deref()));

    let mut statements = shared_request;
    if !shared_responses.is_empty() {
        statements.push(Statement::Comment("Every operation may also answer:".into()));
        statements.extend(shared_responses);
    }
    for ((operation, prefix), request) in named.iter().zip(requests) {
        if !statements.is_empty() {
            statements.push(Statement::Blank);
        }
        statements.extend(request);
        statements.extend(sections.section(|to| to.own_responses(operation, prefix)));
    }
    statements
}

/// The operations and their callbacks, each with what the names of its types start with.
fn with_prefixes<'o, 'a>(operations: &'o [Operation<'a>], is_prefixed: bool) -> Vec<(&'o Operation<'a>, String)> {
    let mut named = Vec::new();
    for operation in operations {
        let prefix = if is_prefixed { own_name(&operation.entry) } else { String::new() };
        named.push((operation, prefix.clone()));
        for callback in &operation.callbacks {
            named.push((callback, type_name(prefix.clone() + &pascal_case(callback.entry.path))));
        }
    }
    let mut counts = FxHashMap::<String, usize>::default();
    for (_, prefix) in &mut named {
        let count = counts.entry(prefix.clone()).or_default();
        *count += 1;
        if *count > 1 {
            *prefix += &count.to_string();
        }
    }
    named
}

/// From the operationId, less what Springfox adds to it.
fn own_name(entry: &Entry) -> String {
    let Some(id) = entry.operation_id() else { return type_name(pascal_case(&entry.label().to_lowercase())) };
    let handler = id.split_once(&format!("Using{}", entry.method)).map_or(id, |(handler, _)| handler);
    type_name(pascal_case(handler))
}

impl<'o, 'a> Sections<'_, '_, 'o, 'a> {
    fn section(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Statement> {
        write(self);
        std::mem::take(&mut self.out)
    }

    fn say(&mut self, text: impl Into<String>) {
        self.out.push(Statement::Comment(text.into()));
    }

    fn declare(&mut self, name: String, value: Type, comment: Comment) {
        self.out.push(Statement::Declaration(Declaration::new(name, value, comment)));
    }

    fn shared_request(&mut self) {
        let shared = self.shared;
        let response_media = shared.response_media.clone().filter(|media| media != "*/*");
        let defaults =
            [("Auth", shared.auth.clone()), ("Bodies", shared.body_media.clone()), ("Returns", response_media)];
        let defaults: Vec<_> =
            defaults.into_iter().filter_map(|(label, text)| Some(format!("{label}: {}", text?))).collect();
        if !defaults.is_empty() {
            self.say("Unless an operation says otherwise:");
            for line in defaults {
                self.say(line);
            }
        }
        let comment = Comment::of(if shared.all_have_headers { "Every operation takes these" } else { "" });
        self.parameters("Headers".into(), shared.headers.clone(), None, comment);
    }

    fn request(&mut self, operation: &'o Operation<'a>, prefix: &str) {
        let graph = self.writer.graph;
        self.heading(operation);
        for (location, name) in PARAMETER_GROUPS {
            let mut parameters: Vec<_> = operation.parameters_in(location).collect();
            let mut base = None;
            if location == Location::Header && self.shared.are_headers_of(operation) {
                parameters.retain(|own| !self.shared.headers.iter().any(|shared| own.is_like(shared)));
                base = (!parameters.is_empty() || !self.shared.all_have_headers).then(|| Type::named("Headers"));
            }
            let comment = Comment::of(if location == Location::FormData {
                MediaType::join(&operation.consumes)
            } else {
                String::new()
            });
            self.parameters([prefix, name].concat(), parameters, base, comment);
        }
        let sent = LazyCell::new(|| WireRequest::of(graph, operation).bodies);
        for body in operation.parameters_in(Location::Body) {
            let mut heading = if body.required { body.name.to_owned() } else { format!("optional {}", body.name) };
            let media = MediaType::join(&body.payload.media_types);
            if !media.is_empty() && Some(&media) != self.shared.body_media.as_ref() {
                heading += &format!(": {media}");
            }
            let mut comment = Comment { prose: vec![heading], ..Comment::default() };
            comment.describe(body.name, body.description);
            comment.is_deprecated = body.deprecated;

            let is_this = |sent: &&Body| sent.declared.as_ref().is_none_or(|declared| declared.is_like(body));
            if let Some(sent) = sent.iter().find(is_this) {
                comment.add(body_remark(sent, &body.payload.media_types));
            }
            self.payload(format!("{prefix}Body"), &body.payload, comment);
        }
    }

    fn heading(&mut self, operation: &Operation<'a>) {
        let entry = &operation.entry;
        let deprecated = if entry.is_deprecated() { " DEPRECATED" } else { "" };
        self.say(format!("{} {}{deprecated}", entry.method, operation.request_path));
        match (entry.event, &operation.cause) {
            (Some(Event::Webhook), _) => self.say("A webhook: the server sends this request"),
            (_, Some(cause)) => {
                self.say(format!("The callback {} of {cause}: the server sends this request", entry.path))
            }
            _ => {}
        }
        let mut about = Comment::default();
        about.describe("", if entry.description().starts_with(entry.summary()) { "" } else { entry.summary() });
        about.describe(if about.is_empty() { "" } else { entry.summary() }, entry.description());
        if let Some(url) = entry.external_docs() {
            about.add(format!("see {}", redact(url)));
        }
        if !about.is_empty() {
            self.say(on_one_line(&about));
        }
        let auth = shared::auth(operation);
        if auth != self.shared.auth {
            self.say(format!("Auth: {}", auth.as_deref().unwrap_or("not documented")));
        }
        let usual = self.shared.response_media.as_deref().unwrap_or("*/*");
        if let Some(media) = shared::response_media(operation).filter(|media| media != usual) {
            self.say(format!("Returns: {media}"));
        }
    }

    fn own_responses(&mut self, operation: &'o Operation<'a>, prefix: &str) {
        let is_own = |own: &&Response| !self.shared.responses.iter().any(|shared| own.is_like(shared));
        let responses: Vec<_> = operation.responses.iter().filter(is_own).collect();
        self.responses(&responses, prefix, shared::response_media(operation).as_deref());
    }

    /// `said_media` are the media types that the heading gives.
    fn responses(&mut self, responses: &[&'o Response<'a>], prefix: &str, said_media: Option<&str>) {
        let mut bodiless = Vec::new();
        for (index, response) in responses.iter().enumerate() {
            let name = format!("{prefix}Response{}", pascal_case(response.status.written));
            let mut comment = Comment::default();
            comment.describe("", meaning(response));
            if let Some(links) = response.links {
                comment.add(format!("links {}", links.source()));
            }
            if response.payload.is_documented() {
                let media = MediaType::join(&response.payload.media_types);
                comment.add_if(Some(media.as_str()) != said_media, &media);
                self.payload(name.clone(), &response.payload, comment);
            } else if comment.is_empty() {
                bodiless.push(response.status.to_string());
            } else {
                bodiless.push(format!("{} ({})", response.status, on_one_line(&comment)));
            }
            if responses.get(index + 1).is_none_or(|next| next.status != response.status) {
                self.parameters(name + "Headers", response.headers.iter().collect(), None, Comment::default());
            }
        }
        if !bodiless.is_empty() {
            self.say(format!("No body documented: {}", bodiless.join(", ")));
        }
    }

    /// A list that holds an earlier one, as rate-limit headers and the filters of lists do, says only what it adds.
    fn parameters(&mut self, name: String, all: Vec<&'o Parameter<'a>>, base: Option<Type>, comment: Comment) {
        if all.is_empty() && base.is_none() {
            return;
        }
        let name = self.writer.claim(name);
        let is_held = |(earlier, _): &&(Vec<&Parameter>, String)| {
            let mut own = all.iter();
            (earlier.len() == all.len() || earlier.len() > 2)
                && earlier.iter().all(|one| own.any(|other| one.is_like(other)))
        };
        let recent = self.groups.iter().rev().take(REMEMBERED_GROUPS);
        let (held, held_name) = recent.filter(is_held).max_by_key(|(earlier, _)| earlier.len()).cloned().unzip();
        let mut held = held.unwrap_or_default().into_iter().peekable();
        let added = all.iter().filter(|own| held.next_if(|one| one.is_like(own)).is_none());
        let members: Vec<_> = added.map(|parameter| self.parameter(parameter, Position::new(&name))).collect();
        if base.is_none() && !members.is_empty() {
            self.groups.push((all, name.clone()));
        }
        let own = (!members.is_empty()).then_some(Type::Object(members));
        self.declare(name, Type::intersection([base, held_name.map(Type::named), own].into_iter().flatten()), comment);
    }

    fn parameter(&mut self, parameter: &Parameter<'a>, at: Position) -> Member {
        let graph = self.writer.graph;
        let schema = graph.schema(&parameter.payload.slot);
        let mut comment = Comment::default();
        comment.describe(parameter.name, parameter.description);
        let value = self.writer.expression(&schema, at.field(parameter.name), &mut comment);
        comment.add(serialisation(graph, parameter, &schema));
        comment.add_if(parameter.allows_reserved, "reserved characters are not encoded");
        parameter_comment(parameter, &schema, self.writer.flavor, &mut comment);
        Member::field(parameter.name, parameter.required, value, comment)
    }

    fn payload(&mut self, name: String, payload: &Payload<'a>, mut comment: Comment) {
        let name = self.writer.claim(name);
        let schema = self.writer.graph.schema(&payload.slot);
        comment.add_if(payload.is_stream, "each item of a stream");
        let value = self.writer.expression(&schema, Position::new(&name), &mut comment);
        if let Some(encoding) = payload.encoding {
            comment.add(format!("encoding {}", encoding.source()));
        }
        let is_shapeless = |schema: &Schema| schema.shape.is_scalar() && schema.kinds().meets(Types::OBJECT);
        // As in `{code, data: object}`.
        let hides_its_data =
            || schema.shape.properties.iter().any(|field| is_shapeless(&self.writer.graph.schema(&field.slot)));
        if let Some(example) = payload
            .example
            .filter(|_| {
                schema.shape.properties.is_empty() && !schema.shape.is_list() && !schema.has_variants()
                    || hides_its_data()
            })
            .filter(|example| example.fits(MAX_READ_EXAMPLE_BYTES))
        {
            comment.add(format!("e.g. {}", clip(&example.source(), MAX_LONE_EXAMPLE_BYTES)));
        }
        self.declare(name, value, comment);
    }
}

/// A response's description, unless it only repeats its status.
fn meaning<'a>(response: &Response<'a>) -> &'a str {
    let status = response.status.written.parse::<http::StatusCode>().ok();
    let phrase = status.and_then(|status| status.canonical_reason()).unwrap_or_default();
    let stock = [phrase, "success", "successful response", "successful operation", "default response", "成功"];
    if stock.iter().any(|stock| is_alike(stock, response.description)) { "" } else { response.description }
}
