//! Ranked search with no index and no model: the keyword is expanded through a glossary, and the document is read once.

mod glossary;
mod own_words;
mod question;
mod rank;
mod scanner;
mod words;

use super::list::ApiOperationSummary;
use super::template::Concrete;
use crate::document::{Document, Entry};
use crate::text::squash;
use own_words::Places;
use question::Question;
use rank::{Marks, Scored};
use scanner::{LITERAL, Scanner};
use serde::Serialize;

/// Hits that score less than this share of the best are noise.
const RELEVANCE_FLOOR: f32 = 0.15;
const URL_TIER: u8 = 3;
const MAX_NEAR_MISSES: usize = 5;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum MatchedField {
    Path,
    Summary,
    Description,
    OperationId,
    Category,
    Parameter,
    Field,
}

impl MatchedField {
    const ALL: [Self; 7] =
        [Self::Path, Self::Summary, Self::Description, Self::OperationId, Self::Category, Self::Parameter, Self::Field];
}

pub struct Hit {
    /// Orders hits across documents: higher is better.
    pub rank: (u8, f32),
    pub summary: ApiOperationSummary,
}

/// How many operations match, and the best `limit` of them.
pub fn search<'a>(document: &'a Document<'a>, keyword: &str, limit: usize) -> (usize, Vec<Hit>) {
    let concrete = Concrete::new(keyword);
    let words = if concrete.is_address() { concrete.path } else { keyword.trim() };
    let mut question = Question::new(words);
    let method = concrete.method.filter(|_| concrete.is_address());
    question.methods = method.unwrap_or(question.methods);
    let mut scanner = Scanner::strict(&question, words);
    let mut scored = rank::rank(document, &question, words, &mut scanner);

    let best = scored.iter().fold(0.0, |best, hit| hit.score.max(best));
    scored.retain(|hit| hit.tier > 0 || hit.score >= best * RELEVANCE_FLOOR || hit.inner.all() & LITERAL != 0);
    if concrete.is_address() {
        promote_templates(document, &concrete, &mut scored);
    }
    let key = |hit: &Scored| document.entries[hit.index].key();
    scored.sort_unstable_by(|a, b| {
        b.tier.cmp(&a.tier).then(b.score.total_cmp(&a.score)).then_with(|| key(a).cmp(&key(b)))
    });
    let hits = scored
        .iter()
        .take(limit)
        .map(|hit| Hit { rank: (hit.tier, hit.score), summary: explain(document, hit, &mut scanner) });
    (scored.len(), hits.collect())
}

/// Puts the templates that a URL fits first, in the matcher's order, and those with its method before the rest.
fn promote_templates<'a>(document: &'a Document<'a>, concrete: &Concrete, scored: &mut Vec<Scored>) {
    let positions = document.entries.iter().enumerate().map(|(index, entry)| (std::ptr::from_ref(entry), index));
    let (positions, matches): (rustc_hash::FxHashMap<_, _>, _) = (positions.collect(), concrete.matches(document));
    let mut places = Places::default();
    places.add(MatchedField::Path);
    let promoted = matches.iter().enumerate().filter_map(|(order, found)| {
        // An address from a browser's bar is a GET.
        let has_method = found.entry.method == concrete.method.unwrap_or("GET");
        let tie_start =
            matches[..order].iter().rposition(|other| other.rank != found.rank).map_or(0, |before| before + 1);
        let tier = URL_TIER + u8::from(has_method && concrete.method.is_some());
        let score = f32::from(u8::from(found.is_certain))
            + 1.0 / (2.0 + tie_start as f32 - 0.5 * f32::from(u8::from(has_method)));
        Some(Scored {
            index: *positions.get(&std::ptr::from_ref(found.entry))?,
            tier,
            score,
            places,
            inner: Marks::default(),
        })
    });
    let promoted: Vec<_> = promoted.take(100).collect();
    scored.retain(|hit| promoted.iter().all(|other| other.index != hit.index));
    scored.extend(promoted);
}

fn explain<'a>(document: &Document<'a>, hit: &Scored, scanner: &mut Scanner<'_, 'a>) -> ApiOperationSummary {
    let (entry, mut places) = (&document.entries[hit.index], hit.places);
    let mut summary = ApiOperationSummary::listed(entry);
    let (parameters, fields) = (scanner.most_telling(hit.inner.parameters), scanner.most_telling(hit.inner.fields));
    let mut has = |bits: u64, name, description| (scanner.name_bits(name) | scanner.bits(description)) & bits != 0;
    if parameters != 0 {
        summary.matched_parameter =
            document.find_parameter(entry, |name, about| has(parameters, name, about)).map(Into::into);
    }
    if fields != 0 {
        summary.matched_field_path = document.find_field(entry, |name, about| has(fields, name, about));
    }
    if summary.matched_parameter.is_some() {
        places.add(MatchedField::Parameter);
    }
    if summary.matched_field_path.is_some() || places.is_empty() {
        places.add(MatchedField::Field);
    }
    summary.matched_fields = Some(places.list());
    summary
}

/// The operations that someone who typed this may have meant.
pub fn near_operations<'a>(document: &'a Document<'a>, text: &str) -> Vec<&'a Entry<'a>> {
    let (_, hits) = search(document, text, MAX_NEAR_MISSES);
    let entry_of =
        |hit: &Hit| document.entries.iter().find(|entry| entry.key() == (&hit.summary.path, &hit.summary.method));
    hits.iter().filter_map(entry_of).collect()
}

/// The names of categories or models that someone who typed this may have meant.
pub fn near_names<'a>(names: impl Iterator<Item = &'a str>, typed: &str) -> Vec<&'a str> {
    let question = Question::new(typed);
    let mut scanner = Scanner::keen(&question, typed);
    let score = |name: &'a str| {
        let mut strengths = [0.0f32; 64];
        let (length, matched) = scanner.scan(name, |concept, strength| {
            strengths[usize::from(concept)] = strength.max(strengths[usize::from(concept)])
        });
        let found: f32 =
            question.concepts.iter().zip(strengths).map(|(concept, strength)| concept.weight * strength).sum();
        let is_close =
            scanner.has_literal(name) || name.len() < 200 && words::is_typo(&question.squashed, &squash(name));
        (found * (1.0 + matched / (length + 0.5)) + if is_close { 2.0 + found } else { 0.0 }, name)
    };
    let mut scored: Vec<_> = names.map(score).filter(|(score, _)| *score > 0.3).collect();
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1.len(), a.1).cmp(&(b.1.len(), b.1))));
    scored.into_iter().take(MAX_NEAR_MISSES).map(|(_, name)| name).collect()
}
