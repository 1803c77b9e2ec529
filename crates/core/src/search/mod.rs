//! Ranked search with no index and no model: the keyword is expanded through a glossary, and the document is read once.

mod glossary;
mod names;
mod own_words;
mod question;
mod rank;
mod scanner;
mod words;

pub use names::{meant_names, near_names};

use crate::listing::non_empty;
use crate::listing::{ApiOperationSummary, MatchedField};
use crate::model::{Document, Entry, Finder};
use crate::routing::router::{RequestLine, Router};
use own_words::Places;
use question::Question;
use rank::{Marks, Scored, Tier};
use rustc_hash::FxHashMap;
use scanner::{LITERAL, Scanner};
use std::cmp::Ordering;
use std::ops::Range;

/// Hits that score less than this share of the best are noise.
const RELEVANCE_FLOOR: f32 = 0.15;
/// A best hit that scores less has little of what was asked.
const WEAK_SCORE: f32 = 0.4;
const MAX_NEAR_MISSES: usize = 5;

#[derive(Debug)]
pub struct Hits {
    pub total: usize,
    /// Those that were asked for.
    pub hits: Vec<Hit>,
    /// Not even the best is a good match.
    pub is_weak: bool,
}

#[derive(Debug)]
pub struct Hit {
    tier: Tier,
    score: f32,
    pub summary: ApiOperationSummary,
}

impl Hit {
    /// Scores compare across documents.
    pub fn best_first(&self, other: &Self) -> Ordering {
        other.tier.cmp(&self.tier).then(other.score.total_cmp(&self.score))
    }
}

/// An operation that matches, and the same handler under other prefixes.
#[derive(Debug)]
struct Ranked {
    scored: Scored,
    twins: Vec<usize>,
}

pub fn search(document: &Document, keyword: &str, wanted: Range<usize>) -> Hits {
    let request = RequestLine::new(keyword);
    let (question, words) = read_keyword(&request, keyword);
    let mut scanner = Scanner::strict(&question, words);
    let ranked = ranked(document, &request, &question, words, &mut scanner);
    let names = scanner.name_concepts();
    let mut finder = Finder::new(document, |name, description| scanner.name_bits(name) | scanner.bits(description));
    let hit = |ranked: &Ranked| Hit {
        tier: ranked.scored.tier,
        score: ranked.scored.score,
        summary: explain(document, ranked, names, &mut finder),
    };
    Hits {
        total: ranked.len(),
        hits: ranked.iter().take(wanted.end).skip(wanted.start).map(hit).collect(),
        is_weak: ranked.first().is_none_or(|best| best.scored.tier == Tier::Relevant && best.scored.score < WEAK_SCORE),
    }
}

/// The operations that someone who typed this may have meant.
pub fn near_operations<'d, 'a>(document: &'d Document<'a>, text: &str) -> Vec<&'d Entry<'a>> {
    let request = RequestLine::new(text);
    let (question, words) = read_keyword(&request, text);
    let ranked = ranked(document, &request, &question, words, &mut Scanner::strict(&question, words));
    ranked.iter().take(MAX_NEAR_MISSES).map(|ranked| &document.entries[ranked.scored.index]).collect()
}

/// The question, and the text that counts as a literal match.
fn read_keyword<'t>(request: &RequestLine<'t>, keyword: &'t str) -> (Question, &'t str) {
    if !request.is_address() {
        return (Question::new(keyword.trim()), keyword.trim());
    }
    let mut question = Question::new(request.path);
    question.methods = request.method.unwrap_or(question.methods);
    (question, request.path)
}

fn ranked<'a>(
    document: &Document<'a>,
    request: &RequestLine,
    question: &Question,
    words: &str,
    scanner: &mut Scanner<'_, 'a>,
) -> Vec<Ranked> {
    let mut scored = rank::rank(document, question, words, scanner);
    let best = scored.iter().fold(0.0, |best, hit| hit.score.max(best));
    scored.retain(|hit| {
        hit.tier > Tier::Relevant || hit.score >= best * RELEVANCE_FLOOR || hit.inner.all() & LITERAL != 0
    });
    if request.is_address() {
        promote_templates(document, request, &mut scored);
    }
    let key = |hit: &Scored| document.entries[hit.index].key();
    scored.sort_unstable_by(|a, b| {
        b.tier.cmp(&a.tier).then(b.score.total_cmp(&a.score)).then_with(|| key(a).cmp(&key(b)))
    });
    without_twins(document, scored)
}

/// A handler that is served under two prefixes is one hit, at the path that ranks higher.
fn without_twins(document: &Document, scored: Vec<Scored>) -> Vec<Ranked> {
    let mut ranked: Vec<Ranked> = Vec::with_capacity(scored.len());
    let mut by_ending = FxHashMap::<_, smallvec::SmallVec<[usize; 2]>>::default();
    for hit in scored {
        let entry = &document.entries[hit.index];
        let alike = by_ending.entry((entry.path.rsplit('/').next(), entry.summary())).or_default();
        match alike.iter().take(8).find(|&&at| document.entries[ranked[at].scored.index].is_twin_of(entry)) {
            Some(&at) => ranked[at].twins.push(hit.index),
            None => {
                alike.push(ranked.len());
                ranked.push(Ranked { scored: hit, twins: Vec::new() });
            }
        }
    }
    ranked
}

/// Puts the templates that a URL fits first, in the matcher's order, and those with its method before the rest.
fn promote_templates(document: &Document, request: &RequestLine, scored: &mut Vec<Scored>) {
    let graph = document.graph();
    let mut matches = Router::new(document, &graph).matches(request);
    matches.retain(|found| found.is_well_typed);
    matches.truncate(100);
    for (order, found) in matches.iter().enumerate() {
        let Some(index) = document.entries.iter().position(|entry| std::ptr::eq(entry, found.entry)) else { continue };
        // An address from a browser's bar is a GET.
        let has_method = found.entry.method == request.method.unwrap_or("GET");
        let better = matches[..order].iter().filter(|other| other.rank != found.rank).count();
        let certainty = if found.is_certain { 1.0 } else { 0.0 };
        let score = certainty + 1.0 / (better as f32 + if has_method { 1.5 } else { 2.0 });
        let tier = if has_method && request.method.is_some() { Tier::Request } else { Tier::Address };
        scored.retain(|hit| hit.index != index);
        scored.push(Scored { index, tier, score, places: Places::of(MatchedField::Path), inner: Marks::default() });
    }
}

/// `names` are the concepts that are whole names, as bits.
fn explain<'a>(
    document: &Document<'a>,
    ranked: &Ranked,
    names: u64,
    finder: &mut Finder<'_, 'a, impl FnMut(&'a str, &'a str) -> u64>,
) -> ApiOperationSummary {
    let hit = &ranked.scored;
    let entry = &document.entries[hit.index];
    let mut summary = ApiOperationSummary::listed(entry);
    // A whole name explains a hit best, then the keyword as it was typed, then any word.
    let most_telling = |bits: u64| [bits & names, bits & LITERAL, bits].into_iter().find(|bits| *bits != 0);
    if let Some(wanted) = most_telling(hit.inner.parameters) {
        summary.matched_parameter = finder.parameter(entry, wanted).map(Into::into);
    }
    if let Some(wanted) = most_telling(hit.inner.fields) {
        summary.matched_field_path = finder.field(entry, wanted);
    }
    let mut places = hit.places;
    if summary.matched_parameter.is_some() {
        places.add(MatchedField::Parameter);
    }
    if summary.matched_field_path.is_some() || places.is_empty() {
        places.add(MatchedField::Field);
    }
    summary.matched_fields = Some(places.list());
    summary.also_at = non_empty(ranked.twins.iter().take(8).map(|&twin| document.entries[twin].path.into()).collect());
    summary
}
