//! `not`, `if`, `contains` and the keywords that make fields depend on each other.

use super::findings::Position;
use super::values::{Outcome, Validator};
use crate::model::schema::{Condition, Direction, Schema, Slot};
use crate::text::clip;
use serde_json::Value;

impl<'a> Validator<'_, 'a> {
    pub(super) fn conditions(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        for condition in &schema.shape.conditions {
            outcome.add(self.condition(condition, value, at));
        }
    }

    fn condition(&mut self, condition: &Condition<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        match (condition, value) {
            (Condition::Not(forbidden), _) => match self.strictly(forbidden, value, at) {
                test if !test.is_valid() => Outcome::default(),
                test if !test.is_certain() => test,
                _ => Outcome::of(at.problem(format!("expected no match of {}", shown(forbidden))).got(value)),
            },
            (Condition::If { test, then, otherwise }, _) => {
                let test = self.strictly(test, value, at);
                if test.is_valid() && !test.is_certain() {
                    return test;
                }
                let mut outcome = self.strictly(if test.is_valid() { then } else { otherwise }, value, at);
                if test.is_valid() {
                    outcome.described.extend(test.described);
                }
                outcome
            }
            (Condition::Contains { element, least, most }, Value::Array(items)) => {
                let tests: Vec<_> = items.iter().map(|item| self.strictly(element, item, at)).collect();
                if let Some(open) = tests.iter().find(|test| test.is_valid() && !test.is_certain()) {
                    return open.clone();
                }
                let fitting = (0..items.len()).filter(|&index| tests[index].is_valid());
                let mut outcome = Outcome { described: fitting.collect(), ..Outcome::default() };
                let count = outcome.described.len() as f64;
                if count < *least {
                    outcome.findings.push(at.problem(format!("expected at least {least} of {}", shown(element))));
                } else if count > *most {
                    outcome.findings.push(at.problem(format!("expected at most {most} of {}", shown(element))));
                }
                outcome
            }
            (Condition::RequiredWith { field, other }, _)
                if value.get(field).is_some() && value.get(other).is_none() =>
            {
                Outcome::of(at.field(other).problem(format!("required with {}, but missing", clip(field, 80))))
            }
            (Condition::SchemaWith { field, schema }, _) if value.get(field).is_some() => {
                self.strictly(schema, value, at)
            }
            _ => Outcome::default(),
        }
    }

    /// A condition's schema means just what it says, so nothing is forgiven as it is in a response.
    fn strictly(&mut self, slot: &Slot<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let direction = std::mem::replace(&mut self.direction, Direction::Request);
        let outcome = self.apply(&self.graph.schema(slot), value, at);
        self.direction = direction;
        Outcome { listed: Vec::new(), ..outcome }
    }
}

fn shown(slot: &Slot) -> String {
    slot.only_part().map(|schema| clip(&schema.source(), 120).into()).unwrap_or_default()
}
