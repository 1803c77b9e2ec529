//! The keywords that test a value against further schemas: `not`, `if`, `contains` and the dependencies of fields.

use super::Slot;
use crate::syntax::Node;

#[derive(Clone, Debug)]
pub enum Condition<'a> {
    Not(Slot<'a>),
    /// A branch that is not written is an empty slot, which allows anything.
    If {
        test: Slot<'a>,
        then: Slot<'a>,
        otherwise: Slot<'a>,
    },
    Contains {
        element: Slot<'a>,
        least: f64,
        most: f64,
    },
    /// An object that has `field` must have `other` too.
    RequiredWith {
        field: &'a str,
        other: &'a str,
    },
    /// An object that has `field` must fit `schema` too.
    SchemaWith {
        field: &'a str,
        schema: Slot<'a>,
    },
}

impl<'a> Condition<'a> {
    /// `keywords` are those of one schema object, since `then` belongs to the `if` beside it.
    pub(super) fn lower(keywords: &[(&'a str, Node<'a>)]) -> Vec<Self> {
        let get = |wanted| keywords.iter().find(|(keyword, _)| *keyword == wanted).map(|(_, node)| *node);
        let slot = |keyword| get(keyword).map(Slot::from);
        let mut all = Vec::from_iter(slot("not").map(Self::Not));
        all.extend(slot("if").map(|test| Self::If {
            test,
            then: slot("then").unwrap_or_default(),
            otherwise: slot("else").unwrap_or_default(),
        }));
        all.extend(slot("contains").map(|element| Self::Contains {
            element,
            least: get("minContains").and_then(Node::number).unwrap_or(1.0),
            most: get("maxContains").and_then(Node::number).unwrap_or(f64::INFINITY),
        }));
        let tables = ["dependentRequired", "dependentSchemas", "dependencies"].map(get);
        for (field, dependent) in tables.into_iter().flatten().flat_map(Node::entries) {
            if dependent.is_array() {
                all.extend(dependent.strings().map(|other| Self::RequiredWith { field, other }));
            } else {
                all.push(Self::SchemaWith { field, schema: dependent.into() });
            }
        }
        all
    }
}
