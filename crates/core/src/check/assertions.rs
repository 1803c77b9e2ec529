//! What a value must be, apart from what is inside it. Equality, arithmetic and the reading of patterns are those of
//! the `jsonschema` project.

use super::findings::{Finding, Position};
use crate::model::schema::{Choice, Limit, LimitKind, Literal, Rules, Types};
use crate::text::{clip, one_line, some_of};
use fancy_regex::{Regex, RegexBuilder};
use jsonschema_value::{cmp, numeric, unique};
use rustc_hash::FxHashMap;
use serde_json::{Number, Value};
use std::cmp::Ordering;

const MAX_BACKTRACKS: usize = 50_000;
const MAX_PATTERN_BYTES: usize = 2 << 20;
/// A look-ahead or a back-reference is tried at every position, so its time grows with the square of the text.
const MAX_BACKTRACKED_BYTES: usize = 2048;
/// Any other pattern takes time in proportion to the text and to its own size.
const MAX_MATCHED_BYTES: usize = 128 << 10;
const SHOWN_CHOICES: usize = 12;
/// The usual form of each, with an example. They are loose, since a miss is only a note.
const FORMATS: [(&str, &str, &str); 4] = [
    ("date", r"^\d{4}-\d\d-\d\d$", "2024-01-31"),
    ("date-time", r"^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d", "2024-01-31T08:00:00Z"),
    ("email", r"^[^@ ]+@[^@ ]+$", "name@example.com"),
    ("uuid", r"^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$", "123e4567-e89b-12d3-a456-426614174000"),
];

/// Each pattern that has been met. `None` where it cannot be compiled, or has run away once.
#[derive(Debug, Default)]
pub struct Assertions(FxHashMap<String, Option<Regex>>);

impl Assertions {
    pub fn check(&mut self, rules: &Rules, value: &Value, at: &Position) -> Vec<Finding> {
        if let Some(choices) = &rules.choices
            && !value.is_null()
            && !is_among(choices, value)
        {
            let constant = (choices.len() == 1).then(|| choices[0].value.json().to_owned());
            return vec![Finding { constant, ..at.problem(one_of(choices)).got(value) }];
        }
        let limits = rules.limits.iter().filter(|limit| limit.kind.applies_to().has(type_of(value)));
        let mut findings: Vec<_> = limits.filter_map(|limit| self.limit(*limit, value, at)).collect();
        findings.extend(range(rules, value).map(|range| at.problem(format!("expected {range}")).got(value)));
        // Servers differ in how they read a format: Spring's `date-time` is often not RFC 3339.
        if let Some((format, pattern, example)) = FORMATS.iter().find(|(format, ..)| rules.format == Some(format))
            && value.as_str().and_then(|text| self.matches(pattern, text)) == Some(false)
        {
            findings.push(at.note(format!("documented as {format}, like {example}")).got(value));
        }
        findings
    }

    /// `None` if that cannot be told.
    pub fn matches(&mut self, pattern: &str, text: &str) -> Option<bool> {
        let backtracks =
            ["(?=", "(?!", "(?<", "\\b", "\\B", "\\1", "\\2", "\\k"].iter().any(|mark| pattern.contains(mark));
        if text.len() > if backtracks { MAX_BACKTRACKED_BYTES } else { MAX_MATCHED_BYTES } {
            return None;
        }
        let compile = || {
            let mut builder = RegexBuilder::new(&jsonschema_regex::to_rust_regex(pattern).ok()?);
            builder.backtrack_limit(MAX_BACKTRACKS).delegate_size_limit(MAX_PATTERN_BYTES).build().ok()
        };
        let regex = self.0.entry(pattern.into()).or_insert_with(compile);
        let outcome = regex.as_ref()?.is_match(text).ok();
        if outcome.is_none() {
            *regex = None;
        }
        outcome
    }

    fn limit(&mut self, limit: Limit, value: &Value, at: &Position) -> Option<Finding> {
        use LimitKind::*;
        // Some generators quote their numbers.
        let bound = limit.text();
        let is = |wanted: fn(Ordering) -> bool| Some(wanted(compare(&measure(value)?, &bound.parse().ok()?)?));
        let (holds, words, unit) = match limit.kind {
            Minimum | MinLength | MinItems | MinProperties => (is(Ordering::is_ge), "at least ", unit(value)),
            Maximum | MaxLength | MaxItems | MaxProperties => (is(Ordering::is_le), "at most ", unit(value)),
            ExclusiveMinimum => (is(Ordering::is_gt), "more than ", ""),
            ExclusiveMaximum => (is(Ordering::is_lt), "less than ", ""),
            MultipleOf => {
                let divisor = limit.number().filter(|divisor| *divisor > 0.0);
                let holds =
                    value.as_number().zip(divisor).map(|(own, divisor)| numeric::is_multiple_of_float(own, divisor));
                (holds, "a multiple of ", "")
            }
            Pattern => (self.matches(&bound, value.as_str()?), "a match of ", ""),
            UniqueItems if !unique::is_unique(value.as_array()?) => return Some(at.problem("expected no item twice")),
            UniqueItems | ContentMediaType | ContentEncoding => return None,
        };
        let expected = || format!("{words}{}{unit}", clip(&bound, 120));
        match holds {
            Some(true) => None,
            Some(false) => Some(at.problem(format!("expected {}", expected())).got(value)),
            None => Some(at.unchecked(format!("{} cannot be compiled, or would take too long", expected()))),
        }
    }
}

pub fn is_among(choices: &[Choice], value: &Value) -> bool {
    if let Value::String(text) = value {
        let written = Literal::string(text);
        return choices.iter().any(|choice| choice.value == written);
    }
    choices.iter().any(|choice| serde_json::from_str(choice.value.json()).is_ok_and(|own| cmp::equal(&own, value)))
}

/// What a lower or an upper bound is about.
fn measure(value: &Value) -> Option<Number> {
    match value {
        Value::String(text) => Some(text.chars().count().into()),
        Value::Array(items) => Some(items.len().into()),
        Value::Object(fields) => Some(fields.len().into()),
        other => other.as_number().cloned(),
    }
}

fn unit(value: &Value) -> &'static str {
    match value {
        Value::String(_) => " characters",
        Value::Array(_) => " items",
        Value::Object(_) => " fields",
        _ => "",
    }
}

/// Integers are compared with all their digits.
fn compare(first: &Number, second: &Number) -> Option<Ordering> {
    let exactly = first.as_i128().zip(second.as_i128()).map(|(first, second)| first.cmp(&second));
    exactly.or_else(|| first.as_f64()?.partial_cmp(&second.as_f64()?))
}

pub fn type_of(value: &Value) -> Types {
    match value {
        Value::Null => Types::NULL,
        Value::Bool(_) => Types::BOOLEAN,
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Types::INTEGER,
        Value::Number(_) => Types::NUMBER,
        Value::String(_) => Types::STRING,
        Value::Array(_) => Types::ARRAY,
        Value::Object(_) => Types::OBJECT,
    }
}

pub fn one_of(choices: &[Choice]) -> String {
    let shown = |choice: &Choice| match one_line(&choice.label) {
        label if label.is_empty() => choice.value.json().to_owned(),
        label => format!("{} ({})", choice.value.json(), clip(&label, 30)),
    };
    let listed = some_of(&choices.iter().map(shown).collect::<Vec<_>>(), SHOWN_CHOICES);
    format!("expected {}{listed}", if choices.len() > 1 { "one of " } else { "" })
}

/// The range of the integer's format, if the value is outside it.
fn range(rules: &Rules, value: &Value) -> Option<&'static str> {
    let number = value.as_number()?;
    let size = number.as_f64()?.abs();
    // Past 2^53 a float is rounded, so only an integer that was read as one is known to fit.
    let is_exact = size < 2f64.powi(63);
    match (rules.integer_bits()?, rules.format) {
        (32, _) if i32::try_from(number.as_f64()? as i64).is_err() => Some("an int32, from -2147483648 to 2147483647"),
        (64, Some("uint64")) if !number.is_u64() && (!is_exact || number.as_f64()? < 0.0) => Some("a uint64"),
        (64, Some("int64" | "long")) if !number.is_i64() && !is_exact => Some("an int64, at most 9223372036854775807"),
        _ => None,
    }
}
