//! One schema object as it is written, read in a single pass. References are not followed here.

use super::facts::{Choices, Facts};
use crate::syntax::Node;

#[derive(Default)]
pub struct Keywords<'a> {
    pub facts: Facts<'a>,
    pub reference: Option<Node<'a>>,
    pub all_of: Option<Node<'a>>,
    /// `oneOf` and `anyOf`, without their null members.
    pub unions: Vec<Vec<Node<'a>>>,
    pub discriminator: Option<Node<'a>>,
    pub properties: Option<Node<'a>>,
    pub required: Option<Node<'a>>,
    pub items: Option<Node<'a>>,
    pub tuple: Option<Node<'a>>,
    /// The schemas of values under keys that are not fixed, each with the pattern of its keys.
    pub values: Vec<(Option<&'a str>, Node<'a>)>,
}

impl<'a> Keywords<'a> {
    pub fn read(node: Node<'a>) -> Self {
        let mut own = Self::default();
        if !node.is_object() {
            own.facts.forbidden = node.bool() == Some(false);
            own.facts.malformed = (node.bool().is_none() && !node.is_empty_array()).then_some("schema");
        }
        for (key, value) in node.entries().filter(|(_, value)| !value.is_null()) {
            let is_open = || value.bool() != Some(false);
            match key {
                "$ref" | "$recursiveRef" | "$dynamicRef" => {
                    own.reference = own.expect(key, value, value.str().is_some())
                }
                "allOf" => own.all_of = own.expect(key, value, value.is_array()),
                "oneOf" | "anyOf" => own.read_union(key, value),
                "discriminator" => own.discriminator = Some(value),
                "properties" => own.properties = own.expect(key, value, value.is_object()),
                "required" => own.required = Some(value).filter(|names| !names.is_empty()),
                "prefixItems" => own.tuple = own.expect(key, value, value.is_array()),
                "items" if value.is_array() && !value.is_empty() => own.tuple = Some(value),
                "items" | "additionalItems" => own.items = is_open().then_some(value),
                "additionalProperties" | "unevaluatedProperties" => {
                    own.values.extend(is_open().then_some((None, value)))
                }
                "patternProperties" => {
                    own.values.extend(value.entries().map(|(pattern, value)| (Some(pattern), value)))
                }
                _ => own.facts.read(key, value, node),
            }
        }
        own
    }

    /// Whether this adds structure of its own to what it refers to.
    pub fn has_structure(&self) -> bool {
        let parts = [self.properties, self.required, self.items, self.tuple];
        parts.iter().any(Option::is_some) || !self.values.is_empty() || self.discriminator.is_some()
    }

    pub fn link_count(&self) -> usize {
        self.reference.iter().count() + self.all_of.iter().count() + self.unions.iter().map(Vec::len).sum::<usize>()
    }

    /// An empty collection says nothing, whichever kind it is.
    fn expect(&mut self, key: &'a str, value: Node<'a>, is_sound: bool) -> Option<Node<'a>> {
        let is_empty = value.is_empty() && (value.is_array() || value.is_object());
        if !is_sound && !is_empty {
            self.facts.malformed = Some(key);
        }
        (is_sound && !is_empty).then_some(value)
    }

    fn read_union(&mut self, key: &'a str, list: Node<'a>) {
        let Some(list) = self.expect(key, list, list.is_array()) else { return };
        let only_requires = |variant: Node| variant.len() == 1 && variant.get("required").is_some();
        if list.items().all(only_requires) {
            return self.facts.constraints.push((key, list));
        }
        if list.items().all(|variant| variant.get("const").is_some()) {
            self.facts.choices = Some(Choices::Constants(list));
            return;
        }
        let is_null = |variant: &Node| {
            variant.entries().any(|(key, value)| key == "type" && (value.is_null() || value.str() == Some("null")))
        };
        let variants: Vec<_> = list.items().filter(|variant| !is_null(variant)).collect();
        self.facts.nullable |= variants.len() < list.len();
        self.unions.extend((!variants.is_empty()).then_some(variants));
    }
}
