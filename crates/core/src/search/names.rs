//! Which of the names of categories or models a typed one means, or may have meant.

use super::MAX_NEAR_MISSES;
use super::question::Question;
use super::scanner::Scanner;
use super::words::{Lexeme, is_typo, lexemes, stem};
use crate::text::squash;

/// The names that have the typed words, in their order and with nothing between them.
pub fn meant_names<'a>(names: impl Iterator<Item = &'a str>, typed: &str) -> Vec<&'a str> {
    let wanted = stems(typed);
    let has_them = |name: &&str| stems(name).windows(wanted.len()).any(|words| words == wanted);
    if wanted.is_empty() { Vec::new() } else { names.filter(has_them).collect() }
}

fn stems(text: &str) -> Vec<String> {
    let mut stems = Vec::new();
    lexemes(text, |lexeme| match lexeme {
        Lexeme::Word(word) => stems.push(stem(word)),
        Lexeme::Ideograph(character, _) => stems.push(character.into()),
    });
    stems
}

/// The names that are near the typed one in spelling or meaning, best first.
pub fn near_names<'a>(names: impl Iterator<Item = &'a str>, typed: &str) -> Vec<&'a str> {
    let question = Question::new(typed);
    let mut scanner = Scanner::keen(&question, typed);
    let score = |name: &'a str| {
        let mut strengths = [0.0f32; 64];
        let coverage = scanner.scan(name, |concept, strength| {
            strengths[usize::from(concept)] = strength.max(strengths[usize::from(concept)]);
        });
        let found: f32 =
            question.concepts.iter().zip(strengths).map(|(concept, strength)| concept.weight * strength).sum();
        let is_close = scanner.has_literal(name) || name.len() < 200 && is_typo(&question.squashed, &squash(name));
        (found * (1.0 + coverage.share()) + if is_close { 2.0 + found } else { 0.0 }, name)
    };
    let mut scored: Vec<_> = names.map(score).filter(|(score, _)| *score > 0.3).collect();
    scored.sort_unstable_by(|(a_score, a), (b_score, b)| {
        b_score.total_cmp(a_score).then(a.len().cmp(&b.len())).then(a.cmp(b))
    });
    scored.into_iter().take(MAX_NEAR_MISSES).map(|(_, name)| name).collect()
}
