//! Compares two schemas. What lies inside them is queued, so neither a cycle nor a long chain costs more than its size.

use super::causes::{Difference, Level};
use super::facts::{self, is_retyped, may_be_null};
use super::fields::{Field, Fields};
use super::walk::{Spot, Walk};
use crate::document::Model;
use crate::document::schema::{Direction, Graph, Property, Rest, Schema, Slot, Step};
use rustc_hash::FxHashMap;

/// How far up a field is traced to the model that declares it.
const MAX_ANCESTORS: usize = 16;

impl<'a> Walk<'_, 'a> {
    pub fn slots(&mut self, place: impl FnOnce() -> Spot<'a>, old: &Slot<'a>, new: &Slot<'a>) {
        if !self.are_unchanged(old, new) {
            self.values(&place(), self.old.graph.schema(old), self.new.graph.schema(new));
        }
    }

    pub fn are_unchanged(&mut self, old: &Slot<'a>, new: &Slot<'a>) -> bool {
        let parts = old.plain_parts().zip(new.plain_parts()).filter(|(old, new)| old.len() == new.len());
        parts.is_some_and(|(old, new)| old.iter().zip(new).all(|(old, new)| self.unchanged.holds(*old, *new)))
    }

    pub fn values(&mut self, place: &Spot<'a>, old: Schema<'a>, new: Schema<'a>) {
        let choices = old.rules.choices.as_ref().map_or(0, |choices| choices.len() / 4);
        if !self.spend(1 + choices) {
            return;
        }
        let is_unread = |schema: &Schema| schema.shape.is_scalar() && schema.kinds().is_any();
        if self.warn_of_gaps(place, &old, &new) && (is_unread(&old) || is_unread(&new)) {
            return;
        }
        self.note_facts(place, &old, &new);
        let has_variants = !old.shape.unions.is_empty() || !new.shape.unions.is_empty();
        let is_typed = !old.kinds().is_any() && !new.kinds().is_any();
        if !has_variants && (old.shape.is_scalar() && new.shape.is_scalar() || !is_typed || is_retyped(&old, &new)) {
            return;
        }
        // Scalars have no shape of their own to be told apart by.
        let key = (old.shape.id, new.shape.id, place.direction);
        let known = self.units.get(&key).filter(|_| !old.shape.is_scalar() && !new.shape.is_scalar()).copied();
        let unit = known.unwrap_or_else(|| self.report.add_unit(None));
        self.report.hold(place.unit, unit);
        if known.is_none() {
            self.units.insert(key, unit);
            let inside = old.model.map_or_else(|| place.clone(), |model| place.in_model(model, new.model));
            self.queue.push_back((Spot { unit, ..inside }, old, new));
        }
    }

    /// What the two models themselves differ in is theirs, wherever they are used. The rest belongs to the place.
    fn note_facts(&mut self, place: &Spot<'a>, old: &Schema<'a>, new: &Schema<'a>) {
        let findings = self.facts(old, new, place.direction);
        let models = old.model.zip(new.model).filter(|(old, new)| !findings.is_empty() && old.name == new.name);
        let of_models = models
            .map(|(old, new)| self.facts(&self.old.graph.named(old), &self.new.graph.named(new), place.direction));
        for finding in findings {
            match models.filter(|_| of_models.as_ref().is_some_and(|own| own.contains(&finding))) {
                Some((old, new)) => self.note(&place.in_model(old, Some(new)), finding),
                None => self.note(place, finding),
            }
        }
    }

    fn facts(&self, old: &Schema<'a>, new: &Schema<'a>, direction: Direction) -> Vec<Difference> {
        let has_variants = !old.shape.unions.is_empty() || !new.shape.unions.is_empty();
        let mut findings = if has_variants { Vec::new() } else { facts::of_values(old, new, direction) };
        if !has_variants && is_retyped(old, new) {
            return findings;
        }
        let is_nullable = |graph: &Graph<'a>, schema: &Schema<'a>| {
            let mut branches = schema.shape.unions.iter().flat_map(|union| graph.branches(schema, union));
            may_be_null(schema) || branches.any(|branch| may_be_null(&branch.schema))
        };
        findings.extend(facts::of_null(
            is_nullable(&self.old.graph, old),
            is_nullable(&self.new.graph, new),
            direction,
        ));
        findings.extend(facts::of_notes(&old.notes, &new.notes, direction));
        findings
    }

    pub fn drain(&mut self) {
        while let Some((place, old, new)) = self.queue.pop_front() {
            if !self.spend(old.shape.properties.len() + new.shape.properties.len()) {
                return;
            }
            let has_own_structure =
                |schema: &Schema| schema.shape.unions.is_empty() || schema.shape.has_fields() || schema.shape.is_list();
            let are_comparable = has_own_structure(&old) && has_own_structure(&new);
            if are_comparable {
                self.properties(&place, &old, &new);
                self.other_members(&place, &old, &new);
            }
            if !old.shape.unions.is_empty() || !new.shape.unions.is_empty() {
                self.variants(&place, &old, &new, are_comparable);
            }
        }
    }

    fn properties(&mut self, place: &Spot<'a>, old: &Schema<'a>, new: &Schema<'a>) {
        let field = |property: &Property<'a>| Field {
            key: property.name.into(),
            name: property.name,
            required: property.required,
            slot: property.slot.clone(),
            description: "",
        };
        let [before, after] = [old, new].map(|schema| schema.shape.properties.iter().map(field).collect::<Vec<_>>());
        let mut declarers = declarers(&self.new.graph, new);
        declarers.retain(|name, _| old.shape.properties.len() > 200 || old.shape.property(name).is_none());
        declarers.extend(self::declarers(&self.old.graph, old));
        let place_of = |name: &str| {
            declarers.get(name).map_or_else(|| place.field(name), |model| place.in_model(*model, None).field(name))
        };

        let is_closed = new.shape.other_values.is_closed();
        let are_incomplete = self.warn_of_gaps(place, old, new);
        for (old_index, new_index) in
            self.pair_fields(Fields { old: &before, new: &after, are_incomplete, is_closed }, place_of)
        {
            let (was, is) = (&before[old_index], &after[new_index]);
            // The tags of a base are those of its variants, and are compared with them.
            let is_tag =
                old.shape.unions.iter().chain(&new.shape.unions).any(|union| union.discriminator == Some(was.name));
            if !is_tag && !self.are_unchanged(&was.slot, &is.slot) {
                self.field(
                    &place_of(was.name),
                    self.old.graph.schema(&was.slot),
                    self.new.graph.schema(&is.slot),
                    is.required,
                );
            }
        }
    }

    fn field(&mut self, place: &Spot<'a>, old: Schema<'a>, new: Schema<'a>, is_required: bool) {
        let direction = place.direction;
        let mark = if direction == Direction::Request { "read-only" } else { "write-only" };
        match (direction.carries(&old.notes), direction.carries(&new.notes)) {
            (true, true) => self.values(place, old, new),
            (true, false) => {
                self.note(place, Level::by(direction, Level::Risky, Level::Breaking).saying(format!("is now {mark}")))
            }
            (false, true) => {
                let in_request = if is_required { Level::Breaking } else { Level::Safe };
                self.note(place, Level::by(direction, in_request, Level::Safe).saying(format!("is no longer {mark}")));
            }
            (false, false) => {}
        }
    }

    fn other_members(&mut self, place: &Spot<'a>, old: &Schema<'a>, new: &Schema<'a>) {
        let (before, after) = (&*old.shape, &*new.shape);
        for index in 0..before.tuple.len().max(after.tuple.len()) {
            let [was, is] = [before, after].map(|shape| shape.tuple.get(index).unwrap_or(&shape.items.slot));
            self.slots(|| Spot { path: format!("{}[{index}]", place.path), ..place.clone() }, was, is);
        }
        self.slots(|| place.then(Step::Element), &before.items.slot, &after.items.slot);
        self.slots(|| place.then(Step::Content), &before.content, &after.content);
        self.slots(|| place.field("(keys)"), &before.keys, &after.keys);
        for (pattern, was) in &before.patterns {
            let is = after
                .patterns
                .iter()
                .take(64)
                .find(|(other, _)| other == pattern)
                .map_or(&after.other_values.slot, |(_, slot)| slot);
            self.slots(|| place.then(Step::MapValue), was, is);
        }
        self.other_values(place, &before.other_values, &after.other_values);
    }

    fn other_values(&mut self, place: &Spot<'a>, old: &Rest<'a>, new: &Rest<'a>) {
        let direction = place.direction;
        match (old.is_closed(), new.is_closed()) {
            (false, false) => self.slots(|| place.then(Step::MapValue), &old.slot, &new.slot),
            (false, true) => {
                // A client that was told of no other fields most likely sends none.
                let level =
                    if old.is_described() { Level::Breaking } else { Level::by(direction, Level::Risky, Level::Safe) };
                self.note(place, level.saying("no longer allows other fields"));
            }
            (true, false) => self.note(place, Level::Safe.saying("now allows other fields")),
            (true, true) => {}
        }
    }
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
