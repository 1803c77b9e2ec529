//! General API and business terms in Chinese and English. `glossary.txt` explains its own format.

use super::words::{is_ideograph, is_typo, stem};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::LazyLock;

pub static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| Glossary::read(include_str!("glossary.txt")));

#[derive(Debug, Default)]
pub struct Glossary {
    meanings: Vec<Meaning>,
    by_key: FxHashMap<Cow<'static, str>, SmallVec<[usize; 2]>>,
    fillers: FxHashSet<&'static str>,
}

#[derive(Debug)]
pub struct Meaning {
    /// The HTTP methods that this verb hints at.
    pub methods: &'static str,
    same: &'static str,
    related: &'static str,
}

impl Glossary {
    fn read(text: &'static str) -> Self {
        let mut glossary = Self::default();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (label, terms) = line.split_once(": ").unwrap_or(("", line));
            if label == "filler" {
                glossary.fillers.extend(terms.split_whitespace());
                continue;
            }
            let (same, related) = terms.split_once('~').unwrap_or((terms, ""));
            for term in same.split_whitespace() {
                glossary.by_key.entry(key(term)).or_default().push(glossary.meanings.len());
            }
            glossary.meanings.push(Meaning { methods: label, same, related });
        }
        glossary
    }

    pub fn meanings(&self, key: &str) -> impl Iterator<Item = &Meaning> {
        self.by_key.get(key).into_iter().flatten().map(|&index| &self.meanings[index])
    }

    pub fn knows(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    pub fn is_filler(&self, word: &str) -> bool {
        self.fillers.contains(word)
    }

    /// An unknown word as two known ones that were written without their space.
    pub fn split<'w>(&self, word: &'w str) -> Option<[&'w str; 2]> {
        let is_known = |part: &str| self.knows(&stem(part));
        if !word.is_ascii() || !(7..=24).contains(&word.len()) || is_known(word) {
            return None;
        }
        (3..=word.len() - 3)
            .map(|at| word.split_at(at).into())
            .find(|parts: &[&str; 2]| parts.iter().all(|part| is_known(part)))
    }

    /// The key of the term that a misspelt word most likely is.
    pub fn correct(&self, typed: &str) -> Option<Cow<'static, str>> {
        let terms = self.meanings.iter().flat_map(|meaning| meaning.same.split_ascii_whitespace());
        terms
            .filter(|term| term.as_bytes().first() == typed.as_bytes().first())
            .find(|term| is_typo(typed, term))
            .map(key)
    }
}

impl Meaning {
    pub fn same(&self) -> impl Iterator<Item = Cow<'static, str>> {
        self.same.split_ascii_whitespace().map(key)
    }

    pub fn related(&self) -> impl Iterator<Item = Cow<'static, str>> {
        self.related.split_ascii_whitespace().map(key)
    }
}

fn key(term: &'static str) -> Cow<'static, str> {
    if term.starts_with(is_ideograph) { term.into() } else { stem(term).into() }
}
