//! What a value must satisfy, apart from its structure. Composing schemas intersects their rules.

use super::choices::{self, Choice, Literal};
use super::{Choices, Types};
use crate::syntax::Node;
use crate::{MediaKind, MediaType};
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Rules<'a> {
    pub types: Types,
    pub format: Option<&'a str>,
    pub choices: Option<Choices>,
    pub limits: Vec<Limit<'a>>,
    /// Swagger 2.0's `type: file`.
    pub is_file: bool,
    /// A bare `type: object` from Spring. That is how Java's `Object` is written, so it allows any value.
    pub is_java_object: bool,
    /// Read it through `is_nullable`.
    pub null: Null,
}

/// Whether null is allowed in so many words. In an intersection, the later of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Null {
    Unsaid,
    Stated,
    UpToVariants,
}

#[derive(Clone, Copy, Debug)]
pub struct Limit<'a> {
    pub kind: LimitKind,
    pub value: Node<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LimitKind {
    Minimum,
    ExclusiveMinimum,
    MinLength,
    MinItems,
    MinProperties,
    Maximum,
    ExclusiveMaximum,
    MaxLength,
    MaxItems,
    MaxProperties,
    MultipleOf,
    Pattern,
    UniqueItems,
    ContentMediaType,
    ContentEncoding,
}

/// In the order of `LimitKind`: each keyword, and the values that it limits.
const LIMITS: [(LimitKind, &str, Types); 15] = [
    (LimitKind::Minimum, "minimum", Types::NUMBER),
    (LimitKind::ExclusiveMinimum, "exclusiveMinimum", Types::NUMBER),
    (LimitKind::MinLength, "minLength", Types::STRING),
    (LimitKind::MinItems, "minItems", Types::ARRAY),
    (LimitKind::MinProperties, "minProperties", Types::OBJECT),
    (LimitKind::Maximum, "maximum", Types::NUMBER),
    (LimitKind::ExclusiveMaximum, "exclusiveMaximum", Types::NUMBER),
    (LimitKind::MaxLength, "maxLength", Types::STRING),
    (LimitKind::MaxItems, "maxItems", Types::ARRAY),
    (LimitKind::MaxProperties, "maxProperties", Types::OBJECT),
    (LimitKind::MultipleOf, "multipleOf", Types::NUMBER),
    (LimitKind::Pattern, "pattern", Types::STRING),
    (LimitKind::UniqueItems, "uniqueItems", Types::ARRAY),
    (LimitKind::ContentMediaType, "contentMediaType", Types::STRING),
    (LimitKind::ContentEncoding, "contentEncoding", Types::STRING),
];
/// More patterns or divisors than this on one value can only come from a chain of `allOf` made to be slow.
const MAX_LIMITS: usize = 64;

impl LimitKind {
    pub(super) fn named(keyword: &str) -> Option<Self> {
        LIMITS.iter().find(|(_, name, _)| *name == keyword).map(|(kind, ..)| *kind)
    }

    pub fn keyword(self) -> &'static str {
        LIMITS[self as usize].1
    }

    pub fn applies_to(self) -> Types {
        LIMITS[self as usize].2
    }

    /// The same end of a range, with the end itself allowed. Any other kind stays as it is.
    pub fn inclusive(self) -> Self {
        match self {
            Self::ExclusiveMinimum => Self::Minimum,
            Self::ExclusiveMaximum => Self::Maximum,
            other => other,
        }
    }

    pub fn is_lower_bound(self) -> bool {
        self as usize <= Self::MinProperties as usize
    }

    pub fn is_upper_bound(self) -> bool {
        !self.is_lower_bound() && self as usize <= Self::MaxProperties as usize
    }
}

impl<'a> Limit<'a> {
    /// Its value in words: a string without its quotes.
    pub fn text(self) -> Cow<'a, str> {
        self.value.str().map_or_else(|| Literal::of(self.value).text().into(), Cow::Borrowed)
    }

    /// Some generators quote their numbers.
    pub fn number(self) -> Option<f64> {
        self.value.number().or_else(|| self.value.str()?.parse().ok())
    }

    /// Whether every value that keeps to this limit keeps to `other` too.
    pub fn implies(self, other: Limit) -> bool {
        use LimitKind::{ExclusiveMaximum, ExclusiveMinimum, Maximum, Minimum, MultipleOf};
        let (Some(own), Some(theirs)) = (self.number(), other.number()) else {
            return self.kind == other.kind && self.value.scalar() == other.value.scalar();
        };
        match (self.kind, other.kind) {
            (ExclusiveMinimum, Minimum) => own >= theirs,
            (Minimum, ExclusiveMinimum) => own > theirs,
            (ExclusiveMaximum, Maximum) => own <= theirs,
            (Maximum, ExclusiveMaximum) => own < theirs,
            _ if self.kind != other.kind => false,
            (MultipleOf, _) => own != 0.0 && ((own / theirs).round() - own / theirs).abs() < 1e-9,
            (kind, _) if kind.is_lower_bound() => own >= theirs,
            (kind, _) if kind.is_upper_bound() => own <= theirs,
            _ => own == theirs,
        }
    }

    /// Whether it rules out no value of these types, as `minLength: 0` or `uniqueItems` on a string.
    pub fn has_no_effect(self, types: Types) -> bool {
        let counts = matches!(self.kind, LimitKind::MinLength | LimitKind::MinItems | LimitKind::MinProperties);
        counts && self.number() == Some(0.0)
            || self.kind == LimitKind::Pattern && self.text().is_empty()
            || self.kind == LimitKind::UniqueItems && !types.meets(Types::ARRAY)
    }
}

impl Default for Rules<'_> {
    fn default() -> Self {
        Self {
            types: Types::ANY,
            format: None,
            choices: None,
            limits: Vec::new(),
            is_file: false,
            is_java_object: false,
            null: Null::Unsaid,
        }
    }
}

impl<'a> Rules<'a> {
    /// Whether the schema says that null is a value, as opposed to not minding.
    pub fn is_nullable(&self) -> bool {
        self.null == Null::Stated && self.types.has(Types::NULL)
    }

    pub fn limit(&self, kind: LimitKind) -> Option<Limit<'a>> {
        self.limits.iter().copied().find(|limit| limit.kind == kind)
    }

    /// Whether the value is raw bytes.
    pub fn is_binary(&self) -> bool {
        let is_bytes = |written| !matches!(MediaType::new(written).kind, MediaKind::Text | MediaKind::Json);
        let media_type = self.limit(LimitKind::ContentMediaType).and_then(|limit| limit.value.str());
        let is_unencoded = media_type.is_some_and(is_bytes) && self.limit(LimitKind::ContentEncoding).is_none();
        self.types.has(Types::STRING) && (self.is_file || self.format == Some("binary") || is_unencoded)
    }

    /// The size of an integer, where its format gives one.
    pub fn integer_bits(&self) -> Option<u8> {
        match self.format.filter(|_| self.types & Types::NUMBER == Types::INTEGER)? {
            "int32" => Some(32),
            "int64" | "uint64" | "long" => Some(64),
            _ => None,
        }
    }

    /// Whether nothing is said but, perhaps, a type.
    pub(super) fn is_plain(&self) -> bool {
        self.format.is_none() && self.choices.is_none() && self.limits.is_empty()
    }

    pub(super) fn allow_null(&mut self) {
        self.types = self.types | Types::NULL;
        self.null = Null::Stated;
    }

    /// Keeps what both allow. This one's format wins.
    pub fn intersect(&mut self, other: &Self) {
        self.types = self.types & other.types;
        self.null = self.null.max(other.null);
        self.format = self.format.or(other.format);
        self.is_file |= other.is_file;
        for &limit in &other.limits {
            self.add_limit(limit);
        }
        self.choices = match (self.choices.take(), &other.choices) {
            (Some(own), Some(theirs)) => Some(choices::common(&own, theirs)),
            (own, theirs) => own.or(theirs.clone()),
        };
    }

    pub(super) fn add_limit(&mut self, limit: Limit<'a>) {
        if self.limits.len() < MAX_LIMITS && !self.limits.iter().any(|own| own.implies(limit)) {
            self.limits.retain(|own| !limit.implies(*own));
            self.limits.push(limit);
        }
    }

    /// Makes the types and the allowed values agree, after either has changed.
    pub fn settle(&mut self) {
        let Some(mut allowed) = self.choices.take() else { return };
        if !self.types.has(choices::types_of(&allowed)) {
            allowed = choices::as_types(&allowed, self.types);
        }
        let found = choices::types_of(&allowed);
        // `type: number` stays so, although the values that it lists are whole.
        let is_declared_number = !self.types.is_any() && found.has(Types::INTEGER);
        let numbers = if is_declared_number { Types::NUMBER } else { Types::NONE };
        self.types = self.types & (found | numbers | Types::NULL);
        self.choices = (!allowed.is_empty()).then_some(allowed);
    }

    /// Narrows to `wanted` as far as the rules allow. If they allow none of it, it was a false lead, and they stand.
    pub(super) fn prefer(&mut self, wanted: &[Choice]) {
        let mut narrowed = choices::as_types(wanted, self.types);
        if let Some(own) = &self.choices {
            narrowed = choices::common(own, &narrowed);
        }
        if !narrowed.is_empty() {
            self.choices = Some(narrowed);
            self.types = self.types - Types::NULL;
            self.settle();
        }
    }
}
