//! Compares parameters: where each is sent, how it is written, and its value.

use super::causes::{Level, RangeChange};
use super::constraints;
use super::fields::{Field, Fields};
use super::walk::{Position, Walk};
use crate::model::schema::{Graph, Schema, Types};
use crate::model::{Location, Operation, Parameter, Style, Template};
use crate::syntax::OrderedMap;
use crate::text::wire_name;
use rustc_hash::FxHashSet;

const NAMED_LOCATIONS: [Location; 4] = [Location::Query, Location::Header, Location::Cookie, Location::FormData];
/// Any further ones are reported as removed in one place and added in the other.
const MAX_MOVED: usize = 100;

impl<'a> Walk<'_, 'a> {
    pub fn all_parameters(
        &mut self,
        position: &Position<'a>,
        old: &mut Operation<'a>,
        new: &mut Operation<'a>,
        are_incomplete: bool,
    ) {
        self.path_parameters(position, old, new);
        self.moved_parameters(position, old, new);
        for location in NAMED_LOCATIONS {
            let before: Vec<_> = old.parameters_in(location).collect();
            let after: Vec<_> = new.parameters_in(location).collect();
            if !before.is_empty() || !after.is_empty() {
                self.parameters(&position.field(location.word()), &before, &after, are_incomplete);
            }
        }
    }

    /// By their position, since their names are not sent.
    fn path_parameters(&mut self, position: &Position<'a>, old: &Operation<'a>, new: &Operation<'a>) {
        let before = in_path_order(old);
        let after = in_path_order(new);
        if before.len() != after.len() {
            return;
        }
        for pair in before.into_iter().zip(after) {
            if let (Some(old), Some(new)) = pair {
                self.parameter(&position.field("path").field(old.name), old, new);
            }
        }
    }

    /// A parameter that is sent elsewhere now is one change. It is taken out of both lists.
    fn moved_parameters(&mut self, position: &Position<'a>, old: &mut Operation<'a>, new: &mut Operation<'a>) {
        let arrived = only_in(new, old);
        for (name, from) in only_in(old, new).into_iter().take(MAX_MOVED) {
            let Some(&to) = arrived.get(name) else { continue };
            let text = format!("is now sent as {}.{name}", to.word());
            self.note(&position.field(from.word()).field(name), Level::Breaking.saying(text));
            old.parameters.retain(|parameter| parameter.name != name || parameter.location != from);
            new.parameters.retain(|parameter| parameter.name != name || parameter.location != to);
        }
    }

    /// Those of one location.
    pub fn parameters(
        &mut self,
        position: &Position<'a>,
        old: &[&Parameter<'a>],
        new: &[&Parameter<'a>],
        are_incomplete: bool,
    ) {
        let before: Vec<_> = old.iter().copied().map(Field::of_parameter).collect();
        let after: Vec<_> = new.iter().copied().map(Field::of_parameter).collect();
        let fields = Fields { old: &before, new: &after, are_incomplete, is_closed: false };
        for (old_index, new_index) in self.pair_fields(fields, position.direction, |name| position.field(name)) {
            self.parameter(&position.field(old[old_index].name), old[old_index], new[new_index]);
        }
    }

    fn parameter(&mut self, position: &Position<'a>, old: &Parameter<'a>, new: &Parameter<'a>) {
        let before = compared_schema(&self.old.graph, old);
        let after = compared_schema(&self.new.graph, new);
        if before.kinds() == after.kinds() {
            let old_form = wire_form(old, before.kinds());
            let new_form = wire_form(new, after.kinds());
            if old_form != new_form {
                self.note(position, Level::Breaking.saying(constraints::changed("its style", &old_form, &new_form)));
            }
        }
        if old.location == Location::Query {
            self.permission(position, "an empty value", old.allows_empty, new.allows_empty);
            self.permission(position, "reserved characters", old.allows_reserved, new.allows_reserved);
        }
        self.values(position, before, after);
    }

    fn permission(&mut self, position: &Position<'a>, what: &str, was_allowed: bool, is_allowed: bool) {
        if let Some(change) = RangeChange::of(was_allowed && !is_allowed, is_allowed && !was_allowed) {
            let text = format!("{} allows {what}", if is_allowed { "now" } else { "no longer" });
            self.note(position, Level::of_range(position.direction, change).saying(text));
        }
    }
}

/// The parameter of each variable in the path, if it is declared.
fn in_path_order<'o, 'a>(operation: &'o Operation<'a>) -> Vec<Option<&'o Parameter<'a>>> {
    let declared = |name| operation.parameters_in(Location::Path).find(|parameter| parameter.name == name);
    Template::parse(operation.entry.path).variables().map(|variable| declared(variable.name)).collect()
}

/// The parameters that `other` does not have in the same place.
fn only_in<'a>(own: &Operation<'a>, other: &Operation<'a>) -> OrderedMap<&'a str, Location> {
    let theirs: FxHashSet<_> = other.parameters.iter().map(Parameter::key).collect();
    let named = own.parameters.iter().filter(|parameter| NAMED_LOCATIONS.contains(&parameter.location));
    let unmatched = named.filter(|parameter| !theirs.contains(&parameter.key()));
    unmatched.map(|parameter| (parameter.name, parameter.location)).collect()
}

/// Springfox describes a parameter by its own name, and other generators not at all. That is no change.
fn compared_schema<'a>(graph: &Graph<'a>, parameter: &Parameter<'a>) -> Schema<'a> {
    let mut schema = parameter.annotated_schema(graph);
    schema.notes.description.take_if(|description| *description == parameter.name);
    schema
}

/// A parameter's style, as far as it changes what is sent for a value of these kinds.
fn wire_form(parameter: &Parameter, kinds: Types) -> String {
    let has_members = kinds.is_any() || kinds.meets(Types::ARRAY | Types::OBJECT);
    match parameter.serialisation() {
        (style @ (Style::Label | Style::Matrix | Style::Content), _) if !has_members => wire_name(&style),
        _ if !has_members => "plain".into(),
        (Style::Simple, _) if !kinds.meets(Types::OBJECT) => "simple".into(),
        (Style::DeepObject, _) => "deepObject".into(),
        (Style::SpaceDelimited | Style::PipeDelimited | Style::Form, true) => "form, exploded".into(),
        (style, true) => format!("{}, exploded", wire_name(&style)),
        (style, false) => wire_name(&style),
    }
}
