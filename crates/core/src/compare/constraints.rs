//! How what two schemas say of a value differs, apart from its structure.

use super::causes::{Difference, Level, RangeChange};
use crate::model::schema::LimitKind;
use crate::model::schema::{Choice, Direction, Limit, Literal, Notes, Rules, Schema, Types};
use crate::syntax::OrderedMap;
use crate::text::{clip, literal, one_line, some_of};
use indexmap::IndexSet;

const SHOWN_VALUES: usize = 8;
const SHOWN_CHARACTERS: usize = 120;
/// How much of a changed description is quoted, from a little before where the two part.
const QUOTED_CHARACTERS: usize = 50;

/// Whether no value of one is a value of the other, so that nothing else about them is worth comparing.
pub fn is_retyped(old: &Schema, new: &Schema) -> bool {
    !old.kinds().meets(new.kinds()) && old.kinds() != new.kinds() || old.rules.is_binary() != new.rules.is_binary()
}

pub fn type_name(schema: &Schema) -> String {
    match schema.name() {
        _ if schema.rules.is_binary() => "file".into(),
        Some(name) if !schema.shape.is_scalar() => clip(name, 80).into(),
        _ if schema.kinds().is_any() && schema.has_variants() => "a union".into(),
        _ => schema.kinds().name(),
    }
}

pub fn of_type(old: &Schema, new: &Schema, level: Level) -> Difference {
    level.saying(format!("changed type from {} to {}", type_name(old), type_name(new)))
}

pub fn of_values<'a>(old: &Schema<'a>, new: &Schema<'a>, direction: Direction) -> Vec<Difference> {
    // The types, files among them, are read through `kinds`. Null is compared with that of the variants.
    let Rules { format, choices, limits: _, is_java_object, types: _, is_file: _, null: _ } = &old.rules;
    // One document may be Spring's and the other not, and both say `type: object`.
    let is_bare_object = |schema: &Schema| schema.kinds() == Types::OBJECT && schema.shape.is_scalar();
    let is_respelt = *is_java_object && is_bare_object(new) || new.rules.is_java_object && is_bare_object(old);
    let has_other_type = old.kinds() != new.kinds() && !is_respelt;
    if has_other_type && !is_compatible_type(old, new, direction) {
        return vec![of_type(old, new, Level::Breaking)];
    }
    let mut findings = Vec::new();
    // The formats of an integer and of a number only say how each is stored.
    let is_other_number = has_other_type && Types::NUMBER.has(old.kinds() | new.kinds());
    if !old.rules.is_binary() && !is_other_number {
        findings.extend(of_format(*format, new.rules.format, direction));
    }
    findings.extend(of_choices(choices.as_deref(), new.rules.choices.as_deref(), direction));
    findings.extend(of_limits(&old.rules, &new.rules, old.kinds() & new.kinds(), direction));
    if old.kinds().is_any() != new.kinds().is_any() {
        findings.retain(|finding| finding.level != Level::Safe);
    }
    findings.extend(has_other_type.then(|| of_type(old, new, Level::Safe)));
    findings
}

/// A request may take more types than it did, and a response give fewer.
fn is_compatible_type(old: &Schema, new: &Schema, direction: Direction) -> bool {
    match direction {
        _ if is_retyped(old, new) => false,
        Direction::Request => new.kinds().has(old.kinds()),
        Direction::Response => old.kinds().has(new.kinds()),
    }
}

pub fn of_required(was_required: bool, is_required: bool, direction: Direction) -> Option<Difference> {
    (was_required != is_required).then(|| of_new_required(is_required, direction))
}

fn of_new_required(is_required: bool, direction: Direction) -> Difference {
    if is_required {
        Level::by(direction, Level::Breaking, Level::Safe).saying("is now required")
    } else {
        Level::by(direction, Level::Safe, Level::Breaking).saying("is now optional")
    }
}

pub fn of_null(was_nullable: bool, is_nullable: bool, direction: Direction) -> Option<Difference> {
    match (was_nullable, is_nullable) {
        (false, true) => Some(Level::by(direction, Level::Safe, Level::Breaking).saying("may now be null")),
        (true, false) => Some(Level::by(direction, Level::Breaking, Level::Safe).saying("may no longer be null")),
        _ => None,
    }
}

pub fn of_notes(old: &Notes, new: &Notes, direction: Direction) -> Vec<Difference> {
    // `read_only` and `write_only` decide whether a field is compared at all, and the tags are those of the variants.
    let Notes {
        description,
        xml,
        flags,
        deprecated,
        default: _,
        title: _,
        example: _,
        guessed_tags: _,
        read_only: _,
        write_only: _,
    } = old;
    let all = [
        of_default(old, new, direction),
        of_deprecation(*deprecated, new.deprecated),
        of_words("description", description.unwrap_or_default(), new.description.unwrap_or_default()),
        flags.as_ref().zip(new.flags.as_ref()).and_then(|(old, new)| of_enums(&labels(old), &labels(new), direction)),
        xml.zip(new.xml).filter(|(old, new)| old.to_json() != new.to_json()).map(|_| Difference::unjudged("\"xml\"")),
    ];
    all.into_iter().flatten().collect()
}

fn of_default(old: &Notes, new: &Notes, direction: Direction) -> Option<Difference> {
    let before = old.default.map(|value| Literal::of(value).text());
    let after = new.default.map(|value| Literal::of(value).text());
    let level = Level::by(direction, Level::Risky, Level::Safe);
    (before != after).then(|| level.saying(replaced("default", before.as_deref(), after.as_deref())))
}

pub fn of_deprecation(was: bool, is: bool) -> Option<Difference> {
    (was != is).then(|| Level::Safe.saying(if is { "is now deprecated" } else { "is no longer deprecated" }))
}

/// Java teams keep their enums in descriptions, so the part that differs is quoted.
pub fn of_words(what: &str, old: &str, new: &str) -> Option<Difference> {
    if old == new || old.split_whitespace().eq(new.split_whitespace()) {
        return None;
    }
    // A first description changes nothing that a client relies on. Said without its text, many become one item.
    if old.trim().is_empty() && what == "description" {
        let text_in_full = Some(replaced(what, None, quote(&one_line(new), 0).as_deref()));
        return Some(Difference { text_in_full, ..Level::Safe.saying("now has a description") });
    }
    let old = one_line(old);
    let new = one_line(new);
    let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let is_short = old.chars().count().max(new.chars().count()) <= QUOTED_CHARACTERS;
    let skipped = if is_short { 0 } else { shared.saturating_sub(QUOTED_CHARACTERS / 4) };
    Some(Level::Safe.saying(replaced(what, quote(&old, skipped).as_deref(), quote(&new, skipped).as_deref())))
}

fn quote(text: &str, skipped: usize) -> Option<String> {
    if text.is_empty() {
        return None;
    }
    let ellipsis = if skipped > 0 { "…" } else { "" };
    let rest: String = text.chars().skip(skipped).collect();
    Some(literal(&format!("{ellipsis}{}", clip(&rest, QUOTED_CHARACTERS))))
}

pub fn changed(what: &str, old: &str, new: &str) -> String {
    format!("changed {what} from {} to {}", clip(old, SHOWN_CHARACTERS), clip(new, SHOWN_CHARACTERS))
}

/// For something that either version may lack.
pub fn replaced(what: &str, old: Option<&str>, new: Option<&str>) -> String {
    match (old, new) {
        (Some(old), Some(new)) => changed(what, old, new),
        (Some(old), None) => format!("no longer has {what} {}", clip(old, SHOWN_CHARACTERS)),
        (None, new) => format!("now has {what} {}", clip(new.unwrap_or_default(), SHOWN_CHARACTERS)),
    }
}

/// Such as `lost the values 1, 2`.
pub fn of_members<T: AsRef<str>>(verb: &str, noun: &str, members: &[T]) -> Option<String> {
    let plural = if members.len() > 1 { "s" } else { "" };
    (!members.is_empty()).then(|| format!("{verb} the {noun}{plural} {}", some_of(members, SHOWN_VALUES)))
}

fn of_format(old: Option<&str>, new: Option<&str>, direction: Direction) -> Option<Difference> {
    let widens = |from, to| matches!((from, to), (Some("int32"), Some("int64")) | (Some("float"), Some("double")));
    if old == new {
        return None;
    }
    // It only tells a form to hide what is typed.
    let is_binding = |format: Option<&str>| format.is_some_and(|format| format != "password");
    let change = RangeChange::of(is_binding(new) && !widens(old, new), is_binding(old) && !widens(new, old));
    let level = change.map_or(Level::Safe, |change| Level::of_range(direction, change));
    // The widest formats rule out no value that a client is likely to send.
    let level = if old.is_none() && matches!(new, Some("int64" | "double")) { level.max(Level::Risky) } else { level };
    Some(level.saying(replaced("format", old, new)))
}

fn of_choices(old: Option<&[Choice]>, new: Option<&[Choice]>, direction: Direction) -> Option<Difference> {
    let listed = |choices| some_of(&Vec::from_iter(labels(choices).into_keys()), SHOWN_VALUES);
    match (old, new) {
        (Some(old), Some(new)) => of_enums(&labels(old), &labels(new), direction),
        (None, Some(new)) => {
            Some(Level::of_range(direction, RangeChange::Narrower).saying(format!("is now limited to {}", listed(new))))
        }
        (Some(old), None) => Some(
            Level::of_range(direction, RangeChange::Wider).saying(format!("is no longer limited to {}", listed(old))),
        ),
        (None, None) => None,
    }
}

/// The label of each value.
fn labels(choices: &[Choice]) -> OrderedMap<&str, &str> {
    choices.iter().map(|choice| (choice.value.json(), choice.label.as_str())).collect()
}

fn of_enums(old: &OrderedMap<&str, &str>, new: &OrderedMap<&str, &str>, direction: Direction) -> Option<Difference> {
    let lost: Vec<_> = old.keys().filter(|value| !new.contains_key(*value)).collect();
    let gained: Vec<_> = new.keys().filter(|value| !old.contains_key(*value)).collect();
    if lost.is_empty() && gained.is_empty() {
        return old.iter().find_map(|(value, label)| of_words(&format!("the label of {value}"), label, new[value]));
    }
    let parts: Vec<_> =
        of_members("lost", "value", &lost).into_iter().chain(of_members("gained", "value", &gained)).collect();
    let level = Level::of_range(direction, RangeChange::of(!lost.is_empty(), !gained.is_empty())?);
    // No value that a client knows is left.
    Some(if lost.len() == old.len() { Level::Breaking } else { level }.saying(parts.join(" and ")))
}

/// One finding for each end of a range, and for each other kind of limit on the `shared` types.
fn of_limits<'a>(old: &Rules<'a>, new: &Rules<'a>, shared: Types, direction: Direction) -> Vec<Difference> {
    let in_force = |rules: &Rules<'a>| -> Vec<_> {
        rules.limits.iter().copied().filter(|limit| is_in_force(*limit, shared)).collect()
    };
    let old = in_force(old);
    let new = in_force(new);
    let kinds: IndexSet<_> = old.iter().chain(&new).map(|limit| limit.kind.inclusive()).collect();
    let of_kind = |kind| {
        let before: Vec<_> = old.iter().copied().filter(|limit| limit.kind.inclusive() == kind).collect();
        let after: Vec<_> = new.iter().copied().filter(|limit| limit.kind.inclusive() == kind).collect();
        of_one_kind_of_limit(&before, &after, direction)
    };
    kinds.into_iter().filter_map(of_kind).collect()
}

/// Every limit only takes values away, so `Limit::implies` classifies them all.
fn is_in_force(limit: Limit, types: Types) -> bool {
    // That is OpenAPI 3.1's way to say `format: binary`.
    let only_says_file = limit.kind == LimitKind::ContentMediaType && limit.text() == "application/octet-stream";
    !only_says_file && !limit.has_no_effect(types) && types.meets(limit.kind.applies_to())
}

fn of_one_kind_of_limit<'a>(old: &[Limit<'a>], new: &[Limit<'a>], direction: Direction) -> Option<Difference> {
    let is_stricter = new.iter().any(|new| !old.iter().any(|old| old.implies(*new)));
    let is_looser = old.iter().any(|old| !new.iter().any(|new| new.implies(*old)));

    // `minimum` speaks for `exclusiveMinimum` too, if both occur.
    let keyword = old.iter().chain(new).map(|limit| limit.kind.keyword()).min_by_key(|keyword| keyword.len())?;
    let shown = |limits: &[Limit]| {
        let mark = |limit: &Limit| if limit.kind.keyword() == keyword { "" } else { " (exclusive)" };
        let values: Vec<_> = limits.iter().map(|limit| limit.text().into_owned() + mark(limit)).collect();
        (!values.is_empty()).then(|| values.join(" and "))
    };
    let text = replaced(keyword, shown(old).as_deref(), shown(new).as_deref());
    Some(Level::of_range(direction, RangeChange::of(is_stricter, is_looser)?).saying(text))
}

/// Null counts only where there is a type for it to be added to.
pub fn may_be_null(schema: &Schema) -> bool {
    schema.rules.is_nullable() && (schema.kinds() != Types::ANY - Types::NULL || schema.has_variants())
}
