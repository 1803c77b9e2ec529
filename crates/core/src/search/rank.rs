//! Scores every operation against a question: the evidence for each concept, weighted by how rare the concept is.

use super::own_words::{self, Evidence, Places};
use super::question::Question;
use super::scanner::{LITERAL, Scanner};
use crate::model::{Document, Entry, Label, Reach};
use crate::threads::side_by_side;

// What a mention is worth beside an operation's own words.
const PARAMETER: Mention = Mention { of_word: 0.25, of_name: 1.0 };
const NEAR_FIELD: Mention = Mention { of_word: 0.2, of_name: 0.9 };
const FAR_FIELD: Mention = Mention { of_word: 0.08, of_name: 0.7 };
/// From this chance, an operation's own words count as having a concept.
const LEAST_CHANCE: f32 = 0.2;
/// A wrapper, a page and the model inside it.
const NEAR_HOPS: usize = 3;
/// The chance that an operation does what a verb says, when only its method shows it.
const VERB_BY_METHOD: f32 = 0.35;
/// Rewards a summary or path that says little besides what was asked.
const FOCUS: f32 = 0.6;

/// A name that the question spells out is worth far more than a word.
#[derive(Debug)]
struct Mention {
    of_word: f32,
    of_name: f32,
}

/// How a hit matches. It outranks any score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Relevant,
    /// The keyword is the name of one of its fields, or is said of its category.
    Mentioned,
    /// The keyword stands in its own words.
    Literal,
    /// The keyword is its summary, its id or the end of its path.
    Named,
    /// A URL fits its template.
    Address,
    /// And has its method.
    Request,
}

#[derive(Debug)]
pub struct Scored {
    pub index: usize,
    pub tier: Tier,
    pub score: f32,
    pub places: Places,
    /// The concepts that its parameters and fields add to its own words.
    pub inner: Marks,
}

/// Concepts as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub parameters: u64,
    pub fields: u64,
}

impl std::ops::BitOr for Marks {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { parameters: self.parameters | other.parameters, fields: self.fields | other.fields }
    }
}

impl Marks {
    pub fn all(self) -> u64 {
        self.parameters | self.fields
    }
}

/// What each concept is worth in this document.
#[derive(Debug)]
struct Worth {
    own: Vec<f32>,
    inner: Vec<f32>,
    /// As bits: the concepts that are whole names, and those that make a match by themselves.
    names: u64,
    major: u64,
    /// The verbs that hint at the question's methods.
    verbs: u64,
    /// The keyword as a name, unless it is a plain word that most operations have as a field, such as `code`.
    telling_name: u64,
}

pub fn rank<'a>(
    document: &Document<'a>,
    question: &Question,
    keyword: &str,
    scanner: &mut Scanner<'_, 'a>,
) -> Vec<Scored> {
    let entries = &document.entries;
    let descriptions = document.category_descriptions();
    let (own, (near, far)) = side_by_side(
        document.is_worth_a_thread(),
        || own_words::read(entries, &descriptions, &mut Scanner::keen(question, keyword)),
        || inner_marks(document, scanner),
    );
    let worth = Worth::new(question, &own, &far[..entries.len()]);

    let mut scored = Vec::new();
    for (index, (entry, found)) in entries.iter().zip(&own).enumerate() {
        let inner = far[index];
        let Some(tier) = worth.tier(entry, keyword, found, inner) else { continue };
        let is_literal = tier >= Tier::Literal;
        let added = if is_literal { worth.names } else { (worth.major | LITERAL) & !own_bits(found) };
        scored.push(Scored {
            index,
            tier,
            score: worth.sum(question, entry, found, near[index], inner) * fit(question, entry, found, inner),
            places: if is_literal { found.literal_places } else { found.places },
            inner: Marks { parameters: inner.parameters & added, fields: inner.fields & added },
        });
    }
    scored
}

/// For each operation, the concepts in its parameters and its near fields, and those in all that it leads to.
fn inner_marks<'a>(document: &Document<'a>, scanner: &mut Scanner<'_, 'a>) -> (Vec<Marks>, Vec<Marks>) {
    let reach = Reach::new(document, |label| match label {
        Label::Parameter { name, description } => {
            Marks { parameters: scanner.name_bits(name) | scanner.bits(description), fields: 0 }
        }
        Label::FieldName(name) => Marks { parameters: 0, fields: scanner.name_bits(name) },
        Label::FieldDescription(text) => Marks { parameters: 0, fields: scanner.bits(text) },
    });
    (reach.near(NEAR_HOPS), reach.far())
}

fn own_bits(found: &Evidence) -> u64 {
    found.chances.iter().fold(0, |bits, &(concept, chance)| bits | u64::from(chance >= LEAST_CHANCE) << concept)
}

impl Worth {
    /// Rarity is judged apart for own words and for fields, so a wrapper's `code` spoils no summary that has the word.
    fn new(question: &Question, own: &[Evidence], inner: &[Marks]) -> Self {
        let concepts = &question.concepts;
        let count = own.len() as f32;
        let mut own_count = [0.0; 64];
        let mut inner_count = [0.0; 64];
        for &(concept, chance) in own.iter().flat_map(|found| &found.chances) {
            own_count[usize::from(concept)] += f32::min(1.0, chance * 1.5);
        }
        for concept in inner.iter().flat_map(|marks| each_bit(marks.all())) {
            inner_count[concept] += 1.0;
        }
        let worth =
            |at: usize, holders: f32| concepts[at].weight * (1.0 + (count - holders + 0.5) / (holders + 0.5)).ln();
        let bits_where = |test: &dyn Fn(usize) -> bool| {
            (0..concepts.len()).filter(|&at| test(at)).fold(0, |bits, at| bits | 1 << at)
        };
        Self {
            own: (0..concepts.len()).map(|at| worth(at, own_count[at])).collect(),
            inner: (0..concepts.len()).map(|at| worth(at, own_count[at].max(inner_count[at]))).collect(),
            names: bits_where(&|at| concepts[at].name.is_some()),
            verbs: bits_where(&|at| !question.methods.is_empty() && concepts[at].methods == question.methods),
            major: bits_where(&|at| !concepts[at].is_minor),
            telling_name: bits_where(&|at| {
                let is_rare = inner_count[at] < (count / 3.0).max(2.0);
                concepts[at].name.as_ref() == Some(&question.squashed) && (is_rare || question.is_compound)
            }),
        }
    }

    /// `None` if the operation is no hit at all.
    fn tier(&self, entry: &Entry, keyword: &str, found: &Evidence, inner: Marks) -> Option<Tier> {
        if !found.literal_places.is_empty() {
            return Some(if is_named(entry, keyword) { Tier::Named } else { Tier::Literal });
        }
        if found.is_literal_nearby || inner.all() & self.telling_name != 0 {
            return Some(Tier::Mentioned);
        }
        let has_concept = (own_bits(found) | inner.all()) & (self.major | LITERAL) != 0;
        has_concept.then_some(Tier::Relevant)
    }

    fn sum(&self, question: &Question, entry: &Entry, found: &Evidence, near: Marks, inner: Marks) -> f32 {
        let mut chances = [0.0f32; 64];
        for &(concept, chance) in &found.chances {
            chances[usize::from(concept)] = chance;
        }
        let verbs = if question.suits(&entry.method) { self.verbs } else { 0 };
        let worth_of = |at: usize| {
            let has = |bits: u64| bits >> at & 1 != 0;
            let chance = chances[at].max(if has(verbs) { VERB_BY_METHOD } else { 0.0 });
            let places = [(inner.parameters, PARAMETER), (near.fields, NEAR_FIELD), (inner.fields, FAR_FIELD)];
            let mention = match places.into_iter().find(|(bits, _)| has(*bits)) {
                Some((_, mention)) if has(self.names) => mention.of_name,
                Some((_, mention)) => mention.of_word,
                None => 0.0,
            };
            self.own[at] * chance + self.inner[at] * (1.0 - chance) * mention
        };
        // As a share of what the whole question is worth here, so that scores compare across documents.
        (0..self.own.len()).map(worth_of).sum::<f32>() / self.own.iter().sum::<f32>().max(f32::EPSILON)
    }
}

fn is_named(entry: &Entry, keyword: &str) -> bool {
    let last_segment = entry.path.trim_end_matches('/').rsplit('/').next();
    let names = [Some(entry.summary().trim()), entry.operation_id(), last_segment];
    names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(keyword))
}

/// How well an operation's form suits the question, as a factor.
fn fit(question: &Question, entry: &Entry, found: &Evidence, inner: Marks) -> f32 {
    let is_about_one = entry.path.trim_end_matches('/').ends_with('}');
    let factors = [
        (question.suits(&entry.method), 1.2),
        // Nobody looks for a deletion without saying so.
        (entry.method == "DELETE" && !question.concepts.iter().any(|concept| concept.methods.contains("DELETE")), 0.85),
        (question.wants_many && !is_about_one, 1.1),
        (question.gives_id && !question.wants_many && entry.path.contains('{'), 1.1),
        (found.is_in_order, 1.05),
        (inner.all() & LITERAL != 0, 1.1),
        (entry.is_deprecated(), 0.9),
    ];
    factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product::<f32>()
        * (1.0 + FOCUS * found.focus)
}

fn each_bit(bits: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(bits), without_lowest)
        .take_while(|bits| *bits != 0)
        .map(|bits| bits.trailing_zeros() as usize)
}
