//! Finds the parameter or the field of an operation that has some words, to say why a search lists it.

use super::{Encounter, Role, each_holder, read};
use crate::schema::Step;
use crate::{Document, Entry, References};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// A field further down than this is still a match, but its path is no help to a reader.
const MAX_PATH_STEPS: usize = 64;
/// The schema objects that one finder reads, for all the operations that it is asked about.
const BUDGET: usize = 500_000;

/// `B` gives the concepts of a name and a description, as bits.
///
/// Operations share their models, and in some documents each leads to all of them. So what has been read is remembered.
#[derive(Debug)]
pub struct Finder<'d, 'a, B> {
    references: &'d References<'a>,
    bits_of: B,
    /// By the node of a field.
    known_bits: FxHashMap<usize, u64>,
    /// For each set of wanted bits, the shared schemas that lead to no such field.
    dead_ends: FxHashMap<u64, FxHashSet<(usize, Role)>>,
    budget: usize,
}

/// The last step of a way to a field.
#[derive(Clone, Copy, Debug)]
struct PathStep<'a> {
    previous: Option<usize>,
    step: Step<'a>,
    length: usize,
}

impl<'d, 'a, B: FnMut(&'a str, &'a str) -> u64> Finder<'d, 'a, B> {
    pub fn new(document: &'d Document<'a>, bits_of: B) -> Self {
        Self {
            references: &document.references,
            bits_of,
            known_bits: FxHashMap::default(),
            dead_ends: FxHashMap::default(),
            budget: BUDGET,
        }
    }

    /// The name of the first parameter that has one of the wanted bits.
    pub fn parameter(&mut self, entry: &Entry<'a>, wanted: u64) -> Option<&'a str> {
        let declared = entry.item.list("parameters").chain(entry.node.list("parameters"));
        let parameters = declared.filter_map(|site| self.references.follow(site).ok());
        let mut named = parameters.filter(|node| node.text("in") != "body");
        let found = named.find(|node| (self.bits_of)(node.text("name"), node.text("description")) & wanted != 0)?;
        Some(found.text("name"))
    }

    /// The path of the nearest field that has one of the wanted bits.
    pub fn field(&mut self, entry: &Entry<'a>, wanted: u64) -> Option<String> {
        let dead_ends = self.dead_ends.entry(wanted).or_default();
        let mut steps = vec![PathStep { previous: None, step: Step::Same, length: 0 }];
        let mut queue = VecDeque::new();
        let mut seen = FxHashSet::default();
        let mut found = None;
        let mut is_cut = false;
        each_holder(entry, |holder| queue.push_back((0, holder, Role::Holder)));
        while found.is_none()
            && let Some((at, node, role)) = queue.pop_front()
        {
            self.budget = self.budget.checked_sub(1)?;
            let length = steps[at].length + 1;
            // Only a field is further away than its holder, so all else goes to the front of the queue.
            read(self.references, node, role, |met| match met {
                Encounter::Label(_) => {}
                Encounter::Shared(target, role) => {
                    let key = (target.id(), role);
                    if !dead_ends.contains(&key) && seen.insert(key) {
                        queue.push_front((at, target, role));
                    }
                }
                Encounter::Inner(Step::Same, inner, role) => queue.push_front((at, inner, role)),
                Encounter::Inner(..) if length > MAX_PATH_STEPS => is_cut = true,
                Encounter::Inner(step, inner, role) => {
                    let here = steps.len();
                    steps.push(PathStep { previous: Some(at), step, length });
                    let Step::Field(name) = step else { return queue.push_front((here, inner, role)) };
                    queue.push_back((here, inner, role));
                    let read_bits = || (self.bits_of)(name, inner.text("description"));
                    if found.is_none() && *self.known_bits.entry(inner.id()).or_insert_with(read_bits) & wanted != 0 {
                        found = Some(here);
                    }
                }
            });
        }
        if found.is_none() && !is_cut {
            dead_ends.extend(seen);
        }
        found.map(|last| path_to(last, &steps))
    }
}

fn path_to(last: usize, steps: &[PathStep]) -> String {
    let trail: Vec<_> = std::iter::successors(Some(last), |&at| steps[at].previous).collect();
    let mut path = String::new();
    for at in trail.into_iter().rev() {
        steps[at].step.extend(&mut path);
    }
    path
}
