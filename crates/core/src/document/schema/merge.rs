//! Merges `allOf`, and references with siblings, into one shape. This is the only place that does.

use super::keywords::Keywords;
use super::{Facts, Graph, Parts, Property, Shape, Variant};
use crate::document::Target;
use crate::syntax::{Node, OrderedMap};
use rustc_hash::FxHashSet;

enum Step<'a> {
    /// A schema to read, and whether it was reached through a reference.
    Enter(Node<'a>, bool),
    /// A schema whose bases have been applied.
    Apply(Node<'a>, Box<Keywords<'a>>, bool),
}

#[derive(Default)]
struct Merge<'a> {
    shape: Shape<'a>,
    properties: OrderedMap<&'a str, Parts<'a>>,
    required: FxHashSet<&'a str>,
    /// Every schema that has been entered, so that a cycle of `allOf` ends.
    entered: FxHashSet<usize>,
}

impl<'a> Graph<'a> {
    /// Bases come first, so their fields lead and a subtype's words win. Iterative: a chain may be thousands long.
    pub(super) fn merge(&self, parts: &[Node<'a>]) -> Shape<'a> {
        let mut merge = Merge::default();
        let mut steps: Vec<_> = parts.iter().rev().map(|part| Step::Enter(*part, false)).collect();
        // The schemas that are being extended at this moment, outermost first.
        let mut heirs = Vec::new();
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(node, inherited) if merge.entered.insert(node.id()) => {
                    let own = Box::new(Keywords::read(node));
                    let (reference, all_of) = (own.reference, own.all_of);
                    self.spend(
                        1 + own.properties.map_or(0, Node::len) + own.unions.iter().map(Vec::len).sum::<usize>(),
                    );
                    heirs.push(node);
                    steps.push(Step::Apply(node, own, inherited));
                    let members: Vec<_> = all_of.into_iter().flat_map(Node::items).collect();
                    steps.extend(members.into_iter().rev().map(|member| Step::Enter(member, inherited)));
                    match reference.map(|reference| self.references.resolve(reference)) {
                        Some(Ok(target)) => steps.push(Step::Enter(target.node, true)),
                        Some(Err(broken)) => merge.shape.gaps.push(broken),
                        None => {}
                    }
                }
                Step::Enter(..) => {}
                Step::Apply(node, own, inherited) => {
                    heirs.pop();
                    self.apply_variants(&mut merge.shape, node, &own, inherited, &heirs);
                    merge.apply(*own);
                }
            }
        }
        let Merge { mut shape, properties, required, .. } = merge;
        let property = |(name, parts): (&'a str, Parts<'a>)| {
            // Some generators put `required: true` on the property itself.
            let required = required.contains(name) || parts.iter().any(|part| part.flag("required"));
            Property { name, required, parts }
        };
        shape.properties = properties.into_iter().map(property).collect();
        shape
    }

    fn apply_variants(
        &self,
        shape: &mut Shape<'a>,
        node: Node<'a>,
        own: &Keywords<'a>,
        inherited: bool,
        heirs: &[Node<'a>],
    ) {
        let mapping = own.discriminator.map(|discriminator| discriminator.map("mapping")).unwrap_or_default();
        self.spend(mapping.len());
        let mapped = mapping.iter().filter_map(|(tag, to)| Some((*tag, self.references.resolve(*to).ok()?)));
        let mapped: Vec<(&str, Target)> = mapped.collect();
        let tags: OrderedMap<_, _> = mapped.iter().rev().map(|(tag, target)| (target.node.id(), *tag)).collect();
        let tag_of = |target: Target<'a>| {
            tags.get(&target.node.id()).copied().or(target.name.filter(|_| own.discriminator.is_some()))
        };
        let is_heir = |target: &Target| heirs.iter().take(64).any(|heir| heir.id() == target.node.id());
        let key =
            own.discriminator.map(|discriminator| discriminator.str().unwrap_or(discriminator.text("propertyName")));

        let mut unions: Vec<Vec<_>> = own
            .unions
            .iter()
            .map(|members| members.iter().map(|member| (*member, self.target(*member))).collect())
            .collect();
        if unions.is_empty() && key.is_some() {
            // With no `oneOf`, a discriminator's variants are the models that it maps, or else those that extend it.
            let subtypes = if mapped.is_empty() {
                self.subtypes(node)
            } else {
                mapped.iter().map(|(_, target)| *target).collect()
            };
            unions.push(
                subtypes
                    .into_iter()
                    .filter(|model| model.node.id() != node.id())
                    .map(|model| (model.node, Some(model)))
                    .collect(),
            );
        }
        for members in unions.into_iter().filter(|members| !members.is_empty()) {
            // A variant that extends its own parent is that one variant, not all of them again.
            if let Some(heir) = members.iter().find_map(|(_, target)| target.filter(is_heir)) {
                shape.selected = key.zip(tag_of(heir)).or(shape.selected);
            } else if !inherited || !own.unions.is_empty() {
                let variant = |(node, target): (Node<'a>, Option<Target<'a>>)| Variant {
                    target: Target {
                        node,
                        name: target.filter(|target| target.node.id() == node.id()).and_then(|target| target.name),
                    },
                    tag: target.and_then(tag_of),
                };
                shape.unions.push(members.into_iter().map(variant).collect());
                shape.discriminator = key.filter(|key| !key.is_empty()).or(shape.discriminator);
            }
        }
    }

    fn target(&self, site: Node<'a>) -> Option<Target<'a>> {
        self.references.resolve(site.get("$ref")?).ok()
    }

    fn subtypes(&self, base: Node<'a>) -> Vec<Target<'a>> {
        let by_base = self.subtypes.get_or_init(|| {
            let mut by_base = rustc_hash::FxHashMap::<_, Vec<_>>::default();
            for (name, node) in self.references.models() {
                for base in node.list("allOf").filter_map(|member| self.target(member)) {
                    by_base.entry(base.node.id()).or_default().push(Target { node: *node, name: Some(name) });
                }
            }
            by_base
        });
        let found = by_base.get(&base.id()).cloned().unwrap_or_default();
        self.spend(found.len());
        found
    }
}

impl<'a> Merge<'a> {
    fn apply(&mut self, own: Keywords<'a>) {
        let shape = &mut self.shape;
        let base: Facts = std::mem::replace(&mut shape.facts, own.facts);
        shape.facts.inherit(&base);
        for (name, schema) in own.properties.map(Node::members).unwrap_or_default() {
            self.properties.entry(name).or_default().push(schema);
        }
        self.required.extend(own.required.into_iter().flat_map(Node::strings));
        shape.items.extend(own.items);
        if let Some(tuple) = own.tuple {
            shape.tuple = tuple.items().collect();
        }
        for (pattern, schema) in own.values {
            match shape.values.iter_mut().take(8).find(|(known, _)| *known == pattern) {
                Some((_, parts)) => parts.push(schema),
                None => shape.values.push((pattern, Parts::from_elem(schema, 1))),
            }
        }
    }
}
