//! Takes the bulk out of a script before it is parsed: inline documents and long strings, which may be megabytes.
//!
//! This knows only strings, comments and brackets. Where it misreads, the rest merely stays too long to be parsed.

use oxc_allocator::Allocator;
use oxc_ast::ast::Expression;
use oxc_parser::Parser;
use oxc_span::SourceType;
use std::ops::Range;

const LONG_STRING_BYTES: usize = 2048;
const MAX_DEPTH: usize = 300;
/// Stands before the numbers of a script and of a cut in it, as an identifier.
const MARK: &str = "$cut$";

#[derive(Debug)]
pub struct Condensed<'s> {
    source: &'s str,
    /// The source without its cuts.
    pub code: String,
    pub is_too_deep: bool,
    cuts: Vec<Cut>,
}

#[derive(Debug)]
struct Cut {
    span: Range<usize>,
    is_document: bool,
}

/// A bracket that is open, and the keys directly inside it that make an object a document.
#[derive(Debug)]
struct Open {
    start: usize,
    has_version: bool,
    has_content: bool,
}

#[derive(Debug)]
pub enum Bulk {
    Document(String),
    Text(String),
}

impl<'s> Condensed<'s> {
    pub fn new(source: &'s str) -> Self {
        let mut script = Self { source, code: String::new(), is_too_deep: false, cuts: Vec::new() };
        script.find_cuts();
        let mut end = 0;
        for (index, cut) in script.cuts.iter().enumerate() {
            script.code.extend([&source[end..cut.span.start], &format!(" {MARK}{index} ")]);
            end = cut.span.end;
        }
        script.code.push_str(&source[end..]);
        script
    }

    /// The code, with marks that say which script they are in.
    pub fn numbered(&self, script: usize) -> String {
        self.code.replace(MARK, &format!("{MARK}{script}_"))
    }

    /// What an identifier in numbered code stands for, if it is a mark.
    pub fn bulk(scripts: &[Self], identifier: &str) -> Option<Bulk> {
        let (script, cut) = identifier.strip_prefix(MARK)?.split_once('_')?;
        let script = scripts.get(script.parse::<usize>().ok()?)?;
        let cut = script.cuts.get(cut.parse::<usize>().ok()?)?;
        let source = &script.source[cut.span.clone()];
        if cut.is_document { Some(Bulk::Document(source.into())) } else { string_value(source).map(Bulk::Text) }
    }

    pub fn documents(&self) -> impl Iterator<Item = &'s str> {
        self.cuts.iter().filter(|cut| cut.is_document).map(|cut| &self.source[cut.span.clone()])
    }

    pub fn long_strings(&self) -> impl Iterator<Item = String> {
        self.cuts.iter().filter(|cut| !cut.is_document).filter_map(|cut| string_value(&self.source[cut.span.clone()]))
    }

    fn find_cuts(&mut self) {
        let bytes = self.source.as_bytes();
        let mut open: Vec<Open> = Vec::new();
        let mut previous = b';';
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let rest = &bytes[at..];
            let length = match byte {
                _ if byte.is_ascii_whitespace() => rest.iter().take_while(|b| b.is_ascii_whitespace()).count(),
                b'/' if rest.starts_with(b"//") => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                b'/' if rest.starts_with(b"/*") => memchr::memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2),
                _ => {
                    let length = self.read_token(at, previous, &mut open);
                    previous = byte;
                    length
                }
            };
            if open.len() > MAX_DEPTH {
                self.is_too_deep = true;
                return;
            }
            at += length;
        }
    }

    /// Returns its length.
    fn read_token(&mut self, at: usize, previous: u8, open: &mut Vec<Open>) -> usize {
        let rest = &self.source.as_bytes()[at..];
        let length = match rest[0] {
            b'"' | b'\'' | b'`' => quoted_length(rest),
            b'/' if b"(,=:[!&|?{;".contains(&previous) => return quoted_length(rest),
            b'{' | b'[' | b'(' => {
                open.push(Open { start: at, has_version: false, has_content: false });
                return 1;
            }
            b'}' | b']' | b')' => {
                if let Some(object) = open.pop().filter(|object| object.has_version && object.has_content) {
                    self.cuts.truncate(self.cuts.partition_point(|cut| cut.span.start < object.start));
                    self.cuts.push(Cut { span: object.start..at + 1, is_document: true });
                }
                return 1;
            }
            _ => rest.iter().take_while(|b| b.is_ascii_alphanumeric() || !b.is_ascii()).count().max(1),
        };
        let token = &self.source[at..at + length];
        let is_key = || rest[length..].trim_ascii_start().starts_with(b":");
        match open.last_mut().filter(|_| matches!(previous, b'{' | b',')) {
            Some(object) if length < 10 && is_key() => {
                let key = token.trim_matches(['"', '\'']);
                object.has_version |= matches!(key, "openapi" | "swagger");
                object.has_content |= matches!(key, "paths" | "info");
            }
            _ if length > LONG_STRING_BYTES && is_plain_string(token) => {
                self.cuts.push(Cut { span: at..at + length, is_document: false });
            }
            _ => {}
        }
        length
    }
}

/// The length of a string, a template or a regular expression. Only a template goes on past its line.
fn quoted_length(text: &[u8]) -> usize {
    let quote = text[0];
    let mut at = 1;
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr3(quote, b'\\', b'\n', rest)) {
        at += found;
        match text[at] {
            b'\\' => at += 2,
            b'\n' if quote == b'`' => at += 1,
            _ => return at + 1,
        }
    }
    text.len()
}

/// Whether it is one literal, which the parser reads without recursion.
fn is_plain_string(token: &str) -> bool {
    let is_quoted = |quote| token.starts_with(quote) && token.ends_with(quote);
    let has_substitution = || {
        token.match_indices("${").any(|(at, _)| token[..at].bytes().rev().take_while(|b| *b == b'\\').count() % 2 == 0)
    };
    is_quoted('"') || is_quoted('\'') || is_quoted('`') && !has_substitution()
}

fn string_value(literal: &str) -> Option<String> {
    let allocator = Allocator::default();
    match Parser::new(&allocator, literal, SourceType::cjs()).parse_expression().ok()? {
        Expression::StringLiteral(string) => Some(string.value.to_string()),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.to_string()),
        _ => None,
    }
}
