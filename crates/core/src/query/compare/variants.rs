//! Pairs the variants of two unions. A schema that is no union is its own only variant.

use super::causes::Level;
use super::facts::{self, type_name};
use super::walk::{Spot, Walk};
use crate::document::schema::{Branch, Graph, Schema, Types};
use crate::text::some_of;
use rustc_hash::FxHashSet;

/// A variant, and what it is recognised by.
struct Candidate<'a> {
    schema: Schema<'a>,
    /// The values of its discriminator.
    tags: Vec<String>,
    /// The names of its fields, and the constants among them with their values.
    marks: FxHashSet<String>,
    constants: Vec<(&'a str, String)>,
}

impl<'a> Walk<'_, 'a> {
    /// `has_shared_part` says that what stands beside the variants has been compared already.
    pub fn variants(&mut self, place: &Spot<'a>, old: &Schema<'a>, new: &Schema<'a>, has_shared_part: bool) {
        let before = candidates(&self.old.graph, old, has_shared_part);
        let after = candidates(&self.new.graph, new, has_shared_part);
        if !self.spend(before.len() + after.len() + before.len() * after.len() / 8) {
            return;
        }
        let [was, is] = [old, new].map(|schema| schema.shape.unions.iter().find_map(|union| union.discriminator));
        if let Some((was, is)) = was.zip(is).filter(|(was, is)| was != is) {
            self.note(
                place,
                Level::Breaking.saying(facts::replaced("discriminator", Some(was.into()), Some(is.into()))),
            );
        }

        let mut scored = Vec::new();
        for (old_index, old) in before.iter().enumerate() {
            let with = |(new_index, new): (usize, &Candidate)| Some((old.likeness(new)?, old_index, new_index));
            scored.extend(after.iter().enumerate().filter_map(with));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut before: Vec<_> = before.into_iter().map(Some).collect();
        let mut after: Vec<_> = after.into_iter().map(Some).collect();
        for (_, old_index, new_index) in scored {
            if let (Some(_), Some(_)) = (&before[old_index], &after[new_index])
                && let Some((old, new)) = before[old_index].take().zip(after[new_index].take())
            {
                self.variant(place, old, new);
            }
        }
        for (unpaired, verb, is_lost) in [(before, "lost", true), (after, "gained", false)] {
            let names: Vec<_> = unpaired.iter().flatten().map(Candidate::name).collect();
            if !names.is_empty() {
                let text =
                    format!("{verb} the variant{} {}", if names.len() > 1 { "s" } else { "" }, some_of(&names, 8));
                self.note(place, Level::of_range(place.direction, is_lost, !is_lost).saying(text));
            }
        }
    }

    fn variant(&mut self, place: &Spot<'a>, old: Candidate<'a>, new: Candidate<'a>) {
        let is_lost = old.tags.iter().any(|tag| !new.tags.contains(tag));
        let is_gained = new.tags.iter().any(|tag| !old.tags.contains(tag));
        if !old.tags.is_empty() && !new.tags.is_empty() && (is_lost || is_gained) {
            let text = facts::replaced(
                &format!("the tag of {}", old.name()),
                Some(old.tags.join(", ")),
                Some(new.tags.join(", ")),
            );
            self.note(place, Level::of_range(place.direction, is_lost, is_gained).saying(text));
        }
        self.values(place, old.schema, new.schema);
    }
}

fn candidates<'a>(graph: &Graph<'a>, schema: &Schema<'a>, has_shared_part: bool) -> Vec<Candidate<'a>> {
    let branches = match &schema.shape.unions[..] {
        [] if has_shared_part => Vec::new(),
        // `type: [string, integer]` is a union too.
        [] => {
            let kinds: Vec<_> = if schema.kinds().is_any() {
                vec![Types::ANY]
            } else {
                schema.kinds().each().map(|(kind, _)| kind).collect()
            };
            let of_kind = |kind| {
                let mut schema = Schema { notes: Default::default(), ..schema.clone() };
                schema.rules.types = kind;
                Branch { schema, tag: None }
            };
            kinds.into_iter().map(of_kind).collect()
        }
        unions => unions.iter().flat_map(|union| graph.branches(schema, union)).collect(),
    };
    branches.into_iter().map(|branch| Candidate::new(graph, branch)).collect()
}

impl<'a> Candidate<'a> {
    fn new(graph: &Graph<'a>, Branch { mut schema, tag }: Branch<'a>) -> Self {
        // Null has been compared for the union as a whole.
        schema.rules.types = schema.rules.types - Types::NULL;
        let properties = || schema.shape.properties.iter().take(64);
        let constant = |slot| graph.schema(slot).rules.choices.filter(|choices| choices.len() == 1);
        let constants = properties()
            .filter_map(|property| Some((property.name, constant(&property.slot)?[0].value.json().to_owned())));
        let values = schema
            .rules
            .choices
            .iter()
            .flat_map(|choices| choices.iter().take(64))
            .map(|choice| choice.value.json().to_owned());
        let element = schema
            .shape
            .is_list()
            .then(|| graph.schema(&schema.shape.items.slot))
            .map(|element| element.kinds().name());
        let tags = tag.iter().filter(|tag| !tag.is_in_variant).flat_map(|tag| tag.values.iter());
        Self {
            tags: tags.map(|tag| tag.value.json().into()).collect(),
            marks: properties()
                .map(|property| property.name.into())
                .chain(values)
                .chain(element)
                .chain(schema.rules.format.map(Into::into))
                .collect(),
            constants: constants.collect(),
            schema,
        }
    }

    fn name(&self) -> String {
        let tag = self.tags.first().or(self.constants.first().map(|(_, value)| value));
        let called = self.schema.name().or(self.schema.notes.title).map(String::from);
        let fields = || self.schema.shape.properties.iter().map(|property| property.name).collect::<Vec<_>>();
        let by_fields = (!self.schema.shape.properties.is_empty()).then(|| format!("{{{}}}", some_of(&fields(), 3)));
        called.or(tag.cloned()).or(by_fields).unwrap_or_else(|| type_name(&self.schema))
    }

    /// `None` if they cannot be one variant.
    fn likeness(&self, other: &Candidate) -> Option<f32> {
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
        let could_be = self.schema.kinds().meets(other.schema.kinds()) && !is_told_apart && !has_other_fields;
        let is_same_kind = self.schema.kinds() == other.schema.kinds();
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
