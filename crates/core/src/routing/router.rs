//! Matches a concrete URL against path templates. The URL is only read, never requested.

use crate::model::schema::{Graph, Schema, Types};
use crate::model::split_origin;
use crate::model::{ANY_SEGMENT, is_pattern_of_segments};
use crate::model::{Document, Entry, Location, METHODS, Piece, Template};
use crate::text::percent_decode;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::OnceCell;

/// What a user has at hand: `[METHOD] [scheme://host]/path[?query]`.
#[derive(Debug)]
pub struct RequestLine<'t> {
    pub method: Option<&'static str>,
    /// The text after the method.
    pub text: &'t str,
    pub path: &'t str,
    pub query: &'t str,
}

#[derive(Debug)]
pub struct Match<'d, 'a> {
    pub entry: &'d Entry<'a>,
    /// What stood before the template.
    pub prefix: String,
    /// Whether the prefix is empty, or is one that the document or its page accounts for.
    pub is_certain: bool,
    /// Whether each value fits its parameter's type.
    pub is_well_typed: bool,
    pub rank: Rank,
    pub values: Vec<(&'a str, String)>,
}

/// Higher is better, field by field.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    segments: Vec<Fit>,
    pub has_same_last_slash: bool,
    query: QueryFit,
}

/// How a URL meets the fixed query that some documents write into a path.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum QueryFit {
    Lacks,
    NoneNeeded,
    /// With its length, since a longer one says more.
    Has(usize),
}

/// How closely a segment of a URL is described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    UnknownPrefix,
    Rest,
    Variable,
    PartlyLiteral,
    Literal,
}

/// A document's templates, ready for any number of URLs.
#[derive(Debug)]
pub struct Router<'g, 'd, 'a> {
    document: &'d Document<'a>,
    graph: &'g Graph<'a>,
    /// By the last segment, for the routes in which that is a literal.
    by_ending: FxHashMap<&'a str, Vec<Route<'d, 'a>>>,
    open_ended: Vec<Route<'d, 'a>>,
}

#[derive(Debug)]
struct Route<'d, 'a> {
    entry: &'d Entry<'a>,
    pattern: OnceCell<Pattern<'a>>,
}

#[derive(Debug)]
struct Pattern<'a> {
    segments: Vec<Vec<Token<'a>>>,
    query: &'a str,
    ends_with_slash: bool,
}

#[derive(Clone, Copy, Debug)]
enum Token<'a> {
    Literal(&'a str),
    Variable(&'a str),
    /// One or more whole segments.
    Rest(&'a str),
}

impl<'t> RequestLine<'t> {
    pub fn new(text: &'t str) -> Self {
        let text = text.trim();
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or_default();
        let method = METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(first));
        let text = if method.is_some() { rest.trim() } else { text };
        // A quote at the end alone is part of a value, as in `?filter=town eq 'Ulm'`.
        let text = if text.starts_with(['"', '\'', '`']) { text.trim_matches(|c| text.starts_with(c)) } else { text };
        let sent = &text[..outside_braces(text, |c| c == '#').unwrap_or(text.len())];
        let (address, query) =
            outside_braces(sent, |c| c == '?').map_or((sent, ""), |at| (&sent[..at], &sent[at + 1..]));
        let path = match split_origin(address) {
            (origin, "") if origin.contains("//") => "/",
            (_, "") => address,
            (_, path) => path,
        };
        Self { method, text, path, query }
    }

    /// Whether it has the operation's method, or names none.
    pub fn may_be_for(&self, entry: &Entry) -> bool {
        self.method.is_none_or(|method| entry.method == method)
    }

    pub fn is_address(&self) -> bool {
        self.text.contains('/') && outside_braces(self.path, |c| c == ' ').is_none()
    }
}

/// Source code may have any character inside `${…}`.
pub fn outside_braces(text: &str, is_wanted: impl Fn(char) -> bool) -> Option<usize> {
    let mut depth = 0;
    text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        is_wanted(c) && depth <= 0
    })
}

/// Whether a value is how source code or a template writes "any value".
pub fn is_placeholder(value: &str) -> bool {
    value.starts_with(['{', ':', '<', '$']) || value.contains("${")
}

pub fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

impl<'g, 'd, 'a> Router<'g, 'd, 'a> {
    pub fn new(document: &'d Document<'a>, graph: &'g Graph<'a>) -> Self {
        let mut router = Self { document, graph, by_ending: FxHashMap::default(), open_ended: Vec::new() };
        for entry in document.operations() {
            let route = Route { entry, pattern: OnceCell::new() };
            let is_literal =
                |last: &&str| !last.contains(['{', '}', '*', '?', '#', ':']) && !entry.path.contains(['?', '#']);
            match segments(entry.path).next_back().filter(is_literal) {
                Some(last) => router.by_ending.entry(last).or_default().push(route),
                None => router.open_ended.push(route),
            }
        }
        router
    }

    /// Every template that fits, best first.
    pub fn matches(&self, wanted: &RequestLine) -> Vec<Match<'d, 'a>> {
        let values: Vec<_> = segments(wanted.path).map(percent_decode).collect();
        let ending_alike = values.last().and_then(|last| self.by_ending.get(&**last));
        let routes = ending_alike.into_iter().flatten().chain(&self.open_ended);
        let mut matches: Vec<_> = routes.filter_map(|route| self.try_route(route, wanted, &values)).collect();
        matches.sort_by(|a, b| {
            let quality = |found: &Match| (found.is_certain, found.is_well_typed);
            (quality(b), &b.rank, a.entry.key()).cmp(&(quality(a), &a.rank, b.entry.key()))
        });
        matches
    }

    fn try_route(&self, route: &Route<'d, 'a>, wanted: &RequestLine, values: &[Cow<str>]) -> Option<Match<'d, 'a>> {
        let entry = route.entry;
        let pattern = route.pattern.get_or_init(|| Pattern::new(entry));
        let spare = values.len().checked_sub(pattern.segments.len())?;
        // The spare segments are a prefix, or else a variable takes all that follow a known one.
        let prefix_length = if pattern.has_rest() { self.known_prefix_length(entry, &values[..spare]) } else { spare };
        let (prefix, own) = values.split_at(prefix_length);
        let mut variables = Vec::new();
        let fits = pattern.bind(own, &mut variables)?;

        let prefix: String = prefix.iter().flat_map(|segment| ["/", segment]).collect();
        let is_certain = prefix.is_empty() || self.document.base_paths(Some(entry)).contains(&prefix);
        let is_well_typed = self.values_fit(entry, &variables);
        if !is_certain && (!is_well_typed || fits.iter().all(|fit| *fit <= Fit::Variable)) {
            return None;
        }
        let prefix_fit = if is_certain { Fit::Literal } else { Fit::UnknownPrefix };
        let rank = Rank {
            segments: std::iter::repeat_n(prefix_fit, prefix_length).chain(fits).collect(),
            has_same_last_slash: pattern.ends_with_slash == wanted.path.ends_with('/'),
            query: pattern.query_fit(wanted.query),
        };
        Some(Match { entry, prefix, is_certain, is_well_typed, rank, values: variables })
    }

    fn known_prefix_length(&self, entry: &Entry<'a>, values: &[Cow<str>]) -> usize {
        let bases = self.document.base_paths(Some(entry));
        let length = |base: &String| {
            let count = segments(base).count();
            segments(base).eq(values.iter().take(count).map(|value| &**value)).then_some(count)
        };
        bases.iter().filter_map(length).max().unwrap_or(0)
    }

    fn values_fit(&self, entry: &Entry<'a>, variables: &[(&str, String)]) -> bool {
        let mut given = variables.iter().filter(|(_, value)| !is_placeholder(value)).peekable();
        if given.peek().is_none() {
            return true;
        }
        let parameters = self.document.parameters(entry, Location::Path);
        given.all(|(name, value)| {
            let declared = parameters.iter().find(|parameter| parameter.name == *name);
            declared.is_none_or(|parameter| could_be(value, &self.graph.schema(&parameter.payload.slot)))
        })
    }
}

fn could_be(value: &str, schema: &Schema) -> bool {
    if let Some(choices) = &schema.rules.choices {
        return choices.iter().any(|choice| choice.value.text().eq_ignore_ascii_case(value));
    }
    match schema.kinds() {
        Types::INTEGER => value.parse::<i128>().is_ok(),
        Types::NUMBER => value.parse::<f64>().is_ok_and(f64::is_finite),
        Types::BOOLEAN => value.to_ascii_lowercase().parse::<bool>().is_ok(),
        _ if schema.rules.format == Some("uuid") => value.bytes().filter(u8::is_ascii_hexdigit).count() == 32,
        _ => true,
    }
}

impl<'a> Pattern<'a> {
    fn new(entry: &Entry<'a>) -> Self {
        let template = Template::parse(entry.path);
        let segments_of = |name| {
            let declared = entry.written_parameters().find(|parameter| parameter.text("name") == name)?;
            Some(declared.get("schema").unwrap_or(declared).text("pattern"))
                .filter(|pattern| !pattern.is_empty() && is_pattern_of_segments(pattern))
        };
        let mut pattern = Self { segments: vec![Vec::new()], query: template.query, ends_with_slash: false };
        for piece in template.pieces {
            match piece {
                Piece::Literal(text) => pattern.push_literal(text),
                Piece::Variable(variable) => match variable.segments {
                    Some(segments) => pattern.push_literal(segments),
                    None if variable.spans_segments => pattern.push(Token::Rest(variable.name)),
                    None => match segments_of(variable.name) {
                        Some(segments) => pattern.push_segments(segments),
                        None => pattern.push(Token::Variable(variable.name)),
                    },
                },
            }
        }
        pattern.ends_with_slash = pattern.segments.last().is_some_and(Vec::is_empty);
        pattern.segments.retain(|tokens| !tokens.is_empty());
        pattern
    }

    /// From a pattern such as `shelves/[^/]+/books/.+`.
    fn push_segments(&mut self, pattern: &'a str) {
        for (index, literal) in pattern.trim_end_matches(".+").split(ANY_SEGMENT).enumerate() {
            if index > 0 {
                self.push(Token::Variable(""));
            }
            self.push_literal(literal);
        }
        if pattern.ends_with(".+") {
            self.push(Token::Rest(""));
        }
    }

    fn push_literal(&mut self, text: &'a str) {
        for (index, segment) in text.split('/').enumerate() {
            if index > 0 {
                self.segments.push(Vec::new());
            }
            match segment {
                "" => {}
                "*" => self.push(Token::Variable("")),
                "**" => self.push(Token::Rest("")),
                _ => self.push(Token::Literal(segment)),
            }
        }
    }

    fn push(&mut self, token: Token<'a>) {
        if let Some(segment) = self.segments.last_mut() {
            segment.push(token);
        }
    }

    fn query_fit(&self, given: &str) -> QueryFit {
        if self.query.is_empty() {
            QueryFit::NoneNeeded
        } else if self.query.split('&').all(|pair| given.split('&').any(|own| own == pair)) {
            QueryFit::Has(self.query.len())
        } else {
            QueryFit::Lacks
        }
    }

    fn has_rest(&self) -> bool {
        self.segments.iter().any(|tokens| takes_rest(tokens))
    }

    /// How each of `values` fits, if all do. The first variable that may span segments takes those that are spare.
    fn bind(&self, mut values: &[Cow<str>], variables: &mut Vec<(&'a str, String)>) -> Option<Vec<Fit>> {
        let mut spare = values.len().checked_sub(self.segments.len())?;
        let mut fits = Vec::new();
        for tokens in &self.segments {
            let count = 1 + if takes_rest(tokens) { std::mem::take(&mut spare) } else { 0 };
            let (own, rest) = values.split_at(count);
            let value = if count == 1 { Cow::Borrowed(&*own[0]) } else { own.join("/").into() };
            fits.extend(std::iter::repeat_n(bind_segment(tokens, &value, variables)?, count));
            values = rest;
        }
        Some(fits)
    }
}

fn takes_rest(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token, Token::Rest(_)))
}

/// One segment of a template, such as `pets`, `{id}` or `{name}.{extension}`.
fn bind_segment<'a>(tokens: &[Token<'a>], mut value: &str, variables: &mut Vec<(&'a str, String)>) -> Option<Fit> {
    for (index, token) in tokens.iter().enumerate() {
        let (Token::Variable(name) | Token::Rest(name)) = *token else {
            value = value.strip_prefix(token.literal()?)?;
            continue;
        };
        let length = match &tokens[index + 1..] {
            [Token::Literal(last)] => value.strip_suffix(last)?.len(),
            // The last variable takes the least, so that `{name}.{ext}` reads `logo.dark.png` as a server does.
            [Token::Literal(next), _] => value.rfind(next)?,
            [Token::Literal(next), ..] => value.find(next)?,
            _ => value.len(),
        };
        let (taken, rest) = value.split_at(length);
        if taken.is_empty() {
            return None;
        }
        variables.push((name, taken.into()));
        value = rest;
    }
    let literals = tokens.iter().filter_map(|token| token.literal()).count();
    value.is_empty().then_some(match literals {
        0 if takes_rest(tokens) => Fit::Rest,
        0 => Fit::Variable,
        _ if literals < tokens.len() => Fit::PartlyLiteral,
        _ => Fit::Literal,
    })
}

impl<'a> Token<'a> {
    fn literal(self) -> Option<&'a str> {
        if let Self::Literal(text) = self { Some(text) } else { None }
    }
}
