//! The kinds of JSON value, as a set.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types(u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const STRING: Self = Self(1);
    pub const INTEGER: Self = Self(2);
    /// Holds the integers, so that the intersection of the two is `INTEGER`.
    pub const NUMBER: Self = Self(2 | 4);
    pub const BOOLEAN: Self = Self(8);
    pub const ARRAY: Self = Self(16);
    pub const OBJECT: Self = Self(32);
    pub const NULL: Self = Self(64);
    pub const ANY: Self = Self(127);

    const NAMES: [(Self, &'static str); 7] = [
        (Self::STRING, "string"),
        (Self::INTEGER, "integer"),
        (Self::NUMBER, "number"),
        (Self::BOOLEAN, "boolean"),
        (Self::ARRAY, "array"),
        (Self::OBJECT, "object"),
        (Self::NULL, "null"),
    ];

    /// Generators also leak their own language's names.
    pub(super) fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "string" | "str" | "file" | "date" | "datetime" | "date-time" | "uuid" => Self::STRING,
            "integer" | "int" | "long" | "int32" | "int64" => Self::INTEGER,
            "number" | "float" | "double" | "decimal" | "bigdecimal" => Self::NUMBER,
            "boolean" | "bool" => Self::BOOLEAN,
            "array" | "list" => Self::ARRAY,
            "object" | "map" => Self::OBJECT,
            "null" => Self::NULL,
            "" | "any" => Self::ANY,
            _ if name.contains(|c: char| c.is_ascii_uppercase()) => return Self::parse(&name.to_ascii_lowercase()),
            _ => return None,
        })
    }

    pub fn has(self, other: Self) -> bool {
        self & other == other
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// Whether every value is allowed, null aside.
    pub fn is_any(self) -> bool {
        self | Self::NULL == Self::ANY
    }

    /// Each type in the set, with its JSON Schema name. `number` stands for its integers too.
    pub fn each(self) -> impl Iterator<Item = (Self, &'static str)> {
        let is_subsumed = move |one| one == Self::INTEGER && self.has(Self::NUMBER);
        Self::NAMES.into_iter().filter(move |(one, _)| self.has(*one) && !is_subsumed(*one))
    }

    /// Such as `string|integer`, `any` or `never`.
    pub fn name(self) -> String {
        match self {
            Self::NONE => "never".into(),
            _ if self.is_any() => "any".into(),
            _ => self.each().map(|(_, name)| name).collect::<Vec<_>>().join("|"),
        }
    }
}

impl BitAnd for Types {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Types {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Types {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
