//! Compares the named values of a request: where each is sent, how it is written, and its value.

use super::causes::{Difference, Level, RangeChange};
use super::constraints;
use super::fields::{self, Fields};
use super::media::of_media_types;
use super::walk::{Position, Walk};
use crate::model::schema::{Direction, Graph, LimitKind, Schema, Types};
use crate::model::wire::{Body, Content, Encoding, Field, WireRequest};
use crate::model::{Location, Parameter, Template};
use crate::syntax::OrderedMap;
use rustc_hash::FxHashSet;

/// Any further ones are reported as removed in one place and added in the other.
const MAX_MOVED: usize = 100;

/// The fields of each place but the path.
type Named<'a> = [(Location, Vec<Field<'a>>); 4];

impl<'a> Walk<'_, 'a> {
    pub fn requests(
        &mut self,
        position: &Position<'a>,
        old: WireRequest<'a>,
        new: WireRequest<'a>,
        is_incomplete: bool,
    ) {
        self.path_parameters(position, &old, &new);
        // Swagger 2.0 writes a form as parameters, and OpenAPI 3 as a body. Beside the former, the latter is its fields too.
        let has_listed_form = old.bodies.iter().chain(&new.bodies).any(|body| body.declared.is_none());
        let (mut before, old_bodies) = take_apart(old, has_listed_form);
        let (mut after, new_bodies) = take_apart(new, has_listed_form);
        self.bodies(&position.field("body"), &old_bodies, &new_bodies, is_incomplete);
        self.moved_parameters(position, &mut before, &mut after);
        for ((location, old), (_, new)) in before.iter().zip(&after) {
            if !old.is_empty() || !new.is_empty() {
                self.parameters(&position.field(location.word()), old, new, is_incomplete);
            }
        }
    }

    /// By their position, since their names are not sent.
    fn path_parameters(&mut self, position: &Position<'a>, old: &WireRequest<'a>, new: &WireRequest<'a>) {
        if old.path.is_empty() && old.template == new.template {
            return;
        }
        let [before, after] = [old, new].map(|request| {
            Vec::from_iter(Template::parse(&request.template).variables().map(|variable| variable.name))
        });
        if before.len() != after.len() {
            return;
        }
        if before.iter().zip(&after).any(|(old, new)| old != new && after.contains(old) && before.contains(new)) {
            return self.note(
                position,
                Level::Breaking.saying(format!("The variables of the path changed places: it is {} now", new.template)),
            );
        }
        for (old_name, new_name) in before.into_iter().zip(after) {
            let old = old.path.iter().find(|field| field.name() == old_name);
            if let Some((old, new)) = old.zip(new.path.iter().find(|field| field.name() == new_name)) {
                self.parameter(&position.field("path").field(old_name), old, new);
            }
        }
    }

    /// A parameter that is sent elsewhere now is one change. It is taken out of both lists.
    fn moved_parameters(&mut self, position: &Position<'a>, old: &mut Named<'a>, new: &mut Named<'a>) {
        let arrived = only_in(new, old);
        for (name, from) in only_in(old, new).into_iter().take(MAX_MOVED) {
            let Some(&to) = arrived.get(name) else { continue };
            let text = format!("is now sent as {}.{name}", new[to].0.word());
            self.note(&position.field(old[from].0.word()).field(name), Level::Breaking.saying(text));
            old[from].1.retain(|field| field.name() != name);
            new[to].1.retain(|field| field.name() != name);
        }
    }

    /// Those of one location.
    pub fn parameters(&mut self, position: &Position<'a>, old: &[Field<'a>], new: &[Field<'a>], are_incomplete: bool) {
        let [before, after] =
            [old, new].map(|all| Vec::from_iter(all.iter().map(|field| fields::Field::of_parameter(&field.parameter))));
        let fields = Fields { old: &before, new: &after, are_incomplete, is_closed: false };
        for (old_index, new_index) in self.pair_fields(fields, position.direction, |name| position.field(name)) {
            self.parameter(&position.field(old[old_index].name()), &old[old_index], &new[new_index]);
        }
    }

    fn parameter(&mut self, position: &Position<'a>, old: &Field<'a>, new: &Field<'a>) {
        let Parameter {
            allows_empty,
            allows_reserved,
            path_pattern,
            location,
            // These were compared as the fields were paired, or are part of the schema.
            name: _,
            required: _,
            deprecated: _,
            description: _,
            payload: _,
            // The wire model has read these.
            collection_format: _,
            style: _,
            explode: _,
            is_likely_upload: _,
        } = old.parameter;
        if location == Location::Query {
            self.permission(position, "an empty value", allows_empty, new.parameter.allows_empty);
            self.permission(position, "reserved characters", allows_reserved, new.parameter.allows_reserved);
        }
        if path_pattern != new.parameter.path_pattern {
            let level = if new.parameter.path_pattern.is_some() { Level::Risky } else { Level::Safe };
            self.note(
                position,
                level.saying(constraints::replaced("the pattern", path_pattern, new.parameter.path_pattern)),
            );
        }
        let before = compared_schema(&self.old.graph, &old.parameter);
        let mut after = compared_schema(&self.new.graph, &new.parameter);
        self.note_all(position, self.of_encodings(old, new));
        // A scalar travels as text, and one value is a list of one.
        if position.direction == Direction::Request && old.encoding == Encoding::Plain && is_text(&before) {
            let is_list =
                after.kinds() == Types::ARRAY && matches!(new.encoding, Encoding::Repeated | Encoding::Delimited(_));
            if is_list
                && after
                    .rules
                    .limit(LimitKind::MinItems)
                    .and_then(|limit| limit.number())
                    .is_none_or(|least| least <= 1.0)
            {
                self.note(position, Level::Safe.saying("is now a list, which may still have one value"));
                after = Schema { notes: after.notes.clone(), ..self.new.graph.schema(&after.shape.items.slot) };
            }
            if after.kinds() == Types::STRING && before.kinds() != Types::STRING && is_free(&after) {
                return self.note(position, constraints::of_type(&before, &after, Level::Safe));
            }
        }
        self.values(position, before, after);
    }

    /// A value of another type is written otherwise anyway, which needs no saying.
    pub fn of_encodings(&self, old: &Field<'a>, new: &Field<'a>) -> Option<Difference> {
        if old.encoding == new.encoding {
            return None;
        }
        let kinds = self.old.graph.kinds_of_parameter(&self.old.graph.schema(&old.parameter.payload.slot));
        let new_kinds = self.new.graph.kinds_of_parameter(&self.new.graph.schema(&new.parameter.payload.slot));
        let has_members = |kinds: Types| kinds.meets(Types::ARRAY | Types::OBJECT);
        if !kinds.meets(new_kinds) || has_members(kinds) != has_members(new_kinds) {
            return None;
        }
        let [before, after] = [old, new].map(|field| style(field.encoding, has_members(kinds)));
        let level = match (old.encoding, new.encoding) {
            (Encoding::Content(old), Encoding::Content(new))
            | (Encoding::Part(old), Encoding::Part(new))
            | (Encoding::PartPerItem(old), Encoding::PartPerItem(new)) => return of_media_types(&[old], &[new]),
            // Spring reads a list in either way.
            (Encoding::Delimited(','), Encoding::Repeated) | (Encoding::Repeated, Encoding::Delimited(','))
                if self.new.graph.dialect().is_spring() =>
            {
                Level::Safe
            }
            _ => Level::Breaking,
        };
        (before != after).then(|| level.saying(constraints::changed("its style", &before, &after)))
    }

    fn permission(&mut self, position: &Position<'a>, what: &str, was_allowed: bool, is_allowed: bool) {
        if let Some(change) = RangeChange::of(was_allowed && !is_allowed, is_allowed && !was_allowed) {
            let text = format!("{} allows {what}", if is_allowed { "now" } else { "no longer" });
            self.note(position, Level::of_range(position.direction, change).saying(text));
        }
    }
}

fn take_apart(request: WireRequest, with_form: bool) -> (Named, Vec<Body>) {
    let WireRequest { mut query, headers, cookies, mut bodies, template: _, path: _, warnings: _ } = request;
    // A name may be documented both on its own and in a query object. The former says more.
    let mut names = FxHashSet::default();
    query.sort_by_key(|field| field.object.is_some());
    query.retain(|field| names.insert(field.name()));
    let mut form = Vec::new();
    for body in bodies.iter_mut().filter(|_| with_form) {
        if let Content::Form(fields) = &mut body.content {
            form = std::mem::take(fields);
            body.declared = None;
        }
    }
    (
        [
            (Location::Query, query),
            (Location::Header, headers),
            (Location::Cookie, cookies),
            (Location::FormData, form),
        ],
        bodies,
    )
}

/// The fields that `other` does not have in the same place, each with the index of its place.
fn only_in<'a>(own: &Named<'a>, other: &Named<'a>) -> OrderedMap<&'a str, usize> {
    let mut unmatched = OrderedMap::default();
    for (index, ((location, own), (_, other))) in own.iter().zip(other).enumerate() {
        let theirs: FxHashSet<_> = other.iter().map(|field| location.key(field.name())).collect();
        unmatched.extend(
            own.iter().filter(|field| !theirs.contains(&location.key(field.name()))).map(|field| (field.name(), index)),
        );
    }
    unmatched
}

/// Springfox describes a parameter by its own name, and other generators not at all. That is no change.
fn compared_schema<'a>(graph: &Graph<'a>, parameter: &Parameter<'a>) -> Schema<'a> {
    let mut schema = parameter.annotated_schema(graph);
    schema.notes.description.take_if(|description| *description == parameter.name);
    schema
}

fn is_text(schema: &Schema) -> bool {
    !schema.kinds().meets(Types::ARRAY | Types::OBJECT) && !schema.rules.is_binary()
}

fn is_free(schema: &Schema) -> bool {
    let rules = &schema.rules;
    rules.format.is_none()
        && rules.choices.is_none()
        && rules.limits.is_empty()
        && !rules.is_file
        && schema.shape.is_scalar()
        && schema.shape.conditions.is_empty()
}

/// In the specification's words, as far as it changes what is sent.
fn style(encoding: Encoding, has_members: bool) -> String {
    let exploded =
        |name: &str, is_exploded| if is_exploded && has_members { format!("{name}, exploded") } else { name.into() };
    match encoding {
        Encoding::Plain | Encoding::Reserved => "plain".into(),
        Encoding::Repeated | Encoding::Spread => "form, exploded".into(),
        Encoding::Delimited(separator) => format!("joined by {separator:?}"),
        Encoding::Pairs => "simple, exploded".into(),
        Encoding::Bracketed => "deepObject".into(),
        Encoding::Label { is_exploded } => exploded("label", is_exploded),
        Encoding::Matrix { is_exploded } => exploded("matrix", is_exploded),
        Encoding::Content(media) | Encoding::Part(media) => media.normalised(),
        Encoding::PartPerItem(media) => format!("{} for each item", media.normalised()),
    }
}
