//! Which variant of a union a value is, or was meant to be.

use super::assertions::{is_among, one_of, type_of};
use super::findings::Severity;
use super::findings::{Finding, Position, drop_repeats};
use super::values::{Outcome, Validator, expected};
use crate::model::schema::UnionKind;
use crate::model::schema::{Branch, Schema, Types, Union};
use crate::text::some_of;
use indexmap::IndexSet;
use serde_json::Value;
use std::rc::Rc;

/// How many variants of a variant are looked into for its types.
const MAX_INNER_VARIANTS: usize = 64;

impl<'a> Validator<'_, 'a> {
    pub(super) fn unions(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        if !schema.has_variants() {
            return;
        }
        let key = (schema.shape.id, std::ptr::from_ref(value).addr());
        let known = self.chosen_variants.get(&key).cloned();
        let chosen = known.unwrap_or_else(|| {
            let mut all = Outcome::default();
            for union in &schema.shape.unions {
                all.add(self.union(schema, union, value, at));
            }
            Rc::new(all)
        });
        self.chosen_variants.insert(key, chosen.clone());
        // A subtype repeats the fields of its base, and so the faults in them.
        if schema.shape.unions.iter().all(|union| union.has_only_subtypes) && !chosen.listed.is_empty() {
            outcome.findings.clear();
        }
        let before = outcome.findings.len();
        outcome.add(Outcome::clone(&chosen));
        if before > 0 {
            drop_repeats(&mut outcome.findings);
        }
    }

    fn union(&mut self, parent: &Schema<'a>, union: &Union<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let mut branches = self.graph.branches(parent, union);
        let allowed = branches.iter().fold(Types::NONE, |all, branch| all | self.types_of_variant(branch));
        let may_be_digits =
            value.is_string() && branches.iter().any(|branch| branch.schema.rules.integer_bits() == Some(64));
        if allowed.has(type_of(value)) {
            branches.retain(|branch| self.types_of_variant(branch).has(type_of(value)));
        } else if !may_be_digits {
            return Outcome::of(at.problem(expected(allowed)).got(value));
        }
        if let Some(name) = union.discriminator
            && let Some(given) = value.get(name)
        {
            let tags: Vec<_> =
                branches.iter().flat_map(|branch| &branch.tag).flat_map(|tag| tag.values.to_vec()).collect();
            branches = selected_by(given, branches);
            if branches.is_empty() {
                return Outcome::of(at.field(name).problem(one_of(&tags)).got(given));
            }
        }

        let outcomes: Vec<_> = branches.iter().map(|branch| self.branch(branch, value, at)).collect();
        let (valid, invalid): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(Outcome::is_valid);
        let count = valid.iter().filter(|outcome| outcome.is_certain()).count();
        if valid.is_empty() {
            return nearest(invalid, value, at);
        }
        // A variant that could not be judged matters only if no other is known to fit.
        let mut outcome = combined(valid.into_iter().filter(|outcome| count == 0 || outcome.is_certain()).collect());
        if count > 1 && union.kind == UnionKind::OneOf && union.discriminator.is_none() {
            // Generators write `oneOf` for classes that nothing tells apart, and their servers take the first that fits.
            let is_problem = branches.iter().all(|branch| branch.schema.model.is_none());
            let note = at.note(format!("fits {count} variants, where only one should fit"));
            let severity = if is_problem { Severity::Problem } else { Severity::Note };
            outcome.findings.push(Finding { severity, ..note });
        }
        outcome
    }

    fn types_of_variant(&self, branch: &Branch<'a>) -> Types {
        let own = branch.schema.allowed_types();
        if branch.schema.has_variants() {
            own & (self.graph.kinds_of_variants(&branch.schema, MAX_INNER_VARIANTS) | Types::NULL)
        } else {
            own
        }
    }

    fn branch(&mut self, branch: &Branch<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let mut outcome = self.apply(&branch.schema, value, at);
        outcome.listed.extend(branch.tag.as_ref().map(|tag| tag.property));
        outcome
    }
}

/// The variants that have this tag or, if none does, those that have no tag.
fn selected_by<'a>(given: &Value, branches: Vec<Branch<'a>>) -> Vec<Branch<'a>> {
    let is_selected = |branch: &Branch| branch.tag.as_ref().is_some_and(|tag| is_among(&tag.values, given));
    let (selected, others): (Vec<_>, Vec<_>) = branches.into_iter().partition(is_selected);
    if selected.is_empty() { others.into_iter().filter(|branch| branch.tag.is_none()).collect() } else { selected }
}

/// A field is known if any fitting variant has it. Their notes would only repeat or contradict each other, so those of
/// the one that describes most stand.
fn combined(fitting: Vec<Outcome>) -> Outcome {
    let mut all = Outcome::default();
    for outcome in fitting {
        if all.findings.is_empty() && all.described.is_empty() || outcome.described.len() > all.described.len() {
            all.findings = outcome.findings;
        }
        all.described.extend(outcome.described);
        all.listed.extend(outcome.listed);
    }
    all
}

/// The variant whose constants the value has and, of those, whose fields it has most.
fn nearest<'a>(outcomes: Vec<Outcome<'a>>, value: &Value, at: &Position) -> Outcome<'a> {
    if let Some(finding) = unknown_tag(&outcomes, value, at) {
        return Outcome::of(finding);
    }
    let distance = |outcome: &Outcome| {
        let problems = outcome.findings.iter().filter(|finding| finding.is_problem()).count();
        let names = value.as_object().into_iter().flat_map(|fields| fields.keys());
        let known = names.filter(|name| outcome.listed.contains(&name.as_str())).count();
        (wrong_constant(outcome, at).is_some(), std::cmp::Reverse(known), problems)
    };
    outcomes.into_iter().min_by_key(distance).unwrap_or_default()
}

/// Where every variant wants another constant in the same field, that field is the fault.
fn unknown_tag(outcomes: &[Outcome], value: &Value, at: &Position) -> Option<Finding> {
    let constants: Vec<_> = outcomes.iter().map(|outcome| wrong_constant(outcome, at)).collect::<Option<_>>()?;
    let [(name, _), _, ..] = constants[..] else { return None };
    if constants.iter().any(|(other, _)| *other != name) {
        return None;
    }
    let values: IndexSet<_> = constants.iter().map(|(_, value)| value).collect();
    let expectation = format!("expected one of {}", some_of(&Vec::from_iter(values), 12));
    Some(at.field(name).problem(expectation).got(&value[name]))
}

/// A field of the object at `at` that must be a constant and is not, with that constant.
fn wrong_constant<'o>(outcome: &'o Outcome, at: &Position) -> Option<(&'o str, &'o str)> {
    let mut wrong =
        outcome.findings.iter().filter_map(|finding| Some((&finding.at, finding.constant.as_deref()?))).take(20);
    wrong.find_map(|(place, constant)| Some((place.name_within(at)?, constant)))
}
