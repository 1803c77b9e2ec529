//! One operation as a function: its input, its result, and the call of the runtime that makes the request.

use super::details::Details;
use super::runtime::Language;
use crate::browse::overview::usual_headers;
use crate::client::options::Settings;
use crate::model::names::pascal_case;
use crate::model::redact::redact;
use crate::model::schema::{Direction, Schema, Slot, Types};
use crate::model::wire::{Body, Content, Encoding, Field, Reading, WireRequest, WireResponse};
use crate::model::{Document, Location, Operation, Parameter, Template};
use crate::text::literal;
use crate::typescript::syntax::{Comment, Declaration, Key, Member, Type};
use crate::typescript::{Position, Printer, Writer, parameter_comment};
use crate::warning::Kind;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

const LINE_WIDTH: usize = 120;
const CODE_AROUND_ARGUMENTS: usize = 24;
const VOID: Type = Type::Keyword("void");
const NO_INPUT: Type = Type::Keyword("Record<string, never>");
const FILES_BY_NAME: Type = Type::Keyword("Record<string, Blob | Blob[]>");
pub const PARTIAL: &str = "Partial";

#[derive(Debug)]
pub struct Function {
    name: String,
    comment: Comment,
    pub input: Type,
    pub output: Type,
    /// The types that only this function uses.
    pub declarations: Vec<Declaration>,
    /// The arguments of the runtime's `request`, as code, and the runtime's other functions that they name.
    arguments: String,
    pub helpers: BTreeSet<&'static str>,
}

#[derive(Debug)]
pub struct Functions<'w, 'g, 'a> {
    writer: &'w mut Writer<'g, 'a>,
    settings: &'w Settings,
    /// The operations whose response lacks the field to unwrap.
    not_wrapped: Vec<String>,
    /// The headers that most operations take.
    shared_headers: Vec<Parameter<'a>>,
    shared_headers_type: Option<Declaration>,
}

/// The parts of one function, as they are gathered.
#[derive(Debug, Default)]
struct Draft {
    /// The start of the name of each type of its own.
    prefix: String,
    parts: Vec<Member>,
    declarations: Vec<Declaration>,
    details: Details,
}

impl<'w, 'g, 'a> Functions<'w, 'g, 'a> {
    pub fn new(document: &Document<'a>, writer: &'w mut Writer<'g, 'a>, settings: &'w Settings) -> Self {
        let usual = usual_headers(document).into_iter();
        let shared_headers = usual.map(|header| Parameter { required: false, ..header.example }).collect();
        Self { writer, settings, not_wrapped: Vec::new(), shared_headers, shared_headers_type: None }
    }

    /// The types that the functions share, apart from the document's models.
    pub fn finish(self) -> Vec<Declaration> {
        if let Some(field) = self.settings.unwrap.as_ref().filter(|_| !self.not_wrapped.is_empty()) {
            self.writer.warn(Kind::NotWrapped(self.not_wrapped).at(field));
        }
        Vec::from_iter(self.shared_headers_type)
    }

    pub fn write(&mut self, operation: &Operation<'a>, name: &str) -> Function {
        let graph = self.writer.graph;
        let request = WireRequest::of(graph, operation);
        let response = WireResponse::of(graph, operation);
        let mut draft = Draft { prefix: pascal_case(name), ..Draft::default() };

        self.writer.direction = Direction::Request;
        let template = self.settings.without_base(&request.template).unwrap_or(&request.template);
        self.path(template, &request.path, &mut draft);
        let files_in_query = self.query(operation, &request, &mut draft);
        self.headers(&request.headers, &mut draft);
        if let Some(body) = request.bodies.first() {
            self.body(body, &files_in_query, &mut draft);
        }
        self.writer.direction = Direction::Response;
        let output = self.result(operation, response, &mut draft);

        // Credentials are the client's business, not a function's.
        let warnings = operation.warnings.iter().chain(&request.warnings);
        for warning in warnings.filter(|warning| warning.kind != Kind::UndefinedScheme) {
            self.writer.warn(warning.clone().within(operation.entry.label()));
        }
        let mut input = "input".to_owned();
        if !files_in_query.is_empty() {
            input = draft.details.call("withFilesInBody", &format!("input, {}", literal(&files_in_query)));
        }
        let start = format!("{}, {}, {input}, options", literal(&operation.entry.method), literal(template));
        Function {
            name: name.into(),
            comment: about(operation),
            input: if draft.parts.is_empty() { NO_INPUT } else { Type::Object(draft.parts) },
            output,
            declarations: draft.declarations,
            arguments: with_details(start, &draft.details.members),
            helpers: draft.details.helpers,
        }
    }

    fn path(&mut self, template: &str, fields: &[Field<'a>], draft: &mut Draft) {
        let names: IndexSet<_> = Template::parse(template).variables().map(|one| one.name).collect();
        let member = |name: &str| match fields.iter().find(|field| field.name() == name) {
            Some(field) if !field.parameter.payload.slot.is_empty() => self.parameter(&field.parameter, draft),
            _ => Member::field(name, true, Type::Keyword("string | number"), Comment::default()),
        };
        let members: Vec<_> = names.into_iter().map(member).collect();
        if !members.is_empty() {
            draft.add("path", true, Type::Object(members));
        }
        let styles = draft.details.styles_of(fields);
        draft.details.add_styles("path", &styles);
    }

    /// The fields of a query object stand directly in `query`, unless two would share a name. Returns those of them
    /// that are files, and so have to be moved into the body.
    fn query(&mut self, operation: &Operation<'a>, request: &WireRequest<'a>, draft: &mut Draft) -> Vec<&'a str> {
        let mut names = FxHashSet::default();
        let is_flat = request.query.iter().all(|field| names.insert(field.name()));
        let mut files = Vec::new();
        let mut objects = Vec::new();
        let mut members = Vec::new();
        let mut styles = Vec::new();
        for fields in request.query.chunk_by(|a, b| a.object.is_some() && a.object == b.object) {
            let field = &fields[0];
            let object =
                operation.parameters_in(Location::Query).find(|parameter| Some(parameter.name) == field.object);
            match object {
                Some(object) if is_flat => {
                    objects.push(self.query_object(object, fields, draft));
                    styles.extend(draft.details.styles_of(fields));
                }
                Some(object) => {
                    let value = self.query_object(object, fields, draft);
                    members.push(Member::field(object.name, is_any_needed(fields), value, Comment::default()));
                    styles.push(draft.details.spread(object.name, fields));
                }
                // A map's values could not be typed beside other fields.
                None if field.encoding == Encoding::Spread && request.query.len() == 1 => {
                    objects.push(self.query_object(&field.parameter, &[], draft));
                }
                None => {
                    members.push(self.parameter(&field.parameter, draft));
                    styles.extend(draft.details.styles_of(fields));
                }
            }
        }
        if let Some(Body { content: Content::Form(fields), .. }) = request.bodies.first() {
            let is_in_query = |field: &&Field| {
                is_flat && request.query.iter().any(|other| other.object.is_some() && other.object == field.object)
            };
            files.extend(fields.iter().filter(is_in_query).map(Field::name));
        }
        if !members.is_empty() {
            objects.push(self.own_type("Query", Type::Object(members), draft));
        }
        if !objects.is_empty() {
            let is_needed = |field: &Field<'a>| field.parameter.required && !self.may_be_empty(&field.parameter);
            let is_required = request.query.iter().any(is_needed);
            draft.add("query", is_required, Type::intersection(objects));
        }
        draft.details.add_styles("query", &styles);
        files
    }

    fn query_object(&mut self, object: &Parameter<'a>, fields: &[Field<'a>], draft: &mut Draft) -> Type {
        let schema = self.writer.graph.schema(&object.payload.slot);
        let at = Position::new(&draft.prefix).field(object.name);
        let value = match self.writer.expression(&schema, at, &mut Comment::default()) {
            Type::Keyword(_) => return Type::Keyword("Record<string, unknown>"),
            value if value.is_block() => self.own_type(&pascal_case(object.name), value, draft),
            value => value,
        };
        let is_relaxed =
            !fields.is_empty() && !is_any_needed(fields) && schema.shape.properties.iter().any(|field| field.required);
        if is_relaxed { Type::Named(PARTIAL.into(), vec![value]) } else { value }
    }

    fn headers(&mut self, headers: &[Field<'a>], draft: &mut Draft) {
        let is_shared = |own: &&Field| self.shared_headers.iter().any(|shared| shared.name == own.name());
        let (shared, own): (Vec<_>, Vec<_>) = headers.iter().partition(is_shared);
        let members: Vec<_> = own.into_iter().map(|header| self.parameter(&header.parameter, draft)).collect();
        let is_required = is_any_required(&members);
        let parts = [
            (!shared.is_empty()).then(|| self.shared_headers_type()),
            (!members.is_empty()).then_some(Type::Object(members)),
        ];
        if parts.iter().any(Option::is_some) {
            draft.add("headers", is_required, Type::intersection(parts.into_iter().flatten()));
        }
        let styles = draft.details.styles_of(headers);
        draft.details.add_styles("headers", &styles);
    }

    fn shared_headers_type(&mut self) -> Type {
        if let Some(declared) = &self.shared_headers_type {
            return Type::named(&declared.name);
        }
        let name = self.writer.claim("SharedHeaders".into());
        let draft = Draft { prefix: name.clone(), ..Draft::default() };
        let members = self.shared_headers.clone().iter().map(|header| self.parameter(header, &draft)).collect();
        let comment = Comment::of("Most operations take these, so a client sets them once.");
        self.shared_headers_type = Some(Declaration::new(name.clone(), Type::Object(members), comment));
        Type::named(name)
    }

    fn body(&mut self, body: &Body<'a>, files_in_query: &[&str], draft: &mut Draft) {
        let mut comment = Comment::default();
        let mut is_required = body.is_required();
        draft.details.add_body(self.writer.graph, body);
        let value = match (&body.content, &body.declared) {
            (Content::Text, _) => Type::Keyword("string"),
            (Content::File, _) => Type::Keyword("Blob"),
            (Content::UnnamedFiles, _) => {
                comment.add("by the name of its field, which is usually \"file\"");
                FILES_BY_NAME
            }
            (Content::Form(fields), None) => {
                let own = fields.iter().filter(|field| !files_in_query.contains(&field.name()));
                let members: Vec<_> = own.map(|field| self.parameter(&field.parameter, draft)).collect();
                if members.is_empty() {
                    return;
                }
                is_required = is_any_required(&members);
                Type::Object(members)
            }
            (_, Some(declared)) => {
                comment.describe(declared.name, declared.description);
                let schema = self.writer.graph.schema(&declared.payload.slot);
                self.writer.expression(&schema, Position::new(&format!("{}Body", draft.prefix)), &mut comment)
            }
            (Content::Json, None) => Type::UNKNOWN,
        };
        let value = if value.is_block() { self.own_type("Body", value, draft) } else { value };
        draft.parts.push(Member::field("body", is_required, value, comment));
    }

    /// The type that the function resolves to.
    fn result(&mut self, operation: &Operation<'a>, mut response: WireResponse<'a>, draft: &mut Draft) -> Type {
        let has_wrapper = self.settings.request.is_some();
        let readings = &mut response.readings;
        // A wrapper cannot be asked for JSON and for a stream at once.
        if has_wrapper && matches!(readings[0], Reading::Json(_)) {
            readings.retain(|reading| !matches!(reading, Reading::EventStream));
        }
        draft.details.members.extend(response.accept.map(|media| format!("accept: {}", literal(media.written))));
        draft.details.add_reader(readings, has_wrapper);
        let name = format!("{}Response", draft.prefix);
        let one = |reading: &Reading<'a>| match reading {
            Reading::Json(slot) | Reading::JsonString(slot) => match self.unwrapped(slot, operation) {
                Some(schema) => self.writer.expression(&schema, Position::new(&name), &mut Comment::default()),
                None => VOID,
            },
            Reading::Text => Type::Keyword("string"),
            Reading::File => Type::Keyword("Blob"),
            Reading::EventStream => Type::Keyword("ReadableStream<Uint8Array>"),
            Reading::Nothing if readings.len() == 1 => VOID,
            Reading::Nothing => Type::Keyword("undefined"),
            Reading::Undocumented | Reading::PossibleFile | Reading::LikelyFile => Type::UNKNOWN,
        };
        let types: Vec<_> = readings.iter().map(one).collect();
        let value = if types.contains(&Type::UNKNOWN) { Type::UNKNOWN } else { Type::union(types) };
        if value.is_block() { self.own_type("Response", value, draft) } else { value }
    }

    /// The schema of what the project's function resolves to, unless that is nothing.
    fn unwrapped(&mut self, body: &Slot<'a>, operation: &Operation) -> Option<Schema<'a>> {
        let body = self.writer.graph.schema(body);
        let Some(field) = &self.settings.unwrap else { return Some(body) };
        match body.shape.property(field) {
            // Springfox leaves the field out of such an envelope, and springdoc calls it an object.
            _ if body.name().is_some_and(|name| name.ends_with("Void") || name.ends_with("«Void»")) => None,
            Some(property) => Some(self.writer.graph.schema(&property.slot)),
            None => {
                // A wrapper that gave `undefined` here would be of no use, so it gives the whole.
                self.not_wrapped.push(operation.entry.label());
                Some(body)
            }
        }
    }

    fn parameter(&mut self, parameter: &Parameter<'a>, draft: &Draft) -> Member {
        let schema = self.writer.graph.schema(&parameter.payload.slot);
        let mut comment = Comment::default();
        comment.describe(parameter.name, parameter.description);
        let value = self.writer.expression(&schema, Position::new(&draft.prefix).field(parameter.name), &mut comment);
        parameter_comment(parameter, &schema, self.writer.flavor, &mut comment);
        Member::field(parameter.name, parameter.required && !self.may_be_empty(parameter), value, comment)
    }

    /// A query with none of an object's members is the same as one without the object.
    fn may_be_empty(&self, parameter: &Parameter<'a>) -> bool {
        if parameter.location != Location::Query || !parameter.payload.media_types.is_empty() {
            return false;
        }
        let schema = self.writer.graph.schema(&parameter.payload.slot);
        (schema.kinds() == Types::OBJECT || schema.rules.is_java_object)
            && !schema.has_variants()
            && schema.shape.properties.iter().all(|field| !field.required)
    }

    fn own_type(&mut self, suffix: &str, value: Type, draft: &mut Draft) -> Type {
        let name = self.writer.claim(format!("{}{suffix}", draft.prefix));
        draft.declarations.push(Declaration::new(name.clone(), value, Comment::default()));
        Type::named(name)
    }
}

impl Draft {
    fn add(&mut self, part: &str, is_required: bool, value: Type) {
        self.parts.push(Member::field(part, is_required, value, Comment::default()));
    }
}

impl Function {
    pub fn print(&self, printer: &mut Printer, language: Language) {
        let is_optional = !matches!(&self.input, Type::Object(parts) if is_any_required(parts));
        let default = if is_optional { " = {}" } else { "" };
        let body = format!(" {{\n  return request({});\n}}\n", self.arguments);
        printer.doc(&self.comment);
        if language == Language::JavaScript {
            return printer.raw(&format!("export function {}(input{default}, options){body}", self.name));
        }
        let input = Printer::compact(&self.input, 1);
        let (start, input, body) = match language {
            Language::Declarations => {
                ("export declare", format!("input{}: {input}", if is_optional { "?" } else { "" }), ";\n")
            }
            _ => ("export", format!("input: {input}{default}"), body.as_str()),
        };
        let start = format!("{start} function {}(", self.name);
        let end = format!("): Promise<{}>", Printer::compact(&self.output, 0));
        let mut signature = format!("{start}{input}, options?: RequestOptions{end}");
        if signature.len() + 2 > LINE_WIDTH || input.contains('\n') {
            signature = format!("{start}\n  {input},\n  options?: RequestOptions,\n{end}");
        }
        printer.raw(&(signature + body));
    }
}

fn with_details(start: String, details: &[String]) -> String {
    match details {
        [] => start,
        [only] if start.len() + only.len() + CODE_AROUND_ARGUMENTS <= LINE_WIDTH => format!("{start}, {{ {only} }}"),
        all => format!("{start}, {{\n    {},\n  }}", all.join(",\n    ")),
    }
}

fn is_any_needed(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.parameter.required)
}

fn is_any_required(members: &[Member]) -> bool {
    members.iter().any(|member| matches!(member.key, Key::Required(_)))
}

fn about(operation: &Operation) -> Comment {
    let entry = &operation.entry;
    let mut comment = Comment { is_deprecated: entry.is_deprecated(), ..Comment::default() };
    comment.describe("", if entry.description().starts_with(entry.summary()) { "" } else { entry.summary() });
    comment.describe("", entry.description());
    comment.prose.push(format!("{} {}", entry.method, operation.request_path));
    let cookies: Vec<_> = operation.parameters_in(Location::Cookie).map(|cookie| cookie.name).collect();
    if !cookies.is_empty() {
        comment.prose.push(format!("Cookies: {}", cookies.join(", ")));
    }
    comment.prose.extend(entry.external_docs().map(|url| format!("See {}", redact(url))));
    comment
}
