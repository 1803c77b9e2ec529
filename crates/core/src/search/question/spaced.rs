//! Reads the part of a keyword that is in a script with spaces, such as English.

use super::{Concept, Question};
use crate::search::glossary::GLOSSARY;
use crate::search::words::{Lexeme, lexemes, stem};
use std::ops::Range;

// The weights of concepts, where a plain word is 1.
const HALF_OF_COMPOUND: f32 = 0.6;
const VALUE: f32 = 0.4;
const NUMBER_OR_LETTER: f32 = 0.2;
const IMPLIED_SEARCH: f32 = 0.7;
/// How fast the weight of a word falls with its place in a sentence, after the first few.
const LATER_WORD: f32 = 0.05;
const LEADING_WORDS: usize = 4;
/// How strongly the terms of a corrected word stand for it.
const CORRECTED: f32 = 0.6;

/// A word of the keyword, and how it is set there.
#[derive(Debug)]
struct Word<'k> {
    written: &'k str,
    lower: String,
    /// These two only in a sentence, where they mark a value to send more often than a word of the document.
    is_capitalised: bool,
    is_quoted: bool,
}

impl Word<'_> {
    fn is_number(&self) -> bool {
        self.written.starts_with(|c: char| c.is_ascii_digit())
    }

    fn is_filler(&self) -> bool {
        GLOSSARY.is_filler(&self.lower)
    }

    fn is_known(&self) -> bool {
        GLOSSARY.knows(&stem(&self.lower))
    }

    fn is_value(&self) -> bool {
        self.is_capitalised || self.is_quoted
    }

    /// The stem of this word and the next, written as one.
    fn joined_to(&self, next: &Word) -> String {
        stem(&format!("{}{}", self.lower, next.written))
    }
}

impl Question {
    pub(super) fn read_words(&mut self, keyword: &str) {
        let typed = typed_words(keyword);
        let are_all_fillers = typed.iter().all(|word| GLOSSARY.is_filler(&word.to_lowercase()));
        // Several words of which none is known are not slips of the fingers.
        let may_be_misspelt = typed.len() < 3 || typed.iter().any(|word| GLOSSARY.knows(&stem(word)));
        let words = in_context(keyword, typed);

        let mut names_something = false;
        let mut unread = words.iter().enumerate();
        while let Some((index, word)) = unread.next() {
            let next = words.get(index + 1);
            if let Some(next) = next.filter(|next| is_compound(word, next)) {
                self.add_compound(word, next);
                unread.next();
            } else if word.is_number() || word.lower.len() < 2 {
                self.add(Concept { is_minor: words.len() > 1, ..Concept::of(word.lower.clone(), NUMBER_OR_LETTER) });
            } else if are_all_fillers || !word.is_filler() {
                let concept = self.concept_of_word(word, next, may_be_misspelt);
                // A sentence gives its subject first, and qualifies it afterwards.
                let lateness = 1.0 + LATER_WORD * (index + 1).saturating_sub(LEADING_WORDS) as f32;
                let is_value_to_write = word.is_quoted && self.is_writing();
                names_something |= word.is_capitalised && !is_value_to_write && !word.is_known();
                self.add(Concept { weight: concept.weight / lateness, ..concept });
            }
        }
        // A thing that is known only by name has to be searched for first.
        if names_something {
            self.add(Concept { is_minor: true, ..Concept::of("search".into(), IMPLIED_SEARCH) });
        }
    }

    fn add_compound(&mut self, first: &Word, second: &Word) {
        let whole = self.concept(first.joined_to(second));
        let halves: Vec<_> = [first, second].into_iter().filter(|half| !half.is_filler()).collect();
        self.add(Concept { weight: if halves.len() == 2 { HALF_OF_COMPOUND } else { 1.0 }, ..whole });
        for half in halves {
            let concept = self.concept(stem(half.written));
            self.add(Concept { weight: HALF_OF_COMPOUND, ..concept });
        }
    }

    fn concept_of_word(&mut self, word: &Word, next: Option<&Word>, may_be_misspelt: bool) -> Concept {
        let mut concept = self.concept(stem(&word.lower));
        concept.typed.push(word.lower.clone());
        if may_be_misspelt && !word.is_known() && !word.is_value() && word.lower.is_ascii() {
            if let Some(meant) = GLOSSARY.correct(&word.lower) {
                let terms = self.concept(meant.into()).terms;
                concept.terms.extend(terms.into_iter().map(|(term, strength)| (term, strength * CORRECTED)));
            }
            concept.unknown_word = Some(word.lower.clone());
        }
        // `user name` may be written `username`.
        if let Some(next) = next {
            concept.terms.push((word.joined_to(next), 1.0));
        }
        let names_a_number = word.lower.ends_with("id") && next.is_some_and(Word::is_number);
        if word.is_value() || names_a_number {
            concept.weight = VALUE;
        }
        concept
    }

    fn is_writing(&self) -> bool {
        !matches!(self.methods, "" | "GET")
    }
}

/// `log in` is `login`.
fn is_compound(first: &Word, second: &Word) -> bool {
    let joined = first.joined_to(second);
    GLOSSARY.knows(&joined) && joined != stem(&first.lower)
}

fn typed_words(keyword: &str) -> Vec<&str> {
    let mut words = Vec::new();
    lexemes(keyword, |lexeme| {
        if let Lexeme::Word(word) = lexeme {
            words.push(word);
        }
    });
    words
}

/// `typed` are slices of the keyword. Two known words that were typed without their space are taken apart.
fn in_context<'k>(keyword: &'k str, typed: Vec<&'k str>) -> Vec<Word<'k>> {
    let is_sentence = keyword.split_whitespace().count() > 3;
    let quoted = quoted_parts(keyword);
    let word = |(index, written): (usize, &'k str)| {
        let offset = written.as_ptr().addr() - keyword.as_ptr().addr();
        let follows_a_word = index > 0 && keyword[..offset].ends_with(' ');
        Word {
            written,
            lower: written.to_lowercase(),
            is_capitalised: is_sentence
                && follows_a_word
                && written.len() > 1
                && written.starts_with(char::is_uppercase),
            is_quoted: is_sentence && quoted.iter().any(|part| part.contains(&offset)),
        }
    };
    let apart = typed.into_iter().flat_map(|word| GLOSSARY.split(word).map_or_else(|| vec![word], Vec::from));
    apart.enumerate().map(word).collect()
}

fn quoted_parts(text: &str) -> Vec<Range<usize>> {
    // An apostrophe inside a word is no quotation mark.
    let is_mark = |&(at, mark): &(usize, &str)| {
        mark != "'" || !text[..at].ends_with(char::is_alphabetic) || !text[at + 1..].starts_with(char::is_alphabetic)
    };
    let marks: Vec<_> = text.match_indices(['"', '\'', '“', '”']).filter(is_mark).map(|(at, _)| at).collect();
    marks.chunks_exact(2).map(|pair| pair[0]..pair[1]).collect()
}
