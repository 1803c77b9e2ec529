//! Makes a big release readable: causes that a reader would take for one change become one item.

use super::causes::{Cause, Level};
use crate::syntax::OrderedMap;
use crate::text::{clip, some_of};
use indexmap::IndexSet;
use std::hash::Hash;

const NAMED_FIELDS: usize = 40;
const NAMED_MODELS: usize = 12;
const SUMMARISED_CHANGES: usize = 20;

#[derive(Debug)]
pub struct Item {
    /// Worst first, and never none.
    pub causes: Vec<Cause>,
    form: Form,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Single,
    /// All that differs in a model that stands in another's place.
    Replaced,
    /// One change to one field, in many models.
    ManyModels,
    /// The fields that one model, or one place in an operation, safely gained.
    Additions,
    /// One change to many fields of one model.
    ManyFields,
}

/// `causes` come worst first, and so do the items.
pub fn gather(causes: Vec<Cause>) -> Vec<Item> {
    let mut gathering = Gathering { loose: causes.into_iter().enumerate().collect(), items: Vec::new() };
    gathering.merge(Form::Replaced, 3, |cause| {
        Some((cause.model()?.to_owned(), cause.topic.replacement.as_ref()?.model.clone()))
    });
    gathering.merge(Form::ManyModels, 3, |cause| {
        let is_own = cause.model().is_some() && partial_replacement(cause).is_none();
        is_own.then(|| (cause.finding.level, cause.topic.field.clone(), cause.finding.text.clone()))
    });
    gathering.merge(Form::Additions, 2, |cause| {
        (cause.finding.addition.is_some() && cause.finding.level == Level::Safe).then(|| holder(cause))
    });
    // Each alarm stays easy to see, unless there are many.
    for (least, mildest) in [(2, Level::Safe), (5, Level::Breaking)] {
        gathering.merge(Form::ManyFields, least, |cause| {
            let is_mild = cause.finding.level >= mildest && !cause.topic.field.is_empty();
            is_mild.then(|| (holder(cause), cause.finding.level, cause.finding.text.clone()))
        });
    }
    let Gathering { loose, mut items } = gathering;
    items.extend(loose.into_iter().map(|(rank, cause)| (rank, Item { causes: vec![cause], form: Form::Single })));
    items.sort_by_key(|(rank, _)| *rank);
    items.into_iter().map(|(_, item)| item).collect()
}

/// Everything keeps its rank in the sorted list.
#[derive(Debug)]
struct Gathering {
    loose: Vec<(usize, Cause)>,
    items: Vec<(usize, Item)>,
}

impl Gathering {
    /// Makes an item of each group of at least `least` causes that share a key.
    fn merge<K: Hash + Eq>(&mut self, form: Form, least: usize, key: impl Fn(&Cause) -> Option<K>) {
        let mut groups = OrderedMap::<_, Vec<_>>::default();
        for (rank, cause) in std::mem::take(&mut self.loose) {
            groups.entry(key(&cause)).or_default().push((rank, cause));
        }
        for (key, group) in groups {
            if key.is_some() && group.len() >= least {
                self.items
                    .push((group[0].0, Item { causes: group.into_iter().map(|(_, cause)| cause).collect(), form }));
            } else {
                self.loose.extend(group);
            }
        }
        self.loose.sort_by_key(|(rank, _)| *rank);
    }
}

/// What has the field: a model, or else the same operations.
fn holder(cause: &Cause) -> (String, Vec<usize>) {
    let units = cause.units.iter().map(|(_, unit)| *unit).filter(|_| cause.model().is_none());
    (place(cause, ""), units.collect())
}

fn partial_replacement(cause: &Cause) -> Option<&str> {
    cause.topic.replacement.as_ref().filter(|replacement| replacement.is_partial).map(|replacement| &*replacement.model)
}

/// Such as `User.name` or `query.page`.
fn place(cause: &Cause, field: &str) -> String {
    let mut place = cause.model().unwrap_or_default().to_owned();
    if !place.is_empty() && !field.is_empty() && !field.starts_with(['[', '{']) {
        place.push('.');
    }
    place += field;
    place.extend(partial_replacement(cause).map(|other| format!(" (where {other} is used now)")));
    clip(&place, 300).into()
}

/// Such as `each of a, b is now optional`.
fn of_fields(fields: &[&str], text: &str) -> String {
    match fields {
        [""] => format!("it {text}"),
        [only] => format!("{} {text}", clip(only, 300)),
        _ => format!("each of {} {text}", some_of(fields, NAMED_FIELDS)),
    }
}

fn of_additions<'c>(causes: impl Iterator<Item = &'c Cause>) -> String {
    let typed =
        |cause: &Cause| format!("{} ({})", cause.topic.field, cause.finding.addition.as_deref().unwrap_or_default());
    let fields: Vec<_> = causes.map(typed).collect();
    format!("{} {} added", some_of(&fields, NAMED_FIELDS), if fields.len() == 1 { "was" } else { "were" })
}

impl Item {
    pub fn level(&self) -> Level {
        self.causes[0].finding.level
    }

    pub fn models(&self) -> Vec<&str> {
        Vec::from_iter(IndexSet::<_>::from_iter(self.causes.iter().filter_map(Cause::model)))
    }

    pub fn fields(&self) -> Vec<&str> {
        let fields = self.causes.iter().map(|cause| &*cause.topic.field).filter(|field| !field.is_empty());
        Vec::from_iter(IndexSet::<_>::from_iter(fields))
    }

    pub fn message(&self, operations: usize) -> String {
        let first = &self.causes[0];
        let Cause { topic, finding, .. } = first;
        let in_holder = |text: String| match place(first, "").as_str() {
            "" => text,
            holder => format!("In {holder}, {text}"),
        };
        match self.form {
            Form::Single => {
                let text = finding
                    .text_if_alone
                    .as_ref()
                    .filter(|_| operations == 1)
                    .or(finding.text_in_full.as_ref())
                    .unwrap_or(&finding.text);
                format!("{} {text}", place(first, &topic.field)).trim_start().into()
            }
            Form::Replaced => {
                let new = topic.replacement.as_ref().map_or("", |replacement| &replacement.model);
                let old = clip(first.model().unwrap_or_default(), 300);
                format!("{old} was replaced by {}: {}", clip(new, 300), self.summary())
            }
            Form::ManyModels => {
                let subject = if topic.field.is_empty() { "each".into() } else { clip(&topic.field, 300) };
                let models = self.models();
                format!("In {} models, {subject} {}: {}", models.len(), finding.text, some_of(&models, NAMED_MODELS))
            }
            Form::Additions => in_holder(of_additions(self.causes.iter())),
            Form::ManyFields => in_holder(of_fields(&self.fields(), &finding.text)),
        }
    }

    /// Each kind of change once, with its fields, and worst first.
    fn summary(&self) -> String {
        let mut kinds = OrderedMap::<_, Vec<_>>::default();
        for cause in &self.causes {
            let text = cause.finding.addition.is_none().then_some(&cause.finding.text);
            kinds.entry((cause.finding.level, text)).or_default().push(cause);
        }
        let part = |((_, text), causes): (&(_, Option<&String>), &Vec<&Cause>)| match text {
            Some(text) => of_fields(&causes.iter().map(|cause| &*cause.topic.field).collect::<Vec<_>>(), text),
            None => of_additions(causes.iter().copied()),
        };
        let more =
            kinds.len().checked_sub(SUMMARISED_CHANGES).filter(|more| *more > 0).map(|more| format!("and {more} more"));
        kinds.iter().take(SUMMARISED_CHANGES).map(part).chain(more).collect::<Vec<_>>().join("; ")
    }
}
