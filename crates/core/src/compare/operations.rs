//! Compares two versions of an operation: what it is as a whole, then its parameters, bodies and responses.

use super::causes::{Difference, Level};
use super::pairing::Pair;
use super::unchanged::UnchangedParts;
use super::walk::{Position, Walk};
use super::{access, constraints};
use crate::model::schema::Direction;
use crate::model::wire::WireRequest;
use crate::model::wire::{Encoding, Field};
use crate::model::{Entry, Operation};
use crate::model::{Location, Parameter};
use crate::text::clip;
use crate::warning::{Kind, Warning};
use indexmap::IndexSet;

const MAX_OBJECT_FIELDS: usize = 500;

impl<'a> Walk<'_, 'a> {
    pub fn operation(&mut self, pair: &Pair<'_, 'a>) {
        match (pair.old, pair.new) {
            (Some(old), Some(new)) => self.both_versions(old, new, pair.is_guess),
            (Some(old), None) if !self.new.document.may_lack(old) => self.alone(old, Level::Breaking, "removed"),
            (Some(old), None) => {
                let position = self.start(old, Direction::Request);
                self.note(&position, Level::Risky.saying("The operation can no longer be read"));
            }
            // Otherwise it may stand in a part of the baseline that cannot be read.
            (None, Some(new)) if !self.old.document.may_lack(new) => self.alone(new, Level::Safe, "added"),
            _ => {}
        }
    }

    fn alone(&mut self, entry: &Entry, level: Level, verb: &str) {
        let text = match entry.summary().trim() {
            "" => format!("{} was {verb}", entry.label()),
            summary => format!("{} ({}) was {verb}", entry.label(), clip(summary, 60)),
        };
        let position = self.start(entry, Direction::Request);
        self.note(&position, level.saying(text));
    }

    fn both_versions(&mut self, old: &Entry<'a>, new: &Entry<'a>, has_moved: bool) {
        let may_skip = self.has_same_defaults && self.unchanged.is_applicable && old.path == new.path && !has_moved;
        let sameness = if may_skip { self.unchanged.of_operation(old, new) } else { UnchangedParts::Nothing };
        match sameness {
            UnchangedParts::Whole => {}
            UnchangedParts::Parts(skipped) => {
                let old = self.old.document.operation_without(old, &skipped);
                let new = self.new.document.operation_without(new, &skipped);
                self.exchanges(old, new, Vec::new());
            }
            UnchangedParts::Nothing => {
                let old = self.old.document.operation(old);
                let new = self.new.document.operation(new);
                let differences = of_whole(&old, &new, has_moved);
                self.exchanges(old, new, differences);
            }
        }
    }

    fn start(&mut self, entry: &Entry, direction: Direction) -> Position<'a> {
        Position { unit: self.causes.add_unit(Some(entry.label())), direction, model: None, path: String::new() }
    }

    /// Working out how a body travels takes its whole schema, which is wasted if both are written alike.
    fn have_unchanged_bodies(&mut self, old: &Operation<'a>, new: &Operation<'a>) -> bool {
        let [before, after] = [old, new].map(|operation| {
            let in_body = |parameter: &&Parameter| matches!(parameter.sent_in(), Location::Body | Location::FormData);
            Vec::from_iter(operation.parameters.iter().filter(in_body))
        });
        let is_unchanged = |(old, new): (&&Parameter<'a>, &&Parameter<'a>)| {
            old.sent_in() == Location::Body
                && old.is_like(new)
                && self.are_unchanged(&old.payload.slot, &new.payload.slot)
        };
        before.len() == after.len() && before.iter().zip(&after).all(is_unchanged)
    }

    /// Their requests and responses. `of_whole` is what else they differ in.
    fn exchanges(&mut self, mut old: Operation<'a>, mut new: Operation<'a>, of_whole: Vec<Difference>) {
        let headers: usize = old.responses.iter().map(|response| response.headers.len()).sum();
        if !self.spend(old.parameters.len() + old.responses.len() + headers) {
            return;
        }
        let position = self.start(&old.entry, old.direction());
        self.note_all(&position, of_whole);
        let was_unread = unread_parts(&old);
        let is_unread = unread_parts(&new);
        for part in is_unread.iter().filter(|part| {
            part.kind.is_skipped_part()
                && !was_unread.iter().any(|known| (&known.place, &known.kind) == (&part.place, &part.kind))
        }) {
            self.note(
                &position,
                Level::Risky.saying(format!("A part can no longer be read: {}", clip(&part.place, 100))),
            );
        }
        self.warn_of_both(was_unread, is_unread);

        if self.have_unchanged_bodies(&old, &new) {
            old.parameters.retain(|parameter| parameter.location != Location::Body);
            new.parameters.retain(|parameter| parameter.location != Location::Body);
        }
        let before = with_shared_objects_whole(WireRequest::of(&self.old.graph, &old), &old, &new);
        let after = with_shared_objects_whole(WireRequest::of(&self.new.graph, &new), &new, &old);
        self.requests(&position, before, after, may_hide_a_change(&old, &new, Direction::Request));
        let in_response = Position { direction: position.direction.reversed(), ..position.field("response") };
        self.responses(&in_response, &old, &new, may_hide_a_change(&old, &new, Direction::Response));
    }
}

/// A query object that both versions have is compared as its schema, so that a change to it is its model's.
fn with_shared_objects_whole<'a>(
    mut request: WireRequest<'a>,
    own: &Operation<'a>,
    other: &Operation<'a>,
) -> WireRequest<'a> {
    let objects: IndexSet<_> = request.query.iter().filter_map(|field| field.object).take(MAX_OBJECT_FIELDS).collect();
    for name in objects {
        let is_named = |parameter: &&Parameter| parameter.name == name;
        if let Some(object) = own
            .parameters_in(Location::Query)
            .find(is_named)
            .filter(|_| other.parameters_in(Location::Query).any(|one| is_named(&one)))
        {
            request.query.retain(|field| field.object != Some(name));
            request.query.push(Field { parameter: object.clone(), encoding: Encoding::Spread, object: None });
        }
    }
    request
}

/// Whether what one version lacks in this half may only be unread. A part that is unread in both explains nothing.
fn may_hide_a_change(old: &Operation, new: &Operation, half: Direction) -> bool {
    let is_cut_short = old.warnings.iter().chain(&new.warnings).any(|warning| warning.kind == Kind::OperationTooLarge);
    is_cut_short || !old.skipped_parts(half).eq(new.skipped_parts(half))
}

fn unread_parts(operation: &Operation) -> Vec<Warning> {
    let is_unread = |warning: &&Warning| warning.kind.is_skipped_part() || warning.kind == Kind::UndefinedScheme;
    operation.warnings.iter().filter(is_unread).map(|warning| warning.clone().within(operation.entry.label())).collect()
}

/// The address, the credentials and the words.
fn of_whole<'a>(old: &Operation<'a>, new: &Operation<'a>, has_moved: bool) -> Vec<Difference> {
    let mut differences = access::of_address(old, new, has_moved);
    differences.extend(access::of_security(old, new));
    let words = [
        constraints::of_deprecation(old.entry.is_deprecated(), new.entry.is_deprecated()),
        constraints::of_words("summary", old.entry.summary(), new.entry.summary()),
        constraints::of_words("description", old.entry.description(), new.entry.description()),
    ];
    for difference in words.into_iter().flatten() {
        let text = difference.text_in_full.as_ref().unwrap_or(&difference.text);
        differences.push(difference.level.saying(format!("The operation {text}")));
    }
    if has_moved {
        differences.push(access::of_move(old, new));
    }
    differences
}
