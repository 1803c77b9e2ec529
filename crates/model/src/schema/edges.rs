//! The keywords that lead from one schema to others. Merging and searching both read them here, so they agree.

use crate::syntax::Node;

/// One schema object's edges as they are written. Of a repeated keyword, the last wins.
#[derive(Debug, Default)]
pub struct Edges<'a> {
    pub reference: Option<Node<'a>>,
    pub all_of: Option<Node<'a>>,
    pub one_of: Option<Node<'a>>,
    pub any_of: Option<Node<'a>>,
    pub discriminator: Option<Node<'a>>,
    pub properties: Option<Node<'a>>,
    pub pattern_properties: Option<Node<'a>>,
    pub additional_properties: Option<Node<'a>>,
    pub unevaluated_properties: Option<Node<'a>>,
    pub property_names: Option<Node<'a>>,
    pub tuple: Option<Node<'a>>,
    pub items: Option<Node<'a>>,
    pub unevaluated_items: Option<Node<'a>>,
    pub content_schema: Option<Node<'a>>,
}

/// How a value lies inside another, which is what it adds to a field's path.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Another description of the same value.
    Same,
    Field(&'a str),
    Element,
    MapValue,
    /// The value that a string encodes.
    Content,
}

impl Step<'_> {
    pub fn extend(self, path: &mut String) {
        match self {
            Self::Same => {}
            Self::Field(name) => path.extend([if path.is_empty() { "" } else { "." }, name]),
            Self::Element => path.push_str("[]"),
            Self::MapValue => path.push_str("{*}"),
            Self::Content => path.push_str("()"),
        }
    }
}

impl<'a> Edges<'a> {
    /// One pass over a schema object, which hands every other keyword to `other`.
    #[inline]
    pub fn read(node: Node<'a>, mut other: impl FnMut(&'a str, Node<'a>)) -> Self {
        let mut edges = Self::default();
        let mut additional_items = None;
        for (keyword, value) in node.entries() {
            let edge = match keyword {
                _ if Self::is_reference(keyword) => &mut edges.reference,
                "allOf" => &mut edges.all_of,
                "oneOf" => &mut edges.one_of,
                "anyOf" => &mut edges.any_of,
                "discriminator" => &mut edges.discriminator,
                "properties" => &mut edges.properties,
                "patternProperties" => &mut edges.pattern_properties,
                "additionalProperties" => &mut edges.additional_properties,
                "unevaluatedProperties" => &mut edges.unevaluated_properties,
                "propertyNames" => &mut edges.property_names,
                "prefixItems" => &mut edges.tuple,
                "items" if value.is_array() && !value.is_empty() => &mut edges.tuple,
                "items" => &mut edges.items,
                "additionalItems" => &mut additional_items,
                "unevaluatedItems" => &mut edges.unevaluated_items,
                "contentSchema" => &mut edges.content_schema,
                _ => {
                    other(keyword, value);
                    continue;
                }
            };
            *edge = Some(value).filter(|value| !value.is_null());
        }
        // `additionalItems` is about what follows a tuple, so in `{items: {}, additionalItems: false}` it says nothing.
        if edges.tuple.is_some() {
            edges.items = edges.items.or(additional_items);
        }
        edges
    }

    #[inline]
    pub fn is_reference(keyword: &str) -> bool {
        matches!(keyword, "$ref" | "$recursiveRef" | "$dynamicRef")
    }

    /// The schemas that `allOf` lists.
    pub fn bases(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.all_of.into_iter().flat_map(Node::items)
    }

    /// The schemas that `oneOf` and `anyOf` list.
    pub fn variants(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.one_of.into_iter().chain(self.any_of).flat_map(Node::items)
    }

    /// The schemas of the values inside this one.
    #[inline]
    pub fn each_inner(&self, mut visit: impl FnMut(Step<'a>, Node<'a>)) {
        if let Some(properties) = self.properties {
            properties.entries().for_each(|(name, schema)| visit(Step::Field(name), schema));
        }
        if let Some(patterns) = self.pattern_properties {
            patterns.entries().for_each(|(_, schema)| visit(Step::MapValue, schema));
        }
        if let Some(tuple) = self.tuple {
            tuple.items().for_each(|schema| visit(Step::Element, schema));
        }
        for (step, edge) in [
            (Step::Element, self.items),
            (Step::Element, self.unevaluated_items),
            (Step::MapValue, self.additional_properties),
            (Step::MapValue, self.unevaluated_properties),
            (Step::Same, self.property_names),
            (Step::Content, self.content_schema),
        ] {
            if let Some(schema) = edge {
                visit(step, schema);
            }
        }
    }
}
