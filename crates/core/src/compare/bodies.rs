//! Compares request bodies and responses, with the media types that carry them.

use super::causes::{Difference, Level};
use super::constraints;
use super::walk::{Position, Walk};
use crate::model::MediaType;
use crate::model::exchange::is_file;
use crate::model::schema::{Direction, Graph, Property, Slot, Types};
use crate::model::{Location, Operation, Parameter, Payload, Response};
use crate::syntax::{Node, OrderedMap};

/// Lists of these are compared each with each, so only their starts are.
const MAX_PAYLOADS: usize = 16;
const MAX_MEDIA_TYPES: usize = 64;
/// For a part of a form, this stands for any file.
const BYTES: &str = "application/octet-stream";

/// By the status in upper case. One status has a response for each distinct schema, and never none.
type ByStatus<'o, 'a> = OrderedMap<String, Vec<&'o Response<'a>>>;

/// How one field of a form is labelled.
#[derive(Debug)]
struct PartLabel {
    media_types: Vec<String>,
    is_stated: bool,
}

impl<'a> Walk<'_, 'a> {
    pub fn form_encodings(&mut self, position: &Position<'a>, old: &Operation<'a>, new: &Operation<'a>) {
        self.media_types(position, &form_media_types(old), &form_media_types(new));
    }

    /// The media types that `encoding` gives to the fields of a form.
    pub fn form_parts(&mut self, position: &Position<'a>, old: &Operation<'a>, new: &Operation<'a>) {
        let Some((old, new)) = form_of(old).zip(form_of(new)) else { return };
        if old.encoding.is_none() && new.encoding.is_none() {
            return;
        }
        let before = part_media_types(&self.old.graph, old);
        let after = part_media_types(&self.new.graph, new);
        for (name, old) in &before {
            // Where neither version states one, it only follows the field's type, which is compared anyway.
            if let Some(new) = after.get(name).filter(|new| old.is_stated || new.is_stated) {
                self.media_types(&position.field(name), &old.media_types, &new.media_types);
            }
        }
    }

    pub fn bodies(&mut self, position: &Position<'a>, old: &Operation<'a>, new: &Operation<'a>, is_incomplete: bool) {
        let before: Vec<_> = old.parameters_in(Location::Body).collect();
        let after: Vec<_> = new.parameters_in(Location::Body).collect();
        let difference = match (before.first(), after.first()) {
            (Some(old), Some(new)) => constraints::of_required(old.required, new.required, position.direction),
            _ if is_incomplete => None,
            (old, new) => of_presence(old.copied(), new.copied(), position.direction),
        };
        if let Some(difference) = difference {
            self.note(position, difference);
        }
        let old_payloads: Vec<_> = before.iter().map(|body| &body.payload).collect();
        let new_payloads: Vec<_> = after.iter().map(|body| &body.payload).collect();
        self.payloads(position, &old_payloads, &new_payloads);
    }

    pub fn responses(
        &mut self,
        position: &Position<'a>,
        old: &Operation<'a>,
        new: &Operation<'a>,
        is_incomplete: bool,
    ) {
        let before = by_status(old);
        let mut unpaired = by_status(new);
        for (status, old) in &before {
            let at = position.field(old[0].status.written);
            match take_successor(status, &before, &mut unpaired) {
                Some(new) => self.response(&at, old, &new, is_incomplete),
                None if is_incomplete => {}
                None => self.note(&at, level_of_removal(status, &before).saying("was removed")),
            }
        }
        if !is_incomplete {
            for added in unpaired.into_values() {
                self.note(&position.field(added[0].status.written), Level::Safe.saying("was added"));
            }
        }
    }

    /// The responses of one status.
    fn response(&mut self, at: &Position<'a>, old: &[&Response<'a>], new: &[&Response<'a>], is_incomplete: bool) {
        if old[0].status != new[0].status {
            self.note(at, Level::Risky.saying(format!("is now status {}", new[0].status)));
        }
        if let Some(words) = constraints::of_words("description", old[0].description, new[0].description) {
            self.note(at, words);
        }
        let before = with_schema(old);
        let after = with_schema(new);
        if !is_incomplete && before.is_empty() != after.is_empty() {
            let difference = if after.is_empty() {
                Level::by(at.direction, Level::Risky, Level::Breaking).saying("no longer has a body")
            } else {
                Level::Safe.saying("now has a body")
            };
            self.note(at, difference);
        }
        self.payloads(at, &before, &after);

        let old_headers: Vec<_> = old[0].headers.iter().collect();
        let new_headers: Vec<_> = new[0].headers.iter().collect();
        self.parameters(&at.field("header"), &old_headers, &new_headers, is_incomplete);
    }

    /// Each old payload is compared with the new one that has one of its media types, or else first with first.
    fn payloads(&mut self, position: &Position<'a>, old: &[&Payload<'a>], new: &[&Payload<'a>]) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        let takes_anything = position.direction == Direction::Request && new[0].media_types.contains(&MediaType::ANY);
        if !takes_anything && !is_unlabelled(&self.old.graph, old[0]) && !is_unlabelled(&self.new.graph, new[0]) {
            let before: Vec<_> = old.iter().copied().flat_map(media_types_of).collect();
            let after: Vec<_> = new.iter().copied().flat_map(media_types_of).collect();
            self.media_types(position, &before, &after);
        }
        for (index, own) in old.iter().enumerate().take(MAX_PAYLOADS) {
            let namesake = new.iter().take(MAX_PAYLOADS).find(|other| share_a_media_type(own, other));
            let partner = if index == 0 { namesake.or(new.first()) } else { namesake };
            if let Some(partner) = partner {
                self.slots(|| position.clone(), &own.slot, &partner.slot);
            }
        }
    }

    fn media_types(&mut self, position: &Position<'a>, old: &[String], new: &[String]) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        let lost = not_covered(old, new);
        let gained = not_covered(new, old);
        if lost.is_some() || gained.is_some() {
            let level = if lost.is_some() { Level::Breaking } else { Level::Safe };
            self.note(position, level.saying(constraints::replaced("media type", lost.as_deref(), gained.as_deref())));
        }
    }
}

fn of_presence(old: Option<&Parameter>, new: Option<&Parameter>, direction: Direction) -> Option<Difference> {
    match (old, new) {
        (Some(_), None) => Some(Level::by(direction, Level::Risky, Level::Breaking).saying("was removed")),
        (None, Some(new)) if new.required => {
            Some(Level::by(direction, Level::Breaking, Level::Safe).saying("was added, and is required"))
        }
        (None, Some(_)) => Some(Level::Safe.saying("was added")),
        _ => None,
    }
}

fn by_status<'o, 'a>(operation: &'o Operation<'a>) -> ByStatus<'o, 'a> {
    let mut responses = ByStatus::default();
    for response in &operation.responses {
        responses.entry(response.status.written.to_ascii_uppercase()).or_default().push(response);
    }
    responses
}

/// An operation's only response is its success, whatever the status.
fn is_success(status: &str, all: &ByStatus) -> bool {
    status.starts_with('2') || all.len() == 1
}

/// The new responses of the same status or else, for a success, those of a success that is new.
fn take_successor<'o, 'a>(
    status: &str,
    old: &ByStatus,
    unpaired: &mut ByStatus<'o, 'a>,
) -> Option<Vec<&'o Response<'a>>> {
    if unpaired.contains_key(status) || !is_success(status, old) {
        return unpaired.swap_remove(status);
    }
    let is_new_success = |other: &String| (other.starts_with('2') || other == "DEFAULT") && !old.contains_key(other);
    let position = unpaired.keys().position(is_new_success)?;
    unpaired.swap_remove_index(position).map(|(_, responses)| responses)
}

fn level_of_removal(status: &str, old: &ByStatus) -> Level {
    let has_body = !with_schema(&old[status]).is_empty();
    // Springfox adds a bare 201 or 204 beside the real answer.
    let has_other_success = old.keys().any(|other| other != status && other.starts_with('2'));
    match is_success(status, old) {
        true if has_body || !has_other_success => Level::Breaking,
        false if has_body => Level::Risky,
        _ => Level::Safe,
    }
}

fn with_schema<'o, 'a>(responses: &[&'o Response<'a>]) -> Vec<&'o Payload<'a>> {
    responses.iter().map(|response| &response.payload).filter(|payload| !payload.slot.is_empty()).collect()
}

/// `*/*` around text or bytes says nothing of how they are labelled.
fn is_unlabelled<'a>(graph: &Graph<'a>, payload: &Payload<'a>) -> bool {
    payload.media_types.iter().all(|media| *media == MediaType::ANY)
        && graph.schema(&payload.slot).kinds() == Types::STRING
}

fn share_a_media_type(first: &Payload, second: &Payload) -> bool {
    let of_first = media_types_of(first);
    first.is_stream == second.is_stream && media_types_of(second).iter().any(|media| of_first.contains(media))
}

/// Those of `own` that neither a media type nor a range such as `text/*` in `other` allows, as a list in words.
fn not_covered(own: &[String], other: &[String]) -> Option<String> {
    let covers = |range: &str, media: &str| {
        range == media || range == "*/*" || range.strip_suffix('*').is_some_and(|kind| media.starts_with(kind))
    };
    let is_covered = |media: &str| other.iter().take(MAX_MEDIA_TYPES).any(|range| covers(range, media));
    let missing: Vec<_> = own.iter().take(MAX_MEDIA_TYPES).filter(|media| !is_covered(media)).cloned().collect();
    Some(missing.join(", ")).filter(|list| !list.is_empty())
}

fn form_of<'o, 'a>(operation: &'o Operation<'a>) -> Option<&'o Payload<'a>> {
    operation.parameters_in(Location::Body).map(|body| &body.payload).find(|payload| payload.is_form())
}

fn part_media_types<'a>(graph: &Graph<'a>, form: &Payload<'a>) -> OrderedMap<&'a str, PartLabel> {
    let encodings = form.encoding.map(Node::members).unwrap_or_default();
    let label = |field: &Property<'a>| {
        let stated = encodings.get(field.name).and_then(|encoding| encoding.get("contentType")?.str());
        let listed =
            stated.or_else(|| default_media_type(graph, &field.slot)).into_iter().flat_map(|all| all.split(','));
        let media_types = listed
            .map(|written| MediaType::new(written).normalised())
            .map(|media| if media == BYTES { "*/*".into() } else { media })
            .collect();
        (field.name, PartLabel { media_types, is_stated: stated.is_some() })
    };
    graph.schema(&form.slot).shape.properties.iter().map(label).collect()
}

/// A list is labelled as its elements are. A value of mixed or unknown type has no one default.
fn default_media_type<'a>(graph: &Graph<'a>, field: &Slot<'a>) -> Option<&'static str> {
    let field = graph.schema(field);
    if is_file(graph, &field) {
        return Some(BYTES);
    }
    let value = if field.shape.is_list() { graph.schema(&field.shape.items.slot) } else { field };
    match graph.kinds_of_parameter(&value) {
        Types::OBJECT => Some(MediaType::JSON.written),
        kinds if kinds.meets(Types::OBJECT | Types::ARRAY) => None,
        _ => Some("text/plain"),
    }
}

fn form_media_types(operation: &Operation) -> Vec<String> {
    normalised(&operation.consumes).into_iter().filter(|media| media.contains("form")).collect()
}

/// A schema under `*/*`, or under no media type at all, is JSON.
fn media_types_of(payload: &Payload) -> Vec<String> {
    if payload.media_types.is_empty() { vec![MediaType::JSON.to_string()] } else { normalised(&payload.media_types) }
}

fn normalised(media_types: &[MediaType]) -> Vec<String> {
    let essences = media_types.iter().copied().take(MAX_MEDIA_TYPES).map(MediaType::normalised);
    essences.map(|media| if media == "*/*" { MediaType::JSON.to_string() } else { media }).collect()
}
