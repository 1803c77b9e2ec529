//! The list of operations. An entry is cheap, because every call makes one for each of them.

use super::Document;
use crate::syntax::Node;
use smallvec::SmallVec;
use std::borrow::Cow;

pub const METHODS: [&str; 9] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY"];
const DEFAULT_CATEGORY: &str = "default";

pub struct Entry<'a> {
    /// The key in the document's `paths`.
    pub path: &'a str,
    /// In upper case.
    pub method: Cow<'static, str>,
    pub(super) node: Node<'a>,
    /// The path item, whose parameters and servers the operation inherits.
    pub(super) item: Node<'a>,
}

impl<'a> Entry<'a> {
    pub fn summary(&self) -> &'a str {
        self.inherited_text("summary")
    }

    pub fn description(&self) -> &'a str {
        self.inherited_text("description")
    }

    pub fn operation_id(&self) -> Option<&'a str> {
        Some(self.node.text("operationId")).filter(|id| !id.is_empty())
    }

    pub fn is_deprecated(&self) -> bool {
        self.node.flag("deprecated")
    }

    /// Never empty, and without repeats.
    pub fn categories(&self) -> SmallVec<[&'a str; 2]> {
        let mut categories = SmallVec::new();
        for tag in self.node.get("tags").into_iter().flat_map(Node::strings).take(256) {
            let name = if tag.trim().is_empty() { DEFAULT_CATEGORY } else { tag };
            if !categories.contains(&name) {
                categories.push(name);
            }
        }
        if categories.is_empty() {
            categories.push(DEFAULT_CATEGORY);
        }
        categories
    }

    /// The order of every list.
    pub fn key(&self) -> (&str, &str) {
        (self.path, &self.method)
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    fn inherited_text(&self, key: &str) -> &'a str {
        self.node.get(key).or_else(|| self.item.get(key)).and_then(Node::str).unwrap_or_default()
    }
}

/// Adds the operations of one path item.
pub(super) fn collect<'a>(document: &mut Document<'a>, path: &'a str, item: Node<'a>) {
    let first = document.entries.len();
    let shared = document.references.follow(item).unwrap_or_else(|broken| {
        document.unreadable.push((path, Some(broken)));
        item
    });
    let mut is_malformed = !item.is_object() && !item.is_null();
    let mut add = |method: Cow<'static, str>, node: Node<'a>| {
        let node = document.references.follow(node).map_err(|broken| document.unreadable.push((path, Some(broken))));
        let Some(node) = node.ok().filter(|node| !node.is_null()) else { return };
        is_malformed |= !node.is_object();
        // Of repeated keys the last wins.
        if let Some(earlier) =
            document.entries[first..].iter().take(METHODS.len()).position(|entry| entry.method == method)
        {
            document.entries.remove(first + earlier);
        }
        let item = if item.get("parameters").is_some() { item } else { shared };
        document.entries.extend(node.is_object().then_some(Entry { path, method, node, item }));
    };
    let own = (shared.id() != item.id()).then_some(item);
    for (key, node) in [shared].into_iter().chain(own).flat_map(Node::entries) {
        if let Some(method) = METHODS.iter().find(|method| method.eq_ignore_ascii_case(key)) {
            add(Cow::Borrowed(method), node);
        } else if key == "additionalOperations" {
            node.members().into_iter().for_each(|(method, node)| add(method.to_ascii_uppercase().into(), node));
        }
    }
    if is_malformed {
        document.unreadable.push((path, None));
    }
}
