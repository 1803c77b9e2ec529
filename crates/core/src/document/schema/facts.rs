//! What a schema says about a value apart from its structure: type, wording, allowed values and limits.

use crate::syntax::Node;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
    File,
    Null,
}

impl Type {
    /// Generators also leak their own language's names.
    fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "string" | "str" | "date" | "datetime" | "date-time" | "uuid" => Self::String,
            "integer" | "int" | "long" | "int32" | "int64" => Self::Integer,
            "number" | "float" | "double" | "decimal" | "bigdecimal" => Self::Number,
            "boolean" | "bool" => Self::Boolean,
            "array" | "list" => Self::Array,
            "object" | "map" => Self::Object,
            "file" => Self::File,
            "null" => Self::Null,
            _ if name.contains(|c: char| c.is_ascii_uppercase()) => return Self::parse(&name.to_ascii_lowercase()),
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ["string", "integer", "number", "boolean", "array", "object", "file", "null"][self as usize]
    }

    pub fn of(value: Node) -> Self {
        match value.number() {
            _ if value.str().is_some() => Self::String,
            Some(number) if number.fract() == 0.0 => Self::Integer,
            Some(_) => Self::Number,
            None if value.is_array() => Self::Array,
            None if value.is_object() => Self::Object,
            None if value.is_null() => Self::Null,
            None => Self::Boolean,
        }
    }
}

pub type Types = SmallVec<[Type; 8]>;

#[derive(Clone, Default)]
pub struct Facts<'a> {
    /// As declared, without null.
    pub types: Types,
    pub format: Option<&'a str>,
    pub description: Option<&'a str>,
    pub title: Option<&'a str>,
    pub default: Option<Node<'a>>,
    pub example: Option<Node<'a>>,
    pub choices: Option<Choices<'a>>,
    /// Limits, patterns and conditions, under their JSON Schema names.
    pub constraints: Vec<(&'a str, Node<'a>)>,
    pub nullable: bool,
    pub read_only: bool,
    pub write_only: bool,
    pub deprecated: bool,
    /// The schema `false`, which no value satisfies.
    pub forbidden: bool,
    /// A keyword that could not be read.
    pub malformed: Option<&'a str>,
}

/// The allowed values, kept unread until they are shown: one enum may be long and widely used.
#[derive(Clone, Copy)]
pub enum Choices<'a> {
    Const(Node<'a>),
    /// With the schema around it, which may hold the labels.
    Enum {
        values: Node<'a>,
        owner: Node<'a>,
    },
    /// A `oneOf` or `anyOf` of constants, which is how 3.1 labels an enum.
    Constants(Node<'a>),
}

impl<'a> Choices<'a> {
    pub fn count(self) -> usize {
        match self {
            Self::Const(_) => 1,
            Self::Enum { values, .. } | Self::Constants(values) => values.len(),
        }
    }

    pub fn values(self) -> impl Iterator<Item = Node<'a>> {
        (0..self.count()).filter_map(move |index| match self {
            Self::Const(value) => Some(value),
            Self::Enum { values, .. } => values.at(index),
            Self::Constants(variants) => variants.at(index)?.get("const"),
        })
    }

    /// One label for each value, or none at all.
    pub fn labels(self) -> Vec<String> {
        let join = |name: &str, meaning: &str| match (name, meaning) {
            (label, "") | ("", label) => label.to_owned(),
            _ => format!("{name}: {meaning}"),
        };
        let labels: Vec<_> = match self {
            Self::Const(_) => Vec::new(),
            Self::Constants(variants) => {
                variants.items().map(|one| join(one.text("title"), one.text("description"))).collect()
            }
            Self::Enum { values, owner } => {
                let column =
                    |keys: &[&str]| keys.iter().find_map(|key| owner.get(key)).map(|column| (column, column.members()));
                let names = column(&["x-enum-varnames", "x-enumNames", "x-enum-names", "x-enumLabels"]);
                let meanings =
                    column(&["x-enum-descriptions", "x-enumDescriptions", "x-enum-comments", "x-apifox-enum"]);
                let records = owner
                    .get("x-ms-enum")
                    .and_then(|extension| extension.get("values"))
                    .map(|list| (list, list.members()));
                if names.is_none() && meanings.is_none() && records.is_none() {
                    return Vec::new();
                }
                let label = |(index, value): (usize, Node<'a>)| {
                    // A column is a list by position, or a map by value or by name.
                    let cell = |column: &Option<(Node<'a>, crate::syntax::OrderedMap<&str, Node<'a>>)>, name: &str| {
                        let (list, map) = column.as_ref()?;
                        let cell = list.at(index).or_else(|| map.get(&*value.scalar()?).or(map.get(name)).copied())?;
                        Some(cell.str().map_or_else(|| join(cell.text("name"), cell.text("description")), Into::into))
                    };
                    let name = cell(&names, "").unwrap_or_default();
                    join(&name, &cell(&meanings, &name).or_else(|| cell(&records, "")).unwrap_or_default())
                };
                values.items().enumerate().map(label).collect()
            }
        };
        if labels.iter().all(String::is_empty) { Vec::new() } else { labels }
    }
}

impl<'a> Facts<'a> {
    /// Takes in one keyword of the schema `owner`, if it is a fact.
    pub(super) fn read(&mut self, key: &'a str, value: Node<'a>, owner: Node<'a>) {
        let (text, is_on) = (|| value.str().filter(|text| !text.trim().is_empty()), || value.bool() == Some(true));
        match key {
            "type" => self.read_type(value),
            "format" => self.format = text(),
            "description" => self.description = text(),
            "title" => self.title = text(),
            "default" => self.default = Some(value),
            "example" | "x-example" => self.example = Some(value),
            "examples" => self.example = self.example.or(value.at(0)),
            "const" => self.choices = Some(Choices::Const(value)),
            "enum" if !value.is_array() => self.malformed = Some(key),
            "enum" if !value.is_empty() => self.choices = Some(Choices::Enum { values: value, owner }),
            "nullable" | "x-nullable" => self.nullable |= is_on(),
            "readOnly" => self.read_only = is_on(),
            "writeOnly" => self.write_only = is_on(),
            "deprecated" => self.deprecated = is_on(),
            "exclusiveMinimum" | "exclusiveMaximum" | "uniqueItems" if value.bool() == Some(false) => {}
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" | "minLength"
            | "maxLength" | "pattern" | "minItems" | "maxItems" | "uniqueItems" | "minProperties" | "maxProperties"
            | "propertyNames" | "contains" | "minContains" | "maxContains" | "contentMediaType" | "contentEncoding"
            | "not" | "if" | "then" | "else" | "dependentRequired" | "dependentSchemas" | "dependencies" => {
                self.constraints.retain(|(name, _)| *name != key);
                self.constraints.push((key, value));
            }
            _ => {}
        }
    }

    fn read_type(&mut self, value: Node<'a>) {
        self.types.clear();
        if value.str().is_none() && !value.is_array() {
            self.malformed = Some("type");
        }
        for name in value.strings() {
            match Type::parse(name) {
                Some(Type::Null) => self.nullable = true,
                Some(known) if !self.types.contains(&known) => self.types.push(known),
                None if !matches!(name, "" | "any") => self.malformed = Some("type"),
                _ => {}
            }
        }
        // An unquoted `null` in a YAML list of types.
        self.nullable |= value.items().any(Node::is_null);
        if self.types.is_empty() && value.strings().any(|name| name == "null") {
            self.types.push(Type::Null);
        }
    }

    /// Adds what a schema that this one refers to, or extends, says. The nearer wording and the stricter limit win.
    pub(super) fn inherit(&mut self, base: &Self) {
        // A type beside a reference is more often a generator's slip than a narrowing.
        let narrows = base.types.len() > 1 || base.types.first() == Some(&Type::Number);
        if !base.types.is_empty() && (self.types.is_empty() || !narrows) {
            self.types.clone_from(&base.types);
        }
        self.format = self.format.or(base.format);
        self.description = self.description.or(base.description);
        self.title = self.title.or(base.title);
        self.default = self.default.or(base.default);
        self.example = self.example.or(base.example);
        self.choices = self.choices.into_iter().chain(base.choices).min_by_key(|choices| choices.count());
        self.malformed = self.malformed.or(base.malformed);
        self.nullable |= base.nullable;
        self.read_only |= base.read_only;
        self.write_only |= base.write_only;
        self.deprecated |= base.deprecated;
        self.forbidden |= base.forbidden;
        for &(key, limit) in &base.constraints {
            match self.constraints.iter_mut().find(|(name, _)| *name == key) {
                Some((_, own)) if key.starts_with("min") && limit.number() > own.number() => *own = limit,
                Some((_, own)) if key.starts_with("max") && limit.number() < own.number() => *own = limit,
                Some(_) => {}
                None => self.constraints.push((key, limit)),
            }
        }
    }

    /// FastAPI's titles only repeat names, but Apifox's Chinese ones are descriptions.
    pub fn wording(&self) -> &'a str {
        self.description.or(self.title.filter(|title| !title.is_ascii())).unwrap_or_default()
    }

    pub fn is_long_integer(&self) -> bool {
        matches!(self.format, Some("int64" | "uint64" | "long")) && self.types.contains(&Type::Integer)
    }

    /// Why a reader of these facts would still miss something.
    pub fn caveat(&self) -> Option<String> {
        let conditional = self.constraints.iter().find(|(key, _)| matches!(*key, "then" | "else" | "dependentSchemas"));
        let malformed = self.malformed.map(|key| format!("its \"{key}\" is malformed or unknown and was skipped"));
        malformed.or_else(|| {
            conditional.map(|(key, _)| format!("its \"{key}\" is given as written, not expanded into fields"))
        })
    }
}
