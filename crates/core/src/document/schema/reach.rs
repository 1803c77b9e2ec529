//! What can be reached from where. Each schema is read once, however many operations lead to it.

use super::{Link, links};
use crate::document::References;
use crate::syntax::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::BitOr;

/// Spreads marks from schemas to all that contain them. A *unit* is an operation or the target of a reference.
pub struct Reach<'a, M> {
    references: &'a References<'a>,
    /// Each target's unit, by its node.
    units: FxHashMap<usize, usize>,
    marks: Vec<M>,
    /// From a unit to a unit that it refers to.
    edges: Vec<(usize, usize)>,
    unread: Vec<(usize, Node<'a>)>,
}

impl<'a, M: Copy + Default + PartialEq + BitOr<Output = M>> Reach<'a, M> {
    /// The first `roots` units are the caller's.
    pub fn new(references: &'a References<'a>, roots: usize) -> Self {
        let units = FxHashMap::with_capacity_and_hasher(references.models().len(), Default::default());
        Self { references, units, marks: vec![M::default(); roots], edges: Vec::new(), unread: Vec::new() }
    }

    /// Reads a schema of `unit`, and every target that it newly leads to. `mark` sees each name and description.
    pub fn read(&mut self, unit: usize, schema: Node<'a>, mark: &mut impl FnMut(&Link<'a>) -> M) {
        self.walk(unit, schema, mark);
        while let Some((unit, node)) = self.unread.pop() {
            self.walk(unit, node, mark);
        }
    }

    /// Marks a target itself, if anything leads to it.
    pub fn mark_target(&mut self, target: Node<'a>, mark: M) {
        if let Some(&unit) = self.units.get(&target.id()) {
            self.marks[unit] = self.marks[unit] | mark;
        }
    }

    /// Recursion is bounded by the depth of the tree: references are queued, not followed.
    fn walk(&mut self, unit: usize, node: Node<'a>, mark: &mut impl FnMut(&Link<'a>) -> M) {
        links(node, |link| {
            self.marks[unit] = self.marks[unit] | mark(&link);
            match link {
                Link::Property(_, inner) | Link::Element(inner) | Link::MapValue(inner) | Link::Part(inner) => {
                    self.walk(unit, inner, mark)
                }
                Link::Reference(reference) => {
                    if let Ok(target) = self.references.resolve(reference) {
                        let to = *self.units.entry(target.node.id()).or_insert_with(|| {
                            self.unread.push((self.marks.len(), target.node));
                            self.marks.push(M::default());
                            self.marks.len() - 1
                        });
                        self.edges.push((unit, to));
                    }
                }
                Link::Description(_) => {}
            }
        });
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
        self.edges.sort_unstable_by_key(|&(_, to)| to);
        let mut changed: VecDeque<_> =
            (0..self.marks.len()).rev().filter(|&unit| self.marks[unit] != M::default()).collect();
        while let Some(unit) = changed.pop_front() {
            let first = self.edges.partition_point(|&(_, to)| to < unit);
            for &(from, _) in self.edges[first..].iter().take_while(|&&(_, to)| to == unit) {
                let merged = self.marks[from] | self.marks[unit];
                if merged != std::mem::replace(&mut self.marks[from], merged) {
                    changed.push_back(from);
                }
            }
        }
        self.marks
    }
}

/// The path of the nearest field whose name or description is wanted.
pub fn find_field<'a>(
    references: &References<'a>,
    schemas: Vec<Node<'a>>,
    mut is_wanted: impl FnMut(&'a str, &'a str) -> bool,
) -> Option<String> {
    // Each step holds its parent's index and the piece that it adds to the path.
    let mut steps: Vec<(Option<usize>, &str, &str)> = Vec::new();
    let mut queue: VecDeque<_> = schemas.into_iter().map(|schema| (None, schema)).collect();
    let (mut seen, mut found) = (FxHashSet::default(), None);
    while let Some((parent, node)) = queue.pop_front().filter(|_| found.is_none()) {
        links(node, |link| {
            let mut step = |separator, name| {
                steps.push((parent, separator, name));
                Some(steps.len() - 1)
            };
            match link {
                Link::Property(name, inner) if found.is_none() => {
                    let here = step(".", name);
                    found = here.filter(|_| is_wanted(name, inner.text("description")));
                    queue.push_back((here, inner));
                }
                Link::Element(inner) => queue.push_front((step("[]", ""), inner)),
                Link::MapValue(inner) => queue.push_front((step("{*}", ""), inner)),
                Link::Part(inner) => queue.push_front((parent, inner)),
                Link::Reference(reference) => {
                    let target = references.resolve(reference).ok().filter(|target| seen.insert(target.node.id()));
                    target.into_iter().for_each(|target| queue.push_front((parent, target.node)));
                }
                _ => {}
            }
        });
    }
    let trail: Vec<_> = std::iter::successors(Some(found?), |&index| steps[index].0).collect();
    let path: String = trail.iter().rev().flat_map(|&index| [steps[index].1, steps[index].2]).collect();
    Some(path.strip_prefix('.').unwrap_or(&path).to_owned())
}
