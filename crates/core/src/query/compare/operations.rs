//! Compares two versions of an operation: its parameters, bodies and responses.

use super::causes::{Difference, Level};
use super::fields::{Field, Fields};
use super::pairing::Pair;
use super::unchanged::Sameness;
use super::walk::{Spot, Walk};
use super::{access, facts};
use crate::document::schema::{Direction, Graph, Types};
use crate::document::{Entry, Location, Operation, Parameter, Payload, Response, Style, Template};
use crate::syntax::OrderedMap;
use crate::text::{clip, wire_name};
use crate::warning::{Kind, Warning};

const JSON: &str = "application/json";
const NAMED_LOCATIONS: [Location; 4] = [Location::Query, Location::Header, Location::Cookie, Location::FormData];

impl<'a> Walk<'_, 'a> {
    pub fn operation(&mut self, pair: &Pair<'_, 'a>) {
        match (pair.old, pair.new) {
            (Some(old), Some(new)) => match self.sameness(old, new).filter(|_| !pair.is_guess) {
                Some(Sameness::Whole) => {}
                Some(Sameness::Parts(skipped)) => {
                    let old = self.old.document.operation_without(old, &skipped);
                    self.exchanges(old, self.new.document.operation_without(new, &skipped), Vec::new());
                }
                None => {
                    let old = self.old.document.operation(old);
                    let new = self.new.document.operation(new);
                    let differences = of_whole(&old, &new, pair.is_guess);
                    self.exchanges(old, new, differences);
                }
            },
            (Some(old), None) => self.alone(old, self.new.document.may_lack(old), Level::Breaking, "removed"),
            (None, Some(new)) => self.alone(new, self.old.document.may_lack(new), Level::Safe, "added"),
            (None, None) => {}
        }
    }

    fn sameness(&mut self, old: &Entry<'a>, new: &Entry<'a>) -> Option<Sameness<'a>> {
        let is_comparable = self.has_same_defaults && old.path == new.path;
        is_comparable.then(|| self.unchanged.of_operation(old, new)).flatten()
    }

    fn start(&mut self, entry: &Entry, direction: Direction) -> Spot<'a> {
        Spot { unit: self.report.add_unit(Some(entry.label())), direction, model: None, path: String::new() }
    }

    /// `is_unsure` says that the other document has an unreadable part, which is warned of, where this would stand.
    fn alone(&mut self, entry: &Entry, is_unsure: bool, level: Level, verb: &str) {
        let summary = Some(clip(entry.summary().trim(), 60)).filter(|summary| !summary.is_empty());
        let summary = summary.map(|summary| format!(" ({summary})")).unwrap_or_default();
        if !is_unsure {
            let place = self.start(entry, Direction::Request);
            self.note(&place, level.saying(format!("{}{summary} was {verb}", entry.label())));
        }
    }

    /// Their requests and responses. `of_whole` is what else they differ in.
    fn exchanges(&mut self, mut old: Operation<'a>, mut new: Operation<'a>, of_whole: Vec<Difference>) {
        if !self.spend(
            old.parameters.len() + old.responses.iter().map(|response| 1 + response.headers.len()).sum::<usize>(),
        ) {
            return;
        }
        let place = self.start(&old.entry, old.direction());
        of_whole.into_iter().for_each(|difference| self.note(&place, difference));

        let unreadable = |operation: &Operation| -> Vec<Warning> {
            let is_unread =
                |warning: &&Warning| warning.kind.is_skipped_part() || warning.kind == Kind::UndefinedScheme;
            operation
                .warnings
                .iter()
                .filter(is_unread)
                .map(|warning| warning.clone().within(operation.entry.label()))
                .collect()
        };
        let (of_old, of_new) = (unreadable(&old), unreadable(&new));
        let is_incomplete = of_old.iter().chain(&of_new).any(|warning| warning.kind.is_skipped_part());
        self.warn_of_both(of_old, of_new);

        // Swagger 2.0 writes a form as parameters, and OpenAPI 3 as a body.
        if [&old, &new].iter().any(|operation| operation.parameters_in(Location::FormData).next().is_some()) {
            old.spread_form(&self.old.graph);
            new.spread_form(&self.new.graph);
            if [&old, &new].iter().all(|operation| operation.parameters_in(Location::FormData).next().is_some()) {
                let form = |operation: &Operation| {
                    normalised(&operation.consumes)
                        .into_iter()
                        .filter(|media| media.contains("form"))
                        .collect::<Vec<_>>()
                };
                self.media_types(&place.field("form"), &form(&old), &form(&new));
            }
        }
        self.path_parameters(&place, &old, &new);
        self.moved_parameters(&place, &mut old, &mut new);
        for location in NAMED_LOCATIONS {
            let [before, after] = [&old, &new].map(|operation| operation.parameters_in(location).collect::<Vec<_>>());
            if !before.is_empty() || !after.is_empty() {
                self.parameters(&place.field(location.word()), &before, &after, is_incomplete);
            }
        }
        self.bodies(&place.field("body"), &old, &new, is_incomplete);
        self.responses(
            &Spot { direction: place.direction.reversed(), ..place.field("response") },
            &old,
            &new,
            is_incomplete,
        );
    }

    /// By their position, since their names are not sent.
    fn path_parameters(&mut self, place: &Spot<'a>, old: &Operation<'a>, new: &Operation<'a>) {
        let [before, after] = [old, new].map(|operation| {
            let find = |name| operation.parameters_in(Location::Path).find(|parameter| parameter.name == name);
            Template::parse(operation.entry.path).variables().map(|variable| find(variable.name)).collect::<Vec<_>>()
        });
        if before.len() == after.len() {
            for (old, new) in before.into_iter().zip(after).filter_map(|(old, new)| old.zip(new)) {
                self.parameter(&place.field("path").field(old.name), old, new);
            }
        }
    }

    /// A parameter that is sent elsewhere now is one change. It is taken out of both lists.
    fn moved_parameters(&mut self, place: &Spot<'a>, old: &mut Operation<'a>, new: &mut Operation<'a>) {
        let strays = |own: &Operation<'a>, other: &Operation<'a>| -> OrderedMap<&'a str, Location> {
            let theirs: rustc_hash::FxHashSet<_> = other.parameters.iter().map(Parameter::key).collect();
            let is_stray = |parameter: &&Parameter| {
                NAMED_LOCATIONS.contains(&parameter.location) && !theirs.contains(&parameter.key())
            };
            own.parameters.iter().filter(is_stray).map(|parameter| (parameter.name, parameter.location)).collect()
        };
        let arrived = strays(new, old);
        for (name, from) in strays(old, new).into_iter().take(100) {
            let Some(&to) = arrived.get(name) else { continue };
            self.note(
                &place.field(from.word()).field(name),
                Level::Breaking.saying(format!("is now sent as {}.{name}", to.word())),
            );
            old.parameters.retain(|parameter| (parameter.name, parameter.location) != (name, from));
            new.parameters.retain(|parameter| (parameter.name, parameter.location) != (name, to));
        }
    }

    fn parameters(&mut self, place: &Spot<'a>, old: &[&Parameter<'a>], new: &[&Parameter<'a>], are_incomplete: bool) {
        let field = |parameter: &&Parameter<'a>| Field {
            key: parameter.key().1.into(),
            name: parameter.name,
            required: parameter.required,
            slot: parameter.payload.slot.clone(),
            description: parameter.description,
        };
        let [before, after] = [old, new].map(|parameters| parameters.iter().map(field).collect::<Vec<_>>());
        for (was, is) in self
            .pair_fields(Fields { old: &before, new: &after, are_incomplete, is_closed: false }, |name| {
                place.field(name)
            })
        {
            self.parameter(&place.field(old[was].name), old[was], new[is]);
        }
    }

    fn parameter(&mut self, place: &Spot<'a>, old: &Parameter<'a>, new: &Parameter<'a>) {
        // One dialect has these on the parameter, and the other on its schema.
        let schema_of = |graph: &Graph<'a>, parameter: &Parameter<'a>| {
            let mut schema = graph.schema(&parameter.payload.slot);
            let own = Some(parameter.description).filter(|own| !own.is_empty());
            schema.notes.description = own.or(schema.notes.description).filter(|text| *text != parameter.name);
            schema.notes.deprecated |= parameter.deprecated;
            schema
        };
        let (before, after) = (schema_of(&self.old.graph, old), schema_of(&self.new.graph, new));
        if before.kinds() == after.kinds() {
            let [was, is] = [old, new].map(|parameter| wire_form(parameter, before.kinds()));
            if was != is {
                self.note(place, Level::Breaking.saying(facts::replaced("its style", Some(was), Some(is))));
            }
        }
        let permissions = [
            (old.allows_empty, new.allows_empty, "an empty value"),
            (old.allows_reserved, new.allows_reserved, "reserved characters"),
        ];
        for (had, has, what) in
            permissions.into_iter().filter(|(had, has, _)| had != has && old.location == Location::Query)
        {
            let text = format!("{} allows {what}", if has { "now" } else { "no longer" });
            self.note(place, Level::of_range(place.direction, had, has).saying(text));
        }
        self.values(place, before, after);
    }

    fn bodies(&mut self, place: &Spot<'a>, old: &Operation<'a>, new: &Operation<'a>, is_incomplete: bool) {
        let [before, after] = [old, new].map(|operation| operation.parameters_in(Location::Body).collect::<Vec<_>>());
        let direction = place.direction;
        let if_demanded = Level::by(direction, Level::Breaking, Level::Safe);
        let finding = match (before.first(), after.first()) {
            (Some(_), None) if !is_incomplete => {
                Some(Level::by(direction, Level::Risky, Level::Breaking).saying("was removed"))
            }
            (None, Some(new)) if !is_incomplete && new.required => {
                Some(if_demanded.saying("was added, and is required"))
            }
            (None, Some(_)) if !is_incomplete => Some(Level::Safe.saying("was added")),
            (Some(old), Some(new)) if new.required && !old.required => Some(if_demanded.saying("is now required")),
            (Some(old), Some(new)) if old.required && !new.required => {
                Some(Level::by(direction, Level::Safe, Level::Breaking).saying("is now optional"))
            }
            _ => None,
        };
        finding.into_iter().for_each(|finding| self.note(place, finding));
        let [before, after] =
            [before, after].map(|bodies| bodies.into_iter().map(|body| &body.payload).collect::<Vec<_>>());
        self.payloads(place, &before, &after);
    }

    fn responses(&mut self, place: &Spot<'a>, old: &Operation<'a>, new: &Operation<'a>, is_incomplete: bool) {
        let [before, mut after] = [old, new].map(|operation| {
            let mut by_status = OrderedMap::<String, Vec<&Response>>::default();
            operation
                .responses
                .iter()
                .for_each(|response| by_status.entry(response.status.to_ascii_uppercase()).or_default().push(response));
            by_status
        });
        let has_body = |responses: &[&Response]| responses.iter().any(|response| !response.payload.slot.is_empty());
        for (status, was) in &before {
            let at = place.field(was[0].status);
            let is_success = status.starts_with('2') || before.len() == 1;
            let is_heir = |other: &String| {
                is_success && (other.starts_with('2') || other == "DEFAULT") && !before.contains_key(other)
            };
            let heir = if after.contains_key(status) {
                Some(status.clone())
            } else {
                after.keys().find(|other| is_heir(other)).cloned()
            };
            let Some(is) = heir.as_ref().and_then(|heir| after.swap_remove(heir)) else {
                // Springfox adds a bare 201 or 204 beside the real answer.
                let is_stock = !has_body(was)
                    && (!is_success || before.keys().any(|other| other != status && other.starts_with('2')));
                let level = if is_stock {
                    Level::Safe
                } else if is_success {
                    Level::Breaking
                } else {
                    Level::Risky
                };
                (!is_incomplete).then(|| self.note(&at, level.saying("was removed")));
                continue;
            };
            if heir.as_ref() != Some(status) {
                self.note(&at, Level::Risky.saying(format!("is now status {}", is[0].status)));
            }
            if let Some(words) = facts::of_words("description", was[0].description, is[0].description) {
                self.note(&at, words);
            }
            match (has_body(was), has_body(&is)) {
                (true, false) if !is_incomplete => self
                    .note(&at, Level::by(at.direction, Level::Risky, Level::Breaking).saying("no longer has a body")),
                (false, true) if !is_incomplete => self.note(&at, Level::Safe.saying("now has a body")),
                _ => {}
            }
            let [old_payloads, new_payloads] = [was, &is].map(|responses| {
                responses
                    .iter()
                    .map(|response| &response.payload)
                    .filter(|payload| !payload.slot.is_empty())
                    .collect::<Vec<_>>()
            });
            self.payloads(&at, &old_payloads, &new_payloads);
            let [old_headers, new_headers] =
                [was[0], is[0]].map(|response| response.headers.iter().collect::<Vec<_>>());
            self.parameters(&at.field("header"), &old_headers, &new_headers, is_incomplete);
        }
        for added in after.into_values().filter(|_| !is_incomplete) {
            self.note(&place.field(added[0].status), Level::Safe.saying("was added"));
        }
    }

    /// Each old payload is compared with the new one that has one of its media types, or else with the first.
    fn payloads(&mut self, place: &Spot<'a>, old: &[&Payload<'a>], new: &[&Payload<'a>]) {
        let (Some(first), false) = (new.first(), old.is_empty()) else { return };
        let all = |payloads: &[&Payload]| payloads.iter().flat_map(|payload| media_of(payload)).collect::<Vec<_>>();
        // `*/*` around text or bytes says nothing of how they are labelled.
        let is_unlabelled = |graph: &Graph<'a>, payload: &Payload<'a>| {
            payload.media_types.iter().all(|media| *media == "*/*")
                && graph.schema(&payload.slot).kinds() == Types::STRING
        };
        let takes_anything = place.direction == Direction::Request && first.media_types.contains(&"*/*");
        if !takes_anything && !is_unlabelled(&self.old.graph, old[0]) && !is_unlabelled(&self.new.graph, first) {
            self.media_types(place, &all(old), &all(new));
        }
        for (index, was) in old.iter().enumerate().take(16) {
            let shares_media = |is: &&&Payload| {
                is.is_stream == was.is_stream && media_of(is).iter().any(|media| media_of(was).contains(media))
            };
            if let Some(is) = new.iter().take(16).find(shares_media).or((index == 0).then_some(first)) {
                self.slots(|| place.clone(), &was.slot, &is.slot);
            }
        }
    }

    fn media_types(&mut self, place: &Spot<'a>, old: &[String], new: &[String]) {
        let covers = |range: &String, media: &String| {
            range == media || range.strip_suffix('*').is_some_and(|kind| media.starts_with(kind))
        };
        let only_in = |own: &[String], other: &[String]| {
            let missing = own.iter().take(64).filter(|media| !other.iter().take(64).any(|range| covers(range, media)));
            Some(missing.cloned().collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty() && !other.is_empty())
        };
        let (lost, gained) = (only_in(old, new), only_in(new, old));
        if lost.is_some() || gained.is_some() {
            let level = if lost.is_some() { Level::Breaking } else { Level::Safe };
            self.note(place, level.saying(facts::replaced("media type", lost, gained)));
        }
    }
}

/// The address, the credentials and the words.
fn of_whole<'a>(old: &Operation<'a>, new: &Operation<'a>, has_moved: bool) -> Vec<Difference> {
    let words = [
        facts::of_deprecation(old.entry.is_deprecated(), new.entry.is_deprecated()),
        facts::of_words("summary", old.entry.summary(), new.entry.summary()),
        facts::of_words("description", old.entry.description(), new.entry.description()),
    ];
    let named =
        |difference: Difference| Difference { text: format!("The operation {}", difference.text), ..difference };
    let mut differences = access::of_address(old, new, has_moved);
    differences.extend(access::of_security(old, new));
    differences.extend(words.into_iter().flatten().map(named));
    differences.extend(has_moved.then(|| access::of_move(old, new)));
    differences
}

/// A schema under `*/*`, or under no media type at all, is JSON.
fn media_of(payload: &Payload) -> Vec<String> {
    if payload.media_types.is_empty() { vec![JSON.into()] } else { normalised(&payload.media_types) }
}

fn normalised(media_types: &[&str]) -> Vec<String> {
    let essence = |media: &&str| media.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    media_types.iter().take(64).map(essence).map(|media| if media == "*/*" { JSON.into() } else { media }).collect()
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
        (style, explode) => format!("{}{}", wire_name(&style), if explode { ", exploded" } else { "" }),
    }
}
