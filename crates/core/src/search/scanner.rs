//! Finds a question's terms in a document's texts. There is no index: the question is small, so it is what gets indexed.

use super::glossary::GLOSSARY;
use super::question::{Concept, MAX_CONCEPTS, Question};
use super::words::{Lexeme, is_ideograph, is_typo, lexemes, stem};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The bit that stands for the whole keyword, found as it was typed.
pub const LITERAL: u64 = 1 << MAX_CONCEPTS;
const TYPO: f32 = 0.6;
/// The word that was typed, in another form: `tags` is not quite `tag`.
const INFLECTED: f32 = 0.92;
/// A part of a word that is written without its space.
const COMPOUND: f32 = 0.85;
/// Only the start of a long description says what a thing is.
const OPERATION_BYTES: usize = 700;
const FIELD_BYTES: usize = 120;
/// How much of a word one ideograph is.
const IDEOGRAPH_WORDS: f32 = 0.5;

/// A text's length and how much of it matched, in words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub length: f32,
    pub matched: f32,
}

/// The ideographic phrase that is being read.
#[derive(Debug, Default)]
struct OpenPhrase {
    characters_left: usize,
    strength: f32,
}

impl Coverage {
    /// From 0 to nearly 1.
    pub fn share(self) -> f32 {
        self.matched / (self.length + 0.5)
    }
}

/// The concepts that a term stands for, and how strongly.
type Senses = SmallVec<[Sense; 2]>;
type Sense = (u8, f32);

#[derive(Debug)]
pub struct Scanner<'q, 'a> {
    question: &'q Question,
    literal: String,
    stems: FxHashMap<&'q str, Senses>,
    phrases: FxHashMap<char, Vec<(&'q str, Sense)>>,
    /// Which openings of a word, and which ideographs, are worth a closer look.
    filter: Box<[u64; 1024]>,
    /// A document repeats its words, so each is stemmed once.
    known: FxHashMap<&'a str, Senses>,
    names: Vec<(u8, &'q str)>,
}

impl<'q, 'a> Scanner<'q, 'a> {
    /// For an operation's own words, where the faintest hint counts.
    pub fn keen(question: &'q Question, keyword: &str) -> Self {
        Self::new(question, keyword, true)
    }

    /// For parameters and fields. They are most of a document, and only a word itself or its synonym counts there.
    pub fn strict(question: &'q Question, keyword: &str) -> Self {
        Self::new(question, keyword, false)
    }

    fn new(question: &'q Question, keyword: &str, is_keen: bool) -> Self {
        let mut scanner = Self {
            question,
            literal: keyword.to_owned(),
            stems: FxHashMap::default(),
            phrases: FxHashMap::default(),
            filter: Box::new([0; 1024]),
            known: FxHashMap::default(),
            names: Vec::new(),
        };
        for (concept, index) in question.concepts.iter().zip(0..) {
            scanner.names.extend(concept.name.as_deref().map(|name| (index, name)));
            for (term, strength) in &concept.terms {
                if is_keen || *strength > TYPO && !concept.is_minor {
                    scanner.learn(term, (index, *strength));
                }
            }
            if is_keen && let Some(word) = &concept.unknown_word {
                scanner.admit_slips(word.as_bytes());
            }
        }
        scanner
    }

    fn learn(&mut self, term: &'q str, sense: Sense) {
        if let Some(first) = term.chars().next().filter(|first| is_ideograph(*first)) {
            self.admit(first as usize);
            self.phrases.entry(first).or_default().push((term, sense));
            return;
        }
        self.stems.entry(term).or_default().push(sense);
        self.admit(opening(term.as_bytes()));
        // Stemming turns `tries` into `tri` and `ids` into `id`.
        if let &([a, b] | [a, b, _]) = term.as_bytes() {
            self.admit(opening(&[a, b, b'y']));
            self.admit(opening(&[a, b, b's']));
        }
    }

    /// A slip may be in any letter but the first, or swap the first two.
    fn admit_slips(&mut self, word: &[u8]) {
        let &[a, b, c, ..] = word else { return };
        self.admit(opening(&[b, a, c]));
        for any in 0..32 {
            for start in [[a, b, any], [a, any, c], [a, c, any], [a, any, b]] {
                self.admit(opening(&start));
            }
        }
    }

    fn admit(&mut self, key: usize) {
        self.filter[key >> 6 & 1023] |= 1 << (key & 63);
    }

    #[inline]
    fn admits(&self, key: usize) -> bool {
        self.filter[key >> 6 & 1023] & 1 << (key & 63) != 0
    }

    /// Reports each concept that the text expresses.
    #[inline]
    pub fn scan(&mut self, text: &'a str, mut found: impl FnMut(u8, f32)) -> Coverage {
        let mut coverage = Coverage::default();
        let mut phrase = OpenPhrase::default();
        lexemes(start_of(text, OPERATION_BYTES), |lexeme| match lexeme {
            Lexeme::Word(word) => {
                coverage.length += 1.0;
                if self.admits(opening(word.as_bytes())) || !word.is_ascii() {
                    coverage.matched += self.read_word(word, &mut found);
                }
            }
            Lexeme::Ideograph(first, rest) => {
                coverage.length += IDEOGRAPH_WORDS;
                if self.admits(first as usize) {
                    self.read_phrases(first, rest, &mut phrase, &mut found);
                }
                if phrase.characters_left > 0 {
                    coverage.matched += IDEOGRAPH_WORDS * phrase.strength;
                    phrase.characters_left -= 1;
                }
            }
        });
        coverage
    }

    /// Returns the strength of its best sense. Few words get this far, so it is kept out of the loop's way.
    #[cold]
    fn read_word(&mut self, word: &'a str, found: &mut dyn FnMut(u8, f32)) -> f32 {
        let mut best = 0.0;
        for &(concept, strength) in
            &*self.known.entry(word).or_insert_with(|| senses_of(word, &self.stems, self.question))
        {
            found(concept, strength);
            best = strength.max(best);
        }
        best
    }

    /// Those that `text`, whose first character is `first`, starts with.
    #[cold]
    fn read_phrases(&self, first: char, text: &str, open: &mut OpenPhrase, found: &mut dyn FnMut(u8, f32)) {
        let phrases = self.phrases.get(&first).into_iter().flatten();
        for &(term, (concept, strength)) in phrases.filter(|(term, _)| text.starts_with(term)) {
            found(concept, strength);
            let characters = term.chars().count();
            // One character is weak evidence, whatever it stands for.
            let strength = if characters > 1 { strength } else { strength * 0.5 };
            if open.characters_left == 0 || strength > open.strength {
                *open = OpenPhrase { characters_left: characters, strength };
            }
        }
    }

    /// The concepts that a parameter's or field's text expresses well, as bits.
    pub fn bits(&mut self, text: &'a str) -> u64 {
        let mut bits = if self.has_literal(text) { LITERAL } else { 0 };
        self.scan(start_of(text, FIELD_BYTES), |concept, strength| bits |= u64::from(strength > TYPO) << concept);
        bits
    }

    /// The same for a name, which may also be one that the question spells out.
    pub fn name_bits(&mut self, name: &'a str) -> u64 {
        let mut bits = self.bits(name);
        for (concept, squashed) in &self.names {
            bits |= u64::from(spells(name, squashed)) << concept;
        }
        bits
    }

    /// The concepts that are whole names, as bits.
    pub fn name_concepts(&self) -> u64 {
        self.names.iter().fold(0, |names, (concept, _)| names | 1 << concept)
    }

    pub fn has_literal(&self, text: &str) -> bool {
        let literal = self.literal.as_bytes();
        let text = text.as_bytes();
        // The last byte of a UTF-8 character is the one that varies most.
        let Some(last) = literal.last() else { return false };
        if text.len() < literal.len() {
            return false;
        }
        let ends = &text[literal.len() - 1..];
        let mut starts = memchr::memchr2_iter(last.to_ascii_lowercase(), last.to_ascii_uppercase(), ends);
        starts.any(|start| text[start..start + literal.len()].eq_ignore_ascii_case(literal))
    }
}

/// Whether the last part of a name such as `order.user_ids[]` is this one.
fn spells(name: &str, squashed: &str) -> bool {
    if name.len() < squashed.len() {
        return false;
    }
    let last = name.rsplit_once('.').map_or(name, |(_, last)| last);
    last.bytes().filter(|b| !b"_-[]".contains(b)).map(|b| b.to_ascii_lowercase()).eq(squashed.bytes())
}

/// A word's first three bytes, in either letter case, as a key of the filter.
#[inline]
fn opening(word: &[u8]) -> usize {
    let letter = |index: usize| word.get(index).map_or(0, |byte| usize::from(byte & 31));
    letter(0) << 10 | letter(1) << 5 | letter(2)
}

fn senses_of(word: &str, stems: &FxHashMap<&str, Senses>, question: &Question) -> Senses {
    let word = word.to_lowercase();
    let is_as_typed = |concept: u8| question.concepts[usize::from(concept)].typed.contains(&word);
    let weigh =
        |&(concept, strength): &Sense| (concept, if is_as_typed(concept) { strength } else { strength.min(INFLECTED) });
    let own = stems.get(stem(&word).as_str()).into_iter().flatten().map(weigh);
    let senses: Senses = own.chain(senses_of_parts(&word, stems)).collect();
    if !senses.is_empty() {
        return senses;
    }
    let is_misspelt = |concept: &Concept| concept.unknown_word.as_ref().is_some_and(|typed| is_typo(typed, &word));
    let misspelt = question.concepts.iter().zip(0..).filter(|(concept, _)| is_misspelt(concept));
    misspelt.map(|(_, index)| (index, TYPO)).collect()
}

/// `testall` is `test` and `all`, where the first is asked for and the second is a word too.
fn senses_of_parts(word: &str, stems: &FxHashMap<&str, Senses>) -> Senses {
    let in_parts = |split: usize| {
        let (head, tail) = word.split_at_checked(split)?;
        let first = stems.get(head)?;
        let tail = stem(tail);
        let second = stems.get(tail.as_str());
        (second.is_some() || GLOSSARY.knows(&tail)).then(|| first.iter().chain(second.into_iter().flatten()))
    };
    let senses = (3..word.len().saturating_sub(2).min(12)).find_map(in_parts).into_iter().flatten();
    senses.map(|&(concept, strength)| (concept, strength * COMPOUND)).collect()
}

#[inline]
fn start_of(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes { text } else { (0..=bytes).rev().find_map(|end| text.get(..end)).unwrap_or_default() }
}
