//! A request's body against each way in which its operation takes one.

use super::findings::{Finding, Position};
use super::given::{GivenBody, Provenance};
use super::request::Exchange;
use super::text_tree::Pairs;
use crate::model::wire::{Body, Content};
use crate::model::{MediaKind, MediaType};
use indexmap::IndexSet;
use serde_json::Value;

impl<'a> Exchange<'_, '_, 'a> {
    pub fn body(&mut self) {
        let at = Position::new("body");
        let bodies = std::mem::take(&mut self.wire.bodies);
        let Some(given) = &self.given.body else {
            if self.given.is_sent() && bodies.first().is_some_and(Body::is_required) {
                self.findings.push(at.problem("required, but missing"));
            }
            return;
        };
        if bodies.is_empty() {
            let is_form = matches!(given, GivenBody::UrlEncoded(_) | GivenBody::Multipart(_));
            if !(is_form && self.validator.graph.dialect().is_spring()) {
                self.findings.push(at.note("the document gives this operation no body"));
            }
            return;
        }
        let mut fitting: Vec<_> = bodies.iter().collect();
        if let Provenance::Sent { content_type, .. } = &self.given.provenance {
            fitting.retain(|body| self.accepts(body, MediaType::new(content_type)));
            if fitting.is_empty() {
                let wanted: IndexSet<_> = bodies.iter().map(|body| body.media_type).collect();
                let text = format!("expected {}", MediaType::join(&Vec::from_iter(wanted)));
                return self.findings.push(Position::new("header").field("Content-Type").problem(text));
            }
        }
        // It is right if it fits any of them. If it fits none, the first says why.
        let mut outcomes: Vec<_> = fitting.into_iter().map(|body| self.as_body(body, given, &at)).collect();
        let best = outcomes.iter().position(|findings| !findings.iter().any(Finding::is_problem));
        self.findings.extend(outcomes.swap_remove(best.unwrap_or(0)));
    }

    fn accepts(&self, body: &Body, sent: MediaType) -> bool {
        let is_spring = self.validator.graph.dialect().is_spring();
        let is_any_allowed =
            body.declared.as_ref().is_some_and(|body| body.payload.media_types.contains(&MediaType::ANY));
        match &body.content {
            _ if body.media_type.is(sent) => true,
            Content::Json => sent.kind == MediaKind::Json && (is_any_allowed || is_spring),
            Content::File | Content::Text => body.media_type.is_range() || is_spring,
            Content::Form(_) | Content::UnnamedFiles => is_spring && sent.kind == MediaKind::Multipart,
        }
    }

    fn as_body(&mut self, body: &Body<'a>, given: &GivenBody, at: &Position) -> Vec<Finding> {
        let graph = self.validator.graph;
        let schema =
            body.declared.as_ref().map_or_else(|| graph.any(), |declared| graph.schema(&declared.payload.slot));
        let mut findings = Vec::new();
        let (fields, mut pairs) = match (&body.content, given) {
            (Content::File | Content::UnnamedFiles, _) => return findings,
            (_, GivenBody::Missing) => return vec![at.unchecked("the copy of the request does not hold it")],
            (Content::Json, GivenBody::Json(value)) => return self.validator.whole(&schema, value, at),
            (Content::Json, _) => return vec![at.problem("expected JSON, but it does not parse")],
            (Content::Text, GivenBody::Json(value)) if !self.given.is_sent() => {
                return self.validator.whole(&schema, value, at);
            }
            (Content::Text, _) if !schema.shape.is_scalar() => {
                return vec![at.unchecked(format!("it is written as {}", body.media_type))];
            }
            (Content::Text, GivenBody::Text(text)) => return self.validator.whole(&schema, &text.as_str().into(), at),
            (Content::Text, _) => return findings,
            (Content::Form(fields), GivenBody::UrlEncoded(text)) => (fields, Pairs::of_query(text)),
            (Content::Form(fields), GivenBody::Multipart(parts)) => (fields, Pairs::of_parts(parts)),
            (Content::Form(fields), GivenBody::Json(Value::Object(object))) => {
                findings.push(at.note(format!("it must be sent as {}, not as JSON", body.media_type)));
                (fields, Pairs::of_object(object))
            }
            (Content::Form(_), GivenBody::Json(other)) => {
                return vec![at.problem("expected the fields of a form, as an object").got(other)];
            }
            (Content::Form(_), GivenBody::Text(_)) => {
                return vec![at.problem("expected a multipart form. Pass a FormData, which writes its own boundary")];
            }
        };
        if graph.dialect().is_spring() {
            pairs.pairs.retain(|(name, _)| !self.is_in_query(name) || fields.iter().any(|field| field.name() == name));
        }
        findings.extend(match &body.declared {
            Some(declared) => self.validator.form(declared, fields, &pairs, at),
            None => self.validator.named_values(fields, &pairs, at),
        });
        findings
    }
}
