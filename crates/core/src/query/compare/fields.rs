//! Two lists of named values: the fields of an object, the parameters in one place, or the headers of a response.

use super::causes::Level;
use super::facts::type_name;
use super::walk::{Spot, Walk};
use crate::document::schema::{Direction, Schema, Slot};
use crate::text::{clip, squash};
use rustc_hash::FxHashMap;

/// With more than this many fields gone or new, it is another list, not a list with some renamed.
const MAX_RENAMES: usize = 30;

pub struct Field<'a> {
    /// What it is matched by.
    pub key: std::borrow::Cow<'a, str>,
    pub name: &'a str,
    pub required: bool,
    pub slot: Slot<'a>,
    /// A parameter's own. A property's is in its schema.
    pub description: &'a str,
}

pub struct Fields<'f, 'a> {
    pub old: &'f [Field<'a>],
    pub new: &'f [Field<'a>],
    /// Some part could not be read, so what is missing on one side may only be in that part.
    pub are_incomplete: bool,
    /// The new version refuses a field that it does not list.
    pub is_closed: bool,
}

/// A field that has no namesake on the other side.
struct Stray<'f, 'a> {
    index: usize,
    field: &'f Field<'a>,
    schema: Schema<'a>,
}

impl<'a> Walk<'_, 'a> {
    /// Notes what was added, removed, renamed or made required. Returns the positions of the fields that are left to be
    /// compared, in the old list and in the new.
    pub fn pair_fields(&mut self, fields: Fields<'_, 'a>, place_of: impl Fn(&str) -> Spot<'a>) -> Vec<(usize, usize)> {
        let mut unpaired: FxHashMap<_, _> =
            fields.new.iter().enumerate().map(|(index, field)| (&field.key, index)).collect();
        let mut pairs = Vec::new();
        let mut gone = Vec::new();
        for (index, field) in fields.old.iter().enumerate() {
            match unpaired.remove(&field.key) {
                Some(partner) => pairs.push((index, partner)),
                None => gone.push(Stray { index, field, schema: self.old.graph.schema(&field.slot) }),
            }
        }
        let stray = |index: usize| Stray {
            index,
            field: &fields.new[index],
            schema: self.new.graph.schema(&fields.new[index].slot),
        };
        let mut added: Vec<_> = unpaired.into_values().map(stray).collect();
        added.sort_by_key(|stray| stray.index);

        for &(old, new) in pairs.iter().filter(|(old, new)| fields.old[*old].required != fields.new[*new].required) {
            let place = place_of(fields.old[old].name);
            if place.direction.carries(&self.new.graph.schema(&fields.new[new].slot).notes) {
                self.note(
                    &place,
                    match fields.new[new].required {
                        true => Level::by(place.direction, Level::Breaking, Level::Safe).saying("is now required"),
                        false => Level::by(place.direction, Level::Safe, Level::Breaking).saying("is now optional"),
                    },
                );
            }
        }
        if !fields.are_incomplete {
            pairs.extend(self.note_strays(gone, added, fields.is_closed, &place_of));
        }
        pairs
    }

    /// Returns the pairs that are most likely one field under two names.
    fn note_strays(
        &mut self,
        mut gone: Vec<Stray<'_, 'a>>,
        mut added: Vec<Stray<'_, 'a>>,
        is_closed: bool,
        place_of: &impl Fn(&str) -> Spot<'a>,
    ) -> Vec<(usize, usize)> {
        let Some(direction) = gone.first().or(added.first()).map(|stray| place_of(stray.field.name).direction) else {
            return Vec::new();
        };
        gone.retain(|stray| direction.carries(&stray.schema.notes));
        added.retain(|stray| direction.carries(&stray.schema.notes));
        let is_only_change = gone.len() == 1 && added.len() == 1;
        let may_be_renamed = gone.len().max(added.len()) <= MAX_RENAMES;
        let if_unread = if is_closed { Level::Breaking } else { Level::Risky };

        let mut renamed = Vec::new();
        for old in &gone {
            let likeness = |(position, new): (usize, &Stray)| Some((old.likeness(new, is_only_change)?, position));
            let candidates = added.iter().enumerate().filter(|_| may_be_renamed).filter_map(likeness);
            let heir = candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, position)| added.remove(position));
            let in_request =
                if heir.as_ref().is_some_and(|heir| heir.field.required) { Level::Breaking } else { if_unread };
            let text = heir.as_ref().map_or("was removed".into(), |heir| {
                format!("was removed, and is probably {} now", clip(heir.field.name, 100))
            });
            self.note(&place_of(old.field.name), Level::by(direction, in_request, Level::Breaking).saying(text));
            renamed.extend(heir.map(|heir| (old.index, heir.index)));
        }
        for new in added {
            let is_demanded = new.field.required && direction == Direction::Request;
            let text =
                format!("was added ({}{})", if new.field.required { "required " } else { "" }, type_name(&new.schema));
            self.note(&place_of(new.field.name), if is_demanded { Level::Breaking } else { Level::Safe }.saying(text));
        }
        renamed
    }
}

impl Stray<'_, '_> {
    fn description(&self) -> &str {
        let own = Some(self.field.description).filter(|own| !own.is_empty()).or(self.schema.notes.description);
        own.filter(|own| *own != self.field.name).unwrap_or_default()
    }

    /// How likely `other` is this field under another name, if it is at all.
    fn likeness(&self, other: &Stray, is_only_change: bool) -> Option<f64> {
        if self.schema.kinds() != other.schema.kinds() || self.schema.rules.format != other.schema.rules.format {
            return None;
        }
        let [own, theirs] = [self.field.name, other.field.name].map(|name| squash(&clip(name, 100)));
        let similarity = strsim::normalized_damerau_levenshtein(&own, &theirs);
        let is_part = own.len().min(theirs.len()) >= 3 && (own.contains(&theirs) || theirs.contains(&own));
        let has_same_words = self.description() == other.description();
        let is_proved_by_words = has_same_words && (!self.description().is_empty() || is_only_change);
        (is_proved_by_words || similarity >= 0.75 || is_part && (has_same_words || is_only_change))
            .then_some(similarity + f64::from(is_proved_by_words))
    }
}
