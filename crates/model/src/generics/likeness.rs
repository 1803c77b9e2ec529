//! The proof: models are instances of one generic if they are written alike but for the types of the same fields.

use super::hints::Hint;
use super::{Hole, MAX_PARAMETERS};
use crate::Model;
use crate::syntax::Node;

/// A base name that more kinds of model share is no generic's.
const MAX_CLASSES: usize = 16;
const MAX_SUSPECTS: usize = 8;

#[derive(Debug)]
pub struct Class<'a> {
    pub models: Vec<Model<'a>>,
    pub holes: Vec<Hole<'a>>,
}

/// Models that are alike but for the suspected holes.
#[derive(Debug)]
struct Lookalikes<'h, 'a> {
    members: Vec<&'h Hint<'a>>,
    /// For each suspect, what its instances say of it. springdoc drops the words that stand beside a reference.
    descriptions: Vec<Option<&'a str>>,
}

pub fn classes<'a>(hinted: &[Hint<'a>]) -> Vec<Class<'a>> {
    let suspects = suspects(hinted);
    let mut groups: Vec<Lookalikes> = Vec::new();
    for hint in hinted {
        let describe = |name: &&str| hint.fields.get(name)?.get("description")?.str();
        let descriptions: Vec<_> = suspects.iter().map(describe).collect();
        let agrees = |(own, theirs): (&Option<&str>, &Option<&str>)| own.is_none() || theirs.is_none() || own == theirs;
        let fits = |group: &&mut Lookalikes| {
            descriptions.iter().zip(&group.descriptions).all(agrees) && are_alike(group.members[0], hint, &suspects)
        };
        if let Some(group) = groups.iter_mut().find(fits) {
            group.members.push(hint);
            for (known, own) in group.descriptions.iter_mut().zip(descriptions) {
                *known = known.or(own);
            }
        } else if groups.len() < MAX_CLASSES {
            groups.push(Lookalikes { members: vec![hint], descriptions });
        }
    }
    groups.into_iter().filter_map(|group| group.into_class(&suspects)).collect()
}

/// The fields that some name points to or, where all the arguments are scalars, the one field that differs.
fn suspects<'a>(hinted: &[Hint<'a>]) -> Vec<&'a str> {
    let named: indexmap::IndexSet<_> = hinted.iter().flat_map(|hint| hint.holes.iter().copied()).collect();
    if !named.is_empty() {
        return named.into_iter().take(MAX_SUSPECTS).collect();
    }
    let [first, others @ ..] = hinted else { return Vec::new() };
    let differs = |&(name, own): &(&str, Node)| {
        others.iter().any(|other| !other.fields.get(name).is_some_and(|theirs| own.is_equal(theirs)))
    };
    let differing: Vec<_> = first.fields.entries().filter(differs).map(|(name, _)| name).collect();
    if differing.len() == 1 { differing } else { Vec::new() }
}

impl<'a> Lookalikes<'_, 'a> {
    fn into_class(self, suspects: &[&'a str]) -> Option<Class<'a>> {
        let first = self.members[0];
        let mut holes = Vec::new();
        for (property, own) in first.fields.entries() {
            let Some(index) = suspects.iter().position(|suspect| *suspect == property) else { continue };
            let mut all = self.members.iter().filter_map(|member| member.fields.get(property));
            let is_proved = all.clone().any(|theirs| !are_equal_but_for(own, theirs, &["description"]));
            if is_proved || self.members.len() == 1 && first.is_explicit && first.holes.contains(&property) {
                let is_same_list = |theirs: Node| {
                    theirs.get("items").is_some_and(Node::is_object)
                        && are_equal_but_for(own, theirs, &["description", "items"])
                };
                let is_element = own.text("type") == "array" && !first.takes_a_list && all.all(is_same_list);
                holes.push(Hole { property, is_element, description: self.descriptions[index] });
            }
        }
        let models = self.members.iter().map(|member| member.model).collect();
        (1..=MAX_PARAMETERS).contains(&holes.len()).then_some(Class { models, holes })
    }
}

fn are_alike(first: &Hint, second: &Hint, holes: &[&str]) -> bool {
    let is_same_field = |((name, own), (other_name, theirs)): ((&str, Node), (&str, Node))| {
        let goes_the_same_way =
            || ["readOnly", "writeOnly", "required"].iter().all(|key| own.flag(key) == theirs.flag(key));
        // Knife4j adds a meaningless `refType`, and MyBatis-Plus's page has fields of its own type.
        let is_same = || {
            own.is_equal(theirs)
                || own.is_object() && theirs.is_object() && are_equal_but_for(own, theirs, &["refType"])
                || refers_to(own, first.model)
                    && refers_to(theirs, second.model)
                    && are_equal_but_for(own, theirs, &["$ref"])
        };
        name == other_name && if holes.contains(&name) { goes_the_same_way() } else { is_same() }
    };
    first.fields.len() == second.fields.len()
        && first.fields.entries().zip(second.fields.entries()).all(is_same_field)
        && are_equal_but_for(first.model.node, second.model.node, &["properties", "title"])
        && (has_own_name_as_title(first.model) && has_own_name_as_title(second.model)
            || first.model.node.text("title") == second.model.node.text("title"))
}

fn refers_to(schema: Node, model: Model) -> bool {
    schema.text("$ref").rsplit('/').next() == Some(model.name)
}

fn has_own_name_as_title(model: Model) -> bool {
    model.is_called(model.node.text("title"))
}

fn are_equal_but_for(first: Node, second: Node, skipped: &[&str]) -> bool {
    let mut theirs = second.entries().filter(|(key, _)| !skipped.contains(key));
    let mut own = first.entries().filter(|(key, _)| !skipped.contains(key));
    own.all(|(key, value)| theirs.next().is_some_and(|(name, other)| key == name && value.is_equal(other)))
        && theirs.next().is_none()
}
