//! Spreads marks from the words of parameters and fields to the operations that lead to them.

use super::{Encounter, Label, Role, each_holder, read};
use crate::schema::Step;
use crate::syntax::Node;
use crate::{Document, References};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::BitOr;

/// A *unit* is an operation or something shared, and is read once. The operations come first, in the document's order.
#[derive(Debug)]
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
