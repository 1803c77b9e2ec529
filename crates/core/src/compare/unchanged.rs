//! Tells quickly which parts need no comparing: those that are written alike, and refer only to such parts.

use crate::model::{Document, Entry};
use crate::syntax::Node;
use rustc_hash::{FxHashMap, FxHashSet};

/// More than this many unchanged parameters of one operation are compared all the same.
const MAX_SKIPPED: usize = 200;

/// What of an operation needs no comparing.
#[derive(Debug)]
pub enum UnchangedParts<'a> {
    Whole,
    /// Some of its parameters, and perhaps its responses, in both documents.
    Parts(Vec<Node<'a>>),
    /// Something has changed that the meaning of its parts may depend on.
    Nothing,
}

#[derive(Debug)]
pub struct Unchanged<'d, 'a> {
    old: &'d Document<'a>,
    new: &'d Document<'a>,
    /// By the text of a reference.
    known: FxHashMap<&'a str, bool>,
}

/// A reference that has the same text in both documents.
#[derive(Clone, Copy, Debug)]
struct SharedReference<'a> {
    text: &'a str,
    old: Node<'a>,
    new: Node<'a>,
}

impl<'d, 'a> Unchanged<'d, 'a> {
    pub fn new(old: &'d Document<'a>, new: &'d Document<'a>) -> Self {
        Self { old, new, known: FxHashMap::default() }
    }

    pub fn holds(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let mut references = Vec::new();
        are_alike(old, new, &mut references)
            && references.into_iter().all(|reference| self.leads_to_unchanged(reference))
    }

    pub fn of_operation(&mut self, old: &Entry<'a>, new: &Entry<'a>) -> UnchangedParts<'a> {
        let mut inherited = old.inherited_parts().into_iter().zip(new.inherited_parts());
        if !inherited.all(|(old, new)| self.holds_if_any(old, new)) || !self.has_same_context(old.node, new.node) {
            return UnchangedParts::Nothing;
        }
        let mut skipped = Vec::new();
        if self.holds_if_any(old.node.get("responses"), new.node.get("responses")) {
            if self.holds_if_any(old.node.get("parameters"), new.node.get("parameters")) {
                return UnchangedParts::Whole;
            }
            skipped.extend(old.node.get("responses"));
            skipped.extend(new.node.get("responses"));
        }
        // A later parameter replaces one of the same name, which would come back if the later were skipped.
        if repeats_a_parameter(self.old, old) || repeats_a_parameter(self.new, new) {
            return UnchangedParts::Parts(skipped);
        }
        for (old, new) in old.written_parameters().zip(new.written_parameters()).take(MAX_SKIPPED) {
            // A form is compared as a whole, and a body decides which names Knife4j hides.
            if matches!(old.text("in"), "path" | "query" | "header") && self.holds(old, new) {
                skipped.extend([old, new]);
            }
        }
        UnchangedParts::Parts(skipped)
    }

    /// Also where both are absent.
    fn holds_if_any(&mut self, old: Option<Node<'a>>, new: Option<Node<'a>>) -> bool {
        match (old, new) {
            (Some(old), Some(new)) => self.holds(old, new),
            (old, new) => old.is_none() && new.is_none(),
        }
    }

    /// Whether two operations are alike in all but their parameters, responses and ids.
    fn has_same_context(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let is_context = |(key, _): &(&str, Node)| !matches!(*key, "parameters" | "responses" | "operationId");
        let mut after = new.entries().filter(is_context);
        for (key, old) in old.entries().filter(is_context) {
            if !after.next().is_some_and(|(new_key, new)| new_key == key && self.holds(old, new)) {
                return false;
            }
        }
        after.next().is_none()
    }

    /// Reads all that the reference leads to and has not been read, and spreads each change back to what refers to it.
    fn leads_to_unchanged(&mut self, start: SharedReference<'a>) -> bool {
        if let Some(known) = self.known.get(start.text) {
            return *known;
        }
        let mut referrers = FxHashMap::<&str, Vec<&str>>::default();
        let mut changed = Vec::new();
        let mut unread = vec![start];
        while let Some(reference) = unread.pop() {
            match self.known.get(reference.text) {
                Some(true) => continue,
                Some(false) => {
                    changed.push(reference.text);
                    continue;
                }
                None => self.known.insert(reference.text, true),
            };
            let Some(inner) = self.references_behind(reference) else {
                changed.push(reference.text);
                continue;
            };
            for next in inner {
                referrers.entry(next.text).or_default().push(reference.text);
                unread.push(next);
            }
        }
        while let Some(text) = changed.pop() {
            self.known.insert(text, false);
            changed.extend(referrers.remove(text).unwrap_or_default());
        }
        self.known[start.text]
    }

    /// The references in its target, if that is written alike in both documents.
    fn references_behind(&self, reference: SharedReference<'a>) -> Option<Vec<SharedReference<'a>>> {
        // These mean another schema in each place where they stand.
        if reference.text == "#" || reference.text.starts_with("#/$defs/") {
            return None;
        }
        let old = self.old.references.resolve(reference.old).ok()?;
        let new = self.new.references.resolve(reference.new).ok()?;
        let mut references = Vec::new();
        are_alike(old.node, new.node, &mut references).then_some(references)
    }
}

fn repeats_a_parameter<'a>(document: &Document<'a>, entry: &Entry<'a>) -> bool {
    let mut seen = FxHashSet::default();
    document.parameter_names(entry).any(|(location, name)| !seen.insert(location.key(name)))
}

/// Gathers the references that it meets.
fn are_alike<'a>(old: Node<'a>, new: Node<'a>, references: &mut Vec<SharedReference<'a>>) -> bool {
    if old.is_array() {
        return new.is_array()
            && old.len() == new.len()
            && old.items().zip(new.items()).all(|(old, new)| are_alike(old, new, references));
    }
    if !old.is_object() {
        return old.is_equal(new);
    }
    if !new.is_object() || old.len() != new.len() {
        return false;
    }
    for ((key, old), (new_key, new)) in old.entries().zip(new.entries()) {
        // A discriminator leads to models that no reference names, so it always has to be looked at.
        if key != new_key || key == "discriminator" {
            return false;
        }
        match (key, old.str()) {
            ("operationId", Some(_)) => continue,
            ("$ref", Some(text)) => references.push(SharedReference { text, old, new }),
            _ => {}
        }
        if !are_alike(old, new, references) {
            return false;
        }
    }
    true
}
