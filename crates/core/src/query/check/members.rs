//! The fields of an object and the items of a list.

use super::findings::{Finding, Position};
use super::values::{Judge, Outcome, meaning};
use crate::document::schema::{Direction, Property, Schema};
use crate::text::{clip, squash};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

/// In an object with more strangers than this, they are not slips of the hand.
pub const MAX_GUESSES: usize = 20;

impl<'a> Judge<'_, 'a> {
    /// Those that the schema lists.
    pub(super) fn members(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        match value {
            Value::Object(fields) => self.fields(schema, fields, at, outcome),
            Value::Array(items) => {
                for (index, (slot, item)) in schema.shape.tuple.iter().zip(items).enumerate() {
                    outcome.findings.extend(self.value(&self.graph.schema(slot), item, &at.index(index)));
                    outcome.described.insert(index);
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, schema: &Schema<'a>, fields: &Map<String, Value>, at: &Position, outcome: &mut Outcome<'a>) {
        let shape = &*schema.shape;
        let positions: FxHashMap<_, _> =
            fields.iter().enumerate().map(|(index, (name, value))| (&**name, (index, value))).collect();
        for property in &shape.properties {
            outcome.listed.push(property.name);
            match positions.get(property.name) {
                Some(&(index, value)) => {
                    outcome.described.extend((!property.slot.is_empty()).then_some(index));
                    outcome.findings.extend(self.field(property, value, &at.field(property.name)));
                }
                None if property.required => {
                    let own = self.graph.schema(&property.slot);
                    let missing =
                        Finding { meaning: meaning(&own), ..at.field(property.name).problem("required, but missing") };
                    outcome.findings.extend(self.direction.carries(&own.notes).then_some(missing));
                }
                None => {}
            }
        }
        for (pattern, slot) in &shape.patterns {
            let own = self.graph.schema(slot);
            for (index, (name, value)) in fields.iter().enumerate() {
                let is_match = self.assertions.matches(pattern, name);
                outcome.described.extend((is_match != Some(false)).then_some(index));
                outcome.findings.extend(match is_match {
                    Some(true) => self.value(&own, value, &at.field(name)),
                    Some(false) => Vec::new(),
                    None => vec![at.note(format!("keys are not checked against {}", clip(pattern, 120)))],
                });
            }
        }
        if !shape.keys.is_empty() {
            let keys = self.graph.schema(&shape.keys);
            let names: Vec<_> = fields.keys().map(|name| json!(name)).collect();
            for (name, key) in fields.keys().zip(&names) {
                let about_key =
                    |finding: Finding| Finding { expectation: format!("as a key, {}", finding.expectation), ..finding };
                outcome.findings.extend(self.value(&keys, key, &at.field(name)).into_iter().map(about_key));
            }
            // They are known by address, and these are about to be freed.
            self.chosen_variants.clear();
        }
    }

    fn field(&mut self, property: &Property<'a>, value: &Value, at: &Position) -> Vec<Finding> {
        let schema = self.graph.schema(&property.slot);
        let mut findings = self.value(&schema, value, at);
        let is_response = self.direction == Direction::Response;
        if value.is_null() && is_response && !property.required && !findings.is_empty() {
            return vec![at.note("null in an optional field")];
        }
        if !self.direction.carries(&schema.notes) {
            findings.push(at.note(if is_response {
                "write-only, so a response should not have it"
            } else {
                "read-only, so a request should not have it"
            }));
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
            Value::Array(items) if !shape.items.slot.is_empty() => {
                let element = self.graph.schema(&shape.items.slot);
                for (index, item) in items.iter().enumerate().skip(shape.tuple.len()) {
                    if outcome.described.insert(index) || !shape.items.is_unevaluated {
                        outcome.findings.extend(self.value(&element, item, &at.index(index)));
                    }
                }
            }
            Value::Object(fields) if !shape.other_values.slot.is_empty() => {
                // Generators close a base class, and mean only that its subtypes have no further field.
                let has_subtypes = shape
                    .unions
                    .iter()
                    .flat_map(|union| self.graph.branches(schema, union))
                    .any(|one| one.schema.model.is_some());
                let counts_others = shape.other_values.is_unevaluated || has_subtypes || !shape.patterns.is_empty();
                let is_listed =
                    |name: &str| shape.property(name).is_some_and(|own| !own.slot.is_empty() || schema.model.is_some());
                let other = self.graph.schema(&shape.other_values.slot);
                let mut guesses = 0..MAX_GUESSES;
                for (index, (name, value)) in fields.iter().enumerate() {
                    let is_described = !outcome.described.insert(index);
                    if is_described && counts_others || is_listed(name) {
                        continue;
                    }
                    if shape.other_values.is_closed() {
                        let meant =
                            guesses.next().and_then(|_| meant(name, &outcome.listed, |own| fields.contains_key(own)));
                        outcome.findings.push(at.field(name).problem(stranger("not allowed", meant)));
                    } else {
                        outcome.findings.extend(self.value(&other, value, &at.field(name)));
                    }
                }
            }
            _ => {}
        }
    }
}

/// Notes the fields that no schema describes, unless the object is one of no known fields at all.
pub fn note_strangers(outcome: &mut Outcome, fields: &Map<String, Value>, at: &Position) {
    let is_stranger = |(index, name): &(usize, &String)| {
        !outcome.described.contains(index) && !outcome.listed.contains(&name.as_str())
    };
    let strangers = fields.keys().enumerate().filter(|_| !outcome.listed.is_empty()).filter(is_stranger);
    for (count, (_, name)) in strangers.enumerate() {
        let meant =
            (count < MAX_GUESSES).then(|| meant(name, &outcome.listed, |own| fields.contains_key(own))).flatten();
        outcome.findings.push(at.field(name).note(stranger("not in the document", meant)));
    }
}

pub fn stranger(fault: &str, meant: Option<&str>) -> String {
    meant.map_or_else(|| fault.into(), |meant| format!("{fault}; probably meant {}", clip(meant, 80)))
}

/// The documented name that is nearest to a stranger's, of those that were not given.
pub fn meant<'n>(name: &str, documented: &[&'n str], is_given: impl Fn(&str) -> bool) -> Option<&'n str> {
    let typed = squash(&clip(name, 60));
    let likeness = |own: &&'n str| {
        let known = squash(&clip(own, 60));
        let is_part = typed.len().min(known.len()) >= 3 && (typed.contains(&known) || known.contains(&typed));
        let distance = strsim::osa_distance(&typed, &known);
        (is_part || distance * 3 <= typed.len().max(known.len())).then_some((distance, *own))
    };
    documented.iter().take(500).filter(|own| !is_given(own)).filter_map(likeness).min().map(|(_, own)| own)
}
