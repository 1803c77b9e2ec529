//! Pairs the variants of two unions. A schema that is no union is its own only variant.

use super::causes::{Level, RangeChange};
use super::constraints::{self, type_name};
use super::walk::{Position, Walk};
use crate::model::schema::{Branch, Graph, Notes, Schema, Types};
use crate::text::some_of;
use rustc_hash::FxHashSet;

/// The fields, and the values, that one variant is recognised by.
const MAX_MARKS: usize = 64;

/// A variant, and what it is recognised by.
#[derive(Debug)]
struct Alternative<'a> {
    schema: Schema<'a>,
    /// The values of its discriminator.
    tags: Vec<String>,
    /// The names of its fields, its values, its format and the type of its elements.
    marks: FxHashSet<String>,
    /// The fields that allow one value, each with that value.
    constants: Vec<(&'a str, String)>,
}

impl<'a> Walk<'_, 'a> {
    /// `has_shared_part` says that what stands beside the variants has been compared already.
    pub fn variants(&mut self, position: &Position<'a>, old: &Schema<'a>, new: &Schema<'a>, has_shared_part: bool) {
        let before = alternatives(&self.old.graph, old, has_shared_part);
        let after = alternatives(&self.new.graph, new, has_shared_part);
        if !self.spend(before.len() + after.len() + before.len() * after.len() / 8) {
            return;
        }
        if let Some((old, new)) = old.shape.discriminator().zip(new.shape.discriminator())
            && old != new
        {
            self.note(position, Level::Breaking.saying(constraints::changed("discriminator", old, new)));
        }
        let pairs = pairs(&before, &after);
        for &(old_index, new_index) in &pairs {
            self.variant(position, &before[old_index], &after[new_index]);
        }
        let lost = names_of_others(&before, pairs.iter().map(|(old_index, _)| *old_index));
        if let Some(text) = constraints::of_members("lost", "variant", &lost) {
            self.note(position, Level::of_range(position.direction, RangeChange::Narrower).saying(text));
        }
        let gained = names_of_others(&after, pairs.iter().map(|(_, new_index)| *new_index));
        if let Some(text) = constraints::of_members("gained", "variant", &gained) {
            self.note(position, Level::of_range(position.direction, RangeChange::Wider).saying(text));
        }
    }

    fn variant(&mut self, position: &Position<'a>, old: &Alternative<'a>, new: &Alternative<'a>) {
        let is_lost = old.tags.iter().any(|tag| !new.tags.contains(tag));
        let is_gained = new.tags.iter().any(|tag| !old.tags.contains(tag));
        if !old.tags.is_empty()
            && !new.tags.is_empty()
            && let Some(change) = RangeChange::of(is_lost, is_gained)
        {
            let text =
                constraints::changed(&format!("the tag of {}", old.name()), &old.tags.join(", "), &new.tags.join(", "));
            self.note(position, Level::of_range(position.direction, change).saying(text));
        }
        self.values(position, old.schema.clone(), new.schema.clone());
    }
}

/// The positions of the variants that are one, in the old list and in the new. The most alike choose first.
fn pairs(old: &[Alternative], new: &[Alternative]) -> Vec<(usize, usize)> {
    let mut rated = Vec::new();
    for (old_index, old) in old.iter().enumerate() {
        for (new_index, new) in new.iter().enumerate() {
            if let Some(likeness) = old.likeness(new) {
                rated.push((likeness, old_index, new_index));
            }
        }
    }
    rated.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    let mut old_is_taken = vec![false; old.len()];
    let mut new_is_taken = vec![false; new.len()];
    let mut pairs = Vec::new();
    for (_, old_index, new_index) in rated {
        if !old_is_taken[old_index] && !new_is_taken[new_index] {
            old_is_taken[old_index] = true;
            new_is_taken[new_index] = true;
            pairs.push((old_index, new_index));
        }
    }
    pairs
}

fn names_of_others(all: &[Alternative], paired: impl Iterator<Item = usize>) -> Vec<String> {
    let paired: FxHashSet<_> = paired.collect();
    all.iter().enumerate().filter(|(index, _)| !paired.contains(index)).map(|(_, other)| other.name()).collect()
}

fn alternatives<'a>(graph: &Graph<'a>, schema: &Schema<'a>, has_shared_part: bool) -> Vec<Alternative<'a>> {
    if schema.has_variants() || has_shared_part {
        return graph.all_branches(schema).map(|branch| Alternative::new(graph, branch)).collect();
    }
    // `type: [string, integer]` is a union too.
    let of_kind = |kind| {
        let mut schema = Schema { notes: Notes::default(), ..schema.clone() };
        schema.rules.types = kind;
        Alternative::new(graph, Branch { schema, tag: None })
    };
    match schema.kinds() {
        kinds if kinds.is_any() => vec![of_kind(Types::ANY)],
        kinds => kinds.each().map(|(kind, _)| of_kind(kind)).collect(),
    }
}

impl<'a> Alternative<'a> {
    fn new(graph: &Graph<'a>, Branch { mut schema, tag }: Branch<'a>) -> Self {
        // Null has been compared for the union as a whole.
        schema.rules.types = schema.rules.types - Types::NULL;
        let mut marks = FxHashSet::default();
        let mut constants = Vec::new();
        for property in schema.shape.properties.iter().take(MAX_MARKS) {
            marks.insert(property.name.to_owned());
            if let Some([only]) = graph.schema(&property.slot).rules.choices.as_deref() {
                constants.push((property.name, only.value.json().to_owned()));
            }
        }
        let choices = schema.rules.choices.as_deref().unwrap_or_default();
        marks.extend(choices.iter().take(MAX_MARKS).map(|choice| choice.value.json().to_owned()));
        marks.extend(schema.rules.format.map(String::from));
        if schema.shape.is_list() {
            marks.insert(graph.schema(&schema.shape.items.slot).kinds().name());
        }
        let tags = match tag {
            Some(tag) if !tag.is_in_variant => tag.values.iter().map(|tag| tag.value.json().into()).collect(),
            _ => Vec::new(),
        };
        Self { schema, tags, marks, constants }
    }

    fn name(&self) -> String {
        if let Some(name) = self.schema.name().or(self.schema.notes.title) {
            return name.into();
        }
        if let Some(tag) = self.tags.first().or(self.constants.first().map(|(_, value)| value)) {
            return tag.clone();
        }
        let fields: Vec<_> = self.schema.shape.properties.iter().map(|property| property.name).collect();
        if fields.is_empty() { type_name(&self.schema) } else { format!("{{{}}}", some_of(&fields, 3)) }
    }

    /// `None` if they cannot be one variant.
    fn likeness(&self, other: &Alternative) -> Option<f32> {
        let has_same_name = self.schema.name().is_some() && self.schema.name() == other.schema.name();
        let shares_tag = self.tags.iter().any(|tag| other.tags.contains(tag));
        let of_other = |name: &str| other.constants.iter().find(|(theirs, _)| *theirs == name).map(|(_, value)| value);
        let agreements: Vec<_> =
            self.constants.iter().filter_map(|(name, value)| Some(of_other(name)? == value)).collect();
        let is_told_apart = agreements.contains(&false) || !self.tags.is_empty() && !other.tags.is_empty();
        let shared = self.marks.intersection(&other.marks).count();
        let overlap = (shared + 1) as f32 / (self.marks.len() + other.marks.len() - shared + 1) as f32;
        let has_other_fields =
            shared == 0 && !self.schema.shape.properties.is_empty() && !other.schema.shape.properties.is_empty();
        // A variant that allows no value meets nothing, not even itself.
        let is_same_kind = self.schema.kinds() == other.schema.kinds();
        let shares_a_kind = is_same_kind || self.schema.kinds().meets(other.schema.kinds());
        let could_be = shares_a_kind && !is_told_apart && !has_other_fields;
        let weights = [
            (shares_tag, 8.0),
            (agreements.contains(&true) && could_be, 4.0),
            (has_same_name, 2.0),
            (is_same_kind, 1.0),
        ];
        let score = overlap + weights.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f32>();
        (shares_tag || has_same_name || could_be).then_some(score)
    }
}
