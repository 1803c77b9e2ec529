//! Gives types their names, and declares each model once, nearest first, so that cycles cost nothing.

use super::one_way::{DirectionalShapes, ReachableShapes};
use super::printer::Flavor;
use super::syntax::{Comment, Declaration, Type};
use crate::model::Document;
use crate::model::schema::{Choices, Property};
use crate::model::schema::{Direction, Graph, Notes, Schema, Slot};
use crate::model::{Generic, Generics, Model, names};
use crate::syntax::OrderedMap;
use crate::warning::Warning;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::collections::VecDeque;
use std::rc::Rc;

pub(super) const TYPE_PARAMETERS: [&str; 3] = ["T", "U", "V"];

#[derive(Debug)]
pub struct Writer<'g, 'a> {
    pub graph: &'g Graph<'a>,
    pub(super) generics: &'g Generics<'a>,
    pub flavor: Flavor,
    /// The type of a 64-bit integer in a file, where the user has chosen one.
    pub int64: Option<&'static str>,
    /// The values of each named enum that has been declared in a file.
    pub enums: BTreeMap<String, Choices>,
    /// Every field of a response is typed as present.
    requires_responses: bool,
    /// The way that the values being written travel.
    pub direction: Direction,
    pub(super) warnings: IndexSet<Warning>,
    /// The sizes of integer that have been used.
    pub(super) integers: IndexSet<&'static str>,
    /// The shapes without a name that have been written out once.
    pub(super) written_inline: FxHashSet<(usize, bool)>,
    pub(super) written_bytes: usize,
    sent: ReachableShapes<'a>,
    received: ReachableShapes<'a>,
    directional: DirectionalShapes,
    identifiers: FxHashMap<Declarable, String>,
    claimed: FxHashSet<String>,
    /// The last number given to each name, so that many clashes stay linear.
    clashes: FxHashMap<String, usize>,
    undeclared: VecDeque<(String, Pending<'a>, Direction)>,
    declared: OrderedMap<String, Declaration>,
}

/// What has an identifier. The flag is set for the form that a request takes, where that differs.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Declarable {
    Model(usize, bool),
    Shape(usize, bool),
    Generic(usize),
}

#[derive(Debug)]
enum Pending<'a> {
    Model(Model<'a>),
    Nameless(Box<Schema<'a>>),
    Generic(Rc<Generic<'a>>),
}

/// Where a type is being written.
#[derive(Clone, Copy, Debug)]
pub struct Position<'n> {
    /// The name of the field or declaration, for messages and for naming a shape that has none.
    pub name: &'n str,
    /// The declaration that it is in.
    pub owner: &'n str,
    pub(super) depth: usize,
}

impl<'n> Position<'n> {
    pub fn new(name: &'n str) -> Self {
        Self { name, owner: name, depth: 0 }
    }

    pub fn field(self, name: &'n str) -> Self {
        Self { name, ..self.deeper() }
    }

    pub(super) fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub(super) fn place(self) -> String {
        if self.name == self.owner { self.name.into() } else { format!("{}.{}", self.owner, self.name) }
    }
}

impl<'g, 'a> Writer<'g, 'a> {
    pub fn new(graph: &'g Graph<'a>, generics: &'g Generics<'a>, flavor: Flavor) -> Self {
        Self {
            graph,
            generics,
            flavor,
            int64: None,
            enums: BTreeMap::new(),
            requires_responses: false,
            direction: Direction::Response,
            warnings: IndexSet::new(),
            integers: IndexSet::new(),
            written_inline: FxHashSet::default(),
            written_bytes: 0,
            sent: ReachableShapes::default(),
            received: ReachableShapes::default(),
            directional: DirectionalShapes::default(),
            identifiers: FxHashMap::default(),
            claimed: FxHashSet::default(),
            clashes: FxHashMap::default(),
            undeclared: VecDeque::new(),
            declared: OrderedMap::default(),
        }
    }

    /// A model that some response holds then has a second form for requests. That is decided for the whole document,
    /// so that choosing more operations renames no type.
    pub fn require_responses(&mut self, document: &Document<'a>) {
        self.requires_responses = true;
        for entry in document.operations() {
            self.received
                .roots
                .extend(document.operation(entry).responses.into_iter().map(|response| response.payload.slot));
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.insert(warning);
    }

    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.warnings.drain(..).collect()
    }

    /// A name that no model of the document has, and that has not been given out.
    pub fn claim(&mut self, name: String) -> String {
        let mut candidate = name.clone();
        while self.graph.references.names().is_taken(&candidate) || !self.claimed.insert(candidate.clone()) {
            let number = self.clashes.entry(name.clone()).and_modify(|number| *number += 1).or_insert(2);
            candidate = format!("{name}_{number}");
        }
        candidate
    }

    /// Every model that has been referred to, and those that they lead to.
    pub fn declarations(&mut self) -> Vec<Declaration> {
        self.declare_pending();
        let mut declarations: Vec<_> = self.declared.drain(..).map(|(_, declaration)| declaration).collect();
        self.integers.sort();
        for name in self.integers.drain(..) {
            let number = Type::Keyword("number");
            let (value, about) = match (name, self.flavor) {
                ("int32", _) => (number, ""),
                (_, Flavor::Terse) => (number, "JS rounds past 2^53"),
                (_, Flavor::Source) if self.int64.is_some() => {
                    (self.int64.map_or(number, Type::Keyword), "A 64-bit integer.")
                }
                (_, Flavor::Source) => (
                    Type::Union(vec![number, Type::Keyword("string")]),
                    "A 64-bit integer. Past 2^53, where a number would be rounded, it is a string of digits.",
                ),
            };
            declarations.push(Declaration::new(name.into(), value, Comment::of(about)));
        }
        declarations
    }

    pub(super) fn declare_pending(&mut self) {
        while let Some((identifier, pending, direction)) = self.undeclared.pop_front() {
            self.direction = direction;
            let declaration = self.declaration(identifier.clone(), pending);
            // An envelope is declared as a generic if it is used as one anywhere.
            if !declaration.parameters.is_empty() || !self.declared.contains_key(&identifier) {
                self.declared.insert(identifier, declaration);
            }
        }
    }

    pub(super) fn declare_alone(mut self, model: Model<'a>) -> Declaration {
        match self.generics.of_model(self.graph, model).or_else(|| self.generics.of_envelope(self.graph, model)) {
            Some(generic) => self.declaration(generic.identifier.clone(), Pending::Generic(generic)),
            None => {
                let identifier = self.declare(model);
                self.declaration(identifier, Pending::Model(model))
            }
        }
    }

    fn declaration(&mut self, identifier: String, pending: Pending<'a>) -> Declaration {
        let mut comment = Comment::default();
        let at = Position::new(&identifier);
        let mut parameters = Vec::new();
        let value = match pending {
            Pending::Nameless(schema) => self.structure(&schema, at, &mut comment),
            Pending::Model(model) => self.definition(model, at, &mut comment),
            Pending::Generic(generic) => {
                let (defaults, value) = self.template(&generic, at, &mut comment);
                parameters.extend(TYPE_PARAMETERS.into_iter().zip(defaults));
                value
            }
        };
        Declaration { name: identifier, parameters, value, comment }
    }

    /// The identifier of a model, which will be declared.
    pub(super) fn declare(&mut self, model: Model<'a>) -> String {
        let is_input = self.flavor == Flavor::Source && self.is_input(&self.graph.definition(model));
        self.identify(Declarable::Model(model.node.id(), is_input), Pending::Model(model), |writer| {
            let own = writer.graph.references.names().identifier(model).map(String::from);
            let generic = writer.generics.of_model(writer.graph, model);
            match own {
                Some(own) if is_input => writer.claim(own + "Input"),
                Some(own) if generic.is_some_and(|generic| generic.identifier == own) => writer.claim(own + "Raw"),
                Some(own) => own,
                None => writer.claim(names::short(model.name).into()),
            }
        })
    }

    /// A shape without a name that is met again, as a cycle or as an inherited field, is given one.
    pub(super) fn declare_shape(&mut self, schema: &Schema<'a>, at: Position) -> String {
        let declarable = Declarable::Shape(schema.shape.id, self.is_input(schema));
        self.identify(declarable, Pending::Nameless(Box::new(schema.clone())), |writer| {
            writer.claim(names::type_name(names::pascal_case(at.name)))
        })
    }

    pub(super) fn declare_generic(&mut self, generic: &Rc<Generic<'a>>) -> String {
        let declarable = Declarable::Generic(generic.template.node.id());
        self.identify(declarable, Pending::Generic(generic.clone()), |writer| {
            let name = generic.identifier.clone();
            if writer.graph.references.names().is_taken(&name) { name } else { writer.claim(name) }
        })
    }

    fn identify(
        &mut self,
        declarable: Declarable,
        pending: Pending<'a>,
        name: impl FnOnce(&mut Self) -> String,
    ) -> String {
        if let Some(known) = self.identifiers.get(&declarable) {
            return known.clone();
        }
        let identifier = name(self);

        self.identifiers.insert(declarable, identifier.clone());
        self.undeclared.push_back((identifier.clone(), pending, self.direction));
        identifier
    }

    /// Notes that values of this slot travel in a direction.
    pub(super) fn travels(&mut self, slot: &Slot<'a>, direction: Direction) {
        let reachable = if direction == Direction::Request { &mut self.sent } else { &mut self.received };
        reachable.roots.push(slot.clone());
    }

    /// Whether this is a request's own form of a shape. A file has room for both forms; an answer has one for both ways.
    pub(super) fn is_input(&mut self, schema: &Schema<'a>) -> bool {
        self.flavor == Flavor::Source
            && self.direction == Direction::Request
            && (self.directional.include(self.graph, schema)
                || self.requires_responses && !schema.shape.is_scalar() && self.received.include(self.graph, schema))
    }

    /// A generic is declared once, in the form that a response has.
    pub(super) fn may_use_generic(&mut self, schema: &Schema<'a>) -> bool {
        !(self.is_input(schema) || self.requires_responses && self.direction == Direction::Request)
    }

    /// Whether a field of `owner` is typed as required.
    pub(super) fn is_present(&mut self, field: &Property, owner: &Schema<'a>, notes: &Notes) -> bool {
        let is_promised = self.requires_responses && self.direction == Direction::Response;
        (field.required || is_promised) && !self.goes_missing(owner, notes)
    }

    /// Whether a required field of `owner` is missing on some way that the type being written is for.
    pub(super) fn goes_missing(&mut self, owner: &Schema<'a>, field: &Notes) -> bool {
        match self.flavor {
            Flavor::Source => !self.direction.carries(field),
            Flavor::Terse => {
                field.read_only && self.sent.include(self.graph, owner)
                    || field.write_only && self.received.include(self.graph, owner)
            }
        }
    }
}
