//! Counts the operations that have each of something, and keeps the first example of it.

use crate::syntax::OrderedMap;
use std::hash::Hash;

#[derive(Debug)]
pub struct Tally<K, V>(OrderedMap<K, Counted<V>>);

#[derive(Debug)]
pub struct Counted<V> {
    pub example: V,
    pub count: usize,
}

impl<K: Hash + Eq, V> Tally<K, V> {
    pub fn new() -> Self {
        Self(OrderedMap::default())
    }

    pub fn add(&mut self, key: K, example: V, count: usize) {
        self.0.entry(key).or_insert(Counted { example, count: 0 }).count += count;
    }

    pub fn commonest_first(self) -> Vec<Counted<V>> {
        let mut all: Vec<_> = self.0.into_values().collect();
        all.sort_by_key(|counted| std::cmp::Reverse(counted.count));
        all
    }
}
