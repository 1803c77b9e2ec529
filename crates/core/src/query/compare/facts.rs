//! How what two schemas say of a value differs, apart from its structure.

use super::causes::{Difference, Level};
use crate::document::schema::{Choice, Direction, Limit, Literal, Notes, Rules, Schema, Types};
use crate::syntax::OrderedMap;
use crate::text::{clip, literal, one_line, some_of};

const SHOWN_VALUES: usize = 8;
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
        _ if schema.kinds().is_any() && !schema.shape.unions.is_empty() => "a union".into(),
        _ => schema.kinds().name(),
    }
}

pub fn of_values(old: &Schema, new: &Schema, direction: Direction) -> Vec<Difference> {
    let mut findings = Vec::new();
    let (before, after) = (old.kinds(), new.kinds());
    if before != after || is_retyped(old, new) {
        let is_compatible = !is_retyped(old, new)
            && if direction == Direction::Request { after.has(before) } else { before.has(after) };
        let level = if is_compatible { Level::Safe } else { Level::Breaking };
        findings.push(level.saying(format!("changed type from {} to {}", type_name(old), type_name(new))));
        // The format, values and limits of another type say nothing more.
        if !is_compatible || after.is_any() || before.is_any() {
            return findings;
        }
    } else if !old.rules.is_binary() {
        findings.extend(of_format(old.rules.format, new.rules.format, direction));
    }
    findings.extend(of_choices(old.rules.choices.as_deref(), new.rules.choices.as_deref(), direction));
    findings.extend(of_limits(&old.rules, &new.rules, direction));
    let written = |schema: &Schema| -> Vec<_> {
        schema
            .shape
            .conditions
            .iter()
            .flatten()
            .map(|(keyword, value)| (keyword.to_string(), value.to_json()))
            .collect()
    };
    let (before, after) = (written(old), written(new));
    if let Some((keyword, _)) =
        before.iter().find(|one| !after.contains(one)).or(after.iter().find(|one| !before.contains(one)))
    {
        findings.push(Level::Risky.saying(format!("has another \"{keyword}\" condition")));
    }
    findings
}

pub fn of_null(was_nullable: bool, is_nullable: bool, direction: Direction) -> Option<Difference> {
    match (was_nullable, is_nullable) {
        (false, true) => Some(Level::by(direction, Level::Safe, Level::Breaking).saying("may now be null")),
        (true, false) => Some(Level::by(direction, Level::Breaking, Level::Safe).saying("may no longer be null")),
        _ => None,
    }
}

pub fn of_notes(old: &Notes, new: &Notes, direction: Direction) -> Vec<Difference> {
    let [before, after] = [old, new].map(|notes| notes.default.map(|value| Literal::of(value).text()));
    let default = (before != after)
        .then(|| Level::by(direction, Level::Risky, Level::Safe).saying(replaced("default", before, after)));
    let description = of_words("description", old.description.unwrap_or_default(), new.description.unwrap_or_default());
    [default, of_deprecation(old.deprecated, new.deprecated), description].into_iter().flatten().collect()
}

pub fn of_deprecation(was: bool, is: bool) -> Option<Difference> {
    (was != is).then(|| Level::Safe.saying(if is { "is now deprecated" } else { "is no longer deprecated" }))
}

/// Java teams keep their enums in descriptions, so the part that differs is quoted.
pub fn of_words(what: &str, old: &str, new: &str) -> Option<Difference> {
    if old == new || old.split_whitespace().eq(new.split_whitespace()) {
        return None;
    }
    let (old, new) = (one_line(old), one_line(new));
    let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let is_short = old.chars().count().max(new.chars().count()) <= QUOTED_CHARACTERS;
    let skipped = if is_short { 0 } else { shared.saturating_sub(QUOTED_CHARACTERS / 4) };
    let quote = |text: &str| {
        let rest: String = text.chars().skip(skipped).collect();
        (!text.is_empty())
            .then(|| literal(&format!("{}{}", if skipped > 0 { "…" } else { "" }, clip(&rest, QUOTED_CHARACTERS))))
    };
    Some(Level::Safe.saying(replaced(what, quote(&old), quote(&new))))
}

pub fn replaced(what: &str, old: Option<String>, new: Option<String>) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("changed {what} from {} to {}", clip(&old, 120), clip(&new, 120)),
        (None, new) => format!("now has {what} {}", clip(&new.unwrap_or_default(), 120)),
        (Some(old), None) => format!("no longer has {what} {}", clip(&old, 120)),
    }
}

fn of_format(old: Option<&str>, new: Option<&str>, direction: Direction) -> Option<Difference> {
    const WIDENINGS: [(Option<&str>, Option<&str>); 2] =
        [(Some("int32"), Some("int64")), (Some("float"), Some("double"))];
    if old == new {
        return None;
    }
    let is_stricter = new.is_some() && !WIDENINGS.contains(&(old, new));
    let is_looser = old.is_some() && !WIDENINGS.contains(&(new, old));
    Some(Level::of_range(direction, is_stricter, is_looser).saying(replaced(
        "format",
        old.map(Into::into),
        new.map(Into::into),
    )))
}

fn of_choices(old: Option<&[Choice]>, new: Option<&[Choice]>, direction: Direction) -> Option<Difference> {
    fn labels(choices: &[Choice]) -> OrderedMap<&str, &str> {
        choices.iter().map(|choice| (choice.value.json(), choice.label.as_str())).collect()
    }
    let listed = |values: Vec<&str>| some_of(&values, SHOWN_VALUES);
    let (old, new) = match (old.map(labels), new.map(labels)) {
        (Some(old), Some(new)) => (old, new),
        (None, new) => {
            return Some(
                Level::of_range(direction, true, false)
                    .saying(format!("is now limited to {}", listed(new?.into_keys().collect()))),
            );
        }
        (Some(old), None) => {
            return Some(
                Level::of_range(direction, false, true)
                    .saying(format!("is no longer limited to {}", listed(old.into_keys().collect()))),
            );
        }
    };
    let lost: Vec<_> = old.keys().copied().filter(|value| !new.contains_key(value)).collect();
    let gained: Vec<_> = new.keys().copied().filter(|value| !old.contains_key(value)).collect();
    let level = Level::of_range(direction, !lost.is_empty(), !gained.is_empty());
    let parts = [("lost", lost), ("gained", gained)].into_iter().filter(|(_, values)| !values.is_empty());
    let parts: Vec<_> = parts
        .map(|(verb, values)| format!("{verb} the value{} {}", if values.len() > 1 { "s" } else { "" }, listed(values)))
        .collect();
    if parts.is_empty() {
        return old.iter().find_map(|(value, label)| of_words(&format!("the label of {value}"), label, new[value]));
    }
    Some(level.saying(parts.join(" and ")))
}

/// One finding for each end of a range, and for each other kind of limit.
fn of_limits(old: &Rules, new: &Rules, direction: Direction) -> Vec<Difference> {
    fn in_force<'r, 'a>(rules: &'r Rules<'a>) -> impl Iterator<Item = Limit<'a>> + 'r {
        let applies = |limit: &Limit| !limit.is_idle(rules.types) && rules.types.meets(limit.kind.applies_to());
        rules.limits.iter().copied().filter(applies)
    }
    let family = |limit: &Limit| limit.kind.keyword().trim_start_matches("exclusive").to_ascii_lowercase();
    let families: indexmap::IndexSet<_> = in_force(old).chain(in_force(new)).map(|limit| family(&limit)).collect();
    let compare = |name: &String| {
        let before: Vec<_> = in_force(old).filter(|limit| family(limit) == *name).collect();
        let after: Vec<_> = in_force(new).filter(|limit| family(limit) == *name).collect();
        let is_stricter = after.iter().any(|new| !before.iter().any(|old| old.implies(*new)));
        let is_looser = before.iter().any(|old| !after.iter().any(|new| new.implies(*old)));
        let keyword =
            before.iter().chain(&after).map(|limit| limit.kind.keyword()).min_by_key(|keyword| keyword.len())?;
        let shown = |limits: &[Limit]| {
            let mark = |limit: &Limit| if limit.kind.keyword() == keyword { "" } else { " (exclusive)" };
            let values: Vec<_> = limits.iter().map(|limit| Literal::of(limit.value).text() + mark(limit)).collect();
            (!values.is_empty()).then(|| values.join(" and "))
        };
        let text = replaced(keyword, shown(&before), shown(&after));
        (is_stricter || is_looser).then(|| Level::of_range(direction, is_stricter, is_looser).saying(text))
    };
    families.iter().filter_map(compare).collect()
}

/// Null counts only where there is a type for it to be added to.
pub fn may_be_null(schema: &Schema) -> bool {
    schema.rules.is_nullable() && (schema.kinds() != Types::ANY - Types::NULL || !schema.shape.unions.is_empty())
}
