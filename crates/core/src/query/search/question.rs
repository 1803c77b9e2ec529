//! Reads a keyword as a few concepts, each with the terms that would express it in a document.

use super::glossary::GLOSSARY;
use super::words::{Piece, is_ideograph, pieces, stem};
use crate::text::{clip, has_any, squash};

/// Concepts are bits of a `u64`, and one is kept for the literal keyword.
pub const MAX_CONCEPTS: usize = 63;
/// The rest of a longer keyword counts only as part of the literal.
const MAX_CHARACTERS: usize = 600;
const LONGEST_TERM: usize = 5;

// How strongly a term stands for a concept, where the word as it was typed is 1.
const SYNONYM: f32 = 0.8;
const RELATED: f32 = 0.45;
const PART_OF_WORD: f32 = 0.3;

/// How fast the weight of a word falls with its place in a sentence.
const LATER_WORD: f32 = 0.05;

#[derive(Default)]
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

#[derive(Default)]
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

impl Question {
    pub fn new(keyword: &str) -> Self {
        let keyword = &*clip(keyword, MAX_CHARACTERS);
        let mut question = Self { squashed: squash(keyword), ..Self::default() };
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        for token in keyword.split(|c| !is_part(c)).filter(|token| token.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            let is_compound = token.contains('_')
                || token.bytes().skip(1).any(|b| b.is_ascii_uppercase())
                    && token.bytes().any(|b| b.is_ascii_lowercase());
            question.is_compound |= is_compound;
            if is_compound || token == keyword {
                question.add(Concept {
                    weight: if is_compound { 1.5 } else { 0.5 },
                    name: Some(squash(token)),
                    ..Concept::default()
                });
            }
        }
        question.read_words(keyword);
        keyword.split(|c| !is_ideograph(c)).filter(|run| !run.is_empty()).for_each(|run| question.read_ideographs(run));
        let has_word = |words: &[&str]| {
            keyword.split(|c: char| !c.is_ascii_alphabetic()).any(|word| words.contains(&word.to_lowercase().as_str()))
        };
        question.wants_many =
            has_word(&["list", "all", "every"]) || has_any(keyword, &["列表", "所有", "全部", "哪些"]);
        question.gives_id = keyword.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 3);
        if question.methods.is_empty()
            && (has_word(&["who", "what", "which"]) || has_any(keyword, &["哪些", "多少", "谁"]))
        {
            question.methods = "GET";
        }
        question.concepts.sort_by_key(|concept| concept.is_minor);
        question.concepts.truncate(MAX_CONCEPTS);
        question
    }

    pub fn suits(&self, method: &str) -> bool {
        self.methods.split(' ').any(|hinted| hinted == method)
    }

    fn is_writing(&self) -> bool {
        !matches!(self.methods, "" | "GET")
    }

    fn read_words(&mut self, keyword: &str) {
        let mut words = Vec::new();
        pieces(keyword, |piece| {
            if let Piece::Word(word) = piece {
                words.push(word);
            }
        });
        let quoted = quoted_parts(keyword);
        let is_sentence = keyword.split_whitespace().count() > 3;
        let only_fillers = words.iter().all(|word| GLOSSARY.is_filler(&word.to_lowercase()));
        // Several words of which none is known are not slips of the fingers.
        let may_be_misspelt = words.len() < 3 || words.iter().any(|word| GLOSSARY.knows(&stem(word)));
        let words: Vec<_> =
            words.into_iter().flat_map(|word| GLOSSARY.split(word).map_or_else(|| vec![word], Vec::from)).collect();
        let mut index = 0;
        let mut names_something = false;
        while let Some(written) = words.get(index) {
            let word = written.to_lowercase();
            // `log in` is `login`, and `user name` may be written `username`.
            let joined = words.get(index + 1).map(|next| stem(&format!("{word}{next}")));
            let offset = written.as_ptr() as usize - keyword.as_ptr() as usize;
            let is_capitalised = index > 0
                && keyword[..offset].ends_with(' ')
                && written.len() > 1
                && written.starts_with(char::is_uppercase);
            let is_quoted = quoted.iter().any(|part| part.contains(&offset));
            let is_value = is_sentence && (is_capitalised || is_quoted);
            index += 1;
            let is_number = |next: &&str| next.starts_with(|c: char| c.is_ascii_digit());
            let names_a_number = word.ends_with("id") && words.get(index).is_some_and(is_number);
            if let Some(compound) = joined.as_ref().filter(|joined| GLOSSARY.knows(joined) && **joined != stem(&word)) {
                let mut concept = self.concept(compound.clone());
                let parts =
                    [*written, words[index]].into_iter().filter(|part| !GLOSSARY.is_filler(&part.to_lowercase()));
                let parts: Vec<_> = parts.map(|part| self.concept(stem(part))).collect();
                concept.weight = if parts.len() == 2 { 0.6 } else { 1.0 };
                self.add(concept);
                parts.into_iter().for_each(|part| self.add(Concept { weight: 0.6, ..part }));
                index += 1;
            } else if word.starts_with(|c: char| c.is_ascii_digit()) || word.len() < 2 {
                self.add(Concept {
                    weight: 0.2,
                    terms: vec![(word, 1.0)],
                    is_minor: words.len() > 1,
                    ..Concept::default()
                });
            } else if only_fillers || !GLOSSARY.is_filler(&word) {
                let mut concept = self.concept(stem(&word));
                concept.typed.push(word.clone());
                if !GLOSSARY.knows(&concept.terms[0].0) && !is_value && may_be_misspelt && word.is_ascii() {
                    let meant = GLOSSARY.correct(&word).map(|key| self.concept(key.into())).unwrap_or_default();
                    concept.terms.extend(meant.terms.into_iter().map(|(term, strength)| (term, strength * 0.6)));
                    concept.unknown_word = Some(word);
                }
                concept.terms.extend(joined.map(|joined| (joined, 1.0)));
                // What a sentence quotes or capitalises is more often a value to send than a word of the document.
                concept.weight = if is_value || names_a_number { 0.4 } else { 1.0 };
                // A sentence gives its subject first, and qualifies it afterwards.
                concept.weight /= 1.0 + LATER_WORD * index.saturating_sub(4) as f32;
                names_something |= is_value
                    && is_capitalised
                    && (!is_quoted || !self.is_writing())
                    && !GLOSSARY.knows(&concept.terms[0].0);
                self.add(concept);
            }
        }
        // A thing that is known only by name has to be searched for first, unless the name is a value to write.
        if names_something {
            self.add(Concept {
                weight: 0.7,
                terms: vec![("search".into(), 1.0)],
                is_minor: true,
                ..Concept::default()
            });
        }
    }

    /// Takes the glossary's longest terms, and reads what is left between them as pairs of characters.
    fn read_ideographs(&mut self, run: &str) {
        let characters: Vec<_> = run.chars().collect();
        let text = |from: usize, to: usize| String::from_iter(&characters[from..to.min(characters.len())]);
        let mut at = 0;
        let mut unknown_from = 0;
        while at <= characters.len() {
            let is_known =
                |length: &usize| GLOSSARY.knows(&text(at, at + length)) || GLOSSARY.is_filler(&text(at, at + length));
            let Some(length) = (1..=LONGEST_TERM.min(characters.len() - at))
                .rev()
                .find(is_known)
                .or((at == characters.len()).then_some(0))
            else {
                at += 1;
                continue;
            };
            self.read_unknown(&characters[unknown_from..at], characters.len() == 1);
            let term = text(at, at + length);
            if GLOSSARY.knows(&term) {
                let mut concept = self.concept(term);
                let parts = if length > 2 {
                    characters[at..at + length].windows(2)
                } else {
                    characters[at..at + length].windows(1)
                };
                concept.terms.extend(parts.map(|part| (String::from_iter(part), PART_OF_WORD * part.len() as f32)));
                concept.weight = if length == 1 { 0.6 } else { 1.0 };
                self.add(concept);
            }
            // A pair across two words rewards the same order, and mends a wrong split.
            for seam in [at, at + length].into_iter().filter(|&seam| seam > 0 && seam < characters.len()) {
                self.add(Concept { weight: 0.3, terms: vec![(text(seam - 1, seam + 1), 1.0)], ..Concept::default() });
            }
            at += length.max(1);
            unknown_from = at;
        }
    }

    fn read_unknown(&mut self, characters: &[char], is_whole: bool) {
        for pair in characters.windows(2) {
            let weight = if characters.len() == 2 { 1.0 } else { 0.6 };
            self.add(Concept { weight, terms: vec![(String::from_iter(pair), 1.0)], ..Concept::default() });
        }
        for character in characters {
            let weight = if characters.len() == 1 { 0.5 } else { 0.25 };
            self.add(Concept {
                weight,
                terms: vec![(character.to_string(), 1.0)],
                is_minor: !is_whole,
                ..Concept::default()
            });
        }
    }

    fn concept(&mut self, key: String) -> Concept {
        let mut terms = Vec::new();
        for meaning in GLOSSARY.meanings(&key) {
            terms.extend(meaning.same().map(|term| (term.into_owned(), SYNONYM)));
            terms.extend(meaning.related().map(|term| (term.into_owned(), RELATED)));
        }
        let methods = GLOSSARY
            .meanings(&key)
            .map(|meaning| meaning.methods)
            .find(|methods| !methods.is_empty())
            .unwrap_or_default();
        if self.methods.is_empty() {
            self.methods = methods;
        }
        // A lone character is part of too many other words to stand for a whole one.
        terms.retain(|(term, _)| term.chars().count() > 1);
        terms.insert(0, (key, 1.0));
        Concept { weight: 1.0, terms, methods, ..Concept::default() }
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

fn quoted_parts(text: &str) -> Vec<std::ops::Range<usize>> {
    // An apostrophe inside a word is no quotation mark.
    let is_mark = |&(at, mark): &(usize, &str)| {
        mark != "'" || !text[..at].ends_with(char::is_alphabetic) || !text[at + 1..].starts_with(char::is_alphabetic)
    };
    let marks: Vec<_> = text.match_indices(['"', '\'', '“', '”']).filter(is_mark).map(|(at, _)| at).collect();
    marks.chunks_exact(2).map(|pair| pair[0]..pair[1]).collect()
}
