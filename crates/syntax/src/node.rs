//! A forgiving view of one value in a parsed tree: a wrong type reads as absent, and of repeated keys the last wins.

use rustc_hash::FxBuildHasher;
use serde_json::Value as Json;
use sonic_rs::{JsonContainerTrait, JsonValueTrait, Value};
use std::borrow::Cow;

pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(Clone, Copy)]
pub struct Node<'a>(pub(super) &'a Value);

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&if self.fits(200) { self.source() } else { format!("<{} members>", self.len()) })
    }
}

impl<'a> Node<'a> {
    /// Tells this place in the tree from every other.
    pub fn id(self) -> usize {
        std::ptr::from_ref(self.0) as usize
    }

    /// A member that is present and not null.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().filter(|(name, _)| *name == key).last().map(|(_, value)| value).filter(|value| !value.is_null())
    }

    /// A string member, or `""`.
    pub fn text(self, key: &str) -> &'a str {
        self.get(key).and_then(Self::str).unwrap_or_default()
    }

    pub fn flag(self, key: &str) -> bool {
        self.get(key).is_some_and(Self::is_true)
    }

    /// The elements of an array member.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    /// The members of an object member.
    pub fn map(self, key: &str) -> OrderedMap<&'a str, Self> {
        self.get(key).map(Self::members).unwrap_or_default()
    }

    /// Members as they are written, repeats included.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0.as_object().into_iter().flat_map(|object| object.iter()).map(|(key, value)| (key, Self(value)))
    }

    /// Members with each key once.
    pub fn members(self) -> OrderedMap<&'a str, Self> {
        let mut members = OrderedMap::with_capacity_and_hasher(self.len(), FxBuildHasher);
        members.extend(self.entries());
        members
    }

    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.0.as_array().map_or(&[][..], |array| array.as_slice()).iter().map(Self)
    }

    pub fn at(self, index: usize) -> Option<Self> {
        self.0.as_array()?.as_slice().get(index).map(Self)
    }

    /// An array's strings; a lone string counts as a list of one.
    pub fn strings(self) -> impl Iterator<Item = &'a str> {
        self.str().into_iter().chain(self.items().filter_map(Self::str))
    }

    pub fn is_empty_array(self) -> bool {
        self.is_array() && self.is_empty()
    }

    /// True of a scalar too.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn len(self) -> usize {
        self.0.as_object().map(|object| object.len()).or(self.0.as_array().map(|array| array.len())).unwrap_or(0)
    }

    #[inline]
    pub fn str(self) -> Option<&'a str> {
        self.0.as_str()
    }

    /// Some generators quote their booleans.
    pub fn bool(self) -> Option<bool> {
        self.0.as_bool().or_else(|| self.str()?.parse().ok())
    }

    pub fn is_true(self) -> bool {
        self.bool() == Some(true)
    }

    pub fn number(self) -> Option<f64> {
        self.0.as_f64()
    }

    /// A string, or a number or boolean as it is written.
    pub fn scalar(self) -> Option<Cow<'a, str>> {
        let written = || (self.0.is_number() || self.0.is_boolean()).then(|| Cow::Owned(self.source()));
        self.str().map(Cow::Borrowed).or_else(written)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn is_string(self) -> bool {
        self.0.is_str()
    }

    pub fn is_object(self) -> bool {
        self.0.is_object()
    }

    pub fn is_array(self) -> bool {
        self.0.is_array()
    }

    /// Whether both are written alike, in the same order.
    pub fn is_equal(self, other: Node) -> bool {
        if self.id() == other.id() {
            true
        } else if let Some(text) = self.str() {
            other.str() == Some(text)
        } else if self.is_object() {
            let is_same =
                |((key, own), (name, theirs)): ((&str, Self), (&str, Node))| key == name && own.is_equal(theirs);
            other.is_object() && self.len() == other.len() && self.entries().zip(other.entries()).all(is_same)
        } else if self.is_array() {
            let is_same = |(own, theirs): (Self, Node)| own.is_equal(theirs);
            other.is_array() && self.len() == other.len() && self.items().zip(other.items()).all(is_same)
        } else {
            self.0 == other.0
        }
    }

    /// Whether both are absent, or are written alike.
    pub fn are_equal(first: Option<Self>, second: Option<Node>) -> bool {
        first.zip(second).map_or(first.is_none() && second.is_none(), |(first, second)| first.is_equal(second))
    }

    /// Whether its JSON is roughly within `bytes`. This reads no further than that.
    pub fn fits(self, bytes: usize) -> bool {
        self.room_after(bytes).is_some()
    }

    fn room_after(self, room: usize) -> Option<usize> {
        let room = room.checked_sub(self.str().map_or(0, str::len) + 3)?;
        let room = self.items().try_fold(room, |room, item| item.room_after(room))?;
        self.entries().try_fold(room, |room, (key, value)| value.room_after(room.checked_sub(key.len() + 3)?))
    }

    /// Minified JSON, with numbers as they are written.
    pub fn source(self) -> String {
        sonic_rs::to_string(self.0).unwrap_or_default()
    }

    /// An owned copy in which an integer that JavaScript would round is a string of its digits.
    pub fn to_json(self) -> Json {
        if self.is_object() {
            Json::Object(self.entries().map(|(key, value)| (key.to_owned(), value.to_json())).collect())
        } else if self.is_array() {
            self.items().map(Self::to_json).collect()
        } else if let Some(text) = self.str() {
            text.into()
        } else {
            safe_json(self.source())
        }
    }
}

/// The value of a JSON text. An integer that JavaScript would round is a string of its digits.
pub fn safe_json(written: String) -> Json {
    let digits = written.trim_start_matches('-');
    let is_integer = digits.bytes().all(|b| b.is_ascii_digit());
    let is_unsafe = is_integer && !digits.parse::<u64>().is_ok_and(|size| size <= MAX_SAFE_INTEGER);
    written.parse().ok().filter(|_| !is_unsafe).unwrap_or(Json::String(written))
}
