//! The JSON form of a schema: fields, and what is known about each.

use super::{Caveats, non_empty};
use crate::document::BoundaryReason;
use crate::document::schema::Facts;
use crate::syntax::Node;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

/// Longer examples are left out. They say nothing that the schema does not.
const MAX_EXAMPLE_BYTES: usize = 1000;

#[derive(Clone, Serialize)]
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
#[derive(Clone, Serialize)]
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
#[derive(Clone, Default, Serialize)]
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
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ValueFacts {
    pub item_type: Option<String>,
    pub format: Option<String>,
    /// For an array, the values of its elements.
    pub enum_values: Option<Vec<Value>>,
    /// One for each of `enumValues`.
    pub enum_labels: Option<Vec<String>>,
    pub default_value: Option<Value>,
    pub example: Option<Value>,
    pub nullable: Option<bool>,
    pub item_nullable: Option<bool>,
    pub read_only: Option<bool>,
    pub write_only: Option<bool>,
    pub deprecated: Option<bool>,
    /// Limits, patterns and conditions, under their JSON Schema names.
    pub constraints: Option<Map<String, Value>>,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SchemaVariant {
    /// What its fields carry as `variant`.
    pub name: String,
    pub r#type: String,
    pub description: String,
    pub discriminator_value: Option<String>,
    #[serde(flatten)]
    pub facts: ValueFacts,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnresolvedDynamicField {
    pub path: String,
    pub reason: String,
    pub value_type: String,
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
    /// An array takes on what is said of its element.
    pub fn new(own: &Facts, element: Option<&Facts>) -> Self {
        let choices = element.and_then(|element| element.choices).or(own.choices);
        let constraints = element.into_iter().chain([own]).flat_map(|facts| &facts.constraints);
        let constraints: Map<_, _> = constraints.map(|(key, limit)| ((*key).to_owned(), limit.to_json())).collect();
        Self {
            item_type: None,
            format: own.format.or(element.and_then(|element| element.format)).map(Into::into),
            enum_values: choices.map(|choices| choices.values().map(Node::to_json).collect()),
            enum_labels: choices.and_then(|choices| non_empty(choices.labels())),
            default_value: own.default.map(Node::to_json),
            example: own.example.and_then(short_example),
            nullable: own.nullable.then_some(true),
            item_nullable: element.is_some_and(|element| element.nullable).then_some(true),
            read_only: own.read_only.then_some(true),
            write_only: own.write_only.then_some(true),
            deprecated: own.deprecated.then_some(true),
            constraints: (!constraints.is_empty()).then_some(constraints),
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

pub fn short_example(example: Node) -> Option<Value> {
    example.fits(MAX_EXAMPLE_BYTES).then(|| example.to_json())
}
