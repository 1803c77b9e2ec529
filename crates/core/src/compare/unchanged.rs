//! Tells quickly which parts need no comparing: those that are written alike, and refer only to such parts.
//!
//! It reads no schema. It only has to know what leads to another part of the document: a reference or a discriminator.

use crate::model::schema::Edges;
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
    /// Whether the same text means the same in both documents.
    pub is_applicable: bool,
    known: FxHashMap<Targets, bool>,
}

/// The ids of the nodes that one reference leads to, in each document.
type Targets = (usize, usize);

impl<'d, 'a> Unchanged<'d, 'a> {
    pub fn new(old: &'d Document<'a>, new: &'d Document<'a>) -> Self {
        let is_applicable = old.dialect() == new.dialect() && old.is_swagger2() == new.is_swagger2();
        Self { old, new, is_applicable, known: FxHashMap::default() }
    }

    pub fn holds(&mut self, old: Node<'a>, new: Node<'a>) -> bool {
        let targets = if self.is_applicable { self.targets_if_alike(old, new) } else { None };
        targets.is_some_and(|targets| targets.into_iter().all(|pair| self.is_unchanged_throughout(pair)))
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
        for (site, new) in old.written_parameters().zip(new.written_parameters()).take(MAX_SKIPPED) {
            let old = self.old.references.follow(site).unwrap_or(site);
            // A form is compared as a whole, and a body decides which names Knife4j hides. A query object may hold the
            // names of other parameters, or a file of the form.
            let schema = old.get("schema").unwrap_or(old);
            let schema = schema.get("items").unwrap_or(schema);
            let is_scalar = matches!(schema.text("type"), "string" | "integer" | "number" | "boolean");
            let is_file = schema.text("format") == "binary";
            if matches!(old.text("in"), "path" | "query" | "header") && is_scalar && !is_file && self.holds(site, new) {
                skipped.extend([site, new]);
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

    /// Reads all that a target leads to and has not been read, and spreads each change back to what refers to it.
    fn is_unchanged_throughout(&mut self, start: [Node<'a>; 2]) -> bool {
        let ids = |[old, new]: [Node; 2]| (old.id(), new.id());
        if let Some(known) = self.known.get(&ids(start)) {
            return *known;
        }
        let mut referrers = FxHashMap::<Targets, Vec<Targets>>::default();
        let mut changed = Vec::new();
        let mut unread = vec![start];
        while let Some(pair) = unread.pop() {
            match self.known.get(&ids(pair)) {
                Some(true) => continue,
                Some(false) => {
                    changed.push(ids(pair));
                    continue;
                }
                None => self.known.insert(ids(pair), true),
            };
            let Some(inner) = self.targets_if_alike(pair[0], pair[1]) else {
                changed.push(ids(pair));
                continue;
            };
            for next in inner {
                referrers.entry(ids(next)).or_default().push(ids(pair));
                unread.push(next);
            }
        }
        while let Some(targets) = changed.pop() {
            self.known.insert(targets, false);
            changed.extend(referrers.remove(&targets).unwrap_or_default());
        }
        self.known[&ids(start)]
    }

    /// What their references lead to, if both are written alike and all of those can be followed.
    fn targets_if_alike(&self, old: Node<'a>, new: Node<'a>) -> Option<Vec<[Node<'a>; 2]>> {
        let mut references = Vec::new();
        let resolve = |[old, new]: [Node<'a>; 2]| {
            Some([self.old.references.resolve(old).ok()?.node, self.new.references.resolve(new).ok()?.node])
        };
        are_alike(old, new, &mut references).then(|| references.into_iter().map(resolve).collect())?
    }
}

fn repeats_a_parameter<'a>(document: &Document<'a>, entry: &Entry<'a>) -> bool {
    let mut seen = FxHashSet::default();
    document.parameter_names(entry).any(|(location, name)| !seen.insert(location.key(name)))
}

/// Gathers the references that it meets.
fn are_alike<'a>(old: Node<'a>, new: Node<'a>, references: &mut Vec<[Node<'a>; 2]>) -> bool {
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
        if Edges::is_reference(key) && old.is_string() {
            references.push([old, new]);
        }
        if !are_alike(old, new, references) {
            return false;
        }
    }
    true
}
