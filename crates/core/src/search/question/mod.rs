//! Reads a keyword as a few concepts, each with the terms that would express it in a document.

mod ideographs;
mod spaced;

use super::glossary::GLOSSARY;
use super::words::is_ideograph;
use crate::text::{clip, has_any, squash};

/// Concepts are bits of a `u64`, and one is kept for the literal keyword.
pub const MAX_CONCEPTS: usize = 63;
/// The rest of a longer keyword counts only as part of the literal.
const MAX_CHARACTERS: usize = 600;

// How strongly a term stands for a concept, where the word as it was typed is 1.
const SYNONYM: f32 = 0.8;
const RELATED: f32 = 0.45;

// The weight of a name, where a plain word is 1.
const COMPOUND_NAME: f32 = 1.5;
const PLAIN_NAME: f32 = 0.5;

#[derive(Debug, Default)]
pub struct Question {
    pub concepts: Vec<Concept>,
    /// The methods that its first verb hints at.
    pub methods: &'static str,
    /// The whole keyword, as a name is compared.
    pub squashed: String,
    /// It holds an identifier of several words, which can only be meant as a name.
    pub is_compound: bool,
    /// It asks for a list, or gives an id, which tells a collection's path from one member's.
    pub wants_many: bool,
    pub gives_id: bool,
}

#[derive(Debug, Default)]
pub struct Concept {
    pub weight: f32,
    /// Stems and ideographic phrases, each with its strength.
    pub terms: Vec<(String, f32)>,
    /// The forms in which it was typed.
    pub typed: Vec<String>,
    /// The methods that it hints at, if it is a verb.
    pub methods: &'static str,
    /// A word that the glossary lacks, which may be misspelt.
    pub unknown_word: Option<String>,
    /// An identifier, squashed, which may be the whole name of a parameter or field.
    pub name: Option<String>,
    /// Adds to a match, but is none by itself.
    pub is_minor: bool,
}

impl Concept {
    /// One that only this term expresses.
    fn of(term: String, weight: f32) -> Self {
        Self { weight, terms: vec![(term, 1.0)], ..Self::default() }
    }
}

impl Question {
    pub fn new(keyword: &str) -> Self {
        let keyword = &*clip(keyword, MAX_CHARACTERS);
        let mut question = Self { squashed: squash(keyword), ..Self::default() };
        question.read_names(keyword);
        question.read_words(keyword);
        for run in keyword.split(|c| !is_ideograph(c)).filter(|run| !run.is_empty()) {
            question.read_ideographs(run);
        }
        question.read_intent(keyword);
        question.concepts.sort_by_key(|concept| concept.is_minor);
        question.concepts.truncate(MAX_CONCEPTS);
        question
    }

    pub fn suits(&self, method: &str) -> bool {
        self.methods.split(' ').any(|hinted| hinted == method)
    }

    /// The identifiers that may be the whole name of a parameter or a field.
    fn read_names(&mut self, keyword: &str) {
        let tokens = keyword.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
        for token in tokens.filter(|token| token.starts_with(|c: char| c.is_ascii_alphabetic())) {
            let is_camel_case =
                token.bytes().skip(1).any(|b| b.is_ascii_uppercase()) && token.bytes().any(|b| b.is_ascii_lowercase());
            let is_compound = is_camel_case || token.contains('_');
            self.is_compound |= is_compound;
            if is_compound || token == keyword {
                let weight = if is_compound { COMPOUND_NAME } else { PLAIN_NAME };
                self.add(Concept { weight, name: Some(squash(token)), ..Concept::default() });
            }
        }
    }

    fn read_intent(&mut self, keyword: &str) {
        let has_word = |wanted: &[&str]| {
            let mut words = keyword.split(|c: char| !c.is_ascii_alphabetic());
            words.any(|word| wanted.contains(&word.to_lowercase().as_str()))
        };
        self.wants_many = has_word(&["list", "all", "every"]) || has_any(keyword, &["列表", "所有", "全部", "哪些"]);
        self.gives_id = keyword.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 3);
        let asks = has_word(&["who", "what", "which"]) || has_any(keyword, &["哪些", "多少", "谁"]);
        if asks && self.methods.is_empty() {
            self.methods = "GET";
        }
    }

    /// The concept of a glossary's key, with its synonyms. The first verb that is read gives the question its methods.
    fn concept(&mut self, key: String) -> Concept {
        let mut concept = Concept { weight: 1.0, ..Concept::default() };
        for meaning in GLOSSARY.meanings(&key) {
            concept.terms.extend(meaning.same().map(|term| (term.into_owned(), SYNONYM)));
            concept.terms.extend(meaning.related().map(|term| (term.into_owned(), RELATED)));
            if concept.methods.is_empty() {
                concept.methods = meaning.methods;
            }
        }
        if self.methods.is_empty() {
            self.methods = concept.methods;
        }
        // A lone character is part of too many other words to stand for a whole one.
        concept.terms.retain(|(term, _)| term.chars().count() > 1);
        concept.terms.insert(0, (key, 1.0));
        concept
    }

    fn add(&mut self, concept: Concept) {
        let is_same = |other: &&mut Concept| other.name == concept.name && other.terms.first() == concept.terms.first();
        match self.concepts.iter_mut().find(is_same) {
            Some(same) => {
                same.weight = same.weight.max(concept.weight);
                same.typed.extend(concept.typed);
            }
            None => self.concepts.push(concept),
        }
    }
}
