//! Which operation of the new document each of the old one is, or most likely became.

use crate::model::{Document, Entry};
use crate::routing::starts_with_segments;
use crate::routing::without_names;
use crate::syntax::OrderedMap;
use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;

/// With one side missing, the operation was added or removed.
#[derive(Debug)]
pub struct Pair<'d, 'a> {
    pub old: Option<&'d Entry<'a>>,
    pub new: Option<&'d Entry<'a>>,
    /// Only its words or its form suggest that these are one operation.
    pub is_guess: bool,
}

/// Something that the two versions of one operation are likely to share.
type Mark = fn(&Entry) -> Option<String>;

/// Likeliest first.
const GUESSES: [Mark; 6] = [
    handler_and_summary,
    template_and_summary,
    summary_and_categories,
    method_handler_and_categories,
    method_ending_and_summary,
    method_and_long_ending,
];
const MAX_MOVED_PREFIXES: usize = 50;

pub fn pairs<'d, 'a>(old: &'d Document<'a>, new: &'d Document<'a>) -> Vec<Pair<'d, 'a>> {
    let mut pairing =
        Pairing { old: old.entries.iter().collect(), new: new.entries.iter().collect(), pairs: Vec::new() };
    let key = |document: &'d Document<'a>, entry: &'d Entry<'a>| {
        Some((entry.key(), document.cause_of(entry).map(Entry::key)))
    };
    // Where the base path has changed, the same key may be another address, and another key the same.
    if old.base_path() != new.base_path() {
        pairing.pair_by(|entry| address(old, entry), |entry| address(new, entry), false);
    }
    pairing.pair_by(|entry| key(old, entry), |entry| key(new, entry), false);

    pairing.pair_by(|entry| address(old, entry), |entry| address(new, entry), false);
    pairing.pair_by_mark(method_and_template, false);
    // Among the candidates of any guess, one with the same request and response comes first.
    for mark in GUESSES.into_iter().chain([method_and_ending as Mark]) {
        pairing.guess(|entry| Some(mark(entry)? + &exchange(entry)));
    }
    // A summary that other operations have too was copied, and is no evidence.
    let copied: FxHashSet<_> = pairing
        .pairs
        .iter()
        .filter(|_| !pairing.old.is_empty() && !pairing.new.is_empty())
        .filter_map(|pair| summary(pair.old?))
        .collect();
    for mark in GUESSES {
        pairing.guess(|entry| mark(entry).filter(|_| !copied.contains(entry.summary())));
    }
    let Pairing { old, new, mut pairs } = pairing;
    pairs.extend(old.into_iter().map(|entry| Pair { old: Some(entry), new: None, is_guess: false }));
    pairs.extend(new.into_iter().map(|entry| Pair { old: None, new: Some(entry), is_guess: false }));
    pairs
}

#[derive(Debug)]
struct Pairing<'d, 'a> {
    /// The operations that have no partner yet.
    old: Vec<&'d Entry<'a>>,
    new: Vec<&'d Entry<'a>>,
    pairs: Vec<Pair<'d, 'a>>,
}

impl<'d, 'a> Pairing<'d, 'a> {
    /// Where a guess shows that a prefix has moved, the rest of its operations have moved with it.
    fn guess(&mut self, mark: impl Fn(&Entry) -> Option<String>) {
        let known = self.pairs.len();
        self.pair_by_mark(mark, true);
        let mut moves = OrderedMap::<_, usize>::default();
        for prefixes in self.pairs[known..].iter().filter_map(|pair| moved_prefix(pair.old?, pair.new?)) {
            *moves.entry(prefixes).or_default() += 1;
        }
        moves.sort_by(|_, a, _, b| b.cmp(a));
        for (from, to) in moves.into_keys().take(MAX_MOVED_PREFIXES) {
            let below = |prefix: &str, entry: &Entry| {
                let is_below = entry.event.is_none() && starts_with_segments(entry.path, prefix);
                is_below.then(|| format!("{} {}", entry.method, without_names(&entry.path[prefix.len()..])))
            };
            self.pair_by(|entry| below(from, entry), |entry| below(to, entry), true);
        }
    }

    /// A request that the server sends never becomes one that a client does.
    fn pair_by_mark(&mut self, mark: impl Fn(&Entry) -> Option<String>, is_guess: bool) {
        let key = |entry: &Entry| Some((mark(entry)?, entry.event.is_some()));
        self.pair_by(key, key, is_guess);
    }

    /// Pairs the operations that are the only ones on their side to have a key.
    fn pair_by<K: std::hash::Hash + Eq>(
        &mut self,
        old_key: impl Fn(&'d Entry<'a>) -> Option<K>,
        new_key: impl Fn(&'d Entry<'a>) -> Option<K>,
        is_guess: bool,
    ) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let old_positions = unique_positions(self.old.iter().map(|entry| old_key(entry)));
        let new_positions = unique_positions(self.new.iter().map(|entry| new_key(entry)));
        let mut partners = vec![None; self.old.len()];
        for (key, position) in &old_positions {
            if let (Some(old), Some(Some(new))) = (position, new_positions.get(key)) {
                partners[*old] = Some(*new);
            }
        }
        let mut unpaired: Vec<_> = self.new.drain(..).map(Some).collect();
        for (old, partner) in std::mem::take(&mut self.old).into_iter().zip(partners) {
            match partner {
                Some(position) => self.pairs.push(Pair { old: Some(old), new: unpaired[position].take(), is_guess }),
                None => self.old.push(old),
            }
        }
        self.new.extend(unpaired.into_iter().flatten());
    }
}

/// How two paths of one method begin, if they end alike: `/v1` and `/v2` for `/v1/users` and `/v2/users`.
pub fn moved_prefix<'a>(old: &Entry<'a>, new: &Entry<'a>) -> Option<(&'a str, &'a str)> {
    let endings = old.path.rsplit('/').zip(new.path.rsplit('/'));
    let shared_bytes: usize = endings.take_while(|(old, new)| old == new).map(|(segment, _)| segment.len() + 1).sum();
    let start = |path: &'a str| &path[..path.len().saturating_sub(shared_bytes)];
    (old.method == new.method && shared_bytes > 0).then(|| (start(old.path), start(new.path)))
}

/// What an operation takes and gives, as it is written.
fn exchange(entry: &Entry) -> String {
    ["parameters", "requestBody", "responses"]
        .map(|part| entry.node.get(part).map(|part| part.source()).unwrap_or_default())
        .concat()
}

/// `None` for a key that several have.
fn unique_positions<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = Option<K>>) -> FxHashMap<K, Option<usize>> {
    let mut positions = FxHashMap::with_capacity_and_hasher(keys.size_hint().0, Default::default());
    for (position, key) in keys.enumerate().filter_map(|(position, key)| Some((position, key?))) {
        positions.entry(key).and_modify(|known| *known = None).or_insert(Some(position));
    }
    positions
}

fn address<'a>(document: &Document<'a>, entry: &Entry<'a>) -> Option<String> {
    entry.event.is_none().then(|| format!("{} {}", entry.method, without_names(&document.request_path(entry))))
}

fn method_and_template(entry: &Entry) -> Option<String> {
    Some(format!("{} {}", entry.method, without_names(entry.path)))
}

fn handler_and_summary(entry: &Entry) -> Option<String> {
    Some(format!("{} {}", handler(entry)?, summary(entry)?))
}

fn template_and_summary(entry: &Entry) -> Option<String> {
    Some(format!("{} {}", without_names(entry.path), entry.summary()))
}

fn summary_and_categories(entry: &Entry) -> Option<String> {
    Some(format!("{} {}", summary(entry)?, entry.categories().join(" ")))
}

fn method_handler_and_categories(entry: &Entry) -> Option<String> {
    Some(format!("{} {} {}", entry.method, handler(entry)?, entry.categories().join(" ")))
}

fn method_ending_and_summary(entry: &Entry) -> Option<String> {
    Some(format!("{} {}", method_and_ending(entry)?, summary(entry)?))
}

/// Too weak alone, since every module has its `list`.
fn method_and_ending(entry: &Entry) -> Option<String> {
    ending(entry, 1).map(|ending| format!("{} {ending} {}", entry.method, entry.summary()))
}

fn method_and_long_ending(entry: &Entry) -> Option<String> {
    ending(entry, 2).map(|ending| format!("{} {ending} {}", entry.method, entry.summary()))
}

/// The last segments that are no variables.
fn ending(entry: &Entry, count: usize) -> Option<String> {
    let template = without_names(entry.path);
    let last: Vec<_> = template.rsplit('/').filter(|segment| !matches!(*segment, "{}" | "")).take(count).collect();
    (last.len() == count).then(|| last.join("/"))
}

fn summary<'a>(entry: &Entry<'a>) -> Option<&'a str> {
    Some(entry.summary()).filter(|summary| !summary.is_empty())
}

/// The operationId without the method and the number that generators add to a handler's name.
fn handler<'a>(entry: &Entry<'a>) -> Option<&'a str> {
    let id = entry.operation_id()?.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_');
    Some(id.strip_suffix(&*entry.method).and_then(|rest| rest.strip_suffix("Using")).unwrap_or(id))
}
