//! How what two schemas say of a value differs, apart from its structure.

use super::causes::{Difference, Level, RangeChange};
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

pub fn of_values<'a>(old: &Schema<'a>, new: &Schema<'a>, direction: Direction) -> Vec<Difference> {
    let mut findings = Vec::new();
    if old.kinds() != new.kinds() || is_retyped(old, new) {
        let is_compatible = is_compatible_type(old, new, direction);
        let level = if is_compatible { Level::Safe } else { Level::Breaking };
        findings.push(level.saying(format!("changed type from {} to {}", type_name(old), type_name(new))));
        // The format, values and limits of another type say nothing more.
        if !is_compatible || old.kinds().is_any() || new.kinds().is_any() {
            return findings;
        }
    } else if !old.rules.is_binary() {
        findings.extend(of_format(old.rules.format, new.rules.format, direction));
    }
    findings.extend(of_choices(old.rules.choices.as_deref(), new.rules.choices.as_deref(), direction));
    findings.extend(of_limits(&old.rules, &new.rules, direction));
    findings.extend(of_conditions(old, new));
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

fn of_conditions<'a>(old: &Schema<'a>, new: &Schema<'a>) -> Option<Difference> {
    let conditions = |schema: &Schema<'a>| -> Vec<_> {
        schema.shape.written_conditions.iter().map(|(keyword, value)| (*keyword, value.to_json())).collect()
    };
    let before = conditions(old);
    let after = conditions(new);
    let lost = before.iter().find(|condition| !after.contains(condition));
    let gained = after.iter().find(|condition| !before.contains(condition));
    let (keyword, _) = lost.or(gained)?;
    Some(Level::Risky.saying(format!("has another \"{keyword}\" condition")))
}

pub fn of_required(was_required: bool, is_required: bool, direction: Direction) -> Option<Difference> {
    (was_required != is_required).then(|| of_new_required(is_required, direction))
}

pub fn of_new_required(is_required: bool, direction: Direction) -> Difference {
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
    let description = of_words("description", old.description.unwrap_or_default(), new.description.unwrap_or_default());
    let all = [of_default(old, new, direction), of_deprecation(old.deprecated, new.deprecated), description];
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
    let is_stricter = new.is_some() && !widens(old, new);
    let is_looser = old.is_some() && !widens(new, old);
    Some(Level::of_range(direction, RangeChange::of(is_stricter, is_looser)?).saying(replaced("format", old, new)))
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
    Some(Level::of_range(direction, RangeChange::of(!lost.is_empty(), !gained.is_empty())?).saying(parts.join(" and ")))
}

/// One finding for each end of a range, and for each other kind of limit.
fn of_limits<'a>(old: &Rules<'a>, new: &Rules<'a>, direction: Direction) -> Vec<Difference> {
    let kinds: IndexSet<_> = in_force(old).chain(in_force(new)).map(|limit| limit.kind.inclusive()).collect();
    let of_kind = |kind| {
        let before: Vec<_> = in_force(old).filter(|limit| limit.kind.inclusive() == kind).collect();
        let after: Vec<_> = in_force(new).filter(|limit| limit.kind.inclusive() == kind).collect();
        of_one_kind_of_limit(&before, &after, direction)
    };
    kinds.into_iter().filter_map(of_kind).collect()
}

fn in_force<'a>(rules: &Rules<'a>) -> impl Iterator<Item = Limit<'a>> {
    let applies = |limit: &Limit| !limit.has_no_effect(rules.types) && rules.types.meets(limit.kind.applies_to());
    rules.limits.iter().copied().filter(applies)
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
