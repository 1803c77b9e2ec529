//! Which variant of a union a value is, or was meant to be, and the conditions that a schema sets.

use super::assertions::{is_among, one_of, type_of};
use super::findings::{Finding, Position};
use super::values::{Judge, Outcome, expected};
use crate::document::schema::{Branch, Direction, Schema, Slot, Types, Union};
use crate::syntax::Node;
use crate::text::{clip, some_of};
use indexmap::IndexSet;
use serde_json::Value;
use std::rc::Rc;

impl<'a> Judge<'_, 'a> {
    pub(super) fn unions(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        if schema.shape.unions.is_empty() {
            return;
        }
        let key = (schema.shape.id, std::ptr::from_ref(value).addr());
        let known = self.chosen_variants.get(&key).cloned();
        let chosen = known.unwrap_or_else(|| {
            let mut all = Outcome::default();
            schema.shape.unions.iter().for_each(|union| all.add(self.union(schema, union, value, at)));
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
            super::findings::drop_repeats(&mut outcome.findings);
        }
    }

    fn union(&mut self, parent: &Schema<'a>, union: &Union<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let only = |finding| Outcome { findings: vec![finding], ..Outcome::default() };
        let mut branches = self.graph.branches(parent, union);
        let allowed = branches.iter().fold(Types::NONE, |all, branch| all | self.types_of_variant(branch));
        let may_be_digits =
            value.is_string() && branches.iter().any(|branch| branch.schema.rules.integer_bits() == Some(64));
        if !allowed.has(type_of(value)) && !may_be_digits {
            return only(at.problem(expected(allowed)).got(value));
        }
        branches.retain(|branch| self.types_of_variant(branch).has(type_of(value)) || !allowed.has(type_of(value)));
        if let Some((name, given)) = union.discriminator.and_then(|name| Some((name, value.get(name)?))) {
            let tags: Vec<_> =
                branches.iter().flat_map(|branch| &branch.tag).flat_map(|tag| tag.values.iter().cloned()).collect();
            let is_selected = |branch: &Branch| branch.tag.as_ref().is_some_and(|tag| is_among(&tag.values, given));
            let selected: Vec<_> = branches.iter().map(is_selected).collect();
            let mut is_selected = selected.iter();
            let has_selection = selected.contains(&true);
            branches.retain(|branch| is_selected.next() == Some(&true) || !has_selection && branch.tag.is_none());
            if branches.is_empty() {
                return only(at.field(name).problem(one_of(&tags)).got(given));
            }
        }

        let outcomes: Vec<_> = branches.iter().map(|branch| self.branch(branch, value, at)).collect();
        let (valid, invalid): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(Outcome::is_valid);
        let count = valid.len();
        let mut best = Outcome::default();
        for outcome in valid {
            // A field is known if any fitting variant has it. Their notes would only repeat or contradict each other.
            let is_better = best.described.is_empty() || outcome.described.len() > best.described.len();
            let findings = if is_better { outcome.findings } else { std::mem::take(&mut best.findings) };
            best.add(Outcome { findings: Vec::new(), ..outcome });
            best.findings = findings;
        }
        if count > 1 && union.is_exclusive && union.discriminator.is_none() {
            // Generators write `oneOf` for classes that nothing tells apart, and their servers take the first that fits.
            let is_problem = branches.iter().all(|branch| branch.schema.model.is_none());
            best.findings
                .push(Finding { is_problem, ..at.note(format!("fits {count} variants, where only one should fit")) });
        }
        if count > 0 { best } else { nearest(invalid, value, at) }
    }

    fn types_of_variant(&self, branch: &Branch<'a>) -> Types {
        let own = self.allowed_types(&branch.schema);
        let is_union = !branch.schema.shape.unions.is_empty() && !self.is_json_schema_proper(&branch.schema);
        if is_union { own & (self.graph.kinds_of_variants(&branch.schema, 64) | Types::NULL) } else { own }
    }

    fn branch(&mut self, branch: &Branch<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let mut outcome = self.apply(&branch.schema, value, at);
        outcome.listed.extend(branch.tag.as_ref().map(|tag| tag.property));
        outcome
    }

    /// `not`, `if`, `contains` and the keywords that make fields depend on each other.
    pub(super) fn conditions(&mut self, schema: &Schema<'a>, value: &Value, at: &Position, outcome: &mut Outcome<'a>) {
        for keywords in &schema.shape.conditions {
            let get = |wanted: &str| keywords.iter().find(|(keyword, _)| *keyword == wanted).map(|(_, node)| *node);
            if let Some(forbidden) = get("not").filter(|forbidden| self.written(*forbidden, value, at).is_valid()) {
                outcome
                    .findings
                    .push(at.problem(format!("expected no match of {}", clip(&forbidden.source(), 120))).got(value));
            }
            if let Some(test) = get("if").map(|test| self.written(test, value, at)) {
                let consequence = get(if test.is_valid() { "then" } else { "else" });
                outcome.described.extend(test.described.iter().filter(|_| test.is_valid()));
                outcome.add(consequence.map(|consequence| self.written(consequence, value, at)).unwrap_or_default());
            }
            if let Some((wanted, items)) = get("contains").zip(value.as_array()) {
                let fitting: Vec<_> =
                    (0..items.len()).filter(|index| self.written(wanted, &items[*index], at).is_valid()).collect();
                let bound = |keyword| get(keyword).and_then(Node::number);
                let (least, most) =
                    (bound("minContains").unwrap_or(1.0), bound("maxContains").unwrap_or(f64::INFINITY));
                if !(least..=most).contains(&(fitting.len() as f64)) {
                    let amount = if (fitting.len() as f64) < least {
                        format!("at least {least}")
                    } else {
                        format!("at most {most}")
                    };
                    outcome.findings.push(at.problem(format!("expected {amount} of {}", clip(&wanted.source(), 120))));
                }
                outcome.described.extend(fitting);
            }
            let dependencies = ["dependentRequired", "dependentSchemas", "dependencies"].into_iter().filter_map(get);
            for (name, dependent) in dependencies.flat_map(Node::entries).filter(|(name, _)| value.get(name).is_some())
            {
                if dependent.is_array() {
                    let missing = dependent.strings().filter(|other| value.get(other).is_none());
                    outcome.findings.extend(missing.map(|other| {
                        at.field(other).problem(format!("required with {}, but missing", clip(name, 80)))
                    }));
                } else {
                    outcome.add(self.written(dependent, value, at));
                }
            }
        }
    }

    /// A condition's schema means just what it says, so nothing is forgiven as it is in a response.
    fn written(&mut self, schema: Node<'a>, value: &Value, at: &Position) -> Outcome<'a> {
        let direction = std::mem::replace(&mut self.direction, Direction::Request);
        let outcome = self.apply(&self.graph.schema(&Slot::from(schema)), value, at);
        self.direction = direction;
        Outcome { listed: Vec::new(), ..outcome }
    }
}

/// The variant whose constants the value has and, of those, whose fields it has most.
fn nearest<'a>(outcomes: Vec<Outcome<'a>>, value: &Value, at: &Position) -> Outcome<'a> {
    let wrong_constant = |outcome: &Outcome| {
        let named = |finding: &Finding| Some((finding.at.name_within(at)?.to_owned(), finding.constant.clone()?));
        outcome.findings.iter().filter(|finding| finding.constant.is_some()).take(20).find_map(named)
    };
    let constants: Option<Vec<_>> = outcomes.iter().map(wrong_constant).collect();
    if let Some(constants @ [(name, _), _, ..]) = constants.as_deref()
        && constants.iter().all(|(other, _)| other == name)
    {
        let values = Vec::from_iter(constants.iter().map(|(_, value)| value).collect::<IndexSet<_>>());
        let finding = at.field(name).problem(format!("expected one of {}", some_of(&values, 12))).got(&value[name]);
        return Outcome { findings: vec![finding], ..Outcome::default() };
    }
    let distance = |outcome: &Outcome| {
        let problems = outcome.findings.iter().filter(|finding| finding.is_problem).count();
        let known = value
            .as_object()
            .map_or(0, |fields| fields.keys().filter(|name| outcome.listed.contains(&name.as_str())).count());
        (wrong_constant(outcome).is_some(), std::cmp::Reverse(known), problems)
    };
    outcomes.into_iter().min_by_key(distance).unwrap_or_default()
}
