//! Composes schema objects into one shape: `allOf`, references with siblings, and fields that are declared twice.
//! This is the only place that does.

use super::Condition;
use super::family::Tags;
use super::written::{Written, WrittenUnion};
use super::{Edit, Graph, Property, Rest, Rules, Shape, Slot, Types};
use crate::Dialect;
use crate::Model;
use crate::syntax::{Node, OrderedMap};
use crate::warning::Gap;
use rustc_hash::FxHashSet;

const MAX_GAPS: usize = 8;
const MAX_CATCH_ALLS: usize = 8;

/// A schema object that takes part, and how it was reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'a> {
    pub node: Node<'a>,
    /// The nearest named model that it is, or is written inside.
    pub owner: Option<Model<'a>>,
    /// How many references were followed to it.
    depth: usize,
    /// Something that it is a part of allows null regardless.
    allows_null: bool,
}

#[derive(Debug)]
enum Task<'a> {
    Enter(Part<'a>),
    /// Its bases have been applied.
    Apply(Part<'a>, Box<Written<'a>>),
}

/// A part that has variants, or that names the property which tells them apart.
#[derive(Debug)]
pub(super) struct Polymorphic<'a> {
    pub part: Part<'a>,
    pub discriminator: Option<Node<'a>>,
    pub unions: Vec<WrittenUnion<'a>>,
}

#[derive(Debug, Default)]
pub(super) struct Merge<'a> {
    pub shape: Shape<'a>,
    /// The named models among the parts.
    pub models: Vec<Model<'a>>,
    /// The discriminating properties that have been dealt with. Generators repeat a discriminator on its subtypes.
    pub told_apart_by: Vec<&'a str>,
    properties: OrderedMap<&'a str, Property<'a>>,
    required: Vec<&'a str>,
    polymorphic: Vec<Polymorphic<'a>>,
    /// Each `additionalProperties`, with the `properties` beside it.
    catch_alls: Vec<(Node<'a>, Option<Node<'a>>)>,
    is_forbidden: bool,
}

impl<'a> Graph<'a> {
    /// Bases come first, so their fields lead and a subtype's words win. Iterative: a chain may be thousands long.
    pub(super) fn merge(&self, parts: &[Node<'a>], owner: Option<Model<'a>>) -> Shape<'a> {
        let mut merge = Merge::default();
        let mut entered = FxHashSet::default();
        let root = |node: &Node<'a>| Task::Enter(Part { node: *node, owner, depth: 0, allows_null: false });
        let mut tasks: Vec<_> = parts.iter().rev().map(root).collect();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Enter(part) if entered.insert(part.node.id()) => self.enter(part, &mut merge, &mut tasks),
                Task::Enter(_) => {}
                Task::Apply(part, own) => merge.apply(part, *own),
            }
        }
        for polymorphic in std::mem::take(&mut merge.polymorphic) {
            self.add_variants(&mut merge, &polymorphic, owner);
        }
        merge.finish(self.next_id(), owner)
    }

    fn enter(&self, part: Part<'a>, merge: &mut Merge<'a>, tasks: &mut Vec<Task<'a>>) {
        let mut own = Box::new(Written::read(part.node));
        let variants: usize = own.unions.iter().map(|union| union.variants.len()).sum();
        let choices = own.rules.choices.as_ref().map_or(0, |choices| choices.len() / 4);
        self.spend(1 + own.edges.properties.map_or(0, Node::len) + variants + choices);

        let model = part.owner.filter(|model| model.node.id() == part.node.id());
        own.mend_for(model);
        merge.models.extend(model);
        if part.depth == 1 {
            merge.shape.bases.extend(model);
        }

        let inner = Part { allows_null: part.allows_null || own.adds_null, ..part };
        let mut links: Vec<_> = own.bases.iter().rev().map(|base| Part { node: *base, ..inner }).collect();
        match own.edges.reference.map(|reference| self.references.resolve(reference)) {
            Some(Ok(to)) => links.push(Part { node: to.node, owner: to.model(), depth: part.depth + 1, ..inner }),
            Some(Err(gap)) => own.gaps.push(gap),
            None => {}
        }
        tasks.push(Task::Apply(part, own));
        tasks.extend(links.into_iter().map(Task::Enter));
    }
}

impl<'a> Merge<'a> {
    fn apply(&mut self, part: Part<'a>, mut own: Written<'a>) {
        self.apply_fields(&own);
        self.apply_elements(&own);
        self.is_forbidden |= own.rules.types == Types::NONE;

        let shape = &mut self.shape;
        if part.allows_null {
            own.rules.allow_null();
        }
        if !self.is_forbidden && !(own.rules.types - Types::NULL).meets(shape.rules.types) {
            if own.has_links() && own.edges.properties.is_none() {
                // A type beside a reference that it contradicts is a generator's default.
                own.rules.types = Types::ANY;
            } else if !shape.bases.is_empty() && own.edges.properties.is_some() {
                // Fields say more of what a model is than the base that it cannot extend.
                shape.rules = Rules::default();
                own.gaps.push(Gap::Overridden);
            }
        }
        own.rules.intersect(&shape.rules);
        shape.rules = own.rules;
        own.notes.inherit(&shape.notes);
        shape.notes = own.notes;
        shape.gaps.append(&mut own.gaps);
        shape.content.parts.extend(own.edges.content_schema);
        shape.conditions.extend(Condition::lower(&own.conditions));
        shape.written_conditions.append(&mut own.conditions);
        if !own.unions.is_empty() || own.edges.discriminator.is_some() {
            self.polymorphic.push(Polymorphic { part, discriminator: own.edges.discriminator, unions: own.unions });
        }
    }

    fn apply_fields(&mut self, own: &Written<'a>) {
        let edges = &own.edges;
        for (name, schema) in edges.properties.map(Node::members).unwrap_or_default() {
            let property = self.property(name);
            property.slot.parts.push(schema);
            // Some generators put `required: true` on the property itself.
            property.required |= schema.flag("required");
        }
        self.required.extend(own.required.into_iter().flat_map(Node::items).filter_map(Node::str));
        for (pattern, schema) in edges.pattern_properties.map(Node::members).unwrap_or_default() {
            self.shape.patterns.push((pattern, schema.into()));
        }
        self.shape.keys.parts.extend(edges.property_names);

        let rest = self.shape.other_values.add(own, edges.additional_properties, edges.unevaluated_properties);
        if let Some(rest) = rest.filter(|_| edges.pattern_properties.is_none()) {
            self.catch_alls.push((rest, edges.properties));
        }
    }

    /// One part's `items` holds for the positions that only another part lists.
    fn apply_elements(&mut self, own: &Written<'a>) {
        let shape = &mut self.shape;
        let positions = own.edges.tuple.map_or(0, Node::len);
        if shape.tuple.len() < positions {
            let so_far = if shape.items.is_unevaluated { Slot::default() } else { shape.items.slot.clone() };
            shape.tuple.resize(positions, so_far);
        }
        let rest = shape.items.add(own, own.edges.items, own.edges.unevaluated_items);
        for (index, position) in shape.tuple.iter_mut().enumerate() {
            position.parts.extend(own.edges.tuple.and_then(|tuple| tuple.at(index)).or(rest));
        }
        if let Some(choices) = &own.element_choices {
            shape.items.slot.edit = Some(Edit::Prefer(choices.clone()));
        }
    }

    fn property(&mut self, name: &'a str) -> &mut Property<'a> {
        self.properties.entry(name).or_insert_with(|| Property { name, required: false, slot: Slot::default() })
    }

    pub fn has_structure(&self) -> bool {
        !self.properties.is_empty() || !self.required.is_empty() || self.shape.has_fields() || self.shape.is_list()
    }

    /// Narrows the discriminating property to the values that it has here, adding it if no part declares it.
    pub fn set_tags(&mut self, name: &'a str, tags: &Tags, dialect: Dialect) {
        let Some(choices) = tags.choices() else { return };
        let property = self.property(name);
        property.required |= property.slot.is_empty();
        property.slot.edit = Some(if tags.are_guesses(dialect) { Edit::Guess(choices) } else { Edit::Prefer(choices) });
    }

    /// One part's `additionalProperties` holds for the fields that only other parts list.
    fn apply_catch_alls(&mut self) {
        for (rest, beside) in self.catch_alls.iter().take(MAX_CATCH_ALLS) {
            let listed = beside.map(Node::members).unwrap_or_default();
            for property in self.properties.values_mut().filter(|property| !listed.contains_key(property.name)) {
                property.slot.parts.insert(0, *rest);
            }
        }
    }

    fn finish(mut self, id: usize, owner: Option<Model<'a>>) -> Shape<'a> {
        // Generators close every class of a hierarchy, and mean only that the whole has no further field.
        let extends_a_model = self.models.len() > usize::from(owner.is_some());
        if !extends_a_model {
            self.apply_catch_alls();
        }
        for name in std::mem::take(&mut self.required) {
            self.property(name).required = true;
        }
        let mut shape = self.shape;
        shape.id = id;
        shape.is_nameless = owner.is_none();
        shape.properties = self.properties.into_values().collect();
        shape.rules.settle();
        shape.gaps.truncate(MAX_GAPS);
        if shape.rules.types == Types::NONE && !self.is_forbidden {
            shape.gaps.push(Gap::Contradiction);
        }
        shape
    }
}

impl<'a> Rest<'a> {
    /// Takes in one part's keywords. Returns the schema of the members that this part itself does not list.
    fn add(&mut self, own: &Written, plain: Option<Node<'a>>, unevaluated: Option<Node<'a>>) -> Option<Node<'a>> {
        let stands_alone = !own.has_links() && own.unions.is_empty() && own.conditions.is_empty();
        let plain = plain.or(unevaluated.filter(|_| stands_alone));
        if plain.is_some() {
            self.slot.parts.extend(plain);
            self.is_unevaluated = false;
        } else if self.slot.is_empty() {
            self.slot.parts.extend(unevaluated);
            self.is_unevaluated = unevaluated.is_some();
        }
        plain
    }
}
