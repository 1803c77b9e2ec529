//! Matches a concrete URL against path templates. The URL is only read, never requested.

use crate::document::schema::{Graph, Type};
use crate::document::{Document, Entry, Location, METHODS};
use crate::text::percent_decode;

/// What a user has at hand: `[METHOD] [scheme://host]/path[?query]`.
pub struct Concrete<'t> {
    pub method: Option<&'static str>,
    /// The text after the method.
    pub text: &'t str,
    pub path: &'t str,
    query: &'t str,
}

pub struct Match<'a> {
    pub entry: &'a Entry<'a>,
    /// What stood before the template.
    pub prefix: String,
    /// Whether the prefix is empty, or is one that the document or its page accounts for.
    pub is_certain: bool,
    /// Higher is better: how literal each segment is, then whether the trailing slash and the key's query agree.
    pub rank: (Vec<u8>, bool, usize),
}

impl<'t> Concrete<'t> {
    pub fn new(text: &'t str) -> Self {
        let text = text.trim();
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or_default();
        let method = METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(first));
        let text = if method.is_some() { rest.trim() } else { text }.trim_matches(['"', '\'', '`']);
        let sent = text.split('#').next().unwrap_or_default();
        let (address, query) = sent.split_once('?').unwrap_or((sent, ""));
        let has_bare_host =
            address.split_once('/').is_some_and(|(first, _)| first.contains(['.', ':']) || first == "localhost");
        let path = match address.split_once("://").map(|(_, rest)| rest).or(has_bare_host.then_some(address)) {
            Some(rest) => rest.find('/').map_or("/", |start| &rest[start..]),
            None => address,
        };
        Self { method, text, path, query }
    }

    pub fn is_address(&self) -> bool {
        self.text.contains('/') && !self.path.contains(char::is_whitespace)
    }

    /// Every template that fits, best first.
    pub fn matches<'a>(&self, document: &'a Document<'a>) -> Vec<Match<'a>> {
        let values: Vec<_> = segments(self.path).map(percent_decode).collect();
        let graph = Graph::new(&document.references);
        let try_entry = |entry: &'a Entry<'a>| {
            let (template, key_query) = entry.path.split_once(['?', '#']).unwrap_or((entry.path, ""));
            let (mut left, mut literalness, mut variables) = (values.as_slice(), Vec::new(), Vec::new());
            for pattern in segments(template).rev() {
                let (value, rest) = left.split_last()?;
                literalness.push(match_segment(pattern, value, &mut variables)?);
                left = rest;
            }
            let prefix: String = left.iter().flat_map(|segment| ["/", segment]).collect();
            let is_certain = prefix.is_empty() || document.base_paths(entry).contains(&prefix);
            let is_plausible = is_certain || literalness.iter().any(|&level| level > VARIABLE);
            if !is_plausible || !variables_fit(document, &graph, entry, &variables) {
                return None;
            }
            literalness.resize(values.len(), if is_certain { LITERAL } else { UNKNOWN_PREFIX });
            literalness.reverse();
            let query_fit = if key_query.is_empty() { 1 } else { 2 * usize::from(self.query.contains(key_query)) };
            Some(Match {
                entry,
                prefix,
                is_certain,
                rank: (literalness, template.ends_with('/') == self.path.ends_with('/'), query_fit),
            })
        };
        let mut matches: Vec<_> = document.entries.iter().filter_map(try_entry).collect();
        matches.sort_by(|a, b| (b.is_certain, &b.rank, a.entry.key()).cmp(&(a.is_certain, &a.rank, b.entry.key())));
        matches
    }
}

const UNKNOWN_PREFIX: u8 = 0;
const VARIABLE: u8 = 1;
const PARTLY_LITERAL: u8 = 2;
const LITERAL: u8 = 3;

fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

/// How literally `value` matches one segment of a template, such as `pets`, `{id}` or `{name}.{extension}`.
fn match_segment<'p, 'v>(pattern: &'p str, value: &'v str, variables: &mut Vec<(&'p str, &'v str)>) -> Option<u8> {
    let Some((head, mut pattern)) = pattern.split_once('{') else { return (pattern == value).then_some(LITERAL) };
    let (mut value, mut has_literal) = (value.strip_prefix(head)?, !head.is_empty());
    loop {
        let (name, rest) = pattern.split_once('}')?;
        let (literal, next) = rest.split_once('{').map_or((rest, None), |(literal, next)| (literal, Some(next)));
        let (taken, left) =
            if next.is_some() { value.split_once(literal)? } else { (value.strip_suffix(literal)?, "") };
        variables.push((name, Some(taken).filter(|taken| !taken.is_empty())?));
        has_literal |= !literal.is_empty();
        let Some(next) = next else { return Some(if has_literal { PARTLY_LITERAL } else { VARIABLE }) };
        (pattern, value) = (next, left);
    }
}

fn variables_fit<'a>(
    document: &Document<'a>,
    graph: &Graph<'a>,
    entry: &'a Entry<'a>,
    variables: &[(&str, &str)],
) -> bool {
    if variables.is_empty() {
        return true;
    }
    let parameters = document.operation(entry).parameters;
    variables.iter().all(|&(name, value)| {
        let declared =
            parameters.iter().find(|parameter| parameter.location == Location::Path && parameter.name == name);
        let is_placeholder = value.starts_with(['{', ':', '<', '$']);
        let Some(node) = declared.and_then(|parameter| parameter.payload.schema).filter(|_| !is_placeholder) else {
            return true;
        };
        let schema = graph.schema(&[node]);
        let is_listed = |choices: crate::document::schema::Choices| {
            choices.values().any(|choice| choice.scalar().is_some_and(|choice| choice.eq_ignore_ascii_case(value)))
        };
        match schema.types()[..] {
            [Type::Array] => true,
            _ if schema.facts.choices.is_some() => schema.facts.choices.is_some_and(is_listed),
            [Type::Integer] => value.parse::<i128>().is_ok(),
            [Type::Number] => value.parse::<f64>().is_ok_and(f64::is_finite),
            [Type::Boolean] => value.to_ascii_lowercase().parse::<bool>().is_ok(),
            _ if schema.facts.format == Some("uuid") => value.bytes().filter(u8::is_ascii_hexdigit).count() == 32,
            _ => true,
        }
    })
}
