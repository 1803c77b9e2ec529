//! Expands a schema into a tree, breadth first and within a budget, so that near fields are never lost to far ones.

use super::field::{
    BoundaryReason, Description, FlatSchemaField, SchemaAnalysis, SchemaNode, SchemaVariant, TreeBudget,
    UnresolvedDynamicField,
};
use crate::model::schema::{Branch, Direction, Graph, Property, Schema, Shape, Step, Types};
use crate::warning::{Gap, Kind, Warning, abridged};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, VecDeque};

const MAX_DEPTH: usize = 32;
/// Only a first level may be longer.
const MAX_FIELDS: usize = 2000;
const MAX_WARNINGS: usize = 20;

/// A node whose children are not attached yet.
#[derive(Debug)]
struct PendingNode {
    node: SchemaNode,
    parent: Option<usize>,
    depth: usize,
    /// The shapes that were entered to get here from the parent.
    entered: Vec<usize>,
}

/// The place in the tree where the fields of a shape go.
#[derive(Clone, Debug)]
struct Position<'a> {
    node_index: usize,
    path: String,
    variant: Option<String>,
    /// The variants that were entered since that node.
    via: Vec<usize>,
    /// The names that the shapes around those variants require of them.
    demanded: Vec<&'a str>,
}

/// The tree may grow no further.
#[derive(Debug)]
struct OverBudget;
type Expanded<T = ()> = Result<T, OverBudget>;

#[derive(Debug)]
struct Expansion<'g, 'a> {
    graph: &'g Graph<'a>,
    direction: Option<Direction>,
    budget: TreeBudget,
    nodes: Vec<PendingNode>,
    queue: VecDeque<(Position<'a>, Schema<'a>)>,
    /// The shapes whose fields the current node has, each with the length of its path, which tells `a` from `a[]`.
    seen: FxHashSet<(usize, usize)>,
    models: BTreeSet<&'a str>,
    dynamic: Vec<UnresolvedDynamicField>,
    warnings: Vec<Warning>,
    is_cut: bool,
}

/// With a direction, the fields that do not travel that way are left out.
pub fn analyze<'a>(
    graph: &Graph<'a>,
    schema: Option<Schema<'a>>,
    direction: Option<Direction>,
    budget: TreeBudget,
) -> SchemaAnalysis {
    let mut tree = Expansion {
        graph,
        direction,
        budget,
        nodes: Vec::new(),
        queue: VecDeque::new(),
        seen: FxHashSet::default(),
        models: BTreeSet::new(),
        dynamic: Vec::new(),
        warnings: Vec::new(),
        is_cut: false,
    };
    if let Some(schema) = schema {
        tree.add(None, FlatSchemaField::default(), schema);
    }
    while let Some((position, schema)) = tree.queue.pop_front() {
        tree.seen.clear();
        if tree.nodes[position.node_index].depth >= MAX_DEPTH {
            tree.stop(position.node_index, BoundaryReason::MaxDepth);
            tree.warn(position.node_index, Kind::TooDeep(MAX_DEPTH));
        } else if tree.check_room(&position).is_err() {
            tree.stop(position.node_index, BoundaryReason::SizeLimit);
            tree.is_cut = true;
        } else if tree.expand(&position, &schema, None).is_err() {
            tree.mark(position.node_index, BoundaryReason::SizeLimit);
            tree.is_cut = true;
        }
    }
    tree.finish()
}

impl<'a> Expansion<'_, 'a> {
    fn check_room(&self, position: &Position) -> Expanded {
        let is_far = self.nodes[position.node_index].depth > 0;
        let is_full =
            self.budget.bytes == 0 || is_far && (self.budget.first_level_only || self.nodes.len() > MAX_FIELDS);
        if is_full { Err(OverBudget) } else { Ok(()) }
    }

    /// Adds one field, and queues what lies inside it. `field` comes with its path, name and marks.
    fn add(&mut self, position: Option<&Position>, mut field: FlatSchemaField, schema: Schema<'a>) {
        let node_index = self.nodes.len();
        let parent = position.map(|position| position.node_index);
        let description = Description::new(self.graph, &schema, &field.name, self.budget);
        field.r#type = description.r#type;
        field.description = description.wording;
        field.facts = description.facts;
        field.variant = position.and_then(|position| position.variant.clone());

        // An array's children are its element's fields.
        let mut entered = position.map(|position| position.via.clone()).unwrap_or_default();
        let mut inner_path = field.path.clone();
        let mut reference = schema.reference;
        let mut caveats = Vec::new();
        let mut inner = schema;
        let is_circular = loop {
            self.models.extend(inner.name());
            caveats.extend(inner.caveats());
            field.schema_name = field.schema_name.or(inner.name().map(Into::into));
            if !inner.shape.is_scalar() && self.is_inside(parent, &entered, &inner) {
                break true;
            }
            entered.push(inner.shape.id);
            let is_plain_list = inner.kinds() == Types::ARRAY && inner.shape.tuple.is_empty() && !inner.has_variants();
            if !is_plain_list || entered.len() > 2 * MAX_DEPTH {
                break false;
            }
            Step::Element.extend(&mut inner_path);
            inner = self.graph.schema(&inner.shape.items.slot);
            reference = reference.or(inner.reference);
        };
        if parent.is_some() {
            field.path = inner_path.clone() + if inner.shape.tuple.is_empty() { "" } else { "[]" };
            self.budget.spend(field.weight());
        }

        let position = Position {
            node_index,
            path: inner_path,
            variant: field.variant.clone(),
            via: Vec::new(),
            demanded: Vec::new(),
        };
        let node = SchemaNode {
            field,
            r#ref: reference.map(crate::model::redact::redact),
            boundary_reason: None,
            children: Vec::new(),
        };
        let depth = parent.map_or(0, |parent| self.nodes[parent].depth + 1);
        self.nodes.push(PendingNode { node, parent, depth, entered });
        self.note(node_index, caveats);
        if is_circular {
            self.stop(node_index, BoundaryReason::CircularRef);
            self.warn_of_cycle(node_index, &inner);
        } else if let Some(reason) = inner.broken().and_then(BoundaryReason::of) {
            self.stop(node_index, reason);
        } else if !inner.shape.is_scalar() {
            self.queue.push_back((position, inner));
        }
    }

    /// Adds the fields of a shape, and those of its variants. `parent` is the shape that it is a variant of.
    fn expand(&mut self, position: &Position<'a>, schema: &Schema<'a>, parent: Option<&Shape<'a>>) -> Expanded {
        let shape = &*schema.shape;
        let unions: Vec<_> = shape.unions.iter().map(|union| self.graph.branches(schema, union)).collect();
        self.expand_properties(position, shape, parent, unions.first().map_or(&[], Vec::as_slice))?;
        self.expand_elements(position, shape)?;
        self.expand_map(position, shape)?;
        if !shape.content.is_empty() {
            self.child(position, Step::Content, "()", self.graph.schema(&shape.content))?;
        }
        for (index, branch) in unions.into_iter().flatten().enumerate() {
            self.expand_variant(position, shape, index, branch)?;
        }
        let field = &mut self.nodes[position.node_index].node.field;
        field.discriminator = field.discriminator.take().or(shape.discriminator().map(Into::into));
        Ok(())
    }

    fn expand_properties(
        &mut self,
        position: &Position<'a>,
        shape: &Shape<'a>,
        parent: Option<&Shape<'a>>,
        branches: &[Branch<'a>],
    ) -> Expanded {
        let outer = parent.iter().flat_map(|parent| &parent.properties).filter(|property| !property.slot.is_empty());
        let outer: FxHashMap<_, &Property> = outer.map(|property| (property.name, property)).collect();
        for property in &shape.properties {
            let base = outer.get(property.name);
            // A variant that extends its parent repeats the parent's fields.
            let is_repeated = base
                .is_some_and(|base| base.required == property.required && property.slot.is_inherited_from(&base.slot));
            let declares_it = |branch: &Branch| branch.schema.shape.property(property.name).is_some();
            let is_left_to_variants =
                property.slot.is_empty() && !branches.is_empty() && branches.iter().all(declares_it);
            if is_repeated || is_left_to_variants {
                continue;
            }
            let declared = base.copied().filter(|_| property.slot.is_empty()).unwrap_or(property);
            let inner = self.graph.schema(&declared.slot);
            if self.direction.is_none_or(|direction| direction.carries(&inner.notes)) {
                let field = self.child(position, Step::Field(property.name), property.name, inner)?;
                field.required = property.required || position.demanded.contains(&property.name);
            }
        }
        Ok(())
    }

    fn expand_elements(&mut self, position: &Position<'a>, shape: &Shape<'a>) -> Expanded {
        for (index, slot) in shape.tuple.iter().enumerate() {
            let name = format!("[{index}]");
            let position = Position { path: format!("{}{name}", position.path), ..position.clone() };
            self.child(&position, Step::Same, &name, self.graph.schema(slot))?.required = true;
        }
        if !shape.items.is_described() {
            return Ok(());
        }
        let element = self.graph.schema(&shape.items.slot);
        if shape.tuple.is_empty() {
            return self.enter(Position { path: format!("{}[]", position.path), ..position.clone() }, &element, None);
        }
        self.child(position, Step::Element, "[]", element).map(drop)
    }

    fn expand_map(&mut self, position: &Position<'a>, shape: &Shape<'a>) -> Expanded {
        let has_known_keys = self.graph.schema(&shape.keys).rules.choices.is_some();
        for (pattern, slot) in shape.map_values() {
            let field = self.child(position, Step::MapValue, "{*}", self.graph.schema(slot))?;
            field.dynamic_key = Some(true);
            let model = field.schema_name.as_ref().filter(|_| field.r#type != "array");
            let value_type = model.unwrap_or(&field.r#type).clone();
            if !has_known_keys {
                let reason =
                    pattern.map_or("Its keys are not fixed".into(), |pattern| format!("Its keys match {pattern}"));
                self.dynamic.push(UnresolvedDynamicField {
                    path: format!("{}{{*}}", position.path),
                    reason,
                    value_type,
                });
                self.warn(position.node_index, Kind::Map);
            }
        }
        Ok(())
    }

    fn expand_variant(
        &mut self,
        position: &Position<'a>,
        parent: &Shape<'a>,
        index: usize,
        branch: Branch<'a>,
    ) -> Expanded {
        self.check_room(position)?;
        let tags = branch.tag.as_ref().map_or(&[][..], |tag| &tag.values);
        let first_tag = tags.first().map(|tag| tag.value.text());
        let called = branch.schema.name().or(branch.schema.notes.title).map(String::from);
        let own_name = called.or(first_tag.clone()).unwrap_or_else(|| format!("#{}", index + 1));
        let description = Description::new(self.graph, &branch.schema, &own_name, self.budget);
        let name = position.variant.as_ref().map_or(own_name.clone(), |outer| format!("{outer} > {own_name}"));
        self.budget.spend(32 + name.len() + description.wording.len() + description.facts.weight() + 16 * tags.len());

        let is_one_string = matches!(tags, [only] if only.value.types() == Types::STRING);
        let all_tags = if is_one_string { Vec::new() } else { tags.iter().map(|tag| tag.value.to_json()).collect() };
        self.nodes[position.node_index].node.field.variants.get_or_insert_default().push(SchemaVariant {
            name: name.clone(),
            r#type: description.r#type,
            description: description.wording,
            discriminator_value: first_tag,
            discriminator_values: crate::listing::non_empty(all_tags),
            facts: description.facts,
        });
        let mut position = Position { variant: Some(name), ..position.clone() };
        let only_required = parent.properties.iter().filter(|property| property.slot.is_empty());
        position.demanded.extend(only_required.map(|property| property.name).take(MAX_DEPTH));
        self.enter(position, &branch.schema, Some(parent))
    }

    /// Goes into a variant, or into the element of one, whose fields lie under the same node.
    fn enter(&mut self, mut position: Position<'a>, schema: &Schema<'a>, parent: Option<&Shape<'a>>) -> Expanded {
        self.models.extend(schema.name());
        self.note(position.node_index, schema.caveats().collect());
        if schema.shape.is_scalar() {
            return Ok(());
        }
        if self.is_inside(Some(position.node_index), &position.via, schema) {
            self.mark(position.node_index, BoundaryReason::CircularRef);
            self.warn_of_cycle(position.node_index, schema);
            return Ok(());
        }
        if position.via.len() >= MAX_DEPTH {
            return Err(OverBudget);
        }
        position.via.push(schema.shape.id);
        // Unions of unions can lead to one shape in very many ways.
        let is_new = self.seen.insert((schema.shape.id, position.path.len()));
        if is_new { self.expand(&position, schema, parent) } else { Ok(()) }
    }

    fn child(
        &mut self,
        position: &Position,
        step: Step,
        name: &str,
        schema: Schema<'a>,
    ) -> Expanded<&mut FlatSchemaField> {
        self.check_room(position)?;
        let mut path = position.path.clone();
        step.extend(&mut path);
        let node_index = self.nodes.len();
        self.add(Some(position), FlatSchemaField { path, name: name.into(), ..FlatSchemaField::default() }, schema);
        Ok(&mut self.nodes[node_index].node.field)
    }

    fn is_inside(&self, node_index: Option<usize>, entered: &[usize], schema: &Schema<'a>) -> bool {
        let mut ancestors = std::iter::successors(node_index, |&node_index| self.nodes[node_index].parent);
        entered.contains(&schema.shape.id)
            || ancestors.any(|node_index| self.nodes[node_index].entered.contains(&schema.shape.id))
    }

    fn note(&mut self, node_index: usize, gaps: Vec<Gap>) {
        for gap in gaps {
            if let Some(reason) = BoundaryReason::of(&gap) {
                self.mark(node_index, reason);
            }
            self.warn(node_index, Kind::Incomplete(gap));
        }
    }

    /// Nothing inside this node is expanded.
    fn stop(&mut self, node_index: usize, reason: BoundaryReason) {
        self.mark(node_index, reason);
        let node = &mut self.nodes[node_index].node;
        if node.r#ref.is_some() {
            *node.field.facts.item_type.as_mut().unwrap_or(&mut node.field.r#type) = "reference".into();
        }
    }

    fn mark(&mut self, node_index: usize, reason: BoundaryReason) {
        let node = &mut self.nodes[node_index].node;
        node.boundary_reason = Some(reason);
        node.field.recursion_boundary = Some(true);
    }

    fn warn_of_cycle(&mut self, node_index: usize, schema: &Schema) {
        self.warn(node_index, Kind::ReEnters(schema.name().unwrap_or("a schema around it").into()));
    }

    fn warn(&mut self, node_index: usize, kind: Kind) {
        let warning = kind.at(if node_index == 0 { "The root" } else { &self.nodes[node_index].node.field.path });
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    fn finish(mut self) -> SchemaAnalysis {
        let mut schema_tree = None;
        // Children follow their parents, so each is complete when it is moved.
        while let Some(PendingNode { mut node, parent, .. }) = self.nodes.pop() {
            node.children.reverse();
            match parent {
                Some(parent) => self.nodes[parent].node.children.push(node),
                None => schema_tree = Some(node),
            }
        }
        let mut flat_fields = Vec::new();
        if let Some(root) = &schema_tree {
            flatten(root, &mut flat_fields);
        }
        let mut warnings = abridged(self.warnings, MAX_WARNINGS);
        if self.is_cut {
            warnings.push(Kind::FieldsCut.into());
        }
        SchemaAnalysis {
            schema_tree,
            flat_fields,
            schema_references: self.models.into_iter().map(Into::into).collect(),
            unresolved_dynamic_fields: self.dynamic,
            caveats: warnings.into(),
        }
    }
}

fn flatten(node: &SchemaNode, fields: &mut Vec<FlatSchemaField>) {
    for child in &node.children {
        fields.push(child.field.clone());
        flatten(child, fields);
    }
}
