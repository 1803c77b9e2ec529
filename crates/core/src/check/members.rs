//! The fields of an object and the items of a list.

use super::findings::{Finding, Position};
use super::spelling::Speller;
use super::values::{Outcome, Validator, missing};
use crate::model::schema::{Direction, Property, Schema, Shape};
use crate::text::clip;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

type Object = Map<String, Value>;

impl<'a> Validator<'_, 'a> {
    /// Those that the schema lists.
    pub(super) fn members(&mut self, shape: &Shape<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        match value {
            Value::Object(fields) => {
                self.named_fields(shape, fields, at, outcome);
                self.patterned_fields(shape, fields, at, outcome);
                outcome.findings.extend(self.keys(shape, fields, at));
            }
            Value::Array(items) => {
                for (index, (slot, item)) in shape.tuple.iter().zip(items).enumerate() {
                    outcome.findings.extend(self.value(&self.graph.schema(slot), item, &at.index(index)));
                    outcome.described.insert(index);
                }
            }
            _ => {}
        }
    }

    fn named_fields(&mut self, shape: &Shape<'a>, fields: &Object, at: &Position, outcome: &mut Outcome<'a>) {
        let positions: FxHashMap<_, _> =
            fields.iter().enumerate().map(|(index, (name, value))| (name.as_str(), (index, value))).collect();
        for property in &shape.properties {
            outcome.listed.push(property.name);
            if let Some(&(index, value)) = positions.get(property.name) {
                if !property.slot.is_empty() {
                    outcome.described.insert(index);
                }
                outcome.findings.extend(self.field(property, value, &at.field(property.name)));
            } else if property.required {
                let schema = self.graph.schema(&property.slot);
                if self.direction.carries(&schema.notes) {
                    outcome.findings.push(missing(&schema, &at.field(property.name)));
                }
            }
        }
    }

    fn field(&mut self, property: &Property<'a>, value: &Value, at: &Position) -> Vec<Finding> {
        let schema = self.graph.schema(&property.slot);
        let mut findings = self.value(&schema, value, at);
        // Spring sends null for an empty field, and reads it as one.
        let takes_null = self.direction == Direction::Response || self.graph.dialect().is_spring();
        if value.is_null() && takes_null && !property.required && !findings.is_empty() {
            return vec![at.note("null in an optional field")];
        }
        if !self.direction.carries(&schema.notes) {
            findings.push(at.note(match self.direction {
                Direction::Request => "read-only, so a request should not have it",
                Direction::Response => "write-only, so a response should not have it",
            }));
        }
        findings
    }

    fn patterned_fields(&mut self, shape: &Shape<'a>, fields: &Object, at: &Position, outcome: &mut Outcome<'a>) {
        for (pattern, slot) in &shape.patterns {
            let schema = self.graph.schema(slot);
            for (index, (name, value)) in fields.iter().enumerate() {
                match (!self.is_out_of_time()).then(|| self.assertions.matches(pattern, name)).flatten() {
                    Some(false) => continue,
                    Some(true) => outcome.findings.extend(self.value(&schema, value, &at.field(name))),
                    None => outcome
                        .findings
                        .push(at.unchecked(format!("its keys cannot be matched with {}", clip(pattern, 120)))),
                }
                outcome.described.insert(index);
            }
        }
    }

    fn keys(&mut self, shape: &Shape<'a>, fields: &Object, at: &Position) -> Vec<Finding> {
        let mut findings = Vec::new();
        if shape.keys.is_empty() {
            return findings;
        }
        let schema = self.graph.schema(&shape.keys);
        for name in fields.keys() {
            findings.extend(self.whole(&schema, &Value::from(name.as_str()), &at.field(name)));
        }
        for finding in &mut findings {
            finding.expectation.insert_str(0, "as a key, ");
        }
        findings
    }

    /// Those that the schema does not list. It comes last, since variants and conditions may have described some.
    pub(super) fn other_members(
        &mut self,
        schema: &Schema<'a>,
        value: &Value,
        at: &Position,
        outcome: &mut Outcome<'a>,
    ) {
        let shape = &*schema.shape;
        match value {
            Value::Array(items) if !shape.items.slot.is_empty() => self.other_items(shape, items, at, outcome),
            Value::Object(fields) if !shape.other_values.slot.is_empty() => {
                self.other_fields(schema, fields, at, outcome)
            }
            _ => {}
        }
    }

    fn other_items(&mut self, shape: &Shape<'a>, items: &[Value], at: &Position, outcome: &mut Outcome<'a>) {
        let element = self.graph.schema(&shape.items.slot);
        for (index, item) in items.iter().enumerate().skip(shape.tuple.len()) {
            let is_undescribed = outcome.described.insert(index);
            if is_undescribed || !shape.items.is_unevaluated {
                outcome.findings.extend(self.value(&element, item, &at.index(index)));
            }
        }
    }

    fn other_fields(&mut self, schema: &Schema<'a>, fields: &Object, at: &Position, outcome: &mut Outcome<'a>) {
        let shape = &*schema.shape;
        // Generators close a base class, and mean only that its subtypes have no further field.
        let has_subtypes = self.graph.all_branches(schema).any(|branch| branch.schema.model.is_some());
        let spares_described = shape.other_values.is_unevaluated || has_subtypes || !shape.patterns.is_empty();
        let is_listed = |name| shape.property(name).is_some_and(|own| !own.slot.is_empty() || schema.model.is_some());
        let other = self.graph.schema(&shape.other_values.slot);
        let mut speller = Speller::new(&outcome.listed, |name| fields.contains_key(name));
        for (index, (name, value)) in fields.iter().enumerate() {
            let is_described = !outcome.described.insert(index);
            if is_described && spares_described || is_listed(name) {
                continue;
            }
            if shape.other_values.is_closed() {
                outcome.findings.push(at.field(name).problem(speller.explain("not allowed", name)));
            } else {
                outcome.findings.extend(self.value(&other, value, &at.field(name)));
            }
        }
    }
}
