//! Resolves a slot to its schema, looking through references and other wrappers to a shape that is merged only once.

use super::Rest;
use super::family::Family;
use super::written::Written;
use super::{Edit, Mask, Overlay, Schema, Shape, Slot, Types};
use crate::Dialect;
use crate::syntax::Node;
use crate::warning::Gap;
use crate::{Model, References};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// The properties, variants and values that one call may merge. A document of 20 MiB cannot hold so many, but `allOf`
/// can multiply them.
const MERGE_BUDGET: usize = 600_000;
const MAX_WRAPPERS: usize = 64;

type Parts<'a> = SmallVec<[Node<'a>; 1]>;
/// By the shape and the address of the mask, which is held so that no other takes that address.
type MaskedShapes<'a> = FxHashMap<(usize, usize), (Rc<Shape<'a>>, Rc<Mask<'a>>)>;

/// The schemas of one document, for one call.
#[derive(Debug)]
pub struct Graph<'a> {
    pub references: Arc<References<'a>>,
    /// By the schema objects that were merged.
    shapes: RefCell<FxHashMap<SmallVec<[usize; 1]>, Rc<Shape<'a>>>>,
    /// By the schema object that has the discriminator.
    pub(super) families: RefCell<FxHashMap<usize, Rc<Family<'a>>>>,
    /// For each shape with unions that has been looked at, its variants that lead back to it.
    pub(super) circles: RefCell<FxHashMap<usize, FxHashSet<usize>>>,
    pub(super) masked: RefCell<MaskedShapes<'a>>,
    scalar: Rc<Shape<'a>>,
    last_id: Cell<usize>,
    spent: Cell<usize>,
}

/// A schema object on the way to a shape.
#[derive(Debug)]
struct Wrapper<'a> {
    overlay: Overlay<'a>,
    adds_null: bool,
}

/// The way from a place to its shape, outermost first.
#[derive(Debug, Default)]
struct ReferenceChain<'a> {
    wrappers: SmallVec<[Wrapper<'a>; 2]>,
    reference: Option<&'a str>,
    /// The first named model, and how many wrappers stand before it.
    model: Option<(Model<'a>, usize)>,
    gaps: Vec<Gap>,
}

impl<'a> Graph<'a> {
    pub fn new(references: Arc<References<'a>>) -> Self {
        Self {
            references,
            shapes: RefCell::default(),
            families: RefCell::default(),
            circles: RefCell::default(),
            masked: RefCell::default(),
            scalar: Rc::default(),
            last_id: Cell::new(0),
            spent: Cell::new(0),
        }
    }

    pub fn schema(&self, slot: &Slot<'a>) -> Schema<'a> {
        let mut schema = self.resolve(&slot.parts, None);
        if self.dialect().is_spring() {
            schema.read_as_spring_means_it();
        }
        match &slot.edit {
            None => {}
            Some(Edit::Prefer(choices)) => schema.prefer(choices),
            Some(Edit::Guess(choices)) if schema.rules.choices.is_some() => schema.prefer(choices),
            Some(Edit::Guess(choices)) => schema.notes.guessed_tags = Some(choices.clone()),
            Some(Edit::List) => {
                let items = Rest { slot: Slot { parts: slot.parts.clone(), edit: None }, is_unevaluated: false };
                schema =
                    Schema { shape: Rc::new(Shape { id: self.next_id(), items, ..Shape::default() }), ..self.any() };
                schema.rules.types = Types::ARRAY;
            }
            Some(Edit::Hide(mask)) => self.hide(&mut schema, mask),
            Some(Edit::Upload) => {
                schema.rules.types = Types::STRING;
                schema.rules.is_file = true;
            }
        }
        schema
    }

    pub fn dialect(&self) -> Dialect {
        self.references.dialect()
    }

    /// What a model is defined as. If that has a `model` too, it is an alias.
    pub fn definition(&self, model: Model<'a>) -> Schema<'a> {
        self.resolve(&[model.node], Some(model))
    }

    /// A model, as a reference to it gives it.
    pub fn named(&self, model: Model<'a>) -> Schema<'a> {
        Schema { model: Some(model), overlay: Some(Box::default()), ..self.definition(model) }
    }

    /// Any value at all.
    pub fn any(&self) -> Schema<'a> {
        self.resolve(&[], None)
    }

    /// `owner` is the model that `parts` define, if any.
    fn resolve(&self, parts: &[Node<'a>], mut owner: Option<Model<'a>>) -> Schema<'a> {
        let is_redeclared = parts.len() > 1;
        let mut chain = ReferenceChain::default();
        let mut parts = Parts::from_slice(parts);
        let mut steps = 0;
        while steps < MAX_WRAPPERS {
            if parts.len() > 1 {
                parts = self.essential(&parts, &mut chain);
            }
            let Some(own) = self.wrapper(&parts, owner) else { break };
            steps += 1;
            parts = Parts::from_slice(&own.bases);
            let reference = own.edges.reference;
            chain.pass(own, owner.take());
            let Some(reference) = reference else { continue };
            chain.reference = chain.reference.or(reference.str());
            match self.references.resolve(reference) {
                Ok(target) => {
                    owner = target.model().filter(|_| parts.is_empty());
                    chain.model = chain.model.or(owner.map(|model| (model, chain.wrappers.len())));
                    parts.push(target.node);
                }
                Err(gap) => chain.gaps.push(gap),
            }
        }
        let mut schema = self.merged(&parts, owner);
        if is_redeclared && parts.len() > 1 && schema.gaps.contains(&Gap::Contradiction) {
            // A subtype that retypes a field means to replace it.
            schema = self.resolve(&parts[parts.len() - 1..], None);
            schema.gaps.push(Gap::Overridden);
        }
        if steps == MAX_WRAPPERS && schema.rules.types.is_any() && schema.shape.is_scalar() {
            chain.gaps.push(Gap::Circular(chain.reference.map(References::shown).unwrap_or_default()));
        }
        chain.wrap(schema)
    }

    /// The only part, if it needs no shape of its own.
    fn wrapper(&self, parts: &[Node<'a>], owner: Option<Model<'a>>) -> Option<Written<'a>> {
        let &[node] = parts else { return None };
        if self.shapes.borrow().contains_key(&[node.id()][..]) {
            return None;
        }
        let own = Written::read(node);
        let links = own.bases.len() + usize::from(own.edges.reference.is_some());
        // A subtype that adds no field still has a tag of its own.
        let is_subtype = |model: Model<'a>| !own.bases.is_empty() && self.references.lineage().is_subtype(model.node);
        let is_mixed = links > 1 && (own.edges.reference.is_some() || owner.is_some());
        (own.is_wrapper() && !is_mixed && !owner.is_some_and(is_subtype)).then_some(own)
    }

    /// The parts that say what the value is. Remarks, placeholders that another part fills in and repeated references
    /// only lend their notes, so that a model keeps its name.
    fn essential(&self, parts: &[Node<'a>], chain: &mut ReferenceChain<'a>) -> Parts<'a> {
        self.spend(parts.len());
        let written: Vec<_> = parts.iter().map(|part| Written::read(*part)).collect();
        let fills_in = |own: &Written| !own.is_placeholder() && (own.has_links() || !own.rules.types.is_any());
        let is_filled_in = written.iter().any(fills_in);
        let mut references = FxHashSet::default();
        let mut kept = Parts::new();
        for (part, mut own) in parts.iter().zip(written).rev() {
            let only_refers = own.is_wrapper() && own.bases.is_empty() && own.rules.is_plain();
            let reference = own.edges.reference.and_then(Node::str).filter(|_| only_refers);
            let is_repeated = reference.is_some_and(|reference| !references.insert(reference));
            if own.is_remark() {
                chain.pass(own, None);
            } else if is_repeated || is_filled_in && own.is_placeholder() {
                own.notes.example = None;
                own.notes.default = None;
                chain
                    .wrappers
                    .push(Wrapper { overlay: Overlay { notes: own.notes, ..Overlay::default() }, adds_null: false });
            } else {
                kept.push(*part);
            }
        }
        kept.reverse();
        kept
    }

    fn merged(&self, parts: &[Node<'a>], owner: Option<Model<'a>>) -> Schema<'a> {
        let key: SmallVec<[usize; 1]> = parts.iter().map(|part| part.id()).collect();
        let known = if parts.is_empty() { Some(self.scalar.clone()) } else { self.shapes.borrow().get(&key).cloned() };
        let shape = known.unwrap_or_else(|| {
            if self.is_spent() {
                return Rc::new(Shape { gaps: vec![Gap::OverBudget], ..Shape::default() });
            }
            let shape = Rc::new(self.merge(parts, owner));
            self.shapes.borrow_mut().insert(key, shape.clone());
            shape
        });
        Schema {
            model: None,
            reference: None,
            notes: shape.notes.clone(),
            rules: shape.rules.clone(),
            gaps: shape.gaps.clone(),
            overlay: None,
            shape,
        }
    }

    pub(super) fn next_id(&self) -> usize {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    pub(super) fn spend(&self, work: usize) {
        self.spent.set(self.spent.get() + work);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent.get() > MERGE_BUDGET
    }
}

impl<'a> ReferenceChain<'a> {
    fn pass(&mut self, mut own: Written<'a>, owner: Option<Model<'a>>) {
        own.mend_for(owner);
        self.gaps.append(&mut own.gaps);
        self.wrappers
            .push(Wrapper { overlay: Overlay { notes: own.notes, rules: own.rules }, adds_null: own.adds_null });
    }

    /// Applies the wrappers to what they wrap, from the inside out.
    fn wrap(mut self, mut schema: Schema<'a>) -> Schema<'a> {
        let before_model = self.model.map_or(0, |(_, wrappers)| wrappers);
        for wrapper in self.wrappers.drain(before_model..).rev() {
            wrapper.apply(&mut schema);
        }
        if let Some((model, _)) = self.model {
            let kinds = schema.kinds();
            let was_nullable = schema.rules.is_nullable();
            let mut overlay = Overlay::default();
            for wrapper in self.wrappers.drain(..).rev() {
                overlay = wrapper.overlay.clone().over(&overlay);
                wrapper.apply(&mut schema);
            }
            overlay.rules.types = schema.rules.types;
            overlay.rules.null = if was_nullable { super::rules::Null::Unsaid } else { schema.rules.null };
            schema.model = Some(model);
            schema.overlay = (schema.kinds() == kinds || schema.has_variants()).then(|| Box::new(overlay));
        }
        schema.reference = self.reference.or(schema.reference);
        schema.gaps.append(&mut self.gaps);
        schema
    }
}

impl<'a> Wrapper<'a> {
    fn apply(self, schema: &mut Schema<'a>) {
        let Overlay { mut notes, mut rules } = self.overlay;
        if self.adds_null {
            schema.rules.allow_null();
        }
        // A type beside a reference that it contradicts is a generator's default.
        let is_default = rules.types - Types::NULL == Types::OBJECT && schema.has_variants();
        let is_stated = rules.types != Types::NONE && rules.types != Types::NULL;
        if is_stated && (is_default || !schema.kinds().meets(rules.types)) {
            rules.types = Types::ANY;
        }
        let is_narrowing = !rules.types.has(schema.rules.types - Types::NULL);
        notes.inherit(&schema.notes);
        rules.intersect(&schema.rules);
        if is_narrowing {
            rules.settle();
        }
        schema.notes = notes;
        schema.rules = rules;
    }
}

impl Overlay<'_> {
    fn over(mut self, inner: &Self) -> Self {
        self.notes.inherit(&inner.notes);
        self.rules.intersect(&inner.rules);
        self
    }
}

impl Schema<'_> {
    fn read_as_spring_means_it(&mut self) {
        let rules = &mut self.rules;
        let declared = rules.types - Types::NULL;
        let is_bare = self.shape.is_scalar() && self.shape.other_values.slot.is_empty() && rules.is_plain();
        let has_bounds = || rules.limits.iter().any(|limit| limit.kind.applies_to() == Types::NUMBER);
        if declared == Types::OBJECT && is_bare {
            rules.types = Types::ANY;
            rules.is_java_object = true;
            self.overlay = None;
        } else if declared == Types::STRING && rules.choices.is_none() && has_bounds() {
            // springdoc 2 writes `@Schema @Max(200) Integer size` as `{type: string, maximum: 200}`.
            rules.types = rules.types | Types::NUMBER;
        }
    }
    pub(super) fn prefer(&mut self, wanted: &[super::Choice]) {
        let count = |schema: &Self| schema.rules.choices.as_ref().map(|choices| choices.len());
        let before = count(self);
        if self.shape.is_scalar() {
            self.rules.prefer(wanted);
        }
        if count(self) != before {
            self.overlay = None;
        }
    }
}
