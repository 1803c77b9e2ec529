//! The generics that a back end's language had before its generator wrote every instance out.
//!
//! Names only hint at one. It is proved from structure: the template with the arguments put in is exactly the model.

mod hints;
mod likeness;

use super::schema::{Graph, Schema, Slot};
use super::{Model, names};
use likeness::Class;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

const MAX_PARAMETERS: usize = 3;

#[derive(Debug)]
pub struct Generic<'a> {
    /// No model has it, unless one that this generic stands for.
    pub identifier: String,
    /// The model whose fields it has, but for the holes.
    pub template: Model<'a>,
    pub holes: Vec<Hole<'a>>,
    /// The template is an envelope, whose placeholders stand unless they are replaced.
    pub has_defaults: bool,
}

/// A field whose type is a parameter.
#[derive(Debug)]
pub struct Hole<'a> {
    pub property: &'a str,
    /// The field is a list, and the parameter its element.
    pub is_element: bool,
    pub description: Option<&'a str>,
}

#[derive(Debug)]
pub struct Instance<'a> {
    pub generic: Rc<Generic<'a>>,
    /// For each hole. Those at the end that are left to their defaults are missing.
    pub arguments: Vec<Schema<'a>>,
}

/// Finds a generic when one of its instances is first asked about.
#[derive(Debug, Default)]
pub struct Generics<'a> {
    /// The base names that have been looked into.
    explored: RefCell<FxHashSet<String>>,
    by_instance: RefCell<FxHashMap<usize, Option<Rc<Generic<'a>>>>>,
    by_envelope: RefCell<FxHashMap<usize, Option<Rc<Generic<'a>>>>>,
}

impl<'a> Generics<'a> {
    /// The generic of a model such as `Result«User»` or `ResultUser`.
    pub fn of_model(&self, graph: &Graph<'a>, model: Model<'a>) -> Option<Rc<Generic<'a>>> {
        if let Some(known) = self.by_instance.borrow().get(&model.node.id()) {
            return known.clone();
        }
        if let Some(hint) = hints::read(&graph.references, model) {
            self.explore(graph, &hint.base);
        }
        self.by_instance.borrow_mut().entry(model.node.id()).or_default().clone()
    }

    /// The generic that TypeScript shows under this name.
    pub fn named(&self, graph: &Graph<'a>, identifier: &str) -> Option<Rc<Generic<'a>>> {
        self.explore(graph, identifier);
        self.explore(graph, identifier.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_'));
        self.by_instance.borrow().values().flatten().find(|generic| generic.identifier == identifier).cloned()
    }

    pub fn instance(&self, graph: &Graph<'a>, model: Model<'a>) -> Option<Instance<'a>> {
        let generic = self.of_model(graph, model)?;
        let shape = graph.definition(model).shape;
        let argument = |hole: &Hole<'a>| Some(hole.argument(graph, &shape.property(hole.property)?.slot));
        let arguments = generic.holes.iter().map(argument).collect::<Option<_>>()?;
        Some(Instance { generic, arguments })
    }

    /// An `allOf` of an envelope and what its placeholders are here, as swaggo and NestJS write it.
    pub fn filled_envelope(&self, graph: &Graph<'a>, schema: &Schema<'a>) -> Option<Instance<'a>> {
        let &[envelope] = &schema.shape.bases[..] else { return None };
        let generic = self.of_envelope(graph, envelope)?;
        let base = graph.definition(envelope);
        if !schema.only_differs_in_fields(&base) || base.shape.properties.len() != schema.shape.properties.len() {
            return None;
        }
        let mut arguments = Vec::new();
        let mut given = 0;
        for (own, inherited) in schema.shape.properties.iter().zip(&base.shape.properties) {
            let hole = generic.holes.iter().find(|hole| hole.property == own.name);
            let is_inherited = own.slot.is_same(&inherited.slot);
            if own.name != inherited.name || own.required != inherited.required || hole.is_none() && !is_inherited {
                return None;
            }
            arguments.extend(hole.map(|hole| hole.argument(graph, &own.slot)));
            if !is_inherited {
                given = arguments.len();
            }
        }
        arguments.truncate(given);
        (given > 0).then_some(Instance { generic, arguments })
    }

    /// The generic that a model is if its placeholders are parameters.
    pub fn of_envelope(&self, graph: &Graph<'a>, model: Model<'a>) -> Option<Rc<Generic<'a>>> {
        let read = || {
            let identifier = graph.references.names().identifier(model)?.into_owned();
            let base = graph.definition(model);
            let placeholders = base.shape.properties.iter().filter(|property| property.slot.is_placeholder());
            let hole = |property: &super::schema::Property<'a>| Hole {
                property: property.name,
                is_element: false,
                description: graph.schema(&property.slot).notes.description,
            };
            let holes: Vec<_> = placeholders.map(hole).collect();
            let is_plain = base.model.is_none() && !base.has_variants() && !base.rules.is_nullable();
            let fits = is_plain && (1..=MAX_PARAMETERS).contains(&holes.len()) && self.of_model(graph, model).is_none();
            fits.then(|| Rc::new(Generic { identifier, template: model, holes, has_defaults: true }))
        };
        self.by_envelope.borrow_mut().entry(model.node.id()).or_insert_with(read).clone()
    }

    /// Sorts the models that hint at one base name into generics. The one with the most instances gets the name.
    fn explore(&self, graph: &Graph<'a>, base: &str) {
        if base.is_empty() || !self.explored.borrow_mut().insert(base.into()) {
            return;
        }
        let references = &graph.references;
        let candidates = references.models().filter(|model| hints::may_have_base(model.name, base));
        let hinted: Vec<_> =
            candidates.filter_map(|model| hints::read(references, model)).filter(|hint| hint.base == base).collect();
        let mut classes = likeness::classes(&hinted);
        classes.sort_by_key(|class| std::cmp::Reverse(class.models.len()));

        let names = references.names();
        let stem = names::short(base);
        let mut identifiers = [stem.to_string()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        for Class { models, holes } in classes {
            let is_member = |owner: Model| models.iter().any(|model| model.node.id() == owner.node.id());
            let is_free = |name: &String| !names.is_taken(name) || names.model(name).is_some_and(is_member);
            let identifier = identifiers.find(is_free).unwrap_or_default();
            let generic = Rc::new(Generic { identifier, template: models[0], holes, has_defaults: false });
            self.by_instance.borrow_mut().extend(models.iter().map(|model| (model.node.id(), Some(generic.clone()))));
        }
    }
}

impl<'a> Hole<'a> {
    /// The type in this hole, without the words that the generic has for it already.
    fn argument(&self, graph: &Graph<'a>, slot: &Slot<'a>) -> Schema<'a> {
        let mut schema = graph.schema(slot);
        if self.is_element {
            return graph.schema(&schema.shape.items.slot);
        }
        let notes = schema.overlay.as_mut().map_or(&mut schema.notes, |overlay| &mut overlay.notes);
        notes.description.take_if(|own| Some(*own) == self.description);
        schema
    }
}
