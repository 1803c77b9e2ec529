//! Discriminators: which models are the variants of a base, and which tags select each.

use super::choices::{Choice, Choices, Literal};
use super::edges::Edges;
use crate::Dialect;
use crate::syntax::Node;
use crate::warning::Gap;
use crate::{Model, References, Target};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// Which models extend which, for the models that are under a discriminator.
#[derive(Debug, Default)]
pub struct Lineage<'a> {
    heirs: FxHashMap<usize, Vec<Model<'a>>>,
    discriminators: FxHashMap<usize, Node<'a>>,
    subtypes: FxHashSet<usize>,
}

/// The values of a discriminator that select one variant.
#[derive(Clone, Debug, Default)]
pub struct Tags<'a> {
    values: Vec<Cow<'a, str>>,
    /// No mapping or extension gives them: they are only the names of models.
    pub are_implied: bool,
    /// Any other value, or none, selects the variant too.
    pub is_default: bool,
}

/// The variants under one discriminator.
#[derive(Debug)]
pub struct Family<'a> {
    pub property: &'a str,
    /// By node: the base, then its descendants.
    members: FxHashMap<usize, Relative<'a>>,
    /// What each mapping leads to, in order.
    pub mapped: Vec<Target<'a>>,
    mapped_tags: FxHashMap<usize, Vec<Cow<'a, str>>>,
    default: Option<usize>,
    /// The tags whose mapping leads nowhere.
    pub lost: Vec<(Tags<'a>, Gap)>,
}

#[derive(Debug)]
pub struct Relative<'a> {
    pub model: Model<'a>,
    pub depth: usize,
    pub children: Vec<Model<'a>>,
}

impl<'a> Lineage<'a> {
    pub fn new(references: &References<'a>) -> Self {
        let mut lineage = Self::default();
        let mut extending = Vec::new();
        for model in references.models() {
            let edges = Edges::read(model.node, |_, _| {});
            let inline = || edges.bases().find_map(|base| base.get("discriminator"));
            lineage.discriminators.extend(edges.discriminator.or_else(inline).map(|found| (model.node.id(), found)));
            extending.extend(edges.bases().map(|base| (model, base)));
        }
        if lineage.discriminators.is_empty() {
            return lineage;
        }
        for (model, base) in extending {
            if let Some(base) = references.target_of(base) {
                lineage.heirs.entry(base.node.id()).or_default().push(model);
            }
        }
        let mut unread: Vec<_> = lineage.discriminators.keys().copied().collect();
        while let Some(base) = unread.pop() {
            let heirs = lineage.heirs.get(&base).into_iter().flatten().map(|heir| heir.node.id());
            for heir in heirs {
                if lineage.subtypes.insert(heir) {
                    unread.push(heir);
                }
            }
        }
        lineage
    }

    /// Whether the model descends from one that has a discriminator.
    pub fn is_subtype(&self, model: Node) -> bool {
        self.subtypes.contains(&model.id())
    }

    /// The models that extend this one, and so may stand where it does.
    pub fn subtypes_of(&self, base: Node) -> &[Model<'a>] {
        let is_polymorphic = self.subtypes.contains(&base.id()) || self.discriminators.contains_key(&base.id());
        self.heirs.get(&base.id()).filter(|_| is_polymorphic).map_or(&[], Vec::as_slice)
    }

    /// Each tag that a discriminator maps, with the reference that it maps it to. The default has no tag.
    pub fn mapping(discriminator: Node<'a>) -> impl Iterator<Item = (Option<&'a str>, Node<'a>)> {
        let tagged = discriminator.map("mapping").into_iter().map(|(tag, reference)| (Some(tag), reference));
        tagged.chain(discriminator.get("defaultMapping").map(|reference| (None, reference)))
    }
}

/// Swagger 2.0 gives the name alone.
fn property_of(discriminator: Node<'_>) -> &str {
    discriminator.str().unwrap_or(discriminator.text("propertyName"))
}

impl<'a> Family<'a> {
    /// `base` is the model that has the discriminator, unless that is written in place.
    pub fn new(references: &References<'a>, discriminator: Node<'a>, base: Option<Model<'a>>) -> Self {
        let mut family = Self {
            property: property_of(discriminator),
            members: FxHashMap::default(),
            mapped: Vec::new(),
            mapped_tags: FxHashMap::default(),
            default: None,
            lost: Vec::new(),
        };
        family.read_mapping(references, discriminator);
        let lineage = references.lineage();
        let mut seen: FxHashSet<_> = base.iter().map(|base| base.node.id()).collect();
        let mut unread: Vec<_> = base.into_iter().map(|base| (base, 0)).collect();
        while let Some((model, depth)) = unread.pop() {
            let own = lineage.discriminators.get(&model.node.id()).filter(|_| depth > 0);
            // A subtype that tells its own subtypes apart by another property has one tag for them all.
            let starts_another = own.is_some_and(|own| property_of(*own) != family.property);
            if let Some(repeated) = own.filter(|_| !starts_another) {
                family.read_mapping(references, *repeated);
            }
            let is_child = |heir: &Model| !starts_another || family.mapped_tags.contains_key(&heir.node.id());
            let heirs = lineage.subtypes_of(model.node).iter().copied().filter(is_child);
            let children: Vec<_> = heirs.filter(|heir| seen.insert(heir.node.id())).collect();
            unread.extend(children.iter().map(|child| (*child, depth + 1)));
            family.members.insert(model.node.id(), Relative { model, depth, children });
        }
        family
    }

    fn read_mapping(&mut self, references: &References<'a>, discriminator: Node<'a>) {
        for (tag, reference) in Lineage::mapping(discriminator) {
            match (references.resolve(reference), tag) {
                (Ok(target), tag) => {
                    if !self.mapped_tags.contains_key(&target.node.id()) {
                        self.mapped.push(target);
                    }
                    self.mapped_tags.entry(target.node.id()).or_default().extend(tag.map(Cow::Borrowed));
                    if tag.is_none() {
                        self.default = Some(target.node.id());
                    }
                }
                (Err(gap), tag) => {
                    let tags = Tags { values: tag.into_iter().map(Cow::Borrowed).collect(), ..Tags::default() };
                    self.lost.push((tags, Gap::Unmapped(tag.unwrap_or("default").into(), Box::new(gap))));
                }
            }
        }
    }

    pub fn size(&self) -> usize {
        self.members.len() + self.mapped.len()
    }

    pub fn member(&self, node: Node) -> Option<&Relative<'a>> {
        self.members.get(&node.id())
    }

    /// The tags that select this very model, and none of its subtypes.
    pub fn own_tags(&self, target: Target<'a>) -> Tags<'a> {
        let id = target.node.id();
        let is_default = self.default == Some(id);
        if let Some(values) = self.mapped_tags.get(&id) {
            return Tags { values: values.clone(), are_implied: false, is_default };
        }
        let extensions = ["x-discriminator-value", "x-ms-discriminator-value"];
        let holders = [target.node].into_iter().chain(target.node.list("allOf"));
        let mut stated = holders.flat_map(|holder| extensions.map(|key| holder.get(key))).flatten();
        if let Some(value) = stated.find_map(Node::scalar) {
            return Tags { values: vec![value], ..Tags::default() };
        }
        // The base is abstract unless something says otherwise, and so is a class that a mapping skips.
        let is_abstract =
            |member: &Relative| member.depth == 0 || !member.children.is_empty() && !self.mapped.is_empty();
        let name = target.name.filter(|_| !self.members.get(&id).is_some_and(is_abstract));
        Tags { values: name.into_iter().map(Cow::Borrowed).collect(), are_implied: true, is_default }
    }

    /// The tags that select a model or one of its subtypes.
    pub fn all_tags(&self, target: Target<'a>) -> Tags<'a> {
        let mut tags = self.own_tags(target);
        let children_of = |node| self.member(node).map_or(&[][..], |member| &member.children);
        let mut unread: Vec<_> = children_of(target.node).iter().rev().collect();
        while let Some(model) = unread.pop() {
            tags.add(self.own_tags((*model).into()));
            unread.extend(children_of(model.node).iter().rev());
        }
        tags
    }
}

impl<'a> Tags<'a> {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && !self.is_default
    }

    /// Jackson takes a subtype's tag from `@JsonSubTypes`, which Spring's generators leave out: `Sms` may be `"sms"`.
    pub fn are_guesses(&self, dialect: Dialect) -> bool {
        self.are_implied && dialect.is_spring()
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn add(&mut self, other: Self) {
        self.values.extend(other.values);
        self.are_implied &= other.are_implied;
        self.is_default |= other.is_default;
    }

    /// As text, which is how a mapping writes them. `None` if they do not narrow the property.
    pub fn choices(&self) -> Option<Choices> {
        let distinct: indexmap::IndexSet<_> = self.values.iter().collect();
        let choice = |value: &Cow<str>| Choice::new(Literal::string(value), "", "");
        (!self.is_default && !distinct.is_empty()).then(|| distinct.into_iter().map(choice).collect())
    }
}
