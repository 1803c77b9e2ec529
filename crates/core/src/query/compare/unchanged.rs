//! Tells quickly which parts need no comparing: those that are written alike, and refer only to such parts.

use crate::document::{Entry, References};
use crate::syntax::Node;
use rustc_hash::FxHashMap;

/// More than this many unchanged parameters of one operation are compared all the same.
const MAX_SKIPPED: usize = 200;

/// What of an operation needs no comparing.
pub enum Sameness<'a> {
    Whole,
    /// Some of its parameters, and perhaps its responses, in both documents.
    Parts(Vec<Node<'a>>),
}

pub struct Unchanged<'d, 'a> {
    old: &'d References<'a>,
    new: &'d References<'a>,
    /// By the text of a reference.
    known: FxHashMap<&'a str, bool>,
}

/// References with the same text, each in the old document and in the new.
type SharedReferences<'a> = Vec<(Node<'a>, Node<'a>)>;

impl<'d, 'a> Unchanged<'d, 'a> {
    pub fn new(old: &'d References<'a>, new: &'d References<'a>) -> Self {
        Self { old, new, known: FxHashMap::default() }
    }

    pub fn holds(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let mut references = Vec::new();
        are_alike(old, new, &mut references) && references.into_iter().all(|pair| self.leads_to_unchanged(pair))
    }

    /// `None` if something has changed that the meaning of its parts may depend on.
    pub fn of_operation(&mut self, old: &Entry<'a>, new: &Entry<'a>) -> Option<Sameness<'a>> {
        let [Some(before), old_inherited @ ..] = old.written_parts() else { return None };
        let [Some(after), new_inherited @ ..] = new.written_parts() else { return None };
        let mut is_same = |(old, new): (Option<Node<'a>>, Option<Node<'a>>)| {
            old.zip(new).map_or(old.is_none() && new.is_none(), |(old, new)| self.holds(old, new))
        };
        if !old_inherited.into_iter().zip(new_inherited).all(&mut is_same) {
            return None;
        }
        let is_context = |(key, _): &(&str, Node)| !matches!(*key, "parameters" | "responses" | "operationId");
        let [old_context, new_context] =
            [before, after].map(|node| node.entries().filter(is_context).collect::<Vec<_>>());
        let has_same_context = old_context.len() == new_context.len()
            && old_context
                .iter()
                .zip(&new_context)
                .all(|(old, new)| old.0 == new.0 && is_same((Some(old.1), Some(new.1))));
        if !has_same_context {
            return None;
        }
        let [responses, parameters] = ["responses", "parameters"].map(|key| (before.get(key), after.get(key)));
        let has_same_responses = is_same(responses);
        if has_same_responses && is_same(parameters) {
            return Some(Sameness::Whole);
        }
        let mut nodes: Vec<_> =
            [responses.0, responses.1].into_iter().flatten().filter(|_| has_same_responses).collect();
        // A form is compared as a whole, a body decides which names Knife4j hides, and a path's own may be replaced.
        let stands_alone = |node: Node| matches!(node.text("in"), "query" | "header") && old_inherited[0].is_none();
        let pairs = before.list("parameters").zip(after.list("parameters")).take(MAX_SKIPPED);
        nodes.extend(
            pairs.filter(|(old, new)| stands_alone(*old) && is_same((Some(*old), Some(*new)))).flat_map(<[_; 2]>::from),
        );
        Some(Sameness::Parts(nodes))
    }

    /// Reads all that the reference leads to and has not been read, and spreads each change back to what refers to it.
    fn leads_to_unchanged(&mut self, start: (Node<'a>, Node<'a>)) -> bool {
        let text = |(reference, _): (Node<'a>, Node<'a>)| reference.str().unwrap_or_default();
        if let Some(known) = self.known.get(text(start)) {
            return *known;
        }
        let mut referrers = FxHashMap::<&str, Vec<&str>>::default();
        let mut changed = Vec::new();
        let mut unread = vec![start];
        while let Some(pair) = unread.pop() {
            let own = text(pair);
            if let Some(&is_unchanged) = self.known.get(own) {
                changed.extend((!is_unchanged).then_some(own));
                continue;
            }
            self.known.insert(own, true);
            let first = unread.len();
            let targets = self.old.resolve(pair.0).ok().zip(self.new.resolve(pair.1).ok());
            // These mean another schema in each place where they stand.
            let is_relative = own == "#" || own.starts_with("#/$defs/");
            if is_relative || !targets.is_some_and(|(old, new)| are_alike(old.node, new.node, &mut unread)) {
                unread.truncate(first);
                changed.push(own);
            }
            for inner in &unread[first..] {
                referrers.entry(text(*inner)).or_default().push(own);
            }
        }
        while let Some(reference) = changed.pop() {
            self.known.insert(reference, false);
            changed.extend(referrers.remove(reference).unwrap_or_default());
        }
        self.known[text(start)]
    }
}

/// A discriminator leads to models that no reference names, so it always has to be looked at.
fn are_alike<'a>(old: Node<'a>, new: Node<'a>, references: &mut SharedReferences<'a>) -> bool {
    if old.is_array() {
        return new.is_array()
            && old.len() == new.len()
            && old.items().zip(new.items()).all(|(old, new)| are_alike(old, new, references));
    }
    if !old.is_object() {
        return old.is_equal(new);
    }
    let is_same = |((key, old), (name, new)): ((&str, Node<'a>), (&str, Node<'a>))| {
        if key == "$ref" && old.is_string() {
            references.push((old, new));
        }
        key == name
            && key != "discriminator"
            && (key == "operationId" && old.is_string() || are_alike(old, new, references))
    };
    new.is_object() && old.len() == new.len() && old.entries().zip(new.entries()).all(is_same)
}
