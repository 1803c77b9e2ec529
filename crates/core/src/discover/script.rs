//! Splits JavaScript into tokens and pairs its brackets. It never fails, and it runs nothing.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A quoted string or a template.
    Text,
    /// An opening bracket, with the index of the token that closes it.
    Open(usize),
    Close,
    Operator,
}

pub struct Script<'a> {
    source: &'a str,
    tokens: Vec<(Kind, Range<usize>)>,
}

impl<'a> Script<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut script = Self { source, tokens: Vec::new() };
        let (mut at, mut unclosed) = (0, Vec::new());
        while let Some(first) = source[at..].chars().next() {
            let rest = &source[at..];
            let (kind, length) = match first {
                _ if first.is_whitespace() => (None, first.len_utf8()),
                '/' if rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
                '/' if rest.starts_with("/*") => (None, rest.find("*/").map_or(rest.len(), |end| end + 2)),
                '/' if script.expects_value() => (Some(Kind::Operator), quoted_length(rest)),
                '"' | '\'' | '`' => (Some(Kind::Text), quoted_length(rest)),
                '(' | '[' | '{' => (Some(Kind::Open(usize::MAX)), 1),
                ')' | ']' | '}' => (Some(Kind::Close), 1),
                _ if is_word(first) => (Some(Kind::Word), rest.find(|c| !is_word(c)).unwrap_or(rest.len())),
                '=' | '!' | '|' | '&' => {
                    (Some(Kind::Operator), 1 + rest[1..].bytes().take_while(|b| b"=>|&".contains(b)).count())
                }
                _ => (Some(Kind::Operator), first.len_utf8()),
            };
            let index = script.tokens.len();
            match kind {
                Some(Kind::Open(_)) => unclosed.push(index),
                Some(Kind::Close) => {
                    unclosed.pop().into_iter().for_each(|open| script.tokens[open].0 = Kind::Open(index))
                }
                _ => {}
            }
            script.tokens.extend(kind.map(|kind| (kind, at..at + length)));
            at += length;
        }
        let end = script.tokens.len();
        unclosed.into_iter().for_each(|open| script.tokens[open].0 = Kind::Open(end));
        script
    }

    /// Tells a regular expression from a division.
    fn expects_value(&self) -> bool {
        self.tokens.last().is_none_or(|(kind, _)| matches!(kind, Kind::Open(_) | Kind::Operator))
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|(kind, _)| *kind)
    }

    /// A token as it is written; `""` past either end.
    pub fn token(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |(_, span)| &self.source[span.clone()])
    }

    /// A word, or a string without its quotes: the two ways to write a key.
    pub fn name(&self, index: usize) -> &'a str {
        self.token(index).trim_matches(['"', '\'', '`'])
    }

    /// The source of a token, up to its closing bracket if it has one.
    pub fn source(&self, index: usize) -> &'a str {
        let start = self.tokens.get(index).map_or(self.source.len(), |(_, span)| span.start);
        let end = self.tokens.get(self.after(index) - 1).map_or(self.source.len(), |(_, span)| span.end);
        &self.source[start..end]
    }

    /// The index that follows a token, or the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        match self.kind(index) {
            Some(Kind::Open(close)) => close + 1,
            _ => index + 1,
        }
    }

    /// Where each comma-separated part of a bracketed group starts.
    pub fn parts(&self, open: usize) -> impl Iterator<Item = usize> {
        let close = self.after(open) - 1;
        let level = std::iter::successors(Some(open + 1), |&index| Some(self.after(index)));
        level
            .take_while(move |&index| index < close)
            .filter(move |&index| index == open + 1 || self.token(index - 1) == ",")
    }

    /// The value of a string token.
    pub fn text(&self, index: usize) -> Option<String> {
        let token = self.token(index);
        let quote = token.chars().next().filter(|_| self.kind(index) == Some(Kind::Text))?;
        Some(unescape(token[1..].strip_suffix(quote)?))
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of a string, template or regular expression. Only a template goes on past its line.
fn quoted_length(text: &str) -> usize {
    let quote = text.as_bytes()[0];
    let mut escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        if !escaped && (byte == quote || byte == b'\n' && quote != b'`') {
            return index + 1;
        }
        escaped = !escaped && byte == b'\\';
    }
    text.len()
}

fn unescape(mut rest: &str) -> String {
    // UTF-16, so that an escaped surrogate pair becomes one character.
    let mut units = Vec::with_capacity(rest.len());
    while let Some((literal, escape)) = rest.split_once('\\') {
        units.extend(literal.encode_utf16());
        let mut characters = escape.chars();
        let letter = characters.next().unwrap_or('\\');
        rest = characters.as_str();
        let digits = match letter {
            'u' => 4,
            'x' => 2,
            _ => 0,
        };
        if let Some(unit) = rest.get(..digits).and_then(|hex| u16::from_str_radix(hex, 16).ok()) {
            units.push(unit);
            rest = &rest[digits..];
        } else if letter != '\n' {
            let meant = [('n', '\n'), ('r', '\r'), ('t', '\t')]
                .iter()
                .find(|pair| pair.0 == letter)
                .map_or(letter, |pair| pair.1);
            units.extend_from_slice(meant.encode_utf16(&mut [0; 2]));
        }
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
