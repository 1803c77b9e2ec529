//! The part of TypeScript that is written, as a tree.

use crate::text::is_alike;
use indexmap::IndexSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Such as `string` or `Blob`.
    Keyword(&'static str),
    Literal(String),
    /// A declared type, with its arguments if it is generic.
    Named(String, Vec<Type>),
    Array(Box<Type>),
    /// Each position with whether it is required, and the type of any further element.
    Tuple(Vec<(Type, bool)>, Option<Box<Type>>),
    Object(Vec<Member>),
    Union(Vec<Type>),
    Intersection(Vec<Type>),
    Commented(Box<Type>, Box<Comment>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub key: Key,
    pub value: Type,
    pub comment: Comment,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Required(String),
    Optional(String),
    /// `[key: string]`
    Any,
    /// `[key in Day]?`, which can only be an object's one member.
    In(Box<Type>),
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    /// Each with its default, if it has one.
    pub parameters: Vec<(&'static str, Option<Type>)>,
    pub value: Type,
    pub comment: Comment,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Comment(String),
    Declaration(Declaration),
    Blank,
}

/// What a type cannot say. Its text is a document's, so only the printer may put it into code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Comment {
    pub prose: Vec<String>,
    pub facts: Vec<String>,
    pub is_deprecated: bool,
}

impl Type {
    pub const UNKNOWN: Self = Self::Keyword("unknown");
    pub const NEVER: Self = Self::Keyword("never");
    pub const NULL: Self = Self::Keyword("null");

    pub fn named(name: impl Into<String>) -> Self {
        Self::Named(name.into(), Vec::new())
    }

    /// Flat, and with each alternative once.
    pub fn union(mut alternatives: Vec<Self>) -> Self {
        // Most values have one type, and hashing it would read all that it holds.
        if alternatives.len() == 1 {
            return alternatives.remove(0);
        }
        let mut distinct = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        for alternative in alternatives {
            match alternative {
                Self::Union(inner) => distinct.extend(inner),
                Self::Keyword("never") => {}
                other => distinct.extend([other]),
            }
        }
        let is_nullable = distinct.shift_remove(&Self::NULL);
        let all = distinct.into_iter().chain(is_nullable.then_some(Self::NULL));
        Self::one_or(all.collect(), Self::NEVER, Self::Union)
    }

    pub fn intersection(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::one_or(
            parts.into_iter().filter(|part| *part != Self::UNKNOWN).collect(),
            Self::UNKNOWN,
            Self::Intersection,
        )
    }

    fn one_or(mut types: Vec<Self>, none: Self, several: fn(Vec<Self>) -> Self) -> Self {
        if types.len() > 1 { several(types) } else { types.pop().unwrap_or(none) }
    }

    pub fn or_null(self) -> Self {
        match self {
            Self::Keyword("unknown" | "null") => self,
            Self::Keyword("never") => Self::NULL,
            Self::Union(ref alternatives) if alternatives.contains(&Self::NULL) => self,
            Self::Union(mut alternatives) => {
                alternatives.push(Self::NULL);
                Self::Union(alternatives)
            }
            other => Self::Union(vec![other, Self::NULL]),
        }
    }

    pub fn commented(self, comment: Comment) -> Self {
        if comment.is_empty() { self } else { Self::Commented(Box::new(self), Box::new(comment)) }
    }

    /// Whether it takes more than one line.
    pub fn is_block(&self) -> bool {
        match self {
            Self::Object(members) => !is_one_line(members),
            other => {
                let mut is_block = false;
                other.each_child(&mut |child| is_block = is_block || child.is_block());
                is_block
            }
        }
    }

    /// The declared types that it refers to.
    pub fn visit_names<'t>(&'t self, visit: &mut impl FnMut(&'t str)) {
        if let Self::Named(name, _) = self {
            visit(name);
        }
        self.each_child(&mut |child| child.visit_names(visit));
    }

    fn each_child<'t>(&'t self, visit: &mut dyn FnMut(&'t Self)) {
        match self {
            Self::Keyword(_) | Self::Literal(_) => {}
            Self::Array(inner) | Self::Commented(inner, _) => visit(inner),
            Self::Named(_, all) | Self::Union(all) | Self::Intersection(all) => all.iter().for_each(visit),
            Self::Tuple(positions, rest) => {
                positions.iter().map(|(position, _)| position).chain(rest.as_deref()).for_each(visit);
            }
            Self::Object(members) => {
                for member in members {
                    if let Key::In(keys) = &member.key {
                        visit(keys);
                    }
                    visit(&member.value);
                }
            }
        }
    }
}

/// A map, or a lone tag.
pub(super) fn is_one_line(members: &[Member]) -> bool {
    let is_tag = |value: &Type| match value {
        Type::Union(values) => values.iter().all(|value| matches!(value, Type::Literal(_))),
        other => matches!(other, Type::Literal(_)),
    };
    match members {
        [Member { key: Key::Any | Key::In(_), value, .. }] => !value.is_block(),
        [only] => only.comment.is_empty() && is_tag(&only.value),
        _ => members.is_empty(),
    }
}

impl Member {
    pub fn field(name: &str, required: bool, value: Type, comment: Comment) -> Self {
        let key = if required { Key::Required(name.into()) } else { Key::Optional(name.into()) };
        Self { key, value, comment }
    }

    pub fn any(value: Type) -> Self {
        Self { key: Key::Any, value, comment: Comment::default() }
    }
}

impl Declaration {
    pub fn new(name: String, value: Type, comment: Comment) -> Self {
        Self { name, parameters: Vec::new(), value, comment }
    }
}

impl Comment {
    pub fn of(fact: impl Into<String>) -> Self {
        let mut comment = Self::default();
        comment.add(fact);
        comment
    }

    pub fn is_empty(&self) -> bool {
        self.prose.is_empty() && self.facts.is_empty() && !self.is_deprecated
    }

    pub fn bytes(&self) -> usize {
        self.prose.iter().chain(&self.facts).map(String::len).sum()
    }

    /// Leaves out a description that only repeats the name, or that is there already.
    pub fn describe(&mut self, name: &str, description: &str) {
        let description = description.trim();
        let repeats_name = description.len() <= name.len() + 8 && is_alike(description, name);
        if !description.is_empty() && !repeats_name && !self.prose.iter().any(|said| said.contains(description)) {
            self.prose.push(description.into());
        }
    }

    pub fn add(&mut self, fact: impl Into<String>) {
        let fact = fact.into();
        if !fact.is_empty() && !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    pub fn add_if(&mut self, holds: bool, fact: &str) {
        if holds {
            self.add(fact);
        }
    }

    /// Takes in what is said of each element of a list.
    pub fn add_of_elements(&mut self, element: Self) {
        let label = if self.prose.is_empty() { "" } else { "Each: " };
        for description in element.prose {
            if !self.prose.contains(&description) {
                self.prose.push(format!("{label}{description}"));
            }
        }
        let deprecated = element.is_deprecated.then(|| "deprecated".to_owned());
        let facts: Vec<_> =
            element.facts.into_iter().chain(deprecated).filter(|fact| !self.facts.contains(fact)).collect();
        if !facts.is_empty() {
            self.facts.push(format!("each {}", facts.join(", ")));
        }
    }
}
