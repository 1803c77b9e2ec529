//! Whether calls keep to the document: where each goes, and what is wrong with its values. Nothing is sent.

mod assertions;
mod findings;
mod members;
mod parameters;
mod routing;
mod values;
mod variants;

pub use findings::CallFinding;

use super::template::Concrete;
use crate::address::{is_secret, redact};
use crate::document::exchange::{Sent, SentBody};
use crate::document::schema::{Direction, Graph};
use crate::document::{Document, Entry, Location, Operation, Template};
use crate::text::{clip, percent_decode, some_of};
use crate::warning::Warning;
use findings::{Finding, Position, gathered};
use parameters::{read_form, read_query};
use routing::{Destination, Routes};
use serde::Serialize;
use serde_json::Value;
use serde_with::skip_serializing_none;
use values::Judge;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CallVerdict"))]
pub enum Verdict {
    Ok,
    Invalid,
    WrongMethod,
    NotFound,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedCall {
    /// As it was given, without its credentials.
    pub call: String,
    pub verdict: Verdict,
    /// As `METHOD path`, like the candidates.
    pub operation: Option<String>,
    pub candidates: Option<Vec<String>>,
    /// What breaks the contract.
    pub problems: Vec<CallFinding>,
    /// What is legal, but suspect.
    pub notes: Vec<CallFinding>,
}

/// What went with a single call.
#[derive(Clone, Default)]
pub struct Payloads {
    pub body: Option<Value>,
    pub response: Option<Value>,
    pub status: Option<usize>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictCounts {
    pub ok: usize,
    pub invalid: usize,
    pub wrong_method: usize,
    pub not_found: usize,
}

impl CheckedCall {
    pub fn is_noteworthy(&self) -> bool {
        self.verdict != Verdict::Ok || !self.notes.is_empty()
    }
}

impl Payloads {
    pub fn is_empty(&self) -> bool {
        self.body.is_none() && self.response.is_none() && self.status.is_none()
    }
}

impl VerdictCounts {
    pub fn of(calls: &[CheckedCall]) -> Self {
        let count = |verdict| calls.iter().filter(|call| call.verdict == verdict).count();
        Self {
            ok: count(Verdict::Ok),
            invalid: count(Verdict::Invalid),
            wrong_method: count(Verdict::WrongMethod),
            not_found: count(Verdict::NotFound),
        }
    }
}

pub fn check(document: &Document, calls: &[String], payloads: &Payloads) -> (Vec<CheckedCall>, Vec<Warning>) {
    let graph = document.graph();
    let mut checker = Checker {
        document,
        graph: &graph,
        routes: Routes::new(document, &graph),
        judge: Judge::new(&graph, document.spec_version.as_str() >= "3.1"),
        is_single: calls.len() == 1,
    };
    let checked = calls.iter().map(|call| checker.call(call, payloads)).collect();
    (checked, checker.judge.warnings.into_iter().collect())
}

struct Checker<'g, 'd, 'a> {
    document: &'d Document<'a>,
    graph: &'g Graph<'a>,
    routes: Routes<'g, 'd, 'a>,
    judge: Judge<'g, 'a>,
    /// One call is a request that is being debugged. Several are a list from source code, which leaves most values out.
    is_single: bool,
}

impl<'a> Checker<'_, '_, 'a> {
    fn call(&mut self, text: &str, payloads: &Payloads) -> CheckedCall {
        let joined = routing::without_concatenation(text);
        let call = Concrete::new(&joined);
        let mut shown = redact(text.trim());
        let mut findings = Vec::new();
        let mut operation = None;
        let (verdict, candidates) = match self.routes.find(&call) {
            Destination::Found(entry, values) => {
                for (_, secret) in values.iter().filter(|(name, value)| is_secret(name) && !value.contains(name)) {
                    shown = percent_decode(&shown).replace(secret, "***");
                }
                findings = self.operation(entry, &call, &values, payloads);
                operation = Some(entry.label());
                let is_valid = !findings.iter().any(|finding| finding.is_problem);
                // A word in the place of an id may be a fixed path that is gone.
                let has_word = values.iter().any(|(_, value)| value.starts_with(char::is_alphabetic));
                let mut others =
                    if !is_valid && has_word && payloads.is_empty() { self.routes.near(&call) } else { Vec::new() };
                others.retain(|other| other.method == entry.method && !other.path.contains('{'));
                (
                    if is_valid { Verdict::Ok } else { Verdict::Invalid },
                    Some(others).filter(|others| !others.is_empty()),
                )
            }
            Destination::AnyOf(entries) => {
                findings.push(Position::new("path").note("it exists only for some values of its placeholder"));
                (Verdict::Ok, Some(entries))
            }
            Destination::WrongMethod(entries) => (Verdict::WrongMethod, Some(entries)),
            Destination::UnknownPrefix(prefix, entries) => {
                let prefix = redact(&clip(&prefix, 200));
                findings.push(
                    Position::new("path")
                        .note(format!("it matches without {prefix}, which the document does not name")),
                );
                (Verdict::NotFound, Some(entries))
            }
            Destination::NotFound(entries) => (Verdict::NotFound, Some(entries)),
        };
        CheckedCall {
            call: clip(&shown, 300).into(),
            verdict,
            operation,
            candidates: candidates.map(|entries| entries.into_iter().take(20).map(Entry::label).collect()),
            problems: gathered(findings.iter().filter(|finding| finding.is_problem)),
            notes: gathered(findings.iter().filter(|finding| !finding.is_problem)),
        }
    }

    fn operation(
        &mut self,
        entry: &Entry<'a>,
        call: &Concrete,
        values: &[(&str, String)],
        payloads: &Payloads,
    ) -> Vec<Finding> {
        let mut findings = Vec::from_iter(entry.is_deprecated().then(|| Position::new("operation").note("deprecated")));
        self.judge.direction = Direction::Request;
        if values.iter().any(|(_, value)| !super::template::is_placeholder(value)) {
            for parameter in self.document.parameters(entry, Location::Path) {
                let given = values
                    .iter()
                    .find(|(name, _)| *name == parameter.name)
                    .map(|(_, value)| Value::from(value.as_str()));
                for expected in self.judge.expected(&parameter) {
                    findings.extend(self.judge.parameter(
                        &expected,
                        given.as_slice(),
                        &Position::new("path").field(parameter.name),
                    ));
                }
            }
        }
        if self.is_single || !call.query.is_empty() {
            findings.extend(self.query(entry, call.query));
        }
        if !payloads.is_empty() {
            let operation = self.document.operation(entry);
            self.judge
                .warnings
                .extend(operation.warnings.iter().filter(|warning| warning.kind.is_skipped_part()).cloned());
            findings.extend(payloads.body.iter().flat_map(|body| self.body(&operation, body)));
            self.judge.direction = Direction::Response;
            findings.extend(self.response(&operation, payloads));
        }
        findings
    }

    fn query(&mut self, entry: &Entry<'a>, query: &str) -> Vec<Finding> {
        let parameters = self.document.parameters(entry, Location::Query);
        let sent = parameters.iter().filter(|parameter| parameter.sent_in() == Location::Query);
        let expected: Vec<_> = sent.flat_map(|parameter| self.judge.expected(parameter)).collect();
        let (mut given, is_whole) = read_query(query);
        let (fixed, _) = read_query(Template::parse(entry.path).query);
        let schemes = self.document.security_schemes();
        let is_credential = |name: &String| schemes.iter().any(|scheme| scheme.parameter.as_ref() == Some(name));
        let is_declared = |name: &String| parameters.iter().any(|parameter| parameter.name == name);
        given.retain(|name, _| is_declared(name) || !fixed.contains_key(name) && !is_credential(name));
        let mut findings = self.judge.named_values(&expected, &given, is_whole, &Position::new("query"));
        // Only the parts that were given are judged.
        for missing in findings.iter_mut().filter(|_| query.is_empty()) {
            *missing =
                Finding { meaning: missing.meaning.take(), ..missing.at.note("required, but the call has no query") };
        }
        findings
    }

    fn body(&mut self, operation: &Operation<'a>, value: &Value) -> Vec<Finding> {
        let at = Position::new("body");
        let Some(sent) = Sent::of(self.graph, operation, &mut Vec::new()) else {
            return vec![at.note("the document gives this operation no body")];
        };
        let mut findings = Vec::from_iter(
            sent.is_form().then(|| at.note(format!("it must be sent as {}, not as JSON", sent.content_type))),
        );
        let expected = match (&sent.body, value) {
            (SentBody::Fields(fields), _) => fields.iter().flat_map(|field| self.judge.expected(field)).collect(),
            (SentBody::Value(body) | SentBody::Text(body) | SentBody::File(body), _) => {
                let schema = self.graph.schema(&body.payload.slot);
                if !sent.is_form() || schema.shape.properties.is_empty() {
                    findings.extend(self.judge.whole(&schema, value, &at));
                    return findings;
                }
                self.judge.fields_of(&schema, true)
            }
        };
        findings.extend(match value {
            Value::Object(fields) => self.judge.named_values(&expected, &read_form(fields), true, &at),
            other => vec![at.problem("expected the fields of a form, as an object").got(other)],
        });
        findings
    }

    fn response(&mut self, operation: &Operation<'a>, payloads: &Payloads) -> Vec<Finding> {
        let at = Position::new("response");
        let with =
            |status: &str| operation.responses.iter().find(|response| response.status.eq_ignore_ascii_case(status));
        let documented = match payloads.status {
            Some(status) => with(&status.to_string()).or(with(&format!("{}XX", status / 100))).or(with("default")),
            None => operation.main_response().map(|index| &operation.responses[index]),
        };
        match (documented, &payloads.response) {
            (None, _) if payloads.status.is_some() => {
                let statuses: indexmap::IndexSet<_> =
                    operation.responses.iter().map(|response| response.status).collect();
                vec![
                    Position::new("status")
                        .note(format!("not in the document, which has: {}", some_of(&Vec::from_iter(statuses), 12))),
                ]
            }
            (_, None) => Vec::new(),
            (Some(response), Some(value)) if !response.payload.slot.is_empty() => {
                self.judge.whole(&self.graph.schema(&response.payload.slot), value, &at)
            }
            _ => vec![at.note("not checked, since the document gives it no schema")],
        }
    }
}
