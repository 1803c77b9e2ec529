//! What a value must be, apart from what is inside it. The `jsonschema` crate judges each limit, pattern and format.

use super::findings::{At, Finding};
use crate::document::schema::{Choice, Limit, LimitKind, Literal, Rules, Types};
use crate::text::{clip, one_line, some_of};
use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, PatternOptions, Validator};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

const MAX_BACKTRACKS: usize = 100_000;
const MAX_PATTERN_BYTES: usize = 2 << 20;
const SHOWN_CHOICES: usize = 12;
const FORMATS: [&str; 7] = ["date", "date-time", "email", "ipv4", "ipv6", "uri", "uuid"];

/// A validator for each keyword and its value. `None` where it cannot be compiled, or has run away once.
#[derive(Default)]
pub struct Assertions(FxHashMap<(&'static str, String), Option<Validator>>);

impl Assertions {
    pub fn check(&mut self, rules: &Rules, value: &Value, at: &At) -> Vec<Finding> {
        if let Some(choices) = rules.choices.as_deref().filter(|_| !value.is_null()) {
            if !self.is_among(choices, value) {
                let constant = (choices.len() == 1).then(|| choices[0].value.json().to_owned());
                return vec![Finding { constant, ..at.problem(one_of(choices)).got(value) }];
            }
        }
        let limits = rules.limits.iter().filter(|limit| limit.kind.applies_to().has(type_of(value)));
        let mut findings: Vec<_> = limits.filter_map(|limit| self.limit(*limit, value, at)).collect();
        findings.extend(range(rules, value).map(|range| at.problem(format!("expected {range}")).got(value)));
        // Servers differ in how they read a format: Spring's `date-time` is often not RFC 3339.
        if let Some(format) = rules.format.filter(|format| FORMATS.contains(format) && value.is_string())
            && self.holds("format", &json!(format), value) == Some(false)
        {
            findings.push(at.note(format!("documented with the format {format}")).got(value));
        }
        findings
    }

    pub fn is_among(&mut self, choices: &[Choice], value: &Value) -> bool {
        if let Value::String(text) = value {
            let written = Literal::string(text);
            return choices.iter().any(|choice| choice.value == written);
        }
        let others = choices.iter().filter(|choice| choice.value.types() != Types::STRING);
        let others: Value =
            others.filter_map(|choice| serde_json::from_str::<Value>(choice.value.json()).ok()).collect();
        self.holds("enum", &others, value) == Some(true)
    }

    /// `None` if that cannot be told.
    pub fn holds(&mut self, keyword: &'static str, argument: &Value, value: &Value) -> Option<bool> {
        let compile = || {
            let patterns = PatternOptions::fancy_regex().backtrack_limit(MAX_BACKTRACKS).size_limit(MAX_PATTERN_BYTES);
            let options = jsonschema::options().with_draft(Draft::Draft202012).should_validate_formats(true);
            options.with_pattern_options(patterns).build(&json!({keyword: argument})).ok()
        };
        let validator = self.0.entry((keyword, argument.to_string())).or_insert_with(compile);
        let Err(error) = validator.as_ref()?.validate(value) else { return Some(true) };
        if matches!(error.kind(), ValidationErrorKind::BacktrackLimitExceeded { .. }) {
            *validator = None;
            return None;
        }
        Some(false)
    }

    fn limit(&mut self, limit: Limit, value: &Value, at: &At) -> Option<Finding> {
        let bound = Literal::of(limit.value).text();
        let expected = match limit.kind {
            LimitKind::Minimum => format!("at least {bound}"),
            LimitKind::ExclusiveMinimum => format!("more than {bound}"),
            LimitKind::Maximum => format!("at most {bound}"),
            LimitKind::ExclusiveMaximum => format!("less than {bound}"),
            LimitKind::MinLength => format!("at least {bound} characters"),
            LimitKind::MaxLength => format!("at most {bound} characters"),
            LimitKind::MinItems => format!("at least {bound} items"),
            LimitKind::MaxItems => format!("at most {bound} items"),
            LimitKind::MinProperties => format!("at least {bound} fields"),
            LimitKind::MaxProperties => format!("at most {bound} fields"),
            LimitKind::MultipleOf => format!("a multiple of {bound}"),
            LimitKind::Pattern => format!("a match of {}", clip(&bound, 120)),
            LimitKind::UniqueItems => "no item twice".into(),
            LimitKind::ContentMediaType | LimitKind::ContentEncoding => return None,
        };
        // Some generators quote their numbers.
        let argument = if limit.kind == LimitKind::Pattern { Ok(json!(bound)) } else { serde_json::from_str(&bound) };
        match argument.ok().and_then(|argument| self.holds(limit.kind.keyword(), &argument, value)) {
            Some(true) => None,
            Some(false) => Some(at.problem(format!("expected {expected}")).got(value)),
            None => Some(at.note(format!("not checked for {expected}, which cannot be compiled or takes too long"))),
        }
    }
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
