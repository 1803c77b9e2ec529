//! One schema object as it is written, with the slips of generators mended. References are not followed here.

use super::UnionKind;
use super::choices::{self, Choice, Literal};
use super::edges::Edges;
use super::rules::{Limit, LimitKind, Null};
use super::{Notes, Rules, Types};
use crate::Model;
use crate::syntax::Node;
use crate::warning::Gap;
use smallvec::SmallVec;

#[derive(Debug, Default)]
pub struct Written<'a> {
    pub notes: Notes<'a>,
    pub rules: Rules<'a>,
    pub edges: Edges<'a>,
    /// The members of `allOf`, and the only variant of a union that has no other but null.
    pub bases: SmallVec<[Node<'a>; 2]>,
    pub unions: Vec<WrittenUnion<'a>>,
    pub required: Option<Node<'a>>,
    /// `not`, `if` and the like.
    pub conditions: Vec<(&'a str, Node<'a>)>,
    /// An enum that Springfox writes on an array, and means for its elements.
    pub element_choices: Option<super::Choices>,
    /// Null is allowed, whatever the schemas that this one is composed of say.
    pub adds_null: bool,
    pub gaps: Vec<Gap>,
}

#[derive(Debug)]
pub struct WrittenUnion<'a> {
    pub kind: UnionKind,
    /// Without those that only allow null.
    pub variants: Vec<Node<'a>>,
}

/// Keywords that can only be understood together.
#[derive(Debug, Default)]
struct Deferred<'a> {
    types: Option<Node<'a>>,
    constant: Option<Node<'a>>,
    values: Option<Node<'a>>,
    nullable: bool,
    limits: SmallVec<[Limit<'a>; 4]>,
}

impl<'a> Written<'a> {
    pub fn read(node: Node<'a>) -> Self {
        let mut own = Self::default();
        if !node.is_object() {
            match node.bool() {
                Some(false) => own.rules.types = Types::NONE,
                // PHP writes an empty object as `[]`.
                None if !node.is_empty_array() => own.malformed("schema"),
                _ => {}
            }
            return own;
        }
        let mut deferred = Deferred::default();
        let edges = Edges::read(node, |keyword, value| own.read_keyword(keyword, value, &mut deferred));
        own.edges = edges;
        own.check_edges();
        own.bases.extend(own.edges.bases());
        own.read_types(deferred.types);
        own.read_limits(&deferred.limits);
        if deferred.nullable || own.bases.iter().any(|base| only_says_nullable(*base)) {
            own.rules.allow_null();
            own.adds_null = true;
        }
        own.read_choices(node, &deferred);
        own.read_union(own.edges.one_of, UnionKind::OneOf);
        own.read_union(own.edges.any_of, UnionKind::AnyOf);
        // A strict reading would have the reference overrule the `null` in this list of types.
        let only_refers = own.bases.iter().all(|base| base.get("$ref").is_some());
        own.adds_null |= own.rules.is_nullable() && only_refers;
        own
    }

    /// Mends what only a model's name can tell. Generators give a model its own name as a title.
    pub fn mend_for(&mut self, owner: Option<Model<'a>>) {
        let own_key = self.edges.properties.filter(|fields| fields.len() == 1).and_then(|fields| fields.get("key"));
        if let Some(value) =
            own_key.filter(|key| owner.and_then(Model::map_value).is_some_and(|value| value.id() == key.id()))
        {
            self.edges.properties = None;
            self.edges.additional_properties = Some(value);
        }
        self.notes.title.take_if(|title| owner.is_some_and(|model| model.is_called(title)));
    }

    /// Whether this is composed of other schemas.
    pub fn has_links(&self) -> bool {
        self.edges.reference.is_some() || !self.bases.is_empty()
    }

    /// Whether it says something about the inside of a value.
    pub fn has_structure(&self) -> bool {
        let mut has_inner = false;
        let edges = &self.edges;
        // `properties` is never empty, and need not be walked.
        if edges.properties.is_none() {
            edges.each_inner(|_, _| has_inner = true);
        }
        let others = [edges.properties, edges.discriminator, self.required];
        has_inner || others.iter().any(Option::is_some) || !self.unions.is_empty() || !self.conditions.is_empty()
    }

    /// Whether it only passes on another schema, or describes a scalar, and so needs no shape of its own.
    pub fn is_wrapper(&self) -> bool {
        !self.has_structure() && self.rules.choices.is_none() && self.notes.flags.is_none()
    }

    /// Whether it says nothing of what a value may be.
    pub fn is_remark(&self) -> bool {
        self.is_wrapper() && !self.has_links() && self.rules.types.is_any() && self.rules.is_plain()
    }

    /// Whether it is what generators write for a generic's parameter: anything, any object, or a list of those.
    pub fn is_placeholder(&self) -> bool {
        let edges = &self.edges;
        let is_open = |schema: Option<Node>| schema.is_none_or(|schema| Written::read(schema).is_placeholder());
        let kinds = self.rules.types - Types::NULL;
        let others = [edges.properties, edges.pattern_properties, edges.property_names, edges.tuple, self.required];
        (kinds.is_any() || kinds == Types::OBJECT || kinds == Types::ARRAY)
            && self.rules.is_plain()
            && !self.has_links()
            && self.unions.is_empty()
            && self.conditions.is_empty()
            && others.iter().all(Option::is_none)
            && [edges.additional_properties, edges.unevaluated_properties, edges.items].into_iter().all(is_open)
    }

    fn read_keyword(&mut self, keyword: &'a str, value: Node<'a>, deferred: &mut Deferred<'a>) {
        match keyword {
            "const" => deferred.constant = Some(value),
            _ if value.is_null() => {}
            "type" => deferred.types = Some(value),
            "format" => self.rules.format = value.str().filter(|format| !format.is_empty()),
            "description" | "title" | "example" => self.notes.read(keyword, value),
            "enum" => deferred.values = Some(value),
            "nullable" | "x-nullable" => deferred.nullable = value.is_true(),
            "required" => self.required = Some(value).filter(|names| !names.is_empty()),
            "not" | "if" | "then" | "else" | "contains" | "minContains" | "maxContains" | "dependentRequired"
            | "dependentSchemas" | "dependencies" => {
                self.conditions.retain(|(earlier, _)| *earlier != keyword);
                self.conditions.push((keyword, value));
            }
            _ => match LimitKind::named(keyword) {
                Some(kind) => {
                    deferred.limits.retain(|earlier| earlier.kind != kind);
                    deferred.limits.push(Limit { kind, value });
                }
                None => self.notes.read(keyword, value),
            },
        }
    }

    /// Drops the edges that are of the wrong JSON type. An empty collection says nothing, whichever kind it is.
    fn check_edges(&mut self) {
        let edges = &mut self.edges;
        let is_string: fn(Node<'a>) -> bool = Node::is_string;
        let expectations = [
            ("$ref", &mut edges.reference, is_string),
            ("allOf", &mut edges.all_of, Node::is_array),
            ("oneOf", &mut edges.one_of, Node::is_array),
            ("anyOf", &mut edges.any_of, Node::is_array),
            ("prefixItems", &mut edges.tuple, Node::is_array),
            ("properties", &mut edges.properties, Node::is_object),
            ("patternProperties", &mut edges.pattern_properties, Node::is_object),
        ];
        for (keyword, edge, is_sound) in expectations {
            edge.take_if(|value| value.is_empty() && (value.is_array() || value.is_object()));
            if edge.take_if(|value| !is_sound(*value)).is_some() {
                self.gaps.push(Gap::Malformed(keyword.into()));
            }
        }
    }

    fn read_types(&mut self, declared: Option<Node<'a>>) {
        let Some(declared) = declared else { return };
        let mut types = Types::NONE;
        let mut is_sound = declared.is_string() || declared.is_array();
        for name in declared.strings() {
            self.rules.is_file |= name.eq_ignore_ascii_case("file");
            match Types::parse(name) {
                Some(known) => types = types | known,
                None => is_sound = false,
            }
        }
        // An unquoted `null` in a YAML list.
        if declared.items().any(Node::is_null) {
            types = types | Types::NULL;
        }
        if !is_sound {
            self.malformed("type");
        }
        if types == Types::NONE || types == Types::ANY {
            return;
        }
        // Generators write their default type on whatever they were not told the type of.
        let null = types & Types::NULL;
        let is_list = self.edges.items.is_some() || self.edges.tuple.is_some();
        match self.edges.properties {
            None if is_list && types - null == Types::OBJECT => types = Types::ARRAY | null,
            Some(_) if !is_list && !types.has(Types::OBJECT) => types = Types::OBJECT | null,
            _ => {}
        }
        self.rules.types = types;
        if null == Types::NULL {
            self.rules.allow_null();
        }
    }

    /// Before OpenAPI 3.1, `exclusiveMinimum` is a flag on `minimum`.
    fn read_limits(&mut self, limits: &[Limit<'a>]) {
        use LimitKind::{ExclusiveMaximum, ExclusiveMinimum, Maximum, Minimum, UniqueItems};
        let is_on = |kind| limits.iter().any(|limit| limit.kind == kind && limit.value.is_true());
        for &limit in limits {
            let kind = match limit.kind {
                Minimum if is_on(ExclusiveMinimum) => ExclusiveMinimum,
                Maximum if is_on(ExclusiveMaximum) => ExclusiveMaximum,
                ExclusiveMinimum | ExclusiveMaximum if limit.value.bool().is_some() => continue,
                UniqueItems if !limit.value.is_true() => continue,
                kind => kind,
            };
            self.rules.add_limit(Limit { kind, ..limit });
        }
    }

    fn read_choices(&mut self, node: Node<'a>, deferred: &Deferred<'a>) {
        if let Some(constant) = deferred.constant {
            self.allow_only(vec![Choice::new(Literal::of(constant), "", "")]);
        }
        let Some(values) = deferred.values.filter(|values| !values.is_empty_array()) else { return };
        if !values.is_array() {
            return self.malformed("enum");
        }
        let choices = choices::read_enum(values, node);
        if node.flag("x-enumFlags") {
            self.notes.flags = Some(choices.into());
        } else if self.rules.types - Types::NULL == Types::ARRAY && !values.items().any(Node::is_array) {
            self.element_choices = Some(choices.into());
        } else {
            self.allow_only(choices);
        }
    }

    /// A null that the type states stays allowed, although generators leave it out of the enum.
    fn allow_only(&mut self, mut choices: Vec<Choice>) {
        let count = choices.len();
        choices.retain(|choice| choice.value.types() != Types::NULL);
        let mut listed = Rules { types: Types::ANY - Types::NULL, ..Rules::default() };
        if choices.len() < count || self.rules.is_nullable() {
            listed.allow_null();
        }
        // When no value is of the declared type, the type is the slip: springdoc's default is `object`.
        if !choices.is_empty() && choices::as_types(&choices, self.rules.types).is_empty() {
            self.rules.types = Types::ANY;
        }
        listed.choices = Some(choices.into());
        self.rules.intersect(&listed);
        self.rules.settle();
    }

    fn read_union(&mut self, list: Option<Node<'a>>, kind: UnionKind) {
        let Some(list) = list else { return };
        let variants: Vec<_> = list.items().filter(|variant| !only_allows_null(*variant)).collect();
        let may_be_null = self.rules.types.has(Types::NULL) || self.rules.types == Types::OBJECT;
        if variants.len() < list.len() && may_be_null {
            self.rules.allow_null();
            self.adds_null |= variants.len() == 1 && self.bases.is_empty();
        } else if variants.len() > 1 && !self.rules.is_nullable() {
            self.rules.null = Null::UpToVariants;
        }
        match choices::read_constants(&variants) {
            Some(constants) => self.allow_only(constants),
            None if variants.len() == 1 && self.edges.discriminator.is_none() => self.bases.push(variants[0]),
            None => self.unions.push(WrittenUnion { kind, variants }),
        }
    }

    fn malformed(&mut self, keyword: &str) {
        self.gaps.push(Gap::Malformed(keyword.into()));
    }
}

/// In OpenAPI 3.0, which has no type `null`, that is spelt `{nullable: true}`.
fn only_says_nullable(node: Node) -> bool {
    node.flag("nullable") && node.entries().all(|(keyword, _)| matches!(keyword, "nullable" | "description" | "title"))
}

fn only_allows_null(node: Node) -> bool {
    let allows_no_other = |(keyword, value): (&str, Node)| match keyword {
        "type" => value.is_null() || value.str() == Some("null"),
        "const" => value.is_null(),
        "enum" => value.len() == 1 && value.items().all(Node::is_null),
        _ => false,
    };
    node.entries().any(allows_no_other) || only_says_nullable(node)
}
