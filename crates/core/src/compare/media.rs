//! Compares the media types that a body is offered in.

use super::causes::{Difference, Level};
use super::constraints;
use crate::model::schema::{Graph, Types};
use crate::model::{MediaKind, MediaType, Payload};

/// Lists of these are compared each with each, so only their starts are.
const MAX_MEDIA_TYPES: usize = 64;

pub fn of_media_types(old: &[MediaType], new: &[MediaType]) -> Option<Difference> {
    let lost = not_covered(old, new);
    let gained = not_covered(new, old);
    let level = if lost.is_some() { Level::Breaking } else { Level::Safe };
    let has_changed = !old.is_empty() && !new.is_empty() && (lost.is_some() || gained.is_some());
    has_changed.then(|| level.saying(constraints::replaced("media type", lost.as_deref(), gained.as_deref())))
}

/// Whether a media type, or a range such as `text/*`, allows another. A version counts only where both give one.
pub fn covers(range: MediaType, media: MediaType) -> bool {
    let is_in_range = range.kind == MediaKind::Any
        || range.normalised().strip_suffix('*').is_some_and(|kind| media.normalised().starts_with(kind));
    let is_unversioned = range.parameters().next().is_none() || media.parameters().next().is_none();
    is_in_range || range.is(media) && (is_unversioned || label(range) == label(media))
}

/// `*/*` around text or bytes says nothing of how they are labelled.
pub fn is_unlabelled<'a>(graph: &Graph<'a>, payload: &Payload<'a>) -> bool {
    payload.media_types.iter().all(|media| *media == MediaType::ANY)
        && (payload.slot.is_empty() || graph.schema(&payload.slot).kinds() == Types::STRING)
}

/// Those of `own` that nothing in `other` allows, as a list in words.
fn not_covered(own: &[MediaType], other: &[MediaType]) -> Option<String> {
    let is_covered = |media: &&MediaType| other.iter().take(MAX_MEDIA_TYPES).any(|range| covers(*range, **media));
    let missing: indexmap::IndexSet<_> =
        own.iter().take(MAX_MEDIA_TYPES).filter(|media| !is_covered(media)).copied().map(label).collect();
    Some(Vec::from_iter(missing).join(", ")).filter(|list| !list.is_empty())
}

fn label(media: MediaType) -> String {
    let mut parts = vec![media.normalised()];
    parts.extend(media.parameters().map(|parameter| parameter.replace([' ', '"'], "").to_ascii_lowercase()));
    parts[1..].sort();
    parts.join("; ")
}
