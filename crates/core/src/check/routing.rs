//! The operation that a call reaches or, failing that, those that it probably became.

use crate::model::schema::Graph;
use crate::model::{Document, Entry};
use crate::routing::router::{Match, RequestLine, Router, is_placeholder, segments};
use crate::text::{clip, squash};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

const MAX_CANDIDATES: usize = 3;
/// How many of the paths that share words with a dead call are compared with it letter by letter.
const SHORTLIST: usize = 8;
const MAX_MISSPELT_WORDS: usize = 3000;
const MAX_SEGMENTS: usize = 16;
/// A segment that more operations have than this says little about any.
const MAX_HOLDERS: usize = 200;
// How alike two paths are, from 0 to 1.
const MOVED_LIKENESS: f64 = 0.7;
const OTHER_METHOD_PENALTY: f64 = 0.15;
const LIKENESS_SPREAD: f64 = 0.1;
const LEAST_LIKENESS: f64 = 0.55;

/// An operation, and the value that a call gives each variable of its path.
#[derive(Debug)]
pub struct Reached<'d, 'a> {
    pub entry: &'d Entry<'a>,
    pub values: Vec<(&'a str, String)>,
    /// Each of them fits its parameter's type.
    pub is_well_typed: bool,
}

#[derive(Debug)]
pub enum Destination<'d, 'a> {
    Found(Reached<'d, 'a>),
    /// A placeholder stands where these have a fixed word.
    AnyOf(Vec<&'d Entry<'a>>),
    WrongMethod(Vec<&'d Entry<'a>>),
    /// It would match but for this prefix.
    UnknownPrefix(String, Reached<'d, 'a>),
    NotFound(Vec<&'d Entry<'a>>),
}

#[derive(Debug)]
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

    /// Whether some operation has the call's path, with any method. Of its last `own_segments`, not all may be variables,
    /// or else `/files/{name}` would be the base of every short call.
    pub fn has_path(&self, call: &RequestLine, own_segments: usize) -> bool {
        self.router.matches(call).iter().any(|found| {
            let in_variables: usize = found.values.iter().map(|(_, value)| value.split('/').count()).sum();
            is_certain(found) && found.is_well_typed && in_variables < own_segments
        })
    }

    pub fn find(&self, call: &RequestLine) -> Destination<'d, 'a> {
        // In `/users${rest}`, the placeholder is most likely a query.
        if let Some((path, _)) = call
            .path
            .rsplit_once("${")
            .filter(|(path, rest)| path.ends_with(char::is_alphanumeric) && rest.ends_with('}'))
            && let found @ Destination::Found(_) = self.find_as_written(&RequestLine { path, ..*call })
        {
            return found;
        }
        match self.find_as_written(call) {
            // Spring answers HEAD wherever it answers GET.
            Destination::WrongMethod(_) if call.method == Some("HEAD") && self.document.dialect().is_spring() => {
                self.find_as_written(&RequestLine { method: Some("GET"), ..*call })
            }
            destination => destination,
        }
    }

    fn find_as_written(&self, call: &RequestLine) -> Destination<'d, 'a> {
        let (certain, uncertain): (Vec<_>, Vec<_>) = self.router.matches(call).into_iter().partition(is_certain);
        if let Some(destination) = self.among_certain(call, &certain) {
            return destination;
        }
        let is_named = |entry: &Entry| {
            entry.path == call.text || !call.text.contains('/') && entry.operation_id() == Some(call.text)
        };
        if let Some(entry) = self.document.operations().find(|entry| is_named(entry) && call.may_be_for(entry)) {
            return Destination::Found(Reached { entry, values: Vec::new(), is_well_typed: true });
        }
        if let Some(Match { entry, prefix, values, .. }) =
            uncertain.into_iter().find(|found| call.may_be_for(found.entry))
        {
            return Destination::UnknownPrefix(prefix, Reached { entry, values, is_well_typed: true });
        }
        let sharing = self.sharing_segments(call);
        let is_possible = |entry: &&Entry| call.may_be_for(entry) && could_be(call.path, entry.path);
        let possible: Vec<_> = sharing.iter().copied().filter(is_possible).take(MAX_CANDIDATES).collect();
        if possible.is_empty() { Destination::NotFound(nearest(call, &sharing)) } else { Destination::AnyOf(possible) }
    }

    /// `matches` are best first.
    fn among_certain(&self, call: &RequestLine, matches: &[Match<'d, 'a>]) -> Option<Destination<'d, 'a>> {
        let best = matches.first()?;
        let tied: Vec<_> = matches.iter().filter(|other| other.rank == best.rank).map(|other| other.entry).collect();
        let is_as_good = |found: &&Match| found.is_well_typed || !best.is_well_typed || found.rank >= best.rank;
        Some(match matches.iter().filter(is_as_good).find(|found| call.may_be_for(found.entry)) {
            Some(found) if call.method.is_some() || tied.len() == 1 => Destination::Found(Reached {
                entry: found.entry,
                values: found.values.clone(),
                is_well_typed: found.is_well_typed,
            }),
            // A word where a number belongs is another path, not another method.
            None if !best.is_well_typed => Destination::NotFound(self.near(call)),
            _ => Destination::WrongMethod(tied),
        })
    }

    pub fn near(&self, call: &RequestLine) -> Vec<&'d Entry<'a>> {
        nearest(call, &self.sharing_segments(call))
    }

    /// Those that share the most telling segments with the call, or segments that are spelt nearly so.
    fn sharing_segments(&self, call: &RequestLine) -> Vec<&'d Entry<'a>> {
        let mut scores = FxHashMap::<usize, f64>::default();
        for segment in segments(call.path).take(MAX_SEGMENTS).filter(|segment| !is_placeholder(segment)) {
            for holders in self.holders_of(segment) {
                let rarity = 1.0 / (holders.len() as f64).sqrt();
                for &position in holders.iter().take(MAX_HOLDERS) {
                    *scores.entry(position).or_default() += rarity;
                }
            }
        }
        let mut scored = Vec::from_iter(scores);
        scored.sort_unstable_by(|(a, a_score), (b, b_score)| b_score.total_cmp(a_score).then(a.cmp(b)));
        scored.into_iter().map(|(position, _)| &self.document.entries[position]).collect()
    }

    /// The operations that have this segment or, if none does, those of each segment that it may be a slip for.
    fn holders_of(&self, segment: &str) -> Vec<&Vec<usize>> {
        let index = self.by_segment.get_or_init(|| index_by_segment(self.document));
        if let Some(holders) = index.get(segment) {
            return vec![holders];
        }
        let near = index.iter().take(MAX_MISSPELT_WORDS).filter(|(known, _)| is_misspelt(segment, known));
        near.map(|(_, holders)| holders).collect()
    }
}

/// `${base}/users` leaves its prefix open.
fn is_certain(found: &Match) -> bool {
    found.is_certain || segments(&found.prefix).all(is_placeholder)
}

fn index_by_segment<'a>(document: &Document<'a>) -> FxHashMap<&'a str, Vec<usize>> {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for (position, entry) in document.operations().enumerate() {
        for segment in segments(entry.path).filter(|segment| !segment.contains('{')) {
            index.entry(segment).or_default().push(position);
        }
    }
    index
}

/// Neither is empty.
fn is_misspelt(typed: &str, known: &str) -> bool {
    typed.len() < 60
        && known.len().abs_diff(typed.len()) <= 2
        && known.as_bytes()[0].eq_ignore_ascii_case(&typed.as_bytes()[0])
        && strsim::osa_distance(known, typed) <= 2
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
    // An id is never a fixed word.
    let is_id = |given: &str| given.trim_end_matches(['}', 's']).to_ascii_lowercase().ends_with("id");
    let fits =
        |(given, own): (&str, &str)| given == own || given.starts_with("${") && (own.starts_with('{') || !is_id(given));
    call.contains("${")
        && segments(call).count() == segments(path).count()
        && segments(call).zip(segments(path)).all(fits)
}

/// `sharing` are best first.
fn nearest<'d, 'a>(call: &RequestLine, sharing: &[&'d Entry<'a>]) -> Vec<&'d Entry<'a>> {
    let wanted = letters(call.path);
    let has_method = |entry: &Entry| Some(&*entry.method) == call.method;
    let likeness = |entry: &Entry| {
        let own = letters(entry.path);
        // A path that has moved under a prefix is that path still.
        let least = if own.ends_with(&wanted) { MOVED_LIKENESS } else { 0.0 };
        let penalty = if has_method(entry) { 0.0 } else { OTHER_METHOD_PENALTY };
        strsim::normalized_levenshtein(&wanted, &own).max(least) - penalty
    };
    let with_method = sharing.iter().filter(|entry| has_method(entry)).take(SHORTLIST);
    let others = sharing.iter().filter(|entry| !has_method(entry)).take(SHORTLIST / 2);
    let mut rated: Vec<_> = with_method.chain(others).map(|entry| (likeness(entry), *entry)).collect();
    rated.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let Some(&(best, _)) = rated.first() else { return Vec::new() };
    rated.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS && likeness > best - LIKENESS_SPREAD);
    rated.into_iter().take(MAX_CANDIDATES).map(|(_, entry)| entry).collect()
}

/// A path as it is compared letter by letter, with `*` for each value.
fn letters(path: &str) -> String {
    let is_value = |segment: &str| is_placeholder(segment) || segment.starts_with(|c: char| c.is_ascii_digit());
    segments(&clip(path, 120)).map(|segment| if is_value(segment) { "*".into() } else { squash(segment) }).collect()
}
