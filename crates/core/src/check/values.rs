//! Walks a value beside its schema, and so knows the field, the variant and the description that a fault belongs to.

use super::assertions::{Assertions, one_of, type_of};
use super::findings::Severity;
use super::findings::{Finding, Position};
use super::parameters::spelled_by;
use super::spelling::Speller;
use crate::model::schema::{Direction, Graph, Schema, Types};
use crate::text::{clip, one_line};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

const TIME_ALLOWED: Duration = Duration::from_secs(3);
/// Conditions and variants may lead on without end, though the value does not.
const MAX_DEPTH: usize = 200;
const LARGEST_SAFE_INTEGER: u128 = (1 << 53) - 1;

#[derive(Debug)]
pub struct Validator<'g, 'a> {
    pub graph: &'g Graph<'a>,
    pub direction: Direction,
    pub assertions: Assertions,

    /// By the shape and the address of the value. Nested unions would otherwise take exponential time.
    pub(super) chosen_variants: FxHashMap<(usize, usize), Rc<Outcome<'a>>>,
    deadline: Deadline,
    depth: usize,
}

/// When judging stops: after a few seconds, or once nobody waits for the result.
#[derive(Debug)]
pub struct Deadline {
    until: Instant,
    waiter: Weak<()>,
}

impl Deadline {
    /// Whoever wants the result holds `waiter` until it has it.
    pub fn new(waiter: &Arc<()>) -> Self {
        Self { until: Instant::now() + TIME_ALLOWED, waiter: Arc::downgrade(waiter) }
    }
}

/// What one schema makes of one value.
#[derive(Clone, Debug, Default)]
pub struct Outcome<'a> {
    pub findings: Vec<Finding>,
    /// The positions of the fields or items that it describes.
    pub described: FxHashSet<usize>,
    /// The names of the fields that it lists.
    pub listed: Vec<&'a str>,
}

impl<'a> Outcome<'a> {
    pub fn of(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }

    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(|finding| finding.is_problem())
    }

    /// Whether all of the value was judged, so that being valid is more than a possibility.
    pub fn is_certain(&self) -> bool {
        !self.findings.iter().any(|finding| finding.severity == Severity::Unchecked)
    }

    pub fn add(&mut self, other: Outcome<'a>) {
        self.findings.extend(other.findings);
        self.described.extend(other.described);
        self.listed.extend(other.listed);
    }

    /// Notes the fields that no schema describes, unless the object is one of no known fields at all.
    fn note_unknown_fields(&mut self, fields: &Map<String, Value>, at: &Position) {
        if self.listed.is_empty() || self.described.len() == fields.len() {
            return;
        }
        let mut speller = Speller::new(&self.listed, |name| fields.contains_key(name));
        for (index, name) in fields.keys().enumerate() {
            if !self.described.contains(&index) && !self.listed.contains(&name.as_str()) {
                self.findings.push(at.field(name).note(speller.explain("not in the document", name)));
            }
        }
    }
}

impl<'g, 'a> Validator<'g, 'a> {
    pub fn new(graph: &'g Graph<'a>, deadline: Deadline) -> Self {
        Self {
            graph,
            direction: Direction::Request,
            assertions: Assertions::default(),

            chosen_variants: FxHashMap::default(),
            deadline,
            depth: 0,
        }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline.until || self.deadline.waiter.strong_count() == 0
    }

    /// For a value that is no part of another. Its address may be a later value's too, so it has a memory of its own.
    pub fn whole(&mut self, schema: &Schema<'a>, value: &Value, at: &Position) -> Vec<Finding> {
        let outer = std::mem::take(&mut self.chosen_variants);
        let findings = self.value(schema, value, at);
        self.chosen_variants = outer;
        findings
    }

    pub(super) fn value(&mut self, schema: &Schema<'a>, value: &Value, at: &Position) -> Vec<Finding> {
        let mut outcome = self.apply(schema, value, at);
        if let Value::Object(fields) = value {
            outcome.note_unknown_fields(fields, at);
        }
        outcome.findings
    }

    /// One of the schemas that hold for a value. A field that it does not describe may be another's.
    pub(super) fn apply(&mut self, schema: &Schema<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        if self.is_out_of_time() {
            return Outcome::of(at.unchecked("the check ran out of time"));
        } else if self.depth >= MAX_DEPTH {
            return Outcome::of(at.unchecked("its schemas are nested too deeply"));
        }
        for gap in schema.gaps.iter().filter(|gap| gap.hides_something()) {
            outcome.findings.push(at.unchecked(gap));
            outcome.described.extend(0..value.as_object().map_or(0, |fields| fields.len()));
        }
        if schema.rules.is_binary() {
            return outcome;
        }
        let allowed = schema.allowed_types();
        let mut own = match allowed.has(type_of(value)) {
            true => self.assertions.check(&schema.rules, value, at),
            false => self.of_wrong_type(schema, allowed, value, at),
        };
        if schema.notes.guessed_tags.is_some() {
            own.push(at.note(
                "the document does not give this discriminator's values, so look for @JsonSubTypes on the server",
            ));
        }
        outcome.findings.extend(own.into_iter().map(|finding| Finding {
            meaning: meaning(schema),
            is_secret: schema.is_credential(),
            ..finding
        }));
        if allowed.has(type_of(value)) {
            self.depth += 1;
            self.members(&schema.shape, value, at, &mut outcome);
            if !value.is_null() || !schema.rules.is_nullable() {
                self.unions(schema, value, at, &mut outcome);
            }
            self.conditions(schema, value, at, &mut outcome);
            self.other_members(schema, value, at, &mut outcome);
            self.depth -= 1;
        }
        outcome
    }

    /// What Jackson or Pydantic makes of a value of the wrong type, if it takes it.
    fn converted(&self, schema: &Schema, allowed: Types, value: &Value) -> Option<Value> {
        let dialect = self.graph.dialect();
        match value {
            _ if self.direction == Direction::Response => None,
            Value::String(text) if text.is_empty() => {
                let is_number = allowed.meets(Types::NUMBER) && schema.rules.choices.is_none();
                (dialect.is_spring() && is_number).then_some(Value::Null)
            }
            Value::String(text) if dialect.reads_numbers_from_strings() => {
                spelled_by(text, allowed).filter(|read| !read.is_boolean() || matches!(text.as_str(), "true" | "false"))
            }
            Value::Number(_) | Value::Bool(_) if dialect.is_spring() && allowed.has(Types::STRING) => {
                Some(value.to_string().into())
            }
            _ => None,
        }
    }

    fn of_wrong_type(&mut self, schema: &Schema, allowed: Types, value: &Value, at: &Position) -> Vec<Finding> {
        let digits = value.as_str().and_then(|text| text.parse::<i128>().ok());
        // JavaScript has no other way to send such a number.
        let is_needed =
            |digits: i128| self.direction == Direction::Response || digits.unsigned_abs() > LARGEST_SAFE_INTEGER;
        if schema.rules.integer_bits() == Some(64) && digits.is_some_and(is_needed) {
            return vec![at.note("a 64-bit integer as a string")];
        }
        if let Some(converted) = self.converted(schema, allowed, value) {
            let note = at.note(format!("the server converts it, but the document {}", expected(allowed))).got(value);
            return [vec![note], self.assertions.check(&schema.rules, &converted, at)].concat();
        }
        match &schema.rules.choices {
            Some(choices) => vec![at.problem(one_of(choices)).got(value)],
            None => vec![at.problem(expected(allowed)).got(value)],
        }
    }
}

pub fn expected(types: Types) -> String {
    match types {
        Types::NONE => "expected no value here".into(),
        _ if types.is_any() => "expected anything but null".into(),
        _ => format!("expected {}", types.name().replace('|', " or ")),
    }
}

pub fn missing(schema: &Schema, at: &Position) -> Finding {
    Finding { meaning: meaning(schema), ..at.problem("required, but missing") }
}

/// Java teams keep their codes in descriptions.
fn meaning(schema: &Schema) -> Option<String> {
    let holds_codes = |text: &&str| schema.rules.choices.is_some() || text.contains(|c: char| c.is_ascii_digit());
    let description = schema.notes.description.or(schema.notes.title).filter(|_| schema.shape.is_scalar());
    description.filter(holds_codes).map(|text| clip(&one_line(text), 120).into())
}
