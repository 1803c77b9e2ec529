//! Reads what operations say of themselves: summary, path, id, description and categories.

use super::scanner::{Coverage, Scanner};
use crate::listing::MatchedField;
use crate::model::Entry;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

// What a match is worth in each place, as the chance that the operation is about the concept.
const SUMMARY: f32 = 0.8;
const PATH: f32 = 0.55;
const END_OF_PATH: f32 = 0.4;
const OPERATION_ID: f32 = 0.4;
const DESCRIPTION: f32 = 0.5;
const CATEGORY: f32 = 0.5;
const CATEGORY_DESCRIPTION: f32 = 0.4;
/// A text of more words than this says less by mentioning one.
const SHORT_TEXT: f32 = 12.0;

/// Concepts, each with a strength or a chance.
type Concepts = SmallVec<[(u8, f32); 8]>;

/// A set of `MatchedField`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Places(u8);

impl Places {
    pub fn of(place: MatchedField) -> Self {
        Self(1 << place as u8)
    }

    pub fn add(&mut self, place: MatchedField) {
        self.0 |= 1 << place as u8;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn list(self) -> Vec<MatchedField> {
        use MatchedField::{Category, Description, Field, OperationId, Parameter, Path, Summary};
        [Path, Summary, Description, OperationId, Category, Parameter, Field]
            .into_iter()
            .filter(|place| self.0 & 1 << *place as u8 != 0)
            .collect()
    }
}

#[derive(Debug, Default)]
pub struct Evidence {
    pub chances: Concepts,
    pub places: Places,
    /// Where the whole keyword stands as it was typed.
    pub literal_places: Places,
    /// The same, but only in a category's description.
    pub is_literal_nearby: bool,
    /// From 0 to 2: how much of the summary, and of the path, is about the question.
    pub focus: f32,
    /// Whether the summary has the question's words in the question's order.
    pub is_in_order: bool,
}

/// One text's concepts in order, at their best strength, and how much of the text they cover.
#[derive(Debug, Default)]
struct Reading {
    concepts: Concepts,
    coverage: Coverage,
    has_literal: bool,
}

pub fn read<'a>(
    entries: &[Entry<'a>],
    descriptions: &FxHashMap<&'a str, &'a str>,
    scanner: &mut Scanner<'_, 'a>,
) -> Vec<Evidence> {
    // A category's name and description are read once for all its operations.
    let mut categories = FxHashMap::default();
    let read_entry = |entry: &Entry<'a>| {
        let mut found = Evidence::default();
        // Where there is no summary, the description is one.
        let (headline, place, rest) = match entry.summary() {
            "" => (entry.description(), MatchedField::Description, ""),
            summary => (summary, MatchedField::Summary, entry.description()),
        };
        let headline = Reading::of(headline, scanner);
        let id = Reading::of(entry.operation_id().unwrap_or_default(), scanner);
        let rest = Reading::of(rest, scanner);
        let (path, end_of_path) = read_path(entry.path, scanner);
        found.note(&headline, place, SUMMARY * headline.density());
        found.note(&path, MatchedField::Path, PATH);
        found.note(&end_of_path, MatchedField::Path, END_OF_PATH);
        found.note(&id, MatchedField::OperationId, OPERATION_ID);
        found.note(&rest, MatchedField::Description, DESCRIPTION * rest.density());
        for category in entry.categories() {
            let texts = || [category, descriptions.get(category).copied().unwrap_or_default()];
            let [name, about] =
                categories.entry(category).or_insert_with(|| texts().map(|text| Reading::of(text, scanner)));
            found.note(name, MatchedField::Category, CATEGORY);
            found.weigh(about, MatchedField::Category, CATEGORY_DESCRIPTION * about.density().powi(2));
            if about.has_literal {
                found.is_literal_nearby = true;
                found.places.add(MatchedField::Category);
            }
        }
        found.focus = headline.coverage.share() + path.coverage.share();
        found.is_in_order = headline.concepts.len() > 1 && headline.concepts.is_sorted_by_key(|(concept, _)| *concept);
        found
    };
    entries.iter().map(read_entry).collect()
}

/// The path without its variables, which only repeat the segment before them; and its last segment, which is its subject.
fn read_path<'a>(path: &'a str, scanner: &mut Scanner<'_, 'a>) -> (Reading, Reading) {
    let mut whole = Reading { has_literal: scanner.has_literal(path), ..Reading::default() };
    let mut last = Reading::default();
    let is_variable = |segment: &str| segment.starts_with('{') && segment.ends_with('}');
    for segment in path.split('/').filter(|segment| !segment.is_empty() && !is_variable(segment)) {
        last.concepts.clear();
        let coverage = scanner.scan(segment, |concept, strength| last.add(concept, strength));
        for &(concept, strength) in &last.concepts {
            whole.add(concept, strength);
        }
        whole.coverage.length += coverage.length;
        whole.coverage.matched += coverage.matched;
    }
    (whole, last)
}

impl Reading {
    fn of<'a>(text: &'a str, scanner: &mut Scanner<'_, 'a>) -> Self {
        let mut reading = Self { has_literal: scanner.has_literal(text), ..Self::default() };
        reading.coverage = scanner.scan(text, |concept, strength| reading.add(concept, strength));
        reading
    }

    fn add(&mut self, concept: u8, strength: f32) {
        match self.concepts.iter_mut().find(|(known, _)| *known == concept) {
            Some((_, best)) => *best = best.max(strength),
            None => self.concepts.push((concept, strength)),
        }
    }

    fn density(&self) -> f32 {
        (SHORT_TEXT / self.coverage.length.max(SHORT_TEXT)).sqrt()
    }
}

impl Evidence {
    fn note(&mut self, reading: &Reading, place: MatchedField, worth: f32) {
        self.weigh(reading, place, worth);
        if reading.has_literal {
            self.literal_places.add(place);
        }
    }

    /// Each place raises the chance towards the strength of the term that it holds.
    fn weigh(&mut self, reading: &Reading, place: MatchedField, worth: f32) {
        for &(concept, strength) in &reading.concepts {
            match self.chances.iter_mut().find(|(known, _)| *known == concept) {
                Some((_, chance)) => *chance += (strength - *chance).max(0.0) * worth,
                None => self.chances.push((concept, strength * worth)),
            }
            self.places.add(place);
        }
    }
}
