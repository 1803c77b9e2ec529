//! Required fields that are read-only or write-only, and so are not there when their model goes the other way.

use crate::model::schema::{Direction, Graph, Schema, Slot};
use rustc_hash::{FxHashMap, FxHashSet};

/// The shapes that travel in one direction.
#[derive(Debug, Default)]
pub struct ReachableShapes<'a> {
    pub roots: Vec<Slot<'a>>,
    reached: FxHashSet<usize>,
}

/// The shapes whose type differs between a request and a response.
#[derive(Debug, Default)]
pub struct DirectionalShapes(FxHashMap<usize, bool>);

/// The schemas directly inside one, its variants included.
fn inside<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> Vec<Schema<'a>> {
    let branches = graph.all_branches(schema);
    let all = schema.shape.inner().map(|slot| graph.schema(slot)).chain(branches.map(|branch| branch.schema));
    all.filter(|inner| !inner.shape.is_scalar()).collect()
}

impl<'a> ReachableShapes<'a> {
    /// The walk happens at the first question, since most documents have no one-way fields.
    pub fn include(&mut self, graph: &Graph<'a>, wanted: &Schema<'a>) -> bool {
        let mut unread: Vec<_> = self.roots.drain(..).map(|root| graph.schema(&root)).collect();
        while let Some(schema) = unread.pop() {
            if self.reached.insert(schema.shape.id) {
                unread.extend(inside(graph, &schema));
            }
        }
        self.reached.contains(&wanted.shape.id)
    }
}

impl DirectionalShapes {
    /// Whether a required one-way field lies anywhere inside.
    pub fn include<'a>(&mut self, graph: &Graph<'a>, root: &Schema<'a>) -> bool {
        let mut holders = FxHashMap::<usize, Vec<usize>>::default();
        let mut found = Vec::new();
        let mut unread = vec![root.clone()];
        while let Some(schema) = unread.pop() {
            let id = schema.shape.id;
            if let Some(&differs) = self.0.get(&id) {
                if differs {
                    found.push(id);
                }
                continue;
            }
            self.0.insert(id, false);
            let required = schema.shape.properties.iter().filter(|property| property.required);
            let mut notes = required.map(|property| graph.schema(&property.slot).notes);
            if notes.any(|notes| !Direction::Request.carries(&notes) || !Direction::Response.carries(&notes)) {
                found.push(id);
            }
            for inner in inside(graph, &schema) {
                holders.entry(inner.shape.id).or_default().push(id);
                unread.push(inner);
            }
        }
        while let Some(id) = found.pop() {
            self.0.insert(id, true);
            found.extend(holders.remove(&id).unwrap_or_default());
        }
        self.0[&root.shape.id]
    }
}
