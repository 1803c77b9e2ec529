//! Keeps a document's text mere text wherever it is written: a comment, Markdown or a terminal.

use serde::Serialize;
use std::borrow::Cow;

/// Characters that end a line, drive a terminal or reorder what is shown.
fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

fn has_active(text: &str) -> bool {
    // Every active character starts with one of these bytes. Checking them all is much faster than decoding.
    let is_suspect = |b: u8| (b < 0x20) | (b == 0x7f) | (b == 0xc2) | (b == 0xe2) | (b == 0xef);
    text.bytes().fold(false, |seen, b| seen | is_suspect(b)) && text.contains(is_active)
}

/// The text on one line, with each run of white space or control characters as one space.
pub fn one_line(text: &str) -> Cow<'_, str> {
    if !has_active(text) {
        return Cow::Borrowed(text.trim());
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c| c == ' ' || is_active(c)).filter(|word| !word.is_empty()) {
        line.push_str(word);
        line.push(' ');
    }
    line.pop();
    Cow::Owned(line)
}

/// One line in which Markdown finds no link, image, tag, code or emphasis.
pub fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in one_line(text).chars() {
        let opens_emphasis = c == '_' && !previous.is_alphanumeric();
        if matches!(c, '\\' | '`' | '*' | '<' | '[' | ']') || opens_emphasis {
            out.push('\\');
        }
        out.push(c);
        previous = c;
    }
    out
}

/// The same for text that is to be copied, such as a path: only what could load, link or hide something is escaped.
pub fn unlinked(text: &str) -> String {
    one_line(text).replace('<', r"\<").replace('`', r"\`").replace("](", r"]\(")
}

/// Undoes `plain` and `unlinked`, for a name that was copied from our own text.
pub fn unescaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        out.push(characters.next_if(|next| c == '\\' && "\\`*<[]_(".contains(*next)).unwrap_or(c));
    }
    out
}

/// At most `limit` characters, and an ellipsis if there were more.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return Cow::Borrowed(text);
    }
    match text.char_indices().nth(limit) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// The first `limit` names, and how many were left out.
pub fn some_of<T: AsRef<str>>(names: &[T], limit: usize) -> String {
    let shown: Vec<_> = names.iter().take(limit).map(|name| clip(name.as_ref(), 200)).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Escapes the active characters that JSON allows inside its strings.
pub fn inert_json(json: String) -> String {
    let is_raw = |c: char| c >= '\u{7f}' && is_active(c);
    if !json.contains(is_raw) {
        return json;
    }
    let mut inert = String::with_capacity(json.len());
    for c in json.chars() {
        if is_raw(c) {
            inert += &format!("\\u{:04x}", u32::from(c));
        } else {
            inert.push(c);
        }
    }
    inert
}

/// A value as a JSON literal, which is a TypeScript literal too.
pub fn literal(value: &(impl Serialize + ?Sized)) -> String {
    inert_json(serde_json::to_string(value).unwrap_or_default())
}

/// The same for a string, added to `out`.
pub fn push_literal(text: &str, out: &mut String) {
    if has_active(text) || memchr::memchr2(b'"', b'\\', text.as_bytes()).is_some() {
        out.push_str(&literal(text));
    } else {
        out.extend(["\"", text, "\""]);
    }
}

/// The name under which a unit variant is serialised.
pub fn wire_name(variant: &impl Serialize) -> String {
    literal(variant).trim_matches('"').to_owned()
}

/// Lower-case letters and digits alone, so that `Pet Store`, `pet-store` and `petStore` compare equal.
pub fn squash(text: &str) -> String {
    squashed(text).collect()
}

/// Whether both squash to the same.
pub fn is_alike(first: &str, second: &str) -> bool {
    squashed(first).eq(squashed(second))
}

fn squashed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

pub fn percent_decode(text: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy()
}

/// Whether the text contains one of the lower-case marks, in any letter case. No mark is empty.
pub fn has_any(text: &str, marks: &[&str]) -> bool {
    let has = |mark: &[u8]| {
        let mut windows = text.as_bytes().windows(mark.len());
        windows.any(|window| window[0].to_ascii_lowercase() == mark[0] && window.eq_ignore_ascii_case(mark))
    };
    marks.iter().any(|mark| has(mark.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn active_characters_never_survive() {
        assert_eq!(one_line(" a\r\n\u{1b}[2J\u{2028}b\u{9b}\u{202e}c，d "), "a [2J b c，d");
        assert_eq!(plain("![x](u) <b> `c` _d_ a_b"), r"!\[x\](u) \<b> \`c\` \_d_ a_b");
        assert_eq!(literal("a\u{2028}\u{9b}\n"), r#""a\u2028\u009b\n""#);
    }

    #[test]
    fn clipping_is_visible() {
        assert_eq!(clip("订单列表", 2), "订单…");
        assert_eq!(clip("订单", 2), "订单");
        assert_eq!(some_of(&["a", "b", "c"], 2), "a, b and 1 more");
    }
}
