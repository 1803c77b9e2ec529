//! A call against the operation that it reaches: its path, query, headers, body and response.

use super::GivenBody;
use super::findings::{Finding, Position, Severity};
use super::given::{GivenCall, Keys, Provenance};
use super::routing::Reached;
use super::spelling::Speller;
use super::text_tree::{Pairs, TextTree};
use super::values::{Validator, missing};
use crate::model::SecurityScheme;
use crate::model::schema::Direction;
use crate::model::wire::{Content, Encoding, WireRequest};
use crate::model::{Document, Operation, Response, Template};
use crate::routing::router::{RequestLine, is_placeholder, outside_braces, segments};
use crate::text::{percent_decode, some_of};
use indexmap::IndexSet;
use serde_json::Value;

/// One call and its operation, while they are compared.
#[derive(Debug)]
pub struct Exchange<'e, 'g, 'a> {
    pub validator: &'e mut Validator<'g, 'a>,
    pub given: &'e GivenCall,
    pub line: &'e RequestLine<'e>,
    pub operation: Operation<'a>,
    pub wire: WireRequest<'a>,
    /// A lone call is a request that is being debugged. A list comes from source code, which leaves most values out.
    pub is_single: bool,
    pub findings: Vec<Finding>,
}

/// `document` has the operation.
pub fn judge<'a>(
    validator: &mut Validator<'_, 'a>,
    document: &Document<'a>,
    reached: &Reached<'_, 'a>,
    given: &GivenCall,
    line: &RequestLine,
    is_single: bool,
) -> Vec<Finding> {
    let mut findings =
        Vec::from_iter(reached.entry.is_deprecated().then(|| Position::new("operation").note("deprecated")));
    if validator.graph.dialect().is_spring() {
        findings.extend(refused_by_spring(reached, given, line));
    }
    let has_payloads = given.body.is_some() || given.response.is_some() || given.status.is_some();
    let has_keys =
        matches!(&given.provenance, Provenance::Source { query, body, .. } if query.is_some() || body.is_some());
    let has_values = !line.query.is_empty() || reached.values.iter().any(|(_, value)| !is_placeholder(value));
    if !(is_single || given.is_sent() || has_payloads || has_keys || has_values) {
        return findings;
    }
    let operation = document.operation(reached.entry);
    let wire = WireRequest::of(validator.graph, &operation);
    validator.direction = Direction::Request;
    let mut exchange = Exchange { validator, given, line, operation, wire, is_single, findings };
    exchange.path(reached);
    exchange.query(&document.security_schemes().into_iter().filter_map(|scheme| scheme.parameter).collect::<Vec<_>>());
    match &given.provenance {
        Provenance::Typed => {}
        Provenance::Sent { header_names, .. } => exchange.headers(header_names),
        Provenance::Source { query, body, .. } => exchange.keys(query.as_ref(), body.as_ref()),
    }
    exchange.body();
    exchange.unread_parts();
    exchange.validator.direction = Direction::Response;
    exchange.response();
    exchange.findings
}

/// What the contract allows, but Tomcat or Spring refuses before a handler sees it.
fn refused_by_spring(reached: &Reached, given: &GivenCall, line: &RequestLine) -> Vec<Finding> {
    let mut findings = Vec::new();
    if given.status.is_some_and(|status| status < 300) {
        return findings;
    }
    if outside_braces(line.query, |c| "[]|^".contains(c)).is_some() && given.site().is_none() {
        let text =
            "has a raw [, ], | or ^, which Tomcat refuses with 400 unless relaxedQueryChars is set. Percent-encode it";
        findings.push(Position::new("query").problem(text));
    }
    if line.path.contains("%2F") || line.path.contains("%2f") {
        findings.push(Position::new("path").note("has an encoded slash, which Tomcat refuses with 400 by default"));
    }
    if line.path.ends_with('/') != reached.entry.path.ends_with('/') && !reached.entry.path.ends_with('*') {
        findings.push(
            Position::new("path").note("differs in its trailing slash, which makes it another path since Spring 6"),
        );
    }
    findings
}

impl<'a> Exchange<'_, '_, 'a> {
    fn path(&mut self, reached: &Reached<'_, 'a>) {
        for field in &self.wire.path {
            let Some((_, value)) = reached.values.iter().find(|(name, _)| *name == field.name()) else { continue };
            let encoded = segments(self.line.path).find(|segment| percent_decode(segment) == value.as_str());
            let tree = TextTree::Values(vec![encoded.unwrap_or(value).into()]);
            let at = Position::new("path").field(field.name());
            self.findings.extend(self.validator.parameter(field, tree, encoded.is_some(), &at));
        }
    }

    /// `credentials` are the parameters of the security schemes, which operations do not declare.
    fn query(&mut self, credentials: &[String]) {
        let template = Template::parse(self.operation.entry.path);
        let mut given = Pairs::of_query(self.line.query);
        given.pairs.retain(|(name, _)| !template.fixes(name));
        let is_left_out = given.pairs.is_empty() && given.is_whole && !self.given.is_sent();
        if is_left_out && !self.is_single {
            return;
        }
        // Source code may add more through `params`.
        given.is_whole &= self.given.site().is_none();
        given.pairs.retain(|(name, _)| {
            !credentials.contains(name) || self.wire.query.iter().any(|field| field.name() == name)
        });
        given.pairs.extend(self.form_fields_for_the_query(&given));
        let mut findings = self.validator.named_values(&self.wire.query, &given, &Position::new("query"));
        let in_body = |finding: &Finding| {
            let name = finding.at.name_within(&Position::new("query"));
            matches!((&self.given.body, name), (Some(GivenBody::Json(body)), Some(name)) if body.get(name).is_some() && !given.has(name))
        };
        for finding in &mut findings {
            if in_body(finding) {
                finding.expectation = "required in the query, but was put in the body".into();
            } else if is_left_out && finding.is_problem() {
                finding.severity = Severity::Note;
                finding.expectation = "required, but the call has no query".into();
            }
        }
        self.findings.extend(findings);
    }

    /// A servlet does not tell a form's fields from the query's.
    fn form_fields_for_the_query(&self, query: &Pairs) -> Vec<(String, Value)> {
        let mut form = match &self.given.body {
            _ if !self.validator.graph.dialect().is_spring() => return Vec::new(),
            Some(GivenBody::UrlEncoded(text)) => Pairs::of_query(text).pairs,
            Some(GivenBody::Multipart(parts)) => {
                parts.iter().map(|(name, text)| (name.clone(), text.replace('%', "%25").into())).collect()
            }
            _ => return Vec::new(),
        };
        form.retain(|(name, _)| !query.has(name) && (self.wire.bodies.is_empty() || self.is_in_query(name)));
        form
    }

    pub fn is_in_query(&self, name: &str) -> bool {
        let first = name.split(['.', '[']).next().unwrap_or_default();
        self.wire.query.iter().any(|field| field.name() == name || field.name() == first)
    }

    fn headers(&mut self, names: &[String]) {
        let at = Position::new("header");
        let lacks = |name: &str| !names.contains(&name.to_ascii_lowercase());
        for header in self.wire.headers.iter().filter(|header| header.parameter.required && lacks(header.name())) {
            // A browser leaves it out of an exported HAR file.
            let may_be_removed = header.name().eq_ignore_ascii_case("authorization")
                && self.given.status.is_some_and(|status| status != 401);
            if !may_be_removed {
                self.findings
                    .push(missing(&header.parameter.annotated_schema(self.validator.graph), &at.field(header.name())));
            }
        }
        let absent = |schemes: &Vec<SecurityScheme>| {
            let in_headers = schemes.iter().filter(|scheme| scheme.location.as_deref() == Some("header"));
            in_headers.filter_map(|scheme| scheme.parameter.clone()).find(|name| lacks(name))
        };
        let unmet: Option<Vec<_>> = self.operation.security.iter().flatten().map(absent).collect();
        if let Some(name) = unmet.and_then(|names| names.into_iter().next()).filter(|_| self.given.status.is_none()) {
            self.findings.push(at.field(&name).note("the operation needs this credential, and the request has none"));
        }
    }

    /// The keys that source code writes out.
    fn keys(&mut self, query: Option<&Keys>, body: Option<&Keys>) {
        let graph = self.validator.graph;
        let is_open = self.wire.query.iter().any(|field| field.encoding == Encoding::Spread);
        // Some wrappers send `params` as the body.
        let may_be_body = body.is_none() && !self.wire.bodies.is_empty();
        if let Some(keys) = query.filter(|_| !is_open && !may_be_body) {
            let in_url = Pairs::of_query(self.line.query);
            let is_needed = |name| in_url.is_whole && !in_url.has(name);
            let fields =
                self.wire.query.iter().map(|field| (field.name(), field.parameter.required && is_needed(field.name())));
            self.findings.extend(judge_keys(keys, &Vec::from_iter(fields), &Position::new("query")));
        }
        let Some((keys, sent)) = body.zip(self.wire.bodies.first()) else { return };
        let fields: Vec<_> = match (&sent.content, &sent.declared) {
            (Content::Form(fields), _) => fields.iter().map(|field| (field.name(), field.parameter.required)).collect(),
            (Content::Json, Some(declared)) => {
                let schema = graph.schema(&declared.payload.slot);
                let is_plain =
                    !schema.has_variants() && schema.gaps.is_empty() && schema.shape.map_values().next().is_none();
                let fields = schema.shape.properties.iter().filter(|_| is_plain);
                fields.map(|field| (field.name, field.required && !graph.schema(&field.slot).notes.read_only)).collect()
            }
            _ => Vec::new(),
        };
        self.findings.extend(judge_keys(keys, &fields, &Position::new("body")));
    }

    /// A parameter or a body that could not be read may be what a given value was meant for.
    fn unread_parts(&mut self) {
        if !self.line.query.is_empty() || self.given.body.is_some() || self.given.is_sent() {
            let skipped = self.operation.skipped_parts(Direction::Request);
            self.findings.extend(skipped.map(|warning| Position::new("request").unchecked(warning)));
        }
    }

    fn response(&mut self) {
        let documented = documented_response(&self.operation, self.given.status);
        if documented.is_none() && self.given.status.is_some() {
            let statuses: IndexSet<_> =
                self.operation.responses.iter().map(|response| response.status.written).collect();
            let text = format!("not in the document, which has: {}", some_of(&Vec::from_iter(statuses), 12));
            self.findings.push(Position::new("status").note(text));
        }
        let Some(value) = &self.given.response else { return };
        let at = Position::new("response");
        match documented.map(|response| &response.payload.slot).filter(|slot| !slot.is_empty()) {
            Some(slot) => self.findings.extend(self.validator.whole(&self.validator.graph.schema(slot), value, &at)),
            None => self.findings.push(at.unchecked("the document gives it no schema")),
        }
    }
}

/// `fields` are the documented names, each with whether it is required. With none, the document just does not say.
fn judge_keys(keys: &Keys, fields: &[(&str, bool)], at: &Position) -> Vec<Finding> {
    let is_part_of = |name: &str, key: &str| name.split(['.', '[']).next() == key.split(['.', '[']).next();
    let is_given = |name: &str| keys.names.iter().any(|key| is_part_of(name, key));
    let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    let mut speller = Speller::new(&names, is_given);
    let unknown = keys.names.iter().filter(|key| !names.is_empty() && !names.iter().any(|name| is_part_of(name, key)));
    let absent = fields.iter().filter(|(name, is_required)| *is_required && keys.is_complete && !is_given(name));
    let problems = absent.map(|(name, _)| at.field(name).problem("required, but missing"));
    problems.chain(unknown.map(|key| at.field(key).note(speller.explain("not in the document", key)))).collect()
}

fn documented_response<'o, 'a>(operation: &'o Operation<'a>, status: Option<u16>) -> Option<&'o Response<'a>> {
    let Some(status) = status else { return operation.main_response().map(|index| &operation.responses[index]) };
    let matching =
        operation.responses.iter().filter_map(|response| Some((response.status.distance(status)?, response)));
    matching.min_by_key(|(distance, _)| *distance).map(|(_, response)| response)
}
