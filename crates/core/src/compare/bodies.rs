//! Compares request bodies, with the media types that carry them.

use super::causes::{Difference, Level};
use super::constraints;
use super::media::{covers, is_unlabelled, of_media_types};
use super::walk::{Position, Walk};
use crate::model::MediaType;
use crate::model::schema::{Direction, Graph};
use crate::model::wire::{Body, Content, Encoding, Field, is_file};
use crate::syntax::OrderedMap;

impl<'a> Walk<'_, 'a> {
    /// Each list holds the ways in which one version takes its body.
    pub fn bodies(&mut self, position: &Position<'a>, old: &[Body<'a>], new: &[Body<'a>], is_incomplete: bool) {
        let (Some(first), Some(new_first)) = (old.first(), new.first()) else {
            return self.note_all(
                position,
                of_presence(old.first(), new.first(), position.direction).filter(|_| !is_incomplete),
            );
        };
        if let Some((old, new)) = first.declared.as_ref().zip(new_first.declared.as_ref()) {
            self.note_all(position, constraints::of_required(old.required, new.required, position.direction));
        }
        let takes_anything =
            |body: &Body| body.declared.as_ref().is_some_and(|body| body.payload.media_types.contains(&MediaType::ANY));
        if !(position.direction == Direction::Request && new.iter().any(takes_anything)) {
            self.note_all(position, of_media_types(&labels(&self.old.graph, old), &labels(&self.new.graph, new)));
        }
        for (index, own) in old.iter().enumerate() {
            let namesake = new.iter().find(|other| other.media_type == own.media_type);
            let partner = namesake.or_else(|| new.iter().find(|other| covers(other.media_type, own.media_type)));
            if let Some(partner) = partner.or((index == 0).then_some(new_first)) {
                self.body(position, own, partner);
            }
        }
    }

    fn body(&mut self, position: &Position<'a>, old: &Body<'a>, new: &Body<'a>) {
        let Some((before, after)) = old.declared.as_ref().zip(new.declared.as_ref()) else { return };
        self.slots(|| position.clone(), &before.payload.slot, &after.payload.slot);
        let new_fields: OrderedMap<_, _> = fields_of(new).iter().map(|field| (field.name(), field)).collect();
        for field in fields_of(old).iter().filter(|_| old.media_type.is(new.media_type)) {
            let Some(namesake) = new_fields.get(field.name()) else { continue };
            let stated = [(old, field), (new, namesake)].map(|(body, field)| stated_media_types(body, field));
            let difference = match stated {
                [None, None] => self.of_encodings(field, namesake),
                [before, after] => of_media_types(
                    &before.unwrap_or_else(|| Vec::from_iter(usual_media_type(&self.old.graph, field))),
                    &after.unwrap_or_else(|| Vec::from_iter(usual_media_type(&self.new.graph, namesake))),
                ),
            };
            self.note_all(&position.field(field.name()), difference);
        }
    }
}

/// A form that is a list of parameters has been compared as those.
fn of_presence<'a>(old: Option<&Body<'a>>, new: Option<&Body<'a>>, direction: Direction) -> Option<Difference> {
    old.or(new)?.declared.as_ref()?;
    Some(match new {
        None => Level::by(direction, Level::Risky, Level::Breaking).saying("was removed"),
        Some(new) if new.is_required() => {
            Level::by(direction, Level::Breaking, Level::Safe).saying("was added, and is required")
        }
        Some(_) => Level::Safe.saying("was added"),
    })
}

fn labels<'a>(graph: &Graph<'a>, bodies: &[Body<'a>]) -> Vec<MediaType<'a>> {
    let is_labelled =
        |body: &&Body<'a>| body.declared.as_ref().is_none_or(|declared| !is_unlabelled(graph, &declared.payload));
    bodies.iter().filter(is_labelled).map(|body| body.media_type).collect()
}

fn fields_of<'b, 'a>(body: &'b Body<'a>) -> &'b [Field<'a>] {
    match &body.content {
        Content::Form(fields) => fields,
        Content::Json | Content::Text | Content::File | Content::UnnamedFiles => &[],
    }
}

/// All that a form's `encoding` allows for a field. A client sends only the first.
fn stated_media_types<'a>(form: &Body<'a>, field: &Field<'a>) -> Option<Vec<MediaType<'a>>> {
    let stated = form.declared.as_ref()?.payload.encoding?.get(field.name())?.get("contentType")?.str()?;
    let any_file = MediaType::new("application/octet-stream");
    Some(
        stated
            .split(',')
            .map(MediaType::new)
            .map(|media| if media.is(any_file) { MediaType::ANY } else { media })
            .collect(),
    )
}

/// A value of unknown type has none.
fn usual_media_type<'a>(graph: &Graph<'a>, field: &Field<'a>) -> Option<MediaType<'a>> {
    let schema = graph.schema(&field.parameter.payload.slot);
    match field.encoding {
        Encoding::Content(media) | Encoding::Part(media) | Encoding::PartPerItem(media) => Some(media),
        _ if is_file(graph, &schema) => Some(MediaType::ANY),
        _ => (!graph.kinds_of_parameter(&schema).is_any()).then_some(MediaType::TEXT),
    }
}
