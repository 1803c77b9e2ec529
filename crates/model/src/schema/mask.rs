//! Knife4j's `x-ignoreParameters` and `x-includeParameters`, which hide parameters and the fields of a body.

use super::{Graph, Property, Rest, Schema, Shape, Slot, VariantSource};
use crate::syntax::{Node, OrderedMap};
use std::rc::Rc;

const MAX_DEPTH: usize = 16;

/// Field paths as a tree. Indexes, as in `lines[0].sku`, are left out: a mask holds for every element.
#[derive(Debug)]
pub struct Mask<'a> {
    /// The fields that are named are the only ones shown, not the ones hidden.
    includes: bool,
    /// `None` for a field that is named whole.
    fields: OrderedMap<&'a str, Option<Rc<Mask<'a>>>>,
}

impl<'a> Mask<'a> {
    /// The mask of an operation. A path may start with `body`, the name of the body's parameter.
    pub fn of(operation: Node<'a>, body: Option<&str>) -> Option<Rc<Self>> {
        let extension = |key| operation.get(key).or_else(|| operation.get("extensions")?.get(key));
        let included = extension("x-includeParameters");
        let lists = included.or_else(|| extension("x-ignoreParameters"))?;
        let names = lists.items().chain([lists]).flat_map(Node::entries).map(|(name, _)| name);
        let mut paths: Vec<Vec<_>> = names.map(|name| steps(name).collect()).collect();
        for path in paths.iter_mut().filter(|path| path.len() > 1 && Some(path[0]) == body) {
            path.remove(0);
        }
        paths.retain(|path| !path.is_empty());
        (!paths.is_empty()).then(|| Self::new(included.is_some(), paths.iter().map(Vec::as_slice)))
    }

    fn new<'p>(includes: bool, paths: impl Iterator<Item = &'p [&'a str]>) -> Rc<Self>
    where
        'a: 'p,
    {
        let mut tails = OrderedMap::<_, Vec<_>>::default();
        for (first, tail) in paths.filter_map(<[_]>::split_first) {
            tails.entry(*first).or_default().push(tail);
        }
        let inner = |tails: Vec<&'p [&'a str]>| {
            tails.iter().all(|tail| !tail.is_empty()).then(|| Self::new(includes, tails.into_iter()))
        };
        Rc::new(Self { includes, fields: tails.into_iter().map(|(name, tails)| (name, inner(tails))).collect() })
    }

    /// Whether a parameter such as `order.lines[0].sku` is shown.
    pub fn shows(&self, name: &str) -> bool {
        let mut mask = self;
        for step in steps(name) {
            match mask.fields.get(step) {
                Some(Some(inner)) => mask = inner,
                Some(None) => return self.includes,
                None => return !self.includes,
            }
        }
        true
    }

    fn apply(&self, property: &Property<'a>) -> Option<Property<'a>> {
        match self.fields.get(property.name) {
            Some(Some(inner)) => Some(Property { slot: property.slot.hiding(inner), ..*property }),
            named => (named.is_some() == self.includes).then(|| property.clone()),
        }
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter_map(|step| step.split('[').next()).filter(|step| !step.is_empty()).take(MAX_DEPTH)
}

impl<'a> Graph<'a> {
    /// With fields hidden, the value is no longer its model.
    pub(super) fn hide(&self, schema: &mut Schema<'a>, mask: &Rc<Mask<'a>>) {
        let shape = &schema.shape;
        let touches = |property: &Property| mask.includes || mask.fields.contains_key(property.name);
        if !shape.properties.iter().any(touches) && !shape.is_list() && shape.unions.is_empty() {
            return;
        }
        let key = (shape.id, Rc::as_ptr(mask) as usize);
        let mut known = self.masked.borrow_mut();
        let (masked, _) = known.entry(key).or_insert_with(|| (Rc::new(self.masked_shape(shape, mask)), mask.clone()));
        schema.shape = masked.clone();
        schema.overlay = None;
    }

    fn masked_shape(&self, shape: &Shape<'a>, mask: &Rc<Mask<'a>>) -> Shape<'a> {
        self.spend(shape.properties.len());
        let hiding = |slot: &Slot<'a>| if slot.is_empty() { Slot::default() } else { slot.hiding(mask) };
        let mut unions = shape.unions.clone();
        for variant in unions.iter_mut().flat_map(|union| &mut union.variants) {
            match &variant.source {
                VariantSource::Listed(slot) => variant.source = VariantSource::Listed(hiding(slot)),
                VariantSource::Implied(model, _) => variant.source = VariantSource::Implied(*model, Some(mask.clone())),
                VariantSource::Itself => {}
            }
        }
        Shape {
            id: self.next_id(),
            properties: shape.properties.iter().filter_map(|property| mask.apply(property)).collect(),
            items: Rest { slot: hiding(&shape.items.slot), ..shape.items },
            unions,
            bases: Vec::new(),
            ..shape.clone()
        }
    }
}
