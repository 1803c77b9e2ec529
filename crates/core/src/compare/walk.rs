//! The state of one comparison: where it is, what is left to compare, and what it has found.

use super::causes::Level;
use super::causes::{Causes, Difference, Replacement, Topic};
use super::pairing::{Pair, pairs};
use super::report::Report;
use super::unchanged::Unchanged;
use crate::model::Entry;
use crate::model::schema::{Direction, Graph, Schema, Slot, Step};
use crate::model::{Document, Generics, Model, names};
use crate::syntax::OrderedMap;
use crate::warning::{Gap, Kind, Warning, abridged};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::mem::take;

/// Two tangled documents can pair every shape of one with every shape of the other.
const MAX_STEPS: usize = 1_000_000;
const MAX_NESTED_TRIALS: usize = 4;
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
    pub causes: Causes,
    pub units: FxHashMap<ShapePair, usize>,
    pub queue: VecDeque<(Position<'a>, Schema<'a>, Schema<'a>)>,
    /// How many trial comparisons are under way, one inside another.
    trials: usize,
    generics: Generics<'a>,
    /// By their cause, each with the first place that it was met at and all its places.
    warnings: OrderedMap<Kind, (Warning, FxHashSet<Warning>)>,
    steps: usize,
}

/// Two shapes by their ids, a direction, and a hash of what their places add to their variants.
pub type ShapePair = (usize, usize, Direction, u64);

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
            causes: Causes::default(),
            trials: 0,
            units: FxHashMap::default(),
            queue: VecDeque::new(),
            generics: Generics::default(),
            warnings: OrderedMap::default(),
            steps: 0,
        };
        walk.warn_of_both(old.warnings(), new.warnings());
        walk
    }

    pub fn run(mut self, is_wanted: impl Fn(&Entry) -> bool) -> Report {
        let is_chosen = |pair: &Pair| pair.old.into_iter().chain(pair.new).any(&is_wanted);
        for pair in pairs(self.old.document, self.new.document).into_iter().filter(is_chosen) {
            self.operation(&pair);
        }
        self.drain();
        self.finish()
    }

    pub fn note(&mut self, position: &Position<'a>, finding: Difference) {
        let mut topic = Topic { field: position.path.clone(), ..Topic::default() };
        if let Some((old, new)) = position.model {
            let is_partial = self.new.document.references.model(old.name).is_some();
            topic.model = Some(old.name.into());
            topic.generic = self.generic_name(old);
            // Generators name the instances of a generic in ways of their own, which is no replacement.
            let new = new.filter(|new| new.name != old.name && (is_partial || topic.generic.is_none()));
            topic.replacement = new.map(|new| Replacement { model: new.name.into(), is_partial });
        }
        self.causes.add(position.unit, topic, finding);
    }

    pub fn note_all(&mut self, position: &Position<'a>, findings: impl IntoIterator<Item = Difference>) {
        for finding in findings {
            self.note(position, finding);
        }
    }

    /// Whether two schemas allow the same values, however each is written. Nothing is noted.
    pub fn are_equivalent(&mut self, direction: Direction, old: &Slot<'a>, new: &Slot<'a>) -> bool {
        if self.are_unchanged(old, new) {
            return true;
        }
        if self.trials >= MAX_NESTED_TRIALS {
            return false;
        }
        let outer = (take(&mut self.causes), take(&mut self.units), take(&mut self.queue));
        self.trials += 1;
        let position = Position { unit: self.causes.add_unit(None), direction, model: None, path: String::new() };
        self.slots(|| position, old, new);
        self.drain();
        let is_same = self.causes.is_empty();
        self.trials -= 1;
        (self.causes, self.units, self.queue) = outer;
        is_same
    }

    pub fn is_in_trial(&self) -> bool {
        self.trials > 0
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

    /// Warns of what cannot be read on either side, and says whether there is any such thing. What was readable and no
    /// longer is counts as a change.
    pub fn warn_of_gaps(&mut self, position: &Position<'a>, old: &Schema, new: &Schema) -> bool {
        if old.gaps.is_empty() && new.gaps.is_empty() {
            return false;
        }
        let owner = position
            .model
            .map(|(model, _)| model.name)
            .or_else(|| self.causes.operation(position.unit))
            .unwrap_or_default();
        let at = format!("{owner} {}", position.path).trim().to_owned();
        let warnings = |schema: &Schema| -> Vec<_> {
            let unreadable = schema.gaps.iter().filter(|gap| gap.hides_something());
            unreadable.map(|gap| Kind::NotCompared(gap.clone()).at(&at)).collect()
        };
        let was_known = !old.kinds().is_any() || !old.shape.is_scalar();
        if let Some(gap) = new
            .gaps
            .iter()
            .filter(|_| was_known)
            .find(|gap| gap.hides_something() && **gap != Gap::OverBudget && !old.gaps.contains(gap))
        {
            self.note(position, Level::Risky.saying(format!("can no longer be read in full: {gap}")));
        }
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

    fn finish(self) -> Report {
        let is_blind = self.steps > MAX_STEPS || self.warnings.keys().any(Kind::may_hide_a_change);
        let counted = |(warning, places): (Warning, FxHashSet<Warning>)| match places.len() {
            1 => warning,
            count => warning.within(format!("In {count} places, such as")),
        };
        let mut warnings = abridged(self.warnings.into_values().map(counted).collect(), MAX_WARNINGS);
        if self.steps > MAX_STEPS {
            warnings.push(Kind::NotCompared(Gap::OverBudget).at("The rest"));
        }
        Report::new(self.causes, warnings, is_blind)
    }
}
