//! Compares the responses of an operation, status by status.

use super::causes::Level;
use super::constraints;
use super::media::{covers, is_unlabelled, of_media_types};
use super::walk::{Position, Walk};
use crate::model::schema::Graph;
use crate::model::wire::{Field, Reading, WireResponse};
use crate::model::{MediaKind, MediaType, Operation, Payload, Response};
use crate::syntax::OrderedMap;

/// They are compared each with each, so only the first are.
const MAX_PAYLOADS: usize = 16;

/// By the status in upper case. One status has a response for each distinct schema, and never none.
type ByStatus<'o, 'a> = OrderedMap<String, Vec<&'o Response<'a>>>;

impl<'a> Walk<'_, 'a> {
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
        for (status, added) in unpaired.into_iter().filter(|_| !is_incomplete) {
            let surprise =
                if status.starts_with('2') { self.surprise_of_success(position, old, new, added[0]) } else { None };
            let difference = match surprise {
                Some(surprise) => Level::Risky.saying(format!("was added, so a success may now have {surprise}")),
                None => Level::Safe.saying("was added"),
            };
            self.note(&position.field(added[0].status.written), difference);
        }
    }

    /// A client takes any 2xx for the success that it knows.
    fn surprise_of_success(
        &mut self,
        position: &Position<'a>,
        old: &Operation<'a>,
        new: &Operation<'a>,
        added: &Response<'a>,
    ) -> Option<&'static str> {
        let is_success = |known: &&Response| old.is_success(known.status) && !known.payload.slot.is_empty();
        let known: Vec<_> = old.responses.iter().filter(is_success).take(MAX_PAYLOADS).collect();
        let may_be_empty = |graph, operation| {
            WireResponse::of(graph, operation).readings.iter().any(|reading| matches!(reading, Reading::Nothing))
        };
        if known.is_empty() {
            None
        } else if added.payload.slot.is_empty() {
            (may_be_empty(&self.new.graph, new) && !may_be_empty(&self.old.graph, old)).then_some("no body")
        } else {
            // One that is written like a status that stays has had its changes reported there.
            let is_beside_its_like = new.responses.iter().any(|other| {
                other.status != added.status
                    && known.iter().any(|known| known.status == other.status)
                    && other.payload.slot.is_written_like(&added.payload.slot)
            });
            let is_known = is_beside_its_like
                || known
                    .iter()
                    .any(|known| self.are_equivalent(position.direction, &known.payload.slot, &added.payload.slot));
            (!is_known).then_some("another body")
        }
    }

    /// The responses of one status.
    fn response(&mut self, at: &Position<'a>, old: &[&Response<'a>], new: &[&Response<'a>], is_incomplete: bool) {
        // Links only suggest what to call next.
        let Response { status, description, headers, payload: _, links: _ } = old[0];
        if *status != new[0].status {
            self.note(at, Level::Risky.saying(format!("is now status {}", new[0].status)));
        }
        self.note_all(at, constraints::of_words("description", description, new[0].description));
        let before = with_schema(old);
        let after = with_schema(new);
        if before.is_empty() == after.is_empty() {
            self.note_all(at, of_media_types(&offered(&self.old.graph, old), &offered(&self.new.graph, new)));
            self.payloads(at, &before, &after);
        } else if !is_incomplete && after.is_empty() {
            self.note(at, Level::by(at.direction, Level::Risky, Level::Breaking).saying("no longer has a body"));
        } else if !is_incomplete {
            self.note(at, Level::Safe.saying("now has a body"));
        }
        let before: Vec<_> = headers.iter().map(|header| Field::of_parameter(&self.old.graph, header)).collect();
        let after: Vec<_> = new[0].headers.iter().map(|header| Field::of_parameter(&self.new.graph, header)).collect();
        self.parameters(&at.field("header"), &before, &after, is_incomplete);
    }

    /// Each old payload is compared with every new one that has one of its media types, or else first with first.
    fn payloads(&mut self, position: &Position<'a>, old: &[&Payload<'a>], new: &[&Payload<'a>]) {
        for (index, own) in old.iter().enumerate().take(MAX_PAYLOADS) {
            let mut partners: Vec<_> =
                new.iter().take(MAX_PAYLOADS).filter(|other| share_a_media_type(own, other)).collect();
            if index == 0 && partners.is_empty() {
                partners.extend(new.first());
            }
            for partner in partners {
                self.slots(|| position.clone(), &own.slot, &partner.slot);
            }
        }
    }
}

fn offered<'a>(graph: &Graph<'a>, responses: &[&Response<'a>]) -> Vec<MediaType<'a>> {
    let payloads = responses.iter().map(|response| &response.payload);
    payloads.filter(|payload| !is_unlabelled(graph, payload)).flat_map(media_types_of).collect()
}

fn share_a_media_type(first: &Payload, second: &Payload) -> bool {
    first.is_stream == second.is_stream
        && media_types_of(first).any(|own| media_types_of(second).any(|theirs| covers(theirs, own)))
}

/// A schema under `*/*`, or under no media type at all, is JSON.
fn media_types_of<'a>(payload: &Payload<'a>) -> impl Iterator<Item = MediaType<'a>> {
    let written = payload
        .media_types
        .iter()
        .copied()
        .take(MAX_PAYLOADS)
        .chain(payload.media_types.is_empty().then_some(MediaType::ANY));
    written.map(|media| if media.kind == MediaKind::Any { MediaType::JSON } else { media })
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
