//! Expands a schema into a tree, breadth first and within a budget, so that near fields are never lost to far ones.

use super::abridged;
use super::field::{FlatSchemaField, SchemaAnalysis, SchemaNode, SchemaVariant, UnresolvedDynamicField, ValueFacts};
use crate::document::schema::{Graph, Schema, Shape, Type};
use crate::document::{BoundaryReason, Broken};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, VecDeque};

const MAX_DEPTH: usize = 32;
/// Only a first level may be longer.
const MAX_FIELDS: usize = 2000;
const MAX_WARNINGS: usize = 20;

/// How far one tree may grow.
#[derive(Clone, Copy)]
pub struct Room {
    pub first_level_only: bool,
    pub bytes: usize,
}

impl Room {
    /// A first level stands beside the TypeScript, which says more of each description.
    pub fn description(self, text: &str) -> String {
        if self.first_level_only { crate::text::clip(text, 100).into() } else { text.into() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// Leaves out `readOnly` fields.
    Request,
    /// Leaves out `writeOnly` fields.
    Response,
    Either,
}

struct Slot {
    node: SchemaNode,
    parent: Option<usize>,
    depth: usize,
    /// The shapes that were entered to get here from the parent.
    entered: Vec<usize>,
}

/// Where the fields of a shape go.
#[derive(Clone)]
struct Place {
    slot: usize,
    path: String,
    variant: Option<String>,
    /// The variants that were entered since the slot.
    via: Vec<usize>,
}

/// The shapes whose fields a slot has already, each with the length of its path, which tells `a` from `a[]`.
type Seen = FxHashSet<(usize, usize)>;

struct Expansion<'g, 'a> {
    graph: &'g Graph<'a>,
    direction: Direction,
    room: Room,
    slots: Vec<Slot>,
    queue: VecDeque<(Place, Schema<'a>)>,
    models: BTreeSet<&'a str>,
    dynamic: Vec<UnresolvedDynamicField>,
    warnings: Vec<String>,
    is_cut: bool,
}

pub fn analyze<'a>(graph: &Graph<'a>, schema: Option<Schema<'a>>, direction: Direction, room: Room) -> SchemaAnalysis {
    let (slots, queue, models) = (Vec::new(), VecDeque::new(), BTreeSet::new());
    let mut tree = Expansion {
        graph,
        direction,
        room,
        slots,
        queue,
        models,
        dynamic: Vec::new(),
        warnings: Vec::new(),
        is_cut: false,
    };
    if let Some(schema) = schema {
        tree.add(None, FlatSchemaField::default(), schema);
    }
    while let Some((place, schema)) = tree.queue.pop_front() {
        let depth = tree.slots[place.slot].depth;
        if depth >= MAX_DEPTH {
            tree.stop(place.slot, BoundaryReason::MaxDepth, &format!("is more than {MAX_DEPTH} levels deep"));
        } else if tree.is_full(depth) {
            tree.cut(place.slot, schema.reference.is_some());
        } else if tree.expand(&place, &schema, None, &mut FxHashSet::default()).is_none() {
            tree.cut(place.slot, false);
        }
    }
    tree.finish()
}

impl<'a> Expansion<'_, 'a> {
    fn is_full(&self, depth: usize) -> bool {
        self.room.bytes == 0 || depth > 0 && (self.room.first_level_only || self.slots.len() > MAX_FIELDS)
    }

    /// Adds one field, and queues what lies inside it. `field` comes with its path, name and marks.
    fn add(&mut self, place: Option<&Place>, mut field: FlatSchemaField, schema: Schema<'a>) {
        let (slot, parent) = (self.slots.len(), place.map(|place| place.slot));
        let mut entered = place.map(|place| place.via.clone()).unwrap_or_default();
        let mut inner_path = field.path.clone();
        (field.r#type, field.description, field.facts) = self.describe(&schema);

        // An array's children are its element's fields.
        let (mut inner, mut reference) = (schema.clone(), schema.reference);
        let is_circular = loop {
            self.models.extend(inner.name());
            field.schema_name = field.schema_name.or(inner.name().map(Into::into));
            if !inner.shape.is_scalar() && self.is_inside(parent, &entered, &inner) {
                break true;
            }
            entered.push(inner.id());
            if inner.types()[..] != [Type::Array]
                || !inner.shape.tuple.is_empty()
                || !inner.shape.unions.is_empty()
                || entered.len() > 2 * MAX_DEPTH
            {
                break false;
            }
            inner_path.push_str("[]");
            inner = self.graph.schema(&inner.shape.items);
            reference = reference.or(inner.reference);
        };
        if parent.is_some() {
            field.path = inner_path.clone() + if inner.shape.tuple.is_empty() { "" } else { "[]" };
        }
        field.variant = place.and_then(|place| place.variant.clone());
        if parent.is_some() {
            self.room.bytes = self.room.bytes.saturating_sub(field.weight());
        }

        let place = Place { slot, path: inner_path, variant: field.variant.clone(), via: Vec::new() };
        let node = SchemaNode {
            field,
            r#ref: reference.map(crate::address::redact),
            boundary_reason: None,
            children: Vec::new(),
        };
        self.slots.push(Slot { node, parent, depth: parent.map_or(0, |parent| self.slots[parent].depth + 1), entered });
        if let Some(caveat) = schema.facts.caveat().or_else(|| inner.facts.caveat()) {
            self.warn(slot, &format!("is not fully described: {caveat}"));
        }
        if is_circular {
            self.stop(
                slot,
                BoundaryReason::CircularRef,
                &format!("re-enters {}", inner.name().unwrap_or("a schema around it")),
            );
        } else if let Some(broken) = inner.broken {
            self.stop(slot, broken.reason, &format!("is not expanded: {broken}"));
        } else if !inner.shape.is_scalar() || !inner.shape.gaps.is_empty() {
            self.queue.push_back((place, inner));
        }
    }

    /// Adds the fields of a shape, and those of its variants. `None` when the room ran out.
    fn expand(
        &mut self,
        place: &Place,
        schema: &Schema<'a>,
        parent: Option<&Shape<'a>>,
        seen: &mut Seen,
    ) -> Option<()> {
        let (shape, path) = (&*schema.shape, &place.path);
        shape.gaps.iter().for_each(|gap| self.gap(place.slot, *gap));
        // A variant that extends its parent repeats the parent's fields.
        let shared: FxHashMap<_, _> =
            parent.iter().flat_map(|parent| &parent.properties).map(|property| (property.name, property)).collect();
        for property in &shape.properties {
            let is_shared = shared.get(property.name).is_some_and(|base| {
                base.required == property.required
                    && base.parts.last().map(|part| part.id()) == property.parts.last().map(|part| part.id())
            });
            let inner = self.graph.schema(&property.parts);
            let is_absent = match self.direction {
                Direction::Request => inner.facts.read_only,
                Direction::Response => inner.facts.write_only,
                Direction::Either => false,
            };
            if !is_shared && !is_absent {
                let path = if path.is_empty() { property.name.into() } else { format!("{path}.{}", property.name) };
                self.child(place, path, property.name, inner)?.required = property.required;
            }
        }
        for (index, position) in shape.tuple.iter().enumerate() {
            self.child(place, format!("{path}[{index}]"), &format!("[{index}]"), self.graph.schema(&[*position]))?
                .required = true;
        }
        if !shape.items.is_empty() {
            let (element, path) = (self.graph.schema(&shape.items), format!("{path}[]"));
            if shape.tuple.is_empty() {
                self.enter(Place { path, ..place.clone() }, &element, None, seen)?;
            } else {
                self.child(place, path, "[]", element)?;
            }
        }
        for (pattern, parts) in &shape.values {
            let field = self.child(place, format!("{path}{{*}}"), "{*}", self.graph.schema(parts))?;
            field.dynamic_key = Some(true);
            let value_type =
                field.schema_name.clone().filter(|_| field.r#type != "array").unwrap_or_else(|| field.r#type.clone());
            let reason = pattern.map_or("Its keys are not fixed".into(), |pattern| format!("Its keys match {pattern}"));
            self.dynamic.push(UnresolvedDynamicField { path: format!("{path}{{*}}"), reason, value_type });
            self.warn(place.slot, "is a map: its keys are not in the document");
        }
        for (index, variant) in shape.unions.iter().flatten().enumerate() {
            (!self.is_full(self.slots[place.slot].depth)).then_some(())?;
            let inner = self.graph.named(variant.target);
            let own_name = inner.name().or(inner.facts.title).map_or_else(|| format!("#{}", index + 1), Into::into);
            let name = place.variant.as_ref().map_or(own_name.clone(), |outer| format!("{outer} > {own_name}"));
            let (r#type, description, facts) = self.describe(&inner);
            self.room.bytes = self.room.bytes.saturating_sub(32 + name.len() + description.len() + facts.weight());
            let discriminator_value = self.graph.tag(shape, variant, &inner).map(|tag| tag.value.into());
            let field = &mut self.slots[place.slot].node.field;
            field.variants.get_or_insert_default().push(SchemaVariant {
                name: name.clone(),
                r#type,
                description,
                discriminator_value,
                facts,
            });
            field.discriminator = field.discriminator.take().or(shape.discriminator.map(Into::into));
            self.enter(Place { variant: Some(name), ..place.clone() }, &inner, Some(shape), seen)?;
        }
        Some(())
    }

    /// Goes into a variant, or into the element of one, whose fields lie under the same slot.
    fn enter(
        &mut self,
        mut place: Place,
        schema: &Schema<'a>,
        parent: Option<&Shape<'a>>,
        seen: &mut Seen,
    ) -> Option<()> {
        self.models.extend(schema.name());
        schema.broken.into_iter().for_each(|broken| self.gap(place.slot, broken));
        if schema.shape.is_scalar() {
            return Some(());
        }
        if self.is_inside(Some(place.slot), &place.via, schema) {
            self.mark(place.slot, BoundaryReason::CircularRef);
            self.warn(
                place.slot,
                &format!("has a variant that re-enters {}", schema.name().unwrap_or("a schema around it")),
            );
            return Some(());
        }
        (place.via.len() < MAX_DEPTH).then_some(())?;
        place.via.push(schema.id());
        // Unions of unions can lead to one shape in very many ways.
        if seen.insert((schema.id(), place.path.len())) { self.expand(&place, schema, parent, seen) } else { Some(()) }
    }

    fn child(&mut self, place: &Place, path: String, name: &str, schema: Schema<'a>) -> Option<&mut FlatSchemaField> {
        (!self.is_full(self.slots[place.slot].depth)).then_some(())?;
        self.add(Some(place), FlatSchemaField { path, name: name.into(), ..FlatSchemaField::default() }, schema);
        self.slots.last_mut().map(|slot| &mut slot.node.field)
    }

    fn is_inside(&self, slot: Option<usize>, entered: &[usize], schema: &Schema<'a>) -> bool {
        let mut ancestors = std::iter::successors(slot, |&slot| self.slots[slot].parent);
        entered.contains(&schema.id()) || ancestors.any(|slot| self.slots[slot].entered.contains(&schema.id()))
    }

    fn describe(&self, schema: &Schema<'a>) -> (String, String, ValueFacts) {
        let r#type = self.type_name(schema);
        let element =
            (r#type == "array" && schema.shape.tuple.is_empty()).then(|| self.graph.schema(&schema.shape.items));
        let mut facts = ValueFacts::new(&schema.facts, element.as_ref().map(|element| &element.facts));
        facts.item_type = element.as_ref().map(|element| self.type_name(element));
        // A model's title is its name.
        let wording = |one: &Schema<'a>| {
            if one.model.is_some() { one.facts.description.unwrap_or_default() } else { one.facts.wording() }
        };
        let description = [schema].into_iter().chain(&element).map(wording).find(|text| !text.is_empty());
        (r#type, self.room.description(description.unwrap_or_default()), facts)
    }

    fn type_name(&self, schema: &Schema<'a>) -> String {
        let (mut types, mut unread, mut steps) = (schema.types(), vec![schema.shape.clone()], 0);
        let is_union = types.is_empty();
        while let Some(shape) = unread.pop().filter(|_| is_union) {
            for variant in shape.unions.iter().flatten().take(256usize.saturating_sub(steps)) {
                let inner = self.graph.schema(&[variant.target.node]);
                let found: Vec<_> = inner.types().into_iter().filter(|found| !types.contains(found)).collect();
                types.extend(found);
                unread.push(inner.shape);
                steps += 1;
            }
        }
        match types[..] {
            _ if schema.broken.is_some() => "reference".into(),
            _ if schema.facts.forbidden => "never".into(),
            [] => "any".into(),
            [only] => only.name().into(),
            _ => types.iter().map(|one| one.name()).collect::<Vec<_>>().join("|"),
        }
    }

    fn gap(&mut self, slot: usize, broken: Broken) {
        self.mark(slot, broken.reason);
        self.warn(slot, &format!("lacks a part: {broken}"));
    }

    fn stop(&mut self, slot: usize, reason: BoundaryReason, why: &str) {
        self.mark(slot, reason);
        self.mark_unexpanded(slot);
        self.warn(slot, why);
    }

    /// One warning serves all the places where a tree is cut.
    fn cut(&mut self, slot: usize, is_whole_reference: bool) {
        self.mark(slot, BoundaryReason::SizeLimit);
        if is_whole_reference {
            self.mark_unexpanded(slot);
        }
        self.is_cut = true;
    }

    fn mark(&mut self, slot: usize, reason: BoundaryReason) {
        let node = &mut self.slots[slot].node;
        (node.boundary_reason, node.field.recursion_boundary) = (Some(reason), Some(true));
    }

    fn mark_unexpanded(&mut self, slot: usize) {
        let node = &mut self.slots[slot].node;
        if node.r#ref.is_some() {
            *node.field.facts.item_type.as_mut().unwrap_or(&mut node.field.r#type) = "reference".into();
        }
    }

    fn warn(&mut self, slot: usize, predicate: &str) {
        let path = crate::text::clip(&self.slots[slot].node.field.path, 300);
        self.warnings.push(format!("{} {predicate}.", if slot == 0 { "The root" } else { &path }));
    }

    fn finish(mut self) -> SchemaAnalysis {
        let mut schema_tree = None;
        // Children follow their parents, so each is complete when it is moved.
        while let Some(Slot { mut node, parent, .. }) = self.slots.pop() {
            node.children.reverse();
            match parent {
                Some(parent) => self.slots[parent].node.children.push(node),
                None => schema_tree = Some(node),
            }
        }
        let mut flat_fields = Vec::new();
        schema_tree.iter().for_each(|root| flatten(root, &mut flat_fields));
        let mut warnings = abridged(self.warnings, MAX_WARNINGS);
        warnings.extend(self.is_cut.then(|| CUT_WARNING.into()));
        let schema_references = self.models.into_iter().map(Into::into).collect();
        SchemaAnalysis {
            schema_tree,
            flat_fields,
            schema_references,
            unresolved_dynamic_fields: self.dynamic,
            caveats: warnings.into(),
        }
    }
}

const CUT_WARNING: &str = "Fields marked size_limit are not expanded; the TypeScript form and get_api_model have them.";

impl SchemaAnalysis {
    pub fn is_cut(&self) -> bool {
        self.caveats.warnings.last().is_some_and(|warning| warning == CUT_WARNING)
    }
}

fn flatten(node: &SchemaNode, fields: &mut Vec<FlatSchemaField>) {
    for child in &node.children {
        fields.push(child.field.clone());
        flatten(child, fields);
    }
}
