//! Keeps descriptions short. In real documents they are most of the bytes.

use crate::text::{has_any, one_line, squash};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// A shorter description costs about as much as pointing to it.
const MIN_REPEATED_BYTES: usize = 30;
const MIN_SHORTENED_BYTES: usize = 80;
/// A sentence with one of these states a rule that a caller must know, and is never left out.
const RULE_MARKS: [&str; 10] =
    ["default", "must", "required", "one of", "valid ", "possible", "allowed", "deprecated", "maximum", "minimum"];

#[derive(Default)]
pub struct Wording<'a> {
    /// Each long description so far, with the name that it was first given for.
    said: FxHashMap<&'a str, String>,
    /// On for the far models of a long answer, which `get_api_model` gives in full.
    pub is_brief: bool,
    pub has_shortened: bool,
}

impl<'a> Wording<'a> {
    pub fn description(&mut self, name: &str, text: &'a str) -> Cow<'a, str> {
        let text = without_name(name, text);
        if text.len() < MIN_REPEATED_BYTES {
            return text.into();
        }
        match self.said.get(text) {
            Some(first) if first == name => return "as above".into(),
            Some(first) if first.len() < MIN_REPEATED_BYTES / 2 => return format!("as for {first}").into(),
            Some(_) => {}
            None => drop(self.said.insert(text, name.into())),
        }
        let shortened = (self.is_brief && text.len() >= MIN_SHORTENED_BYTES).then(|| gist(&one_line(text))).flatten();
        self.has_shortened |= shortened.is_some();
        shortened.map_or(text.into(), Into::into)
    }
}

/// Go's comments open with the name of what they describe: `Size is the file's length`.
fn without_name<'t>(name: &str, text: &'t str) -> &'t str {
    let opens_with_name = |first: &str| first.len() <= name.len() && squash(first) == squash(name);
    let Some((_, rest)) = text.split_once(' ').filter(|(first, _)| opens_with_name(first)) else { return text };
    let is_verb = |word: &str| word.ends_with('s') && word.bytes().all(|b| b.is_ascii_lowercase());
    let after_is = ["is the ", "is a ", "is an ", "are the ", "is "].iter().find_map(|words| rest.strip_prefix(words));
    after_is.unwrap_or(if rest.split_once(' ').is_some_and(|(word, _)| is_verb(word)) { rest } else { text })
}

/// The first sentence and those that state a rule, if that leaves any out. Only English prose has such sentence ends.
fn gist(text: &str) -> Option<String> {
    let is_end = |&at: &usize| {
        text[..at].ends_with(|c: char| c.is_ascii_lowercase() || c == ')')
            && text[at + 2..].starts_with(|c: char| c.is_ascii_uppercase())
    };
    let ends: Vec<_> =
        text.match_indices(". ").map(|(at, _)| at).filter(is_end).map(|at| at + 2).chain([text.len()]).collect();
    let later = ends.windows(2).map(|span| &text[span[0]..span[1]]);
    let kept: String =
        [&text[..ends[0]]].into_iter().chain(later.filter(|sentence| has_any(sentence, &RULE_MARKS))).collect();
    (kept.len() < text.len()).then(|| kept.trim_end().to_owned() + "…")
}
