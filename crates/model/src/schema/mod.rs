//! The one schema model: what a value may be. Trees, TypeScript, generated code, comparison and checking all read it.
//!
//! `written` reads one schema object, `merge` composes several into a `Shape`, and `Graph` does so when a shape is first
//! needed and then shares it, so a model costs the same however often it is used.

mod choices;
mod conditions;
mod edges;
mod family;
mod graph;
mod mask;
mod merge;
mod notes;
mod rules;
mod types;
mod variants;
mod written;

#[cfg(test)]
mod tests;

pub use choices::{Choice, Choices, Literal};
pub use conditions::Condition;
pub use edges::{Edges, Step};
pub use family::Lineage;
pub use graph::Graph;
pub use mask::Mask;
pub use notes::Notes;
pub use rules::{Limit, LimitKind, Rules};
pub use types::Types;
pub use variants::{Branch, Tag};

use super::Model;
use crate::syntax::Node;
use crate::warning::Gap;
use smallvec::SmallVec;
use std::rc::Rc;

/// Which way a value travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// From the client to the server. It has no `readOnly` fields.
    Request,
    /// It has no `writeOnly` fields.
    Response,
}

/// A place that holds a value, not resolved yet: the schema objects that all apply there. With none, anything goes.
#[derive(Clone, Debug, Default)]
pub struct Slot<'a> {
    parts: SmallVec<[Node<'a>; 1]>,
    edit: Option<Edit<'a>>,
}

/// What something outside a schema says about it.
#[derive(Clone, Debug)]
enum Edit<'a> {
    /// The values that are meant here, such as a subtype's tags.
    Prefer(Choices),
    /// The same, where they are only the names of classes. They count only if the schema's own enum bears them out.
    Guess(Choices),
    Hide(Rc<Mask<'a>>),
    Upload,
    /// A list of what the schema describes.
    List,
}

/// A schema at one place where it is used.
#[derive(Clone, Debug)]
pub struct Schema<'a> {
    /// The first named model on the way to the shape.
    pub model: Option<Model<'a>>,
    /// The first `$ref` on the way.
    pub reference: Option<&'a str>,
    pub notes: Notes<'a>,
    pub rules: Rules<'a>,
    pub shape: Rc<Shape<'a>>,
    pub gaps: Vec<Gap>,
    /// Present if the value is just `model`, so that its name can stand for it.
    pub overlay: Option<Box<Overlay<'a>>>,
}

/// What a place adds to the model that it refers to.
#[derive(Clone, Debug, Default)]
pub struct Overlay<'a> {
    pub notes: Notes<'a>,
    /// Its format and limits, and whether it adds null.
    pub rules: Rules<'a>,
}

/// The inside of a value, with `allOf` merged.
#[derive(Clone, Debug, Default)]
pub struct Shape<'a> {
    /// Tells this shape from every other of its graph.
    pub id: usize,
    pub properties: Vec<Property<'a>>,
    /// The values of the keys that match each pattern.
    pub patterns: Vec<(&'a str, Slot<'a>)>,
    /// The values of all other keys.
    pub other_values: Rest<'a>,
    pub keys: Slot<'a>,
    pub tuple: Vec<Slot<'a>>,
    /// The elements after the tuple.
    pub items: Rest<'a>,
    /// What a string encodes.
    pub content: Slot<'a>,
    /// The value is a variant of each of these.
    pub unions: Vec<Union<'a>>,
    pub conditions: Vec<Condition<'a>>,
    /// The keywords that `conditions` come from, for showing as they are written.
    pub written_conditions: Vec<(&'a str, Node<'a>)>,
    /// The named models that it extends directly.
    pub bases: Vec<Model<'a>>,
    /// It is no model's definition.
    pub is_nameless: bool,
    /// The types that variants declare beside a structure that declares none.
    pub variant_types: Types,
    /// These three hold wherever the shape is used. A `Schema` has them, with what its own place adds.
    pub notes: Notes<'a>,
    pub rules: Rules<'a>,
    pub gaps: Vec<Gap>,
}

/// The members of an object or an array that are not listed.
#[derive(Clone, Debug, Default)]
pub struct Rest<'a> {
    pub slot: Slot<'a>,
    /// Members that a variant or a condition describes count as listed too.
    pub is_unevaluated: bool,
}

#[derive(Clone, Debug)]
pub struct Property<'a> {
    pub name: &'a str,
    pub required: bool,
    /// Empty for a name that is only required.
    pub slot: Slot<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnionKind {
    /// No value may fit two variants.
    OneOf,
    AnyOf,
}

#[derive(Clone, Debug)]
pub struct Union<'a> {
    pub kind: UnionKind,
    /// The property that tells the variants apart.
    pub discriminator: Option<&'a str>,
    /// Every variant extends the shape that has this union, and so has its fields.
    pub has_only_subtypes: bool,
    variants: Vec<Variant<'a>>,
}

#[derive(Clone, Debug)]
struct Variant<'a> {
    source: VariantSource<'a>,
    tags: family::Tags<'a>,
}

#[derive(Clone, Debug)]
enum VariantSource<'a> {
    Listed(Slot<'a>),
    /// A model that only a discriminator leads to.
    Implied(Model<'a>, Option<Rc<Mask<'a>>>),
    /// The shape that has the union, with nothing added.
    Itself,
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Request { Self::Response } else { Self::Request }
    }

    /// Whether a field with these notes travels this way.
    pub fn carries(self, notes: &Notes) -> bool {
        match self {
            Self::Request => !notes.read_only,
            Self::Response => !notes.write_only,
        }
    }
}

impl<'a> From<Node<'a>> for Slot<'a> {
    fn from(schema: Node<'a>) -> Self {
        Self { parts: SmallVec::from_elem(schema, 1), edit: None }
    }
}

impl<'a> Slot<'a> {
    /// A file, where the document lost its type.
    pub fn upload() -> Self {
        Self { parts: SmallVec::new(), edit: Some(Edit::Upload) }
    }

    pub fn into_list(self) -> Self {
        Self { edit: Some(Edit::List), ..self }
    }

    pub fn hiding(&self, mask: &Rc<Mask<'a>>) -> Self {
        Self { parts: self.parts.clone(), edit: Some(Edit::Hide(mask.clone())) }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.edit.is_none()
    }

    /// Its schema objects, if they are all that there is to it.
    pub fn plain_parts(&self) -> Option<&[Node<'a>]> {
        self.edit.is_none().then_some(&self.parts)
    }

    pub fn only_part(&self) -> Option<Node<'a>> {
        if let [only] = self.parts[..] { Some(only) } else { None }
    }

    /// Whether some part is the schema `false`.
    pub fn is_forbidden(&self) -> bool {
        self.parts.iter().any(|part| part.bool() == Some(false))
    }

    /// Whether it is what generators write for a generic's parameter.
    pub fn is_placeholder(&self) -> bool {
        matches!(self.parts[..], [part] if written::Written::read(part).is_placeholder())
    }

    /// Whether it is a file, or a list of them, with no reference on the way. It needs no graph, so lowering can ask.
    pub fn is_written_as_file(&self) -> bool {
        let element = self.only_part().map(|part| part.get("items").unwrap_or(part));
        element.is_some_and(|element| written::Written::read(element).rules.is_binary())
    }

    /// Whether this is `base` as a subtype has it, with at most its tags narrowed.
    pub fn is_inherited_from(&self, base: &Slot) -> bool {
        self.parts.iter().map(|part| part.id()).eq(base.parts.iter().map(|part| part.id()))
    }

    /// Whether both are the very same schema objects, as a field and a subtype's copy of it are.
    pub fn is_same(&self, other: &Slot) -> bool {
        let is_unedited = self.edit.is_none() && other.edit.is_none();
        is_unedited && self.is_inherited_from(other)
    }

    /// Whether both are written alike. In one document, they then mean the same.
    pub fn is_written_like(&self, other: &Slot) -> bool {
        let is_unedited = self.edit.is_none() && other.edit.is_none();
        is_unedited
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(|(own, theirs)| own.is_equal(*theirs))
    }
}

impl Rest<'_> {
    /// Whether there may be no such members.
    pub fn is_closed(&self) -> bool {
        self.slot.is_forbidden()
    }

    /// Whether the document says that there are such members.
    pub fn is_described(&self) -> bool {
        !self.slot.is_empty() && !self.is_closed()
    }
}

impl<'a> Schema<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.model.map(|model| model.name)
    }

    /// The declared types or else those that the structure implies, without null unless that is all.
    /// Structure binds only the values of its own kind, so variants may add others. With neither, they do not count.
    pub fn kinds(&self) -> Types {
        let declared = self.rules.types - Types::NULL;
        if declared == Types::NONE {
            return self.rules.types;
        }
        if !declared.is_any() {
            return declared;
        }
        match (self.shape.has_fields(), self.shape.is_list()) {
            (true, true) => Types::OBJECT | Types::ARRAY | self.shape.variant_types,
            (true, false) => Types::OBJECT | self.shape.variant_types,
            (false, true) => Types::ARRAY | self.shape.variant_types,
            (false, false) if self.rules.is_binary() => Types::STRING,
            (false, false) => declared,
        }
    }

    /// The types that a value may have, null included. This departs from JSON Schema on purpose: generators leave `type`
    /// out of their models, so `{properties: {id: {}}}` allows only an object and `{items: {}}` only a list.
    pub fn allowed_types(&self) -> Types {
        let is_implied = self.kinds() != self.rules.types - Types::NULL && self.rules.types != Types::NULL;
        match is_implied {
            true if self.rules.is_nullable() => self.kinds() | Types::NULL,
            true => self.kinds(),
            false => self.rules.types,
        }
    }

    /// Whether the document marks it as a password, or as something that is never read back.
    pub fn is_credential(&self) -> bool {
        self.rules.format == Some("password") || self.notes.write_only
    }

    pub fn has_variants(&self) -> bool {
        !self.shape.unions.is_empty()
    }

    /// Whether it has fields or elements, and may be a value that they apply to.
    pub fn has_structure(&self) -> bool {
        let kinds = self.kinds();
        self.shape.has_fields() && kinds.has(Types::OBJECT) || self.shape.is_list() && kinds.has(Types::ARRAY)
    }

    /// Whether it says nothing that `base`, which it extends, does not, apart from named fields.
    pub fn only_differs_in_fields(&self, base: &Self) -> bool {
        let own = &self.shape;
        let inherited = &base.shape;
        self.kinds() == Types::OBJECT
            && base.kinds() == Types::OBJECT
            && self.gaps.is_empty()
            && !own.is_list()
            && own.unions.is_empty()
            && inherited.unions.is_empty()
            && own.patterns.len() == inherited.patterns.len()
            && own.keys.is_same(&inherited.keys)
            && (own.other_values.slot.is_same(&inherited.other_values.slot) || own.other_values.is_closed())
    }

    /// Why nothing at all is known of the value, if that is so.
    pub fn broken(&self) -> Option<&Gap> {
        let is_unreadable =
            |gap: &&Gap| matches!(gap, Gap::Missing(_) | Gap::External(_) | Gap::Circular(_) | Gap::OverBudget);
        self.gaps.iter().find(is_unreadable).filter(|_| self.shape.is_scalar())
    }

    /// What a reader of the types would still miss.
    pub fn caveats(&self) -> impl Iterator<Item = Gap> {
        let conditions = self.shape.written_conditions.iter();
        let adds_fields = conditions.filter(|(keyword, _)| matches!(*keyword, "then" | "else" | "dependentSchemas"));
        self.gaps.iter().cloned().chain(adds_fields.take(1).map(|(keyword, _)| Gap::Conditional((*keyword).into())))
    }
}

impl<'a> Shape<'a> {
    pub fn property(&self, name: &str) -> Option<&Property<'a>> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// What stands at one position of a list.
    pub fn element(&self, index: usize) -> &Slot<'a> {
        self.tuple.get(index).unwrap_or(&self.items.slot)
    }

    /// The property that tells its variants apart.
    pub fn discriminator(&self) -> Option<&'a str> {
        self.unions.iter().find_map(|union| union.discriminator)
    }

    /// A map's values, each with the pattern of its keys if there is one.
    pub fn map_values(&self) -> impl Iterator<Item = (Option<&'a str>, &Slot<'a>)> {
        let by_pattern = self.patterns.iter().map(|(pattern, slot)| (Some(*pattern), slot));
        by_pattern.chain(self.other_values.is_described().then_some((None, &self.other_values.slot)))
    }

    /// The places directly inside, variants aside.
    pub fn inner(&self) -> impl Iterator<Item = &Slot<'a>> {
        let fields = self.properties.iter().map(|property| &property.slot);
        let values = self.map_values().map(|(_, slot)| slot);
        fields.chain(values).chain(&self.tuple).chain([&self.items.slot, &self.content]).filter(|slot| !slot.is_empty())
    }

    pub fn has_fields(&self) -> bool {
        !self.properties.is_empty() || self.map_values().next().is_some() || !self.keys.is_empty()
    }

    pub fn is_list(&self) -> bool {
        !self.items.slot.is_empty() || !self.tuple.is_empty()
    }

    pub fn is_scalar(&self) -> bool {
        !self.has_fields() && !self.is_list() && self.unions.is_empty() && self.content.is_empty()
    }
}
