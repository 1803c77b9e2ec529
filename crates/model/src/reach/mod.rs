//! What each operation leads to, as it is written. Nothing is merged, so a whole document can be read in one call.

mod finder;
mod marks;

pub use finder::Finder;
pub use marks::Reach;

use super::schema::{Edges, Lineage, Step};
use super::{Entry, References, Target};
use crate::syntax::Node;

/// Words that are met on the way.
#[derive(Debug)]
pub enum Label<'a> {
    Parameter { name: &'a str, description: &'a str },
    FieldName(&'a str),
    FieldDescription(&'a str),
}

/// What a node is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    /// A parameter, a body, a response, a header or a media type.
    Holder,
    /// A schema, with the subtypes that may stand for it.
    Value,
    /// A schema that a subtype extends. Its other subtypes are not reached that way.
    Base,
}

#[derive(Debug)]
enum Encounter<'a> {
    Label(Label<'a>),
    /// Something that is written in place.
    Inner(Step<'a>, Node<'a>, Role),
    /// Something that may be reached from elsewhere too.
    Shared(Node<'a>, Role),
}

/// Reports what lies directly behind a node.
#[inline]
fn read<'a>(references: &References<'a>, node: Node<'a>, role: Role, mut report: impl FnMut(Encounter<'a>)) {
    if role == Role::Holder {
        return read_holder(references, node, report);
    }
    let edges = Edges::read(node, |keyword, value| {
        if keyword == "description" {
            report(Encounter::Label(Label::FieldDescription(value.str().unwrap_or_default())));
        }
    });
    if let Some(target) = edges.reference.and_then(|reference| references.resolve(reference).ok()) {
        report(Encounter::Shared(target.node, role));
    }
    edges.each_inner(|step, schema| report(Encounter::Inner(step, schema, Role::Value)));
    let is_composed = [edges.all_of, edges.one_of, edges.any_of, edges.discriminator].iter().any(Option::is_some);
    if is_composed {
        read_composition(references, node, &edges, role, &mut report);
    }
}

fn read_composition<'a>(
    references: &References<'a>,
    node: Node<'a>,
    edges: &Edges<'a>,
    role: Role,
    report: &mut impl FnMut(Encounter<'a>),
) {
    let lineage = references.lineage();
    let base_role = if lineage.is_subtype(node) { Role::Base } else { role };
    edges.bases().for_each(|base| report(Encounter::Inner(Step::Same, base, base_role)));
    let subtypes = lineage.subtypes_of(node);
    if role == Role::Base && (!subtypes.is_empty() || edges.discriminator.is_some()) {
        return;
    }
    edges.variants().for_each(|variant| report(Encounter::Inner(Step::Same, variant, Role::Value)));
    let mapping = edges.discriminator.into_iter().flat_map(Lineage::mapping);
    let mapped = mapping.filter_map(|(_, reference)| references.resolve(reference).ok());
    let unlisted = if edges.variants().next().is_some() { &[] } else { subtypes };
    for variant in mapped.chain(unlisted.iter().copied().map(Target::from)) {
        report(Encounter::Shared(variant.node, Role::Value));
    }
}

fn read_holder<'a>(references: &References<'a>, node: Node<'a>, mut report: impl FnMut(Encounter<'a>)) {
    let mut name = "";
    let mut description = "";
    let mut is_body = false;
    for (key, value) in node.entries() {
        match key {
            "name" => name = value.str().unwrap_or_default(),
            "description" => description = value.str().unwrap_or_default(),
            "in" => is_body = value.str() == Some("body"),
            "schema" | "items" | "itemSchema" => report(Encounter::Inner(Step::Same, value, Role::Value)),
            "content" | "headers" => {
                value.entries().for_each(|(_, inner)| report(Encounter::Inner(Step::Same, inner, Role::Holder)));
            }
            "$ref" => {
                if let Ok(target) = references.resolve(value) {
                    report(Encounter::Shared(target.node, Role::Holder));
                }
            }
            _ => {}
        }
    }
    if !name.is_empty() && !is_body {
        report(Encounter::Label(Label::Parameter { name, description }));
    }
}

fn each_holder<'a>(entry: &Entry<'a>, mut visit: impl FnMut(Node<'a>)) {
    entry.item.list("parameters").for_each(&mut visit);
    for (key, value) in entry.node.entries() {
        match key {
            "parameters" => value.items().for_each(&mut visit),
            "requestBody" => visit(value),
            "responses" => value.entries().for_each(|(_, response)| visit(response)),
            _ => {}
        }
    }
}
