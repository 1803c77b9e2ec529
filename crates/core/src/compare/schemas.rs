//! Compares two schemas. What lies inside them is queued, so neither a cycle nor a long chain costs more than its size.

use super::causes::{Difference, Level};
use super::constraints::{self, is_retyped, may_be_null};
use super::fields::{Field, Fields};
use super::walk::{Position, Walk};
use crate::model::Model;
use crate::model::schema::{Direction, Graph, Rest, Schema, Shape, Slot, Step, Types};
use crate::warning::Gap;
use rustc_hash::FxHashMap;
use std::cell::LazyCell;

/// How far up a field is traced to the model that declares it.
const MAX_ANCESTORS: usize = 16;
/// Look-ups among these are linear.
const MAX_SEARCHED_FIELDS: usize = 200;
const MAX_PATTERNS: usize = 64;

impl<'a> Walk<'_, 'a> {
    pub fn slots(&mut self, position: impl FnOnce() -> Position<'a>, old: &Slot<'a>, new: &Slot<'a>) {
        if !self.are_unchanged(old, new) {
            self.values(&position(), self.old.graph.schema(old), self.new.graph.schema(new));
        }
    }

    pub fn are_unchanged(&mut self, old: &Slot<'a>, new: &Slot<'a>) -> bool {
        match (old.plain_parts(), new.plain_parts()) {
            (Some(old), Some(new)) if old.len() == new.len() => {
                old.iter().zip(new).all(|(old, new)| self.unchanged.holds(*old, *new))
            }
            _ => false,
        }
    }

    pub fn values(&mut self, position: &Position<'a>, old: Schema<'a>, new: Schema<'a>) {
        let choices = old.rules.choices.as_ref().map_or(0, |choices| choices.len() / 4);
        if !self.spend(1 + choices) {
            return;
        }
        let is_unread = |schema: &Schema| schema.shape.is_scalar() && schema.kinds().is_any();
        if self.warn_of_gaps(position, &old, &new) && (is_unread(&old) || is_unread(&new)) {
            return;
        }
        self.note_facts(position, &old, &new);
        if has_inside_to_compare(&old, &new) {
            self.enqueue(position, old, new);
        }
    }

    /// Each pair of shapes is compared once in each direction, however many places hold it.
    fn enqueue(&mut self, position: &Position<'a>, old: Schema<'a>, new: Schema<'a>) {
        let key = (old.shape.id, new.shape.id, position.direction);
        // Scalars have no shape of their own to be told apart by.
        let has_own_key = !old.shape.is_scalar() && !new.shape.is_scalar();
        if has_own_key && let Some(&known) = self.units.get(&key) {
            return self.report.hold(position.unit, known);
        }
        let unit = self.report.add_unit(None);
        self.report.hold(position.unit, unit);
        self.units.insert(key, unit);
        let inside = old.model.map_or_else(|| position.clone(), |model| position.in_model(model, new.model));
        self.queue.push_back((Position { unit, ..inside }, old, new));
    }

    /// What the two models themselves differ in is theirs, wherever they are used. The rest belongs to the place.
    fn note_facts(&mut self, position: &Position<'a>, old: &Schema<'a>, new: &Schema<'a>) {
        let mut findings = self.facts(old, new, position.direction);
        if let Some((old, new)) = old.model.zip(new.model)
            && old.name == new.name
            && !findings.is_empty()
        {
            let of_models = self.facts(&self.old.graph.named(old), &self.new.graph.named(new), position.direction);
            for finding in findings.extract_if(.., |finding| of_models.contains(finding)) {
                self.note(&position.in_model(old, Some(new)), finding);
            }
        }
        for finding in findings {
            self.note(position, finding);
        }
    }

    fn facts(&self, old: &Schema<'a>, new: &Schema<'a>, direction: Direction) -> Vec<Difference> {
        let mut findings = Vec::new();
        if !either_has_variants(old, new) {
            findings = constraints::of_values(old, new, direction);
            if is_retyped(old, new) {
                return findings;
            }
        }
        let was_nullable = is_nullable_anywhere(&self.old.graph, old);
        let is_nullable = is_nullable_anywhere(&self.new.graph, new);
        findings.extend(constraints::of_null(was_nullable, is_nullable, direction));
        findings.extend(constraints::of_notes(&old.notes, &new.notes, direction));
        findings
    }

    pub fn drain(&mut self) {
        while let Some((position, old, new)) = self.queue.pop_front() {
            if !self.spend(old.shape.properties.len() + new.shape.properties.len()) {
                return;
            }
            // Beside a bare union, a schema without variants is compared as its own only variant instead.
            let is_bare_union = |schema: &Schema| schema.has_variants() && !schema.has_structure();
            let have_variants = old.has_variants() && new.has_variants();
            let are_comparable = have_variants || !is_bare_union(&old) && !is_bare_union(&new);
            if are_comparable {
                self.properties(&position, &old, &new);
                self.other_members(&position, &old.shape, &new.shape);
            }
            if either_has_variants(&old, &new) {
                self.variants(&position, &old, &new, are_comparable);
            }
        }
    }

    fn properties(&mut self, position: &Position<'a>, old: &Schema<'a>, new: &Schema<'a>) {
        let mut before: Vec<_> = old.shape.properties.iter().map(Field::of_property).collect();
        let mut after: Vec<_> = new.shape.properties.iter().map(Field::of_property).collect();
        let now_optional = drop_those_in_variants(&mut before, new, &self.new.graph);
        let now_required = drop_those_in_variants(&mut after, old, &self.old.graph);
        // A field is named as the old document has it, unless only the new one does.
        let mut owners = declarers(&self.new.graph, new);
        if before.len() <= MAX_SEARCHED_FIELDS {
            owners.retain(|name, _| old.shape.property(name).is_none());
        }
        owners.extend(declarers(&self.old.graph, old));
        let position_of = |name: &str| match owners.get(name) {
            Some(owner) => position.in_model(*owner, None).field(name),
            None => position.field(name),
        };
        for (names, is_required) in [(now_optional, false), (now_required, true)] {
            for name in names {
                self.note(&position_of(name), constraints::of_new_required(is_required, position.direction));
            }
        }
        // The tags of a base are those of its variants, and are compared with them.
        let is_tag =
            |name| old.shape.unions.iter().chain(&new.shape.unions).any(|union| union.discriminator == Some(name));

        // A base that is unread in both versions does not explain a field that only one has.
        let has_same_gaps = old.gaps == new.gaps && !old.gaps.contains(&Gap::OverBudget);
        let are_incomplete = self.warn_of_gaps(position, old, new) && !has_same_gaps;
        let fields =
            Fields { old: &before, new: &after, are_incomplete, is_closed: new.shape.other_values.is_closed() };
        for (old_index, new_index) in self.pair_fields(fields, position.direction, position_of) {
            let old = &before[old_index];
            let new = &after[new_index];
            if !is_tag(old.name) && !self.are_unchanged(&old.slot, &new.slot) {
                self.field(&position_of(old.name), old, new);
            }
        }
    }

    fn field(&mut self, position: &Position<'a>, old: &Field<'a>, new: &Field<'a>) {
        let is_required = new.required;
        let old = self.old.graph.schema(&old.slot);
        let new = self.new.graph.schema(&new.slot);
        let direction = position.direction;
        let mark = if direction == Direction::Request { "read-only" } else { "write-only" };
        match (direction.carries(&old.notes), direction.carries(&new.notes)) {
            (true, true) => self.values(position, old, new),
            (true, false) => self
                .note(position, Level::by(direction, Level::Risky, Level::Breaking).saying(format!("is now {mark}"))),
            (false, true) => {
                let in_request = if is_required { Level::Breaking } else { Level::Safe };
                self.note(
                    position,
                    Level::by(direction, in_request, Level::Safe).saying(format!("is no longer {mark}")),
                );
            }
            (false, false) => {}
        }
    }

    fn other_members(&mut self, position: &Position<'a>, old: &Shape<'a>, new: &Shape<'a>) {
        for index in 0..old.tuple.len().max(new.tuple.len()) {
            let at = || Position { path: format!("{}[{index}]", position.path), ..position.clone() };
            self.slots(at, old.element(index), new.element(index));
        }
        self.slots(|| position.then(Step::Element), &old.items.slot, &new.items.slot);
        self.slots(|| position.then(Step::Content), &old.content, &new.content);
        self.slots(|| position.field("(keys)"), &old.keys, &new.keys);
        for (pattern, before) in &old.patterns {
            let namesake = new.patterns.iter().take(MAX_PATTERNS).find(|(other, _)| other == pattern);
            let after = namesake.map_or(&new.other_values.slot, |(_, slot)| slot);
            self.slots(|| position.then(Step::MapValue), before, after);
        }
        self.other_values(position, &old.other_values, &new.other_values);
    }

    fn other_values(&mut self, position: &Position<'a>, old: &Rest<'a>, new: &Rest<'a>) {
        let direction = position.direction;
        match (old.is_closed(), new.is_closed()) {
            (false, false) => self.slots(|| position.then(Step::MapValue), &old.slot, &new.slot),
            (false, true) => {
                // A client that was told of no other fields most likely sends none.
                let level =
                    if old.is_described() { Level::Breaking } else { Level::by(direction, Level::Risky, Level::Safe) };
                self.note(position, level.saying("no longer allows other fields"));
            }
            (true, false) => self.note(position, Level::Safe.saying("now allows other fields")),
            (true, true) => {}
        }
    }
}

fn either_has_variants(old: &Schema, new: &Schema) -> bool {
    old.has_variants() || new.has_variants()
}

/// Takes out the fields that the other version has in each of its variants instead: a base that lists its subtypes and
/// a bare `oneOf` of them differ only so. Returns those that `fields` required and some variant does not.
fn drop_those_in_variants<'a>(fields: &mut Vec<Field<'a>>, other: &Schema<'a>, of_other: &Graph<'a>) -> Vec<&'a str> {
    let mut only_required_here = Vec::new();
    if fields.len() > MAX_SEARCHED_FIELDS || !other.has_variants() {
        return only_required_here;
    }
    let objects = LazyCell::new(|| {
        let variants = of_other.all_branches(other).map(|branch| branch.schema);
        variants.filter(|variant| variant.kinds().has(Types::OBJECT)).collect::<Vec<_>>()
    });
    fields.retain(|field| {
        if other.shape.property(field.name).is_some() || objects.is_empty() {
            return true;
        }
        let namesakes: Option<Vec<_>> = objects.iter().map(|variant| variant.shape.property(field.name)).collect();
        let Some(namesakes) = namesakes else { return true };
        if field.required && !namesakes.iter().all(|namesake| namesake.required) {
            only_required_here.push(field.name);
        }
        false
    });
    only_required_here
}

fn has_inside_to_compare(old: &Schema, new: &Schema) -> bool {
    let are_scalars = old.shape.is_scalar() && new.shape.is_scalar();
    let are_of_one_type = !old.kinds().is_any() && !new.kinds().is_any() && !is_retyped(old, new);
    either_has_variants(old, new) || !are_scalars && are_of_one_type
}

fn is_nullable_anywhere<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    may_be_null(schema) || graph.all_branches(schema).any(|branch| may_be_null(&branch.schema))
}

/// For each inherited field, the furthest base that has it.
fn declarers<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> FxHashMap<&'a str, Model<'a>> {
    let mut declarers = FxHashMap::default();
    let mut ancestors = schema.shape.bases.clone();
    for index in 0..MAX_ANCESTORS {
        let Some(&model) = ancestors.get(index) else { break };
        let shape = graph.definition(model).shape;
        // An envelope's placeholder is not what an operation puts there.
        let own = shape.properties.iter().filter(|property| !property.slot.is_placeholder());
        declarers.extend(own.map(|property| (property.name, model)));
        ancestors.extend(&shape.bases);
    }
    declarers
}
