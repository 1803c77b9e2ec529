//! What is wrong or suspect in a call, and where.

use super::secrets::Secrets;
use crate::syntax::OrderedMap;
use crate::text::clip;
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;

const MAX_LISTED: usize = 40;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    /// It breaks the contract.
    Problem,
    /// It is legal, or the server is known to accept it, but it is suspect.
    Note,
    /// This part could not be judged.
    Unchecked,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub at: Position,
    pub severity: Severity,
    /// The same for every fault of this kind. It holds no value of the user's.
    pub expectation: String,
    /// What came instead, if that is to be said. Only `Secrets` puts it into words.
    pub got: Option<Rc<Value>>,
    /// The document marks the value as a credential.
    pub is_secret: bool,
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
        Finding { severity: Severity::Problem, ..self.note(expectation) }
    }

    pub fn unchecked(&self, reason: impl std::fmt::Display) -> Finding {
        Finding { severity: Severity::Unchecked, ..self.note(format!("not checked: {reason}")) }
    }

    pub fn note(&self, text: impl Into<String>) -> Finding {
        Finding {
            at: self.clone(),
            severity: Severity::Note,
            is_secret: false,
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
    pub fn is_problem(&self) -> bool {
        self.severity == Severity::Problem
    }

    /// Of a list only its length is kept, and of an object nothing.
    pub fn got(self, value: &Value) -> Self {
        let outline = match value {
            Value::Object(_) => Value::Object(Default::default()),
            Value::Array(items) => vec![Value::Null; items.len()].into(),
            scalar => scalar.clone(),
        };
        Self { got: Some(Rc::new(outline)), ..self }
    }

    /// As the first of `count` that are alike.
    fn worded(&self, count: usize, secrets: &Secrets) -> CallFinding {
        let mut message = self.expectation.clone();
        if let Some(got) = &self.got {
            let names = self
                .at
                .accessors()
                .filter_map(|step| if let Accessor::Name(name) = step { Some(name.as_str()) } else { None });
            message += &format!(", got {}", secrets.value(got, names, self.is_secret));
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
pub fn gathered<'f>(findings: impl Iterator<Item = &'f Finding>, secrets: &Secrets) -> Vec<CallFinding> {
    let mut kinds = OrderedMap::<_, (&Finding, usize)>::default();
    for finding in findings {
        let (_, count) = kinds.entry((finding.at.text(false), &finding.expectation)).or_insert((finding, 0));
        *count += 1;
    }
    let mut listed: Vec<_> =
        kinds.values().take(MAX_LISTED).map(|&(first, count)| first.worded(count, secrets)).collect();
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
