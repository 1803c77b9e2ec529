//! The operation that a call reaches or, failing that, those that it probably became.

use crate::document::schema::Graph;
use crate::document::{Document, Entry};
use crate::query::template::{Concrete, Match, Router, is_placeholder, segments};
use crate::text::{clip, squash};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

const MAX_CANDIDATES: usize = 3;
/// How many of the paths that share words with a dead call are compared with it letter by letter.
const SHORTLIST: usize = 8;
const MAX_MISSPELT_WORDS: usize = 3000;
const LEAST_LIKENESS: f64 = 0.55;

pub enum Destination<'d, 'a> {
    /// With the values in its path.
    Found(&'d Entry<'a>, Vec<(&'a str, String)>),
    /// A placeholder stands where these have a fixed word.
    AnyOf(Vec<&'d Entry<'a>>),
    WrongMethod(Vec<&'d Entry<'a>>),
    /// It would match but for this prefix.
    UnknownPrefix(String, Vec<&'d Entry<'a>>),
    NotFound(Vec<&'d Entry<'a>>),
}

pub struct Routes<'g, 'd, 'a> {
    document: &'d Document<'a>,
    router: Router<'g, 'd, 'a>,
    /// The positions of the operations that have each fixed segment.
    by_segment: OnceCell<FxHashMap<&'a str, Vec<usize>>>,
}

impl<'g, 'd, 'a> Routes<'g, 'd, 'a> {
    pub fn new(document: &'d Document<'a>, graph: &'g Graph<'a>) -> Self {
        Self { document, router: Router::new(document, graph), by_segment: OnceCell::new() }
    }

    pub fn find(&self, call: &Concrete) -> Destination<'d, 'a> {
        let has_method = |entry: &Entry| call.method.is_none_or(|method| entry.method == method);
        let mut matches = self.router.matches(call);
        // `${base}/users` leaves its prefix open.
        matches.iter_mut().for_each(|found| found.is_certain |= segments(&found.prefix).all(is_placeholder));
        let (certain, uncertain): (Vec<_>, Vec<_>) = matches.into_iter().partition(|found| found.is_certain);
        let entries =
            |matches: &mut dyn Iterator<Item = &Match<'d, 'a>>| matches.map(|found| found.entry).collect::<Vec<_>>();
        if let Some(best) = certain.first() {
            let tied = entries(&mut certain.iter().filter(|other| other.rank == best.rank));
            let is_as_good = |found: &&Match| found.is_well_typed || !best.is_well_typed || found.rank >= best.rank;
            return match certain.iter().filter(is_as_good).find(|found| has_method(found.entry)) {
                Some(found) if call.method.is_some() || tied.len() == 1 => {
                    Destination::Found(found.entry, found.values.clone())
                }
                // A word where a number belongs is another path, not another method.
                None if !best.is_well_typed => Destination::NotFound(self.near(call)),
                _ => Destination::WrongMethod(tied),
            };
        }
        let is_named = |entry: &&Entry| {
            entry.path == call.text || !call.text.contains('/') && entry.operation_id() == Some(call.text)
        };
        if let Some(entry) = self.document.operations().find(|entry| is_named(entry) && has_method(entry)) {
            return Destination::Found(entry, Vec::new());
        }
        if let Some(best) = uncertain.iter().find(|found| has_method(found.entry)) {
            return Destination::UnknownPrefix(best.prefix.clone(), vec![best.entry]);
        }
        let sharing = self.sharing_segments(call);
        let mut possible: Vec<_> =
            sharing.iter().copied().filter(|entry| has_method(entry) && could_be(call.path, entry.path)).collect();
        possible.truncate(MAX_CANDIDATES);
        if possible.is_empty() { Destination::NotFound(nearest(call, &sharing)) } else { Destination::AnyOf(possible) }
    }

    pub fn near(&self, call: &Concrete) -> Vec<&'d Entry<'a>> {
        nearest(call, &self.sharing_segments(call))
    }

    /// Those that share the most telling segments with the call, or segments that are spelt nearly so.
    fn sharing_segments(&self, call: &Concrete) -> Vec<&'d Entry<'a>> {
        let index = self.by_segment.get_or_init(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for (position, entry) in self.document.operations().enumerate() {
                segments(entry.path)
                    .filter(|segment| !segment.contains('{'))
                    .for_each(|segment| index.entry(segment).or_default().push(position));
            }
            index
        });
        let mut scores = FxHashMap::<usize, f64>::default();
        let mut count = |positions: &Vec<usize>| {
            positions
                .iter()
                .take(200)
                .for_each(|position| *scores.entry(*position).or_default() += 1.0 / (positions.len() as f64).sqrt());
        };
        for segment in segments(call.path).take(16).filter(|segment| !is_placeholder(segment)) {
            let is_near = |known: &str| {
                let is_close = known.len().abs_diff(segment.len()) <= 2
                    && known.as_bytes()[0].eq_ignore_ascii_case(&segment.as_bytes()[0]);
                is_close && segment.len() < 60 && strsim::osa_distance(known, segment) <= 2
            };
            match index.get(segment) {
                Some(positions) => count(positions),
                None => index
                    .iter()
                    .take(MAX_MISSPELT_WORDS)
                    .filter(|(known, _)| is_near(known))
                    .for_each(|(_, positions)| count(positions)),
            }
        }
        let mut scored = Vec::from_iter(scores);
        scored.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        scored.into_iter().map(|(position, _)| &self.document.entries[position]).collect()
    }
}

/// `GET '/users/' + id` as `GET /users/${id}`.
pub fn without_concatenation(call: &str) -> String {
    const QUOTES: [char; 3] = ['\'', '"', '`'];
    let call_start = call.find(QUOTES).filter(|start| !call[..*start].contains('/'));
    let Some((method, code)) = call_start.map(|start| call.split_at(start)) else { return call.into() };
    let piece = |(index, text): (usize, &str)| match text.trim_matches([' ', '+']) {
        _ if index % 2 == 1 => text.to_owned(),
        "" => String::new(),
        _ => "${value}".into(),
    };
    let joined: String = code.split(&code[..1]).enumerate().map(piece).collect();
    if code.contains('+') { format!("{method}{joined}") } else { call.into() }
}

/// Whether some values for the call's placeholders give this path.
fn could_be(call: &str, path: &str) -> bool {
    let fits = |(given, own): (&str, &str)| given == own || given.starts_with("${") || own.starts_with('{');
    call.contains("${")
        && segments(call).count() == segments(path).count()
        && segments(call).zip(segments(path)).all(fits)
}

fn nearest<'d, 'a>(call: &Concrete, sharing: &[&'d Entry<'a>]) -> Vec<&'d Entry<'a>> {
    let letters = |path: &str| {
        let is_value = |segment: &str| is_placeholder(segment) || segment.starts_with(|c: char| c.is_ascii_digit());
        segments(&clip(path, 120))
            .map(|segment| if is_value(segment) { "*".into() } else { squash(segment) })
            .collect::<String>()
    };
    let wanted = letters(call.path);
    let has_method = |entry: &&&Entry| Some(&*entry.method) == call.method;
    let shortlist = sharing
        .iter()
        .filter(has_method)
        .take(SHORTLIST)
        .chain(sharing.iter().filter(|entry| !has_method(entry)).take(SHORTLIST / 2));
    let likeness = |entry: &&'d Entry<'a>| {
        let own = letters(entry.path);
        // A path that has moved under a prefix is that path still.
        let likeness =
            strsim::normalized_levenshtein(&wanted, &own).max(if own.ends_with(&wanted) { 0.7 } else { 0.0 });
        (likeness - if has_method(&entry) { 0.0 } else { 0.15 }, *entry)
    };
    let mut scored: Vec<_> = shortlist.map(likeness).filter(|(likeness, _)| *likeness >= LEAST_LIKENESS).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = scored.first().map_or(0.0, |(likeness, _)| *likeness);
    scored
        .into_iter()
        .take_while(|(likeness, _)| *likeness > best - 0.1)
        .take(MAX_CANDIDATES)
        .map(|(_, entry)| entry)
        .collect()
}
