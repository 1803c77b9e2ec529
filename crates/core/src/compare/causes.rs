//! Findings, gathered by their cause, and the way from each to the operations that it reaches.

use crate::model::schema::Direction;
use crate::syntax::OrderedMap;
use serde::Serialize;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChangeLevel"))]
pub enum Level {
    Breaking,
    Risky,
    Safe,
}

/// One difference. Its words hold for either direction, so that a model which goes both ways has it once.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub level: Level,
    pub text: String,
    /// What to say instead if it turns out to concern only one operation.
    pub text_if_alone: Option<String>,
    /// What to say instead if it is not merged with others.
    pub text_in_full: Option<String>,
    /// For a field that was added, its type.
    pub addition: Option<String>,
}

/// What a finding is about.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub model: Option<String>,
    /// The generic that the model is an instance of.
    pub generic: Option<String>,
    pub replacement: Option<Replacement>,
    pub field: String,
}

/// Another model that stands in a model's place.
#[derive(Clone, Debug)]
pub struct Replacement {
    pub model: String,
    /// The old one lives on elsewhere.
    pub is_partial: bool,
}

#[derive(Debug)]
pub struct Cause {
    pub topic: Topic,
    pub finding: Difference,
    /// It was found in more than one instance of its generic.
    is_generic: bool,
    /// The units in which it was found, each with its level there.
    pub units: Vec<(Level, usize)>,
}

/// Findings that agree in all of this are one.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct CauseKey {
    /// The generic or else the model, and what stands in its place.
    owner: Option<String>,
    field: String,
    text: String,
}

/// An operation or a pair of shapes.
#[derive(Debug)]
struct Unit {
    /// The label, if it is an operation.
    operation: Option<String>,
    holders: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Causes {
    found: OrderedMap<CauseKey, Cause>,
    units: Vec<Unit>,
}

/// How the set of allowed values changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeChange {
    Narrower,
    Wider,
    /// Some values were lost, and others gained.
    Shifted,
}

impl RangeChange {
    /// `None` if no value was lost or gained.
    pub fn of(has_lost: bool, has_gained: bool) -> Option<Self> {
        match (has_lost, has_gained) {
            (true, true) => Some(Self::Shifted),
            (true, false) => Some(Self::Narrower),
            (false, true) => Some(Self::Wider),
            (false, false) => None,
        }
    }
}

impl Level {
    pub fn by(direction: Direction, in_request: Self, in_response: Self) -> Self {
        if direction == Direction::Request { in_request } else { in_response }
    }

    pub fn of_range(direction: Direction, change: RangeChange) -> Self {
        match (direction, change) {
            (Direction::Request, RangeChange::Narrower | RangeChange::Shifted) => Self::Breaking,
            (Direction::Response, RangeChange::Wider | RangeChange::Shifted) => Self::Risky,
            _ => Self::Safe,
        }
    }

    pub fn saying(self, text: impl Into<String>) -> Difference {
        Difference { level: self, text: text.into(), text_if_alone: None, text_in_full: None, addition: None }
    }
}

impl Difference {
    /// For a part that differs, where no rule says what that does to a client.
    pub fn unjudged(part: &str) -> Self {
        Level::Risky.saying(format!("changed in a way that cannot be judged: see its {part}"))
    }
}

impl Cause {
    /// The model, or its generic.
    pub fn model(&self) -> Option<&str> {
        if self.is_generic { self.topic.generic.as_deref() } else { self.topic.model.as_deref() }
    }
}

impl Causes {
    pub fn add_unit(&mut self, operation: Option<String>) -> usize {
        self.units.push(Unit { operation, holders: Vec::new() });
        self.units.len() - 1
    }

    pub fn operation(&self, unit: usize) -> Option<&str> {
        self.units[unit].operation.as_deref()
    }

    pub fn hold(&mut self, holder: usize, unit: usize) {
        self.units[unit].holders.push(holder);
    }

    pub fn add(&mut self, unit: usize, topic: Topic, finding: Difference) {
        let replacement = topic.replacement.as_ref().map_or("", |replacement| &replacement.model);
        let owner = topic.generic.as_ref().or(topic.model.as_ref()).map(|owner| format!("{owner} {replacement}"));
        let key = CauseKey { owner, field: topic.field.clone(), text: finding.text.clone() };
        let level = finding.level;
        let model = topic.model.clone();
        let cause = self.found.entry(key).or_insert(Cause { topic, finding, is_generic: false, units: Vec::new() });
        cause.finding.level = cause.finding.level.min(level);
        cause.is_generic |= cause.topic.model != model;
        cause.units.push((level, unit));
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Worst first.
    pub fn take_sorted(&mut self) -> Vec<Cause> {
        self.found.sort_by(|a_key, a, b_key, b| (a.finding.level, a_key).cmp(&(b.finding.level, b_key)));
        self.found.drain(..).map(|(_, cause)| cause).collect()
    }

    /// The operations that hold some units. Those for which the finding is worst come first.
    pub fn operations_of(&self, units: impl Iterator<Item = (Level, usize)> + Clone) -> Vec<&str> {
        let mut seen = vec![false; self.units.len()];
        let mut operations = Vec::new();
        for level in [Level::Breaking, Level::Risky, Level::Safe] {
            let first = operations.len();
            let mut unread: Vec<_> = units.clone().filter(|(own, _)| *own == level).map(|(_, unit)| unit).collect();
            while let Some(unit) = unread.pop() {
                if !std::mem::replace(&mut seen[unit], true) {
                    operations.extend(self.units[unit].operation.as_deref());
                    unread.extend(self.units[unit].holders.iter().filter(|holder| !seen[**holder]));
                }
            }
            operations[first..]
                .sort_unstable_by_key(|label: &&str| label.split_once(' ').map(|(method, path)| (path, method)));
        }
        operations
    }
}
