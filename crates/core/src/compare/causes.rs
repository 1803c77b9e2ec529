//! Findings, gathered by their cause, with the operations that each reaches.

use crate::model::schema::Direction;
use crate::syntax::OrderedMap;
use crate::text::clip;
use crate::warning::Warning;
use serde::Serialize;
use serde_with::skip_serializing_none;

const NAMED_OPERATIONS: usize = 3;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChangeLevel"))]
pub enum Level {
    Breaking,
    Risky,
    Safe,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiChange {
    pub level: Level,
    pub message: String,
    /// The model, or the generic, that changed.
    pub model: Option<String>,
    /// A path in the model, or else one such as `query.page`, `body.id` or `response.200.id`.
    pub field: Option<String>,
    /// A few of the operations that it reaches, as `METHOD path`.
    pub operations: Vec<String>,
    pub operation_count: usize,
    /// From `generate`: the functions of them all.
    pub functions: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChangeCounts {
    pub breaking: usize,
    pub risky: usize,
    pub safe: usize,
}

/// One difference. Its words hold for either direction, so that a model which goes both ways has it once.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub level: Level,
    pub text: String,
    /// What to say instead if it turns out to concern only one operation.
    pub text_if_alone: Option<String>,
}

/// What a finding is about.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub model: Option<String>,
    /// The generic that the model is an instance of.
    pub generic: Option<String>,
    /// Another model that stands in its place here, while it lives on elsewhere.
    pub replacement: Option<String>,
    pub field: String,
}

#[derive(Debug)]
struct Cause {
    topic: Topic,
    finding: Difference,
    /// It was found in more than one instance of its generic.
    is_generic: bool,
    /// The units in which it was found, each with its level there.
    units: Vec<(Level, usize)>,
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
pub struct Report {
    causes: OrderedMap<CauseKey, Cause>,
    units: Vec<Unit>,
    pub warnings: Vec<Warning>,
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
        Difference { level: self, text: text.into(), text_if_alone: None }
    }
}

impl ChangeCounts {
    pub fn of(levels: impl Iterator<Item = Level> + Clone) -> Self {
        let count = |level| levels.clone().filter(|own| *own == level).count();
        Self { breaking: count(Level::Breaking), risky: count(Level::Risky), safe: count(Level::Safe) }
    }

    /// Whether there is a change of this level, or a worse one.
    pub fn reaches(self, level: Level) -> bool {
        self.breaking > 0 || level >= Level::Risky && self.risky > 0 || level == Level::Safe && self.safe > 0
    }
}

impl Report {
    pub(super) fn add_unit(&mut self, operation: Option<String>) -> usize {
        self.units.push(Unit { operation, holders: Vec::new() });
        self.units.len() - 1
    }

    pub(super) fn operation(&self, unit: usize) -> Option<&str> {
        self.units[unit].operation.as_deref()
    }

    pub(super) fn hold(&mut self, holder: usize, unit: usize) {
        self.units[unit].holders.push(holder);
    }

    pub(super) fn add(&mut self, unit: usize, topic: Topic, finding: Difference) {
        let owner = topic.generic.as_ref().or(topic.model.as_ref());
        let owner = owner.map(|owner| format!("{owner} {}", topic.replacement.as_deref().unwrap_or_default()));
        let key = CauseKey { owner, field: topic.field.clone(), text: finding.text.clone() };
        let level = finding.level;
        let model = topic.model.clone();
        let cause = self.causes.entry(key).or_insert(Cause { topic, finding, is_generic: false, units: Vec::new() });
        cause.finding.level = cause.finding.level.min(level);
        cause.is_generic |= cause.topic.model != model;
        cause.units.push((level, unit));
    }

    pub(super) fn sort(&mut self) {
        self.causes.sort_by(|a_key, a, b_key, b| (a.finding.level, a_key).cmp(&(b.finding.level, b_key)));
    }

    pub fn total(&self) -> usize {
        self.causes.len()
    }

    pub fn counts(&self) -> ChangeCounts {
        ChangeCounts::of(self.causes.values().map(|cause| cause.finding.level))
    }

    /// Each change in a range, with all its operations. Those are only worked out here, since each takes a walk.
    pub fn changes(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = (ApiChange, Vec<&str>)> {
        self.causes.values().take(range.end).skip(range.start).map(|cause| {
            let operations = self.operations_of(cause);
            (cause.change(&operations), operations)
        })
    }

    /// Those for which it is worst come first.
    fn operations_of(&self, cause: &Cause) -> Vec<&str> {
        let mut seen = vec![false; self.units.len()];
        let mut operations = Vec::new();
        for level in [Level::Breaking, Level::Risky, Level::Safe] {
            let first = operations.len();
            let mut unread: Vec<_> =
                cause.units.iter().filter(|(own, _)| *own == level).map(|(_, unit)| *unit).collect();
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

impl Cause {
    fn change(&self, operations: &[&str]) -> ApiChange {
        let Topic { model, generic, replacement, field } = &self.topic;
        let model = if self.is_generic { generic } else { model };
        let mut position = model.clone().unwrap_or_default();
        if !position.is_empty() && !field.is_empty() && !field.starts_with(['[', '{']) {
            position.push('.');
        }
        position += field;
        if let Some(other) = replacement {
            position += &format!(" (where {other} is used now)");
        }
        let alone = self.finding.text_if_alone.as_ref().filter(|_| operations.len() == 1);
        let text = alone.unwrap_or(&self.finding.text);
        ApiChange {
            level: self.finding.level,
            message: if position.is_empty() { text.clone() } else { format!("{} {text}", clip(&position, 300)) },
            model: model.as_ref().map(|model| clip(model, 300).into()),
            field: (!field.is_empty()).then(|| clip(field, 300).into()),
            operations: operations.iter().take(NAMED_OPERATIONS).map(|label| clip(label, 300).into()).collect(),
            operation_count: operations.len(),
            functions: None,
        }
    }
}
