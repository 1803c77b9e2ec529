//! Two lists of named values: the fields of an object, the parameters in one place, or the headers of a response.

use super::causes::Difference;
use super::causes::Level;
use super::constraints::{of_required, type_name};
use super::walk::{Position, Walk};
use crate::model::Parameter;
use crate::model::schema::{Direction, Graph, Property, Schema, Slot};
use crate::text::{clip, squash};
use rustc_hash::FxHashMap;

/// With more than this many fields gone or new, it is another list, not a list with some renamed.
const MAX_RENAMES: usize = 30;

#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// What it is matched by.
    pub key: std::borrow::Cow<'a, str>,
    pub name: &'a str,
    pub required: bool,
    pub slot: Slot<'a>,
    /// A parameter's own. A property's is in its schema.
    pub description: &'a str,
}

#[derive(Debug)]
pub struct Fields<'f, 'a> {
    pub old: &'f [Field<'a>],
    pub new: &'f [Field<'a>],
    /// Some part could not be read, so what is missing on one side may only be in that part.
    pub are_incomplete: bool,
    /// The new version refuses a field that it does not list.
    pub is_closed: bool,
}

/// A field that has no namesake on the other side.
#[derive(Debug)]
struct Unmatched<'f, 'a> {
    index: usize,
    field: &'f Field<'a>,
    schema: Schema<'a>,
}

impl<'a> Field<'a> {
    pub fn of_property(property: &Property<'a>) -> Self {
        let Property { name, required, slot } = property.clone();
        Self { key: name.into(), name, required, slot, description: "" }
    }

    pub fn of_parameter(parameter: &Parameter<'a>) -> Self {
        let (_, key) = parameter.key();
        let Parameter { name, required, description, .. } = *parameter;
        Self { key, name, required, slot: parameter.payload.slot.clone(), description }
    }
}

impl<'a> Walk<'_, 'a> {
    /// Notes what was added, removed, renamed or made required. Returns the positions of the fields that are left to be
    /// compared, in the old list and in the new.
    pub fn pair_fields(
        &mut self,
        fields: Fields<'_, 'a>,
        direction: Direction,
        position_of: impl Fn(&str) -> Position<'a>,
    ) -> Vec<(usize, usize)> {
        let mut unpaired: FxHashMap<_, _> =
            fields.new.iter().enumerate().map(|(index, field)| (&field.key, index)).collect();
        let mut pairs = Vec::new();
        let mut gone = Vec::new();
        for (old_index, old) in fields.old.iter().enumerate() {
            let Some(new_index) = unpaired.remove(&old.key) else {
                gone.push(old_index);
                continue;
            };
            pairs.push((old_index, new_index));
            let new = &fields.new[new_index];
            if let Some(difference) = of_required(old.required, new.required, direction)
                && direction.carries(&self.new.graph.schema(&new.slot).notes)
            {
                self.note(&position_of(old.name), difference);
            }
        }
        if fields.are_incomplete {
            return pairs;
        }
        let mut added = Vec::from_iter(unpaired.into_values());
        added.sort_unstable();
        let gone = Unmatched::all(&self.old.graph, fields.old, &gone, direction);
        let added = Unmatched::all(&self.new.graph, fields.new, &added, direction);
        pairs.extend(self.note_unmatched(gone, added, fields.is_closed, position_of));
        pairs
    }

    /// Returns the pairs that are most likely one field under two names.
    fn note_unmatched(
        &mut self,
        gone: Vec<Unmatched<'_, 'a>>,
        mut added: Vec<Unmatched<'_, 'a>>,
        is_closed: bool,
        position_of: impl Fn(&str) -> Position<'a>,
    ) -> Vec<(usize, usize)> {
        let is_only_change = gone.len() == 1 && added.len() == 1;
        let may_be_renamed = gone.len().max(added.len()) <= MAX_RENAMES;
        let mut renamed = Vec::new();
        for old in &gone {
            let successor = if may_be_renamed { old.take_successor(&mut added, is_only_change) } else { None };
            let is_refused = is_closed || successor.as_ref().is_some_and(|successor| successor.field.required);
            let in_request = if is_refused { Level::Breaking } else { Level::Risky };
            let mut text = String::from("was removed");
            if let Some(successor) = successor {
                text += &format!(", and is probably {} now", clip(successor.field.name, 100));
                renamed.push((old.index, successor.index));
            }
            let position = position_of(old.field.name);
            self.note(&position, Level::by(position.direction, in_request, Level::Breaking).saying(text));
        }
        for new in added {
            let in_request = if new.field.required { Level::Breaking } else { Level::Safe };
            let need = if new.field.required { "required " } else { "" };
            let kind = format!("{need}{}", type_name(&new.schema));
            let position = position_of(new.field.name);
            let difference =
                Level::by(position.direction, in_request, Level::Safe).saying(format!("was added ({kind})"));
            self.note(&position, Difference { addition: Some(kind), ..difference });
        }
        renamed
    }
}

impl<'f, 'a> Unmatched<'f, 'a> {
    /// The fields at these positions, unless they never travel this way.
    fn all(graph: &Graph<'a>, fields: &'f [Field<'a>], positions: &[usize], direction: Direction) -> Vec<Self> {
        let unmatched =
            |&index: &usize| Self { index, field: &fields[index], schema: graph.schema(&fields[index].slot) };
        positions.iter().map(unmatched).filter(|unmatched| direction.carries(&unmatched.schema.notes)).collect()
    }

    /// Takes the new field that this one most likely became out of `added`.
    fn take_successor<'n>(
        &self,
        added: &mut Vec<Unmatched<'n, 'a>>,
        is_only_change: bool,
    ) -> Option<Unmatched<'n, 'a>> {
        let rated = |(position, new): (usize, &Unmatched)| Some((position, self.likeness(new, is_only_change)?));
        let (position, _) = added.iter().enumerate().filter_map(rated).max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(added.remove(position))
    }

    fn description(&self) -> &str {
        let own = Some(self.field.description).filter(|own| !own.is_empty()).or(self.schema.notes.description);
        own.filter(|own| *own != self.field.name).unwrap_or_default()
    }

    /// How likely `other` is this field under another name, if it is at all.
    fn likeness(&self, other: &Unmatched, is_only_change: bool) -> Option<f64> {
        if self.schema.kinds() != other.schema.kinds() || self.schema.rules.format != other.schema.rules.format {
            return None;
        }
        let own = squash(&clip(self.field.name, 100));
        let theirs = squash(&clip(other.field.name, 100));
        let similarity = strsim::normalized_damerau_levenshtein(&own, &theirs);
        let is_part = own.len().min(theirs.len()) >= 3 && (own.contains(&theirs) || theirs.contains(&own));
        let has_same_words = !self.description().is_empty() && self.description() == other.description();
        let has_same_model = self.schema.name().is_some() && self.schema.name() == other.schema.name();
        let is_likely = has_same_words || similarity >= 0.75 || is_only_change && (is_part || has_same_model);
        is_likely.then_some(similarity + f64::from(has_same_words))
    }
}
