//! Scores every operation against a question: evidence for each concept, weighted by how rare the concept is.

use super::MatchedField;
use super::question::Question;
use super::scanner::{LITERAL, Scanner};
use crate::document::schema::{Link, Reach};
use crate::document::{Document, Entry};
use rustc_hash::FxHashMap;

// What a match is worth in each place, as the chance that the operation is about the concept.
const SUMMARY: f32 = 0.8;
const PATH: f32 = 0.65;
const OPERATION_ID: f32 = 0.4;
const DESCRIPTION: f32 = 0.5;
const CATEGORY: f32 = 0.5;
const CATEGORY_DESCRIPTION: f32 = 0.4;
const PARAMETER: f32 = 0.25;
const NEAR_FIELD: f32 = 0.2;
const FAR_FIELD: f32 = 0.08;
/// A wrapper, a page and the model inside it.
const NEAR_HOPS: usize = 3;

/// Rewards a summary or path that says little besides what was asked.
const FOCUS: f32 = 0.6;
const METHOD_HINT: f32 = 1.15;
const DEPRECATED: f32 = 0.9;

pub struct Scored {
    pub index: usize,
    /// Outranks any score: 2 for the keyword in an operation's own words, 1 for a parameter or field of that name.
    pub tier: u8,
    pub score: f32,
    pub places: Places,
    /// The concepts that its parameters, and its fields, add to its own words.
    pub parameter_bits: u64,
    pub field_bits: u64,
}

/// A set of `MatchedField`.
#[derive(Clone, Copy, Default)]
pub struct Places(u8);

impl Places {
    pub fn add(&mut self, place: MatchedField) {
        self.0 |= 1 << place as u8;
    }

    pub fn list(self) -> Vec<MatchedField> {
        MatchedField::ALL.into_iter().filter(|place| self.0 & 1 << *place as u8 != 0).collect()
    }
}

/// What one operation's own words and parameters show.
#[derive(Default)]
struct Evidence {
    /// Its span in the shared list of concepts and chances.
    own: std::ops::Range<usize>,
    places: Places,
    literal_places: Places,
    focus: f32,
    parameters: u64,
}

/// One text's concepts at their best strength, and how much of the text they cover.
#[derive(Clone, Default)]
struct Reading {
    concepts: smallvec::SmallVec<[(u8, f32); 6]>,
    length: f32,
    matched: f32,
    has_literal: bool,
}

pub fn rank<'a>(document: &'a Document<'a>, question: &Question, scanner: &mut Scanner<'_, 'a>) -> Vec<Scored> {
    let (count, concepts) = (document.entries.len(), &question.concepts);
    let mut reach = Reach::new(&document.references, count);
    let mut reader = Reader {
        scanner,
        descriptions: document.category_descriptions(),
        categories: FxHashMap::default(),
        chances: Vec::new(),
    };
    let mut evidence = Vec::with_capacity(count);
    for (unit, entry) in document.entries.iter().enumerate() {
        let mut found = reader.own_words(entry);
        let (mut parameters, mut schemas) =
            (smallvec::SmallVec::<[_; 16]>::new(), smallvec::SmallVec::<[_; 16]>::new());
        document.outline(
            entry,
            |name, description| parameters.push((name, description)),
            |schema| schemas.push(schema),
        );
        let scanner = &mut *reader.scanner;
        found.parameters = parameters
            .iter()
            .fold(0, |bits, (name, description)| bits | scanner.name_bits(name) | scanner.bits(description));
        let mut mark = |link: &Link<'a>| match link {
            Link::Property(name, _) => scanner.name_bits(name),
            Link::Description(text) => scanner.bits(text),
            _ => 0,
        };
        schemas.into_iter().for_each(|schema| reach.read(unit, schema, &mut mark));
        evidence.push(found);
    }
    let (near, far, chances) = (reach.near(NEAR_HOPS), reach.far(), reader.chances);

    // Rarity is judged apart for own words and for fields, so a wrapper's `code` spoils no summary that has the word.
    let (mut own_count, mut field_count) = ([0.0; 64], [0.0; 64]);
    chances.iter().for_each(|&(concept, chance)| own_count[usize::from(concept)] += f32::min(1.0, chance * 1.5));
    for (found, fields) in evidence.iter().zip(&far) {
        each_bit(found.parameters | fields).for_each(|concept| field_count[concept] += 1.0);
    }
    let rarity = |holders: f32| (1.0 + (count as f32 - holders + 0.5) / (holders + 0.5)).ln();
    let own_worth: Vec<_> =
        concepts.iter().zip(own_count).map(|(concept, holders)| concept.weight * rarity(holders)).collect();
    let field_worth: Vec<_> =
        (0..concepts.len()).map(|at| own_worth[at].min(concepts[at].weight * rarity(field_count[at]))).collect();
    let bits_where =
        |test: &dyn Fn(usize) -> bool| (0..concepts.len()).filter(|&at| test(at)).fold(0, |bits, at| bits | 1u64 << at);
    let (names, major) = (bits_where(&|at| concepts[at].name.is_some()), bits_where(&|at| !concepts[at].is_minor));
    let telling_name = bits_where(&|at| {
        concepts[at].name.as_deref() == Some(&question.squashed) && field_count[at] < (count as f32 / 3.0).max(2.0)
    });

    let score = |(index, (entry, found)): (usize, (&Entry, &Evidence))| {
        let (mut score, mut own_bits, mut chance_of) = (0.0, 0, [0.0; 64]);
        for &(concept, chance) in &chances[found.own.clone()] {
            score += own_worth[usize::from(concept)] * chance;
            chance_of[usize::from(concept)] = chance;
            own_bits |= u64::from(chance >= 0.2) << concept;
        }
        let inner = found.parameters | far[index];
        for concept in each_bit(inner & !LITERAL) {
            let has = |bits: u64| bits >> concept & 1 != 0;
            let (named, mentioned) = match () {
                () if has(found.parameters) => (1.0, PARAMETER),
                () if has(near[index]) => (0.9, NEAR_FIELD),
                () => (0.7, FAR_FIELD),
            };
            score += field_worth[concept] * (1.0 - chance_of[concept]) * if has(names) { named } else { mentioned };
        }
        score *= 1.0 + FOCUS * found.focus;
        score *= if question.methods.contains(&*entry.method) { METHOD_HINT } else { 1.0 };
        score *= if inner & LITERAL != 0 { 1.1 } else { 1.0 };
        let is_literal = found.literal_places.0 != 0;
        let is_match = is_literal || (own_bits | inner) & (major | LITERAL) != 0;
        let added = |bits: u64| if is_literal { bits & names } else { bits & (major | LITERAL) & !own_bits };
        is_match.then(|| Scored {
            index,
            tier: if is_literal { 2 } else { u8::from(inner & telling_name != 0) },
            score: score * if entry.is_deprecated() { DEPRECATED } else { 1.0 },
            places: if is_literal { found.literal_places } else { found.places },
            parameter_bits: added(found.parameters),
            field_bits: added(far[index]),
        })
    };
    document.entries.iter().zip(&evidence).enumerate().filter_map(score).collect()
}

fn each_bit(bits: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(bits), without_lowest)
        .take_while(|bits| *bits != 0)
        .map(|bits| bits.trailing_zeros() as usize)
}

struct Reader<'s, 'q, 'a> {
    scanner: &'s mut Scanner<'q, 'a>,
    descriptions: FxHashMap<&'a str, &'a str>,
    /// A category's name and description are read once for all its operations.
    categories: FxHashMap<&'a str, [Reading; 2]>,
    chances: Vec<(u8, f32)>,
}

impl<'a> Reader<'_, '_, 'a> {
    fn own_words(&mut self, entry: &Entry<'a>) -> Evidence {
        let mut found = Evidence { own: self.chances.len()..self.chances.len(), ..Evidence::default() };
        let (summary, description) = (entry.summary(), entry.description());
        // Where there is no summary, the description is one.
        let (headline, place, rest) = if summary.is_empty() {
            (description, MatchedField::Description, "")
        } else {
            (summary, MatchedField::Summary, description)
        };
        let [headline, path, id, rest] =
            [headline, entry.path, entry.operation_id().unwrap_or_default(), rest].map(|text| read(self.scanner, text));
        let diluted = |reading: &Reading| (12.0 / reading.length.max(12.0)).sqrt();
        self.note(&mut found, &headline, place, SUMMARY * diluted(&headline));
        self.note(&mut found, &path, MatchedField::Path, PATH);
        self.note(&mut found, &id, MatchedField::OperationId, OPERATION_ID);
        self.note(&mut found, &rest, MatchedField::Description, DESCRIPTION * diluted(&rest));
        for category in entry.categories() {
            let texts = || [category, self.descriptions.get(category).copied().unwrap_or_default()];
            let [name, about] =
                self.categories.entry(category).or_insert_with(|| texts().map(|text| read(self.scanner, text))).clone();
            self.note(&mut found, &name, MatchedField::Category, CATEGORY);
            self.note(&mut found, &about, MatchedField::Category, CATEGORY_DESCRIPTION * diluted(&about).powi(2));
        }
        let covered = |reading: &Reading| reading.matched / (reading.length + 0.5);
        found.focus = covered(&headline) + covered(&path);
        found
    }

    /// Each place is an independent chance that the operation is about a concept.
    fn note(&mut self, found: &mut Evidence, reading: &Reading, place: MatchedField, worth: f32) {
        for &(concept, strength) in &reading.concepts {
            match self.chances[found.own.clone()].iter_mut().find(|(known, _)| *known == concept) {
                Some((_, chance)) => *chance += (strength - *chance).max(0.0) * worth,
                None => self.chances.push((concept, strength * worth)),
            }
            found.own.end = self.chances.len();
            found.places.add(place);
        }
        if reading.has_literal {
            found.literal_places.add(place);
        }
    }
}

fn read<'a>(scanner: &mut Scanner<'_, 'a>, text: &'a str) -> Reading {
    let mut reading = Reading { has_literal: scanner.has_literal(text), ..Reading::default() };
    let concepts = &mut reading.concepts;
    (reading.length, reading.matched) =
        scanner.scan(text, |concept, strength| match concepts.iter_mut().find(|(known, _)| *known == concept) {
            Some((_, best)) => *best = best.max(strength),
            None => concepts.push((concept, strength)),
        });
    reading
}
