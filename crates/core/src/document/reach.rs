//! What each operation leads to. Every target is read once, however many operations refer to it, and nothing is merged.

use super::schema::{Edges, Lineage, Step};
use super::{Document, Entry, References, Target};
use crate::syntax::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::BitOr;

/// A field further down than this is still found, but its path is no help to a reader.
const MAX_PATH_STEPS: usize = 64;

/// Words that are met on the way.
pub enum Label<'a> {
    Parameter { name: &'a str, description: &'a str },
    FieldName(&'a str),
    FieldDescription(&'a str),
}

/// What a node is read as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// A parameter, a body, a response, a header or a media type.
    Holder,
    /// A schema, with the subtypes that may stand for it.
    Value,
    /// A schema that a subtype extends. Its other subtypes are not reached that way.
    Base,
}

enum Encounter<'a> {
    Label(Label<'a>),
    /// Something that is written in place.
    Inner(Step<'a>, Node<'a>, Role),
    /// Something that may be reached from elsewhere too.
    Shared(Node<'a>, Role),
}

/// Reports what lies directly behind a node.
#[inline]
fn read<'a>(references: &References<'a>, node: Node<'a>, role: Role, mut report: impl FnMut(Encounter<'a>)) {
    if role == Role::Holder {
        return read_holder(references, node, report);
    }
    let edges = Edges::read(node, |keyword, value| {
        if keyword == "description" {
            report(Encounter::Label(Label::FieldDescription(value.str().unwrap_or_default())));
        }
    });
    if let Some(target) = edges.reference.and_then(|reference| references.resolve(reference).ok()) {
        report(Encounter::Shared(target.node, role));
    }
    edges.each_inner(|step, schema| report(Encounter::Inner(step, schema, Role::Value)));
    let is_composed = [edges.all_of, edges.one_of, edges.any_of, edges.discriminator].iter().any(Option::is_some);
    if is_composed {
        read_composition(references, node, &edges, role, &mut report);
    }
}

fn read_composition<'a>(
    references: &References<'a>,
    node: Node<'a>,
    edges: &Edges<'a>,
    role: Role,
    report: &mut impl FnMut(Encounter<'a>),
) {
    let lineage = references.lineage();
    let base_role = if lineage.is_subtype(node) { Role::Base } else { role };
    edges.bases().for_each(|base| report(Encounter::Inner(Step::Same, base, base_role)));
    let subtypes = lineage.subtypes_of(node);
    if role == Role::Base && (!subtypes.is_empty() || edges.discriminator.is_some()) {
        return;
    }
    edges.variants().for_each(|variant| report(Encounter::Inner(Step::Same, variant, Role::Value)));
    let mapping = edges.discriminator.into_iter().flat_map(Lineage::mapping);
    let mapped = mapping.filter_map(|(_, reference)| references.resolve(reference).ok());
    let unlisted = if edges.variants().next().is_some() { &[] } else { subtypes };
    for variant in mapped.chain(unlisted.iter().copied().map(Target::from)) {
        report(Encounter::Shared(variant.node, Role::Value));
    }
}

fn read_holder<'a>(references: &References<'a>, node: Node<'a>, mut report: impl FnMut(Encounter<'a>)) {
    let mut name = "";
    let mut description = "";
    let mut is_body = false;
    for (key, value) in node.entries() {
        match key {
            "name" => name = value.str().unwrap_or_default(),
            "description" => description = value.str().unwrap_or_default(),
            "in" => is_body = value.str() == Some("body"),
            "schema" | "items" | "itemSchema" => report(Encounter::Inner(Step::Same, value, Role::Value)),
            "content" | "headers" => {
                value.entries().for_each(|(_, inner)| report(Encounter::Inner(Step::Same, inner, Role::Holder)));
            }
            "$ref" => {
                if let Ok(target) = references.resolve(value) {
                    report(Encounter::Shared(target.node, Role::Holder));
                }
            }
            _ => {}
        }
    }
    if !name.is_empty() && !is_body {
        report(Encounter::Label(Label::Parameter { name, description }));
    }
}

fn each_holder<'a>(entry: &Entry<'a>, mut visit: impl FnMut(Node<'a>)) {
    entry.item.list("parameters").for_each(&mut visit);
    for (key, value) in entry.node.entries() {
        match key {
            "parameters" => value.items().for_each(&mut visit),
            "requestBody" => visit(value),
            "responses" => value.entries().for_each(|(_, response)| visit(response)),
            _ => {}
        }
    }
}

/// Spreads marks from labels to the operations that lead to them. A *unit* is an operation or something shared;
/// the operations come first, in the document's order.
pub struct Reach<'d, 'a, M> {
    references: &'d References<'a>,
    units: FxHashMap<(usize, Role), usize>,
    marks: Vec<M>,
    /// From a unit to a unit that it refers to.
    edges: Vec<(usize, usize)>,
    unread: Vec<(usize, Node<'a>, Role)>,
}

impl<'d, 'a, M: Copy + Default + PartialEq + BitOr<Output = M>> Reach<'d, 'a, M> {
    pub fn new(document: &'d Document<'a>, mut mark: impl FnMut(Label<'a>) -> M) -> Self {
        let mut reach = Self {
            references: &document.references,
            units: FxHashMap::default(),
            marks: vec![M::default(); document.entries.len()],
            edges: Vec::new(),
            unread: Vec::new(),
        };
        reach.units.reserve(document.references.models().len());
        for (unit, entry) in document.entries.iter().enumerate() {
            each_holder(entry, |holder| reach.walk(unit, holder, Role::Holder, &mut mark));
        }
        while let Some((unit, node, role)) = reach.unread.pop() {
            reach.walk(unit, node, role, &mut mark);
        }
        reach
    }

    /// Marks a model itself, if anything leads to it.
    pub fn mark_model(&mut self, model: Node<'a>, mark: M) {
        for role in [Role::Value, Role::Base] {
            if let Some(&unit) = self.units.get(&(model.id(), role)) {
                self.mark(unit, mark);
            }
        }
    }

    fn mark(&mut self, unit: usize, mark: M) {
        self.marks[unit] = self.marks[unit] | mark;
    }

    /// Recursion is bounded by the depth of the tree: what is shared is queued, not followed.
    fn walk(&mut self, unit: usize, node: Node<'a>, role: Role, mark: &mut impl FnMut(Label<'a>) -> M) {
        read(self.references, node, role, |met| match met {
            Encounter::Label(label) => self.mark(unit, mark(label)),
            Encounter::Inner(step, inner, role) => {
                if let Step::Field(name) = step {
                    self.mark(unit, mark(Label::FieldName(name)));
                }
                self.walk(unit, inner, role, mark);
            }
            Encounter::Shared(target, role) => {
                let next = self.marks.len();
                let to = *self.units.entry((target.id(), role)).or_insert(next);
                if to == next {
                    self.marks.push(M::default());
                    self.unread.push((to, target, role));
                }
                self.edges.push((unit, to));
            }
        });
    }

    /// Each unit's marks, with those of the units at most `hops` references away.
    pub fn near(&self, hops: usize) -> Vec<M> {
        let mut marks = self.marks.clone();
        for _ in 0..hops {
            let before = marks.clone();
            for &(from, to) in &self.edges {
                marks[from] = marks[from] | before[to];
            }
        }
        marks
    }

    /// Each unit's marks, with those of all that it reaches.
    pub fn far(mut self) -> Vec<M> {
        self.edges.sort_unstable_by_key(|&(_, to)| to);
        let is_marked = |unit: &usize| self.marks[*unit] != M::default();
        let mut changed: VecDeque<_> = (0..self.marks.len()).rev().filter(is_marked).collect();
        while let Some(unit) = changed.pop_front() {
            let first = self.edges.partition_point(|&(_, to)| to < unit);
            for &(from, _) in self.edges[first..].iter().take_while(|&&(_, to)| to == unit) {
                let merged = self.marks[from] | self.marks[unit];
                if merged != self.marks[from] {
                    self.marks[from] = merged;
                    changed.push_back(from);
                }
            }
        }
        self.marks
    }
}

/// The last step of a way to a field.
#[derive(Clone, Copy)]
struct Footprint<'a> {
    previous: Option<usize>,
    step: Step<'a>,
    length: usize,
}

impl<'a> Document<'a> {
    /// The name of the first parameter whose name or description is wanted.
    pub fn find_parameter(
        &self,
        entry: &Entry<'a>,
        mut is_wanted: impl FnMut(&'a str, &'a str) -> bool,
    ) -> Option<&'a str> {
        let declared = entry.item.list("parameters").chain(entry.node.list("parameters"));
        let parameters = declared.filter_map(|site| self.references.follow(site).ok());
        let mut named = parameters.filter(|node| node.text("in") != "body");
        named.find(|node| is_wanted(node.text("name"), node.text("description"))).map(|node| node.text("name"))
    }

    /// The path of the nearest field whose name or description is wanted. Each node that is read costs one of `budget`.
    pub fn find_field(
        &self,
        entry: &Entry<'a>,
        budget: &mut usize,
        mut is_wanted: impl FnMut(&'a str, &'a str) -> bool,
    ) -> Option<String> {
        let mut footprints = vec![Footprint { previous: None, step: Step::Same, length: 0 }];
        let mut queue = VecDeque::new();
        let mut seen = FxHashSet::default();
        let mut found = None;
        each_holder(entry, |holder| queue.push_back((0, holder, Role::Holder)));
        while found.is_none() {
            let (at, node, role) = queue.pop_front()?;
            *budget = budget.checked_sub(1)?;
            let length = footprints[at].length + 1;
            read(&self.references, node, role, |met| match met {
                Encounter::Inner(Step::Same, inner, role) => queue.push_front((at, inner, role)),
                Encounter::Inner(step, inner, role) if length <= MAX_PATH_STEPS => {
                    let here = footprints.len();
                    footprints.push(Footprint { previous: Some(at), step, length });
                    let Step::Field(name) = step else { return queue.push_front((here, inner, role)) };
                    queue.push_back((here, inner, role));
                    if found.is_none() && is_wanted(name, inner.text("description")) {
                        found = Some(here);
                    }
                }
                Encounter::Shared(target, role) if seen.insert((target.id(), role)) => {
                    queue.push_front((at, target, role))
                }
                _ => {}
            });
        }
        let trail: Vec<_> = std::iter::successors(found, |&at| footprints[at].previous).collect();
        let mut path = String::new();
        for &at in trail.iter().rev() {
            footprints[at].step.extend(&mut path);
        }
        Some(path)
    }
}
