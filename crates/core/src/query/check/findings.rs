//! What is wrong or suspect in a call, and where.

use crate::address::is_secret;
use crate::syntax::OrderedMap;
use crate::text::{clip, literal};
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;

const MAX_LISTED: usize = 40;
const SHOWN_CHARACTERS: usize = 40;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallFinding {
    /// Such as `body.lines[2].sku` or `query.page`.
    pub at: String,
    pub message: String,
}

/// A place in a payload. It shares its start with its parent, since a payload has many.
#[derive(Clone)]
pub struct Position(Rc<(Option<Position>, Key)>);

enum Key {
    Name(String),
    Index(usize),
}

#[derive(Clone)]
pub struct Finding {
    pub at: Position,
    /// It breaks the contract. Otherwise it is only suspect.
    pub is_problem: bool,
    /// The same for every fault of this kind.
    pub expectation: String,
    /// What came instead, if that is to be said.
    pub got: Option<String>,
    /// The field's description, where that tells what its values mean.
    pub meaning: Option<String>,
    /// The one value that is allowed here. Such a field is what tells variants apart.
    pub constant: Option<String>,
}

impl Position {
    pub fn new(name: &str) -> Self {
        Self(Rc::new((None, Key::Name(name.into()))))
    }

    pub fn field(&self, name: &str) -> Self {
        Self(Rc::new((Some(self.clone()), Key::Name(clip(name, 80).into()))))
    }

    pub fn index(&self, index: usize) -> Self {
        Self(Rc::new((Some(self.clone()), Key::Index(index))))
    }

    /// The name of this place, if it is a field of `holder`.
    pub fn name_within(&self, holder: &Position) -> Option<&str> {
        match &*self.0 {
            (Some(parent), Key::Name(name)) if parent.text(true) == holder.text(true) => Some(name),
            _ => None,
        }
    }

    pub fn problem(&self, expectation: impl Into<String>) -> Finding {
        Finding { is_problem: true, ..self.note(expectation) }
    }

    pub fn note(&self, text: impl Into<String>) -> Finding {
        Finding {
            at: self.clone(),
            is_problem: false,
            expectation: text.into(),
            got: None,
            meaning: None,
            constant: None,
        }
    }

    fn keys(&self) -> impl Iterator<Item = &Key> {
        std::iter::successors(Some(self), |at| at.0.0.as_ref()).map(|at| &at.0.1)
    }

    fn text(&self, with_indexes: bool) -> String {
        let mut text = String::new();
        for key in self.keys().collect::<Vec<_>>().into_iter().rev() {
            match key {
                Key::Name(name) => text.extend([if text.is_empty() { "" } else { "." }, name]),
                Key::Index(index) if with_indexes => text += &format!("[{index}]"),
                Key::Index(_) => text += "[]",
            }
        }
        text
    }
}

impl Finding {
    /// Nothing that stands under a credential-like name is shown, nor what is inside a list or an object.
    pub fn got(self, value: &Value) -> Self {
        let is_hidden = self.at.keys().any(|key| matches!(key, Key::Name(name) if is_secret(name)));
        let shown = match value {
            Value::Null => "null".into(),
            Value::Object(_) => "an object".into(),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::String(_) if is_hidden => "a string (not shown)".into(),
            Value::Number(_) if is_hidden => "a number (not shown)".into(),
            Value::Bool(_) if is_hidden => "a boolean (not shown)".into(),
            Value::String(text) if text.chars().nth(SHOWN_CHARACTERS).is_some() => {
                format!(
                    "the string {} ({} characters)",
                    literal(&clip(text, SHOWN_CHARACTERS / 2)),
                    text.chars().count()
                )
            }
            Value::String(text) => format!("the string {}", literal(text)),
            other => other.to_string(),
        };
        Self { got: Some(shown), ..self }
    }
}

/// Faults of one kind at one place of a list become the first of them, with a count.
pub fn gathered<'f>(findings: impl Iterator<Item = &'f Finding>) -> Vec<CallFinding> {
    let mut kinds = OrderedMap::<_, (&Finding, usize)>::default();
    for finding in findings {
        kinds.entry((finding.at.text(false), &finding.expectation)).or_insert((finding, 0)).1 += 1;
    }
    let word = |&(first, count): &(&Finding, usize)| {
        let mut message = first.expectation.clone();
        message.extend(first.got.as_ref().map(|got| format!(", got {got}")));
        message.extend((count > 1).then(|| format!(" ({count} times in the list)")));
        message.extend(first.meaning.as_ref().map(|meaning| format!(". Documented as: {meaning}")));
        CallFinding { at: clip(&first.at.text(true), 400).into(), message }
    };
    let mut listed: Vec<_> = kinds.values().take(MAX_LISTED).map(word).collect();
    if let Some(((at, _), _)) = kinds.get_index(MAX_LISTED) {
        let message = format!("{} more findings, from here on, are not listed", kinds.len() - MAX_LISTED);
        listed.push(CallFinding { at: clip(at, 400).into(), message });
    }
    listed
}

pub fn drop_repeats(findings: &mut Vec<Finding>) {
    let mut seen = rustc_hash::FxHashSet::default();
    findings.retain(|finding| seen.insert((finding.at.text(true), finding.expectation.clone())));
}
