//! The state of one comparison: where it is, what is left to compare, and what it has found.

use super::causes::{Difference, Report, Topic};
use super::unchanged::Unchanged;
use crate::model::schema::{Direction, Graph, Schema, Step};
use crate::model::{Document, Generics, Model, names};
use crate::syntax::OrderedMap;
use crate::warning::{Gap, Kind, Warning, abridged};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Two tangled documents can pair every shape of one with every shape of the other.
const MAX_STEPS: usize = 1_000_000;
const MAX_WARNINGS: usize = 20;
const MAX_PATH_BYTES: usize = 400;

#[derive(Debug)]
pub struct Side<'d, 'a> {
    pub document: &'d Document<'a>,
    pub graph: Graph<'a>,
}

#[derive(Debug)]
pub struct Walk<'d, 'a> {
    pub old: Side<'d, 'a>,
    pub new: Side<'d, 'a>,
    pub unchanged: Unchanged<'d, 'a>,
    /// Whether all that every operation inherits is the same.
    pub has_same_defaults: bool,
    pub report: Report,
    /// The unit of each pair of shapes, in each direction.
    pub units: FxHashMap<(usize, usize, Direction), usize>,
    pub queue: VecDeque<(Position<'a>, Schema<'a>, Schema<'a>)>,
    generics: Generics<'a>,
    /// By their cause, each with the first place that it was met at and all its places.
    warnings: OrderedMap<Kind, (Warning, FxHashSet<Warning>)>,
    steps: usize,
}

#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub unit: usize,
    pub direction: Direction,
    /// The old document's model that this lies in, and the one that the new document has in its place.
    pub model: Option<(Model<'a>, Option<Model<'a>>)>,
    /// From the model, or else from the operation.
    pub path: String,
}

impl<'a> Position<'a> {
    pub fn then(&self, step: Step) -> Self {
        let mut position = self.clone();
        if position.path.len() < MAX_PATH_BYTES {
            step.extend(&mut position.path);
        }
        position
    }

    pub fn field(&self, name: &str) -> Self {
        self.then(Step::Field(name))
    }

    pub fn in_model(&self, old: Model<'a>, new: Option<Model<'a>>) -> Self {
        Self { model: Some((old, new)), path: String::new(), ..*self }
    }
}

impl<'d, 'a> Walk<'d, 'a> {
    pub fn new(old: &'d Document<'a>, new: &'d Document<'a>) -> Self {
        let mut walk = Self {
            old: Side { document: old, graph: old.graph() },
            new: Side { document: new, graph: new.graph() },
            unchanged: Unchanged::new(old, new),
            has_same_defaults: old.has_defaults_of(new),
            report: Report::default(),
            units: FxHashMap::default(),
            queue: VecDeque::new(),
            generics: Generics::default(),
            warnings: OrderedMap::default(),
            steps: 0,
        };
        walk.warn_of_both(old.warnings(), new.warnings());
        walk
    }

    pub fn note(&mut self, position: &Position<'a>, finding: Difference) {
        let mut topic = Topic { field: position.path.clone(), ..Topic::default() };
        if let Some((old, new)) = position.model {
            let lives_on = self.new.document.references.model(old.name).is_some();
            topic.model = Some(old.name.into());
            topic.generic = self.generic_name(old);
            topic.replacement = new.filter(|new| new.name != old.name && lives_on).map(|new| new.name.into());
        }
        self.report.add(position.unit, topic, finding);
    }

    /// Springfox leaves a field out of an instance whose argument is `Void`, so a name counts here without proof.
    fn generic_name(&self, model: Model<'a>) -> Option<String> {
        let written = model.name.split_once('«').map(|(base, _)| names::short(base).into_owned());
        written.or_else(|| Some(self.generics.of_model(&self.old.graph, model)?.identifier.clone()))
    }

    pub fn warn_of_both(&mut self, old: Vec<Warning>, new: Vec<Warning>) {
        for warning in new {
            self.warn(warning.clone(), warning);
        }
        for warning in old {
            self.warn(warning.clone().within("The baseline"), warning);
        }
    }

    /// A place counts once, though both documents have the fault there.
    fn warn(&mut self, shown: Warning, position: Warning) {
        let (_, places) = self.warnings.entry(shown.kind.clone()).or_insert((shown, FxHashSet::default()));
        places.insert(position);
    }

    /// Warns of what cannot be read on either side, and says whether there is any such thing.
    pub fn warn_of_gaps(&mut self, position: &Position<'a>, old: &Schema, new: &Schema) -> bool {
        if old.gaps.is_empty() && new.gaps.is_empty() {
            return false;
        }
        let owner = position
            .model
            .map(|(model, _)| model.name)
            .or_else(|| self.report.operation(position.unit))
            .unwrap_or_default();
        let at = format!("{owner} {}", position.path).trim().to_owned();
        let warnings = |schema: &Schema| -> Vec<_> {
            let unreadable = schema.gaps.iter().filter(|gap| gap.hides_something());
            unreadable.map(|gap| Kind::NotCompared(gap.clone()).at(&at)).collect()
        };
        let of_old = warnings(old);
        let of_new = warnings(new);
        let has_any = !of_old.is_empty() || !of_new.is_empty();
        self.warn_of_both(of_old, of_new);
        has_any
    }

    /// Whether there is room for this much more work.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps <= MAX_STEPS
    }

    pub fn finish(mut self) -> Report {
        let counted = |(mut warning, places): (Warning, FxHashSet<Warning>)| {
            if places.len() > 1 {
                warning.place += &format!(" (one of {} places)", places.len());
            }
            warning
        };
        let mut warnings = abridged(self.warnings.into_values().map(counted).collect(), MAX_WARNINGS);
        if self.steps > MAX_STEPS {
            warnings.push(Kind::NotCompared(Gap::OverBudget).at("The rest"));
        }
        self.report.warnings = warnings;
        self.report.sort();
        self.report
    }
}
