//! Pairs the variants of two unions. A schema that is no union is its own only variant.

use super::causes::Difference;
use super::causes::{Level, RangeChange};
use super::constraints::{self, type_name};
use super::walk::{Position, Walk};
use crate::model::schema::Direction;
use crate::model::schema::{Branch, Graph, Notes, Schema, Types};
use crate::model::schema::{Rules, Union, UnionKind};
use crate::text::some_of;
use rustc_hash::FxBuildHasher;
use rustc_hash::FxHashSet;
use std::hash::BuildHasher;

/// The fields, and the values, that one variant is recognised by.
const MAX_MARKS: usize = 64;

const OUTLINE_DEPTH: usize = 2;
const OUTLINE_WIDTH: usize = 6;

/// A variant, and what it is recognised by.
#[derive(Debug)]
struct Alternative<'a> {
    schema: Schema<'a>,
    /// Which of its parent's unions it is in.
    union: usize,
    /// The values of its discriminator.
    tags: Vec<String>,
    /// The names of its fields, its values, its format and the type of its elements.
    marks: FxHashSet<String>,
    /// A hash of what it says of its value and of those directly inside, which decides between variants that are alike.
    outline: u64,
    /// The fields that allow one value, each with that value.
    constants: Vec<(&'a str, String)>,
}

impl<'a> Walk<'_, 'a> {
    /// `has_shared_part` says that what stands beside the variants has been compared already.
    pub fn variants(&mut self, position: &Position<'a>, old: &Schema<'a>, new: &Schema<'a>, has_shared_part: bool) {
        let inherits = shares_rules_with_variants(old, new);
        let before = alternatives(&self.old.graph, old, has_shared_part, inherits);
        let after = alternatives(&self.new.graph, new, has_shared_part, inherits);
        if !self.spend(before.len() + after.len() + before.len() * after.len() / 8) {
            return;
        }
        let direction = position.direction;
        // Unless they are subtypes, variants beside a structure are further demands on it.
        if has_shared_part
            && old.has_variants() != new.has_variants()
            && old.shape.discriminator().or(new.shape.discriminator()).is_none()
        {
            let (change, verb, all) = if before.is_empty() {
                (RangeChange::Narrower, "must now", &after)
            } else {
                (RangeChange::Wider, "need no longer", &before)
            };
            let names = some_of(&names_of_others(all, std::iter::empty()), 8);
            return self
                .note(position, Level::of_range(direction, change).saying(format!("{verb} fit one of {names}")));
        }
        for (old_union, new_union) in old.shape.unions.iter().zip(&new.shape.unions) {
            self.note_all(position, of_unions(old_union, new_union, &after, direction));
        }
        let pairs = pairs(&before, &after);
        let is_regrouped = pairs.len() < before.len().max(after.len())
            || pairs.iter().any(|(old, new)| before[*old].union != after[*new].union);
        if old.shape.unions.len().max(new.shape.unions.len()) > 1 && is_regrouped {
            self.note(position, Difference::unjudged("unions"));
        }
        for &(old_index, new_index) in &pairs {
            self.variant(position, &before[old_index], &after[new_index]);
        }
        let lost = names_of_others(&before, pairs.iter().map(|(old_index, _)| *old_index));
        if let Some(text) = constraints::of_members("lost", "variant", &lost) {
            self.note(position, Level::of_range(position.direction, RangeChange::Narrower).saying(text));
        }
        let gained = names_of_others(&after, pairs.iter().map(|(_, new_index)| *new_index));
        if let Some(text) = constraints::of_members("gained", "variant", &gained) {
            // A client that expects no value of that type breaks on it, as it does where a list of types grows.
            let kinds = |all: &[Alternative]| all.iter().fold(Types::NONE, |kinds, one| kinds | one.schema.kinds());
            let has_new_type = !before.is_empty() && !kinds(&before).has(kinds(&after)) && !kinds(&after).is_any();
            self.note(
                position,
                Level::by(direction, Level::Safe, if has_new_type { Level::Breaking } else { Level::Risky })
                    .saying(text),
            );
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

/// Whether the type, limits and values beside a union are compared as part of each variant. They are not where only one
/// version has variants, and those add to a structure of its own.
pub fn shares_rules_with_variants(old: &Schema, new: &Schema) -> bool {
    let is_bare_union = |schema: &Schema| schema.has_variants() && !schema.has_structure();
    old.has_variants() && new.has_variants() || is_bare_union(old) || is_bare_union(new)
}

/// A union of enums allows what one enum of all their values does.
pub fn as_one_enum<'a>(graph: &Graph<'a>, schema: Schema<'a>) -> Schema<'a> {
    if schema.shape.unions.len() != 1 || schema.has_structure() || !schema.shape.conditions.is_empty() {
        return schema;
    }
    let mut merged = Rules { types: Types::NULL, ..Rules::default() };
    let mut choices = Vec::new();
    for Branch { schema: variant, .. } in graph.branches(&schema, &schema.shape.unions[0]) {
        let is_plain = variant.shape.is_scalar()
            && variant.shape.conditions.is_empty()
            && variant.rules.limits.is_empty()
            && variant.rules.format.is_none();
        let Some(own) = variant
            .rules
            .choices
            .as_ref()
            .filter(|_| is_plain && !variant.rules.is_nullable() && choices.len() < MAX_MARKS)
        else {
            return schema;
        };
        merged.types = merged.types | variant.kinds();
        choices.push(own.clone());
    }
    merged.choices = Some(choices.concat().into());
    let mut flat = Schema { shape: graph.any().shape, overlay: None, ..schema };
    flat.rules.intersect(&merged);
    flat.rules.settle();
    flat
}

fn of_unions(old: &Union, new: &Union, variants: &[Alternative], direction: Direction) -> Option<Difference> {
    if let Some((old, new)) = old.discriminator.zip(new.discriminator).filter(|(old, new)| old != new) {
        return Some(Level::Breaking.saying(constraints::changed("discriminator", old, new)));
    }
    let may_overlap = || {
        let mut pairs = variants
            .iter()
            .enumerate()
            .flat_map(|(index, one)| variants[..index].iter().map(move |other| (one, other)));
        old.discriminator.or(new.discriminator).is_none()
            && pairs
                .any(|(one, other)| one.schema.kinds().meets(other.schema.kinds()) && !one.is_told_apart_from(other))
    };
    match (old.kind, new.kind) {
        (UnionKind::AnyOf, UnionKind::OneOf) if may_overlap() => {
            Some(Level::by(direction, Level::Risky, Level::Safe).saying("may no longer fit several of its variants"))
        }
        (UnionKind::OneOf, UnionKind::AnyOf) if may_overlap() => {
            Some(Level::by(direction, Level::Safe, Level::Risky).saying("may now fit several of its variants"))
        }
        (UnionKind::AnyOf | UnionKind::OneOf, _) => None,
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

/// The same whatever the order of its parts, and whether they are written in place or as models.
fn outline<'a>(graph: &Graph<'a>, schema: &Schema<'a>, depth: usize) -> u64 {
    let shape = &schema.shape;
    let limits = schema.rules.limits.iter().map(|limit| FxBuildHasher.hash_one((limit.kind, limit.text())));
    let fields = shape.properties.iter().map(|field| FxBuildHasher.hash_one((field.name, field.required)));
    let inner = shape
        .inner()
        .take(if depth > 0 && shape.properties.len() <= OUTLINE_WIDTH { OUTLINE_WIDTH } else { 0 })
        .map(|slot| outline(graph, &graph.schema(slot), depth - 1));
    let variants = shape.unions.iter().filter(|_| depth > 0).flat_map(|union| graph.branches(schema, union));
    let variants = variants.filter(|branch| !Types::NULL.has(branch.schema.kinds())).take(OUTLINE_WIDTH);
    let variants = variants.map(|branch| outline(graph, &branch.schema, depth - 1));
    let sum = limits.chain(fields).chain(inner).chain(variants).fold(0, u64::wrapping_add);
    FxBuildHasher.hash_one((schema.kinds(), shape.conditions.len(), shape.other_values.is_closed(), sum))
}

fn names_of_others(all: &[Alternative], paired: impl Iterator<Item = usize>) -> Vec<String> {
    let paired: FxHashSet<_> = paired.collect();
    all.iter().enumerate().filter(|(index, _)| !paired.contains(index)).map(|(_, other)| other.name()).collect()
}

fn alternatives<'a>(
    graph: &Graph<'a>,
    schema: &Schema<'a>,
    has_shared_part: bool,
    inherits: bool,
) -> Vec<Alternative<'a>> {
    if schema.has_variants() || has_shared_part {
        let shared =
            Rules { limits: schema.rules.limits.clone(), choices: schema.rules.choices.clone(), ..Rules::default() };
        let mut all = Vec::new();
        for (index, union) in schema.shape.unions.iter().enumerate() {
            for mut branch in
                graph.branches(schema, union).into_iter().filter(|branch| !Types::NULL.has(branch.schema.kinds()))
            {
                if inherits && (shared.choices.is_some() || !shared.limits.is_empty()) {
                    branch.schema.rules.intersect(&shared);
                    branch.schema.rules.settle();
                }
                all.push(Alternative { union: index, ..Alternative::new(graph, branch) });
            }
        }
        return all;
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
        let outline = outline(graph, &schema, OUTLINE_DEPTH);
        Self { schema, outline, union: 0, tags, marks, constants }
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

    /// Whether a tag or a constant field differs.
    fn is_told_apart_from(&self, other: &Alternative) -> bool {
        self.agreements(other).any(|agrees| !agrees) || !self.tags.is_empty() && !other.tags.is_empty()
    }

    /// For each constant field that both have, whether it is the same.
    fn agreements(&self, other: &Alternative) -> impl Iterator<Item = bool> {
        let of_other = |name: &str| other.constants.iter().find(|(theirs, _)| *theirs == name).map(|(_, value)| value);
        self.constants.iter().filter_map(move |(name, value)| Some(of_other(name)? == value))
    }

    /// `None` if they cannot be one variant.
    fn likeness(&self, other: &Alternative) -> Option<f32> {
        let has_same_name = self.schema.name().is_some() && self.schema.name() == other.schema.name();
        let shares_tag = self.tags.iter().any(|tag| other.tags.contains(tag));
        let is_told_apart = self.is_told_apart_from(other);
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
            (self.agreements(other).any(|agrees| agrees) && could_be, 4.0),
            (has_same_name, 2.0),
            (is_same_kind, 1.0),
            (self.outline == other.outline, if has_same_name { 1.0 } else { 2.5 }),
        ];
        let score = overlap + weights.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f32>();
        (shares_tag || has_same_name || could_be).then_some(score)
    }
}
