//! A schema as a type.

use super::printer::Flavor;
use super::syntax::{Comment, Key, Member, Type};
use super::writer::{Position, TYPE_PARAMETERS, Writer};
use crate::model::schema::{Branch, Choice, LimitKind, Property, Schema, Slot, Types, Union};
use crate::model::{Generic, Instance, Model};
use crate::warning::{Gap, Kind};

/// A deeper shape gets a name, which keeps the code readable and the recursion short.
const MAX_INLINE_DEPTH: usize = 10;
/// References into the middle of a schema repeat its text, so the output needs a bound of its own.
const MAX_BYTES: usize = 24 << 20;
/// What a node of the tree weighs beside its text.
const NODE_BYTES: usize = 32;

impl<'a> Writer<'_, 'a> {
    /// The type of a value at one place. What the type cannot say goes into `comment`.
    pub fn expression(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) -> Type {
        if self.written_bytes > MAX_BYTES {
            self.warn(Kind::Incomplete(Gap::OverBudget).at("The rest"));
            return Type::UNKNOWN;
        }
        let named = schema.model.zip(schema.overlay.as_deref()).filter(|_| schema.broken().is_none());
        let (notes, rules) =
            named.map_or((&schema.notes, &schema.rules), |(_, overlay)| (&overlay.notes, &overlay.rules));
        comment.add_facts(at.name, notes, rules, self.flavor);
        self.written_bytes += NODE_BYTES + at.name.len() + comment.bytes();
        let value = match named {
            Some((model, overlay)) => {
                if schema.gaps.contains(&Gap::Overridden) {
                    self.gap(Gap::Overridden, at, comment);
                }
                if let Some(format) = overlay.rules.format.filter(|_| overlay.rules.integer_bits().is_some()) {
                    comment.add(format);
                }
                self.reference(model, schema, at)
            }
            None if self.may_be_inline(schema, at) => self.structure(schema, at, comment),
            None => Type::named(self.declare_shape(schema, at)),
        };
        if rules.is_nullable() { value.or_null() } else { value }
    }

    /// `Pet[]` and `Page<Pet>` are shorter than a name for them would be. Any other shape is written out only once.
    fn may_be_inline(&mut self, schema: &Schema<'a>, at: Position) -> bool {
        let shape = &schema.shape;
        let is_short = shape.properties.is_empty() && shape.unions.is_empty() && shape.tuple.is_empty();
        let is_input = !is_short && self.is_input(schema);
        shape.is_scalar()
            || at.depth < MAX_INLINE_DEPTH && (is_short || self.written_inline.insert((shape.id, is_input)))
    }

    fn reference(&mut self, model: Model<'a>, schema: &Schema<'a>, at: Position) -> Type {
        let may_apply = at.depth < MAX_INLINE_DEPTH && !schema.shape.properties.is_empty();
        let instance = may_apply.then(|| self.generics.instance(self.graph, model)).flatten();
        match instance.filter(|_| self.may_use_generic(schema)) {
            Some(instance) => self.applied(&instance, at),
            None => Type::named(self.declare(model)),
        }
    }

    fn applied(&mut self, instance: &Instance<'a>, at: Position) -> Type {
        let name = self.declare_generic(&instance.generic);
        Type::Named(name, instance.arguments.iter().map(|argument| self.inner(argument, at)).collect())
    }

    pub(super) fn definition(&mut self, model: Model<'a>, at: Position, comment: &mut Comment) -> Type {
        let schema = self.graph.definition(model);
        if let Some(instance) = self.generics.instance(self.graph, model).filter(|_| self.may_use_generic(&schema)) {
            return self.applied(&instance, at);
        }
        let is_scalar = |choice: &Choice| !choice.value.types().meets(Types::ARRAY | Types::OBJECT);
        if let Some(choices) = &schema.rules.choices
            && self.flavor == Flavor::Source
            && schema.model.is_none()
            && choices.iter().all(is_scalar)
            && !schema.has_structure()
        {
            self.enums.insert(at.owner.into(), choices.clone());
        }
        let is_input = self.is_input(&schema);
        self.written_inline.remove(&(schema.shape.id, is_input));
        self.expression(&schema, at, comment)
    }

    /// A generic's fields, and the default of each of its parameters.
    pub(super) fn template(
        &mut self,
        generic: &Generic<'a>,
        at: Position,
        comment: &mut Comment,
    ) -> (Vec<Option<Type>>, Type) {
        let schema = self.graph.definition(generic.template);
        comment.add_facts(at.name, &schema.notes, &schema.rules, self.flavor);
        self.caveats(&schema, at, comment);
        let mut defaults = vec![None; generic.holes.len()];
        let mut members = Vec::new();
        for property in &schema.shape.properties {
            let Some(index) = generic.holes.iter().position(|hole| hole.property == property.name) else {
                let is_own_type = self.graph.schema(&property.slot).name() == Some(generic.template.name);
                members.push(if is_own_type {
                    let parameters = TYPE_PARAMETERS.into_iter().take(generic.holes.len()).map(Type::Keyword);
                    Member::field(
                        property.name,
                        property.required,
                        Type::Named(at.name.into(), parameters.collect()),
                        Comment::default(),
                    )
                } else {
                    self.member(&schema, property, at)
                });
                continue;
            };
            let hole = &generic.holes[index];
            let own = self.graph.schema(&property.slot);
            let mut value = Type::Keyword(TYPE_PARAMETERS[index]);
            let mut about = Comment::default();
            about.describe(property.name, hole.description.unwrap_or_default());
            if hole.is_element {
                about.add_facts(property.name, &own.notes, &own.rules, self.flavor);
                value = Type::Array(Box::new(value));
                value = if own.rules.is_nullable() { value.or_null() } else { value };
            } else if generic.has_defaults {
                defaults[index] = Some(self.expression(&own, at.field(property.name), &mut Comment::default()));
            }
            let required = self.is_present(property, &schema, &own.notes);
            members.push(Member::field(property.name, required, value, about));
        }
        let value = self.with_other_keys(&schema, members, at, comment);
        (defaults, if schema.rules.is_nullable() { value.or_null() } else { value })
    }

    /// The type itself, never its name.
    pub(super) fn structure(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) -> Type {
        self.caveats(schema, at, comment);
        let shape = &*schema.shape;
        if let Some(choices) = schema.rules.choices.as_ref().filter(|_| !schema.has_structure()) {
            return self.literals(choices);
        }
        if !shape.content.is_empty() {
            let content = self.graph.schema(&shape.content);
            let name = match content.model {
                Some(model) => self.declare(model),
                None => self.declare_shape(&content, at),
            };
            comment.add(format!("the text of a {name}"));
        }
        let kinds = schema.kinds();
        let own = match &shape.unions[..] {
            [] if kinds.is_any() => Type::UNKNOWN,
            [only] if only.has_only_subtypes => Type::UNKNOWN,
            // The variants have the type that stands beside them, so only structure is left to say.
            [_, ..] if !schema.has_structure() => Type::UNKNOWN,
            _ => Type::union(kinds.each().map(|(kind, name)| self.of_kind(kind, name, schema, at, comment)).collect()),
        };
        let unions: Vec<_> = shape.unions.iter().map(|union| self.union(schema, union, at)).collect();
        Type::intersection([own].into_iter().chain(unions))
    }

    fn of_kind(
        &mut self,
        kind: Types,
        name: &'static str,
        schema: &Schema<'a>,
        at: Position,
        comment: &mut Comment,
    ) -> Type {
        match kind {
            Types::STRING if schema.rules.is_binary() => Type::Keyword("Blob"),
            Types::INTEGER => self.integer(schema.rules.integer_bits()),
            Types::ARRAY => self.array(schema, at, comment),
            Types::OBJECT => self.object(schema, at, comment),
            _ => Type::Keyword(name),
        }
    }

    fn integer(&mut self, bits: Option<u8>) -> Type {
        let name = match (bits, self.flavor) {
            (Some(64), _) => "int64",
            (Some(_), Flavor::Terse) => "int32",
            _ => return Type::Keyword("number"),
        };
        self.integers.insert(name);
        Type::named(name)
    }

    fn literals(&mut self, choices: &[Choice]) -> Type {
        let one = |choice: &Choice| {
            let mut label = Comment::default();
            if !choice.label.is_empty() {
                label.describe(&choice.value.text(), &choice.label);
            }
            // A generated client reads an integer that JavaScript would round as a string.
            let json =
                if self.flavor == Flavor::Source { choice.value.to_json_text() } else { choice.value.json().into() };
            self.written_bytes += NODE_BYTES + json.len() + label.bytes();
            Type::Literal(json).commented(label)
        };
        Type::union(choices.iter().map(one).collect())
    }

    fn array(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) -> Type {
        let shape = &schema.shape;
        let element = self.graph.schema(&shape.items.slot);
        if shape.tuple.is_empty() {
            let mut about = Comment::default();
            let element = self.expression(&element, at.deeper(), &mut about);
            comment.add_of_elements(about);
            return Type::Array(Box::new(element));
        }
        let limit = |kind| schema.rules.limit(kind).and_then(|limit| limit.number());
        let least = limit(LimitKind::MinItems).unwrap_or(0.0);
        let position = |(index, slot)| (self.inner(&self.graph.schema(slot), at), (index as f64) < least);
        let positions: Vec<_> = shape.tuple.iter().enumerate().map(position).collect();
        let is_closed =
            shape.items.is_closed() || limit(LimitKind::MaxItems).is_some_and(|most| most <= positions.len() as f64);
        Type::Tuple(positions, (!is_closed).then(|| Box::new(self.inner(&element, at))))
    }

    fn object(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) -> Type {
        let instance = self.generics.filled_envelope(self.graph, schema).filter(|_| self.may_use_generic(schema));
        if let Some(instance) = instance {
            let envelope = self.graph.definition(instance.generic.template);
            comment.prose.retain(|said| Some(said.as_str()) != envelope.notes.description.map(str::trim));
            return self.applied(&instance, at);
        }
        if let Some(extension) = self.extension(schema, at, comment) {
            return extension;
        }
        let members = schema.shape.properties.iter().map(|property| self.member(schema, property, at)).collect();
        self.with_other_keys(schema, members, at, comment)
    }

    /// `Base & { … }`, for a shape without a name that only adds fields to a model.
    fn extension(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) -> Option<Type> {
        let &[model] = &schema.shape.bases[..] else { return None };
        if !schema.shape.is_nameless {
            return None;
        }
        let base = self.graph.named(model);
        let (inherited, added) = schema.shape.properties.split_at_checked(base.shape.properties.len())?;
        let is_same = |(own, theirs): (&Property, &Property)| {
            own.name == theirs.name && own.required == theirs.required && own.slot.is_same(&theirs.slot)
        };
        let is_plain = schema.only_differs_in_fields(&base) && base.shape.map_values().next().is_none();
        if !is_plain || inherited.is_empty() || !inherited.iter().zip(&base.shape.properties).all(is_same) {
            return None;
        }
        // Which way a shape travels is known of the whole, not of its base.
        let mut required = inherited.iter().filter(|property| property.required);
        if required.any(|property| self.goes_missing(schema, &self.graph.schema(&property.slot).notes)) {
            return None;
        }
        comment.prose.retain(|said| Some(said.as_str()) != base.notes.description.map(str::trim));
        let members: Vec<_> = added.iter().map(|property| self.member(schema, property, at)).collect();
        let own = if members.is_empty() { Type::UNKNOWN } else { Type::Object(members) };
        Some(Type::intersection([self.reference(model, &base, at), own]))
    }

    fn member(&mut self, owner: &Schema<'a>, property: &Property<'a>, at: Position) -> Member {
        let schema = self.graph.schema(&property.slot);
        let mut comment = Comment::default();
        let value = self.expression(&schema, at.field(property.name), &mut comment);
        Member::field(property.name, self.is_present(property, owner, &schema.notes), value, comment)
    }

    /// Completes an object with the keys that it does not list.
    fn with_other_keys(
        &mut self,
        schema: &Schema<'a>,
        mut members: Vec<Member>,
        at: Position,
        comment: &mut Comment,
    ) -> Type {
        let shape = &*schema.shape;
        let value = |(pattern, slot): (Option<&str>, &Slot<'a>)| {
            let keys = pattern.map(|pattern| Comment::of(format!("keys match {pattern}"))).unwrap_or_default();
            self.inner(&self.graph.schema(slot), at).commented(keys)
        };
        let mut values: Vec<_> = shape.map_values().map(value).collect();
        let is_open = !shape.other_values.is_closed() && !shape.other_values.is_described();
        if !shape.keys.is_empty() {
            let keys = self.graph.schema(&shape.keys);
            let is_enum = keys.rules.choices.is_some() && keys.kinds() == Types::STRING && !keys.rules.is_nullable();
            if is_enum && members.is_empty() {
                let value = if values.is_empty() { Type::UNKNOWN } else { Type::union(values) };
                return Type::Object(vec![Member {
                    key: Key::In(Box::new(self.inner(&keys, at))),
                    ..Member::any(value)
                }]);
            }
            comment.add(about_keys(&keys));
        }
        if !values.is_empty() {
            // An index signature has to admit the named fields, and the keys that match no pattern.
            if is_open || !members.is_empty() {
                values.push(Type::UNKNOWN);
            }
            members.push(Member::any(Type::union(values)));
        } else if members.is_empty() && !is_open {
            members.push(Member::any(Type::NEVER));
        } else if members.is_empty() {
            return Type::Keyword(if self.flavor == Flavor::Terse { "object" } else { "Record<string, unknown>" });
        }
        Type::Object(members)
    }

    fn union(&mut self, parent: &Schema<'a>, union: &Union<'a>, at: Position) -> Type {
        let branches = self.graph.branches(parent, union);
        Type::union(branches.iter().map(|branch| self.branch(branch, at)).collect())
    }

    fn branch(&mut self, branch: &Branch<'a>, at: Position) -> Type {
        let Some(tag) = branch.tag.as_ref().filter(|tag| !tag.is_in_variant) else {
            return self.inner(&branch.schema, at);
        };
        let selector = Member::field(tag.property, true, self.literals(&tag.values), Comment::default());
        let variant = match self.inner(&branch.schema, at) {
            Type::Keyword("object" | "Record<string, unknown>") => Type::UNKNOWN,
            other => other,
        };
        Type::intersection([variant, Type::Object(vec![selector])])
    }

    /// A type in the middle of another, with its comment beside it.
    fn inner(&mut self, schema: &Schema<'a>, at: Position) -> Type {
        let mut comment = Comment::default();
        self.expression(schema, at.deeper(), &mut comment).commented(comment)
    }

    fn caveats(&mut self, schema: &Schema<'a>, at: Position, comment: &mut Comment) {
        for (keyword, value) in schema.shape.written_conditions.iter() {
            let fact = format!("{keyword} {}", value.source());
            self.written_bytes += fact.len();
            comment.facts.push(fact);
        }
        for gap in schema.caveats() {
            self.gap(gap, at, comment);
        }
    }

    fn gap(&mut self, gap: Gap, at: Position, comment: &mut Comment) {
        if !matches!(gap, Gap::Conditional(_)) {
            comment.add(gap.to_string());
        }
        let place = if gap == Gap::OverBudget { "The rest".into() } else { at.place() };
        self.warn(Kind::Incomplete(gap).at(place));
    }
}

/// What the keys of a map must be, where its type cannot say so.
fn about_keys(keys: &Schema) -> String {
    let mut about = Comment::default();
    about.add_facts("", &keys.notes, &keys.rules, Flavor::Source);
    let choices = keys.rules.choices.as_deref().unwrap_or_default();
    about.facts.extend(choices.iter().map(|choice| choice.value.json().into()));
    if about.facts.is_empty() { String::new() } else { format!("keys: {}", about.facts.join(", ")) }
}
