//! What is wrong or suspect in a call, and where.

use crate::model::redact::is_secret;
use crate::syntax::OrderedMap;
use crate::text::{clip, literal};
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;

const MAX_LISTED: usize = 40;
const SHOWN_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallFinding {
    /// Such as `body.lines[2].sku` or `query.page`.
    pub at: String,
    pub message: String,
}

/// A place in a payload. It shares its start with its parent, since a payload has many.
#[derive(Clone, Debug)]
pub struct Position(Rc<LastStep>);

#[derive(Debug)]
struct LastStep {
    parent: Option<Position>,
    accessor: Accessor,
}

#[derive(Debug)]
enum Accessor {
    Name(String),
    Index(usize),
}

#[derive(Clone, Debug)]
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
        Self(Rc::new(LastStep { parent: None, accessor: Accessor::Name(name.into()) }))
    }

    pub fn field(&self, name: &str) -> Self {
        self.then(Accessor::Name(clip(name, 80).into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Accessor::Index(index))
    }

    /// The name of this place, if it is a field of `holder`.
    pub fn name_within(&self, holder: &Position) -> Option<&str> {
        match &*self.0 {
            LastStep { parent: Some(parent), accessor: Accessor::Name(name) }
                if parent.text(true) == holder.text(true) =>
            {
                Some(name)
            }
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

    fn then(&self, accessor: Accessor) -> Self {
        Self(Rc::new(LastStep { parent: Some(self.clone()), accessor }))
    }

    /// Innermost first.
    fn accessors(&self) -> impl Iterator<Item = &Accessor> {
        std::iter::successors(Some(self), |at| at.0.parent.as_ref()).map(|at| &at.0.accessor)
    }

    fn text(&self, with_indexes: bool) -> String {
        let mut text = String::new();
        for accessor in self.accessors().collect::<Vec<_>>().into_iter().rev() {
            match accessor {
                Accessor::Name(name) => text.extend([if text.is_empty() { "" } else { "." }, name]),
                Accessor::Index(index) if with_indexes => text += &format!("[{index}]"),
                Accessor::Index(_) => text += "[]",
            }
        }
        text
    }
}

impl Finding {
    /// Nothing that stands under a credential-like name is shown, nor what is inside a list or an object.
    pub fn got(self, value: &Value) -> Self {
        let is_hidden = self.at.accessors().any(|accessor| matches!(accessor, Accessor::Name(name) if is_secret(name)));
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

    /// As the first of `count` that are alike.
    fn worded(&self, count: usize) -> CallFinding {
        let mut message = self.expectation.clone();
        if let Some(got) = &self.got {
            message += &format!(", got {got}");
        }
        if count > 1 {
            message += &format!(" ({count} times in the list)");
        }
        if let Some(meaning) = &self.meaning {
            message += &format!(". Documented as: {meaning}");
        }
        CallFinding { at: clip(&self.at.text(true), 400).into(), message }
    }
}

/// Faults of one kind at one place of a list become the first of them, with a count.
pub fn gathered<'f>(findings: impl Iterator<Item = &'f Finding>) -> Vec<CallFinding> {
    let mut kinds = OrderedMap::<_, (&Finding, usize)>::default();
    for finding in findings {
        let (_, count) = kinds.entry((finding.at.text(false), &finding.expectation)).or_insert((finding, 0));
        *count += 1;
    }
    let mut listed: Vec<_> = kinds.values().take(MAX_LISTED).map(|&(first, count)| first.worded(count)).collect();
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
