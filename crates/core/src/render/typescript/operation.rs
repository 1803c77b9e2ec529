//! One operation as a header comment and the types of its request and responses.

use super::layout::{declare, member};
use super::notes::{Notes, comment, value};
use super::types::{At, Writer};
use crate::document::{Location, Operation, Parameter, Payload, Response, SecurityScheme};
use crate::text::squash;

const PARAMETER_GROUPS: [(Location, &str); 5] = [
    (Location::Path, "Path"),
    (Location::Query, "Query"),
    (Location::Header, "Headers"),
    (Location::Cookie, "Cookies"),
    (Location::FormData, "Form"),
];
/// With no schema to go by, an example is all that a caller has.
const MAX_LONE_EXAMPLE_BYTES: usize = 2000;

impl<'a> Writer<'_, 'a> {
    /// `prefix` starts the name of each of the operation's own types.
    pub fn operation(&mut self, operation: &Operation<'a>, prefix: &str, out: &mut String) {
        header(operation, out);
        self.warnings.extend(operation.warnings.iter().cloned());
        for (location, name) in PARAMETER_GROUPS {
            let mut notes = Notes::default();
            notes.add(&if location == Location::FormData { operation.consumes.join(", ") } else { String::new() });
            let parameters = operation.parameters.iter().filter(|parameter| parameter.location == location);
            self.parameters(&[prefix, name].concat(), parameters, &notes, out);
        }
        for body in operation.parameters.iter().filter(|parameter| parameter.location == Location::Body) {
            let mut notes = Notes::default();
            let need = if body.required { "" } else { "optional " };
            notes.add(
                format!("{need}{}: {}", body.name, body.payload.media_types.join(", ")).trim_end_matches([':', ' ']),
            );
            notes.describe(body.name, body.description);
            self.payload(&format!("{prefix}Body"), &body.payload, notes, out);
        }
        let mut bare = Vec::new();
        for (index, response) in operation.responses.iter().enumerate() {
            let name = format!("{prefix}Response{}", super::names::suffix(response.status));
            let (payload, mut notes) = (&response.payload, Notes::default());
            notes.add(meaning(response));
            if payload.schema.is_some() || payload.example.is_some() || !payload.media_types.is_empty() {
                notes.add(&if payload.media_types == operation.produces {
                    String::new()
                } else {
                    payload.media_types.join(", ")
                });
                self.payload(&name, payload, notes, out);
            } else if meaning(response).is_empty() {
                bare.push(response.status);
            } else {
                out.push_str(&comment(&format!("{}: {}", response.status, response.description)));
            }
            if operation.responses.get(index + 1).is_none_or(|next| next.status != response.status) {
                self.headers(&name, operation, index, out);
            }
        }
        if !bare.is_empty() {
            out.push_str(&comment(&format!("Also {}", bare.join(" "))));
        }
    }

    /// Rate-limit headers and the like are the same on every response, and are written once.
    fn headers(&mut self, name: &str, operation: &Operation<'a>, index: usize, out: &mut String) {
        let own = &operation.responses[index];
        let key = |header: &Parameter<'a>| {
            (header.name, header.description, header.payload.schema.map(|schema| schema.source()))
        };
        let has_same = |other: &&Response<'a>| {
            other.status != own.status && other.headers.iter().map(key).eq(own.headers.iter().map(key))
        };
        match operation.responses[..index].iter().take(8).find(has_same).filter(|_| !own.headers.is_empty()) {
            Some(earlier) => out.push_str(&comment(&format!("{} has the headers of {}", own.status, earlier.status))),
            None => self.parameters(&format!("{name}Headers"), own.headers.iter(), &Notes::default(), out),
        }
    }

    fn parameters<'p>(
        &mut self,
        name: &str,
        parameters: impl Iterator<Item = &'p Parameter<'a>>,
        notes: &Notes,
        out: &mut String,
    ) where
        'a: 'p,
    {
        let mut members = String::new();
        for parameter in parameters {
            let (at, mut notes) = (At::new(parameter.name, 1), Notes::default());
            notes.describe(parameter.name, parameter.description);
            let mut schema = self.graph.schema(parameter.payload.schema.as_slice());
            schema.facts.description = schema.facts.description.filter(|own| *own != parameter.description);
            let code = self.expression(&schema, at, &mut notes);
            notes.add(&serialisation(parameter, &schema));
            notes.example(parameter.payload.example.filter(|_| schema.facts.choices.is_none()));
            notes.describe("", if parameter.deprecated { "deprecated" } else { "" });
            member(at.name, at.indent, parameter.required, &code, &notes, &mut members);
        }
        if !members.is_empty() {
            declare(&self.names.claim(name.into()), &format!("{{\n{members}}}"), notes, out);
        }
    }

    fn payload(&mut self, name: &str, payload: &Payload<'a>, mut notes: Notes, out: &mut String) {
        let (name, schema) = (self.names.claim(name.into()), self.graph.schema(payload.schema.as_slice()));
        notes.add(if payload.is_stream { "each item of a stream" } else { "" });
        let code = self.expression(&schema, At::new(&name, 0), &mut notes);
        if let Some(encoding) = payload.encoding {
            notes.add(&format!("encoding {}", value(encoding)));
        }
        let is_shapeless = matches!(code.as_str(), "unknown" | "object" | "string");
        if let Some(example) = payload.example.filter(|example| is_shapeless && example.fits(MAX_LONE_EXAMPLE_BYTES)) {
            notes.add(&format!("e.g. {}", value(example)));
        }
        declare(&name, &code, &notes, out);
    }
}

fn header(operation: &Operation, out: &mut String) {
    let entry = operation.entry;
    let deprecated = if entry.is_deprecated() { " DEPRECATED" } else { "" };
    out.push_str(&comment(&format!("{} {}{deprecated}", entry.method, operation.request_path)));
    let mut about = Notes::default();
    let (summary, description) = (entry.summary(), entry.description());
    about.add(if description.starts_with(summary) { description } else { summary });
    about.describe(summary, description);
    out.push_str(&about.line(""));

    let security = operation.security.as_ref().map(|alternatives| {
        let together = |all: &Vec<SecurityScheme>| {
            if all.is_empty() { "none".into() } else { all.iter().map(credential).collect::<Vec<_>>().join(" and ") }
        };
        if alternatives.is_empty() {
            "none".into()
        } else {
            alternatives.iter().map(together).collect::<Vec<_>>().join(", or ")
        }
    });
    let has_body = operation
        .responses
        .iter()
        .any(|response| !response.payload.media_types.is_empty() && response.payload.media_types == operation.produces);
    let produces =
        operation.produces.iter().copied().filter(|media_type| has_body && *media_type != "*/*").collect::<Vec<_>>();
    for (label, text) in [("Auth", security.unwrap_or_default()), ("Returns", produces.join(", "))] {
        if !text.is_empty() {
            out.push_str(&comment(&format!("{label}: {text}")));
        }
    }
}

fn credential(scheme: &SecurityScheme) -> String {
    let place = match (&scheme.location, &scheme.parameter) {
        (Some(location), Some(parameter)) => format!("{location} {parameter}"),
        _ => scheme.name.clone(),
    };
    let form = scheme.scheme.as_ref().map(|word| format!(": {word} …")).unwrap_or_default();
    let scopes = scheme.scopes.iter().flatten().map(String::as_str).filter(|scope| *scope != "global");
    let kind = Some(scheme.r#type.as_str()).filter(|kind| !matches!(*kind, "http" | "apiKey"));
    // A key's description is often the only place that says to put `Bearer` in front.
    let about =
        scheme.description.as_deref().filter(|_| scheme.r#type == "apiKey").map(|text| crate::text::clip(text, 160));
    let details: Vec<_> = kind.into_iter().chain(scopes).chain(about.as_deref()).collect();
    if details.is_empty() { place + &form } else { format!("{place}{form} ({})", details.join(" ")) }
}

/// A response's description, unless it only repeats its status.
fn meaning<'a>(response: &Response<'a>) -> &'a str {
    let phrase = response
        .status
        .parse::<http::StatusCode>()
        .ok()
        .and_then(|status| status.canonical_reason())
        .unwrap_or_default();
    let stock =
        ["", &squash(phrase), "success", "successfulresponse", "successfuloperation", "defaultresponse", "成功"]
            .map(String::from);
    if response.description.len() < 40 && stock.contains(&squash(response.description)) {
        ""
    } else {
        response.description
    }
}

/// How a list or an object is written into a URL, header or form.
fn serialisation(parameter: &Parameter, schema: &crate::document::schema::Schema) -> String {
    use crate::document::schema::Type;
    let (is_list, is_object) = (schema.types().contains(&Type::Array), schema.types().contains(&Type::Object));
    let in_form = matches!(parameter.location, Location::Query | Location::Cookie | Location::FormData);
    let style = parameter.collection_format.or(parameter.style).unwrap_or(if in_form { "form" } else { "simple" });
    let explode = parameter.explode.unwrap_or(style == "form" || style == "multi");
    match style {
        "querystring" => format!("the whole query string, as {}", parameter.payload.media_types.join(", ")),
        _ if !parameter.payload.media_types.is_empty() => format!("as {}", parameter.payload.media_types.join(", ")),
        "matrix" | "label" | "deepObject" => format!("style {style}{}", if explode { ", exploded" } else { "" }),
        _ if !is_list && !is_object => String::new(),
        _ if explode && in_form => {
            if is_list { "repeat the name for each value" } else { "send each field as its own parameter" }.into()
        }
        "ssv" | "spaceDelimited" => "space-separated".into(),
        "tsv" => "tab-separated".into(),
        "pipes" | "pipeDelimited" => "pipe-separated".into(),
        _ if explode && is_object => "comma-separated name=value pairs".into(),
        _ => "comma-separated".into(),
    }
}
