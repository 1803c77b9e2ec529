//! One operation as a function: its input, its result, and what the runtime must know to make the request.

use super::styles::Styles;
use crate::browse::overview::UsualParameters;
use crate::model::MediaType;
use crate::model::exchange::{Received, Sent, SentBody};
use crate::model::names::pascal_case;
use crate::model::redact::redact;
use crate::model::schema::{Direction, Schema, Types};
use crate::model::{Document, Location, Operation, Parameter, Payload, Template};
use crate::text::literal;
use crate::typescript::syntax::{Comment, Declaration, Key, Member, Type};
use crate::typescript::{Position, Printer, Writer, parameter_comment};
use crate::warning::Kind;
use indexmap::IndexSet;

const LINE_WIDTH: usize = 120;
const CODE_AROUND_ARGUMENTS: usize = 24;
const VOID: Type = Type::Keyword("void");
const NO_INPUT: Type = Type::Keyword("Record<string, never>");

#[derive(Debug)]
pub struct Function {
    name: String,
    comment: Comment,
    pub input: Type,
    pub output: Type,
    /// The arguments of the runtime's `request`, as code.
    arguments: String,
}

#[derive(Debug)]
pub struct Definition {
    /// The types that only this function uses.
    pub declarations: Vec<Declaration>,
    pub function: Function,
}

#[derive(Debug)]
pub struct Functions<'w, 'g, 'a> {
    writer: &'w mut Writer<'g, 'a>,
    unwrap: Option<&'w str>,
    /// The operations whose answer lacks the field to unwrap.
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
    styles: Styles,
}

impl<'w, 'g, 'a> Functions<'w, 'g, 'a> {
    pub fn new(document: &Document<'a>, writer: &'w mut Writer<'g, 'a>, unwrap: Option<&'w str>) -> Self {
        let usual = UsualParameters::of(document).headers.into_iter();
        let shared_headers = usual.map(|header| Parameter { required: false, ..header.example }).collect();
        Self { writer, unwrap, not_wrapped: Vec::new(), shared_headers, shared_headers_type: None }
    }

    /// The types that the functions share, apart from the document's models.
    pub fn finish(self) -> Vec<Declaration> {
        if let Some(field) = self.unwrap.filter(|_| !self.not_wrapped.is_empty()) {
            self.writer.warn(Kind::NotWrapped(self.not_wrapped).at(field));
        }
        Vec::from_iter(self.shared_headers_type)
    }

    pub fn write(&mut self, mut operation: Operation<'a>, name: &str) -> Definition {
        let graph = self.writer.graph;
        let mut warnings = std::mem::take(&mut operation.warnings);
        let mut draft = Draft { prefix: pascal_case(name), ..Draft::default() };
        self.writer.direction = Direction::Request;
        self.path(&operation, &mut draft);
        self.query(&operation, &mut draft);
        self.headers(&operation, &mut draft);
        let sent = Sent::of(graph, &operation, &mut warnings);
        if let Some(sent) = &sent {
            self.body(sent, &mut draft);
            if matches!(&*operation.entry.method, "GET" | "HEAD") {
                warnings.push(Kind::BodyOfGet.into());
            }
        }
        self.writer.direction = Direction::Response;
        let (output, response_type) = self.result(&operation, &mut draft);
        // Credentials are the client's business, not a function's.
        for warning in warnings.into_iter().filter(|warning| warning.kind != Kind::UndefinedScheme) {
            self.writer.warn(warning.within(operation.entry.label()));
        }

        let content_type = sent.map(|sent| sent.content_type);
        let arguments = request_arguments(&operation, content_type, &draft.styles, response_type);
        let input = if draft.parts.is_empty() { NO_INPUT } else { Type::Object(draft.parts) };
        let function = Function { name: name.into(), comment: about(&operation), input, output, arguments };
        Definition { declarations: draft.declarations, function }
    }

    fn path(&mut self, operation: &Operation<'a>, draft: &mut Draft) {
        let names: IndexSet<_> = Template::parse(&operation.request_path).variables().map(|one| one.name).collect();
        let member = |name: &str| match operation.parameters_in(Location::Path).find(|one| one.name == name) {
            Some(parameter) if !parameter.payload.slot.is_empty() => self.parameter(parameter, draft),
            _ => Member::field(name, true, Type::Keyword("string | number"), Comment::default()),
        };
        let members: Vec<_> = names.into_iter().map(member).collect();
        for variable in Template::parse(operation.entry.path).variables().filter(|one| one.spans_segments) {
            draft.styles.0.insert(format!("path.{}", variable.name), "reserved");
        }
        if !members.is_empty() {
            draft.add("path", true, Type::Object(members));
        }
    }

    fn query(&mut self, operation: &Operation<'a>, draft: &mut Draft) {
        let fixed = Template::parse(operation.entry.path).query;
        let is_fixed = |name| fixed.split('&').any(|pair| !pair.contains('{') && pair.split('=').next() == Some(name));
        let parameters =
            operation.parameters.iter().filter(|one| one.sent_in() == Location::Query && !is_fixed(one.name));
        let members: Vec<_> = parameters.map(|parameter| self.parameter(parameter, draft)).collect();
        if !members.is_empty() {
            let is_required = is_any_required(&members);
            let value = self.own_type("Query", Type::Object(members), draft);
            draft.add("query", is_required, value);
        }
    }

    fn headers(&mut self, operation: &Operation<'a>, draft: &mut Draft) {
        let is_shared = |own: &&Parameter| self.shared_headers.iter().any(|shared| shared.name == own.name);
        // The runtime sets the content type, with a form's boundary.
        let headers =
            operation.parameters_in(Location::Header).filter(|one| !one.name.eq_ignore_ascii_case("content-type"));
        let (shared, own): (Vec<_>, Vec<_>) = headers.partition(is_shared);
        let graph = self.writer.graph;
        for header in &shared {
            draft.styles.add_parameter(graph, header, &graph.schema(&header.payload.slot));
        }
        let members: Vec<_> = own.into_iter().map(|header| self.parameter(header, draft)).collect();
        let is_required = is_any_required(&members);
        let parts = [
            (!shared.is_empty()).then(|| self.shared_headers_type()),
            (!members.is_empty()).then_some(Type::Object(members)),
        ];
        if parts.iter().any(Option::is_some) {
            draft.add("headers", is_required, Type::intersection(parts.into_iter().flatten()));
        }
    }

    fn shared_headers_type(&mut self) -> Type {
        if let Some(declared) = &self.shared_headers_type {
            return Type::named(&declared.name);
        }
        let name = self.writer.claim("SharedHeaders".into());
        let mut draft = Draft { prefix: name.clone(), ..Draft::default() };
        let members = self.shared_headers.clone().iter().map(|header| self.parameter(header, &mut draft)).collect();
        let comment = Comment::of("Most operations take these, so a client sets them once.");
        self.shared_headers_type = Some(Declaration::new(name.clone(), Type::Object(members), comment));
        Type::named(name)
    }

    fn body(&mut self, sent: &Sent<'_, 'a>, draft: &mut Draft) {
        let mut comment = Comment::default();
        let (is_required, value) = match &sent.body {
            SentBody::Fields(fields) => {
                let members: Vec<_> = fields.iter().map(|field| self.parameter(field, draft)).collect();
                (is_any_required(&members), Type::Object(members))
            }
            SentBody::Value(body) => {
                comment.describe(body.name, body.description);
                if sent.is_form() {
                    draft.styles.add_form(self.writer.graph, &body.payload);
                }
                let schema = self.writer.graph.schema(&body.payload.slot);
                let value =
                    self.writer.expression(&schema, Position::new(&format!("{}Body", draft.prefix)), &mut comment);
                (body.required, value)
            }
            SentBody::Text(body) => (body.required, Type::Keyword("string")),
            SentBody::File(body) => (body.required, Type::Keyword("Blob")),
        };
        let value = if value.is_block() { self.own_type("Body", value, draft) } else { value };
        draft.parts.push(Member::field("body", is_required, value, comment));
    }

    /// The type that the function resolves to, and how the runtime is to read it unless it is JSON.
    fn result(&mut self, operation: &Operation<'a>, draft: &mut Draft) -> (Type, Option<&'static str>) {
        let graph = self.writer.graph;
        let (payloads, may_be_empty) = match Received::of(graph, operation) {
            Received::Json { payloads, may_be_empty } => (payloads, may_be_empty),
            Received::Text => return (Type::Keyword("string"), Some("text")),
            Received::File => return (Type::Keyword("Blob"), Some("blob")),
            Received::Nothing => return (VOID, Some("none")),
            Received::Undocumented => return (Type::UNKNOWN, Some("auto")),
        };
        // Spring sends a `String` bare, whatever it calls it.
        let is_text = graph.schema(&payloads[0].slot).kinds() == Types::STRING;
        let name = format!("{}Response", draft.prefix);
        let one = |payload: &Payload<'a>| match self.unwrapped(graph.schema(&payload.slot), operation) {
            Some(schema) => self.writer.expression(&schema, Position::new(&name), &mut Comment::default()),
            None => VOID,
        };
        let types: Vec<_> =
            payloads.into_iter().map(one).chain(may_be_empty.then_some(Type::Keyword("undefined"))).collect();
        let value = if types.contains(&Type::UNKNOWN) { Type::UNKNOWN } else { Type::union(types) };
        (if value.is_block() { self.own_type("Response", value, draft) } else { value }, is_text.then_some("auto"))
    }

    /// The schema of what the project's function resolves to, unless that is nothing.
    fn unwrapped(&mut self, body: Schema<'a>, operation: &Operation) -> Option<Schema<'a>> {
        let Some(field) = self.unwrap else { return Some(body) };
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

    fn parameter(&mut self, parameter: &Parameter<'a>, draft: &mut Draft) -> Member {
        let schema = self.writer.graph.schema(&parameter.payload.slot);
        let mut comment = Comment::default();
        comment.describe(parameter.name, parameter.description);
        let value = self.writer.expression(&schema, Position::new(&draft.prefix).field(parameter.name), &mut comment);
        parameter_comment(parameter, &schema, &mut comment);
        draft.styles.add_parameter(self.writer.graph, parameter, &schema);
        // springdoc calls a query object required, though a request with none of its fields is the same as one without it.
        let is_all_optional = parameter.location == Location::Query
            && !schema.shape.properties.is_empty()
            && schema.shape.properties.iter().all(|field| !field.required);
        Member::field(parameter.name, parameter.required && !is_all_optional, value, comment)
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
    pub fn print(&self, printer: &mut Printer) {
        let is_optional = !matches!(&self.input, Type::Object(parts) if is_any_required(parts));
        let input = format!("input: {}{}", Printer::compact(&self.input, 1), if is_optional { " = {}" } else { "" });
        let start = format!("export function {}(", self.name);
        let end = format!("): Promise<{}> {{", Printer::compact(&self.output, 0));
        let mut signature = format!("{start}{input}, options?: RequestOptions{end}");
        if signature.len() > LINE_WIDTH || input.contains('\n') {
            signature = format!("{start}\n  {input},\n  options?: RequestOptions,\n{end}");
        }
        printer.doc(&self.comment);
        printer.raw(&format!("{signature}\n  return request({});\n}}\n", self.arguments));
    }
}

/// Only what differs from the runtime's defaults is said.
fn request_arguments(
    operation: &Operation,
    content_type: Option<MediaType>,
    styles: &Styles,
    response_type: Option<&str>,
) -> String {
    let mut details = Vec::new();
    if let Some(media) = content_type.filter(|media| *media != MediaType::JSON) {
        details.push(format!("contentType: {}", literal(media.written)));
    }
    if !styles.0.is_empty() {
        let styles: Vec<_> = styles.0.iter().map(|(key, word)| format!("{}: \"{word}\"", literal(key))).collect();
        details.push(format!("styles: {{ {} }}", styles.join(", ")));
    }
    if let Some(word) = response_type {
        details.push(format!("responseType: \"{word}\""));
    }
    let start = format!("{}, {}, input, options", literal(&operation.entry.method), literal(&operation.request_path));
    match &details[..] {
        [] => start,
        [only] if start.len() + only.len() + CODE_AROUND_ARGUMENTS <= LINE_WIDTH => format!("{start}, {{ {only} }}"),
        all => format!("{start}, {{\n    {},\n  }}", all.join(",\n    ")),
    }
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
