//! Finds a question's terms in a document's texts. There is no index: the question is small, so it is what gets indexed.

use super::glossary::GLOSSARY;
use super::question::{MAX_CONCEPTS, Question};
use super::words::{Piece, is_ideograph, is_typo, pieces, stem};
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

/// The concepts that a term stands for, and how strongly.
type Senses = SmallVec<[Sense; 2]>;
type Sense = (u8, f32);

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
            for (term, strength) in
                concept.terms.iter().filter(|(_, strength)| is_keen || *strength > TYPO && !concept.is_minor)
            {
                scanner.learn(term, (index, *strength));
            }
            // A slip may be in any letter but the first, or swap the first two.
            if let Some(&[a, b, c, ..]) = concept.unknown_word.as_deref().filter(|_| is_keen).map(str::as_bytes) {
                for any in 0..32 {
                    [[a, b, any], [a, any, c], [a, c, any], [a, any, b], [b, a, c]]
                        .iter()
                        .for_each(|start| scanner.admit(opening(start)));
                }
            }
        }
        scanner
    }

    fn learn(&mut self, term: &'q str, sense: Sense) {
        if let Some(first) = term.chars().next().filter(|first| is_ideograph(*first)) {
            self.admit(first as usize);
            return self.phrases.entry(first).or_default().push((term, sense));
        }
        self.stems.entry(term).or_default().push(sense);
        self.admit(opening(term.as_bytes()));
        // Stemming turns `tries` into `tri` and `ids` into `id`.
        if let &[a, b, ..] = term.as_bytes() {
            [b'y', b's'].iter().filter(|_| term.len() <= 3).for_each(|third| self.admit(opening(&[a, b, *third])));
        }
    }

    fn admit(&mut self, key: usize) {
        self.filter[key >> 6 & 1023] |= 1 << (key & 63);
    }

    #[inline]
    fn admits(&self, key: usize) -> bool {
        self.filter[key >> 6 & 1023] & 1 << (key & 63) != 0
    }

    /// Reports each concept that the text expresses. Returns the text's length and how much of it matched, in words.
    #[inline]
    pub fn scan(&mut self, text: &'a str, mut found: impl FnMut(u8, f32)) -> (f32, f32) {
        let text = start_of(text, OPERATION_BYTES);
        let mut length = 0.0;
        let mut matched = 0.0;
        // The characters that are left of the phrase that is being read, and its strength.
        let mut phrase = (0, 0.0);
        pieces(text, |piece| match piece {
            Piece::Word(word) => {
                length += 1.0;
                if self.admits(opening(word.as_bytes())) || !word.is_ascii() {
                    let senses = self.known.entry(word).or_insert_with(|| senses_of(word, &self.stems, self.question));
                    senses.iter().for_each(|&(concept, strength)| found(concept, strength));
                    matched += senses.iter().fold(0.0, |best, sense| sense.1.max(best));
                }
            }
            Piece::Ideograph(first, rest) => {
                length += 0.5;
                if self.admits(first as usize) {
                    for &(term, (concept, strength)) in
                        self.phrases.get(&first).into_iter().flatten().filter(|(term, _)| rest.starts_with(term))
                    {
                        // One character is weak evidence, whatever it stands for.
                        let cover = if term.len() > 3 { strength } else { strength * 0.5 };
                        found(concept, strength);
                        if phrase.0 == 0 || cover > phrase.1 {
                            phrase = (term.len() / 3, cover);
                        }
                    }
                }
                if phrase.0 > 0 {
                    matched += 0.5 * phrase.1;
                    phrase.0 -= 1;
                }
            }
        });
        (length, matched)
    }

    /// The concepts that a parameter's or field's text expresses well, as bits.
    #[inline]
    pub fn bits(&mut self, text: &'a str) -> u64 {
        let mut bits = if self.has_literal(text) { LITERAL } else { 0 };
        self.scan(start_of(text, FIELD_BYTES), |concept, strength| bits |= u64::from(strength > TYPO) << concept);
        bits
    }

    /// The same for a name, which may also be one that the question spells out.
    #[inline]
    pub fn name_bits(&mut self, name: &'a str) -> u64 {
        let letters = || {
            name.rsplit('.')
                .next()
                .unwrap_or(name)
                .bytes()
                .filter(|b| !b"_-[]".contains(b))
                .map(|b| b.to_ascii_lowercase())
        };
        let spelled =
            self.names.iter().filter(|(_, wanted)| name.len() >= wanted.len() && letters().eq(wanted.bytes()));
        spelled.fold(0, |bits, (concept, _)| bits | 1 << concept) | self.bits(name)
    }

    /// Of the bits that a hit's fields have, those that best explain it: a whole name, else the keyword, else any.
    pub fn most_telling(&self, bits: u64) -> u64 {
        let names = self.names.iter().fold(0, |names, (concept, _)| names | 1 << concept);
        [bits & names, bits & LITERAL].into_iter().find(|bits| *bits != 0).unwrap_or(bits)
    }

    #[inline]
    pub fn has_literal(&self, text: &str) -> bool {
        let literal = self.literal.as_bytes();
        let text = text.as_bytes();
        // The last byte of a UTF-8 character is the one that varies most.
        let (Some(last), Some(ends)) = (literal.last(), text.get(literal.len().saturating_sub(1)..)) else {
            return false;
        };
        let mut candidates = memchr::memchr2_iter(last.to_ascii_lowercase(), last.to_ascii_uppercase(), ends);
        candidates.any(|start| text[start..start + literal.len()].eq_ignore_ascii_case(literal))
    }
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
    let misspelt = question
        .concepts
        .iter()
        .zip(0..)
        .filter(|(concept, _)| concept.unknown_word.as_ref().is_some_and(|typed| is_typo(typed, &word)));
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
