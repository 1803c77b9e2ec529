//! Splits text into the words of identifiers and prose, and into single ideographs. A search spends most of its time here.

use rust_stemmers::{Algorithm, Stemmer};

/// Nouns that the stemmer would take for a form of a word that means something else: a revision is no editing.
const OWN_STEMS: [&str; 18] = [
    "revision",
    "provision",
    "setting",
    "application",
    "collection",
    "department",
    "production",
    "commission",
    "customer",
    "container",
    "community",
    "authority",
    "general",
    "generic",
    "important",
    "university",
    "activity",
    "position",
];

#[derive(Debug)]
pub enum Lexeme<'t> {
    /// As written. `getHTTPStatus2` is `get`, `HTTP`, `Status` and `2`.
    Word(&'t str),
    /// A character of a script that has no spaces, and the text from it on.
    Ideograph(char, &'t str),
}

pub fn is_ideograph(c: char) -> bool {
    ('\u{3040}'..='\u{d7ff}').contains(&c)
}

#[inline]
pub fn lexemes<'t>(text: &'t str, mut visit: impl FnMut(Lexeme<'t>)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        if byte.is_ascii_alphabetic() {
            let capitals = run_end(bytes, at, u8::is_ascii_uppercase);
            at = run_end(bytes, capitals, u8::is_ascii_lowercase);
            // The last of several capitals begins the next word, unless only a plural `s` follows.
            if capitals - start > 1 && at > capitals && &bytes[capitals..at] != b"s" {
                at = capitals - 1;
            }
            if bytes.get(at).is_some_and(|next| (0xc3..0xe0).contains(next)) {
                at = word_end(text, at);
            }
        } else if byte.is_ascii_digit() {
            at = run_end(bytes, at, u8::is_ascii_digit);
        } else if byte.is_ascii() {
            at += 1;
            continue;
        } else {
            let Some(c) = text[at..].chars().next() else { return };
            at += c.len_utf8();
            if is_ideograph(c) {
                visit(Lexeme::Ideograph(c, &text[start..]));
                continue;
            } else if !c.is_alphabetic() {
                continue;
            }
            at = word_end(text, at);
        }
        visit(Lexeme::Word(&text[start..at]));
    }
}

#[inline(always)]
fn run_end(bytes: &[u8], mut at: usize, is_within: impl Fn(&u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(&is_within) {
        at += 1;
    }
    at
}

fn word_end(text: &str, from: usize) -> usize {
    text[from..].find(|c: char| !c.is_alphabetic() || is_ideograph(c)).map_or(text.len(), |length| from + length)
}

/// What a word has in common with its inflections.
pub fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    match word.as_str() {
        // The stemmer takes the first two for `ad`, and leaves short words alone.
        "added" | "adding" => "add".into(),
        "ids" => "id".into(),
        _ if word.len() > 6 && OWN_STEMS.contains(&word.trim_end_matches('s')) => word.trim_end_matches('s').into(),
        _ if word.len() < 4 || !word.is_ascii() => word,
        _ => Stemmer::create(Algorithm::English).stem(&word).into_owned(),
    }
}

/// Whether one slip of the fingers, or two in a long word, turns one into the other.
pub fn is_typo(typed: &str, word: &str) -> bool {
    let allowed = if typed.len() >= 9 { 2 } else { 1 };
    typed.len().min(word.len()) >= 4
        && typed.len().abs_diff(word.len()) <= allowed
        && strsim::osa_distance(typed, word) <= allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_every_case_style_and_script() {
        let mut found = Vec::new();
        lexemes("getHTTPStatus2 user_IDs/查询，Größe Заказ", |lexeme| match lexeme {
            Lexeme::Word(word) => found.push(word.to_owned()),
            Lexeme::Ideograph(c, _) => found.push(c.into()),
        });
        assert_eq!(found, ["get", "HTTP", "Status", "2", "user", "IDs", "查", "询", "Größe", "Заказ"]);
    }
}
