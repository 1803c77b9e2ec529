//! The JSON form of a schema: fields, and what is known about each.

use crate::browse::Caveats;
use crate::model::schema::{Graph, Schema, Types};
use crate::syntax::Node;
use crate::text::{clip, literal};
use crate::warning::{Gap, Kind};
use serde::Serialize;
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

/// Longer examples are left out. They say nothing that the schema does not.
const MAX_EXAMPLE_BYTES: usize = 1000;
/// Beside the TypeScript, facts that are longer are left to it.
const MAX_BRIEF_BYTES: usize = 1000;
/// The variants that are looked into for the type of a union.
const MAX_VARIANTS: usize = 256;

/// How far one tree may grow.
#[derive(Clone, Copy, Debug)]
pub struct TreeBudget {
    /// The tree stands beside the TypeScript, which says the rest.
    pub first_level_only: bool,
    pub bytes: usize,
}

/// Why a schema was not expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum BoundaryReason {
    CircularRef,
    MissingRef,
    ExternalRef,
    MaxDepth,
    SizeLimit,
}

/// What a field and a variant both say of their value.
#[derive(Debug)]
pub struct Description {
    pub r#type: String,
    pub wording: String,
    pub facts: ValueFacts,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SchemaAnalysis {
    pub schema_tree: Option<SchemaNode>,
    /// Every field of the tree but its root, depth first.
    pub flat_fields: Vec<FlatSchemaField>,
    /// The names of the models that the tree refers to, sorted.
    pub schema_references: Vec<String>,
    pub unresolved_dynamic_fields: Vec<UnresolvedDynamicField>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SchemaNode {
    #[serde(flatten)]
    pub field: FlatSchemaField,
    pub r#ref: Option<String>,
    pub boundary_reason: Option<BoundaryReason>,
    /// For an array, its element's fields.
    pub children: Vec<SchemaNode>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FlatSchemaField {
    /// Such as `data.items[].id` or `data{*}.id`. The root's is empty.
    pub path: String,
    pub name: String,
    /// A JSON Schema type, several joined by `|`, `any`, `never`, or `reference` where one was not expanded.
    pub r#type: String,
    pub description: String,
    pub required: bool,
    /// The model's name; for an array, its element's.
    pub schema_name: Option<String>,
    #[serde(flatten)]
    pub facts: ValueFacts,
    /// This stands for the values of a map.
    pub dynamic_key: Option<bool>,
    /// Expansion stopped here. The tree's `boundaryReason` says why.
    pub recursion_boundary: Option<bool>,
    /// The `oneOf` or `anyOf` variant that this field belongs to.
    pub variant: Option<String>,
    pub variants: Option<Vec<SchemaVariant>>,
    /// The name of the field that tells the variants apart.
    pub discriminator: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ValueFacts {
    pub item_type: Option<String>,
    pub format: Option<String>,
    /// For an array, the values of its elements.
    pub enum_values: Option<Vec<Value>>,
    /// One for each of `enumValues`.
    pub enum_labels: Option<Vec<String>>,
    /// The value is any sum of `enumValues`.
    pub enum_flags: Option<bool>,
    pub default_value: Option<Value>,
    pub example: Option<Value>,
    pub nullable: Option<bool>,
    pub item_nullable: Option<bool>,
    pub read_only: Option<bool>,
    pub write_only: Option<bool>,
    pub deprecated: Option<bool>,
    /// Limits, patterns and conditions, under their JSON Schema names.
    pub constraints: Option<Map<String, Value>>,
    /// How the value, and for an array each element, is written in XML.
    pub xml: Option<Value>,
    pub item_xml: Option<Value>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SchemaVariant {
    /// What its fields carry as `variant`.
    pub name: String,
    pub r#type: String,
    pub description: String,
    pub discriminator_value: Option<String>,
    /// Every value that selects it, if there are several or they are no strings.
    pub discriminator_values: Option<Vec<Value>>,
    #[serde(flatten)]
    pub facts: ValueFacts,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnresolvedDynamicField {
    pub path: String,
    pub reason: String,
    pub value_type: String,
}

impl TreeBudget {
    pub fn description(self, text: &str) -> String {
        if self.first_level_only { clip(text, 100).into() } else { text.into() }
    }

    /// Beside the TypeScript, a long list of credentials or servers is left out.
    pub fn has_space_for(self, list: &impl Serialize) -> bool {
        !self.first_level_only || literal(list).len() <= 4 * MAX_BRIEF_BYTES
    }

    pub fn spend(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }
}

impl BoundaryReason {
    pub fn of(gap: &Gap) -> Option<Self> {
        match gap {
            Gap::Missing(_) => Some(Self::MissingRef),
            Gap::External(_) => Some(Self::ExternalRef),
            Gap::Circular(_) => Some(Self::CircularRef),
            Gap::OverBudget => Some(Self::SizeLimit),
            _ => None,
        }
    }
}

impl SchemaAnalysis {
    pub fn is_cut(&self) -> bool {
        self.caveats.warnings.iter().any(|warning| warning.kind == Kind::FieldsCut)
    }
}

impl Description {
    /// An array takes on what is said of its element.
    pub fn new<'a>(graph: &Graph<'a>, schema: &Schema<'a>, name: &str, budget: TreeBudget) -> Self {
        let is_list = schema.kinds() == Types::ARRAY && schema.shape.tuple.is_empty();
        let element = is_list.then(|| graph.schema(&schema.shape.items.slot));
        let mut values = [schema].into_iter().chain(&element).filter_map(|one| one.rules.choices.as_ref());
        let is_long = budget.first_level_only && values.any(|choices| choices.len() > MAX_BRIEF_BYTES / 4);
        let facts = (!is_long).then(|| ValueFacts::new(graph, schema, element.as_ref()));
        let mut facts =
            facts.filter(|facts| !budget.first_level_only || facts.weight() <= MAX_BRIEF_BYTES).unwrap_or_default();
        facts.item_type = element.as_ref().map(|element| type_name(graph, element));
        facts.nullable = schema.rules.is_nullable().then_some(true);
        let wording =
            [schema].into_iter().chain(&element).map(|one| one.notes.wording(name)).find(|text| !text.is_empty());
        Self { r#type: type_name(graph, schema), wording: budget.description(&wording.unwrap_or_default()), facts }
    }
}

fn type_name<'a>(graph: &Graph<'a>, schema: &Schema<'a>) -> String {
    if schema.broken().is_some() {
        return "reference".into();
    }
    if schema.rules.is_file {
        return "file".into();
    }
    graph.kinds_of_variants(schema, MAX_VARIANTS).name()
}

impl FlatSchemaField {
    /// Close to its size as JSON, and never more.
    pub fn weight(&self) -> usize {
        let texts =
            [&self.path, &self.name, &self.description].into_iter().chain(&self.variant).chain(&self.schema_name);
        64 + texts.map(String::len).sum::<usize>() + self.facts.weight()
    }
}

impl ValueFacts {
    fn new<'a>(graph: &Graph<'a>, own: &Schema<'a>, element: Option<&Schema<'a>>) -> Self {
        let value = element.filter(|_| own.rules.choices.is_none()).unwrap_or(own);
        let choices = value.rules.choices.as_ref().or(value.notes.flags.as_ref());
        let labels = choices.into_iter().flat_map(|choices| choices.iter()).map(|choice| &choice.label);
        let has_labels = labels.clone().any(|label| !label.is_empty());
        let mut constraints = Map::new();
        for schema in element.into_iter().chain([own]) {
            add_constraints(graph, schema, &mut constraints);
        }
        Self {
            format: own.rules.format.or(value.rules.format).map(Into::into),
            enum_values: choices.map(|choices| choices.iter().map(|choice| choice.value.to_json()).collect()),
            enum_labels: has_labels.then(|| labels.cloned().collect()),
            enum_flags: value.notes.flags.is_some().then_some(true),
            default_value: own.notes.default.map(Node::to_json),
            example: own.notes.example.and_then(short_example),
            item_nullable: element.is_some_and(|element| element.rules.is_nullable()).then_some(true),
            read_only: own.notes.read_only.then_some(true),
            write_only: own.notes.write_only.then_some(true),
            deprecated: own.notes.deprecated.then_some(true),
            constraints: (!constraints.is_empty()).then_some(constraints),
            xml: own.notes.xml.and_then(short_example),
            item_xml: element.and_then(|element| short_example(element.notes.xml?)),
            ..Self::default()
        }
    }

    pub fn weight(&self) -> usize {
        fn weigh(value: &Value) -> usize {
            2 + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(weigh).sum(),
                Value::Object(members) => members.iter().map(|(key, value)| key.len() + weigh(value)).sum(),
                _ => 0,
            }
        }
        let limits = self.constraints.iter().flat_map(Map::values);
        let values = self.enum_values.iter().flatten().chain(&self.default_value).chain(&self.example).chain(limits);
        values.map(weigh).chain(self.enum_labels.iter().flatten().chain(&self.format).map(String::len)).sum()
    }
}

/// A keyword that holds twice, as two patterns do, stands the second time under `allOf`.
fn add_constraints<'a>(graph: &Graph<'a>, schema: &Schema<'a>, constraints: &mut Map<String, Value>) {
    let shape = &schema.shape;
    let limits = schema.rules.limits.iter().map(|limit| (limit.kind.keyword(), limit.value));
    for (keyword, value) in limits.chain(shape.written_conditions.iter().copied()) {
        if !constraints.contains_key(keyword) {
            constraints.insert(keyword.into(), value.to_json());
        } else if let Value::Array(others) = constraints.entry("allOf").or_insert(json!([])) {
            others.push(json!({keyword: value.to_json()}));
        }
    }
    if shape.other_values.is_closed() {
        constraints.insert("additionalProperties".into(), false.into());
    }
    if !shape.keys.is_empty() {
        let keys = graph.schema(&shape.keys).rules;
        let mut names: Map<_, _> =
            keys.limits.iter().map(|limit| (limit.kind.keyword().into(), limit.value.to_json())).collect();
        if let Some(format) = keys.format {
            names.insert("format".into(), format.into());
        }
        if let Some(choices) = keys.choices {
            names.insert("enum".into(), choices.iter().map(|choice| choice.value.to_json()).collect());
        }
        if !names.is_empty() {
            constraints.insert("propertyNames".into(), names.into());
        }
    }
}

pub fn short_example(example: Node) -> Option<Value> {
    example.fits(MAX_EXAMPLE_BYTES).then(|| example.to_json())
}
