//! Compares two schemas. What lies inside them is queued, so neither a cycle nor a long chain costs more than its size.

use super::causes::{Difference, Level};
use super::constraints::{self, is_retyped, may_be_null};
use super::envelope::field_holding;
use super::fields::{Field, Fields};
use super::variants::{as_one_enum, shares_rules_with_variants};
use super::walk::{Position, Walk};
use crate::model::Model;
use crate::model::schema::Rules;
use crate::model::schema::{Direction, Graph, Rest, Schema, Shape, Slot, Step, Types};
use crate::text::clip;
use crate::warning::Gap;
use rustc_hash::FxHashMap;
use std::cell::LazyCell;
use std::hash::BuildHasher;

/// How far up a field is traced to the model that declares it.
const MAX_ANCESTORS: usize = 16;
/// Look-ups among these are linear.
const MAX_SEARCHED_FIELDS: usize = 200;
const MAX_NESTED_VARIANTS: usize = 16;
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
        let old = as_one_enum(&self.old.graph, old);
        let new = as_one_enum(&self.new.graph, new);
        let (old, new) = self.without_envelope(position, old, new);
        self.note_facts(position, &old, &new);
        // A schema that is compared as its own only variant has its conditions compared there.
        let is_a_variant = |schema: &Schema| !schema.has_variants() && shares_rules_with_variants(&old, &new);
        let [before, after] =
            [&old, &new].map(|schema| if is_a_variant(schema) { &[] } else { &schema.shape.conditions[..] });
        self.conditions(position, before, after);
        if !self.is_retyped(&old, &new) && has_inside_to_compare(&old, &new) {
            self.enqueue(position, old, new);
        }
    }

    /// Notes a move into an envelope or out of one, and returns what is left to compare.
    fn without_envelope(
        &mut self,
        position: &Position<'a>,
        old: Schema<'a>,
        new: Schema<'a>,
    ) -> (Schema<'a>, Schema<'a>) {
        let sides = [(&self.old.graph, &old), (&self.new.graph, &new)];
        if let Some((field, inner)) = field_holding(sides[1], sides[0]) {
            self.note(position, Level::Breaking.saying(format!("is now under {}", clip(field, 100))));
            (old, inner)
        } else if let Some((field, inner)) = field_holding(sides[0], sides[1]) {
            self.note(position, Level::Breaking.saying(format!("is now what was under {}", clip(field, 100))));
            (inner, new)
        } else {
            (old, new)
        }
    }

    /// As `constraints::is_retyped`, with the types of a union being those of its variants.
    fn is_retyped(&self, old: &Schema<'a>, new: &Schema<'a>) -> bool {
        if !either_has_variants(old, new) {
            return is_retyped(old, new);
        }
        let before = self.old.graph.kinds_of_parameter(old);
        let after = self.new.graph.kinds_of_parameter(new);
        before != after && !before.meets(after)
    }

    /// Each pair of shapes is compared once in each direction, however many places hold it.
    fn enqueue(&mut self, position: &Position<'a>, old: Schema<'a>, new: Schema<'a>) {
        let rules = if either_has_variants(&old, &new) { hash_of([&old.rules, &new.rules]) } else { 0 };
        let key = (old.shape.id, new.shape.id, position.direction, rules);
        // Scalars have no shape of their own to be told apart by.
        let has_own_key = !old.shape.is_scalar() && !new.shape.is_scalar();
        if has_own_key && let Some(&known) = self.units.get(&key) {
            return self.causes.hold(position.unit, known);
        }
        let unit = self.causes.add_unit(None);
        self.causes.hold(position.unit, unit);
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
        self.note_all(position, findings);
    }

    fn facts(&self, old: &Schema<'a>, new: &Schema<'a>, direction: Direction) -> Vec<Difference> {
        if self.is_retyped(old, new) {
            return vec![constraints::of_type(old, new, Level::Breaking)];
        }
        let mut findings = Vec::new();
        if !shares_rules_with_variants(old, new) {
            findings = constraints::of_values(old, new, direction);
        }
        // What allows anything allows null, and that it does has been said.
        let allows_anything = |schema: &Schema| schema.kinds().is_any() && !schema.has_variants();
        if !allows_anything(old) && !allows_anything(new) {
            let was_nullable = is_nullable_anywhere(&self.old.graph, old);
            let is_nullable = is_nullable_anywhere(&self.new.graph, new);
            findings.extend(constraints::of_null(was_nullable, is_nullable, direction));
        }
        if !self.is_in_trial() {
            findings.extend(constraints::of_notes(&old.notes, &new.notes, direction));
        }
        findings
    }

    pub fn drain(&mut self) {
        while let Some((position, old, new)) = self.queue.pop_front() {
            if !self.spend(old.shape.properties.len() + new.shape.properties.len()) {
                return;
            }
            // Beside a bare union, a schema without variants is compared as its own only variant instead.
            let are_comparable = old.has_variants() && new.has_variants() || !shares_rules_with_variants(&old, &new);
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
        let mut before = fields_of(&old.shape);
        let mut after = fields_of(&new.shape);
        let now_in_variants = take_those_in_variants(&mut before, new, &self.new.graph);
        let were_in_variants = take_those_in_variants(&mut after, old, &self.old.graph);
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
        // The tags of a base are those of its variants, and are compared with them.
        let is_tag =
            |name| old.shape.unions.iter().chain(&new.shape.unions).any(|union| union.discriminator == Some(name));

        let moved = now_in_variants.into_iter().chain(were_in_variants.into_iter().map(|(new, old)| (old, new)));
        for (old, new) in moved {
            self.note_all(
                &position_of(old.name),
                constraints::of_required(old.required, new.required, position.direction),
            );
            if !is_tag(old.name) && !self.are_unchanged(&old.slot, &new.slot) {
                self.field(&position_of(old.name), &old, &new);
            }
        }
        // A map's keys may have had a new field's name.
        if old.shape.map_values().next().is_some() {
            for field in after.iter().take(MAX_SEARCHED_FIELDS).filter(|field| old.shape.property(field.name).is_none())
            {
                if position.direction == Direction::Request && !old.shape.patterns.is_empty() {
                    self.note(&position_of(field.name), Difference::unjudged("patternProperties"));
                } else if old.shape.other_values.is_described() {
                    self.slots(|| position_of(field.name), &old.shape.other_values.slot, &field.slot);
                }
            }
        }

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
        let Shape {
            patterns,
            other_values,
            keys,
            tuple,
            items,
            content,
            // Each of these is compared on its own.
            properties: _,
            unions: _,
            conditions: _,
            // These are part of the schema, or say only how it is written.
            variant_types: _,
            notes: _,
            rules: _,
            gaps: _,
            written_conditions: _,
            bases: _,
            is_nameless: _,
            id: _,
        } = old;
        for index in 0..tuple.len().max(new.tuple.len()) {
            let at = || Position { path: format!("{}[{index}]", position.path), ..position.clone() };
            self.slots(at, old.element(index), new.element(index));
        }
        self.slots(|| position.then(Step::Element), &items.slot, &new.items.slot);
        self.slots(|| position.then(Step::Content), content, &new.content);
        self.slots(|| position.field("(keys)"), keys, &new.keys);
        for (pattern, _) in patterns.iter().chain(&new.patterns) {
            self.slots(|| position.then(Step::MapValue), values_matching(old, pattern), values_matching(new, pattern));
        }
        self.other_values(position, other_values, &new.other_values);
        for (before, after) in [(items, &new.items), (other_values, &new.other_values)] {
            let Rest { slot, is_unevaluated } = before;
            let has_more_parts = |shape: &Shape| !shape.unions.is_empty() || !shape.conditions.is_empty();
            if *is_unevaluated != after.is_unevaluated
                && !slot.is_empty()
                && !after.slot.is_empty()
                && has_more_parts(old)
            {
                self.note(position, Difference::unjudged("unevaluated members"));
            }
        }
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

/// A name that is only required has the value that any other key has.
fn fields_of<'a>(shape: &Shape<'a>) -> Vec<Field<'a>> {
    let mut fields: Vec<_> = shape.properties.iter().map(Field::of_property).collect();
    for field in fields
        .iter_mut()
        .filter(|field| field.slot.is_empty() && shape.patterns.is_empty() && !shape.other_values.is_unevaluated)
    {
        field.slot = shape.other_values.slot.clone();
    }
    fields
}

fn values_matching<'s, 'a>(shape: &'s Shape<'a>, pattern: &str) -> &'s Slot<'a> {
    let own = shape.patterns.iter().take(MAX_PATTERNS).find(|(own, _)| *own == pattern);
    own.map_or(&shape.other_values.slot, |(_, slot)| slot)
}

fn hash_of(rules: [&Rules; 2]) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(rules.map(|rules| {
        let limits: Vec<_> = rules.limits.iter().map(|limit| (limit.kind, limit.text())).collect();
        let choices =
            rules.choices.as_ref().map(|choices| choices.iter().map(|choice| &choice.value).collect::<Vec<_>>());
        (rules.types, rules.format, limits, choices)
    }))
}

fn either_has_variants(old: &Schema, new: &Schema) -> bool {
    old.has_variants() || new.has_variants()
}

/// Takes out the fields that the other version has in each of its variants instead: a base that lists its subtypes and
/// a bare `oneOf` of them differ only so. Returns each with each of its namesakes.
fn take_those_in_variants<'a>(
    fields: &mut Vec<Field<'a>>,
    other: &Schema<'a>,
    of_other: &Graph<'a>,
) -> Vec<(Field<'a>, Field<'a>)> {
    let mut taken = Vec::new();
    if fields.len() > MAX_SEARCHED_FIELDS || !other.has_variants() {
        return taken;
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
        taken.extend(namesakes.into_iter().map(|namesake| (field.clone(), Field::of_property(namesake))));
        false
    });
    taken
}

fn has_inside_to_compare(old: &Schema, new: &Schema) -> bool {
    let has_inside = |schema: &Schema| !schema.shape.is_scalar() || schema.shape.other_values.is_closed();
    let is_open = |schema: &Schema| schema.kinds().is_any() && !schema.shape.other_values.is_closed();
    either_has_variants(old, new) || (has_inside(old) || has_inside(new)) && !is_open(old) && !is_open(new)
}

fn is_nullable_anywhere<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> bool {
    if !schema.has_variants() {
        return may_be_null(schema);
    }
    let mut all = vec![schema.clone()];
    for index in 0..MAX_NESTED_VARIANTS {
        let Some(holder) = all.get(index).cloned() else { break };
        all.extend(graph.all_branches(&holder).map(|branch| branch.schema));
    }
    all.iter().any(may_be_null)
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
