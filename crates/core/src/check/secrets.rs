//! The one place where what a user gave becomes text of the report. No credential gets past it.

use crate::model::redact::{MASK, is_secret, is_token, redact};
use crate::model::schema::Graph;
use crate::model::{Document, Entry, Location, Template};
use crate::routing::router::{RequestLine, is_placeholder, outside_braces, segments};
use crate::text::{clip, literal, percent_decode};
use serde_json::Value;

const SHOWN_CHARACTERS: usize = 40;
const MAX_OPERATIONS: usize = 8;

/// What is secret in one call.
#[derive(Debug, Default)]
pub struct Secrets {
    /// The parameters that the document marks as credentials, whatever they are called.
    names: Vec<String>,
    /// The segments of the path that hold one, decoded.
    segments: Vec<String>,
}

impl Secrets {
    /// `entries` are the operations that the call reaches or may be meant for. `values` are its path's variables.
    pub fn of<'a>(
        document: &Document<'a>,
        graph: &Graph<'a>,
        call: &RequestLine,
        entries: &[&Entry<'a>],
        values: &[(&str, String)],
    ) -> Self {
        let mut secrets = Self::default();
        if call.query.is_empty()
            && values.iter().all(|(_, value)| is_placeholder(value))
            && entries.iter().all(|entry| entry.path == call.path)
        {
            return secrets;
        }
        secrets.names.extend(document.security_schemes().into_iter().filter_map(|scheme| scheme.parameter));
        for entry in entries.iter().take(MAX_OPERATIONS) {
            for parameter in
                [Location::Path, Location::Query].into_iter().flat_map(|place| document.parameters(entry, place))
            {
                let schema = graph.schema(&parameter.payload.slot);
                let fields = schema.shape.properties.iter().map(|field| (field.name, graph.schema(&field.slot)));
                let marked = fields.chain([(parameter.name, schema.clone())]).filter(|(_, own)| own.is_credential());
                secrets.names.extend(marked.map(|(name, _)| name.to_owned()));
            }
            // Both are read from their ends, since the call may have a prefix.
            for (own, given) in segments(entry.path).rev().zip(segments(call.path).rev()) {
                if Template::parse(&format!("/{own}")).variables().any(|variable| secrets.is_named(variable.name)) {
                    secrets.segments.push(percent_decode(given).into());
                }
            }
        }
        let bound: Vec<_> = values.iter().filter(|(name, _)| secrets.is_named(name)).map(|(_, value)| value).collect();
        secrets.segments.extend(bound.into_iter().flat_map(|value| segments(value)).map(String::from));
        secrets
    }

    fn is_named(&self, name: &str) -> bool {
        is_secret(name) || self.names.iter().any(|own| own == name)
    }

    /// Where the call has no operation, nothing names its values, so any that looks like a token is hidden.
    pub fn call(&self, line: &str, has_operation: bool) -> String {
        let call = RequestLine::new(line);
        // What follows the address is not part of it, and may be anything.
        let address = &call.text[..outside_braces(call.text, char::is_whitespace).unwrap_or(call.text.len())];
        let (path, query) =
            outside_braces(address, |c| c == '?').map_or((address, ""), |start| address.split_at(start));
        let mut previous = "";
        let segment = |segment| {
            let decoded = percent_decode(segment);
            let follows_a_name = is_secret(std::mem::replace(&mut previous, segment)) && segment.len() > 5;
            let is_suspect = !has_operation
                && (is_token(segment) || follows_a_name && segment.contains(|c: char| c.is_ascii_digit()));
            let is_known = self.segments.iter().any(|secret| decoded.contains(secret.as_str()));
            if (is_known || is_suspect) && !is_placeholder(segment) { MASK } else { segment }
        };
        let path: Vec<_> = path.split('/').map(segment).collect();
        let pair = |pair: &str| match pair.split_once('=') {
            Some((name, _)) if self.is_named(&percent_decode(name.trim_start_matches('?'))) => format!("{name}={MASK}"),
            _ => pair.into(),
        };
        let shown = redact(&(path.join("/") + &query.split('&').map(pair).collect::<Vec<_>>().join("&")));
        let rest = if address.len() < call.text.len() { " …" } else { "" };
        clip(format!("{} {shown}{rest}", call.method.unwrap_or_default()).trim_start(), 300).into()
    }

    /// A value in words. `names` lead to it, and `is_marked` says that its schema is a credential's.
    pub fn value<'n>(&self, value: &Value, mut names: impl Iterator<Item = &'n str>, is_marked: bool) -> String {
        let is_hidden = is_marked || names.any(|name| self.is_named(name));
        match value {
            Value::Null => "null".into(),
            Value::Object(_) => "an object".into(),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::String(text)
                if text.trim_start().starts_with(['{', '[', '"']) && serde_json::from_str::<Value>(text).is_ok() =>
            {
                "a string that holds JSON, as if it was stringified twice".into()
            }
            Value::String(text) if is_hidden || self.may_hold_one(text) => "a string (not shown)".into(),
            Value::Number(_) if is_hidden => "a number (not shown)".into(),
            Value::Bool(_) if is_hidden => "a boolean (not shown)".into(),
            Value::String(text) if text.chars().nth(SHOWN_CHARACTERS).is_some() => {
                format!(
                    "the string {} ({} characters)",
                    literal(&clip(text, SHOWN_CHARACTERS / 2)),
                    text.chars().count()
                )
            }
            Value::String(text) => format!("the string {}", literal(text)),
            other => other.to_string(),
        }
    }

    /// Such as a token, `password=x`, or JSON that was cut short.
    fn may_hold_one(&self, text: &str) -> bool {
        let text = &*clip(text, 4096);
        let has_secret_key = || {
            text.split_inclusive([':', '='])
                .any(|start| start.ends_with([':', '=']) && is_secret(start.trim_end_matches([':', '=', '"', '\\'])))
        };
        is_token(text) || redact(text) != text || has_secret_key() || self.segments.iter().any(|secret| secret == text)
    }
}
