//! Tells quickly which parts need no comparing: those that are written alike, and refer only to such parts.

use crate::document::References;
use crate::syntax::Node;
use rustc_hash::FxHashMap;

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
