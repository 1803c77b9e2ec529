//! The variants of a shape: those that `oneOf` and `anyOf` list, and those that a discriminator implies.

use super::UnionKind;
use super::family::{Family, Tags};
use super::merge::{Merge, Polymorphic};
use super::written::{Written, WrittenUnion};
use super::{Choices, Graph, Schema, Slot, Types, Union, Variant, VariantSource};
use crate::syntax::Node;
use crate::warning::Gap;
use crate::{Model, References, Target};
use rustc_hash::FxHashSet;
use std::collections::hash_map::Entry;
use std::rc::Rc;

/// How many variants of a parameter are searched for a list or an object.
const MAX_PARAMETER_VARIANTS: usize = 16;

/// A variant, as it is within its parent.
#[derive(Debug)]
pub struct Branch<'a> {
    pub schema: Schema<'a>,
    pub tag: Option<Tag<'a>>,
}

/// What selects a variant.
#[derive(Debug)]
pub struct Tag<'a> {
    pub property: &'a str,
    pub values: Choices,
    /// Whether the variant's own fields say as much.
    pub is_in_variant: bool,
}

impl<'a> Graph<'a> {
    /// The variants of one of `parent`'s unions. One that leads straight back to `parent` is a gap.
    pub fn branches(&self, parent: &Schema<'a>, union: &Union<'a>) -> Vec<Branch<'a>> {
        self.find_circles(parent);
        let circles = self.circles.borrow();
        let circular = circles.get(&parent.shape.id);
        let branch = |variant: &Variant<'a>| {
            let mut schema = self.variant_schema(variant);
            if circular.is_some_and(|circular| circular.contains(&schema.shape.id)) {
                let gap = Gap::Circular(References::shown(schema.name().unwrap_or("a variant")));
                schema = Schema { gaps: vec![gap], ..self.any() };
            }
            schema.narrow(parent);
            let tag = union.discriminator.and_then(|property| self.tag(property, &variant.tags, &schema, parent));
            Branch { schema, tag }
        };
        union.variants.iter().map(branch).collect()
    }

    /// The variants of all its unions.
    pub fn all_branches(&self, parent: &Schema<'a>) -> impl Iterator<Item = Branch<'a>> {
        parent.shape.unions.iter().flat_map(|union| self.branches(parent, union))
    }

    /// The kinds that decide how a value is written into a URL, a header or a form.
    pub fn kinds_of_parameter(&self, schema: &Schema<'a>) -> Types {
        self.kinds_of_variants(schema, MAX_PARAMETER_VARIANTS)
    }

    /// The kinds of a value, with those of up to `limit` of its variants where it declares none itself.
    pub fn kinds_of_variants(&self, schema: &Schema<'a>, mut limit: usize) -> Types {
        let mut kinds = Types::NONE;
        let mut unread = vec![(schema.kinds(), schema.shape.clone())];
        while let Some((own, shape)) = unread.pop() {
            match shape.unions.first().filter(|union| own.is_any() && union.variants.len() <= limit) {
                Some(union) => {
                    limit -= union.variants.len();
                    let variants = union.variants.iter().map(|variant| self.variant_schema(variant));
                    unread.extend(variants.map(|variant| (variant.kinds(), variant.shape)));
                }
                None => kinds = kinds | own,
            }
        }
        if kinds == Types::NULL { kinds } else { kinds - Types::NULL }
    }

    fn variant_schema(&self, variant: &Variant<'a>) -> Schema<'a> {
        match &variant.source {
            VariantSource::Listed(slot) => self.schema(slot),
            VariantSource::Implied(model, mask) => {
                let mut schema = self.named(*model);
                if let Some(mask) = mask {
                    self.hide(&mut schema, mask);
                }
                schema
            }
            VariantSource::Itself => self.any(),
        }
    }

    /// A variant's own constant beats a tag that contradicts it, and a name is no tag where the property cannot hold it.
    fn tag(&self, property: &'a str, tags: &Tags, variant: &Schema<'a>, parent: &Schema<'a>) -> Option<Tag<'a>> {
        let own = variant.shape.property(property).filter(|own| !own.slot.is_empty());
        let is_object = variant.kinds().has(Types::OBJECT);
        let defers = own.is_none() && tags.are_implied && variant.has_variants();
        if !is_object || defers || tags.is_default {
            return None;
        }
        let declared = own.or(parent.shape.property(property));
        let mut schema = declared.map_or_else(|| self.any(), |declared| self.schema(&declared.slot));
        let before = schema.rules.choices.clone();
        if before.is_none() && tags.are_guesses(self.dialect()) {
            return None;
        }
        schema.prefer(&tags.choices().unwrap_or_default());
        let values = schema.rules.choices?;
        let is_unchanged = before.is_some_and(|before| before.len() == values.len());
        if is_unchanged && own.is_none() && values.len() > tags.count() {
            return None;
        }
        Some(Tag { property, values, is_in_variant: is_unchanged && own.is_some() })
    }

    /// One depth-first walk over all the unions that `root` leads to, which notes the variants that close a circle.
    fn find_circles(&self, root: &Schema<'a>) {
        let variants_of = |schema: &Schema<'a>| -> Vec<Schema<'a>> {
            let variants = schema.shape.unions.iter().flat_map(|union| &union.variants);
            variants.map(|variant| self.variant_schema(variant)).filter(|inner| inner.has_variants()).collect()
        };
        let mut circles = self.circles.borrow_mut();
        if circles.contains_key(&root.shape.id) {
            return;
        }
        circles.insert(root.shape.id, FxHashSet::default());
        let mut open = FxHashSet::from_iter([root.shape.id]);
        let mut path = vec![(root.shape.id, variants_of(root).into_iter())];
        while let Some((id, unread)) = path.last_mut() {
            let Some(inner) = unread.next() else {
                open.remove(id);
                path.pop();
                continue;
            };
            if open.contains(&inner.shape.id) {
                circles.entry(*id).or_default().insert(inner.shape.id);
            } else if let Entry::Vacant(unvisited) = circles.entry(inner.shape.id) {
                unvisited.insert(FxHashSet::default());
                open.insert(inner.shape.id);
                path.push((inner.shape.id, variants_of(&inner).into_iter()));
            }
        }
    }

    /// Adds the unions of one part of a merge. `root` is the model that the whole merge defines, if any.
    pub(super) fn add_variants(&self, merge: &mut Merge<'a>, holder: &Polymorphic<'a>, root: Option<Model<'a>>) {
        let family = self.family(holder);
        let base = holder.part.owner.map(|base| base.node.id());
        // A variant that extends its own parent is that one variant, not all of them again.
        let heirs: FxHashSet<_> =
            merge.models.iter().map(|model| model.node.id()).filter(|id| Some(*id) != base).collect();
        let is_heir =
            |node: &Node<'a>| self.references.target_of(*node).is_some_and(|to| heirs.contains(&to.node.id()));
        let mut is_open = false;
        for union in holder.unions.iter().filter(|union| heirs.is_empty() || !union.variants.iter().any(is_heir)) {
            self.widen_to_variants(merge, union);
            let union = self.listed_union(union, base, family.as_deref());
            merge.shape.unions.push(union);
            is_open = true;
        }
        let Some(family) = family else { return };
        if is_open {
            merge.shape.gaps.extend(family.lost.iter().map(|(_, gap)| gap.clone()));
        } else if !merge.told_apart_by.contains(&family.property) {
            merge.told_apart_by.push(family.property);
            self.add_subtypes(merge, &family, root);
        }
    }

    fn family(&self, holder: &Polymorphic<'a>) -> Option<Rc<Family<'a>>> {
        let discriminator = holder.discriminator?;
        let mut families = self.families.borrow_mut();
        let family = families.entry(discriminator.id()).or_insert_with(|| {
            let family = Family::new(&self.references, discriminator, holder.part.owner);
            self.spend(family.size());
            Rc::new(family)
        });
        Some(family.clone()).filter(|family| !family.property.is_empty())
    }

    fn listed_union(&self, written: &WrittenUnion<'a>, base: Option<usize>, family: Option<&Family<'a>>) -> Union<'a> {
        let mut variants = Vec::new();
        let mut listed = FxHashSet::default();
        for &node in &written.variants {
            let target = self.references.target_of(node).unwrap_or(Target { node, name: None });
            listed.insert(target.node.id());
            variants.push(match family {
                Some(family) if Some(target.node.id()) == base => Variant::itself(family.own_tags(target)),
                Some(family) => Variant { source: VariantSource::Listed(node.into()), tags: family.all_tags(target) },
                None => Variant { source: VariantSource::Listed(node.into()), tags: Tags::default() },
            });
        }
        if let Some(family) = family {
            variants.extend(family.only_mapped(|node| listed.contains(&node.id())));
        }
        self.spend(variants.iter().map(|variant| variant.tags.count()).sum());
        let discriminator = family.map(|family| family.property);
        Union { kind: written.kind, discriminator, has_only_subtypes: false, variants }
    }

    /// Gives the most derived model of the merge its tags and, as variants, its subtypes.
    fn add_subtypes(&self, merge: &mut Merge<'a>, family: &Family<'a>, root: Option<Model<'a>>) {
        let members = merge.models.iter().filter_map(|model| family.member(model.node));
        let subject = members.max_by_key(|member| member.depth);
        let children = subject.map_or(&[][..], |subject| &subject.children);
        let subtype = |child: &Model<'a>| Variant::implied((*child).into(), family);
        let mut variants: Vec<_> = children.iter().map(subtype).collect();
        if subject.is_none_or(|subject| subject.depth == 0) {
            variants.extend(family.only_mapped(|node| family.member(node).is_some()));
            merge.shape.gaps.extend(family.lost.iter().map(|(_, gap)| gap.clone()));
        }
        let mut tags = subject.map(|subject| family.own_tags(subject.model.into())).unwrap_or_default();
        if !variants.is_empty() && !tags.is_empty() {
            variants.insert(0, Variant::itself(tags.clone()));
        }
        for variant in &variants {
            tags.add(variant.tags.clone());
        }
        self.spend(tags.count());
        merge.set_tags(family.property, &tags, self.dialect());
        if !variants.is_empty() {
            let is_root = subject.zip(root).is_some_and(|(subject, root)| subject.model.node.id() == root.node.id());
            merge.shape.unions.push(Union {
                kind: UnionKind::AnyOf,
                discriminator: Some(family.property),
                has_only_subtypes: is_root && variants.len() == children.len(),
                variants,
            });
        }
    }

    /// `type: object` beside variants of other types is a generator's default, as is a type that no variant has.
    fn widen_to_variants(&self, merge: &mut Merge<'a>, union: &WrittenUnion<'a>) {
        let declared = merge.shape.rules.types - Types::NULL;
        if declared == Types::NONE || declared.is_any() && !merge.has_structure() {
            return;
        }
        let types_of = |variant: &Node<'a>| {
            let own = Written::read(self.references.follow(*variant).unwrap_or(*variant));
            let is_object = own.rules.types.is_any() && (own.has_links() || own.edges.properties.is_some());
            if is_object { Types::OBJECT } else { own.rules.types - Types::NULL }
        };
        let found: Vec<_> = union.variants.iter().map(types_of).collect();
        let stated = found.iter().filter(|types| !types.is_any()).fold(Types::NONE, |all, types| all | *types);
        let shape = &mut merge.shape;
        if declared.is_any() {
            shape.variant_types = shape.variant_types | stated;
        } else if declared == Types::OBJECT || !found.iter().any(|types| types.meets(declared)) {
            shape.rules.types = shape.rules.types | stated;
        }
    }
}

impl<'a> Family<'a> {
    /// The variants that nothing but the mapping leads to, those that it fails to lead to included.
    fn only_mapped(&self, is_known: impl Fn(Node<'a>) -> bool) -> impl Iterator<Item = Variant<'a>> {
        let unknown = self.mapped.iter().filter(move |target| !is_known(target.node));
        let lost = self.lost.iter().map(|(tags, _)| Variant::itself(tags.clone()));
        unknown.map(|target| Variant::implied(*target, self)).chain(lost)
    }
}

impl<'a> Variant<'a> {
    fn itself(tags: Tags<'a>) -> Self {
        Self { source: VariantSource::Itself, tags }
    }

    fn implied(target: Target<'a>, family: &Family<'a>) -> Self {
        match (target.model(), family.member(target.node)) {
            (_, Some(member)) if member.depth == 0 => Self::itself(family.own_tags(target)),
            (Some(model), _) => Self { source: VariantSource::Implied(model, None), tags: family.all_tags(target) },
            (None, _) => Self { source: VariantSource::Listed(Slot::from(target.node)), tags: family.all_tags(target) },
        }
    }
}

impl Schema<'_> {
    /// A type beside variants holds for each of them.
    fn narrow(&mut self, parent: &Self) {
        if parent.rules.types == Types::ANY {
            return;
        }
        let kinds = self.kinds();
        let was_nullable = self.rules.is_nullable();
        self.rules.types = self.rules.types & parent.rules.types;
        self.rules.format = self.rules.format.or(parent.rules.format);
        if self.kinds() != kinds && !self.has_variants() {
            self.rules.settle();
            self.overlay = None;
        } else if was_nullable && !self.rules.is_nullable() {
            self.overlay = None;
        }
    }
}
