//! The schema graph. Shapes are merged when first needed and then shared, so a model costs the same however often it is used.

mod facts;
mod keywords;
mod merge;

pub use facts::{Choices, Facts, Type, Types};

use super::{BoundaryReason, Broken, References, Target};
use crate::syntax::Node;
use keywords::Keywords;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// The properties that one call may merge. A document of 20 MiB cannot hold so many, but `allOf` can multiply them.
const MERGE_BUDGET: usize = 600_000;
const MAX_WRAPPERS: usize = 64;

/// Schemas that all apply to one value.
pub type Parts<'a> = SmallVec<[Node<'a>; 1]>;

/// A schema at one place where it is used.
#[derive(Clone)]
pub struct Schema<'a> {
    /// The first named model on the way to the shape.
    pub model: Option<Target<'a>>,
    /// The first `$ref` on the way.
    pub reference: Option<&'a str>,
    /// All that applies here.
    pub facts: Facts<'a>,
    /// What this place adds to `model`.
    pub site: Option<Box<Facts<'a>>>,
    pub shape: Rc<Shape<'a>>,
    pub broken: Option<Broken<'a>>,
}

/// The structure of a value, with `allOf` merged. What lies inside it is not resolved yet.
#[derive(Default)]
pub struct Shape<'a> {
    pub properties: Vec<Property<'a>>,
    pub items: Parts<'a>,
    pub tuple: Vec<Node<'a>>,
    /// A map's values, each with the pattern of its keys if there is one.
    pub values: Vec<(Option<&'a str>, Parts<'a>)>,
    /// The value is one variant of each of these.
    pub unions: Vec<Vec<Variant<'a>>>,
    /// The property that tells the variants apart.
    pub discriminator: Option<&'a str>,
    /// For a variant that extends its parent: the discriminating property, and the value that it has here.
    pub selected: Option<(&'a str, &'a str)>,
    /// Members of `allOf` that could not be read.
    pub gaps: Vec<Broken<'a>>,
    facts: Facts<'a>,
}

pub struct Property<'a> {
    pub name: &'a str,
    pub required: bool,
    pub parts: Parts<'a>,
}

#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub target: Target<'a>,
    /// The discriminator's value that selects it.
    pub tag: Option<&'a str>,
}

pub struct Tag<'a> {
    pub value: &'a str,
    /// Whether the variant's own fields show it already.
    pub is_in_variant: bool,
}

pub struct Graph<'a> {
    pub references: &'a References<'a>,
    shapes: RefCell<FxHashMap<SmallVec<[usize; 1]>, Rc<Shape<'a>>>>,
    scalar: Rc<Shape<'a>>,
    /// The models that extend each model.
    subtypes: OnceCell<FxHashMap<usize, Vec<Target<'a>>>>,
    spent: Cell<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(references: &'a References<'a>) -> Self {
        Self {
            references,
            shapes: RefCell::default(),
            scalar: Rc::default(),
            subtypes: OnceCell::new(),
            spent: Cell::new(0),
        }
    }

    /// A schema that is given by name rather than by a reference.
    pub fn named(&self, target: Target<'a>) -> Schema<'a> {
        let schema = self.schema(&[target.node]);
        if target.name.is_none() {
            schema
        } else {
            Schema { model: Some(target), site: Some(Box::default()), ..schema }
        }
    }

    /// Looks through wrappers (a reference, an `allOf` of one, a union with null) to the shape, gathering facts on the way.
    pub fn schema(&self, parts: &[Node<'a>]) -> Schema<'a> {
        let shape = self.scalar.clone();
        let mut schema =
            Schema { model: None, reference: None, facts: Facts::default(), site: None, shape, broken: None };
        let mut parts = Parts::from_slice(parts);
        for _ in 0..MAX_WRAPPERS {
            if parts.len() > 1 {
                parts = self.without_notes(&parts, &mut schema.facts);
            }
            let [node] = parts[..] else { return self.with_shape(schema, &parts) };
            let known = self.shapes.borrow().contains_key(&[node.id()][..]);
            let own = if known { None } else { Some(Keywords::read(node)) };
            let Some(own) = own.filter(|own| !own.has_structure() && own.link_count() <= 1) else {
                return self.with_shape(schema, &parts);
            };
            schema.facts.inherit(&own.facts);
            parts = own.all_of.into_iter().flat_map(Node::items).chain(own.unions.into_iter().flatten()).collect();
            let Some(reference) = own.reference else { continue };
            schema.reference = schema.reference.or(reference.str());
            match self.references.resolve(reference) {
                Ok(target) => {
                    if schema.model.is_none() && target.name.is_some() {
                        (schema.model, schema.site) = (Some(target), Some(Box::new(schema.facts.clone())));
                    }
                    parts.push(target.node);
                }
                Err(broken) => return Schema { broken: Some(broken), ..schema },
            }
        }
        // A very long chain, or a circle of bare references.
        let schema = self.with_shape(schema, &parts);
        let is_empty = schema.facts.types.is_empty() && schema.shape.is_scalar();
        let circle = Broken { reason: BoundaryReason::CircularRef, reference: schema.reference.unwrap_or_default() };
        Schema { broken: schema.broken.or(is_empty.then_some(circle)), ..schema }
    }

    /// The discriminator's value for a variant of `parent`. The variant's own constant beats one that is only implied.
    pub fn tag(&self, parent: &Shape<'a>, variant: &Variant<'a>, schema: &Schema<'a>) -> Option<Tag<'a>> {
        let property = schema.shape.properties.iter().find(|property| Some(property.name) == parent.discriminator);
        let choices = property
            .and_then(|property| self.schema(&property.parts).facts.choices)
            .filter(|choices| choices.count() == 1);
        match choices.and_then(|choices| choices.values().next()?.str()) {
            Some(value) => Some(Tag { value, is_in_variant: true }),
            None => variant.tag.map(|value| Tag { value, is_in_variant: schema.shape.selected.is_some() }),
        }
    }

    /// Moves the parts that only add facts into `facts`, and drops a reference that is merely repeated.
    fn without_notes(&self, parts: &[Node<'a>], facts: &mut Facts<'a>) -> Parts<'a> {
        self.spend(parts.len());
        let (mut kept, mut last_reference) = (Parts::new(), None);
        for part in parts.iter().rev() {
            let own = Keywords::read(*part);
            let reference = own.reference.and_then(Node::str).filter(|_| own.link_count() == 1);
            if own.has_structure() || own.link_count() > 0 && (reference.is_none() || reference != last_reference) {
                last_reference = reference.filter(|_| !own.has_structure());
                kept.push(*part);
            } else {
                facts.inherit(&own.facts);
            }
        }
        kept.reverse();
        kept
    }

    fn with_shape(&self, mut schema: Schema<'a>, parts: &[Node<'a>]) -> Schema<'a> {
        if parts.is_empty() {
            return schema;
        }
        let key: SmallVec<[usize; 1]> = parts.iter().map(|part| part.id()).collect();
        let known = self.shapes.borrow().get(&key).cloned();
        schema.shape = match known {
            Some(shape) => shape,
            None if self.spent.get() > MERGE_BUDGET => return Schema { broken: Some(Broken::OVER_BUDGET), ..schema },
            None => {
                let shape = Rc::new(self.merge(parts));
                self.shapes.borrow_mut().insert(key, shape.clone());
                shape
            }
        };
        schema.facts.inherit(&schema.shape.facts);
        schema
    }

    fn spend(&self, work: usize) {
        self.spent.set(self.spent.get() + work);
    }
}

impl<'a> Schema<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.model.and_then(|model| model.name)
    }

    /// Tells this shape from every other.
    pub fn id(&self) -> usize {
        Rc::as_ptr(&self.shape) as usize
    }

    /// The declared types, or else those that the structure or the allowed values imply. Unions are not looked into.
    pub fn types(&self) -> Types {
        let (shape, mut types) = (&self.shape, self.facts.types.clone());
        let has_fields = !shape.properties.is_empty() || !shape.values.is_empty();
        if shape.is_list() && !has_fields && matches!(types[..], [] | [Type::Object]) {
            return Types::from_elem(Type::Array, 1);
        }
        if has_fields && !types.contains(&Type::Object) && !shape.is_list() || has_fields && types.is_empty() {
            return Types::from_elem(Type::Object, 1);
        }
        if types.is_empty() {
            for found in self.facts.choices.into_iter().flat_map(Choices::values).map(Type::of) {
                if found != Type::Null && !types.contains(&found) {
                    types.push(found);
                }
            }
        }
        types
    }
}

impl<'a> Shape<'a> {
    /// The parts of each schema that lies directly inside.
    pub fn inner(&self) -> impl Iterator<Item = &[Node<'a>]> {
        let lists =
            self.properties.iter().map(|property| &property.parts).chain(self.values.iter().map(|(_, parts)| parts));
        let singles = self.tuple.iter().chain(self.unions.iter().flatten().map(|variant| &variant.target.node));
        lists.chain([&self.items]).map(Parts::as_slice).chain(singles.map(std::slice::from_ref))
    }

    pub fn is_list(&self) -> bool {
        !self.items.is_empty() || !self.tuple.is_empty()
    }

    pub fn is_scalar(&self) -> bool {
        self.properties.is_empty() && self.values.is_empty() && self.unions.is_empty() && !self.is_list()
    }
}
