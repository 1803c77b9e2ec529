//! Reads the part of a keyword that is in a script without spaces, such as Chinese.

use super::{Concept, Question};
use crate::search::glossary::GLOSSARY;

/// In characters.
const LONGEST_TERM: usize = 5;
/// How strongly a part of a term stands for it, for each character.
const PART_OF_TERM: f32 = 0.3;
// The weights of concepts, where a term of the glossary is 1.
const TERM_OF_ONE_CHARACTER: f32 = 0.6;
const PAIR_AMONG_OTHERS: f32 = 0.6;
const LONE_CHARACTER: f32 = 0.5;
const SEAM: f32 = 0.3;
const CHARACTER_AMONG_OTHERS: f32 = 0.25;

impl Question {
    /// Takes the glossary's longest terms, and reads what is left between them as pairs of characters.
    pub(super) fn read_ideographs(&mut self, run: &str) {
        let characters: Vec<_> = run.chars().collect();
        let is_whole = characters.len() == 1;
        let mut at = 0;
        let mut unknown_from = 0;
        while at < characters.len() {
            let Some(length) = longest_term(&characters[at..]) else {
                at += 1;
                continue;
            };
            self.read_unknown(&characters[unknown_from..at], is_whole);
            self.read_term(&characters[at..at + length]);
            self.read_seam(&characters, at);
            at += length;
            self.read_seam(&characters, at);
            unknown_from = at;
        }
        self.read_unknown(&characters[unknown_from..], is_whole);
    }

    fn read_term(&mut self, characters: &[char]) {
        let term = String::from_iter(characters);
        let is_only_a_filler = !GLOSSARY.knows(&term);
        if is_only_a_filler {
            return;
        }
        let mut concept = self.concept(term);
        let part_length = if characters.len() > 2 { 2 } else { 1 };
        for part in characters.windows(part_length) {
            concept.terms.push((String::from_iter(part), PART_OF_TERM * part_length as f32));
        }
        if characters.len() == 1 {
            concept.weight = TERM_OF_ONE_CHARACTER;
        }
        self.add(concept);
    }

    /// A pair across two words rewards the same order, and mends a wrong split.
    fn read_seam(&mut self, characters: &[char], seam: usize) {
        if seam > 0 && seam < characters.len() {
            self.add(Concept::of(String::from_iter(&characters[seam - 1..=seam]), SEAM));
        }
    }

    /// `is_whole` says that they are a run by themselves.
    fn read_unknown(&mut self, characters: &[char], is_whole: bool) {
        let weight = if characters.len() == 2 { 1.0 } else { PAIR_AMONG_OTHERS };
        for pair in characters.windows(2) {
            self.add(Concept::of(String::from_iter(pair), weight));
        }
        let weight = if characters.len() == 1 { LONE_CHARACTER } else { CHARACTER_AMONG_OTHERS };
        for character in characters {
            self.add(Concept { is_minor: !is_whole, ..Concept::of(character.to_string(), weight) });
        }
    }
}

/// The length of the longest term or filler that the characters start with.
fn longest_term(characters: &[char]) -> Option<usize> {
    (1..=LONGEST_TERM.min(characters.len())).rev().find(|length| {
        let start = String::from_iter(&characters[..*length]);
        GLOSSARY.knows(&start) || GLOSSARY.is_filler(&start)
    })
}
