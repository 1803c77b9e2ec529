//! `not`, `if`, `contains` and the keywords that make fields depend on each other.

use super::findings::Position;
use super::values::{Judge, Outcome};
use crate::document::schema::{Direction, Schema, Slot};
use crate::syntax::Node;
use crate::text::clip;
use serde_json::Value;

/// The conditions of one schema object, by keyword.
#[derive(Clone, Copy)]
struct Conditions<'s, 'a>(&'s [(&'a str, Node<'a>)]);

impl<'a> Conditions<'_, 'a> {
    fn get(self, wanted: &str) -> Option<Node<'a>> {
        self.0.iter().find(|(keyword, _)| *keyword == wanted).map(|(_, node)| *node)
    }
}

impl<'a> Judge<'_, 'a> {
    pub(super) fn conditions(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        for conditions in schema.shape.conditions.iter().map(|keywords| Conditions(keywords)) {
            if let Some(forbidden) = conditions.get("not")
                && self.strictly(forbidden, value, at).is_valid()
            {
                outcome.findings.push(at.problem(format!("expected no match of {}", shown(forbidden))).got(value));
            }
            outcome.add(self.if_then_else(conditions, value, at));
            if let Value::Array(items) = value {
                outcome.add(self.contains(conditions, items, at));
            }
            outcome.add(self.dependencies(conditions, value, at));
        }
    }

    fn if_then_else(&mut self, conditions: Conditions<'_, 'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let Some(test) = conditions.get("if") else { return Outcome::default() };
        let test = self.strictly(test, value, at);
        let consequence = conditions.get(if test.is_valid() { "then" } else { "else" });
        let mut outcome = consequence.map(|schema| self.strictly(schema, value, at)).unwrap_or_default();
        if test.is_valid() {
            outcome.described.extend(test.described);
        }
        outcome
    }

    fn contains(&mut self, conditions: Conditions<'_, 'a>, items: &[Value], at: &Position) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        let Some(wanted) = conditions.get("contains") else { return outcome };
        for (index, item) in items.iter().enumerate() {
            if self.strictly(wanted, item, at).is_valid() {
                outcome.described.insert(index);
            }
        }
        let count = outcome.described.len() as f64;
        let least = conditions.get("minContains").and_then(Node::number).unwrap_or(1.0);
        let most = conditions.get("maxContains").and_then(Node::number).unwrap_or(f64::INFINITY);
        if count < least {
            outcome.findings.push(at.problem(format!("expected at least {least} of {}", shown(wanted))));
        } else if count > most {
            outcome.findings.push(at.problem(format!("expected at most {most} of {}", shown(wanted))));
        }
        outcome
    }

    fn dependencies(&mut self, conditions: Conditions<'_, 'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        let tables = ["dependentRequired", "dependentSchemas", "dependencies"].map(|keyword| conditions.get(keyword));
        let all = tables.into_iter().flatten().flat_map(Node::entries);
        for (name, dependent) in all.filter(|(name, _)| value.get(name).is_some()) {
            if !dependent.is_array() {
                outcome.add(self.strictly(dependent, value, at));
                continue;
            }
            for other in dependent.strings().filter(|other| value.get(other).is_none()) {
                outcome
                    .findings
                    .push(at.field(other).problem(format!("required with {}, but missing", clip(name, 80))));
            }
        }
        outcome
    }

    /// A condition's schema means just what it says, so nothing is forgiven as it is in a response.
    fn strictly(&mut self, schema: Node<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let direction = std::mem::replace(&mut self.direction, Direction::Request);
        let outcome = self.apply(&self.graph.schema(&Slot::from(schema)), value, at);
        self.direction = direction;
        Outcome { listed: Vec::new(), ..outcome }
    }
}

fn shown(schema: Node) -> String {
    clip(&schema.source(), 120).into()
}
