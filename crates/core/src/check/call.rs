//! One call: the operation that it reaches, and then its path, query, body and response.

use super::findings::{Finding, Position, gathered};
use super::parameters::{read_form, read_query};
use super::routing::{Destination, Reached, Routes, without_concatenation};
use super::values::Validator;
use super::verdict::{CheckedCall, Verdict};
use crate::model::exchange::{Sent, SentBody};
use crate::model::redact::is_secret;
use crate::model::redact::redact;
use crate::model::schema::{Direction, Graph};
use crate::model::{Document, Entry, Location, Operation, Response, Template};
use crate::routing::router::{RequestLine, is_placeholder};
use crate::text::{clip, percent_decode, some_of};
use crate::warning::Warning;
use indexmap::IndexSet;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

const MAX_CANDIDATES: usize = 20;

/// What went with a single call.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Payloads {
    #[serde(deserialize_with = "given")]
    pub body: Option<Value>,
    #[serde(deserialize_with = "given")]
    pub response: Option<Value>,
    pub status: Option<u16>,
}

/// A body of `null` is still a body.
fn given<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(value).map(Some)
}

#[derive(Debug)]
pub struct Checker<'g, 'd, 'a> {
    document: &'d Document<'a>,
    routes: Routes<'g, 'd, 'a>,
    validator: Validator<'g, 'a>,
    /// The parameters that carry credentials, which operations do not declare.
    credentials: Vec<String>,
    /// One call is a request that is being debugged. Several are a list from source code, which leaves most values out.
    is_single: bool,
}

/// A verdict, with what goes into the report beside it.
#[derive(Debug)]
struct Judgement<'d, 'a> {
    verdict: Verdict,
    operation: Option<&'d Entry<'a>>,
    candidates: Option<Vec<&'d Entry<'a>>>,
    findings: Vec<Finding>,
}

impl Payloads {
    pub fn is_empty(&self) -> bool {
        self.body.is_none() && self.response.is_none() && self.status.is_none()
    }
}

impl<'d, 'a> Judgement<'d, 'a> {
    fn among(verdict: Verdict, candidates: Vec<&'d Entry<'a>>, findings: Vec<Finding>) -> Self {
        Self { verdict, operation: None, candidates: Some(candidates), findings }
    }

    fn report(self, call: &str) -> CheckedCall {
        let labels = |entries: Vec<&Entry>| entries.into_iter().take(MAX_CANDIDATES).map(Entry::label).collect();
        CheckedCall {
            call: clip(call, 300).into(),
            verdict: self.verdict,
            operation: self.operation.map(Entry::label),
            candidates: self.candidates.map(labels),
            problems: gathered(self.findings.iter().filter(|finding| finding.is_problem)),
            notes: gathered(self.findings.iter().filter(|finding| !finding.is_problem)),
        }
    }
}

impl<'g, 'd, 'a> Checker<'g, 'd, 'a> {
    pub fn new(document: &'d Document<'a>, graph: &'g Graph<'a>, is_single: bool) -> Self {
        Self {
            document,
            routes: Routes::new(document, graph),
            validator: Validator::new(graph),
            credentials: document.security_schemes().into_iter().filter_map(|scheme| scheme.parameter).collect(),
            is_single,
        }
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.validator.warnings.into_iter().collect()
    }

    pub fn check(&mut self, text: &str, payloads: &Payloads) -> CheckedCall {
        let joined = without_concatenation(text);
        let call = RequestLine::new(&joined);
        let mut shown = redact(text.trim());
        let judgement = match self.routes.find(&call) {
            Destination::Found(reached) => {
                hide_secrets(&mut shown, &reached);
                self.found(&reached, &call, payloads)
            }
            Destination::UnknownPrefix(prefix, reached) => {
                hide_secrets(&mut shown, &reached);
                self.behind_unknown_prefix(&prefix, &reached, &call, payloads)
            }
            Destination::AnyOf(entries) => {
                let note = Position::new("path").note("it exists only for some values of its placeholder");
                Judgement::among(Verdict::Ok, entries, vec![note])
            }
            Destination::WrongMethod(entries) => Judgement::among(Verdict::WrongMethod, entries, Vec::new()),
            Destination::NotFound(entries) => Judgement::among(Verdict::NotFound, entries, Vec::new()),
        };
        judgement.report(&shown)
    }

    fn found(&mut self, reached: &Reached<'d, 'a>, call: &RequestLine, payloads: &Payloads) -> Judgement<'d, 'a> {
        let findings = self.operation(reached, call, payloads);
        let operation = Some(reached.entry);
        if !findings.iter().any(|finding| finding.is_problem) {
            return Judgement { verdict: Verdict::Ok, operation, candidates: None, findings };
        }
        // A word in the place of an id may be a fixed path that is gone.
        let has_word = reached.values.iter().any(|(_, value)| value.starts_with(char::is_alphabetic));
        let mut others = if has_word && payloads.is_empty() { self.routes.near(call) } else { Vec::new() };
        others.retain(|other| other.method == reached.entry.method && !other.path.contains('{'));
        Judgement { verdict: Verdict::Invalid, operation, candidates: (!others.is_empty()).then_some(others), findings }
    }

    /// The prefix may be the fault, or only a dev proxy's, such as `/dev-api`. So a request that is being debugged is
    /// checked against the operation all the same, but nothing that is found is certain enough to be a problem.
    fn behind_unknown_prefix(
        &mut self,
        prefix: &str,
        reached: &Reached<'d, 'a>,
        call: &RequestLine,
        payloads: &Payloads,
    ) -> Judgement<'d, 'a> {
        let mut text = format!("it matches without {}, which the document does not name", redact(&clip(prefix, 200)));
        let mut findings = Vec::new();
        if self.is_single {
            findings = self.operation(reached, call, payloads);
            text += if findings.is_empty() {
                ". If a proxy removes that, nothing else was found"
            } else {
                ". If a proxy removes that, the other notes hold"
            };
        }
        for finding in &mut findings {
            finding.is_problem = false;
        }
        findings.insert(0, Position::new("path").note(text));
        Judgement::among(Verdict::NotFound, vec![reached.entry], findings)
    }

    fn operation(&mut self, reached: &Reached<'d, 'a>, call: &RequestLine, payloads: &Payloads) -> Vec<Finding> {
        let mut findings = Vec::new();
        if reached.entry.is_deprecated() {
            findings.push(Position::new("operation").note("deprecated"));
        }
        self.validator.direction = Direction::Request;
        findings.extend(self.path(reached));
        findings.extend(self.query(reached.entry, call.query));
        if payloads.is_empty() {
            return findings;
        }
        let operation = self.document.operation(reached.entry);
        self.validator
            .warnings
            .extend(operation.warnings.iter().filter(|warning| warning.kind.is_skipped_part()).cloned());
        if let Some(body) = &payloads.body {
            findings.extend(self.body(&operation, body));
        }
        self.validator.direction = Direction::Response;
        findings.extend(self.response(&operation, payloads));
        findings
    }

    fn path(&mut self, reached: &Reached<'d, 'a>) -> Vec<Finding> {
        let mut findings = Vec::new();
        if reached.values.iter().all(|(_, value)| is_placeholder(value)) {
            return findings;
        }
        for parameter in self.document.parameters(reached.entry, Location::Path) {
            let given = reached.values.iter().find(|(name, _)| *name == parameter.name);
            let given = given.map(|(_, value)| Value::from(value.as_str()));
            let at = Position::new("path").field(parameter.name);
            for expected in self.validator.expected(&parameter) {
                findings.extend(self.validator.parameter(&expected, given.as_slice(), &at));
            }
        }
        findings
    }

    fn query(&mut self, entry: &Entry<'a>, query: &str) -> Vec<Finding> {
        // What the document itself writes into the path only says which operation is meant.
        let fixed = read_query(Template::parse(entry.path).query);
        let mut given = read_query(query);
        let is_left_out = given.is_whole && given.values.keys().all(|name| fixed.values.contains_key(name));
        if is_left_out && !self.is_single {
            return Vec::new();
        }
        let parameters = self.document.parameters(entry, Location::Query);
        given.values.retain(|name, _| {
            let is_declared = parameters.iter().any(|parameter| parameter.name == name);
            is_declared || !fixed.values.contains_key(name) && !self.credentials.contains(name)
        });
        let sent = parameters.iter().filter(|parameter| parameter.sent_in() == Location::Query);
        let expected: Vec<_> = sent.flat_map(|parameter| self.validator.expected(parameter)).collect();
        let findings = self.validator.named_values(&expected, &given, &Position::new("query"));
        if !query.is_empty() {
            return findings;
        }
        // Only the parts that were given are judged.
        let as_note = |missing: Finding| Finding {
            meaning: missing.meaning,
            ..missing.at.note("required, but the call has no query")
        };
        findings.into_iter().map(as_note).collect()
    }

    fn body(&mut self, operation: &Operation<'a>, value: &Value) -> Vec<Finding> {
        let at = Position::new("body");
        let Some(sent) = Sent::of(self.validator.graph, operation, &mut Vec::new()) else {
            return vec![at.note("the document gives this operation no body")];
        };
        let mut findings = Vec::new();
        if sent.is_form() {
            findings.push(at.note(format!("it must be sent as {}, not as JSON", sent.content_type)));
        }
        let expected = match &sent.body {
            SentBody::Fields(fields) => fields.iter().flat_map(|field| self.validator.expected(field)).collect(),
            SentBody::Value(body) | SentBody::Text(body) | SentBody::File(body) => {
                let schema = self.validator.graph.schema(&body.payload.slot);
                if !sent.is_form() || schema.shape.properties.is_empty() {
                    findings.extend(self.validator.whole(&schema, value, &at));
                    return findings;
                }
                self.validator.fields_of(&schema, true)
            }
        };
        match value {
            Value::Object(fields) => findings.extend(self.validator.named_values(&expected, &read_form(fields), &at)),
            other => findings.push(at.problem("expected the fields of a form, as an object").got(other)),
        }
        findings
    }

    fn response(&mut self, operation: &Operation<'a>, payloads: &Payloads) -> Vec<Finding> {
        let documented = documented_response(operation, payloads.status);
        if documented.is_none() && payloads.status.is_some() {
            let statuses: IndexSet<_> = operation.responses.iter().map(|response| response.status.written).collect();
            let text = format!("not in the document, which has: {}", some_of(&Vec::from_iter(statuses), 12));
            return vec![Position::new("status").note(text)];
        }
        let Some(value) = &payloads.response else { return Vec::new() };
        let at = Position::new("response");
        match documented.map(|response| &response.payload.slot) {
            Some(slot) if !slot.is_empty() => self.validator.whole(&self.validator.graph.schema(slot), value, &at),
            _ => vec![at.note("not checked, since the document gives it no schema")],
        }
    }
}

fn documented_response<'o, 'a>(operation: &'o Operation<'a>, status: Option<u16>) -> Option<&'o Response<'a>> {
    let Some(status) = status else { return operation.main_response().map(|index| &operation.responses[index]) };
    let matching =
        operation.responses.iter().filter_map(|response| Some((response.status.distance(status)?, response)));
    matching.min_by_key(|(distance, _)| *distance).map(|(_, response)| response)
}

/// A credential in a path is known only by the name of its variable.
fn hide_secrets(shown: &mut String, reached: &Reached) {
    for (name, value) in &reached.values {
        let is_its_placeholder = value.contains(name);
        if is_secret(name) && !is_its_placeholder {
            *shown = percent_decode(shown).replace(value, "***");
        }
    }
}
