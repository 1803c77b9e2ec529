//! Compares `not`, `if`, `contains` and the dependencies of fields.

use super::causes::{Difference, Level, RangeChange};
use super::walk::{Position, Walk};
use crate::model::schema::{Condition, Direction};
use crate::text::clip;

/// They are compared each with each.
const MAX_CONDITIONS: usize = 64;

impl<'a> Walk<'_, 'a> {
    pub fn conditions(&mut self, position: &Position<'a>, old: &[Condition<'a>], new: &[Condition<'a>]) {
        if old.len().max(new.len()) > MAX_CONDITIONS {
            return self.note(position, Difference::unjudged("conditions"));
        }
        let direction = position.direction;
        let mut gained: Vec<_> = new.iter().collect();
        let mut lost = Vec::new();
        for before in old {
            match gained.iter().position(|after| self.is_same_condition(direction, before, after)) {
                Some(index) => drop(gained.remove(index)),
                None => lost.push(before),
            }
        }
        for condition in lost {
            let successor =
                gained.iter().position(|other| keyword(other).is_some() && keyword(other) == keyword(condition));
            let difference = match successor.map(|index| gained.remove(index)) {
                Some(_) => Difference::unjudged(&format!("\"{}\"", keyword(condition).unwrap_or_default())),
                None => {
                    Level::of_range(direction, RangeChange::Wider).saying(format!("no longer {}", demand(condition)))
                }
            };
            self.note(position, difference);
        }
        for condition in gained {
            // Whether a further schema rules out any real request cannot be told.
            let in_request = if keyword(condition).is_some() { Level::Risky } else { Level::Breaking };
            self.note(
                position,
                Level::by(direction, in_request, Level::Safe).saying(format!("now {}", demand(condition))),
            );
        }
    }

    fn is_same_condition(&mut self, direction: Direction, old: &Condition<'a>, new: &Condition<'a>) -> bool {
        use Condition::{Contains, If, Not, RequiredWith, SchemaWith};
        let mut same = |old, new| self.are_equivalent(direction, old, new);
        match (old, new) {
            (Not(old), Not(new)) => same(old, new),
            (If { test, then, otherwise }, If { test: new_test, then: new_then, otherwise: new_otherwise }) => {
                same(test, new_test) && same(then, new_then) && same(otherwise, new_otherwise)
            }
            (
                Contains { element, least, most },
                Contains { element: new_element, least: new_least, most: new_most },
            ) => (least, most) == (new_least, new_most) && same(element, new_element),
            (RequiredWith { field, other }, RequiredWith { field: new_field, other: new_other }) => {
                (field, other) == (new_field, new_other)
            }
            (SchemaWith { field, schema }, SchemaWith { field: new_field, schema: new_schema }) => {
                field == new_field && same(schema, new_schema)
            }
            (Not(_) | If { .. } | Contains { .. } | RequiredWith { .. } | SchemaWith { .. }, _) => false,
        }
    }
}

/// `None` for one that holds no schema.
fn keyword(condition: &Condition) -> Option<&'static str> {
    match condition {
        Condition::Not(_) => Some("not"),
        Condition::If { .. } => Some("if"),
        Condition::Contains { .. } => Some("contains"),
        Condition::SchemaWith { .. } => Some("dependentSchemas"),
        Condition::RequiredWith { .. } => None,
    }
}

fn demand(condition: &Condition) -> String {
    match condition {
        Condition::RequiredWith { field, other } => {
            format!("requires {} beside {}", clip(other, 100), clip(field, 100))
        }
        _ => format!("has the condition \"{}\"", keyword(condition).unwrap_or_default()),
    }
}
