//! What each operation leads to. Every target is read once, however many operations refer to it, and nothing is merged.

use super::{Document, Entry, References};
use crate::syntax::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::BitOr;

/// Words that are met on the way.
pub enum Label<'a> {
    Parameter { name: &'a str, description: &'a str },
    FieldName(&'a str),
    FieldDescription(&'a str),
}

#[derive(Clone, Copy)]
enum Place<'a> {
    /// A parameter, a body, a response or a media type.
    Holder(Node<'a>),
    Schema(Node<'a>),
}

enum Step<'a> {
    Label(Label<'a>),
    /// To a place inside, with what that adds to a field's path.
    Into(&'static str, Place<'a>),
    Property(&'a str, Node<'a>),
    /// The value of a `$ref`.
    Reference(Node<'a>),
}

impl<'a> Place<'a> {
    #[inline]
    fn steps(self, mut take: impl FnMut(Step<'a>)) {
        let text = |value: Node<'a>| value.str().unwrap_or_default();
        match self {
            Self::Holder(node) => {
                let (mut name, mut description, mut is_body) = ("", "", false);
                node.entries().for_each(|(key, value)| match key {
                    "$ref" => take(Step::Reference(value)),
                    "name" => name = text(value),
                    "description" => description = text(value),
                    "in" => is_body = text(value) == "body",
                    "schema" | "items" | "itemSchema" => take(Step::Into("", Self::Schema(value))),
                    "content" => value.entries().for_each(|(_, media)| take(Step::Into("", Self::Holder(media)))),
                    _ => {}
                });
                if !name.is_empty() && !is_body {
                    take(Step::Label(Label::Parameter { name, description }));
                }
            }
            Self::Schema(node) => node.entries().for_each(|(key, value)| {
                let mut into = |path, schema| take(Step::Into(path, Self::Schema(schema)));
                match key {
                    "items" | "prefixItems" if value.is_array() => value.items().for_each(|schema| into("[]", schema)),
                    "items" => into("[]", value),
                    "additionalProperties" => into("{*}", value),
                    "patternProperties" => value.entries().for_each(|(_, schema)| into("{*}", schema)),
                    "allOf" | "oneOf" | "anyOf" => value.items().for_each(|schema| into("", schema)),
                    "description" => take(Step::Label(Label::FieldDescription(text(value)))),
                    "$ref" | "$recursiveRef" | "$dynamicRef" => take(Step::Reference(value)),
                    "properties" => value.entries().for_each(|(name, schema)| take(Step::Property(name, schema))),
                    _ => {}
                }
            }),
        }
    }

    /// A reference leads to a place of its own kind.
    fn moved_to(self, node: Node<'a>) -> Self {
        if matches!(self, Self::Holder(_)) { Self::Holder(node) } else { Self::Schema(node) }
    }
}

fn holders<'a>(entry: &Entry<'a>, mut visit: impl FnMut(Place<'a>)) {
    entry.item.list("parameters").map(Place::Holder).for_each(&mut visit);
    entry.node.entries().for_each(|(key, value)| match key {
        "parameters" => value.items().map(Place::Holder).for_each(&mut visit),
        "requestBody" => visit(Place::Holder(value)),
        "responses" => value.entries().for_each(|(_, response)| visit(Place::Holder(response))),
        _ => {}
    });
}

/// Spreads marks from labels to the operations that lead to them. A *unit* is an operation or a reference's target;
/// the operations come first, in the document's order.
pub struct Reach<'a, M> {
    references: &'a References<'a>,
    by_node: FxHashMap<usize, usize>,
    by_reference: FxHashMap<&'a str, Option<usize>>,
    marks: Vec<M>,
    /// From a unit to a unit that it refers to.
    edges: Vec<(usize, usize)>,
    unread: Vec<(usize, Place<'a>)>,
}

impl<'a, M: Copy + Default + PartialEq + BitOr<Output = M>> Reach<'a, M> {
    pub fn new(document: &'a Document<'a>, mut mark: impl FnMut(Label<'a>) -> M) -> Self {
        let (references, marks) = (&document.references, vec![M::default(); document.entries.len()]);
        let (by_node, by_reference, edges, unread) = Default::default();
        let mut reach = Self { references, by_node, by_reference, marks, edges, unread };
        reach.by_node.reserve(references.models().len());
        reach.by_reference.reserve(references.models().len());
        for (unit, entry) in document.entries.iter().enumerate() {
            holders(entry, |holder| reach.walk(unit, holder, &mut mark));
        }
        while let Some((unit, place)) = reach.unread.pop() {
            reach.walk(unit, place, &mut mark);
        }
        reach
    }

    /// Marks a target itself, if anything leads to it.
    pub fn mark_target(&mut self, target: Node<'a>, mark: M) {
        if let Some(&unit) = self.by_node.get(&target.id()) {
            self.marks[unit] = self.marks[unit] | mark;
        }
    }

    /// Recursion is bounded by the depth of the tree: references are queued, not followed.
    fn walk(&mut self, unit: usize, place: Place<'a>, mark: &mut impl FnMut(Label<'a>) -> M) {
        place.steps(|step| match step {
            Step::Label(label) => self.marks[unit] = self.marks[unit] | mark(label),
            Step::Into(_, inner) => self.walk(unit, inner, mark),
            Step::Property(name, schema) => {
                self.marks[unit] = self.marks[unit] | mark(Label::FieldName(name));
                self.walk(unit, Place::Schema(schema), mark);
            }
            Step::Reference(reference) => {
                let to = self.unit_of(reference, place);
                self.edges.extend(to.map(|to| (unit, to)));
            }
        });
    }

    fn unit_of(&mut self, reference: Node<'a>, from: Place<'a>) -> Option<usize> {
        // `#` is the model that it stands in, which is reached already.
        *self.by_reference.entry(reference.str().filter(|text| *text != "#")?).or_insert_with(|| {
            let target = self.references.resolve(reference).ok()?.node;
            Some(*self.by_node.entry(target.id()).or_insert_with(|| {
                self.unread.push((self.marks.len(), from.moved_to(target)));
                self.marks.push(M::default());
                self.marks.len() - 1
            }))
        })
    }

    /// Each unit's marks, with those of the units at most `hops` references away.
    pub fn near(&self, hops: usize) -> Vec<M> {
        (0..hops).fold(self.marks.clone(), |before, _| {
            let mut after = before.clone();
            self.edges.iter().for_each(|&(from, to)| after[from] = after[from] | before[to]);
            after
        })
    }

    /// Each unit's marks, with those of all that it reaches.
    pub fn far(mut self) -> Vec<M> {
        // The edges into each unit, as linked lists.
        let mut first = vec![None; self.marks.len()];
        let next: Vec<_> = self.edges.iter().enumerate().map(|(edge, &(_, to))| first[to].replace(edge)).collect();
        let mut changed: VecDeque<_> =
            (0..self.marks.len()).rev().filter(|&unit| self.marks[unit] != M::default()).collect();
        while let Some(unit) = changed.pop_front() {
            for from in std::iter::successors(first[unit], |&edge| next[edge]).map(|edge| self.edges[edge].0) {
                let merged = self.marks[from] | self.marks[unit];
                if merged != std::mem::replace(&mut self.marks[from], merged) {
                    changed.push_back(from);
                }
            }
        }
        self.marks
    }
}

impl<'a> Document<'a> {
    /// The name of the first parameter whose name or description is wanted.
    pub fn find_parameter(
        &self,
        entry: &Entry<'a>,
        mut is_wanted: impl FnMut(&'a str, &'a str) -> bool,
    ) -> Option<&'a str> {
        let declared = entry.item.list("parameters").chain(entry.node.list("parameters"));
        let mut parameters = declared.filter_map(|site| self.references.follow(site).ok());
        let found =
            parameters.find(|node| node.text("in") != "body" && is_wanted(node.text("name"), node.text("description")));
        found.map(|node| node.text("name"))
    }

    /// The path of the nearest field whose name or description is wanted.
    pub fn find_field(&self, entry: &Entry<'a>, mut is_wanted: impl FnMut(&'a str, &'a str) -> bool) -> Option<String> {
        // Each piece of a path holds the index of the piece before it.
        let mut pieces: Vec<(Option<usize>, &str, &str)> = Vec::new();
        let (mut queue, mut seen, mut found) = (VecDeque::new(), FxHashSet::default(), None);
        holders(entry, |holder| queue.push_back((None, holder)));
        while let Some((before, place)) = queue.pop_front().filter(|_| found.is_none()) {
            let mut add = |separator, name| {
                pieces.push((before, separator, name));
                Some(pieces.len() - 1)
            };
            place.steps(|step| match step {
                Step::Property(name, schema) if found.is_none() => {
                    let here = add(".", name);
                    found = here.filter(|_| is_wanted(name, schema.text("description")));
                    queue.push_back((here, Place::Schema(schema)));
                }
                Step::Into(separator, inner) => queue.push_front((add(separator, ""), inner)),
                Step::Reference(reference) => {
                    if let Some(target) = self.references.resolve(reference).ok().filter(|to| seen.insert(to.node.id()))
                    {
                        queue.push_front((before, place.moved_to(target.node)));
                    }
                }
                _ => {}
            });
        }
        let trail: Vec<_> = std::iter::successors(Some(found?), |&index| pieces[index].0).collect();
        let path: String = trail.iter().rev().flat_map(|&index| [pieces[index].1, pieces[index].2]).collect();
        Some(path.strip_prefix('.').unwrap_or(&path).to_owned())
    }
}
